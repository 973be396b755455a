import type { Art, Hit, World } from 'isorelief';
import { GROUND, isCell } from 'isorelief/plugin';
import type { Point } from './format/model';
import type { Grid } from './grid';
import type { MapArt } from './map-art';
import type { LayerPlan } from './plan';

/** The name of the layer that holds it. */
export const OPEN_GROUND = '(open ground)';

/** Unseen flat tiles, for a rectangle of cells. */
export interface OpenGround extends Point {
  width: number;
  depth: number;
  art: Art;
}

/**
 * Ground that has any tiles can be walked only on those. So a map whose floor is a painting, or that has only walls,
 * needs a floor of unseen tiles under them.
 */
export function planOpenGround(layers: LayerPlan[], grid: Grid, mapArt: MapArt): OpenGround[] {
  const { left, top, right, bottom } = grid.bounds();
  const isPainted = layers.some(({ data: { picture, visible, parallax } }) => {
    if (!picture || !visible || parallax.x !== 1 || parallax.y !== 1) return false;
    return (
      (picture.repeatX && picture.repeatY) || 2 * picture.width * picture.height >= (right - left) * (bottom - top)
    );
  });
  const tiled = layers.filter(({ options, tiles }) => options.level === GROUND && tiles.kinds.length);
  if (!tiled.length || (!isPainted && tiled.some(({ tiles }) => tiles.kinds.some(({ walkable }) => walkable))))
    return [];
  const art = makeOpenGround(mapArt);
  const chunks = tiled.flatMap(({ data }) => data.chunks);
  return [...new Map(chunks.map((chunk) => [`${chunk.x},${chunk.y}`, chunk])).values()].map(
    ({ x, y, width, height }) => {
      const corners = [x, x + width - 1].flatMap((column) =>
        [y, y + height - 1].map((row) => grid.cellToWorld(column, row)),
      );
      const [xs, ys] = [corners.map((corner) => corner.x), corners.map((corner) => corner.y)];
      const first = { x: Math.min(...xs), y: Math.min(...ys) };
      return { ...first, width: Math.max(...xs) + 1 - first.x, depth: Math.max(...ys) + 1 - first.y, art };
    },
  );
}

/** The place on the open ground at a point of the world's pixels. */
export function pickOpenGround(world: World, pixel: Point): Hit | null {
  const { projection } = world.engine;
  const [x, y] = [projection.toTileX(pixel.x, pixel.y), projection.toTileY(pixel.x, pixel.y)];
  const cell = { x: Math.floor(x), y: Math.floor(y) };
  const isOpen = !isCell(cell.x) && !isCell(cell.y) && world.tileLayer(OPEN_GROUND)?.get(cell.x, cell.y);
  return isOpen ? { x, y, z: 0, level: GROUND, cell, entity: null } : null;
}

export function makeOpenGround(mapArt: MapArt): Art {
  const frames = [{ pixels: new ImageData(1, 1), x: 0, y: 0 }];
  return mapArt.make('open', { frames, durations: [] }, () => ({
    shape: 'flat',
    footprint: [1, 1],
    shadow: 'none',
  })) as Art;
}

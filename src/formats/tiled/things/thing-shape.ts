// Gives a thing's picture its anchor, its footprint and its heights.
import type { ArtOptions } from 'isorelief';
import { findGeometry, outlineOfColumns, Projection } from 'isorelief/plugin';
import type { Baked } from '../bake';
import type { Point } from '../format/model';
import type { Grid } from '../grid';
import { quantile, traceColumns } from '../inferred-shape';
import type { Form } from './thing-art';
import { findWalls, type Wall } from './walls';

/** A roof rises this many pixels for each row of its picture. The rest of the row is depth. */
const ROOF_PITCH = 0.18;

export interface ThingShape {
  /** In the same pixels as the picture's corner. */
  anchor: Point;
  options: Omit<ArtOptions, 'anchor'>;
}

/** `doorways` are the centres of the cells in which a walker stands in front of the picture. */
export function shapeThing(picture: Baked, form: Form, doorways: Point[], grid: Grid): ThingShape {
  const { width, height } = picture.pixels;
  const columns = traceColumns(picture);
  const outline = outlineOfColumns(columns.length ? columns : [[picture.x + 0.5, picture.y, picture.y + 1]]);
  const projection = new Projection(grid.projection === 'isometric', ...grid.tile);
  // What blocks is the map's own collision, which has its doors and gates.
  const options = { solid: false, shadow: form.shape === 'flat' ? ('none' as const) : undefined, ...form };
  if (form.shape !== 'box' || projection.isometric || form.footprint || !columns.length) {
    const { anchor, footprint } = findGeometry({ outline, size: [width, height], isTile: false, projection }, form);
    return { anchor: { x: anchor[0], y: anchor[1] }, options: { footprint, ...options } };
  }

  const [tileWidth, tileHeight] = grid.tile;
  const walls = form.height === undefined ? findWalls(picture, columns, doorways, grid) : undefined;
  const level = { base: outline.bottom, eaves: form.height as number };
  const wallAt = (x: number) => walls?.[x] ?? level;
  const pitch = walls ? ROOF_PITCH : 0;
  const heightAt = (x: number, row: number) => heightOn(wallAt(x), pitch, row);
  const heights = new Float32Array(width * height);
  for (const [centre, top, bottom] of columns) {
    const x = Math.floor(centre) - picture.x;
    fillColumn(heights, (top - picture.y) * width + x, width, top, bottom, wallAt(x), pitch);
  }
  const indexOf = (x: number) => Math.floor(x) - picture.x;
  const back = quantile(
    columns.map(([x, top]) => top + heightAt(indexOf(x), top)),
    0.1,
  );
  // Whoever is in front of the footprint is drawn over the whole building, as a walker in its doorway must be.
  const base = Math.max(...columns.map(([x]) => wallAt(indexOf(x)).base));
  const front = Math.min(
    base,
    ...doorways.map(({ y }) => y - tileHeight / 2).filter((sill) => sill > base - 2.1 * tileHeight),
  );
  const depth = 2 * Math.max(1, Math.round((front - back) / 2));
  return {
    anchor: { x: Math.round((outline.left + outline.right) / 2), y: Math.round(front) - depth / 2 },
    options: {
      ...options,
      heights,
      height: quantile(
        columns.map(([x]) => wallAt(indexOf(x)).eaves),
        0.9,
      ),
      footprint: [(outline.right - outline.left) / tileWidth, depth / tileHeight],
    },
  };
}

function heightOn({ base, eaves }: Wall, pitch: number, row: number): number {
  return Math.max(0, Math.min(base - row, eaves + pitch * (base - row - eaves)));
}

/** It runs for every pixel of a building, and as a small function it is optimised early. */
function fillColumn(
  heights: Float32Array,
  start: number,
  stride: number,
  top: number,
  bottom: number,
  wall: Wall,
  pitch: number,
): void {
  for (let row = top, i = start; row < bottom; row++, i += stride) heights[i] = heightOn(wall, pitch, row + 0.5);
}

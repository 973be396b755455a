// Finds the buildings of an isometric map, which artists cut into upright strips with one strip to a cell.
import { findGeometry, findTileShape, outlineOfColumns, Projection } from 'isorelief/plugin';
import type { Grid } from '../grid';
import { traceColumns } from '../inferred-shape';
import { append, connect, keyOf } from './cells';
import { type Evidence, idOf, type Piece, type PlainLayer } from './evidence';
import type { Found } from './find-things';
import { isSmooth, measureSeam } from './seams';
import type { Form } from './thing-art';
import { isSolid, type TileImage } from './tile-image';
import { centreOf } from './tile-images';

/** The cells whose strips can come next, going right. */
const NEXT_CELLS = [
  [1, 0],
  [0, -1],
  [1, -1],
];
const MOST_STRIPS = 32;

export function findStripThings(evidence: Evidence, grid: Grid): Found[] {
  const strips = evidence.pieces(
    ({ image, settings, isFloor }) =>
      !isFloor && image.isTall && image.inferred.shape !== 'box' && !settings.shape && hasCutSide(image, grid),
  );
  // The middle strip of a building with a flat roof looks like a block. Blocks that are beside no strip are terrain.
  const blocks = strips.flatMap(({ x, y, layer }) =>
    NEXT_CELLS.flatMap(([right, down]) => {
      const own = evidence.layers.find(({ index }) => index === layer) as PlainLayer;
      const next = evidence.pieceAt(own, x + right, y + down);
      return next?.image.inferred.shape === 'box' && !next.settings.shape ? [[idOf(next), next] as const] : [];
    }),
  );
  for (const block of new Map(blocks).values()) strips.push(block);
  const byCell = new Map<number, Piece[]>();
  for (const strip of strips) append(byCell, keyOf(strip.x, strip.y), strip);
  const known = new Map<string, boolean>();
  const links = strips.flatMap((strip) =>
    NEXT_CELLS.flatMap(([x, y]) =>
      (byCell.get(keyOf(strip.x + x, strip.y + y)) ?? []).flatMap((next): [Piece, Piece][] => {
        const key = `${strip.image.id} ${next.image.id} ${x} ${y}`;
        if (!known.has(key)) known.set(key, continues(strip, next, grid));
        return known.get(key) ? [[strip, next]] : [];
      }),
    ),
  );
  const groups = connect(strips, links).map((pieces) => pieces.sort((a, b) => a.x - a.y - b.x + b.y));
  // The strips of a building always come together. Those of a wall or a cliff are mixed freely, and each stands alone.
  const nameOf = (pieces: Piece[]) => pieces.map(({ image }) => image.id).join();
  const company = new Map<TileImage, string[]>();
  for (const pieces of groups) {
    const name = pieces.length > MOST_STRIPS ? '' : nameOf(pieces);
    for (const { image } of pieces) append(company, image, name);
  }
  const shapes = new Map<string, Form['shape'] | undefined>();
  return groups.flatMap((pieces) => {
    if (pieces.length < 2 || pieces.length > MOST_STRIPS) return [];
    const name = nameOf(pieces);
    const isFaithful = ({ image }: Piece) => {
      const names = company.get(image) as string[];
      return names.filter((other) => other === name).length >= 0.75 * names.length;
    };
    if (!shapes.has(name)) {
      const isWhole = new Set(pieces.map(({ image }) => image)).size === pieces.length && pieces.every(isFaithful);
      shapes.set(name, isWhole ? shapeOf(pieces, grid) : undefined);
    }
    const shape = shapes.get(name);
    return shape ? [{ pieces, form: { shape } }] : [];
  });
}

/** A box if its base has depth both ways. */
function shapeOf(pieces: Piece[], grid: Grid): Form['shape'] {
  const columns = pieces.flatMap(({ image: { frame }, x, y }) => {
    const centre = centreOf(grid, x, y);
    return traceColumns({ ...frame, x: centre.x + frame.x, y: centre.y + frame.y });
  });
  const projection = new Projection(true, ...grid.tile);
  const subject = { outline: outlineOfColumns(columns), size: grid.tile, isTile: false, projection };
  if (Math.min(...findGeometry(subject, { shape: 'box' }).footprint) > 0.7) return 'box';
  return findTileShape(subject) === 'upright' ? 'upright' : 'grounded';
}

/** Whether its left or right side is a straight cut, half a cell high or more. */
function hasCutSide(image: TileImage, { tile: [, tileHeight] }: Grid): boolean {
  const { left, top, right, bottom } = image.bounds;
  return [left, right - 1].some((x) => {
    let solid = 0;
    for (let y = top; y < bottom; y++) if (isSolid(image.colorAt(x, y))) solid++;
    return solid >= tileHeight / 2;
  });
}

function continues(strip: Piece, next: Piece, grid: Grid): boolean {
  const [from, to] = [strip, next].map(({ x, y }) => centreOf(grid, x, y));
  const seam = measureSeam(strip.image, next.image, [to.x - from.x, to.y - from.y], 0);
  const [a, b] = [strip, next].map(({ image }) => image.cell.tile);
  const isNextTile = a.tileset === b.tileset && Math.abs(a.id - b.id) === 1;
  return seam.contact >= Math.max(grid.tile[1] / 2, 0.8 * Math.max(...seam.lengths)) && (isNextTile || isSmooth(seam));
}

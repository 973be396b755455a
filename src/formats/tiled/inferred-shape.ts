import { SOLID_ALPHA } from 'isorelief/plugin';
import type { Baked } from './bake';
import type { Point } from './format/model';
import type { Grid } from './grid';

/** How a picture meets the ground, judged by its outline. Points are pixels from the picture's position. */
export interface InferredShape {
  shape: 'flat' | 'box' | 'upright' | 'grounded';
  /** The middle of what touches the ground. */
  foot: Point;
  /** From the foot to a box's top. */
  height: number;
  /** A box's or slab's side, in tiles; 0 for a picture with no solid pixel. */
  span: number;
  /** How far a typical column rises above the back edge of a cell centred on the position. */
  rise: number;
  /** Just below its lowest solid pixel. */
  bottom: number;
}

interface Column {
  x: number;
  top: number;
  bottom: number;
}

/** Less than this share of a tile's height is a fringe of grass or a bevel, and not height. */
export const FRINGE = 0.2;

/** `isFloor` says that the picture is in a map's lowest layer, where a block is ground whatever is painted on top. */
export function inferShape(baked: Baked, grid: Grid, isFloor: boolean): InferredShape {
  const columns = traceColumns(baked);
  if (!columns.length) return { shape: 'flat', foot: { x: 0, y: 0 }, height: 0, span: 0, rise: 0, bottom: 0 };
  const [tileWidth, tileHeight] = grid.tile;
  const slope = grid.projection === 'isometric' ? tileHeight / tileWidth : 0;
  const first = columns[0];
  const last = columns[columns.length - 1];
  const width = last.x - first.x + 1;
  const middle = (first.x + last.x) / 2;
  const rise = quantile(columns.map(({ x, top }) => Math.min(Math.abs(x) * slope - tileHeight / 2, 0) - top));

  // With the slope of a tile's edges taken out, a block's top and bottom are both straight.
  const tops = columns.map(({ x, top }) => top - Math.abs(x - middle) * slope);
  const bottoms = columns.map(({ x, bottom }) => bottom + Math.abs(x - middle) * slope);
  const isStraight = (rows: number[]) => quantile(rows, 0.85) - quantile(rows, 0.15) < 1.5 + tileHeight / 10;
  const span = Math.round(width / tileWidth);
  const isWhole = Math.abs(width / tileWidth - span) < 0.15 && span > 0;
  const bottom = Math.max(...columns.map((column) => column.bottom));
  // A round crown is nearly a block too, but its trunk reaches well below it.
  const isLowest = bottom - quantile(bottoms) < tileHeight / 4;
  if (isWhole && isLowest && isStraight(bottoms) && (isFloor || isStraight(tops))) {
    const depth = span * tileHeight;
    const base = quantile(bottoms) - depth / 2;
    // What stands on a block seldom reaches its sides, so the lowest part of the top is the block's own.
    const height = Math.max(0, base - depth / 2 - quantile(tops, isStraight(tops) ? 0.5 : 0.9));
    const isThick = height > FRINGE * tileHeight;
    const bearsSomething = base - depth / 2 - quantile(tops, 0.1) > tileHeight * 0.75;
    const foot = { x: middle, y: isThick ? base : base - height };
    if (!isThick && !bearsSomething) return { shape: 'flat', foot, height: 0, span, rise, bottom };
    if (span === 1) return { shape: 'box', foot, height: isThick ? height : 0, span, rise, bottom };
  }

  // A tree's crown hangs far above any line that could run along the ground from its trunk.
  const feet = columns.filter((column) => column.bottom >= bottom - 2);
  const foot = { x: quantile(feet.map(({ x }) => x)), y: bottom };
  const overhang = quantile(columns.map((column) => bottom - Math.abs(column.x - foot.x) * slope - column.bottom));
  return {
    shape: !slope || overhang > tileHeight / 4 ? 'upright' : 'grounded',
    foot,
    height: 0,
    span: 1,
    rise,
    bottom,
  };
}

function traceColumns({ pixels: { data, width, height }, ...corner }: Baked): Column[] {
  const columns: Column[] = [];
  for (let x = 0; x < width; x++) {
    let top = 0;
    let bottom = height;
    while (top < height && data[(top * width + x) * 4 + 3] < SOLID_ALPHA) top++;
    while (bottom > top && data[((bottom - 1) * width + x) * 4 + 3] < SOLID_ALPHA) bottom--;
    if (bottom > top) columns.push({ x: corner.x + x + 0.5, top: corner.y + top, bottom: corner.y + bottom });
  }
  return columns;
}

/** The value that this share of the others lies below: by default, the median. */
export function quantile(values: number[], share = 0.5): number {
  return Float64Array.from(values).sort()[Math.floor(values.length * share)];
}

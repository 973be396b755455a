import { findTileShape, outlineOfColumns, Projection, SOLID_ALPHA } from 'isorelief/plugin';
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

type Column = [x: number, top: number, bottom: number];

/** Less than this share of a tile's height is a fringe of grass or a bevel, and not height. */
export const FRINGE = 0.2;

/**
 * The core's guess at the shape, with the measures that place it in a map. A map's box must be a block that fills one
 * cell. `isFloor` says that the picture is in the lowest layer, where a block is ground whatever is painted on top.
 */
export function inferShape(baked: Baked, grid: Grid, isFloor: boolean): InferredShape {
  const columns = traceColumns(baked);
  if (!columns.length) return { shape: 'flat', foot: { x: 0, y: 0 }, height: 0, span: 0, rise: 0, bottom: 0 };
  const [tileWidth, tileHeight] = grid.tile;
  const projection = new Projection(grid.projection === 'isometric', tileWidth, tileHeight);
  const slope = projection.isometric ? tileHeight / tileWidth : 0;
  const outline = outlineOfColumns(columns);
  const { left, right, bottom } = outline;
  const guess = findTileShape({ outline, size: [0, 0], projection });
  const rise = quantile(columns.map(([x, top]) => Math.min(Math.abs(x) * slope - tileHeight / 2, 0) - top));

  // With the slope of a tile's edges taken out, a block's top and bottom are both straight.
  const middle = (left + right) / 2;
  const tops = columns.map(([x, top]) => top - Math.abs(x - middle) * slope);
  const bottoms = columns.map(([x, , end]) => end + Math.abs(x - middle) * slope);
  const isStraight = (rows: number[]) => quantile(rows, 0.85) - quantile(rows, 0.15) < 1.5 + tileHeight / 10;
  const span = Math.round((right - left) / tileWidth);
  const fillsCells = Math.abs((right - left) / tileWidth - span) < 0.15 && span > 0 && isStraight(bottoms);
  if (guess !== 'upright' && fillsCells && (isFloor || isStraight(tops))) {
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
  const foot = { x: quantile(columns.filter(([, , end]) => end >= bottom - 2).map(([x]) => x)), y: bottom };
  return { shape: slope && guess !== 'upright' ? 'grounded' : 'upright', foot, height: 0, span: 1, rise, bottom };
}

/** The centre, top and bottom of each column that has a solid pixel. */
export function traceColumns({ pixels: { data, width, height }, ...corner }: Baked): Column[] {
  const columns: Column[] = [];
  for (let x = 0; x < width; x++) {
    let top = 0;
    let bottom = height;
    while (top < height && data[(top * width + x) * 4 + 3] < SOLID_ALPHA) top++;
    while (bottom > top && data[((bottom - 1) * width + x) * 4 + 3] < SOLID_ALPHA) bottom--;
    if (bottom > top) columns.push([corner.x + x + 0.5, corner.y + top, corner.y + bottom]);
  }
  return columns;
}

/** The value that this share of the others lies below: by default, the median. */
export function quantile(values: number[], share = 0.5): number {
  return Float64Array.from(values).sort()[Math.floor(values.length * share)];
}

// Finds where the walls are in a picture of a building from above.
import { clamp } from 'isorelief/plugin';
import type { Baked } from '../bake';
import type { Point } from '../format/model';
import type { Grid } from '../grid';
import { quantile, type traceColumns } from '../inferred-shape';
import { binOf, COLOR_BINS, colorDistance, isSolid } from './tile-image';

/** One column of a front wall. */
export interface Wall {
  /** The row at which it meets the ground. */
  base: number;
  /** Its height, px. */
  eaves: number;
}

type Columns = ReturnType<typeof traceColumns>;

/** What sticks out of a wall is a wing if it is wider than this many cells. */
const WING_CELLS = 2.2;
/** The eaves are sought between these shares of a building's picture. */
const LOWEST_EAVES = 0.3;
const HIGHEST_EAVES = 0.65;
/** Level eaves are found from one column in this many. It is odd, as planks and windows repeat at even widths. */
const EAVES_STRIDE = 3;
/** Eaves follow a gable if at least this share of the pixels then have the colours of their side. */
const CLEAR_SHARE = 0.93;

/** One for each column of the picture. */
export function findWalls(picture: Baked, columns: Columns, doorways: Point[], grid: Grid): Wall[] {
  const { width, data } = picture.pixels;
  const colors = new Int32Array(data.buffer);
  const bases = findBases(columns, doorways, grid);
  // Each column's colours, from its base up.
  const strips = columns.map(([x, top], index) => {
    const strip = new Int32Array(Math.max(0, bases[index] - top));
    const foot = (bases[index] - 1 - picture.y) * width + Math.floor(x) - picture.x;
    for (let z = 0; z < strip.length; z++) strip[z] = colors[foot - z * width];
    return strip;
  });
  const level = findEaves(strips.filter((_, index) => index % EAVES_STRIDE === 0));
  const eaves = followGables(strips, level, grid.tile[0]);
  const walls = new Array<Wall>(width).fill({ base: bases[0], eaves: level });
  for (const [index, [x]] of columns.entries())
    walls.fill({ base: bases[index], eaves: eaves?.[index] ?? level }, Math.floor(x) - picture.x);
  return walls;
}

/** A wing has a base of its own. A step, a doorway or an overhanging roof does not. */
function findBases(columns: Columns, doorways: Point[], { tile: [tileWidth, tileHeight] }: Grid): number[] {
  const medians = medianFilter(
    columns.map(([, , bottom]) => bottom),
    Math.round(WING_CELLS * tileWidth),
  );
  const wings: number[][] = [];
  for (const row of [...medians].sort((a, b) => a - b)) {
    if (!(row <= (wings.at(-1)?.[0] as number) + 1.3 * tileHeight)) wings.push([]);
    wings[wings.length - 1].push(row);
  }
  const baseOf = new Map<number, number>();
  for (const [index, rows] of wings.entries()) {
    const base = rows[rows.length >> 1];
    // A wall that is set back must be behind a walker in its doorway. The footprint sees to that for the front wall.
    const sills = doorways
      .map(({ y }) => Math.floor(y) - 2)
      .filter((sill) => sill > base - 1.6 * tileHeight && index < wings.length - 1);
    for (const row of new Set(rows)) baseOf.set(row, Math.min(base, ...sills));
  }
  return medians.map((row) => baseOf.get(row) as number);
}

/** The height at which the colours above differ most from those below (Otsu's method). */
function findEaves(strips: Int32Array[]): number {
  const rise = Math.max(1, quantile(strips.map(({ length }) => length)));
  // Sums of red, green, blue and 1 over all the rows below each height.
  const sums = [[0, 0, 0, 0]];
  for (let z = 0; z < rise; z++) {
    const sum = [...sums[z]];
    for (const strip of strips) {
      if (isSolid(strip[z])) for (let k = 0; k < 4; k++) sum[k] += k < 3 ? (strip[z] >> (8 * k)) & 255 : 1;
    }
    sums.push(sum);
  }
  const meanOf = (sum: number[]) => [0, 1, 2].reduce((color, k) => color | ((sum[k] / sum[3]) << (8 * k)), 0);
  let [eaves, best] = [Math.round(rise / 2), 0];
  for (let z = Math.ceil(LOWEST_EAVES * rise); z <= HIGHEST_EAVES * rise; z++) {
    const above = sums[rise].map((total, k) => total - sums[z][k]);
    const score = z * (rise - z) * colorDistance(meanOf(sums[z]), meanOf(above)) ** 2;
    if (score > best) [eaves, best] = [z, score];
  }
  return eaves;
}

/** Each column's own eaves, if the roof's colours are clearly not the wall's. */
function followGables(strips: Int32Array[], level: number, tileWidth: number): number[] | undefined {
  const wallness = new Float64Array(COLOR_BINS);
  let count = 0;
  for (const strip of strips) {
    for (let z = 0; z < strip.length; z++) {
      if (!isSolid(strip[z])) continue;
      wallness[binOf(strip[z])] += z < level ? 1 / level : -1 / (strip.length - level);
      count++;
    }
  }
  let agreeing = 0;
  const splits = strips.map((strip) => {
    let [sum, most, split] = [0, 0, 0];
    for (let z = 0; z < strip.length; z++) {
      const side = isSolid(strip[z]) ? Math.sign(wallness[binOf(strip[z])]) : 0;
      sum += side;
      if (side < 0) agreeing++;
      if (sum > most) [most, split] = [sum, z + 1];
    }
    agreeing += most;
    return clamp(split, level / 2, 2 * level);
  });
  return agreeing < CLEAR_SHARE * count ? undefined : medianFilter(splits, Math.round(1.25 * tileWidth));
}

/** Near the ends the window stops moving, so that they take the value of what lies within. */
function medianFilter(values: number[], reach: number): number[] {
  const margin = Math.min(reach >> 1, values.length >> 2);
  const all = Int32Array.from(values);
  let median = 0;
  return values.map((_, index) => {
    const middle = clamp(index, margin, values.length - 1 - margin);
    const [first, end] = [Math.max(0, middle - reach), Math.min(values.length, middle + reach + 1)];
    const countBelow = (limit: number) => {
      let below = 0;
      for (let i = first; i < end; i++) if (all[i] < limit) below++;
      return below;
    };
    // The last median is nearly always this one too.
    const half = (end - first) >> 1;
    if (countBelow(median) > half || countBelow(median + 1) <= half) median = all.slice(first, end).sort()[half];
    return median;
  });
}

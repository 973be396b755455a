// Measures a group of pieces in a top-down map: its outline, its colours, and what the author says about it.
import { keyOf, ROW } from './cells';
import type { Piece } from './evidence';
import { binOf, brightnessOf, COLOR_BINS, isSolid, type Patch, SAMPLES } from './tile-image';

/** Whether the author lets walkers into a group's lowest cells. */
export type Footing = 'solid' | 'open' | 'unknown';

/** What a group's pixels show. Lengths are in cells. */
export interface Appearance {
  width: number;
  height: number;
  /** The mean width of its lowest eighth, as a share of its whole width. A trunk makes it small. */
  taper: number;
  /** The same of its highest eighth. */
  crown: number;
  /** How far the colours of its top and bottom quarters differ, from 0 to 1. A roof and a wall do; a pond's banks do not. */
  contrast: number;
  /** How unlike itself it is upside down, from 0 to 1. Ground looks the same from any side. */
  asymmetry: number;
  /** The share of its outline that is darker than its mean. Artists outline what stands, and blend what lies. */
  outlined: number;
  /** The share of its pixels that are green. */
  green: number;
}

export class Group {
  /** How much of each cell it covers, from 0 to 1. */
  readonly cover = new Map<number, number>();
  /** The highest and lowest cell of each column. */
  readonly columns = new Map<number, [top: number, bottom: number]>();
  /** Its cells. Right and bottom are the last ones. */
  readonly left: number = Infinity;
  readonly top: number = Infinity;
  readonly right: number = -Infinity;
  readonly bottom: number = -Infinity;
  /** Solid pixels, in cells. */
  readonly area: number = 0;
  /** Somewhere it all but fills a square of four cells. */
  readonly isThick: boolean;
  readonly isTall: boolean;
  /** The share of its pieces that are on layers over the player. */
  readonly overhead: number;
  /** The share of its pieces that repeat another's tile. */
  readonly repeats: number;
  /** Every piece is a tall tile, which stands on its own foot. */
  readonly isAllTall: boolean;
  /** A fair share of its pieces are tall or overhead, so its author means it to hide a walker. */
  readonly isRaised: boolean;
  readonly footing: Footing;
  readonly #known: Map<string, Appearance>;
  #appearance?: Appearance;

  /** `known` holds the appearances measured so far, since most groups recur. */
  constructor(
    readonly pieces: Piece[],
    known: Map<string, Appearance>,
  ) {
    const { cover, columns } = this;
    this.#known = known;
    for (const piece of pieces) {
      for (const patch of piece.image.patches) {
        if (!patch.area) continue;
        const [x, y] = [piece.x + patch.x, piece.y + patch.y];
        cover.set(keyOf(x, y), Math.min(1, (cover.get(keyOf(x, y)) ?? 0) + patch.area));
        const [top, bottom] = columns.get(x) ?? [y, y];
        columns.set(x, [Math.min(top, y), Math.max(bottom, y)]);
        this.left = Math.min(this.left, x);
        this.right = Math.max(this.right, x);
        this.top = Math.min(this.top, y);
        this.bottom = Math.max(this.bottom, y);
      }
    }
    for (const share of cover.values()) this.area += share;
    const shareAt = (key: number) => cover.get(key) ?? 0;
    this.isThick = [...cover.keys()].some((key) => {
      const square = [key, key + 1, key + ROW, key + ROW + 1].map(shareAt);
      return Math.min(...square) > 0.3 && square.reduce((sum, share) => sum + share) > 2.9;
    });
    this.isTall = pieces.some(({ image }) => image.isTall);
    this.isAllTall = pieces.every(({ image }) => image.isTall);
    this.isRaised = 8 * pieces.filter(({ image, isOverhead }) => image.isTall || isOverhead).length >= pieces.length;
    this.overhead = pieces.filter(({ isOverhead }) => isOverhead).length / pieces.length;
    // Authors often paint a tile twice in one cell, on two layers.
    const placed = new Set(pieces.map(({ image, x, y }) => `${image.id} ${keyOf(x, y)}`));
    this.repeats = 1 - new Set(pieces.map(({ image }) => image)).size / placed.size;
    this.footing = this.#findFooting();
  }

  get appearance(): Appearance {
    if (this.#appearance) return this.#appearance;
    const key = this.pieces.map(({ image, x, y }) => `${image.id} ${x - this.left} ${y - this.top}`).join();
    this.#appearance = this.#known.get(key) ?? measure(this);
    this.#known.set(key, this.#appearance);
    return this.#appearance;
  }

  /** The length in cells of the straight cuts along its top, for -1, or its bottom, for 1. */
  cutAlong(side: -1 | 1): number {
    const cuts = new Map<number, number>();
    for (const { x, y, image } of this.pieces) {
      const length = image.edges[side < 0 ? 0 : 1];
      const isEnd = length && y === this.columns.get(x)?.[side < 0 ? 0 : 1];
      if (isEnd) cuts.set(x, Math.max(length, cuts.get(x) ?? 0));
    }
    return [...cuts.values()].reduce((sum, length) => sum + length, 0);
  }

  /** Each tile votes with all its uses in the map, so a tree out of reach is judged by its copies along the road. */
  #findFooting(): Footing {
    const lowest = this.pieces.filter(({ x, y }) => y >= (this.columns.get(x)?.[1] ?? y) - +this.isThick);
    const votes = lowest.filter(({ use }) => use.solid + use.open);
    const solid = votes.reduce((sum, { use }) => sum + use.solid / (use.solid + use.open), 0);
    // Only a tree's trunk may be solid.
    return !votes.length ? 'unknown' : solid >= (this.repeats ? 0.5 : 0.3) * votes.length ? 'solid' : 'open';
  }
}

function measure({ pieces, left, top, right, bottom }: Group): Appearance {
  const rows = new Float64Array((bottom - top + 1) * SAMPLES);
  const eachSample = (visit: (x: number, y: number, color: number, patch: Patch, index: number) => void) => {
    for (const piece of pieces) {
      for (const patch of piece.image.patches) {
        const [x, y] = [(piece.x + patch.x - left) * SAMPLES, (piece.y + patch.y - top) * SAMPLES];
        for (let i = 0; i < patch.samples.length; i++) {
          if (isSolid(patch.samples[i]))
            visit(x + (i % SAMPLES), y + Math.floor(i / SAMPLES), patch.samples[i], patch, i);
        }
      }
    }
  };
  let [first, last, count, brightness] = [(right - left + 1) * SAMPLES, 0, 0, 0];
  eachSample((x, y, color) => {
    first = Math.min(first, x);
    last = Math.max(last, x);
    rows[y]++;
    count++;
    brightness += brightnessOf(color);
  });
  const [highest, end] = [rows.findIndex(Boolean), rows.length - [...rows].reverse().findIndex(Boolean)];
  const height = end - highest;
  const histograms = [0, 1].map(() => new Float64Array(COLOR_BINS));
  let [outline, dark, green] = [0, 0, 0];
  eachSample((_, y, color, { samples }, i) => {
    if (y < highest + height / 4) histograms[0][binOf(color)]++;
    if (y >= end - height / 4) histograms[1][binOf(color)]++;
    if (((color >> 8) & 255) > 1.2 * Math.max(color & 255, (color >> 16) & 255)) green++;
    const column = i % SAMPLES;
    const beside = [column ? i - 1 : i, column < SAMPLES - 1 ? i + 1 : i, i - SAMPLES, i + SAMPLES];
    if (beside.every((at) => at < 0 || at >= samples.length || isSolid(samples[at]))) return;
    outline++;
    if (brightnessOf(color) < (0.9 * brightness) / count) dark++;
  });
  const [upper, lower] = histograms.map((bins) => {
    const total = bins.reduce((sum, value) => sum + value);
    return bins.map((value) => value / total);
  });
  const asymmetry = measureAsymmetry(eachSample, first, last + 1, highest, end);
  const eighth = Math.ceil(height / 8);
  const widthFrom = (row: number) =>
    rows.subarray(row, row + eighth).reduce((sum, value) => sum + value, 0) / eighth / (last + 1 - first);
  return {
    width: (last + 1 - first) / SAMPLES,
    height: height / SAMPLES,
    taper: widthFrom(end - eighth),
    crown: widthFrom(highest),
    contrast: upper.reduce((sum, share, bin) => sum + Math.abs(share - lower[bin]), 0) / 2,
    asymmetry,
    green: green / count,
    outlined: outline && dark / outline,
  };
}

/** A picture is compared with its reflection in this many blocks each way, which averages its texture out. */
const BLOCKS = 8;
/** A block whose colour differs from its reflection's by this much counts in full. */
const UNLIKE = 48;

function measureAsymmetry(
  eachSample: (visit: (x: number, y: number, color: number) => void) => void,
  left: number,
  right: number,
  top: number,
  bottom: number,
): number {
  // Sums of red, green, blue and 1, for each block of the upper half and then its reflection.
  const sums = new Float64Array(4 * BLOCKS * BLOCKS);
  eachSample((x, y, color) => {
    const column = Math.floor(((x + 0.5 - left) * BLOCKS) / (right - left));
    const [down, up] = [y - top, bottom - 1 - y];
    if (down === up) return;
    // Rows count from the nearer end, so that a block and its reflection hold as many.
    const row = Math.floor((Math.min(down, up) * BLOCKS) / (bottom - top));
    const at = 8 * (row * BLOCKS + column) + (down < up ? 0 : 4);
    for (let k = 0; k < 3; k++) sums[at + k] += (color >> (8 * k)) & 255;
    sums[at + 3]++;
  });
  let [unlike, all] = [0, 0];
  for (let block = 0; block < (BLOCKS * BLOCKS) / 2; block++) {
    const [upper, lower] = [8 * block, 8 * block + 4];
    const [fewer, more] = [Math.min(sums[upper + 3], sums[lower + 3]), Math.max(sums[upper + 3], sums[lower + 3])];
    let distance = 0;
    for (let k = 0; fewer && k < 3; k++)
      distance += Math.abs(sums[upper + k] / sums[upper + 3] - sums[lower + k] / sums[lower + 3]) / 3;
    unlike += more - fewer + fewer * Math.min(1, distance / UNLIKE);
    all += more;
  }
  return all && unlike / all;
}

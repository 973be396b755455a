// Measures what a group's pixels show.
import type { Piece } from './evidence';
import type { Group } from './group';
import { binOf, brightnessOf, COLOR_BINS, isSolid, type Patch, SAMPLES } from './tile-image';

/** A picture is compared with its reflection in this many blocks each way, which averages its texture out. */
const BLOCKS = 8;
/** A block whose colour differs from its reflection's by this much counts in full. */
const UNLIKE = 48;
/** The colours of a group of more cells than this are read at every third sample, and of ten times more at every seventh. */
const SMALL_AREA = 12;

/** Lengths are in cells. */
export class Appearance {
  readonly width: number;
  readonly height: number;
  /** The mean width of its lowest eighth, as a share of its whole width. A trunk makes it small. */
  readonly taper: number;
  /** The same of its highest eighth. */
  readonly crown: number;
  /** The share of its outline that is darker than its mean. Artists outline what stands, and blend what lies. */
  readonly outlined: number;
  /** The share of its pixels that are green. */
  readonly green: number;
  readonly #group: Group;
  /** Its solid samples, from the corner of its first cell. Right and bottom are one past the end. */
  readonly #box: { left: number; top: number; right: number; bottom: number };
  #contrast?: number;
  #asymmetry?: number;

  constructor(group: Group) {
    this.#group = group;
    const rows = new Float64Array((group.bottom - group.top + 1) * SAMPLES);
    const sums = { left: Infinity, right: 0, count: 0, brightness: 0, green: 0, outline: 0, dark: 0 };
    this.#eachPatch((patch, x, y) => {
      const own = summaryOf(patch);
      for (let row = 0; row < SAMPLES; row++) rows[y + row] += own.rows[row];
      sums.left = Math.min(sums.left, x + own.left);
      sums.right = Math.max(sums.right, x + own.right);
      sums.count += patch.area * SAMPLES * SAMPLES;
      sums.brightness += own.brightness;
      sums.green += own.green;
    });
    const { left, right, count } = sums;
    const darkest = (0.9 * sums.brightness) / count;
    this.#eachPatch((patch) => {
      const { outline } = summaryOf(patch);
      sums.outline += outline.length;
      for (let i = 0; i < outline.length; i++) if (outline[i] < darkest) sums.dark++;
    });
    const top = rows.findIndex(Boolean);
    let bottom = rows.length;
    while (bottom > top && !rows[bottom - 1]) bottom--;
    const eighth = Math.ceil((bottom - top) / 8);
    const widthFrom = (row: number) =>
      rows.subarray(row, row + eighth).reduce((sum, value) => sum + value, 0) / eighth / (right - left);
    this.#box = { left, top, right, bottom };
    this.width = (right - left) / SAMPLES;
    this.height = (bottom - top) / SAMPLES;
    this.taper = widthFrom(bottom - eighth);
    this.crown = widthFrom(top);
    this.green = sums.green / count;
    this.outlined = sums.outline && sums.dark / sums.outline;
  }

  /** How far the colours of its top and bottom quarters differ, from 0 to 1. A roof and a wall do; a pond's banks do not. */
  get contrast(): number {
    if (this.#contrast !== undefined) return this.#contrast;
    const { top, bottom } = this.#box;
    const quarter = Math.ceil((bottom - top) / 4);
    const ends = [top, bottom - Math.max(1, (bottom - top) >> 2)].map((from, end) => {
      const bins = new Int32Array(COLOR_BINS);
      let total = 0;
      this.#eachSample(from, end ? bottom : top + quarter, (_x, _y, color) => {
        bins[binOf(color)]++;
        total++;
      });
      return { bins, total };
    });
    const [upper, lower] = ends;
    let sum = 0;
    for (let bin = 0; bin < COLOR_BINS; bin++)
      sum += Math.abs(upper.bins[bin] / upper.total - lower.bins[bin] / lower.total);
    this.#contrast = sum / 2;
    return this.#contrast;
  }

  /** How unlike itself it is upside down, from 0 to 1. Ground looks the same from any side. */
  get asymmetry(): number {
    if (this.#asymmetry !== undefined) return this.#asymmetry;
    const { left, top, right, bottom } = this.#box;
    // Sums of red, green, blue and 1, for each block of the upper half and then its reflection.
    const sums = new Float64Array(4 * BLOCKS * BLOCKS);
    this.#eachSample(top, bottom, (x, y, color) => {
      const down = y - top;
      const up = bottom - 1 - y;
      if (down === up) return;
      // Rows count from the nearer end, so that a block and its reflection hold as many.
      const row = Math.floor((Math.min(down, up) * BLOCKS) / (bottom - top));
      const column = Math.floor(((x + 0.5 - left) * BLOCKS) / (right - left));
      const at = 8 * (row * BLOCKS + column) + (down < up ? 0 : 4);
      for (let k = 0; k < 3; k++) sums[at + k] += (color >> (8 * k)) & 255;
      sums[at + 3]++;
    });
    let unlike = 0;
    let all = 0;
    for (let upper = 0; upper < sums.length; upper += 8) {
      const lower = upper + 4;
      const fewer = Math.min(sums[upper + 3], sums[lower + 3]);
      const more = Math.max(sums[upper + 3], sums[lower + 3]);
      let distance = 0;
      for (let k = 0; fewer && k < 3; k++)
        distance += Math.abs(sums[upper + k] / sums[upper + 3] - sums[lower + k] / sums[lower + 3]) / 3;
      unlike += more - fewer + fewer * Math.min(1, distance / UNLIKE);
      all += more;
    }
    this.#asymmetry = all && unlike / all;
    return this.#asymmetry;
  }

  /** Visits each patch that has a solid sample, with the sample at which it starts. */
  #eachPatch(visit: (patch: Patch, x: number, y: number) => void): void {
    const { pieces, left, top } = this.#group;
    pieces.forEach(({ image, x, y }: Piece) => {
      for (const patch of image.patches)
        if (patch.area) visit(patch, (x + patch.x - left) * SAMPLES, (y + patch.y - top) * SAMPLES);
    });
  }

  /** Visits the solid samples in a range of rows. */
  #eachSample(from: number, end: number, visit: (x: number, y: number, color: number) => void): void {
    const { area } = this.#group;
    const step = area > 10 * SMALL_AREA ? 7 : area > SMALL_AREA ? 3 : 1;
    this.#eachPatch(({ samples }, x, y) => {
      const last = Math.min(end - y, SAMPLES) * SAMPLES;
      for (let i = Math.max(from - y, 0) * SAMPLES; i < last; i += step)
        if (isSolid(samples[i])) visit(x + (i % SAMPLES), y + Math.floor(i / SAMPLES), samples[i]);
    });
  }
}

/** Totals over a patch's solid samples. */
interface Summary {
  rows: Uint8Array;
  left: number;
  right: number;
  brightness: number;
  green: number;
  /** The brightness of each that is beside a clear one. */
  outline: number[];
}

const summaries = /* @__PURE__ */ new WeakMap<Patch, Summary>();

function summaryOf(patch: Patch): Summary {
  let summary = summaries.get(patch);
  if (summary) return summary;
  summary = { rows: new Uint8Array(SAMPLES), left: SAMPLES, right: 0, brightness: 0, green: 0, outline: [] };
  summaries.set(patch, summary);
  const { samples, area } = patch;
  for (let i = 0; i < samples.length; i++) {
    const color = samples[i];
    if (!isSolid(color)) continue;
    const column = i % SAMPLES;
    const brightness = brightnessOf(color);
    summary.rows[(i - column) / SAMPLES]++;
    if (column < summary.left) summary.left = column;
    if (column >= summary.right) summary.right = column + 1;
    summary.brightness += brightness;
    if (((color >> 8) & 255) > 1.2 * Math.max(color & 255, (color >> 16) & 255)) summary.green++;
    const isEdge =
      area < 1 &&
      ((column > 0 && !isSolid(samples[i - 1])) ||
        (column < SAMPLES - 1 && !isSolid(samples[i + 1])) ||
        (i >= SAMPLES && !isSolid(samples[i - SAMPLES])) ||
        (i + SAMPLES < samples.length && !isSolid(samples[i + SAMPLES])));
    if (isEdge) summary.outline.push(brightness);
  }
  return summary;
}

// One distinct tile's picture, with the measures that finding things needs.
import { type Bounds, SOLID_ALPHA } from 'isorelief/plugin';
import type { Baked } from '../bake';
import type { Cell, Point } from '../format/model';
import type { Grid } from '../grid';
import { type InferredShape, inferShape, quantile } from '../inferred-shape';
import type { Posed } from '../map-art';

/** A patch has this many samples along each side. */
export const SAMPLES = 16;

/** What a picture puts in one cell-sized rectangle of the screen. `x` and `y` count such rectangles from its own. */
export interface Patch extends Point {
  /** RGBA words, row by row. */
  samples: Int32Array;
  /** The share of the samples that are solid. */
  area: number;
}

export class TileImage {
  /** Its first frame, placed from its cell's centre. */
  readonly frame: Baked;
  /** Its solid pixels, from its cell's centre. Right and bottom are one past the end. */
  readonly bounds = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  /** The same for its whole frame. */
  readonly reach: Bounds;
  /** Solid pixels, in cells. */
  readonly area: number;
  /** It reaches well above its cell. */
  readonly isTall: boolean;
  readonly #colors: Int32Array;
  /** Copies of the frame's measures, which are slow to read from an ImageData. */
  readonly #left: number;
  readonly #top: number;
  readonly #width: number;
  readonly #height: number;
  readonly #grid: Grid;
  #inferred?: InferredShape;
  #patches?: Patch[];
  #edges?: number[];
  #water?: number;
  #palette?: Set<number>;

  constructor(
    readonly id: number,
    readonly cell: Cell,
    readonly posed: Posed,
    grid: Grid,
  ) {
    [this.frame] = posed.frames;
    const { pixels, x: left, y: top } = this.frame;
    const { bounds } = this;
    const [width, height] = grid.tile;
    this.#colors = new Int32Array(pixels.data.buffer);
    [this.#left, this.#top, this.#width, this.#height] = [left, top, pixels.width, pixels.height];
    this.reach = { left, top, right: left + pixels.width, bottom: top + pixels.height };
    this.#grid = grid;
    const colors = this.#colors;
    const columns = this.#width;
    let count = 0;
    for (let y = 0, i = 0; i < colors.length; y++) {
      let first = -1;
      let last = -1;
      for (let x = 0; x < columns; x++, i++) {
        const alpha = colors[i] >>> 24;
        if (alpha < SOLID_ALPHA) continue;
        if (first < 0) first = x;
        last = x;
        count++;
      }
      if (first < 0) continue;
      bounds.left = Math.min(bounds.left, left + first);
      bounds.right = Math.max(bounds.right, left + last + 1);
      bounds.top = Math.min(bounds.top, top + y);
      bounds.bottom = top + y + 1;
    }
    this.area = count / width / height;
    this.isTall = bounds.top < -0.75 * height && bounds.bottom - bounds.top > height;
  }

  /** What it puts in each cell of the screen that it touches. */
  get patches(): Patch[] {
    if (this.#patches) return this.#patches;
    const { left, top, right, bottom } = this.reach;
    const [width, height] = this.#grid.tile;
    const cellOf = (pixel: number, size: number) => Math.floor((pixel + Math.ceil(size / 2)) / size);
    this.#patches = [];
    for (let y = cellOf(top, height); y <= cellOf(bottom - 1, height); y++) {
      for (let x = cellOf(left, width); x <= cellOf(right - 1, width); x++) this.#addPatch(x, y, this.#grid);
    }
    return this.#patches;
  }

  get inferred(): InferredShape {
    this.#inferred ??= inferShape(this.frame, this.#grid, false);
    return this.#inferred;
  }

  /** How much of it looks like water, in cells. */
  get water(): number {
    this.#water ??= this.area && this.area * waterShare(this.patches);
    return this.#water;
  }

  /** The samples of its own cell. */
  get ownSamples(): Int32Array {
    return this.patches.find(({ x, y }) => !x && !y)?.samples ?? new Int32Array(SAMPLES * SAMPLES);
  }

  /** The solid shares of its cell's top and bottom edges. */
  get edges(): number[] {
    this.#edges ??= [0, SAMPLES - 1].map(
      (row) => this.ownSamples.subarray(row * SAMPLES, (row + 1) * SAMPLES).filter(isSolid).length / SAMPLES,
    );
    return this.#edges;
  }

  /** The share of its pixels whose colours the other has too. */
  shareOfColorsIn(other: TileImage): number {
    other.#palette ??= new Set(other.#colors);
    let shared = 0;
    for (const color of this.#colors) if (other.#palette.has(color)) shared++;
    return shared / this.#colors.length;
  }

  /** The RGBA word at a pixel from its cell's centre. */
  colorAt(x: number, y: number): number {
    const column = x - this.#left;
    const row = y - this.#top;
    const isInside = column >= 0 && column < this.#width && row >= 0 && row < this.#height;
    return isInside ? this.#colors[row * this.#width + column] : 0;
  }

  #addPatch(x: number, y: number, { tile: [width, height] }: Grid): void {
    const samples = new Int32Array(SAMPLES * SAMPLES);
    const pixelOf = (cell: number, sample: number, size: number) =>
      cell * size - Math.ceil(size / 2) + Math.floor(((sample + 0.5) * size) / SAMPLES);
    let solid = 0;
    let shows = false;
    const columns = Array.from({ length: SAMPLES }, (_, sample) => pixelOf(x, sample, width));
    for (let row = 0, i = 0; row < SAMPLES; row++) {
      const pixelY = pixelOf(y, row, height);
      for (let column = 0; column < SAMPLES; column++, i++) {
        const color = this.colorAt(columns[column], pixelY);
        samples[i] = color;
        if (color >>> 24 >= SOLID_ALPHA) solid++;
        shows ||= color >>> 24 > 0;
      }
    }
    if (shows) this.patches.push({ x, y, samples, area: solid / samples.length });
  }
}

export function isSolid(color: number): boolean {
  return color >>> 24 >= SOLID_ALPHA;
}

/** One number for a picture that is this many cells or pixels from another. */
export function keyOfPair({ id }: TileImage, x: number, y: number): number {
  return (x * 2 ** 15 + y) * 2 ** 17 + id;
}

/** The share of the solid samples that are blue, and about as bright as the other blue ones. */
function waterShare(patches: Patch[]): number {
  const blue: number[] = [];
  let solid = 0;
  for (const { samples, area } of patches) {
    solid += area * samples.length;
    for (let i = 0; i < samples.length; i++) {
      const color = samples[i];
      const b = (color >> 16) & 255;
      if (b > (color & 255) + 24 && b > ((color >> 8) & 255) - 12 && isSolid(color)) blue.push(brightnessOf(color));
    }
  }
  const middle = blue.length && quantile(blue);
  return blue.filter((brightness) => Math.abs(brightness - middle) < 28).length / solid;
}

/** From 0 to 255. */
export function brightnessOf(color: number): number {
  return (2 * (color & 255) + 5 * ((color >> 8) & 255) + ((color >> 16) & 255)) / 8;
}

/** The mean difference of the channels, from 0 to 255. */
export function colorDistance(a: number, b: number): number {
  let sum = 0;
  for (let shift = 0; shift < 24; shift += 8) sum += Math.abs(((a >> shift) & 255) - ((b >> shift) & 255));
  return sum / 3;
}

/** The bins of a colour histogram: three bits of each channel. */
export const COLOR_BINS = 512;

export function binOf(color: number): number {
  return ((color >> 5) & 7) | ((color >> 10) & 56) | ((color >> 15) & 448);
}

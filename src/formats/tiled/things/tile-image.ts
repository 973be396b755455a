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
  readonly inferred: InferredShape;
  readonly patches: Patch[] = [];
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
    this.inferred = inferShape(this.frame, grid, false);
    let count = 0;
    for (let y = top; y < top + this.#height; y++) {
      for (let x = left; x < left + this.#width; x++) {
        if (!isSolid(this.colorAt(x, y))) continue;
        count++;
        bounds.left = Math.min(bounds.left, x);
        bounds.right = Math.max(bounds.right, x + 1);
        bounds.top = Math.min(bounds.top, y);
        bounds.bottom = y + 1;
      }
    }
    this.area = count / width / height;
    this.isTall = bounds.top < -0.75 * height && bounds.bottom - bounds.top > height;
    const cellOf = (pixel: number, size: number) => Math.floor((pixel + Math.ceil(size / 2)) / size);
    for (let y = cellOf(top, height); y <= cellOf(top + pixels.height - 1, height); y++) {
      for (let x = cellOf(left, width); x <= cellOf(left + pixels.width - 1, width); x++) this.#addPatch(x, y, grid);
    }
  }

  /** How much of it looks like water, in cells. */
  get water(): number {
    this.#water ??=
      this.area && this.area * waterShare(this.patches.flatMap(({ samples }) => [...samples].filter(isSolid)));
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
    for (let i = 0; i < samples.length; i++) {
      samples[i] = this.colorAt(pixelOf(x, i % SAMPLES, width), pixelOf(y, Math.floor(i / SAMPLES), height));
      if (isSolid(samples[i])) solid++;
      shows ||= samples[i] >>> 24 > 0;
    }
    if (shows) this.patches.push({ x, y, samples, area: solid / samples.length });
  }
}

export function isSolid(color: number): boolean {
  return color >>> 24 >= SOLID_ALPHA;
}

/** The share of these colours that are blue, and about as bright as the other blue ones. */
export function waterShare(colors: number[]): number {
  const blue = colors.filter((color) => {
    const [r, g, b] = [color & 255, (color >> 8) & 255, (color >> 16) & 255];
    return b > r + 24 && b > g - 12;
  });
  const middle = quantile(blue.map(brightnessOf));
  return blue.filter((color) => Math.abs(brightnessOf(color) - middle) < 28).length / colors.length;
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

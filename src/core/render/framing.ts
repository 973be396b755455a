import { BLOCK_SIZE } from '../wasm/constants';
import type { RectangleHandler } from './coverage';

/**
 * The picture halves its detail when it would be shown smaller than this. It is then at most 1.67 times the canvas
 * each way, and is enlarged by at most 1.2.
 */
export const LEAST_UNIT = 0.6;
/**
 * At a zoom such as 1.5, some of the canvas's pixels fall exactly between two of the picture's, and rounding would
 * choose differently as the view scrolls. This shift, in device pixels, breaks those ties.
 */
const TIE_BREAK = 0.023;

/** Where the canvas looks into the world for one frame. */
export class Framing {
  /** Device pixels for each world pixel. */
  scale = 1;
  /** Device pixels for each pixel of the picture. */
  unit = 1;
  /** The level of detail: the picture has one pixel for each 2^lod world pixels. */
  lod = 0;
  /** The canvas's corner from the world's origin, in device pixels. See `aim`. */
  left = 0;
  top = 0;
  /** The window, in blocks. */
  x = 0;
  y = 0;
  columns = 0;
  rows = 0;

  /**
   * Centres a canvas of this many device pixels on a point, given in world pixels. The corner is a whole device pixel, so
   * that scrolling does not shimmer. With `holdsCentre` the centre is one instead, so that whoever is there stays still.
   */
  aim(centreX: number, centreY: number, scale: number, width: number, height: number, holdsCentre = false): void {
    this.scale = scale;
    this.lod = Math.max(0, Math.ceil(Math.log2(LEAST_UNIT / scale)));
    this.unit = scale * 2 ** this.lod;
    this.left = this.#cornerOf(centreX, width, holdsCentre);
    this.top = this.#cornerOf(centreY, height, holdsCentre);
    // Smoothing reads a pixel beyond the edge.
    const margin = this.unit === 1 ? 0 : this.unit;
    const block = this.unit * BLOCK_SIZE;
    this.x = Math.floor((this.left - margin) / block);
    this.y = Math.floor((this.top - margin) / block);
    this.columns = Math.ceil((this.left + width + margin) / block) - this.x;
    this.rows = Math.ceil((this.top + height + margin) / block) - this.y;
  }

  copy({ scale, unit, left, top, x, y, columns, rows }: Framing): void {
    this.scale = scale;
    this.unit = unit;
    this.left = left;
    this.top = top;
    this.x = x;
    this.y = y;
    this.columns = columns;
    this.rows = rows;
  }

  /** Whether a canvas of one size shows the same part of the world through both. */
  equals({ left, top, scale }: Framing): boolean {
    return left === this.left && top === this.top && scale === this.scale;
  }

  /** Whether this window starts at the same block as another, and is no smaller. */
  holdsWindowOf({ x, y, columns, rows }: Framing): boolean {
    return x === this.x && y === this.y && columns <= this.columns && rows <= this.rows;
  }

  /** Hands over the part of the canvas that a rectangle of the window can affect. Smoothing reaches a pixel farther. */
  toCanvas(x: number, y: number, width: number, height: number, handle: RectangleHandler): void {
    const { unit } = this;
    const left = Math.floor(this.offsetX + (x - 1) * unit);
    const top = Math.floor(this.offsetY + (y - 1) * unit);
    handle(left, top, Math.ceil((width + 2) * unit) + 1, Math.ceil((height + 2) * unit) + 1);
  }

  /** Where a column or row of device pixels samples the picture. */
  centreOf(devicePixel: number): number {
    return devicePixel + 0.5 + (this.unit % 1 && TIE_BREAK);
  }

  /** Where the window's corner is on the canvas, in device pixels. */
  get offsetX(): number {
    return this.x * BLOCK_SIZE * this.unit - this.left - (this.unit % 1 && TIE_BREAK);
  }

  get offsetY(): number {
    return this.y * BLOCK_SIZE * this.unit - this.top - (this.unit % 1 && TIE_BREAK);
  }

  #cornerOf(centre: number, size: number, holdsCentre: boolean): number {
    if (holdsCentre) return Math.round(centre / 2 ** this.lod) * this.unit + Math.round(-size / 2);
    return Math.round(centre * this.scale - size / 2);
  }
}

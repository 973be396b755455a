import type { Pair } from '../art/geometry';
import { refuse } from '../base/checks';
import { MAX_CANVAS_PIXELS, MAX_CANVAS_SIZE } from '../base/limits';

export type Canvas = HTMLCanvasElement | OffscreenCanvas;

/** Keeps a canvas's pixels in step with its size on the page. */
export class Viewport {
  /** In canvas points (CSS pixels). */
  width: number;
  height: number;
  /** Device pixels for each point. */
  ratio = 1;
  /** The canvas, if it is part of a page. */
  readonly element?: HTMLCanvasElement;
  /** From the edge that pointer events count from, to the picture. */
  paddingLeft = 0;
  paddingTop = 0;
  readonly #original: Pair;
  readonly #originalStyle: string[] = [];
  #clientWidth = 0;
  #clientHeight = 0;
  #pixelWidth = 0;
  #pixelHeight = 0;

  constructor(
    readonly canvas: Canvas,
    public wantedRatio: number | null,
  ) {
    this.width = canvas.width;
    this.height = canvas.height;
    this.#original = [canvas.width, canvas.height];
    this.element = 'style' in canvas ? canvas : undefined;
    for (const property of PINNED) this.#originalStyle.push(this.element?.style.getPropertyValue(property) ?? '');
    this.measure();
  }

  /** Returns whether the canvas has lost its pixels since the last call. */
  measure(): boolean {
    const { canvas, element } = this;
    const resizedByUser = canvas.width !== this.#pixelWidth || canvas.height !== this.#pixelHeight;
    const wanted = this.wantedRatio ?? element?.ownerDocument.defaultView?.devicePixelRatio ?? 1;
    if (element) {
      if (resizedByUser) this.#takeNaturalSize(element);
      if (element.clientWidth !== this.#clientWidth || element.clientHeight !== this.#clientHeight)
        this.#measureBox(element);
    } else {
      this.width = canvas.width / wanted;
      this.height = canvas.height / wanted;
    }
    const { width, height } = this;
    // On a dense screen, a canvas too large for its ratio is drawn less finely.
    const finest = Math.min(MAX_CANVAS_SIZE / Math.max(width, height), Math.sqrt(MAX_CANVAS_PIXELS / (width * height)));
    if (finest < (element ? Math.min(1, wanted) : wanted)) {
      refuse(
        `The canvas is ${width}×${height}. It may be ${MAX_CANVAS_SIZE} px a side and ${MAX_CANVAS_PIXELS} px in all.`,
      );
    }
    this.ratio = Math.min(wanted, finest);
    this.#pixelWidth = Math.max(1, Math.round(width * this.ratio));
    this.#pixelHeight = Math.max(1, Math.round(height * this.ratio));
    if (canvas.width === this.#pixelWidth && canvas.height === this.#pixelHeight) return resizedByUser;
    if (element) this.#pinLayout(element);
    canvas.width = this.#pixelWidth;
    canvas.height = this.#pixelHeight;
    return true;
  }

  /** Leaves the canvas as it was found. */
  destroy(): void {
    for (const [index, property] of PINNED.entries())
      this.element?.style.setProperty(property, this.#originalStyle[index]);
    [this.canvas.width, this.canvas.height] = this.#original;
  }

  /** A size given to the canvas by its user is what it lays out at, where CSS does not say. */
  #takeNaturalSize(element: HTMLCanvasElement): void {
    if (element.width !== this.#pixelWidth) this.#original[0] = element.width;
    if (element.height !== this.#pixelHeight) this.#original[1] = element.height;
    [this.width, this.height] = this.#original;
    if (element.style.containIntrinsicSize) this.#pinLayout(element);
    this.#clientWidth = -1;
  }

  /** A hidden or detached canvas keeps the size that it had. */
  #measureBox(element: HTMLCanvasElement): void {
    this.#clientWidth = element.clientWidth;
    this.#clientHeight = element.clientHeight;
    if (!this.#clientWidth || !this.#clientHeight) return;
    const style = getComputedStyle(element);
    this.paddingLeft = Number.parseFloat(style.paddingLeft);
    this.paddingTop = Number.parseFloat(style.paddingTop);
    this.width = this.#clientWidth - this.paddingLeft - Number.parseFloat(style.paddingRight);
    this.height = this.#clientHeight - this.paddingTop - Number.parseFloat(style.paddingBottom);
  }

  /** Makes the page lay the canvas out by its first size, or giving it more pixels would make it grow, without end. */
  #pinLayout(element: HTMLCanvasElement): void {
    const { style } = element;
    const [width, height] = this.#original;
    if (!('containIntrinsicSize' in style)) {
      // Before Safari 17, a size that follows the attribute can only be fixed.
      element.width = this.#pixelWidth;
      if (element.clientWidth !== this.#clientWidth) element.style.width = `${this.width}px`;
      return;
    }
    style.contain = 'size';
    style.containIntrinsicSize = `${width}px ${height}px`;
    if (style.aspectRatio !== this.#originalStyle[2] || /^(auto|$)/.test(getComputedStyle(element).aspectRatio)) {
      style.aspectRatio = `${width} / ${height}`;
    }
  }
}

const PINNED = ['contain', 'contain-intrinsic-size', 'aspect-ratio'];

import { type Check, refuse } from '../base/checks';
import { MAX_CANVAS_PIXELS, MAX_CANVAS_SIZE } from '../base/limits';
import type { Pair } from '../base/projection';
import type { Context } from '../render/layers';

export type Canvas = HTMLCanvasElement | OffscreenCanvas;

export const isCanvas: Check = (value) => !(value as Canvas | null)?.getContext && 'a canvas';

/** The styles that hold a canvas's layout still. */
const PINNED = ['contain', 'containIntrinsicSize', 'aspectRatio'] as const;
/** A setting that nothing here uses. Whatever wipes the canvas, even assigning the size that it has, resets it. */
const INTACT_MITER_LIMIT = 9;

const latest = new WeakMap<Canvas, Viewport>();

/** Keeps a canvas's pixels in step with its size on the page. */
export class Viewport {
  /** In canvas points (CSS pixels). */
  width = 0;
  height = 0;
  /** Device pixels for each point. */
  ratio = 1;
  /** From the edge that pointer events count from, to the picture. */
  paddingLeft = 0;
  paddingTop = 0;
  /** The canvas, if it is part of a page. */
  readonly element?: HTMLCanvasElement;
  readonly context: Context;
  /** Aborted as the world is destroyed, which removes every listener. */
  readonly life = new AbortController();
  /** The size that the user gave the canvas, which it lays out at where CSS does not say. */
  readonly #natural: Pair = [0, 0];
  readonly #ownStyle: string[];
  readonly #fixedRatio?: number;
  #observer?: ResizeObserver;
  /** The device pixels that the browser has rounded the canvas's box to, where it tells. */
  #snapped?: ResizeObserverSize;
  #pinsRatio = true;
  #clientWidth = -1;
  #clientHeight = -1;
  #pixelWidth = -1;
  #pixelHeight = -1;

  constructor(
    readonly canvas: Canvas,
    fixedRatio?: number,
  ) {
    // A canvas keeps the first context that it is asked for, so one with no alpha could never be transparent again.
    this.context =
      (canvas.getContext('2d') as Context | null) ??
      refuse('The canvas already has a context of another kind. Give createWorld a canvas of its own.');
    this.element = 'style' in canvas ? canvas : undefined;
    // Strict React makes two worlds on one canvas. The later must not take the earlier's changes for the user's.
    const earlier = latest.get(canvas);
    if (earlier) earlier.#restore();
    latest.set(canvas, this);
    this.#ownStyle = PINNED.map((property) => this.element?.style[property] ?? '');
    this.#fixedRatio = fixedRatio;
    this.measure();
  }

  /** Calls `check` between frames, whenever the canvas may have changed its size or its ratio, or lost its pixels. */
  watch(check: () => void): void {
    const { element } = this;
    const { signal } = this.life;
    const view = element?.ownerDocument.defaultView;
    const restored = (): void => {
      this.context.miterLimit = 1;
      check();
    };
    this.canvas.addEventListener('contextrestored', restored, { signal });
    if (!element || !view) return;
    this.#observer = new view.ResizeObserver(([entry]) => {
      this.#snapped = entry.devicePixelContentBoxSize?.[0];
      this.#clientWidth = -1;
      check();
    });
    // In Safari `createWorld` can resume inside another world's observer, where observing is an error on the page.
    view.requestAnimationFrame(() => signal.aborted || this.#observer?.observe(element));
    const watchRatio = (): void => {
      const query = view.matchMedia(`(resolution:${view.devicePixelRatio}dppx)`);
      query.addEventListener('change', watchRatio, { signal, once: true });
      check();
    };
    watchRatio();
  }

  /** Returns whether the canvas has lost its pixels since the last call. */
  measure(): boolean {
    const { canvas, element, context } = this;
    const wanted = this.#fixedRatio ?? element?.ownerDocument.defaultView?.devicePixelRatio ?? 1;
    if (canvas.width !== this.#pixelWidth || canvas.height !== this.#pixelHeight) this.#takeNaturalSize(wanted);
    if (element && (element.clientWidth !== this.#clientWidth || element.clientHeight !== this.#clientHeight))
      this.#measureBox(element);
    const { width, height } = this;
    // On a dense screen, a canvas too large for its ratio is drawn less finely.
    const finest = Math.min(MAX_CANVAS_SIZE / Math.max(width, height), Math.sqrt(MAX_CANVAS_PIXELS / (width * height)));
    if (finest < (element ? Math.min(1, wanted) : wanted)) {
      refuse(
        `The canvas is ${width}×${height}. It may be ${MAX_CANVAS_SIZE} px a side and ${MAX_CANVAS_PIXELS} px in all.`,
      );
    }
    this.ratio = Math.min(wanted, finest);
    this.#pixelWidth = wholePixels(width * this.ratio, this.#snapped?.inlineSize);
    this.#pixelHeight = wholePixels(height * this.ratio, this.#snapped?.blockSize);
    if (canvas.width !== this.#pixelWidth) canvas.width = this.#pixelWidth;
    if (canvas.height !== this.#pixelHeight) canvas.height = this.#pixelHeight;
    if (context.miterLimit === INTACT_MITER_LIMIT) return false;
    context.miterLimit = INTACT_MITER_LIMIT;
    // Where the layout could not be pinned and has grown with the pixels, the canvas gets a fixed width.
    if (element && element.clientWidth !== this.#clientWidth) element.style.width = `${width}px`;
    return true;
  }

  destroy(): void {
    this.#observer?.disconnect();
    if (latest.get(this.canvas) === this) latest.delete(this.canvas);
    this.#restore();
  }

  /** Leaves the canvas as it was found. */
  #restore(): void {
    const { element } = this;
    if (element) for (const [index, property] of PINNED.entries()) element.style[property] = this.#ownStyle[index];
    [this.canvas.width, this.canvas.height] = this.#natural;
  }

  #takeNaturalSize(ratio: number): void {
    const { canvas, element } = this;
    if (canvas.width !== this.#pixelWidth) this.#natural[0] = this.#pixelWidth = canvas.width;
    if (canvas.height !== this.#pixelHeight) this.#natural[1] = this.#pixelHeight = canvas.height;
    [this.width, this.height] = this.#natural.map((side) => (element ? side : side / ratio));
    this.#clientWidth = -1;
  }

  /** A hidden or detached canvas keeps the size that it had. */
  #measureBox(element: HTMLCanvasElement): void {
    const style = getComputedStyle(element);
    // Safari lacks it before version 17.
    if (element.isConnected && CSS.supports('contain-intrinsic-size:0')) this.#pinLayout(element.style, style);
    this.#clientWidth = element.clientWidth;
    this.#clientHeight = element.clientHeight;
    if (!this.#clientWidth || !this.#clientHeight) return;
    const length = (name: string): number => Number.parseFloat(style.getPropertyValue(name));
    const edge = (side: string): number =>
      style.boxSizing === 'border-box' ? length(`padding-${side}`) + length(`border-${side}-width`) : 0;
    const border = +countsFromBorder(element);
    this.paddingLeft = length('padding-left') + border * element.clientLeft;
    this.paddingTop = length('padding-top') + border * element.clientTop;
    this.width = Math.max(0, length('width') - edge('left') - edge('right'));
    this.height = Math.max(0, length('height') - edge('top') - edge('bottom'));
  }

  /** Makes the page lay the canvas out by its natural size. Otherwise more pixels would make it larger, without end. */
  #pinLayout(style: CSSStyleDeclaration, computed: CSSStyleDeclaration): void {
    const [width, height] = this.#natural;
    style.contain = 'size';
    style.containIntrinsicSize = `${width}px ${height}px`;
    // With `auto`, the ratio is that of the content box. The page's own ratio, if it has one, is left to stand.
    if (style.aspectRatio.startsWith('auto')) style.aspectRatio = '';
    // Safari gives the ratio of the attributes without the `auto`.
    const ofAttributes = this.#pinsRatio && computed.aspectRatio === `${this.canvas.width} / ${this.canvas.height}`;
    this.#pinsRatio = ofAttributes || computed.aspectRatio.startsWith('auto');
    if (this.#pinsRatio) style.aspectRatio = `auto ${width}/${height}`;
  }
}

/** Safari's events count their offsets from outside the border, and the others' from inside. The centre tells which. */
function countsFromBorder(element: HTMLElement): boolean {
  const { x, y, width, height } = element.getBoundingClientRect();
  const probe = new MouseEvent('probe', { clientX: x + width / 2, clientY: y + height / 2 });
  element.dispatchEvent(probe);
  return (
    2 * (probe.offsetX + probe.offsetY) >
    element.offsetWidth + element.offsetHeight - element.clientLeft - element.clientTop
  );
}

function wholePixels(exact: number, snapped = 0): number {
  return Math.max(1, Math.abs(snapped - exact) < 1 ? snapped : Math.round(exact));
}

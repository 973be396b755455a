import { BLOCK_SIZE } from '../wasm/constants';
import type { Coverage } from './coverage';
import { Framing } from './framing';
import type { Context } from './layers';
import type { PictureWriter } from './picture-writer';
import type { RectangleSink, Renderer } from './renderer';

/** The picture on an offscreen canvas, from which the browser scales or blends it onto the page. */
export class SceneCanvas implements RectangleSink {
  readonly #page: Context;
  readonly #renderer: Renderer;
  readonly #writer: PictureWriter;
  readonly #onLost: () => void;
  readonly #framing = new Framing();
  #context?: OffscreenCanvasRenderingContext2D;
  /** Whether it holds the last frame of the window in `#framing`. */
  #isCurrent = false;
  #isOpaque = false;
  #hasClip = false;

  constructor(page: Context, renderer: Renderer, writer: PictureWriter, onLost: () => void) {
    this.#page = page;
    this.#renderer = renderer;
    this.#writer = writer;
    this.#onLost = onLost;
  }

  invalidate(): void {
    this.#isCurrent = false;
  }

  /** Has the renderer draw what has changed, and copies that here. */
  update(framing: Framing, isOpaque: boolean): void {
    const renderer = this.#renderer;
    const writer = this.#writer.to(this.#fit(isOpaque));
    const canPatch = this.#isCurrent && this.#framing.holdsWindowOf(framing);
    this.#isCurrent = false;
    this.#framing.copy(framing);
    if (!renderer.draw(writer)) {
      if (canPatch && !renderer.isMostlyDirty) renderer.putChanges(writer);
      else renderer.putWindow(writer);
    }
    this.#isCurrent = true;
  }

  /** Replaces the page's pixels. Given what layers have `covered`, it replaces only that and what has changed. */
  replacePage(isSmooth: boolean, covered?: Coverage): void {
    const page = this.#page;
    const isPartial = covered && !this.#renderer.isMostlyDirty;
    if (isPartial) {
      this.#hasClip = false;
      page.beginPath();
      this.#renderer.putChanges(this);
      covered.forEach(this.#addToClip);
      if (!this.#hasClip) return;
    }
    page.save();
    if (isPartial) page.clip();
    // Clearing and then blending takes half the time of the 'copy' operation in Chromium's software canvas.
    if (!this.#isOpaque) page.clearRect(0, 0, page.canvas.width, page.canvas.height);
    this.blendOverPage(isSmooth, 1);
    page.restore();
  }

  blendOverPage(isSmooth: boolean, opacity: number): void {
    const page = this.#page;
    const { unit, offsetX, offsetY, columns, rows } = this.#framing;
    const { canvas } = this.#context as OffscreenCanvasRenderingContext2D;
    const width = columns * BLOCK_SIZE;
    const height = rows * BLOCK_SIZE;
    page.save();
    page.imageSmoothingEnabled = isSmooth;
    page.globalAlpha = opacity;
    page.drawImage(canvas, 0, 0, width, height, offsetX, offsetY, width * unit, height * unit);
    page.restore();
  }

  /** Adds the part of the page that a changed rectangle can affect to the clip. */
  put(x: number, y: number, width: number, height: number): void {
    this.#framing.toCanvas(x, y, width, height, this.#addToClip);
  }

  release(): void {
    if (this.#context) this.#context.canvas.width = 0;
    this.#context = undefined;
    this.#isCurrent = false;
  }

  readonly #addToClip = (x: number, y: number, width: number, height: number): void => {
    // Between whole scales, a browser's rounding depends on where each row starts, so rows are redrawn from the edge.
    const left = this.#framing.unit % 1 ? 0 : x;
    this.#page.rect(left, y, x + width - left, height);
    this.#hasClip = true;
  };

  /** Returns a context of the picture's size. One with no alpha takes pixels twice as fast. */
  #fit(isOpaque: boolean): OffscreenCanvasRenderingContext2D {
    const width = this.#renderer.picture.columns * BLOCK_SIZE;
    const height = this.#renderer.picture.rows * BLOCK_SIZE;
    const old = this.#context;
    if (old?.canvas.width === width && old.canvas.height === height && isOpaque === this.#isOpaque) return old;
    this.release();
    const canvas = new OffscreenCanvas(width, height);
    canvas.addEventListener('contextrestored', this.#onLost);
    this.#isOpaque = isOpaque;
    this.#context = canvas.getContext('2d', { alpha: !isOpaque }) as OffscreenCanvasRenderingContext2D;
    return this.#context;
  }
}

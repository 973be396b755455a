import { BLOCK_SIZE } from '../../../assembly/layout';
import { isOpaque } from '../base/color';
import { opacityOf } from '../tiles/level';
import { Framing } from './framing';
import { type CanvasLayer, type Context, type Layers, offscreenContext } from './layers';
import type { PictureWriter } from './picture-writer';
import { MOSTLY_DIRTY, type RectangleSink, type Renderer } from './renderer';

/** Lays the backdrop, the scene and the layers above it on the page's canvas, doing no more than has changed. */
export class Compositor implements RectangleSink {
  /** The canvas layers above the scene, from the bottom up. */
  readonly above: CanvasLayer[];
  readonly #page: Context;
  readonly #layers: Layers;
  readonly #renderer: Renderer;
  readonly #writer: PictureWriter;
  /** The framing that the page shows. */
  readonly #shown = new Framing();
  /** The picture, unwrapped, for when it cannot go straight to the page. */
  #scene?: OffscreenCanvasRenderingContext2D;
  #sceneIsCurrent = false;
  #sceneIsOpaque = false;
  /** Whether the page shows the picture and nothing else, so that changed cells can replace their parts of it. */
  #pageIsPicture = false;

  constructor(page: Context, layers: Layers, renderer: Renderer, writer: PictureWriter) {
    this.#page = page;
    this.#layers = layers;
    this.#renderer = renderer;
    this.#writer = writer;
    this.above = [layers.weather, layers.overlay];
  }

  /** Whether the scene hides whatever is under it, and so should carry the background itself. */
  get sceneIsBottom(): boolean {
    return !this.#layers.backdrop.active && opacityOf(this.#layers.scene.values) === 1;
  }

  /** The canvases have lost their pixels. */
  invalidate(): void {
    this.#pageIsPicture = this.#sceneIsCurrent = false;
  }

  /** Has the renderer draw what has changed, and brings the page up to date. */
  compose(framing: Framing, pixelRatio: number, smoothing: boolean, background: string | null): void {
    const page = this.#page;
    const shown = this.#shown;
    const renderer = this.#renderer;
    const bottom = this.sceneIsBottom;
    const alone = bottom && !this.above.some(isActive);
    const sameView = framing.left === shown.left && framing.top === shown.top && framing.scale === shown.scale;
    const patchable = alone && sameView && this.#pageIsPicture;
    const direct = bottom && framing.unit === 1;
    if (
      direct ||
      framing.x !== shown.x ||
      framing.y !== shown.y ||
      framing.columns > shown.columns ||
      framing.rows > shown.rows
    ) {
      this.#sceneIsCurrent = false;
    }
    if (!patchable) shown.copy(framing);
    this.#pageIsPicture = alone;

    const current = direct ? patchable : this.#prepareScene(bottom && isOpaque(background));
    const writer = direct
      ? this.#writer.to(page, framing.offsetX, framing.offsetY)
      : this.#writer.to(this.#scene as Context);
    const dirty = renderer.draw(current ? writer : undefined);
    if (!current) renderer.putWindow(writer);
    if (patchable && (direct || !dirty)) return;

    if (!bottom) {
      page.clearRect(0, 0, page.canvas.width, page.canvas.height);
      page.fillStyle = background ?? '#0000';
      page.fillRect(0, 0, page.canvas.width, page.canvas.height);
    }
    this.#layers.backdrop.compose(page, pixelRatio);
    // A handler may have destroyed the world.
    if (!renderer.pictureColumns) return;
    if (!direct) {
      page.imageSmoothingEnabled = smoothing || framing.unit < 1 || framing.lod > 0;
      this.#drawScene(bottom, patchable && renderer.stats.redrawn < MOSTLY_DIRTY);
    }
    for (const layer of this.above) layer.compose(page, pixelRatio);
  }

  /** Adds the part of the page that a changed rectangle can affect to the path. Smoothing reaches a pixel farther. */
  put(_pictureX: number, _pictureY: number, width: number, height: number, windowX: number, windowY: number): void {
    const { unit, offsetX, offsetY } = this.#shown;
    // Between whole scales, a browser's rounding depends on where each row starts, so rows are redrawn from the edge.
    const right = Math.ceil(offsetX + (windowX + width + 1) * unit);
    const x = unit % 1 ? 0 : offsetX + (windowX - 1) * unit;
    const y = Math.floor(offsetY + (windowY - 1) * unit);
    this.#page.rect(x, y, right - x, Math.ceil((height + 2) * unit) + 1);
  }

  release(): void {
    for (const layer of [this.#layers.backdrop, ...this.above.splice(0)]) layer.release();
    if (this.#scene) this.#scene.canvas.width = 0;
    this.#scene = undefined;
    this.#writer.forget();
  }

  /** Returns whether the scene canvas holds the last frame of this window. */
  #prepareScene(opaque: boolean): boolean {
    const width = this.#renderer.pictureColumns * BLOCK_SIZE;
    const height = this.#renderer.pictureRows * BLOCK_SIZE;
    if (this.#scene?.canvas.width !== width || this.#scene.canvas.height !== height || opaque !== this.#sceneIsOpaque) {
      if (this.#scene) this.#scene.canvas.width = 0;
      this.#scene = offscreenContext(width, height, opaque);
      this.#sceneIsOpaque = opaque;
      this.#scene.canvas.addEventListener('contextrestored', () => this.invalidate());
      this.#sceneIsCurrent = false;
    }
    const current = this.#sceneIsCurrent;
    this.#sceneIsCurrent = true;
    return current;
  }

  #drawScene(replace: boolean, onlyChanges: boolean): void {
    const page = this.#page;
    const { unit, offsetX, offsetY, columns, rows } = this.#shown;
    const { canvas } = this.#scene as OffscreenCanvasRenderingContext2D;
    const width = columns * BLOCK_SIZE;
    const height = rows * BLOCK_SIZE;
    page.save();
    if (onlyChanges) {
      page.beginPath();
      this.#renderer.putDirty(this);
      page.clip();
    }
    if (replace && !this.#sceneIsOpaque) page.globalCompositeOperation = 'copy';
    page.globalAlpha = opacityOf(this.#layers.scene.values);
    page.drawImage(canvas, 0, 0, width, height, offsetX, offsetY, width * unit, height * unit);
    page.restore();
  }
}

function isActive(layer: CanvasLayer): boolean {
  return layer.active;
}

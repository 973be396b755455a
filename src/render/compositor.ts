import { CELL_SIZE } from '../../assembly/layout';
import { opacityOf } from '../scene/level';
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

    const current = direct ? patchable : this.#prepareScene();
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
      // Whole multiples of crisp pixels can be enlarged piece by piece without seams.
      const piecemeal = patchable && Number.isInteger(framing.unit) && !page.imageSmoothingEnabled;
      if (piecemeal && renderer.stats.redrawn < MOSTLY_DIRTY) renderer.putDirty(this);
      else this.#drawScene(bottom);
    }
    for (const layer of this.above) layer.compose(page, pixelRatio);
  }

  put(_pictureX: number, _pictureY: number, width: number, height: number, windowX: number, windowY: number): void {
    const { unit, offsetX, offsetY } = this.#shown;
    const { canvas } = this.#scene as OffscreenCanvasRenderingContext2D;
    const x = offsetX + windowX * unit;
    const y = offsetY + windowY * unit;
    this.#page.clearRect(x, y, width * unit, height * unit);
    this.#page.drawImage(canvas, windowX, windowY, width, height, x, y, width * unit, height * unit);
  }

  release(): void {
    for (const layer of [this.#layers.backdrop, ...this.above.splice(0)]) layer.release();
    if (this.#scene) this.#scene.canvas.width = 0;
    this.#scene = undefined;
    this.#writer.forget();
  }

  /** Returns whether the scene canvas holds the last frame of this window. */
  #prepareScene(): boolean {
    const width = this.#renderer.pictureColumns * CELL_SIZE;
    const height = this.#renderer.pictureRows * CELL_SIZE;
    if (this.#scene?.canvas.width !== width || this.#scene.canvas.height !== height) {
      if (this.#scene) this.#scene.canvas.width = 0;
      this.#scene = offscreenContext(width, height);
      this.#scene.canvas.addEventListener('contextrestored', () => this.invalidate());
      this.#sceneIsCurrent = false;
    }
    const current = this.#sceneIsCurrent;
    this.#sceneIsCurrent = true;
    return current;
  }

  #drawScene(replace: boolean): void {
    const page = this.#page;
    const { unit, offsetX, offsetY, columns, rows } = this.#shown;
    const { canvas } = this.#scene as OffscreenCanvasRenderingContext2D;
    const [width, height] = [columns * CELL_SIZE, rows * CELL_SIZE];
    page.globalCompositeOperation = replace ? 'copy' : 'source-over';
    page.globalAlpha = opacityOf(this.#layers.scene.values);
    page.drawImage(canvas, 0, 0, width, height, offsetX, offsetY, width * unit, height * unit);
    page.globalCompositeOperation = 'source-over';
    page.globalAlpha = 1;
  }
}

function isActive(layer: CanvasLayer): boolean {
  return layer.active;
}

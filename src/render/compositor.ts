import { CELL_SIZE } from '../../assembly/layout';
import { opacityOf } from '../scene/level';
import { Framing } from './framing';
import { type CanvasLayer, type Context, type Layers, offscreenContext } from './layers';
import type { RectangleSink, Renderer } from './renderer';

/** Past this share of the window, one large copy is cheaper than many small ones. */
const MOSTLY_DIRTY = 0.6;

/** Copies rectangles of the renderer's picture to a canvas, with no copy in between. */
export class PictureWriter implements RectangleSink {
  #image?: ImageData;
  #target!: Context;
  #offsetX = 0;
  #offsetY = 0;
  readonly #renderer: Renderer;

  constructor(renderer: Renderer) {
    this.#renderer = renderer;
  }

  /** The window's corner goes at the offset. */
  write(target: Context, offsetX: number, offsetY: number, whole: boolean): void {
    const renderer = this.#renderer;
    if (!this.#image?.data.length) this.#image = new ImageData(renderer.pixels, renderer.pictureColumns * CELL_SIZE);
    this.#target = target;
    this.#offsetX = offsetX;
    this.#offsetY = offsetY;
    if (whole || renderer.stats.redrawn > MOSTLY_DIRTY) renderer.putWindow(this);
    else renderer.putDirty(this);
  }

  put(pictureX: number, pictureY: number, width: number, height: number, windowX: number, windowY: number): void {
    const x = this.#offsetX + windowX - pictureX;
    const y = this.#offsetY + windowY - pictureY;
    this.#target.putImageData(this.#image as ImageData, x, y, pictureX, pictureY, width, height);
  }

  /** The picture has moved or gone. */
  forget(): void {
    this.#image = undefined;
  }
}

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

  compose(framing: Framing, dirty: boolean, pixelRatio: number, smoothing: boolean, background: string | null): void {
    const page = this.#page;
    const shown = this.#shown;
    const bottom = this.sceneIsBottom;
    const alone = bottom && !this.above.some(isActive);
    const sameView = framing.left === shown.left && framing.top === shown.top && framing.scale === shown.scale;
    const patchable = alone && sameView && this.#pageIsPicture;
    if (patchable && !dirty) return;
    if (framing.x !== shown.x || framing.y !== shown.y || framing.columns > shown.columns || framing.rows > shown.rows)
      this.#sceneIsCurrent = false;
    Object.assign(shown, framing);
    this.#pageIsPicture = alone;

    if (!bottom) {
      page.clearRect(0, 0, page.canvas.width, page.canvas.height);
      page.fillStyle = background ?? '#0000';
      page.fillRect(0, 0, page.canvas.width, page.canvas.height);
    }
    this.#layers.backdrop.compose(page, pixelRatio);
    if (!this.#renderer.pictureColumns) return;
    if (bottom && framing.unit === 1) {
      this.#writer.write(page, framing.offsetX, framing.offsetY, !patchable);
      this.#sceneIsCurrent = false;
    } else {
      this.#updateScene(dirty);
      page.imageSmoothingEnabled = smoothing || framing.unit < 1 || framing.lod > 0;
      // Whole multiples of crisp pixels can be enlarged piece by piece without seams.
      const piecemeal = patchable && Number.isInteger(framing.unit) && !page.imageSmoothingEnabled;
      if (piecemeal && this.#renderer.stats.redrawn < MOSTLY_DIRTY) this.#renderer.putDirty(this);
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

  #updateScene(dirty: boolean): void {
    const width = this.#renderer.pictureColumns * CELL_SIZE;
    const height = this.#renderer.pictureRows * CELL_SIZE;
    if (this.#scene?.canvas.width !== width || this.#scene.canvas.height !== height) {
      if (this.#scene) this.#scene.canvas.width = 0;
      this.#scene = offscreenContext(width, height);
      this.#scene.canvas.addEventListener('contextrestored', () => this.invalidate());
      this.#sceneIsCurrent = false;
    }
    if (dirty || !this.#sceneIsCurrent) this.#writer.write(this.#scene, 0, 0, !this.#sceneIsCurrent);
    this.#sceneIsCurrent = true;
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

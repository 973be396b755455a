import { isOpaque } from '../base/color';
import { opacityOf } from '../base/visibility';
import type { Heap } from '../wasm/heap';
import { Coverage } from './coverage';
import { Enlarger } from './enlarger';
import { Framing } from './framing';
import type { CanvasLayer, Context, Layers } from './layers';
import type { PictureWriter } from './picture-writer';
import type { Renderer } from './renderer';
import { SceneCanvas } from './scene-canvas';

/**
 * Lays the backdrop, the scene and the layers above it on the page's canvas. While the view stands still, it replaces
 * only the blocks that have changed, and the parts that the last frame's layers covered.
 */
export class Compositor {
  /** The canvas layers above the scene, from the bottom up. */
  readonly above: CanvasLayer[];
  readonly #page: Context;
  readonly #layers: Layers;
  readonly #renderer: Renderer;
  readonly #writer: PictureWriter;
  readonly #sceneCanvas: SceneCanvas;
  /** Only the kernels with effects can enlarge. */
  readonly #enlarger?: Enlarger;
  /** The framing that the page shows. */
  readonly #shown = new Framing();
  /** The parts of the page that layers have been blended over. */
  readonly #covered = new Coverage();
  /** Whether the rest of the page shows the last frame's picture and nothing else. */
  #pageIsPicture = false;

  constructor(page: Context, heap: Heap, layers: Layers, renderer: Renderer, writer: PictureWriter) {
    this.#page = page;
    this.#layers = layers;
    this.#renderer = renderer;
    this.#writer = writer;
    this.#sceneCanvas = new SceneCanvas(page, renderer, writer, () => this.invalidate());
    if (FULL_BUILD && 'enlargeRows' in heap.kernels) this.#enlarger = new Enlarger(page, heap, renderer);
    this.above = [layers.weather, layers.overlay];
  }

  /** Whether nothing but the background is under the scene, so that the picture can include the background. */
  get sceneIsBottom(): boolean {
    return !this.#layers.backdrop.active && opacityOf(this.#layers.scene.values) === 1;
  }

  /** The canvases have lost their pixels. */
  invalidate(): void {
    this.#pageIsPicture = false;
    this.#sceneCanvas.invalidate();
  }

  /** Has the renderer draw what has changed, and brings the page up to date. */
  compose(framing: Framing, pixelRatio: number, smoothing: boolean, background: string | null): void {
    const page = this.#page;
    const isBottom = this.sceneIsBottom;
    const canPatch = isBottom && this.#pageIsPicture && framing.equals(this.#shown) && !this.#covered.isFull;
    const isSmooth = smoothing || framing.unit < 1 || framing.lod > 0;
    // If drawing throws, the next frame starts afresh.
    this.#pageIsPicture = false;
    this.#shown.copy(framing);

    if (isBottom && framing.unit === 1) {
      this.#sceneCanvas.invalidate();
      this.#copyPicture(canPatch);
    } else if (isBottom && !isSmooth && FULL_BUILD && this.#enlarger?.isQuicker) {
      this.#sceneCanvas.invalidate();
      this.#renderer.draw();
      this.#enlarger.replacePage(framing, canPatch ? this.#covered : undefined);
    } else {
      this.#sceneCanvas.update(framing, isBottom && isOpaque(background));
      if (isBottom) this.#sceneCanvas.replacePage(isSmooth, canPatch ? this.#covered : undefined);
    }
    this.#pageIsPicture = isBottom;
    this.#covered.reset(page.canvas.width, page.canvas.height);

    if (!isBottom) this.#fillBackground(background);
    this.#layers.backdrop.compose(page, pixelRatio, this.#covered);
    // A handler may have destroyed the world.
    if (!this.#renderer.picture.columns) return;
    if (!isBottom) this.#sceneCanvas.blendOverPage(isSmooth, opacityOf(this.#layers.scene.values));
    for (const layer of this.above) layer.compose(page, pixelRatio, this.#covered);
  }

  release(): void {
    for (const layer of [this.#layers.backdrop, ...this.above.splice(0)]) layer.release();
    this.#sceneCanvas.release();
    this.#enlarger?.release();
    this.#writer.forget();
  }

  /** With one device pixel for each of the picture's, the picture goes straight to the page. */
  #copyPicture(canPatch: boolean): void {
    const renderer = this.#renderer;
    const writer = this.#writer.to(this.#page, this.#shown.offsetX, this.#shown.offsetY);
    if (renderer.draw(writer)) return;
    if (canPatch && !renderer.isMostlyDirty) {
      renderer.putChanges(writer);
      this.#covered.forEach(this.#uncover);
    } else {
      renderer.putWindow(writer);
    }
  }

  readonly #uncover = (x: number, y: number, width: number, height: number): void =>
    this.#writer.put(x - this.#shown.offsetX, y - this.#shown.offsetY, width, height);

  #fillBackground(background: string | null): void {
    const page = this.#page;
    const { width, height } = page.canvas;
    if (!isOpaque(background)) page.clearRect(0, 0, width, height);
    if (!background) return;
    page.fillStyle = background;
    page.fillRect(0, 0, width, height);
  }
}

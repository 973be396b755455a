import { PropertyTable, settable } from '../base/properties';
import { opacityOf, VISIBILITY } from '../base/visibility';
import type { Coverage } from './coverage';
import { TrackedCanvas } from './tracked-canvas';

export type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** One of the layers that a frame is composed of. */
export class Layer extends settable(new PropertyTable('layer', VISIBILITY)) {}

/** What draws on a canvas layer. An idle one costs nothing. */
export interface Painter {
  readonly active: boolean;
  /** In canvas points, on a cleared layer. */
  paint(context: Context): void;
}

/** A layer that is painted afresh each frame, on an offscreen canvas of its own. */
export class CanvasLayer extends Layer {
  /** @internal */
  painter?: Painter;
  /** @internal Set where the painter only ever blends over what is there, so that it can paint on the page itself. */
  onlyBlends = false;
  #canvas?: TrackedCanvas;

  /** @internal */
  get active(): boolean {
    return !!this.painter?.active && opacityOf(this.values) > 0;
  }

  /** @internal Paints the layer, lays it on the page, and adds the parts that it lies on to `covered`. */
  compose(page: Context, pixelRatio: number, covered: Coverage): void {
    if (!this.active) this.release();
    else if (this.onlyBlends && this.values.opacity === 1) this.#paintOnPage(page, pixelRatio, covered);
    else this.#paintOffscreen(page, pixelRatio, covered);
  }

  /** @internal */
  release(): void {
    // iOS counts a canvas against its budget until it is collected, unless it is emptied.
    if (this.#canvas) this.#canvas.context.canvas.width = 0;
    this.#canvas = undefined;
  }

  #paintOnPage(page: Context, pixelRatio: number, covered: Coverage): void {
    covered.isFull = true;
    page.save();
    page.scale(pixelRatio, pixelRatio);
    this.painter?.paint(page);
    page.restore();
  }

  #paintOffscreen(page: Context, pixelRatio: number, covered: Coverage): void {
    const { width, height } = page.canvas;
    this.#canvas ??= new TrackedCanvas(width, height);
    const { context, coverage } = this.#canvas;
    this.#canvas.begin(width, height, pixelRatio);
    this.painter?.paint(context);
    // A handler may have destroyed the world, and this canvas with it.
    if (!this.#canvas) return;
    this.#canvas.end();
    covered.isFull ||= coverage.isFull;
    page.globalAlpha = this.values.opacity;
    coverage.forEach((x, y, width, height) => {
      page.drawImage(context.canvas, x, y, width, height, x, y, width, height);
      covered.add(x, y, x + width - 1, y + height - 1);
    });
    page.globalAlpha = 1;
  }
}

/** From the bottom up. Shadows, light and fog are applied to the scene in one pass, and have no canvas. */
export interface Layers {
  backdrop: CanvasLayer;
  scene: Layer;
  shadows: Layer;
  light: Layer;
  fog: Layer;
  weather: CanvasLayer;
  overlay: CanvasLayer;
  [own: string]: Layer;
}

export function createLayers(): Layers {
  return {
    backdrop: new CanvasLayer(),
    scene: new Layer(),
    shadows: new Layer(),
    light: new Layer(),
    fog: new Layer(),
    weather: Object.assign(new CanvasLayer(), { onlyBlends: true }),
    overlay: new CanvasLayer(),
  };
}

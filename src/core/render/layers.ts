import { settable } from '../base/settable';
import { opacityOf, VISIBILITY_CHECKS, type Visibility } from '../tiles/level';

export type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** One of the layers that a frame is composed of. */
export class Layer extends settable<Visibility>('layer', VISIBILITY_CHECKS) {
  /** @internal */
  constructor() {
    super({ visible: true, opacity: 1 });
  }
}

/** What draws on a canvas layer. An idle one costs nothing. */
export interface Painter {
  readonly active: boolean;
  /** In canvas points, on a cleared layer. */
  paint(context: Context): void;
}

/** A layer with an offscreen canvas of its own, drawn afresh each frame. */
export class CanvasLayer extends Layer {
  /** @internal */
  painter?: Painter;
  #context?: OffscreenCanvasRenderingContext2D;

  /** @internal */
  get active(): boolean {
    return !!this.painter?.active && opacityOf(this.values) > 0;
  }

  /** @internal Paints the layer and lays it on the page. */
  compose(page: Context, pixelRatio: number): void {
    const { width, height } = page.canvas;
    if (!this.active) {
      this.release();
      return;
    }
    this.#context ??= offscreenContext(width, height);
    const context = this.#context;
    // Either clears the pixels, and any state, clip or `save` that a handler has left behind. `reset` is 2 ms faster
    // at 1920×1080 in Chromium, but Safari lacks it before 17.2.
    if (context.canvas.width === width && context.reset) context.reset();
    else context.canvas.width = width;
    if (context.canvas.height !== height) context.canvas.height = height;
    context.scale(pixelRatio, pixelRatio);
    this.painter?.paint(context);
    // A handler may have destroyed the world, and this canvas with it.
    if (!this.#context) return;
    page.globalAlpha = this.values.opacity;
    page.drawImage(context.canvas, 0, 0);
    page.globalAlpha = 1;
  }

  /** @internal */
  release(): void {
    // iOS counts a canvas against its budget until it is collected, unless it is emptied.
    if (this.#context) this.#context.canvas.width = 0;
    this.#context = undefined;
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
    weather: new CanvasLayer(),
    overlay: new CanvasLayer(),
  };
}

export function offscreenContext(width: number, height: number, opaque = false): OffscreenCanvasRenderingContext2D {
  return new OffscreenCanvas(width, height).getContext('2d', { alpha: !opaque }) as OffscreenCanvasRenderingContext2D;
}

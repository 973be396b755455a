import { refuse } from '../base/checks';
import { channelOf, parseColor } from '../base/color';
import type { Point, Rectangle } from '../base/projection';
import { Compositor } from '../render/compositor';
import { Framing, LEAST_UNIT } from '../render/framing';
import { createLayers } from '../render/layers';
import { PictureWriter } from '../render/picture-writer';
import { Renderer } from '../render/renderer';
import { drawSnapshot } from '../render/snapshot';
import type { Stage } from '../scene/stage';
import type { TileInstances } from '../tiles/tile-instances';
import { BLOCK_SIZE } from '../wasm/constants';
import type { Camera } from './camera';
import type { Canvas, Viewport } from './viewport';

export interface Display {
  /** A CSS colour behind everything, or null for none. */
  background: string | null;
  /** Whether enlarged pixels are blurred. */
  smoothing: boolean;
}

/** The smallest picture that a snapshot is drawn through, in blocks each way. */
const SNAPSHOT_BLOCKS = 32;

/** Everything between the kernels' picture and the page: the canvas, the camera's place on it, and the layers. */
export class Screen {
  readonly layers = createLayers();
  readonly renderer: Renderer;
  readonly compositor: Compositor;
  /** The framing of the last frame. */
  readonly framing = new Framing();
  readonly #writer: PictureWriter;
  readonly #display: Display;
  #composing = false;

  constructor(
    stage: Stage,
    tileInstances: TileInstances,
    readonly viewport: Viewport,
    readonly camera: Camera,
    display: Display,
  ) {
    this.#display = display;
    this.renderer = new Renderer(stage, tileInstances);
    this.#writer = new PictureWriter(this.renderer);
    this.compositor = new Compositor(viewport.context, stage.heap, this.layers, this.renderer, this.#writer);
  }

  /** Takes the canvas's size from the page. Returns whether the last frame has been lost. */
  measure(): boolean {
    const lost = this.viewport.measure();
    if (lost) this.compositor.invalidate();
    return lost && this.framing.columns > 0;
  }

  /** Points the renderer at what the camera sees. */
  aim(): void {
    const { framing, renderer, viewport, camera } = this;
    this.#checkIdle();
    this.measure();
    const { width, height } = viewport.canvas;
    framing.aim(camera.pixelX, camera.pixelY, camera.values.zoom * viewport.ratio, width, height, camera.isSnapped);
    // Three sizes serve every zoom, so that zooming does not keep throwing the picture away.
    const blockPixels =
      BLOCK_SIZE * ([viewport.ratio, 1].find((unit) => unit <= framing.unit && unit >= 1) ?? LEAST_UNIT);
    const columns = Math.ceil(width / blockPixels) + 2;
    const rows = Math.ceil(height / blockPixels) + 2;
    const wasteful = renderer.picture.columns * renderer.picture.rows > 4 * columns * rows + SNAPSHOT_BLOCKS ** 2;
    if (columns > renderer.picture.columns || rows > renderer.picture.rows || wasteful) this.#resize(columns, rows);
    renderer.setWindow(framing.lod, framing.x, framing.y, framing.columns, framing.rows);
    this.#setBackground(this.compositor.sceneIsBottom);
  }

  draw(): void {
    const { renderer } = this;
    const { smoothing, background } = this.#display;
    this.#composing = true;
    try {
      this.compositor.compose(this.framing, this.viewport.ratio, smoothing, background);
    } finally {
      this.#composing = false;
    }
    renderer.stats.compositeMs = renderer.lap();
  }

  /** `prepare` is called once the level of detail is set. */
  snapshot(bounds: Rectangle, prepare: () => void): Canvas {
    const { renderer } = this;
    this.#checkIdle();
    if (Math.min(renderer.picture.columns, renderer.picture.rows) < SNAPSHOT_BLOCKS) {
      this.#resize(
        Math.max(renderer.picture.columns, SNAPSHOT_BLOCKS),
        Math.max(renderer.picture.rows, SNAPSHOT_BLOCKS),
      );
    }
    renderer.picture.setLevelOfDetail(0);
    this.#setBackground(true);
    prepare();
    this.compositor.invalidate();
    return drawSnapshot(renderer, this.#writer, bounds);
  }

  /** From the world's pixels to canvas points. */
  toCanvas(pixelX: number, pixelY: number): Point {
    const { camera, viewport } = this;
    const { zoom } = camera.values;
    return {
      x: (pixelX - camera.pixelX) * zoom + viewport.width / 2,
      y: (pixelY - camera.pixelY) * zoom + viewport.height / 2,
    };
  }

  /** From a canvas point to the world's pixels, as the last frame showed them; null off the canvas. */
  toShownPixel(x: number, y: number): Point | null {
    const { ratio, canvas } = this.viewport;
    const { left, top, scale, columns } = this.framing;
    const [deviceX, deviceY] = [x * ratio, y * ratio];
    if (!columns || !(deviceX >= 0 && deviceY >= 0 && deviceX < canvas.width && deviceY < canvas.height)) return null;
    return { x: (left + deviceX) / scale, y: (top + deviceY) / scale };
  }

  /** The rectangles that the last frame redrew, in canvas points. */
  redrawnAreas(): Rectangle[] {
    const { unit, offsetX, offsetY } = this.framing;
    const { ratio } = this.viewport;
    const areas: Rectangle[] = [];
    const put = (x: number, y: number, width: number, height: number): unknown =>
      areas.push({
        x: (offsetX + x * unit) / ratio,
        y: (offsetY + y * unit) / ratio,
        width: (width * unit) / ratio,
        height: (height * unit) / ratio,
      });
    // After a frame with nothing to do, the dirty flags are still those of the last one that had.
    if (this.renderer.stats.redrawn) this.renderer.putDirty({ put });
    return areas;
  }

  destroy(): void {
    this.compositor.release();
    this.renderer.picture.columns = 0;
    this.viewport.destroy();
  }

  #checkIdle(): void {
    if (this.#composing) refuse('A frame is being drawn. Call render and snapshot outside the handlers that draw.');
  }

  #resize(columns: number, rows: number): void {
    this.renderer.resize(columns, rows);
    this.#writer.forget();
  }

  #setBackground(inScene: boolean): void {
    const { background } = this.#display;
    const color = inScene && background ? parseColor(background) : 0;
    let premultiplied = color & (255 << 24);
    for (let index = 0; index < 3; index++)
      premultiplied |= Math.round((channelOf(color, index) * channelOf(color, 3)) / 255) << (8 * index);
    this.renderer.picture.setBackground(premultiplied);
  }
}

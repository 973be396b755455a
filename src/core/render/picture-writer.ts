import { BLOCK_SIZE } from '../wasm/constants';
import type { Context } from './layers';
import type { RectangleSink, Renderer } from './renderer';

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

  /** Chooses the canvas, and where on it the window's corner goes. */
  to(target: Context, offsetX = 0, offsetY = 0): this {
    this.#target = target;
    this.#offsetX = offsetX;
    this.#offsetY = offsetY;
    return this;
  }

  put(pictureX: number, pictureY: number, width: number, height: number, windowX: number, windowY: number): void {
    if (!this.#image?.data.length)
      this.#image = new ImageData(this.#renderer.pixels, this.#renderer.pictureColumns * BLOCK_SIZE);
    const x = this.#offsetX + windowX - pictureX;
    const y = this.#offsetY + windowY - pictureY;
    this.#target.putImageData(this.#image, x, y, pictureX, pictureY, width, height);
  }

  /** The picture has moved or gone. */
  forget(): void {
    this.#image = undefined;
  }
}

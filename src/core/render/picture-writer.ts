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

  put(x: number, y: number, width: number, height: number, down = 0): void {
    const { picture } = this.#renderer;
    if (!this.#image?.data.length || this.#image.data.byteOffset !== picture.address)
      this.#image = new ImageData(picture.pixels, picture.columns * BLOCK_SIZE);
    this.#target.putImageData(this.#image, this.#offsetX, this.#offsetY + down, x, y, width, height);
  }

  /** The picture has another size, or has gone. */
  forget(): void {
    this.#image = undefined;
  }
}

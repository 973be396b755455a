import {
  BACKGROUND,
  BLOCK_SIZE,
  DIRTY_BLOCKS,
  DRAW_COUNT,
  GENERATION,
  LOD,
  OVERFLOWED,
  PICTURE,
  PICTURE_COLUMNS,
  PICTURE_ROWS,
  WINDOW_COLUMNS,
  WINDOW_ROWS,
  WINDOW_X,
  WINDOW_Y,
} from '../../../assembly/layout';
import type { Heap } from './heap';

/** The retained picture in the kernels' memory, and the window of blocks that a frame draws into it. */
export class PictureMemory {
  /** The picture's size in blocks. */
  columns = 0;
  rows = 0;
  /** The window's size in blocks. */
  windowColumns = 0;
  windowRows = 0;
  readonly #heap: Heap;

  constructor(heap: Heap) {
    this.#heap = heap;
  }

  /** The address of the window's first pixel. It changes as the window moves. */
  get address(): number {
    return this.#heap.setting(PICTURE);
  }

  /** The last frame's RGBA in place, from the window's corner. Growing the memory empties it. */
  get pixels(): Uint8ClampedArray<ArrayBuffer> {
    return new Uint8ClampedArray(
      this.#heap.bytes.buffer,
      this.address,
      this.columns * this.rows * BLOCK_SIZE * BLOCK_SIZE * 4,
    );
  }

  /** The address of a byte for each block of the window, row by row: 0 unless the last frame changed it. */
  get dirtyFlags(): number {
    return this.#heap.setting(DIRTY_BLOCKS);
  }

  get drawCount(): number {
    return this.#heap.setting(DRAW_COUNT);
  }

  /** Gives the picture a new size, which discards its pixels. */
  resize(columns: number, rows: number): void {
    const heap = this.#heap;
    this.columns = columns;
    this.rows = rows;
    heap.set(PICTURE_COLUMNS, columns);
    heap.set(PICTURE_ROWS, rows);
    this.invalidate();
  }

  /** Chooses the blocks to draw, which must fit the picture. */
  setWindow(x: number, y: number, columns: number, rows: number): void {
    const heap = this.#heap;
    this.windowColumns = columns;
    this.windowRows = rows;
    heap.set(WINDOW_X, x);
    heap.set(WINDOW_Y, y);
    heap.set(WINDOW_COLUMNS, columns);
    heap.set(WINDOW_ROWS, rows);
  }

  /** The picture gets one pixel for each 2^lod of the art's. */
  setLevelOfDetail(lod: number): void {
    this.#heap.set(LOD, lod);
  }

  /** Takes premultiplied RGBA. */
  setBackground(color: number): void {
    this.#heap.set(BACKGROUND, color);
  }

  /** Makes the next frame redraw every block. */
  invalidate(): void {
    this.#heap.increment(GENERATION);
  }

  /** Whether the kernels have stopped for lack of memory since the last call. */
  takeOverflow(): boolean {
    const overflowed = this.#heap.setting(OVERFLOWED) !== 0;
    this.#heap.set(OVERFLOWED, 0);
    return overflowed;
  }
}

/** The side of a square, as a power of two, in device pixels. */
const SQUARE_SHIFT = 5;

/** Takes a rectangle of a canvas, in device pixels. */
export type RectangleHandler = (x: number, y: number, width: number, height: number) => void;

/** The parts of a canvas that have been drawn on, as a grid of 32 px squares with a bit for each of their rows. */
export class Coverage {
  /** Whether all of the canvas counts as covered, whatever the squares say. */
  isFull = false;
  #width = 0;
  #height = 0;
  /** A row of squares ends with one that is never set, so that no run continues into the next row. */
  #stride = 1;
  #squares = new Int32Array();

  /** Empties it, for a canvas of this size. */
  reset(width: number, height: number): void {
    this.isFull = false;
    if (width === this.#width && height === this.#height) {
      this.#squares.fill(0);
      return;
    }
    this.#width = width;
    this.#height = height;
    this.#stride = ((width - 1) >> SQUARE_SHIFT) + 2;
    this.#squares = new Int32Array(this.#stride * (((height - 1) >> SQUARE_SHIFT) + 1));
  }

  /** Edges that are not finite cover everything. */
  add(left: number, top: number, right: number, bottom: number): void {
    if (!Number.isFinite(left + top + right + bottom)) this.isFull = true;
    if (this.isFull || right < 0 || bottom < 0 || left >= this.#width || top >= this.#height) return;
    const firstColumn = Math.max(left, 0) >> SQUARE_SHIFT;
    const lastColumn = Math.min(right, this.#width - 1) >> SQUARE_SHIFT;
    const firstY = Math.max(top, 0) | 0;
    const lastY = Math.min(bottom, this.#height - 1) | 0;
    for (let row = firstY >> SQUARE_SHIFT; row <= lastY >> SQUARE_SHIFT; row++) {
      const y = row << SQUARE_SHIFT;
      const rows = (-1 << Math.max(firstY - y, 0)) & (-1 >>> Math.max(y + 31 - lastY, 0));
      for (let column = firstColumn; column <= lastColumn; column++) this.#squares[row * this.#stride + column] |= rows;
    }
  }

  /** Hands over what is covered, in rectangles that do not overlap. */
  forEach(handle: RectangleHandler): void {
    if (this.isFull) {
      handle(0, 0, this.#width, this.#height);
      return;
    }
    const squares = this.#squares;
    for (let end = 0; end < squares.length; end++) {
      const first = end;
      let rows = 0;
      while (squares[end]) rows |= squares[end++];
      if (!rows) continue;
      const x = (first % this.#stride) << SQUARE_SHIFT;
      const top = 31 - Math.clz32(rows & -rows);
      const width = Math.min((end - first) << SQUARE_SHIFT, this.#width - x);
      handle(x, ((first / this.#stride) << SQUARE_SHIFT) + top, width, 32 - Math.clz32(rows) - top);
    }
  }
}

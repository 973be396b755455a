/** The side of a square, as a power of two, in device pixels. */
const SQUARE_SHIFT = 5;

/** Takes a rectangle of a canvas, in device pixels. */
export type RectangleHandler = (x: number, y: number, width: number, height: number) => void;

/** The parts of a canvas that have been drawn on, as a grid of 32 px squares. */
export class Coverage {
  /** Whether all of the canvas counts as covered, whatever the squares say. */
  isFull = false;
  #width = 0;
  #height = 0;
  /** A row of squares ends with one that is never set, so that no run continues into the next row. */
  #stride = 1;
  #squares = new Uint8Array();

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
    this.#squares = new Uint8Array(this.#stride * (((height - 1) >> SQUARE_SHIFT) + 1));
  }

  /** Edges that are not finite cover everything. */
  add(left: number, top: number, right: number, bottom: number): void {
    if (!Number.isFinite(left + top + right + bottom)) this.isFull = true;
    if (this.isFull || right < 0 || bottom < 0 || left >= this.#width || top >= this.#height) return;
    const firstColumn = Math.max(left, 0) >> SQUARE_SHIFT;
    const lastColumn = Math.min(right, this.#width - 1) >> SQUARE_SHIFT;
    const lastRow = Math.min(bottom, this.#height - 1) >> SQUARE_SHIFT;
    for (let row = Math.max(top, 0) >> SQUARE_SHIFT; row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) this.#squares[row * this.#stride + column] = 1;
    }
  }

  /** Hands over what is covered, in rectangles that do not overlap. */
  forEach(handle: RectangleHandler): void {
    if (this.isFull) {
      handle(0, 0, this.#width, this.#height);
      return;
    }
    const squares = this.#squares;
    for (let first = squares.indexOf(1), end = 0; first >= 0; first = squares.indexOf(1, end)) {
      end = squares.indexOf(0, first);
      const x = (first % this.#stride) << SQUARE_SHIFT;
      const y = (first / this.#stride) << SQUARE_SHIFT;
      const width = Math.min((end - first) << SQUARE_SHIFT, this.#width - x);
      handle(x, y, width, Math.min(1 << SQUARE_SHIFT, this.#height - y));
    }
  }
}

import { refuse } from '../../core/base/checks';
import { MAX_REGION_CELLS } from '../../core/base/limits';
import { mix, noise } from '../../core/base/math';
import type { Bounds, Point } from '../../core/base/projection';

/** Candidate points for each grid square. Fewer leave gaps along a shore. */
const ROUNDS = 6;

/** Poisson-disc sampling by dart throwing: random candidates in each square of a grid are kept where there is room. */
export class Packing implements Bounds {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
  readonly #spacing: number;
  readonly #columns: number;
  readonly #squares: Point[][];

  /** It reaches one square past the bounds, since points there crowd those inside. */
  constructor({ left, top, right, bottom }: Bounds, spacing: number) {
    this.left = left - spacing;
    this.top = top - spacing;
    this.right = right + spacing;
    this.bottom = bottom + spacing;
    this.#spacing = spacing;
    this.#columns = Math.ceil((right - left) / spacing) + 2;
    const count = this.#columns * (Math.ceil((bottom - top) / spacing) + 2);
    if (count > MAX_REGION_CELLS) {
      refuse(`scatter: a region may hold ${MAX_REGION_CELLS} squares of the spacing. Shrink it, or space them more.`);
    }
    this.#squares = Array.from({ length: count }, () => []);
  }

  take(point: Point): void {
    const [column, row] = [point.x - this.left, point.y - this.top].map((offset) => Math.floor(offset / this.#spacing));
    if (column >= 0 && column < this.#columns) this.#squares[row * this.#columns + column]?.push(point);
  }

  /** Adds points where they are allowed, and returns them. */
  fill(seed: number, allows: (x: number, y: number) => boolean): Point[] {
    const columns = this.#columns;
    const points: Point[] = [];
    for (let round = 0; round < ROUNDS; round++) {
      const stream = mix(mix(1, seed), round);
      for (let square = columns; square < this.#squares.length - columns; square++) {
        const x = this.left + ((square % columns) + noise(stream, 2 * square)) * this.#spacing;
        const y = this.top + (Math.floor(square / columns) + noise(stream, 2 * square + 1)) * this.#spacing;
        if (this.#isCrowded(square, x, y) || !allows(x, y)) continue;
        points.push({ x, y });
        this.#squares[square].push({ x, y });
      }
    }
    return points;
  }

  #isCrowded(square: number, x: number, y: number): boolean {
    for (let beside = 0; beside < 9; beside++) {
      const others = this.#squares[square + (Math.floor(beside / 3) - 1) * this.#columns + (beside % 3) - 1];
      for (const other of others ?? []) if ((other.x - x) ** 2 + (other.y - y) ** 2 < this.#spacing ** 2) return true;
    }
    return false;
  }
}

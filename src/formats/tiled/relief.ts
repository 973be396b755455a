import type { Point } from './format/model';
import type { Grid } from './grid';
import { ROW } from './things/cells';

/** The raised ground of the layers planned so far, for finding what the next layer's tiles stand on. */
export class Relief {
  readonly #grid: Grid;
  readonly #tops = new Map<number, number>();
  #highest = 0;

  constructor(grid: Grid) {
    this.#grid = grid;
  }

  get isFlat(): boolean {
    return !this.#highest;
  }

  topAt(x: number, y: number): number {
    return this.#tops.get(Math.floor(y) * ROW + Math.floor(x)) ?? 0;
  }

  raise(x: number, y: number, top: number): void {
    if (top > this.topAt(x, y)) this.#tops.set(y * ROW + x, top);
    this.#highest = Math.max(this.#highest, top);
  }

  /** The height of the top that shows at a point of the screen. On a wall, or on no raised ground, it is 0. */
  seenAt({ x, y }: Point): number {
    const step = Math.max(this.#grid.tile[1] / 4, this.#highest / 64);
    for (let z = this.#highest; z > 0; z -= step) {
      const cell = this.#grid.screenToWorld(x, y + z);
      const top = this.topAt(cell.x, cell.y);
      if (top >= z && top < z + step) return top;
    }
    return 0;
  }
}

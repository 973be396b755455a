import type { Cell } from './floor';
import type { Probe } from './probe';

/** The four sides, then the four corners. */
const STEP_X = [1, 0, -1, 0, 1, -1, -1, 1];
const STEP_Y = [0, 1, 0, -1, 1, 1, -1, -1];

/** A* over the cells of every level, with links for edges between them. Only one search runs at a time. */
export class Search {
  /** The cells whose cost is settled, cheapest first. */
  readonly closed: Cell[] = [];
  // A binary heap.
  readonly #cells: Cell[] = [];
  readonly #keys: number[] = [];

  constructor(
    /** Marks the cells that it has reached, and negated, those that it has closed. */
    readonly stamp: number,
    readonly probe: Probe,
    readonly start: Cell,
    /** Where in the first cell it sets out from. It passes through the centres of the others. */
    readonly origin: { x: number; y: number },
    readonly directions: number,
    readonly costOf: (cell: Cell) => number,
    readonly estimate: (cell: Cell) => number,
  ) {
    this.#reach(start, undefined, 0);
  }

  /** Closes the most promising cell, and returns it. */
  next(): Cell | undefined {
    const { stamp } = this;
    let cell = this.#pop();
    while (cell?.searched === -stamp) cell = this.#pop();
    if (!cell) return;
    cell.searched = -stamp;
    this.closed.push(cell);
    for (let way = 0; way < this.directions; way++) {
      const next = this.probe.across(cell, STEP_X[way], STEP_Y[way]);
      if (!next || next.searched === -stamp) continue;
      const spent = cell.spent + this.costOf(next) * (way < 4 ? 1 : Math.SQRT2);
      if (spent < (next.searched === stamp ? next.spent : Infinity) && this.#joins(cell, next)) {
        this.#reach(next, cell, spent);
      }
    }
    return cell;
  }

  /** Puts the probe where the search passes through a cell. */
  visit(cell: Cell): Probe {
    return cell === this.start ? this.probe.put(cell, this.origin.x, this.origin.y) : this.probe.put(cell);
  }

  /**
   * Spreads backwards by one cell from those in `queue`, and returns whether it has met the search.
   * If the queue runs out first, the goal is shut in, however large the world around it.
   */
  flood(cell: Cell, queue: Cell[], isGoal: (cell: Cell) => boolean): boolean {
    for (let way = 0; way < 2 * this.directions; way++) {
      const [dx, dy] = [STEP_X[way >> 1], STEP_Y[way >> 1]];
      // Links make some edges one-way, so both the cell beside it and the one that it leads to may lead here.
      const other = way & 1 ? cell.links && this.probe.across(cell, dx, dy) : cell.floor.at(cell.x + dx, cell.y + dy);
      if (!other || other.flooded === this.stamp) continue;
      const stands = other === this.start || !(other.blocked || other.cost === Infinity);
      if (isGoal(other) || (stands && this.probe.across(other, -dx, -dy) === cell && this.#joins(other, cell))) {
        other.flooded = this.stamp;
        queue.push(other);
      }
    }
    return Math.abs(cell.searched) === this.stamp && !isGoal(cell);
  }

  /** Whether the mover gets from a cell to the neighbour that it leads to, cutting no corner. */
  #joins(cell: Cell, next: Cell): boolean {
    const { probe, costOf } = this;
    const dx = next.x - cell.x;
    const dy = next.y - cell.y;
    let plain = probe.radius <= 0.5 && isPlain(cell) && isPlain(next);
    if (dx && dy) {
      const alongX = probe.next(cell, dx, 0) as Cell;
      const alongY = probe.next(cell, 0, dy);
      if (!alongY || probe.next(alongY, dx, 0) !== next || costOf(alongX) + costOf(alongY) === Infinity) return false;
      plain &&= isPlain(alongX) && isPlain(alongY);
    }
    return plain || this.visit(cell).travel(next.x + 0.5, next.y + 0.5, free) === 0;
  }

  #reach(cell: Cell, parent: Cell | undefined, spent: number): void {
    const cells = this.#cells;
    const keys = this.#keys;
    const key = spent + this.estimate(cell);
    cell.searched = this.stamp;
    cell.parent = parent;
    cell.spent = spent;
    let at = cells.length;
    for (let above = (at - 1) >> 1; at && keys[above] > key; above = (at - 1) >> 1) {
      cells[at] = cells[above];
      keys[at] = keys[above];
      at = above;
    }
    cells[at] = cell;
    keys[at] = key;
  }

  #pop(): Cell | undefined {
    const cells = this.#cells;
    const keys = this.#keys;
    const first = cells[0];
    const cell = cells.pop() as Cell;
    const key = keys.pop() as number;
    if (!cells.length) return first;
    let at = 0;
    for (let below = 1; below < cells.length; below = 2 * at + 1) {
      if (below + 1 < cells.length && keys[below + 1] < keys[below]) below++;
      if (keys[below] >= key) break;
      cells[at] = cells[below];
      keys[at] = keys[below];
      at = below;
    }
    cells[at] = cell;
    keys[at] = key;
    return first;
  }
}

export function free(): number {
  return 0;
}

function isPlain({ z, solids }: Cell): boolean {
  return !(Number.isNaN(z) || solids.length);
}

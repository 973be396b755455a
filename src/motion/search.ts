import type { Cell } from './floor';
import type { Probe } from './probe';

/** The four sides, then the corner that follows each. */
const STEP_X = [1, 0, -1, 0, 1, -1, -1, 1];
const STEP_Y = [0, 1, 0, -1, 1, 1, -1, -1];

/** A* over the cells of every level, with links for edges between them. Only one search runs at a time. */
export class Search {
  // A binary heap.
  readonly #cells: Cell[] = [];
  readonly #keys: number[] = [];

  constructor(
    /** Marks the cells that it has reached, and negated, those that it has closed. */
    readonly stamp: number,
    /** Ways that were found for another version of the terrain, or for another kind of mover, are found again. */
    readonly version: number,
    readonly probe: Probe,
    readonly start: Cell,
    /** Where in the first cell it sets out from. It passes through the centres of the others. */
    readonly origin: { x: number; y: number },
    readonly directions: number,
    /** In place of the terrain's cost. */
    readonly costOf: ((cell: Cell) => number) | undefined,
    readonly estimate: (cell: Cell) => number,
  ) {
    start.spent = 0;
    this.#reach(start, undefined);
  }

  /** Closes the most promising cell, and returns it. */
  next(): Cell | undefined {
    const { stamp, costOf } = this;
    let cell = this.#pop();
    while (cell?.searched === -stamp) cell = this.#pop();
    if (!cell) return;
    cell.searched = -stamp;
    const ways = this.#waysOf(cell);
    for (let way = 0; way < this.directions; way++) {
      const next = ways[way];
      if (!next || next.searched === -stamp) continue;
      const spent = cell.spent + (costOf ? costOf(next) : next.cost) * (way < 4 ? 1 : Math.SQRT2);
      if (spent < (next.searched === stamp ? next.spent : Infinity) && this.#passes(cell, way)) {
        next.spent = spent;
        this.#reach(next, cell);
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
    for (let way = 0; way < this.directions; way++) {
      const back = way ^ 2;
      // Links make some edges one-way, so both the cell beside it and the one that it leads to may lead here.
      const beside = cell.floor.at(cell.x + STEP_X[way], cell.y + STEP_Y[way]);
      for (const other of [beside, cell.links && this.probe.across(cell, STEP_X[way], STEP_Y[way])]) {
        if (!other || other.flooded === this.stamp) continue;
        const stands = other === this.start || this.probe.flying || other.isOpen;
        if (isGoal(other) || (stands && this.#waysOf(other)[back] === cell && this.#passes(other, back))) {
          other.flooded = this.stamp;
          queue.push(other);
        }
      }
    }
    return Math.abs(cell.searched) === this.stamp && !isGoal(cell);
  }

  /** Where the terrain lets each step lead, cutting no corner. */
  #waysOf(cell: Cell): (Cell | undefined)[] {
    if (cell.waysVersion === this.version) return cell.ways;
    const { probe } = this;
    const ways = new Array<Cell | undefined>(8);
    for (let way = 0; way < 8; way++) {
      const dx = STEP_X[way];
      const dy = STEP_Y[way];
      const next = way < 4 ? probe.next(cell, dx, dy) : probe.across(ways[1 - dx], 0, dy);
      if (way < 4 || next === probe.across(ways[2 - dy], dx, 0)) ways[way] = next;
    }
    cell.waysVersion = this.version;
    cell.ways = ways;
    return ways;
  }

  /** Whether the mover can take one of a cell's ways. Only slopes and solids need the probe to try it. */
  #passes(cell: Cell, way: number): boolean {
    const { ways } = cell;
    const { costOf } = this;
    const next = ways[way] as Cell;
    let plain = this.probe.radius <= 0.5 && isPlain(cell) && isPlain(next);
    if (way > 3) {
      const one = ways[way - 4] as Cell;
      const other = ways[(way - 3) & 3] as Cell;
      if (costOf && costOf(one) + costOf(other) === Infinity) return false;
      plain &&= isPlain(one) && isPlain(other);
    }
    return plain || this.visit(cell).travel(next.x + 0.5, next.y + 0.5, free) === 0;
  }

  #reach(cell: Cell, parent: Cell | undefined): void {
    const cells = this.#cells;
    const keys = this.#keys;
    const key = cell.spent + this.estimate(cell);
    cell.searched = this.stamp;
    cell.parent = parent;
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

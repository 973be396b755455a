import type { Point } from '../base/projection';
import type { Cell } from './floor';
import { COST, type Graph, PARENT, SPENT, STAMP, STEP_X, STEP_Y } from './graph';
import type { Probe } from './probe';

/** A* over the cells of every level, with links for edges between them. Only one search runs at a time. */
export class Search {
  // A binary heap.
  readonly #nodes: number[] = [];
  readonly #keys: number[] = [];
  readonly #flooded = new Set<Cell>();

  constructor(
    readonly stamp: number,
    readonly graph: Graph,
    readonly probe: Probe,
    readonly start: Cell,
    /** Where in the first cell it sets out from. It passes through the centres of the others. */
    readonly origin: Point,
    readonly directions: number,
    /** In place of the terrain's cost. */
    readonly costOf: ((cell: Cell) => number) | undefined,
    /** No more than the cost from a cell to the goal. */
    readonly estimate: (x: number, y: number) => number,
  ) {
    this.#reach(graph.nodeOf(start), 0, 0, 0);
  }

  /** Closes the most promising cell, and returns it. */
  next(): Cell | undefined {
    const { stamp, costOf, graph } = this;
    let node = this.#pop();
    while (node && graph.words[node + STAMP] === -stamp) node = this.#pop();
    const cell = graph.cellOf(node);
    if (!cell) return;
    graph.findWays(node, this.probe);
    const { words, doubles } = graph;
    const { x, y } = cell;
    words[node + STAMP] = -stamp;
    for (let way = 0; way < this.directions; way++) {
      const next = words[node + way];
      if (!next || words[next + STAMP] === -stamp) continue;
      const cost = costOf ? costOf(graph.cellOf(next) as Cell) : doubles[(next >> 1) + COST];
      const spent = doubles[(node >> 1) + SPENT] + cost * (way < 4 ? 1 : Math.SQRT2);
      const best = words[next + STAMP] === stamp ? doubles[(next >> 1) + SPENT] - 1e-11 : Infinity;
      if (spent < best && this.#passes(node, way)) {
        this.#reach(next, node, spent, this.estimate(x + STEP_X[way], y + STEP_Y[way]));
      }
    }
    return cell;
  }

  spentOn(cell: Cell): number {
    return this.graph.doubles[(cell.node >> 1) + SPENT];
  }

  parentOf(cell: Cell): Cell | undefined {
    return this.graph.cellOf(this.graph.words[cell.node + PARENT]);
  }

  /** Puts the probe where the search passes through a cell. */
  visit(cell: Cell): Probe {
    return cell === this.start ? this.probe.put(cell, this.origin.x, this.origin.y) : this.probe.put(cell);
  }

  /**
   * Adds to `queue` the cells that lead to one, and returns whether the search has already reached that one.
   * If the queue runs out first, the goal is shut in, however large the world around it.
   */
  flood(cell: Cell, queue: Cell[], isGoal: (cell: Cell) => boolean): boolean {
    const { graph, probe } = this;
    const node = graph.nodeOf(cell);
    const leadsHere = (other: Cell, way: number): boolean => {
      const from = graph.nodeOf(other);
      graph.findWays(from, probe);
      const stands = other === this.start || probe.flying || other.isOpen;
      return stands && graph.words[from + way] === node && this.#passes(from, way);
    };
    for (let way = 0; way < this.directions; way++) {
      // Links make some edges one-way, so both the cell beside it and the one that it leads to may lead here.
      const beside = cell.floor.at(cell.x + STEP_X[way], cell.y + STEP_Y[way]);
      for (const other of [beside, cell.links && probe.across(cell, STEP_X[way], STEP_Y[way])]) {
        if (!other || this.#flooded.has(other) || !(isGoal(other) || leadsHere(other, way ^ 2))) continue;
        this.#flooded.add(other);
        queue.push(other);
      }
    }
    return Math.abs(graph.words[node + STAMP]) === this.stamp && !isGoal(cell);
  }

  /** Whether the mover can take one of a node's ways. Only slopes and solids need the probe to try it. */
  #passes(node: number, way: number): boolean {
    const { graph, costOf } = this;
    const { words } = graph;
    let plain = this.probe.radius <= 0.5 && graph.isPlain(node) && graph.isPlain(words[node + way]);
    for (let side = way; way > 3 && side < way + 2; side++) {
      const beside = words[node + (side & 3)];
      if (costOf?.(graph.cellOf(beside) as Cell) === Infinity) return false;
      plain &&= graph.isPlain(beside);
    }
    if (plain) return true;
    const cell = graph.cellOf(node) as Cell;
    return this.visit(cell).travel(cell.x + STEP_X[way] + 0.5, cell.y + STEP_Y[way] + 0.5, free) === 0;
  }

  #reach(node: number, parent: number, spent: number, estimate: number): void {
    const { words, doubles } = this.graph;
    const nodes = this.#nodes;
    const keys = this.#keys;
    const key = spent + estimate;
    words[node + STAMP] = this.stamp;
    words[node + PARENT] = parent;
    doubles[(node >> 1) + SPENT] = spent;
    let at = nodes.length;
    for (let above = (at - 1) >> 1; at && keys[above] > key; above = (at - 1) >> 1) {
      nodes[at] = nodes[above];
      keys[at] = keys[above];
      at = above;
    }
    nodes[at] = node;
    keys[at] = key;
  }

  /** 0 when none is left. */
  #pop(): number {
    const nodes = this.#nodes;
    const keys = this.#keys;
    const size = nodes.length - 1;
    if (size < 0) return 0;
    const first = nodes[0];
    const key = keys[size];
    let at = 0;
    for (let below = 1; below < size; below = 2 * at + 1) {
      below += +(keys[below + 1] < keys[below]);
      if (keys[below] >= key) break;
      nodes[at] = nodes[below];
      keys[at] = keys[below];
      at = below;
    }
    nodes[at] = nodes[size];
    keys[at] = key;
    nodes.pop();
    keys.pop();
    return first;
  }
}

export function free(): number {
  return 0;
}

import type { Point } from '../../core/base/projection';
import type { Body } from './body';
import type { Cell } from './floor';
import { COST, type Graph, PARENT, SPENT, STAMP, STEP_X, STEP_Y, X, Y } from './graph';
import type { Probe } from './probe';
import { Queue } from './queue';

/** A search heads for within `short` tiles of a box, and expects each tile of the way to cost `weight`. */
export interface Aim {
  box: Body;
  short: number;
  weight: number;
}

/** A* over the cells of every level, with links for edges between them. Only one search runs at a time. */
export class Search {
  readonly #open = new Queue();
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
    readonly aim: Aim,
  ) {
    this.#reach(graph.nodeOf(start), 0, 0);
  }

  /** Closes the most promising cell, and returns it. */
  next(): Cell | undefined {
    const { stamp, costOf, graph } = this;
    let node = this.#open.pop();
    while (node && graph.words[node + STAMP] === -stamp) node = this.#open.pop();
    if (!node) return;
    graph.findWays(node, this.probe);
    const { words, doubles } = graph;
    const before = doubles[(node >> 1) + SPENT];
    words[node + STAMP] = -stamp;
    for (let way = 0; way < this.directions; way++) {
      const next = words[node + way];
      if (!next || words[next + STAMP] === -stamp) continue;
      const cost = costOf ? costOf(graph.cellOf(next) as Cell) : doubles[(next >> 1) + COST];
      const spent = before + cost * (way < 4 ? 1 : Math.SQRT2);
      const best = words[next + STAMP] === stamp ? doubles[(next >> 1) + SPENT] - 1e-11 : Infinity;
      if (spent < best && this.#passes(node, way)) this.#reach(next, node, spent);
    }
    return graph.cellOf(node);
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

  #reach(node: number, parent: number, spent: number): void {
    const { words, doubles } = this.graph;
    const { box, short, weight } = this.aim;
    const dx = Math.max(Math.abs(words[node + X] + 0.5 - box.x) - box.halfX, 0);
    const dy = Math.max(Math.abs(words[node + Y] + 0.5 - box.y) - box.halfY, 0);
    // Without diagonals, a hair's worth favours the cells with some way left on both axes, which have more ways on.
    const saved = (this.directions > 4 ? 2 - Math.SQRT2 : 4e-10) * Math.min(dx, dy);
    words[node + STAMP] = this.stamp;
    words[node + PARENT] = parent;
    doubles[(node >> 1) + SPENT] = spent;
    this.#open.push(node, spent + weight * Math.max(dx + dy - saved - short, 0));
  }
}

function free(): number {
  return 0;
}

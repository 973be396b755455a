import type { Point } from '../../../core/base/projection';
import { EXPANDED, type NavGraph, NEAR_LINK, NEAR_ROUGH, resized } from './nav-graph';
import { PriorityQueue } from './priority-queue';

/** What `advance` returns when the work allowed has run out, and when no node is left to close. */
export const PAUSED = -1;
export const EXHAUSTED = 0;

/** Which of a graph's edges a search takes. */
export interface EdgeRules {
  directions: number;
  usesPortals: boolean;
  /** In place of the terrain's cost of a tile's length on this edge. Infinity bars it. */
  costOf?: (from: number, to: number) => number;
}

/** The heuristic: `weight` times the octile distance to within `short` tiles of a box. */
export class Heuristic {
  x = 0.5;
  y = 0.5;
  halfX = 0.5;
  halfY = 0.5;
  short = 0.5;
  /** 0 makes the search Dijkstra's. */
  weight = 0.5;
  /** With a weight under 1, what is added for the last part of the way, on which no terrain is cheap. */
  surcharge = 0.5;
  /** Distances from landmarks, each with its distance to the goal. They give a second lower bound. */
  landmarks: Float64Array[] = [];
  landmarkGoals: number[] = [];

  aim({ x, y }: Point, weight: number, halfX = 0, halfY = 0, short = 0): void {
    this.x = x;
    this.y = y;
    this.halfX = halfX;
    this.halfY = halfY;
    this.short = short;
    this.weight = weight;
    this.surcharge = 0;
    this.landmarks.length = 0;
  }
}

/**
 * A resumable A* search. Run in reverse from a goal, its parents are a flow field: each closed node points along a
 * cheapest way there, whatever the heuristic was aimed at when it closed.
 */
export class Search {
  graph!: NavGraph;
  rules!: EdgeRules;
  isReverse = false;
  /** The nodes that it has closed, in order. */
  closed = new Int32Array(0);
  closedCount = 0;
  /** Whether `costOf` has barred an edge. */
  isFiltered = false;
  parents = new Int32Array(0);
  costs = new Float64Array(0);
  readonly heuristic = new Heuristic();
  /** `#stamp` for a node that is open, and its negative for one that is closed. */
  #states = new Int32Array(0);
  #stamp = 0;
  #isTarget = new Uint8Array(0);
  #targets: readonly number[] = [];
  /** What a diagonal step saves on two straight ones. */
  #diagonalSaving = 0.5;
  readonly #open = new PriorityQueue();

  /** Starts afresh, with no nodes. */
  begin(graph: NavGraph, rules: EdgeRules, isReverse: boolean): this {
    this.graph = graph;
    this.rules = rules;
    this.isReverse = isReverse;
    this.closedCount = 0;
    this.isFiltered = false;
    this.#stamp++;
    // Without diagonals, a tiny saving favours nodes with some way left on both axes, which have more ways on.
    this.#diagonalSaving = rules.directions > 4 ? 2 - Math.SQRT2 : 4e-10;
    this.#open.clear();
    this.heuristic.aim(ORIGIN, 0);
    return this.stopAt([]);
  }

  /** Adds the nodes that it starts from. The heuristic must be aimed first. */
  seed(nodes: readonly number[], costs?: readonly number[]): this {
    this.#fit();
    for (let i = 0; i < nodes.length; i++) this.#reach(nodes[i], 0, costs?.[i] ?? 0);
    return this;
  }

  /** Sets the nodes that `advance` stops at. */
  stopAt(targets: number[]): this {
    this.#fit();
    for (const node of this.#targets) this.#isTarget[node] = 0;
    for (const node of targets) this.#isTarget[node] = 1;
    this.#targets = targets;
    return this;
  }

  /** Reorders the open nodes after the heuristic has changed. */
  reaim(): void {
    const pairs = this.#open.drain();
    this.graph.meter.work += pairs.length >> 3;
    for (let at = 1; at < pairs.length; at += 2) {
      const node = pairs[at] | 0;
      if (this.#states[node] === this.#stamp) this.#open.push(node, this.costs[node] + this.#estimate(node));
    }
  }

  isClosed(node: number): boolean {
    return this.#states[node] === -this.#stamp;
  }

  isReached(node: number): boolean {
    return Math.abs(this.#states[node]) === this.#stamp;
  }

  /** The nodes from this one back to a seed. It stops early at one that costs no more than `stopCost`. */
  trace(last: number, stopCost = -1): number[] {
    const { parents, costs } = this;
    const nodes: number[] = [];
    for (let node = last; node; node = costs[node] > stopCost ? parents[node] : 0) nodes.push(node);
    this.graph.meter.work += nodes.length >> 4;
    return nodes;
  }

  /** Closes nodes until it closes a target, which it returns, or until the graph's meter reaches `deadline`. */
  advance(deadline: number): number {
    const { graph, isReverse } = this;
    const { meter } = graph;
    const { directions, usesPortals, costOf } = this.rules;
    const closed = -this.#stamp;
    while (meter.work < deadline) {
      const node = this.#open.pop();
      if (!node) return EXHAUSTED;
      if (this.#states[node] === closed) continue;
      if (!(graph.flags[node] & EXPANDED)) {
        graph.expand(node);
        this.#fit();
      }
      const { next, cost, flags } = graph;
      const { costs } = this;
      const states = this.#states;
      const before = costs[node];
      states[node] = closed;
      this.closed[this.closedCount++] = node;
      meter.work++;
      if (isReverse && flags[node] & NEAR_LINK) this.#relaxSources(node);
      else {
        for (let way = 0; way < directions; way++) {
          const other = next[8 * node + way];
          if (!other || states[other] === closed) continue;
          const length = way < 4 ? 1 : Math.SQRT2;
          if (costOf) this.#relax(node, other, length);
          else {
            const total = before + length * cost[isReverse ? node : other];
            if (states[other] !== -closed || total < costs[other] - 1e-11) this.#reach(other, node, total);
          }
        }
      }
      if (usesPortals && flags[node] & NEAR_ROUGH) this.#relaxPortals(node);
      if (this.#isTarget[node]) return node;
    }
    return PAUSED;
  }

  #relaxSources(node: number): void {
    this.graph.forEachSource(node, this.rules.directions, (source, length) => {
      this.#fit();
      this.#relax(node, source, length);
    });
  }

  #relaxPortals(node: number): void {
    const edges = this.graph.portals.edgesOf(node);
    this.#fit();
    for (let at = 0; at < edges.length; at += 2) this.#relax(node, edges[at] | 0, edges[at + 1]);
  }

  #relax(node: number, other: number, length: number): void {
    if (this.isClosed(other)) return;
    const from = this.isReverse ? other : node;
    const to = this.isReverse ? node : other;
    const cost = this.rules.costOf ? this.rules.costOf(from, to) : this.graph.cost[to];
    const total = this.costs[node] + length * cost;
    if (cost === Infinity) this.isFiltered = true;
    else if (!this.isReached(other) || total < this.costs[other] - 1e-11) this.#reach(other, node, total);
  }

  #reach(node: number, parent: number, cost: number): void {
    this.#states[node] = this.#stamp;
    this.parents[node] = parent;
    this.costs[node] = cost;
    this.#open.push(node, cost + this.#estimate(node));
  }

  #estimate(node: number): number {
    const { heuristic, graph } = this;
    const { landmarks, landmarkGoals } = heuristic;
    const dx = Math.max(Math.abs(graph.x[node] - heuristic.x) - heuristic.halfX, 0);
    const dy = Math.max(Math.abs(graph.y[node] - heuristic.y) - heuristic.halfY, 0);
    const distance = Math.max(dx + dy - this.#diagonalSaving * Math.min(dx, dy) - heuristic.short, 0);
    let bound = heuristic.weight * distance;
    if (heuristic.surcharge) bound = Math.min(bound + heuristic.surcharge, distance);
    for (let i = 0; i < landmarks.length; i++) {
      const difference = Math.abs(landmarks[i][node] - landmarkGoals[i]);
      if (difference > bound) bound = difference;
    }
    // Slightly too much, so that of equally good nodes the one nearest the goal comes first.
    return bound * (1 + 1e-9);
  }

  /** Keeps its arrays as long as the graph's. */
  #fit(): void {
    const { length } = this.graph.flags;
    if (this.#states.length >= length) return;
    this.#states = resized(this.#states, length);
    this.#isTarget = resized(this.#isTarget, length);
    this.closed = resized(this.closed, length);
    this.parents = resized(this.parents, length);
    this.costs = resized(this.costs, length);
  }
}

const ORIGIN = { x: 0, y: 0 };

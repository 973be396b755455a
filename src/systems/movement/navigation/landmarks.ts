import { type NavGraph, NEAR_LINK, NEAR_ROUGH, resized } from './nav-graph';
import { PriorityQueue } from './priority-queue';
import type { EdgeRules, Heuristic } from './search';

const MAX_LANDMARKS = 8;
/** How many of them one search consults. */
const ACTIVE_LANDMARKS = 3;
/** A graph with more nodes than this gets no landmarks, as each would take too much memory. */
const MAX_NODES = 1 << 19;
/** After this many nodes have been edited the bounds are likely to be weak, and are built again. */
const MAX_EDITED_NODES = 1 << 17;

interface Landmark {
  distances: Float64Array;
  /** The nodes whose edges have yet to be relaxed. The distances give bounds only while it is empty. */
  open: PriorityQueue;
}

/**
 * The ALT heuristic: by the triangle inequality, the distances of two nodes from a landmark differ by no more than the
 * cost between them. Distances are measured as if every edge were two-way at the cheaper of its two costs. An edit that
 * closes a way leaves them valid, and one that opens a way is repaired by lowering the distances that it shortens.
 */
export class Landmarks {
  readonly #graph: NavGraph;
  readonly #rules: EdgeRules;
  #all: Landmark[] = [];
  #edited = 0;
  #builds = 0;

  constructor(graph: NavGraph, { directions, usesPortals }: EdgeRules) {
    this.#graph = graph;
    this.#rules = { directions, usesPortals };
  }

  invalidate(nodes: number[]): void {
    this.#edited += nodes.length;
    if (this.#edited > MAX_EDITED_NODES) this.#all = [];
    for (const { distances, open } of this.#all) {
      for (const node of nodes) if (distances[node] < Infinity) open.push(node, distances[node]);
    }
  }

  /** Gives a heuristic the landmarks that bound this trip best. */
  guide(heuristic: Heuristic, start: number, goal: number): void {
    if (!this.#all.length) return;
    for (const landmark of this.#all) this.#relax(landmark, this.#graph.meter.work + 1024);
    const boundOf = (distances: Float64Array): number => Math.abs(distances[start] - distances[goal]);
    heuristic.landmarks = this.#all
      .filter(({ distances, open }) => open.isEmpty && boundOf(distances) < Infinity)
      .map(({ distances }) => distances)
      .sort((a, b) => boundOf(b) - boundOf(a))
      .slice(0, ACTIVE_LANDMARKS);
    heuristic.landmarkGoals = heuristic.landmarks.map((distances) => distances[goal]);
  }

  /** Spends up to so much work on measuring landmarks, in the connected component of a node. */
  build(node: number, work: number): void {
    const { meter } = this.#graph;
    // One costly search may be the only one, and is slow enough as it reads the terrain.
    const deadline = meter.work + (this.#builds++ ? work : 0);
    if (this.#graph.size > MAX_NODES) this.#all = [];
    while (meter.work < deadline && this.#graph.size <= MAX_NODES) {
      const unfinished = this.#all.find(({ open }) => !open.isEmpty);
      if (unfinished) this.#relax(unfinished, deadline);
      else if (this.#all.length < MAX_LANDMARKS) this.#add(this.#farthestFromLandmarks(node));
      else return;
    }
  }

  #add(node: number): void {
    const distances = new Float64Array(this.#graph.size).fill(Infinity);
    const open = new PriorityQueue();
    if (!this.#all.length) this.#edited = 0;
    distances[node] = 0;
    open.push(node, 0);
    this.#all.push({ distances, open });
  }

  /** The node itself, if its component has no landmark yet. */
  #farthestFromLandmarks(node: number): number {
    const tables = this.#all.map(({ distances }) => distances).filter((distances) => distances[node] < Infinity);
    let [farthest, most] = [node, 0];
    for (let other = 0; other < (tables[0]?.length ?? 0); other++) {
      let least = Infinity;
      for (let i = 0; i < tables.length && least > most; i++) least = Math.min(least, tables[i][other]);
      if (least > most && least < Infinity) [farthest, most] = [other, least];
    }
    return farthest;
  }

  /** Dijkstra's algorithm, in which a node may be lowered again. */
  #relax(landmark: Landmark, deadline: number): void {
    const graph = this.#graph;
    const { directions, usesPortals } = this.#rules;
    const { open } = landmark;
    let node = 0;
    const lower = (other: number, length: number): void => {
      const { cost } = graph;
      const known = landmark.distances.length;
      if (other >= known)
        landmark.distances = resized(landmark.distances, graph.size + (known >> 2)).fill(Infinity, known);
      const { distances } = landmark;
      const distance = distances[node] + length * Math.min(cost[node], cost[other]);
      if (distance > distances[other] - 1e-11) return;
      distances[other] = distance;
      open.push(other, distance);
    };
    while (!open.isEmpty && graph.meter.work++ < deadline) {
      node = open.pop();
      if (graph.cost[node] === Infinity) continue;
      graph.expand(node);
      for (let way = 0; way < directions; way++) {
        const other = graph.next[8 * node + way];
        if (other) lower(other, way < 4 ? 1 : Math.SQRT2);
      }
      if (graph.flags[node] & NEAR_LINK) graph.forEachSource(node, directions, lower);
      if (!usesPortals || !(graph.flags[node] & NEAR_ROUGH)) continue;
      const edges = graph.portals.edgesOf(node);
      for (let at = 0; at < edges.length; at += 2) lower(edges[at] | 0, edges[at + 1]);
    }
  }
}

import { lengthOf } from '../body';
import { EPSILON } from '../probe';
import { EXPANDED, type NavGraph, NEAR_ROUGH, STEP_X, STEP_Y } from './nav-graph';

/** An edge to a portal counts as this much longer than it is, so that paths prefer the centres of cells. */
const STRAIGHT_PENALTY = 1.2;
/** Likewise for an edge on which the mover slides along an obstacle. */
const SLIDING_PENALTY = 2.5;
/** The steps in which a side is scanned for openings, in tiles. */
const FINEST_SCAN = 1 / 64;
const UNEVEN_SCAN = 1 / 8;
/** On uneven ground, an opening must be crossable from this far on either side. */
const APPROACH = 0.06;
const NONE: readonly number[] = [];

/**
 * Nodes for the gaps that line up with no cell's centre. Each stretch of a rough cell's side on which the mover fits gets
 * a portal at its middle, and the probe finds which of a cell's portals, and its centre, connect. All edges are two-way.
 */
export class Portals {
  readonly #graph: NavGraph;
  /** By twice a centre node, for its west side, and that plus 1, for its north side. */
  readonly #sides = new Map<number, readonly number[]>();
  /** The portals of sides that were forgotten, for reuse. */
  readonly #spare = new Map<number, readonly number[]>();
  /** The centre nodes on both sides of each portal. It lies in the cell of the first. */
  readonly #cells = new Map<number, [owner: number, other: number]>();
  /** The edges within each cell, as runs of node, node and length. */
  readonly #cellEdges = new Map<number, number[]>();
  /** The edges of each node, as runs of node and length. */
  readonly #edges = new Map<number, number[]>();
  #nextNode = 0;

  constructor(graph: NavGraph) {
    this.#graph = graph;
  }

  cellsOf(portal: number): number[] {
    return this.#cells.get(portal) as number[];
  }

  /** The portals on the sides of a centre node's cell. */
  around(centre: number): number[] {
    const graph = this.#graph;
    const { probe } = graph;
    const cell = graph.cellOf(centre);
    const portals: number[] = [];
    for (let way = 0; way < 4 && cell.isOpen; way++) {
      const beside = probe.next(cell, STEP_X[way], STEP_Y[way]);
      if (!beside || probe.next(beside, -STEP_X[way], -STEP_Y[way]) !== cell) continue;
      const other = graph.nodeOf(beside);
      if (!graph.isRough(centre) && !graph.isRough(other)) continue;
      portals.push(...(way < 2 ? this.#side(other, centre, way) : this.#side(centre, other, way - 2)));
    }
    return portals;
  }

  /** A node's edges to and from portals, as runs of node and length. */
  edgesOf(node: number): number[] {
    let edges = this.#edges.get(node);
    if (edges) return edges;
    const { probe, meter } = this.#graph;
    const { tests } = probe;
    edges = [];
    for (const centre of this.#cells.get(node) ?? [node]) {
      const all = this.#cellEdges.get(centre) ?? this.#connect(centre);
      for (let at = 0; at < all.length; at += 3) {
        if (all[at] === node) edges.push(all[at + 1], all[at + 2]);
        else if (all[at + 1] === node) edges.push(all[at], all[at + 2]);
      }
    }
    this.#edges.set(node, edges);
    meter.work += 8 + probe.tests - tests;
    return edges;
  }

  /** Forgets what is known of a cell, and adds its portals to `changed`. */
  forget(centre: number, changed: number[]): void {
    if (!this.#sides.size && !this.#edges.size) return;
    for (const node of this.#cellEdges.get(centre) ?? NONE) if (this.#cells.has(node)) this.#edges.delete(node);
    this.#cellEdges.delete(centre);
    this.#edges.delete(centre);
    for (const key of [2 * centre, 2 * centre + 1]) {
      const portals = this.#sides.get(key);
      if (!portals) continue;
      this.#sides.delete(key);
      if (portals.length >= (this.#spare.get(key)?.length ?? 1)) this.#spare.set(key, portals);
      for (const portal of portals) this.#edges.delete(portal);
      changed.push(...portals);
    }
  }

  /** Finds the edges within a cell. Sliding is tried only between nodes that no straight edges connect. */
  #connect(centre: number): number[] {
    const graph = this.#graph;
    const nodes = this.around(centre);
    if (nodes.length && graph.fits(centre)) nodes.unshift(centre);
    const components = nodes.map((_, index) => index);
    const edges: number[] = [];
    const slides = (from: number, to: number): boolean =>
      graph.visit(from).slideTo(graph.x[to], graph.y[to]) && graph.probe.cell.floor === graph.floorOf(to);
    for (const penalty of [STRAIGHT_PENALTY, SLIDING_PENALTY]) {
      for (let i = 0; i < nodes.length; i++) {
        for (let j = i + 1; j < nodes.length; j++) {
          const [a, b, kept, merged] = [nodes[i], nodes[j], components[i], components[j]];
          if (kept === merged && (penalty === SLIDING_PENALTY || nodes[0] === centre)) continue;
          const isOpen =
            penalty === STRAIGHT_PENALTY
              ? graph.isStraight(a, b) && graph.isStraight(b, a)
              : slides(a, b) && slides(b, a);
          if (!isOpen) continue;
          edges.push(a, b, penalty * lengthOf(graph.x[a] - graph.x[b], graph.y[a] - graph.y[b]));
          for (let k = 0; k < nodes.length; k++) if (components[k] === merged) components[k] = kept;
        }
      }
    }
    this.#cellEdges.set(centre, edges);
    return edges;
  }

  /** The portals on the west (axis 0) or north (axis 1) side of the owner's cell. */
  #side(owner: number, other: number, axis: number): readonly number[] {
    const graph = this.#graph;
    const key = 2 * owner + axis;
    let portals = this.#sides.get(key);
    if (portals) return portals;
    const cell = graph.cellOf(owner);
    portals = this.#findOpenings(owner, other, axis).map((along, index) => {
      const portal = this.#spare.get(key)?.[index] ?? this.#allocate();
      graph.x[portal] = cell.x + (axis ? along : 0);
      graph.y[portal] = cell.y + (axis ? 0 : along);
      graph.cost[portal] = Math.max(graph.cost[owner], graph.cost[other]);
      graph.flags[portal] = EXPANDED | NEAR_ROUGH;
      this.#cells.set(portal, [owner, other]);
      return portal;
    });
    this.#sides.set(key, portals);
    return portals;
  }

  /** The middle of each stretch of a side on which the mover fits, from 0 to 1 along it. */
  #findOpenings(owner: number, other: number, axis: number): number[] {
    const graph = this.#graph;
    const { probe } = graph;
    const cell = graph.cellOf(owner);
    const isUneven = Number.isNaN(cell.z + graph.cellOf(other).z);
    const xAt = (along: number, across = 0): number => cell.x + (axis ? along : across);
    const yAt = (along: number, across = 0): number => cell.y + (axis ? across : along);
    const end = 1 - EPSILON / 2;
    const openings: number[] = [];
    let [first, last] = [NaN, NaN];
    const close = (): void => {
      if (first >= 0) openings.push((first + last) / 2);
      first = NaN;
    };
    for (let along = 0; ; ) {
      const clearance = probe.put(cell, xAt(along), yAt(along)).clearance(0.25);
      let fits = clearance > -EPSILON;
      if (fits && isUneven) {
        const reaches = (x: number, y: number): boolean => probe.put(cell, xAt(along), yAt(along)).slideTo(x, y);
        fits =
          !Number.isNaN(cell.floor.heightAt(xAt(along), yAt(along))) &&
          [APPROACH, -APPROACH].every((across) => reaches(xAt(along, across), yAt(along, across)));
        // A cliff that meets the side divides it.
        if (fits && first >= 0 && !reaches(xAt(last), yAt(last))) close();
      }
      if (!fits) close();
      else [first, last] = [first >= 0 ? first : along, along];
      if (along === end) break;
      // Nothing changes within the distance to the nearest obstacle's edge.
      const leap = Math.max(Math.abs(clearance), FINEST_SCAN);
      along = Math.min(along + (isUneven && clearance > 0 ? Math.min(leap, UNEVEN_SCAN) : leap), end);
    }
    close();
    return openings;
  }

  #allocate(): number {
    if (!(this.#nextNode & 255)) this.#nextNode = this.#graph.addBlock();
    return this.#nextNode++;
  }
}

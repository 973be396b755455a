import type { Place } from '../../../core/base/projection';
import { lengthOf } from '../body';
import { EPSILON } from '../probe';
import { lineCost, type Spot } from './line-of-sight';
import type { NavGraph } from './nav-graph';

/** The waypoints of a path: nodes of a graph, and then an exact end if it has one. */
export class Route {
  /** Set if it only leads to near the goal, from where the rest must be planned. */
  isPartial = false;
  /** The cost of a straight line, if not the graph's. */
  lineCost: ((from: Spot, to: Spot) => number) | undefined;
  /** What a node's terrain costs, if not the graph's. */
  costOf: ((node: number) => number) | undefined;

  constructor(
    readonly graph: NavGraph,
    readonly nodes: number[],
    readonly end?: Spot,
  ) {}

  get length(): number {
    return this.nodes.length + (this.end ? 1 : 0);
  }

  read(index: number): Spot {
    const { graph, nodes } = this;
    if (index >= nodes.length) return this.end as Spot;
    const node = nodes[index];
    return { x: graph.x[node], y: graph.y[node], floor: graph.floorOf(node) };
  }

  /** The cost of going straight to a waypoint. `graph` is the current one, which may be newer than the route's. */
  costTo(graph: NavGraph, from: Spot, index: number): number {
    const to = this.read(index);
    return this.lineCost ? this.lineCost(from, to) : lineCost(graph, from, to);
  }

  /**
   * String pulling: the farthest waypoint that a straight line reaches for no more than the way through waypoint
   * `index`, which costs `cost` to reach. It skips at most `horizon` waypoints.
   */
  pull(graph: NavGraph, from: Spot, index: number, cost: number, horizon = Infinity): number {
    const last = Math.min(index + horizon, this.length - 1);
    let best = index;
    let spent = cost;
    // The leap doubles while it succeeds, so that a long straight is not tried once for each of its cells.
    for (let leap = 1, growth = 2; leap >= 1 && best < last; leap *= growth) {
      const next = Math.min(best + leap, last);
      const total = spent + this.#sumBetween(best, next, true);
      if (this.costTo(graph, from, next) < total + EPSILON) {
        best = next;
        spent = total;
      } else growth = 0.5;
    }
    return best;
  }

  /** The places after `from`, starting with waypoint `index`. With a graph, they are smoothed on it. */
  placesFrom(from: Spot, index: number, graph?: NavGraph): Required<Place>[] {
    const places: Required<Place>[] = [];
    for (let [at, last] = [index, from]; at < this.length; at++) {
      if (graph) at = this.pull(graph, last, at, this.stepCost(last, at));
      last = this.read(at);
      places.push(placeOf(last));
    }
    return places;
  }

  /** The cost of the way to a waypoint from the point before it. */
  stepCost(from: Spot, index: number): number {
    const { x, y } = this.read(index);
    return (lengthOf(x - from.x, y - from.y) * (this.#terrainAt(index - 1) + this.#terrainAt(index))) / 2;
  }

  /** The length in tiles from one waypoint to another. Negative if the second comes first. */
  lengthBetween(first: number, last: number): number {
    return last < first ? -this.#sumBetween(last, first, false) : this.#sumBetween(first, last, false);
  }

  /** The length of the way between two waypoints, or its cost. */
  #sumBetween(first: number, last: number, isCost: boolean): number {
    const { nodes, end } = this;
    const { x, y } = this.graph;
    let sum = 0;
    for (let at = first; at < last; at++) {
      const isEnd = end && at + 1 === nodes.length;
      const dx = (isEnd ? end.x : x[nodes[at + 1]]) - x[nodes[at]];
      const dy = (isEnd ? end.y : y[nodes[at + 1]]) - y[nodes[at]];
      sum += Math.sqrt(dx * dx + dy * dy) * (isCost ? (this.#terrainAt(at) + this.#terrainAt(at + 1)) / 2 : 1);
    }
    return sum;
  }

  #terrainAt(index: number): number {
    const node = this.nodes[Math.min(Math.max(index, 0), this.nodes.length - 1)];
    return !node ? 1 : this.costOf ? this.costOf(node) : this.graph.cost[node];
  }
}

export function placeOf({ x, y, floor }: Spot): Required<Place> {
  return { x, y, level: floor.level.name };
}

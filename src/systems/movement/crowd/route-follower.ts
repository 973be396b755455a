import type { Place } from '../../../core/base/projection';
import { distanceToSegment, lengthOf } from '../body';
import type { Spot } from '../navigation/line-of-sight';
import type { NavGraph } from '../navigation/nav-graph';
import type { Route } from '../navigation/route';

/** Within this many tiles of a portal, a walker slides towards it without seeing it. */
const PORTAL_REACH = 1.5;
/** In a crowd a walker looks at most this many waypoints ahead, as each push makes it check its line again. */
const CROWD_HORIZON = 24;
const CROWD_SIZE = 16;
/** One that has lost sight of its waypoint looks up to this many waypoints back. */
const MAX_BACKTRACK = 512;

/** A walker's place along a route: the waypoint that it is heading for. */
export class RouteFollower implements Spot {
  x = 0.5;
  y = 0.5;
  floor!: Spot['floor'];
  /** The length of the route after that waypoint, in tiles. */
  rest = 0.5;
  index = 0;

  /** With `isPulled` it skips the waypoints that a straight line does without. */
  constructor(
    readonly route: Route,
    readonly isPulled: boolean,
    graph: NavGraph,
    from: Spot,
  ) {
    this.rest = route.lengthBetween(0, route.length - 1);
    this.#moveTo(0);
    if (isPulled) this.#pull(graph, from, route.stepCost(from, 0));
    else if (route.length > 1) {
      // Someone who is already between the first two waypoints does not turn back.
      const next = route.read(1);
      if (distanceToSegment(from.x - this.x, from.y - this.y, next.x - this.x, next.y - this.y) < 1e-3) this.#moveTo(1);
    }
  }

  get isLast(): boolean {
    return this.index === this.route.length - 1;
  }

  /** The waypoints still to pass. */
  places(graph: NavGraph): Required<Place>[] {
    const { x, y, floor, route } = this;
    const after = route.placesFrom({ x, y, floor }, this.index + 1, this.isPulled ? graph : undefined);
    return [{ x, y, level: floor.level.name }, ...after];
  }

  /** Heads for the next waypoint, on reaching this one. */
  advance(graph: NavGraph, from: Spot): void {
    this.#moveTo(this.index + 1);
    if (this.isPulled) this.#pull(graph, from, this.route.stepCost(from, this.index));
  }

  /** Chooses a waypoint again after being pushed off the line. Returns false if none is in sight. */
  rejoin(graph: NavGraph, from: Spot): boolean {
    const { route } = this;
    const index = this.index;
    const gap = lengthOf(this.x - from.x, this.y - from.y);
    // In a crowd a waypoint is passed near enough, as not everyone can stand on it.
    const first = gap < 1 && !this.isLast ? index + 1 : index;
    for (let at = first, back = 1; back <= MAX_BACKTRACK; at = Math.max(at - back, 0), back += at < index ? back : 0) {
      const cost = route.costTo(graph, from, at);
      if (cost < Infinity) {
        this.#moveTo(at);
        if (this.isPulled) this.#pull(graph, from, cost);
        return true;
      }
      if (at === index && gap < PORTAL_REACH && this.#isByPortal) return true;
      if (!at) break;
    }
    return false;
  }

  get #isByPortal(): boolean {
    const { graph, nodes } = this.route;
    const index = this.index;
    return index >= nodes.length
      ? index > 0
      : graph.isPortal(nodes[index]) || (index > 0 && graph.isPortal(nodes[index - 1]));
  }

  #pull(graph: NavGraph, from: Spot, cost: number): void {
    const ahead = Math.floor(lengthOf(this.x - from.x, this.y - from.y));
    const horizon = graph.space.walks.size > CROWD_SIZE ? Math.max(CROWD_HORIZON - ahead, 0) : Infinity;
    this.#moveTo(this.route.pull(graph, from, this.index, cost, horizon));
  }

  #moveTo(index: number): void {
    const { x, y, floor } = this.route.read(index);
    this.rest -= this.route.lengthBetween(this.index, index);
    this.index = index;
    this.x = x;
    this.y = y;
    this.floor = floor;
  }
}

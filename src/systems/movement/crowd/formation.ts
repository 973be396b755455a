import { clamp } from '../../../core/base/math';
import type { Place, Point } from '../../../core/base/projection';
import { lengthOf } from '../body';
import type { Goal } from '../navigation/endpoints';
import { PENDING } from '../navigation/flow-fields';
import type { Spot } from '../navigation/line-of-sight';
import type { NavGraph } from '../navigation/nav-graph';
import { placeOf } from '../navigation/route';
import { EXHAUSTED, Search } from '../navigation/search';
import { Trip } from '../navigation/trip';
import { planWalk } from '../navigation/walk-planner';
import type { Target } from '../path-options';
import { EPSILON, IDLE_MOVERS, Probe } from '../probe';
import { cellKey } from '../space';
import type { Crowd } from './crowd';
import type { Walk } from './walk';

/** The least room between two members' edges, in tiles. */
const ROOM = 0.3;
/** Solid members stand far enough apart for a late one to pass between them with this much to spare, in tiles. */
const AISLE = 0.2;
/** A place in a door or on a bridge, where it would stop others, counts as this many tiles further off. */
const PASSAGE_PENALTY = 6;
/** A loose group closes up until neighbours are about this many times their least spacing apart. */
const LOOSENESS = 1.25;
/** So many members are sampled for the distance to their nearest neighbours. */
const SAMPLES = 16;
/** The work between two chances to pause. */
const SLICE = 512;

/** A member's place, which is missing if there is no room for it. `spread` is how far places are from the goal. */
export interface Placement {
  walk: Walk;
  place: Required<Place> | undefined;
  spread: number;
}

/**
 * Chooses places round a goal. Each member wants the place that keeps its offset from the middle of the group, and
 * otherwise takes the nearest free one. Only ground within a short walk of the goal is used, on any level.
 */
export class Formation {
  readonly #crowd: Crowd;
  readonly #target: Target;
  readonly #offsets = new Map<Walk, Point>();
  /** The places that have been given out, by `cellKey`. */
  readonly #taken = new Map<number, (Spot & { radius: number })[]>();
  readonly #search = new Search();
  readonly #probe = new Probe();
  /** The widest member's radius, and the ground that all members need, in cells. */
  #widest = 0;
  #area = 0;

  constructor(crowd: Crowd, walks: Walk[], target: Target) {
    this.#crowd = crowd;
    this.#target = target;
    this.#probe.movers = IDLE_MOVERS;
    const members = walks.map(({ entity }) => entity.values);
    const mean = (of: (member: (typeof members)[0]) => number): number =>
      members.reduce((sum, member) => sum + of(member), 0) / members.length;
    const [x, y] = [mean((member) => member.x), mean((member) => member.y)];
    const width = 2 * mean((member) => member.radius);
    const isOnGrid = !walks[0].itinerary.options.smooth;
    const spacing = isOnGrid ? Math.ceil(width + ROOM) : members[0].solid ? 2 * width + AISLE : width + ROOM + EPSILON;
    const extent = Math.sqrt(mean((member) => (member.x - x) ** 2 + (member.y - y) ** 2));
    const apart = typicalSpacing(members);
    const closest = Math.min(
      1,
      members[1] ? (LOOSENESS * spacing) / apart : 1,
      (spacing * (2.5 + 0.8 * Math.sqrt(members.length))) / extent,
    );
    const scale = closest * clamp(spacing / apart, 1, 3);
    // A straggler comes in with the rest.
    const farthest = 2 * scale * extent + EPSILON;
    for (const walk of walks) {
      const { values } = walk.entity;
      const share = Math.min(scale, farthest / lengthOf(values.x - x, values.y - y));
      this.#offsets.set(walk, { x: (values.x - x) * share, y: (values.y - y) * share });
      this.#widest = Math.max(this.#widest, values.radius);
      this.#area += Math.ceil(2 * values.radius + ROOM) ** 2;
    }
    crowd.planner.meter.work += 4 * walks.length;
  }

  /** Places members of one size, those nearest the middle first. It yields PENDING wherever it can pause. */
  *place(walks: Walk[]): Generator<Placement | typeof PENDING> {
    const lengthOfOffset = (walk: Walk): number => {
      const { x, y } = this.#offsets.get(walk) as Point;
      return lengthOf(x, y);
    };
    const ordered = walks.map((walk) => ({ walk, length: lengthOfOffset(walk) })).sort((a, b) => a.length - b.length);
    const { navigation, from, options, rules } = ordered[0].walk.itinerary.trip(false);
    const trip = new Trip(navigation, from, { ...options, cost: undefined }, rules.usesPortals);
    const goal = yield* this.#findGoal(trip);
    const { graph } = trip;
    const search = this.#search
      .begin(graph, trip.rules, true)
      .seed(goal.isValid ? goal.findNodes(rules.usesPortals) : []);
    const reach = 1.2 * ordered[ordered.length - 1].length + 1;
    const cells = new Map<number, number[]>();
    let [read, count, spread, extent] = [0, 0, 0, 0];
    for (let isDone = false; !isDone; yield PENDING) {
      isDone = search.advance(graph.meter.work + SLICE) === EXHAUSTED;
      for (; read < search.closedCount; read++) {
        const node = search.closed[read];
        const steps = search.costs[node] / Math.max(graph.cost[node], EPSILON);
        if (count > 2 * this.#area && (steps > reach || count > 16 * this.#area + 4 * reach ** 2)) isDone = true;
        if (isDone && count > 2 * this.#area) break;
        const key = cellKey(Math.floor(graph.x[node]), Math.floor(graph.y[node]));
        if (!cells.get(key)?.push(node)) cells.set(key, [node]);
        if (!graph.isPortal(node)) count++;
        graph.meter.work += 2;
        spread = search.costs[node];
        extent = Math.max(extent, lengthOf(graph.x[node] - goal.shape.x, graph.y[node] - goal.shape.y));
      }
    }
    for (const { walk } of ordered) {
      const offset = this.#offsets.get(walk) as Point;
      const spot = this.#choose(
        trip,
        walk,
        goal,
        cells,
        goal.shape.x + offset.x,
        goal.shape.y + offset.y,
        reach + extent,
      );
      if (spot) {
        const key = cellKey(Math.floor(spot.x), Math.floor(spot.y));
        this.#taken.set(key, [...(this.#taken.get(key) ?? []), { ...spot, radius: walk.entity.values.radius }]);
      }
      yield { walk, place: spot && placeOf(spot), spread };
    }
  }

  /** The group's goal. With the `nearest` option, it is where a way to the target ends for this trip. */
  *#findGoal(trip: Trip): Generator<typeof PENDING, Goal> {
    const { planner } = this.#crowd;
    const goal = trip.goalOf(this.#target, true);
    const request = { since: planner.fields.edits, spread: -1, deadline: 0, maySearchFar: true };
    while (trip.options.nearest) {
      const route = planWalk(planner, trip, goal, { ...request, deadline: planner.meter.work + 4 * SLICE });
      if (route === PENDING) yield PENDING;
      else return route ? trip.goalOf(placeOf(route.read(route.length - 1)), true, 0) : goal;
    }
    return goal;
  }

  /** The free place nearest to a point, up to `reach` tiles from it. Nodes that turn out to be taken leave `cells`. */
  #choose(
    trip: Trip,
    walk: Walk,
    goal: Goal,
    cells: Map<number, number[]>,
    x: number,
    y: number,
    reach: number,
  ): Spot | undefined {
    const { graph } = trip;
    const { radius, maxStep, flying } = graph.agent;
    const [column, row] = [Math.floor(x), Math.floor(y)];
    this.#probe.size(radius, maxStep, flying, walk.entity);
    const own = cells.get(cellKey(column, row))?.find((node) => !graph.isPortal(node));
    const sparesPassages =
      this.#offsets.size > 1 && !isPassage(graph, graph.nodeOf(goal.floor.at(goal.shape.x, goal.shape.y)));
    const penaltyAt = (node: number): number =>
      graph.isPortal(node) || (sparesPassages && isPassage(graph, node)) ? PASSAGE_PENALTY : 0;
    if (
      own &&
      !penaltyAt(own) &&
      trip.options.smooth &&
      graph.visit(own).slideTo(x, y) &&
      graph.probe.cell === graph.cellOf(own)
    ) {
      const spot = { x, y, floor: graph.floorOf(own) };
      if (this.#isFree(spot, walk)) return spot;
    }
    let [best, least] = [0, Infinity];
    for (let ring = 0; ring <= Math.min(least + 1, reach + 1) && cells.size; ring++) {
      graph.meter.work += 2 * ring;
      for (let dy = -ring; dy <= ring; dy++) {
        for (let dx = -ring; dx <= ring; dx += Math.abs(dy) === ring ? 1 : 2 * ring) {
          const key = cellKey(column + dx, row + dy);
          for (const node of cells.get(key) ?? NO_NODES) {
            const floor = graph.floorOf(node);
            const distance =
              lengthOf(graph.x[node] - x, graph.y[node] - y) + (floor === goal.floor ? 0 : 1) + penaltyAt(node);
            if (distance >= least) continue;
            if (this.#isFree({ x: graph.x[node], y: graph.y[node], floor }, walk)) [best, least] = [node, distance];
            else
              cells.set(
                key,
                (cells.get(key) as number[]).filter((other) => other !== node),
              );
          }
        }
      }
    }
    return best ? { x: graph.x[best], y: graph.y[best], floor: graph.floorOf(best) } : undefined;
  }

  /** Whether a member has room there, among the places given out and those who stand about. */
  #isFree({ x, y, floor }: Spot, walk: Walk): boolean {
    const { radius } = walk.entity.values;
    const reach = radius + this.#widest + ROOM;
    this.#crowd.planner.meter.work += 20;
    for (let row = Math.floor(y - reach); row < y + reach; row++) {
      for (let column = Math.floor(x - reach); column < x + reach; column++) {
        for (const other of this.#taken.get(cellKey(column, row)) ?? []) {
          const isNear = lengthOf(other.x - x, other.y - y) < radius + other.radius + ROOM - EPSILON;
          if (isNear && other.floor === floor) return false;
        }
      }
    }
    return this.#probe.flying || this.#probe.put(floor.at(x, y), x, y).clearance(0) > -EPSILON;
  }
}

const NO_NODES: number[] = [];

/** Whether the ground is at most two cells wide at a centre node. */
function isPassage(graph: NavGraph, node: number): boolean {
  const isNarrow = (cells: number): boolean => cells === 1 || cells === 2;
  return isNarrow(graph.widthAt(node, 0) & 15) || isNarrow(graph.widthAt(node, 1) & 15);
}

/** The median distance from a point to its nearest neighbour. */
function typicalSpacing(points: Point[]): number {
  const stride = Math.ceil(points.length / SAMPLES);
  const distances = points
    .filter((_, index) => index % stride === 0)
    .map((point) => {
      let least = Infinity;
      for (const other of points)
        if (other !== point) least = Math.min(least, lengthOf(other.x - point.x, other.y - point.y));
      return least;
    });
  return distances.sort((a, b) => a - b)[distances.length >> 1];
}

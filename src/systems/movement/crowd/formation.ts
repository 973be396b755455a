import { clamp } from '../../../core/base/math';
import type { Place, Point } from '../../../core/base/projection';
import { type Body, lengthOf } from '../body';
import type { Goal } from '../navigation/endpoints';
import { PENDING } from '../navigation/flow-fields';
import type { Spot } from '../navigation/line-of-sight';
import type { NavGraph } from '../navigation/nav-graph';
import { placeOf } from '../navigation/route';
import { EXHAUSTED, type Search } from '../navigation/search';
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
const PASSAGE_PENALTY = 12;
/** If the goal is itself in such a passage, members up to this many tiles from the group's middle may stand in one. */
const GOAL_PASSAGE = 2;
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

/** Where a member wants to stand, from the goal. */
interface Offset extends Point {
  walk: Walk;
  length: number;
}

/**
 * Chooses places round a goal. Each member wants the place that keeps its offset from the middle of the group, and
 * otherwise takes the nearest free one. Only ground within a short walk of the goal is used, on any level.
 */
export class Formation {
  readonly #crowd: Crowd;
  readonly #target: Target;
  readonly #offsets = new Map<Walk, Offset>();
  /** The places that have been given out, by `cellKey`. */
  readonly #taken = new Map<number, { spot: Spot; radius: number }[]>();
  /** The nodes that members of the current size may take, by `cellKey`. */
  readonly #nodes = new Map<number, number[]>();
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
    // The radius of a disc that holds them all with room to spare, or of a short line abreast.
    const bound = spacing * (1.5 + 0.75 * Math.sqrt(members.length));
    const wanted = Math.min(clamp(spacing / apart, 1, 3), (LOOSENESS * spacing) / apart);
    const most = bound / (1.5 * extent);
    // A group that is too long to keep its shape is drawn in further, and fills the ground round the goal.
    const scale = wanted < most ? wanted : most * Math.min(most, 1);
    // A straggler comes in with the rest.
    const farthest = Math.min(2 * scale * extent + EPSILON, bound);
    for (const walk of walks) {
      const { values } = walk.entity;
      const distance = lengthOf(values.x - x, values.y - y);
      const share = Math.min(scale, farthest / distance);
      this.#offsets.set(walk, { walk, x: (values.x - x) * share, y: (values.y - y) * share, length: distance * share });
      this.#widest = Math.max(this.#widest, values.radius);
      this.#area += Math.ceil(2 * values.radius + ROOM) ** 2;
    }
    crowd.planner.meter.work += 6 * walks.length;
  }

  /** Places members of one size, those nearest the middle first. It yields PENDING wherever it can pause. */
  *place(walks: Walk[]): Generator<Placement | typeof PENDING> {
    const ordered = walks.map((walk) => this.#offsets.get(walk) as Offset).sort((a, b) => a.length - b.length);
    const { navigation, from, options, rules } = ordered[0].walk.itinerary.trip(false);
    const trip = new Trip(navigation, from, { ...options, cost: undefined }, rules.usesPortals);
    const goal = yield* this.#findGoal(trip);
    const { graph } = trip;
    const { fields } = this.#crowd.planner;
    const { edits } = fields;
    const { shape } = goal;
    const field = fields.take().restart(trip, goal.isValid ? goal.findNodes(rules.usesPortals) : [], true);
    const reach = 1.2 * ordered[ordered.length - 1].length + 1;
    this.#nodes.clear();
    for (let isDone = false; !isDone; yield PENDING) {
      const first = field.closedCount;
      isDone = field.advance(graph.meter.work + SLICE) === EXHAUSTED;
      isDone = this.#listNodes(field, first, reach) || isDone;
    }
    const spread = field.costs[field.closed[field.closedCount - 1]] ?? 0;
    const isInPassage = isPassage(graph, graph.nodeOf(goal.floor.at(shape.x, shape.y)));
    for (const offset of ordered) {
      const { walk, length } = offset;
      const sparesPassages = this.#offsets.size > 1 && !(isInPassage && length < GOAL_PASSAGE);
      const spot = this.#choose(trip, walk, this.#wantedAt(offset, goal), sparesPassages);
      if (spot) addTo(this.#taken, spot.x, spot.y, { spot, radius: walk.entity.values.radius });
      yield { walk, place: spot && placeOf(spot), spread };
    }
    // The search has reached every place, so the members' flow field carries on from it.
    if (edits === fields.edits && field.closedCount) fields.keep(field, 0);
  }

  /** Lists the nodes that a search has closed from the `first` on. Returns whether there are enough of them. */
  #listNodes({ graph, closed, closedCount, costs }: Search, first: number, reach: number): boolean {
    const nodes = this.#nodes;
    for (let at = first; at < closedCount; at++) {
      const node = closed[at];
      const steps = costs[node] / Math.max(graph.cost[node], EPSILON);
      if (nodes.size > 2 * this.#area && (steps > reach || nodes.size > 16 * this.#area + 4 * reach ** 2)) return true;
      addTo(nodes, graph.x[node], graph.y[node], node);
      // Ground on which others already stand is made up for.
      if (graph.hasSolids(node) && graph.cellOf(node).solids.some(isIdle)) this.#area++;
      graph.meter.work += 2;
    }
    return false;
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

  /** A member's offset from the goal. One that ends far out on water or past a wall is drawn back to the listed ground. */
  #wantedAt({ x, y, length }: Offset, { shape, floor }: Goal): Spot {
    const tile = 1 / length;
    let share = 1;
    while (share > tile && !this.#nodes.has(cellKey(Math.floor(shape.x + x * share), Math.floor(shape.y + y * share))))
      share -= tile;
    share = Math.min(share + 2 * tile, 1);
    return { x: shape.x + x * share, y: shape.y + y * share, floor };
  }

  /** The free place nearest to the one that is wanted. Nodes that turn out to be taken leave the list. */
  #choose({ graph, options }: Trip, walk: Walk, wanted: Spot, sparesPassages: boolean): Spot | undefined {
    const { radius, maxStep, flying } = graph.agent;
    const { x, y } = wanted;
    const cells = this.#nodes;
    const column = Math.floor(x);
    const row = Math.floor(y);
    this.#probe.size(radius, maxStep, flying, walk.entity);
    const own = options.smooth && cells.get(cellKey(column, row))?.find((node) => !graph.isPortal(node));
    if (own && !penaltyAt(graph, own, sparesPassages)) {
      const spot = { x, y, floor: graph.floorOf(own) };
      if (this.#isFree(spot, walk) && graph.visit(own).slideTo(x, y) && graph.probe.cell === graph.cellOf(own))
        return spot;
    }
    let best: Spot | undefined;
    let least = Infinity;
    for (let ring = 0, unseen = cells.size; ring < least + 0.5 && unseen; ring++) {
      graph.meter.work += 2 * ring;
      for (let dy = -ring; dy <= ring; dy++) {
        for (let dx = -ring; dx <= ring; dx += Math.abs(dy) === ring ? 1 : 2 * ring) {
          const nodes = cells.get(cellKey(column + dx, row + dy));
          if (!nodes) continue;
          unseen--;
          for (let at = nodes.length; at--; ) {
            const node = nodes[at];
            let distance = lengthOf(graph.x[node] - x, graph.y[node] - y);
            if (distance >= least) continue;
            const spot = { x: graph.x[node], y: graph.y[node], floor: graph.floorOf(node) };
            distance += (spot.floor === wanted.floor ? 0 : 1) + penaltyAt(graph, node, sparesPassages);
            if (distance >= least) continue;
            if (this.#isFree(spot, walk)) {
              best = spot;
              least = distance;
            } else nodes.splice(at, 1);
          }
        }
      }
    }
    return best;
  }

  /** Whether a member has room there, among the places given out and those who stand about. */
  #isFree({ x, y, floor }: Spot, walk: Walk): boolean {
    const { radius } = walk.entity.values;
    const reach = radius + this.#widest + ROOM;
    this.#crowd.planner.meter.work += 12;
    for (let row = Math.floor(y - reach); row < y + reach; row++) {
      for (let column = Math.floor(x - reach); column < x + reach; column++) {
        const others = this.#taken.get(cellKey(column, row));
        for (let at = 0; others && at < others.length; at++) {
          const { spot, radius: otherRadius } = others[at];
          const isNear = lengthOf(spot.x - x, spot.y - y) < radius + otherRadius + ROOM - EPSILON;
          if (isNear && spot.floor === floor) return false;
        }
      }
    }
    return this.#probe.flying || this.#probe.put(floor.at(x, y), x, y).clearance(0) > -EPSILON;
  }
}

/** Lists a value under the cell that holds a point. */
function addTo<T>(cells: Map<number, T[]>, x: number, y: number, value: T): void {
  const key = cellKey(Math.floor(x), Math.floor(y));
  if (!cells.get(key)?.push(value)) cells.set(key, [value]);
}

function isIdle({ isMover, walk }: Body): boolean {
  return isMover && !walk?.isOrdered;
}

function penaltyAt(graph: NavGraph, node: number, sparesPassages: boolean): number {
  return graph.isPortal(node) || (sparesPassages && isPassage(graph, node)) ? PASSAGE_PENALTY : 0;
}

/** Whether the ground is at most two cells wide at a centre node. */
function isPassage(graph: NavGraph, node: number): boolean {
  return (graph.widthAt(node, 0) & 15 || 3) < 3 || (graph.widthAt(node, 1) & 15 || 3) < 3;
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

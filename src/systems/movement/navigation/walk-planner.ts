import { lengthOf } from '../body';
import { EPSILON } from '../probe';
import { octile } from './cheap-terrain';
import type { Goal } from './endpoints';
import { costOfNearest, type Guide, PENDING } from './flow-fields';
import { lineCost } from './line-of-sight';
import { routeToNearest } from './nearest';
import { givenWeight, type Planner } from './planner';
import { Route } from './route';
import type { Trip } from './trip';

/** A goal this near, in tiles, is first sought by an A* of at most so many nodes. */
const SHORT_TRIP = 32;
const SHORT_SEARCH = 1024;
/** The most nodes that a search for a way round idle movers closes. */
const DETOUR_SEARCH = 4096;
/** A long trip may use the flow field of another goal that costs up to this much to reach from its own. */
const SHARED_COST = 8;
/** A shared field is left this much before its cost falls to that of the walker's own goal. */
const HANDOVER = 4;

/** What the planner needs to know of a walk's current leg, besides the trip. */
export interface PlanRequest {
  /** The edit count when the plan was asked for. Fields that were up to date then will do. */
  since: number;
  /** How far its goal can be from the middle of its group's. Negative if it must not share another goal's field. */
  spread: number;
  /** The meter's reading at which to stop. */
  deadline: number;
  /** Whether it may start or extend a flow field. Only one walk at a time does. */
  maySearchFar: boolean;
}

type Plan = Route | null | typeof PENDING;

/** Plans a walk by the cheapest means that works: a straight line, a flow field, or a short A*. */
export function planWalk(planner: Planner, trip: Trip, goal: Goal, request: PlanRequest): Plan {
  const solve = (each: Goal): Plan => planLeg(planner, trip, each, request);
  const plan = solve(goal);
  if (plan !== null || !trip.options.nearest) return plan;
  const { since, deadline, maySearchFar } = request;
  return routeToNearest(trip, goal, solve, () =>
    maySearchFar ? planner.fields.flood(trip, since, deadline) : PENDING,
  );
}

/** A route that treats idle movers as obstacles, if there is one nearby. The trip must heed them. */
export function planDetour(planner: Planner, trip: Trip, goal: Goal): Route | undefined {
  const plan = planner.search(trip, goal, DETOUR_SEARCH);
  return plan instanceof Route ? plan : undefined;
}

function planLeg(planner: Planner, trip: Trip, goal: Goal, request: PlanRequest): Plan {
  if (!goal.isValid) return null;
  const straight = planStraight(planner, trip, goal);
  if (straight) return straight;
  // A user's costs can change at any time, so nothing that depends on them is kept.
  if (trip.options.cost) return planner.search(trip, goal);
  const { entries, rules, navigation } = trip;
  const goals = goal.findNodes(rules.usesPortals);
  if (!goals.length || !entries.length || navigation.regions.separate(rules, entries, goals)) return null;
  const { spread } = request;
  const { fields } = planner;
  const distance = lengthOf(goal.shape.x - trip.from.x, goal.shape.y - trip.from.y);
  const maxCost = spread < 0 ? 0 : Math.max(2 * spread, trip.isPulled ? SHARED_COST : 0);
  let field = fields.find(trip, goals, request.since, distance > SHORT_TRIP ? maxCost : 0);
  if (!field && distance <= SHORT_TRIP) {
    const plan = planner.search(trip, goal, SHORT_SEARCH, goals);
    if (plan !== PENDING) return plan;
    field = fields.find(trip, goals, request.since, maxCost);
  }
  if (!field && !request.maySearchFar) return PENDING;
  field ??= fields.keep(fields.take().restart(trip, goals, true), spread < 0 ? 0 : SHARED_COST + 1.2 * spread);
  const deadline = request.maySearchFar ? request.deadline : 0;
  const entry =
    entries.find(field.isClosed, field) ??
    fields.extend(field, trip, guideOf(planner, trip, goal), request.since, deadline);
  if (entry === PENDING) return PENDING;
  if (field.startsAt(goals)) return entry ? trip.routeOf(field.trace(entry), goal) : null;
  const handover = costOfNearest(field, goals) + HANDOVER;
  if (!entry || field.costs[entry] < handover + SHARED_COST)
    return planLeg(planner, trip, goal, { ...request, spread: -1 });
  const route = trip.routeOf(field.trace(entry, handover));
  route.isPartial = true;
  return route;
}

function planStraight({ cheap }: Planner, { graph, from, isPulled, rules }: Trip, goal: Goal): Route | undefined {
  if (!isPulled || from.floor !== goal.floor) return undefined;
  const end = goal.nearestTo(from);
  const length = lengthOf(end.x - from.x, end.y - from.y);
  if (length && (rules.costOf || lineCost(graph, from, end) > length + EPSILON)) return undefined;
  return graph.agent.flying || cheap.leastCostVia(from, end, 8) >= length ? new Route(graph, [], end) : undefined;
}

/** A field's heuristic. Cheap terrain that could save less than a tile on a straight trip is not sought. */
function guideOf({ cheap }: Planner, trip: Trip, { shape }: Goal): Guide {
  const { from, rules } = trip;
  const given = givenWeight(trip);
  const direct = octile(shape.x - from.x, shape.y - from.y, rules.directions);
  if (given !== undefined || cheap.leastCostVia(shape, from, rules.directions) > direct - 3)
    return { weight: given ?? 1, surcharge: 0 };
  return { weight: cheap.leastCost, surcharge: cheap.surcharge };
}

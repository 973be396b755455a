import type { Place, Point } from '../../../core/base/projection';
import { Entity } from '../../../core/entities/entity';
import { lengthOf } from '../body';
import type { Goal } from '../navigation/endpoints';
import { PENDING } from '../navigation/flow-fields';
import type { Spot } from '../navigation/line-of-sight';
import type { NavGraph } from '../navigation/nav-graph';
import { allowsPortals, type Planner } from '../navigation/planner';
import { Route } from '../navigation/route';
import { type Navigation, Trip } from '../navigation/trip';
import { planDetour, planWalk } from '../navigation/walk-planner';
import { type PathOptions, standsAt, type Target } from '../path-options';
import { STRIDE } from '../probe';
import type { Space } from '../space';
import { RouteFollower } from './route-follower';

/** After planning this many times from about the same spot, a walker gives up on its goal. */
const MAX_TRIES = 6;

/** Where a walk is going: its goals, and the route to the current one. */
export class Itinerary {
  /** The goals that are left, the current one last. */
  goals: Target[] = [];
  options: PathOptions = {};
  /** Whether the goals are a given path, which is walked in straight lines until something is in the way. */
  isGiven = false;
  /** For a member of a group, how far the group's places are from its goal. */
  spread = 0;
  /** Missing until the first plan is ready. An old one is followed while the next is being planned. */
  follower: RouteFollower | undefined;
  /** The goal as last planned. */
  goal: Goal | undefined;
  needsPlan = false;
  /** Whether the route is still that of an earlier order. */
  isOutdated = false;
  /** Whether it is waiting for its group to give it a place. */
  #isAwaiting = false;
  #since = 0;
  #isApproaching = false;
  #navigation: Navigation | undefined;
  #tries = 0;
  readonly #triedFrom = { x: NaN, y: NaN };
  /** Where the current goal was when it was planned. */
  readonly #plannedTo = { x: NaN, y: NaN };
  readonly #entity: Entity;
  readonly #space: Space;
  readonly #planner: Planner;

  constructor(entity: Entity, space: Space, planner: Planner) {
    this.#entity = entity;
    this.#space = space;
    this.#planner = planner;
  }

  get current(): Target {
    return this.goals[this.goals.length - 1];
  }

  get here(): Spot {
    const { x, y, level } = this.#entity.values;
    return { x, y, floor: this.#space.floor(level) };
  }

  get graph(): NavGraph {
    if (!this.#navigation || this.#navigation.graph.isDropped) this.#navigate();
    return (this.#navigation as Navigation).graph;
  }

  /** Whether the current goal is no longer where it was planned to. */
  get hasGoalMoved(): boolean {
    const { x, y } = standsAt(this.current);
    return lengthOf(x - this.#plannedTo.x, y - this.#plannedTo.y) > STRIDE;
  }

  /** The places still to pass. */
  get places(): Place[] {
    const follower = this.isOutdated ? undefined : this.follower;
    const goals = follower && !follower.route.isPartial ? this.goals.slice(0, -1) : [...this.goals];
    const later = goals.reverse().map(({ x, y, level }) => ({ x, y, level }));
    return [...(follower?.places(this.graph) ?? []), ...later];
  }

  /** Whether an order would give it the goals that it has. */
  matches(goals: Target[], options: PathOptions, isGiven: boolean): boolean {
    if (
      isGiven ||
      this.isGiven ||
      this.#isAwaiting ||
      !isSameOptions(withDefaults(options), this.options) ||
      !this.goals.length
    )
      return false;
    const [a, b] = [goals[0], this.current];
    if (standsAt(a) instanceof Entity) return standsAt(a) === standsAt(b) && !this.hasGoalMoved;
    return a.x === b.x && a.y === b.y && a.level === b.level && a.entity === b.entity && !a.cell === !b.cell;
  }

  assign(goals: Target[], options: PathOptions, isGiven: boolean, spread = 0): void {
    this.goals = goals.map(copyOf).reverse();
    this.options = withDefaults(options);
    this.isGiven = isGiven;
    this.spread = spread;
    this.isOutdated = true;
    this.#isAwaiting = false;
    this.#startLeg();
  }

  /** Takes a group's goal as its own, and plans nothing until `assign` gives it a place. */
  awaitPlace(goal: Target, options: PathOptions): void {
    this.assign([goal], options, false);
    this.#isAwaiting = true;
    this.needsPlan = false;
  }

  /** Moves on to the next goal. Returns false if there is none. */
  nextGoal(): boolean {
    this.goals.pop();
    this.follower = undefined;
    this.#startLeg();
    return this.goals.length > 0;
  }

  /** Asks for a new plan. `isApproaching` says that it is for the rest of the way after a partial route. */
  requestPlan(isApproaching = this.#isApproaching): void {
    if (!this.needsPlan) this.#since = this.#planner.fields.edits;
    this.needsPlan = !this.#isAwaiting;
    this.#isApproaching = isApproaching;
  }

  /** Asks for a new plan after getting stuck. Returns false if that has been tried too often. */
  retry(): boolean {
    const { x, y } = this.#entity;
    this.#tries = lengthOf(x - this.#triedFrom.x, y - this.#triedFrom.y) < 1 ? this.#tries + 1 : 0;
    if (!this.#tries) Object.assign(this.#triedFrom, { x, y });
    this.follower = undefined;
    this.requestPlan();
    return this.#tries < MAX_TRIES;
  }

  /** Returns whether there is a way. */
  plan(deadline: number, maySearchFar: boolean): boolean | typeof PENDING {
    const trip = this.trip(false);
    const goal = trip.goalOf(this.current, true, this.goals[1] ? 0 : undefined);
    const spread = this.#isApproaching ? -1 : this.spread;
    const route = planWalk(this.#planner, trip, goal, { since: this.#since, spread, deadline, maySearchFar });
    if (route === PENDING) return PENDING;
    this.needsPlan = false;
    this.#follow(trip, route ?? undefined, goal);
    return !!route;
  }

  /** Takes a way round the idle movers nearby, if there is one. */
  detour(): void {
    const trip = this.trip(true);
    const goal = trip.goalOf(this.current, true, this.goals[1] ? 0 : undefined);
    const route = planDetour(this.#planner, trip, goal);
    if (route) this.#follow(trip, route, goal);
  }

  /** Moves the goals that are on a platform along with it. */
  shift(dx: number, dy: number, isAboard: (point: Point) => boolean): void {
    for (const goal of this.goals) {
      if (standsAt(goal) === goal && !(goal instanceof Entity) && isAboard(goal))
        Object.assign(goal, { x: goal.x + dx, y: goal.y + dy });
    }
    this.#startLeg();
  }

  trip(heedsIdle: boolean): Trip {
    const navigation = this.#navigate();
    const usesPortals = allowsPortals(navigation.graph, this.options);
    return new Trip(navigation, this.here, this.options, usesPortals, heedsIdle, this.#entity);
  }

  #navigate(): Navigation {
    this.#navigation = this.#planner.navigationFor(this.#entity, this.options);
    return this.#navigation;
  }

  #startLeg(): void {
    this.#tries = 0;
    this.#triedFrom.x = NaN;
    if (!this.goals.length) return;
    const { x, y, level } = standsAt(this.current);
    this.#plannedTo.x = x;
    this.#plannedTo.y = y;
    if (!this.isGiven) {
      this.requestPlan(false);
      return;
    }
    const { graph, here } = this;
    const end = { x, y, floor: level === undefined ? here.floor : this.#space.floor(level) };
    this.follower = new RouteFollower(new Route(graph, [], end), false, graph, here);
    this.goal = undefined;
    this.needsPlan = this.isOutdated = false;
  }

  #follow(trip: Trip, route: Route | undefined, goal: Goal): void {
    const { x, y } = standsAt(this.current);
    this.#plannedTo.x = x;
    this.#plannedTo.y = y;
    this.goal = goal;
    this.isOutdated = false;
    // A line that only just clears something may not, stride by stride. The graph's own edges are safer.
    this.follower = route && new RouteFollower(route, trip.isPulled && this.#tries < 2, trip.graph, trip.from);
  }
}

export function isSameOptions(a: PathOptions, b: PathOptions): boolean {
  const keys = Object.keys(a) as (keyof PathOptions)[];
  return keys.length === Object.keys(b).length && keys.every((key) => a[key] === b[key]);
}

function withDefaults(options: PathOptions): PathOptions {
  return { smooth: options.directions !== 4, ...options };
}

/** The caller may go on to change a place that it has given. */
function copyOf(goal: Target): Target {
  if (goal instanceof Entity) return goal;
  const { x, y, level, entity, cell } = goal;
  return { x, y, level, entity: entity ?? undefined, cell: cell && { x: cell.x, y: cell.y } };
}

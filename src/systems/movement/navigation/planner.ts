import { refuse } from '../../../core/base/checks';
import { MAX_SEARCHED_CELLS } from '../../../core/base/limits';
import type { Bounds, Place } from '../../../core/base/projection';
import { Entity } from '../../../core/entities/entity';
import {
  DEFAULT_RADIUS,
  defaultMaxStep,
  type PathOptions,
  type ReachableCell,
  standsAt,
  type Target,
} from '../path-options';
import { EPSILON } from '../probe';
import type { Space, SpaceListener } from '../space';
import { CheapTerrain, octile } from './cheap-terrain';
import type { Goal } from './endpoints';
import { FlowFields, PENDING } from './flow-fields';
import { Landmarks } from './landmarks';
import { type Agent, type Meter, NavGraph } from './nav-graph';
import { routeToNearest } from './nearest';
import { type Region, Regions } from './regions';
import { placeOf, type Route } from './route';
import { EXHAUSTED, PAUSED, Search } from './search';
import { type Navigation, Trip } from './trip';

/** Past this many graphs, or this many nodes in all of them, the least recently used are dropped. */
const MAX_GRAPHS = 64;
const MAX_NODES = 1 << 21;
/** After each slice of work, a search from the other end does a little, in case that end is shut in. */
const SLICE = 512;
const SCOUT_SLICE = 16;
/** A search that closes more nodes than this spends as much again on landmarks, for the searches after it. */
const COSTLY_SEARCH = 1024;

/** Owns the navigation graphs, and finds exact paths at once. */
export class Planner implements SpaceListener {
  readonly meter: Meter = { work: 0.5 };
  readonly cheap: CheapTerrain;
  readonly fields = new FlowFields();
  readonly #space: Space;
  /** By size of mover, the most recently used last. */
  #all: Navigation[] = [];
  readonly #search = new Search();
  readonly #scout = new Search();

  constructor(space: Space) {
    this.#space = space;
    this.cheap = new CheapTerrain(space.tiles);
    space.listener = this;
  }

  invalidate(area: Bounds, isTerrain: boolean): void {
    if (isTerrain) this.cheap.invalidate(area);
    for (const { graph, regions, landmarks } of this.#all) {
      if (graph.agent.flying) continue;
      const nodes = graph.invalidate(area);
      regions.invalidate(nodes);
      for (const each of landmarks.values()) each.invalidate(nodes);
      this.fields.invalidate(graph, nodes);
    }
  }

  reset(): void {
    for (const { graph } of this.#all.splice(0)) graph.isDropped = true;
    this.cheap.reset();
  }

  /** The navigation data for an entity, or for a new one, as the options modify it. */
  navigationFor(entity: Entity | undefined, options: PathOptions): Navigation {
    const values = entity?.values;
    const flying = options.flying ?? values?.flying ?? false;
    const radius = flying ? DEFAULT_RADIUS : (options.radius ?? values?.radius ?? DEFAULT_RADIUS);
    const maxStep = flying ? 0 : (options.maxStep ?? values?.maxStep ?? defaultMaxStep(this.#space.stage.projection));
    const all = this.#all;
    for (let index = all.length - 1; index >= 0; index--) {
      const { agent } = all[index].graph;
      if (agent.radius !== radius || agent.maxStep !== maxStep || agent.flying !== flying) continue;
      if (index < all.length - 1) all.push(...all.splice(index, 1));
      return all[all.length - 1];
    }
    return this.#add({ radius, maxStep, flying });
  }

  findPath(from: Target, to: Target, options: PathOptions): Required<Place>[] | null {
    return this.#withTrips(from, options, (tripWith) => {
      let trip = tripWith(!!options.smooth && options.directions !== 4);
      const solve = (goal: Goal): Route | null => this.search(trip, goal) as Route | null;
      const goal = trip.goalOf(to, false);
      if (
        options.smooth &&
        goal.stop &&
        goal.floor === trip.from.floor &&
        goal.gapAt(trip.from.x, trip.from.y) < 0.05
      ) {
        return [placeOf(trip.from)];
      }
      let route = solve(goal);
      if (!route && !trip.rules.usesPortals && allowsPortals(trip.graph, options)) {
        trip = tripWith(true);
        route = solve(goal);
      }
      if (!route && options.nearest) route = routeToNearest(trip, goal, solve, () => this.#flood(trip)) as Route | null;
      if (!route) return null;
      const { graph, from: start } = trip;
      const places = route.placesFrom(start, 0, trip.isPulled ? graph : undefined);
      const startsAtCentre = route.nodes[0] === graph.nodeOf(start.floor.at(start.x, start.y));
      return startsAtCentre && !trip.isPulled ? places : [placeOf(start), ...places];
    });
  }

  reachable(from: Target, budget: number, options: PathOptions): ReachableCell[] {
    return this.#withTrips(from, options, (tripWith) => {
      const { graph, rules, entries, from: start } = tripWith(false);
      const own = graph.nodeOf(start.floor.at(start.x, start.y));
      const cellOf = (node: number, cost: number): ReachableCell => {
        return { x: graph.x[node] - 0.5, y: graph.y[node] - 0.5, level: graph.floorOf(node).level.name, cost };
      };
      const firstSteps = entries.map(
        (node) =>
          octile(graph.x[node] - graph.x[own], graph.y[node] - graph.y[own], rules.directions) * graph.cost[node],
      );
      const search = this.#search.begin(graph, rules, false).seed(entries, firstSteps);
      const cells = [cellOf(own, 0)];
      while (search.advance(this.meter.work + 1) !== EXHAUSTED) {
        const node = search.closed[search.closedCount - 1];
        if (search.costs[node] > budget + EPSILON) break;
        if (node !== own && cells.push(cellOf(node, search.costs[node])) > MAX_SEARCHED_CELLS) {
          refuse(`reachable: more than ${MAX_SEARCHED_CELLS} cells are in range. Give a smaller budget.`);
        }
      }
      return cells;
    });
  }

  /** A cheapest route by A*, or null. It gives up with PENDING after closing `limit` nodes, if that is given. */
  search(
    trip: Trip,
    goal: Goal,
    limit?: number,
    goals = goal.isValid ? goal.findNodes(trip.rules.usesPortals) : [],
  ): Route | null | typeof PENDING {
    const { graph, rules, entries, navigation } = trip;
    if (!goals.length || !entries.length || navigation.regions.separate(rules, entries, goals)) return null;
    const run = (weight: number): number => this.#run(trip, goal, goals, weight, limit);
    const given = givenWeight(trip);
    const start = { x: graph.x[entries[0]], y: graph.y[entries[0]] };
    // Cheap terrain matters only if a path through it could cost less than the best without it.
    const viaCheap =
      given === undefined ? this.cheap.leastCostVia(start, goal.shape, rules.directions) - goal.slack : Infinity;
    const ignoresCheap = viaCheap >= octile(goal.shape.x - start.x, goal.shape.y - start.y, rules.directions);
    let last = run(given ?? (ignoresCheap ? 1 : this.cheap.leastCost));
    if (last > 0 && ignoresCheap && this.#search.costs[last] > viaCheap) last = run(this.cheap.leastCost);
    if (last === PAUSED && limit) return PENDING;
    return last > 0 ? trip.routeOf(this.#search.trace(last).reverse(), goal) : null;
  }

  /** Returns the goal node that was reached, or why none was. */
  #run(trip: Trip, goal: Goal, goals: number[], weight: number, limit: number | undefined): number {
    const { graph, rules, entries, navigation } = trip;
    const { meter } = this;
    const search = this.#search.begin(graph, rules, false);
    goal.aim(search.heuristic, weight);
    if (weight < 1 && givenWeight(trip) === undefined)
      search.heuristic.surcharge = Math.max(this.cheap.surcharge - goal.slack, 0);
    const landmarks =
      FULL_BUILD && goal.isCentred && !trip.options.cost && !limit ? landmarksOf(navigation, trip) : undefined;
    landmarks?.guide(search.heuristic, entries[0], goals[0]);
    search.seed(entries, trip.entryCosts).stopAt(goals);
    let scout: Search | undefined;
    let isScouting = true;
    let last = search.advance(meter.work + SLICE);
    while (last === PAUSED && search.closedCount < (limit ?? MAX_SEARCHED_CELLS)) {
      scout ??= this.#scout.begin(graph, rules, true).seed(goals).stopAt(entries);
      const found: number = isScouting ? scout.advance(meter.work + SCOUT_SLICE) : 1;
      if (found === EXHAUSTED) {
        navigation.regions.add(scout);
        return EXHAUSTED;
      }
      isScouting = found === PAUSED;
      last = search.advance(meter.work + SLICE);
    }
    if (last === EXHAUSTED) navigation.regions.add(search);
    else if (search.closedCount > COSTLY_SEARCH) landmarks?.build(entries[0], search.closedCount);
    return last;
  }

  /** All that a trip's start leads to, or null if that is too much. */
  #flood({ graph, rules, entries, navigation }: Trip): Region | null {
    const search = this.#search.begin(graph, rules, false).seed(entries);
    while (search.closedCount < MAX_SEARCHED_CELLS) {
      if (search.advance(this.meter.work + SLICE) === EXHAUSTED) return navigation.regions.add(search);
    }
    return null;
  }

  /** Lends `use` a way to make trips from a place. An entity's own body is taken out of the graph meanwhile. */
  #withTrips<T>(from: Target, options: PathOptions, use: (tripWith: (usesPortals: boolean) => Trip) => T): T {
    const space = this.#space;
    const self = from instanceof Entity ? from : (from.entity ?? undefined);
    const { x, y, level } = standsAt(from);
    const start = { x, y, floor: space.floor(level) };
    const body = self && space.bodies.get(self);
    const isStatic = body?.solid && !body.isMover;
    if (isStatic) space.setMover(body, true);
    try {
      const navigation = this.navigationFor(self, options);
      return use((usesPortals) => new Trip(navigation, start, options, usesPortals, true, self));
    } finally {
      if (isStatic) space.setMover(body, false);
      // The rules hold the trip, and so its entity.
      this.#search.rules = this.#scout.rules = undefined as never;
    }
  }

  #add(agent: Agent): Navigation {
    const all = this.#all;
    let nodes = all.reduce((sum, { graph }) => sum + graph.size, 0);
    while (all.length >= MAX_GRAPHS || (nodes > MAX_NODES && all.length > 1)) {
      const { graph } = all.shift() as Navigation;
      graph.isDropped = true;
      nodes -= graph.size;
    }
    const navigation = {
      graph: new NavGraph(this.#space, agent, this.meter),
      regions: new Regions(),
      landmarks: new Map(),
    };
    all.push(navigation);
    return navigation;
  }
}

/** A game on a grid, which asks for four directions, expects a mover that fits in a cell to keep to the centres. */
export function allowsPortals({ agent }: NavGraph, { directions }: PathOptions): boolean {
  return directions !== 4 || agent.radius > 0.5;
}

/** The heuristic's weight, where the terrain's costs do not decide it. */
export function givenWeight({ options, graph }: Trip): number | undefined {
  return options.leastCost ?? (options.cost ? 0 : graph.agent.flying ? 1 : undefined);
}

function landmarksOf({ graph, landmarks }: Navigation, { rules }: Trip): Landmarks {
  const key = rules.directions + +rules.usesPortals;
  if (!landmarks.has(key)) landmarks.set(key, new Landmarks(graph, rules));
  return landmarks.get(key) as Landmarks;
}

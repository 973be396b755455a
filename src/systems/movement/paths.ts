import { between, type Checks, check, isBoolean, isFunction, oneOf, refuse } from '../../core/base/checks';
import { MAX_SEARCHED_CELLS } from '../../core/base/limits';
import type { Place, Point, Projection } from '../../core/base/projection';
import { Entity } from '../../core/entities/entity';
import { Body, lengthOf, normal } from './body';
import type { Cell } from './floor';
import { EPSILON, Probe } from './probe';
import { type Aim, Search } from './search';
import type { Space } from './space';

export interface PathOptions {
  /** 8 by default. */
  directions?: 4 | 8;
  /** Straight lines between the exact places, instead of the centre of every cell. */
  smooth?: boolean;
  /** End this many tiles short. */
  within?: number;
  /** These three are the mover's if the start is an entity, and otherwise a new entity's. */
  maxStep?: number;
  radius?: number;
  flying?: boolean;
  /** What entering a cell costs, given what its terrain does. Infinity bars it. */
  cost?(cell: Required<Place>, terrainCost: number): number;
  /** The least that a cell is expected to cost. More than the truth makes the search faster and the path longer. */
  leastCost?: number;
}

/** A cell, and the least that it costs to get there. */
export interface ReachableCell extends Required<Place> {
  cost: number;
}

/** A place, an entity, or what `pick` returns. */
export type Target = Place & { entity?: Entity | null; cell?: Point };

export const PATH_CHECKS: Checks<PathOptions> = {
  directions: oneOf(4, 8),
  smooth: isBoolean,
  within: between(0, 256),
  maxStep: between(0, Infinity),
  radius: between(0, 64),
  flying: isBoolean,
  cost: isFunction,
  leastCost: between(0, 1e9),
};

export const DEFAULT_RADIUS = 0.25;

export function defaultMaxStep({ tileHeight }: Projection): number {
  return tileHeight / 2;
}

/** The last leg to something off the grid starts from a cell at most this many tiles from it. */
const LAST_LEG = 1.2;
const isCost = between(0, Infinity);

/** One question about the ways out of a place. */
export class Planner {
  readonly #space: Space;
  readonly #options: PathOptions;
  readonly #probe: Probe;
  readonly #from: Required<Place>;
  readonly #start: Cell;

  /** The arguments must have been checked. */
  constructor(space: Space, from: Target, options: PathOptions, ignored: Probe['ignored']) {
    const self = from instanceof Entity ? from : (from.entity ?? undefined);
    const {
      radius = self?.radius ?? DEFAULT_RADIUS,
      maxStep = self?.maxStep ?? defaultMaxStep(space.stage.projection),
      flying = self?.flying ?? false,
    } = options;
    this.#space = space;
    this.#options = options;
    this.#probe = new Probe().size(radius, maxStep, flying, self);
    this.#probe.ignored = ignored;
    const origin = standsAt(from);
    this.#start = space.floor(origin.level).at(origin.x, origin.y);
    this.#from = placeOf(this.#probe.put(this.#start, origin.x, origin.y));
  }

  reachable(budget: number): ReachableCell[] {
    const search = this.#search({ box: new Body(), short: 0, weight: 0 });
    const cells: ReachableCell[] = [];
    for (let cell = search.next(); cell && search.spentOn(cell) <= budget + EPSILON; cell = search.next()) {
      if (cells.push({ ...cellOf(cell), cost: search.spentOn(cell) }) > MAX_SEARCHED_CELLS) {
        refuse(`reachable: more than ${MAX_SEARCHED_CELLS} cells are in range. Give a smaller budget.`);
      }
    }
    return cells;
  }

  /** With `beside`, a plain place inside something solid stands for that thing. */
  pathTo(target: Target, beside: boolean): Required<Place>[] | null {
    const probe = this.#probe;
    const { within = 0, smooth, cost, leastCost = cost ? 0 : this.#space.leastCost } = this.#options;
    const to = standsAt(target);
    const { x, y } = to;
    const home = this.#cellOfGoal(to);
    const solid = this.#solidAt(to === target && target.cell ? home.floor.at(target.cell.x, target.cell.y) : home, to);
    const open = probe.flying || home.isOpen;
    if (solid ? !(beside || within || target.cell || to instanceof Entity) : !open && !within) return null;

    const goal = solid ?? new Body(x, y);
    const stop = within + (solid ? probe.radius : 0);
    // A point close to a wall is reached when the mover is against the wall.
    const slack = stop ? 0.05 : 1.5 * probe.radius;
    const gapAt = (cell: Cell): number => goal.distanceTo(cell.x + 0.5, cell.y + 0.5) - stop;
    const arrives = (): boolean => {
      const gap = Math.max(goal.distanceTo(probe.x, probe.y) - stop, 0);
      if (stop) probe.travel(probe.x - normal.x * gap, probe.y - normal.y * gap);
      else probe.travel(x, y);
      return probe.cell.floor === home.floor && goal.distanceTo(probe.x, probe.y) < stop + slack;
    };
    // Unless something shares the goal's cell, the way there is the way to that cell.
    const exact = !stop && !this.#solidAt(home, probe.put(home), probe.radius) && arrives();
    const leg = exact || (within && !smooth) ? EPSILON : LAST_LEG;
    const isGoal = (cell: Cell): boolean => (exact ? cell === home : cell.floor === home.floor && gapAt(cell) < leg);
    const box = exact ? new Body(home.x + 0.5, home.y + 0.5) : goal;
    const short = exact ? 0 : 1.5 * (stop + leg + goal.radius);
    // A hair too much, so that of equally good cells the one nearest the goal comes first.
    const weight = (probe.flying && !cost ? 1 : leastCost) * (1 + 1e-9);
    const search = this.#search({ box, short, weight });

    if (
      smooth &&
      stop &&
      this.#start.floor === home.floor &&
      goal.distanceTo(this.#from.x, this.#from.y) < stop + slack
    )
      return [this.#from];
    const queue = [home];
    let flooded = 0;
    let closed = 0;
    let met = false;
    for (let cell = search.next(); cell && ++closed < MAX_SEARCHED_CELLS; cell = search.next()) {
      if (isGoal(cell) && search.visit(cell) && arrives()) return this.#trace(search, cell, placeOf(probe));
      if (met || closed % 64) continue;
      if (!queue[flooded]) break;
      met = search.flood(queue[flooded++], queue, isGoal);
    }
    return null;
  }

  /** A place without a level is on the mover's, if that has ground there. */
  #cellOfGoal({ x, y, level }: Place): Cell {
    const own = this.#start.floor.at(x, y);
    return level === undefined && (own.cost < Infinity || this.#probe.flying) ? own : this.#space.floor(level).at(x, y);
  }

  #solidAt(cell: Cell, place: Target, margin = 0): Body | undefined {
    return cell.solids.find(
      (body) =>
        this.#probe.heeds(body) &&
        // A picked tile is meant wherever on it the pointer was.
        (body.distanceTo(place.x, place.y) < margin - EPSILON || (!margin && place.cell && !body.entity && !body.zone)),
    );
  }

  #search(aim: Aim): Search {
    const probe = this.#probe;
    const start = this.#start;
    const { directions = 8, cost } = this.#options;
    const centre = placeOf(probe.put(start));
    probe.put(start, this.#from.x, this.#from.y).travel(centre.x, centre.y);
    const origin = distance(probe, centre) < 0.01 ? centre : this.#from;
    const terrain = (cell: Cell): number => (probe.flying ? 1 : cell.cost);
    const costOf = (cell: Cell): number => {
      const own = cost?.(cellOf(cell), terrain(cell));
      check('What cost returns', own, isCost);
      return own as number;
    };
    const space = this.#space;
    const ownCost = cost ? costOf : probe.flying ? terrain : undefined;
    return new Search(++space.searches, space.graphFor(probe), probe, start, origin, directions, ownCost, aim);
  }

  #trace(search: Search, last: Cell, end: Required<Place>): Required<Place>[] {
    const cells: Cell[] = [];
    for (let cell: Cell | undefined = last; cell; cell = search.parentOf(cell)) cells.push(cell);
    const places = cells.reverse().map((cell) => placeOf(search.visit(cell)));
    if (!this.#options.smooth) return places;
    if (search.directions === 4) return [...places, end];
    return this.#pullTight([this.#from, ...places, end], [this.#start, ...cells, last], search.costOf ?? terrainCost);
  }

  /** Skips the places that a straight line does without, unless that line crosses dearer ground. */
  #pullTight(places: Required<Place>[], cells: Cell[], costOf: (cell: Cell) => number): Required<Place>[] {
    const probe = this.#probe;
    const spent = [0];
    for (let i = 1; i < places.length; i++) {
      spent[i] = spent[i - 1] + (distance(places[i - 1], places[i]) * (costOf(cells[i - 1]) + costOf(cells[i]))) / 2;
    }
    const kept = [places[0]];
    for (let from = 0, to = 1; to < places.length; from = to++) {
      // The leap doubles while it succeeds, so a long straight is not tried once for each of its cells.
      for (let leap = 1; leap; ) {
        const next = places[to + leap];
        const clear =
          next &&
          probe.put(cells[from], places[from].x, places[from].y).travel(next.x, next.y, costOf) <
            spent[to + leap] - spent[from] + EPSILON &&
          probe.cell.floor.level.name === next.level;
        if (clear) to += leap;
        leap = clear ? leap * 2 : leap >> 1;
      }
      kept.push(places[to]);
    }
    return kept;
  }
}

/** A click on a hill means that point of it; on any other entity, the entity. */
export function standsAt(target: Target): Target {
  const { entity } = target;
  return entity && !entity.instance.sprite.geometry.walkable ? entity : target;
}

export function distance(a: Point, b: Point): number {
  return lengthOf(a.x - b.x, a.y - b.y);
}

export function cellOf({ x, y, floor }: Cell): Required<Place> {
  return { x, y, level: floor.level.name };
}

function terrainCost(cell: Cell): number {
  return cell.cost;
}

function placeOf({ x, y, cell }: Probe): Required<Place> {
  return { x, y, level: cell.floor.level.name };
}

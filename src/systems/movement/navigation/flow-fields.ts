import { MAX_SEARCHED_CELLS } from '../../../core/base/limits';
import type { NavGraph } from './nav-graph';
import type { Region } from './regions';
import { EXHAUSTED, PAUSED, Search } from './search';
import type { Trip } from './trip';

/** The answer needs more work than is allowed now. Asking again carries on from where that stopped. */
export const PENDING = Symbol('pending');

const MAX_FIELDS = 8;
/** A field's heuristic is aimed again for a start that is this many tiles from the last. */
const REAIM_DISTANCE = 6;
/** After each slice of a field's work, a search from the start does a little, in case the start is shut in. */
const SLICE = 1024;
const SCOUT_SLICE = 32;

/** The values of a field's `Heuristic`. */
export interface Guide {
  weight: number;
  surcharge: number;
}

/** A search that is kept between steps. */
export class Field extends Search {
  /** The nodes that it started from. */
  seeds: number[] = [];
  /** It spreads evenly up to this cost before it heads for anyone, so that it can serve other goals within that. */
  evenCost = 0;
  /** The edit count at which an edit first touched it. */
  staleAt = Infinity;
  isExhausted = false;

  restart({ graph, rules }: Trip, seeds: number[], isReverse: boolean): this {
    this.seeds = seeds;
    this.staleAt = Infinity;
    this.isExhausted = false;
    return this.begin(graph, rules, isReverse).seed(seeds);
  }

  startsAt(nodes: number[]): boolean {
    return this.seeds.length === nodes.length && this.seeds.every((node, at) => node === nodes[at]);
  }

  /** Whether it is for this kind of trip, and was up to date at that edit count. */
  serves({ graph, rules }: Trip, since: number): boolean {
    const own = this.rules;
    const isSameGraph = this.graph === graph && own.directions === rules.directions;
    return isSameGraph && own.usesPortals === rules.usesPortals && this.staleAt > since;
  }
}

/** Reverse searches from recent goals. All who head for one goal, or for near it, share its field. */
export class FlowFields {
  /** Counts edits. */
  edits = 0;
  /** The most recently used first. */
  readonly #fields: Field[] = [];
  readonly #scout = new Field();

  invalidate(graph: NavGraph, nodes: number[]): void {
    this.edits++;
    for (const field of [...this.#fields, this.#scout]) {
      if (field.graph !== graph || field.staleAt < Infinity) continue;
      if (nodes.some((node) => field.isReached(node))) field.staleAt = this.edits;
    }
  }

  /** A field from these very goal nodes, or else from the place nearest to them that is within `maxCost`. */
  find(trip: Trip, goals: number[], since: number, maxCost: number): Field | undefined {
    let best = -1;
    let least = maxCost;
    for (let index = 0; index < this.#fields.length; index++) {
      const field = this.#fields[index];
      if (!field.serves(trip, since)) continue;
      const cost = field.startsAt(goals) ? -1 : costOfNearest(field, goals);
      if (cost < least) best = index;
      least = Math.min(least, cost);
    }
    if (best > 0) this.#fields.unshift(...this.#fields.splice(best, 1));
    return best < 0 ? undefined : this.#fields[0];
  }

  /** A field to search with, which is not shared until it is given to `keep`. */
  take(): Field {
    return this.#fields.length < MAX_FIELDS ? new Field() : (this.#fields.pop() as Field);
  }

  /** Shares a field that is up to date. */
  keep(field: Field, evenCost: number): Field {
    field.evenCost = evenCost;
    this.#fields.unshift(field);
    return field;
  }

  /** Extends a field until it closes an entry of the trip, and returns that. */
  extend(
    field: Field,
    trip: Trip,
    { weight, surcharge }: Guide,
    since: number,
    deadline: number,
  ): number | null | typeof PENDING {
    const { entries, from, graph, navigation } = trip;
    const { meter } = graph;
    const { heuristic } = field;
    field.stopAt(entries);
    while (!field.isExhausted && field.closedCount < MAX_SEARCHED_CELLS) {
      if (meter.work >= deadline) return PENDING;
      const isEven = !heuristic.weight && !(field.costs[field.closed[field.closedCount - 1]] > field.evenCost);
      const isFar = Math.abs(heuristic.x - from.x) + Math.abs(heuristic.y - from.y) > REAIM_DISTANCE;
      if (!isEven && (isFar || heuristic.weight !== weight || surcharge < heuristic.surcharge - 1)) {
        heuristic.aim(from, weight);
        heuristic.surcharge = surcharge;
        field.reaim();
      }
      const last = field.advance(meter.work + (isEven ? SLICE >> 3 : SLICE));
      if (last > 0) return last;
      field.isExhausted = last === EXHAUSTED;
      if (field.isExhausted && field.staleAt === Infinity) navigation.regions.add(field);
      const region = isEven ? PENDING : this.flood(trip, since, meter.work + SCOUT_SLICE);
      if (region && region !== PENDING && !field.seeds.some(region.has)) break;
    }
    return null;
  }

  /** All that a trip's start leads to, or null if that is too much. */
  flood(trip: Trip, since: number, deadline: number): Region | null | typeof PENDING {
    const scout = this.#scout;
    const { entries, rules, navigation } = trip;
    const known = navigation.regions.around(rules, entries);
    if (known) return known;
    const isSameStart = scout.graph && scout.serves(trip, since) && entries.every((node) => scout.isReached(node));
    if (!isSameStart) scout.restart(trip, entries, false);
    if (scout.closedCount >= MAX_SEARCHED_CELLS) return null;
    return scout.advance(deadline) === PAUSED ? PENDING : navigation.regions.add(scout, scout.staleAt < Infinity);
  }
}

/** The least cost at which a field has reached any of these nodes. */
export function costOfNearest(field: Field, nodes: number[]): number {
  let least = Infinity;
  for (const node of nodes) if (field.isReached(node)) least = Math.min(least, field.costs[node]);
  return least;
}

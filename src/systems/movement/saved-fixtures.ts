// Blocked cells, zones and transitions in a save.
import {
  checkOptions,
  checkRecord,
  checkUnique,
  fields,
  isCell,
  isId,
  listOf,
  listUpTo,
  oneOf,
  pairOf,
} from '../../core/base/checks';
import { MAX_ENTITIES } from '../../core/base/limits';
import type { Pair } from '../../core/base/projection';
import type { SaveReader, SaveWriter } from '../../core/system';
import type { Fixtures } from './fixtures';
import type { Space } from './space';
import { TRANSITION_CHECKS, type TransitionOptions } from './transition';
import { checkZoneShape, ZONE_CHECKS, type Zone, type ZoneOptions } from './zone';

export interface SavedFixtures {
  blocked?: [level: string, cells: Pair[]][];
  /** A carrier is given by its id. */
  zones?: (Omit<ZoneOptions, 'carrier'> & { id: number; carrier?: number })[];
  transitions?: TransitionOptions[];
}

export class FixtureSaver {
  /** Zones that a save may bring back with their handlers, by id. */
  readonly #kept = new Map<number, Zone>();
  readonly #space: Space;
  readonly #fixtures: Fixtures;

  constructor(space: Space, fixtures: Fixtures) {
    this.#space = space;
    this.#fixtures = fixtures;
  }

  save(writer: SaveWriter): SavedFixtures {
    const fixtures = this.#fixtures;
    const { floors, zones } = this.#space;
    this.#keepZones();
    return {
      blocked: [...floors.keys()]
        .sort()
        .map((level): [string, Pair[]] => [level, fixtures.blockedCells(level)])
        .filter(([, cells]) => cells.length),
      zones: [...zones].map(({ id, options: { carrier, data, ...rest } }) => ({
        ...rest,
        id,
        carrier: carrier?.id,
        data: data === undefined ? data : writer.data(`The data of zone ${id}`, data),
      })),
      transitions: [...fixtures.transitions].map(({ remove, ...rest }) => rest),
    };
  }

  load(saved: SavedFixtures, reader: SaveReader): () => void {
    const { isLevel, isEntity } = reader;
    const isBlocked = listOf(fields({ 0: isLevel, 1: listOf(pairOf(isCell)), length: oneOf(2) }));
    const isList = listUpTo(MAX_ENTITIES);
    const checks = { blocked: isBlocked, zones: isList, transitions: isList };
    const { blocked = [], zones = [], transitions = [] } = checkOptions('movement', saved, checks);
    const zoneChecks = { ...ZONE_CHECKS, id: isId, level: isLevel, carrier: isEntity };
    for (const zone of zones) checkZoneShape(checkRecord('A zone', zone, { id: isId }, zoneChecks));
    const data = zones.map((zone) => reader.data(zone.data));
    checkUnique('zone', zones, 'id');
    for (const transition of transitions) {
      checkRecord('A transition', transition, { ...TRANSITION_CHECKS, from: isLevel, to: isLevel });
    }
    this.#keepZones();
    return () => {
      const fixtures = this.#fixtures;
      for (const [level, cells] of blocked) for (const [x, y] of cells) fixtures.block(level, x, y, true);
      for (const [index, { id, carrier, ...rest }] of zones.entries()) {
        const options = { ...rest, data: data[index](), carrier: this.#space.entities.byId.get(carrier ?? 0) };
        fixtures.addZone(options, id, this.#kept.get(id));
      }
      for (const transition of transitions) fixtures.addTransition(transition);
    };
  }

  #keepZones(): void {
    for (const zone of this.#space.zones) this.#kept.set(zone.id, zone);
  }
}

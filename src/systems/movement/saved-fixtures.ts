// Blocked cells, zones and transitions in a save.
import {
  anything,
  check,
  checkOptions,
  checkRecord,
  checkUnique,
  fields,
  isCell,
  isId,
  isObject,
  listUpTo,
  wholeBetween,
} from '../../core/base/checks';
import { MAX_ENTITIES } from '../../core/base/limits';
import { SavedCount } from '../../core/base/saved-count';
import type { SaveReader, SaveWriter, ThingKind } from '../../core/system';
import type { Fixtures } from './fixtures';
import type { Space } from './space';
import { REQUIRED_CHECKS, TRANSITION_CHECKS, type Transition, type TransitionOptions } from './transition';
import { checkZoneShape, ZONE_CHECKS, type Zone, type ZoneOptions } from './zone';

export interface SavedFixtures {
  /** Each key is a cell's `x,y,level`, so that a save of changes can add and remove them one by one. */
  blocked?: Record<string, true>;
  /** A carrier is given by its id. */
  zones?: (Omit<ZoneOptions, 'carrier'> & { id: number; carrier?: number; origin?: unknown })[];
  lastZoneId?: number;
  transitions?: (TransitionOptions & { origin?: unknown })[];
}

const ZONES: ThingKind<Zone> = {
  identify: ({ id, options }) => ({ ...options, id }),
  hasHandlers: ({ handlers }) => !handlers.isEmpty,
};
const TRANSITIONS: ThingKind<Transition> = { identify: (transition) => transition };

export class FixtureSaver {
  readonly #lastId = new SavedCount();
  readonly #space: Space;
  readonly #fixtures: Fixtures;

  constructor(space: Space, fixtures: Fixtures) {
    this.#space = space;
    this.#fixtures = fixtures;
  }

  save(writer: SaveWriter): SavedFixtures {
    const fixtures = this.#fixtures;
    const { floors, zones } = this.#space;
    const blocked = [...floors.keys()]
      .sort()
      .flatMap((level) => fixtures.blockedCells(level).map((cell) => [`${cell},${level}`, true]));
    return {
      blocked: Object.fromEntries(blocked),
      zones: writer.things(ZONES, zones, ({ id, options: { carrier, data, ...rest } }) => ({
        ...rest,
        id,
        carrier: carrier?.id,
        data: data === undefined ? data : writer.data(`The data of zone ${rest.name ? `"${rest.name}"` : id}`, data),
      })),
      lastZoneId: this.#lastId.of(fixtures.lastZoneId),
      transitions: writer.things(TRANSITIONS, fixtures.transitions, ({ remove, ...rest }) => rest),
    };
  }

  load(saved: SavedFixtures, reader: SaveReader): () => void {
    const fixtures = this.#fixtures;
    const { isLevel, isEntity } = reader;
    const isList = listUpTo(MAX_ENTITIES);
    const checks = { blocked: isObject, zones: isList, lastZoneId: wholeBetween(0, 2 ** 31 - 2), transitions: isList };
    const { blocked = {}, zones = [], lastZoneId = 0, transitions = [] } = checkOptions('movement', saved, checks);
    const cells = Object.keys(blocked).map((key) => {
      const [x, y, ...level] = key.split(',');
      const cell = { x: +x, y: +y, level: level.join() };
      check('A blocked cell', cell, fields({ x: isCell, y: isCell, level: isLevel }));
      return cell;
    });
    const zoneChecks = { ...ZONE_CHECKS, id: isId, level: isLevel, carrier: isEntity, origin: anything };
    for (const zone of zones) checkZoneShape(checkRecord('A zone', zone, { id: isId }, zoneChecks));
    const data = zones.map((zone) => reader.data(zone.data));
    checkUnique('zone', zones, 'id');
    const transitionChecks = { ...TRANSITION_CHECKS, from: isLevel, to: isLevel, origin: anything };
    for (const transition of transitions) checkRecord('A transition', transition, REQUIRED_CHECKS, transitionChecks);
    const putZones = reader.things(ZONES, this.#space.zones, zones);
    const putTransitions = reader.things(TRANSITIONS, fixtures.transitions, transitions);
    return () => {
      for (const { x, y, level } of cells) fixtures.block(level, x, y, true);
      putZones(({ id, carrier, origin, ...rest }, old, index) => {
        const options = { ...rest, data: data[index](), carrier: this.#space.entities.byId.get(carrier ?? 0) };
        return fixtures.addZone(options, id, old);
      });
      putTransitions(({ origin, ...options }, old) => fixtures.addTransition(options, old));
      fixtures.lastZoneId = Math.max(fixtures.lastZoneId, lastZoneId);
      if (!reader.isReturn) this.#lastId.restore(lastZoneId, fixtures.lastZoneId);
    };
  }
}

// From what a game hands to `restore` to a save of today's format and of the game's own version.
import {
  type Check,
  check,
  fields,
  isId,
  isObject,
  isString,
  listOf,
  listUpTo,
  refuse,
  wholeBetween,
} from '../../core/base/checks';
import { MAX_ENTITIES, MAX_LEVELS, MAX_TILE_LAYERS } from '../../core/base/limits';
import type { World } from '../../core/world';
import { FORMAT, NESTED_KEYS, type Save, type SavedEntity, type State, VERSION } from './format';
import { migrate } from './migrations';

/**
 * Brings the game's own data in a save up to date, in place. `entities` holds the records of those on every map.
 * If it throws, the save is refused.
 */
export type Upgrade = (save: Save, from: number, entities: SavedEntity[]) => void;

export interface GameVersion {
  version: number;
  upgrade?: Upgrade;
}

export const isVersion = wholeBetween(0, Number.MAX_SAFE_INTEGER);

const STATE_KEYS = [
  ...['format', 'version', 'projection', 'tile', 'sun', 'camera', 'following', 'clocks', 'extent', 'parallaxOrigin'],
  ...['levels', 'tileLayers', 'entities', 'lastEntityId', 'lamps', 'composed', 'systems'],
];
const OPTIONAL_CHECKS: Record<string, Check> = {
  gameVersion: isVersion,
  mapName: isString,
  mapPath: isString,
  maps: listOf(fields({ path: isString, name: isString })),
  absent: listOf(isId),
  changes: isObject,
};
const LIST_CHECKS: Record<string, Check> = {
  levels: recordsUpTo(MAX_LEVELS),
  tileLayers: recordsUpTo(MAX_TILE_LAYERS),
  entities: recordsUpTo(MAX_ENTITIES),
  lamps: recordsUpTo(MAX_ENTITIES),
  systems: isObject,
};

/** The top-level fields that a game has added to a save. */
export type OwnFields = Record<string, unknown>;

/** The result shares nothing with what was given. */
export function parse(given: unknown, world: World, game?: GameVersion): [State, OwnFields] {
  let save: Save;
  try {
    // `trim` takes a byte order mark for a space.
    save = JSON.parse(typeof given === 'string' ? given.trim() : JSON.stringify(given));
  } catch (error) {
    refuse(`it is cut short, or is not JSON (${(error as Error).message}).`);
  }
  if (save?.format !== FORMAT) refuse('it is not a save of isorelief. Give what world.save returned, or its JSON.');
  const { isorelief, ...rest } = save;
  const flat = { ...pick(rest, (key) => !isNested(key)), ...(save.version > 1 && isorelief) } as unknown as State;
  const state = toCurrentFormat(flat, world);
  for (const map of state.maps ?? []) map.state &&= toCurrentFormat(map.state, world);
  const isSetting = (key: string): boolean =>
    key in world.table.properties && world.table.get(key as 'time').saved !== false;
  const own = pick(rest, (key) => isNested(key) || (key in state && !STATE_KEYS.includes(key) && !isSetting(key)));
  const { gameVersion: from = 0 } = state;
  if (!game?.upgrade || from >= game.version) {
    if (game && from > game.version)
      refuse(`it is from version ${from} of the game, and this is ${game.version}. Update the game.`);
    return [state, own];
  }
  const upgraded = { ...toSave(state), ...own };
  const states = [state, ...(state.maps ?? []).flatMap((map) => map.state ?? [])];
  game.upgrade(upgraded, from, states.flatMap(entitiesOf));
  return parse(upgraded, world);
}

export function toSave(state: State): Save {
  return { ...pick(state, (key) => !isNested(key)), isorelief: pick(state, isNested) } as Save;
}

export function pick(fields: object, test: (key: string) => boolean): Record<string, unknown> {
  return Object.fromEntries(Object.entries(fields).filter(([key]) => test(key)));
}

function isNested(key: string): boolean {
  return (NESTED_KEYS as readonly string[]).includes(key);
}

/** Refuses a whole save whose lists are not lists of records. */
export function checkLists(save: State): void {
  for (const key in LIST_CHECKS) check(`its ${key}`, save[key as keyof State], LIST_CHECKS[key]);
}

export function copy<T>(value: T): T {
  return JSON.parse(JSON.stringify(value));
}

function toCurrentFormat(given: State, world: World): State {
  if (given.version > VERSION) refuse(`it is of version ${given.version}, newer than ${VERSION}. Update isorelief.`);
  const save = migrate(given, (name) => world.findArt(name));
  for (const [key, rule] of Object.entries(OPTIONAL_CHECKS)) {
    if (key in save) check(`its ${key}`, save[key as keyof State], rule);
  }
  check('its lastEntityId', save.lastEntityId, wholeBetween(0, 2 ** 31 - 2));
  if (!save.changes) checkLists(save);
  return save;
}

function entitiesOf({ entities, changes }: State): SavedEntity[] {
  const records = changes ? (changes.lists?.entities?.records ?? []) : entities;
  check('its entities', records, LIST_CHECKS.entities);
  return records as SavedEntity[];
}

function recordsUpTo(most: number): Check {
  return (value) => listUpTo(most)(value) || listOf(isObject)(value);
}

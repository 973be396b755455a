// What making and applying a save of changes share.
import { isObject } from '../../../core/base/checks';
import type { SavedLayer, State, ThingRecord } from '../format';
import { type Identity, Matcher } from '../matching';
import { hashValue, identifyRecord } from '../origins';
import { pick } from '../parse';

export type Fields = Record<string, unknown>;
/** Gives something to compare for the name of art, or the id of an entity. */
export type Resolve = (base: string | number) => unknown;

/** The fields that say what a save is and what its names mean. All the others describe the world. */
const HEADER_KEYS = [
  ...['format', 'version', 'gameVersion', 'projection', 'tile', 'mapName', 'mapPath', 'maps'],
  ...['lastEntityId', 'absent', 'art', 'unusedArt', 'composed'],
];

/** Those that are lists of things. The first is compared first, as the others refer to entities. */
export const LIST_KEYS = ['entities', 'levels', 'tileLayers', 'lamps'];

export function bodyOf(save: State): Fields {
  return pick(save, (key) => !HEADER_KEYS.includes(key));
}

export function headerOf(save: State): State {
  return pick(save, (key) => HEADER_KEYS.includes(key)) as unknown as State;
}

export function isFields(value: unknown): value is Fields {
  return !isObject(value) && !Array.isArray(value) && !('$' in (value as object));
}

export function isThingList(value: unknown): value is ThingRecord[] {
  return Array.isArray(value) && value.every((item) => item?.origin);
}

/** For each of `saved`, the index of its partner in `built`, or -1. */
export function matchRecords(
  saved: ThingRecord[],
  built: ThingRecord[],
  map: string,
  resolve: [Resolve, Resolve],
): number[] {
  const [wanted, offered] = [saved, built].map((records, side) =>
    records.map(
      (record): Identity => (record.origin ? identifyRecord(record, map, resolve[side]) : byKeyOrName(record)),
    ),
  );
  const indices = new Map(offered.map((identity, index) => [identity, index]));
  const matcher = new Matcher(wanted);
  matcher.matchExactly(offered.filter(({ origin }) => origin?.detail));
  return matcher.match(offered).partners.map((partner) => indices.get(partner as Identity) ?? -1);
}

/** A level or a tile layer. Its key, or else its name, is all of its origin. */
function byKeyOrName({ name, key = '' }: ThingRecord): Identity {
  const hash = hashValue(0, name) >>> 2;
  return {
    name,
    origin: { key: key as string, map: '', base: undefined, place: hash, detail: 0, ordinal: hash, saved: 0 },
  };
}

/** Whether a file gave it its identity. */
export function hasKey(record: ThingRecord): boolean {
  return !!(record.key || record.origin?.[2]?.key);
}

export function hashIds(records: ThingRecord[], ids: unknown[]): number {
  return records.reduce(
    (hash, { origin }, index) => hashValue(hash, [ids[index], origin?.[1], origin?.[2]?.key], 1),
    0,
  );
}

/** A copy in which each entity's id, wherever the engine refers to one, is replaced. */
export function renumber<T>(value: T, idOf: (id: number) => number, isData = false): T {
  if (typeof value !== 'object' || !value) return value;
  if (Array.isArray(value)) return value.map((item) => renumber(item, idOf, isData)) as T;
  const isEntity = (value as Fields).$ === 'entity';
  const entries = Object.entries(value).map(([key, item]) => {
    const isId = isEntity || (!isData && (key === 'carrier' || key === 'following' || key === 'base'));
    if (typeof item === 'number') return [key, isId ? idOf(item) : item];
    return [
      key,
      !isData && key === 'tiles' ? (item as SavedLayer['tiles']) : renumber(item, idOf, isData || key === 'data'),
    ];
  });
  return Object.fromEntries(entries) as T;
}

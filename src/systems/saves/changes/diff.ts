// From a world's save as it was built, and its save now, to a save of changes.
import type { ListPatch, Patch, SavedLayer, State, ThingRecord } from '../format';
import {
  bodyOf,
  type Fields,
  hashIds,
  headerOf,
  isFields,
  isThingList,
  LIST_KEYS,
  matchRecords,
  renumber,
} from './records';
import { changedCells } from './tile-changes';

/** The fields that say which thing a record is of. */
const IDENTITY_KEYS = ['id', 'name', 'key', 'origin', 'art', 'carrier'];

export function changesOf(built: State, now: State): State {
  const map = now.mapName ?? '';
  const partners = match(built.entities, now.entities, map);
  // One that has been removed gets an id that nothing has.
  const ids = new Map(built.entities.map(({ id }, index) => [id, now.entities[partners[index]]?.id ?? -id]));
  const before = renumber(bodyOf(built), (id) => ids.get(id) ?? id);
  for (const key of ['following', 'clocks']) delete before[key];
  const differ = new Differ(map);
  const changes = differ.fields(before, bodyOf(now), true);
  differ.listReferred(changes);
  return { ...headerOf(now), ...artUsedIn(changes, built, now), changes };
}

class Differ {
  /** Built entities that have not changed. */
  readonly #unlisted = new Map<unknown, ThingRecord>();

  constructor(readonly map: string) {}

  fields(built: Fields, now: Fields, isRoot = false, inSystems = false): Patch {
    const groups: Record<string, [string, unknown][]> = { set: [], within: [], lists: [] };
    for (const [key, value] of Object.entries(now)) {
      const old = built[key];
      // Ids differ from one version of a game to the next, so what may hold them is never taken from the built world.
      const mayHoldIds = inSystems && Array.isArray(value);
      const isList = isRoot ? LIST_KEYS.includes(key) : inSystems && isThingList(value) && isThingList(old ?? []);
      if (isList) groups.lists.push([key, this.#list(key, (old ?? []) as ThingRecord[], value as ThingRecord[])]);
      else if (isFields(old) && isFields(value) && (inSystems || isRoot) && key !== 'extent') {
        const patch = this.fields(old, value, false, inSystems || key === 'systems');
        if (Object.keys(patch).length) groups.within.push([key, patch]);
      } else if (mayHoldIds || !isSame(old, value)) groups.set.push([key, value]);
    }
    const unset = Object.keys(built).filter((key) => !Object.hasOwn(now, key));
    const filled = Object.entries(groups).filter(([, entries]) => entries.length);
    return {
      ...Object.fromEntries(filled.map(([name, entries]) => [name, Object.fromEntries(entries)])),
      ...(unset.length && { unset }),
    };
  }

  /** Lists each unchanged entity whose id may be referred to, so that it keeps that id. */
  listReferred(changes: Patch): void {
    const entities = changes.lists?.entities as ListPatch;
    // A queue, as the chain of references may be longer than the stack is deep.
    const queue: unknown[] = [changes];
    const visit = (value: unknown, key: string): void => {
      const record = key !== 'x' && key !== 'y' && this.#unlisted.get(value);
      if (!record) return;
      this.#unlisted.delete(value);
      entities.records = entities.records ?? [];
      entities.records.push({ ...record, changed: [] });
      queue.push(record.data);
    };
    for (const value of queue) eachValue(value, visit);
  }

  #list(name: string, built: ThingRecord[], now: ThingRecord[]): ListPatch {
    const partners = match(built, now, this.map);
    const builtOf = new Map(partners.map((partner, index) => [partner, built[index]]));
    const records = now.flatMap((record, index): ThingRecord[] => {
      const old = builtOf.get(index);
      if (!old) return [record];
      const cells =
        name === 'tileLayers' ? changedCells(old as never as SavedLayer, record as never as SavedLayer) : undefined;
      const ignored = ['id', 'origin', ...(cells ? ['art', 'tiles'] : [])];
      const changed = Object.keys({ ...old, ...record }).filter(
        (key) => !ignored.includes(key) && !isSame(old[key], record[key]),
      );
      // A level that the game no longer builds may still have something on it.
      if (changed.length || cells?.tiles.length || name === 'levels') return [{ ...record, ...cells, changed }];
      if (name === 'entities') this.#unlisted.set(record.id, record);
      return [];
    });
    const removed = built.filter((_, index) => partners[index] < 0).map(identityOf);
    const ids = built.map(({ id }, index) => now[partners[index]]?.id ?? id);
    return {
      ...(records.length && { records }),
      ...(removed.length && { removed }),
      ...(built[0]?.id && { ids: hashIds(built, ids) }),
    };
  }
}

/** For each built thing, the index of the same thing now, or -1. Both are from one visit, so names and ids agree. */
function match(built: ThingRecord[], now: ThingRecord[], map: string): number[] {
  const itself = (base: unknown): unknown => base;
  return matchRecords(built, now, map, [itself, itself]);
}

function identityOf(record: ThingRecord): ThingRecord {
  const isKept = ([key, value]: [string, unknown]): boolean =>
    IDENTITY_KEYS.includes(key) && !(key === 'art' && Array.isArray(value));
  return Object.fromEntries(Object.entries(record).filter(isKept));
}

/** What either save says of the art that the changes name. The art of a removed thing may be only in the first. */
function artUsedIn(changes: Patch, built: State, now: State): Pick<State, 'art' | 'unusedArt' | 'composed'> {
  const art = { ...built.art, ...now.art };
  const recipes = new Map([...built.composed, ...now.composed].map((recipe) => [recipe.name, recipe]));
  const used = new Set<unknown>();
  const visit = (name: unknown): void => {
    if (typeof name !== 'string' || used.has(name)) return;
    used.add(name);
    eachValue([recipes.get(name), Object.hasOwn(art, name) && art[name].frames], visit);
  };
  eachValue(changes, visit);
  const records = Object.entries(art);
  const lookalikes = records
    .filter(([name, { options }]) => options && !used.has(name))
    .map(([, { hash }]) => hash as string);
  return {
    art: Object.fromEntries(records.filter(([name]) => used.has(name))),
    unusedArt: [...new Set([...built.unusedArt, ...now.unusedArt, ...lookalikes])],
    composed: [...recipes.values()].filter(({ name }) => used.has(name)),
  };
}

/** Visits each number and text, and each key that is a number, apart from the cells of tile layers. */
function eachValue(value: unknown, visit: (value: unknown, key: string) => void, key = ''): void {
  if (typeof value !== 'object' || !value) {
    visit(value, key);
    return;
  }
  for (const [name, item] of Object.entries(value)) {
    if (!Array.isArray(value) && +name) visit(+name, '');
    if (!(name === 'tiles' && 'level' in value)) eachValue(item, visit, name);
  }
}

function isSame(a: unknown, b: unknown): boolean {
  return a === b || (typeof a === 'object' && JSON.stringify(a) === JSON.stringify(b));
}

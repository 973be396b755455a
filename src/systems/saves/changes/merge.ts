// From a world's save as it is built today, and a save of changes, to a whole save. That is then checked like any other.
import type { Art } from '../../../core/art/art';
import {
  anything,
  between,
  type Check,
  checkOptions,
  isFiniteNumber,
  isId,
  isObject,
  isString,
  listOf,
} from '../../../core/base/checks';
import { checkStrips } from '../../../core/tiles/strips';
import type { ArtReader } from '../art/art-reader';
import type { ListPatch, Patch, SavedLayer, State, ThingRecord } from '../format';
import { isSavedOrigin } from '../origins';
import { baseOf } from '../things';
import {
  bodyOf,
  type Fields,
  hashIds,
  hasKey,
  headerOf,
  isFields,
  isThingList,
  LIST_KEYS,
  matchRecords,
  renumber,
} from './records';
import { overlayCells } from './tile-changes';

const isRecord: Check = (value) => {
  const { id = 1, name = '', origin = [0, 0], changed = [] } = (value ?? {}) as ThingRecord;
  return (
    (isObject(value) || isId(id) || isString(name) || isSavedOrigin(origin) || listOf(isString)(changed)) &&
    'a saved thing'
  );
};
const PATCH_CHECKS = { set: isObject, unset: listOf(isString), within: isObject, lists: isObject };
const LIST_CHECKS = { records: listOf(isRecord), removed: listOf(isRecord), ids: isFiniteNumber };

/** `lastId` is the highest id that the world has given an entity. */
export function applyChanges(built: State, save: State, names: ArtReader, lastId: number): State {
  const merger = new Merger(save.mapName ?? '', names);
  const changes = checkOptions('its changes', save.changes as Patch, PATCH_CHECKS);
  const patch = checkOptions('its changes: entities', changes.lists?.entities ?? {}, LIST_CHECKS);
  const { ids, last } = merger.number(built.entities, patch, Math.max(lastId, save.lastEntityId));
  const idOf = new Map(built.entities.map(({ id }, index) => [id, ids[index] as number]));
  const before = renumber(bodyOf(built), (id) => idOf.get(id) ?? id);
  before.entities = (before.entities as ThingRecord[]).map((record, index) => ({ ...record, id: ids[index] }));
  const whole = { ...merger.fields(before, changes, true), ...headerOf(save) } as State;
  const present = new Set(whole.entities.map(({ id }) => id));
  const mentioned = [...(save.absent ?? []), ...idOf.values(), ...(patch.records ?? []).map(({ id }) => id as number)];
  if (whole.following !== null && !present.has(whole.following)) whole.following = before.following as number | null;
  const isRenumbered = last > Math.max(lastId, save.lastEntityId);
  return {
    ...whole,
    lastEntityId: isRenumbered ? last : save.lastEntityId,
    absent: mentioned.filter((id) => !present.has(id)),
  };
}

class Merger {
  /** For each of a list's records and removals, the index of the built thing that it is of. */
  readonly #matches = new Map<unknown, number[]>();

  constructor(
    readonly map: string,
    readonly names: ArtReader,
  ) {}

  fields(built: Fields, patch: Patch, isRoot = false): Fields {
    const { set = {}, unset = [], within = {}, lists = {} } = checkOptions('its changes', patch, PATCH_CHECKS);
    const merged = new Map([...Object.entries(built), ...Object.entries(set)]);
    for (const key of unset) merged.delete(key);
    for (const [key, inner] of Object.entries(within))
      merged.set(key, this.fields(isFields(built[key]) ? built[key] : {}, inner));
    for (const key of isRoot ? LIST_KEYS : Object.keys(lists)) {
      let list = (isRoot || isThingList(built[key]) ? built[key] : []) as ThingRecord[];
      const changes = checkOptions(`its changes: ${key}`, lists[key] ?? {}, LIST_CHECKS);
      if (!isRoot && list[0]?.id) {
        // A system keeps the count of its ids beside their list.
        const counter = [...merged.keys()].find((name) => /^last\w+Id$/.test(name)) ?? '';
        const { ids, last } = this.number(list, changes, Math.max(+(merged.get(counter) ?? 0), +(built[counter] ?? 0)));
        list = list.map((record, index) => ({ ...record, id: ids[index] }));
        if (counter) merged.set(counter, last);
      }
      merged.set(key, this.#list(list, changes, isRoot && key === 'tileLayers'));
    }
    return Object.fromEntries(merged);
  }

  /** The ids of built things: those that the save lists, and otherwise new ones if the game now builds other things. */
  number(built: ThingRecord[], patch: ListPatch, last: number): { ids: ThingRecord['id'][]; last: number } {
    const ids = built.map(({ id }) => id);
    const isAsBefore = hashIds(built, ids) === patch.ids;
    const matches = this.#match(built, patch);
    const listed = new Map(patch.records?.map(({ id }, index) => [matches[index], id]));
    // As in the save, a removed thing has the negative of its id, by which what it carried is known.
    const first = patch.records?.length ?? 0;
    for (const [index, { id = 0 }] of (patch.removed ?? []).entries()) listed.set(matches[first + index], -id);
    for (const index of ids.keys()) ids[index] = listed.get(index) ?? (isAsBefore ? ids[index] : ++last);
    return { ids, last };
  }

  #list(built: ThingRecord[], patch: ListPatch, areLayers: boolean): ThingRecord[] {
    const { records = [] } = patch;
    const matches = this.#match(built, patch);
    const merged: (ThingRecord | undefined)[] = built.map((record) => this.#withOwnArt(record));
    for (const index of matches.slice(records.length)) if (index >= 0) merged[index] = undefined;
    for (const [index, { changed, ...record }] of records.entries()) {
      const old = merged[matches[index]];
      if (old) {
        const base = baseOf(old) as string | number | undefined;
        for (const key of changed ?? []) old[key] = record[key];
        if (old.origin && base !== baseOf(old))
          old.origin = [old.origin[0], old.origin[1], { base: base ?? null, ...old.origin[2] }];
        if (areLayers) Object.assign(old, overlayCells(old as never, checkCells(record as never)));
      } else if (outlastsBuild(record, changed)) merged.push(record);
    }
    return merged.filter((record) => !!record);
  }

  /** An added level or layer is matched too, as the game may have come to build one of its name. */
  #match(built: ThingRecord[], { records = [], removed = [] }: ListPatch): number[] {
    const { names } = this;
    const key = records[0] ?? removed[0];
    const listed = [...records, ...removed];
    const wereBuilt = listed.filter((record, index) => record.changed || index >= records.length || !record.origin);
    const resolve = (find: (name: string) => unknown) => (base: unknown) =>
      typeof base === 'string' ? find(base) : base;
    if (!this.#matches.has(key)) {
      const found = matchRecords(wereBuilt, built, this.map, [
        resolve((name) => names.findIfAny(name)),
        resolve((name) => names.library.named(name)),
      ]);
      const indices = new Map(wereBuilt.map((record, index) => [record, found[index]]));
      this.#matches.set(
        key,
        listed.map((record) => indices.get(record) ?? -1),
      );
    }
    return this.#matches.get(key) as number[];
  }

  /** A copy whose names of art mean the art that it was built with, whatever the save means by them. */
  #withOwnArt(record: ThingRecord): ThingRecord {
    const alias = (name: string): string => {
      const art = this.names.library.named(name) as Art | undefined;
      return art ? this.names.aliasOf(art) : name;
    };
    const { art } = record;
    return { ...record, ...(!!art && { art: Array.isArray(art) ? art.map(alias) : alias(art as string) }) };
  }
}

/**
 * Whether to keep a thing that matches nothing that the game builds now. What a file no longer has is gone. Anything else
 * may only have been moved in the code, so it stays if the player has changed it.
 */
function outlastsBuild(record: ThingRecord, changed?: string[]): boolean {
  return !changed || (!hasKey(record) && (changed.length > 0 || !record.id));
}

function checkCells(layer: SavedLayer): SavedLayer {
  const label = `Tile layer "${layer.name}"`;
  const { art = [] } = checkOptions(label, { art: layer.art }, { art: listOf(anything) });
  checkStrips(label, layer.tiles, between(0, art.length - 1), anything);
  return { ...layer, art };
}

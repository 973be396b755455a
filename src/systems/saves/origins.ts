// How each thing came to be made. The same line of a game's code gives the same origin on every visit, whatever has been
// added round it, so a thing can be matched with its saved self when its id has changed.
import { Art } from '../../core/art/art';
import { Clip } from '../../core/art/clip';
import { type Check, isObject } from '../../core/base/checks';
import { mix } from '../../core/base/math';
import type { Origin } from '../../core/base/origin';
import { Entity } from '../../core/entities/entity';
import type { SavedOrigin, ThingRecord } from './format';
import type { Identity } from './matching';
import { baseOf } from './things';

/** Beyond two for each entity, this many kinds of call are counted before the count starts again. */
const SPARE_COUNTS = 8192;
/** How far into a thing's options, and along each list in them, the hash reads. */
const HASH_DEPTH = 3;
const HASH_ITEMS = 16;

const float = new Float64Array(1);
const floatWords = new Int32Array(float.buffer);

/** Gives new things their origins, in memory that grows with the world and not with all that it has ever held. */
export class Origins {
  /** How many things have been made on this map by each kind of call. */
  readonly #counts = new Map<number, number>();

  /** Starts the count again, so that a map is numbered alike on each visit. */
  reset(): void {
    this.#counts.clear();
  }

  /** `base` is the thing's art or carrier. The world has `entityCount` entities. */
  make(map: string, base: unknown, options: object, entityCount: number): Origin {
    const { x = 0, y = 0, level, name } = options as Record<string, unknown>;
    const place = hashValue(hashValue(hashValue(hashValue(1, x), y), level ?? 'ground'), name || '');
    // Thirty bits fit a small integer in every engine.
    const detail = hashValue(place, options, HASH_DEPTH) >>> 2;
    const origin = { map, base: base ?? undefined, place: place >>> 2, detail, ordinal: 0, key: '', saved: 0 };
    if (this.#counts.size > 2 * entityCount + SPARE_COUNTS) this.reset();
    const call = hashCall(origin);
    origin.ordinal = this.#counts.get(call) ?? 0;
    this.#counts.set(call, origin.ordinal + 1);
    return origin;
  }

  /** Counts a restored thing, so that no later one gets its origin. */
  reserve(origin: Origin): void {
    const call = hashCall(origin);
    if ((this.#counts.get(call) ?? 0) <= origin.ordinal) this.#counts.set(call, origin.ordinal + 1);
  }

  /** Whether a thing of this origin has been made since the count started. */
  hasMade(origin: Origin): boolean {
    return (this.#counts.get(hashCall(origin)) ?? 0) > origin.ordinal;
  }
}

function hashCall({ detail, map, base }: Origin): number {
  return hashValue(hashValue(detail, map), base instanceof Entity ? base.id : (base as Art | undefined)?.name) >>> 2;
}

/** Fields in any order give the same hash. Art and entities count for nothing, as their names and ids may change. */
export function hashValue(hash: number, value: unknown, depth = 0): number {
  if (typeof value === 'number') {
    float[0] = value + 0;
    return mix(mix(hash, floatWords[0]), floatWords[1]);
  }
  if (typeof value === 'string') {
    for (let index = 0; index < value.length && index < 256; index++) hash = mix(hash, value.charCodeAt(index));
    return mix(hash, 0);
  }
  if (typeof value !== 'object' || !value || !depth) return mix(hash, value === true ? 1 : 2);
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length && index < HASH_ITEMS; index++)
      hash = hashValue(hash, value[index], depth - 1);
    return hash;
  }
  let sum = 0;
  if (value.constructor === Object) {
    for (const key in value) sum = (sum + hashValue(hashValue(3, key), value[key as never], depth - 1)) | 0;
  }
  return mix(hash, sum);
}

/** A save leaves out the map if it is the save's own, and the base if it is the thing's art or carrier still. */
export function encodeOrigin(
  { map, base, place, detail, ordinal, key }: Origin,
  mapNow: string,
  baseNow: unknown,
  nameOf: (art: Art | Clip) => string | undefined,
): SavedOrigin {
  if (map === mapNow && base === baseNow && !ordinal && !key) return [place, detail];
  const rest: SavedOrigin[2] = {};
  if (map !== mapNow) rest.map = map;
  if (base instanceof Art || base instanceof Clip) {
    if (base !== baseNow) rest.base = nameOf(base) ?? null;
  } else if (base !== baseNow) rest.base = base instanceof Entity && !base.removed ? base.id : null;
  if (ordinal) rest.ordinal = ordinal;
  if (key) rest.key = key;
  return [place, detail, rest];
}

/** What a saved thing is known by. `find` gives the art of a name, or the entity of an id. */
export function identifyRecord(record: ThingRecord, map: string, find: (base: string | number) => unknown): Identity {
  const { id, name, x, y, level, origin: saved } = record as ThingRecord & Omit<Identity, 'origin'>;
  const base = resolve(baseOf(record), find);
  const rest = saved?.[2];
  const origin = saved && {
    map: rest?.map ?? map,
    base: rest?.base === undefined ? base : resolve(rest.base, find),
    place: saved[0],
    detail: saved[1],
    ordinal: rest?.ordinal ?? 0,
    key: rest?.key ?? '',
    saved: 0,
  };
  return { id, name, x, y, level, base, origin };
}

function resolve(base: unknown, find: (base: string | number) => unknown): unknown {
  return base === undefined || base === null ? undefined : find(base as string);
}

export const isSavedOrigin: Check = (value) => {
  const isGood = Array.isArray(value) && Number.isInteger(value[0]) && Number.isInteger(value[1]) && isRest(value[2]);
  return !isGood && 'an origin, as world.save writes it';
};

function isRest(rest: SavedOrigin[2]): boolean {
  if (rest === undefined || isObject(rest)) return rest === undefined;
  const { map = '', base = null, ordinal = 0, key = '' } = rest;
  const isBase = base === null || typeof base === 'string' || Number.isInteger(base);
  return typeof map === 'string' && typeof key === 'string' && Number.isInteger(ordinal) && isBase;
}

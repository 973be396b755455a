// The user's own values as JSON. What JSON would change is written as a tag, `{ $: kind, value }`, or refused by name.
import { Art } from '../../core/art/art';
import { Clip } from '../../core/art/clip';
import { check, isObject, isString, listOf, oneOf, refuse } from '../../core/base/checks';
import { Entity } from '../../core/entities/entity';
import { TileLayer } from '../../core/tiles/tile-layer';

type Fields = Record<string, unknown>;

/** Finds what a tag refers to. */
export interface References {
  art(name: string): Art | Clip;
  entity(id: number): Entity;
  layer(name: string): TileLayer;
}

const TYPED_ARRAYS = {
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
};
const SPECIAL_NUMBERS = ['Infinity', '-Infinity', 'NaN'];
/** Nothing that a game means to keep is nested this deeply, and a value that contains itself always is. */
const MAX_DEPTH = 200;

/** A value that cannot be saved, and the keys that lead to it. */
class Unsavable extends Error {
  readonly path: string[] = [];
}

/** `label` starts the error, which goes on to name the part that cannot be saved. */
export function encodeData(label: () => string, value: unknown, nameOf: (art: Art | Clip) => string): unknown {
  try {
    return encode(value, nameOf, 0);
  } catch (error) {
    if (!(error instanceof Unsavable)) throw error;
    const path = error.path.slice(0, 8).join('.');
    return refuse(`${label()} cannot be saved: ${path || 'it'} ${error.message}`);
  }
}

function encode(value: unknown, nameOf: (art: Art | Clip) => string, depth: number): unknown {
  // Adding 0 turns -0 into the 0 that JSON would give back.
  if (typeof value === 'number') return Number.isFinite(value) ? value + 0 : tag('number', `${value}`);
  if (typeof value === 'string' || typeof value === 'boolean' || value === null) return value;
  if (value === undefined) return tag('undefined', null);
  if (typeof value === 'bigint') return tag('bigint', `${value}`);
  if (typeof value !== 'object') throw new Unsavable(`is a ${typeof value}. Keep it outside of the data.`);
  if (depth > MAX_DEPTH) throw new Unsavable(`contains itself, or is nested more than ${MAX_DEPTH} deep.`);
  const item = (part: unknown, key: unknown): unknown => {
    try {
      return encode(part, nameOf, depth + 1);
    } catch (error) {
      if (error instanceof Unsavable) error.path.unshift(`${key}`);
      throw error;
    }
  };
  if (Array.isArray(value)) return Array.from(value, item);
  const prototype = Object.getPrototypeOf(value);
  const { toJSON } = value as { toJSON?: unknown };
  if ((prototype === Object.prototype || !prototype) && typeof toJSON !== 'function') {
    const fields: Fields = {};
    for (const key of Object.keys(value)) {
      const part = (value as Fields)[key];
      if (part !== undefined) setField(fields, key, item(part, key));
    }
    return '$' in fields ? tag('object', fields) : fields;
  }
  if (prototype === Map.prototype || prototype === Set.prototype)
    return tag(kindOf(value), Array.from(value as Set<unknown>, item));
  if (value instanceof Date) return tag('Date', item(+value, 'time'));
  if (kindOf(value) in TYPED_ARRAYS) return tag(kindOf(value), Array.from(value as Int8Array, item));
  if (value instanceof Art || value instanceof Clip) return tag('art', nameOf(value));
  if (value instanceof TileLayer && value.address) return tag('layer', value.name);
  if (value instanceof Entity) return value.removed ? { ...value.toJSON(), removed: true } : tag('entity', value.id);
  if (typeof toJSON === 'function') return item(toJSON.call(value), 'toJSON()');
  const kind = /^(Object|Map|Set)$/.test(kindOf(value)) ? 'an instance of a class' : `a ${kindOf(value)}`;
  throw new Unsavable(`is ${kind}, which would not come back as one. Keep a plain object, or give it a toJSON method.`);
}

/** A copy with each tag replaced by what it stands for. It throws if a tag is damaged. */
export function decodeData(saved: unknown, references: References): unknown {
  if (typeof saved !== 'object' || !saved) return saved;
  const item = (part: unknown): unknown => decodeData(part, references);
  if (Array.isArray(saved)) return saved.map(item);
  if (!('$' in saved)) return mapFields(saved as Fields, item);
  const { $: kind, value } = saved as { $: string; value: never };
  const expect = (rule: (value: unknown) => string | undefined | false): void => check(`A saved ${kind}`, value, rule);
  if (kind === 'undefined') return undefined;
  if (kind === 'art' || kind === 'layer') expect(isString);
  if (kind === 'art' || kind === 'layer' || kind === 'entity') return references[kind](value);
  if (kind === 'Date') return new Date(item(value) as number);
  if (kind === 'number') {
    expect(oneOf(...SPECIAL_NUMBERS));
    return Number(value);
  }
  if (kind === 'bigint') {
    expect((text) => (isString(text) || !/^-?\d+$/.test(text as string)) && 'a whole number, as text');
    return BigInt(value);
  }
  if (kind === 'object') {
    expect(isObject);
    return mapFields(value, item);
  }
  check('The kind of a saved value', kind, oneOf('Map', 'Set', ...Object.keys(TYPED_ARRAYS)));
  expect(listOf(kind === 'Map' ? (entry) => !Array.isArray(entry) && 'a pair' : () => false));
  const items = item(value) as never[];
  if (kind === 'Map') return new Map(items);
  return kind === 'Set' ? new Set(items) : TYPED_ARRAYS[kind as 'Int8Array'].from(items, Number);
}

/** Whether decoding would change it. */
export function hasTags(saved: unknown): boolean {
  if (typeof saved !== 'object' || !saved) return false;
  if (Array.isArray(saved)) return saved.some(hasTags);
  for (const key in saved) if (key === '$' || hasTags((saved as Fields)[key])) return true;
  return false;
}

/** For JSON that was written before tags were: wraps each object that would be taken for one. */
export function escapeTags(json: unknown): unknown {
  if (!hasTags(json)) return json;
  if (Array.isArray(json)) return json.map(escapeTags);
  const fields = mapFields(json as Fields, escapeTags);
  return '$' in fields ? tag('object', fields) : fields;
}

function tag(kind: string, value: unknown): object {
  return { $: kind, value };
}

function kindOf(value: object): string {
  return Object.prototype.toString.call(value).slice(8, -1);
}

function mapFields(fields: Fields, map: (value: unknown) => unknown): Fields {
  const mapped: Fields = {};
  for (const key of Object.keys(fields)) setField(mapped, key, map(fields[key]));
  return mapped;
}

/** Assigning `__proto__` would replace the prototype. */
function setField(fields: Fields, key: string, value: unknown): void {
  if (key === '__proto__') Object.defineProperty(fields, key, { value, enumerable: true, writable: true });
  else fields[key] = value;
}

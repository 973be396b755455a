import { fail, isXml, parseJson, pathOf, resolvePath, type TextFile } from 'isorelief/loaders';
import { MAX_NESTING } from './limits';
import type { Labelled, Point, Properties } from './model';
import { convertXml, type Raw } from './xml';

/**
 * Lays values over the defaults of a class of the project's. `inClass` says that the class is a property's type.
 * `inherited` are the properties of an object's tile, which come before the defaults.
 */
export type ClassDefaults = (
  className: string,
  values: Properties,
  inClass?: boolean,
  inherited?: Properties,
) => Properties;

/** What the elements of one file share. */
interface Source {
  url: URL;
  defaults?: ClassDefaults;
}

/** Reads a file's root, which must be a Tiled `type`. */
export function parseEntry({ text, url }: TextFile, type: string, defaults?: ClassDefaults): Entry {
  const root = new Entry(isXml(text) ? convertXml(text, url) : parseJson(text, url), { url, defaults });
  const found = root.text('type') || type;
  if (found !== type)
    root.fail(`expected a Tiled ${type}, found a ${found}. Check the path, and for a circular reference`);
  return root;
}

/** One element of a Tiled file. It checks each value read from it, and knows its place for errors. */
export class Entry {
  readonly raw: Raw;
  readonly source: Source;
  readonly #place: string;
  readonly #depth: number;

  constructor(raw: unknown, source: Source, place = '', depth = 0) {
    this.raw = raw as Raw;
    this.source = source;
    this.#place = place;
    this.#depth = depth;
    if (typeof raw !== 'object' || !raw) this.fail(`expected an object, got ${raw}`);
    if (depth > MAX_NESTING) fail(source.url, `it nests deeper than the limit of ${MAX_NESTING}.`);
  }

  fail(cause: string): never {
    return fail(this.source.url, `${this.#place}${cause}.`);
  }

  /** A remark about this element, with its file and place. */
  describe(remark: string): string {
    return `${pathOf(this.source.url)}: ${this.#place}${remark}`;
  }

  /** Rejects the value of `key`. */
  expect(key: string, expected: string): never {
    return this.fail(`${key} must be ${expected}, got ${JSON.stringify(this.raw[key])?.slice(0, 40) ?? 'nothing'}`);
  }

  has(key: string): boolean {
    return this.raw[key] != null;
  }

  text(key: string): string {
    const value = this.raw[key] ?? '';
    return typeof value === 'object' ? this.expect(key, 'text') : `${value}`;
  }

  flag(key: string, fallback = false): boolean {
    return this.has(key) ? !/^(0|false|)$/i.test(this.text(key)) : fallback;
  }

  number(key: string, fallback = 0): number {
    const value = this.has(key) ? Number(this.text(key) || Number.NaN) : fallback;
    return Number.isFinite(value) ? value : this.expect(key, 'a number');
  }

  /** Without a fallback, the value is required. */
  integer(key: string, min: number, max: number, fallback = Number.NaN): number {
    const value = this.number(key, fallback);
    return Number.isInteger(value) && value >= min && value <= max
      ? value
      : this.expect(key, `a whole number from ${min} to ${max}`);
  }

  /** The values of `${prefix}x` and `${prefix}y`. */
  point(prefix = '', fallback = 0): Point {
    return { x: this.number(`${prefix}x`, fallback), y: this.number(`${prefix}y`, fallback) };
  }

  /** The first choice is the default. */
  choice<const T extends string>(key: string, choices: T[]): T {
    const value = (this.text(key) || choices[0]) as T;
    return choices.includes(value) ? value : this.expect(key, `one of ${choices.filter(Boolean).join(', ')}`);
  }

  /** Tiled's #AARRGGBB or #RRGGBB, as CSS, which has the alpha last. */
  color(key: string): string | undefined {
    if (!this.text(key)) return undefined;
    const [, alpha = '', rgb] = /^#?([\da-f]{2})?([\da-f]{6})$/i.exec(this.text(key)) ?? this.expect(key, 'a colour');
    return `#${rgb}${alpha}`;
  }

  /** A colour's red, green, blue and alpha, from 0 to 255. */
  channels(key: string): number[] | undefined {
    return this.color(key)
      ?.padEnd(9, 'f')
      .match(/\w\w/g)
      ?.map((hex) => Number.parseInt(hex, 16));
  }

  /** The file that `key` names. */
  address(key: string): URL {
    try {
      return resolvePath(this.text(key), this.source.url);
    } catch (error) {
      if (error instanceof TypeError) this.expect(key, 'a path');
      throw error;
    }
  }

  /** An element within this one, which errors call a `kind`. */
  child(raw: unknown, kind: string): Entry {
    const { name, id } = (raw ?? {}) as Raw;
    const known = name || id;
    const label = known === undefined ? '' : ` ${JSON.stringify(known)}`;
    return new Entry(raw, this.source, `${this.#place}${kind}${label}: `, this.#depth + 1);
  }

  list(key: string, kind: string): Entry[] {
    const items = this.raw[key] ?? [];
    return Array.isArray(items) ? items.map((raw) => this.child(raw, kind)) : this.expect(key, 'a list');
  }

  /** Name, class and properties. Tiled calls the class of tiles and objects `type`, except in version 1.9. */
  labels(classKey = 'class'): Labelled {
    const className = this.text('class') || this.text(classKey);
    return {
      name: this.text('name'),
      class: className,
      properties: FULL_BUILD ? withDefaults(this, className, this.properties()) : this.properties(),
    };
  }

  /** The properties that are set on this element itself. */
  properties(inClass = false, key = 'properties'): Properties {
    const properties = this.raw[key];
    // Before Tiled 1.2, JSON held them as a plain object.
    if (isPlain(properties)) return properties;
    return Object.fromEntries(
      this.list(key, 'property').map((property) => [property.text('name'), property.#value(inClass)]),
    );
  }

  /** JSON does not type the members of a class, so colours and files in one stay as written in both formats. */
  #value(inClass: boolean): unknown {
    const type = this.text('type');
    if (type === 'class') {
      const members = this.has('value') ? this.child(this.raw.value, 'value').#members() : this.properties(true);
      return FULL_BUILD
        ? withDefaults(this, this.text('propertytype') || this.text('propertyType'), members, true)
        : members;
    }
    if (type === 'list') return this.#items(this.has('value') ? 'value' : 'items', inClass);
    if (type === 'bool') return this.flag('value');
    if (/^(int|float|object)$/.test(type)) return this.number('value');
    if (type === 'color' && !inClass) return this.color('value') ?? '';
    if (type === 'file' && !inClass && this.text('value')) return this.address('value').href;
    return this.raw.value ?? this.text('content');
  }

  #items(key: string, inClass: boolean): unknown[] {
    return this.list(key, 'item').map((item) => item.#value(inClass));
  }

  /** The value of a class in JSON. Its members are bare, but the items of a list among them are typed. */
  #members(): Properties {
    const read = ([key, value]: [string, unknown]) => [
      key,
      Array.isArray(value) ? this.#items(key, true) : isPlain(value) ? this.child(value, key).#members() : value,
    ];
    return Object.fromEntries(Object.entries(this.raw).map(read));
  }
}

export function withDefaults({ source }: Entry, ...given: Parameters<ClassDefaults>): Properties {
  return source.defaults?.(...given) ?? given[1];
}

export function isPlain(value: unknown): value is Properties {
  return typeof value === 'object' && !!value && !Array.isArray(value);
}

// Property tables, and the path that every assignment takes: validate, build, commit, invalidate.
import { type Check, type Checks, check, isObject, refuseOption } from './checks';

/** The definition of one property. Accessors, `set`, defaults and saves are made from it. */
export interface Property<Value = unknown> {
  check: Check;
  /** Its value until one is assigned. */
  initial?: Value;
  /** What a change to it invalidates: a sum of POSITION, LOOK, SHAPE and COLLISION. By default, nothing. */
  affects?: number;
  /** The engine also sets it, so assigning the value that it already has still counts as a change. */
  inferred?: boolean;
  /** False leaves it out of saves. */
  saved?: boolean;
  /** @internal Lets its accessor make a change in a shorter way. Returns whether it did. */
  assign?(target: object, value: Value): boolean;
}

export type Properties<T> = { [Key in keyof T]-?: Property<T[Key]> };

/** The properties of one kind of object. */
export class PropertyTable<T extends object> {
  readonly properties = Object.create(null) as Properties<T>;
  readonly checks = {} as Checks<T>;
  /** @internal */
  protected initial = {} as T;
  /** Each object gets its own copy of these, as a user may edit an array or a plain object in place. */
  readonly #editableKeys: (keyof T)[] = [];

  /** `label` starts the message of each error. */
  constructor(
    readonly label: string,
    properties: Properties<T>,
  ) {
    this.add(properties);
  }

  get keys(): (keyof T & string)[] {
    return Object.keys(this.properties) as (keyof T & string)[];
  }

  get(key: keyof T & string): Property {
    return this.properties[key] ?? refuseOption(this.label, key, this.keys);
  }

  /** A new object with each property's initial value. */
  initialValues(): T {
    return this.copyEditable({ ...this.initial });
  }

  /** @internal Replaces the arrays and plain objects among the initial values with copies. */
  protected copyEditable(values: T): T {
    for (const key of this.#editableKeys) values[key] = deepCopy(values[key]);
    return values;
  }

  /** @internal */
  add(properties: Partial<Properties<T>>): void {
    for (const [key, property] of Object.entries(properties) as [keyof T, Properties<T>[keyof T]][]) {
      this.properties[key] = property;
      this.checks[key] = property.check;
      this.initial = { ...this.initial, [key]: property.initial };
      if (isEditable(property.initial)) this.#editableKeys.push(key);
    }
  }
}

/** An object whose properties are those of a table. */
export class Settable<T extends object> {
  /** @internal The current values, to read without an accessor's cost. */
  readonly values: T;
  /** Lists its properties, for tools. */
  readonly table: PropertyTable<T>;

  constructor(table: PropertyTable<T>, values: T) {
    this.table = table;
    this.values = values;
  }

  /** Assigns several properties: all of them, or none if one is wrong. */
  set(properties: Partial<T>): this {
    const { table } = this;
    if (isObject(properties)) check(`${table.label}: options`, properties, isObject);
    const changes: Partial<T> = {};
    let affects = 0;
    let isChanged = false;
    for (const key of Object.keys(properties) as (keyof T & string)[]) {
      const value = properties[key];
      const property = table.get(key);
      if (value === undefined || !this.validate(key, property, value)) continue;
      changes[key] = value;
      affects |= property.affects ?? 0;
      isChanged = true;
    }
    if (isChanged) this.change(changes, affects);
    return this;
  }

  /** @internal Refuses a bad value, and returns whether assigning a good one would be a change. */
  validate(key: keyof T & string, property: Property, value: unknown): boolean {
    if (value === this.values[key] && !property.inferred && !isEditable(value)) return false;
    if (property.check(value)) check(`${this.table.label}: ${key}`, value, property.check);
    return true;
  }

  /** @internal Makes a change whose values have passed their checks. */
  change(changes: Partial<T>, affects: number): void {
    this.build(changes, affects);
    Object.assign(this.values, changes);
    this.invalidate(changes, affects);
  }

  /** Makes whatever the new values need, before they are stored. If it throws, it must have changed nothing. */
  protected build(_changes: Partial<T>, _affects: number): void {}

  /** Brings up to date whatever depends on the new values. It must not throw. */
  protected invalidate(_changes: Partial<T>, _affects: number): void {}
}

/** A base class with an accessor for each property of a table. Its constructor takes any other initial values. */
export function settable<T extends object>(table: PropertyTable<T>): new (initial?: Partial<T>) => Settable<T> & T {
  class Base extends Settable<T> {
    constructor(initial?: Partial<T>) {
      super(table, Object.assign(table.initialValues(), initial));
    }
  }
  defineAccessors(Base.prototype, table.keys);
  return Base as new () => Base & T;
}

/** @internal Gives a subclass of `Settable` an accessor for each of these keys that has none. */
export function defineAccessors(prototype: object, keys: string[]): void {
  type Values = Record<string, unknown>;
  for (const key of keys.filter((key) => !(key in prototype))) {
    Object.defineProperty(prototype, key, {
      get(this: Settable<Values>): unknown {
        return this.values[key];
      },
      set(this: Settable<Values>, value: unknown): void {
        const property = this.table.get(key);
        if (this.validate(key, property, value) && !property.assign?.(this, value))
          this.change({ [key]: value }, property.affects ?? 0);
      },
    });
  }
}

/** An array or a plain object may have been edited in place, so assigning the same one again is a change. */
function isEditable(value: unknown): boolean {
  return typeof value === 'object' && (Array.isArray(value) || value?.constructor === Object);
}

function deepCopy<Value>(value: Value): Value {
  if (!isEditable(value)) return value;
  const copy = (Array.isArray(value) ? [] : {}) as Value;
  for (const key in value) copy[key] = deepCopy(value[key]);
  return copy;
}

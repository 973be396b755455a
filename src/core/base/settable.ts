import { type Checks, check, checkOptions } from './checks';

/** An object whose properties are checked when assigned, and which hears of each change. */
export class Settable<T extends object> {
  /** @internal The current values, to read without an accessor's cost. */
  readonly values: T;
  readonly #label: string;
  readonly #checks: Checks<T>;

  constructor(label: string, checks: Checks<T>, values: T) {
    this.#label = label;
    this.#checks = checks;
    this.values = values;
  }

  /** Assigns several properties: all of them, or none if one is wrong. */
  set(properties: Partial<T>): this {
    return this.accept(checkOptions(this.#label, properties, this.#checks));
  }

  /** @internal The same for properties that have been checked. */
  accept(checked: Partial<T>): this {
    this.vet(checked);
    Object.assign(this.values, checked);
    this.changed(checked);
    return this;
  }

  /** May refuse values that are well formed but wrong for this object. */
  protected vet(_properties: Partial<T>): void {}

  protected changed(_properties: Partial<T>): void {}
}

/** A base class with an accessor for each of `checks`. Its constructor takes the first values. */
export function settable<T extends object>(label: string, checks: Checks<T>): new (values: T) => Settable<T> & T {
  class Base extends Settable<T> {
    constructor(values: T) {
      super(label, checks, values);
    }
  }
  for (const key of Object.keys(checks) as (keyof T & string)[]) {
    const name = `${label}: ${key}`;
    Object.defineProperty(Base.prototype, key, {
      get(this: Base): unknown {
        return this.values[key];
      },
      set(this: Base, value: unknown): void {
        if (value === this.values[key]) return;
        check(name, value, checks[key]);
        this.accept({ [key]: value } as Partial<T>);
      },
    });
  }
  return Base as new (
    values: T,
  ) => Base & T;
}

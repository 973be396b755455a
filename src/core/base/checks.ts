// Everything is checked here before it reaches the kernels, where a bad number could overwrite its neighbours.
import { MAX_EXTENT, MAX_Z } from './limits';

/** Returns a falsy result for a valid value. Otherwise it describes a valid one, to follow "must be" in an error. */
export type Check = (value: unknown) => string | undefined | false;
export type Checks<T> = { [K in keyof T]-?: Check };

export function refuse(message: string): never {
  throw new Error(message);
}

/** Runs `action`, and starts the message of any error with what it is about. */
export function labelErrors<T>(label: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    return refuse(`${label}: ${(error as Error).message}`);
  }
}

export function check(label: string, value: unknown, rule: Check): void {
  const expected = rule(value);
  if (expected) refuse(`${label} must be ${expected}, got ${describe(value)}.`);
}

/** Checks each option, and returns those that are defined. */
export function checkOptions<T extends object>(label: string, options: T, rules: Record<string, Check>): T {
  check(`${label}: options`, options, isObject);
  const defined: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(options)) {
    if (typeof rules[key] !== 'function' || key in Object.prototype) refuseOption(label, key, Object.keys(rules));
    if (value === undefined) continue;
    check(`${label}: ${key}`, value, rules[key]);
    defined[key] = value;
  }
  return defined as T;
}

export function refuseOption(label: string, key: string, known: string[]): never {
  return refuse(`${label}: unknown option "${key}". ${known.length ? `Use ${known.join(', ')}` : 'It takes none'}.`);
}

export type NoOptions = Record<string, never>;

/** For a call that takes no options but might be expected to. Anything but a plain object, such as an event, passes. */
export function checkNoOptions(label: string, options: unknown): void {
  if ((options as object | null)?.constructor === Object) checkOptions(label, options as object, {});
}

/** Refuses an object that lacks one of the required fields, or has a field that is wrong or unknown. */
export function checkRecord<T extends object>(
  label: string,
  record: T,
  required: Record<string, Check>,
  all = required,
): T {
  const checked = checkOptions(label, record, all);
  for (const key in required) if (!(key in checked)) check(`${label}: ${key}`, undefined, required[key]);
  return checked;
}

/** Refuses a list in which two items have the same value of a field. */
export function checkUnique<T>(kind: string, list: T[], key: keyof T & string): void {
  if (new Set(list.map((item) => item[key])).size < list.length) refuse(`each ${kind} needs its own ${key}.`);
}

export function between(low: number, high: number): Check {
  return (value) => !(typeof value === 'number' && value >= low && value <= high) && `a number from ${low} to ${high}`;
}

export function wholeBetween(low: number, high: number): Check {
  const isInRange = between(low, high);
  return (value) => (!Number.isInteger(value) || isInRange(value)) && `a whole number from ${low} to ${high}`;
}

export function oneOf(...choices: unknown[]): Check {
  return (value) => !choices.includes(value) && `one of ${choices.map(describe).join(', ')}`;
}

export function either(first: Check, second: Check): Check {
  return (value) => first(value) && second(value) && `${first(value)} or ${second(value)}`;
}

export function orNull(rule: Check): Check {
  return (value) => value !== null && rule(value);
}

export function pairOf(rule: Check): Check {
  return (value) => {
    const wrong = Array.isArray(value) && value.length === 2 ? rule(value[0]) || rule(value[1]) : rule(undefined);
    return wrong && `a pair, each ${wrong}`;
  };
}

export function listOf(rule: Check, least = 0): Check {
  return (value) => {
    const fits = Array.isArray(value) && value.length >= least && value.findIndex((item) => rule(item)) < 0;
    return !fits && `an array, each ${rule(Symbol())}`;
  };
}

/** An array of at most so many items, of any kind. */
export function listUpTo(most: number): Check {
  return (value) => !(Array.isArray(value) && value.length <= most) && `an array of at most ${most}`;
}

/** One value, or an array of them for a seed to choose from. */
export function choiceOf(rule: Check): Check {
  return either(rule, listOf(rule, 1));
}

/** An object with at least these fields. */
export function fields(rules: Record<string, Check>): Check {
  return (value) => {
    const key = Object.keys(rules).find((name) => rules[name]((value as Record<string, unknown> | null)?.[name]));
    return key && `{ ${Object.keys(rules).join(', ')} } where ${key} is ${rules[key](Symbol())}`;
  };
}

export const anything: Check = () => false;
export const isBoolean = oneOf(true, false);
export const isFiniteNumber: Check = (value) => !Number.isFinite(value) && 'a finite number';
export const isString: Check = (value) => typeof value !== 'string' && 'a string';
export const isFunction: Check = (value) => typeof value !== 'function' && 'a function';
export const isObject: Check = (value) => (typeof value !== 'object' || !value) && 'an object';
export const isSeed = wholeBetween(Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
export const isId = wholeBetween(1, 2 ** 31 - 2);
export const isShare = between(0, 1);
export const isCoordinate = between(-MAX_EXTENT, MAX_EXTENT);
export const isCell = wholeBetween(-MAX_EXTENT, MAX_EXTENT);
export const isHeight = between(-MAX_Z, MAX_Z);
export const POSITION_CHECKS = { x: isCoordinate, y: isCoordinate };
export const isPoint = fields(POSITION_CHECKS);

function describe(value: unknown, nested?: unknown): string {
  if (typeof value === 'string') return `"${value.slice(0, 60)}"`;
  if (typeof value !== 'object' || !value)
    return typeof value === 'function' ? 'a function, not its result' : String(value);
  if (nested === true) return '…';
  if (Array.isArray(value) && value.length < 5) return `[${value.map((item) => describe(item, true)).join(', ')}]`;
  // The browser's classes have tags. The names of the engine's own are lost to the minifier.
  const tag = Object.prototype.toString.call(value).slice(8, -1);
  if (tag !== 'Object') return tag;
  const { name } = value as { name?: unknown };
  if (value.constructor !== Object) return name ? `an object named ${describe(name, true)}` : 'an object';
  const entries = Object.entries(value).slice(0, 5);
  return `{ ${entries.map(([key, item]) => `${key}: ${describe(item, true)}`).join(', ')} }`;
}

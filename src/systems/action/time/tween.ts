import { between, check, checkOptions, either, isFunction, isObject, oneOf, refuse } from '../../../core/base/checks';
import { clamp } from '../../../core/base/math';
import { Settable } from '../../../core/base/properties';
import { EASINGS, type Easing } from './easing';
import { type Interpolation, interpolate } from './interpolation';

export interface TweenOptions {
  /** Seconds (0.3). */
  duration?: number;
  /** A name, or a function from the share of the time to the share of the way ('linear'). */
  ease?: keyof typeof EASINGS | Easing;
  /** Seconds before it starts (0). */
  delay?: number;
}

/** Resolves to whether it reached its end. */
export interface Tween extends Promise<boolean> {
  /** Leaves the values where they are. */
  cancel(): void;
}

type Fields = Record<string, unknown>;

/** Moves some properties of one object. */
export class Motion {
  readonly target: Fields;
  readonly promise: Tween;
  isOver = false;
  /** Undefined until its delay has passed. */
  tracks?: Map<string, Interpolation>;
  readonly #values: Fields;
  readonly #duration: number;
  readonly #ease: Easing;
  #seconds: number;
  #resolve!: (reachedEnd: boolean) => void;

  constructor(target: object, values: object, options: TweenOptions) {
    check('tween: the target', target, isObject);
    check('tween: the values', values, isObject);
    const isSeconds = between(0, 1e9);
    const rules = { duration: isSeconds, delay: isSeconds, ease: either(oneOf(...Object.keys(EASINGS)), isFunction) };
    const { duration = 0.3, delay = 0, ease = 'linear' } = checkOptions('tween', options, rules);
    this.target = target as Fields;
    this.#values = { ...values };
    this.#duration = duration;
    this.#ease = typeof ease === 'function' ? ease : EASINGS[ease];
    this.#seconds = -delay;
    this.#findTracks();
    const promise = new Promise<boolean>((resolve) => {
      this.#resolve = resolve;
    });
    this.promise = Object.assign(promise, { cancel: () => this.end(false) });
  }

  /** Returns whether its delay has ended in these seconds. It then sets out from the values that the target has now. */
  advance(seconds: number): boolean {
    this.#seconds += seconds;
    if (this.tracks || this.#seconds < 0) return false;
    this.tracks = this.#findTracks();
    return true;
  }

  /** Assigns the values for its present time. */
  apply(): void {
    const { target, tracks } = this;
    if (!tracks) return;
    // The margin keeps rounding errors in summed steps from adding a step.
    if (this.#seconds >= this.#duration - 1e-9) {
      for (const key of tracks.keys()) target[key] = this.#values[key];
      this.end(true);
      return;
    }
    const share = this.#ease(this.#seconds / this.#duration);
    if (!Number.isFinite(share)) refuse(`tween: ease must return a finite number, got ${share}.`);
    const within = clamp(share, 0, 1);
    for (const [key, valueAt] of tracks) {
      const value = valueAt(share);
      // An overshoot is left out where the property would refuse it.
      target[key] = share !== within && ruleOf(target, key)?.(value) ? valueAt(within) : value;
    }
  }

  /** Leaves to a later tween the properties that both move. */
  yieldTo(later: Motion): void {
    if (!this.tracks?.size) return;
    for (const key of later.tracks?.keys() ?? []) this.tracks.delete(key);
    if (!this.tracks.size) this.end(false);
  }

  end(reachedEnd: boolean): void {
    this.isOver = true;
    this.#resolve(reachedEnd);
  }

  #findTracks(): Map<string, Interpolation> {
    const tracks = new Map<string, Interpolation>();
    for (const [key, to] of Object.entries(this.#values)) {
      const from = this.target[key];
      const rule = ruleOf(this.target, key);
      const track = interpolate(key, from, to);
      check(`tween: the target's ${key}`, from, () => !interpolate(key, from, from) && 'a number or a colour');
      if (isReadOnly(this.target, key))
        refuse(`tween: the target's ${key} is read-only. Tween a property that can be assigned.`);
      if (rule) check(`tween: ${key}`, to, rule);
      check(`tween: ${key}`, to, () => !track && (typeof from === 'number' ? 'a finite number' : `like ${from}`));
      tracks.set(key, track as Interpolation);
    }
    return tracks;
  }
}

function isReadOnly(target: object | null, key: string): boolean {
  if (!target) return false;
  const found = Object.getOwnPropertyDescriptor(target, key);
  return found ? !found.writable && !found.set : isReadOnly(Object.getPrototypeOf(target), key);
}

/** The check of one of the engine's own properties. */
function ruleOf(target: object, key: string): ((value: unknown) => string | false | undefined) | undefined {
  return target instanceof Settable ? target.table.properties[key]?.check : undefined;
}

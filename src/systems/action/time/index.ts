// Pause, slow motion and tweens.
import type { SaveReader, System, SystemState, World } from '../../../core';
import { between, check, checkRecord } from '../../../core/base/checks';
import { callSafely } from '../../../core/base/events';
import { Settable } from '../../../core/base/properties';
import type { Engine } from '../../../core/engine';
import { Lamp } from '../../../core/light/lamps';
import { Motion, type Tween, type TweenOptions } from './tween';

export type { Easing } from './easing';
export type { Tween, TweenOptions } from './tween';

interface SavedTime {
  timeScale: number;
}

const isTimeScale = /* @__PURE__ */ between(0, 100);

class Time implements SystemState<SavedTime | undefined> {
  readonly #engine: Engine;
  /** Each target's tweens, in order of creation. */
  readonly #motions = new Map<object, Motion[]>();

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  tween(target: object, values: object, options: TweenOptions = {}): Tween {
    const motion = new Motion(target, values, options);
    if (this.#isGone(target)) motion.end(false);
    else {
      this.#motions.set(target, [...(this.#motions.get(target) ?? []), motion]);
      this.#advance(motion, 0);
    }
    return motion.promise;
  }

  step(seconds: number): void {
    if (!this.#motions.size) return;
    for (const motion of [...this.#motions.values()].flat()) {
      if (this.#isGone(motion.target)) motion.end(false);
      if (motion.isOver) continue;
      try {
        this.#advance(motion, seconds);
        motion.apply();
      } catch (error) {
        motion.end(false);
        callSafely(() => {
          throw error;
        });
      }
    }
    for (const [target, motions] of this.#motions) {
      if (!motions.some(({ isOver }) => isOver)) continue;
      const live = motions.filter(({ isOver }) => !isOver);
      if (live.length) this.#motions.set(target, live);
      else this.#motions.delete(target);
    }
  }

  /** A tween must not overwrite what a save brings back. Those of the game's own objects, and of layers, go on. */
  clear(): void {
    const layers: object[] = Object.values(this.#engine.screen.layers);
    this.#endWhere((target) => target instanceof Settable && !layers.includes(target));
  }

  save(): SavedTime | undefined {
    const { timeScale } = this.#engine;
    return timeScale === 1 ? undefined : { timeScale };
  }

  load(saved: SavedTime = { timeScale: 1 }, reader: SaveReader): () => void {
    const { timeScale } = checkRecord('time', saved, { timeScale: isTimeScale });
    return () => {
      if (!reader.isReturn) this.#engine.timeScale = timeScale;
    };
  }

  destroy(): void {
    this.#endWhere(() => true);
  }

  #advance(motion: Motion, seconds: number): void {
    if (!motion.advance(seconds)) return;
    for (const other of this.#motions.get(motion.target) ?? []) if (other !== motion) other.yieldTo(motion);
  }

  #isGone(target: object): boolean {
    if (target instanceof Lamp) return !this.#engine.lamps.all.has(target);
    return (target as { removed?: unknown }).removed === true;
  }

  #endWhere(isEnded: (target: object) => boolean): void {
    for (const [target, motions] of this.#motions) {
      if (!isEnded(target)) continue;
      for (const motion of motions) motion.end(false);
      this.#motions.delete(target);
    }
  }
}

const worldMembers = {
  /** Multiplies the seconds of `start`'s loop. At 0 the world is paused, and still draws and takes input. */
  get timeScale(): number {
    return this.engine.timeScale;
  },

  set timeScale(scale: number) {
    check('world: timeScale', scale, isTimeScale);
    this.engine.timeScale = scale;
  },

  /** Moves numbers and colours of any object to these values, as the world steps. */
  tween<Target extends object>(target: Target, values: Partial<Target>, options?: TweenOptions): Tween {
    return this.system(time).tween(target, values, options);
  },
} satisfies ThisType<World>;

export const time: System<Time> = {
  name: 'action/time',
  create: (world) => new Time(world.engine),
  adds: { world: worldMembers },
};

type WorldMembers = typeof worldMembers;
declare module '../../../core' {
  interface World extends WorldMembers {}
}

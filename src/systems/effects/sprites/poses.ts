import { bytesOf, type Sprite } from '../../../core/art/sprite';
import { wrap } from '../../../core/base/math';
import type { Stage } from '../../../core/scene/stage';
import { Pose } from './pose';

/** A scale is rounded to at least this many steps a unit, and to one for each pixel of a larger picture. */
const SCALE_STEPS = 128;
const MOST_STEPS = 1024;
/** Poses that nothing shows are freed once this much has been made since, as a short cycle soon needs them again. */
const SWEEP_BYTES = 8 << 20;
/** A sweep looks at every pose, so it also waits for this much for each. */
const SWEEP_BYTES_EACH = 256;
/** They are freed after this many steps and frames in any case. */
const SWEEP_EVERY = 256;
/** When memory has grown by this much, the pixels of all poses are dropped, and those in view are made again. */
const GROWTH_BYTES = 128 << 20;
/** A tween on a picture of more pixels than this is not worth sharing. */
export const LARGEST_SHARED = 128 * 128;

/**
 * A world's poses. Those that show the same sprite in the same way share one. An entity whose angle or size keeps
 * changing gets one of its own, which is changed in place.
 */
export class Poses {
  readonly #stage: Stage;
  readonly #all = new Set<Pose>();
  readonly #shared = new Map<Sprite, Map<number, Pose>>();
  #madeBytes = 0;
  #age = 0;
  /** The memory in use at which pixels are dropped, or 0 until a frame has shown what the view needs. */
  #memoryLimit = 0;
  #usedAfterDrop = 0;

  constructor(stage: Stage) {
    this.#stage = stage;
  }

  /**
   * A sprite in a pose: see `Pose.set`. Unless it is flat, it is drawn as an upright. `shown` is the sprite that the
   * result is to replace on one instance, and may be changed and returned. Take a reference with `swap` before asking
   * for another.
   */
  of(source: Sprite, scaleX: number, scaleY: number, degrees: number, shown?: unknown, onScreen = false): Pose {
    const { width, height } = source.bounds;
    const steps = Math.min(Math.max(SCALE_STEPS, 1 << (32 - Math.clz32(Math.max(width, height) - 1))), MOST_STEPS);
    const stepsX = Math.max(steps / SCALE_STEPS, Math.round(scaleX * steps));
    const stepsY = Math.max(steps / SCALE_STEPS, Math.round(scaleY * steps));
    // One step of the angle moves the farthest pixel by about one.
    const perDegree = Math.min(Math.ceil((source.reach * Math.max(stepsX, stepsY)) / steps / 57) || 1, 64);
    const turn = degrees && wrap(Math.round((degrees % 360) * perDegree), 360 * perDegree);
    // The usual keys are small integers, which a map finds sooner.
    const key = stepsX === stepsY ? stepsX * 32768 + turn : -((stepsX * 131072 + stepsY) * 32768 + turn);
    const old = shown instanceof Pose && shown.source === source ? shown : undefined;
    if (old?.key === key) return old;
    const known = old?.isOwned ? old : this.#shared.get(source)?.get(key);
    if (known && known !== old) {
      known.isReused = true;
      return known;
    }

    const pose = known ?? this.#add(source);
    pose.set(stepsX / steps, stepsY / steps, turn / perDegree, onScreen);
    pose.key = key;
    if (known) {
      this.#noteFreed();
      return pose;
    }
    this.#madeBytes += bytesOf(pose.bounds);
    pose.isOwned =
      !!old && (turn !== 0 || stepsX !== stepsY || pose.bounds.width * pose.bounds.height > LARGEST_SHARED);
    if (!pose.isOwned) this.#shared.set(source, (this.#shared.get(source) ?? new Map()).set(key, pose));
    return pose;
  }

  /** Frees what is no longer shown, and what is shown but has left the view. */
  trim(): void {
    if (!this.#all.size) return;
    if (++this.#age > SWEEP_EVERY) this.#sweep();
    const { kernels } = this.#stage.heap;
    const used = kernels.bytesInUse();
    if (!this.#memoryLimit && used > this.#usedAfterDrop) this.#memoryLimit = used + GROWTH_BYTES;
    if (!this.#memoryLimit || used < this.#memoryLimit) return;
    for (const pose of this.#all) pose.empty();
    this.#memoryLimit = 0;
    this.#usedAfterDrop = kernels.bytesInUse();
    this.#noteFreed();
  }

  #add(source: Sprite): Pose {
    const pose = new Pose(this.#stage, source);
    if (this.#madeBytes > SWEEP_BYTES + SWEEP_BYTES_EACH * this.#all.size) this.#sweep();
    this.#all.add(pose);
    return pose;
  }

  #sweep(): void {
    for (const pose of this.#all) {
      const { isReused } = pose;
      pose.isReused = false;
      if (pose.users > 1 || isReused) continue;
      const shared = this.#shared.get(pose.source);
      if (shared?.get(pose.key) === pose && shared.delete(pose.key) && !shared.size) this.#shared.delete(pose.source);
      this.#all.delete(pose);
      pose.release();
      this.#noteFreed();
    }
    this.#madeBytes = this.#age = 0;
  }

  /** The last frame's draws may now point at nothing. */
  #noteFreed(): void {
    const { heap, sprites } = this.#stage;
    sprites.freedSinceFrame = heap.changed = true;
  }
}

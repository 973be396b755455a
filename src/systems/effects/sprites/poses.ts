// Posed sprites: sprites that the kernels turn and scale as they draw them. See assembly/art/posed.ts.
import type { Geometry } from '../../../core/art/geometry';
import { bytesOf, type Recipe, type Sprite } from '../../../core/art/sprite';
import { MAX_FOOTPRINT } from '../../../core/base/limits';
import { wrap } from '../../../core/base/math';
import type { Rectangle } from '../../../core/base/projection';
import type { Stage } from '../../../core/scene/stage';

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
/** Leaves out of a rectangle the row that a rounding error would add. */
const SLACK = 1e-6;

/** What stands in for a sprite while it is turned or scaled. It shares its source's pixels. */
class Pose {
  /** It starts with the cache's own reference, so the cache of sprites never counts it as idle. */
  users = 1;
  readonly address: number;
  readonly bounds: Rectangle;
  outline?: Pose;
  #geometry?: Geometry;
  readonly #alongX: number;
  readonly #alongY: number;

  constructor(
    stage: Stage,
    readonly source: Sprite,
    readonly key: number,
    scaleX: number,
    readonly scaleY: number,
    degrees: number,
    onScreen: boolean,
  ) {
    const { isometric, tileWidth, tileHeight } = stage.projection;
    const { shape, footprint } = source.geometry;
    const radians = (degrees * Math.PI) / 180;
    const isSquare = degrees % 90 === 0;
    const cos = isSquare ? Math.round(Math.cos(radians)) : Math.cos(radians);
    const sin = isSquare ? Math.round(Math.sin(radians)) : Math.sin(radians);
    // Flat art turns on the ground, which the view foreshortens.
    const depth = shape === 'flat' && !onScreen ? tileHeight / tileWidth : 1;
    const a = cos * scaleX;
    const b = sin * scaleX * depth;
    const c = (-sin * scaleY) / depth;
    const d = cos * scaleY;
    const { x, y, width, height } = source.bounds;
    const centreX = a * (x + width / 2) + c * (y + height / 2);
    const centreY = b * (x + width / 2) + d * (y + height / 2);
    const halfX = (Math.abs(a) * width + Math.abs(c) * height) / 2 - SLACK;
    const halfY = (Math.abs(b) * width + Math.abs(d) * height) / 2 - SLACK;
    const left = Math.floor(centreX - halfX);
    const top = Math.floor(centreY - halfY);
    const across = Math.ceil(centreX + halfX) - left;
    const down = Math.ceil(centreY + halfY) - top;
    this.bounds = { x: left, y: top, width: across, height: down };
    this.#alongX = Math.min(scaleX, MAX_FOOTPRINT / footprint[0]);
    this.#alongY = Math.min(isometric || shape === 'upright' ? scaleX : scaleY, MAX_FOOTPRINT / footprint[1]);
    const bytes = bytesOf(this.bounds);
    if (bytes > SWEEP_BYTES) stage.heap.checkRoom(bytes);
    // biome-ignore format: a rectangle, a matrix and three factors.
    this.address = stage.heap.kernels.createPosedSprite(
      source.address, left, top, across, down, a, b, c, d, this.#alongX, this.#alongY, scaleY,
    );
  }

  /** Turning a picture leaves its volume as it was. */
  get geometry(): Geometry {
    if (this.#geometry) return this.#geometry;
    const { shape, walkable, footprint } = this.source.geometry;
    const scaled: Geometry['footprint'] = [footprint[0] * this.#alongX, footprint[1] * this.#alongY];
    this.#geometry = { shape, walkable, anchor: [0, 0], footprint: scaled };
    return this.#geometry;
  }

  get isBillboard(): boolean {
    return this.source.isBillboard;
  }

  get top(): number {
    return this.source.top * this.scaleY;
  }

  get peak(): number {
    return Math.ceil(this.source.peak * this.scaleY);
  }

  get reach(): number {
    const { x, y, width, height } = this.bounds;
    return Math.max(-x, -y, x + width, y + height);
  }

  get recipe(): Recipe {
    return this.source.recipe;
  }
}

/** A world's poses. Those that show the same sprite in the same way share one. */
export class Poses {
  readonly #stage: Stage;
  readonly #bySource = new Map<Sprite, Map<number, Pose>>();
  #count = 0;
  #madeBytes = 0;
  #age = 0;
  /** The memory in use at which pixels are dropped, or 0 until a frame has shown what the view needs. */
  #memoryLimit = 0;
  #usedAfterDrop = 0;

  constructor(stage: Stage) {
    this.#stage = stage;
  }

  /**
   * A sprite scaled along its own axes, and then turned clockwise. A flat one turns on the ground, unless it is always
   * asked for `onScreen`. Any other is drawn as an upright. Take a reference with `swap` before asking for another.
   */
  of(source: Sprite, scaleX: number, scaleY: number, degrees: number, onScreen = false): Sprite {
    const { width, height } = source.bounds;
    const steps = Math.min(Math.max(SCALE_STEPS, 1 << (32 - Math.clz32(Math.max(width, height) - 1))), MOST_STEPS);
    const stepsX = Math.max(steps / SCALE_STEPS, Math.round(scaleX * steps));
    const stepsY = Math.max(steps / SCALE_STEPS, Math.round(scaleY * steps));
    // One step of the angle moves the farthest pixel by about one.
    const perDegree = Math.min(Math.ceil((source.reach * Math.max(stepsX, stepsY)) / steps / 57) || 1, 64);
    const turn = degrees && wrap(Math.round((degrees % 360) * perDegree), 360 * perDegree);
    // The usual keys are small integers, which a map finds sooner.
    const key = stepsX === stepsY ? stepsX * 32768 + turn : -((stepsX * 131072 + stepsY) * 32768 + turn);
    const known = this.#bySource.get(source)?.get(key);
    if (known) return known as unknown as Sprite;

    const { sprites } = this.#stage;
    const pose = new Pose(this.#stage, source, key, stepsX / steps, stepsY / steps, turn / perDegree, onScreen);
    sprites.swap(undefined, source);
    if (this.#madeBytes > SWEEP_BYTES + SWEEP_BYTES_EACH * this.#count) this.#sweep();
    const poses = this.#bySource.get(source) ?? new Map<number, Pose>();
    if (!poses.size) this.#bySource.set(source, poses);
    poses.set(key, pose);
    this.#count++;
    this.#madeBytes += bytesOf(pose.bounds);
    return pose as unknown as Sprite;
  }

  /** The ring round a sprite from `of`. It lasts as long as that does. */
  outlineOf(posed: Sprite): Sprite {
    const pose = posed as unknown as Pose;
    pose.outline ??= { users: 1, address: this.#stage.heap.kernels.createOutline(pose.address) } as Pose;
    return pose.outline as unknown as Sprite;
  }

  /** Frees what is no longer shown, and what is shown but has left the view. */
  trim(): void {
    if (!this.#count) return;
    if (++this.#age > SWEEP_EVERY) this.#sweep();
    const { heap, sprites } = this.#stage;
    const used = heap.kernels.bytesInUse();
    if (!this.#memoryLimit && used > this.#usedAfterDrop) this.#memoryLimit = used + GROWTH_BYTES;
    if (!this.#memoryLimit || used < this.#memoryLimit) return;
    for (const poses of this.#bySource.values()) {
      for (const { address, outline } of poses.values()) {
        heap.kernels.emptyPosedSprite(address);
        if (outline) heap.kernels.emptyPosedSprite(outline.address);
      }
    }
    this.#memoryLimit = 0;
    this.#usedAfterDrop = heap.kernels.bytesInUse();
    sprites.freedSinceFrame = heap.changed = true;
  }

  #sweep(): void {
    const { heap, sprites } = this.#stage;
    const { kernels } = heap;
    for (const [source, poses] of this.#bySource) {
      for (const pose of poses.values()) {
        if (pose.users > 1) continue;
        if (pose.outline) kernels.releasePosedSprite(pose.outline.address);
        kernels.releasePosedSprite(pose.address);
        poses.delete(pose.key);
        sprites.swap(source, undefined);
        sprites.freedSinceFrame = heap.changed = true;
        this.#count--;
      }
      if (!poses.size) this.#bySource.delete(source);
    }
    this.#madeBytes = this.#age = 0;
  }
}

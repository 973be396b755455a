import {
  INSTANCE_GROUND_Y,
  INSTANCE_ID,
  INSTANCE_LAYER,
  INSTANCE_LIFT,
  INSTANCE_ORDER,
  INSTANCE_OUTLINE,
  INSTANCE_PIXEL_X,
  INSTANCE_QUEUED_BYTE,
  INSTANCE_SHADOW,
  INSTANCE_SPRITE,
  INSTANCE_TINT,
  INSTANCE_X,
  INSTANCE_Y,
  INSTANCE_Z,
  LAYER_SHIFT_X,
  LAYER_SHIFT_Y,
  QUEUE,
  QUEUE_COUNT,
} from '../../../assembly/layout';
import type { Sprite } from '../art/sprite';
import { WHITE } from '../base/color';
import type { Rectangle } from '../base/projection';
import type { Heap } from '../wasm/heap';
import type { Stage } from './stage';

/** Something placed freely in the world, as the kernels see it: an entity, a highlight or a falling leaf. */
export class Instance {
  sprite?: Sprite;
  #shadow?: Sprite;
  #outline?: Sprite;
  /** 0 once released, after which writes do nothing. */
  #address: number;
  readonly #stage: Stage;
  readonly #heap: Heap;
  readonly #queue: number;
  readonly #queueCount: number;

  /** The greater `order` wins ties. It needs a sprite before the kernels next run. */
  constructor(stage: Stage, order: number, id = 0) {
    const { heap } = stage;
    this.#stage = stage;
    this.#heap = heap;
    this.#queue = heap.field(QUEUE);
    this.#queueCount = heap.field(QUEUE_COUNT);
    this.#address = stage.allocateInstance();
    heap.setDouble(this.#address + INSTANCE_ORDER, order);
    heap.setInt(this.#address + INSTANCE_ID, id);
    this.set(INSTANCE_TINT, WHITE);
  }

  get released(): boolean {
    return !this.#address;
  }

  /** Its anchor's height. */
  get z(): number {
    const { kernels } = this.#heap;
    kernels.flushDirtyInstances();
    return kernels.resolveElevation(this.#address);
  }

  /** Its visible pixels, in the world's pixels. */
  get bounds(): Rectangle {
    const { x, y, width, height } = (this.sprite as Sprite).bounds;
    const heap = this.#heap;
    const layer = heap.int(this.#address + INSTANCE_LAYER);
    const anchorY = this.anchorY + (layer && heap.int(layer + LAYER_SHIFT_Y));
    return {
      x: x + heap.int(this.#address + INSTANCE_PIXEL_X) + (layer && heap.int(layer + LAYER_SHIFT_X)),
      y: y + anchorY,
      width,
      height,
    };
  }

  /** The row of the world's pixels that its anchor is drawn on. */
  get anchorY(): number {
    const heap = this.#heap;
    heap.kernels.flushDirtyInstances();
    heap.kernels.resolveElevation(this.#address);
    return heap.int(this.#address + INSTANCE_GROUND_Y) - heap.int(this.#address + INSTANCE_Z);
  }

  /** A crowd calls this for every member on every frame. */
  moveTo(x: number, y: number): void {
    const { view } = this.#heap;
    if (!this.#address) return;
    view.setFloat64(this.#address + INSTANCE_X, x, true);
    view.setFloat64(this.#address + INSTANCE_Y, y, true);
    this.#enqueue(view);
  }

  lift(pixels: number): void {
    if (!this.#address) return;
    this.#heap.setDouble(this.#address + INSTANCE_LIFT, pixels);
    this.#enqueue(this.#heap.view);
  }

  set(field: number, value: number): void {
    const { view } = this.#heap;
    if (!this.#address) return;
    view.setInt32(this.#address + field, value, true);
    this.#enqueue(view);
  }

  show(sprite: Sprite | undefined): void {
    this.sprite = this.#hold(INSTANCE_SPRITE, this.sprite, sprite);
  }

  cast(shadow: Sprite | undefined): void {
    this.#shadow = this.#hold(INSTANCE_SHADOW, this.#shadow, shadow);
  }

  outline(ring: Sprite | undefined): void {
    this.#outline = this.#hold(INSTANCE_OUTLINE, this.#outline, ring);
  }

  release(): void {
    if (!this.#address) return;
    this.#stage.releaseInstance(this.#address);
    this.#address = 0;
    for (const sprite of [this.sprite, this.#shadow, this.#outline]) this.#stage.sprites.swap(sprite, undefined);
  }

  #hold(field: number, old: Sprite | undefined, sprite: Sprite | undefined): Sprite | undefined {
    if (old === sprite || !this.#address) return old;
    this.set(field, sprite?.address ?? 0);
    return this.#stage.sprites.swap(old, sprite);
  }

  #enqueue(view: DataView): void {
    if (view.getUint8(this.#address + INSTANCE_QUEUED_BYTE)) return;
    const count = view.getInt32(this.#queueCount, true);
    view.setUint8(this.#address + INSTANCE_QUEUED_BYTE, 1);
    view.setInt32(view.getInt32(this.#queue, true) + 4 * count, this.#address, true);
    view.setInt32(this.#queueCount, count + 1, true);
    this.#heap.changed = true;
  }
}

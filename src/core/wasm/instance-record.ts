import {
  INSTANCE_BYTES,
  INSTANCE_FLAGS,
  INSTANCE_GLOW,
  INSTANCE_GROUND_Y,
  INSTANCE_ID,
  INSTANCE_LAYER,
  INSTANCE_LEVEL,
  INSTANCE_LIFT,
  INSTANCE_OPENING_RADIUS,
  INSTANCE_ORDER,
  INSTANCE_OUTLINE,
  INSTANCE_OUTLINE_TINT,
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
import { WHITE } from '../base/color';
import type { Point } from '../base/projection';
import type { Heap } from './heap';

/** Allocates instances, and keeps room for all of them in the queue of dirty ones. */
export class InstancePool {
  #count = 0;
  #queueCapacity = 0;

  constructor(readonly heap: Heap) {}

  allocate(): number {
    const { heap } = this;
    heap.checkRoom(INSTANCE_BYTES);
    if (++this.#count > this.#queueCapacity) {
      this.#queueCapacity = 2 * this.#count;
      heap.resize(heap.field(QUEUE), 4 * this.#queueCapacity, 4 * heap.setting(QUEUE_COUNT));
    }
    return heap.allocate(INSTANCE_BYTES);
  }

  release(address: number): void {
    this.#count--;
    this.heap.kernels.releaseInstance(address);
    this.heap.changed = true;
  }
}

/**
 * One instance in the kernels' memory. A write that can change its chunk, its bounds or its elevation puts it on the
 * dirty queue; a change of colour does not.
 */
export class InstanceRecord {
  /** 0 once released, after which writes do nothing. */
  #address: number;
  /** As last written. The kernels add bits of their own to the stored word. */
  #flags = 0;
  readonly #pool: InstancePool;
  readonly #heap: Heap;
  readonly #queue: number;
  readonly #queueCount: number;

  /** The greater `order` wins ties. It needs a sprite before the kernels next run. */
  constructor(pool: InstancePool, order: number, id: number) {
    const { heap } = pool;
    this.#pool = pool;
    this.#heap = heap;
    this.#queue = heap.field(QUEUE);
    this.#queueCount = heap.field(QUEUE_COUNT);
    this.#address = pool.allocate();
    heap.setDouble(this.#address + INSTANCE_ORDER, order);
    heap.setInt(this.#address + INSTANCE_ID, id);
    this.setTint(WHITE);
    this.#enqueue(heap.view);
  }

  get released(): boolean {
    return !this.#address;
  }

  /** Its anchor's height. */
  get z(): number {
    return this.#resolveElevation();
  }

  /** Where its anchor is drawn, in the world's pixels. */
  get anchor(): Point {
    const heap = this.#heap;
    const address = this.#address;
    const layer = heap.int(address + INSTANCE_LAYER);
    this.#resolveElevation();
    const y = heap.int(address + INSTANCE_GROUND_Y) - heap.int(address + INSTANCE_Z);
    return {
      x: heap.int(address + INSTANCE_PIXEL_X) + (layer && heap.int(layer + LAYER_SHIFT_X)),
      y: y + (layer && heap.int(layer + LAYER_SHIFT_Y)),
    };
  }

  /** Takes tiles, and pixels of lift. A crowd calls this for every member on every frame. */
  moveTo(x: number, y: number, lift: number): void {
    const { view } = this.#heap;
    if (!this.#address) return;
    view.setFloat64(this.#address + INSTANCE_X, x, true);
    view.setFloat64(this.#address + INSTANCE_Y, y, true);
    view.setFloat64(this.#address + INSTANCE_LIFT, lift, true);
    this.#enqueue(view);
  }

  /** Draws its anchor on this pixel of the world until its elevation is next looked up. NaN leaves an axis as it is. */
  drawAt(x: number, y: number): void {
    this.#resolveElevation();
    if (!Number.isNaN(x)) this.write(INSTANCE_PIXEL_X, x | 0);
    if (!Number.isNaN(y)) this.write(INSTANCE_GROUND_Y, y + this.#heap.int(this.#address + INSTANCE_Z));
  }

  setLevel(index: number): void {
    if (this.write(INSTANCE_LEVEL, index)) this.#enqueue(this.#heap.view);
  }

  setFlags(flags: number): void {
    if (flags === this.#flags) return;
    this.#flags = flags;
    if (this.write(INSTANCE_FLAGS, flags)) this.#enqueue(this.#heap.view);
  }

  /** Takes the addresses of sprites, or 0. */
  setSprites(sprite: number, shadow: number, outline: number): void {
    const isNewSprite = this.write(INSTANCE_SPRITE, sprite);
    if (this.write(INSTANCE_SHADOW, shadow) || isNewSprite) this.#enqueue(this.#heap.view);
    this.write(INSTANCE_OUTLINE, outline);
  }

  /** Its alpha is the opacity. */
  setTint(color: number): void {
    this.write(INSTANCE_TINT, color);
  }

  /** Takes what `encodeGlow` gives, or 0 for all of its sprite's glow. */
  setGlow(glow: number): void {
    if (this.#address) this.#heap.bytes[this.#address + INSTANCE_GLOW] = glow;
    this.#heap.changed = true;
  }

  setOutlineTint(color: number): void {
    this.write(INSTANCE_OUTLINE_TINT, color);
  }

  /** Takes the address of the tile layer that paints it, or 0. */
  setLayer(address: number): void {
    this.write(INSTANCE_LAYER, address);
  }

  /** The see-through opening round it: a radius in pixels, and a strength from 0 to 1. */
  setOpening(radius: number, strength: number): void {
    // They are the two halves of one word.
    this.write(INSTANCE_OPENING_RADIUS, radius | (Math.round(strength * 256) << 16));
  }

  release(): void {
    if (!this.#address) return;
    this.#pool.release(this.#address);
    this.#address = 0;
  }

  #resolveElevation(): number {
    const { kernels } = this.#heap;
    kernels.flushDirtyInstances();
    return kernels.resolveElevation(this.#address);
  }

  /** Writes a word of the record. Returns whether it has changed. */
  write(field: number, value: number): boolean {
    const { view } = this.#heap;
    if (!this.#address || view.getInt32(this.#address + field, true) === value) return false;
    view.setInt32(this.#address + field, value, true);
    this.#heap.changed = true;
    return true;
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

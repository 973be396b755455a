import {
  GENERATION,
  GROUND_VERSION,
  LAMP_BYTES,
  LAMP_COUNT,
  LAMP_FLOOR,
  LAMP_GLARE,
  LAMP_GROUND_Y,
  LAMP_RADIUS,
  LAMP_RED,
  LAMP_SHARE,
  LAMP_WEIGHT,
  LAMP_X,
  LAMP_Z,
  LAMPS,
} from '../../../assembly/layout';
import { channelOf } from '../base/color';
import type { Heap } from './heap';

const ONE = 32767;

/** The lamps' records, which last from frame to frame. Lengths are in the world's pixels. */
export class LampList {
  #capacity = 0;
  #count = 0;
  #groundVersion = 0;

  constructor(readonly heap: Heap) {}

  /**
   * Starts a frame with so many lamps. `darkness` scales their light, from 0 to 1. Returns whether the ground has changed
   * under them.
   */
  begin(count: number, darkness: number): boolean {
    const { heap } = this;
    if (count > this.#capacity) {
      heap.resize(heap.field(LAMPS), 2 * count * LAMP_BYTES, this.#capacity * LAMP_BYTES);
      this.#capacity = 2 * count;
    }
    // Spare records stay in the list, so that the kernels release what they hold.
    while (this.#count > count) this.putOut(--this.#count);
    this.#count = count;
    heap.set(LAMP_COUNT, Math.max(count, heap.setting(LAMP_COUNT)));
    heap.set(LAMP_SHARE, count && darkness * ONE);
    if (count) heap.kernels.flushDirtyInstances();
    const before = this.#groundVersion;
    this.#groundVersion = heap.setting(GROUND_VERSION) + heap.setting(GENERATION);
    return before !== this.#groundVersion;
  }

  /** Nothing lower than `floor` is lit. */
  place(index: number, x: number, groundY: number, z: number, floor: number, radius: number): void {
    this.#write(index, LAMP_X, x);
    this.#write(index, LAMP_GROUND_Y, groundY);
    this.#write(index, LAMP_Z, z);
    this.#write(index, LAMP_FLOOR, floor);
    this.#write(index, LAMP_RADIUS, radius);
  }

  /** `glare` is the share of its light that brightens art past its own colours. */
  color(index: number, color: number, strength: number, flicker: number, glare: number): void {
    let weight = 0;
    for (let channel = 0; channel < 3; channel++) {
      weight += channelOf(color, channel) * strength;
      this.#write(index, LAMP_RED + 4 * channel, channelOf(color, channel) * strength * flicker);
    }
    this.#write(index, LAMP_WEIGHT, 16 * weight);
    this.#write(index, LAMP_GLARE, glare * ONE);
  }

  putOut(index: number): void {
    this.#write(index, LAMP_RADIUS, 0);
  }

  #write(index: number, field: number, value: number): void {
    this.heap.update(this.heap.setting(LAMPS) + index * LAMP_BYTES + field, Math.round(value));
  }
}

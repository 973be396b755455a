import {
  LAMP_BYTES,
  LAMP_COUNT,
  LAMP_FLOOR,
  LAMP_GROUND_Y,
  LAMP_RADIUS,
  LAMP_RED,
  LAMP_X,
  LAMP_Z,
  LAMPS,
} from '../../../assembly/layout';
import { channelOf } from '../base/color';
import type { Heap } from './heap';

/** The lamps that shine in a frame. Lengths are in the world's pixels. */
export class LampList {
  #capacity = 0;
  #count = 0;

  constructor(readonly heap: Heap) {}

  /** Starts a list of at most so many. */
  begin(most: number): void {
    this.#count = 0;
    if (most <= this.#capacity) return;
    this.#capacity = 2 * most;
    this.heap.resize(this.heap.field(LAMPS), this.#capacity * LAMP_BYTES);
  }

  /** Nothing lower than `floor` is lit. */
  add(x: number, groundY: number, z: number, floor: number, radius: number, color: number, strength: number): void {
    const { heap } = this;
    const lamp = heap.setting(LAMPS) + this.#count++ * LAMP_BYTES;
    heap.update(lamp + LAMP_X, Math.round(x));
    heap.update(lamp + LAMP_GROUND_Y, Math.round(groundY));
    heap.update(lamp + LAMP_Z, Math.round(z));
    heap.update(lamp + LAMP_FLOOR, floor);
    heap.update(lamp + LAMP_RADIUS, radius);
    for (let channel = 0; channel < 3; channel++) {
      heap.update(lamp + LAMP_RED + 4 * channel, Math.round(channelOf(color, channel) * strength));
    }
  }

  end(): void {
    this.heap.set(LAMP_COUNT, this.#count);
  }
}

import { callSafely } from '../base/events';
import { clamp } from '../base/math';

/** A longer gap between frames, from a hidden tab or a stall, counts as this many seconds. */
const LONGEST_STEP = 0.1;

/** Calls a function on every animation frame, with the seconds since the last. */
export class Loop {
  #request = 0;

  get running(): boolean {
    return this.#request !== 0;
  }

  start(frame: (seconds: number) => void): void {
    this.stop();
    let lastMs: number | undefined;
    const tick = (nowMs: number): void => {
      const seconds = clamp((nowMs - (lastMs ?? nowMs)) / 1000, 0, LONGEST_STEP);
      lastMs = nowMs;
      this.#request = requestAnimationFrame(tick);
      callSafely(frame, seconds);
    };
    this.#request = requestAnimationFrame(tick);
  }

  stop(): void {
    if (this.#request) cancelAnimationFrame(this.#request);
    this.#request = 0;
  }
}

// The day's light: in the sun, and under one and two steps of shade.
import { ONE, splat } from '../base/lanes';
import { setting } from '../base/settings';
import { LIT_RED, SHADE_RED } from '../layout';

/** As factors, for red, green and blue in turn. */
const FACTORS = memory.data(9 * 16, 16);
/** As darkness: four bytes for each channel, from two steps of shade up to none. */
const DARKNESS = memory.data(16, 16);
const IN_THE_SUN = memory.data<u8>([2, 6, 10, 14, 2, 6, 10, 14, 2, 6, 10, 14, 2, 6, 10, 14], 16);

/** Whether even what is in the sun is changed. */
export let tinted = false;

export function findTones(): void {
  tinted = false;
  for (let index = 0; index < 3; index++) {
    let factor = min(setting(LIT_RED + (index << 2)) << 7, ONE);
    if (factor !== ONE) tinted = true;
    for (let steps = 0; steps < 3; steps++) {
      v128.store(FACTORS + index * 48 + steps * 16, splat(factor));
      store<u8>(DARKNESS + (index << 2) + 2 - steps, (ONE - factor) >> 7);
      // Steps are multiples of eight, so that eighths of them add up exactly.
      factor -= (factor - ((factor * setting(SHADE_RED + (index << 2))) >> 8)) & ~7;
    }
  }
}

/** For four pixels whose bytes all hold minus their steps of shade. */
export function darknessOf(steps: v128): v128 {
  return i8x16.swizzle(v128.load(DARKNESS), i8x16.add(steps, v128.load(IN_THE_SUN)));
}

/** One channel's factors, where `once` and `twice` are how many eighths of each step of shade there are. */
export function toneOf(index: i32, once: v128, twice: v128): v128 {
  const tones = FACTORS + index * 48;
  const first = i16x8.shr_s(i16x8.sub(v128.load(tones), v128.load(tones, 16)), 3);
  const second = i16x8.shr_s(i16x8.sub(v128.load(tones, 16), v128.load(tones, 32)), 3);
  return i16x8.sub(v128.load(tones), i16x8.add(i16x8.mul(first, once), i16x8.mul(second, twice)));
}

// A table of where the sun's ray takes a pixel of each height, for the stamp under construction.
import { addressOf, BUFFER_BYTES, reserve } from '../base/heap';
import { round, roundUp } from '../base/math';
import { slideX, slideY } from '../base/projection';
import { shearX, shearY } from '../base/settings';
import { HEIGHT_SHIFT, STEEP } from '../layout';
import { toTexel } from './stamp-grid';

/** For each stored height, a landing for each of its samples: how far it slides, and its texel. */
const LANDINGS = memory.data(BUFFER_BYTES);
export const LANDING_X = 0; // i16
export const LANDING_Y = 2; // i16
export const LANDING_TEXEL = 4; // i16
export const LANDING_BYTES = 8;

/** Under a low sun one pixel's worth of wall stretches over several texels, so it has this many samples. */
export let samples = 1;

/** `share` is how far the shadow leans, and `least` is its least height, px. */
export function fillLandings(peak: i32, share: f64, least: f64): void {
  samples = roundUp(max(1, share * max(abs(shearX()), abs(shearY()))));
  const heights = (peak + 2) << HEIGHT_SHIFT;
  let landing = reserve(LANDINGS, heights * samples * LANDING_BYTES);
  for (let stored = 0; stored < heights; stored++) {
    for (let sample = 0; sample < samples; sample++, landing += LANDING_BYTES) {
      const spread = stored & STEEP ? (sample + 0.5) / samples - 0.5 : 0;
      const z = max(0, f64(stored & ~STEEP) / 4 + spread) * share;
      store<i16>(landing, round(slideX(z)), LANDING_X);
      store<i16>(landing, round(slideY(z) - spread * share), LANDING_Y);
      store<i16>(landing, toTexel(max(z, least)), LANDING_TEXEL);
    }
  }
}

export function landingsOf(stored: i32): usize {
  return addressOf(LANDINGS) + max(stored, 0) * samples * LANDING_BYTES;
}

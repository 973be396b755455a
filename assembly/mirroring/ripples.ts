// Ripples move each group of a reflection by a few pixels, and vary its strength. They follow the wind.
// The pattern is fixed to the world's pixels, so scrolling reuses it.
import { clamp, roundDown } from '../base/math';
import { SETTINGS, setting } from '../base/settings';
import { LOD, TILE_HEIGHT, WIND_GUST, WIND_TIME } from '../layout';

/** The most that ripples move a reflection, in the picture's pixels. */
export const RIPPLE_X = 6;
export const RIPPLE_Y = 4;

/**
 * Ripples move by whole pixels, so they look no smoother for more steps a second than this. Bands of 32 rows take their
 * steps in turn, which spreads the redrawing evenly over the frames.
 */
const STEPS_A_SECOND = 12;
const BAND_SHIFT = 5;
/** One turn of a sine, within ±127. */
const SINE = memory.data(256);

/** How far they move a reflection sideways, in sixteenths of a pixel of the picture. 0 in still air. */
export let rippleSize = 0;
/** What `findRipple` found: an offset in pixels, and a factor for the reflection's strength, where 256 is one. */
export let rippleX = 0;
export let rippleY = 0;
export let rippleShine = 0;

export function beginRipples(): void {
  const size = sqrt(f64(load<f32>(SETTINGS, WIND_GUST))) * 1.4 * clamp(setting(TILE_HEIGHT), 24, 64);
  rippleSize = min(i32(size) >> setting(LOD), RIPPLE_X << 4);
  if (!rippleSize || load<i8>(SINE, 64)) return;
  // Two parabolas stand in for a sine.
  for (let index = -128; index < 128; index++)
    store<i8>(SINE + (index & 255), (index * (128 - abs(index)) * 127) >> 12);
}

/** The step that the ripples have reached in a row of the picture. */
export function rippleStepAt(y: i32): i32 {
  const turn = f64(((y >> BAND_SHIFT) * 158) & 255) / 256;
  const steps = load<f64>(SETTINGS, WIND_TIME) * STEPS_A_SECOND + turn;
  return roundDown(steps - floor(steps / 256) * 256);
}

/** For the group that starts at this pixel of the picture. */
export function findRipple(x: i32, y: i32, step: i32): void {
  // A slow swell sways whole rows. Short waves run towards the viewer, along crests that a third wave bends.
  const swell = sine(y * 13 + (x >> 1) - step * 6);
  const bent = sine(x * 2 + y * 19 + step * 3) >> 1;
  const chop = sine(y * 71 + bent - step * 13);
  const cross = sine(y * 37 - x * 2 + step * 8);
  rippleX = ((swell * 3 + chop * 3) * rippleSize + 8192) >> 14;
  rippleY = clamp(((cross * 3 + chop * 2) * rippleSize + 8192) >> 14, -RIPPLE_Y, RIPPLE_Y);
  // Along a crest, the water shows its own colour in dashes. Each row has its own phase.
  const dash = sine(x * 5 + ((y * y * 0x9e37) >> 6) + step * 7);
  rippleShine = 256 - ((clamp(chop + dash - 90, 0, 100) * min(rippleSize, 32)) >> 4);
}

function sine(phase: i32): i32 {
  return load<i8>(SINE + (phase & 255));
}

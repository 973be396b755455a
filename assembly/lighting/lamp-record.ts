// The fields of a lamp's record that the kernels keep, after those that TypeScript writes.
//
// Lamplight is computed in 16-bit integers, on the ground without foreshortening, scaled so that a lamp's reach is ONE.
import { clamp, roundUp } from '../base/math';
import { setting, tileHeight, tileWidth } from '../base/settings';
import { groundYOf, xOf } from '../draws/draw';
import { LAMP_GROUND_Y, LAMP_KEPT, LAMP_RADIUS, LAMP_RED, LAMP_X, LOD } from '../layout';

/** Two slots: for scenery alone, and with characters. Each has a horizon map or 0, a list of blockers and their hash. */
export const SLOT_HASH = LAMP_KEPT; // u64
export const SLOT_HORIZON = LAMP_KEPT + 8;
export const SLOT_BLOCKERS = LAMP_KEPT + 12;
export const SLOT_SUM = LAMP_KEPT + 16; // u64, the hashes of this frame's blockers
export const SLOT_BYTES = 24;
/** The slot that has all its blockers: SLOT_BYTES if a character casts from it, and otherwise 0. */
export const LAMP_FULL_SLOT = LAMP_KEPT + 48;
/** The last draw that was tested against it. */
export const LAMP_VISITOR = LAMP_KEPT + 52;
// These are i16.
export const LAMP_SCALE_X = LAMP_KEPT + 56; // half the scale of a pixel, along x and upwards
export const LAMP_SCALE_Y = LAMP_KEPT + 58;
export const LAMP_REACH_X = LAMP_KEPT + 60; // px
export const LAMP_REACH_Y = LAMP_KEPT + 62;
export const LAMP_LAST_STEP = LAMP_KEPT + 66; // of its horizon maps
export const LAMP_STEP_SCALE = LAMP_KEPT + 68; // from half a distance to 128ths of a step
export const LAMP_DIRECTION_BITS = LAMP_KEPT + 70;
export const LAMP_COLOR = LAMP_KEPT + 72; // red, green and blue, where FULL_LIGHT lights art to its own colour
// These are the light cache's.
export const LAMP_KIND = LAMP_KEPT + 80; // u8
export const LAMP_HEAT = LAMP_KEPT + 81; // u8
export const LAMP_LAST_HASH = LAMP_KEPT + 84;

export const FULL_LIGHT = 512;
const HALF = 16384;

/** Derives the 16-bit fields from the radius and the colour. */
export function scaleLamp(lamp: usize): void {
  const radius = max(load<i32>(lamp, LAMP_RADIUS), 8);
  const scaleX = divideUp(HALF, radius);
  const scaleY = min(roundUp(scaleX * groundAspect()), HALF >> 1);
  // Steps are about three of the picture's pixels apart, and so are directions two thirds of the way out.
  const shown = radius >> setting(LOD);
  const lastStep = min((shown >> 1) + 1, 127);
  store<i16>(lamp, scaleX, LAMP_SCALE_X);
  store<i16>(lamp, scaleY, LAMP_SCALE_Y);
  store<i16>(lamp, divideUp(HALF, scaleX), LAMP_REACH_X);
  store<i16>(lamp, divideUp(HALF, scaleY), LAMP_REACH_Y);
  store<i16>(lamp, lastStep, LAMP_LAST_STEP);
  store<i16>(lamp, lastStep * 181, LAMP_STEP_SCALE);
  store<i16>(lamp, clamp(32 - clz(shown), 6, 9), LAMP_DIRECTION_BITS);
  const color = i32x4.shl(v128.load(lamp, LAMP_RED), 1);
  v128.store64_lane(lamp, i16x8.narrow_i32x4_s(color, color), 0, LAMP_COLOR);
}

function divideUp(dividend: i32, divisor: i32): i32 {
  return (dividend + divisor - 1) / divisor;
}

/** The view foreshortens the ground along y. Multiplying by this undoes it. */
export function groundAspect(): f64 {
  return tileWidth() / tileHeight();
}

/** The same, as this lamp's integers have it. */
export function aspectOf(lamp: usize): f64 {
  return f64(load<i16>(lamp, LAMP_SCALE_Y)) / load<i16>(lamp, LAMP_SCALE_X);
}

export function reachOf(lamp: usize): f64 {
  return load<i16>(lamp, LAMP_REACH_X);
}

export function squaredDistance(draw: usize, lamp: usize): f64 {
  const x = f64(xOf(draw) - load<i32>(lamp, LAMP_X));
  const y = f64(groundYOf(draw) - load<i32>(lamp, LAMP_GROUND_Y)) * aspectOf(lamp);
  return x * x + y * y;
}

/** The ground that it can light. */
export function groundOf(lamp: usize): v128 {
  return areaRound(lamp + LAMP_X, load<i16>(lamp, LAMP_REACH_X), load<i16>(lamp, LAMP_REACH_Y));
}

/** An area round the i32 x and y at an address: i32 left, top, right and bottom in the world's pixels, inclusive. */
export function areaRound(point: usize, across: i32, down: i32): v128 {
  return i32x4.add(v128.load64_splat(point), i32x4(-across, -down, across, down));
}

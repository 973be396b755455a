// Vector helpers. Lanes: eight pixels, one in each 16-bit lane. A mask has all bits set in the lanes that it selects.

import { NO_HEIGHT } from '../layout';
import { topBit } from './math';

export function splat(value: i32): v128 {
  return i16x8.splat(i16(value));
}

export function any(mask: v128): bool {
  return v128.any_true(mask);
}

export function choose(mask: v128, chosen: v128, otherwise: v128): v128 {
  return v128.bitselect(chosen, otherwise, mask);
}

export function storeWhere(address: usize, mask: v128, value: v128): void {
  v128.store(address, choose(mask, value, v128.load(address)));
}

export function lastLane(mask: v128): i32 {
  return topBit(i16x8.bitmask(mask));
}

export function laneIndices(): v128 {
  return i16x8(0, 1, 2, 3, 4, 5, 6, 7);
}

/** The mask of the lanes whose bits are set in the byte at an address. */
export function lanesOfBits(address: usize): v128 {
  const bits = i16x8(1, 2, 4, 8, 16, 32, 64, 128);
  return i16x8.eq(v128.and(v128.load8_splat(address), bits), bits);
}

export function lowBytes(lanes: v128): v128 {
  return v128.and(lanes, splat(255));
}

export function joinBytes(low: v128, high: v128): v128 {
  return v128.or(low, i16x8.shl(high, 8));
}

export function isCovered(heights: v128): v128 {
  return i16x8.gt_s(heights, splat(NO_HEIGHT));
}

/** Lanes whose lowest bit is set, such as the heights of a vertical face. */
export function isOdd(lanes: v128): v128 {
  return i16x8.shr_s(i16x8.shl(lanes, 15), 15);
}

/** A factor is a 15-bit fixed-point fraction, and this is 1. */
export const ONE = 32767;

export function scale(values: v128, factors: v128): v128 {
  return i16x8.q15mulr_sat_s(values, factors);
}

/** Bytes as factors: 255 is one. */
export function toFactors(bytes: v128): v128 {
  return v128.or(i16x8.shl(bytes, 7), i16x8.shr_u(bytes, 1));
}

export function lowFloats(lanes: v128): v128 {
  return f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_s(lanes));
}

export function highFloats(lanes: v128): v128 {
  return f32x4.convert_i32x4_s(i32x4.extend_high_i16x8_s(lanes));
}

export function floats(value: f64): v128 {
  return f32x4.splat(f32(value));
}

export function clampToUnit(values: v128): v128 {
  return f32x4.min(f32x4.max(values, floats(0)), floats(1));
}

export function fromFloats(low: v128, high: v128): v128 {
  return i16x8.narrow_i32x4_s(i32x4.trunc_sat_f32x4_s(low), i32x4.trunc_sat_f32x4_s(high));
}

/** Writes NO_HEIGHT to `count` heights, rounded up to whole groups. */
export function fillHeights(address: usize, count: i32): void {
  for (let at = address; at < address + (count << 1); at += 16) v128.store(at, splat(NO_HEIGHT));
}

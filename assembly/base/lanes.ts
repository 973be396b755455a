// Eight pixels at a time, one in each 16-bit lane. Colour is two vectors: red with green above it, and blue
// with alpha above it. One comparison of heights then masks colour, height and owner alike.
import { NO_HEIGHT } from '../layout';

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

export function firstLane(mask: v128): i32 {
  return ctz(i16x8.bitmask(mask));
}

export function laneIndices(): v128 {
  return i16x8(0, 1, 2, 3, 4, 5, 6, 7);
}

export function lowBytes(lanes: v128): v128 {
  return v128.and(lanes, splat(255));
}

export function highBytes(lanes: v128): v128 {
  return i16x8.shr_u(lanes, 8);
}

export function joinBytes(low: v128, high: v128): v128 {
  return v128.or(low, i16x8.shl(high, 8));
}

/** Bytes times factors of which 256 is one. */
export function scale(bytes: v128, factors: v128): v128 {
  return highBytes(i16x8.add(i16x8.mul(bytes, factors), splat(128)));
}

/** From `under` at alpha 0 to `over` at 255, rounded exactly. */
export function blend(over: v128, under: v128, alpha: v128): v128 {
  const sum = i16x8.add(i16x8.mul(over, alpha), i16x8.mul(under, v128.xor(alpha, splat(255))));
  const rounded = i16x8.add(sum, splat(128));
  return highBytes(i16x8.add(rounded, highBytes(rounded)));
}

/** One channel of an RGBA word. */
export function channel(color: i32, index: i32): i32 {
  return (color >>> (index << 3)) & 255;
}

/** The channel as a factor for `scale`. */
export function channelFactor(color: i32, index: i32): v128 {
  const value = channel(color, index);
  return splat(value + (value >> 7));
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

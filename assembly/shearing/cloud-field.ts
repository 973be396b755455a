// The pattern of the clouds: three octaves of value noise in a square that repeats, and how much of it lies below each value.
import { allocate } from '../base/heap';
import { mix, pair } from '../base/math';

const SIZE_SHIFT = 8;
const SIZE = 1 << SIZE_SHIFT;
/** Values run up to this. */
export const FIELD_RANGE = 4096;

/** A u16 for each texel, and then a u32 for each value: how many texels have it. */
let field: usize = 0;

/** The value that this share of the field lies below. */
export function thresholdFor(share: f64): i32 {
  if (!field) bake();
  let value = 0;
  for (let rest = i32(share * SIZE * SIZE); rest > 0; value++) rest -= load<i32>(countAt(value));
  return value;
}

/** At a place in 256ths of a texel. Call `thresholdFor` first. */
export function fieldAt(x: i32, y: i32): i32 {
  const upper = blend(texelAt(x >> 8, y >> 8), texelAt((x >> 8) + 1, y >> 8), x & 255);
  const lower = blend(texelAt(x >> 8, (y >> 8) + 1), texelAt((x >> 8) + 1, (y >> 8) + 1), x & 255);
  return blend(upper, lower, y & 255) >> 16;
}

function blend(from: i32, to: i32, share: i32): i32 {
  return (from << 8) + (to - from) * share;
}

function texelAt(x: i32, y: i32): i32 {
  return load<u16>(field + ((((y & (SIZE - 1)) << SIZE_SHIFT) | (x & (SIZE - 1))) << 1));
}

function countAt(value: i32): usize {
  return field + 2 * SIZE * SIZE + (value << 2);
}

function bake(): void {
  field = allocate(2 * SIZE * SIZE + 4 * FIELD_RANGE);
  for (let index = 0; index < SIZE * SIZE; index++) {
    const x = index & (SIZE - 1);
    const y = index >> SIZE_SHIFT;
    // The octaves are skewed against each other, which hides their square lattices.
    const sum = 0.56 * noise(x, y, 4) + 0.29 * noise(x + y, y - x, 4) + 0.15 * noise(x + 1, y + 2, 2);
    const value = i32(sum * (FIELD_RANGE - 1));
    store<u16>(field + (index << 1), value);
    store<i32>(countAt(value), load<i32>(countAt(value)) + 1);
  }
}

/** From 0 to 1, with 2^shift texels between its random values. */
function noise(x: i32, y: i32, shift: i32): f64 {
  const across = smoothShare(x, shift);
  const upper = randomAt(x, y, shift) * (1 - across) + randomAt(x + (1 << shift), y, shift) * across;
  const below = y + (1 << shift);
  const lower = randomAt(x, below, shift) * (1 - across) + randomAt(x + (1 << shift), below, shift) * across;
  return upper + (lower - upper) * smoothShare(y, shift);
}

function smoothShare(along: i32, shift: i32): f64 {
  const share = f64(along & ((1 << shift) - 1)) / f64(1 << shift);
  return share * share * (3 - 2 * share);
}

function randomAt(x: i32, y: i32, shift: i32): f64 {
  const point = pair((x & (SIZE - 1)) >> shift, (y & (SIZE - 1)) >> shift);
  return f64(i32(mix(mix(u64(shift) << 20, point), 0) >> 48)) / 65536;
}

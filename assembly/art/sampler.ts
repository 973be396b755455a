// A sampler says where each pixel of a posed sprite's variant is in its source's texture. It follows the variant's row
// info, and is followed by the masks of its solid pixels.
// Lanes: four pixels of a row, as 16.16 places in the texture and then as offsets.

import { laneIndices, splat } from '../base/lanes';
import { PATCH_HEIGHT, ROW_INFO_BYTES, VARIANT_HEIGHT, VARIANT_ROW_INFO, VARIANT_WIDTH } from '../layout';
import { TEXTURE_STRIDE } from './texture';

export const SAMPLER_SPRITE = 0;
export const SAMPLER_TEXTURE = 4; // 0 for an outline
export const SAMPLER_U = 8; // 16.16, as are the next five: where the first pixel is in the texture
export const SAMPLER_V = 12;
export const SAMPLER_ACROSS_U = 16; // how far a step across moves that
export const SAMPLER_ACROSS_V = 20;
export const SAMPLER_DOWN_U = 24;
export const SAMPLER_DOWN_V = 28;
export const SAMPLER_GROUPS_SAMPLED = 32;
export const SAMPLER_FRAME = 36; // in which those were last counted
export const SAMPLER_BYTES = 40;

const FIXED_ONE = 65536.0;

export function samplerOf(variant: usize): usize {
  return load<usize>(variant, VARIANT_ROW_INFO) + load<i32>(variant, VARIANT_HEIGHT) * ROW_INFO_BYTES;
}

/** For each strip, a byte a row of the lanes that are solid, `maskStride` apart and with zeros between. */
export function solidMasksOf(variant: usize): usize {
  return samplerOf(variant) + SAMPLER_BYTES + PATCH_HEIGHT;
}

export function toFixed(value: f64): i32 {
  // A place far outside the texture wraps, and the steps from it wrap back.
  return i32(i64(floor(value * FIXED_ONE + 0.5)));
}

/** Along u, or along v from four bytes on: where the four pixels from (x, y) are in the texture. */
export function placesOf(sampler: usize, x: i32, y: i32): v128 {
  const across = load<i32>(sampler, SAMPLER_ACROSS_U);
  const first = load<i32>(sampler, SAMPLER_U) + x * across + y * load<i32>(sampler, SAMPLER_DOWN_U);
  return i32x4(first, first + across, first + 2 * across, first + 3 * across);
}

export function limitsOf(texture: usize): v128 {
  return i32x4.splat(load<i32>(texture, VARIANT_WIDTH) | (load<i32>(texture, VARIANT_HEIGHT) << 16));
}

export function stridesOf(texture: usize): v128 {
  return i32x4.splat(4 | (load<i32>(texture, TEXTURE_STRIDE) << 16));
}

/** The lanes of a strip that are past the variant's width. */
export function outsideOf(variant: usize, strip: i32): v128 {
  return i16x8.ge_s(laneIndices(), splat(load<i32>(variant, VARIANT_WIDTH) - (strip << 3)));
}

/** A negative place is a large unsigned one, so one minimum clamps both sides to the texture's transparent edge. */
export function offsetsOf(us: v128, vs: v128, outside: v128, limits: v128, strides: v128): v128 {
  const places = v128.or(i16x8.shuffle(us, vs, 1, 9, 3, 11, 5, 13, 7, 15), outside);
  return i32x4.dot_i16x8_s(i16x8.min_u(places, limits), strides);
}

export function offsetsWithin(us: v128, vs: v128, limits: v128, strides: v128): v128 {
  return i32x4.dot_i16x8_s(i16x8.min_u(i16x8.shuffle(us, vs, 1, 9, 3, 11, 5, 13, 7, 15), limits), strides);
}

// Finds which pixels of a posed sprite's variant are present, opaque and solid.
// Input: a variant with its sampler, and empty masks. Lanes: four pixels of a row, as places in the texture.

import { splat } from '../base/lanes';
import { roundDown, roundUp } from '../base/math';
import { VARIANT_HEIGHT, VARIANT_MASKS, VARIANT_SOFT, VARIANT_WIDTH } from '../layout';
import {
  limitsOf,
  offsetsWithin,
  outsideOf,
  placesOf,
  SAMPLER_ACROSS_U,
  SAMPLER_DOWN_U,
  SAMPLER_DOWN_V,
  SAMPLER_TEXTURE,
  SAMPLER_U,
  samplerOf,
  solidMasksOf,
  stridesOf,
} from './sampler';
import { flagsWithin, HAS_GAPS, HAS_PIXELS, hasSquares, TEXTURE_TEXELS, TEXTURE_TO_MASKS } from './texture';
import { maskStride } from './variant';

/** Takes the sampler's six numbers unrounded, to find the rows of each strip that can have a pixel. */
export function sampleMasks(variant: usize, u: f64, v: f64, acrossU: f64, acrossV: f64, downU: f64, downV: f64): void {
  const sampler = samplerOf(variant);
  const texture = load<usize>(sampler, SAMPLER_TEXTURE);
  const textureWidth = load<i32>(texture, VARIANT_WIDTH);
  const textureHeight = load<i32>(texture, VARIANT_HEIGHT);
  const texels = texture + TEXTURE_TEXELS + load<i32>(texture, TEXTURE_TO_MASKS);
  const limits = limitsOf(texture);
  const strides = stridesOf(texture);
  const stepU = v128.load32_splat(sampler, SAMPLER_DOWN_U);
  const stepV = v128.load32_splat(sampler, SAMPLER_DOWN_V);
  const perU = 1 / downU;
  const perV = 1 / downV;
  const height = load<i32>(variant, VARIANT_HEIGHT);
  const stride = maskStride(height);
  const squared = hasSquares(texture);
  let soft = 0;
  for (let x = 0; x < load<i32>(variant, VARIANT_WIDTH); x += 8, u += 8 * acrossU, v += 8 * acrossV) {
    const first = max(entryRow(u, acrossU, perU, textureWidth), entryRow(v, acrossV, perV, textureHeight));
    const last = min(exitRow(u, acrossU, perU, textureWidth), exitRow(v, acrossV, perV, textureHeight));
    const firstRow = roundDown(min<f64>(max(0, first), height));
    const endRow = roundUp(min<f64>(max(0, last + 1), height));
    const inside = ~i16x8.bitmask(outsideOf(variant, x >> 3)) & 255;
    const masks = variant + VARIANT_MASKS + (x >> 2) * stride;
    const solidMasks = solidMasksOf(variant) + (x >> 3) * stride;
    for (let top = firstRow, end = 0; top < endRow; top = end) {
      end = squared ? min(top + 16, endRow) : endRow;
      const flags = squared ? flagsFrom(sampler, x, top) : HAS_PIXELS | HAS_GAPS;
      if (!(flags & HAS_PIXELS)) continue;
      if (!(flags & HAS_GAPS) && end - top === 16 && inside === 255) {
        v128.store(masks + top, splat(-1));
        v128.store(masks + stride + top, splat(-1));
        v128.store(solidMasks + top, splat(-1));
        continue;
      }
      let lowU = inline.always(placesOf(sampler, x, top));
      let lowV = inline.always(placesOf(sampler + 4, x, top));
      let highU = inline.always(placesOf(sampler, x + 4, top));
      let highV = inline.always(placesOf(sampler + 4, x + 4, top));
      for (let row = top; row < end; row++) {
        const low = inline.always(gatherBits(texels, inline.always(offsetsWithin(lowU, lowV, limits, strides))));
        const high = inline.always(gatherBits(texels, inline.always(offsetsWithin(highU, highV, limits, strides))));
        const bits = (low | (high << 4)) & (inside * 0x010101);
        store<u8>(masks + row, bits);
        store<u8>(masks + stride + row, bits >> 8);
        store<u8>(solidMasks + row, bits >> 16);
        soft |= bits ^ (bits >> 8);
        lowU = i32x4.add(lowU, stepU);
        lowV = i32x4.add(lowV, stepV);
        highU = i32x4.add(highU, stepU);
        highV = i32x4.add(highV, stepV);
      }
    }
  }
  store<bool>(variant, (soft & 255) !== 0, VARIANT_SOFT);
}

/** The flags of the texture's squares that sixteen rows of a strip sample. */
function flagsFrom(sampler: usize, x: i32, y: i32): i32 {
  // The first two lanes are u and v.
  const across = v128.load64_zero(sampler, SAMPLER_ACROSS_U);
  const down = v128.load64_zero(sampler, SAMPLER_DOWN_U);
  const offset = i32x4.add(i32x4.mul(across, i32x4.splat(x)), i32x4.mul(down, i32x4.splat(y)));
  const first = i32x4.add(v128.load64_zero(sampler, SAMPLER_U), offset);
  const wide = i32x4.sub(i32x4.shl(across, 3), across);
  const tall = i32x4.sub(i32x4.shl(down, 4), down);
  const none = splat(0);
  const least = i32x4.shr_s(i32x4.add(first, i32x4.add(i32x4.min_s(wide, none), i32x4.min_s(tall, none))), 16);
  const most = i32x4.shr_s(i32x4.add(first, i32x4.add(i32x4.max_s(wide, none), i32x4.max_s(tall, none))), 16);
  const texture = load<usize>(sampler, SAMPLER_TEXTURE);
  return inline.always(
    flagsWithin(
      texture,
      i32x4.extract_lane(least, 0),
      i32x4.extract_lane(least, 1),
      i32x4.extract_lane(most, 0),
      i32x4.extract_lane(most, 1),
    ),
  );
}

/** Four texels' mask bits, side by side in each byte. */
function gatherBits(texels: usize, offsets: v128): i32 {
  const first = i64x2.extract_lane(offsets, 0);
  const second = i64x2.extract_lane(offsets, 1);
  const low = load<i32>(texels + i32(first)) | (load<i32>(texels + i32(first >> 32)) << 1);
  return low | (load<i32>(texels + i32(second)) << 2) | (load<i32>(texels + i32(second >> 32)) << 3);
}

/**
 * Along one axis of the texture, the first row at which a strip that starts at `place` touches it. `perRow` is the
 * rows that it takes to move one texel, which is infinite if it does not move.
 */
function entryRow(place: f64, across: f64, perRow: f64, size: i32): f64 {
  if (abs(perRow) === Infinity) return 0;
  return perRow > 0 ? (-place - max(0, 7 * across)) * perRow : (size - place - min(0, 7 * across)) * perRow;
}

function exitRow(place: f64, across: f64, perRow: f64, size: i32): f64 {
  return abs(perRow) < Infinity ? -entryRow(place, across, -perRow, size) : Infinity;
}

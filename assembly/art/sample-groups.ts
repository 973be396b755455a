// Samples groups of a posed sprite's variant: each pixel takes the nearest texel, and its row's height.
// Input: a variant with its sampler and masks. Lanes: four pixels of a row, as places in the texture and then as RGBA.

import { highPixels, lowPixels } from '../base/colors';
import { prefetch } from '../base/heap';
import { choose, lanesOfBits, splat } from '../base/lanes';
import { clamp, topBit, withoutTopBit } from '../base/math';
import {
  GROUP_BYTES,
  GROUP_CLEAR,
  GROUP_COLORS,
  GROUP_HEIGHTS,
  NO_HEIGHT,
  ROW_INFO_BYTES,
  ROW_INFO_HEIGHT,
  VARIANT_HEIGHT,
  VARIANT_MASKS,
  VARIANT_ROW_INFO,
  VARIANT_WIDTH,
} from '../layout';
import {
  limitsOf,
  offsetsOf,
  outsideOf,
  placesOf,
  SAMPLER_ACROSS_U,
  SAMPLER_ACROSS_V,
  SAMPLER_DOWN_U,
  SAMPLER_DOWN_V,
  SAMPLER_TEXTURE,
  SAMPLER_U,
  SAMPLER_V,
  samplerOf,
  stridesOf,
} from './sampler';
import { hasSquares, TEXTURE_STRIDE, TEXTURE_TEXELS } from './texture';
import { maskStride } from './variant';

/** Takes each of four pixels' alpha twice. */
const ALPHA_BYTES = memory.data<u8>([3, 3, 7, 7, 11, 11, 15, 15, 255, 255, 255, 255, 255, 255, 255, 255], 16);

/** Writes some groups of a strip: for each bit of `rows`, the group so many rows below `top`, so many after `target`. */
export function sampleGroups(variant: usize, strip: i32, top: i32, rows: i32, target: usize): void {
  const sampler = samplerOf(variant);
  const texture = load<usize>(sampler, SAMPLER_TEXTURE);
  const rowInfo = load<usize>(variant, VARIANT_ROW_INFO) + top * ROW_INFO_BYTES;
  if (!texture) {
    const masks = variant + VARIANT_MASKS + strip * 2 * maskStride(load<i32>(variant, VARIANT_HEIGHT)) + top;
    for (let rest = rows; rest; rest = withoutTopBit(rest)) {
      const lanes = lanesOfBits(masks + topBit(rest));
      writeGroup(target, rowInfo, topBit(rest), lowPixels(lanes), highPixels(lanes), lanes);
    }
    return;
  }
  const texels = texture + TEXTURE_TEXELS;
  const limits = limitsOf(texture);
  const strides = stridesOf(texture);
  const outside = outsideOf(variant, strip);
  const lowOutside = lowPixels(outside);
  const highOutside = highPixels(outside);
  const lowU = inline.always(placesOf(sampler, strip << 3, top));
  const lowV = inline.always(placesOf(sampler + 4, strip << 3, top));
  const highU = inline.always(placesOf(sampler, (strip << 3) + 4, top));
  const highV = inline.always(placesOf(sampler + 4, (strip << 3) + 4, top));
  const downU = load<i32>(sampler, SAMPLER_DOWN_U);
  const downV = load<i32>(sampler, SAMPLER_DOWN_V);
  const alphaBytes = v128.load(ALPHA_BYTES);
  if (isUnturned(sampler)) {
    // Every row takes the same columns, and each half of a group lies within eight texels: two loads and a shuffle.
    const lowColumns = columnsOf(lowU, lowOutside, texture);
    const highColumns = columnsOf(highU, highOutside, texture);
    const lowStart = leastOf(lowColumns, texture);
    const highStart = leastOf(highColumns, texture);
    const lowPattern = patternOf(lowColumns, lowStart);
    const highPattern = patternOf(highColumns, highStart);
    const firstV = i32x4.extract_lane(lowV, 0);
    const lastRow = load<u32>(texture, VARIANT_HEIGHT);
    const stride = load<i32>(texture, TEXTURE_STRIDE);
    for (let rest = rows; rest; rest = withoutTopBit(rest)) {
      const row = topBit(rest);
      const line = texels + min<u32>((firstV + row * downV) >>> 16, lastRow) * stride;
      const low = inline.always(pickTexels(line + (lowStart << 2), lowPattern));
      const high = inline.always(pickTexels(line + (highStart << 2), highPattern));
      inline.always(writeGroup(target, rowInfo, row, low, high, inline.always(alphasOfGroup(low, high, alphaBytes))));
    }
    return;
  }
  for (let rest = rows; rest; rest = withoutTopBit(rest)) {
    const row = topBit(rest);
    const u = i32x4.splat(row * downU);
    const v = i32x4.splat(row * downV);
    const low = inline.always(
      gather(texels, inline.always(offsetsOf(i32x4.add(lowU, u), i32x4.add(lowV, v), lowOutside, limits, strides))),
    );
    const high = inline.always(
      gather(texels, inline.always(offsetsOf(i32x4.add(highU, u), i32x4.add(highV, v), highOutside, limits, strides))),
    );
    inline.always(writeGroup(target, rowInfo, row, low, high, inline.always(alphasOfGroup(low, high, alphaBytes))));
  }
}

/** Prefetches, row by row, the texels of some strips and rows of a large, unturned variant. */
export function prefetchTexels(variant: usize, strip: i32, strips: i32, top: i32, rows: i32): void {
  const sampler = samplerOf(variant);
  const texture = load<usize>(sampler, SAMPLER_TEXTURE);
  if (!texture || !hasSquares(texture) || !isUnturned(sampler)) return;
  const across = load<i32>(sampler, SAMPLER_ACROSS_U) << 3;
  const down = load<i32>(sampler, SAMPLER_DOWN_V);
  const width = load<i32>(texture, VARIANT_WIDTH);
  const height = load<i32>(texture, VARIANT_HEIGHT);
  const left = clamp((load<i32>(sampler, SAMPLER_U) + strip * across) >> 16, 0, width);
  const right = clamp((load<i32>(sampler, SAMPLER_U) + (strip + strips) * across) >> 16, left, width);
  const first = clamp((load<i32>(sampler, SAMPLER_V) + top * down) >> 16, 0, height);
  const end = clamp((load<i32>(sampler, SAMPLER_V) + (top + rows) * down) >> 16, first, min(height, first + 2 * rows));
  const stride = load<i32>(texture, TEXTURE_STRIDE);
  prefetch(texture + TEXTURE_TEXELS + first * stride + (left << 2), (right - left) << 2, stride, end - first);
}

function writeGroup(groups: usize, rowInfo: usize, row: i32, low: v128, high: v128, alphas: v128): void {
  const group = groups + row * GROUP_BYTES;
  const height = v128.load16_splat(rowInfo + row * ROW_INFO_BYTES, ROW_INFO_HEIGHT);
  v128.store(group, choose(i16x8.eq(alphas, splat(0)), splat(NO_HEIGHT), height), GROUP_HEIGHTS);
  v128.store(group, low, GROUP_COLORS);
  v128.store(group, high, GROUP_COLORS + 16);
  v128.store(group, v128.not(alphas), GROUP_CLEAR);
}

/** Offsets leave the vector two at a time, as the vector unit is the busy one. */
function gather(texels: usize, offsets: v128): v128 {
  const first = i64x2.extract_lane(offsets, 0);
  const second = i64x2.extract_lane(offsets, 1);
  let colors = v128.load32_zero(texels + i32(first));
  colors = v128.load32_lane(texels + i32(first >> 32), colors, 1);
  colors = v128.load32_lane(texels + i32(second), colors, 2);
  return v128.load32_lane(texels + i32(second >> 32), colors, 3);
}

function alphasOfGroup(low: v128, high: v128, alphaBytes: v128): v128 {
  return i64x2.shuffle(i8x16.swizzle(low, alphaBytes), i8x16.swizzle(high, alphaBytes), 0, 2);
}

/** Whether it takes the quick way of sampling. */
export function isUnturned(sampler: usize): bool {
  const isLevel = !load<i32>(sampler, SAMPLER_ACROSS_V) && !load<i32>(sampler, SAMPLER_DOWN_U);
  return isLevel && abs(load<i32>(sampler, SAMPLER_ACROSS_U)) <= 2 << 16;
}

/** The texture's column for each of four places, or -1 outside it. */
function columnsOf(us: v128, outside: v128, texture: usize): v128 {
  const columns = i32x4.shr_u(us, 16);
  return v128.or(v128.or(columns, outside), i32x4.ge_u(columns, v128.load32_splat(texture, VARIANT_WIDTH)));
}

function leastOf(columns: v128, texture: usize): i32 {
  const two = i32x4.min_u(columns, i64x2.shuffle(columns, columns, 1, 0));
  return min<u32>(min<u32>(i32x4.extract_lane(two, 0), i32x4.extract_lane(two, 1)), load<u32>(texture, VARIANT_WIDTH));
}

/** For each byte of four pixels, which byte it is of the texels from `start`. A pixel that is outside takes none. */
function patternOf(columns: v128, start: i32): v128 {
  const bytes = i32x4.mul(i32x4.sub(columns, i32x4.splat(start)), i32x4.splat(0x04040404));
  return v128.or(i32x4.add(bytes, i32x4.splat(0x03020100)), i32x4.shr_s(columns, 31));
}

function pickTexels(texels: usize, pattern: v128): v128 {
  const later = i8x16.swizzle(v128.load(texels, 16), i8x16.sub(pattern, i8x16.splat(16)));
  return v128.or(i8x16.swizzle(v128.load(texels), pattern), later);
}

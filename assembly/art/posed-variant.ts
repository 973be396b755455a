// Makes the variant of a posed sprite, by sampling the nearest texel of its source, and that of its outline.
// Only the groups that have a pixel are written. After the row info comes a third set of masks, of the solid pixels.
// Lanes: eight pixels of a row, as 16.16 places in the texture and then as RGBA; for an outline, sixteen rows of masks.
import { highPixels, lowPixels } from '../base/colors';
import { any, choose, laneIndices, lanesOfBits, splat } from '../base/lanes';
import { round, roundDown, roundUp } from '../base/math';
import {
  GROUP_BYTES,
  GROUP_CLEAR,
  GROUP_COLORS,
  GROUP_HEIGHTS,
  NO_HEIGHT,
  PATCH_HEIGHT,
  ROW_INFO_BEND,
  ROW_INFO_BYTES,
  ROW_INFO_HEIGHT,
  SPRITE_SWAY,
  VARIANT_GROUPS,
  VARIANT_HEIGHT,
  VARIANT_LEFT,
  VARIANT_MASKS,
  VARIANT_ROW_INFO,
  VARIANT_SOFT,
  VARIANT_TOP,
  VARIANT_WIDTH,
} from '../layout';
import {
  heightOfRow,
  isOutline,
  OUTLINE_WIDTH,
  POSE_ACROSS_X,
  POSE_ACROSS_Y,
  POSE_DOWN_X,
  POSE_DOWN_Y,
  sourceOf,
  TIE_BREAK,
} from './posed';
import { anchorX, anchorY, bendAt, heightOf, isPosed, widthOf } from './sprite';
import { TEXTURE_STRIDE, TEXTURE_TEXELS, textureOf } from './texture';
import { createVariant, maskStride, variantOf } from './variant';

const FIXED_ONE = 65536.0;
const NO_MASKS = memory.data(32, 16);
/** Takes each of four pixels' alpha twice. */
const ALPHA_BYTES = memory.data<u8>([3, 3, 7, 7, 11, 11, 15, 15, 255, 255, 255, 255, 255, 255, 255, 255], 16);

export function bakePosed(sprite: usize, key: i32, lod: i32, phaseX: i32, phaseY: i32): usize {
  if (isOutline(sprite)) return bakeOutline(sprite, variantOf(sourceOf(sprite), lod, phaseX, phaseY), key, lod, phaseY);
  const step = 1 << lod;
  const left = -((anchorX(sprite) - phaseX + (step >> 1)) >> lod);
  const top = -((anchorY(sprite) - phaseY + (step >> 1)) >> lod);
  // From the anchor to the pixel that the first sample is in.
  const firstX = (left << lod) - phaseX + (step >> 1);
  const firstY = (top << lod) - phaseY + (step >> 1);
  const width = (widthOf(sprite) - anchorX(sprite) - firstX + step - 1) >> lod;
  const height = (heightOf(sprite) - anchorY(sprite) - firstY + step - 1) >> lod;
  const variant = createRows(sprite, key, lod, left, top, width, height, firstY);

  const acrossX = load<f64>(sprite, POSE_ACROSS_X);
  const acrossY = load<f64>(sprite, POSE_ACROSS_Y);
  const downX = load<f64>(sprite, POSE_DOWN_X);
  const downY = load<f64>(sprite, POSE_DOWN_Y);
  // An enlarged sprite takes a finer texture, whose texels are about as large as the picture's pixels.
  let textureLod = lod;
  let area = abs(acrossX * downY - acrossY * downX);
  for (; textureLod && area < 0.5; area *= 4) textureLod--;
  const texture = textureOf(sourceOf(sprite), textureLod);
  const perPixel = 1 / f64(1 << textureLod);
  const perStep = step * perPixel;
  const x = firstX + 0.5;
  const y = firstY + 0.5;
  const u = (x * acrossX + y * downX + TIE_BREAK) * perPixel - load<i32>(texture, VARIANT_LEFT);
  const v = (x * acrossY + y * downY + TIE_BREAK) * perPixel - load<i32>(texture, VARIANT_TOP);
  sample(variant, texture, u, v, acrossX * perStep, acrossY * perStep, downX * perStep, downY * perStep);
  return variant;
}

/** For each strip, a byte a row of the lanes that are solid, `maskStride` apart and with zeros between. */
export function solidMasksOf(variant: usize): usize {
  return load<usize>(variant, VARIANT_ROW_INFO) + load<i32>(variant, VARIANT_HEIGHT) * ROW_INFO_BYTES + PATCH_HEIGHT;
}

/** A variant with its row info, and empty masks. Its first row is `firstY` px below the anchor. */
function createRows(
  sprite: usize,
  key: i32,
  lod: i32,
  left: i32,
  top: i32,
  width: i32,
  height: i32,
  firstY: i32,
): usize {
  const solidBytes = PATCH_HEIGHT + ((width + 7) >> 3) * maskStride(height);
  const variant = createVariant(sprite, key, left, top, width, height, solidBytes);
  const sways = load<f32>(sprite, SPRITE_SWAY) !== 0;
  let info = load<usize>(variant, VARIANT_ROW_INFO);
  for (let y = firstY; y < firstY + (height << lod); y += 1 << lod, info += ROW_INFO_BYTES) {
    store<i16>(info, heightOfRow(sprite, anchorY(sprite) + y), ROW_INFO_HEIGHT);
    if (sways) store<i16>(info, bendAt(sprite, -y), ROW_INFO_BEND);
  }
  return variant;
}

/** (u, v) is where the first pixel is in the texture. The rest is how far a step across, and one down, moves that. */
function sample(
  variant: usize,
  texture: usize,
  u: f64,
  v: f64,
  acrossU: f64,
  acrossV: f64,
  downU: f64,
  downV: f64,
): void {
  const width = load<i32>(variant, VARIANT_WIDTH);
  const height = load<i32>(variant, VARIANT_HEIGHT);
  const textureWidth = load<i32>(texture, VARIANT_WIDTH);
  const textureHeight = load<i32>(texture, VARIANT_HEIGHT);
  const stride = maskStride(height);
  const limits = i32x4.splat(textureWidth | (textureHeight << 16));
  const strides = i32x4.splat(4 | (load<i32>(texture, TEXTURE_STRIDE) << 16));
  const texels = i32x4.splat(i32(texture + TEXTURE_TEXELS));
  const lanes = i32x4(0, 1, 2, 3);
  const stepU = i32x4.splat(toFixed(downU));
  const stepV = i32x4.splat(toFixed(downV));
  const laneU = i32x4.mul(lanes, i32x4.splat(toFixed(acrossU)));
  const laneV = i32x4.mul(lanes, i32x4.splat(toFixed(acrossV)));
  const halfU = i32x4.splat(toFixed(4 * acrossU));
  const halfV = i32x4.splat(toFixed(4 * acrossV));
  const alphaBytes = v128.load(ALPHA_BYTES);
  const none = splat(0);
  const noHeight = splat(NO_HEIGHT);
  const perU = 1 / downU;
  const perV = 1 / downV;
  const rowInfo = load<usize>(variant, VARIANT_ROW_INFO);
  let soft = 0;
  for (let x = 0; x < width; x += 8, u += 8 * acrossU, v += 8 * acrossV) {
    // Only the rows in which some lane is within the texture.
    const first = max(entryRow(u, acrossU, perU, textureWidth), entryRow(v, acrossV, perV, textureHeight));
    const last = min(exitRow(u, acrossU, perU, textureWidth), exitRow(v, acrossV, perV, textureHeight));
    const firstRow = roundDown(min<f64>(max(0, first), height));
    const endRow = roundUp(min<f64>(max(0, last + 1), height));
    const inside = i16x8.lt_s(laneIndices(), splat(width - x));
    const lowInside = lowPixels(inside);
    const highInside = highPixels(inside);
    const masks = variant + VARIANT_MASKS + (x >> 2) * stride;
    const solidMasks = solidMasksOf(variant) + (x >> 3) * stride;
    let group = load<usize>(variant, VARIANT_GROUPS) + ((x >> 3) * height + firstRow) * GROUP_BYTES;
    let us = i32x4.add(i32x4.splat(toFixed(u + firstRow * downU)), laneU);
    let vs = i32x4.add(i32x4.splat(toFixed(v + firstRow * downV)), laneV);
    for (let row = firstRow; row < endRow; row++, group += GROUP_BYTES) {
      const low = v128.and(inline.always(gather(us, vs, limits, strides, texels)), lowInside);
      const high = v128.and(
        inline.always(gather(i32x4.add(us, halfU), i32x4.add(vs, halfV), limits, strides, texels)),
        highInside,
      );
      us = i32x4.add(us, stepU);
      vs = i32x4.add(vs, stepV);
      const alphas = i64x2.shuffle(i8x16.swizzle(low, alphaBytes), i8x16.swizzle(high, alphaBytes), 0, 2);
      const ends = i8x16.narrow_i16x8_s(i16x8.eq(alphas, none), i16x8.eq(alphas, splat(-1)));
      if (i64x2.extract_lane(ends, 0) === -1) continue;
      const rowHeight = v128.load16_splat(rowInfo + row * ROW_INFO_BYTES, ROW_INFO_HEIGHT);
      v128.store(group, choose(i16x8.eq(alphas, none), noHeight, rowHeight), GROUP_HEIGHTS);
      v128.store(group, low, GROUP_COLORS);
      v128.store(group, high, GROUP_COLORS + 16);
      v128.store(group, v128.not(alphas), GROUP_CLEAR);
      const bits = i8x16.bitmask(ends) ^ 255;
      store<u8>(masks + row, bits);
      store<u8>(masks + stride + row, bits >> 8);
      store<u8>(solidMasks + row, bits === 0xffff ? 255 : i16x8.bitmask(alphas));
      soft |= bits ^ (bits >> 8);
    }
  }
  store<bool>(variant, (soft & 255) !== 0, VARIANT_SOFT);
}

function gather(us: v128, vs: v128, limits: v128, strides: v128, texels: v128): v128 {
  // A negative place is a large unsigned one, so one minimum clamps both sides to the transparent edge.
  const places = i16x8.min_u(i16x8.shuffle(us, vs, 1, 9, 3, 11, 5, 13, 7, 15), limits);
  const addresses = i32x4.add(i32x4.dot_i16x8_s(places, strides), texels);
  let colors = v128.load32_zero(i32x4.extract_lane(addresses, 0));
  colors = v128.load32_lane(i32x4.extract_lane(addresses, 1), colors, 1);
  colors = v128.load32_lane(i32x4.extract_lane(addresses, 2), colors, 2);
  return v128.load32_lane(i32x4.extract_lane(addresses, 3), colors, 3);
}

function toFixed(value: f64): i32 {
  return round(value * FIXED_ONE);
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

/** The pixels within two of a solid one of `body`, or within one when zoomed out, that are not solid themselves. */
function bakeOutline(sprite: usize, body: usize, key: i32, lod: i32, phaseY: i32): usize {
  const bodyStrips = (load<i32>(body, VARIANT_WIDTH) + 7) >> 3;
  const height = load<i32>(body, VARIANT_HEIGHT) + 2 * OUTLINE_WIDTH;
  const top = load<i32>(body, VARIANT_TOP) - OUTLINE_WIDTH;
  const firstY = (top << lod) - phaseY + ((1 << lod) >> 1);
  const width = load<i32>(body, VARIANT_WIDTH) + 8 + OUTLINE_WIDTH;
  const variant = createRows(sprite, key, lod, load<i32>(body, VARIANT_LEFT) - 8, top, width, height, firstY);
  const bodyStride = maskStride(load<i32>(body, VARIANT_HEIGHT));
  const rowInfo = load<usize>(variant, VARIANT_ROW_INFO);
  for (let strip = 0; strip < (width + 7) >> 3; strip++) {
    const masks = variant + VARIANT_MASKS + strip * 2 * maskStride(height);
    for (let row = 0; row < height; row += 16) {
      const own = solidMasksOf(body) + (strip - 1) * bodyStride + row - OUTLINE_WIDTH;
      const middle = u32(strip - 1) < u32(bodyStrips) ? own : NO_MASKS + OUTLINE_WIDTH;
      const before = u32(strip - 2) < u32(bodyStrips) ? own - bodyStride : NO_MASKS + OUTLINE_WIDTH;
      const after = strip < bodyStrips ? own + bodyStride : NO_MASKS + OUTLINE_WIDTH;
      let near = spread(rowsAround(before, 1), rowsAround(middle, 1), rowsAround(after, 1), 1);
      if (!lod) {
        near = v128.or(near, spread(rowsAround(before, 1), rowsAround(middle, 1), rowsAround(after, 1), 2));
        near = v128.or(near, spread(rowsAround(before, 2), rowsAround(middle, 2), rowsAround(after, 2), 1));
      }
      const ring = v128.andnot(near, v128.load(middle));
      if (!any(ring)) continue;
      v128.store(masks + row, ring);
      v128.store(masks + maskStride(height) + row, ring);
      for (let y = row; y < min(row + 16, height); y++) {
        if (!load<u8>(masks + y)) continue;
        const lanes = lanesOfBits(masks + y);
        const group = load<usize>(variant, VARIANT_GROUPS) + (strip * height + y) * GROUP_BYTES;
        const rowHeight = v128.load16_splat(rowInfo + y * ROW_INFO_BYTES, ROW_INFO_HEIGHT);
        v128.store(group, choose(lanes, rowHeight, splat(NO_HEIGHT)), GROUP_HEIGHTS);
        v128.store(group, lowPixels(lanes), GROUP_COLORS);
        v128.store(group, highPixels(lanes), GROUP_COLORS + 16);
        v128.store(group, v128.not(lanes), GROUP_CLEAR);
      }
    }
  }
  return variant;
}

/** Each of sixteen rows' masks, with those so many rows above and below it. */
function rowsAround(masks: usize, distance: i32): v128 {
  return v128.or(v128.load(masks), v128.or(v128.load(masks - distance), v128.load(masks + distance)));
}

/** A strip's masks, with the pixels so many to each side, which may be in the strips before and after it. */
function spread(before: v128, own: v128, after: v128, distance: i32): v128 {
  const rightward = v128.or(i8x16.shl(own, distance), i8x16.shr_u(before, 8 - distance));
  return v128.or(v128.or(own, rightward), v128.or(i8x16.shr_u(own, distance), i8x16.shl(after, 8 - distance)));
}

/** Writes the groups that have no pixel, for code that reads all of a variant's. Any other variant has them already. */
export function fillEmptyGroups(sprite: usize, variant: usize): void {
  if (!isPosed(sprite)) return;
  const height = load<i32>(variant, VARIANT_HEIGHT);
  let group = load<usize>(variant, VARIANT_GROUPS);
  for (let x = 0; x < load<i32>(variant, VARIANT_WIDTH); x += 8) {
    for (let y = 0; y < height; y++, group += GROUP_BYTES) {
      if (load<u8>(variant + (x >> 2) * maskStride(height) + y, VARIANT_MASKS)) continue;
      v128.store(group, splat(NO_HEIGHT), GROUP_HEIGHTS);
      v128.store(group, splat(0), GROUP_COLORS);
      v128.store(group, splat(0), GROUP_COLORS + 16);
      v128.store(group, splat(-1), GROUP_CLEAR);
    }
  }
}

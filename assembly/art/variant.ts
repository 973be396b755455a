// Packs a sprite for masking: groups of eight pixels, and bit masks that say which are worth reading.
// Lanes: eight pixels of a row, as i16 heights and two vectors of premultiplied RGBA.
// Smaller copies filter colour alone. Coverage and height are sampled on a lattice in the world, whose offset
// from the anchor is the phase, so that tiles still meet exactly.

import { WITH_EFFECTS } from '../base/build';
import { highPixels, lowPixels, multiplyBytes } from '../base/colors';
import { reallocate } from '../base/heap';
import { fillHeights, floats, fromFloats, isCovered, splat } from '../base/lanes';
import {
  GROUP_BYTES,
  GROUP_CLEAR,
  GROUP_COLORS,
  GROUP_HEIGHTS,
  OPAQUE_ALPHA,
  PATCH_HEIGHT,
  ROW_INFO_BEND,
  ROW_INFO_BYTES,
  ROW_INFO_HEIGHT,
  SPRITE_VARIANTS,
  VARIANT_GROUPS,
  VARIANT_HEIGHT,
  VARIANT_KEY,
  VARIANT_LEFT,
  VARIANT_MASKS,
  VARIANT_NEXT,
  VARIANT_ROW_INFO,
  VARIANT_SOFT,
  VARIANT_TOP,
  VARIANT_WIDTH,
} from '../layout';
import { bakePosed } from './posed-variant';
import { alphaAt, anchorX, anchorY, bendAt, heightAt, heightOf, isPosed, pixelAddress, widthOf } from './sprite';

export function variantOf(sprite: usize, lod: i32, phaseX: i32, phaseY: i32): usize {
  const key = lod | (phaseX << 8) | (phaseY << 16);
  const variant = inline.always(findVariant(sprite, key));
  if (variant) return variant;
  if (WITH_EFFECTS && isPosed(sprite)) return bakePosed(sprite, key, lod, phaseX, phaseY);
  return bake(sprite, key, lod, phaseX, phaseY);
}

/** What the sprite's list of variants holds under this key, or 0. */
export function findVariant(sprite: usize, key: i32): usize {
  let variant = load<usize>(sprite, SPRITE_VARIANTS);
  while (variant && load<i32>(variant, VARIANT_KEY) !== key) variant = load<usize>(variant, VARIANT_NEXT);
  return variant;
}

/** Adds a variant to a sprite's list. Its masks, its row info and `spareBytes` after that are zero, and its groups unset. */
export function createVariant(
  sprite: usize,
  key: i32,
  left: i32,
  top: i32,
  width: i32,
  height: i32,
  spareBytes: i32,
  groupBytes: i32,
): usize {
  const strips = (width + 7) >> 3;
  const rowInfo = VARIANT_MASKS + strips * 2 * maskStride(height);
  const header = rowInfo + height * ROW_INFO_BYTES + spareBytes;
  const variant = reallocate(0, header + strips * height * groupBytes + GROUP_BYTES);
  memory.fill(variant, 0, header);
  store<usize>(variant, (variant + header + GROUP_BYTES - 1) & ~(GROUP_BYTES - 1), VARIANT_GROUPS);
  store<usize>(variant, variant + rowInfo, VARIANT_ROW_INFO);
  store<i32>(variant, key, VARIANT_KEY);
  store<i32>(variant, left, VARIANT_LEFT);
  store<i32>(variant, top, VARIANT_TOP);
  store<i32>(variant, width, VARIANT_WIDTH);
  store<i32>(variant, height, VARIANT_HEIGHT);
  store<usize>(variant, load<usize>(sprite, SPRITE_VARIANTS), VARIANT_NEXT);
  store<usize>(sprite, variant, SPRITE_VARIANTS);
  return variant;
}

function bake(sprite: usize, key: i32, lod: i32, phaseX: i32, phaseY: i32): usize {
  const step = 1 << lod;
  // The sprite's pixel that the lattice point nearest the anchor falls on.
  const originX = anchorX(sprite) - phaseX + (step >> 1);
  const originY = anchorY(sprite) - phaseY + (step >> 1);
  const firstX = originX & (step - 1);
  const firstY = originY & (step - 1);
  const width = (widthOf(sprite) - firstX + step - 1) >> lod;
  const height = (heightOf(sprite) - firstY + step - 1) >> lod;
  const strips = (width + 7) >> 3;
  const variant = createVariant(sprite, key, -(originX >> lod), -(originY >> lod), width, height, 0, GROUP_BYTES);
  let group = load<usize>(variant, VARIANT_GROUPS);
  memory.fill(group, 0, strips * height * GROUP_BYTES);
  for (let strip = 0; strip < strips; strip++) {
    for (let y = 0; y < height; y++, group += GROUP_BYTES) {
      const info = load<usize>(variant, VARIANT_ROW_INFO) + y * ROW_INFO_BYTES;
      const highest = fillGroup(group, sprite, firstX + (strip << (3 + lod)), firstY + (y << lod), lod);
      store<i16>(info, max(highest, i32(load<i16>(info, ROW_INFO_HEIGHT))), ROW_INFO_HEIGHT);
      store<i16>(info, bendAt(sprite, anchorY(sprite) - firstY - (y << lod)), ROW_INFO_BEND);
      const heights = v128.load(group, GROUP_HEIGHTS);
      const present = i16x8.bitmask(isCovered(heights));
      const opaque = i16x8.bitmask(i16x8.eq(v128.load(group, GROUP_CLEAR), splat(0)));
      const masks = variant + VARIANT_MASKS + strip * 2 * maskStride(height) + y;
      store<u8>(masks, present);
      store<u8>(masks + maskStride(height), opaque);
      if (present !== opaque) store<bool>(variant, true, VARIANT_SOFT);
    }
  }
  return variant;
}

export function maskStride(height: i32): i32 {
  return height + PATCH_HEIGHT;
}

/** Returns its greatest height. */
function fillGroup(group: usize, sprite: usize, sourceX: i32, sourceY: i32, lod: i32): i32 {
  let highest = 0;
  fillHeights(group, 8);
  for (let lane = 0, x = sourceX; lane < 8 && x < widthOf(sprite); lane++, x += 1 << lod) {
    const alpha = alphaAt(sprite, x, sourceY);
    if (!alpha) continue;
    const color = lod ? averageColor(sprite, x, sourceY, 1 << (lod - 1)) : load<i32>(pixelAddress(sprite, x, sourceY));
    highest = max(highest, heightAt(sprite, x, sourceY));
    store<i16>(group + (lane << 1), heightAt(sprite, x, sourceY), GROUP_HEIGHTS);
    store<i32>(group + (lane << 2), color | (255 << 24), GROUP_COLORS);
    store<u16>(group + (lane << 1), (alpha < OPAQUE_ALPHA ? alpha : 255) * 0x101, GROUP_CLEAR);
  }
  const alphas = v128.load(group, GROUP_CLEAR);
  v128.store(group, multiplyBytes(v128.load(group, GROUP_COLORS), lowPixels(alphas)), GROUP_COLORS);
  v128.store(group, multiplyBytes(v128.load(group, GROUP_COLORS + 16), highPixels(alphas)), GROUP_COLORS + 16);
  v128.store(group, v128.not(alphas), GROUP_CLEAR);
  return highest;
}

function averageColor(sprite: usize, centreX: i32, centreY: i32, radius: i32): i32 {
  let sums = i32x4.splat(0);
  let weight = 0;
  for (let y = max(0, centreY - radius); y < min(heightOf(sprite), centreY + radius); y++) {
    for (let x = max(0, centreX - radius); x < min(widthOf(sprite), centreX + radius); x++) {
      const alpha = alphaAt(sprite, x, y);
      const color = i16x8.extend_low_i8x16_u(v128.load32_zero(pixelAddress(sprite, x, y)));
      sums = i32x4.add(sums, i32x4.extmul_low_i16x8_u(color, splat(alpha)));
      weight += alpha;
    }
  }
  const mean = f32x4.add(f32x4.div(f32x4.convert_i32x4_s(sums), floats(weight)), floats(0.5));
  const bytes = fromFloats(mean, mean);
  return i32x4.extract_lane(i8x16.narrow_i16x8_u(bytes, bytes), 0);
}

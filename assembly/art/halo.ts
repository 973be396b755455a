// A halo is a blurred copy of the glowing pixels of a variant or a mirror image: a narrow blur and a wide one, added.
// Each of its pixels has the height of a sheet that stands on the glowing pixels' ground, so nearer things can hide it.
// Lanes: the four channels of one pixel. While it is blurred they are 16 bits each, and alpha holds the share that glows.

import { allocate, release } from '../base/heap';
import { floats, fromFloats } from '../base/lanes';
import { clamp } from '../base/math';
import { setting } from '../base/settings';
import { FLAT, GROUP_BYTES, HEIGHT_SHIFT, MAX_HEIGHT, NO_HEIGHT, TILE_HEIGHT } from '../layout';
import { MATERIAL_GROUP_BYTES, materialsOf } from './material';
import { GROUP_GLOW } from './mirror-image';
import { ensureGroups } from './posed-variant';
import {
  ALL_GLOWING,
  colorAddress,
  createPicture,
  findSpans,
  groupsOf,
  HALO,
  keyOf,
  laneAt,
  lodOf,
  MIRROR_IMAGE,
  RASTER_DETAIL,
  rasterHeight,
  rasterLeft,
  rasterTop,
  rasterWidth,
} from './raster';
import { peakOf, shapeOf } from './sprite';
import { findVariant } from './variant';

/** The ground y of the farthest glowing pixel, px from the anchor. */
export const HALO_GROUND_Y = RASTER_DETAIL;

/** How much of the narrow blur is added. */
const NARROW_GAIN = 0.55;
/** The wide blur is scaled to peak at this, within the next two gains, so that a lantern shows as well as a bonfire. */
const WIDE_PEAK = 0.35;
const LEAST_GAIN = 0.45;
const MOST_GAIN = 8.0;
/** A larger halo is left out, as blurring it would stall a frame and need hundreds of megabytes. */
const MOST_PIXELS = 4 << 20;
/** A channel at full strength, while it is blurred. */
const FULL = 255 << 7;
const NO_GLOW = i32.MIN_VALUE;

/** The picture that is being baked from, and the glow of its first pixel and the bytes between its groups' glows. */
let source: usize = 0;
let glows: usize = 0;
let glowStride = 0;

/** How far a halo reaches past the glowing pixels, in the world's pixels. */
export function haloReach(): i32 {
  return clamp((setting(TILE_HEIGHT) * 15) >> 4, 12, 48);
}

/** `picture` is one of the sprite's variants or mirror images. With `allGlow`, its materials are ignored. */
export function haloOf(sprite: usize, picture: usize, allGlow: bool): usize {
  const key = keyOf(picture) | HALO | (allGlow ? ALL_GLOWING : 0);
  const known = findVariant(sprite, key);
  if (known) return known;
  const isMirrored = (key & MIRROR_IMAGE) !== 0;
  ensureGroups(picture);
  source = picture;
  glows = allGlow ? 0 : isMirrored ? groupsOf(picture) + GROUP_GLOW : materialsOf(sprite, picture);
  glowStride = isMirrored ? GROUP_BYTES : MATERIAL_GROUP_BYTES;
  return bake(sprite, key, isMirrored);
}

function bake(sprite: usize, key: i32, isMirrored: bool): usize {
  let left = i32.MAX_VALUE;
  let top = i32.MAX_VALUE;
  let right = 0;
  let bottom = 0;
  for (let x = 0; x < rasterWidth(source); x++) {
    for (let y = 0; y < rasterHeight(source); y++) {
      if (!glowAt(x, y)) continue;
      left = min(left, x);
      top = min(top, y);
      right = max(right, x + 1);
      bottom = max(bottom, y + 1);
    }
  }
  const reach = max(3, haloReach() >> lodOf(source));
  const width = right - left + 2 * reach;
  const height = bottom - top + 2 * reach;
  if (!right || width * height > MOST_PIXELS) return createPicture(sprite, key, 0, 0, 0, 0);
  left -= reach;
  top -= reach;
  const halo = createPicture(sprite, key, rasterLeft(source) + left, rasterTop(source) + top, width, height);
  // A flat tile's halo is in proportion to its glow, so that those of neighbours add up without seams.
  paintColors(halo, left, top, reach, shapeOf(sprite) === FLAT);
  const peak = peakOf(sprite) << HEIGHT_SHIFT;
  paintHeights(halo, left, top, isMirrored ? -peak : 0, isMirrored ? 0 : peak);
  findSpans(halo);
  return halo;
}

/** How much a pixel of the source glows, from 0 to 255. It may lie outside. */
function glowAt(x: i32, y: i32): i32 {
  if (u32(x) >= u32(rasterWidth(source)) || u32(y) >= u32(rasterHeight(source))) return 0;
  if (load<i16>(laneAt(source, x, y)) === NO_HEIGHT) return 0;
  return glows ? load<u8>(glows + ((x >> 3) * rasterHeight(source) + y) * glowStride + ((x & 7) << 1)) : 255;
}

/** `left` and `top` are the halo's corner in the source. */
function paintColors(halo: usize, left: i32, top: i32, reach: i32, isLinear: bool): void {
  const width = rasterWidth(halo);
  const height = rasterHeight(halo);
  const bytes = (width * height) << 3;
  const narrow = allocate(2 * bytes + (max(width, height) << 3));
  const wide = narrow + bytes;
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const glow = glowAt(left + x, top + y);
      if (glow) v128.store64_lane(narrow + ((y * width + x) << 3), lightOf(left + x, top + y, glow), 0);
    }
  }
  memory.copy(wide, narrow, bytes);
  blur(narrow, width, height, max(1, reach / 12), wide + bytes);
  blur(wide, width, height, reach / 3, wide + bytes);

  let peak = 1;
  for (let at = wide; at < wide + bytes; at += 8) peak = max(peak, i32(load<i16>(at, 6)));
  const gain = isLinear ? LEAST_GAIN : clamp<f64>((WIDE_PEAK * FULL) / peak, LEAST_GAIN, MOST_GAIN);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const at = (y * width + x) << 3;
      const near = f32x4.mul(f32x4.convert_i32x4_s(v128.load16x4_u(narrow + at)), floats(isLinear ? 0 : NARROW_GAIN));
      const sum = f32x4.add(near, f32x4.mul(f32x4.convert_i32x4_s(v128.load16x4_u(wide + at)), floats(gain)));
      // The glowing pixels themselves keep their exact colours.
      const words = fromFloats(f32x4.mul(sum, floats(f64(255 - glowAt(left + x, top + y)) / FULL)), sum);
      const color = i32x4.extract_lane(i8x16.narrow_i16x8_u(words, words), 0) & 0xffffff;
      const alpha = max(max(color & 255, (color >> 8) & 255), color >> 16);
      store<i32>(colorAddress(halo, x, y), color | (alpha << 24));
    }
  }
  release(narrow);
}

/** A pixel's light, more saturated than its colour: a pale flame has a warm halo, where its own colour would look grey. */
function lightOf(x: i32, y: i32, glow: i32): v128 {
  const address = colorAddress(source, x, y);
  const brightest = max(1, max(max(load<u8>(address), load<u8>(address, 1)), load<u8>(address, 2)));
  const color = f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(v128.load32_zero(address))));
  const shares = f32x4.replace_lane(f32x4.div(color, floats(brightest)), 3, 1);
  const light = f32x4.mul(f32x4.mul(color, f32x4.mul(shares, shares)), floats((f64(glow) * FULL) / (255 * 255)));
  return fromFloats(light, light);
}

/** Three box blurs each way come close to a Gaussian. `line` is room for one row or column. */
function blur(pixels: usize, width: i32, height: i32, radius: i32, line: usize): void {
  for (let pass = 0; pass < 3; pass++) {
    for (let y = 0; y < height; y++) blurLine(pixels + ((y * width) << 3), 8, width, radius, line);
    for (let x = 0; x < width; x++) blurLine(pixels + (x << 3), width << 3, height, radius, line);
  }
}

function blurLine(first: usize, stride: i32, count: i32, radius: i32, line: usize): void {
  const share = i32x4.splat(65536 / (2 * radius + 1));
  let sum = i32x4.splat(0);
  for (let index = 0; index < count; index++) store<u64>(line + (index << 3), load<u64>(first + index * stride));
  for (let index = -radius; index < count; index++) {
    if (index + radius < count) sum = i32x4.add(sum, v128.load16x4_u(line + ((index + radius) << 3)));
    if (index < 0) continue;
    const mean = i32x4.shr_u(i32x4.mul(sum, share), 16);
    v128.store64_lane(first + index * stride, i16x8.narrow_i32x4_s(mean, mean), 0);
    if (index >= radius) sum = i32x4.sub(sum, v128.load16x4_u(line + ((index - radius) << 3)));
  }
}

/** Each column stands on the ground of the nearest column that glows, and no lower than the source's own pixels. */
function paintHeights(halo: usize, left: i32, top: i32, lowest: i32, highest: i32): void {
  const width = rasterWidth(halo);
  const grounds = allocate(width << 2);
  let farthest = MAX_HEIGHT;
  for (let x = 0; x < width; x++) {
    let ground = NO_GLOW;
    for (let y = 0; y < rasterHeight(source); y++) {
      if (!glowAt(left + x, y)) continue;
      const own =
        (i32(load<i16>(laneAt(source, left + x, y))) >> HEIGHT_SHIFT) + ((rasterTop(source) + y) << lodOf(source));
      ground = max(ground, own + 1);
      farthest = min(farthest, own);
    }
    store<i32>(grounds + (x << 2), ground);
  }
  store<i32>(halo, farthest, HALO_GROUND_Y);
  for (let x = 0; x < width; x++) {
    let ground = NO_GLOW;
    for (let away = 0; ground === NO_GLOW; away++)
      ground = max(load<i32>(grounds + (max(x - away, 0) << 2)), load<i32>(grounds + (min(x + away, width - 1) << 2)));
    for (let y = 0; y < rasterHeight(halo); y++) {
      const sheet = clamp((ground - ((rasterTop(halo) + y) << lodOf(source))) << HEIGHT_SHIFT, lowest, highest);
      const isInside = u32(left + x) < u32(rasterWidth(source)) && u32(top + y) < u32(rasterHeight(source));
      store<i16>(laneAt(halo, x, y), isInside ? max(sheet, load<i16>(laneAt(source, left + x, top + y))) : sheet);
    }
  }
  release(grounds);
}

// A variant as still water at its anchor's height shows it. A pixel `z` high is drawn `z` above its foot, and is mirrored
// `z` below it. The image's heights are negated, so the higher of two pixels is the nearer, as in any other picture.
// In place of GROUP_CLEAR, its groups hold how much each pixel glows.

import { channel } from '../base/colors';
import { round } from '../base/math';
import { COLUMN_BACK, COLUMN_FRONT, FLAT, GROUP_CLEAR, NO_HEIGHT, SOLID_ALPHA, STEEP } from '../layout';
import { MATERIAL_GROUP_BYTES, materialsOf, sourceColumn, sourceRow } from './material';
import { ensureGroups } from './posed-variant';
import {
  colorAddress,
  createPicture,
  findSpans,
  keyOf,
  laneAt,
  lodOf,
  MIRROR_IMAGE,
  rasterHeight,
  rasterLeft,
  rasterTop,
  rasterWidth,
} from './raster';
import { alphaAt, columnAt, columnBottom, isBillboard, pixelAddress, profile, shapeOf, widthOf } from './sprite';
import { findVariant } from './variant';

export const GROUP_GLOW = GROUP_CLEAR;
/** The art does not show a solid's underside. It gets the mean colour of the solid's lower edge, times this over 256. */
const UNDERSIDE_LIGHT = 150;

export function mirrorImageOf(sprite: usize, variant: usize): usize {
  const known = findVariant(sprite, keyOf(variant) | MIRROR_IMAGE);
  return known ? known : bake(sprite, variant);
}

function bake(sprite: usize, variant: usize): usize {
  ensureGroups(variant);
  const isSolid = !isBillboard(sprite) && shapeOf(sprite) !== FLAT;
  let top = i32.MAX_VALUE;
  let bottom = i32.MIN_VALUE;
  for (let x = 0; x < rasterWidth(variant); x++) {
    for (let y = 0; y < rasterHeight(variant); y++) {
      if (load<i16>(laneAt(variant, x, y)) === NO_HEIGHT) continue;
      top = min(top, mirroredRow(variant, x, y));
      bottom = max(bottom, mirroredRow(variant, x, y) + 1);
    }
    if (!isSolid || !hasOutline(sprite, variant, x)) continue;
    top = min(top, baseRow(sprite, variant, x, COLUMN_BACK));
    bottom = max(bottom, baseRow(sprite, variant, x, COLUMN_FRONT));
  }
  if (top > bottom) top = bottom = 0;

  const materials = materialsOf(sprite, variant);
  const key = keyOf(variant) | MIRROR_IMAGE;
  const image = createPicture(
    sprite,
    key,
    rasterLeft(variant),
    rasterTop(variant) + top,
    rasterWidth(variant),
    bottom - top,
  );
  const underside = isSolid ? undersideColor(sprite) : 0;
  for (let x = 0; x < rasterWidth(variant); x++) {
    mirrorColumn(image, variant, materials, x, top, isSolid);
    if (!isSolid || !hasOutline(sprite, variant, x)) continue;
    for (let row = baseRow(sprite, variant, x, COLUMN_BACK); row < baseRow(sprite, variant, x, COLUMN_FRONT); row++)
      plot(image, x, row - top, 0, underside, 0);
  }
  findSpans(image);
  return image;
}

/** With `extendsWalls`, a wall carries on up behind whatever overhangs it, such as eaves, as the water sees it from below. */
function mirrorColumn(image: usize, variant: usize, materials: usize, x: i32, top: i32, extendsWalls: bool): void {
  const height = rasterHeight(variant);
  for (let y = height - 1; y >= 0; y--) {
    const z = i32(load<i16>(laneAt(variant, x, y)));
    if (z === NO_HEIGHT) continue;
    const color = load<i32>(colorAddress(variant, x, y));
    const glow = materials ? load<u8>(materials + ((x >> 3) * height + y) * MATERIAL_GROUP_BYTES + ((x & 7) << 1)) : 0;
    const row = mirroredRow(variant, x, y);
    plot(image, x, row - top, -z, color, glow);
    if (!y || load<i16>(laneAt(variant, x, y - 1)) === NO_HEIGHT) continue;
    // Rounding may also leave a gap of one row between neighbours on any surface.
    const gap = mirroredRow(variant, x, y - 1) - row - 1;
    if (gap > 1 && !(extendsWalls && z & STEEP)) continue;
    for (let step = 1; step <= gap; step++)
      plot(image, x, row + step - top, -z - (step << (2 + lodOf(variant))), color, gap > 1 ? 0 : glow);
  }
}

/** From the variant's top row. */
function mirroredRow(variant: usize, x: i32, y: i32): i32 {
  return y + (i32(load<i16>(laneAt(variant, x, y))) >> (1 + lodOf(variant)));
}

function hasOutline(sprite: usize, variant: usize, x: i32): bool {
  return columnBottom(columnAt(sprite, sourceColumn(sprite, variant, x))) !== 0;
}

/** The row of the front or back edge of a solid's base, from the variant's top row. */
function baseRow(sprite: usize, variant: usize, x: i32, edge: i32): i32 {
  const groundY = round(profile(columnAt(sprite, sourceColumn(sprite, variant, x)), edge));
  return (groundY - sourceRow(sprite, variant, 0) + (1 << lodOf(variant)) - 1) >> lodOf(variant);
}

/** The nearer pixel is kept, unless it is faint and the other is not. */
function plot(image: usize, x: i32, y: i32, height: i32, color: i32, glow: i32): void {
  const lane = laneAt(image, x, y);
  const isSolid = channel(color, 3) >= SOLID_ALPHA;
  const wasSolid = channel(load<i32>(colorAddress(image, x, y)), 3) >= SOLID_ALPHA;
  if (isSolid === wasSolid ? height <= load<i16>(lane) : wasSolid) return;
  store<i16>(lane, height);
  store<u16>(lane, glow, GROUP_GLOW);
  store<i32>(colorAddress(image, x, y), color);
}

function undersideColor(sprite: usize): i32 {
  let sums = i32x4.splat(0);
  let count = 0;
  for (let x = 0; x < widthOf(sprite); x++) {
    const y = columnBottom(columnAt(sprite, x)) - 1;
    if (y < 0 || alphaAt(sprite, x, y) < SOLID_ALPHA) continue;
    sums = i32x4.add(
      sums,
      i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(v128.load32_zero(pixelAddress(sprite, x, y)))),
    );
    count++;
  }
  if (!count) return 0;
  const red = (i32x4.extract_lane(sums, 0) * UNDERSIDE_LIGHT) / count;
  const green = (i32x4.extract_lane(sums, 1) * UNDERSIDE_LIGHT) / count;
  const blue = (i32x4.extract_lane(sums, 2) * UNDERSIDE_LIGHT) / count;
  return (red >> 8) | (green & 0xff00) | ((blue & 0xff00) << 8) | (255 << 24);
}

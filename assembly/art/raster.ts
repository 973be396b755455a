// A raster is a picture that is derived from a variant when it is first needed: its materials, its halo or its mirror
// image. It has a variant's header and its order of groups, strip by strip from the top down. It is kept in the sprite's
// list of variants, and so is freed with the sprite.
import { allocate } from '../base/heap';
import { any, fillHeights } from '../base/lanes';
import {
  GROUP_BYTES,
  GROUP_COLORS,
  SPRITE_VARIANTS,
  VARIANT_GROUPS,
  VARIANT_HEIGHT,
  VARIANT_KEY,
  VARIANT_LEFT,
  VARIANT_NEXT,
  VARIANT_TOP,
  VARIANT_WIDTH,
} from '../layout';

/** The kinds of raster. They are added to the key of the picture that it is derived from. */
export const MATERIAL_SOURCE = 1 << 24;
export const MATERIAL_GROUPS = 1 << 25;
export const MIRROR_IMAGE = 1 << 26;
export const HALO = 1 << 27;
/** The raster treats every pixel as glowing. */
export const ALL_GLOWING = 1 << 28;
/** The groups of a posed sprite's variant. */
export const SAMPLED_GROUPS = 1 << 29;

/** One number whose meaning depends on the kind. */
export const RASTER_DETAIL = 28;
/** For each strip, two i32: its first row that has a pixel, and the row after its last. */
const RASTER_SPANS = 32;

/** A zeroed raster with `groupBytes` for each group. `left` and `top` are from the anchor. */
export function createRaster(
  sprite: usize,
  key: i32,
  left: i32,
  top: i32,
  width: i32,
  height: i32,
  groupBytes: i32,
): usize {
  const strips = (width + 7) >> 3;
  const header = RASTER_SPANS + (strips << 3);
  const raster = allocate(header + strips * height * groupBytes + GROUP_BYTES);
  store<i32>(raster, key, VARIANT_KEY);
  store<i32>(raster, left, VARIANT_LEFT);
  store<i32>(raster, top, VARIANT_TOP);
  store<i32>(raster, width, VARIANT_WIDTH);
  store<i32>(raster, height, VARIANT_HEIGHT);
  store<usize>(raster, (raster + header + GROUP_BYTES - 1) & ~(GROUP_BYTES - 1), VARIANT_GROUPS);
  store<usize>(raster, load<usize>(sprite, SPRITE_VARIANTS), VARIANT_NEXT);
  store<usize>(sprite, raster, SPRITE_VARIANTS);
  return raster;
}

/** The same with groups of the usual size, none of whose pixels has a height. */
export function createPicture(sprite: usize, key: i32, left: i32, top: i32, width: i32, height: i32): usize {
  const raster = createRaster(sprite, key, left, top, width, height, GROUP_BYTES);
  for (let index = 0; index < stripsOf(raster) * height; index++)
    fillHeights(groupsOf(raster) + index * GROUP_BYTES, 8);
  return raster;
}

/** Finds the rows of each strip that have any colour. */
export function findSpans(raster: usize): void {
  for (let strip = 0; strip < stripsOf(raster); strip++) {
    let first = 0;
    let end = rasterHeight(raster);
    while (first < end && !hasColor(groupAt(raster, strip, first))) first++;
    while (first < end && !hasColor(groupAt(raster, strip, end - 1))) end--;
    store<i32>(raster + (strip << 3), first, RASTER_SPANS);
    store<i32>(raster + (strip << 3), end, RASTER_SPANS + 4);
  }
}

export function spanStart(raster: usize, strip: i32): i32 {
  return load<i32>(raster + (strip << 3), RASTER_SPANS);
}

export function spanEnd(raster: usize, strip: i32): i32 {
  return load<i32>(raster + (strip << 3), RASTER_SPANS + 4);
}

// These also take a variant.

export function keyOf(raster: usize): i32 {
  return load<i32>(raster, VARIANT_KEY);
}

export function lodOf(raster: usize): i32 {
  return keyOf(raster) & 255;
}

export function rasterLeft(raster: usize): i32 {
  return load<i32>(raster, VARIANT_LEFT);
}

export function rasterTop(raster: usize): i32 {
  return load<i32>(raster, VARIANT_TOP);
}

export function rasterWidth(raster: usize): i32 {
  return load<i32>(raster, VARIANT_WIDTH);
}

export function rasterHeight(raster: usize): i32 {
  return load<i32>(raster, VARIANT_HEIGHT);
}

export function stripsOf(raster: usize): i32 {
  return (rasterWidth(raster) + 7) >> 3;
}

export function groupsOf(raster: usize): usize {
  return load<usize>(raster, VARIANT_GROUPS);
}

export function groupAt(raster: usize, strip: i32, row: i32): usize {
  return groupsOf(raster) + (strip * rasterHeight(raster) + row) * GROUP_BYTES;
}

/** The address of a pixel's height. Its other 16-bit fields are at their offsets from this. */
export function laneAt(raster: usize, x: i32, y: i32): usize {
  return groupAt(raster, x >> 3, y) + ((x & 7) << 1);
}

export function colorAddress(raster: usize, x: i32, y: i32): usize {
  return groupAt(raster, x >> 3, y) + GROUP_COLORS + ((x & 7) << 2);
}

function hasColor(group: usize): bool {
  return any(v128.or(v128.load(group, GROUP_COLORS), v128.load(group, GROUP_COLORS + 16)));
}

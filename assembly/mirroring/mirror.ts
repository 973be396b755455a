// The mirror is what the water at one height shows in a patch. It is drawn from mirror images, with a depth buffer of its
// own, and is then mixed into the water's colours. Light that glows is kept apart, as shading must not dim it.
// Lanes: eight pixels of a row, as i16 heights and two vectors of premultiplied RGBA.

import { GROUP_GLOW } from '../art/mirror-image';
import { groupAt, rasterLeft, rasterTop, spanEnd, spanStart, stripsOf } from '../art/raster';
import { bend, bendAt } from '../art/sprite';
import { WITH_EFFECTS } from '../base/build';
import { alphasOf, highPixels, lowPixels, multiplyBytes } from '../base/colors';
import { addressOf, BUFFER_BYTES, reserve } from '../base/heap';
import { any, choose, fillHeights, isCovered, joinBytes, ONE, scale, splat, toFactors } from '../base/lanes';
import { setting } from '../base/settings';
import { has, spriteOf, swayOf, zOf } from '../draws/draw';
import { darkness, glowOf, glowsAll } from '../draws/glow';
import { blocksBottom, blocksLeft, blocksRight, blocksTop } from '../draws/window';
import {
  BLEND_MASK,
  BLOCK_SHIFT,
  GROUP_BYTES,
  GROUP_COLORS,
  GROUP_HEIGHTS,
  HEIGHT_SHIFT,
  INSTANCE_TINT,
  LOD,
  PATCH_HEIGHT,
  PATCH_WIDTH,
  WINDOW_X,
  WINDOW_Y,
} from '../layout';
import { haloShowing, screenOver } from '../patch/halo-blend';
import { patchHeight, patchWidth, patchX, patchY } from '../patch/patch';
import { addGlint, glintHeight, glintLength, glintWidth } from './glint';
import {
  isMirrored,
  REFLECTION_BLOCKS,
  REFLECTION_COLOR,
  REFLECTION_DRAW,
  REFLECTION_HALO,
  REFLECTION_IMAGE,
  REFLECTION_LAMP,
  REFLECTION_OPACITY,
  REFLECTION_X,
  REFLECTION_Y,
  REFLECTION_Z,
  sortedCount,
  sortedReflection,
} from './reflections';
import { findRipple, RIPPLE_X, RIPPLE_Y, rippleShine, rippleSize, rippleStepAt, rippleX, rippleY } from './ripples';
import { NO_WATER } from './water';

/** Room on each side for the ripples, and for a group to hang over those, px. */
const MARGIN = 16;
const STRIDE = (PATCH_WIDTH + 2 * MARGIN) << 1;
const PLANE = WITH_EFFECTS ? STRIDE * (PATCH_HEIGHT + 2 * RIPPLE_Y) : 1;
const DEPTHS = memory.data(PLANE, 16) + RIPPLE_Y * STRIDE + 2 * MARGIN;
/** The colours that are shaded with the water, and then the light that is added after that. */
const COLORS = memory.data(4 * PLANE, 16) + 2 * (RIPPLE_Y * STRIDE + 2 * MARGIN);
const LIGHT = 2 * PLANE;
/** The reflections that touch the band of patches. */
const IN_BAND = memory.data(BUFFER_BYTES);
/** For each eight columns, with two to spare at each end, a bit for each row that water may look at, from -RIPPLE_Y on. */
const WANTED = memory.data(((PATCH_WIDTH >> 3) + 5) << 3, 8) + 16;
const STEPS = memory.data(PATCH_HEIGHT << 2, 4);
const COLOR_BYTES = 0xffffff;

let bandY = 0;
let bandCount = -1;
/** The height of the water that the buffers hold the mirror of. */
let heldZ = NO_WATER;
let hasColors = false;
let hasLight = false;
/** How far past the patch the ripples can look. */
let reachX = 0;
let reachY = 0;

export function forgetBand(): void {
  bandCount = -1;
}

/** Returns whether any reflection may lie in the patch. */
export function beginMirror(): bool {
  if (!sortedCount) return false;
  const left = (patchX >> BLOCK_SHIFT) - setting(WINDOW_X);
  const top = (patchY >> BLOCK_SHIFT) - setting(WINDOW_Y);
  let found = false;
  for (let x = left; x < left + (patchWidth >> BLOCK_SHIFT) && !found; x++)
    found = isMirrored(x, top) || isMirrored(x, top + 1);
  if (!found) return false;
  heldZ = NO_WATER;
  reachX = rippleSize ? RIPPLE_X : 0;
  reachY = rippleSize ? RIPPLE_Y : 0;
  if (bandCount >= 0 && bandY === top) return true;
  bandY = top;
  bandCount = 0;
  const inBand = reserve(IN_BAND, sortedCount << 2);
  for (let index = 0; index < sortedCount; index++) {
    const blocks = sortedReflection(index) + REFLECTION_BLOCKS;
    if (blocksTop(blocks) < top + 2 && blocksBottom(blocks) > top)
      store<usize>(inBand + (bandCount++ << 2), sortedReflection(index));
  }
  for (let row = 0; row < PATCH_HEIGHT && rippleSize; row++) store<i32>(STEPS + (row << 2), rippleStepAt(patchY + row));
  return true;
}

/**
 * Draws the mirror only where these groups look, from now on. `rows` holds a word for each strip of the patch, with a bit
 * for each row. With 0, it is drawn whole.
 */
export function limitMirror(rows: usize): void {
  heldZ = NO_WATER;
  const strips = patchWidth >> 3;
  for (let strip = -2; strip < strips + 3; strip++) {
    let wanted: u64 = rows ? 0 : u64.MAX_VALUE;
    const near = i32(rippleSize !== 0);
    for (let other = max(0, strip - near); rows && other <= min(strips - 1, strip + near); other++)
      wanted |= u64(load<u32>(rows + (other << 2))) << RIPPLE_Y;
    for (let step = 0; step < reachY; step++) wanted |= (wanted << 1) | (wanted >> 1);
    store<u64>(WANTED + (strip << 3), wanted);
  }
}

/**
 * Mixes the mirror of water at height `z` into a group's colours, by a byte of strength in each lane. Adds the light that
 * glows in it to the two vectors at `light`, and returns whether there was any.
 */
export function mixMirror(colors: usize, column: i32, row: i32, z: i32, strengths: v128, light: usize): bool {
  if (z !== heldZ) drawMirror(z);
  if (!hasColors) return false;
  let source = mirrorColors(column, row);
  let shares = strengths;
  if (rippleSize) {
    inline.always(findRipple(patchX + column, patchY + row, load<i32>(STEPS + (row << 2))));
    source = mirrorColors(column + rippleX, row + rippleY);
    shares = i16x8.shr_u(i16x8.mul(strengths, splat(rippleShine)), 8);
  }
  const both = joinBytes(shares, shares);
  if (any(v128.or(v128.load(source), v128.load(source, 16)))) {
    inline.always(mixPixels(colors, v128.load(source), lowPixels(both)));
    inline.always(mixPixels(colors + 16, v128.load(source, 16), highPixels(both)));
  }
  if (!hasLight || !any(v128.or(v128.load(source, LIGHT), v128.load(source, LIGHT + 16)))) return false;
  // A light is far brighter than a picture can show, so it loses less in the water than other things do.
  const bright = v128.not(multiplyBytes(v128.not(both), v128.not(both)));
  addLight(light, colors, multiplyBytes(v128.load(source, LIGHT), lowPixels(bright)));
  addLight(light + 16, colors + 16, multiplyBytes(v128.load(source, LIGHT + 16), highPixels(bright)));
  return true;
}

/** The water keeps its own alpha. */
function mixPixels(address: usize, mirrored: v128, shares: v128): void {
  const water = v128.load(address);
  const shown = inline.always(multiplyBytes(mirrored, shares));
  const kept = inline.always(multiplyBytes(water, v128.not(alphasOf(shown))));
  const mixed = i8x16.add_sat_u(kept, inline.always(multiplyBytes(shown, alphasOf(water))));
  v128.store(address, choose(i32x4.splat(COLOR_BYTES), mixed, water));
}

/** The light takes the place of the water's colour by its alpha. Added to blue, a warm light would turn grey. */
function addLight(address: usize, colors: usize, light: v128): void {
  const water = v128.load(colors);
  const shown = v128.and(multiplyBytes(light, alphasOf(water)), i32x4.splat(COLOR_BYTES));
  v128.store(address, i8x16.add_sat_u(v128.load(address), shown));
  v128.store(colors, choose(i32x4.splat(COLOR_BYTES), multiplyBytes(water, v128.not(alphasOf(light))), water));
}

function mirrorColors(column: i32, row: i32): usize {
  return COLORS + row * (2 * STRIDE) + (column << 2);
}

function colorsOfDepth(depth: usize): usize {
  return (depth << 1) + (COLORS - 2 * DEPTHS);
}

function drawMirror(z: i32): void {
  const left = (patchX >> BLOCK_SHIFT) - setting(WINDOW_X);
  const right = left + (patchWidth >> BLOCK_SHIFT);
  heldZ = z;
  hasColors = hasLight = false;
  for (let index = 0; index < bandCount; index++) {
    const reflection = load<usize>(addressOf(IN_BAND) + (index << 2));
    const blocks = reflection + REFLECTION_BLOCKS;
    if (load<i32>(reflection, REFLECTION_Z) !== z || blocksLeft(blocks) >= right || blocksRight(blocks) <= left)
      continue;
    const draw = load<usize>(reflection, REFLECTION_DRAW);
    if (!hasColors) clearPlanes(0);
    const isLight = !draw || glowOf(draw) !== 0;
    if (isLight && !hasLight) clearPlanes(LIGHT);
    hasColors = true;
    hasLight = hasLight || isLight;
    if (!draw) {
      drawGlint(reflection);
      continue;
    }
    const isPlain = load<i32>(draw, INSTANCE_TINT) === -1 && load<i32>(reflection, REFLECTION_OPACITY) === 255;
    const image = load<usize>(reflection, REFLECTION_IMAGE);
    // Most of a shore gets a copy of the loop with nothing else in it.
    if (isPlain && !hasLight && !swayOf(draw) && !has(draw, BLEND_MASK))
      inline.always(drawRaster(reflection, image, false, false, 0));
    else drawRaster(reflection, image, false, true, swayOf(draw));
    const halo = load<usize>(reflection, REFLECTION_HALO);
    if (halo) drawRaster(reflection, halo, true, true, swayOf(draw));
  }
}

/** Clears the colours and the depths, or else the light. */
function clearPlanes(plane: i32): void {
  for (let row = -reachY; row < patchHeight + reachY; row++) {
    if (!plane) fillHeights(DEPTHS + row * STRIDE - 2 * MARGIN, patchWidth + 2 * MARGIN);
    const first = mirrorColors(-MARGIN, row) + plane;
    for (let at = first; at < first + ((patchWidth + 2 * MARGIN) << 2); at += 32) {
      v128.store(at, splat(0));
      v128.store(at, splat(0), 16);
    }
  }
}

/** Draws a mirror image or its halo. Unless it is `styled`, it has no tint and the mirror has no light. */
function drawRaster(reflection: usize, raster: usize, isHalo: bool, styled: bool, sway: i32): void {
  const draw = load<usize>(reflection, REFLECTION_DRAW);
  const left = load<i32>(reflection, REFLECTION_X) + rasterLeft(raster) - patchX;
  const top = load<i32>(reflection, REFLECTION_Y) + rasterTop(raster) - patchY;
  const base = splat(zOf(draw) << HEIGHT_SHIFT);
  const surface = splat(-load<i32>(reflection, REFLECTION_Z) << HEIGHT_SHIFT);
  const opacity = load<i32>(reflection, REFLECTION_OPACITY);
  const strength = isHalo ? (opacity * glowOf(draw) * darkness) / (255 * 255) : opacity;
  // With no alpha, what adds or screens hides nothing.
  const alpha = has(draw, BLEND_MASK) && !isHalo ? 0 : 255 << 24;
  const color = (load<i32>(draw, INSTANCE_TINT) & COLOR_BYTES) | alpha;
  const tint = multiplyBytes(i32x4.splat(color), i8x16.splat(i8(strength)));
  const firstStrip = max(0, -reachX - left - max(sway, 0)) >> 3;
  const endStrip = min(stripsOf(raster), (patchWidth + reachX - left - min(sway, 0) + 7) >> 3);
  for (let strip = firstStrip; strip < endStrip; strip++) {
    const first = max(spanStart(raster, strip), -reachY - top);
    const end = min(spanEnd(raster, strip), patchHeight + reachY - top);
    if (first >= end) continue;
    const start = left + (strip << 3);
    const wanted = sway
      ? u64.MAX_VALUE
      : load<u64>(WANTED + ((start >> 3) << 3)) | load<u64>(WANTED + (((start + 7) >> 3) << 3));
    const groups = groupAt(raster, strip, 0);
    for (let rows = (wanted >> (top + first + RIPPLE_Y)) & ((u64(1) << (end - first)) - 1); rows; ) {
      const bit = 63 - i32(clz(rows));
      rows ^= u64(1) << bit;
      const row = first + bit;
      const group = groups + row * GROUP_BYTES;
      let column = start;
      if (sway) {
        column += bend(sway, bendAt(spriteOf(draw), (rasterTop(raster) + row) << setting(LOD)));
        if (column <= -8 - reachX || column >= patchWidth + reachX) continue;
      }
      const at = DEPTHS + (top + row) * STRIDE + (column << 1);
      const stored = v128.load(group, GROUP_HEIGHTS);
      const heights = i16x8.sub_sat_s(stored, base);
      if (isHalo) {
        addHalo(colorsOfDepth(at) + LIGHT, group, haloShowing(heights, v128.load(at)), tint);
        continue;
      }
      const nearer = v128.and(isCovered(stored), i16x8.ge_s(heights, v128.load(at)));
      const lanes = v128.and(nearer, i16x8.lt_s(heights, surface));
      if (!any(lanes)) continue;
      let low = v128.and(v128.load(group, GROUP_COLORS), lowPixels(lanes));
      let high = v128.and(v128.load(group, GROUP_COLORS + 16), highPixels(lanes));
      if (styled) {
        low = multiplyBytes(low, tint);
        high = multiplyBytes(high, tint);
      }
      // The top bit of each pixel says whether it is at least half opaque.
      v128.store(at, choose(i16x8.shr_s(i16x8.narrow_i32x4_s(low, high), 15), heights, v128.load(at)));
      const colors = colorsOfDepth(at);
      if (styled && hasLight) {
        const glows = scale(glowsAll(draw) ? splat(255) : v128.load(group, GROUP_GLOW), toFactors(splat(glowOf(draw))));
        low = layLight(colors + LIGHT, low, lowPixels(joinBytes(glows, glows)));
        high = layLight(colors + LIGHT + 16, high, highPixels(joinBytes(glows, glows)));
      }
      inline.always(layPixels(colors, low, alphasOf(low)));
      inline.always(layPixels(colors + 16, high, alphasOf(high)));
    }
  }
}

function drawGlint(reflection: usize): void {
  const lamp = load<usize>(reflection, REFLECTION_LAMP);
  const color = load<i32>(reflection, REFLECTION_COLOR);
  const x = load<i32>(reflection, REFLECTION_X) - patchX;
  const y = load<i32>(reflection, REFLECTION_Y) - patchY;
  const width = glintWidth(lamp);
  const length = glintLength(lamp);
  for (let row = max(y - length, -reachY); row < min(y + length, patchHeight + reachY); row++) {
    const along = ((row - y) * ONE) / length;
    const spare = ONE - ((along * along) >> 15);
    const height = glintHeight(lamp, patchY + row, load<i32>(reflection, REFLECTION_Z));
    for (let column = max(x - width, -reachX); column < min(x + width, patchWidth + reachX); column += 8) {
      const held = v128.load(DEPTHS + row * STRIDE + (column << 1));
      addGlint(mirrorColors(column, row) + LIGHT, color, column - x, width, spare, height, held);
    }
  }
}

function layPixels(address: usize, pixels: v128, alphas: v128): void {
  v128.store(address, i8x16.add_sat_u(pixels, inline.always(multiplyBytes(v128.load(address), v128.not(alphas)))));
}

/** Lays the share of four pixels that glows over the light, and returns the rest. */
function layLight(address: usize, pixels: v128, glows: v128): v128 {
  const light = multiplyBytes(pixels, glows);
  layPixels(address, light, alphasOf(pixels));
  return i8x16.sub(pixels, v128.and(light, i32x4.splat(COLOR_BYTES)));
}

function addHalo(address: usize, group: usize, showing: v128, tint: v128): void {
  const both = joinBytes(showing, showing);
  screenOver(address, multiplyBytes(multiplyBytes(v128.load(group, GROUP_COLORS), tint), lowPixels(both)));
  screenOver(address + 16, multiplyBytes(multiplyBytes(v128.load(group, GROUP_COLORS + 16), tint), highPixels(both)));
}

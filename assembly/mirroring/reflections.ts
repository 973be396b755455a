// The frame's reflections: one for each height of water and each draw or lamp that it can show. Each marks its blocks
// with its hash, as a draw does. Input: the draw list, and the water in view.

import { haloOf } from '../art/halo';
import { mirrorImageOf } from '../art/mirror-image';
import { rasterHeight, rasterLeft, rasterTop, rasterWidth } from '../art/raster';
import { channel } from '../base/colors';
import { addressOf, BUFFER_BYTES, reserve } from '../base/heap';
import { mix, pair, roundDown } from '../base/math';
import { toTileX, toTileY } from '../base/projection';
import { setting } from '../base/settings';
import { unionOf } from '../culling/cull-chunks';
import { markBlocks, touchesDirty } from '../draws/damage';
import { has, hashOf, levelOf, screenYOf, spriteOf, swayOf, variantFor, xOf, zOf } from '../draws/draw';
import { countDraws, drawAt, isCrowded } from '../draws/draw-list';
import { ALWAYS_COVERED, markUncovered } from '../draws/fine-damage';
import { glowOf, glowsAll, hasHalo } from '../draws/glow';
import {
  blocksBottom,
  blocksLeft,
  blocksRight,
  blocksTop,
  storeBlocksOfArea,
  windowBlocksX,
  windowBlocksY,
} from '../draws/window';
import {
  BLOCK_SHIFT,
  DRAW_KEY,
  DRAW_LAYER_ALPHA,
  FOG_COLOR,
  INSTANCE_CELL_X,
  INSTANCE_CELL_Y,
  INSTANCE_TINT,
  IS_CHARACTER,
  IS_VIEWER,
  LAMP_BYTES,
  LAMP_COUNT,
  LAMP_GROUND_Y,
  LAMP_RADIUS,
  LAMP_X,
  LAMP_Z,
  LAMPS,
  LOD,
  SORT_ENTRY_BYTES,
  SORT_ENTRY_KEY,
  SORT_ENTRY_VALUE,
  WINDOW_Y,
} from '../layout';
import { fogIsOn } from '../lighting/fog';
import { sortEntries } from '../sorting/radix-sort';
import { chunkOfCell, fogIn } from '../world/chunks';
import { glintColor, glintLength, glintWidth } from './glint';
import { beginRipples, RIPPLE_X, RIPPLE_Y, rippleSize, rippleStepAt } from './ripples';
import { countWet, looseReflection, standsOver, sumWater, surfaceBlocks, surfaceCount, surfaceZ } from './water';

export const REFLECTION_BLOCKS = 0;
const REFLECTION_KEY = 8; // u64, the draw's, before binning changes it
export const REFLECTION_DRAW = 16;
export const REFLECTION_IMAGE = 20;
export const REFLECTION_HALO = 24; // may be 0
export const REFLECTION_X = 28; // the mirrored anchor, in the picture's pixels
export const REFLECTION_Y = 32;
export const REFLECTION_Z = 36; // the water's height, px
export const REFLECTION_OPACITY = 40; // 0 to 255
// A glint has no draw, and these in place of the image and the halo.
export const REFLECTION_LAMP = 20;
export const REFLECTION_COLOR = 24;
const REFLECTION_BYTES = 48;

const REFLECTIONS = memory.data(BUFFER_BYTES);
/** Sort entries for those that touch dirty blocks, from the farthest to the nearest. */
const SORTED = memory.data(BUFFER_BYTES);
/** A byte for each block of the window: whether any reflection may lie there. */
const MIRRORED = memory.data(BUFFER_BYTES);
const BLOCKS = memory.data(8, 8);

let reflectionCount = 0;
export let sortedCount = 0;

export function markReflections(): void {
  reflectionCount = 0;
  if (!surfaceCount) return;
  sumWater();
  beginRipples();
  memory.fill(reserve(MIRRORED, windowBlocksX() * windowBlocksY()), 0, windowBlocksX() * windowBlocksY());
  for (let index = 0; index < countDraws(); index++) {
    const draw = drawAt(index);
    for (let surface = 0; surface < surfaceCount; surface++) {
      const z = surfaceZ(surface);
      if (standsOver(draw, z) && touchesWater(i32x4.shr_s(looseReflection(draw, z), setting(LOD)), surface))
        addReflection(draw, surface);
    }
  }
  for (let index = 0; index < setting(LAMP_COUNT); index++) {
    for (let surface = 0; surface < surfaceCount; surface++)
      addGlint(usize(setting(LAMPS)) + index * LAMP_BYTES, surface);
  }
  if (rippleSize) markRipples();
}

export function sortReflections(): void {
  sortedCount = 0;
  const sorted = reserve(SORTED, reflectionCount * SORT_ENTRY_BYTES);
  for (let index = 0; index < reflectionCount; index++) {
    const reflection = addressOf(REFLECTIONS) + index * REFLECTION_BYTES;
    if (!touchesDirty(reflection + REFLECTION_BLOCKS)) continue;
    const entry = sorted + sortedCount++ * SORT_ENTRY_BYTES;
    store<u64>(entry, load<u64>(reflection, REFLECTION_KEY), SORT_ENTRY_KEY);
    store<usize>(entry, reflection, SORT_ENTRY_VALUE);
  }
  sortEntries(sorted, sortedCount);
}

export function sortedReflection(index: i32): usize {
  return load<usize>(addressOf(SORTED) + index * SORT_ENTRY_BYTES, SORT_ENTRY_VALUE);
}

/** Whether a reflection may lie in a block of the window. */
export function isMirrored(x: i32, y: i32): bool {
  return y < windowBlocksY() && load<bool>(addressOf(MIRRORED) + y * windowBlocksX() + x);
}

/** Leaves in BLOCKS the blocks of a rectangle of the picture that lie within the bounds of a surface. */
function touchesWater(area: v128, surface: i32): bool {
  if (!storeBlocksOfArea(BLOCKS, area)) return false;
  const own = v128.load64_zero(BLOCKS);
  const water = v128.load64_zero(surfaceBlocks(surface));
  v128.store64_lane(BLOCKS, i32x4.shuffle(i16x8.max_s(own, water), i16x8.min_s(own, water), 0, 5, 2, 3), 0);
  if (blocksLeft(BLOCKS) >= blocksRight(BLOCKS) || blocksTop(BLOCKS) >= blocksBottom(BLOCKS)) return false;
  return countWet(blocksLeft(BLOCKS), blocksTop(BLOCKS), blocksRight(BLOCKS), blocksBottom(BLOCKS)) > 0;
}

function addReflection(draw: usize, surface: i32): void {
  const lod = setting(LOD);
  const z = surfaceZ(surface);
  const image = mirrorImageOf(spriteOf(draw), variantFor(draw));
  const halo = hasHalo(draw) ? haloOf(spriteOf(draw), image, glowsAll(draw)) : 0;
  const x = xOf(draw) >> lod;
  const y = (screenYOf(draw) >> lod) + ((2 * (zOf(draw) - z)) >> lod);
  const sway = swayOf(draw);
  const extent = halo ? unionOf(extentOf(image), extentOf(halo)) : extentOf(image);
  const opacity = opacityOf(draw);
  const area = i32x4.add(extent, i32x4(x + min(0, sway), y, x + max(0, sway), y));
  if (!opacity || !touchesWater(withRipples(area), surface)) return;

  const look = (opacity << 16) | (glowOf(draw) << 8) | i32(glowsAll(draw));
  const reflection = append(load<u64>(draw, DRAW_KEY), draw, x, y, z, mix(hashOf(draw), pair(z, look)));
  store<usize>(reflection, image, REFLECTION_IMAGE);
  store<usize>(reflection, halo, REFLECTION_HALO);
  store<i32>(reflection, opacity, REFLECTION_OPACITY);
}

function addGlint(lamp: usize, surface: i32): void {
  const z = surfaceZ(surface);
  if (!load<i32>(lamp, LAMP_RADIUS) || load<i32>(lamp, LAMP_Z) <= z) return;
  const lampX = load<i32>(lamp, LAMP_X);
  const groundY = load<i32>(lamp, LAMP_GROUND_Y);
  const x = lampX >> setting(LOD);
  const y = (groundY + load<i32>(lamp, LAMP_Z) - 2 * z) >> setting(LOD);
  const width = glintWidth(lamp);
  const length = glintLength(lamp);
  if (!touchesWater(withRipples(i32x4(x - width, y - length, x + width, y + length)), surface)) return;
  const color = glintColor(lamp, clarityAt(0, roundDown(toTileX(lampX, groundY)), roundDown(toTileY(lampX, groundY))));
  if (!color) return;
  const hash = mix(mix(mix(3, pair(x, y)), pair(groundY, z)), pair(color, (width << 16) | length));
  // Glints come last. They are added with saturation, so their order among themselves does not matter.
  const reflection = append(u64.MAX_VALUE, 0, x, y, z, hash);
  store<usize>(reflection, lamp, REFLECTION_LAMP);
  store<i32>(reflection, color, REFLECTION_COLOR);
}

/** Adds a reflection that lies in BLOCKS, and marks them. */
function append(key: u64, draw: usize, x: i32, y: i32, z: i32, hash: u64): usize {
  const reflections = reserve(REFLECTIONS, (reflectionCount + 1) * REFLECTION_BYTES);
  const reflection = reflections + reflectionCount++ * REFLECTION_BYTES;
  store<u64>(reflection, load<u64>(BLOCKS), REFLECTION_BLOCKS);
  store<u64>(reflection, key, REFLECTION_KEY);
  store<usize>(reflection, draw, REFLECTION_DRAW);
  store<i32>(reflection, x, REFLECTION_X);
  store<i32>(reflection, y, REFLECTION_Y);
  store<i32>(reflection, z, REFLECTION_Z);
  const isCharacter = draw !== 0 && has(draw, IS_CHARACTER) && !isCrowded;
  if (!isCharacter) markBlocks(BLOCKS, mix(hash, 0));
  for (let row = blocksTop(BLOCKS); row < blocksBottom(BLOCKS); row++) {
    // Any cover hides the water.
    if (isCharacter) markUncovered(row, blocksLeft(BLOCKS), blocksRight(BLOCKS), ALWAYS_COVERED, mix(hash, 0));
    const start = addressOf(MIRRORED) + row * windowBlocksX();
    for (let column = blocksLeft(BLOCKS); column < blocksRight(BLOCKS); column++) store<bool>(start + column, true);
  }
  return reflection;
}

function withRipples(area: v128): v128 {
  return rippleSize ? i32x4.add(area, i32x4(-RIPPLE_X, -RIPPLE_Y, RIPPLE_X, RIPPLE_Y)) : area;
}

function extentOf(raster: usize): v128 {
  const left = rasterLeft(raster);
  const top = rasterTop(raster);
  return i32x4(left, top, left + rasterWidth(raster), top + rasterHeight(raster));
}

function opacityOf(draw: usize): i32 {
  const opacity = (channel(load<i32>(draw, INSTANCE_TINT), 3) * load<u8>(draw, DRAW_LAYER_ALPHA)) / 255;
  if (has(draw, IS_VIEWER)) return opacity;
  return (opacity * clarityAt(levelOf(draw), load<i32>(draw, INSTANCE_CELL_X), load<i32>(draw, INSTANCE_CELL_Y))) / 255;
}

/** How much shows of what is in a cell, from 0 to 255. Water gives away nothing that fog hides. */
function clarityAt(level: i32, x: i32, y: i32): i32 {
  if (!fogIsOn()) return 255;
  return 255 - ((255 - fogIn(chunkOfCell(level, x, y), x, y)) * channel(setting(FOG_COLOR), 3)) / 255;
}

/** Only water that shows a reflection has ripples to redraw. */
function markRipples(): void {
  for (let y = 0; y < windowBlocksY(); y++) {
    const hash = mix(mix(2, pair(rippleSize, rippleStepAt((setting(WINDOW_Y) + y) << BLOCK_SHIFT))), 0);
    for (let x = 0; x < windowBlocksX(); x++) {
      const first = x;
      while (x < windowBlocksX() && isMirrored(x, y) && countWet(x, y, x + 1, y + 1)) x++;
      if (x > first) markUncovered(y, first, x, ALWAYS_COVERED, hash);
    }
  }
}

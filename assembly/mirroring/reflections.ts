// The frame's reflections: one for each pair of a draw and a height of water that can show it. Each marks its blocks
// with its hash, as a draw does. Input: the draw list, and the water in view.
import { haloOf } from '../art/halo';
import { mirrorImageOf } from '../art/mirror-image';
import { rasterHeight, rasterLeft, rasterTop, rasterWidth } from '../art/raster';
import { channel } from '../base/colors';
import { addressOf, BUFFER_BYTES, reserve } from '../base/heap';
import { mix, pair } from '../base/math';
import { setting } from '../base/settings';
import { unionOf } from '../culling/cull-chunks';
import { markBlocks, markRectangle, touchesDirty } from '../draws/damage';
import { has, hashOf, levelOf, screenYOf, spriteOf, swayOf, variantFor, xOf, zOf } from '../draws/draw';
import { countDraws, drawAt } from '../draws/draw-list';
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
  IS_VIEWER,
  LOD,
  SORT_ENTRY_BYTES,
  SORT_ENTRY_KEY,
  SORT_ENTRY_VALUE,
  WINDOW_Y,
} from '../layout';
import { fogIsOn } from '../lighting/fog';
import { sortEntries } from '../sorting/radix-sort';
import { chunkOfCell, fogIn } from '../world/chunks';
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
  const moved = rippleSize ? i32x4.add(area, i32x4(-RIPPLE_X, -RIPPLE_Y, RIPPLE_X, RIPPLE_Y)) : area;
  if (!opacity || !touchesWater(moved, surface)) return;

  const reflection =
    reserve(REFLECTIONS, (reflectionCount + 1) * REFLECTION_BYTES) + reflectionCount++ * REFLECTION_BYTES;
  store<u64>(reflection, load<u64>(BLOCKS), REFLECTION_BLOCKS);
  store<u64>(reflection, load<u64>(draw, DRAW_KEY), REFLECTION_KEY);
  store<usize>(reflection, draw, REFLECTION_DRAW);
  store<usize>(reflection, image, REFLECTION_IMAGE);
  store<usize>(reflection, halo, REFLECTION_HALO);
  store<i32>(reflection, x, REFLECTION_X);
  store<i32>(reflection, y, REFLECTION_Y);
  store<i32>(reflection, z, REFLECTION_Z);
  store<i32>(reflection, opacity, REFLECTION_OPACITY);
  const look = (opacity << 16) | (glowOf(draw) << 8) | i32(glowsAll(draw));
  markBlocks(BLOCKS, mix(mix(hashOf(draw), pair(z, look)), 0));
  for (let row = blocksTop(BLOCKS); row < blocksBottom(BLOCKS); row++) {
    const start = addressOf(MIRRORED) + row * windowBlocksX();
    for (let column = blocksLeft(BLOCKS); column < blocksRight(BLOCKS); column++) store<bool>(start + column, true);
  }
}

function extentOf(raster: usize): v128 {
  const left = rasterLeft(raster);
  const top = rasterTop(raster);
  return i32x4(left, top, left + rasterWidth(raster), top + rasterHeight(raster));
}

/** Water gives away nothing that fog hides. */
function opacityOf(draw: usize): i32 {
  const opacity = (channel(load<i32>(draw, INSTANCE_TINT), 3) * load<u8>(draw, DRAW_LAYER_ALPHA)) / 255;
  if (!fogIsOn() || has(draw, IS_VIEWER)) return opacity;
  const x = load<i32>(draw, INSTANCE_CELL_X);
  const y = load<i32>(draw, INSTANCE_CELL_Y);
  const unclear = 255 - fogIn(chunkOfCell(levelOf(draw), x, y), x, y);
  return (opacity * (255 - (unclear * channel(setting(FOG_COLOR), 3)) / 255)) / 255;
}

/** Only water that shows a reflection has ripples to redraw. */
function markRipples(): void {
  for (let y = 0; y < windowBlocksY(); y++) {
    const hash = mix(mix(2, pair(rippleSize, rippleStepAt((setting(WINDOW_Y) + y) << BLOCK_SHIFT))), 0);
    for (let x = 0; x < windowBlocksX(); x++) {
      if (isMirrored(x, y) && countWet(x, y, x + 1, y + 1)) markRectangle(x, y, x + 1, y + 1, hash);
    }
  }
}

// The steps of a frame, in order. They are separate so that each can be timed, and each band copied out while it is in
// the cache. TypeScript calls `cullChunksInView`, compiles the tiles of the chunks that it lists, and calls the rest.

import { WITH_EFFECTS } from '../base/build';
import { mix, mixBytes, pair } from '../base/math';
import { SETTINGS, setSetting, setting } from '../base/settings';
import { cullChunksFor, NO_RECEIVERS, setMirrorHeight } from '../culling/cull-chunks';
import { clearMarks, findDirtyBlocks, flagsAt, isDirty } from '../draws/damage';
import {
  authoredInView,
  clearDraws,
  countDraws,
  highestInView,
  lowestInView,
  widestBillboard,
} from '../draws/draw-list';
import { clearSpans, setCovers } from '../draws/fine-damage';
import { binOf, binXOf, windowArea, windowBlocksX, windowBlocksY } from '../draws/window';
import {
  BLOCK_SHIFT,
  DRAW_COUNT,
  LAMP_COUNT,
  LEVELS,
  LOOK,
  PATCH_HEIGHT,
  PATCH_WIDTH,
  SHADOWS,
  WINDOW_X,
  WINDOW_Y,
} from '../layout';
import { fillFogGrid, fogBillboards, fogIsOn, markFog } from '../lighting/fog';
import { findLamps, findLampsInPatch, markLamps } from '../lighting/lamps';
import { beginShading } from '../lighting/shade';
import { composePatch } from '../masking/compose';
import { clearOcclusionCache } from '../masking/occlusion';
import { addFootings, clearOpenings } from '../masking/openings';
import { forgetBand } from '../mirroring/mirror';
import { markReflections, sortReflections } from '../mirroring/reflections';
import { assumedWater, assumeWater } from '../mirroring/water';
import { lightCards } from '../particles/card-light';
import { binCards, cardCount, collectCards } from '../particles/cards';
import { coverClean, coversOf } from '../patch/coverage';
import { beginPatch } from '../patch/patch';
import { beginStrips } from '../patch/strips';
import { castShadows, chooseMaps, finishMapsFor } from '../shearing/cast';
import { markClouds } from '../shearing/clouds';
import { ENTRY_BYTES } from '../sorting/bin-entry';
import { binEnd, binStart, fillBins } from '../sorting/bins';
import { collectDraws } from './collect-draws';
import { beginBounds } from './draw-bounds';
import { beginResolving, resolveBlocks } from './resolve';

// Which shadows and lamps matter depends on what is in view, which is known only once the draws are collected.
// So a frame assumes these values from the frame before, and culls again if they turn out to have changed.
let assumedLowest = 0;
let assumedHighest = 0;
let assumedBillboardReach = 0;

export function cullChunksInView(): i32 {
  const lampGround = findLamps(assumedLowest, assumedHighest, assumedBillboardReach);
  if (WITH_EFFECTS) setMirrorHeight(assumedWater);
  return cullChunksFor(windowArea(), setting(SHADOWS) ? assumedLowest : NO_RECEIVERS, lampGround);
}

/** Collects the draws. Returns false if culling and this step must be run once more. */
export function buildDrawList(): bool {
  beginBounds(assumedLowest);
  clearDraws();
  clearMarks();
  if (WITH_EFFECTS) clearSpans();
  clearOpenings();
  clearOcclusionCache();
  collectDraws(false);
  // Rounded up, so that they seldom change.
  const highest = (highestInView + 63) & ~63;
  const billboardReach = (widestBillboard + 31) & ~31;
  const holdsLamps = highest === assumedHighest && billboardReach === assumedBillboardReach;
  const held = lowestInView === assumedLowest && (holdsLamps || !setting(LAMP_COUNT));
  assumedHighest = highest;
  assumedLowest = lowestInView;
  assumedBillboardReach = billboardReach;
  return (!WITH_EFFECTS || assumeWater()) && held;
}

/** Adds the damage of lamps and fog to that of the draws, and returns how many blocks are dirty. */
export function findDamage(): i32 {
  addFootings();
  markLamps();
  if (fogIsOn()) {
    fillFogGrid();
    fogBillboards();
    markFog();
  }
  if (WITH_EFFECTS) {
    markReflections();
    markClouds();
    collectCards();
  }
  setSetting(DRAW_COUNT, countDraws());
  const look = mixBytes(mix(0, pair(lowestInView, i32(authoredInView))), SETTINGS + LOOK, LEVELS - LOOK);
  return findDirtyBlocks(look);
}

export function binDraws(): void {
  fillBins();
  if (WITH_EFFECTS) {
    sortReflections();
    forgetBand();
  }
}

export function renderShadowMaps(): void {
  castShadows();
  beginShading();
  beginResolving();
  if (WITH_EFFECTS && cardCount) {
    finishMapsFor(windowBlocksY());
    lightCards();
    binCards();
  }
}

/** Draws the dirty blocks at `blockY` and `blockY + 1`: in their place in the picture or, if `streamed`, at its top. */
export function drawBand(blockY: i32, streamed: bool): void {
  if (WITH_EFFECTS) finishMapsFor(blockY + 2);
  for (let first = 0, end = 0; first < windowBlocksX(); first = max(end, first + 1)) {
    // A patch continues across one clean column, which costs less than starting another.
    const limit = min((binXOf(first) + 1) * (PATCH_WIDTH >> BLOCK_SHIFT), windowBlocksX());
    end = first - 1;
    for (let blockX = first; blockX < limit && blockX <= end + 1; blockX++) {
      if (isDirty(blockX, blockY) || isDirty(blockX, blockY + 1)) end = blockX + 1;
    }
    if (end > first) drawPatch(first, end, blockY, streamed);
  }
}

/** Draws the blocks from `first` up to `end` of a band. */
function drawPatch(first: i32, end: i32, blockY: i32, streamed: bool): void {
  const bin = binOf(first, blockY);
  const x = (setting(WINDOW_X) + first) << BLOCK_SHIFT;
  beginPatch(x, (setting(WINDOW_Y) + blockY) << BLOCK_SHIFT, (end - first) << BLOCK_SHIFT, PATCH_HEIGHT, false);
  beginStrips(i32(binEnd(bin) - binStart(bin)) / ENTRY_BYTES);
  for (let index = 0; index < 2 * (end - first); index++)
    coverClean(index >> 1, index & 1, load<u8>(flagsAt(first + (index >> 1), blockY + (index & 1))));
  chooseMaps(bin);
  findLampsInPatch(first, blockY, end - first);
  composePatch(binStart(bin), binEnd(bin));
  for (let index = 0; WITH_EFFECTS && index < 2 * (end - first); index++) {
    const blockX = first + (index >> 1);
    const y = blockY + (index & 1);
    if (isDirty(blockX, y)) setCovers(blockX, y, flagsAt(blockX, y), inline.always(coversOf(index >> 1, index & 1)));
  }
  resolveBlocks(first, end, blockY, 0, streamed);
  resolveBlocks(first, end, blockY + 1, 1, streamed);
}

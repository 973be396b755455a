// The steps of a frame, in order. TypeScript calls `cullChunksInView`, compiles the tiles of the chunks that it lists,
// and calls the rest. They are separate so that each can be timed, and each band copied out while it is in the cache.
import { mix, mixBytes, pair } from '../base/math';
import { SETTINGS, setSetting, setting } from '../base/settings';
import { cullChunks } from '../culling/cull-chunks';
import { flushDirtyInstances } from '../culling/instances';
import { clearMarks, findDirtyBlocks, isDirty } from '../draws/damage';
import { authoredInView, clearDraws, countDraws, lowestInView } from '../draws/draw-list';
import { binOf, binXOf, windowBlocksX } from '../draws/window';
import { BLOCK_SHIFT, DRAW_COUNT, LEVELS, LOOK, PATCH_HEIGHT, WINDOW_X, WINDOW_Y } from '../layout';
import { fillFogGrid, fogIsOn, markFog } from '../lighting/fog';
import {
  buildHorizons,
  findLamps,
  findLampsInPatch,
  litBottom,
  litLeft,
  litRight,
  litTop,
  markLamps,
} from '../lighting/lamps';
import { beginShading } from '../lighting/shade';
import { composePatch } from '../masking/compose';
import { clearOcclusionCache } from '../masking/occlusion';
import { clearOpenings } from '../masking/openings';
import { beginPatch } from '../patch/patch';
import { beginStrips, coverBlock } from '../patch/strips';
import { castShadows, chooseMaps } from '../shearing/cast';
import { ENTRY_BYTES } from '../sorting/bin-entry';
import { binEnd, binStart, fillBins } from '../sorting/bins';
import { collectDraws } from './collect-draws';
import { beginBounds } from './draw-bounds';
import { resolveBlocks } from './resolve';

export function cullChunksInView(): i32 {
  flushDirtyInstances();
  findLamps();
  return cullChunks(litLeft, litTop, litRight, litBottom);
}

/** Collects the draws and returns how many blocks are dirty. */
export function buildDrawList(): i32 {
  clearDraws();
  clearMarks();
  clearOpenings();
  clearOcclusionCache();
  beginBounds();
  if (fogIsOn()) fillFogGrid();
  collectDraws(false);
  markLamps();
  if (fogIsOn()) markFog();
  setSetting(DRAW_COUNT, countDraws());
  const look = mixBytes(mix(0, pair(lowestInView, i32(authoredInView))), SETTINGS + LOOK, LEVELS - LOOK);
  return findDirtyBlocks(look);
}

export function binDraws(): void {
  fillBins();
}

export function renderShadowMaps(): void {
  castShadows();
  buildHorizons();
  beginShading();
}

/** Draws the dirty blocks at `blockY` and `blockY + 1`: into the picture, or into the spare band below it. */
export function drawBand(blockY: i32, spare: bool): void {
  for (let blockX = 0; blockX < windowBlocksX(); blockX++) {
    const first = blockX;
    while (
      blockX < windowBlocksX() &&
      binXOf(blockX) === binXOf(first) &&
      (isDirty(blockX, blockY) || isDirty(blockX, blockY + 1))
    )
      blockX++;
    if (blockX > first) drawPatch(first, blockX--, blockY, spare);
  }
}

/** Draws the blocks from `first` up to `end` of a band. */
function drawPatch(first: i32, end: i32, blockY: i32, spare: bool): void {
  const bin = binOf(first, blockY);
  const x = (setting(WINDOW_X) + first) << BLOCK_SHIFT;
  beginPatch(x, (setting(WINDOW_Y) + blockY) << BLOCK_SHIFT, (end - first) << BLOCK_SHIFT, PATCH_HEIGHT, false);
  beginStrips(i32(binEnd(bin) - binStart(bin)) / ENTRY_BYTES);
  for (let index = 0; index < 2 * (end - first); index++) {
    if (!isDirty(first + (index >> 1), blockY + (index & 1))) coverBlock(index >> 1, index & 1);
  }
  chooseMaps(bin);
  findLampsInPatch();
  composePatch(binStart(bin), binEnd(bin));
  resolveBlocks(first, end, blockY, 0, spare);
  resolveBlocks(first, end, blockY + 1, 1, spare);
}

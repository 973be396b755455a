// The first half of culling: the chunks whose contents, or their shadows, can reach a region of the world's pixels.
// TypeScript then turns any tiles of theirs that have changed into instances.
import { addressOf, BUFFER_BYTES, reserve } from '../base/heap';
import { roundDown } from '../base/math';
import { slideX, toPixelX, toPixelY, toTileX, toTileY } from '../base/projection';
import { levelAt, setting, shearY, tileHeight } from '../base/settings';
import {
  CHUNK_REACH,
  CHUNK_SHIFT,
  CHUNK_SIZE,
  DEEPEST_LIFT,
  HIGHEST_STACK,
  HIGHEST_TILE,
  LAYER_SHIFT_REACH,
  LEVEL_ALPHA,
  LEVEL_COUNT,
  LOWEST_TILE,
  REACH,
  SHADOWS,
} from '../layout';
import { findChunk } from '../world/chunks';
import { flushDirtyInstances } from './instances';

const FOUND = memory.data(BUFFER_BYTES);
let found = 0;

export function visibleChunks(): usize {
  return addressOf(FOUND);
}

export function countVisibleChunks(): i32 {
  return found;
}

/** Nothing has been lower than this, px. */
export function worldFloor(): i32 {
  return setting(LOWEST_TILE) - setting(DEEPEST_LIFT);
}

export function worldCeiling(): i32 {
  return setting(HIGHEST_TILE) + setting(HIGHEST_STACK);
}

export function cullChunks(left: i32, top: i32, right: i32, bottom: i32): i32 {
  flushDirtyInstances();
  found = 0;
  const widest = groundRegion(left, top, right, bottom, setting(REACH));
  const firstX = roundDown(toTileX(edge(widest, 0), edge(widest, 1))) >> CHUNK_SHIFT;
  const lastX = roundDown(toTileX(edge(widest, 2), edge(widest, 3))) >> CHUNK_SHIFT;
  const firstY = roundDown(toTileY(edge(widest, 2), edge(widest, 1))) >> CHUNK_SHIFT;
  const lastY = roundDown(toTileY(edge(widest, 0), edge(widest, 3))) >> CHUNK_SHIFT;
  for (let level = 0; level < setting(LEVEL_COUNT); level++) {
    if (!load<i32>(levelAt(level), LEVEL_ALPHA)) continue;
    for (let y = firstY; y <= lastY; y++) {
      for (let x = firstX; x <= lastX; x++) {
        const chunk = findChunk(level, x, y);
        if (!chunk || !touches(x, y, groundRegion(left, top, right, bottom, load<i32>(chunk, CHUNK_REACH)))) continue;
        store<usize>(reserve(FOUND, (found + 1) << 2) + (found << 2), chunk);
        found++;
      }
    }
  }
  return found;
}

const REGION = memory.data(32, 8);

/** Where on the ground a thing of this reach must stand to show in the region, or to cast into it. */
function groundRegion(left: i32, top: i32, right: i32, bottom: i32, reach: i32): usize {
  // A lifted thing's reach includes its lift. The constant covers outlines, soft edges and highlights.
  const margin = f64(reach + setting(LAYER_SHIFT_REACH) + 64) + 2 * tileHeight();
  const fall = setting(SHADOWS) ? f64(worldCeiling() + reach - worldFloor()) : 0;
  store<f64>(REGION, left - margin - max(0, slideX(fall)), 0);
  store<f64>(REGION, top - margin - max(0, fall * shearY()) + worldFloor(), 8);
  store<f64>(REGION, right + margin - min(0, slideX(fall)), 16);
  store<f64>(REGION, bottom + margin + max<f64>(worldCeiling(), worldFloor() - fall * shearY()), 24);
  return REGION;
}

/** Left, top, right or bottom. */
function edge(region: usize, index: i32): f64 {
  return load<f64>(region + (index << 3));
}

function touches(chunkX: i32, chunkY: i32, region: usize): bool {
  const lowX = f64(chunkX << CHUNK_SHIFT);
  const lowY = f64(chunkY << CHUNK_SHIFT);
  const highX = lowX + CHUNK_SIZE;
  const highY = lowY + CHUNK_SIZE;
  if (toPixelX(highX, lowY) < edge(region, 0) || toPixelY(highX, highY) < edge(region, 1)) return false;
  return toPixelX(lowX, highY) <= edge(region, 2) && toPixelY(lowX, lowY) <= edge(region, 3);
}

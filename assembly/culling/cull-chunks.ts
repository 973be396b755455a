// Chunk culling: lists the chunks whose contents can show in a region, cast shadows into it, or block its lamps.
// TypeScript then compiles any of their tiles that have changed.
// Input: each chunk's own bounds. Lanes: an area is four i32 of the world's pixels: left, top, right and bottom.
import { WITH_EFFECTS } from '../base/build';
import { addressOf, BUFFER_BYTES, reserve } from '../base/heap';
import { round, roundDown, roundUp } from '../base/math';
import { toPixelX, toPixelY, toTileX, toTileY } from '../base/projection';
import { levelAt, levelZ, setting, shearX, shearY, tileHeight, tileWidth } from '../base/settings';
import { measureChunk } from '../elevation/chunk-heights';
import {
  CHUNK_HIGHEST,
  CHUNK_INSTANCE_COUNT,
  CHUNK_LOWEST,
  CHUNK_PLANES,
  CHUNK_SHIFT,
  CHUNK_SIZE,
  CHUNK_TILE_REACH,
  CHUNK_X,
  CHUNK_Y,
  LAYER_SHIFT_REACH,
  LEVEL_ALPHA,
  LEVEL_COUNT,
  TILE_HEIGHT,
} from '../layout';
import { instanceReachOf, reachBound, reliefBound } from '../world/bounds';
import { findChunk } from '../world/chunks';
import { flushDirtyInstances } from './instances';

const VISIBLE = memory.data(BUFFER_BYTES);
/** Outlines, soft edges and highlights extend up to this far past a sprite's reach, px, plus two tile heights. */
const REACH_MARGIN = 64;
/** A painted shadow darkens a little above its caster, px. */
const CAST_MARGIN = 8;
/** As the floor, this says that nothing receives shadows. */
export const NO_RECEIVERS = 1 << 24;
const FAR_AWAY = 1 << 30;

let visibleCount = 0;
/** The height of the lowest water in view, px. Things far above the view can be mirrored in it. */
let mirrorHeight = NO_RECEIVERS;

export function setMirrorHeight(z: i32): void {
  mirrorHeight = z;
}

export function visibleChunks(): usize {
  return addressOf(VISIBLE);
}

export function countVisibleChunks(): i32 {
  return visibleCount;
}

/** Lists the chunks whose contents can show in this region, and returns how many there are. */
export function cullChunks(left: i32, top: i32, right: i32, bottom: i32): i32 {
  return cullChunksFor(i32x4(left, top, right, bottom), NO_RECEIVERS, emptyArea());
}

/** The same, with the chunks that can cast on anything in the region from `floorZ` up, or reach into `lampGround`. */
export function cullChunksFor(region: v128, floorZ: i32, lampGround: v128): i32 {
  flushDirtyInstances();
  visibleCount = 0;
  const reach = reachBound();
  const relief = reliefBound();
  for (let level = 0; level < setting(LEVEL_COUNT); level++) {
    if (!load<i32>(levelAt(level), LEVEL_ALPHA)) continue;
    const inView = groundInView(region, floorZ, levelZ(level) - relief, levelZ(level) + relief, reach);
    const search = unionOf(inView, groundNearLamps(lampGround, reach));
    const firstX = roundDown(toTileX(areaLeft(search), areaTop(search))) >> CHUNK_SHIFT;
    const lastX = roundDown(toTileX(areaRight(search), areaBottom(search))) >> CHUNK_SHIFT;
    const firstY = roundDown(toTileY(areaRight(search), areaTop(search))) >> CHUNK_SHIFT;
    const lastY = roundDown(toTileY(areaLeft(search), areaBottom(search))) >> CHUNK_SHIFT;
    for (let y = firstY; y <= lastY; y++) {
      for (let x = firstX; x <= lastX; x++) {
        const chunk = findChunk(level, x, y);
        if (!chunk || !touches(chunk, search) || !isVisible(chunk, region, floorZ, lampGround)) continue;
        store<usize>(reserve(VISIBLE, (visibleCount + 1) << 2) + (visibleCount << 2), chunk);
        visibleCount++;
      }
    }
  }
  return visibleCount;
}

export function emptyArea(): v128 {
  return i32x4(FAR_AWAY, FAR_AWAY, -FAR_AWAY, -FAR_AWAY);
}

export function unionOf(a: v128, b: v128): v128 {
  return i32x4.shuffle(i32x4.min_s(a, b), i32x4.max_s(a, b), 0, 1, 6, 7);
}

function isVisible(chunk: usize, region: v128, floorZ: i32, lampGround: v128): bool {
  if (!load<i32>(chunk, CHUNK_INSTANCE_COUNT) && !load<usize>(chunk, CHUNK_PLANES)) return false;
  measureChunk(chunk);
  const reach = max(instanceReachOf(chunk), load<i32>(chunk, CHUNK_TILE_REACH));
  const inView = groundInView(region, floorZ, load<i32>(chunk, CHUNK_LOWEST), load<i32>(chunk, CHUNK_HIGHEST), reach);
  return touches(chunk, inView) || touches(chunk, groundNearLamps(lampGround, reach));
}

/** Where on the ground a thing must be to show in the region or cast into it, if it stands between these heights. */
function groundInView(region: v128, floorZ: i32, lowest: i32, highest: i32, reach: i32): v128 {
  const margin = reach + setting(LAYER_SHIFT_REACH) + REACH_MARGIN + 2 * setting(TILE_HEIGHT);
  let offsets = i32x4(0, WITH_EFFECTS ? min(lowest, 2 * mirrorHeight - highest) : lowest, 0, highest);
  const fall = highest + reach + CAST_MARGIN - floorZ;
  if (fall > 0) {
    // The farthest caster is the one whose top casts on the floor.
    const x = -round(fall * shearX());
    const y = floorZ - round(fall * shearY());
    offsets = unionOf(offsets, i32x4(x, min(y, floorZ), x, y));
  }
  return i32x4.add(i32x4.add(region, offsets), i32x4(-margin, -margin, margin, margin));
}

/**
 * Where a thing must be to block a lamp. `blocksLamp` allows twice a solid's reach, measured without foreshortening.
 */
function groundNearLamps(lampGround: v128, reach: i32): v128 {
  const across = 2 * reach + setting(LAYER_SHIFT_REACH) + REACH_MARGIN;
  const down = roundUp((2 * reach * tileHeight()) / tileWidth()) + setting(LAYER_SHIFT_REACH) + REACH_MARGIN;
  return i32x4.add(lampGround, i32x4(-across, -down, across, down));
}

function touches(chunk: usize, area: v128): bool {
  const lowX = f64(load<i32>(chunk, CHUNK_X) << CHUNK_SHIFT);
  const lowY = f64(load<i32>(chunk, CHUNK_Y) << CHUNK_SHIFT);
  const highX = lowX + CHUNK_SIZE;
  const highY = lowY + CHUNK_SIZE;
  if (toPixelX(highX, lowY) < areaLeft(area) || toPixelY(highX, highY) < areaTop(area)) return false;
  return toPixelX(lowX, highY) <= areaRight(area) && toPixelY(lowX, lowY) <= areaBottom(area);
}

function areaLeft(area: v128): f64 {
  return i32x4.extract_lane(area, 0);
}

function areaTop(area: v128): f64 {
  return i32x4.extract_lane(area, 1);
}

function areaRight(area: v128): f64 {
  return i32x4.extract_lane(area, 2);
}

function areaBottom(area: v128): f64 {
  return i32x4.extract_lane(area, 3);
}

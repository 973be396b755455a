// Keeps entities filed by chunk. TypeScript writes to a row and queues it; nothing else happens until `flushDirtyInstances`.
import { peakOf } from '../art/sprite';
import { reallocate, release } from '../base/heap';
import { roundDown, roundUp } from '../base/math';
import { levelAt, levelZ, raiseSetting, setSetting, setting } from '../base/settings';
import {
  CHUNK_INSTANCE_COUNT,
  CHUNK_INSTANCES,
  CHUNK_SHIFT,
  DEEPEST_LIFT,
  GROUND_VERSION,
  HIGHEST_STACK,
  INSTANCE_CELL_X,
  INSTANCE_CELL_Y,
  INSTANCE_CHUNK,
  INSTANCE_FLAGS,
  INSTANCE_GROUND_VERSION,
  INSTANCE_LEVEL,
  INSTANCE_LIFT,
  INSTANCE_LINKS,
  INSTANCE_QUEUED,
  INSTANCE_SHADOW,
  INSTANCE_SLOT,
  INSTANCE_SPRITE,
  INSTANCE_X,
  INSTANCE_Y,
  IS_SURFACE,
  LEVEL_RELIEF,
  QUEUE,
  QUEUE_COUNT,
  SPRITE_REACH,
} from '../layout';
import { ensureChunk, extendReach, isChunk, releaseChunkIfEmpty } from './chunks';
import { resolveElevation } from './elevation';
import { linkSurface, unlinkSurface } from './surfaces';

export function flushDirtyInstances(): void {
  const queue = usize(setting(QUEUE));
  const end = queue + (setting(QUEUE_COUNT) << 2);
  let surfaces = queue;
  for (let at = queue; at < end; at += 4) {
    const row = load<usize>(at);
    fileRow(row);
    if (load<usize>(row, INSTANCE_LINKS)) unlinkSurface(row);
    if (load<i32>(row, INSTANCE_FLAGS) & IS_SURFACE) {
      linkSurface(row);
      store<usize>(surfaces, row);
      surfaces += 4;
    }
    // Where nothing can raise it, its height is known now, while the row is still in the cache.
    if (!load<bool>(levelAt(load<i32>(row, INSTANCE_LEVEL)), LEVEL_RELIEF)) resolveElevation(row);
  }
  setSetting(QUEUE_COUNT, 0);
  for (let at = queue; at < surfaces; at += 4) {
    const row = load<usize>(at);
    const above = roundUp(resolveElevation(row)) - levelZ(load<i32>(row, INSTANCE_LEVEL));
    raiseSetting(HIGHEST_STACK, above + peakOf(load<usize>(row, INSTANCE_SPRITE)));
  }
}

export function releaseInstance(row: usize): void {
  if (load<bool>(row, INSTANCE_QUEUED)) flushDirtyInstances();
  unlinkSurface(row);
  leaveChunk(row);
  release(row);
}

function fileRow(row: usize): void {
  const level = load<i32>(row, INSTANCE_LEVEL);
  const cellX = roundDown(load<f64>(row, INSTANCE_X));
  const cellY = roundDown(load<f64>(row, INSTANCE_Y));
  let chunk = load<usize>(row, INSTANCE_CHUNK);
  if (!chunk || !isChunk(chunk, level, cellX >> CHUNK_SHIFT, cellY >> CHUNK_SHIFT)) {
    if (chunk) leaveChunk(row);
    chunk = ensureChunk(level, cellX >> CHUNK_SHIFT, cellY >> CHUNK_SHIFT);
    enterChunk(row, chunk);
  }
  const lift = load<f64>(row, INSTANCE_LIFT);
  if (lift < 0) raiseSetting(DEEPEST_LIFT, roundUp(-lift));
  const reach = max(reachOf(load<usize>(row, INSTANCE_SPRITE)), reachOf(load<usize>(row, INSTANCE_SHADOW)));
  extendReach(chunk, reach + roundUp(abs(lift)));
  store<i32>(row, cellX, INSTANCE_CELL_X);
  store<i32>(row, cellY, INSTANCE_CELL_Y);
  store<i32>(row, 0, INSTANCE_QUEUED);
  store<i32>(row, setting(GROUND_VERSION) - 1, INSTANCE_GROUND_VERSION);
}

function reachOf(sprite: usize): i32 {
  return sprite ? load<i32>(sprite, SPRITE_REACH) : 0;
}

function enterChunk(row: usize, chunk: usize): void {
  const count = load<i32>(chunk, CHUNK_INSTANCE_COUNT);
  // The list doubles whenever its length is a power of two.
  if (!(count & (count - 1))) {
    store<usize>(chunk, reallocate(load<usize>(chunk, CHUNK_INSTANCES), max(1, count) << 3), CHUNK_INSTANCES);
  }
  store<usize>(load<usize>(chunk, CHUNK_INSTANCES) + (count << 2), row);
  store<i32>(chunk, count + 1, CHUNK_INSTANCE_COUNT);
  store<usize>(row, chunk, INSTANCE_CHUNK);
  store<i32>(row, count, INSTANCE_SLOT);
}

function leaveChunk(row: usize): void {
  const chunk = load<usize>(row, INSTANCE_CHUNK);
  const rows = load<usize>(chunk, CHUNK_INSTANCES);
  const count = load<i32>(chunk, CHUNK_INSTANCE_COUNT) - 1;
  const last = load<usize>(rows + (count << 2));
  store<usize>(rows + (load<i32>(row, INSTANCE_SLOT) << 2), last);
  store<i32>(last, load<i32>(row, INSTANCE_SLOT), INSTANCE_SLOT);
  store<i32>(chunk, count, CHUNK_INSTANCE_COUNT);
  releaseChunkIfEmpty(chunk);
}

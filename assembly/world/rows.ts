// Keeps entities filed by chunk. TypeScript writes to a row and queues it; nothing else happens until `settle`.
import { peakOf } from '../art/sprite';
import { reallocate, release } from '../base/heap';
import { roundDown, roundUp } from '../base/math';
import { levelAt, levelZ, raiseSetting, setSetting, setting } from '../base/settings';
import {
  CHUNK_ROW_COUNT,
  CHUNK_ROWS,
  CHUNK_SHIFT,
  DEEPEST_LIFT,
  GROUND_EPOCH,
  HIGHEST_STACK,
  IS_SURFACE,
  LEVEL_RELIEF,
  PIECE_CELL_X,
  PIECE_CELL_Y,
  PIECE_FLAGS,
  PIECE_SHADOW,
  PIECE_SPRITE,
  QUEUE,
  QUEUE_COUNT,
  ROW_CHUNK,
  ROW_EPOCH,
  ROW_LEVEL,
  ROW_LIFT,
  ROW_LINKS,
  ROW_QUEUED,
  ROW_SLOT,
  ROW_X,
  ROW_Y,
  SPRITE_REACH,
} from '../layout';
import { ensureChunk, extendReach, isChunk, releaseChunkIfEmpty } from './chunks';
import { standRow } from './elevation';
import { linkSurface, unlinkSurface } from './surfaces';

export function settle(): void {
  const queue = usize(setting(QUEUE));
  const end = queue + (setting(QUEUE_COUNT) << 2);
  let surfaces = queue;
  for (let at = queue; at < end; at += 4) {
    const row = load<usize>(at);
    fileRow(row);
    if (load<usize>(row, ROW_LINKS)) unlinkSurface(row);
    if (load<i32>(row, PIECE_FLAGS) & IS_SURFACE) {
      linkSurface(row);
      store<usize>(surfaces, row);
      surfaces += 4;
    }
    // Where nothing can raise it, its height is known now, while the row is still in the cache.
    if (!load<bool>(levelAt(load<i32>(row, ROW_LEVEL)), LEVEL_RELIEF)) standRow(row);
  }
  setSetting(QUEUE_COUNT, 0);
  for (let at = queue; at < surfaces; at += 4) {
    const row = load<usize>(at);
    const above = roundUp(standRow(row)) - levelZ(load<i32>(row, ROW_LEVEL));
    raiseSetting(HIGHEST_STACK, above + peakOf(load<usize>(row, PIECE_SPRITE)));
  }
}

export function releaseRow(row: usize): void {
  if (load<bool>(row, ROW_QUEUED)) settle();
  unlinkSurface(row);
  leaveChunk(row);
  release(row);
}

function fileRow(row: usize): void {
  const level = load<i32>(row, ROW_LEVEL);
  const cellX = roundDown(load<f64>(row, ROW_X));
  const cellY = roundDown(load<f64>(row, ROW_Y));
  let chunk = load<usize>(row, ROW_CHUNK);
  if (!chunk || !isChunk(chunk, level, cellX >> CHUNK_SHIFT, cellY >> CHUNK_SHIFT)) {
    if (chunk) leaveChunk(row);
    chunk = ensureChunk(level, cellX >> CHUNK_SHIFT, cellY >> CHUNK_SHIFT);
    enterChunk(row, chunk);
  }
  const lift = load<f64>(row, ROW_LIFT);
  if (lift < 0) raiseSetting(DEEPEST_LIFT, roundUp(-lift));
  const reach = max(reachOf(load<usize>(row, PIECE_SPRITE)), reachOf(load<usize>(row, PIECE_SHADOW)));
  extendReach(chunk, reach + roundUp(abs(lift)));
  store<i32>(row, cellX, PIECE_CELL_X);
  store<i32>(row, cellY, PIECE_CELL_Y);
  store<i32>(row, 0, ROW_QUEUED);
  store<i32>(row, setting(GROUND_EPOCH) - 1, ROW_EPOCH);
}

function reachOf(sprite: usize): i32 {
  return sprite ? load<i32>(sprite, SPRITE_REACH) : 0;
}

function enterChunk(row: usize, chunk: usize): void {
  const count = load<i32>(chunk, CHUNK_ROW_COUNT);
  // The list doubles whenever its length is a power of two.
  if (!(count & (count - 1))) {
    store<usize>(chunk, reallocate(load<usize>(chunk, CHUNK_ROWS), max(1, count) << 3), CHUNK_ROWS);
  }
  store<usize>(load<usize>(chunk, CHUNK_ROWS) + (count << 2), row);
  store<i32>(chunk, count + 1, CHUNK_ROW_COUNT);
  store<usize>(row, chunk, ROW_CHUNK);
  store<i32>(row, count, ROW_SLOT);
}

function leaveChunk(row: usize): void {
  const chunk = load<usize>(row, ROW_CHUNK);
  const rows = load<usize>(chunk, CHUNK_ROWS);
  const count = load<i32>(chunk, CHUNK_ROW_COUNT) - 1;
  const last = load<usize>(rows + (count << 2));
  store<usize>(rows + (load<i32>(row, ROW_SLOT) << 2), last);
  store<i32>(last, load<i32>(row, ROW_SLOT), ROW_SLOT);
  store<i32>(chunk, count, CHUNK_ROW_COUNT);
  releaseChunkIfEmpty(chunk);
}

// Keeps the spatial index up to date: each instance is listed in the chunk that it stands in.
// Input: the QUEUE of instances that TypeScript has written to since the last flush.
import { peakOf } from '../art/sprite';
import { reallocate, release } from '../base/heap';
import { roundDown, roundUp } from '../base/math';
import { levelZ, setSetting, setting } from '../base/settings';
import { resolveElevation } from '../elevation/lookup';
import { linkSurface, setSurfaceHeight, unlinkSurface } from '../elevation/surfaces';
import {
  CHUNK_INSTANCE_COUNT,
  CHUNK_INSTANCES,
  CHUNK_SHIFT,
  GROUND_VERSION,
  INSTANCE_CELL_X,
  INSTANCE_CELL_Y,
  INSTANCE_CHUNK,
  INSTANCE_FLAGS,
  INSTANCE_GROUND_VERSION,
  INSTANCE_LEVEL,
  INSTANCE_LIFT,
  INSTANCE_LINKS,
  INSTANCE_QUEUED_BYTE,
  INSTANCE_REACH,
  INSTANCE_SHADOW,
  INSTANCE_SLOT,
  INSTANCE_SPRITE,
  INSTANCE_X,
  INSTANCE_Y,
  IS_SURFACE,
  QUEUE,
  QUEUE_COUNT,
  SPRITE_REACH,
} from '../layout';
import { countInstance, hasRelief } from '../world/bounds';
import { ensureChunk, isChunk, releaseChunkIfEmpty } from '../world/chunks';

export function flushDirtyInstances(): void {
  const queue = usize(setting(QUEUE));
  const end = queue + (setting(QUEUE_COUNT) << 2);
  let surfaces = queue;
  for (let at = queue; at < end; at += 4) {
    const instance = load<usize>(at);
    indexInstance(instance);
    if (load<usize>(instance, INSTANCE_LINKS)) unlinkSurface(instance);
    if (load<i32>(instance, INSTANCE_FLAGS) & IS_SURFACE) {
      linkSurface(instance);
      store<usize>(surfaces, instance);
      surfaces += 4;
    }
    // On a level with no relief the lookup is trivial, so do it now, while the instance is in the cache.
    if (!hasRelief(load<i32>(instance, INSTANCE_LEVEL))) resolveElevation(instance);
  }
  setSetting(QUEUE_COUNT, 0);
  for (let at = queue; at < surfaces; at += 4) {
    const instance = load<usize>(at);
    const above = roundUp(resolveElevation(instance)) - levelZ(load<i32>(instance, INSTANCE_LEVEL));
    setSurfaceHeight(instance, abs(above) + peakOf(load<usize>(instance, INSTANCE_SPRITE)));
  }
}

export function releaseInstance(instance: usize): void {
  if (load<bool>(instance, INSTANCE_QUEUED_BYTE)) flushDirtyInstances();
  unlinkSurface(instance);
  leaveChunk(instance);
  release(instance);
}

function indexInstance(instance: usize): void {
  const level = load<i32>(instance, INSTANCE_LEVEL);
  const cellX = roundDown(load<f64>(instance, INSTANCE_X));
  const cellY = roundDown(load<f64>(instance, INSTANCE_Y));
  const spriteReach = max(
    reachOf(load<usize>(instance, INSTANCE_SPRITE)),
    reachOf(load<usize>(instance, INSTANCE_SHADOW)),
  );
  const reach = min<i32>(spriteReach + roundUp(abs(load<f64>(instance, INSTANCE_LIFT))), u16.MAX_VALUE);
  const chunk = load<usize>(instance, INSTANCE_CHUNK);
  if (!chunk || !isChunk(chunk, level, cellX >> CHUNK_SHIFT, cellY >> CHUNK_SHIFT)) {
    if (chunk) leaveChunk(instance);
    store<u16>(instance, reach, INSTANCE_REACH);
    enterChunk(instance, ensureChunk(level, cellX >> CHUNK_SHIFT, cellY >> CHUNK_SHIFT));
  } else if (reach !== i32(load<u16>(instance, INSTANCE_REACH))) {
    countInstance(chunk, instance, -1);
    store<u16>(instance, reach, INSTANCE_REACH);
    countInstance(chunk, instance, 1);
  }
  store<i32>(instance, cellX, INSTANCE_CELL_X);
  store<i32>(instance, cellY, INSTANCE_CELL_Y);
  store<u8>(instance, 0, INSTANCE_QUEUED_BYTE);
  store<i32>(instance, setting(GROUND_VERSION) - 1, INSTANCE_GROUND_VERSION);
}

function reachOf(sprite: usize): i32 {
  return sprite ? load<i32>(sprite, SPRITE_REACH) : 0;
}

function enterChunk(instance: usize, chunk: usize): void {
  const count = load<i32>(chunk, CHUNK_INSTANCE_COUNT);
  // The list doubles whenever its length is a power of two.
  if (!(count & (count - 1))) {
    store<usize>(chunk, reallocate(load<usize>(chunk, CHUNK_INSTANCES), max(1, count) << 3), CHUNK_INSTANCES);
  }
  store<usize>(load<usize>(chunk, CHUNK_INSTANCES) + (count << 2), instance);
  store<i32>(chunk, count + 1, CHUNK_INSTANCE_COUNT);
  store<usize>(instance, chunk, INSTANCE_CHUNK);
  store<i32>(instance, count, INSTANCE_SLOT);
  countInstance(chunk, instance, 1);
}

function leaveChunk(instance: usize): void {
  const chunk = load<usize>(instance, INSTANCE_CHUNK);
  const instances = load<usize>(chunk, CHUNK_INSTANCES);
  const count = load<i32>(chunk, CHUNK_INSTANCE_COUNT) - 1;
  const last = load<usize>(instances + (count << 2));
  store<usize>(instances + (load<i32>(instance, INSTANCE_SLOT) << 2), last);
  store<i32>(last, load<i32>(instance, INSTANCE_SLOT), INSTANCE_SLOT);
  store<i32>(chunk, count, CHUNK_INSTANCE_COUNT);
  countInstance(chunk, instance, -1);
  releaseChunkIfEmpty(chunk);
}

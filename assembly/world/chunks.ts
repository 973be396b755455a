// The world's chunks, in a chained hash table. A chunk exists only while something is in it.
import { allocate, release } from '../base/heap';
import { mix, pair } from '../base/math';
import { setting } from '../base/settings';
import {
  CHUNK_BYTES,
  CHUNK_FOG,
  CHUNK_GROUND_VERSION,
  CHUNK_INSTANCE_COUNT,
  CHUNK_INSTANCES,
  CHUNK_LEVEL,
  CHUNK_NEXT,
  CHUNK_PLANES,
  CHUNK_SHIFT,
  CHUNK_SIZE,
  CHUNK_SURFACE_COUNT,
  CHUNK_SURFACES,
  CHUNK_X,
  CHUNK_Y,
  GROUND_VERSION,
} from '../layout';

let buckets: usize = 0;
let bucketCount = 0;
let chunkCount = 0;

export function findChunk(level: i32, x: i32, y: i32): usize {
  let chunk = bucketCount ? load<usize>(bucketOf(level, x, y)) : 0;
  while (chunk && !isChunk(chunk, level, x, y)) chunk = load<usize>(chunk, CHUNK_NEXT);
  return chunk;
}

export function ensureChunk(level: i32, x: i32, y: i32): usize {
  let chunk = findChunk(level, x, y);
  if (chunk) return chunk;
  if (++chunkCount > bucketCount) rehash();
  chunk = allocate(CHUNK_BYTES);
  store<i32>(chunk, x, CHUNK_X);
  store<i32>(chunk, y, CHUNK_Y);
  store<i32>(chunk, level, CHUNK_LEVEL);
  store<i32>(chunk, setting(GROUND_VERSION) - 1, CHUNK_GROUND_VERSION);
  insert(chunk);
  return chunk;
}

export function releaseChunkIfEmpty(chunk: usize): void {
  if (load<i32>(chunk, CHUNK_INSTANCE_COUNT) || load<i32>(chunk, CHUNK_SURFACE_COUNT)) return;
  if (load<usize>(chunk, CHUNK_PLANES) || load<usize>(chunk, CHUNK_FOG)) return;
  let link = bucketOfChunk(chunk);
  while (load<usize>(link) !== chunk) link = load<usize>(link) + CHUNK_NEXT;
  store<usize>(link, load<usize>(chunk, CHUNK_NEXT));
  chunkCount--;
  release(load<usize>(chunk, CHUNK_INSTANCES));
  release(load<usize>(chunk, CHUNK_SURFACES));
  release(chunk);
}

export function isChunk(chunk: usize, level: i32, x: i32, y: i32): bool {
  return load<i32>(chunk, CHUNK_X) === x && load<i32>(chunk, CHUNK_Y) === y && load<i32>(chunk, CHUNK_LEVEL) === level;
}

export function chunkOfCell(level: i32, cellX: i32, cellY: i32): usize {
  return findChunk(level, cellX >> CHUNK_SHIFT, cellY >> CHUNK_SHIFT);
}

export function cellIndex(cellX: i32, cellY: i32): i32 {
  return ((cellY & (CHUNK_SIZE - 1)) << CHUNK_SHIFT) | (cellX & (CHUNK_SIZE - 1));
}

export function fogIn(chunk: usize, cellX: i32, cellY: i32): i32 {
  const fog = chunk ? load<usize>(chunk, CHUNK_FOG) : 0;
  return fog ? load<u8>(fog + cellIndex(cellX, cellY)) : 0;
}

function bucketOf(level: i32, x: i32, y: i32): usize {
  return buckets + ((i32(mix(pair(x, y), u64(level) << 24) >> 32) & (bucketCount - 1)) << 2);
}

function bucketOfChunk(chunk: usize): usize {
  return bucketOf(load<i32>(chunk, CHUNK_LEVEL), load<i32>(chunk, CHUNK_X), load<i32>(chunk, CHUNK_Y));
}

function insert(chunk: usize): void {
  const bucket = bucketOfChunk(chunk);
  store<usize>(chunk, load<usize>(bucket), CHUNK_NEXT);
  store<usize>(bucket, chunk);
}

function rehash(): void {
  const old = buckets;
  const oldCount = bucketCount;
  bucketCount = max(256, oldCount << 1);
  buckets = allocate(bucketCount << 2);
  for (let i = 0; i < oldCount; i++) {
    let chunk = load<usize>(old + (i << 2));
    while (chunk) {
      const next = load<usize>(chunk, CHUNK_NEXT);
      insert(chunk);
      chunk = next;
    }
  }
  release(old);
}

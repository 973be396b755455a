// Bounds on what the world holds now. They shrink when a thing changes or goes.
// Each chunk has exact bounds of its own, which decide whether it is culled. The world has two histograms, of reaches
// and of heights, with a bucket for each power of two. They only decide how far from the view to look for chunks.
import { levelAt } from '../base/settings';
import {
  CHUNK_INSTANCE_COUNT,
  CHUNK_INSTANCE_REACH,
  CHUNK_INSTANCES,
  CHUNK_INSTANCES_AT_REACH,
  INSTANCE_REACH,
  LEVEL_RELIEF,
  PLANE_HAS_RELIEF,
  PLANE_HIGHEST,
  PLANE_LOWEST,
  PLANE_REACH,
} from '../layout';

const BUCKETS = 32;
const REACHES = memory.data(BUCKETS << 2, 4);
const HEIGHTS = memory.data(BUCKETS << 2, 4);

/** No instance or tile extends farther than this from its place on the surface, px. */
export function reachBound(): i32 {
  return upperBound(REACHES);
}

/**
 * No surface is farther than this above or below its level, px. A walkable entity is counted at the height where it
 * last changed. The tiles and the entity under it may have moved since, and each of the three is within the bound.
 */
export function reliefBound(): i32 {
  return 3 * upperBound(HEIGHTS);
}

/** Adds (1) or removes (-1) a walkable entity whose surface is up to this far from its level, px. */
export function countSurfaceHeight(height: i32, change: i32): void {
  count(HEIGHTS, height, change);
}

export function countRelief(level: i32, change: i32): void {
  store<i32>(levelAt(level), load<i32>(levelAt(level), LEVEL_RELIEF) + change, LEVEL_RELIEF);
}

export function hasRelief(level: i32): bool {
  return load<i32>(levelAt(level), LEVEL_RELIEF) !== 0;
}

/** Adds (1) or removes (-1) a plane's bounds. TypeScript removes them, writes new ones, and adds those. */
export function countPlane(level: i32, plane: usize, change: i32): void {
  count(REACHES, load<i32>(plane, PLANE_REACH), change);
  count(HEIGHTS, max(-i32(load<i16>(plane, PLANE_LOWEST)), i32(load<i16>(plane, PLANE_HIGHEST))), change);
  if (load<bool>(plane, PLANE_HAS_RELIEF)) countRelief(level, change);
}

/** Adds (1) or removes (-1) the reach of an instance in this chunk. */
export function countInstance(chunk: usize, instance: usize, change: i32): void {
  const reach = i32(load<u16>(instance, INSTANCE_REACH));
  count(REACHES, reach, change);
  countInChunk(chunk, reach, change);
}

/** The greatest reach among a chunk's instances. It is measured again once the last one with that reach has gone. */
export function instanceReachOf(chunk: usize): i32 {
  if (!load<i32>(chunk, CHUNK_INSTANCES_AT_REACH)) {
    store<i32>(chunk, 0, CHUNK_INSTANCE_REACH);
    for (let slot = 0; slot < load<i32>(chunk, CHUNK_INSTANCE_COUNT); slot++) {
      countInChunk(chunk, load<u16>(load<usize>(load<usize>(chunk, CHUNK_INSTANCES) + (slot << 2)), INSTANCE_REACH), 1);
    }
  }
  return load<i32>(chunk, CHUNK_INSTANCE_REACH);
}

function countInChunk(chunk: usize, reach: i32, change: i32): void {
  const greatest = load<i32>(chunk, CHUNK_INSTANCE_REACH);
  if (reach < greatest) return;
  const others = reach === greatest ? load<i32>(chunk, CHUNK_INSTANCES_AT_REACH) : 0;
  store<i32>(chunk, reach, CHUNK_INSTANCE_REACH);
  store<i32>(chunk, others + change, CHUNK_INSTANCES_AT_REACH);
}

/** Bucket n counts the values of n bits. Zeros bound nothing and are not counted. */
function count(histogram: usize, value: i32, change: i32): void {
  if (!value) return;
  const bucket = histogram + ((32 - clz(value)) << 2);
  store<i32>(bucket, load<i32>(bucket) + change);
  if (!ASC_NO_ASSERT) assert(load<i32>(bucket) >= 0);
}

function upperBound(histogram: usize): i32 {
  let bits = BUCKETS - 1;
  while (bits && !load<i32>(histogram + (bits << 2))) bits--;
  return (1 << bits) - 1;
}

// The range of heights that anything in a chunk can stand on, for culling. It is cached until any surface changes.
// Input: the bounds of the tile planes in and round the chunk, and its walkable entities.
import { peakOf } from '../art/sprite';
import { roundDown, roundUp } from '../base/math';
import { levelAt, levelZ, setting } from '../base/settings';
import {
  CHUNK_CELLS,
  CHUNK_GROUND_VERSION,
  CHUNK_HIGHEST,
  CHUNK_LEVEL,
  CHUNK_LOWEST,
  CHUNK_PLANES,
  CHUNK_SHIFT,
  CHUNK_SURFACE_COUNT,
  CHUNK_TILE_REACH,
  CHUNK_X,
  CHUNK_Y,
  GROUND_VERSION,
  INSTANCE_SPRITE,
  LEVEL_SPAN,
  PLANE_HIGHEST,
  PLANE_LOWEST,
  PLANE_NEXT,
  PLANE_REACH,
} from '../layout';
import { findChunk } from '../world/chunks';
import { resolveElevation } from './lookup';
import { firstLink, LINK_INSTANCE, LINK_NEXT } from './surfaces';

/** Brings CHUNK_LOWEST, CHUNK_HIGHEST and CHUNK_TILE_REACH up to date. */
export function measureChunk(chunk: usize): void {
  if (load<i32>(chunk, CHUNK_GROUND_VERSION) === setting(GROUND_VERSION)) return;
  const level = load<i32>(chunk, CHUNK_LEVEL);
  store<i32>(chunk, setting(GROUND_VERSION), CHUNK_GROUND_VERSION);
  store<i32>(chunk, levelZ(level), CHUNK_LOWEST);
  store<i32>(chunk, levelZ(level), CHUNK_HIGHEST);
  store<i32>(chunk, 0, CHUNK_TILE_REACH);
  // Neighbours count too: a cliff goes down to the next cell, and a wide tile is stood on from other cells.
  const radius = (load<i32>(levelAt(level), LEVEL_SPAN) >> CHUNK_SHIFT) + 1;
  for (let y = -radius; y <= radius; y++) {
    for (let x = -radius; x <= radius; x++) {
      const near = findChunk(level, load<i32>(chunk, CHUNK_X) + x, load<i32>(chunk, CHUNK_Y) + y);
      if (near) includeTiles(chunk, near, levelZ(level));
    }
  }
  if (load<i32>(chunk, CHUNK_SURFACE_COUNT)) includeSurfaces(chunk);
}

function includeTiles(chunk: usize, near: usize, z: i32): void {
  for (let plane = load<usize>(near, CHUNK_PLANES); plane; plane = load<usize>(plane, PLANE_NEXT)) {
    includeHeights(chunk, z + load<i16>(plane, PLANE_LOWEST), z + load<i16>(plane, PLANE_HIGHEST));
    if (near !== chunk) continue;
    store<i32>(chunk, max(load<i32>(chunk, CHUNK_TILE_REACH), load<i32>(plane, PLANE_REACH)), CHUNK_TILE_REACH);
  }
}

function includeSurfaces(chunk: usize): void {
  for (let cell = 0; cell < CHUNK_CELLS; cell++) {
    for (let link = firstLink(chunk, cell); link; link = load<usize>(link, LINK_NEXT)) {
      const surface = load<usize>(link, LINK_INSTANCE);
      const z = resolveElevation(surface);
      includeHeights(chunk, roundDown(z), roundUp(z) + peakOf(load<usize>(surface, INSTANCE_SPRITE)));
    }
  }
}

function includeHeights(chunk: usize, lowest: i32, highest: i32): void {
  store<i32>(chunk, min(load<i32>(chunk, CHUNK_LOWEST), lowest), CHUNK_LOWEST);
  store<i32>(chunk, max(load<i32>(chunk, CHUNK_HIGHEST), highest), CHUNK_HIGHEST);
}

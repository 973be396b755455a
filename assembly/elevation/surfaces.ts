// Each cell has a linked list of the walkable entities over it, so a lookup costs the same however many hills the
// world has. An instance's links are one allocation: a header, then the links.
import { anchorX, anchorY, columnAt, halfX, halfY, profile, shapeOf, widthOf } from '../art/sprite';
import { allocate, release } from '../base/heap';
import { roundDown } from '../base/math';
import { toTileX, toTileY } from '../base/projection';
import { setSetting, setting, tileWidth } from '../base/settings';
import {
  CHUNK_CELLS,
  CHUNK_SHIFT,
  CHUNK_SURFACE_COUNT,
  CHUNK_SURFACES,
  COLUMN_BACK,
  COLUMN_FRONT,
  GROUND_VERSION,
  HILL,
  INSTANCE_LEVEL,
  INSTANCE_LINKS,
  INSTANCE_SPRITE,
  INSTANCE_X,
  INSTANCE_Y,
} from '../layout';
import { countRelief, countSurfaceHeight } from '../world/bounds';
import { cellIndex, ensureChunk, releaseChunkIfEmpty } from '../world/chunks';

const LINKS_COUNT = 0;
const LINKS_LEVEL = 4;
const LINKS_HEIGHT = 8; // as counted in the world's bounds
const LINKS_FIRST = 12;
export const LINK_NEXT = 0;
export const LINK_INSTANCE = 4;
const LINK_CHUNK = 8;
const LINK_CELL = 12;
const LINK_BYTES = 16;

export function firstLink(chunk: usize, cell: i32): usize {
  const heads = load<usize>(chunk, CHUNK_SURFACES);
  return heads ? load<usize>(heads + (cell << 2)) : 0;
}

export function linkSurface(instance: usize): void {
  const sprite = load<usize>(instance, INSTANCE_SPRITE);
  let reachX = halfX(sprite);
  let reachY = halfY(sprite);
  for (let x = 0; x < widthOf(sprite) && shapeOf(sprite) === HILL; x++) {
    for (let field = COLUMN_FRONT; field <= COLUMN_BACK; field += 4) {
      const pixelY = profile(columnAt(sprite, x), field) - anchorY(sprite);
      reachX = max(reachX, abs(toTileX(x - anchorX(sprite), pixelY)) + 2 / tileWidth());
      reachY = max(reachY, abs(toTileY(x - anchorX(sprite), pixelY)) + 2 / tileWidth());
    }
  }
  const firstX = roundDown(load<f64>(instance, INSTANCE_X) - reachX);
  const firstY = roundDown(load<f64>(instance, INSTANCE_Y) - reachY);
  const columns = roundDown(load<f64>(instance, INSTANCE_X) + reachX) - firstX + 1;
  const count = columns * (roundDown(load<f64>(instance, INSTANCE_Y) + reachY) - firstY + 1);
  const links = allocate(LINKS_FIRST + count * LINK_BYTES);
  const level = load<i32>(instance, INSTANCE_LEVEL);
  store<i32>(links, count, LINKS_COUNT);
  store<i32>(links, level, LINKS_LEVEL);
  for (let i = 0; i < count; i++) {
    const cellX = firstX + (i % columns);
    const cellY = firstY + i / columns;
    const chunk = ensureChunk(level, cellX >> CHUNK_SHIFT, cellY >> CHUNK_SHIFT);
    if (!load<usize>(chunk, CHUNK_SURFACES)) store<usize>(chunk, allocate(CHUNK_CELLS << 2), CHUNK_SURFACES);
    const head = load<usize>(chunk, CHUNK_SURFACES) + (cellIndex(cellX, cellY) << 2);
    const link = links + LINKS_FIRST + i * LINK_BYTES;
    store<usize>(link, load<usize>(head), LINK_NEXT);
    store<usize>(link, instance, LINK_INSTANCE);
    store<usize>(link, chunk, LINK_CHUNK);
    store<usize>(link, head, LINK_CELL);
    store<usize>(head, link);
    countSurfaces(chunk, 1);
  }
  store<usize>(instance, links, INSTANCE_LINKS);
  countRelief(level, 1);
  setSetting(GROUND_VERSION, setting(GROUND_VERSION) + 1);
}

export function unlinkSurface(instance: usize): void {
  const links = load<usize>(instance, INSTANCE_LINKS);
  if (!links) return;
  for (let i = 0; i < load<i32>(links, LINKS_COUNT); i++) {
    const link = links + LINKS_FIRST + i * LINK_BYTES;
    let previous = load<usize>(link, LINK_CELL);
    while (load<usize>(previous) !== link) previous = load<usize>(previous) + LINK_NEXT;
    store<usize>(previous, load<usize>(link, LINK_NEXT));
    countSurfaces(load<usize>(link, LINK_CHUNK), -1);
    releaseChunkIfEmpty(load<usize>(link, LINK_CHUNK));
  }
  setSurfaceHeight(instance, 0);
  countRelief(load<i32>(links, LINKS_LEVEL), -1);
  release(links);
  store<usize>(instance, 0, INSTANCE_LINKS);
  setSetting(GROUND_VERSION, setting(GROUND_VERSION) + 1);
}

/** Tells the world's bounds how far a linked instance's surface is from its level, px. */
export function setSurfaceHeight(instance: usize, height: i32): void {
  const links = load<usize>(instance, INSTANCE_LINKS);
  countSurfaceHeight(load<i32>(links, LINKS_HEIGHT), -1);
  countSurfaceHeight(height, 1);
  store<i32>(links, height, LINKS_HEIGHT);
}

function countSurfaces(chunk: usize, change: i32): void {
  store<i32>(chunk, load<i32>(chunk, CHUNK_SURFACE_COUNT) + change, CHUNK_SURFACE_COUNT);
}

// The projection, levels, tile layers and the tile palette, as the kernels read them.
import {
  CHUNK_INSTANCE_COUNT,
  CHUNK_INSTANCES,
  GENERATION,
  GROUND_VERSION,
  INSTANCE_ID,
  ISOMETRIC,
  LAYER_BLEND,
  LAYER_BYTES,
  LAYER_ORDER,
  LAYER_SHIFT_REACH,
  LAYER_SHIFT_X,
  LAYER_SHIFT_Y,
  LAYER_TINT,
  LEVEL_ALPHA,
  LEVEL_BYTES,
  LEVEL_COUNT,
  LEVEL_RELIEF,
  LEVEL_SPAN,
  LEVEL_Z,
  LEVELS,
  LOWEST_DECK,
  MAX_Z,
  PALETTE,
  TILE_HEIGHT,
  TILE_WIDTH,
} from '../../../assembly/layout';
import type { Projection } from '../base/projection';
import type { Heap } from './heap';

export { BLEND_ADD } from '../../../assembly/layout';

export function writeProjection(heap: Heap, { isometric, tileWidth, tileHeight }: Projection): void {
  heap.set(ISOMETRIC, +isometric);
  heap.set(TILE_WIDTH, tileWidth);
  heap.set(TILE_HEIGHT, tileHeight);
}

/** Has every instance look up its elevation again. */
export function invalidateElevations(heap: Heap): void {
  heap.increment(GROUND_VERSION);
}

/** Takes each level's height in pixels, in order of index. */
export function writeLevels(heap: Heap, heights: number[]): void {
  for (const [index, z] of heights.entries()) heap.setInt(levelField(heap, index, LEVEL_Z), z);
  heap.set(LEVEL_COUNT, heights.length);
  heap.set(LOWEST_DECK, Math.min(MAX_Z, ...heights.filter((z) => z > 0)));
  heap.increment(GENERATION);
  invalidateElevations(heap);
}

export function writeLevelOpacity(heap: Heap, index: number, opacity: number): void {
  heap.update(levelField(heap, index, LEVEL_ALPHA), Math.round(255 * opacity));
}

/** How many cells a level's widest walkable tile reaches past its own. */
export function readLevelSpan(heap: Heap, index: number): number {
  return heap.int(levelField(heap, index, LEVEL_SPAN));
}

/** Whether any surface of a level is above or below its plane. */
export function hasRelief(heap: Heap, index: number): boolean {
  return !!heap.int(levelField(heap, index, LEVEL_RELIEF));
}

function levelField(heap: Heap, index: number, field: number): number {
  return heap.field(LEVELS + index * LEVEL_BYTES + field);
}

export function allocateLayer(heap: Heap): number {
  return heap.allocate(LAYER_BYTES);
}

/** The shift is in pixels. */
export function writeLayer(
  heap: Heap,
  layer: number,
  order: number,
  tint: number,
  blend: number,
  shiftX: number,
  shiftY: number,
): void {
  heap.update(layer + LAYER_ORDER, order);
  heap.update(layer + LAYER_TINT, tint);
  heap.update(layer + LAYER_BLEND, blend);
  heap.update(layer + LAYER_SHIFT_X, shiftX);
  heap.update(layer + LAYER_SHIFT_Y, shiftY);
}

/** The farthest that any layer is shifted, px, which culling allows for. */
export function writeLargestLayerShift(heap: Heap, shift: number): void {
  heap.set(LAYER_SHIFT_REACH, shift);
}

/** Gives the palette room for `capacity` kinds of tile, and keeps the first `kept`. */
export function resizePalette(heap: Heap, capacity: number, kept = 0): void {
  heap.resize(heap.field(PALETTE), 4 * capacity, 4 * kept);
}

export function writePaletteEntry(heap: Heap, index: number, sprite: number): void {
  heap.update(heap.setting(PALETTE) + 4 * index, sprite);
}

/** Visits the id of each instance that stands in a chunk. `visit` must move none. */
export function forEachIdInChunk(heap: Heap, level: number, x: number, y: number, visit: (id: number) => void): void {
  const chunk = heap.kernels.findChunk(level, x, y);
  for (let slot = 0; chunk && slot < heap.int(chunk + CHUNK_INSTANCE_COUNT); slot++) {
    visit(heap.int(heap.int(heap.int(chunk + CHUNK_INSTANCES) + 4 * slot) + INSTANCE_ID));
  }
}

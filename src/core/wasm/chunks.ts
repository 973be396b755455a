// Typed access to chunks, and to the planes that hold one layer's tiles in a chunk.
import {
  CHUNK_BYTES,
  CHUNK_CELLS,
  CHUNK_LEVEL,
  CHUNK_PLANES,
  CHUNK_SHIFT,
  CHUNK_SIZE,
  CHUNK_X,
  CHUNK_Y,
  PLANE_BYTES,
  PLANE_IS_SHADOW,
  PLANE_NEXT,
  PLANE_RAISES,
  PLANE_TILES,
} from '../../../assembly/layout';
import type { Heap } from './heap';

/** A cell's index in the arrays of its chunk. */
export function cellIndex(x: number, y: number): number {
  return ((y & (CHUNK_SIZE - 1)) << CHUNK_SHIFT) | (x & (CHUNK_SIZE - 1));
}

/** One of the chunks that the last culling found. */
export function visibleChunk(heap: Heap, index: number): number {
  return heap.int(heap.kernels.visibleChunks() + 4 * index);
}

/** The index of a chunk's level, and its first cell. */
export function locateChunk(heap: Heap, chunk: number): { level: number; left: number; top: number } {
  return {
    level: heap.int(chunk + CHUNK_LEVEL),
    left: heap.int(chunk + CHUNK_X) << CHUNK_SHIFT,
    top: heap.int(chunk + CHUNK_Y) << CHUNK_SHIFT,
  };
}

export function hasPlanes(heap: Heap, chunk: number): boolean {
  return !!heap.int(chunk + CHUNK_PLANES);
}

/** The memory that a plane takes in a new chunk. */
export function bytesOfPlane(raised: boolean): number {
  return PLANE_BYTES + CHUNK_BYTES + (raised ? 2 * CHUNK_CELLS : 0);
}

export function addPlane(heap: Heap, chunk: number, isShadow: boolean): number {
  const plane = heap.allocate(PLANE_BYTES);
  heap.setInt(plane + PLANE_NEXT, heap.int(chunk + CHUNK_PLANES));
  heap.setInt(plane + PLANE_IS_SHADOW, +isShadow);
  heap.setInt(chunk + CHUNK_PLANES, plane);
  return plane;
}

export function removePlane(heap: Heap, chunk: number, plane: number): void {
  let link = chunk + CHUNK_PLANES;
  while (heap.int(link) !== plane) link = heap.int(link) + PLANE_NEXT;
  heap.setInt(link, heap.int(plane + PLANE_NEXT));
  heap.resize(plane + PLANE_RAISES, 0);
  heap.kernels.release(plane);
}

/** The palette index in a cell of a plane, or 0 if the cell is empty. */
export function tileIn(view: DataView, plane: number, cell: number): number {
  return view.getUint16(plane + PLANE_TILES + 2 * cell, true);
}

/** The height of a cell's tile above its level, px. */
export function raiseIn(view: DataView, plane: number, cell: number): number {
  const raises = view.getInt32(plane + PLANE_RAISES, true);
  return raises && view.getInt16(raises + 2 * cell, true);
}

/** Gives a plane room for heights. It may grow the memory, which empties every view. */
export function allowRaises(heap: Heap, plane: number): void {
  if (!heap.int(plane + PLANE_RAISES)) heap.resize(plane + PLANE_RAISES, 2 * CHUNK_CELLS);
}

/** A `z` other than 0 needs `allowRaises` first. */
export function writeTile(view: DataView, plane: number, cell: number, tile: number, z: number): void {
  const raises = view.getInt32(plane + PLANE_RAISES, true);
  view.setUint16(plane + PLANE_TILES + 2 * cell, tile, true);
  if (raises) view.setInt16(raises + 2 * cell, z, true);
}

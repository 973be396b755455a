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
  LEVEL_BYTES,
  LEVEL_SPAN,
  LEVELS,
  PLANE_BYTES,
  PLANE_HAS_RELIEF,
  PLANE_HIGHEST,
  PLANE_IS_SHADOW,
  PLANE_LOWEST,
  PLANE_NEXT,
  PLANE_RAISES,
  PLANE_REACH,
  PLANE_SPAN,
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
  heap.view.setUint8(plane + PLANE_IS_SHADOW, +isShadow);
  heap.setInt(chunk + CHUNK_PLANES, plane);
  return plane;
}

/** Its bounds must have been written as empty. */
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

/** Bounds on the tiles of a plane, which assembly/layout.ts describes. An empty plane has 0 in every field. */
export interface PlaneBounds {
  lowest: number;
  highest: number;
  reach: number;
  span: number;
  /** 1 or 0. */
  relief: number;
}

export function readPlaneBounds(view: DataView, plane: number, out: PlaneBounds): PlaneBounds {
  out.lowest = view.getInt16(plane + PLANE_LOWEST, true);
  out.highest = view.getInt16(plane + PLANE_HIGHEST, true);
  out.reach = view.getInt32(plane + PLANE_REACH, true);
  out.span = view.getUint16(plane + PLANE_SPAN, true);
  out.relief = view.getUint8(plane + PLANE_HAS_RELIEF);
  return out;
}

export function writePlaneBounds({ view, kernels }: Heap, level: number, plane: number, bounds: PlaneBounds): void {
  kernels.countPlane(level, plane, -1);
  view.setInt16(plane + PLANE_LOWEST, bounds.lowest, true);
  view.setInt16(plane + PLANE_HIGHEST, bounds.highest, true);
  view.setInt32(plane + PLANE_REACH, bounds.reach, true);
  view.setUint16(plane + PLANE_SPAN, bounds.span, true);
  view.setUint8(plane + PLANE_HAS_RELIEF, bounds.relief);
  kernels.countPlane(level, plane, 1);
}

/** Whether any tile of a plane is below its level. */
export function hasSunkenTiles(view: DataView, plane: number): boolean {
  return view.getInt16(plane + PLANE_LOWEST, true) < 0;
}

/** Sets how many cells a level's widest walkable tile reaches past its own. Returns the value before. */
export function swapLevelSpan(heap: Heap, level: number, span: number): number {
  const field = LEVELS + level * LEVEL_BYTES + LEVEL_SPAN;
  const before = heap.setting(field);
  heap.set(field, span);
  return before;
}

import {
  CHUNK_CELLS,
  CHUNK_TILE_INSTANCE_COUNT,
  CHUNK_TILE_INSTANCES,
  INSTANCE_CELL_X,
  INSTANCE_CELL_Y,
  INSTANCE_FLAGS,
  INSTANCE_GROUND_Y,
  INSTANCE_GROUND_Z,
  INSTANCE_LAYER,
  INSTANCE_ORDER,
  INSTANCE_PIXEL_X,
  INSTANCE_SHADOW,
  INSTANCE_SPRITE,
  INSTANCE_TINT,
  INSTANCE_Z,
  TILE_INSTANCE_BYTES,
} from '../../../assembly/layout';
import { WHITE } from '../base/color';
import type { Heap } from './heap';

/** The fields of an instance, which assembly/layout.ts describes. `sprite`, `shadow` and `layer` are addresses. */
export interface TileInstance {
  sprite: number;
  shadow: number;
  layer: number;
  cellX: number;
  cellY: number;
  pixelX: number;
  groundY: number;
  z: number;
  groundZ: number;
  flags: number;
  order: number;
}

/** Collects one chunk's tile instances outside the kernels' memory, which may grow meanwhile. */
export class TileInstanceList {
  #words = new Int32Array(4 * CHUNK_CELLS * TILE_INSTANCE_BYTES);
  #doubles = new Float64Array(this.#words.buffer);
  #count = 0;

  clear(): void {
    this.#count = 0;
  }

  add(instance: TileInstance): void {
    if ((this.#count + 1) * TILE_INSTANCE_BYTES > this.#words.byteLength) this.#grow();
    const words = this.#words;
    const at = this.#count++ * TILE_INSTANCE_BYTES;
    words[(at + INSTANCE_SPRITE) >> 2] = instance.sprite;
    words[(at + INSTANCE_SHADOW) >> 2] = instance.shadow;
    words[(at + INSTANCE_PIXEL_X) >> 2] = instance.pixelX;
    words[(at + INSTANCE_GROUND_Y) >> 2] = instance.groundY;
    words[(at + INSTANCE_Z) >> 2] = instance.z;
    words[(at + INSTANCE_FLAGS) >> 2] = instance.flags;
    words[(at + INSTANCE_TINT) >> 2] = WHITE;
    words[(at + INSTANCE_LAYER) >> 2] = instance.layer;
    words[(at + INSTANCE_CELL_X) >> 2] = instance.cellX;
    words[(at + INSTANCE_CELL_Y) >> 2] = instance.cellY;
    words[(at + INSTANCE_GROUND_Z) >> 2] = instance.groundZ;
    this.#doubles[(at + INSTANCE_ORDER) >> 3] = instance.order;
  }

  /** Replaces a chunk's tile instances with these. */
  writeTo(heap: Heap, chunk: number): void {
    const bytes = this.#count * TILE_INSTANCE_BYTES;
    const address = heap.resize(chunk + CHUNK_TILE_INSTANCES, bytes);
    heap.bytes.set(new Uint8Array(this.#words.buffer, 0, bytes), address);
    heap.setInt(chunk + CHUNK_TILE_INSTANCE_COUNT, this.#count);
  }

  #grow(): void {
    const words = new Int32Array(2 * this.#words.length);
    words.set(this.#words);
    this.#words = words;
    this.#doubles = new Float64Array(words.buffer);
  }
}

export function countTileInstances(heap: Heap, chunk: number): number {
  return heap.int(chunk + CHUNK_TILE_INSTANCE_COUNT);
}

export function releaseTileInstances(heap: Heap, chunk: number): void {
  heap.resize(chunk + CHUNK_TILE_INSTANCES, 0);
  heap.setInt(chunk + CHUNK_TILE_INSTANCE_COUNT, 0);
}

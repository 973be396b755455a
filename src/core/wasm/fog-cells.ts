import {
  CHUNK_CELLS,
  CHUNK_FOG,
  CHUNK_LEVEL,
  CHUNK_SHIFT,
  CHUNK_SIZE,
  CHUNK_X,
  CHUNK_Y,
} from '../../../assembly/layout';
import { cellIndex } from './chunks';
import type { Heap } from './heap';

/** A byte of clarity for each cell that has ever been seen: 0 is unseen, 255 is clear, and odd values are in sight. */
export class FogCells {
  readonly #chunks: number[] = [];

  constructor(readonly heap: Heap) {}

  clarityAt(level: number, x: number, y: number): number {
    const { heap } = this;
    const chunk = heap.kernels.findChunk(level, x >> CHUNK_SHIFT, y >> CHUNK_SHIFT);
    const cells = chunk && heap.int(chunk + CHUNK_FOG);
    return cells && heap.bytes[cells + cellIndex(x, y)];
  }

  /** The address of a cell's byte, which stays valid until `clear`. */
  addressOf(level: number, x: number, y: number): number {
    const { heap } = this;
    const chunk = heap.kernels.ensureChunk(level, x >> CHUNK_SHIFT, y >> CHUNK_SHIFT);
    if (!heap.int(chunk + CHUNK_FOG)) {
      heap.resize(chunk + CHUNK_FOG, CHUNK_CELLS);
      this.#chunks.push(chunk);
    }
    return heap.int(chunk + CHUNK_FOG) + cellIndex(x, y);
  }

  /** Visits a level's cells that are not unseen, chunk by chunk in a fixed order. */
  forEach(level: number, visit: (x: number, y: number, clarity: number) => void): void {
    const { heap } = this;
    const by = (field: number, a: number, b: number): number => heap.int(a + field) - heap.int(b + field);
    for (const chunk of this.#chunks.sort((a, b) => by(CHUNK_Y, a, b) || by(CHUNK_X, a, b))) {
      for (let cell = 0; cell < CHUNK_CELLS && heap.int(chunk + CHUNK_LEVEL) === level; cell++) {
        const clarity = heap.bytes[heap.int(chunk + CHUNK_FOG) + cell];
        const x = heap.int(chunk + CHUNK_X) * CHUNK_SIZE + (cell % CHUNK_SIZE);
        if (clarity) visit(x, heap.int(chunk + CHUNK_Y) * CHUNK_SIZE + (cell >> CHUNK_SHIFT), clarity);
      }
    }
  }

  clear(): void {
    for (const chunk of this.#chunks.splice(0)) {
      this.heap.resize(chunk + CHUNK_FOG, 0);
      this.heap.kernels.releaseChunkIfEmpty(chunk);
    }
    this.heap.changed = true;
  }
}

import { CHUNK_SHIFT, CHUNK_SIZE } from '../../../assembly/layout';

/** Where a cell comes in the arrays of its chunk. */
export function cellIndex(x: number, y: number): number {
  return ((y & (CHUNK_SIZE - 1)) << CHUNK_SHIFT) | (x & (CHUNK_SIZE - 1));
}

// Transposes a grid of 16-bit values, eight by eight.
import { zipHigh, zipLow } from './colors';

const SQUARE = memory.data(2 * 128, 16);

/** The source is `width` values across and `height` down. Both are multiples of 8. */
export function transpose(source: usize, target: usize, width: i32, height: i32): void {
  for (let y = 0; y < height; y += 8) {
    for (let x = 0; x < width; x += 8) {
      // Interleaving the upper four rows with the lower four, three times over, transposes a square.
      interleave(source + ((y * width + x) << 1), width << 1, SQUARE, 16);
      interleave(SQUARE, 16, SQUARE + 128, 16);
      interleave(SQUARE + 128, 16, target + ((x * height + y) << 1), height << 1);
    }
  }
}

function interleave(source: usize, sourceStride: i32, target: usize, targetStride: i32): void {
  for (let row = 0; row < 4; row++) {
    const upper = v128.load(source + row * sourceStride);
    const lower = v128.load(source + (row + 4) * sourceStride);
    v128.store(target + 2 * row * targetStride, zipLow(upper, lower));
    v128.store(target + (2 * row + 1) * targetStride, zipHigh(upper, lower));
  }
}

// Enlarges the picture by repeating pixels, for a canvas that the browser would otherwise scale on the processor.
// Input: the picture, and a scale of at least 1. Lanes: four RGBA pixels of the canvas, which come from at most four
// adjacent pixels of the picture, so one load and one swizzle make them.
import { addressOf, BUFFER_BYTES, reserve } from '../base/heap';
import { setting } from '../base/settings';
import { BLOCK_SHIFT, PICTURE, PICTURE_COLUMNS, WINDOW_X, WINDOW_Y } from '../layout';

/** For each four columns of the canvas: the bytes to take from a load, and where in a row of the picture to load. */
const SWIZZLES = memory.data(BUFFER_BYTES);
const OFFSETS = memory.data(BUFFER_BYTES);

let scale = 1.0;

/** `left` is the centre of the canvas's first column, in device pixels from the world's origin. */
export function beginEnlarging(left: f64, width: i32, unit: f64): void {
  const quads = (width + 3) >> 2;
  const swizzles = reserve(SWIZZLES, quads << 4);
  const offsets = reserve(OFFSETS, quads << 2);
  scale = unit;
  for (let quad = 0; quad < quads; quad++) {
    const first = sourceOf(left + (quad << 2));
    store<i32>(offsets + (quad << 2), (first - (setting(WINDOW_X) << BLOCK_SHIFT)) << 2);
    for (let lane = 0; lane < 4; lane++)
      store<i32>(swizzles + (quad << 4) + (lane << 2), bytesOfPixel(sourceOf(left + ((quad << 2) + lane)) - first));
  }
}

/**
 * Fills `rows` rows at `target` with the canvas's columns from `firstX` up to `endX`, rounded out to fours.
 * `top` is the centre of the first row, in device pixels from the world's origin.
 */
export function enlargeRows(target: usize, strideBytes: i32, firstX: i32, endX: i32, top: f64, rows: i32): void {
  const firstQuad = firstX >> 2;
  const endQuad = (endX + 3) >> 2;
  const swizzles = addressOf(SWIZZLES);
  const offsets = addressOf(OFFSETS);
  for (let row = 0, line = target; row < rows; row++, line += strideBytes) {
    const y = sourceOf(top + row);
    if (row && y === sourceOf(top + (row - 1))) {
      memory.copy(line + (firstQuad << 4), line - strideBytes + (firstQuad << 4), (endQuad - firstQuad) << 4);
      continue;
    }
    const pictureY = y - (setting(WINDOW_Y) << BLOCK_SHIFT);
    const source = usize(setting(PICTURE)) + pictureY * (setting(PICTURE_COLUMNS) << (BLOCK_SHIFT + 2));
    for (let quad = firstQuad; quad < endQuad; quad++) {
      const pixels = v128.load(source + load<i32>(offsets + (quad << 2)));
      v128.store(line + (quad << 4), i8x16.swizzle(pixels, v128.load(swizzles + (quad << 4))));
    }
  }
}

/** From device pixels to the picture's, both from the world's origin. */
function sourceOf(device: f64): i32 {
  return i32(floor(device / scale));
}

function bytesOfPixel(index: i32): i32 {
  return 0x03020100 + index * 0x04040404;
}

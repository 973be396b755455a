// The grid that holds the texels of a stamp under construction, with a margin.
import { addressOf, BUFFER_BYTES, reserve } from '../base/heap';
import { fillHeights } from '../base/lanes';
import { round } from '../base/math';
import { MAX_HEIGHT } from '../layout';

export const GRID_LEFT = 0; // from the anchor
export const GRID_TOP = 4;
export const GRID_WIDTH = 8;
export const GRID_HEIGHT = 12;
export const GRID_TEXELS = 16; // i16, row by row
const GRID = memory.data(BUFFER_BYTES);

/** Returns an empty grid, which lasts until the next call. */
export function beginGrid(left: i32, top: i32, width: i32, height: i32): usize {
  const grid = reserve(GRID, GRID_TEXELS + ((width * height + 8) << 1));
  v128.store(grid, i32x4(left, top, width, height), GRID_LEFT);
  fillHeights(grid + GRID_TEXELS, width * height);
  return grid;
}

export function toTexel(z: f64): i32 {
  return min(round(z * 2) << 1, MAX_HEIGHT - 1);
}

/** The address that the texel at the anchor has, or would have. */
export function originOf(grid: usize): usize {
  return (
    grid + GRID_TEXELS - ((load<i32>(grid, GRID_TOP) * load<i32>(grid, GRID_WIDTH) + load<i32>(grid, GRID_LEFT)) << 1)
  );
}

export function raise(texel: usize, height: i32): void {
  if (!ASC_NO_ASSERT)
    assert(
      texel - addressOf(GRID) - GRID_TEXELS <
        load<u32>(addressOf(GRID), GRID_WIDTH) * load<u32>(addressOf(GRID), GRID_HEIGHT) * 2,
    );
  store<i16>(texel, max<i32>(load<i16>(texel), height));
}

// Shadow shearing. Each point of a sprite is slid along the sun's ray down to its base, and the stamp keeps the
// greatest height that lands on each texel. One stamp serves every instance of the sprite until the sun moves.
// Input: a sprite's alphas, heights and column profiles, and the sun's shear. Texels hold even heights, or NO_HEIGHT.
// Lanes: eight adjacent pixels or texels of a row, as i16 heights.

import { anchorX, bend, bendAt, isBillboard, isPosed, isSupplied, peakOf, shapeOf, widthOf } from '../art/sprite';
import { WITH_EFFECTS } from '../base/build';
import { allocate, release } from '../base/heap';
import { any, lastLane, splat } from '../base/lanes';
import { roundDown, roundUp } from '../base/math';
import { slideX, slideY } from '../base/projection';
import { setting, shearX, shearY } from '../base/settings';
import {
  FLAT,
  HEIGHT_SHIFT,
  HILL,
  LOD,
  NO_HEIGHT,
  SPRITE_PAINTED,
  SPRITE_SHEAR,
  SPRITE_STAMP,
  SPRITE_STAMP_KEY,
  SPRITE_VOLUME_BOTTOM,
  SPRITE_VOLUME_TOP,
  STAMP_BAND_COUNT,
  STAMP_BANDS,
  STAMP_BANDS_TOP,
  STAMP_HEIGHT,
  STAMP_LEFT,
  STAMP_ROW_BEND,
  STAMP_ROW_BYTES,
  STAMP_ROW_END,
  STAMP_ROW_START,
  STAMP_ROWS,
  STAMP_TEXELS,
  STAMP_TOP,
  STAMP_WIDTH,
} from '../layout';
import { shearPosed } from './posed-stamp';
import { shearPixels, shearProfiles } from './shear-surface';
import { clearSunlitFoot, closeSlits, sweepToBase } from './shear-walls';
import { beginGrid, GRID_HEIGHT, GRID_LEFT, GRID_TEXELS, GRID_TOP, GRID_WIDTH } from './stamp-grid';
import { BAND_BYTES, countBands, topOfBands } from './stamp-reach';

/** How far above its base a painted shadow still darkens, px: enough to lie on a slope. */
export const PAINTED_HEIGHT = 6;
/** The least height of a shadow whose shear is reduced, px, so that it still shows on the ground. */
const LEAST_HEIGHT = 2.0;
export function stampOf(sprite: usize): usize {
  const key = (in1024ths(shearX()) << 18) + (in1024ths(shearY()) << 4) + (setting(LOD) << 1) + 1;
  if (load<i32>(sprite, SPRITE_STAMP_KEY) !== key) {
    const stamp = shear(sprite);
    release(load<usize>(sprite, SPRITE_STAMP));
    store<usize>(sprite, stamp, SPRITE_STAMP);
    store<i32>(sprite, key, SPRITE_STAMP_KEY);
  }
  return load<usize>(sprite, SPRITE_STAMP);
}

/** Plus a constant. The lowest bit of an f32 near 12,288 is a 1024th, and this is quicker than rounding. */
function in1024ths(shear: f64): i32 {
  return reinterpret<i32>(f32(shear) + 12288);
}

/** The stamp's height at a texel counted from its anchor. */
export function stampAt(stamp: usize, x: i32, y: i32, sway: i32): i32 {
  const row = y - load<i32>(stamp, STAMP_TOP);
  if (u32(row) >= load<u32>(stamp, STAMP_HEIGHT)) return NO_HEIGHT;
  const column = x - load<i32>(stamp, STAMP_LEFT) - bend(sway, load<i16>(stampRow(stamp, row), STAMP_ROW_BEND));
  const stride = load<i32>(stamp, STAMP_WIDTH);
  if (u32(column) >= u32(stride)) return NO_HEIGHT;
  return load<i16>(load<usize>(stamp, STAMP_TEXELS) + ((row * stride + column) << 1));
}

export function stampRow(stamp: usize, row: i32): usize {
  return stamp + STAMP_ROWS + row * STAMP_ROW_BYTES;
}

function shear(sprite: usize): usize {
  const painted = load<bool>(sprite, SPRITE_PAINTED);
  const isFlat = painted || shapeOf(sprite) === FLAT;
  const share = isFlat ? 0 : f64(load<f32>(sprite, SPRITE_SHEAR));
  const least: f64 = painted ? PAINTED_HEIGHT : load<f32>(sprite, SPRITE_SHEAR) < 1 ? LEAST_HEIGHT : 0.0;
  if (WITH_EFFECTS && isPosed(sprite)) return shearPosed(sprite, share, least);
  const peak = (peakOf(sprite) + 1) * share;
  const margin = 10;
  const lod = setting(LOD);
  const left = ((roundDown(min(0, slideX(peak))) - anchorX(sprite)) >> lod) - margin;
  const top = ((roundDown(min(0, slideY(peak))) + load<i32>(sprite, SPRITE_VOLUME_TOP)) >> lod) - margin;
  const width = ((widthOf(sprite) + roundUp(abs(slideX(peak)))) >> lod) + 3 * margin;
  const height = ((roundUp(max(0, slideY(peak))) + load<i32>(sprite, SPRITE_VOLUME_BOTTOM)) >> lod) + margin - top;
  const grid = beginGrid(left, top, width, height);

  const solid = !isBillboard(sprite) && !isFlat;
  if (!solid || isSupplied(sprite)) shearPixels(grid, sprite, share, least);
  if (solid) shearProfiles(grid, sprite, share);
  // Supplied heights spread a roof's pixels apart, on a billboard too. The volume under them fills the gaps.
  if (share === 1 && (solid || isSupplied(sprite))) sweepToBase(grid, sprite);
  if (isSupplied(sprite) && !isFlat) closeSlits(grid);
  if (solid && shapeOf(sprite) !== HILL) clearSunlitFoot(grid, sprite);
  return trim(grid, sprite);
}

/** Copies the touched part into a stamp, noting where each row starts and ends. */
function trim(grid: usize, sprite: usize): usize {
  const texels = grid + GRID_TEXELS;
  const left = load<i32>(grid, GRID_LEFT);
  const top = load<i32>(grid, GRID_TOP);
  const width = load<i32>(grid, GRID_WIDTH);
  const height = load<i32>(grid, GRID_HEIGHT);
  let firstRow = height;
  let endRow = 0;
  let firstColumn = width;
  let endColumn = 0;
  for (let row = 0; row < height; row++) {
    const start = scanRow(grid, row, 0, 1);
    if (start < 0) continue;
    firstRow = min(firstRow, row);
    endRow = row + 1;
    firstColumn = min(firstColumn, start);
    endColumn = max(endColumn, scanRow(grid, row, width - 8, -1) + 1);
  }
  const rows = max(0, endRow - firstRow);
  // Seven spare texels let the last group of a row be read whole.
  const stride = rows ? endColumn - firstColumn + 7 : 0;
  const peak = max(peakOf(sprite) + 2, PAINTED_HEIGHT);
  const bands = setting(LOD) || load<bool>(sprite, SPRITE_PAINTED) ? 0 : countBands(rows, peak);
  const bytes = STAMP_ROWS + rows * (STAMP_ROW_BYTES + (stride << 1));
  const stamp = allocate(bytes + bands * BAND_BYTES);
  store<usize>(stamp, stamp + bytes, STAMP_BANDS);
  store<i32>(stamp, bands, STAMP_BAND_COUNT);
  store<i32>(stamp, topOfBands(top + firstRow, peak), STAMP_BANDS_TOP);
  const kept = stampRow(stamp, rows);
  store<i32>(stamp, rows ? left + firstColumn : 0, STAMP_LEFT);
  store<i32>(stamp, rows ? top + firstRow : 0, STAMP_TOP);
  store<i32>(stamp, stride, STAMP_WIDTH);
  store<i32>(stamp, rows, STAMP_HEIGHT);
  store<usize>(stamp, kept, STAMP_TEXELS);
  for (let row = 0; row < rows; row++) {
    const source = texels + (((firstRow + row) * width) << 1);
    memory.copy(kept + ((row * stride) << 1), source + (firstColumn << 1), stride << 1);
    const start = scanRow(grid, firstRow + row, 0, 1);
    if (start < 0) continue;
    const record = stampRow(stamp, row);
    store<i16>(record, start - firstColumn, STAMP_ROW_START);
    store<i16>(record, scanRow(grid, firstRow + row, width - 8, -1) + 1 - firstColumn, STAMP_ROW_END);
    store<i16>(record, bendAt(sprite, load<i16>(source + (start << 1)) >> HEIGHT_SHIFT), STAMP_ROW_BEND);
  }
  return stamp;
}

/** The first touched column of a row, going from one end, or -1. */
function scanRow(grid: usize, row: i32, from: i32, direction: i32): i32 {
  const texels = grid + GRID_TEXELS;
  const width = load<i32>(grid, GRID_WIDTH);
  for (let column = from; column >= 0 && column <= width - 8; column += direction << 3) {
    const touched = i16x8.gt_s(v128.load(texels + ((row * width + column) << 1)), splat(NO_HEIGHT));
    if (!any(touched)) continue;
    return column + (direction > 0 ? ctz(i16x8.bitmask(touched)) : lastLane(touched));
  }
  return -1;
}

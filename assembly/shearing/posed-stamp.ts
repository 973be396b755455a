// The stamp of a posed sprite. Each of its rows has one height and slides as a whole, so the stamp is written straight
// from the row's masks of solid pixels.
// An ordinary upright's stamp has no texels at first, and its rows go straight into the shadow map.
// Lanes: eight adjacent texels, as i16 heights.

import { solidMasksOf } from '../art/sampler';
import { bendAt, peakOf } from '../art/sprite';
import { maskStride, variantOf } from '../art/variant';
import { allocate, reallocate } from '../base/heap';
import { choose, fillHeights, lanesOfBits, splat } from '../base/lanes';
import { round, roundDown, roundUp } from '../base/math';
import { slideX, slideY } from '../base/projection';
import { setting, shearX, shearY } from '../base/settings';
import {
  LOD,
  NO_HEIGHT,
  ROW_INFO_BYTES,
  ROW_INFO_HEIGHT,
  SPRITE_STAMP,
  SPRITE_SWAY,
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
  STEEP,
  VARIANT_HEIGHT,
  VARIANT_LEFT,
  VARIANT_ROW_INFO,
  VARIANT_TOP,
  VARIANT_WIDTH,
} from '../layout';
import { stampRow } from './stamp';
import { toTexel } from './stamp-grid';
import { BAND_BYTES, countBands, topOfBands } from './stamp-reach';

/** How many rows of a stamp with no texels have been cast. */
const STAMP_ROWS_CAST = STAMP_ROWS;
/** After this many times all its rows, texels are worth making. */
const DIRECT_CASTS = 3;

/** `share` is how far the shadow leans, and `least` is its least height, px. */
export function shearPosed(sprite: usize, share: f64, least: f64): usize {
  const lod = setting(LOD);
  const step = f64(1 << lod);
  const variant = variantOf(sprite, lod, 0, 0);
  const strips = (load<i32>(variant, VARIANT_WIDTH) + 7) >> 3;
  const height = load<i32>(variant, VARIANT_HEIGHT);
  const variantTop = load<i32>(variant, VARIANT_TOP);

  // The rows land between where the first, the anchor's and the last do.
  const peak = ((peakOf(sprite) + step) * share) / step;
  const slideLeft = roundDown(min(0, slideX(peak))) - 1;
  const width = (strips << 3) + roundUp(abs(slideX(peak))) + 10;
  const foot = min(0, variantTop + height);
  const highest = variantTop + slideY(peakOf(sprite) ? -variantTop * share : 0);
  const lowest = foot + slideY(peakOf(sprite) ? -foot * share : 0);
  const margin = 2 + roundUp(abs(slideY(1)));
  const top = roundDown(min(highest, lowest)) - margin;
  const rows = roundUp(max(max(highest, lowest), variantTop + height > 0 ? variantTop + height : top)) + margin - top;

  const stamp = allocate(STAMP_ROWS + 4);
  store<i32>(stamp, load<i32>(variant, VARIANT_LEFT) + slideLeft, STAMP_LEFT);
  store<i32>(stamp, top, STAMP_TOP);
  store<i32>(stamp, width, STAMP_WIDTH);
  store<i32>(stamp, rows, STAMP_HEIGHT);
  // Anything else may be shaded by its own stamp, or bends the stamp's rows.
  const isOrdinary = share === 1 && !least && !load<f32>(sprite, SPRITE_SWAY);
  return isOrdinary ? stamp : withTexels(stamp, sprite, share, least, false);
}

/**
 * Renders a sprite whose stamp has no texels into a map. `corner` is the stamp's first texel there, and the rows are
 * the stamp's. Pixels at the sprite's base are left out unless `castsBase`. Returns false if it gave the stamp texels
 * instead, as it does if that is cast often or `isClipped`.
 */
export function castPosed(
  sprite: usize,
  corner: usize,
  stride: i32,
  base: i32,
  firstRow: i32,
  endRow: i32,
  isClipped: bool,
  castsBase: bool,
): bool {
  const stamp = load<usize>(sprite, SPRITE_STAMP);
  const cast = load<i32>(stamp, STAMP_ROWS_CAST) + max(0, endRow - firstRow);
  store<i32>(stamp, cast, STAMP_ROWS_CAST);
  if (isClipped || cast > DIRECT_CASTS * load<i32>(stamp, STAMP_HEIGHT)) {
    store<usize>(sprite, withTexels(stamp, sprite, 1, 0, !isClipped), SPRITE_STAMP);
    return false;
  }
  inline.always(shearRows(sprite, stamp, corner, stride, base, firstRow, endRow, 1, 0, castsBase, false));
  return true;
}

/** Replaces a stamp that has only its rectangle. Only one that `isLasting` repays the tracing of its reach. */
function withTexels(bare: usize, sprite: usize, share: f64, least: f64, isLasting: bool): usize {
  const width = load<i32>(bare, STAMP_WIDTH);
  const rows = load<i32>(bare, STAMP_HEIGHT);
  const header = STAMP_ROWS + rows * STAMP_ROW_BYTES;
  const bytes = header + ((rows * width + 8) << 1);
  const peak = peakOf(sprite) + 2;
  const bands = setting(LOD) || !isLasting ? 0 : countBands(rows, peak);
  const stamp = reallocate(bare, bytes + bands * BAND_BYTES);
  store<usize>(stamp, stamp + bytes, STAMP_BANDS);
  store<i32>(stamp, bands, STAMP_BAND_COUNT);
  store<i32>(stamp, topOfBands(load<i32>(stamp, STAMP_TOP), peak), STAMP_BANDS_TOP);
  memory.fill(stamp + STAMP_ROWS, 0, header - STAMP_ROWS);
  fillHeights(stamp + header, rows * width);
  store<usize>(stamp, stamp + header, STAMP_TEXELS);
  inline.always(shearRows(sprite, stamp, stamp + header, width << 1, 0, 0, rows, share, least, true, true));
  return stamp;
}

/** With `notesRows`, it also writes where each of the stamp's rows starts and ends. */
function shearRows(
  sprite: usize,
  stamp: usize,
  corner: usize,
  stride: i32,
  base: i32,
  firstRow: i32,
  endRow: i32,
  share: f64,
  least: f64,
  castsBase: bool,
  notesRows: bool,
): void {
  const lod = setting(LOD);
  const step = f64(1 << lod);
  const variant = variantOf(sprite, lod, 0, 0);
  const strips = (load<i32>(variant, VARIANT_WIDTH) + 7) >> 3;
  const height = load<i32>(variant, VARIANT_HEIGHT);
  const left = load<i32>(variant, VARIANT_LEFT) - load<i32>(stamp, STAMP_LEFT);
  const top = load<i32>(variant, VARIANT_TOP) - load<i32>(stamp, STAMP_TOP);
  const rowInfo = load<usize>(variant, VARIANT_ROW_INFO);
  const solidMasks = solidMasksOf(variant);
  const apart = maskStride(height);
  const acrossPerZ = slideX(1) / step;
  const downPerZ = slideY(1) / step;
  // Under a low sun one pixel's worth of wall stretches over several texels.
  const samples = roundUp(max(1, share * max(abs(shearX()), abs(shearY()))));
  const perSample = 1 / f64(samples);
  for (let y = 0; y < height; y++) {
    const stored = i32(load<i16>(rowInfo + y * ROW_INFO_BYTES, ROW_INFO_HEIGHT));
    if (!stored && !castsBase) return;
    const count = stored & STEEP ? samples : 1;
    for (let index = 0; index < count; index++) {
      const spread = count > 1 ? (index + 0.5) * perSample - 0.5 : 0;
      const z = max(0, f64(stored & ~STEEP) * 0.25 + spread * step) * share;
      const row = top + y + round(z * downPerZ - spread * share);
      if (!ASC_NO_ASSERT) assert(u32(row) < load<u32>(stamp, STAMP_HEIGHT));
      if (row < firstRow || row >= endRow) continue;
      const column = left + round(z * acrossPerZ);
      if (!ASC_NO_ASSERT) assert(column >= 0 && column + (strips << 3) + 7 <= load<i32>(stamp, STAMP_WIDTH));
      const value = i16x8.add_sat_s(splat(inline.always(toTexel(max(z, least)))), splat(base));
      let at = corner + row * stride + (column << 1);
      for (let strip = 0, bits = solidMasks + y; strip < strips; strip++, bits += apart, at += 16) {
        if (!load<u8>(bits)) continue;
        let heights = value;
        if (load<u8>(bits) !== 255) heights = choose(inline.always(lanesOfBits(bits)), value, splat(NO_HEIGHT));
        v128.store(at, i16x8.max_s(v128.load(at), heights));
        if (notesRows) noteGroup(stampRow(stamp, row), column + (strip << 3), sprite, i32(z));
      }
    }
  }
}

function noteGroup(record: usize, column: i32, sprite: usize, z: i32): void {
  const end = i32(load<i16>(record, STAMP_ROW_END));
  store<i16>(record, end ? min<i32>(load<i16>(record, STAMP_ROW_START), column) : column, STAMP_ROW_START);
  store<i16>(record, max(end, column + 8), STAMP_ROW_END);
  if (!end) store<i16>(record, bendAt(sprite, z), STAMP_ROW_BEND);
}

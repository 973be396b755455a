// The stamp of a posed sprite. Each of its rows has one height and slides as a whole, so the stamp is written straight
// from the row's masks of solid pixels. Its reach is not traced, as a pose seldom lasts long enough to repay that.
// Lanes: eight adjacent texels, as i16 heights.
import { solidMasksOf } from '../art/posed-variant';
import { bendAt, peakOf } from '../art/sprite';
import { maskStride, variantOf } from '../art/variant';
import { reallocate } from '../base/heap';
import { choose, fillHeights, lanesOfBits, splat } from '../base/lanes';
import { round, roundDown, roundUp } from '../base/math';
import { slideX, slideY } from '../base/projection';
import { setting, shearX, shearY } from '../base/settings';
import {
  LOD,
  NO_HEIGHT,
  ROW_INFO_BYTES,
  ROW_INFO_HEIGHT,
  SPRITE_SWAY,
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
import { stampRow, toTexel } from './stamp';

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

  const header = STAMP_ROWS + rows * STAMP_ROW_BYTES;
  const stamp = reallocate(0, header + ((rows * width + 8) << 1));
  const texels = stamp + header;
  memory.fill(stamp, 0, header);
  fillHeights(texels, rows * width);
  store<i32>(stamp, load<i32>(variant, VARIANT_LEFT) + slideLeft, STAMP_LEFT);
  store<i32>(stamp, top, STAMP_TOP);
  store<i32>(stamp, width, STAMP_WIDTH);
  store<i32>(stamp, rows, STAMP_HEIGHT);
  store<usize>(stamp, texels, STAMP_TEXELS);

  // Under a low sun one pixel's worth of wall stretches over several texels.
  const samples = roundUp(max(1, share * max(abs(shearX()), abs(shearY()))));
  const stride = maskStride(height);
  const perStep = 1 / step;
  const sways = load<f32>(sprite, SPRITE_SWAY) !== 0;
  for (let y = 0; y < height; y++) {
    const masks = solidMasksOf(variant) + y;
    let first = 0;
    let end = strips;
    while (first < end && !load<u8>(masks + first * stride)) first++;
    if (first === end) continue;
    while (!load<u8>(masks + (end - 1) * stride)) end--;
    const stored = i32(load<i16>(load<usize>(variant, VARIANT_ROW_INFO) + y * ROW_INFO_BYTES, ROW_INFO_HEIGHT));
    const count = stored & STEEP ? samples : 1;
    for (let index = 0; index < count; index++) {
      const spread = count > 1 ? (index + 0.5) / count - 0.5 : 0;
      const z = max(0, f64(stored & ~STEEP) * 0.25 + spread * step) * share;
      const column = round(slideX(z) * perStep) - slideLeft;
      const row = variantTop + y + round(slideY(z) * perStep - spread * share) - top;
      assert(u32(row) < u32(rows) && column >= 0 && column + (strips << 3) + 7 <= width);
      const value = splat(toTexel(max(z, least)));
      let at = texels + ((row * width + column + (first << 3)) << 1);
      for (let bits = masks + first * stride; bits < masks + end * stride; bits += stride, at += 16) {
        v128.store(at, i16x8.max_s(v128.load(at), choose(inline.always(lanesOfBits(bits)), value, splat(NO_HEIGHT))));
      }
      const record = stampRow(stamp, row);
      const oldEnd = i32(load<i16>(record, STAMP_ROW_END));
      const start = column + (first << 3);
      store<i16>(record, oldEnd ? min<i32>(load<i16>(record, STAMP_ROW_START), start) : start, STAMP_ROW_START);
      store<i16>(record, max(oldEnd, column + (end << 3)), STAMP_ROW_END);
      if (sways && !oldEnd) store<i16>(record, bendAt(sprite, i32(z)), STAMP_ROW_BEND);
    }
  }
  return stamp;
}

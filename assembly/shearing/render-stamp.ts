// Raises a shadow map's texels to those of a stamp. Lanes: eight adjacent texels, as i16 heights.
import { bend } from '../art/sprite';
import { splat } from '../base/lanes';
import {
  STAMP_HEIGHT,
  STAMP_ROW_BEND,
  STAMP_ROW_BYTES,
  STAMP_ROW_END,
  STAMP_ROW_START,
  STAMP_TEXELS,
  STAMP_WIDTH,
} from '../layout';
import { mapStride, mapWidth } from './shadow-map';
import { stampRow } from './stamp';

/** The stamp's corner is at (left, top) in the map, and `base` is added to its heights. Only rows from `fromY` up to `toY` change. */
export function renderStamp(
  stamp: usize,
  map: usize,
  left: i32,
  top: i32,
  base: i32,
  sway: i32,
  fromY: i32,
  toY: i32,
): void {
  const width = load<i32>(stamp, STAMP_WIDTH);
  const stride = mapStride;
  const limit = mapWidth - 7;
  const firstRow = max(0, fromY - top);
  const last = stampRow(stamp, max(firstRow, min(load<i32>(stamp, STAMP_HEIGHT), toY - top)));
  const clipped = sway !== 0 || !liesAcrossMap(stamp, left);
  const lift = splat(base);
  let source = load<usize>(stamp, STAMP_TEXELS) + ((firstRow * width) << 1);
  let line = map + (top + firstRow) * stride + (left << 1);
  for (let record = stampRow(stamp, firstRow); record < last; record += STAMP_ROW_BYTES) {
    let start = i32(load<i16>(record, STAMP_ROW_START));
    let end = i32(load<i16>(record, STAMP_ROW_END));
    let target = line;
    if (clipped) {
      const shift = bend(sway, load<i16>(record, STAMP_ROW_BEND));
      start = max(start, -left - shift);
      end = min(end, limit - left - shift);
      target += shift << 1;
    }
    for (let offset = start << 1; offset < end << 1; offset += 16) {
      // An empty texel plus the base is still no higher than the lowest receiver.
      const heights = i16x8.add_sat_s(v128.load(source + offset), lift);
      v128.store(target + offset, i16x8.max_s(v128.load(target + offset), heights));
    }
    source += width << 1;
    line += stride;
  }
}

/** Whether all of a stamp's columns are in the map. */
export function liesAcrossMap(stamp: usize, left: i32): bool {
  return left >= 0 && left + load<i32>(stamp, STAMP_WIDTH) <= mapWidth - 7;
}

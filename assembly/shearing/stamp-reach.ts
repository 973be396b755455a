// The part of the screen that a stamp can darken. A texel shades the pixels on its ray, from its own height down, so
// that part is a slanted shape which fills about two thirds of its bounding box. Damage tracking follows the shape.
// It is stored with the stamp, as the leftmost and rightmost pixel in each band of four screen rows, from the anchor.
import { choose, splat } from '../base/lanes';
import { roundDown, roundUp } from '../base/math';
import { slideX, slideY } from '../base/projection';
import {
  HEIGHT_SHIFT,
  STAMP_BAND_COUNT,
  STAMP_BANDS,
  STAMP_BANDS_FILLED,
  STAMP_BANDS_TOP,
  STAMP_HEIGHT,
  STAMP_LEFT,
  STAMP_ROW_BYTES,
  STAMP_ROW_END,
  STAMP_ROW_START,
  STAMP_ROWS,
  STAMP_TEXELS,
  STAMP_TOP,
  STAMP_WIDTH,
} from '../layout';

const BAND_SHIFT = 2;
/** A band is two i16: its leftmost pixel, and minus its rightmost, so that one minimum widens both. */
export const BAND_BYTES = 4;
/** Larger stamps go by their bounding boxes, as tracing them would take longer than it saves, px. */
const LARGEST_TRACED = 256;
/** Rays are followed in steps of this many pixels of height. */
const HEIGHT_STEP = 2;
/** How far the rounding of rays and of a stamp's place can move a shaded pixel, px. */
const ROUNDING = 1.5;

/** How many bands a stamp of these rows needs, if no texel is higher than `peak` px. 0 if it is not to be traced. */
export function countBands(rows: i32, peak: i32): i32 {
  return max(rows, peak) > LARGEST_TRACED ? 0 : ((rows + roundUp(abs(slideY(peak))) + 8) >> BAND_SHIFT) + 1;
}

/** The screen row where the first band starts. */
export function topOfBands(stampTop: i32, peak: i32): i32 {
  return stampTop - roundUp(max(0, slideY(peak))) - 3;
}

/** The pixels that the stamp can darken in these rows, which are inclusive: the first two i16 lanes, as in a band. */
export function reachInRows(stamp: usize, top: i32, bottom: i32): v128 {
  if (!load<bool>(stamp, STAMP_BANDS_FILLED)) traceBands(stamp);
  const bands = load<usize>(stamp, STAMP_BANDS);
  const last = min(bandOf(stamp, bottom), load<i32>(stamp, STAMP_BAND_COUNT) - 1);
  let reach = splat(i16.MAX_VALUE);
  for (let band = max(0, bandOf(stamp, top)); band <= last; band++)
    reach = i16x8.min_s(reach, v128.load32_zero(bands + band * BAND_BYTES));
  return reach;
}

/** The same, in each pair of lanes, for these rows and for those 4, 8 and 12 px lower. Call `reachInRows` first. */
export function reachInFourBands(stamp: usize, top: i32, bottom: i32): v128 {
  const count = load<i32>(stamp, STAMP_BAND_COUNT);
  const none = splat(i16.MAX_VALUE);
  let reach = none;
  for (let band = max(-3, bandOf(stamp, top)); band <= min(bandOf(stamp, bottom), count - 1); band++) {
    const exists = i32x4.lt_u(i32x4.add(i32x4.splat(band), i32x4(0, 1, 2, 3)), i32x4.splat(count));
    reach = i16x8.min_s(reach, choose(exists, v128.load(load<usize>(stamp, STAMP_BANDS) + band * BAND_BYTES), none));
  }
  return reach;
}

function bandOf(stamp: usize, y: i32): i32 {
  return (y - load<i32>(stamp, STAMP_BANDS_TOP)) >> BAND_SHIFT;
}

function traceBands(stamp: usize): void {
  const bands = load<usize>(stamp, STAMP_BANDS);
  memory.fill(bands, 0x7f, load<i32>(stamp, STAMP_BAND_COUNT) * BAND_BYTES);
  store<bool>(stamp, true, STAMP_BANDS_FILLED);
  for (let row = 0; row < load<i32>(stamp, STAMP_HEIGHT); row++) {
    const record = stamp + STAMP_ROWS + row * STAMP_ROW_BYTES;
    const start = i32(load<i16>(record, STAMP_ROW_START));
    const end = i32(load<i16>(record, STAMP_ROW_END));
    if (start >= end) continue;
    const texels = load<usize>(stamp, STAMP_TEXELS) + ((row * load<i32>(stamp, STAMP_WIDTH)) << 1);
    const peak = f64(highestOf(texels + (start << 1), texels + (end << 1))) / f64(1 << HEIGHT_SHIFT);
    const left = load<i32>(stamp, STAMP_LEFT) + start;
    const y = load<i32>(stamp, STAMP_TOP) + row;
    for (let low = 0.0; low <= peak; low += HEIGHT_STEP) {
      const high = min(low + HEIGHT_STEP, peak);
      const first = left - roundDown(max(slideX(low), slideX(high)) + ROUNDING);
      const last = left + end - start - 1 - roundUp(min(slideX(low), slideX(high)) - ROUNDING);
      const lastBand = bandOf(stamp, y - roundUp(min(slideY(low), slideY(high)) - ROUNDING));
      for (
        let band = bandOf(stamp, y - roundDown(max(slideY(low), slideY(high)) + ROUNDING));
        band <= lastBand;
        band++
      ) {
        if (!ASC_NO_ASSERT) assert(u32(band) < load<u32>(stamp, STAMP_BAND_COUNT));
        const at = bands + band * BAND_BYTES;
        store<i16>(at, min<i32>(load<i16>(at), first));
        store<i16>(at, min<i32>(load<i16>(at, 2), -last), 2);
      }
    }
  }
}

function highestOf(texels: usize, end: usize): i32 {
  let highest = 0;
  for (let at = texels; at < end; at += 2) highest = max<i32>(highest, load<i16>(at));
  return highest;
}

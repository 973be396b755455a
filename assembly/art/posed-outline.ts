// The variant of a posed sprite's outline: its body's solid pixels, dilated.
// Lanes: sixteen rows of a strip, each a byte with a bit for each of eight pixels.

import { any } from '../base/lanes';
import { VARIANT_HEIGHT, VARIANT_LEFT, VARIANT_MASKS, VARIANT_TOP, VARIANT_WIDTH } from '../layout';
import { OUTLINE_WIDTH } from './posed';
import { createRows } from './posed-variant';
import { solidMasksOf } from './sampler';
import { maskStride } from './variant';

const NO_MASKS = memory.data(32, 16);

/** The pixels within two of a solid one of `body`, or within one when zoomed out, that are not solid themselves. */
export function bakeOutline(sprite: usize, body: usize, key: i32, lod: i32, phaseY: i32): usize {
  const bodyStrips = (load<i32>(body, VARIANT_WIDTH) + 7) >> 3;
  const height = load<i32>(body, VARIANT_HEIGHT) + 2 * OUTLINE_WIDTH;
  const top = load<i32>(body, VARIANT_TOP) - OUTLINE_WIDTH;
  const firstY = (top << lod) - phaseY + ((1 << lod) >> 1);
  const width = load<i32>(body, VARIANT_WIDTH) + 8 + OUTLINE_WIDTH;
  const variant = createRows(sprite, key, lod, load<i32>(body, VARIANT_LEFT) - 8, top, width, height, firstY);
  const bodyStride = maskStride(load<i32>(body, VARIANT_HEIGHT));
  for (let strip = 0; strip < (width + 7) >> 3; strip++) {
    const masks = variant + VARIANT_MASKS + strip * 2 * maskStride(height);
    for (let row = 0; row < height; row += 16) {
      const own = solidMasksOf(body) + (strip - 1) * bodyStride + row - OUTLINE_WIDTH;
      const middle = u32(strip - 1) < u32(bodyStrips) ? own : NO_MASKS + OUTLINE_WIDTH;
      const before = u32(strip - 2) < u32(bodyStrips) ? own - bodyStride : NO_MASKS + OUTLINE_WIDTH;
      const after = strip < bodyStrips ? own + bodyStride : NO_MASKS + OUTLINE_WIDTH;
      let near = spread(rowsAround(before, 1), rowsAround(middle, 1), rowsAround(after, 1), 1);
      if (!lod) {
        near = v128.or(near, spread(rowsAround(before, 1), rowsAround(middle, 1), rowsAround(after, 1), 2));
        near = v128.or(near, spread(rowsAround(before, 2), rowsAround(middle, 2), rowsAround(after, 2), 1));
      }
      const ring = v128.andnot(near, v128.load(middle));
      if (!any(ring)) continue;
      v128.store(masks + row, ring);
      v128.store(masks + maskStride(height) + row, ring);
    }
  }
  return variant;
}

/** Each of sixteen rows' masks, with those so many rows above and below it. */
function rowsAround(masks: usize, distance: i32): v128 {
  return v128.or(v128.load(masks), v128.or(v128.load(masks - distance), v128.load(masks + distance)));
}

/** A strip's masks, with the pixels so many to each side, which may be in the strips before and after it. */
function spread(before: v128, own: v128, after: v128, distance: i32): v128 {
  const rightward = v128.or(i8x16.shl(own, distance), i8x16.shr_u(before, 8 - distance));
  return v128.or(v128.or(own, rightward), v128.or(i8x16.shr_u(own, distance), i8x16.shl(after, 8 - distance)));
}

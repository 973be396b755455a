// Draws a patch's particles over all else in it, back to front. Each pixel is tested against both depth buffers, and
// writes to neither. Input: the cards of the patch's bin, with lit, premultiplied tints.
// Lanes: eight pixels of a row, as i16 heights and two vectors of RGBA.
import { maskStride } from '../art/variant';
import { highPixels, lowPixels, multiplyBytes } from '../base/colors';
import { splat } from '../base/lanes';
import { clamp } from '../base/math';
import { setting } from '../base/settings';
import { binOf } from '../draws/window';
import {
  BLEND_ADD,
  BLOCK_SHIFT,
  GROUP_BYTES,
  GROUP_COLORS,
  GROUP_HEIGHTS,
  HEIGHT_SHIFT,
  MAX_HEIGHT,
  NO_HEIGHT,
  VARIANT_GROUPS,
  VARIANT_HEIGHT,
  VARIANT_MASKS,
  VARIANT_WIDTH,
  WINDOW_X,
  WINDOW_Y,
} from '../layout';
import {
  CARD_BLEND,
  CARD_BYTES,
  CARD_LEFT,
  CARD_TINT,
  CARD_TOP,
  CARD_VARIANT,
  CARD_Z,
  cardCount,
  firstCardOf,
} from '../particles/cards';
import {
  colorsAt,
  PLANE_BILLBOARD_HEIGHT,
  PLANE_SOLID_HEIGHT,
  patchAt,
  patchHeight,
  patchWidth,
  patchX,
  patchY,
  picking,
  ROW_STRIDE,
} from '../patch/patch';
import { backgroundToBlend, blend } from './blending';

/** A particle that lies on a slope may be this far under the pixels round it, in quarter pixels. */
const SLOPE_BIAS = 10;

let firstCard: usize = 0;
let endCard: usize = 0;

export function findParticlesInPatch(): void {
  firstCard = endCard = 0;
  if (!cardCount || picking) return;
  const bin = binOf((patchX >> BLOCK_SHIFT) - setting(WINDOW_X), (patchY >> BLOCK_SHIFT) - setting(WINDOW_Y));
  firstCard = firstCardOf(bin);
  endCard = firstCardOf(bin + 1);
}

export function hasParticles(): bool {
  return firstCard < endCard;
}

/** No solid is higher than `highestSolid` px. `billboards` says whether their depth buffer is in use. */
export function drawParticles(highestSolid: i32, billboards: bool): void {
  const patchLeft = patchX - (setting(WINDOW_X) << BLOCK_SHIFT);
  const patchTop = patchY - (setting(WINDOW_Y) << BLOCK_SHIFT);
  for (let card = firstCard; card < endCard; card += CARD_BYTES) {
    const left = load<i16>(card, CARD_LEFT) - patchLeft;
    const top = load<i16>(card, CARD_TOP) - patchTop;
    const solids = highestSolid > load<i16>(card, CARD_Z);
    const mode = i32(load<u8>(card, CARD_BLEND)) * BLEND_ADD;
    // The commonest cases each get a copy of the loop with nothing else in it.
    if (mode) inline.always(drawCard(card, left, top, solids, billboards, mode));
    else if (solids || billboards) inline.always(drawCard(card, left, top, solids, billboards, 0));
    else inline.always(drawCard(card, left, top, false, false, 0));
  }
}

function drawCard(card: usize, left: i32, top: i32, solids: bool, billboards: bool, mode: i32): void {
  const variant = load<usize>(card, CARD_VARIANT);
  const height = load<i32>(variant, VARIANT_HEIGHT);
  const tint = v128.load32_splat(card, CARD_TINT);
  const z = splat(clamp(i32(load<i16>(card, CARD_Z)) << HEIGHT_SHIFT, -MAX_HEIGHT, MAX_HEIGHT));
  const background = mode ? backgroundToBlend() : splat(0);
  const firstRow = max(0, -top);
  const rows = min(height, patchHeight - top) - firstRow;
  const end = min(load<i32>(variant, VARIANT_WIDTH), patchWidth - left);
  for (let x = max(0, -left) & ~7; x < end; x += 8) {
    const masks = variant + VARIANT_MASKS + (x >> 2) * maskStride(height) + firstRow;
    let group = load<usize>(variant, VARIANT_GROUPS) + ((x >> 3) * height + firstRow) * GROUP_BYTES;
    let at = patchAt(left + x, top + firstRow);
    for (let row = 0; row < rows; row++, group += GROUP_BYTES, at += ROW_STRIDE) {
      if (!load<u8>(masks + row)) continue;
      let low = inline.always(multiplyBytes(v128.load(group, GROUP_COLORS), tint));
      let high = inline.always(multiplyBytes(v128.load(group, GROUP_COLORS + 16), tint));
      if (solids || billboards) {
        let held = solids ? i16x8.sub_sat_s(v128.load(at, PLANE_SOLID_HEIGHT), splat(SLOPE_BIAS)) : splat(NO_HEIGHT);
        if (billboards) held = i16x8.max_s(held, v128.load(at, PLANE_BILLBOARD_HEIGHT));
        const hidden = i16x8.gt_s(held, i16x8.add_sat_s(v128.load(group, GROUP_HEIGHTS), z));
        low = v128.andnot(low, lowPixels(hidden));
        high = v128.andnot(high, highPixels(hidden));
      }
      const colors = colorsAt(at);
      v128.store(colors, inline.always(blend(mode, low, v128.load(colors), background)));
      v128.store(colors, inline.always(blend(mode, high, v128.load(colors, 16), background)), 16);
    }
  }
}

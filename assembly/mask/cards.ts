// Pixel masking of cards, eight pixels at a time, over the shaded solids. They come back to front, and each is
// shaded by its own heights and blended at once. Between uprights that order is the order of heights, so a patch
// keeps the cards' heights only if something else needs them.
import { darken, highPixels, layLanesOver, layOver, lowPixels } from '../base/colors';
import { any, choose, isCovered, splat, storeWhere } from '../base/lanes';
import { has, swayOf, zOf } from '../frame/draw';
import { drawOf, ITEM_Z, PLAIN, traitsOf } from '../frame/item';
import {
  GROUP_BYTES,
  GROUP_CLEAR,
  GROUP_COLORS,
  GROUP_HEIGHTS,
  HEIGHT_SHIFT,
  IS_UNLIT,
  NO_HEIGHT,
  ROW_FACT_BYTES,
  ROW_FACT_HEIGHT,
} from '../layout';
import { shadeGroup, shadesByRows, shading } from '../light/shade';
import { anyShadow, characterMap, mapStride, slideOf, slideTable, texelUnder } from '../light/shadow-map';
import { stepsOfShade } from '../light/sun-shade';
import { darknessOf, tinted } from '../light/tones';
import { contest } from './contest';
import { openingsInPatch, openingsOver } from './openings';
import {
  addOwner,
  colorsAt,
  ORIGIN,
  ownerDraw,
  PLANE_CARD_HEIGHT,
  PLANE_CARD_OWNER,
  PLANE_SOLID_HEIGHT,
  patchX,
  patchY,
  picking,
  ROW_STRIDE,
} from './patch';
import {
  firstRows,
  placeOf,
  STRIPS_BYTES_APART,
  STRIPS_COLUMN,
  STRIPS_GROUPS,
  STRIPS_ITEM,
  STRIPS_MEETS_SOLIDS,
  STRIPS_ROW_FACTS,
  swayOfItem,
} from './strips';
import { beginStyle, copyOf, restyle } from './style';

/** How much the cards' own planes matter to a patch. */
export const DEPTH_UNUSED = 0;
export const DEPTH_KEPT = 1;
export const DEPTH_TESTED = 2;
/** Some card can beat a higher one, so every overlap needs a verdict. */
export const DEPTH_CONTESTED = 3;

export function maskCard(record: usize, depth: i32, anySolid: bool): void {
  const item = load<usize>(record, STRIPS_ITEM);
  const plain = depth < DEPTH_CONTESTED && isPlain(item) && shadesByRows();
  const owner = plain && !depth && !load<bool>(record, STRIPS_MEETS_SOLIDS) ? 0 : addOwner(drawOf(item));
  if (!plain || maskPlainly(record, owner, depth)) maskFully(record, owner, depth, anySolid);
}

export function isPlain(item: usize): bool {
  return (traitsOf(item) & PLAIN) !== 0 && !picking && !(openingsInPatch && openingsOver(drawOf(item)));
}

/**
 * The usual case. It calls nothing, so its values stay in registers. Rows that need a verdict are left in the
 * record for `maskFully`; returns whether there are any.
 */
function maskPlainly(record: usize, owner: i32, depth: i32): bool {
  const item = load<usize>(record, STRIPS_ITEM);
  const z = i32(load<i16>(item, ITEM_Z)) << HEIGHT_SHIFT;
  const sway = swayOfItem(item);
  const meetsSolids = load<bool>(record, STRIPS_MEETS_SOLIDS);
  const careful = meetsSolids || depth !== DEPTH_UNUSED;
  const facts = load<usize>(record, STRIPS_ROW_FACTS);
  const shadowed = anyShadow;
  const always = tinted;
  const slides = slideTable();
  const characters = characterMap;
  const toTexel = texelUnder(patchX, patchY) - ORIGIN;
  const texelsPerRow = mapStride - ROW_STRIDE;
  let groups = load<usize>(record, STRIPS_GROUPS);
  let column = load<i32>(record, STRIPS_COLUMN);
  let anyLeft = 0;
  for (let strip = firstRows(record); strip < record; strip += 4, column += 8) {
    let left = 0;
    for (let rows = load<i32>(strip); rows; rows &= rows - 1) {
      const row = ctz(rows);
      const group = groups + row * GROUP_BYTES;
      const at = inline.always(placeOf(record, column, row, sway));
      if (sway && !at) continue;
      const clear = v128.load(group, GROUP_CLEAR);
      if (careful) {
        const stored = v128.load(group, GROUP_HEIGHTS);
        const heights = i16x8.add_sat_s(stored, splat(z));
        let doubtful = meetsSolids ? i16x8.gt_s(v128.load(at, PLANE_SOLID_HEIGHT), splat(z)) : splat(0);
        if (depth === DEPTH_TESTED) doubtful = v128.or(doubtful, i16x8.gt_s(v128.load(at, PLANE_CARD_HEIGHT), heights));
        if (any(v128.and(doubtful, isCovered(stored)))) {
          left |= 1 << row;
          continue;
        }
        if (depth) inline.always(keepDepth(at, i16x8.eq(clear, splat(0)), heights, owner));
      }
      let low = v128.load(group, GROUP_COLORS);
      let high = v128.load(group, GROUP_COLORS + 16);
      if (shadowed || always) {
        let steps = splat(0);
        if (shadowed) {
          const height = load<i16>(facts + row * ROW_FACT_BYTES, ROW_FACT_HEIGHT) + z;
          const texel = at + toTexel + row * texelsPerRow + load<i32>(slideOf(slides, height));
          steps = inline.always(stepsOfShade(texel, characters, height));
        }
        if (always || any(steps)) {
          low = inline.always(darken(low, inline.always(darknessOf(lowPixels(steps)))));
          high = inline.always(darken(high, inline.always(darknessOf(highPixels(steps)))));
        }
      }
      inline.always(layOver(colorsAt(at), low, high, clear));
    }
    store<i32>(strip, left);
    anyLeft |= left;
    groups += load<i32>(record, STRIPS_BYTES_APART);
  }
  return anyLeft !== 0;
}

/** Every other case: verdicts, styles, and any light. */
function maskFully(record: usize, owner: i32, depth: i32, anySolid: bool): void {
  const draw = ownerDraw(owner);
  const z = zOf(draw) << HEIGHT_SHIFT;
  const sway = swayOf(draw);
  const styled = beginStyle(draw);
  const lit = shading && !has(draw, IS_UNLIT) && !picking;
  const contested = depth === DEPTH_CONTESTED;
  // A solid no higher than a card's feet cannot hide it, unless one of them has a privilege.
  const harmless = contested ? NO_HEIGHT : z;
  const meetsSolids = anySolid && (contested || load<bool>(record, STRIPS_MEETS_SOLIDS));
  let groups = load<usize>(record, STRIPS_GROUPS);
  let column = load<i32>(record, STRIPS_COLUMN);
  for (let strip = firstRows(record); strip < record; strip += 4, column += 8) {
    for (let rows = load<i32>(strip); rows; rows &= rows - 1) {
      const source = groups + ctz(rows) * GROUP_BYTES;
      const at = inline.always(placeOf(record, column, ctz(rows), sway));
      if (!at) continue;
      const stored = v128.load(source, GROUP_HEIGHTS);
      const heights = i16x8.add_sat_s(stored, splat(z));
      let lanes = isCovered(stored);
      if (meetsSolids) lanes = inline.always(settleAbove(draw, heights, lanes, at, splat(harmless)));
      if (depth >= DEPTH_TESTED) {
        lanes = inline.always(
          settleAbove(draw, heights, lanes, at + PLANE_CARD_HEIGHT, contested ? splat(NO_HEIGHT) : heights),
        );
      }
      if (!any(lanes)) continue;

      const group = styled ? restyle(source, heights, at) : copyOf(source);
      if (lit) {
        // Empty lanes take the row's height, which keeps an upright's all alike and so quick to look up.
        const rowHeight = load<i16>(
          load<usize>(record, STRIPS_ROW_FACTS) + ctz(rows) * ROW_FACT_BYTES,
          ROW_FACT_HEIGHT,
        );
        shadeGroup(choose(isCovered(stored), heights, splat(rowHeight + z)), splat(owner), at, group + GROUP_COLORS);
      }
      inline.always(layLanesOver(colorsAt(at), group, lanes));
      if (depth)
        inline.always(
          keepDepth(at, v128.and(lanes, i16x8.eq(v128.load(group, GROUP_CLEAR), splat(0))), heights, owner),
        );
    }
    groups += load<i32>(record, STRIPS_BYTES_APART);
  }
}

/** The lanes that still show after verdicts on those where the heights at `held` are above `harmless`. */
function settleAbove(draw: usize, heights: v128, lanes: v128, held: usize, harmless: v128): v128 {
  const doubtful = v128.and(lanes, i16x8.gt_s(v128.load(held), harmless));
  return any(doubtful) ? v128.or(v128.andnot(lanes, doubtful), contest(draw, heights, doubtful, held)) : lanes;
}

function keepDepth(at: usize, lanes: v128, heights: v128, owner: i32): void {
  storeWhere(at + PLANE_CARD_HEIGHT, lanes, heights);
  storeWhere(at + PLANE_CARD_OWNER, lanes, splat(owner));
}

// Pixel masking of cards, eight pixels at a time, over the shaded solids. They come back to front, and each is
// shaded by its own heights and blended at once. Between uprights that order is the order of heights, so a patch
// keeps the cards' heights only if something else needs them.
import { bend } from '../art/sprite';
import { highPixels, keep, layLanesOver, layOver, lowPixels } from '../base/colors';
import { any, choose, isCovered, splat, storeWhere } from '../base/lanes';
import { topBit, withoutTopBit } from '../base/math';
import { has, swayOf, zOf } from '../draws/draw';
import { drawOf, ITEM_Z, PLAIN, traitsOf } from '../draws/item';
import {
  GROUP_BYTES,
  GROUP_CLEAR,
  GROUP_COLORS,
  GROUP_HEIGHTS,
  HEIGHT_SHIFT,
  IS_UNLIT,
  NO_HEIGHT,
  ROW_FACT_BEND,
  ROW_FACT_BYTES,
  ROW_FACT_HEIGHT,
} from '../layout';
import { firstMap, toSecondMap } from '../light/cast';
import { lampsInPatch } from '../light/lamps';
import { shadeGroup, shadesByRows, shading, tonesOfCard } from '../light/shade';
import { mapStride, rayOf, rayTable, texelOffset } from '../light/shadow-map';
import { stepsOfShade, underDecks } from '../light/sun-shade';
import { brightnessOf, SUN_TONES, TONE_BYTES, TONE_HAZE } from '../light/tones';
import {
  addOwner,
  colorsAt,
  PLANE_CARD_HEIGHT,
  PLANE_CARD_OWNER,
  patchAt,
  patchX,
  patchY,
  picking,
  ROW_STRIDE,
} from '../patch/patch';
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
} from '../patch/strips';
import { contest } from './contest';
import { openingsInPatch, openingsOver } from './openings';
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
  if (!plain || depth || load<bool>(record, STRIPS_MEETS_SOLIDS)) maskDoubtful(record, depth, anySolid, plain);
  if (plain) drawPlainly(record);
}

export function isPlain(item: usize): bool {
  return (traitsOf(item) & PLAIN) !== 0 && !picking && !(openingsInPatch && openingsOver(drawOf(item)));
}

/** The usual case: rows that nothing can hide. It calls nothing, so its values stay in registers. */
function drawPlainly(record: usize): void {
  const item = load<usize>(record, STRIPS_ITEM);
  const z = i32(load<i16>(item, ITEM_Z)) << HEIGHT_SHIFT;
  const sway = swayOfItem(item);
  const second = toSecondMap();
  const tones = tonesOfCard(item, load<usize>(record, STRIPS_ROW_FACTS));
  // A copy of the loop for each of the commonest cases spares it a quarter of its instructions.
  if (sway || tones || (second && underDecks > z)) {
    inline.always(drawRows(record, z, sway, firstMap !== 0, tones, second, underDecks - z));
  } else if (second) inline.always(drawRows(record, z, 0, true, 0, second, 0));
  else if (firstMap) inline.always(drawRows(record, z, 0, true, 0, 0, 0));
  else inline.always(drawRows(record, z, 0, false, 0, 0, 0));
}

function drawRows(record: usize, z: i32, sway: i32, shadowed: bool, tones: usize, characters: i32, decks: i32): void {
  const toneBytes = lampsInPatch ? TONE_BYTES : 0;
  const haze = tones ? load<i32>(tones, TONE_HAZE) : 0;
  const facts = load<usize>(record, STRIPS_ROW_FACTS);
  const rays = rayOf(rayTable(), z);
  const stride = mapStride;
  let groups = load<usize>(record, STRIPS_GROUPS);
  let top = colorsAt(patchAt(load<i32>(record, STRIPS_COLUMN), 0));
  let under = firstMap + texelOffset(patchX + load<i32>(record, STRIPS_COLUMN), patchY);
  for (let strip = firstRows(record); strip < record; strip += 4, top += 32, under += 16) {
    for (let rows = load<i32>(strip); rows; rows = withoutTopBit(rows)) {
      const row = topBit(rows);
      const group = groups + row * GROUP_BYTES;
      const shift = sway ? bend(sway, load<i16>(facts + row * ROW_FACT_BYTES, ROW_FACT_BEND)) : 0;
      let low = v128.load(group, GROUP_COLORS);
      let high = v128.load(group, GROUP_COLORS + 16);
      let steps = splat(0);
      let darkened = tones !== 0;
      if (shadowed) {
        const height = i32(load<u16>(facts + row * ROW_FACT_BYTES, ROW_FACT_HEIGHT));
        steps = inline.always(
          stepsOfShade(under + row * stride + (shift << 1), rayOf(rays, height), characters, height < decks),
        );
        if (!tones) darkened = any(steps);
      }
      if (darkened) {
        const table = tones ? tones + row * toneBytes : SUN_TONES;
        low = inline.always(keep(low, inline.always(brightnessOf(table, lowPixels(steps)))));
        high = inline.always(keep(high, inline.always(brightnessOf(table, highPixels(steps)))));
        if (haze) {
          const alphas = v128.not(v128.load(group, GROUP_CLEAR));
          low = i8x16.add_sat_u(low, inline.always(keep(i32x4.splat(haze), lowPixels(alphas))));
          high = i8x16.add_sat_u(high, inline.always(keep(i32x4.splat(haze), highPixels(alphas))));
        }
      }
      const colors = top + row * (2 * ROW_STRIDE) + (shift << 2);
      if (load<u64>(group, GROUP_CLEAR) | load<u64>(group, GROUP_CLEAR + 8)) {
        inline.always(layOver(colors, low, high, v128.load(group, GROUP_CLEAR)));
      } else {
        v128.store(colors, low);
        v128.store(colors, high, 16);
      }
    }
    groups += load<i32>(record, STRIPS_BYTES_APART);
  }
}

/**
 * Tests each group against the solids and the other cards, keeps its heights if they are needed, and draws it with
 * any style and light. Groups of a `plain` card that turn out to show whole are left in the record for `drawPlainly`.
 */
function maskDoubtful(record: usize, depth: i32, anySolid: bool, plain: bool): void {
  const draw = drawOf(load<usize>(record, STRIPS_ITEM));
  const owner = addOwner(draw);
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
    let whole = 0;
    for (let rows = load<i32>(strip); rows; rows = withoutTopBit(rows)) {
      const row = topBit(rows);
      let group = groups + row * GROUP_BYTES;
      const at = inline.always(placeOf(record, column, row, sway));
      if (!at) continue;
      const stored = v128.load(group, GROUP_HEIGHTS);
      const heights = i16x8.add_sat_s(stored, splat(z));
      let lanes = isCovered(stored);
      if (meetsSolids) lanes = inline.always(settleAbove(draw, heights, lanes, at, splat(harmless)));
      if (depth >= DEPTH_TESTED) {
        lanes = inline.always(
          settleAbove(draw, heights, lanes, at + PLANE_CARD_HEIGHT, contested ? splat(NO_HEIGHT) : heights),
        );
      }
      if (plain && !any(v128.andnot(isCovered(stored), lanes))) {
        whole |= 1 << row;
      } else if (any(lanes)) {
        group = styled ? restyle(group, heights, at) : copyOf(group);
        // Empty lanes take the row's height, which keeps an upright's all alike and so quick to look up.
        const rowHeight = load<i16>(load<usize>(record, STRIPS_ROW_FACTS) + row * ROW_FACT_BYTES, ROW_FACT_HEIGHT);
        if (lit)
          shadeGroup(choose(isCovered(stored), heights, splat(rowHeight + z)), splat(owner), at, group + GROUP_COLORS);
        layLanesOver(colorsAt(at), group, lanes);
      }
      if (!depth) continue;
      const opaque = v128.and(lanes, i16x8.eq(v128.load(group, GROUP_CLEAR), splat(0)));
      storeWhere(at + PLANE_CARD_HEIGHT, opaque, heights);
      storeWhere(at + PLANE_CARD_OWNER, opaque, splat(owner));
    }
    store<i32>(strip, whole);
    groups += load<i32>(record, STRIPS_BYTES_APART);
  }
}

/** The lanes that still show after verdicts on those where the heights at `held` are above `harmless`. */
function settleAbove(draw: usize, heights: v128, lanes: v128, held: usize, harmless: v128): v128 {
  const doubtful = v128.and(lanes, i16x8.gt_s(v128.load(held), harmless));
  return any(doubtful) ? v128.or(v128.andnot(lanes, doubtful), contest(draw, heights, doubtful, held)) : lanes;
}

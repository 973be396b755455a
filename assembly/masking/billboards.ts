// Pixel masking of billboards, over the shaded solids. They arrive back to front, and each is shaded by its own
// heights and blended at once. For uprights that order equals the order of heights, so a patch keeps a depth buffer
// for billboards only if something else needs it.
// Input: a strips record. Lanes: eight pixels of a row, as i16 heights and owners, and two vectors of RGBA.

import { bend } from '../art/sprite';
import { WITH_EFFECTS } from '../base/build';
import { highPixels, layLanesOver, layOver, lowPixels, multiplyBytes } from '../base/colors';
import { any, choose, isCovered, lastLane, ONE, splat, storeWhere } from '../base/lanes';
import { topBit, withoutTopBit } from '../base/math';
import { has, isBlended, isFaded, swayOf, zOf } from '../draws/draw';
import { characterCeiling } from '../draws/draw-list';
import {
  GROUP_BYTES,
  GROUP_CLEAR,
  GROUP_COLORS,
  GROUP_HEIGHTS,
  HEIGHT_SHIFT,
  IS_UNLIT,
  NO_HEIGHT,
  ROW_INFO_BEND,
  ROW_INFO_BYTES,
  ROW_INFO_HEIGHT,
  VARIANT_HEIGHT,
} from '../layout';
import { lampsInPatch } from '../lighting/lamps';
import { brightnessOf, LIGHT_TABLE_BYTES, LIGHT_TABLE_HAZE, SUN_TABLE } from '../lighting/light-table';
import { lightTablesOfBillboard, shadeGroup, shadesByRows, shading } from '../lighting/shade';
import { stepsOfShade, underDecks } from '../lighting/sun-shade';
import {
  addOwner,
  colorsAt,
  ownerDraw,
  PLANE_BILLBOARD_HEIGHT,
  PLANE_BILLBOARD_OWNER,
  PLANE_SOLID_OWNER,
  patchAt,
  patchHeight,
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
  STRIPS_ENTRY,
  STRIPS_GROUPS,
  STRIPS_MEETS_SOLIDS,
  STRIPS_ROW_INFO,
  swayOfEntry,
  topInPatch,
} from '../patch/strips';
import { firstMap, toSecondMap } from '../shearing/cast';
import { mapStride, rayOf, rayTable, texelOffset } from '../shearing/shadow-map';
import { drawOf, ENTRY_VARIANT, ENTRY_Z, PLAIN, TINTED, traitsOf } from '../sorting/bin-entry';
import { blendLanes, blendOf, multiplies } from './blending';
import { fragmentRows } from './fragments';
import { isShadedApart, shadeWithMaterials } from './materials';
import { occlusionOf, resolveOcclusion, visibleLanes } from './occlusion';
import { openingsInPatch, openingsOver } from './openings';
import { hasParticles } from './particles';
import { copyOf, needsStyle, opacityOf, restyle, tintOf } from './style';

/** How a patch uses the billboards' depth buffer: not at all, written only, or written and tested. */
export const DEPTH_UNUSED = 0;
export const DEPTH_WRITTEN = 1;
export const DEPTH_TESTED = 2;
/** A billboard may show over a higher one, so every overlap goes through the occlusion rules. */
export const DEPTH_BY_RULES = 3;

/** The occlusion record against the owner that `testLanes` last met, and that owner in every lane. */
const LAST_OCCLUSION = memory.data(8, 8);
const LAST_OWNER = memory.data(16, 16);

export function maskBillboard(record: usize, depth: i32, anySolid: bool): void {
  const entry = load<usize>(record, STRIPS_ENTRY);
  const plain = depth < DEPTH_BY_RULES && isPlain(entry) && shadesByRows();
  if (!plain || depth || load<bool>(record, STRIPS_MEETS_SOLIDS)) drawDepthTested(record, depth, anySolid, plain);
  if (plain) drawUntested(record);
}

export function isPlain(entry: usize): bool {
  return (traitsOf(entry) & PLAIN) !== 0 && !picking && !(openingsInPatch && openingsOver(drawOf(entry)));
}

/** The usual case: rows that nothing can hide. It calls nothing, so its values stay in registers. */
function drawUntested(record: usize): void {
  const entry = load<usize>(record, STRIPS_ENTRY);
  const z = i32(load<i16>(entry, ENTRY_Z)) << HEIGHT_SHIFT;
  const sway = swayOfEntry(entry);
  const rowInfo = load<usize>(record, STRIPS_ROW_INFO);
  const lastRow =
    min(patchHeight, topInPatch(entry) + load<i32>(load<usize>(entry, ENTRY_VARIANT), VARIANT_HEIGHT)) - 1;
  const lowest = z + load<i16>(rowInfo + lastRow * ROW_INFO_BYTES, ROW_INFO_HEIGHT);
  const second = lowest < characterCeiling ? toSecondMap() : 0;
  const tables = lightTablesOfBillboard(entry, rowInfo);
  const haze = tables ? load<i32>(tables, LIGHT_TABLE_HAZE) : 0;
  const tinted = (traitsOf(entry) & TINTED) !== 0;
  const shadowed = firstMap !== 0;
  const dims = tables !== 0;
  // A copy of the loop for each of the commonest cases spares it a quarter of its instructions.
  if (sway || haze || tinted || (second && underDecks > z)) {
    inline.always(drawRows(record, z, shadowed, second, dims, tables, sway, haze, tinted, underDecks - z));
  } else if (dims) inline.always(drawRows(record, z, shadowed, second, true, tables, 0, 0, false, 0));
  else if (WITH_EFFECTS && !second) inline.always(drawRows(record, z, shadowed, 0, false, 0, 0, 0, false, 0));
  else inline.always(drawRows(record, z, shadowed, second, false, 0, 0, 0, false, 0));
}

/** With `dims`, sunlit pixels are multiplied by the light `tables` too. */
function drawRows(
  record: usize,
  z: i32,
  shadowed: bool,
  characters: i32,
  dims: bool,
  tables: usize,
  sway: i32,
  haze: i32,
  tinted: bool,
  decks: i32,
): void {
  const tableStride = lampsInPatch ? LIGHT_TABLE_BYTES : 0;
  const draw = drawOf(load<usize>(record, STRIPS_ENTRY));
  const tint = tinted ? tintOf(draw) : splat(0);
  const opacity = tinted ? opacityOf(draw, splat(ONE)) : splat(0);
  const faded = tinted && (!WITH_EFFECTS || isFaded(draw));
  const rowInfo = load<usize>(record, STRIPS_ROW_INFO);
  const rays = rayOf(rayTable(), z);
  const stride = mapStride;
  let groups = load<usize>(record, STRIPS_GROUPS);
  let top = colorsAt(patchAt(load<i32>(record, STRIPS_COLUMN), 0));
  let under = firstMap + texelOffset(patchX + load<i32>(record, STRIPS_COLUMN), patchY);
  for (let strip = firstRows(record); strip < record; strip += 4, top += 32, under += 16) {
    for (let rows = load<i32>(strip); rows; rows = withoutTopBit(rows)) {
      const row = topBit(rows);
      const group = groups + row * GROUP_BYTES;
      const shift = sway ? bend(sway, load<i16>(rowInfo + row * ROW_INFO_BYTES, ROW_INFO_BEND)) : 0;
      let low = v128.load(group, GROUP_COLORS);
      let high = v128.load(group, GROUP_COLORS + 16);
      let clear = v128.load(group, GROUP_CLEAR);
      if (WITH_EFFECTS && tinted && !faded) {
        low = inline.always(multiplyBytes(low, tint));
        high = inline.always(multiplyBytes(high, tint));
      } else if (tinted) {
        low = inline.always(multiplyBytes(inline.always(multiplyBytes(low, tint)), opacity));
        high = inline.always(multiplyBytes(inline.always(multiplyBytes(high, tint)), opacity));
        clear = v128.not(inline.always(multiplyBytes(v128.not(clear), opacity)));
      }
      let steps = splat(0);
      let darkened = dims;
      if (shadowed) {
        const height = i32(load<u16>(rowInfo + row * ROW_INFO_BYTES, ROW_INFO_HEIGHT));
        steps = inline.always(
          stepsOfShade(under + row * stride + (shift << 1), rayOf(rays, height), characters, height < decks),
        );
        if (!dims) darkened = any(steps);
      }
      if (darkened) {
        const table = dims ? tables + row * tableStride : SUN_TABLE;
        low = inline.always(multiplyBytes(low, inline.always(brightnessOf(table, lowPixels(steps))), 1));
        high = inline.always(multiplyBytes(high, inline.always(brightnessOf(table, highPixels(steps))), 2));
        if (haze) {
          const alphas = v128.not(clear);
          low = i8x16.add_sat_u(low, inline.always(multiplyBytes(i32x4.splat(haze), lowPixels(alphas))));
          high = i8x16.add_sat_u(high, inline.always(multiplyBytes(i32x4.splat(haze), highPixels(alphas))));
        }
      }
      const colors = top + row * (2 * ROW_STRIDE) + (shift << 2);
      if (faded || load<u64>(group, GROUP_CLEAR) | load<u64>(group, GROUP_CLEAR + 8)) {
        inline.always(layOver(colors, low, high, clear));
      } else {
        v128.store(colors, low);
        v128.store(colors, high, 16);
      }
    }
    groups += load<i32>(record, STRIPS_BYTES_APART);
  }
}

/**
 * Tests each group against the solids and the other billboards, keeps its heights if they are needed, and draws it with
 * any style and light. Groups of a `plain` billboard that turn out to show whole are left in the record for
 * `drawUntested`.
 */
function drawDepthTested(record: usize, depth: i32, anySolid: bool, plain: bool): void {
  const draw = drawOf(load<usize>(record, STRIPS_ENTRY));
  const owner = addOwner(draw);
  const z = zOf(draw) << HEIGHT_SHIFT;
  const sway = swayOf(draw);
  const openings = openingsInPatch ? openingsOver(draw) : 0;
  const styled = needsStyle(draw, openings);
  const lit = shading && !has(draw, IS_UNLIT) && !picking && !(WITH_EFFECTS && multiplies(draw));
  const faded = isFaded(draw);
  const byRules = depth === DEPTH_BY_RULES;
  // A solid no higher than a billboard's feet cannot hide it, unless a rule overrides depth.
  const ignoredUpTo = byRules ? NO_HEIGHT : z;
  const meetsSolids = anySolid && (byRules || load<bool>(record, STRIPS_MEETS_SOLIDS));
  let groups = load<usize>(record, STRIPS_GROUPS);
  let column = load<i32>(record, STRIPS_COLUMN);
  const onlyForFragments = WITH_EFFECTS && plain && depth === DEPTH_WRITTEN && !meetsSolids && !sway && !hasParticles();
  if (WITH_EFFECTS) v128.store(LAST_OWNER, splat(owner));
  for (let strip = firstRows(record); strip < record; strip += 4, column += 8) {
    let whole = onlyForFragments ? load<i32>(strip) & ~fragmentRows(column) : 0;
    for (let rows = load<i32>(strip) & ~whole; rows; rows = withoutTopBit(rows)) {
      const row = topBit(rows);
      let group = groups + row * GROUP_BYTES;
      const at = inline.always(placeOf(record, column, row, sway));
      if (!at) continue;
      const stored = v128.load(group, GROUP_HEIGHTS);
      const heights = i16x8.add_sat_s(stored, splat(z));
      let lanes = isCovered(stored);
      if (meetsSolids) lanes = inline.always(testLanes(draw, heights, lanes, at, splat(ignoredUpTo)));
      if (depth >= DEPTH_TESTED) {
        lanes = inline.always(
          testLanes(draw, heights, lanes, at + PLANE_BILLBOARD_HEIGHT, byRules ? splat(NO_HEIGHT) : heights),
        );
      }
      if (!any(lanes)) continue;
      if (plain && !any(v128.andnot(isCovered(stored), lanes))) {
        whole |= 1 << row;
        if (faded) continue;
      } else {
        group = styled ? restyle(draw, openings, group, heights, at) : copyOf(group);
        // Empty lanes take the row's height, so that all lanes of an upright are equal and need one shadow lookup.
        const rowHeight = load<i16>(load<usize>(record, STRIPS_ROW_INFO) + row * ROW_INFO_BYTES, ROW_INFO_HEIGHT);
        const filled = choose(isCovered(stored), heights, splat(rowHeight + z));
        if (WITH_EFFECTS && lit && isShadedApart(draw))
          shadeWithMaterials(draw, filled, splat(owner), at, group + GROUP_COLORS);
        else if (lit) shadeGroup(filled, splat(owner), at, group + GROUP_COLORS);
        if (WITH_EFFECTS && isBlended(draw) && !picking) {
          blendLanes(draw, colorsAt(at), group, lanes, true);
          // What is blended hides nothing.
          if (blendOf(draw)) continue;
        } else layLanesOver(colorsAt(at), group, lanes);
      }
      if (!depth) continue;
      const opaque = v128.and(lanes, i16x8.eq(v128.load(group, GROUP_CLEAR), splat(0)));
      storeWhere(at + PLANE_BILLBOARD_HEIGHT, opaque, heights);
      storeWhere(at + PLANE_BILLBOARD_OWNER, opaque, splat(owner));
    }
    store<i32>(strip, whole);
    groups += load<i32>(record, STRIPS_BYTES_APART);
  }
}

/** Applies the occlusion rules where the heights at `held` are above `ignoredUpTo`. Returns the lanes that show. */
function testLanes(draw: usize, heights: v128, lanes: v128, held: usize, ignoredUpTo: v128): v128 {
  const tested = v128.and(lanes, i16x8.gt_s(v128.load(held), ignoredUpTo));
  if (!WITH_EFFECTS) return any(tested) ? choose(tested, resolveOcclusion(draw, heights, tested, held), lanes) : lanes;
  // A billboard meets one wall for many groups running, and then needs no call.
  const shown = any(v128.and(tested, v128.xor(v128.load(held, PLANE_SOLID_OWNER), v128.load(LAST_OWNER))))
    ? meetOwners(draw, heights, tested, held)
    : inline.always(visibleLanes(LAST_OCCLUSION, heights, v128.load(held)));
  return choose(tested, shown, lanes);
}

/** `resolveOcclusion`, which also keeps the record for one of the owners. */
function meetOwners(draw: usize, heights: v128, lanes: v128, held: usize): v128 {
  const owner = load<u16>(held + (lastLane(lanes) << 1), PLANE_SOLID_OWNER);
  v128.store(LAST_OWNER, splat(owner));
  store<u64>(LAST_OCCLUSION, load<u64>(occlusionOf(draw, ownerDraw(owner))));
  return resolveOcclusion(draw, heights, lanes, held);
}

// Pixel masking of solids. They arrive in order of rank. The higher pixel wins, or the later one if they are level.
// Imported maps are painted in their author's order instead, with no depth test.
// Input: a strips record. Lanes: eight pixels of a row, as i16 heights and owners, and two vectors of RGBA.

import { WITH_EFFECTS } from '../base/build';
import { highPixels, layLanesOver, layLanesUnder, layOver, lowPixels } from '../base/colors';
import { any, choose, isCovered, splat, storeWhere } from '../base/lanes';
import { topBit, withoutTopBit } from '../base/math';
import { has, PASS_PAINT, passOf, rankOf, swayOf, zOf } from '../draws/draw';
import { authoredInView } from '../draws/draw-list';
import {
  DRAW_VARIANT,
  GROUP_BYTES,
  GROUP_CLEAR,
  GROUP_COLORS,
  GROUP_HEIGHTS,
  HEIGHT_SHIFT,
  IS_FLYING,
  IS_UNLIT,
  ON_NEAR_SLOPE,
  PATCH_HEIGHT,
  RANK_BLOCKS_DETAIL,
  VARIANT_SOFT,
} from '../layout';
import {
  addOwner,
  colorsAt,
  PLANE_SOLID_HEIGHT,
  PLANE_SOLID_OWNER,
  patchAt,
  picking,
  ROW_STRIDE,
} from '../patch/patch';
import {
  firstRows,
  placeOf,
  prefetchGroups,
  STRIPS_BYTES_APART,
  STRIPS_COLUMN,
  STRIPS_COUNT,
  STRIPS_ENTRY,
  STRIPS_GROUPS,
} from '../patch/strips';
import { drawOf, ENTRY_VARIANT } from '../sorting/bin-entry';
import { blendLanes, blendOf } from './blending';
import { closeRun, openRun, putFragment } from './fragments';
import { resolveOcclusion } from './occlusion';
import { openingsInPatch, openingsOver } from './openings';
import { needsStyle, restyle, thinnedLanes } from './style';

export function paintFloor(record: usize): void {
  const soft = load<bool>(load<usize>(load<usize>(record, STRIPS_ENTRY), ENTRY_VARIANT), VARIANT_SOFT);
  let groups = load<usize>(record, STRIPS_GROUPS);
  let top = colorsAt(patchAt(load<i32>(record, STRIPS_COLUMN), 0));
  for (let strip = firstRows(record); strip < record; strip += 4, top += 32) {
    for (let rows = load<i32>(strip); rows; rows = withoutTopBit(rows)) {
      const group = groups + topBit(rows) * GROUP_BYTES;
      const colors = top + topBit(rows) * (2 * ROW_STRIDE);
      const low = v128.load(group, GROUP_COLORS);
      const high = v128.load(group, GROUP_COLORS + 16);
      if (soft) {
        inline.always(layOver(colors, low, high, v128.load(group, GROUP_CLEAR)));
      } else {
        storeWhere(colors, i32x4.shr_s(low, 31), low);
        storeWhere(colors + 16, i32x4.shr_s(high, 31), high);
      }
    }
    groups += load<i32>(record, STRIPS_BYTES_APART);
  }
}

export function maskSolid(record: usize): void {
  const draw = drawOf(load<usize>(record, STRIPS_ENTRY));
  const owner = addOwner(draw);
  const openings = openingsInPatch ? openingsOver(draw) : 0;
  const styled = needsStyle(draw, openings);
  const painted = passOf(draw) === PASS_PAINT;
  const overridesDepth = !painted && (has(draw, IS_FLYING | ON_NEAR_SLOPE) || rankOf(draw) === RANK_BLOCKS_DETAIL);
  // An outline is deferred with the translucent pixels, so that it can be left unlit. So is what has a blend mode.
  const unlit = has(draw, IS_UNLIT) || (WITH_EFFECTS && blendOf(draw) !== 0 && !picking);
  const sway = swayOf(draw);
  if (WITH_EFFECTS) prefetchGroups(record);
  // Plain solids get a copy of the loop that calls nothing.
  if (styled || overridesDepth || unlit || sway)
    inline.always(maskRows(record, draw, owner, painted, styled, openings, overridesDepth, unlit, sway));
  else inline.always(maskRows(record, draw, owner, painted, false, 0, false, false, 0));
}

function maskRows(
  record: usize,
  draw: usize,
  owner: i32,
  painted: bool,
  styled: bool,
  openings: i32,
  overridesDepth: bool,
  unlit: bool,
  sway: i32,
): void {
  const underlies = authoredInView && !painted;
  const soft = styled || load<bool>(load<usize>(draw, DRAW_VARIANT), VARIANT_SOFT);
  const z = zOf(draw) << HEIGHT_SHIFT;
  let fragment = openRun(load<i32>(record, STRIPS_COUNT) * PATCH_HEIGHT);
  let groups = load<usize>(record, STRIPS_GROUPS);
  let column = load<i32>(record, STRIPS_COLUMN);
  for (let strip = firstRows(record); strip < record; strip += 4, column += 8) {
    for (let rows = load<i32>(strip); rows; rows = withoutTopBit(rows)) {
      let group = groups + topBit(rows) * GROUP_BYTES;
      const at = inline.always(placeOf(record, column, topBit(rows), sway));
      if (!at) continue;
      const stored = v128.load(group, GROUP_HEIGHTS);
      const heights = i16x8.add_sat_s(stored, splat(z));
      // Most of an imported map is opaque groups, which replace what is there.
      if (
        WITH_EFFECTS &&
        painted &&
        !styled &&
        !unlit &&
        !(load<u64>(group, GROUP_CLEAR) | load<u64>(group, GROUP_CLEAR + 8))
      ) {
        v128.store(colorsAt(at), v128.load(group, GROUP_COLORS));
        v128.store(colorsAt(at), v128.load(group, GROUP_COLORS + 16), 16);
        v128.store(at, heights, PLANE_SOLID_HEIGHT);
        v128.store(at, splat(owner), PLANE_SOLID_OWNER);
        continue;
      }
      const held = v128.load(at, PLANE_SOLID_HEIGHT);
      let lanes = painted ? isCovered(stored) : i16x8.gt_s(stored, i16x8.sub_sat_s(held, splat(z + 1)));
      if (overridesDepth) lanes = resolveOcclusion(draw, heights, isCovered(stored), at);
      if (styled) group = restyle(draw, openings, group, heights, at);

      // A translucent painted pixel writes its height with nothing under it, so a pixel that fails the test goes under
      // it.
      if (underlies) inline.always(layLanesUnder(colorsAt(at), group, v128.andnot(isCovered(stored), lanes)));

      let owned = lanes;
      const isPartial = soft && (load<u64>(group, GROUP_CLEAR) | load<u64>(group, GROUP_CLEAR + 8)) !== 0;
      const blends = isPartial || unlit || styled;
      if (blends) {
        const clear = v128.load(group, GROUP_CLEAR);
        // When painting, only the pixels that an opening thins are deferred, so that the hero is drawn behind them.
        const deferred = painted
          ? styled
            ? thinnedLanes(group)
            : splat(0)
          : unlit
            ? lanes
            : i16x8.ne(clear, splat(0));
        if (any(v128.and(lanes, deferred))) {
          fragment = inline.always(putFragment(fragment, v128.and(lanes, deferred), heights, group, at));
        }
        owned = v128.andnot(lanes, deferred);
        if (painted) {
          if (WITH_EFFECTS && unlit && blendOf(draw)) blendLanes(draw, colorsAt(at), group, owned, false);
          else inline.always(layLanesOver(colorsAt(at), group, owned));
          // A faint pixel takes the height of what it lies on, if anything.
          owned = v128.and(owned, choose(isCovered(held), i16x8.ge_s(clear, splat(0)), i16x8.ne(clear, splat(-1))));
        }
      }
      if (!(painted && blends)) {
        storeWhere(colorsAt(at), lowPixels(owned), v128.load(group, GROUP_COLORS));
        storeWhere(colorsAt(at) + 16, highPixels(owned), v128.load(group, GROUP_COLORS + 16));
      }
      v128.store(at, choose(owned, heights, held), PLANE_SOLID_HEIGHT);
      storeWhere(at + PLANE_SOLID_OWNER, owned, splat(owner));
    }
    groups += load<i32>(record, STRIPS_BYTES_APART);
  }
  closeRun(draw, owner, fragment);
}

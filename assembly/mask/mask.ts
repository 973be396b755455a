// Pixel masking: draws sprites into the patch, eight pixels at a time, keeping the higher pixel.
import { bend } from '../art/sprite';
import { any, choose, highBytes, splat, storeWhere } from '../base/lanes';
import { setting } from '../base/settings';
import {
  has,
  isTerrain,
  isUprightScenery,
  PASS_CARD,
  PASS_PAINT,
  passOf,
  rowOf,
  swayOf,
  xOf,
  zOf,
} from '../frame/draw';
import {
  CELL_SIZE,
  DRAW_VARIANT,
  GROUP_BEND,
  GROUP_BLUE_ALPHA,
  GROUP_BYTES,
  GROUP_HEIGHTS,
  GROUP_KIND,
  GROUP_RED_GREEN,
  GROUP_X,
  GROUP_Y,
  HEIGHT_SHIFT,
  IS_UNLIT,
  KIND_SOFT,
  LOD,
  MAX_HEIGHT,
  MAX_Z,
  NO_HEIGHT,
  OPAQUE_ALPHA,
  SOLID_ALPHA,
  STRIP_SHIFT,
  VARIANT_HEIGHT,
  VARIANT_LEFT,
  VARIANT_ROWS,
  VARIANT_TOP,
  VARIANT_WIDTH,
} from '../layout';
import { contest } from './contest';
import { clearFragments, closeRun, openRun, putFragment } from './fragments';
import {
  addOwner,
  blendInto,
  isCovered,
  PLANE_BLUE_ALPHA,
  PLANE_CARD_HEIGHT,
  PLANE_RED_GREEN,
  PLANE_SOLID_HEIGHT,
  PLANE_SOLID_OWNER,
  patchAt,
  patchHeight,
  patchWidth,
  patchX,
  patchY,
  ROW_STRIDE,
} from './patch';
import { beginStyle, restyle, THINNED } from './style';
import { hasPrivilege } from './verdict';

/** A strip within a patch has at most this many groups. */
const MOST_GROUPS = CELL_SIZE << (STRIP_SHIFT - 3);
/** Pairs of a group and its place in the patch. */
const CANDIDATES = memory.data((MOST_GROUPS + 1) << 3, 8);
const OPAQUE_BLUE_ALPHA = OPAQUE_ALPHA << 8;

/** Whether any draw in the patch has had a privilege, so that height alone no longer settles a pixel. */
export let privilegeInPatch = false;
let lowestScenery = 0;

export function beginMasking(): void {
  privilegeInPatch = false;
  lowestScenery = 2 * MAX_Z;
  clearFragments();
}

export function maskDraw(draw: usize): void {
  const lod = setting(LOD);
  const variant = load<usize>(draw, DRAW_VARIANT);
  const left = (xOf(draw) >> lod) + load<i32>(variant, VARIANT_LEFT) - patchX;
  const top = (rowOf(draw) >> lod) + load<i32>(variant, VARIANT_TOP) - patchY;
  const height = load<i32>(variant, VARIANT_HEIGHT);
  const firstRow = max(0, -top);
  const endRow = min(height, patchHeight - top);
  if (firstRow >= endRow) return;

  const pass = passOf(draw);
  const privileged = pass !== PASS_PAINT && hasPrivilege(draw, lowestScenery);
  if (privileged) privilegeInPatch = true;
  if (pass >= PASS_CARD && isUprightScenery(draw)) lowestScenery = min(lowestScenery, zOf(draw));

  const sway = swayOf(draw);
  const lastStrip = min(load<i32>(variant, VARIANT_WIDTH) - 1, patchWidth - 1 - left + abs(sway)) >> STRIP_SHIFT;
  let owner = -1;
  for (let strip = max(0, -left - abs(sway)) >> STRIP_SHIFT; strip <= lastStrip; strip++) {
    const rows = variant + VARIANT_ROWS + ((strip * (height + 1)) << 2);
    const first = load<usize>(rows + (firstRow << 2));
    const end = load<usize>(rows + (endRow << 2));
    const last = findCandidates(draw, first, end, left, top, pass === PASS_PAINT || privileged);
    if (last === CANDIDATES) continue;
    if (owner < 0) owner = addOwner(draw);
    const styled = beginStyle(draw);
    const fragment = openRun(i32(last - CANDIDATES) >> 3);
    if (pass === PASS_PAINT) closeRun(draw, owner, paint(draw, owner, last, styled, fragment));
    else closeRun(draw, owner, maskCandidates(draw, owner, last, styled, privileged, fragment));
  }
}

/**
 * Lists the groups that are in the patch and have a pixel high enough to show, and returns the list's end.
 * In a crowd most groups end here, at random, so the loop has no branch to guess wrongly.
 */
function findCandidates(draw: usize, first: usize, end: usize, left: i32, top: i32, untested: bool): usize {
  const card = passOf(draw) >= PASS_CARD;
  const plane = card ? PLANE_CARD_HEIGHT : PLANE_SOLID_HEIGHT;
  const lift = splat(untested ? MAX_HEIGHT : (zOf(draw) << HEIGHT_SHIFT) + i32(!card));
  const origin = patchAt(-7, top);
  const span = u32(patchWidth + 7);
  const sway = swayOf(draw);
  let candidate = CANDIDATES;
  for (let group = first; group < end; group += GROUP_BYTES) {
    let x = left + 7 + load<i32>(group, GROUP_X);
    if (sway) x += bend(sway, load<i32>(group, GROUP_BEND));
    const at = origin + load<i32>(group, GROUP_Y) * ROW_STRIDE + (x << 1);
    const higher = i16x8.gt_s(v128.load(group, GROUP_HEIGHTS), i16x8.sub_sat_s(v128.load(at + plane), lift));
    store<usize>(candidate, group);
    store<usize>(candidate, at, 4);
    candidate += (i32(any(higher)) & i32(u32(x) < span)) << 3;
  }
  return candidate;
}

function maskCandidates(draw: usize, owner: i32, end: usize, styled: bool, privileged: bool, first: usize): usize {
  const card = passOf(draw) >= PASS_CARD;
  const plane = card ? PLANE_CARD_HEIGHT : PLANE_SOLID_HEIGHT;
  const base = splat(zOf(draw) << HEIGHT_SHIFT);
  const lift = i16x8.add(base, splat(i32(!card)));
  // A solid no higher than a card's feet cannot hide it, unless one of them has a privilege.
  const harmless = !card
    ? splat(MAX_HEIGHT)
    : privileged || (privilegeInPatch && isTerrain(draw))
      ? splat(NO_HEIGHT)
      : base;
  // Outlines wait with the translucent pixels, where they can be left unlit.
  const leastOpaque = splat(has(draw, IS_UNLIT) ? -1 : OPAQUE_BLUE_ALPHA - 1);
  const owners = splat(owner);
  let fragment = first;
  for (let candidate = CANDIDATES; candidate < end; candidate += 8) {
    const group = load<usize>(candidate);
    const at = load<usize>(candidate, 4);
    const stored = v128.load(group, GROUP_HEIGHTS);
    const heights = i16x8.add_sat_s(stored, base);
    const held = v128.load(at + plane);
    let lanes = i16x8.gt_s(stored, i16x8.sub_sat_s(held, lift));
    if (privileged) lanes = contest(draw, heights, isCovered(stored), at + plane);
    const doubtful = v128.and(lanes, i16x8.gt_s(v128.load(at, PLANE_SOLID_HEIGHT), harmless));
    if (any(doubtful)) lanes = v128.or(v128.andnot(lanes, doubtful), contest(draw, heights, doubtful, at));

    const colors = styled ? restyle(group, heights, at) : group;
    const blueAlpha = v128.load(colors, GROUP_BLUE_ALPHA);
    const opaque = v128.and(lanes, i16x8.gt_u(blueAlpha, leastOpaque));
    v128.store(at + plane, choose(opaque, heights, held));
    storeWhere(at + plane + PLANE_SOLID_OWNER, opaque, owners);
    storeWhere(at + PLANE_RED_GREEN, opaque, v128.load(colors, GROUP_RED_GREEN));
    storeWhere(at + PLANE_BLUE_ALPHA, opaque, v128.or(blueAlpha, splat(0xff00)));
    fragment = putFragment(fragment, v128.andnot(lanes, opaque), heights, colors, at);
  }
  return fragment;
}

/** Paints in order with no test of height, as a map's author saw it. Soft pixels are blended at once. */
function paint(draw: usize, owner: i32, end: usize, styled: bool, first: usize): usize {
  const base = splat(zOf(draw) << HEIGHT_SHIFT);
  const owners = splat(owner);
  let fragment = first;
  for (let candidate = CANDIDATES; candidate < end; candidate += 8) {
    const group = load<usize>(candidate);
    const at = load<usize>(candidate, 4);
    const stored = v128.load(group, GROUP_HEIGHTS);
    const heights = i16x8.add_sat_s(stored, base);
    let lanes = isCovered(stored);
    if (!styled && load<i32>(group, GROUP_KIND) !== KIND_SOFT) {
      storeWhere(at + PLANE_RED_GREEN, lanes, v128.load(group, GROUP_RED_GREEN));
      storeWhere(at + PLANE_BLUE_ALPHA, lanes, v128.load(group, GROUP_BLUE_ALPHA));
    } else {
      const colors = styled ? restyle(group, heights, at) : group;
      const thinned = styled ? v128.and(lanes, v128.load(colors, THINNED)) : splat(0);
      const alpha = v128.andnot(highBytes(v128.load(colors, GROUP_BLUE_ALPHA)), thinned);
      fragment = putFragment(fragment, thinned, heights, colors, at);
      blendInto(at, v128.load(colors, GROUP_RED_GREEN), v128.load(colors, GROUP_BLUE_ALPHA), alpha);
      // A faint pixel takes the height of what it lies on. Over nothing it needs its own, to be lit at all.
      const least = choose(isCovered(v128.load(at, PLANE_SOLID_HEIGHT)), splat(SOLID_ALPHA), splat(1));
      lanes = i16x8.ge_s(alpha, least);
    }
    storeWhere(at + PLANE_SOLID_HEIGHT, lanes, heights);
    storeWhere(at + PLANE_SOLID_OWNER, lanes, owners);
  }
  return fragment;
}

// Deferred blending. A solid's translucent pixels are stored here until the billboards behind it are drawn. Each is
// then depth-tested and shaded by its own height. The fragments of one draw form a run.
// Lanes: a fragment is a group of eight pixels, with NO_HEIGHT in the lanes that are not part of it.

import { isBillboard, shapeOf } from '../art/sprite';
import { WITH_EFFECTS } from '../base/build';
import { alphasAt, layColorOver, layLanesOver } from '../base/colors';
import { addressOf, BUFFER_BYTES, reserve } from '../base/heap';
import { any, choose, isCovered, lowBytes, ONE, splat } from '../base/lanes';
import { pair } from '../base/math';
import { groundYOf, has, isBlended, levelOf, spriteOf, zOf } from '../draws/draw';
import {
  FLAT,
  GROUP_BYTES,
  GROUP_CLEAR,
  GROUP_COLORS,
  GROUP_HEIGHTS,
  INSTANCE_GROUND_Z,
  IS_BEDROCK,
  IS_TILE,
  IS_UNLIT,
  MAX_Z,
  NO_HEIGHT,
  PATCH_WIDTH,
  SORT_ENTRY_BYTES,
  SORT_ENTRY_KEY,
  SORT_ENTRY_VALUE,
  SPRITE_VOLUME_BOTTOM,
} from '../layout';
import { shadeGroup, shading } from '../lighting/shade';
import { colorsAt, ownerDraw, PLANE_BILLBOARD_HEIGHT, patchColumn, patchRow } from '../patch/patch';
import { sortEntries } from '../sorting/radix-sort';
import { blendLanes, multiplies } from './blending';
import { drapeOnFragment } from './highlights';
import { isShadedApart, shadeWithMaterials } from './materials';
import { resolveOcclusion } from './occlusion';
import { opacityInOpenings, openingsInPatch, openingsOver } from './openings';

const FRAGMENT_AT = GROUP_BYTES;
const FRAGMENT_BYTES = GROUP_BYTES + 16;
const RUN_OWNER = SORT_ENTRY_VALUE; // u16
const RUN_COUNT = SORT_ENTRY_VALUE + 2; // u16
const RUN_START = SORT_ENTRY_VALUE + 4;
/** The dark earth seen where an opening cuts into raised ground that has nothing beneath it. */
const EARTH = 0x1a1e26;
/** Less than any ground y. */
const BEFORE_BILLBOARDS = -(1 << 30);

/** Past this size, which is thousands of layers, further translucent solids in a patch are dropped to bound memory. */
const MOST_BYTES = 64 << 20;

const FRAGMENTS = memory.data(BUFFER_BYTES);
const RUNS = memory.data(BUFFER_BYTES);

/** For each eight columns of the patch, with two to spare at each end, a bit for each row that has fragments. */
const ROWS_BYTES = ((PATCH_WIDTH >> 3) + 4) << 2;
const FRAGMENT_ROWS = WITH_EFFECTS ? memory.data(ROWS_BYTES, 4) + 8 : 0;

let fragmentBytes = 0;
let runCount = 0;
let blended = 0;
/** The columns of the patch that fragments lie in. */
let leftmost = 0;
let rightmost = 0;

export function clearFragments(): void {
  if (WITH_EFFECTS && rightmost) memory.fill(FRAGMENT_ROWS - 8, 0, ROWS_BYTES);
  fragmentBytes = runCount = blended = rightmost = 0;
  leftmost = PATCH_WIDTH;
}

export function anyFragments(): bool {
  return blended < runCount;
}

export function fragmentsBetween(left: i32, right: i32): bool {
  return anyFragments() && left < rightmost && right > leftmost;
}

/** A bit for each row in which a fragment may lie on the eight pixels from `column`. */
export function fragmentRows(column: i32): i32 {
  const rows = FRAGMENT_ROWS + ((column >> 3) << 2);
  return load<i32>(rows - 4) | load<i32>(rows) | load<i32>(rows + 4);
}

/** Where the next fragment goes, with room for this many. */
export function openRun(groups: i32): usize {
  return reserve(FRAGMENTS, fragmentBytes + groups * FRAGMENT_BYTES) + fragmentBytes;
}

/** Returns where the next goes. */
export function putFragment(fragment: usize, lanes: v128, heights: v128, group: usize, at: usize): usize {
  v128.store(fragment, choose(lanes, heights, splat(NO_HEIGHT)), GROUP_HEIGHTS);
  v128.store(fragment, v128.load(group, GROUP_COLORS), GROUP_COLORS);
  v128.store(fragment, v128.load(group, GROUP_COLORS + 16), GROUP_COLORS + 16);
  v128.store(fragment, v128.load(group, GROUP_CLEAR), GROUP_CLEAR);
  store<usize>(fragment, at, FRAGMENT_AT);
  const rows = FRAGMENT_ROWS + ((patchColumn(at) >> 3) << 2);
  if (WITH_EFFECTS) store<i32>(rows, load<i32>(rows) | (1 << patchRow(at)));
  leftmost = min(leftmost, patchColumn(at));
  rightmost = max(rightmost, patchColumn(at) + 8);
  return fragment + FRAGMENT_BYTES;
}

/**
 * Ends a run and gives it a sort key. Flat art on the ground blends first, lowest first. The rest sorts by its front
 * edge.
 */
export function closeRun(draw: usize, owner: i32, end: usize): void {
  const bytes = i32(end - addressOf(FRAGMENTS)) - fragmentBytes;
  if (!bytes || fragmentBytes > MOST_BYTES) return;
  const run = reserve(RUNS, (runCount + 1) * SORT_ENTRY_BYTES) + runCount++ * SORT_ENTRY_BYTES;
  const sprite = spriteOf(draw);
  const resting = has(draw, IS_TILE)
    ? !zOf(draw) || !(levelOf(draw) || has(draw, IS_BEDROCK))
    : zOf(draw) <= load<i32>(draw, INSTANCE_GROUND_Z);
  const front = groundYOf(draw) + (isBillboard(sprite) ? 0 : load<i32>(sprite, SPRITE_VOLUME_BOTTOM));
  const sortY = shapeOf(sprite) === FLAT && resting && !levelOf(draw) ? BEFORE_BILLBOARDS + zOf(draw) : front;
  store<u64>(run, pair(sortY - 2 * BEFORE_BILLBOARDS, zOf(draw) + MAX_Z), SORT_ENTRY_KEY);
  store<u16>(run, owner, RUN_OWNER);
  store<u16>(run, bytes / FRAGMENT_BYTES, RUN_COUNT);
  store<i32>(run, fragmentBytes, RUN_START);
  fragmentBytes += bytes;
}

export function sortRuns(): void {
  sortEntries(addressOf(RUNS), runCount);
}

/**
 * Blends the runs that are behind this ground y. `amongBillboards` says that the billboards' depth buffer is in use.
 * The patch's highlights are among the bin entries from `highlights` to `highlightsEnd`.
 */
export function blendRunsBehind(groundY: i32, amongBillboards: bool, highlights: usize, highlightsEnd: usize): void {
  for (; blended < runCount; blended++) {
    const run = addressOf(RUNS) + blended * SORT_ENTRY_BYTES;
    if (load<i32>(run, SORT_ENTRY_KEY + 4) + 2 * BEFORE_BILLBOARDS >= groundY) return;
    const first = addressOf(FRAGMENTS) + load<i32>(run, RUN_START);
    blendRun(
      load<u16>(run, RUN_OWNER),
      first,
      first + i32(load<u16>(run, RUN_COUNT)) * FRAGMENT_BYTES,
      amongBillboards,
      highlights,
      highlightsEnd,
    );
  }
}

function blendRun(
  owner: i32,
  first: usize,
  end: usize,
  amongBillboards: bool,
  highlights: usize,
  highlightsEnd: usize,
): void {
  const draw = ownerDraw(owner);
  for (let fragment = first; fragment < end; fragment += FRAGMENT_BYTES) {
    const at = load<usize>(fragment, FRAGMENT_AT);
    const heights = v128.load(fragment, GROUP_HEIGHTS);
    let lanes = resolveOcclusion(draw, heights, isCovered(heights), at);
    if (amongBillboards) lanes = resolveOcclusion(draw, heights, lanes, at + PLANE_BILLBOARD_HEIGHT);
    if (!any(lanes)) continue;
    if (openingsInPatch && has(draw, IS_BEDROCK)) {
      const thinned = i16x8.lt_s(opacityInOpenings(draw, openingsOver(draw), heights, at), splat(ONE));
      layColorOver(
        colorsAt(at),
        EARTH,
        lowBytes(v128.and(v128.and(lanes, thinned), i16x8.eq(alphasAt(colorsAt(at)), splat(0)))),
      );
    }
    const isLit = !(WITH_EFFECTS && multiplies(draw));
    if (WITH_EFFECTS && isLit && isShadedApart(draw))
      shadeWithMaterials(draw, heights, splat(owner), at, fragment + GROUP_COLORS);
    else if (isLit && shading && !has(draw, IS_UNLIT)) shadeGroup(heights, splat(owner), at, fragment + GROUP_COLORS);
    drapeOnFragment(highlights, highlightsEnd, draw, fragment, at);
    if (WITH_EFFECTS && isBlended(draw)) blendLanes(draw, colorsAt(at), fragment, lanes, true);
    else layLanesOver(colorsAt(at), fragment, lanes);
  }
}

// The last pass: translucent pixels, back to front, each tested and shaded by its own height.
import { any, choose, highBytes, lowBytes, splat } from '../base/lanes';
import { has, PASS_CARD, passOf } from '../frame/draw';
import {
  ENTRY_BYTES,
  GROUP_BLUE_ALPHA,
  GROUP_BYTES,
  GROUP_HEIGHTS,
  GROUP_RED_GREEN,
  IS_BEDROCK,
  IS_UNLIT,
  NO_HEIGHT,
} from '../layout';
import { shadeGroup, shading } from '../light/shade';
import { contest } from './contest';
import { FRAGMENT_AT, firstFragment, RUN_COUNT, RUN_OWNER, runCount, sortedRuns } from './fragments';
import { privilegeInPatch } from './mask';
import { openingCount, openingsOver, veil } from './openings';
import {
  blendInto,
  isCovered,
  ownerDraw,
  PLANE_BLUE_ALPHA,
  PLANE_CARD_HEIGHT,
  patchColumn,
  patchRow,
  patchX,
  patchY,
} from './patch';

/** The dark earth seen where an opening cuts into raised ground that has nothing beneath it. */
const EARTH_RED_GREEN = 0x1e26;
const EARTH_BLUE = 0x1a;

export function blendFragments(): void {
  const runs = sortedRuns();
  for (let index = runCount - 1; index >= 0; index--) {
    const run = runs + index * ENTRY_BYTES;
    const owner = i32(load<u16>(run, RUN_OWNER));
    const first = firstFragment(run);
    blendRun(ownerDraw(owner), owner, first, first + i32(load<u16>(run, RUN_COUNT)) * GROUP_BYTES);
  }
}

function blendRun(draw: usize, owner: i32, first: usize, end: usize): void {
  const card = passOf(draw) >= PASS_CARD;
  const lit = shading && !has(draw, IS_UNLIT);
  const cutAway = openingCount > 0 && has(draw, IS_BEDROCK);
  for (let fragment = first; fragment < end; fragment += GROUP_BYTES) {
    const at = load<usize>(fragment, FRAGMENT_AT);
    const heights = v128.load(fragment, GROUP_HEIGHTS);
    let lanes = isCovered(heights);
    // A card met the solids when it was masked, as they were all in place by then.
    if (!card) lanes = contest(draw, heights, lanes, at);
    if (card && !privilegeInPatch) lanes = v128.and(lanes, i16x8.ge_s(heights, v128.load(at, PLANE_CARD_HEIGHT)));
    else lanes = contest(draw, heights, lanes, at + PLANE_CARD_HEIGHT);
    if (!any(lanes)) continue;
    if (cutAway) fillWithEarth(draw, heights, lanes, at);
    const redGreen = fragment + GROUP_RED_GREEN;
    const blueAlpha = fragment + GROUP_BLUE_ALPHA;
    if (lit) {
      const x = patchX + patchColumn(at);
      shadeGroup(choose(lanes, heights, splat(NO_HEIGHT)), splat(owner), x, patchY + patchRow(at), redGreen, blueAlpha);
    }
    inline.always(
      blendInto(at, v128.load(redGreen), v128.load(blueAlpha), v128.and(lanes, highBytes(v128.load(blueAlpha)))),
    );
  }
}

function fillWithEarth(draw: usize, heights: v128, lanes: v128, at: usize): void {
  const thinned = i16x8.lt_s(veil(draw, openingsOver(draw), heights, at), splat(256));
  const empty = i16x8.eq(v128.load(at, PLANE_BLUE_ALPHA), splat(0));
  blendInto(at, splat(EARTH_RED_GREEN), splat(EARTH_BLUE), lowBytes(v128.and(lanes, v128.and(thinned, empty))));
}

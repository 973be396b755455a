// The depth test between two draws. An occlusion record holds the outcome of the occlusion rules for a pair, and is
// cached for the frame. Input: two draws and their heights. Lanes: eight pixels of a row, as i16 heights.
import { any, isCovered, lastLane, splat } from '../base/lanes';
import { pair } from '../base/math';
import { PASS_BILLBOARD, passOf } from '../draws/draw';
import { MAX_HEIGHT } from '../layout';
import { ownerDraw, PLANE_SOLID_OWNER } from '../patch/patch';
import {
  applyOcclusionRules,
  OCCLUSION_BIAS,
  OCCLUSION_BYTES,
  OCCLUSION_IGNORED_UP_TO,
  OCCLUSION_VISIBLE_FROM,
} from './occlusion-rules';

const CACHE_SIZE = 256;
const CACHE_PAIR = OCCLUSION_BYTES; // u64, the two draws that the record before it is for
const CACHE_ENTRY_BYTES = 16;
const CACHE = memory.data(CACHE_SIZE * CACHE_ENTRY_BYTES, 16);

/**
 * Depth-tests `lanes` of a group, one owner at a time, and returns those in which the draw shows. `held` is the address
 * of the heights in the depth buffer. Their owners are one plane further on.
 */
export function resolveOcclusion(draw: usize, heights: v128, lanes: v128, held: usize): v128 {
  const heldHeights = v128.load(held);
  const owners = v128.load(held, PLANE_SOLID_OWNER);
  let rest = v128.and(lanes, isCovered(heldHeights));
  let won = v128.andnot(lanes, rest);
  while (any(rest)) {
    const owner = load<u16>(held + (lastLane(rest) << 1), PLANE_SOLID_OWNER);
    const other = ownerDraw(owner);
    const same = v128.and(rest, i16x8.eq(owners, splat(owner)));
    // The rules take the billboard of a pair first, so a solid's result is the inverse of the billboard's.
    const visible =
      passOf(draw) < PASS_BILLBOARD && passOf(other) >= PASS_BILLBOARD
        ? v128.not(visibleLanes(occlusionOf(other, draw), heldHeights, heights))
        : visibleLanes(occlusionOf(draw, other), heights, heldHeights);
    won = v128.or(won, v128.and(same, visible));
    rest = v128.andnot(rest, same);
  }
  return won;
}

/** The cache is keyed by the addresses of draws, which are reused on each frame. */
export function clearOcclusionCache(): void {
  memory.fill(CACHE, 0, CACHE_SIZE * CACHE_ENTRY_BYTES);
}

/** The occlusion record for `draw` against `other`. It is valid until the next call. */
export function occlusionOf(draw: usize, other: usize): usize {
  const key = pair(i32(draw), i32(other));
  const occlusion = CACHE + (((draw * 5 + other) >> 4) & (CACHE_SIZE - 1)) * CACHE_ENTRY_BYTES;
  if (load<u64>(occlusion, CACHE_PAIR) !== key) {
    store<u64>(occlusion, key, CACHE_PAIR);
    applyOcclusionRules(occlusion, draw, other);
  }
  return occlusion;
}

/** The lanes in which the record's first draw shows. */
export function visibleLanes(occlusion: usize, heights: v128, otherHeights: v128): v128 {
  const clear = i16x8.ge_s(heights, v128.load16_splat(occlusion, OCCLUSION_VISIBLE_FROM));
  return v128.or(clear, passesDepthTest(occlusion, heights, otherHeights));
}

/** The same without OCCLUSION_VISIBLE_FROM. */
export function passesDepthTest(occlusion: usize, heights: v128, otherHeights: v128): v128 {
  const higher = i16x8.ge_s(i16x8.add_sat_s(heights, v128.load16_splat(occlusion, OCCLUSION_BIAS)), otherHeights);
  return v128.or(higher, i16x8.le_s(otherHeights, v128.load16_splat(occlusion, OCCLUSION_IGNORED_UP_TO)));
}

export function isAlwaysVisible(occlusion: usize): bool {
  return load<i16>(occlusion, OCCLUSION_IGNORED_UP_TO) === MAX_HEIGHT;
}

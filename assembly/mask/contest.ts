import { any, isCovered, lastLane, splat } from '../base/lanes';
import { PASS_CARD, passOf } from '../draws/draw';
import { ownerDraw, PLANE_SOLID_OWNER } from '../patch/patch';
import { shows, verdictOn } from './verdict';

/**
 * Settles `lanes` of a group by verdicts, one owner at a time, and returns those in which the draw shows.
 * `held` is the address of the heights to beat; their owners are one plane further on.
 */
export function contest(draw: usize, heights: v128, lanes: v128, held: usize): v128 {
  const heldHeights = v128.load(held);
  const owners = v128.load(held, PLANE_SOLID_OWNER);
  let rest = v128.and(lanes, isCovered(heldHeights));
  let won = v128.andnot(lanes, rest);
  while (any(rest)) {
    const owner = load<u16>(held + (lastLane(rest) << 1), PLANE_SOLID_OWNER);
    const other = ownerDraw(owner);
    const same = v128.and(rest, i16x8.eq(owners, splat(owner)));
    // Between a card and a solid, the verdict is always the card's.
    const mine =
      passOf(draw) < PASS_CARD && passOf(other) >= PASS_CARD
        ? v128.not(shows(verdictOn(other, draw), heldHeights, heights))
        : shows(verdictOn(draw, other), heights, heldHeights);
    won = v128.or(won, v128.and(same, mine));
    rest = v128.andnot(rest, same);
  }
  return won;
}

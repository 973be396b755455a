// Lamps and fog light a pixel by the place on the ground that it stands over.
import { anchorX, isBillboard, widthOf } from '../art/sprite';
import { setting } from '../base/settings';
import { groundYOf, spriteOf, xOf } from '../draws/draw';
import { DRAW_SWAY, DRAW_VARIANT, LOD, VARIANT_GROUND_BOTTOM, VARIANT_GROUND_TOP } from '../layout';

/** A wall is lit as if it stood this far in front of its place, px, so that it is not in its own shadow. */
export const WALL_OFFSET = 4;

/** The box that a visible draw's pixels stand over: i32 left, top, right and bottom in the world's pixels, inclusive. */
export function groundBoxOf(draw: usize): v128 {
  const anchor = i32x4(xOf(draw), groundYOf(draw), xOf(draw), groundYOf(draw));
  const sprite = spriteOf(draw);
  if (isBillboard(sprite)) return anchor;
  const variant = load<usize>(draw, DRAW_VARIANT);
  const rounding = 2 << setting(LOD);
  const margin = rounding + abs(i32(load<i8>(draw, DRAW_SWAY)));
  return i32x4.add(
    anchor,
    i32x4(
      -anchorX(sprite) - margin,
      load<i32>(variant, VARIANT_GROUND_TOP) - rounding,
      widthOf(sprite) - anchorX(sprite) + margin,
      load<i32>(variant, VARIANT_GROUND_BOTTOM) + rounding + WALL_OFFSET,
    ),
  );
}

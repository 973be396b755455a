// Applies tint, opacity, see-through openings and picking to a copy of a group before it is masked.
// Plain draws skip this. Lanes: eight pixels, as two vectors of RGBA and one of 16-bit alphas.
import { channel, highPixels, lowPixels, multiplyBytes } from '../base/colors';
import { joinBytes, lowBytes, ONE, scale, splat, toFactors } from '../base/lanes';
import { isTinted, rankOf, spriteOf } from '../draws/draw';
import {
  DRAW_LAYER_ALPHA,
  GROUP_BYTES,
  GROUP_CLEAR,
  GROUP_COLORS,
  INSTANCE_TINT,
  SOLID_ALPHA,
  SPRITE_OUTLINE_ALPHA,
} from '../layout';
import { picking } from '../patch/patch';
import { opacityInOpenings } from './openings';

/** A styled copy is a group, followed by a mask of the lanes that an opening thinned. */
const STYLED_THINNED = GROUP_BYTES;
const COPY = memory.data(GROUP_BYTES + 16, 16);
/** Two soft tile edges that meet are each under half covered, and must not leave a crack for the pointer. */
const PICKABLE_GROUND_ALPHA = 48;

/** Whether a draw's groups need `restyle`. `openings` is from `openingsOver`. */
export function needsStyle(draw: usize, openings: i32): bool {
  return picking || openings !== 0 || isTinted(draw);
}

/** Copies a group's colours to a scratch group, which is valid until the next `copyOf` or `restyle`. */
export function copyOf(group: usize): usize {
  v128.store(COPY, v128.load(group, GROUP_COLORS), GROUP_COLORS);
  v128.store(COPY, v128.load(group, GROUP_COLORS + 16), GROUP_COLORS + 16);
  v128.store(COPY, v128.load(group, GROUP_CLEAR), GROUP_CLEAR);
  return COPY;
}

/** The same, with the colours that the draw has at this place in the patch. */
export function restyle(draw: usize, openings: i32, group: usize, heights: v128, at: usize): usize {
  const left = openings ? opacityInOpenings(draw, openings, heights, at) : splat(ONE);
  const covered = v128.not(v128.load(group, GROUP_CLEAR));
  v128.store(COPY, picking ? splat(0) : i16x8.lt_s(left, splat(ONE)), STYLED_THINNED);
  if (picking) {
    // A faded entity can be picked. The pointer passes through a faded level or an opening.
    const least = min(
      load<i32>(spriteOf(draw), SPRITE_OUTLINE_ALPHA),
      rankOf(draw) ? SOLID_ALPHA : PICKABLE_GROUND_ALPHA,
    );
    const picked = v128.and(
      i16x8.ge_s(lowBytes(covered), splat(least)),
      i16x8.gt_s(layerOpacityOf(draw, left), splat(SOLID_ALPHA)),
    );
    v128.store(COPY, v128.not(picked), GROUP_CLEAR);
    return COPY;
  }
  const share = opacityOf(draw, left);
  const colors = tintOf(draw);
  v128.store(
    COPY,
    multiplyBytes(multiplyBytes(v128.load(group, GROUP_COLORS), colors), lowPixels(share)),
    GROUP_COLORS,
  );
  v128.store(
    COPY,
    multiplyBytes(multiplyBytes(v128.load(group, GROUP_COLORS + 16), colors), highPixels(share)),
    GROUP_COLORS + 16,
  );
  v128.store(COPY, v128.not(multiplyBytes(covered, share)), GROUP_CLEAR);
  return COPY;
}

/** The lanes of a result of `restyle` that an opening thinned. */
export function thinnedLanes(styled: usize): v128 {
  return v128.load(styled, STYLED_THINNED);
}

/** What a draw's colours are multiplied by, as four RGBA pixels. */
export function tintOf(draw: usize): v128 {
  return i32x4.splat(load<i32>(draw, INSTANCE_TINT) | (255 << 24));
}

/** A draw's opacity in both bytes of each lane, given the factor that openings have `left` of it. */
export function opacityOf(draw: usize, left: v128): v128 {
  const opacity = scale(layerOpacityOf(draw, left), toFactors(splat(channel(load<i32>(draw, INSTANCE_TINT), 3))));
  return joinBytes(opacity, opacity);
}

function layerOpacityOf(draw: usize, left: v128): v128 {
  return scale(splat(load<u8>(draw, DRAW_LAYER_ALPHA)), left);
}

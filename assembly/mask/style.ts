// Tint, opacity, openings and picking all change a group's colours before it is masked. Plain draws skip this.
import { channel, highPixels, keep, lowPixels } from '../base/colors';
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
import { openingsInPatch, openingsOver, veil } from './openings';

const COPY = memory.data(GROUP_BYTES, 16);
const THINNED = memory.data(16, 16);
/** Two soft tile edges that meet are each under half covered, and must not leave a crack for the pointer. */
const PICKABLE_GROUND_ALPHA = 48;

let styledDraw: usize = 0;
let openings = 0;

/** Prepares for a draw. Returns whether its groups need `restyle`. */
export function beginStyle(draw: usize): bool {
  styledDraw = draw;
  openings = openingsInPatch ? openingsOver(draw) : 0;
  return picking || openings !== 0 || isTinted(draw);
}

/** A copy of a group's colours, free to change until the next. */
export function copyOf(group: usize): usize {
  v128.store(COPY, v128.load(group, GROUP_COLORS), GROUP_COLORS);
  v128.store(COPY, v128.load(group, GROUP_COLORS + 16), GROUP_COLORS + 16);
  v128.store(COPY, v128.load(group, GROUP_CLEAR), GROUP_CLEAR);
  return COPY;
}

/** Such a copy, as it is to be drawn at this place. */
export function restyle(group: usize, heights: v128, at: usize): usize {
  const draw = styledDraw;
  const tint = load<i32>(draw, INSTANCE_TINT);
  const left = openings ? veil(draw, openings, heights, at) : splat(ONE);
  const presence = scale(splat(load<u8>(draw, DRAW_LAYER_ALPHA)), left);
  const covered = v128.not(v128.load(group, GROUP_CLEAR));
  v128.store(THINNED, picking ? splat(0) : i16x8.lt_s(left, splat(ONE)));
  if (picking) {
    // A faded entity can be picked. A faded level or an opening is there to be seen, and clicked, through.
    const least = min(
      load<i32>(spriteOf(draw), SPRITE_OUTLINE_ALPHA),
      rankOf(draw) ? SOLID_ALPHA : PICKABLE_GROUND_ALPHA,
    );
    const picked = v128.and(i16x8.ge_s(lowBytes(covered), splat(least)), i16x8.gt_s(presence, splat(SOLID_ALPHA)));
    v128.store(COPY, v128.not(picked), GROUP_CLEAR);
    return COPY;
  }
  const opacity = scale(presence, toFactors(splat(channel(tint, 3))));
  const share = joinBytes(opacity, opacity);
  const colors = i32x4.splat(tint | (255 << 24));
  v128.store(COPY, keep(keep(v128.load(group, GROUP_COLORS), colors), lowPixels(share)), GROUP_COLORS);
  v128.store(COPY, keep(keep(v128.load(group, GROUP_COLORS + 16), colors), highPixels(share)), GROUP_COLORS + 16);
  v128.store(COPY, v128.not(keep(covered, share)), GROUP_CLEAR);
  return COPY;
}

/** The lanes that an opening thinned in the last `restyle`. */
export function thinnedLanes(): v128 {
  return v128.load(THINNED);
}

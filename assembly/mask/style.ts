// Tint, opacity, openings and picking all change a group's colours before it is masked. Plain draws skip this.
import { blend, channelFactor, highBytes, joinBytes, lowBytes, scale, splat } from '../base/lanes';
import { rankOf, spriteOf } from '../frame/draw';
import {
  DRAW_LAYER_ALPHA,
  GROUP_BLUE_ALPHA,
  GROUP_BYTES,
  GROUP_RED_GREEN,
  GROUP_X,
  PIECE_TINT,
  SOLID_ALPHA,
  SPRITE_OUTLINE_ALPHA,
} from '../layout';
import { openingCount, openingsOver, veil } from './openings';

const STYLED = memory.data(GROUP_BYTES, 16);
/** Where `restyle` leaves the lanes that an opening has thinned. */
export const THINNED = GROUP_X;
/** Two soft tile edges that meet are each under half covered, and must not leave a crack for the pointer. */
const PICKABLE_GROUND_ALPHA = 48;

let styledDraw: usize = 0;
let openings = 0;
let picking = false;

export function setPicking(on: bool): void {
  picking = on;
}

/** Prepares for a draw. Returns whether its groups need `restyle`. */
export function beginStyle(draw: usize): bool {
  styledDraw = draw;
  openings = openingCount ? openingsOver(draw) : 0;
  return picking || openings !== 0 || load<i32>(draw, PIECE_TINT) !== -1 || load<u8>(draw, DRAW_LAYER_ALPHA) !== 255;
}

/** A copy of the group's colours as they are to be drawn at this place. */
export function restyle(group: usize, heights: v128, at: usize): usize {
  const draw = styledDraw;
  const tint = load<i32>(draw, PIECE_TINT);
  const redGreen = v128.load(group, GROUP_RED_GREEN);
  const blueAlpha = v128.load(group, GROUP_BLUE_ALPHA);
  const left = openings ? veil(draw, openings, heights, at) : splat(256);
  const presence = scale(scale(splat(255), channelFactor(load<u8>(draw, DRAW_LAYER_ALPHA), 0)), left);
  let alpha = highBytes(blueAlpha);
  if (picking) {
    // A faded entity can be picked. A faded level or an opening is there to be seen, and clicked, through.
    const sprite = spriteOf(draw);
    const least = min(load<i32>(sprite, SPRITE_OUTLINE_ALPHA), rankOf(draw) ? SOLID_ALPHA : PICKABLE_GROUND_ALPHA);
    alpha = lowBytes(v128.and(i16x8.ge_s(alpha, splat(least)), i16x8.gt_s(presence, splat(SOLID_ALPHA))));
  } else {
    alpha = scale(blend(alpha, splat(0), presence), channelFactor(tint, 3));
  }
  const red = scale(lowBytes(redGreen), channelFactor(tint, 0));
  v128.store(STYLED, joinBytes(red, scale(highBytes(redGreen), channelFactor(tint, 1))), GROUP_RED_GREEN);
  v128.store(STYLED, joinBytes(scale(lowBytes(blueAlpha), channelFactor(tint, 2)), alpha), GROUP_BLUE_ALPHA);
  v128.store(STYLED, picking ? splat(0) : i16x8.lt_s(left, splat(256)), THINNED);
  return STYLED;
}

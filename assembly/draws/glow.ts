// How much each draw glows in this frame, and how far its halo reaches.
import { haloOf, haloReach } from '../art/halo';
import { materialUses } from '../art/material';
import { rasterHeight, rasterLeft, rasterTop, rasterWidth } from '../art/raster';
import { clamp, mix, pair } from '../base/math';
import { setting } from '../base/settings';
import {
  DEBUG_VIEW,
  DRAW_GLOW,
  DRAW_GLOWS_ALL,
  GLOW_STEPS,
  GLOWS_ALL,
  INSTANCE_CELL_X,
  INSTANCE_ID,
  LIT_RED,
  LOD,
  MATERIAL_GLOWS,
  MATERIAL_GLOWS_IN_DARK,
  SPRITE_MATERIAL,
} from '../layout';
import { screenYOf, spriteOf, swayOf, xOf } from './draw';

/** What glows only in the dark comes on between these two darknesses, each thing at its own, over the third. */
const FIRST_ON = 60;
const LAST_ON = 200;
const SWITCH_RANGE = 16;

/** From 0 by day to 255 at night. Halos grow with it. */
export let darkness = 0;
/** Whether any draw of this frame glows. */
export let anyGlow = false;

export function beginGlow(): void {
  const dimmest = min(min(setting(LIT_RED), setting(LIT_RED + 4)), setting(LIT_RED + 8));
  darkness = clamp(((205 - dimmest) * 5) >> 1, 0, 255);
  anyGlow = false;
}

/** Whether `resolveGlow` has anything to do. */
export function mayGlow(draw: usize): bool {
  return (load<usize>(spriteOf(draw), SPRITE_MATERIAL) | load<u8>(draw, DRAW_GLOW)) !== 0;
}

/**
 * Turns the instance's INSTANCE_GLOW, which DRAW_GLOW holds so far, into a share from 0 to 255. Returns how far past the
 * sprite its halo may reach, in the world's pixels.
 */
export function resolveGlow(draw: usize): i32 {
  const given = i32(load<u8>(draw, DRAW_GLOW));
  const uses = materialUses(spriteOf(draw));
  let share = given ? (((given & ~GLOWS_ALL) - 1) * 255) / GLOW_STEPS : 255;
  if (setting(DEBUG_VIEW) || !(given & GLOWS_ALL || uses & MATERIAL_GLOWS)) share = 0;
  else if (uses & MATERIAL_GLOWS_IN_DARK) {
    const id = load<i32>(draw, INSTANCE_ID);
    const own = i32(mix(mix(1, id ? pair(0, id) : load<u64>(draw, INSTANCE_CELL_X)), 0) >> 56);
    share = (share * clamp(darkness - FIRST_ON - (((LAST_ON - FIRST_ON) * own) >> 8), 0, SWITCH_RANGE)) / SWITCH_RANGE;
  }
  store<u8>(draw, share, DRAW_GLOW);
  store<bool>(draw, share !== 0 && (given & GLOWS_ALL) !== 0, DRAW_GLOWS_ALL);
  if (share) anyGlow = true;
  return hasHalo(draw) ? max(haloReach(), 4 << setting(LOD)) : 0;
}

export function glowOf(draw: usize): i32 {
  return load<u8>(draw, DRAW_GLOW);
}

export function glowsAll(draw: usize): bool {
  return load<bool>(draw, DRAW_GLOWS_ALL);
}

export function hasHalo(draw: usize): bool {
  return glowOf(draw) !== 0 && darkness !== 0;
}

/** The rectangle of the picture that a draw's halo covers, as i32 left, top, right and bottom. */
export function haloArea(draw: usize, variant: usize): v128 {
  const halo = haloOf(spriteOf(draw), variant, glowsAll(draw));
  const left = (xOf(draw) >> setting(LOD)) + rasterLeft(halo);
  const top = (screenYOf(draw) >> setting(LOD)) + rasterTop(halo);
  const sway = swayOf(draw);
  return i32x4(left + min(0, sway), top, left + rasterWidth(halo) + max(0, sway), top + rasterHeight(halo));
}

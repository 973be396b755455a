// Accessors for a draw: an instance as it appears in this frame.

import { materialUses } from '../art/material';
import { anchorX, anchorY, halfX, halfY, isBillboard, peakOf } from '../art/sprite';
import { variantOf } from '../art/variant';
import { WITH_EFFECTS } from '../base/build';
import { mix, pair, round } from '../base/math';
import { toPixelX } from '../base/projection';
import { isometric, setting } from '../base/settings';
import {
  BLEND_MASK,
  DRAW_KEY,
  DRAW_LAYER_ALPHA,
  DRAW_LEVEL,
  DRAW_SWAY,
  INSTANCE_CELL_X,
  INSTANCE_CELL_Y,
  INSTANCE_FLAGS,
  INSTANCE_GROUND_Y,
  INSTANCE_GROUND_Z,
  INSTANCE_PIXEL_X,
  INSTANCE_SHADOW,
  INSTANCE_SPRITE,
  INSTANCE_TINT,
  INSTANCE_Z,
  IS_AUTHORED,
  IS_CHARACTER,
  IS_FLASHING,
  IS_FLYING,
  IS_SURFACE,
  IS_TILE,
  LOD,
  MATERIAL_MIRRORS,
  RANK_FLAT_DETAIL,
  RANK_MASK,
  RANK_TALL_DETAIL,
  RANK_TALL_TERRAIN,
  SPRITE_SERIAL,
  SPRITE_SHEAR,
} from '../layout';

/** The passes, in order. They are the top two bits of a draw's key. */
export const PASS_PAINT = 0;
export const PASS_SOLID = 1;
export const PASS_BILLBOARD = 2;
export const PASS_LATE_BILLBOARD = 3;
export const PASS_SHIFT = 62;

export function passOf(draw: usize): i32 {
  return i32(load<u64>(draw, DRAW_KEY) >> PASS_SHIFT);
}

export function spriteOf(draw: usize): usize {
  return load<usize>(draw, INSTANCE_SPRITE);
}

export function shadowOf(draw: usize): usize {
  return load<usize>(draw, INSTANCE_SHADOW);
}

export function xOf(draw: usize): i32 {
  return load<i32>(draw, INSTANCE_PIXEL_X);
}

export function groundYOf(draw: usize): i32 {
  return load<i32>(draw, INSTANCE_GROUND_Y);
}

export function zOf(draw: usize): i32 {
  return load<i32>(draw, INSTANCE_Z);
}

/** The anchor's y on screen, in the world's pixels. */
export function screenYOf(draw: usize): i32 {
  return groundYOf(draw) - zOf(draw);
}

/** Its picture's first column, in the world's pixels. */
export function pictureLeft(draw: usize): i32 {
  return xOf(draw) - anchorX(spriteOf(draw));
}

/** Its picture's first row, in the world's pixels. */
export function pictureTop(draw: usize): i32 {
  return screenYOf(draw) - anchorY(spriteOf(draw));
}

/** Terrain must meet its neighbours exactly. Anything else may move by part of a picture pixel, and so needs one copy. */
export function variantFor(draw: usize): usize {
  const lod = setting(LOD);
  const phases = has(draw, IS_TILE | IS_SURFACE | IS_AUTHORED) ? (1 << lod) - 1 : 0;
  return variantOf(spriteOf(draw), lod, xOf(draw) & phases, screenYOf(draw) & phases);
}

export function topOf(draw: usize): i32 {
  return zOf(draw) + peakOf(spriteOf(draw));
}

/** The picture's column where a box's +y face ends and its +x face begins. From above, only the first shows. */
export function cornerOf(draw: usize): i32 {
  const sprite = spriteOf(draw);
  return isometric() ? (xOf(draw) + round(toPixelX(halfX(sprite), halfY(sprite)))) >> setting(LOD) : 1 << 30;
}

export function has(draw: usize, flags: i32): bool {
  return (load<i32>(draw, INSTANCE_FLAGS) & flags) !== 0;
}

export function rankOf(draw: usize): i32 {
  return load<i32>(draw, INSTANCE_FLAGS) & RANK_MASK;
}

export function levelOf(draw: usize): i32 {
  return load<u8>(draw, DRAW_LEVEL);
}

/** In the picture's pixels. */
export function swayOf(draw: usize): i32 {
  return i32(load<i8>(draw, DRAW_SWAY)) >> setting(LOD);
}

export function isTerrain(draw: usize): bool {
  return has(draw, IS_TILE) || rankOf(draw) === RANK_TALL_TERRAIN;
}

export function isWater(draw: usize): bool {
  return (materialUses(spriteOf(draw)) & MATERIAL_MIRRORS) !== 0;
}

export function isDetail(draw: usize): bool {
  return rankOf(draw) === RANK_FLAT_DETAIL || rankOf(draw) === RANK_TALL_DETAIL;
}

/** Trees and the like, which a climber is drawn over. */
export function isUprightScenery(draw: usize): bool {
  return isBillboard(spriteOf(draw)) && !has(draw, IS_CHARACTER | IS_FLYING);
}

/**
 * Hashes everything that the draw's pixels depend on. The ground y in a billboard's key is left out, as it counts from
 * the window.
 */
export function hashOf(draw: usize): u64 {
  const key = load<u64>(draw, DRAW_KEY);
  const level = levelOf(draw);
  let hash = mix(pair(serialOf(spriteOf(draw)), serialOf(shadowOf(draw))), 0);
  hash = mix(hash, load<u64>(draw, INSTANCE_PIXEL_X));
  hash = mix(hash, load<u64>(draw, INSTANCE_Z));
  hash = mix(hash, pair(load<i32>(draw, INSTANCE_TINT), (load<i32>(draw, DRAW_SWAY) << 8) | level));
  hash = mix(hash, passOf(draw) >= PASS_BILLBOARD ? key << 21 : key);
  return mix(
    hash,
    pair(load<i32>(draw, INSTANCE_GROUND_Z), load<i32>(draw, INSTANCE_CELL_X) + 3 * load<i32>(draw, INSTANCE_CELL_Y)),
  );
}

export function serialOf(sprite: usize): i32 {
  return sprite ? load<i32>(sprite, SPRITE_SERIAL) : 0;
}

/** Whether it has a blend mode or a flash. */
export function isBlended(draw: usize): bool {
  return WITH_EFFECTS && has(draw, BLEND_MASK | IS_FLASHING);
}

/** Whether what is behind it shows through all of it. */
export function isFaded(draw: usize): bool {
  return load<u8>(draw, INSTANCE_TINT + 3) !== 255 || load<u8>(draw, DRAW_LAYER_ALPHA) !== 255;
}

export function isTinted(draw: usize): bool {
  if (WITH_EFFECTS && has(draw, BLEND_MASK)) return true;
  return load<i32>(draw, INSTANCE_TINT) !== -1 || load<u8>(draw, DRAW_LAYER_ALPHA) !== 255;
}

/** Whether it has no shadow, or a shadow in its own plane, which the shading bias already keeps off its own pixels. */
export function castsAsBillboard(draw: usize): bool {
  return !shadowOf(draw) || (shadowOf(draw) === spriteOf(draw) && load<f32>(spriteOf(draw), SPRITE_SHEAR) === 1);
}

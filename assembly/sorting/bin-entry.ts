// A bin entry holds the part of a draw that most patches need, in 16 bytes, so that a crowd's entries fit in the cache.

import { isPlainUpright, isSupplied, shapeOf } from '../art/sprite';
import { WITH_EFFECTS } from '../base/build';
import { setting } from '../base/settings';
import {
  castsAsBillboard,
  has,
  isBlended,
  isTinted,
  isUprightScenery,
  isWater,
  levelOf,
  PASS_BILLBOARD,
  PASS_LATE_BILLBOARD,
  PASS_SOLID,
  passOf,
  rankOf,
  screenYOf,
  spriteOf,
  swayOf,
  xOf,
  zOf,
} from '../draws/draw';
import { authoredInView, lowestInView } from '../draws/draw-list';
import { glowOf } from '../draws/glow';
import {
  BLOCK_SHIFT,
  DRAW_KEY,
  DRAW_VARIANT,
  FLAT,
  HAS_SILHOUETTE,
  IS_CHARACTER,
  IS_FLYING,
  IS_HIGHLIGHT,
  IS_TILE,
  IS_UNLIT,
  LOD,
  ON_NEAR_SLOPE,
  RANK_BLOCKS_DETAIL,
  RANK_FLAT_DETAIL,
  VARIANT_LEFT,
  VARIANT_SOFT,
  VARIANT_TOP,
  WINDOW_X,
  WINDOW_Y,
} from '../layout';

const ENTRY_DRAW = 0;
export const ENTRY_VARIANT = 4;
export const ENTRY_LEFT = 8; // i16, the picture's pixels from the window's corner
export const ENTRY_TOP = 10; // i16
export const ENTRY_Z = 12; // i16
const ENTRY_TRAITS = 14; // u16
export const ENTRY_BYTES = 16;

export const FLOOR_ENTRY = 1;
export const SOLID_ENTRY = 1 << 1;
export const HIGHLIGHT_ENTRY = 1 << 2;
export const BILLBOARD_ENTRY = 1 << 3;
/** A solid that may leave translucent pixels to blend among the billboards. */
export const SOFT_SOLID = 1 << 4;
/** A billboard whose heights do not follow from its rows, so that it needs a depth test against other billboards. */
export const IRREGULAR = 1 << 5;
/** A billboard that needs nothing but its colours, its tint and the shadow map. */
export const PLAIN = 1 << 6;
export const SWAYING = 1 << 7;
// The rest mark draws for which an occlusion rule can override depth.
export const OVERRIDES_DEPTH = 1 << 8;
export const FLYER = 1 << 9;
export const TERRAIN_BILLBOARD = 1 << 10;
export const CLIMBER = 1 << 11;
export const SCENERY = 1 << 12;
/** It has a tint, or is faded. */
export const TINTED = 1 << 13;
/** It glows, or is water. */
export const HAS_MATERIAL = 1 << 14;

export function drawOf(entry: usize): usize {
  return load<usize>(entry, ENTRY_DRAW);
}

export function traitsOf(entry: usize): i32 {
  return load<u16>(entry, ENTRY_TRAITS);
}

export function writeEntry(entry: usize, draw: usize): void {
  const lod = setting(LOD);
  const variant = load<usize>(draw, DRAW_VARIANT);
  const left = (xOf(draw) >> lod) + load<i32>(variant, VARIANT_LEFT);
  const top = (screenYOf(draw) >> lod) + load<i32>(variant, VARIANT_TOP);
  let traits = passOf(draw) >= PASS_BILLBOARD ? traitsOfBillboard(draw) : traitsOfSolid(draw, variant);
  if (WITH_EFFECTS && (glowOf(draw) || isWater(draw))) traits = (traits & ~PLAIN) | HAS_MATERIAL;
  const overridesDepth =
    passOf(draw) === PASS_LATE_BILLBOARD ||
    rankOf(draw) === RANK_BLOCKS_DETAIL ||
    (WITH_EFFECTS && has(draw, HAS_SILHOUETTE));
  store<usize>(entry, draw, ENTRY_DRAW);
  store<usize>(entry, variant, ENTRY_VARIANT);
  store<i16>(entry, left - (setting(WINDOW_X) << BLOCK_SHIFT), ENTRY_LEFT);
  store<i16>(entry, top - (setting(WINDOW_Y) << BLOCK_SHIFT), ENTRY_TOP);
  store<i16>(entry, zOf(draw), ENTRY_Z);
  store<u16>(
    entry,
    traits | (overridesDepth ? OVERRIDES_DEPTH : 0) | (has(draw, IS_FLYING) ? FLYER : 0) | (swayOf(draw) ? SWAYING : 0),
    ENTRY_TRAITS,
  );
}

function traitsOfSolid(draw: usize, variant: usize): i32 {
  if (has(draw, IS_HIGHLIGHT)) return HIGHLIGHT_ENTRY;
  // The floor is the flat tiles at height zero, when nothing in view is lower. It needs no depth test, height or owner,
  // so the draw is moved to PASS_PAINT.
  const flatTile = rankOf(draw) <= RANK_FLAT_DETAIL && shapeOf(spriteOf(draw)) === FLAT && !isSupplied(spriteOf(draw));
  if (flatTile && !zOf(draw) && !levelOf(draw) && !lowestInView && !authoredInView) {
    store<u64>(draw, (load<u64>(draw, DRAW_KEY) << 2) >> 2, DRAW_KEY);
    if (!isTinted(draw)) return FLOOR_ENTRY;
  }
  const soft = load<bool>(variant, VARIANT_SOFT) || isTinted(draw) || has(draw, IS_UNLIT);
  return SOLID_ENTRY | (soft && passOf(draw) === PASS_SOLID ? SOFT_SOLID : 0);
}

function traitsOfBillboard(draw: usize): i32 {
  const upright = isPlainUpright(spriteOf(draw));
  const climber = has(draw, ON_NEAR_SLOPE) && has(draw, IS_CHARACTER);
  return (
    BILLBOARD_ENTRY |
    (upright ? 0 : IRREGULAR) |
    (upright && !has(draw, IS_UNLIT) && !(WITH_EFFECTS && isBlended(draw)) && castsAsBillboard(draw) ? PLAIN : 0) |
    (isTinted(draw) ? TINTED : 0) |
    (has(draw, IS_TILE) ? TERRAIN_BILLBOARD : 0) |
    (climber ? CLIMBER : 0) |
    (isUprightScenery(draw) ? SCENERY : 0)
  );
}

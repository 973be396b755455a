// An item is the little of a draw that most patches need, packed so that a crowd's fit in the processor's cache.
import { isSheer, isSupplied, shapeOf } from '../art/sprite';
import { setting } from '../base/settings';
import {
  BLOCK_SHIFT,
  DRAW_KEY,
  DRAW_VARIANT,
  FLAT,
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
import {
  castsAsCard,
  has,
  isTinted,
  isUprightScenery,
  levelOf,
  PASS_CARD,
  PASS_LATE_CARD,
  PASS_SOLID,
  passOf,
  rankOf,
  rowOf,
  spriteOf,
  swayOf,
  xOf,
  zOf,
} from './draw';
import { authoredInView, lowestInView } from './draw-list';

const ITEM_DRAW = 0;
export const ITEM_VARIANT = 4;
export const ITEM_LEFT = 8; // i16, the picture's pixels from the window's corner
export const ITEM_TOP = 10; // i16
export const ITEM_Z = 12; // i16
const ITEM_TRAITS = 14; // u16
export const ITEM_BYTES = 16;

export const FLOOR_ITEM = 1;
export const SOLID_ITEM = 1 << 1;
export const HIGHLIGHT_ITEM = 1 << 2;
export const CARD_ITEM = 1 << 3;
/** A solid that may leave translucent pixels to blend among the cards. */
export const SOFT_SOLID = 1 << 4;
/** A card whose heights are not those of its rows, so that order alone does not place it among others. */
export const IRREGULAR = 1 << 5;
/** A card that needs nothing but its colours and the shadow map. */
export const PLAIN = 1 << 6;
export const SWAYING = 1 << 7;
// These can beat a higher card, or be beaten by a lower one.
export const PRIVILEGED = 1 << 8;
export const FLYER = 1 << 9;
export const TERRAIN_CARD = 1 << 10;
export const CLIMBER = 1 << 11;
export const SCENERY = 1 << 12;

export function drawOf(item: usize): usize {
  return load<usize>(item, ITEM_DRAW);
}

export function traitsOf(item: usize): i32 {
  return load<u16>(item, ITEM_TRAITS);
}

export function writeItem(item: usize, draw: usize): void {
  const lod = setting(LOD);
  const variant = load<usize>(draw, DRAW_VARIANT);
  const left = (xOf(draw) >> lod) + load<i32>(variant, VARIANT_LEFT);
  const top = (rowOf(draw) >> lod) + load<i32>(variant, VARIANT_TOP);
  const traits = passOf(draw) >= PASS_CARD ? traitsOfCard(draw) : traitsOfSolid(draw, variant);
  const privileged = passOf(draw) === PASS_LATE_CARD || rankOf(draw) === RANK_BLOCKS_DETAIL;
  store<usize>(item, draw, ITEM_DRAW);
  store<usize>(item, variant, ITEM_VARIANT);
  store<i16>(item, left - (setting(WINDOW_X) << BLOCK_SHIFT), ITEM_LEFT);
  store<i16>(item, top - (setting(WINDOW_Y) << BLOCK_SHIFT), ITEM_TOP);
  store<i16>(item, zOf(draw), ITEM_Z);
  store<u16>(
    item,
    traits | (privileged ? PRIVILEGED : 0) | (has(draw, IS_FLYING) ? FLYER : 0) | (swayOf(draw) ? SWAYING : 0),
    ITEM_TRAITS,
  );
}

function traitsOfSolid(draw: usize, variant: usize): i32 {
  if (has(draw, IS_HIGHLIGHT)) return HIGHLIGHT_ITEM;
  // The floor: flat tiles at height zero, when nothing in view is lower. It needs no test, height or owner.
  const flatTile = rankOf(draw) <= RANK_FLAT_DETAIL && shapeOf(spriteOf(draw)) === FLAT && !isSupplied(spriteOf(draw));
  if (flatTile && !zOf(draw) && !levelOf(draw) && !lowestInView && !authoredInView) {
    store<u64>(draw, (load<u64>(draw, DRAW_KEY) << 2) >> 2, DRAW_KEY);
    if (!isTinted(draw)) return FLOOR_ITEM;
  }
  const soft = load<bool>(variant, VARIANT_SOFT) || isTinted(draw) || has(draw, IS_UNLIT);
  return SOLID_ITEM | (soft && passOf(draw) === PASS_SOLID ? SOFT_SOLID : 0);
}

function traitsOfCard(draw: usize): i32 {
  const sheer = isSheer(spriteOf(draw));
  const climber = has(draw, ON_NEAR_SLOPE) && has(draw, IS_CHARACTER);
  return (
    CARD_ITEM |
    (sheer ? 0 : IRREGULAR) |
    (sheer && !isTinted(draw) && castsAsCard(draw) ? PLAIN : 0) |
    (has(draw, IS_TILE) ? TERRAIN_CARD : 0) |
    (climber ? CLIMBER : 0) |
    (isUprightScenery(draw) ? SCENERY : 0)
  );
}

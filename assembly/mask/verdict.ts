// Where height alone would look wrong, a verdict on two draws says which shows. It never changes a stored height.
// It is three heights: the other's pixels up to FLOOR never hide mine; mine from CLEAR up always show; the rest
// show if they are at least as high as the other's after adding BIAS.
import { halfX, halfY, isCard, isSheer, isSupplied, isWalkable, peakOf, shapeOf, widthOf } from '../art/sprite';
import { behindCrest, planeAt } from '../art/surface';
import { clamp, pair, roundUp } from '../base/math';
import { toTileX, toTileY } from '../base/projection';
import { isometric, levelZ, setting, tileHeight, tileWidth } from '../base/settings';
import {
  groundYOf,
  has,
  isDetail,
  isTerrain,
  isUprightScenery,
  levelOf,
  PASS_CARD,
  passOf,
  rankOf,
  spriteOf,
  topOf,
  xOf,
  zOf,
} from '../draws/draw';
import {
  DRAW_KEY,
  HEIGHT_SHIFT,
  HIGHER_IS_CLOSER,
  HILL,
  INSTANCE_CELL_X,
  INSTANCE_CELL_Y,
  IS_ABOVE,
  IS_BELOW,
  IS_CHARACTER,
  IS_FLYING,
  IS_TILE,
  JOINED_HIGH_X,
  JOINED_HIGH_Y,
  JOINED_LOW_X,
  JOINED_LOW_Y,
  MAX_HEIGHT,
  MAX_Z,
  NO_HEIGHT,
  ON_NEAR_SLOPE,
  ON_SLOPE,
  RANK_BLOCKS_DETAIL,
} from '../layout';

const FLOOR = 0;
const CLEAR = 2;
const BIAS = 4;
const PAIR = 8;
const VERDICT_BYTES = 16;
const REMEMBERED = 256;
const VERDICTS = memory.data(REMEMBERED * VERDICT_BYTES, 16);

/** Positions are rounded to pixels, so an anchor this far inside a footprint, in tiles, is still beside it. */
const EDGE_SLACK = 0.045;
/** On a slope with supplied heights, such as stairs, whatever is this near a walker's feet is what he stands on, px. */
const STEP_SLACK = 12;
/** Behind a crest a walker sinks as fast as he moves back. Higher ground beside him may hide this many times that. */
const SINK_LIMIT = 2.0;

/** Draws move between frames. */
export function forgetVerdicts(): void {
  memory.fill(VERDICTS, 0, REMEMBERED * VERDICT_BYTES);
}

export function verdictOn(mine: usize, other: usize): usize {
  const key = pair(i32(mine), i32(other));
  const verdict = VERDICTS + (((mine * 5 + other) >> 4) & (REMEMBERED - 1)) * VERDICT_BYTES;
  if (load<u64>(verdict, PAIR) !== key) {
    store<u64>(verdict, key, PAIR);
    judge(verdict, mine, other);
  }
  return verdict;
}

/** The lanes in which the verdict's first draw shows. */
export function shows(verdict: usize, heights: v128, otherHeights: v128): v128 {
  const clear = i16x8.ge_s(heights, v128.load16_splat(verdict, CLEAR));
  return v128.or(clear, outranks(verdict, heights, otherHeights));
}

export function outranks(verdict: usize, heights: v128, otherHeights: v128): v128 {
  const higher = i16x8.ge_s(i16x8.add_sat_s(heights, v128.load16_splat(verdict, BIAS)), otherHeights);
  return v128.or(higher, i16x8.le_s(otherHeights, v128.load16_splat(verdict, FLOOR)));
}

export function alwaysShows(verdict: usize): bool {
  return load<i16>(verdict, FLOOR) === MAX_HEIGHT;
}

function judge(verdict: usize, mine: usize, other: usize): void {
  const card = passOf(mine) >= PASS_CARD;
  const againstSolid = card && passOf(other) < PASS_CARD;
  const myKey = load<u64>(mine, DRAW_KEY);
  const otherKey = load<u64>(other, DRAW_KEY);
  const winsTie = againstSolid || myKey >= otherKey;
  setHeight(verdict + FLOOR, againstSolid ? zOf(mine) : -MAX_Z * 2);
  store<i16>(verdict, MAX_HEIGHT, CLEAR);
  store<i16>(verdict, winsTie ? 0 : -1, BIAS);
  if (privileged(mine, other)) win(verdict);
  else if (privileged(other, mine)) {
    store<i16>(verdict, NO_HEIGHT, FLOOR);
    lose(verdict);
  } else if (againstSolid && shapeOf(spriteOf(other)) === HILL) judgeHill(verdict, mine, other);
  else if (againstSolid && !isCard(spriteOf(other))) judgeBlock(verdict, mine, other);
  // Two uprights differ from their order only in the rows below their anchors, which lie on the ground.
  else if (card && !againstSolid && winsTie && isSheer(spriteOf(mine)) && isSheer(spriteOf(other))) win(verdict);
}

function privileged(a: usize, b: usize): bool {
  const levelGap = levelZ(levelOf(a)) - levelZ(levelOf(b));
  const sortGap = sortOf(a) - sortOf(b);
  if (sortOf(a) || sortOf(b)) return levelGap ? levelGap > 0 : sortGap > 0;
  if (has(a, IS_FLYING) && isTerrain(b) && !has(b, IS_FLYING)) return levelGap >= 0;
  if (levelOf(a) !== levelOf(b)) return false;
  if (rankOf(a) === RANK_BLOCKS_DETAIL && isDetail(b) && standsOnCell(a, b)) return true;
  if (!has(a, ON_NEAR_SLOPE)) return false;
  if (passOf(a) >= PASS_CARD) return isUprightScenery(b) && climbsOver(a, zOf(b));
  return shapeOf(spriteOf(b)) === HILL && distanceBehindCrest(a, b) <= 0;
}

function sortOf(draw: usize): i32 {
  return i32(has(draw, IS_ABOVE)) - i32(has(draw, IS_BELOW));
}

/** Higher reads as closer: a character is drawn over scenery that stands more than half his height below him. */
function climbsOver(draw: usize, sceneryZ: i32): bool {
  if (!setting(HIGHER_IS_CLOSER) || !has(draw, IS_CHARACTER)) return false;
  return 2 * (zOf(draw) - sceneryZ) > peakOf(spriteOf(draw));
}

function standsOnCell(draw: usize, tile: usize): bool {
  const sprite = spriteOf(draw);
  if (isCard(sprite)) return load<u64>(draw, INSTANCE_CELL_X) === load<u64>(tile, INSTANCE_CELL_X);
  const x = toTileX(xOf(draw), groundYOf(draw)) - load<i32>(tile, INSTANCE_CELL_X) - 0.5;
  const y = toTileY(xOf(draw), groundYOf(draw)) - load<i32>(tile, INSTANCE_CELL_Y) - 0.5;
  return abs(x) < halfX(sprite) + 0.5 - EDGE_SLACK && abs(y) < halfY(sprite) + 0.5 - EDGE_SLACK;
}

function distanceBehindCrest(draw: usize, hill: usize): f64 {
  return behindCrest(spriteOf(hill), xOf(draw) - xOf(hill), groundYOf(draw) - groundYOf(hill));
}

function judgeHill(verdict: usize, card: usize, hill: usize): void {
  const behind = distanceBehindCrest(card, hill);
  if (zOf(card) < zOf(hill) - 1) return;
  if (behind <= 0) win(verdict);
  else if (has(card, ON_SLOPE)) setHeight(verdict + CLEAR, zOf(card) + roundUp(behind * SINK_LIMIT));
}

/** A card is wholly in front of a box, ramp or raised tile, or wholly behind it, as its anchor is. */
function judgeBlock(verdict: usize, card: usize, block: usize): void {
  const sprite = spriteOf(block);
  const x = toTileX(xOf(card) - xOf(block), groundYOf(card) - groundYOf(block));
  const y = toTileY(xOf(card) - xOf(block), groundYOf(card) - groundYOf(block));
  const gapX = abs(x) - halfX(sprite);
  const gapY = abs(y) - halfY(sprite);
  const gap = max(0, max(gapX, gapY));

  // Feet never sink: not into what he stands on, nor into the next part of the same slope.
  const nearestX = clamp(x, -halfX(sprite), halfX(sprite));
  const nearestY = clamp(y, -halfY(sprite), halfY(sprite));
  const top = isWalkable(sprite) ? zOf(block) + planeAt(sprite, nearestX, nearestY) : f64(topOf(block));
  const sloped = has(card, ON_SLOPE) && isWalkable(sprite);
  const standsInside = gap === 0 && isWalkable(sprite) && isSupplied(sprite) && zOf(card) >= zOf(block);
  if (standsInside || zOf(card) + 2 + (sloped ? min(gap, 0.75) * tileHeight() + 1 : 0) >= top) {
    if (isSupplied(sprite)) setHeight(verdict + FLOOR, zOf(card) + (sloped ? STEP_SLACK : 3));
    else if (sloped || gap < max(0.25, widthOf(spriteOf(card)) / tileWidth() / 2)) win(verdict);
    return;
  }
  // Something that floats above his head is judged by height, but a stack of tiles acts as one.
  if (topOf(card) <= zOf(block) && !(has(block, IS_TILE) && levelOf(block) === levelOf(card))) return;

  const sideX = isometric() ? sideOf(x, gapX, block, JOINED_LOW_X, JOINED_HIGH_X) : 0;
  const sideY = sideOf(y, gapY, block, JOINED_LOW_Y, JOINED_HIGH_Y);
  // Off a side corner he is in front along one axis and behind along the other: the farther tells which he is.
  const side = sideX && (!sideY || gapX > gapY) ? sideX : sideY;
  if (side > 0) win(verdict);
  else if (side < 0) lose(verdict);
}

/** 1 in front along this axis, -1 behind, or 0. A face that lies against the next block has no front or back. */
function sideOf(offset: f64, gap: f64, block: usize, joinedLow: i32, joinedHigh: i32): i32 {
  if (gap < -EDGE_SLACK || (isometric() && gap < 1 && has(block, offset > 0 ? joinedHigh : joinedLow))) return 0;
  return offset > 0 ? 1 : -1;
}

function win(verdict: usize): void {
  store<i16>(verdict, MAX_HEIGHT, FLOOR);
}

function lose(verdict: usize): void {
  store<i16>(verdict, NO_HEIGHT, BIAS);
}

function setHeight(address: usize, z: i32): void {
  store<i16>(address, clamp(z << HEIGHT_SHIFT, NO_HEIGHT, MAX_HEIGHT));
}

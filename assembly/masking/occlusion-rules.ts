// The occlusion rules. Comparing heights alone would let a hill cut off a walker's feet, or a wall slice his shoulder.
// For each pair of overlapping draws the rules are tried in order, and the first that applies adjusts the depth test.
// They never change a stored height, so picking and lighting stay exact.
// Input: two draws. If one is a billboard and the other a solid, the billboard is the first.
// Each rule has a test of the same name in test/wasm/occlusion-rules.test.js.
import {
  halfX,
  halfY,
  isBillboard,
  isPlainUpright,
  isSupplied,
  isWalkable,
  peakOf,
  shapeOf,
  widthOf,
} from '../art/sprite';
import { behindCrest, planeAt } from '../art/surface';
import { clamp, roundUp } from '../base/math';
import { toTileX, toTileY } from '../base/projection';
import { isometric, levelZ, setting, tileHeight, tileWidth } from '../base/settings';
import {
  groundYOf,
  has,
  isDetail,
  isTerrain,
  isUprightScenery,
  levelOf,
  PASS_BILLBOARD,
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
  IS_AUTHORED,
  IS_BEDROCK,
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

// An occlusion record is three i16 heights. A pixel of the first draw shows if any of these holds:
/** The other draw's pixel is no higher than this. */
export const OCCLUSION_IGNORED_UP_TO = 0;
/** Its own pixel is at least this high. */
export const OCCLUSION_VISIBLE_FROM = 2;
/** With this added, its own pixel is at least as high as the other's. */
export const OCCLUSION_BIAS = 4;
export const OCCLUSION_BYTES = 8;

/** Positions are rounded to pixels, so an anchor this far inside a footprint still counts as beside it, tiles. */
const EDGE_TOLERANCE = 0.045;
/** A billboard whose feet are at most this far below a hill's base counts as level with it, px. */
const HILL_BASE_TOLERANCE = 1;
/** Behind a crest a walker sinks as fast as he moves back. Higher ground beside him may hide this many times that. */
const SINK_LIMIT = 2.0;
/** A billboard whose feet are at most this far below a solid's top stands on it, px. */
const TOP_TOLERANCE = 2;
/** On a slope, that tolerance grows with the distance to the solid, up to this distance, tiles. */
const SLOPE_REACH = 0.75;
/** A billboard is drawn over a top that is within half its width, or within this distance if that is more, tiles. */
const LEAST_FOOT_REACH = 0.25;
/** Supplied heights up to this far above a billboard's feet are the ground that it stands on, px. */
const FLOOR_TOLERANCE = 3;
/** The same on a slope, such as stairs, px. */
const STEP_TOLERANCE = 12;
/** A joined face is ignored for billboards within this distance, which is the box that it is joined to, tiles. */
const JOIN_REACH = 1;
/** A climber is drawn over scenery that stands more than this share of his height below him. */
const CLIMB_SHARE = 0.5;

/** Writes the occlusion record for a pair of draws. A rule returns whether it applied. */
export function applyOcclusionRules(out: usize, draw: usize, other: usize): void {
  testByHeight(out, draw, other);

  // 1. Rules that override depth, tried both ways round.
  if (overridesDepth(draw, other)) showWhole(out);
  else if (overridesDepth(other, draw)) hideWhole(out);
  else if (passOf(draw) >= PASS_BILLBOARD) applyBillboardRules(out, draw, other);
}

function applyBillboardRules(out: usize, billboard: usize, other: usize): void {
  if (passOf(other) >= PASS_BILLBOARD) {
    // 2. Against another billboard.
    nearerUprightShowsWhole(out, billboard, other);
  } else if (shapeOf(spriteOf(other)) === HILL) {
    // 3. Against a hill.
    if (belowHillGoesByHeight(billboard, other)) return;
    if (beforeCrestShowsWhole(out, billboard, other)) return;
    behindCrestSinksGradually(out, billboard, other);
  } else if (!isBillboard(spriteOf(other))) {
    // 4. Against a box, a ramp or flat art. (x, y) is the billboard's anchor, in tiles from the solid's.
    const x = toTileX(xOf(billboard) - xOf(other), groundYOf(billboard) - groundYOf(other));
    const y = toTileY(xOf(billboard) - xOf(other), groundYOf(billboard) - groundYOf(other));
    if (feetNeverSink(out, billboard, other, x, y)) return;
    if (overheadGoesByHeight(billboard, other)) return;
    anchorSideDecides(out, other, x, y);
  }
}

/** Whether `a` is drawn over `b` whatever their heights. */
function overridesDepth(a: usize, b: usize): bool {
  if (has(a, IS_ABOVE | IS_BELOW) || has(b, IS_ABOVE | IS_BELOW)) return explicitSortWins(a, b);
  if (flyerClearsTerrain(a, b)) return true;
  if (levelOf(a) !== levelOf(b)) return false;
  return entityCoversDetail(a, b) || climberCoversScenery(a, b) || solidOnNearSlopeCoversHill(a, b);
}

/**
 * The default: the higher pixel shows, and the later draw wins a tie. A solid never hides a billboard below its feet.
 */
function testByHeight(out: usize, draw: usize, other: usize): void {
  const againstSolid = passOf(draw) >= PASS_BILLBOARD && passOf(other) < PASS_BILLBOARD;
  setHeight(out + OCCLUSION_IGNORED_UP_TO, againstSolid ? zOf(draw) : -MAX_Z * 2);
  store<i16>(out, MAX_HEIGHT, OCCLUSION_VISIBLE_FROM);
  store<i16>(out, againstSolid || isSortedAfter(draw, other) ? 0 : -1, OCCLUSION_BIAS);
}

/** If either is sorted above or below, the higher level wins, and within a level the setting does. */
function explicitSortWins(a: usize, b: usize): bool {
  const levelGap = levelZ(levelOf(a)) - levelZ(levelOf(b));
  return levelGap ? levelGap > 0 : explicitSortOf(a) > explicitSortOf(b);
}

/** A flyer is drawn over the terrain of its own level and of lower ones. A map's buildings and trees are not terrain. */
function flyerClearsTerrain(a: usize, b: usize): bool {
  if (has(b, IS_AUTHORED) && !isWalkable(spriteOf(b)) && !has(b, IS_BEDROCK)) return false;
  return has(a, IS_FLYING) && isTerrain(b) && !has(b, IS_FLYING) && levelZ(levelOf(a)) >= levelZ(levelOf(b));
}

/** An entity that blocks detail is drawn over the detail tiles of the cells that it stands on. */
function entityCoversDetail(a: usize, b: usize): bool {
  return rankOf(a) === RANK_BLOCKS_DETAIL && isDetail(b) && standsOnCell(a, b);
}

/** With HIGHER_IS_CLOSER, a character on a hill's near slope is drawn over scenery that stands well below him. */
function climberCoversScenery(a: usize, b: usize): bool {
  if (!has(a, ON_NEAR_SLOPE) || !has(a, IS_CHARACTER) || passOf(a) < PASS_BILLBOARD) return false;
  return (
    setting(HIGHER_IS_CLOSER) !== 0 && isUprightScenery(b) && f64(zOf(a) - zOf(b)) > CLIMB_SHARE * peakOf(spriteOf(a))
  );
}

/** A solid on a hill's near slope, such as a house, is not buried by the ground that rises behind its anchor. */
function solidOnNearSlopeCoversHill(a: usize, b: usize): bool {
  if (!has(a, ON_NEAR_SLOPE) || passOf(a) >= PASS_BILLBOARD) return false;
  return shapeOf(spriteOf(b)) === HILL && distanceBehindCrest(a, b) <= 0;
}

/** Heights disagree with the order of two uprights only in the rows below their anchors, which lie on the ground. */
function nearerUprightShowsWhole(out: usize, billboard: usize, other: usize): void {
  // One that blocks detail is sorted after all the others, wherever it stands.
  const isNearer = isSortedAfter(billboard, other) && groundYOf(billboard) >= groundYOf(other);
  if (isNearer && isPlainUpright(spriteOf(billboard)) && isPlainUpright(spriteOf(other))) showWhole(out);
}

/** A billboard below a hill's base is not on that hill or beside it, so heights decide. */
function belowHillGoesByHeight(billboard: usize, hill: usize): bool {
  return zOf(billboard) < zOf(hill) - HILL_BASE_TOLERANCE;
}

/** A hill hides nothing of a billboard that stands in front of its crest. */
function beforeCrestShowsWhole(out: usize, billboard: usize, hill: usize): bool {
  if (distanceBehindCrest(billboard, hill) > 0) return false;
  showWhole(out);
  return true;
}

/** Just behind the crest only the feet are hidden, even where the ridge is higher beside them. */
function behindCrestSinksGradually(out: usize, billboard: usize, hill: usize): void {
  if (!has(billboard, ON_SLOPE)) return;
  setHeight(out + OCCLUSION_VISIBLE_FROM, zOf(billboard) + roundUp(distanceBehindCrest(billboard, hill) * SINK_LIMIT));
}

/** A billboard's feet are hidden neither by the solid that it stands on nor by the next part of the same slope. */
function feetNeverSink(out: usize, billboard: usize, solid: usize, x: f64, y: f64): bool {
  const sprite = spriteOf(solid);
  const gap = max(0, max(abs(x) - halfX(sprite), abs(y) - halfY(sprite)));
  const nearestX = clamp(x, -halfX(sprite), halfX(sprite));
  const nearestY = clamp(y, -halfY(sprite), halfY(sprite));
  const top = isWalkable(sprite) ? zOf(solid) + planeAt(sprite, nearestX, nearestY) : f64(topOf(solid));
  const sloped = has(billboard, ON_SLOPE) && isWalkable(sprite);
  const standsInside = gap === 0 && isWalkable(sprite) && isSupplied(sprite) && zOf(billboard) >= zOf(solid);
  const slopeRise = sloped ? min(gap, SLOPE_REACH) * tileHeight() + 1 : 0;
  if (!standsInside && !(zOf(billboard) + TOP_TOLERANCE + slopeRise >= top)) return false;

  if (isSupplied(sprite)) {
    setHeight(out + OCCLUSION_IGNORED_UP_TO, zOf(billboard) + (sloped ? STEP_TOLERANCE : FLOOR_TOLERANCE));
  } else if (sloped || gap < max(LEAST_FOOT_REACH, widthOf(spriteOf(billboard)) / tileWidth() / 2)) {
    showWhole(out);
  }
  return true;
}

/**
 * Heights decide against a solid wholly above a billboard, unless it is in a stack of tiles, which acts as one solid.
 */
function overheadGoesByHeight(billboard: usize, solid: usize): bool {
  return topOf(billboard) <= zOf(solid) && !(has(solid, IS_TILE) && levelOf(solid) === levelOf(billboard));
}

/** A billboard is wholly in front of a solid if its anchor is, and wholly behind it if its anchor is. */
function anchorSideDecides(out: usize, solid: usize, x: f64, y: f64): void {
  const gapX = abs(x) - halfX(spriteOf(solid));
  const gapY = abs(y) - halfY(spriteOf(solid));
  const sideX = isometric() ? sideOf(x, gapX, solid, JOINED_LOW_X, JOINED_HIGH_X) : 0;
  const sideY = sideOf(y, gapY, solid, JOINED_LOW_Y, JOINED_HIGH_Y);
  // Off a side corner it is in front along one axis and behind along the other. The axis with the greater gap decides.
  const side = sideX && (!sideY || gapX > gapY) ? sideX : sideY;
  if (side > 0) showWhole(out);
  else if (side < 0) hideAboveIgnored(out);
}

/** 1 in front along this axis, -1 behind, or 0. A face that lies against the next solid has no front or back. */
function sideOf(offset: f64, gap: f64, solid: usize, joinedLow: i32, joinedHigh: i32): i32 {
  if (gap < -EDGE_TOLERANCE) return 0;
  if (isometric() && gap < JOIN_REACH && has(solid, offset > 0 ? joinedHigh : joinedLow)) return 0;
  return offset > 0 ? 1 : -1;
}

function isSortedAfter(draw: usize, other: usize): bool {
  return load<u64>(draw, DRAW_KEY) >= load<u64>(other, DRAW_KEY);
}

function explicitSortOf(draw: usize): i32 {
  return i32(has(draw, IS_ABOVE)) - i32(has(draw, IS_BELOW));
}

function standsOnCell(draw: usize, tile: usize): bool {
  const sprite = spriteOf(draw);
  if (isBillboard(sprite)) return load<u64>(draw, INSTANCE_CELL_X) === load<u64>(tile, INSTANCE_CELL_X);
  const x = toTileX(xOf(draw), groundYOf(draw)) - load<i32>(tile, INSTANCE_CELL_X) - 0.5;
  const y = toTileY(xOf(draw), groundYOf(draw)) - load<i32>(tile, INSTANCE_CELL_Y) - 0.5;
  return abs(x) < halfX(sprite) + 0.5 - EDGE_TOLERANCE && abs(y) < halfY(sprite) + 0.5 - EDGE_TOLERANCE;
}

function distanceBehindCrest(draw: usize, hill: usize): f64 {
  return behindCrest(spriteOf(hill), xOf(draw) - xOf(hill), groundYOf(draw) - groundYOf(hill));
}

function showWhole(out: usize): void {
  store<i16>(out, MAX_HEIGHT, OCCLUSION_IGNORED_UP_TO);
}

function hideWhole(out: usize): void {
  store<i16>(out, NO_HEIGHT, OCCLUSION_IGNORED_UP_TO);
  hideAboveIgnored(out);
}

/** Every pixel of the other draw that is above OCCLUSION_IGNORED_UP_TO hides this one. */
function hideAboveIgnored(out: usize): void {
  store<i16>(out, NO_HEIGHT, OCCLUSION_BIAS);
}

function setHeight(address: usize, z: i32): void {
  store<i16>(address, clamp(z << HEIGHT_SHIFT, NO_HEIGHT, MAX_HEIGHT));
}

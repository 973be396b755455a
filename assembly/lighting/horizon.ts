// A lamp's horizon map: for each direction and distance along the ground, the steepest blocked line of sight.
// Input: the draws that block the lamp. Walls that are hidden or out of view are among them.
// Lanes: the i16 slopes of eight adjacent directions.
//
// Distance is |x| + |y| on the ground without foreshortening, and direction is the position round that diamond. Both
// are consistent along any ray, which is enough, and neither needs a square root or an arc tangent.
import {
  anchorX,
  anchorY,
  columnAt,
  columnBottom,
  columnTop,
  halfX,
  halfY,
  hasWings,
  heightAt,
  isBillboard,
  isWalkable,
  peakOf,
  profile,
  shapeOf,
  widthOf,
} from '../art/sprite';
import { planeAt, profileAt } from '../art/surface';
import { fillHeights } from '../base/lanes';
import { clamp, mix, pair, round, roundDown, roundUp } from '../base/math';
import { toPixelX, toPixelY, toTileX, toTileY } from '../base/projection';
import { levelZ, tileHeight, tileWidth } from '../base/settings';
import { groundYOf, has, levelOf, serialOf, shadowOf, xOf, zOf } from '../draws/draw';
import {
  COLUMN_BACK,
  COLUMN_FRONT,
  FLAT,
  HEIGHT_SHIFT,
  HILL,
  IS_TILE,
  LAMP_FLOOR,
  LAMP_GROUND_Y,
  LAMP_RADIUS,
  LAMP_X,
  LAMP_Z,
  MAX_HEIGHT,
  NO_HEIGHT,
  SPRITE_REACH,
} from '../layout';

export const DIRECTION_SHIFT = 9;
export const DIRECTIONS = 1 << DIRECTION_SHIFT;
export const DISTANCES = 128;
/** A horizon map is its slopes, as i16 by distance and then direction, followed by two f64 values of its lamp. */
const SLOPES_BYTES = DIRECTIONS * DISTANCES * 2;
const HORIZON_LAMP_Z = SLOPES_BYTES;
const HORIZON_DISTANCE_SCALE = SLOPES_BYTES + 8;
export const HORIZON_BYTES = SLOPES_BYTES + 16;
/** A slope of one, as stored. */
export const SLOPE_UNIT = 1024;
/** A shadow starts this far behind its caster, px, so that the lit face is not in it. */
const SETBACK = 2.5;
/** The shade beyond a top's far edge starts this far before it, and this far under it, px. */
const EDGE_LEAD = 1.5;
const EDGE_DROP = 3.0;
/** A billboard this near the lamp is taken to be its post or carrier, and does not block it, px. */
const HOLDER_DISTANCE = 10.0;
const HILL_SAMPLE = 6;
/** Columns whose backs are this near each other are of one wing, px. */
const WING_TOLERANCE = 6.0;

/** The view foreshortens the ground along y. Multiplying by this undoes it. */
export function groundAspect(): f64 {
  return tileWidth() / tileHeight();
}

export function distanceScaleOf(lamp: usize): f64 {
  return (DISTANCES - 1) / (load<i32>(lamp, LAMP_RADIUS) * Math.SQRT2);
}

export function blocksLamp(draw: usize, lamp: usize): bool {
  const sprite = shadowOf(draw);
  if (!sprite || shapeOf(sprite) === FLAT) return false;
  // A billboard faces the lamp, so none of it is nearer than its anchor.
  if (!standsWithin(draw, lamp, isBillboard(sprite) ? 0 : load<i32>(sprite, SPRITE_REACH) * 2)) return false;
  // A horizon map cannot let light under a blocker, so anything above the lamp is ignored, except in a stack of tiles.
  const stacked = has(draw, IS_TILE) && levelZ(levelOf(draw)) <= load<i32>(lamp, LAMP_Z);
  return (stacked || zOf(draw) < load<i32>(lamp, LAMP_Z)) && zOf(draw) + peakOf(sprite) > load<i32>(lamp, LAMP_FLOOR);
}

/** Whether a draw's anchor is no farther from the lamp, along the ground, than its radius and this much more. */
function standsWithin(draw: usize, lamp: usize, margin: i32): bool {
  const reach = f64(load<i32>(lamp, LAMP_RADIUS) + margin);
  const x = f64(xOf(draw) - load<i32>(lamp, LAMP_X));
  if (abs(x) > reach) return false;
  const y = f64(groundYOf(draw) - load<i32>(lamp, LAMP_GROUND_Y)) * groundAspect();
  return x * x + y * y <= reach * reach;
}

/** Hashes everything that a horizon map reads from a draw. Sway is left out, so wind redraws no lamp. */
export function hashOfBlocker(draw: usize): u64 {
  return mix(mix(pair(serialOf(shadowOf(draw)), zOf(draw)), 0), pair(xOf(draw), groundYOf(draw)));
}

export function beginHorizon(horizon: usize, lamp: usize): void {
  store<f64>(horizon, load<i32>(lamp, LAMP_Z), HORIZON_LAMP_Z);
  store<f64>(horizon, distanceScaleOf(lamp), HORIZON_DISTANCE_SCALE);
  fillHeights(horizon, DIRECTIONS * DISTANCES);
}

export function addToHorizon(horizon: usize, draw: usize, lamp: usize): void {
  const x = f64(xOf(draw) - load<i32>(lamp, LAMP_X));
  const y = f64(groundYOf(draw) - load<i32>(lamp, LAMP_GROUND_Y));
  const sprite = shadowOf(draw);
  if (isBillboard(sprite)) addBillboard(horizon, sprite, x, y * groundAspect(), zOf(draw));
  else if (shapeOf(sprite) === HILL) addHill(horizon, sprite, x, y, zOf(draw));
  else if (hasWings(sprite)) addWings(horizon, sprite, x, y, zOf(draw));
  else addFootprint(horizon, sprite, x, y, zOf(draw), halfX(sprite), halfY(sprite));
}

/** What blocks the view at one distance blocks it at all greater ones. */
export function finishHorizon(horizon: usize): void {
  for (let at = horizon + DIRECTIONS * 2; at < horizon + SLOPES_BYTES; at += 16) {
    v128.store(at, i16x8.max_s(v128.load(at), v128.load(at - DIRECTIONS * 2)));
  }
}

/**
 * A billboard turns to face the lamp. Columns that start most of the way up to it, such as a tree's crown, let light
 * under.
 */
function addBillboard(horizon: usize, sprite: usize, x: f64, y: f64, z: f64): void {
  const distance = sqrt(x * x + y * y);
  if (distance < HOLDER_DISTANCE) return;
  const lampZ = load<f64>(horizon, HORIZON_LAMP_Z);
  const acrossX = (y > 0 ? y : -y) / distance;
  const acrossY = (y > 0 ? -x : x) / distance;
  for (let i = 0; i < widthOf(sprite); i += 2) {
    const column = columnAt(sprite, i);
    if (!columnBottom(column) || anchorY(sprite) - columnBottom(column) >= 0.6 * (lampZ - z)) continue;
    const offset = f64(i - anchorX(sprite));
    const top = z + anchorY(sprite) - columnTop(column);
    addWall(horizon, x + acrossX * offset, y + acrossY * offset, acrossX * 2, acrossY * 2, top, top, false);
  }
}

function addHill(horizon: usize, sprite: usize, x: f64, y: f64, z: f64): void {
  for (let i = 0; i < widthOf(sprite); i += HILL_SAMPLE) {
    const column = columnAt(sprite, i);
    for (
      let groundY = profile(column, COLUMN_BACK);
      groundY < profile(column, COLUMN_FRONT);
      groundY += HILL_SAMPLE / 2
    ) {
      // Sunk a little, or the slope would shade itself between samples.
      const top = z + profileAt(column, groundY) - 2 * HILL_SAMPLE;
      if (!(top > z)) continue;
      const sampleX = x + i - anchorX(sprite);
      const sampleY = (y + groundY - anchorY(sprite)) * groundAspect();
      addWall(horizon, sampleX - HILL_SAMPLE / 2, sampleY, HILL_SAMPLE, 0, top, top, false);
      addWall(horizon, sampleX, sampleY - HILL_SAMPLE / 2, 0, HILL_SAMPLE, top, top, false);
    }
  }
}

/** Adds a rectangle for each run of columns whose walls stand on the same lines. */
function addWings(horizon: usize, sprite: usize, x: f64, y: f64, z: f64): void {
  let start = 0;
  let front = 0.0;
  let back = 0.0;
  for (let i = 0; i <= widthOf(sprite); i++) {
    const column = columnAt(sprite, i);
    let row = i < widthOf(sprite) ? columnBottom(column) - 1 : -1;
    const ownBack = row < 0 ? 0 : profile(column, COLUMN_BACK);
    while (row > 0 && heightAt(sprite, i, row) <= 0) row--;
    const ownFront = row < 0 ? 0 : f64(row + 1 + (heightAt(sprite, i, row) >> HEIGHT_SHIFT));
    if (row >= 0 && abs(ownFront - front) < 2 && abs(ownBack - back) < WING_TOLERANCE) continue;
    if (front > back) {
      const middleX = x + f64(start + i) / 2 - anchorX(sprite);
      const middleY = y + (front + back) / 2 - anchorY(sprite);
      addFootprint(
        horizon,
        sprite,
        middleX,
        middleY,
        z,
        f64(i - start) / 2 / tileWidth(),
        (front - back) / 2 / tileHeight(),
      );
    }
    start = i;
    front = ownFront;
    back = min(ownBack, max(0, front - 1));
  }
}

/** `reachX` and `reachY` are half its sides, in tiles. */
function addFootprint(horizon: usize, sprite: usize, x: f64, y: f64, z: f64, reachX: f64, reachY: f64): void {
  const inside = abs(toTileX(x, y)) < reachX && abs(toTileY(x, y)) < reachY;
  if (inside && !isWalkable(sprite)) return;
  let fromX = -reachX;
  let fromY = -reachY;
  for (let side = 0; side < 4; side++) {
    const toX = side & 1 ? fromX : -fromX;
    const toY = side & 1 ? -fromY : fromY;
    addWall(
      horizon,
      x + toPixelX(fromX, fromY),
      (y + toPixelY(fromX, fromY)) * groundAspect(),
      toPixelX(toX - fromX, toY - fromY),
      toPixelY(toX - fromX, toY - fromY) * groundAspect(),
      z + planeAt(sprite, fromX, fromY),
      z + planeAt(sprite, toX, toY),
      true,
    );
    fromX = toX;
    fromY = toY;
  }
}

/**
 * A wall from (x, y) along (alongX, alongY), with the height of its top at each end. A solid's go round it clockwise.
 */
function addWall(
  horizon: usize,
  x: f64,
  y: f64,
  alongX: f64,
  alongY: f64,
  startTop: f64,
  endTop: f64,
  ofSolid: bool,
): void {
  const turn = x * alongY - y * alongX;
  if (abs(turn) < 0.001) return;
  const lampZ = load<f64>(horizon, HORIZON_LAMP_Z);
  const distanceScale = load<f64>(horizon, HORIZON_DISTANCE_SCALE);
  const start = round(directionOf(x, y));
  const end = round(directionOf(x + alongX, y + alongY));
  const first = turn > 0 ? start : end;
  const count = ((turn > 0 ? end : start) - first) & (DIRECTIONS - 1);
  let before = shareAlong(first, x, y, alongX, alongY);
  for (let direction = first; direction < first + count; direction++) {
    const after = shareAlong(direction + 1, x, y, alongX, alongY);
    const nearSide = abs(x + alongX * before) + abs(y + alongY * before);
    const distance = max(nearSide, abs(x + alongX * after) + abs(y + alongY * after));
    const top = startTop + (endTop - startTop) * after - 1;
    before = after;
    // Past the far edge of a top that the lamp looks down on there is no lit face, and shade starts at once.
    const isFarEdge = ofSolid && turn > 0 && top < lampZ;
    raiseSlope(
      horizon,
      direction,
      roundUp((distance + (isFarEdge ? 0 : SETBACK)) * distanceScale),
      (top - lampZ) / distance,
    );
    if (!isFarEdge) continue;
    // The step that holds the edge gets a line that passes under the top.
    const step = roundDown(max(0, min(nearSide, distance) - EDGE_LEAD) * distanceScale);
    if (step) raiseSlope(horizon, direction, step, ((top - EDGE_DROP - lampZ) * distanceScale) / step);
  }
}

function raiseSlope(horizon: usize, direction: i32, step: i32, slope: f64): void {
  if (step >= DISTANCES) return;
  const at = horizon + (((step << DIRECTION_SHIFT) + (direction & (DIRECTIONS - 1))) << 1);
  store<i16>(at, max<i32>(load<i16>(at), round(clamp<f64>(slope * SLOPE_UNIT, NO_HEIGHT, MAX_HEIGHT))));
}

export function directionOf(x: f64, y: f64): f64 {
  const across = x / (abs(x) + abs(y));
  return (y < 0 ? 3 + across : 1 - across) * (DIRECTIONS / 4);
}

/** How far along the wall, 0 to 1, the ray in this direction meets it. */
function shareAlong(direction: i32, x: f64, y: f64, alongX: f64, alongY: f64): f64 {
  const quarters = f64(direction & (DIRECTIONS - 1)) / (DIRECTIONS / 4);
  const rayX = abs(quarters - 2) - 1;
  const rayY = quarters < 2 ? 1 - abs(rayX) : abs(rayX) - 1;
  const share = (x * rayY - y * rayX) / (rayX * alongY - rayY * alongX);
  return F64.isNaN(share) ? 0 : clamp<f64>(share, 0, 1);
}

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
  profile,
  shapeOf,
  widthOf,
} from '../art/sprite';
import { planeAt, profileAt } from '../art/surface';
import { reallocate } from '../base/heap';
import { fillHeights } from '../base/lanes';
import { clamp, round, roundDown, roundUp } from '../base/math';
import { toPixelX, toPixelY, toTileX, toTileY } from '../base/projection';
import { tileHeight, tileWidth } from '../base/settings';
import { groundYOf, shadowOf, xOf, zOf } from '../draws/draw';
import {
  COLUMN_BACK,
  COLUMN_FRONT,
  HEIGHT_SHIFT,
  HILL,
  LAMP_GROUND_Y,
  LAMP_X,
  LAMP_Z,
  MAX_HEIGHT,
  NO_HEIGHT,
} from '../layout';
import { aspectOf, LAMP_DIRECTION_BITS, LAMP_LAST_STEP, LAMP_SCALE_X, LAMP_STEP_SCALE } from './lamp-record';

/** A slope of one, as stored. A map is i16 slopes, by distance and then direction. */
const SLOPE_UNIT = 2048;
/** A billboard's shadow starts this far behind it, px, so that it is not in it. A solid's walls are lit from in front. */
const SETBACK = 2.5;
/** The shade beyond a top's far edge starts this far before it, and this far under it, px. */
const EDGE_LEAD = 1.5;
const EDGE_DROP = 3.0;
/** A billboard this near the lamp is taken to be its post or carrier, and does not block it, px. */
export const HOLDER_DISTANCE = 10.0;
const HILL_SAMPLE = 6;
/** Columns whose backs are this near each other are of one wing, px. */
const WING_TOLERANCE = 6.0;

// The map that is being built, and its lamp.
let lamp: usize = 0;
let horizon: usize = 0;
let directions = 0;
let steps = 0;
let stepsPerPixel = 0.0;
let lampZ = 0.0;
let aspect = 0.0;

/** Allocates an empty map. */
export function beginHorizon(ofLamp: usize): usize {
  lamp = ofLamp;
  directions = 1 << load<i16>(lamp, LAMP_DIRECTION_BITS);
  steps = load<i16>(lamp, LAMP_LAST_STEP) + 1;
  stepsPerPixel = f64(i32(load<i16>(lamp, LAMP_SCALE_X)) * load<i16>(lamp, LAMP_STEP_SCALE)) / 0x400000;
  lampZ = load<i32>(lamp, LAMP_Z);
  aspect = aspectOf(lamp);
  horizon = reallocate(0, (directions * steps) << 1);
  fillHeights(horizon, directions * steps);
  return horizon;
}

/** A billboard casts with a `share` of its height. */
export function addToHorizon(draw: usize, share: f64): void {
  const x = f64(xOf(draw) - load<i32>(lamp, LAMP_X));
  const y = f64(groundYOf(draw) - load<i32>(lamp, LAMP_GROUND_Y));
  const sprite = shadowOf(draw);
  if (isBillboard(sprite)) addBillboard(sprite, x, y * aspect, zOf(draw), share);
  else if (shapeOf(sprite) === HILL) addHill(sprite, x, y, zOf(draw));
  else if (hasWings(sprite)) addWings(sprite, x, y, zOf(draw));
  else addFootprint(sprite, x, y, zOf(draw), halfX(sprite), halfY(sprite));
}

/** What blocks the view at one distance blocks it at all greater ones. */
export function finishHorizon(): void {
  const stride = directions << 1;
  const end = horizon + steps * stride;
  for (let at = horizon + stride; at < end; at += 16)
    v128.store(at, i16x8.max_s(v128.load(at), v128.load(at - stride)));
}

/**
 * A billboard turns to face the lamp. Columns that start most of the way up to it, such as a tree's crown, let light
 * under.
 */
function addBillboard(sprite: usize, x: f64, y: f64, z: f64, share: f64): void {
  const distance = sqrt(x * x + y * y);
  if (distance < HOLDER_DISTANCE) return;
  const acrossX = (y > 0 ? y : -y) / distance;
  const acrossY = (y > 0 ? -x : x) / distance;
  for (let i = 0; i < widthOf(sprite); i += 2) {
    const column = columnAt(sprite, i);
    if (!columnBottom(column) || anchorY(sprite) - columnBottom(column) >= 0.6 * (lampZ - z)) continue;
    const offset = f64(i - anchorX(sprite));
    const top = z + (anchorY(sprite) - columnTop(column)) * share;
    addWall(x + acrossX * offset, y + acrossY * offset, acrossX * 2, acrossY * 2, top, top, false);
  }
}

function addHill(sprite: usize, x: f64, y: f64, z: f64): void {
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
      const sampleY = (y + groundY - anchorY(sprite)) * aspect;
      addWall(sampleX - HILL_SAMPLE / 2, sampleY, HILL_SAMPLE, 0, top, top, false);
      addWall(sampleX, sampleY - HILL_SAMPLE / 2, 0, HILL_SAMPLE, top, top, false);
    }
  }
}

/** Adds a rectangle for each run of columns whose walls stand on the same lines. */
function addWings(sprite: usize, x: f64, y: f64, z: f64): void {
  let start = 0;
  let front = 0.0;
  let back = 0.0;
  for (let i = 0; i <= widthOf(sprite); i++) {
    const column = columnAt(sprite, min(i, widthOf(sprite) - 1));
    let row = i < widthOf(sprite) ? columnBottom(column) - 1 : -1;
    const ownBack = row < 0 ? 0 : profile(column, COLUMN_BACK);
    while (row > 0 && heightAt(sprite, i, row) <= 0) row--;
    const ownFront = row < 0 ? 0 : f64(row + 1 + (heightAt(sprite, i, row) >> HEIGHT_SHIFT));
    if (row >= 0 && abs(ownFront - front) < 2 && abs(ownBack - back) < WING_TOLERANCE) continue;
    if (front > back) {
      const middleX = x + f64(start + i) / 2 - anchorX(sprite);
      const middleY = y + (front + back) / 2 - anchorY(sprite);
      addFootprint(sprite, middleX, middleY, z, f64(i - start) / 2 / tileWidth(), (front - back) / 2 / tileHeight());
    }
    start = i;
    front = ownFront;
    back = min(ownBack, max(0, front - 1));
  }
}

/** `reachX` and `reachY` are half its sides, in tiles. */
function addFootprint(sprite: usize, x: f64, y: f64, z: f64, reachX: f64, reachY: f64): void {
  const inside = abs(toTileX(x, y)) < reachX && abs(toTileY(x, y)) < reachY;
  if (inside && !isWalkable(sprite)) return;
  let fromX = -reachX;
  let fromY = -reachY;
  for (let side = 0; side < 4; side++) {
    const toX = side & 1 ? fromX : -fromX;
    const toY = side & 1 ? -fromY : fromY;
    addWall(
      x + toPixelX(fromX, fromY),
      (y + toPixelY(fromX, fromY)) * aspect,
      toPixelX(toX - fromX, toY - fromY),
      toPixelY(toX - fromX, toY - fromY) * aspect,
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
function addWall(x: f64, y: f64, alongX: f64, alongY: f64, startTop: f64, endTop: f64, ofSolid: bool): void {
  const turn = x * alongY - y * alongX;
  if (abs(turn) < 0.001) return;
  const start = round(directionOf(x, y));
  const end = round(directionOf(x + alongX, y + alongY));
  const first = turn > 0 ? start : end;
  const count = ((turn > 0 ? end : start) - first) & (directions - 1);
  let before = shareAlong(first, x, y, alongX, alongY);
  for (let direction = first; direction < first + count; direction++) {
    const after = shareAlong(direction + 1, x, y, alongX, alongY);
    const nearSide = abs(x + alongX * before) + abs(y + alongY * before);
    const distance = max(nearSide, abs(x + alongX * after) + abs(y + alongY * after));
    const top = startTop + (endTop - startTop) * after - 1;
    before = after;
    // Past the far edge of a top that the lamp looks down on there is no lit face, and shade starts at once.
    const isFarEdge = ofSolid && turn > 0 && top < lampZ;
    raiseSlope(direction, roundUp((distance + (ofSolid ? 0 : SETBACK)) * stepsPerPixel), (top - lampZ) / distance);
    if (!isFarEdge) continue;
    // The step that holds the edge gets a line that passes under the top.
    const step = roundDown(max(0, min(nearSide, distance) - EDGE_LEAD) * stepsPerPixel);
    if (step) raiseSlope(direction, step, ((top - EDGE_DROP - lampZ) * stepsPerPixel) / step);
  }
}

function raiseSlope(direction: i32, step: i32, slope: f64): void {
  if (step >= steps) return;
  const at = horizon + ((step * directions + (direction & (directions - 1))) << 1);
  store<i16>(at, max<i32>(load<i16>(at), round(clamp<f64>(slope * SLOPE_UNIT, NO_HEIGHT, MAX_HEIGHT))));
}

function directionOf(x: f64, y: f64): f64 {
  const across = x / (abs(x) + abs(y));
  return (y < 0 ? 3 + across : 1 - across) * (directions >> 2);
}

/** How far along the wall, 0 to 1, the ray in this direction meets it. */
function shareAlong(direction: i32, x: f64, y: f64, alongX: f64, alongY: f64): f64 {
  const quarters = f64(direction & (directions - 1)) / (directions >> 2);
  const rayX = abs(quarters - 2) - 1;
  const rayY = quarters < 2 ? 1 - abs(rayX) : abs(rayX) - 1;
  const share = (x * rayY - y * rayX) / (rayX * alongY - rayY * alongX);
  return F64.isNaN(share) ? 0 : clamp<f64>(share, 0, 1);
}

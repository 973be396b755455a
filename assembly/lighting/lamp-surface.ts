// Finds where each pixel of a group stands and which way it faces, for the lamps.
// Input: a group's heights and owners. Lanes: eight pixels, as i16.
import { halfX, halfY, isBillboard, isBoxOrRamp, isSupplied, isWalkable, peakOf, shapeOf } from '../art/sprite';
import { WITH_EFFECTS } from '../base/build';
import { any, choose, isOdd, laneIndices, lastLane, ONE, scale, splat, storeWhere } from '../base/lanes';
import { clamp, round } from '../base/math';
import { toPixelX, toPixelY } from '../base/projection';
import { isometric, setting } from '../base/settings';
import { groundYOf, serialOf, spriteOf, xOf, zOf } from '../draws/draw';
import { BOX, FLAT, HEIGHT_SHIFT, LOD, SPRITE_TOP } from '../layout';
import { ownerDraw } from '../patch/patch';
import { wallOffset } from './lamp-damage';
import { groundAspect } from './lamp-record';

export const SURFACE_X = 0; // on the ground, px from an origin
export const SURFACE_Y = 16;
export const SURFACE_Z = 32; // px
export const SURFACE_TOP = 48; // a factor: how much it faces up. The rest is a side, which these describe:
export const SURFACE_NORMAL_X = 64; // a unit is half of ONE
export const SURFACE_NORMAL_Y = 80;
export const SURFACE_EDGE_ON = 96; // its share of a lamp that is edge on to it, where FULL_SIDE is all
export const SURFACE_UNDER_TOP = 112; // px from it up to the top whose light it shares
export const SURFACE_BYTES = 128;
export const SURFACE = memory.data(SURFACE_BYTES + 16, 16);
const OWNERS = SURFACE + SURFACE_BYTES;
export const FULL_SIDE = 8191;
const UNIT = 16384;
const DIAGONAL = 11585;
/** A billboard faces the viewer only this much, so that a lamp behind it still gives it two fifths of its light. */
const BILLBOARD_NORMAL = 4915;

// The last box or ramp that was lit. Lengths are px.
let boxSerial = 0;
let rise = 0;
/** Its front corner, from its anchor. */
let cornerX = 0;
let cornerY = 0;
/** How far its front edges go back for each pixel across, in 8192ths. */
let edgeSlope = 0;
let isPainted = false;
/** The distance over which one face turns into the next. */
let blend = 1;

/** Lanes of ground that faces up, from a point of the picture. */
export function setLevelSurface(heights: v128): void {
  const z = i16x8.shr_s(heights, HEIGHT_SHIFT);
  v128.store(SURFACE, i16x8.shl(laneIndices(), setting(LOD)), SURFACE_X);
  v128.store(SURFACE, z, SURFACE_Y);
  v128.store(SURFACE, z, SURFACE_Z);
  v128.store(SURFACE, splat(ONE), SURFACE_TOP);
}

/** Lanes on a vertical line at a billboard's anchor, which is (x, y) from the origin. */
export function setBillboardSurface(lanes: v128, heights: v128, x: i32, y: i32): void {
  storeWhere(SURFACE + SURFACE_X, lanes, splat(x));
  setFacing(lanes, splat(0), splat(0), BILLBOARD_NORMAL, splat(FULL_SIDE));
  setPlace(lanes, splat(y), i16x8.shr_s(heights, HEIGHT_SHIFT));
}

export function setPointSurface(heights: v128, x: v128, y: v128): void {
  v128.store(SURFACE, x, SURFACE_X);
  setPlace(splat(-1), y, i16x8.shr_s(heights, HEIGHT_SHIFT));
  setFacing(splat(-1), splat(0), splat(0), 0, splat(FULL_SIDE));
}

/** Any group. The origin is its first pixel, in the world's pixels. */
export function setSurface(heights: v128, owners: v128, originX: i32, originY: i32): void {
  setLevelSurface(heights);
  setFacing(splat(-1), splat(ONE), splat(0), 0, splat(0));
  v128.store(SURFACE, splat(0), SURFACE_UNDER_TOP);
  v128.store(OWNERS, owners);
  // An owner with neither hint is flat.
  let rest = i16x8.shr_s(v128.or(owners, i16x8.shl(owners, 1)), 15);
  while (any(rest)) {
    const owner = load<u16>(OWNERS + (lastLane(rest) << 1));
    const lanes = i16x8.eq(owners, splat(owner));
    const draw = ownerDraw(owner);
    const sprite = spriteOf(draw);
    const x = xOf(draw) - originX;
    const y = groundYOf(draw) - originY;
    rest = v128.andnot(rest, lanes);
    if (isBillboard(sprite)) setBillboardSurface(lanes, heights, x, y);
    else if (isBoxOrRamp(sprite)) setBoxSurface(lanes, heights, sprite, x, y, zOf(draw));
    // A slope faces whatever lamp can see it.
    else if (shapeOf(sprite) !== FLAT) setFacing(lanes, splat(0), splat(0), 0, splat(FULL_SIDE));
  }
}

function describeBox(sprite: usize): void {
  if (WITH_EFFECTS) boxSerial = serialOf(sprite);
  rise = round(load<f64>(sprite, SPRITE_TOP));
  cornerX = round(toPixelX(halfX(sprite), halfY(sprite)));
  cornerY = round(toPixelY(halfX(sprite), halfY(sprite)));
  // The heights of a painted building follow its outline, column by column, and light would show every step of it.
  // So it is lit as a plain box, whose walls turn gradually into each other and into its roof.
  isPainted = shapeOf(sprite) === BOX && !isWalkable(sprite) && !isSupplied(sprite) && peakOf(sprite) > rise + 2;
  blend = isPainted ? clamp(rise >> 1, 1, 64) : 1;
  edgeSlope = min(round(8192 / groundAspect()), ONE);
}

function setBoxSurface(lanes: v128, heights: v128, sprite: usize, x: i32, y: i32, base: i32): void {
  if (!WITH_EFFECTS || serialOf(sprite) !== boxSerial) describeBox(sprite);
  const top = base + rise;
  const across = isometric() ? i16x8.sub(v128.load(SURFACE, SURFACE_X), splat(x + cornerX)) : splat(0);
  let z = i16x8.shr_s(heights, HEIGHT_SHIFT);
  let isWall = isOdd(heights);
  let facesUp = v128.andnot(splat(shapeOf(sprite) === BOX ? ONE : 0), isWall);
  if (isWalkable(sprite)) {
    // What stands on a deck may face any way.
    isWall = v128.and(isWall, i16x8.le_s(z, splat(top)));
  } else if (isPainted) {
    const back = scale(i16x8.shl(i16x8.abs(across), 2), splat(edgeSlope));
    const onWall = i16x8.sub(splat(y + cornerY), back);
    z = i16x8.min_s(i16x8.max_s(onWall, splat(base)), splat(top));
    facesUp = i16x8.mul(i16x8.max_s(i16x8.sub(z, splat(top - blend)), splat(0)), splat(ONE / blend));
    storeWhere(SURFACE + SURFACE_UNDER_TOP, lanes, i16x8.sub(splat(top), z));
    isWall = splat(-1);
  }
  // In half pixels, so that the corner lies between two columns.
  const turn = 2 * blend - 1;
  const side = i16x8.min_s(i16x8.max_s(v128.or(i16x8.shl(across, 1), splat(1)), splat(-turn)), splat(turn));
  const normalX = i16x8.mul(side, splat(isometric() ? DIAGONAL / turn : 0));
  setFacing(lanes, facesUp, normalX, isometric() ? DIAGONAL : UNIT, choose(isWall, splat(0), splat(3 * FULL_SIDE)));
  setPlace(lanes, i16x8.add(z, v128.and(isWall, splat(wallOffset()))), z);
}

function setPlace(lanes: v128, y: v128, z: v128): void {
  storeWhere(SURFACE + SURFACE_Y, lanes, y);
  storeWhere(SURFACE + SURFACE_Z, lanes, z);
}

function setFacing(lanes: v128, facesUp: v128, normalX: v128, normalY: i32, edgeOn: v128): void {
  storeWhere(SURFACE + SURFACE_TOP, lanes, facesUp);
  storeWhere(SURFACE + SURFACE_NORMAL_X, lanes, normalX);
  storeWhere(SURFACE + SURFACE_NORMAL_Y, lanes, splat(normalY));
  storeWhere(SURFACE + SURFACE_EDGE_ON, lanes, edgeOn);
}

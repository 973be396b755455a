// Point lights: finds the lamps in view, marks their damage, and computes the light that they add to a group.
// Input: the LAMPS records, and the frame's draws as blockers.
// Lanes: eight pixels, as i16 positions and light factors. Distances are computed as two vectors of four f32.
import { isBillboard } from '../art/sprite';
import { BUFFER_BYTES, reserve } from '../base/heap';
import { any, choose, floats, fromFloats, highFloats, isOdd, lowFloats, ONE, scale, splat } from '../base/lanes';
import { mixBytes, roundUp } from '../base/math';
import { isometric, setting } from '../base/settings';
import { emptyArea, unionOf } from '../culling/cull-chunks';
import { markBlocks, touchesDirty } from '../draws/damage';
import { spriteOf } from '../draws/draw';
import { countDraws, drawAt, lowestInView } from '../draws/draw-list';
import { storeBlocksOfArea } from '../draws/window';
import {
  DRAW_BODY,
  DRAW_VARIANT,
  HEIGHT_SHIFT,
  LAMP_BLUE,
  LAMP_BYTES,
  LAMP_COUNT,
  LAMP_FLOOR,
  LAMP_GREEN,
  LAMP_GROUND_Y,
  LAMP_RADIUS,
  LAMP_RED,
  LAMP_X,
  LAMP_Z,
  LAMPS,
  LOD,
  MAX_LAMPS_IN_VIEW,
} from '../layout';
import { patchHeight, patchWidth, patchX, patchY } from '../patch/patch';
import {
  addToHorizon,
  beginHorizon,
  blocksLamp,
  DIRECTION_SHIFT,
  DIRECTIONS,
  DISTANCES,
  distanceScaleOf,
  finishHorizon,
  groundAspect,
  HORIZON_BYTES,
  hashOfBlocker,
  SLOPE_UNIT,
  standsWithin,
} from './horizon';

const LIGHT_LAMP = 0;
const LIGHT_HORIZON = 4;
const LIGHT_LEFT = 8; // what it can light, in the picture's pixels
const LIGHT_TOP = 12;
const LIGHT_RIGHT = 16;
const LIGHT_BOTTOM = 20;
const LIGHT_BLOCKS = 24;
const LIGHT_FALLOFF = 32; // f32, one over the radius squared
const LIGHT_DISTANCE_SCALE = 36; // f32
const LIGHT_GROUND_ASPECT = 40; // f32
const LIGHT_DEPTH = 44; // i16, how far it reaches each way along ground y, px
const LIGHT_BYTES = 48;
const LIGHTS = memory.data(MAX_LAMPS_IN_VIEW * LIGHT_BYTES, 16);
const IN_PATCH = memory.data(MAX_LAMPS_IN_VIEW << 2, 4);
const MARKED = memory.data(8, 8);
const HORIZONS = memory.data(BUFFER_BYTES);
/** Ground above a lamp faces away from it, and darkens over this many pixels. */
const OVERHEAD = 16;

/** A wall is lit as if it stood this far in front of its place, px, so that it is not in its own shadow. */
export const WALL_OFFSET = 4;

/** Red, green and blue factors, which `findLampLight` sets. */
export const LAMPLIGHT = memory.data(48, 16);
export let lampsInPatch = 0;
let lightCount = 0;

/**
 * Lists the lamps that can light anything in the window, given the lowest height in it and the reach of its
 * billboards. Returns the area of ground that they light, in the world's pixels.
 */
export function findLamps(floorZ: i32, billboardReach: i32): v128 {
  let ground = emptyArea();
  lightCount = 0;
  for (let i = 0; i < setting(LAMP_COUNT) && lightCount < MAX_LAMPS_IN_VIEW; i++) {
    const lamp = usize(setting(LAMPS)) + i * LAMP_BYTES;
    const light = LIGHTS + lightCount * LIGHT_BYTES;
    store<usize>(light, lamp, LIGHT_LAMP);
    const area = litArea(lamp, floorZ, billboardReach);
    if (!storeBlocksOfArea(light + LIGHT_BLOCKS, area)) continue;
    v128.store(light, area, LIGHT_LEFT);
    lightCount++;
    const x = load<i32>(lamp, LAMP_X);
    const y = load<i32>(lamp, LAMP_GROUND_Y);
    const radius = load<i32>(lamp, LAMP_RADIUS);
    const depth = roundUp(radius / groundAspect());
    ground = unionOf(ground, i32x4(x - radius, y - depth, x + radius, y + depth));
  }
  return ground;
}

export function nearLamp(draw: usize): bool {
  for (let i = 0; i < lightCount; i++) if (blocksLamp(draw, lampOf(LIGHTS + i * LIGHT_BYTES))) return true;
  return false;
}

/** Marks each lamp's blocks with a hash of the lamp and of everything that blocks it. */
export function markLamps(): void {
  for (let light = LIGHTS; light < LIGHTS + lightCount * LIGHT_BYTES; light += LIGHT_BYTES) {
    const lamp = lampOf(light);
    let hash = mixBytes(1, lamp, LAMP_BYTES);
    for (let index = 0; index < countDraws(); index++) {
      if (blocksLamp(drawAt(index), lamp)) hash += hashOfBlocker(drawAt(index));
    }
    if (storeBlocksOfArea(MARKED, litArea(lamp, lowestInView, 0))) markBlocks(MARKED, hash);
    // Billboards are lit by where they stand, so they can be lit beyond the lamp's reach.
    for (let index = 0; index < countDraws(); index++) {
      const draw = drawAt(index);
      if (load<usize>(draw, DRAW_VARIANT) && isBillboard(spriteOf(draw)) && standsWithin(draw, lamp, 0))
        markBlocks(draw + DRAW_BODY, hash);
    }
  }
}

export function buildHorizons(): void {
  let horizon = reserve(HORIZONS, lightCount * HORIZON_BYTES);
  for (let light = LIGHTS; light < LIGHTS + lightCount * LIGHT_BYTES; light += LIGHT_BYTES) {
    if (!touchesDirty(light + LIGHT_BLOCKS)) continue;
    const lamp = lampOf(light);
    const radius = f32(load<i32>(lamp, LAMP_RADIUS));
    store<usize>(light, horizon, LIGHT_HORIZON);
    store<f32>(light, 1 / (radius * radius), LIGHT_FALLOFF);
    store<f32>(light, f32(distanceScaleOf(lamp)), LIGHT_DISTANCE_SCALE);
    store<f32>(light, f32(groundAspect()), LIGHT_GROUND_ASPECT);
    store<i16>(light, min(roundUp(radius / groundAspect()), i16.MAX_VALUE), LIGHT_DEPTH);
    beginHorizon(horizon, lamp);
    for (let index = 0; index < countDraws(); index++) {
      if (blocksLamp(drawAt(index), lamp)) addToHorizon(horizon, drawAt(index), lamp);
    }
    finishHorizon(horizon);
    horizon += HORIZON_BYTES;
  }
}

export function findLampsInPatch(): void {
  lampsInPatch = 0;
  for (let light = LIGHTS; light < LIGHTS + lightCount * LIGHT_BYTES; light += LIGHT_BYTES) {
    if (load<i32>(light, LIGHT_LEFT) >= patchX + patchWidth || load<i32>(light, LIGHT_RIGHT) <= patchX) continue;
    if (load<i32>(light, LIGHT_TOP) >= patchY + patchHeight || load<i32>(light, LIGHT_BOTTOM) <= patchY) continue;
    store<usize>(IN_PATCH + (lampsInPatch++ << 2), light);
  }
}

/**
 * `groundX` and `groundY` are where each lane stands, in the world's pixels from (originX, originY).
 * `faces` is 1 on a wall that faces +x, -1 on one that faces +y, and otherwise 0.
 */
export function findLampLight(
  heights: v128,
  groundX: v128,
  groundY: v128,
  faces: v128,
  originX: i32,
  originY: i32,
): void {
  const z = i16x8.shr_s(heights, HEIGHT_SHIFT);
  const steep = isOdd(heights);
  for (let offset = 0; offset < 48; offset += 16) v128.store(LAMPLIGHT + offset, splat(0));
  for (let i = 0; i < lampsInPatch; i++) {
    const light = load<usize>(IN_PATCH + (i << 2));
    const lamp = lampOf(light);
    const x = i16x8.add(groundX, splat(originX - load<i32>(lamp, LAMP_X)));
    const y = i16x8.add(groundY, splat(originY - load<i32>(lamp, LAMP_GROUND_Y)));
    const across = i16x8.lt_s(i16x8.abs(x), v128.load16_splat(lamp, LAMP_RADIUS));
    if (!any(v128.and(across, i16x8.le_s(i16x8.abs(y), v128.load16_splat(light, LIGHT_DEPTH))))) continue;

    const aboveFloor = i16x8.ge_s(z, splat(load<i32>(lamp, LAMP_FLOOR)));
    const up = i16x8.sub(z, splat(load<i32>(lamp, LAMP_Z)));
    const lowY = f32x4.mul(lowFloats(y), v128.load32_splat(light, LIGHT_GROUND_ASPECT));
    const highY = f32x4.mul(highFloats(y), v128.load32_splat(light, LIGHT_GROUND_ASPECT));
    const low = falloff(light, lowFloats(x), lowY, lowFloats(up));
    let strength = v128.and(aboveFloor, fromFloats(low, falloff(light, highFloats(x), highY, highFloats(up))));
    if (any(faces)) strength = v128.andnot(strength, backFacingLanes(light, faces, x, y));
    if (!any(strength)) continue;

    const seen = unblockedLanes(light, lowFloats(x), lowY, lowFloats(up), highFloats(x), highY, highFloats(up));
    const overhead = v128.andnot(i16x8.min_s(i16x8.max_s(up, splat(0)), splat(OVERHEAD)), steep);
    strength = scale(v128.and(strength, seen), i16x8.sub(splat(ONE), i16x8.mul(overhead, splat(ONE / OVERHEAD))));
    addChannel(LAMPLIGHT, strength, load<i32>(lamp, LAMP_RED));
    addChannel(LAMPLIGHT + 16, strength, load<i32>(lamp, LAMP_GREEN));
    addChannel(LAMPLIGHT + 32, strength, load<i32>(lamp, LAMP_BLUE));
  }
}

/**
 * The lanes of walls that face away from the lamp. The horizon map alone would light a wall's top rows, because of
 * WALL_OFFSET.
 */
function backFacingLanes(light: usize, faces: v128, x: v128, y: v128): v128 {
  const rowsAhead = i16x8.sub(y, splat(WALL_OFFSET + 2));
  const perRow = v128.load32_splat(light, LIGHT_GROUND_ASPECT);
  const ahead = fromFloats(f32x4.mul(lowFloats(rowsAhead), perRow), f32x4.mul(highFloats(rowsAhead), perRow));
  const outward = isometric() ? i16x8.add_sat_s(ahead, i16x8.mul(faces, x)) : ahead;
  return v128.and(i16x8.ne(faces, splat(0)), i16x8.gt_s(outward, splat(0)));
}

/** One at the lamp, falling smoothly to 0 at its radius. */
function falloff(light: usize, x: v128, y: v128, z: v128): v128 {
  const squared = f32x4.add(f32x4.add(f32x4.mul(x, x), f32x4.mul(y, y)), f32x4.mul(z, z));
  const left = f32x4.max(f32x4.sub(floats(1), f32x4.mul(squared, v128.load32_splat(light, LIGHT_FALLOFF))), floats(0));
  return f32x4.mul(f32x4.mul(left, left), floats(ONE));
}

function addChannel(factors: usize, strength: v128, color: i32): void {
  // A lamp can be four times as bright as one, so its light is found in quarters.
  const quarter = i16x8.min_s(scale(strength, splat(min(color << 5, ONE))), splat(ONE >> 2));
  v128.store(factors, i16x8.add_sat_s(v128.load(factors), i16x8.shl(quarter, 2)));
}

function unblockedLanes(light: usize, lowX: v128, lowY: v128, lowZ: v128, highX: v128, highY: v128, highZ: v128): v128 {
  const lowDistance = diamondDistance(lowX, lowY);
  const highDistance = diamondDistance(highX, highY);
  const lowInverse = f32x4.div(floats(1), lowDistance);
  const highInverse = f32x4.div(floats(1), highDistance);
  const perStep = v128.load32_splat(light, LIGHT_DISTANCE_SCALE);
  const steps = fromFloats(f32x4.mul(lowDistance, perStep), f32x4.mul(highDistance, perStep));
  const directions = fromFloats(directionsOf(lowX, lowY, lowInverse), directionsOf(highX, highY, highInverse));
  const indices = v128.or(
    i16x8.shl(i16x8.min_s(steps, splat(DISTANCES - 1)), DIRECTION_SHIFT),
    v128.and(directions, splat(DIRECTIONS - 1)),
  );
  const horizon = load<usize>(light, LIGHT_HORIZON);
  let blocked = v128.load16_splat(horizon + (i32(i16x8.extract_lane_u(indices, 0)) << 1));
  blocked = v128.load16_lane(horizon + (i32(i16x8.extract_lane_u(indices, 1)) << 1), blocked, 1);
  blocked = v128.load16_lane(horizon + (i32(i16x8.extract_lane_u(indices, 2)) << 1), blocked, 2);
  blocked = v128.load16_lane(horizon + (i32(i16x8.extract_lane_u(indices, 3)) << 1), blocked, 3);
  blocked = v128.load16_lane(horizon + (i32(i16x8.extract_lane_u(indices, 4)) << 1), blocked, 4);
  blocked = v128.load16_lane(horizon + (i32(i16x8.extract_lane_u(indices, 5)) << 1), blocked, 5);
  blocked = v128.load16_lane(horizon + (i32(i16x8.extract_lane_u(indices, 6)) << 1), blocked, 6);
  blocked = v128.load16_lane(horizon + (i32(i16x8.extract_lane_u(indices, 7)) << 1), blocked, 7);
  const unit = floats(SLOPE_UNIT);
  const slopes = fromFloats(
    f32x4.mul(f32x4.mul(lowZ, lowInverse), unit),
    f32x4.mul(f32x4.mul(highZ, highInverse), unit),
  );
  return i16x8.ge_s(slopes, blocked);
}

function diamondDistance(x: v128, y: v128): v128 {
  return f32x4.add(f32x4.add(f32x4.abs(x), f32x4.abs(y)), floats(0.001));
}

function directionsOf(x: v128, y: v128, inverseDistance: v128): v128 {
  const across = f32x4.mul(x, inverseDistance);
  const quarters = choose(f32x4.lt(y, floats(0)), f32x4.add(floats(3), across), f32x4.sub(floats(1), across));
  return f32x4.mul(quarters, floats(DIRECTIONS / 4));
}

function lampOf(light: usize): usize {
  return load<usize>(light, LIGHT_LAMP);
}

/** The rectangle of the picture that the lamp's sphere of light covers, as i32 left, top, right and bottom. */
function litArea(lamp: usize, floorZ: i32, margin: i32): v128 {
  const lod = setting(LOD);
  const radius = load<i32>(lamp, LAMP_RADIUS);
  const depth = radius / groundAspect();
  const tall = roundUp(sqrt(depth * depth + f64(radius) * radius));
  const groundY = load<i32>(lamp, LAMP_GROUND_Y);
  const screenY = groundY - load<i32>(lamp, LAMP_Z);
  const lowest = min(screenY + tall, groundY + roundUp(depth) - max(load<i32>(lamp, LAMP_FLOOR), floorZ));
  const left = (load<i32>(lamp, LAMP_X) - radius - margin) >> lod;
  const top = (screenY - tall - 8) >> lod;
  const right = ((load<i32>(lamp, LAMP_X) + radius + margin) >> lod) + 1;
  const bottom = ((lowest + margin) >> lod) + 1;
  return i32x4(left, top, right, bottom);
}

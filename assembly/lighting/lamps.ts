// Point lights: finds the lamps in view and in each patch, and keeps their horizon maps up to date.
// Input: the LAMPS records, and the frame's draws as blockers. A light is what a frame knows about one lamp.
import { BUFFER_BYTES, reserve } from '../base/heap';
import { ONE } from '../base/lanes';
import { roundUp } from '../base/math';
import { setting } from '../base/settings';
import { emptyArea, unionOf } from '../culling/cull-chunks';
import { touchesDirty } from '../draws/damage';
import { lowestInView } from '../draws/draw-list';
import { storeBlocksOfArea } from '../draws/window';
import {
  LAMP_BYTES,
  LAMP_COUNT,
  LAMP_FLOOR,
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
  distanceScaleOf,
  finishHorizon,
  groundAspect,
  HORIZON_BYTES,
} from './horizon';
import { findNearby, markLamp, measureDraws, nearbyDraw } from './lamp-damage';

const LIGHT_LAMP = 0;
export const LIGHT_HORIZON = 4;
const LIGHT_LEFT = 8; // what it can light, in the picture's pixels
const LIGHT_TOP = 12;
const LIGHT_RIGHT = 16;
const LIGHT_BOTTOM = 20;
const LIGHT_BLOCKS = 24;
export const LIGHT_FALLOFF = 32; // f32, one over the radius squared
export const LIGHT_DISTANCE_SCALE = 36; // f32
export const LIGHT_GROUND_ASPECT = 40; // f32
export const LIGHT_DEPTH = 44; // i16, how far it reaches each way along ground y, px
export const LIGHT_COLOR = 46; // three i16 factors, each a quarter of the lamp's
const LIGHT_HORIZON_WANTED = 56; // u64 hash of what its horizon map depends on
const LIGHT_HORIZON_BUILT = 64; // u64, the same for the map that this slot holds
const LIGHT_BYTES = 80;
const LIGHTS = memory.data(MAX_LAMPS_IN_VIEW * LIGHT_BYTES, 16);
const IN_PATCH = memory.data(MAX_LAMPS_IN_VIEW << 2, 4);
const MARKED = memory.data(8, 8);
const HORIZONS = memory.data(BUFFER_BYTES);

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

export function markLamps(): void {
  if (lightCount) measureDraws();
  for (let light = LIGHTS; light < LIGHTS + lightCount * LIGHT_BYTES; light += LIGHT_BYTES) {
    storeBlocksOfArea(MARKED, litArea(lampOf(light), lowestInView, 0));
    store<u64>(light, markLamp(lampOf(light), MARKED), LIGHT_HORIZON_WANTED);
  }
}

/** Prepares the lamps that light a dirty block. A horizon map is kept until its lamp or a blocker moves. */
export function buildHorizons(): void {
  const horizons = reserve(HORIZONS, lightCount * HORIZON_BYTES);
  for (let slot = 0; slot < lightCount; slot++) {
    const light = LIGHTS + slot * LIGHT_BYTES;
    if (!touchesDirty(light + LIGHT_BLOCKS)) continue;
    const lamp = lampOf(light);
    const horizon = horizons + slot * HORIZON_BYTES;
    const radius = f32(load<i32>(lamp, LAMP_RADIUS));
    store<usize>(light, horizon, LIGHT_HORIZON);
    store<f32>(light, 1 / (radius * radius), LIGHT_FALLOFF);
    store<f32>(light, f32(distanceScaleOf(lamp)), LIGHT_DISTANCE_SCALE);
    store<f32>(light, f32(groundAspect()), LIGHT_GROUND_ASPECT);
    store<i16>(light, min(roundUp(radius / groundAspect()), i16.MAX_VALUE), LIGHT_DEPTH);
    for (let index = 0; index < 3; index++)
      store<i16>(light + (index << 1), min(load<i32>(lamp + (index << 2), LAMP_RED) << 5, ONE), LIGHT_COLOR);
    if (load<u64>(light, LIGHT_HORIZON_WANTED) === load<u64>(light, LIGHT_HORIZON_BUILT)) continue;
    store<u64>(light, load<u64>(light, LIGHT_HORIZON_WANTED), LIGHT_HORIZON_BUILT);
    beginHorizon(horizon, lamp);
    for (let index = findNearby(lamp) - 1; index >= 0; index--) {
      if (blocksLamp(nearbyDraw(index), lamp)) addToHorizon(horizon, nearbyDraw(index), lamp);
    }
    finishHorizon(horizon);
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

/** Lists every lamp that `buildHorizons` prepared, in place of a patch's. */
export function findLampsInWindow(): void {
  lampsInPatch = 0;
  for (let light = LIGHTS; light < LIGHTS + lightCount * LIGHT_BYTES; light += LIGHT_BYTES) {
    if (touchesDirty(light + LIGHT_BLOCKS)) store<usize>(IN_PATCH + (lampsInPatch++ << 2), light);
  }
}

export function lightInPatch(index: i32): usize {
  return load<usize>(IN_PATCH + (index << 2));
}

export function lampOf(light: usize): usize {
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

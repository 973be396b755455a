// Elevation lookup: the highest walkable surface of a level at a point.
// Input: the chunks' tile planes and surface lists, so `flushDirtyInstances` must run first.
// Hills stand on tiles. Other walkable entities stand on tiles, on hills, and on those created before them.
import { isWalkable, shapeOf } from '../art/sprite';
import { behindCrest, surfaceAt } from '../art/surface';
import { clamp, round, roundDown } from '../base/math';
import { toPixelX, toPixelY } from '../base/projection';
import { levelAt, levelZ, setting } from '../base/settings';
import {
  CHUNK_PLANES,
  GROUND_VERSION,
  HILL,
  INSTANCE_BASE,
  INSTANCE_CHUNK,
  INSTANCE_FLAGS,
  INSTANCE_GROUND_VERSION,
  INSTANCE_GROUND_Y,
  INSTANCE_GROUND_Z,
  INSTANCE_LEVEL,
  INSTANCE_LIFT,
  INSTANCE_ORDER,
  INSTANCE_PIXEL_X,
  INSTANCE_SPRITE,
  INSTANCE_X,
  INSTANCE_Y,
  INSTANCE_Z,
  IS_AFLOAT,
  IS_FLYING,
  IS_SURFACE,
  LEVEL_SPAN,
  MAX_Z,
  ON_NEAR_SLOPE,
  ON_SLOPE,
  PALETTE,
  PLANE_IS_SHADOW,
  PLANE_NEXT,
  PLANE_RAISES,
  PLANE_TILES,
  RAMP,
} from '../layout';
import { hasRelief } from '../world/bounds';
import { cellIndex, chunkOfCell } from '../world/chunks';
import { firstLink, LINK_INSTANCE, LINK_NEXT } from './surfaces';

/** Walkable entities stacked deeper than this keep their last height, which bounds the recursion. */
const DEEPEST_STACK = 256;

/** Height of the surface, or NaN where the level has none. */
export function surfaceHeight(level: i32, x: f64, y: f64): f64 {
  return highestSurface(chunkOfCell(level, roundDown(x), roundDown(y)), level, x, y, 0, 0);
}

/** Updates an instance's height and its position in pixels. Returns the height of its anchor. */
export function resolveElevation(instance: usize): f64 {
  return resolveAtDepth(instance, 0);
}

/** `depth` counts the lookups that are waiting for this one. */
function resolveAtDepth(instance: usize, depth: i32): f64 {
  if (load<i32>(instance, INSTANCE_GROUND_VERSION) !== setting(GROUND_VERSION)) lookUpElevation(instance, depth);
  return load<f64>(instance, INSTANCE_BASE) + load<f64>(instance, INSTANCE_LIFT);
}

function lookUpElevation(instance: usize, depth: i32): void {
  const level = load<i32>(instance, INSTANCE_LEVEL);
  const x = load<f64>(instance, INSTANCE_X);
  const y = load<f64>(instance, INSTANCE_Y);
  setSlopeFlags(instance, 0);
  let base = f64(levelZ(level));
  let ground = base;
  if (hasRelief(level)) {
    const surface = highestSurface(load<usize>(instance, INSTANCE_CHUNK), level, x, y, instance, depth);
    if (!F64.isNaN(surface)) ground = surface;
    if (load<i32>(instance, INSTANCE_FLAGS) & (IS_FLYING | IS_AFLOAT)) setSlopeFlags(instance, 0);
    else base = ground;
  }
  const groundY = toPixelY(x, y);
  const z = clamp<f64>(base + load<f64>(instance, INSTANCE_LIFT), -MAX_Z, MAX_Z);
  store<f64>(instance, base, INSTANCE_BASE);
  store<i32>(instance, round(min<f64>(ground, MAX_Z)), INSTANCE_GROUND_Z);
  store<i32>(instance, round(toPixelX(x, y)), INSTANCE_PIXEL_X);
  store<i32>(instance, round(groundY), INSTANCE_GROUND_Y);
  // Screen y is rounded once. Rounding ground y and height separately would make a walker shake.
  store<i32>(instance, round(groundY) - round(groundY - z), INSTANCE_Z);
  store<i32>(instance, setting(GROUND_VERSION), INSTANCE_GROUND_VERSION);
}

/** `stander` is the instance that stands here, or 0. It is given the slope flags of the surface that is found. */
function highestSurface(chunk: usize, level: i32, x: f64, y: f64, stander: usize, depth: i32): f64 {
  let highest = highestTile(chunk, level, x, y, stander);
  const stacks = stander !== 0 && (load<i32>(stander, INSTANCE_FLAGS) & IS_SURFACE) !== 0;
  if (!chunk || (stacks && isHill(stander)) || depth >= DEEPEST_STACK) return highest;
  let best: usize = 0;
  for (let link = firstLink(chunk, cellIndex(roundDown(x), roundDown(y))); link; link = load<usize>(link, LINK_NEXT)) {
    const instance = load<usize>(link, LINK_INSTANCE);
    if (stacks && !isHill(instance) && load<f64>(instance, INSTANCE_ORDER) >= load<f64>(stander, INSTANCE_ORDER))
      continue;
    const sprite = load<usize>(instance, INSTANCE_SPRITE);
    const offsetX = x - load<f64>(instance, INSTANCE_X);
    const offsetY = y - load<f64>(instance, INSTANCE_Y);
    const top = surfaceAt(sprite, offsetX, offsetY);
    if (F64.isNaN(top)) continue;
    const z = top + resolveAtDepth(instance, depth + 1);
    if (z <= highest) continue;
    highest = z;
    best = instance;
  }
  if (stander && best) {
    const sprite = load<usize>(best, INSTANCE_SPRITE);
    setSlopeFlags(stander, slopeFlagsOn(sprite, x - load<f64>(best, INSTANCE_X), y - load<f64>(best, INSTANCE_Y)));
  }
  return highest;
}

function highestTile(home: usize, level: i32, x: f64, y: f64, stander: usize): f64 {
  const span = load<i32>(levelAt(level), LEVEL_SPAN);
  const palette = usize(setting(PALETTE));
  let highest = NaN;
  for (let cellY = roundDown(y) - span; cellY <= roundDown(y) + span; cellY++) {
    for (let cellX = roundDown(x) - span; cellX <= roundDown(x) + span; cellX++) {
      const chunk = span ? chunkOfCell(level, cellX, cellY) : home;
      const cell = cellIndex(cellX, cellY) << 1;
      for (let plane = chunk ? load<usize>(chunk, CHUNK_PLANES) : 0; plane; plane = load<usize>(plane, PLANE_NEXT)) {
        const sprite = load<usize>(palette + (i32(load<u16>(plane + cell, PLANE_TILES)) << 2));
        if (!sprite || !isWalkable(sprite) || load<bool>(plane, PLANE_IS_SHADOW)) continue;
        const raises = load<usize>(plane, PLANE_RAISES);
        const offsetX = x - cellX - 0.5;
        const offsetY = y - cellY - 0.5;
        const z = surfaceAt(sprite, offsetX, offsetY) + (raises ? i32(load<i16>(raises + cell)) : 0);
        if (F64.isNaN(z) || z <= highest) continue;
        highest = z;
        if (stander) setSlopeFlags(stander, slopeFlagsOn(sprite, offsetX, offsetY));
      }
    }
  }
  return highest + levelZ(level);
}

function setSlopeFlags(instance: usize, flags: i32): void {
  store<i32>(instance, (load<i32>(instance, INSTANCE_FLAGS) & ~(ON_SLOPE | ON_NEAR_SLOPE)) | flags, INSTANCE_FLAGS);
}

function slopeFlagsOn(sprite: usize, x: f64, y: f64): i32 {
  if (shapeOf(sprite) === RAMP) return ON_SLOPE;
  if (shapeOf(sprite) !== HILL) return 0;
  return behindCrest(sprite, toPixelX(x, y), toPixelY(x, y)) > 0 ? ON_SLOPE : ON_SLOPE | ON_NEAR_SLOPE;
}

function isHill(instance: usize): bool {
  return shapeOf(load<usize>(instance, INSTANCE_SPRITE)) === HILL;
}

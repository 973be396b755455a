// Elevation lookup: the highest walkable surface of a level at a point. Rows must be settled first.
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
  LEVEL_RELIEF,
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
import { cellIndex, chunkOfCell } from './chunks';
import { firstLink, LINK_NEXT, LINK_ROW } from './surfaces';

/** Walkable entities stacked deeper than this keep their last height, which bounds the recursion. */
const DEEPEST_STACK = 256;

let depth = 0;
/** ON_SLOPE and ON_NEAR_SLOPE, for the surface that the last lookup found. */
let footing = 0;

/** Height of the surface, or NaN where the level has none. */
export function surfaceHeight(level: i32, x: f64, y: f64): f64 {
  return highestSurface(chunkOfCell(level, roundDown(x), roundDown(y)), level, x, y, 0);
}

/** Brings a row's height, and its place in pixels, up to date. Returns the height of its anchor. */
export function resolveElevation(row: usize): f64 {
  if (load<i32>(row, INSTANCE_GROUND_VERSION) !== setting(GROUND_VERSION)) lookUpRow(row);
  return load<f64>(row, INSTANCE_BASE) + load<f64>(row, INSTANCE_LIFT);
}

function lookUpRow(row: usize): void {
  const level = load<i32>(row, INSTANCE_LEVEL);
  const x = load<f64>(row, INSTANCE_X);
  const y = load<f64>(row, INSTANCE_Y);
  let flags = load<i32>(row, INSTANCE_FLAGS) & ~(ON_SLOPE | ON_NEAR_SLOPE);
  let base = f64(levelZ(level));
  let ground = base;
  if (load<bool>(levelAt(level), LEVEL_RELIEF)) {
    const surface = highestSurface(load<usize>(row, INSTANCE_CHUNK), level, x, y, flags & IS_SURFACE ? row : 0);
    if (!F64.isNaN(surface)) ground = surface;
    if (!(flags & (IS_FLYING | IS_AFLOAT))) {
      base = ground;
      flags |= footing;
    }
  }
  const groundY = toPixelY(x, y);
  const z = clamp<f64>(base + load<f64>(row, INSTANCE_LIFT), -MAX_Z, MAX_Z);
  store<f64>(row, base, INSTANCE_BASE);
  store<i32>(row, flags, INSTANCE_FLAGS);
  store<i32>(row, round(min<f64>(ground, MAX_Z)), INSTANCE_GROUND_Z);
  store<i32>(row, round(toPixelX(x, y)), INSTANCE_PIXEL_X);
  store<i32>(row, round(groundY), INSTANCE_GROUND_Y);
  // The row on screen is rounded once, or a walker would shake as ground and height round at different moments.
  store<i32>(row, round(groundY) - round(groundY - z), INSTANCE_Z);
  store<i32>(row, setting(GROUND_VERSION), INSTANCE_GROUND_VERSION);
}

/** `asker` is the row that wants to stand here, if it is itself a surface. */
function highestSurface(chunk: usize, level: i32, x: f64, y: f64, asker: usize): f64 {
  let highest = highestTile(chunk, level, x, y);
  let found = footing;
  if (!chunk || (asker && isHill(asker)) || depth >= DEEPEST_STACK) return highest;
  depth++;
  for (let link = firstLink(chunk, cellIndex(roundDown(x), roundDown(y))); link; link = load<usize>(link, LINK_NEXT)) {
    const row = load<usize>(link, LINK_ROW);
    if (asker && !isHill(row) && load<f64>(row, INSTANCE_ORDER) >= load<f64>(asker, INSTANCE_ORDER)) continue;
    const sprite = load<usize>(row, INSTANCE_SPRITE);
    const offsetX = x - load<f64>(row, INSTANCE_X);
    const offsetY = y - load<f64>(row, INSTANCE_Y);
    const top = surfaceAt(sprite, offsetX, offsetY);
    if (F64.isNaN(top)) continue;
    const z = top + resolveElevation(row);
    if (z <= highest) continue;
    highest = z;
    found = footingOn(sprite, offsetX, offsetY);
  }
  depth--;
  footing = found;
  return highest;
}

function highestTile(home: usize, level: i32, x: f64, y: f64): f64 {
  const span = load<i32>(levelAt(level), LEVEL_SPAN);
  const palette = usize(setting(PALETTE));
  let highest = NaN;
  footing = 0;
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
        footing = footingOn(sprite, offsetX, offsetY);
      }
    }
  }
  return highest + levelZ(level);
}

function footingOn(sprite: usize, x: f64, y: f64): i32 {
  if (shapeOf(sprite) === RAMP) return ON_SLOPE;
  if (shapeOf(sprite) !== HILL) return 0;
  return behindCrest(sprite, toPixelX(x, y), toPixelY(x, y)) > 0 ? ON_SLOPE : ON_SLOPE | ON_NEAR_SLOPE;
}

function isHill(row: usize): bool {
  return shapeOf(load<usize>(row, INSTANCE_SPRITE)) === HILL;
}

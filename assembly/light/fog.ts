// Fog of war. Each pixel is fogged by the place where it stands, between the four nearest cell centres.
// The frame keeps a grid, for each level, of those four clarities packed in a word, so a pixel needs one read.
import { isCard } from '../art/sprite';
import { channel } from '../base/colors';
import { addressOf, BUFFER_BYTES, reserve } from '../base/heap';
import { clampToUnit, floats, fromFloats, highFloats, lowFloats, scale, splat, toFactors } from '../base/lanes';
import { mix, pair, round, roundDown, roundUp } from '../base/math';
import { toPixelX, toPixelY, toTileX, toTileY } from '../base/projection';
import { isometric, setting, tileHeight, tileWidth } from '../base/settings';
import { mark } from '../draws/damage';
import { groundYOf, has, isTerrain, levelOf, spriteOf, xOf } from '../draws/draw';
import { highestSolidInView, lowestInView } from '../draws/draw-list';
import { worldCeiling, worldFloor } from '../draws/survey';
import { storeCellsOfWorld, windowColumns, windowRows } from '../draws/view';
import {
  BLOCK_SHIFT,
  CHUNK_SIZE,
  FOG_COLOR,
  INSTANCE_CELL_X,
  INSTANCE_CELL_Y,
  IS_AUTHORED,
  IS_CHARACTER,
  IS_HIGHLIGHT,
  IS_SURFACE,
  IS_VIEWER,
  LEVEL_COUNT,
  LOD,
  REACH,
  TILE_HEIGHT,
  TILE_WIDTH,
  WINDOW_X,
  WINDOW_Y,
} from '../layout';
import { chunkOfCell, fogIn } from '../world/chunks';

const GRID = memory.data(BUFFER_BYTES);
const CELLS = memory.data(8, 8);
/** The boundary is this many times narrower than a cell, which leaves room to roughen it without seams. */
const SHARPNESS = 1.7;
const ROUGHNESS = 0.35 / 128;
/** Things that stand in unseen cells fade in four times as fast as the ground. */
const PRESENCE_SHIFT = 2;

let gridX = 0;
let gridY = 0;
let gridColumns = 0;
let gridRows = 0;
/** How far the points last looked up are from one cell's centre to the next, 0 to 1. */
let shareX = f32x4.splat(0);
let shareY = f32x4.splat(0);

export function fogIsOn(): bool {
  return channel(setting(FOG_COLOR), 3) !== 0;
}

/** How much of a piece shows at all, 0 to 255. Ground is always there; a character shows only while in sight. */
export function presenceInFog(piece: usize, chunk: usize): i32 {
  const sprite = spriteOf(piece);
  if (has(piece, IS_VIEWER | IS_HIGHLIGHT) || (isTerrain(piece) && !(sprite && isCard(sprite)))) return 255;
  const clarity = fogIn(chunk, load<i32>(piece, INSTANCE_CELL_X), load<i32>(piece, INSTANCE_CELL_Y));
  if (has(piece, IS_CHARACTER)) return clarity & 1 ? 255 : 0;
  return has(piece, IS_SURFACE | IS_AUTHORED) ? 255 : min(255, clarity << PRESENCE_SHIFT);
}

export function fillFogGrid(): void {
  const shift = BLOCK_SHIFT + setting(LOD);
  const reach = min(setting(REACH), 1024);
  const highest = worldCeiling() + setting(REACH);
  const left = f64((setting(WINDOW_X) << shift) - reach);
  const right = f64(((setting(WINDOW_X) + windowColumns()) << shift) + reach);
  const top = f64((setting(WINDOW_Y) << shift) - reach + worldFloor());
  const bottom = f64(((setting(WINDOW_Y) + windowRows()) << shift) + highest);
  gridX = roundDown(toTileX(left, top)) - 2;
  gridY = roundDown(toTileY(right, top)) - 2;
  gridColumns = roundUp(toTileX(right, bottom)) + 2 - gridX;
  gridRows = roundUp(toTileY(left, bottom)) + 2 - gridY;
  // In floats, which saturate where a product of integers would wrap.
  const grid = reserve(GRID, i32(4.0 * gridColumns * gridRows * setting(LEVEL_COUNT)));
  const levelBytes = (gridColumns * gridRows) << 2;
  memory.fill(grid, 0, levelBytes * setting(LEVEL_COUNT));
  for (let level = 0; level < setting(LEVEL_COUNT); level++) {
    for (let row = 1; row < gridRows; row++) {
      const cellY = gridY + row;
      let chunk = chunkOfCell(level, gridX + 1, cellY);
      for (let column = 1; column < gridColumns; column++) {
        const cellX = gridX + column;
        if (!(cellX & (CHUNK_SIZE - 1))) chunk = chunkOfCell(level, cellX, cellY);
        const clarity = fogIn(chunk, cellX, cellY);
        if (!clarity) continue;
        const entry = grid + level * levelBytes + ((row * gridColumns + column) << 2);
        store<u8>(entry, clarity);
        store<u8>(entry - 4, clarity, 1);
        store<u8>(entry - (gridColumns << 2), clarity, 2);
        store<u8>(entry - (gridColumns << 2) - 4, clarity, 3);
      }
    }
  }
}

/** Marks the ground and the solids round each cell that is not wholly unseen. A card's fog is in its own hash. */
export function markFog(): void {
  const wide = setting(TILE_WIDTH);
  const above = setting(TILE_HEIGHT) + 8 + ((highestSolidInView + 31) & ~31);
  const below = setting(TILE_HEIGHT) - lowestInView;
  let entry = addressOf(GRID);
  for (let level = 0; level < setting(LEVEL_COUNT); level++) {
    for (let cellY = gridY; cellY < gridY + gridRows; cellY++) {
      for (let cellX = gridX; cellX < gridX + gridColumns; cellX++, entry += 4) {
        if (!load<u8>(entry)) continue;
        const x = round(toPixelX(cellX + 0.5, cellY + 0.5));
        const y = round(toPixelY(cellX + 0.5, cellY + 0.5));
        if (storeCellsOfWorld(CELLS, x - wide, y - above, x + wide, y + below)) {
          mark(CELLS, mix(mix(1, pair(cellX, cellY)), pair(level, load<u8>(entry))));
        }
      }
    }
  }
}

export function fogAtAnchor(draw: usize): i32 {
  return i16x8.extract_lane_u(fogOver(splat(0), splat(0), splat(levelOf(draw)), xOf(draw), groundYOf(draw)), 0);
}

/** How much fog covers this rectangle of the ground level, in the world's pixels, or -1 if that is uneven. */
export function evenFogOver(left: f64, top: f64, right: f64, bottom: f64): i32 {
  const firstX = max(0, roundDown(toTileX(left, top) - 0.5) - gridX);
  const lastX = min(gridColumns - 1, roundDown(toTileX(right, bottom) - 0.5) - gridX);
  const firstY = max(0, roundDown(toTileY(right, top) - 0.5) - gridY);
  const lastY = min(gridRows - 1, roundDown(toTileY(left, bottom) - 0.5) - gridY);
  if (firstX > lastX || firstY > lastY) return -1;
  const clarity = i32(load<u8>(addressOf(GRID) + ((firstY * gridColumns + firstX) << 2)));
  for (let row = firstY; row <= lastY; row++) {
    for (let column = firstX; column <= lastX; column++) {
      if (load<i32>(addressOf(GRID) + ((row * gridColumns + column) << 2)) !== clarity * 0x01010101) return -1;
    }
  }
  return i16x8.extract_lane_u(fogOfClarity(splat(clarity)), 0);
}

function fogOfClarity(clarity: v128): v128 {
  return scale(i16x8.sub(splat(255), clarity), toFactors(splat(channel(setting(FOG_COLOR), 3))));
}

/** How much fog covers each lane, 0 to 255. The lanes stand at these offsets from (originX, originY). */
export function fogOver(groundX: v128, groundY: v128, levels: v128, originX: i32, originY: i32): v128 {
  // Whole cells and the rest are kept apart, so that floats are as exact far from the origin as near it.
  const cellX = toTileX(originX, originY) - 0.5;
  const cellY = toTileY(originX, originY) - 0.5;
  const first = (roundDown(cellY) - gridY) * gridColumns + roundDown(cellX) - gridX;
  const restX = floats(cellX - floor(cellX));
  const restY = floats(cellY - floor(cellY));
  const lowLevels = i32x4.extend_low_i16x8_s(levels);
  const highLevels = i32x4.extend_high_i16x8_s(levels);
  const low = inline.always(cornersAt(lowFloats(groundX), lowFloats(groundY), lowLevels, first, restX, restY));
  const lowX = shareX;
  const lowY = shareY;
  const high = inline.always(cornersAt(highFloats(groundX), highFloats(groundY), highLevels, first, restX, restY));
  // Away from the boundary, which is nearly everywhere, all the corners agree.
  const same = i8x16.splat(i8x16.extract_lane_u(low, 0));
  let clarity = i16x8.extend_low_i8x16_u(same);
  if (v128.any_true(v128.or(v128.xor(low, same), v128.xor(high, same)))) {
    const noise = roughness(i16x8.add(groundX, splat(originX)), i16x8.add(groundY, splat(originY)));
    clarity = fromFloats(
      blendCorners(low, lowX, lowY, lowFloats(noise)),
      blendCorners(high, shareX, shareY, highFloats(noise)),
    );
  }
  return fogOfClarity(clarity);
}

/** The clarities round each of four points. It also sets `shareX` and `shareY`. */
function cornersAt(x: v128, y: v128, levels: v128, first: i32, restX: v128, restY: v128): v128 {
  const across = f32x4.mul(x, floats(1 / tileWidth()));
  const down = f32x4.mul(y, floats(1 / tileHeight()));
  const cellX = f32x4.add(restX, isometric() ? f32x4.add(down, across) : across);
  const cellY = f32x4.add(restY, isometric() ? f32x4.sub(down, across) : down);
  const wholeX = f32x4.floor(cellX);
  const wholeY = f32x4.floor(cellY);
  const offsets = i32x4.trunc_sat_f32x4_s(f32x4.add(f32x4.mul(wholeY, floats(gridColumns)), wholeX));
  const area = gridColumns * gridRows;
  const inLevel = i32x4.min_u(i32x4.add(offsets, i32x4.splat(first)), i32x4.splat(area - 1));
  const entries = i32x4.shl(i32x4.add(inLevel, i32x4.mul(levels, i32x4.splat(area))), 2);
  const grid = addressOf(GRID);
  let corners = v128.load32_splat(grid + i32x4.extract_lane(entries, 0));
  corners = v128.load32_lane(grid + i32x4.extract_lane(entries, 1), corners, 1);
  corners = v128.load32_lane(grid + i32x4.extract_lane(entries, 2), corners, 2);
  shareX = f32x4.sub(cellX, wholeX);
  shareY = f32x4.sub(cellY, wholeY);
  return v128.load32_lane(grid + i32x4.extract_lane(entries, 3), corners, 3);
}

function blendCorners(corners: v128, x: v128, y: v128, noise: v128): v128 {
  const alongX = sharpen(x, noise);
  const upper = between(corner(corners, 0), corner(corners, 1), alongX);
  const lower = between(corner(corners, 2), corner(corners, 3), alongX);
  return f32x4.add(between(upper, lower, sharpen(y, noise)), floats(0.5));
}

function corner(corners: v128, index: i32): v128 {
  return f32x4.convert_i32x4_s(v128.and(i32x4.shr_u(corners, index << 3), i32x4.splat(255)));
}

function between(from: v128, to: v128, share: v128): v128 {
  return f32x4.add(from, f32x4.mul(f32x4.sub(to, from), share));
}

function sharpen(share: v128, noise: v128): v128 {
  const steeper = f32x4.add(f32x4.mul(share, floats(SHARPNESS)), floats((1 - SHARPNESS) / 2));
  return clampToUnit(f32x4.add(steeper, f32x4.mul(noise, floats(ROUGHNESS))));
}

/** Within ±128: two crossing ripples and a fine grain, fixed to the ground. Sums wrap, which is what makes them repeat. */
function roughness(x: v128, y: v128): v128 {
  const one = ripple(i16x8.add(i16x8.mul(x, splat(1733)), i16x8.mul(y, splat(1291))));
  const other = ripple(i16x8.add(i16x8.sub(i16x8.mul(y, splat(3571)), i16x8.mul(x, splat(911))), i16x8.shl(one, 8)));
  const cell = v128.xor(i16x8.mul(i16x8.shr_s(x, 1), splat(29311)), i16x8.mul(y, splat(21467)));
  const grain = i16x8.shr_s(i16x8.mul(v128.xor(cell, i16x8.shr_u(cell, 7)), splat(27919)), 10);
  return i16x8.add(i16x8.add(one, i16x8.shr_s(other, 1)), grain);
}

/** A triangle wave within ±64. */
function ripple(phases: v128): v128 {
  return i16x8.sub(i16x8.abs(i16x8.shr_s(phases, 8)), splat(64));
}

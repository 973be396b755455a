// Fog of war. Each pixel is fogged by the place where it stands, blended between the four nearest cell centres.
// Input: each chunk's clarity bytes. The frame copies them to a grid for each level, with the four clarities round a
// point packed in one word, so that a pixel needs one read.
// Lanes: eight pixels, as i16 ground positions and fog amounts. Blending uses two vectors of four f32.
import { isBillboard } from '../art/sprite';
import { channel } from '../base/colors';
import { addressOf, BUFFER_BYTES, reserve } from '../base/heap';
import { clampToUnit, floats, fromFloats, highFloats, lowFloats, scale, splat, toFactors } from '../base/lanes';
import { mix, pair, round, roundDown, roundUp } from '../base/math';
import { toPixelX, toPixelY, toTileX, toTileY } from '../base/projection';
import { isometric, setting, tileHeight, tileWidth } from '../base/settings';
import { markBlocks } from '../draws/damage';
import { groundYOf, has, hashOf, isTerrain, levelOf, spriteOf, xOf } from '../draws/draw';
import {
  countDraws,
  drawAt,
  highestInView,
  highestSolidInView,
  lowestInView,
  widestBillboard,
} from '../draws/draw-list';
import { storeBlocksOfWorld, windowArea } from '../draws/window';
import {
  CHUNK_SIZE,
  DRAW_BODY,
  DRAW_FOG,
  DRAW_VARIANT,
  FOG_COLOR,
  INSTANCE_CELL_X,
  INSTANCE_CELL_Y,
  IS_AUTHORED,
  IS_CHARACTER,
  IS_HIGHLIGHT,
  IS_SURFACE,
  IS_VIEWER,
  LEVEL_COUNT,
  TILE_HEIGHT,
  TILE_WIDTH,
} from '../layout';
import { chunkOfCell, fogIn } from '../world/chunks';

/** Fog takes a wall to stand this far in front of its place, px, so that it is seen from that side. */
export const WALL_OFFSET = 4;
const GRID = memory.data(BUFFER_BYTES);
const BLOCKS = memory.data(8, 8);
/** The boundary is this many times narrower than a cell, which leaves room to roughen it without seams. */
const SHARPNESS = 1.7;
const ROUGHNESS = 0.35 / 128;
/** Things that stand in unseen cells fade in four times as fast as the ground. */
const FADE_IN_SHIFT = 2;
/** The grid extends past the window to the anchors of billboards, by at most this much, px. */
const MOST_MARGIN = 1024;
/** It also holds every cell that `markFog` can mark in the window, so that its size changes no block's hash, px. */
const MARK_MARGIN = 40;

let gridX = 0;
let gridY = 0;
let gridWidth = 0;
let gridHeight = 0;

export function fogIsOn(): bool {
  return channel(setting(FOG_COLOR), 3) !== 0;
}

/** How much of an instance shows at all, 0 to 255. Ground is always there; a character shows only while in sight. */
export function opacityInFog(instance: usize, chunk: usize): i32 {
  const sprite = spriteOf(instance);
  if (has(instance, IS_VIEWER | IS_HIGHLIGHT) || (isTerrain(instance) && !(sprite && isBillboard(sprite)))) return 255;
  const clarity = fogIn(chunk, load<i32>(instance, INSTANCE_CELL_X), load<i32>(instance, INSTANCE_CELL_Y));
  if (has(instance, IS_CHARACTER)) return clarity & 1 ? 255 : 0;
  return has(instance, IS_SURFACE | IS_AUTHORED) ? 255 : min(255, clarity << FADE_IN_SHIFT);
}

/** Fits the grid to the ground under the frame's draws, and copies the chunks' clarities into it. */
export function fillFogGrid(): void {
  const window = windowArea();
  const margin = min(widestBillboard, MOST_MARGIN) + MARK_MARGIN;
  const left = f64(i32x4.extract_lane(window, 0) - margin);
  const top = f64(i32x4.extract_lane(window, 1) - margin + lowestInView);
  const right = f64(i32x4.extract_lane(window, 2) + margin);
  const bottom = f64(i32x4.extract_lane(window, 3) + margin + highestInView);
  gridX = roundDown(toTileX(left, top)) - 2;
  gridY = roundDown(toTileY(right, top)) - 2;
  gridWidth = roundUp(toTileX(right, bottom)) + 2 - gridX;
  gridHeight = roundUp(toTileY(left, bottom)) + 2 - gridY;
  // In floats, which saturate where a product of integers would wrap.
  const grid = reserve(GRID, i32(4.0 * gridWidth * gridHeight * setting(LEVEL_COUNT)));
  const levelBytes = (gridWidth * gridHeight) << 2;
  memory.fill(grid, 0, levelBytes * setting(LEVEL_COUNT));
  for (let level = 0; level < setting(LEVEL_COUNT); level++) {
    for (let y = 1; y < gridHeight; y++) {
      const cellY = gridY + y;
      let chunk = chunkOfCell(level, gridX + 1, cellY);
      for (let x = 1; x < gridWidth; x++) {
        const cellX = gridX + x;
        if (!(cellX & (CHUNK_SIZE - 1))) chunk = chunkOfCell(level, cellX, cellY);
        const clarity = fogIn(chunk, cellX, cellY);
        if (!clarity) continue;
        const entry = grid + level * levelBytes + ((y * gridWidth + x) << 2);
        store<u8>(entry, clarity);
        store<u8>(entry - 4, clarity, 1);
        store<u8>(entry - (gridWidth << 2), clarity, 2);
        store<u8>(entry - (gridWidth << 2) - 4, clarity, 3);
      }
    }
  }
}

/** Marks the ground and the solids round each cell that is not wholly unseen. */
export function markFog(): void {
  const wide = setting(TILE_WIDTH);
  const above = setting(TILE_HEIGHT) + 8 + ((highestSolidInView + 31) & ~31);
  const below = setting(TILE_HEIGHT) - lowestInView;
  let entry = addressOf(GRID);
  for (let level = 0; level < setting(LEVEL_COUNT); level++) {
    for (let cellY = gridY; cellY < gridY + gridHeight; cellY++) {
      for (let cellX = gridX; cellX < gridX + gridWidth; cellX++, entry += 4) {
        if (!load<u8>(entry)) continue;
        const x = round(toPixelX(cellX + 0.5, cellY + 0.5));
        const y = round(toPixelY(cellX + 0.5, cellY + 0.5));
        if (storeBlocksOfWorld(BLOCKS, x - wide, y - above, x + wide, y + below)) {
          markBlocks(BLOCKS, mix(mix(1, pair(cellX, cellY)), pair(level, load<u8>(entry))));
        }
      }
    }
  }
}

/** Gives each billboard in view the fog at its anchor, and marks its blocks with that. */
export function fogBillboards(): void {
  for (let index = 0; index < countDraws(); index++) {
    const draw = drawAt(index);
    if (!load<usize>(draw, DRAW_VARIANT) || !isBillboard(spriteOf(draw))) continue;
    const fog = fogAtAnchor(draw);
    store<u8>(draw, fog, DRAW_FOG);
    if (fog) markBlocks(draw + DRAW_BODY, mix(hashOf(draw), 1));
  }
}

function fogAtAnchor(draw: usize): i32 {
  return i16x8.extract_lane_u(fogOver(splat(0), splat(0), splat(levelOf(draw)), xOf(draw), groundYOf(draw)), 0);
}

/** How much fog covers this rectangle of the ground level, in the world's pixels, or -1 if that is uneven. */
export function evenFogOver(left: f64, top: f64, right: f64, bottom: f64): i32 {
  const firstX = max(0, roundDown(toTileX(left, top) - 0.5) - gridX);
  const lastX = min(gridWidth - 1, roundDown(toTileX(right, bottom) - 0.5) - gridX);
  const firstY = max(0, roundDown(toTileY(right, top) - 0.5) - gridY);
  const lastY = min(gridHeight - 1, roundDown(toTileY(left, bottom) - 0.5) - gridY);
  if (firstX > lastX || firstY > lastY) return -1;
  const clarity = i32(load<u8>(addressOf(GRID) + ((firstY * gridWidth + firstX) << 2)));
  for (let y = firstY; y <= lastY; y++) {
    for (let x = firstX; x <= lastX; x++) {
      if (load<i32>(addressOf(GRID) + ((y * gridWidth + x) << 2)) !== clarity * 0x01010101) return -1;
    }
  }
  return i16x8.extract_lane_u(fogOfClarity(splat(clarity)), 0);
}

function fogOfClarity(clarity: v128): v128 {
  return scale(i16x8.sub(splat(255), clarity), toFactors(splat(channel(setting(FOG_COLOR), 3))));
}

/** How much fog covers each lane, 0 to 255. The lanes stand at these offsets from (originX, originY). */
export function fogOver(groundX: v128, groundY: v128, levels: v128, originX: i32, originY: i32): v128 {
  // Whole cells and fractions are kept apart, so that floats are as exact far from the origin as near it.
  const cellX = toTileX(originX, originY) - 0.5;
  const cellY = toTileY(originX, originY) - 0.5;
  const first = (roundDown(cellY) - gridY) * gridWidth + roundDown(cellX) - gridX;
  const restX = floats(cellX - floor(cellX));
  const restY = floats(cellY - floor(cellY));
  const lowLevels = i32x4.extend_low_i16x8_s(levels);
  const highLevels = i32x4.extend_high_i16x8_s(levels);
  // Four lanes each of x and y, in cells from the grid's entry `first`.
  const perPixelX = floats(1 / tileWidth());
  const perPixelY = floats(1 / tileHeight());
  const lowAcross = f32x4.mul(lowFloats(groundX), perPixelX);
  const lowDown = f32x4.mul(lowFloats(groundY), perPixelY);
  const highAcross = f32x4.mul(highFloats(groundX), perPixelX);
  const highDown = f32x4.mul(highFloats(groundY), perPixelY);
  const rotated = isometric();
  const lowX = f32x4.add(restX, rotated ? f32x4.add(lowDown, lowAcross) : lowAcross);
  const lowY = f32x4.add(restY, rotated ? f32x4.sub(lowDown, lowAcross) : lowDown);
  const highX = f32x4.add(restX, rotated ? f32x4.add(highDown, highAcross) : highAcross);
  const highY = f32x4.add(restY, rotated ? f32x4.sub(highDown, highAcross) : highDown);
  const low = inline.always(cornersAt(lowX, lowY, lowLevels, first));
  const high = inline.always(cornersAt(highX, highY, highLevels, first));
  // Away from the boundary, which is nearly everywhere, all the corners agree.
  const same = i8x16.splat(i8x16.extract_lane_u(low, 0));
  let clarity = i16x8.extend_low_i8x16_u(same);
  if (v128.any_true(v128.or(v128.xor(low, same), v128.xor(high, same)))) {
    const noise = roughness(i16x8.add(groundX, splat(originX)), i16x8.add(groundY, splat(originY)));
    clarity = fromFloats(
      blendCorners(low, fraction(lowX), fraction(lowY), lowFloats(noise)),
      blendCorners(high, fraction(highX), fraction(highY), highFloats(noise)),
    );
  }
  return fogOfClarity(clarity);
}

/** The four clarities round each of four points, which are given in cells from the grid's entry `first`. */
function cornersAt(cellX: v128, cellY: v128, levels: v128, first: i32): v128 {
  const wholeX = f32x4.floor(cellX);
  const wholeY = f32x4.floor(cellY);
  const offsets = i32x4.trunc_sat_f32x4_s(f32x4.add(f32x4.mul(wholeY, floats(gridWidth)), wholeX));
  const area = gridWidth * gridHeight;
  const inLevel = i32x4.min_u(i32x4.add(offsets, i32x4.splat(first)), i32x4.splat(area - 1));
  const entries = i32x4.shl(i32x4.add(inLevel, i32x4.mul(levels, i32x4.splat(area))), 2);
  const grid = addressOf(GRID);
  let corners = v128.load32_splat(grid + i32x4.extract_lane(entries, 0));
  corners = v128.load32_lane(grid + i32x4.extract_lane(entries, 1), corners, 1);
  corners = v128.load32_lane(grid + i32x4.extract_lane(entries, 2), corners, 2);
  return v128.load32_lane(grid + i32x4.extract_lane(entries, 3), corners, 3);
}

function blendCorners(corners: v128, x: v128, y: v128, noise: v128): v128 {
  const alongX = sharpen(x, noise);
  const upper = between(corner(corners, 0), corner(corners, 1), alongX);
  const lower = between(corner(corners, 2), corner(corners, 3), alongX);
  return f32x4.add(between(upper, lower, sharpen(y, noise)), floats(0.5));
}

function fraction(values: v128): v128 {
  return f32x4.sub(values, f32x4.floor(values));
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

/**
 * Within ±128: two crossing ripples and a fine grain, fixed to the ground. Sums wrap, which is what makes them repeat.
 */
function roughness(x: v128, y: v128): v128 {
  const one = ripple(i16x8.add(i16x8.mul(x, splat(1733)), i16x8.mul(y, splat(1291))));
  const other = ripple(i16x8.add(i16x8.sub(i16x8.mul(y, splat(3571)), i16x8.mul(x, splat(911))), i16x8.shl(one, 8)));
  const hash = v128.xor(i16x8.mul(i16x8.shr_s(x, 1), splat(29311)), i16x8.mul(y, splat(21467)));
  const grain = i16x8.shr_s(i16x8.mul(v128.xor(hash, i16x8.shr_u(hash, 7)), splat(27919)), 10);
  return i16x8.add(i16x8.add(one, i16x8.shr_s(other, 1)), grain);
}

/** A triangle wave within ±64. */
function ripple(phases: v128): v128 {
  return i16x8.sub(i16x8.abs(i16x8.shr_s(phases, 8)), splat(64));
}

// Shadow shearing. Each point of a sprite is slid along the sun's ray down to its base, and the stamp keeps the
// greatest height that lands on each texel. One stamp serves every instance of the sprite until the sun moves.
// Input: a sprite's alphas, heights and column profiles, and the sun's shear. Texels hold even heights, or NO_HEIGHT.
// Lanes: eight adjacent pixels or texels of a row, as i16 heights.

import {
  anchorX,
  anchorY,
  bend,
  bendAt,
  columnAt,
  columnBottom,
  contains,
  halfX,
  halfY,
  hasWings,
  heightAddress,
  heightOf,
  isBillboard,
  isPosed,
  isSupplied,
  peakOf,
  pixelAddress,
  profile,
  shapeOf,
  widthOf,
} from '../art/sprite';
import { WITH_EFFECTS } from '../base/build';
import { alphasAt } from '../base/colors';
import { addressOf, allocate, BUFFER_BYTES, release, reserve } from '../base/heap';
import { any, fillHeights, lastLane, splat, storeWhere } from '../base/lanes';
import { round, roundDown, roundUp, topBit, withoutTopBit } from '../base/math';
import { slideX, slideY, toPixelX, toPixelY, toTileX, toTileY } from '../base/projection';
import { isometric, setting, shearX, shearY, tileHeight } from '../base/settings';
import {
  COLUMN_BACK,
  COLUMN_BACK_Z,
  COLUMN_CREST,
  COLUMN_CREST_Z,
  COLUMN_FRONT,
  COLUMN_FRONT_Z,
  FLAT,
  GROUNDED,
  HEIGHT_SHIFT,
  HILL,
  LOD,
  MAX_HEIGHT,
  NO_HEIGHT,
  SOLID_ALPHA,
  SPRITE_PAINTED,
  SPRITE_SHEAR,
  SPRITE_STAMP,
  SPRITE_STAMP_KEY,
  SPRITE_VOLUME_BOTTOM,
  SPRITE_VOLUME_TOP,
  STAMP_BAND_COUNT,
  STAMP_BANDS,
  STAMP_BANDS_TOP,
  STAMP_HEIGHT,
  STAMP_LEFT,
  STAMP_ROW_BEND,
  STAMP_ROW_BYTES,
  STAMP_ROW_END,
  STAMP_ROW_START,
  STAMP_ROWS,
  STAMP_TEXELS,
  STAMP_TOP,
  STAMP_WIDTH,
  STEEP,
} from '../layout';
import { shearPosed } from './posed-stamp';
import { BAND_BYTES, countBands, topOfBands } from './stamp-reach';

/** How far above its base a painted shadow still darkens, px: enough to lie on a slope. */
export const PAINTED_HEIGHT = 6;
/** The least height of a shadow whose shear is reduced, px, so that it still shows on the ground. */
const LEAST_HEIGHT = 2.0;
/** Grounded art casts as if it were this many pixels deep, or a sun in line with its base would leave only a sliver. */
const GROUNDED_DEPTH = 4;
/** How far rounding can put a point in front of the surface that it is on, in quarter pixels. */
const SURFACE_ERROR = 6;
/** Beside a wall that the sun grazes, a shadow narrower than this would be a row of dots, px. */
const THINNEST_SHADOW = 1.5;
const GRID = memory.data(BUFFER_BYTES);
/** For each stored height, a landing for each of its samples: how far it slides, and its texel. */
const LANDINGS = memory.data(BUFFER_BYTES);
const LANDING_X = 0; // i16
const LANDING_Y = 2; // i16
const LANDING_TEXEL = 4; // i16
const LANDING_BYTES = 8;

// A grid holds the texels of a stamp under construction, with a margin. `trim` keeps the part that was written.
const GRID_LEFT = 0; // from the anchor
const GRID_TOP = 4;
const GRID_WIDTH = 8;
const GRID_HEIGHT = 12;
const GRID_TEXELS = 16; // i16, row by row

/** Under a low sun one pixel's worth of wall stretches over several texels, so it has this many samples. */
let samples = 1;

export function stampOf(sprite: usize): usize {
  const key = (round(shearX() * 1024) << 18) + (round(shearY() * 1024) << 4) + (setting(LOD) << 1) + 1;
  if (load<i32>(sprite, SPRITE_STAMP_KEY) !== key) {
    const stamp = shear(sprite);
    release(load<usize>(sprite, SPRITE_STAMP));
    store<usize>(sprite, stamp, SPRITE_STAMP);
    store<i32>(sprite, key, SPRITE_STAMP_KEY);
  }
  return load<usize>(sprite, SPRITE_STAMP);
}

/** The stamp's height at a texel counted from its anchor. */
export function stampAt(stamp: usize, x: i32, y: i32, sway: i32): i32 {
  const row = y - load<i32>(stamp, STAMP_TOP);
  if (u32(row) >= load<u32>(stamp, STAMP_HEIGHT)) return NO_HEIGHT;
  const column = x - load<i32>(stamp, STAMP_LEFT) - bend(sway, load<i16>(stampRow(stamp, row), STAMP_ROW_BEND));
  const stride = load<i32>(stamp, STAMP_WIDTH);
  if (u32(column) >= u32(stride)) return NO_HEIGHT;
  return load<i16>(load<usize>(stamp, STAMP_TEXELS) + ((row * stride + column) << 1));
}

export function stampRow(stamp: usize, row: i32): usize {
  return stamp + STAMP_ROWS + row * STAMP_ROW_BYTES;
}

function shear(sprite: usize): usize {
  const painted = load<bool>(sprite, SPRITE_PAINTED);
  const isFlat = painted || shapeOf(sprite) === FLAT;
  const share = isFlat ? 0 : f64(load<f32>(sprite, SPRITE_SHEAR));
  const least: f64 = painted ? PAINTED_HEIGHT : load<f32>(sprite, SPRITE_SHEAR) < 1 ? LEAST_HEIGHT : 0.0;
  if (WITH_EFFECTS && isPosed(sprite)) return shearPosed(sprite, share, least);
  const peak = (peakOf(sprite) + 1) * share;
  const margin = 10;
  const lod = setting(LOD);
  const left = ((roundDown(min(0, slideX(peak))) - anchorX(sprite)) >> lod) - margin;
  const top = ((roundDown(min(0, slideY(peak))) + load<i32>(sprite, SPRITE_VOLUME_TOP)) >> lod) - margin;
  const width = ((widthOf(sprite) + roundUp(abs(slideX(peak)))) >> lod) + 3 * margin;
  const height = ((roundUp(max(0, slideY(peak))) + load<i32>(sprite, SPRITE_VOLUME_BOTTOM)) >> lod) + margin - top;
  const grid = reserve(GRID, GRID_TEXELS + ((width * height + 8) << 1));
  v128.store(grid, i32x4(left, top, width, height), GRID_LEFT);
  fillHeights(grid + GRID_TEXELS, width * height);

  const solid = !isBillboard(sprite) && !isFlat;
  if (!solid || isSupplied(sprite)) shearPixels(grid, sprite, share, least);
  if (solid) shearProfiles(grid, sprite, share);
  // Supplied heights spread a roof's pixels apart, on a billboard too. The volume under them fills the gaps.
  if (share === 1 && (solid || isSupplied(sprite))) sweepToBase(grid, sprite);
  if (isSupplied(sprite) && !isFlat) closeSlits(grid);
  if (solid && shapeOf(sprite) !== HILL) clearSunlitFoot(grid, sprite);
  return trim(grid, sprite);
}

function fillLandings(peak: i32, share: f64, least: f64): void {
  samples = roundUp(max(1, share * max(abs(shearX()), abs(shearY()))));
  const heights = (peak + 2) << HEIGHT_SHIFT;
  let landing = reserve(LANDINGS, heights * samples * LANDING_BYTES);
  for (let stored = 0; stored < heights; stored++) {
    for (let sample = 0; sample < samples; sample++, landing += LANDING_BYTES) {
      const spread = stored & STEEP ? (sample + 0.5) / samples - 0.5 : 0;
      const z = max(0, f64(stored & ~STEEP) / 4 + spread) * share;
      store<i16>(landing, round(slideX(z)), LANDING_X);
      store<i16>(landing, round(slideY(z) - spread * share), LANDING_Y);
      store<i16>(landing, toTexel(max(z, least)), LANDING_TEXEL);
    }
  }
}

function landingsOf(stored: i32): usize {
  return addressOf(LANDINGS) + max(stored, 0) * samples * LANDING_BYTES;
}

function shearPixels(grid: usize, sprite: usize, share: f64, least: f64): void {
  fillLandings(peakOf(sprite), share, least);
  const lod = setting(LOD);
  const depth = shapeOf(sprite) === GROUNDED ? GROUNDED_DEPTH : 1;
  // At full detail it is quicker to add the depth afterwards.
  const plotted = lod ? depth : 1;
  const stride = load<i32>(grid, GRID_WIDTH) << 1;
  const origin = originOf(grid);
  for (let y = 0; y < heightOf(sprite); y++) {
    for (let x = 0; x < widthOf(sprite); x += 8) {
      const heights = heightAddress(sprite, x, y);
      const solid = i16x8.ge_s(alphasAt(pixelAddress(sprite, x, y)), splat(SOLID_ALPHA));
      for (let lanes = i16x8.bitmask(solid); lanes; lanes = withoutTopBit(lanes)) {
        const stored = load<i16>(heights + (topBit(lanes) << 1));
        // A row of an upright has one height, and slides as a whole.
        const isRow = !lod && !any(v128.and(solid, v128.xor(v128.load(heights), splat(stored))));
        const column = x - anchorX(sprite) + (isRow ? 0 : topBit(lanes));
        const end = landingsOf(stored) + (stored & STEEP ? samples : 1) * LANDING_BYTES;
        for (let landing = landingsOf(stored); landing < end; landing += LANDING_BYTES) {
          const top = origin + (((column + load<i16>(landing, LANDING_X)) >> lod) << 1);
          const row = y - anchorY(sprite) + load<i16>(landing, LANDING_Y);
          const texel = load<i16>(landing, LANDING_TEXEL);
          for (let behind = 0; behind < plotted; behind++) {
            const at = top + ((row - behind) >> lod) * stride;
            if (isRow) storeWhere(at, solid, i16x8.max_s(v128.load(at), splat(texel)));
            else raise(at, texel);
          }
        }
        if (isRow) break;
      }
    }
  }
  const end = grid + GRID_TEXELS + stride * (load<i32>(grid, GRID_HEIGHT) - depth);
  for (let at = grid + GRID_TEXELS; plotted < depth && at < end; at += 16) {
    const near = i16x8.max_s(v128.load(at), v128.load(at + stride));
    v128.store(at, i16x8.max_s(near, i16x8.max_s(v128.load(at + 2 * stride), v128.load(at + 3 * stride))));
  }
}

function shearProfiles(grid: usize, sprite: usize, share: f64): void {
  const lod = setting(LOD);
  const stride = load<i32>(grid, GRID_WIDTH) << 1;
  const origin = originOf(grid);
  const acrossFor = slideX(share);
  const downFor = slideY(share) - 1;
  const hiddenOnly = isSupplied(sprite) && shapeOf(sprite) === HILL;
  for (let x = 0; x < widthOf(sprite); x += 1 << lod) {
    const column = columnAt(sprite, x);
    if (!columnBottom(column)) continue;
    const front = profile(column, hiddenOnly ? COLUMN_CREST : COLUMN_FRONT);
    const crest = profile(column, COLUMN_CREST);
    const crestZ = profile(column, COLUMN_CREST_Z);
    const behind = (profile(column, COLUMN_BACK_Z) - crestZ) / (profile(column, COLUMN_BACK) - crest);
    const before = (profile(column, COLUMN_FRONT_Z) - crestZ) / (profile(column, COLUMN_FRONT) - crest);
    const left = x - anchorX(sprite);
    const top = anchorY(sprite);
    // Half steps, or a slope that the shear stretches would leave gaps.
    for (let groundY = profile(column, COLUMN_BACK) + 0.25; groundY < front; groundY += f64(1 << lod) / 2) {
      const z = crestZ + (groundY - crest) * (groundY < crest ? behind : before);
      const row = (roundDown(groundY + z * downFor) - top) >> lod;
      raise(origin + row * stride + (((left + round(z * acrossFor)) >> lod) << 1), toTexel(z * share));
    }
  }
}

/**
 * Adds the shadow of a solid's walls: from each texel towards the sun, the height falls steadily until it reaches the
 * base.
 */
function sweepToBase(grid: usize, sprite: usize): void {
  const texels = grid + GRID_TEXELS;
  const lod = setting(LOD);
  const width = load<i32>(grid, GRID_WIDTH);
  const height = load<i32>(grid, GRID_HEIGHT);
  const across = abs(shearX()) > abs(shearY());
  const major = across ? shearX() : shearY();
  if (abs(major) < 0.01) return;
  const minor = (across ? shearY() : shearX()) / abs(major);
  const lines = across ? width : height;
  const length = across ? height : width;
  const lineBytes = across ? 2 : width << 1;
  const texelBytes = across ? width << 1 : 2;
  const fall = f64(2 << lod) / abs(major);
  const supplied = isSupplied(sprite);
  for (let line = 1; line < lines; line++) {
    const index = major > 0 ? lines - 1 - line : line;
    const drift = round(minor * line) - round(minor * (line - 1));
    const drop = (round(fall * line) - round(fall * (line - 1))) << 1;
    const toSource = (major > 0 ? lineBytes : -lineBytes) + drift * texelBytes;
    for (let along = 1, at = texels + index * lineBytes + texelBytes; along < length - 1; along++, at += texelBytes) {
      let swept = i32(load<i16>(at + toSource)) - drop;
      if (swept < 0) continue;
      const held = max(-1, i32(load<i16>(at)));
      if (supplied)
        swept = inline.always(underOpenAir(grid, sprite, across ? index : along, across ? along : index, swept, held));
      if (swept > held) store<i16>(at, swept);
    }
  }
}

/** Fills each texel that has shade just above and below it. Supplied heights are rounded, which frays an edge. */
function closeSlits(grid: usize): void {
  const stride = load<i32>(grid, GRID_WIDTH) << 1;
  const end = grid + GRID_TEXELS + stride * (load<i32>(grid, GRID_HEIGHT) - 2);
  for (let at = grid + GRID_TEXELS + stride; at < end; at += 16) {
    const between = i16x8.min_s(v128.load(at - stride), v128.load(at + stride));
    storeWhere(at, i16x8.eq(v128.load(at), splat(NO_HEIGHT)), between);
  }
}

/** Lowers a height on a texel's ray, towards `lowest`, while the art shows empty space there, as it does under eaves. */
function underOpenAir(grid: usize, sprite: usize, column: i32, row: i32, highest: i32, lowest: i32): i32 {
  const lod = setting(LOD);
  const half = (1 << lod) >> 1;
  const left = ((load<i32>(grid, GRID_LEFT) + column) << lod) + half + anchorX(sprite);
  const top = ((load<i32>(grid, GRID_TOP) + row) << lod) + half + anchorY(sprite);
  let stored = highest;
  for (; stored > lowest; stored -= 1 << HEIGHT_SHIFT) {
    const x = left - load<i16>(landingsOf(stored), LANDING_X);
    const y = top - load<i16>(landingsOf(stored), LANDING_Y);
    if (!contains(sprite, x, y) || i32(load<u8>(pixelAddress(sprite, x, y), 3)) < SOLID_ALPHA) continue;
    if (load<i16>(heightAddress(sprite, x, y)) + (SURFACE_ERROR << lod) >= stored) break;
  }
  return stored;
}

/**
 * Erases the shade in front of walls that face the sun. Rounding, and eaves swept down to the ground, put some there.
 */
function clearSunlitFoot(grid: usize, sprite: usize): void {
  const texels = grid + GRID_TEXELS;
  const lod = setting(LOD);
  const left = load<i32>(grid, GRID_LEFT);
  const top = load<i32>(grid, GRID_TOP);
  const width = load<i32>(grid, GRID_WIDTH);
  const height = load<i32>(grid, GRID_HEIGHT);
  const sliver = THINNEST_SHADOW / tileHeight() / (peakOf(sprite) + 1);
  const endX = toTileX(shearX(), shearY()) < sliver && isometric() ? halfX(sprite) : Infinity;
  const front = hasWings(sprite)
    ? max(halfY(sprite), f64(heightOf(sprite) - anchorY(sprite)) / tileHeight())
    : halfY(sprite);
  const endY = toTileY(shearX(), shearY()) < sliver ? front : Infinity;
  // With one wall lit and the other not, the shadow's edge runs straight from the corner between them.
  const hasEdge = isometric() && !isSupplied(sprite) && (endX === Infinity) !== (endY === Infinity);
  const cornerX = toPixelX(halfX(sprite), halfY(sprite));
  const cornerY = toPixelY(halfX(sprite), halfY(sprite));
  for (let column = 0; column < width; column++) {
    const x = f64((left + column) << lod) + 0.5;
    const beside = !isometric() && x * shearX() <= 0 && abs(toTileX(x, 0)) > halfX(sprite);
    let end = beside ? -Infinity : min(endX - toTileX(x, 0), endY - toTileY(x, 0)) * tileHeight();
    if (hasEdge && (x - cornerX) * shearX() > 0) end = min(end, cornerY + ((x - cornerX) * shearY()) / shearX());
    for (let row = height - 1; row >= 0 && f64((top + row) << lod) + 0.5 > end; row--) {
      store<i16>(texels + ((row * width + column) << 1), NO_HEIGHT);
    }
  }
}

export function toTexel(z: f64): i32 {
  return min(round(z * 2) << 1, MAX_HEIGHT - 1);
}

/** The address that the texel at the anchor has, or would have. */
function originOf(grid: usize): usize {
  return (
    grid + GRID_TEXELS - ((load<i32>(grid, GRID_TOP) * load<i32>(grid, GRID_WIDTH) + load<i32>(grid, GRID_LEFT)) << 1)
  );
}

function raise(texel: usize, height: i32): void {
  assert(
    texel - addressOf(GRID) - GRID_TEXELS <
      load<u32>(addressOf(GRID), GRID_WIDTH) * load<u32>(addressOf(GRID), GRID_HEIGHT) * 2,
  );
  store<i16>(texel, max<i32>(load<i16>(texel), height));
}

/** Copies the touched part into a stamp, noting where each row starts and ends. */
function trim(grid: usize, sprite: usize): usize {
  const texels = grid + GRID_TEXELS;
  const left = load<i32>(grid, GRID_LEFT);
  const top = load<i32>(grid, GRID_TOP);
  const width = load<i32>(grid, GRID_WIDTH);
  const height = load<i32>(grid, GRID_HEIGHT);
  let firstRow = height;
  let endRow = 0;
  let firstColumn = width;
  let endColumn = 0;
  for (let row = 0; row < height; row++) {
    const start = scanRow(grid, row, 0, 1);
    if (start < 0) continue;
    firstRow = min(firstRow, row);
    endRow = row + 1;
    firstColumn = min(firstColumn, start);
    endColumn = max(endColumn, scanRow(grid, row, width - 8, -1) + 1);
  }
  const rows = max(0, endRow - firstRow);
  // Seven spare texels let the last group of a row be read whole.
  const stride = rows ? endColumn - firstColumn + 7 : 0;
  const peak = max(peakOf(sprite) + 2, PAINTED_HEIGHT);
  const bands = setting(LOD) || load<bool>(sprite, SPRITE_PAINTED) ? 0 : countBands(rows, peak);
  const bytes = STAMP_ROWS + rows * (STAMP_ROW_BYTES + (stride << 1));
  const stamp = allocate(bytes + bands * BAND_BYTES);
  store<usize>(stamp, stamp + bytes, STAMP_BANDS);
  store<i32>(stamp, bands, STAMP_BAND_COUNT);
  store<i32>(stamp, topOfBands(top + firstRow, peak), STAMP_BANDS_TOP);
  const kept = stampRow(stamp, rows);
  store<i32>(stamp, rows ? left + firstColumn : 0, STAMP_LEFT);
  store<i32>(stamp, rows ? top + firstRow : 0, STAMP_TOP);
  store<i32>(stamp, stride, STAMP_WIDTH);
  store<i32>(stamp, rows, STAMP_HEIGHT);
  store<usize>(stamp, kept, STAMP_TEXELS);
  for (let row = 0; row < rows; row++) {
    const source = texels + (((firstRow + row) * width) << 1);
    memory.copy(kept + ((row * stride) << 1), source + (firstColumn << 1), stride << 1);
    const start = scanRow(grid, firstRow + row, 0, 1);
    if (start < 0) continue;
    const record = stampRow(stamp, row);
    store<i16>(record, start - firstColumn, STAMP_ROW_START);
    store<i16>(record, scanRow(grid, firstRow + row, width - 8, -1) + 1 - firstColumn, STAMP_ROW_END);
    store<i16>(record, bendAt(sprite, load<i16>(source + (start << 1)) >> HEIGHT_SHIFT), STAMP_ROW_BEND);
  }
  return stamp;
}

/** The first touched column of a row, going from one end, or -1. */
function scanRow(grid: usize, row: i32, from: i32, direction: i32): i32 {
  const texels = grid + GRID_TEXELS;
  const width = load<i32>(grid, GRID_WIDTH);
  for (let column = from; column >= 0 && column <= width - 8; column += direction << 3) {
    const touched = i16x8.gt_s(v128.load(texels + ((row * width + column) << 1)), splat(NO_HEIGHT));
    if (!any(touched)) continue;
    return column + (direction > 0 ? ctz(i16x8.bitmask(touched)) : lastLane(touched));
  }
  return -1;
}

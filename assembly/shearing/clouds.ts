// Clouds are casters above everything else. They are drawn into the scenery's shadow map, so their shadows fold over
// every surface and share its one tone. Their soft edge is an ordered dither.
//
// The field is sampled at the corners of cells, which are blocks of the shadow map, anchored in the world. A cell's hash
// is of its four corners, so only cells on a cloud's edge change as it drifts.
// Lanes: eight adjacent texels, as i16 heights.
import { addressOf, BUFFER_BYTES, reserve } from '../base/heap';
import { laneIndices, splat } from '../base/lanes';
import { clamp, mix, pair, round, roundDown } from '../base/math';
import { slideX, slideY } from '../base/projection';
import { setting, tileHeight, tileWidth } from '../base/settings';
import { markRectangle } from '../draws/damage';
import { topOf } from '../draws/draw';
import { countDraws, drawAt, highestInView, lowestInView, noteClouds } from '../draws/draw-list';
import { blocksBottom, blocksLeft, blocksRight, blocksTop, windowBlocksX, windowBlocksY } from '../draws/window';
import {
  ALL_SHADOWS,
  BLOCK_SHIFT,
  BLOCK_SIZE,
  DRAW_BODY,
  DRAW_VARIANT,
  LOD,
  MAX_HEIGHT,
  SHADOWS,
  SOFTNESS,
  WINDOW_X,
  WINDOW_Y,
} from '../layout';
import { FIELD_RANGE, fieldAt, thresholdFor } from './cloud-field';
import { isErased, markTiles } from './map-tiles';
import { mapHeight, mapLeft, mapStride, mapTop, mapWidth } from './shadow-map';

/** Texels of the field to a tile's width or height on screen. A cloud is about six tiles across. */
const TEXELS_A_TILE = 2.75;
/** A corner is clear at 0 and in full shade at this. It goes as far again each way, which keeps an edge's true line. */
const FULL = 64;
/** An edge is this wide, in values of the field. */
const EDGE = FIELD_RANGE / 48;
/**
 * Clouds move in steps of this many pixels, which their soft edges hide. Bands of eight cells take their steps in turn,
 * which spreads the redrawing evenly over the frames.
 */
const STEP = 2.0;
const BAND_SHIFT = 3;
/** Past this many cells, the highest receivers go without clouds. */
const MOST_CELLS = 1 << 17;
/** For damage, the heights above zero are divided into layers. In the picture's pixels. */
const THINNEST_LAYER = 40;
const MOST_LAYERS = 15;
/** The 4×4 Bayer matrix, each row twice, as thresholds for a corner's value times 256. */
const DITHER = memory.data<i16>(
  [0, 8, 2, 10, 0, 8, 2, 10, 12, 4, 14, 6, 12, 4, 14, 6, 3, 11, 1, 9, 3, 11, 1, 9, 15, 7, 13, 5, 15, 7, 13, 5],
  16,
);

/** An i8 for each corner, row by row, and for each row a hash of what it was sampled with. */
const CORNERS = memory.data(BUFFER_BYTES);
const SAMPLED_WITH = memory.data(BUFFER_BYTES);
/** A summed-area table of the cells' hashes. */
const SUMS = memory.data(BUFFER_BYTES);
/** An i16 for each block of the window: the greatest height in it, px. */
const TOPS = memory.data(BUFFER_BYTES);

/** The cells that the window's first block looks up: for the heights up to zero, and then for each layer. */
const LAYERS = memory.data((MOST_LAYERS + 1) << 4, 16);

let cover = 0.0;
let threshold = 0;
let driftX = 0.0;
let driftY = 0.0;
/** The cells that the pixels in view can look up. With no clouds, none. */
let firstX = 0;
let firstY = 0;
let across = 0;
let down = 0;
let sampledRows = 0;

/** `share` of the ground is under clouds, which have drifted by so many tile widths and heights on screen. */
export function setClouds(share: f64, x: f64, y: f64): void {
  if (share !== cover) threshold = share < 1 ? thresholdFor(share) : thresholdFor(1) + FIELD_RANGE;
  cover = share;
  driftX = x;
  driftY = y;
}

/** Marks each block with the clouds that can shade any height in it. */
export function markClouds(): void {
  across = down = 0;
  if (!cover || setting(SHADOWS) !== ALL_SHADOWS) return;
  const highest = placeCells();
  sampleCorners();
  sumHashes();
  noteClouds(sumOf(0, 0, across, down));
  findTops();
  // A ray's path through the map is covered by a rectangle for each layer of heights, which is tighter than one for all.
  const thickness = max(THINNEST_LAYER << setting(LOD), (highest + MOST_LAYERS - 1) / MOST_LAYERS);
  for (let layer = 0; layer <= MOST_LAYERS; layer++) {
    const from = layer ? min((layer - 1) * thickness, highest) : lowestInView;
    const reach = cellsReached(from, min(layer * thickness, highest));
    v128.store(LAYERS + (layer << 4), i32x4.sub(reach, i32x4(firstX, firstY, firstX, firstY)));
  }
  for (let y = 0; y < windowBlocksY(); y++) {
    for (let x = 0; x < windowBlocksX(); x++) {
      const top = min(i32(load<i16>(addressOf(TOPS) + ((y * windowBlocksX() + x) << 1))), highest);
      let hash: u64 = 0;
      for (let reach = LAYERS, z = -thickness; z < top; reach += 16, z += thickness)
        hash += inline.always(
          sumOf(x + load<i32>(reach), y + load<i32>(reach, 4), x + load<i32>(reach, 8), y + load<i32>(reach, 12)),
        );
      if (hash) inline.always(markRectangle(x, y, x + 1, y + 1, hash));
    }
  }
}

export function anyClouds(): bool {
  return down !== 0;
}

/** Adds the cells' hashes to the tiles of the scenery's map. */
export function markCloudTiles(): void {
  for (let y = 0; y < down; y++) {
    const top = ((firstY + y) << BLOCK_SHIFT) - mapTop;
    for (let x = 0; x < across; x++) {
      const hash = sumOf(x, y, x + 1, y + 1);
      const left = ((firstX + x) << BLOCK_SHIFT) - mapLeft;
      if (hash) inline.always(markTiles(left, top, left + BLOCK_SIZE, top + BLOCK_SIZE, hash));
    }
  }
}

/** Draws the cells that lie on erased tiles, or all of them if the map `isNew`. The map's margin is wider than a cell. */
export function castClouds(map: usize, isNew: bool): void {
  for (let y = 0; y < down; y++) {
    const top = ((firstY + y) << BLOCK_SHIFT) - mapTop;
    if (top < 0 || top + BLOCK_SIZE > mapHeight) continue;
    for (let x = 0; x < across; x++) {
      const left = ((firstX + x) << BLOCK_SHIFT) - mapLeft;
      const right = left + BLOCK_SIZE;
      if (left < 0 || right > mapWidth || !sumOf(x, y, x + 1, y + 1)) continue;
      if (isNew || isErased(left, right, top) || isErased(left, right, top + BLOCK_SIZE - 1))
        castCell(map + top * mapStride + (left << 1), cornerAt(x, y));
    }
  }
}

/** Returns the greatest height that the cells serve. */
function placeCells(): i32 {
  // Rounded up, so that a walker's ups and downs do not keep moving the cells.
  let highest = (highestInView + 63) & ~63;
  while (true) {
    const reach = cellsReached(lowestInView, highest);
    firstX = i32x4.extract_lane(reach, 0);
    firstY = i32x4.extract_lane(reach, 1);
    across = i32x4.extract_lane(reach, 2) - firstX + windowBlocksX() - 1;
    down = i32x4.extract_lane(reach, 3) - firstY + windowBlocksY() - 1;
    if (across * down <= MOST_CELLS || highest <= 0) return highest;
    highest = max(0, highest - 256);
  }
}

/** The cells that the window's first block looks up for a range of heights, as i32 left, top, right and bottom. */
function cellsReached(bottom: i32, top: i32): v128 {
  const lod = setting(LOD);
  const lowX = round(slideX(bottom)) >> lod;
  const lowY = round(slideY(bottom)) >> lod;
  const highX = round(slideX(top)) >> lod;
  const highY = round(slideY(top)) >> lod;
  const softness = setting(SOFTNESS);
  const past = softness + 2 * BLOCK_SIZE - 1;
  const slides = i32x4(min(lowX, highX), min(lowY, highY), max(lowX, highX), max(lowY, highY));
  const cells = i32x4.shr_s(i32x4.add(slides, i32x4(-softness, -softness, past, past)), BLOCK_SHIFT);
  return i32x4.add(cells, i32x4(setting(WINDOW_X), setting(WINDOW_Y), setting(WINDOW_X), setting(WINDOW_Y)));
}

function sampleCorners(): void {
  reserve(CORNERS, (across + 1) * (down + 1));
  const sampledWith = reserve(SAMPLED_WITH, (down + 1) << 3);
  const pixel = f64(1 << setting(LOD));
  // In 256ths of a texel of the field for each pixel of the picture.
  const scaleX = (256 * TEXELS_A_TILE * pixel) / tileWidth();
  const scaleY = (256 * TEXELS_A_TILE * pixel) / tileHeight();
  const layout = mix(mix(pair(firstX, across), pair(threshold, 0)), reinterpret<u64>(scaleX));
  for (let y = 0; y <= down; y++) {
    const turn = f64((((firstY + y) >> BAND_SHIFT) * 158) & 255) / 256;
    const movedX = floor((driftX * tileWidth()) / pixel / STEP + turn) * STEP;
    const movedY = floor((driftY * tileHeight()) / pixel / STEP + turn) * STEP;
    const fieldY = inField((f64((firstY + y) << BLOCK_SHIFT) - movedY) * scaleY);
    const hash = mix(mix(layout, reinterpret<u64>(movedX)), u64(fieldY));
    if (y < sampledRows && hash === load<u64>(sampledWith + (y << 3))) continue;
    store<u64>(sampledWith + (y << 3), hash);
    for (let x = 0; x <= across; x++) {
      const value = fieldAt(inField((f64((firstX + x) << BLOCK_SHIFT) - movedX) * scaleX), fieldY);
      store<i8>(cornerAt(x, y), clamp(FULL / 2 + ((threshold - value) * FULL) / EDGE, -FULL, 2 * FULL - 1));
    }
  }
  sampledRows = down + 1;
}

/** Wraps a place into the field's square. */
function inField(place: f64): i32 {
  return roundDown(place - floor(place / 65536) * 65536);
}

function cornerAt(x: i32, y: i32): usize {
  return addressOf(CORNERS) + y * (across + 1) + x;
}

function sumHashes(): void {
  const stride = (across + 1) << 3;
  const sums = reserve(SUMS, stride * (down + 1));
  memory.fill(sums, 0, stride);
  for (let y = 0; y < down; y++) {
    const row = sums + (y + 1) * stride;
    let toLeft: u64 = 0;
    store<u64>(row, 0);
    for (let x = 0; x < across; x++) {
      const corners = i32(load<u16>(cornerAt(x, y))) | (i32(load<u16>(cornerAt(x, y + 1))) << 16);
      const values = i32x4.splat(corners);
      if (v128.any_true(i8x16.gt_s(values, i8x16.splat(0)))) {
        const isFull = i8x16.all_true(i8x16.ge_s(values, i8x16.splat(i8(FULL))));
        toLeft += mix(mix(u64(u32(isFull ? 0 : corners)) << 16, pair(firstX + x, firstY + y)), 3);
      }
      store<u64>(row + ((x + 1) << 3), load<u64>(row - stride + ((x + 1) << 3)) + toLeft);
    }
  }
}

/** The sum of the hashes of a rectangle of cells. */
function sumOf(left: i32, top: i32, right: i32, bottom: i32): u64 {
  const upper = addressOf(SUMS) + ((top * (across + 1)) << 3);
  const lower = addressOf(SUMS) + ((bottom * (across + 1)) << 3);
  const toRight = load<u64>(lower + (right << 3)) - load<u64>(upper + (right << 3));
  return toRight - load<u64>(lower + (left << 3)) + load<u64>(upper + (left << 3));
}

function findTops(): void {
  const bytes = (windowBlocksX() * windowBlocksY()) << 1;
  const tops = reserve(TOPS, bytes);
  memory.fill(tops, 0, bytes);
  for (let index = 0; index < countDraws(); index++) {
    const draw = drawAt(index);
    if (!load<usize>(draw, DRAW_VARIANT) || topOf(draw) <= 0) continue;
    const top = topOf(draw);
    const body = draw + DRAW_BODY;
    for (let y = blocksTop(body); y < blocksBottom(body); y++) {
      const row = tops + ((y * windowBlocksX()) << 1);
      for (let at = row + (blocksLeft(body) << 1); at < row + (blocksRight(body) << 1); at += 2)
        store<i16>(at, max(top, i32(load<i16>(at))));
    }
  }
}

function castCell(texels: usize, corner: usize): void {
  const upperLeft = i32(load<i8>(corner));
  const upperRight = i32(load<i8>(corner, 1));
  const fallLeft = i32(load<i8>(corner + across + 1)) - upperLeft;
  const fallRight = i32(load<i8>(corner + across + 1, 1)) - upperRight;
  for (let y = 0; y < BLOCK_SIZE; y++) {
    const left = (upperLeft << BLOCK_SHIFT) + fallLeft * y;
    const slope = (upperRight << BLOCK_SHIFT) + fallRight * y - left;
    const values = i16x8.add(splat(left << BLOCK_SHIFT), i16x8.mul(laneIndices(), splat(slope)));
    const limits = i16x8.add(i16x8.shl(v128.load(DITHER + ((y & 3) << 4)), 10), splat(512));
    const row = texels + y * mapStride;
    shadeWhere(row, i16x8.gt_s(values, limits));
    shadeWhere(row + 16, i16x8.gt_s(i16x8.add(values, splat(slope << 3)), limits));
  }
}

function shadeWhere(texels: usize, lanes: v128): void {
  v128.store(texels, v128.bitselect(splat(MAX_HEIGHT), v128.load(texels), lanes));
}

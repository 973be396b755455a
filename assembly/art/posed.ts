// A posed sprite is another sprite, its source, turned and scaled about its anchor. It is upright or flat, and has no
// pixels of its own: it is a sprite's record and a matrix. Its variants, stamp and columns are made when first needed.
// An outline is a posed sprite too, whose source is the posed sprite that it goes round.

import { allocate, release } from '../base/heap';
import { roundDown } from '../base/math';
import {
  COLUMN_BOTTOM,
  COLUMN_BYTES,
  COLUMN_TOP,
  FLAT,
  HEIGHT_SHIFT,
  MAX_HEIGHT,
  SPRITE_ANCHOR_X,
  SPRITE_ANCHOR_Y,
  SPRITE_BYTES,
  SPRITE_COLUMNS,
  SPRITE_HALF_X,
  SPRITE_HALF_Y,
  SPRITE_HEIGHT,
  SPRITE_MATERIAL,
  SPRITE_OUTLINE_ALPHA,
  SPRITE_PAINTED,
  SPRITE_PIXELS,
  SPRITE_SERIAL,
  SPRITE_SHAPE,
  SPRITE_SHEAR,
  SPRITE_STAMP,
  SPRITE_STAMP_KEY,
  SPRITE_SWAY,
  SPRITE_TOP,
  SPRITE_VARIANTS,
  SPRITE_WALKABLE,
  SPRITE_WIDTH,
  UPRIGHT,
  VARIANT_HEIGHT,
} from '../layout';
import { measureVolume, onWall } from './heights';
import { solidMasksOf } from './sampler';
import {
  anchorX,
  anchorY,
  contains,
  halfX,
  halfY,
  heightOf,
  isPosed,
  nextSerial,
  releaseCopies,
  shapeOf,
  widthOf,
} from './sprite';
import { maskStride, variantOf } from './variant';

/** Four f64, which take an offset from the anchor to the source's: x and y for a step across, and for a step down. */
export const POSE_ACROSS_X = SPRITE_BYTES;
export const POSE_ACROSS_Y = SPRITE_BYTES + 8;
export const POSE_DOWN_X = SPRITE_BYTES + 16;
export const POSE_DOWN_Y = SPRITE_BYTES + 24;
const POSE_SOURCE = SPRITE_BYTES + 32;
const POSED_BYTES = SPRITE_BYTES + 36;

/** Added to a place in the source, so that one on the edge between two pixels takes the same one however it rounds. */
export const TIE_BREAK = 1.0 / 512;
export const OUTLINE_WIDTH = 2;

/** It has no size until `poseSprite` or, for an outline, `fitOutline` gives it one. An outline's source is posed. */
export function createPosedSprite(source: usize): usize {
  const sprite = allocate(POSED_BYTES);
  store<usize>(sprite, source, POSE_SOURCE);
  store<i32>(sprite, shapeOf(source) === FLAT ? FLAT : UPRIGHT, SPRITE_SHAPE);
  store<i32>(sprite, load<i32>(source, SPRITE_SWAY), SPRITE_SWAY);
  store<i32>(sprite, load<i32>(source, SPRITE_SHEAR), SPRITE_SHEAR);
  store<i32>(sprite, load<i32>(source, SPRITE_PAINTED), SPRITE_PAINTED);
  store<i32>(sprite, load<i32>(source, SPRITE_WALKABLE), SPRITE_WALKABLE);
  store<i32>(sprite, load<i32>(source, SPRITE_OUTLINE_ALPHA), SPRITE_OUTLINE_ALPHA);
  if (!isPosed(source)) store<usize>(sprite, load<usize>(source, SPRITE_MATERIAL), SPRITE_MATERIAL);
  return sprite;
}

/**
 * The source's pixel (x, y) from the anchor goes to (a x + c y, b x + d y). The rectangle holds all that this gives.
 * The footprint is multiplied by `alongX` and `alongY`, and a box's top by `up`.
 */
export function poseSprite(
  sprite: usize,
  left: i32,
  top: i32,
  width: i32,
  height: i32,
  a: f64,
  b: f64,
  c: f64,
  d: f64,
  alongX: f64,
  alongY: f64,
  up: f64,
): void {
  const source = sourceOf(sprite);
  const inverse = 1 / (a * d - b * c);
  resize(sprite, left, top, width, height);
  store<f64>(sprite, d * inverse, POSE_ACROSS_X);
  store<f64>(sprite, -b * inverse, POSE_ACROSS_Y);
  store<f64>(sprite, -c * inverse, POSE_DOWN_X);
  store<f64>(sprite, a * inverse, POSE_DOWN_Y);
  store<f64>(sprite, halfX(source) * alongX, SPRITE_HALF_X);
  store<f64>(sprite, halfY(source) * alongY, SPRITE_HALF_Y);
  store<f64>(sprite, load<f64>(source, SPRITE_TOP) * up, SPRITE_TOP);
}

/** Makes an outline a white ring round its source's solid pixels, as that is now posed. */
export function fitOutline(sprite: usize): void {
  const posed = sourceOf(sprite);
  const left = -anchorX(posed) - OUTLINE_WIDTH;
  const top = -anchorY(posed) - OUTLINE_WIDTH;
  resize(sprite, left, top, widthOf(posed) + 2 * OUTLINE_WIDTH, heightOf(posed) + 2 * OUTLINE_WIDTH);
  memory.copy(sprite + SPRITE_HALF_X, posed + SPRITE_HALF_X, SPRITE_TOP + 8 - SPRITE_HALF_X);
}

/** Frees all that has been made from a posed sprite. It is made again when it is next needed. */
export function emptyPosedSprite(sprite: usize): void {
  releaseCopies(sprite);
  release(load<usize>(sprite, SPRITE_COLUMNS));
  store<usize>(sprite, 0, SPRITE_VARIANTS);
  store<usize>(sprite, 0, SPRITE_STAMP);
  store<usize>(sprite, 0, SPRITE_COLUMNS);
  store<i32>(sprite, 0, SPRITE_STAMP_KEY);
}

export function releasePosedSprite(sprite: usize): void {
  emptyPosedSprite(sprite);
  release(sprite);
}

export function sourceOf(sprite: usize): usize {
  return load<usize>(sprite, POSE_SOURCE);
}

export function isOutline(sprite: usize): bool {
  return isPosed(sourceOf(sprite));
}

/** The index among the source's pixels of the one that shows at (x, y), or -1. */
export function sourceIndexAt(sprite: usize, x: i32, y: i32): i32 {
  if (isOutline(sprite)) return -1;
  const source = sourceOf(sprite);
  const across = x + 0.5 - anchorX(sprite);
  const down = y + 0.5 - anchorY(sprite);
  const offsetX = across * load<f64>(sprite, POSE_ACROSS_X) + down * load<f64>(sprite, POSE_DOWN_X);
  const offsetY = across * load<f64>(sprite, POSE_ACROSS_Y) + down * load<f64>(sprite, POSE_DOWN_Y);
  const column = roundDown(offsetX + TIE_BREAK) + anchorX(source);
  const row = roundDown(offsetY + TIE_BREAK) + anchorY(source);
  return contains(source, column, row) ? row * widthOf(source) + column : -1;
}

export function posedAlphaAt(sprite: usize, x: i32, y: i32): i32 {
  const index = sourceIndexAt(sprite, x, y);
  return index < 0 ? 0 : load<u8>(load<usize>(sourceOf(sprite), SPRITE_PIXELS) + (index << 2), 3);
}

/** The height of every pixel in a row, as stored. */
export function heightOfRow(sprite: usize, y: i32): i32 {
  return shapeOf(sprite) === FLAT ? 0 : inline.always(onWall(anchorY(sprite) - y - 0.5));
}

/** Finds each column's first and last solid pixel. */
export function tracePosedColumns(sprite: usize): void {
  const variant = variantOf(sprite, 0, 0, 0);
  const height = load<i32>(variant, VARIANT_HEIGHT);
  const columns = allocate(widthOf(sprite) * COLUMN_BYTES);
  store<usize>(sprite, columns, SPRITE_COLUMNS);
  for (let x = 0; x < widthOf(sprite); x++) {
    const masks = solidMasksOf(variant) + (x >> 3) * maskStride(height);
    let top = 0;
    let bottom = height;
    while (bottom > 0 && !(load<u8>(masks + bottom - 1) & (1 << (x & 7)))) bottom--;
    while (top < bottom && !(load<u8>(masks + top) & (1 << (x & 7)))) top++;
    store<i32>(columns + x * COLUMN_BYTES, top, COLUMN_TOP);
    store<i32>(columns + x * COLUMN_BYTES, bottom, COLUMN_BOTTOM);
  }
}

function resize(sprite: usize, left: i32, top: i32, width: i32, height: i32): void {
  if (load<usize>(sprite, SPRITE_VARIANTS)) emptyPosedSprite(sprite);
  store<i32>(sprite, nextSerial(), SPRITE_SERIAL);
  store<i32>(sprite, (width + 7) & ~7, SPRITE_WIDTH);
  store<i32>(sprite, height, SPRITE_HEIGHT);
  store<i32>(sprite, -left, SPRITE_ANCHOR_X);
  store<i32>(sprite, -top, SPRITE_ANCHOR_Y);
  measureVolume(sprite, shapeOf(sprite) === FLAT ? 0 : min(max(0, -top), (MAX_HEIGHT + 3) >> HEIGHT_SHIFT));
}

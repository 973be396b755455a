// Allocates sprites and reads their fields. A sprite is art with a height for each pixel and a profile for each column.

import { WITH_EFFECTS } from '../base/build';
import { allocate, release } from '../base/heap';
import { clamp } from '../base/math';
import { isometric } from '../base/settings';
import {
  BOX,
  COLUMN_BOTTOM,
  COLUMN_BYTES,
  COLUMN_FRONT,
  COLUMN_FRONT_Z,
  COLUMN_TOP,
  RAMP,
  SPRITE_ANCHOR_X,
  SPRITE_ANCHOR_Y,
  SPRITE_BYTES,
  SPRITE_COLUMNS,
  SPRITE_HALF_X,
  SPRITE_HALF_Y,
  SPRITE_HEIGHT,
  SPRITE_HEIGHTS,
  SPRITE_OUTLINE_ALPHA,
  SPRITE_PEAK,
  SPRITE_PIXELS,
  SPRITE_SERIAL,
  SPRITE_SHAPE,
  SPRITE_STAMP,
  SPRITE_SUPPLIED,
  SPRITE_VARIANTS,
  SPRITE_WALKABLE,
  SPRITE_WIDTH,
  UPRIGHT,
  VARIANT_NEXT,
} from '../layout';
import { heightOfRow, posedAlphaAt, tracePosedColumns } from './posed';

let serial = 0;

/** An empty sprite. Its pixels, heights and columns follow the record in one allocation. */
export function createSprite(width: i32, height: i32): usize {
  const stride = (width + 7) & ~7;
  const area = stride * height;
  const sprite = allocate(SPRITE_BYTES + area * 6 + stride * COLUMN_BYTES);
  store<i32>(sprite, stride, SPRITE_WIDTH);
  store<i32>(sprite, height, SPRITE_HEIGHT);
  store<i32>(sprite, nextSerial(), SPRITE_SERIAL);
  store<usize>(sprite, sprite + SPRITE_BYTES, SPRITE_PIXELS);
  store<usize>(sprite, sprite + SPRITE_BYTES + area * 4, SPRITE_HEIGHTS);
  store<usize>(sprite, sprite + SPRITE_BYTES + area * 6, SPRITE_COLUMNS);
  return sprite;
}

export function nextSerial(): i32 {
  return ++serial;
}

export function releaseSprite(sprite: usize): void {
  releaseCopies(sprite);
  release(sprite);
}

/** Frees its variants and its stamp. */
export function releaseCopies(sprite: usize): void {
  let variant = load<usize>(sprite, SPRITE_VARIANTS);
  while (variant) {
    const next = load<usize>(variant, VARIANT_NEXT);
    release(variant);
    variant = next;
  }
  release(load<usize>(sprite, SPRITE_STAMP));
}

/** Finds each column's first and last pixel of at least this alpha. Returns whether there is any. */
export function traceOutline(sprite: usize, alpha: i32): bool {
  let found = false;
  store<i32>(sprite, alpha, SPRITE_OUTLINE_ALPHA);
  for (let x = 0; x < widthOf(sprite); x++) {
    let top = 0;
    let bottom = heightOf(sprite);
    while (bottom > 0 && alphaAt(sprite, x, bottom - 1) < alpha) bottom--;
    while (top < bottom && alphaAt(sprite, x, top) < alpha) top++;
    store<i32>(columnAt(sprite, x), top, COLUMN_TOP);
    store<i32>(columnAt(sprite, x), bottom, COLUMN_BOTTOM);
    if (bottom) found = true;
  }
  return found;
}

export function widthOf(sprite: usize): i32 {
  return load<i32>(sprite, SPRITE_WIDTH);
}

export function heightOf(sprite: usize): i32 {
  return load<i32>(sprite, SPRITE_HEIGHT);
}

export function anchorX(sprite: usize): i32 {
  return load<i32>(sprite, SPRITE_ANCHOR_X);
}

export function anchorY(sprite: usize): i32 {
  return load<i32>(sprite, SPRITE_ANCHOR_Y);
}

export function shapeOf(sprite: usize): i32 {
  return load<i32>(sprite, SPRITE_SHAPE);
}

export function peakOf(sprite: usize): i32 {
  return load<i32>(sprite, SPRITE_PEAK);
}

export function isBillboard(sprite: usize): bool {
  return shapeOf(sprite) >= UPRIGHT;
}

/** Its sides are the walls of its footprint. */
export function isBoxOrRamp(sprite: usize): bool {
  return shapeOf(sprite) === BOX || shapeOf(sprite) === RAMP;
}

/** An upright whose heights come from its rows alone. */
export function isPlainUpright(sprite: usize): bool {
  return shapeOf(sprite) === UPRIGHT && !isSupplied(sprite);
}

/** Whether it is another sprite, turned or scaled, with no pixels of its own. See posed.ts. */
export function isPosed(sprite: usize): bool {
  return !load<usize>(sprite, SPRITE_PIXELS);
}

export function isSupplied(sprite: usize): bool {
  return load<bool>(sprite, SPRITE_SUPPLIED);
}

/** From above, a building with supplied heights may not match its footprint: it may have wings, a yard or a porch. */
export function hasWings(sprite: usize): bool {
  return WITH_EFFECTS && !isometric() && shapeOf(sprite) === BOX && isSupplied(sprite) && !isWalkable(sprite);
}

export function isWalkable(sprite: usize): bool {
  return load<bool>(sprite, SPRITE_WALKABLE);
}

export function halfX(sprite: usize): f64 {
  return load<f64>(sprite, SPRITE_HALF_X);
}

export function halfY(sprite: usize): f64 {
  return load<f64>(sprite, SPRITE_HALF_Y);
}

export function contains(sprite: usize, x: i32, y: i32): bool {
  return u32(x) < u32(widthOf(sprite)) && u32(y) < u32(heightOf(sprite));
}

export function pixelAddress(sprite: usize, x: i32, y: i32): usize {
  if (!ASC_NO_ASSERT) assert(contains(sprite, x, y));
  return load<usize>(sprite, SPRITE_PIXELS) + ((y * widthOf(sprite) + x) << 2);
}

export function heightAddress(sprite: usize, x: i32, y: i32): usize {
  if (!ASC_NO_ASSERT) assert(contains(sprite, x, y));
  return load<usize>(sprite, SPRITE_HEIGHTS) + ((y * widthOf(sprite) + x) << 1);
}

export function alphaAt(sprite: usize, x: i32, y: i32): i32 {
  if (WITH_EFFECTS && isPosed(sprite)) return posedAlphaAt(sprite, x, y);
  return load<u8>(pixelAddress(sprite, x, y), 3);
}

/** In quarter pixels, as stored. */
export function heightAt(sprite: usize, x: i32, y: i32): i32 {
  if (WITH_EFFECTS && isPosed(sprite)) return heightOfRow(sprite, y);
  return load<i16>(heightAddress(sprite, x, y));
}

export function columnAt(sprite: usize, x: i32): usize {
  if (!ASC_NO_ASSERT) assert(u32(x) < u32(widthOf(sprite)));
  if (WITH_EFFECTS && !load<usize>(sprite, SPRITE_COLUMNS)) tracePosedColumns(sprite);
  return load<usize>(sprite, SPRITE_COLUMNS) + x * COLUMN_BYTES;
}

export function columnTop(column: usize): i32 {
  return load<i32>(column, COLUMN_TOP);
}

export function columnBottom(column: usize): i32 {
  return load<i32>(column, COLUMN_BOTTOM);
}

/** One of a column's f32 fields. */
export function profile(column: usize, field: i32): f64 {
  return f64(load<f32>(column + field));
}

/** Sets a point of a column's surface: `field` is COLUMN_FRONT, COLUMN_CREST or COLUMN_BACK. */
export function setProfile(column: usize, field: i32, groundY: f64, z: f64): void {
  store<f32>(column + field, f32(groundY));
  store<f32>(column + field + COLUMN_FRONT_Z - COLUMN_FRONT, f32(z));
}

/** How much of the sway moves a part at this height, 0 to 256: the foot stays planted and the top leans most. */
export function bendAt(sprite: usize, z: i32): i32 {
  const share = (clamp(z, 0, peakOf(sprite)) << 8) / max(1, peakOf(sprite));
  return (share * share) >> 8;
}

export function bend(sway: i32, share: i32): i32 {
  return (sway * share + 128) >> 8;
}

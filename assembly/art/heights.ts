// Gives every pixel of a sprite its height.
// Input: a sprite whose outline is traced, and whose shape, anchor and footprint are set.

import { round, roundDown, roundUp } from '../base/math';
import {
  BOX,
  COLUMN_BACK,
  COLUMN_BACK_Z,
  COLUMN_FRONT,
  COLUMN_FRONT_Z,
  FLAT,
  GROUNDED,
  HEIGHT_SHIFT,
  HILL,
  MAX_HEIGHT,
  MAX_SWAY,
  SPRITE_FOLLOWS_PIXELS,
  SPRITE_PEAK,
  SPRITE_REACH,
  SPRITE_SWAY,
  SPRITE_VOLUME_BOTTOM,
  SPRITE_VOLUME_TOP,
  STEEP,
  UPRIGHT,
} from '../layout';
import { fitBaseLine, fitFootprint, fitHiddenSide, fitHill } from './profiles';
import {
  alphaAt,
  anchorX,
  anchorY,
  columnAt,
  columnBottom,
  columnTop,
  heightAddress,
  heightAt,
  heightOf,
  isBillboard,
  isBoxOrRamp,
  isSupplied,
  isWalkable,
  profile,
  shapeOf,
  widthOf,
} from './sprite';

export function deriveHeights(sprite: usize): void {
  const shape = shapeOf(sprite);
  const supplied = isSupplied(sprite);
  if (shape === GROUNDED) fitBaseLine(sprite);
  else if (shape === HILL) fitHill(sprite);
  else if (isBoxOrRamp(sprite)) fitFootprint(sprite);
  // A deck of a given height keeps its whole top, whatever its rails hide.
  const isDeck = isWalkable(sprite) && !load<bool>(sprite, SPRITE_FOLLOWS_PIXELS);
  if (supplied && (shape === HILL || (shape === BOX && !isDeck))) fitHiddenSide(sprite);

  let peak = 0;
  for (let y = 0; y < heightOf(sprite) && (supplied || shape !== FLAT); y++) {
    for (let x = 0; x < widthOf(sprite); x++) {
      if (!alphaAt(sprite, x, y)) continue;
      const height = supplied ? markSupplied(sprite, x, y) : heightOfPixel(sprite, columnAt(sprite, x), y + 0.5);
      store<i16>(heightAddress(sprite, x, y), height);
      peak = max(peak, height);
    }
  }
  measureVolume(sprite, (peak + 3) >> HEIGHT_SHIFT);
}

function heightOfPixel(sprite: usize, column: usize, row: f64): i32 {
  const shape = shapeOf(sprite);
  if (shape === UPRIGHT) return onWall(anchorY(sprite) - row);
  const front = profile(column, COLUMN_FRONT);
  if (shape === HILL) return onTop((front - row) / 2);
  const frontZ = profile(column, COLUMN_FRONT_Z);
  if (shape === GROUNDED || front - row <= frontZ) return onWall(front - row);

  const back = profile(column, COLUMN_BACK);
  const backZ = profile(column, COLUMN_BACK_Z);
  const nearRow = front - frontZ;
  const farRow = back - backZ;
  // Whatever sticks out above the top stands over the edge that makes the outline there.
  if (row < min(nearRow, farRow) - 1) return onWall((nearRow < farRow ? front : back) - row);
  return onTop(frontZ + (backZ - frontZ) * (nearRow > farRow ? min((nearRow - row) / (nearRow - farRow), 1) : 0));
}

export function onWall(z: f64): i32 {
  return z > 0 ? min(i32(z * 4), MAX_HEIGHT) | STEEP : 0;
}

function onTop(z: f64): i32 {
  return min(max(round(z * 2), 0) << 1, MAX_HEIGHT - 1);
}

/** A supplied pixel is on a vertical face if it is about a pixel higher than the one below it. */
function markSupplied(sprite: usize, x: i32, y: i32): i32 {
  const height = heightAt(sprite, x, y) & ~STEEP;
  const below = y + 1 < heightOf(sprite) && alphaAt(sprite, x, y + 1) > 0;
  const above = y > 0 && alphaAt(sprite, x, y - 1) > 0;
  const fall = below ? height - heightAt(sprite, x, y + 1) : 0;
  const rise = above ? heightAt(sprite, x, y - 1) - height : 0;
  // A wall's top pixel has level ground above it, so only its fall tells.
  const isSteep = fall === 4 || min(below ? fall : 4, above ? rise : 4) >= 3;
  // Marked downwards, or that pixel would show through the top of the next box.
  return height > 0 && isSteep ? height - STEEP : height;
}

/** Measures the sprite's whole volume, including the hidden parts, which also cast shadows. */
export function measureVolume(sprite: usize, highestPixel: i32): void {
  let peak = highestPixel;
  let top = 0;
  let bottom = heightOf(sprite);
  for (let x = 0; x < widthOf(sprite) && !isBillboard(sprite) && shapeOf(sprite) !== FLAT; x++) {
    const column = columnAt(sprite, x);
    if (!columnBottom(column)) continue;
    for (let field = COLUMN_FRONT; field <= COLUMN_BACK; field += 4) {
      const z = profile(column, field + COLUMN_FRONT_Z - COLUMN_FRONT);
      peak = max(peak, roundUp(z));
      top = min(top, roundDown(profile(column, field) - z));
      bottom = max(bottom, roundUp(profile(column, field)));
    }
    for (let y = columnTop(column); y < columnBottom(column) && isSupplied(sprite); y++) {
      bottom = max(bottom, y + 2 + (heightAt(sprite, x, y) >> HEIGHT_SHIFT));
    }
  }
  top -= anchorY(sprite);
  bottom -= anchorY(sprite);
  const sideways =
    max(anchorX(sprite), widthOf(sprite) - anchorX(sprite)) + (load<f32>(sprite, SPRITE_SWAY) ? MAX_SWAY : 0);
  store<i32>(sprite, peak, SPRITE_PEAK);
  store<i32>(sprite, top, SPRITE_VOLUME_TOP);
  store<i32>(sprite, bottom, SPRITE_VOLUME_BOTTOM);
  store<i32>(sprite, max(max(sideways, peak), max(-top, bottom)), SPRITE_REACH);
}

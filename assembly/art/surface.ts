// The top surface of a solid sprite, hidden parts included. Heights are in pixels above its base.

import { clamp, roundDown } from '../base/math';
import { toPixelX, toPixelY } from '../base/projection';
import {
  COLUMN_BACK,
  COLUMN_CREST,
  COLUMN_CREST_Z,
  COLUMN_FRONT,
  COLUMN_FRONT_Z,
  HILL,
  RAMP,
  SOLID_ALPHA,
  SPRITE_FOLLOWS_PIXELS,
  SPRITE_RISE_X,
  SPRITE_RISE_Y,
  SPRITE_TOP,
  STEEP,
} from '../layout';
import {
  alphaAt,
  anchorX,
  anchorY,
  columnAt,
  columnBottom,
  columnTop,
  halfX,
  halfY,
  heightAt,
  profile,
  shapeOf,
  widthOf,
} from './sprite';

/** Height of the surface at an offset in tiles from the anchor, or NaN outside it. */
export function surfaceAt(sprite: usize, x: f64, y: f64): f64 {
  if (shapeOf(sprite) === HILL) return hillAt(sprite, toPixelX(x, y), toPixelY(x, y));
  if (x < -halfX(sprite) || x >= halfX(sprite) || y < -halfY(sprite) || y >= halfY(sprite)) return NaN;
  if (!load<bool>(sprite, SPRITE_FOLLOWS_PIXELS)) return planeAt(sprite, x, y);
  const z = columnSurface(sprite, nearestColumn(sprite, toPixelX(x, y)), toPixelY(x, y) + anchorY(sprite));
  return F64.isNaN(z) ? 0 : z;
}

/** The top of a box, or the plane of a ramp. */
export function planeAt(sprite: usize, x: f64, y: f64): f64 {
  return load<f64>(sprite, SPRITE_TOP) * shareOfTop(sprite, x, y);
}

export function shareOfTop(sprite: usize, x: f64, y: f64): f64 {
  if (shapeOf(sprite) !== RAMP) return 1;
  const alongX = (x * load<i32>(sprite, SPRITE_RISE_X)) / halfX(sprite);
  const alongY = (y * load<i32>(sprite, SPRITE_RISE_Y)) / halfY(sprite);
  return clamp<f64>(0.5 + 0.5 * (alongX + alongY), 0, 1);
}

/** How far a point on the ground, in pixels from a hill's anchor, lies behind the crest. */
export function behindCrest(sprite: usize, pixelX: f64, pixelY: f64): f64 {
  return profile(columnAt(sprite, nearestColumn(sprite, pixelX)), COLUMN_CREST) - anchorY(sprite) - pixelY;
}

/** Height of a column's three-point profile at a ground y, or NaN outside it. */
export function profileAt(column: usize, groundY: f64): f64 {
  const crest = profile(column, COLUMN_CREST);
  const end = groundY > crest ? COLUMN_FRONT : COLUMN_BACK;
  const share = groundY === crest ? 0 : (groundY - crest) / (profile(column, end) - crest);
  if (!(share >= 0 && share <= 1)) return NaN;
  const crestZ = profile(column, COLUMN_CREST_Z);
  return crestZ + share * (profile(column, end + COLUMN_FRONT_Z - COLUMN_FRONT) - crestZ);
}

/** Blends the two nearest columns, so that a walker's height has no steps. */
function hillAt(sprite: usize, pixelX: f64, pixelY: f64): f64 {
  const x = pixelX + anchorX(sprite) - 0.5;
  const left = roundDown(x);
  const leftZ = columnSurface(sprite, left, pixelY + anchorY(sprite));
  const rightZ = columnSurface(sprite, left + 1, pixelY + anchorY(sprite));
  if (F64.isNaN(leftZ) && F64.isNaN(rightZ)) return NaN;
  return (F64.isNaN(leftZ) ? 0 : leftZ) * (left + 1 - x) + (F64.isNaN(rightZ) ? 0 : rightZ) * (x - left);
}

function columnSurface(sprite: usize, x: i32, groundY: f64): f64 {
  if (u32(x) >= u32(widthOf(sprite))) return NaN;
  const column = columnAt(sprite, x);
  if (!columnBottom(column) && shapeOf(sprite) !== HILL) return NaN;
  if (!load<bool>(sprite, SPRITE_FOLLOWS_PIXELS) || groundY < profile(column, COLUMN_CREST)) {
    return profileAt(column, groundY);
  }
  // Going down the column comes towards the viewer: take the first pixel that stands over this ground y or nearer.
  for (let y = columnTop(column); y < columnBottom(column); y++) {
    const z = f64(heightAt(sprite, x, y) & ~STEEP) / 4;
    if (y + 1 + z >= groundY && alphaAt(sprite, x, y) >= SOLID_ALPHA) return z;
  }
  return NaN;
}

function nearestColumn(sprite: usize, pixelX: f64): i32 {
  return clamp(roundDown(pixelX) + anchorX(sprite), 0, widthOf(sprite) - 1);
}

// Fits a profile to each column of a sprite: its top surface as three points, front, crest and back.
// Input: the traced outline, the shape and the footprint. Ground y is counted in the sprite's own pixel rows.

import { BUFFER_BYTES, reserve } from '../base/heap';
import { clamp } from '../base/math';
import { toPixelX, toTileX, toTileY } from '../base/projection';
import { isometric, tileHeight, tileWidth } from '../base/settings';
import {
  BOX,
  COLUMN_BACK,
  COLUMN_BACK_Z,
  COLUMN_CREST,
  COLUMN_CREST_Z,
  COLUMN_FRONT,
  COLUMN_FRONT_Z,
  HILL,
  SPRITE_TOP,
  STEEP,
} from '../layout';
import {
  anchorX,
  anchorY,
  columnAt,
  columnBottom,
  columnTop,
  halfX,
  halfY,
  heightAt,
  isWalkable,
  profile,
  setProfile,
  shapeOf,
  widthOf,
} from './sprite';
import { shareOfTop } from './surface';

/** A column whose top is this near the whole box's is taken to be level with it: drawn edges are stepped. */
const LEVEL_TOLERANCE = 1.5;
/** A column that stops short of the footprint's back edge, such as a fence, is given up to this height. */
const LOW_COLUMN = 10.0;
/** The steepest that a hill may rise from its left and right ends. */
const SIDE_SLOPE = 1.5;
const BLURRED = memory.data(BUFFER_BYTES);

/** The base line of a grounded sprite: its lower convex hull, no steeper than a tile's edge. */
export function fitBaseLine(sprite: usize): void {
  const width = widthOf(sprite);
  const steepest = isometric() ? tileHeight() / tileWidth() : 0.5;
  for (let x = 0; x < width; x++) setProfile(columnAt(sprite, x), COLUMN_FRONT, 0, 0);
  let from = 0;
  while (from < width && !columnBottom(columnAt(sprite, from))) from++;
  while (from < width) {
    const fromY = f64(columnBottom(columnAt(sprite, from)));
    let to = width;
    let slope = -Infinity;
    for (let x = from + 1; x < width; x++) {
      const bottom = columnBottom(columnAt(sprite, x));
      if (!bottom || (bottom - fromY) / (x - from) < slope) continue;
      slope = (bottom - fromY) / (x - from);
      to = x;
    }
    setProfile(columnAt(sprite, from), COLUMN_FRONT, fromY, 0);
    for (let x = from + 1; x < to && to < width; x++) {
      setProfile(columnAt(sprite, x), COLUMN_FRONT, fromY + slope * (x - from), 0);
    }
    from = to;
  }
  for (let x = 1; x < width; x++) limitSlope(columnAt(sprite, x), columnAt(sprite, x - 1), steepest);
  for (let x = width - 2; x >= 0; x--) limitSlope(columnAt(sprite, x), columnAt(sprite, x + 1), steepest);
}

function limitSlope(column: usize, neighbour: usize, steepest: f64): void {
  setProfile(column, COLUMN_FRONT, max(profile(column, COLUMN_FRONT), profile(neighbour, COLUMN_FRONT) - steepest), 0);
}

/** A box or ramp: each column runs from the footprint's front edge to its back edge. */
export function fitFootprint(sprite: usize): void {
  const width = widthOf(sprite);
  const halfWidth = toPixelX(halfX(sprite), -halfY(sprite));
  for (let x = 0; x < width; x++) {
    // Eaves past the footprint stand over its side corners.
    const pixelX = clamp(x + 0.5 - anchorX(sprite), -halfWidth, halfWidth);
    const lean = (pixelX * tileHeight()) / tileWidth();
    const alongX = halfX(sprite) * tileHeight();
    const alongY = halfY(sprite) * tileHeight();
    setEdge(sprite, x, COLUMN_FRONT, pixelX, isometric() ? min(alongX - lean, alongY + lean) : alongY);
    setEdge(sprite, x, COLUMN_BACK, pixelX, isometric() ? max(-alongX - lean, -alongY + lean) : -alongY);
  }
  if (load<f64>(sprite, SPRITE_TOP) < 0) store<f64>(sprite, findTop(sprite), SPRITE_TOP);

  const top = load<f64>(sprite, SPRITE_TOP);
  for (let x = 0; x < width; x++) {
    const column = columnAt(sprite, x);
    const own = topFromColumn(column);
    const uneven = shapeOf(sprite) === BOX && !isWalkable(sprite) && abs(own - top) > LEVEL_TOLERANCE;
    const z = uneven ? max(own, min(LOW_COLUMN, f64(columnBottom(column) - columnTop(column)) / 2)) : top;
    const back = profile(column, COLUMN_BACK);
    const backZ = z * profile(column, COLUMN_BACK_Z);
    setProfile(column, COLUMN_FRONT, profile(column, COLUMN_FRONT), z * profile(column, COLUMN_FRONT_Z));
    setProfile(column, COLUMN_CREST, back, backZ);
    setProfile(column, COLUMN_BACK, back, backZ);
  }
}

/** Until the top is known, an edge's height holds its share of the top. */
function setEdge(sprite: usize, x: i32, field: i32, pixelX: f64, pixelY: f64): void {
  const share = shareOfTop(sprite, toTileX(pixelX, pixelY), toTileY(pixelX, pixelY));
  setProfile(columnAt(sprite, x), field, pixelY + anchorY(sprite), share);
}

/** The top that would put this column's highest pixel where it is, or NaN if the column does not tell. */
function topFromColumn(column: usize): f64 {
  const edge = outlineEdge(column);
  const share = shareAtEdge(column, edge);
  return !columnBottom(column) || share < 0.01 ? NaN : (profile(column, edge) - columnTop(column)) / share;
}

/** Which edge forms the top of a column's outline: the back one, unless it would miss by more than rounding. */
function outlineEdge(column: usize): i32 {
  const topByFront = (profile(column, COLUMN_FRONT) - columnTop(column)) / shareAtEdge(column, COLUMN_FRONT);
  const overBack = profile(column, COLUMN_BACK) - columnTop(column);
  return overBack - 0.75 <= topByFront * shareAtEdge(column, COLUMN_BACK) ? COLUMN_BACK : COLUMN_FRONT;
}

function shareAtEdge(column: usize, edge: i32): f64 {
  return profile(column, edge + COLUMN_FRONT_Z - COLUMN_FRONT);
}

/** The median over the columns, in whole pixels. A ramp's high end counts most, as stairs stick out elsewhere. */
function findTop(sprite: usize): f64 {
  let top = 0;
  for (let step = 4096; step > 0; step >>= 1) {
    let votes = 0.0;
    for (let x = 0; x < widthOf(sprite); x++) {
      const column = columnAt(sprite, x);
      const own = topFromColumn(column);
      const doubt = 1.01 - shareAtEdge(column, outlineEdge(column));
      if (!F64.isNaN(own)) votes += (own >= top + step - 0.5 ? 1 : -1) / (doubt * doubt * doubt);
    }
    if (votes > 0) top += step;
  }
  // From above, a ramp that rises towards the viewer has the outline of its footprint, whatever its rise.
  return top || shapeOf(sprite) === BOX ? top : tileHeight() / 2;
}

/** A hill: the crest stands over the middle of each column, and the hidden side falls twice as steeply. */
export function fitHill(sprite: usize): void {
  const width = widthOf(sprite);
  let first = width;
  let last = 0;
  // Blur each column's span, and its middle weighted by that span, or rocks and bushes would shake a walker.
  for (let x = 0; x < width; x++) {
    const column = columnAt(sprite, x);
    const span = f64(columnBottom(column) - columnTop(column));
    setProfile(column, COLUMN_CREST, span * (columnTop(column) + span / 2), span);
    if (span) {
      first = min(first, x);
      last = x;
    }
  }
  const radius = (last - first) / 40 + 1;
  for (let pass = 0; pass < 3; pass++) {
    blur(sprite, COLUMN_CREST, radius);
    blur(sprite, COLUMN_CREST_Z, radius);
  }
  for (let x = 0; x < width; x++) {
    const column = columnAt(sprite, x);
    const span = profile(column, COLUMN_CREST_Z);
    const middle = span > 0.01 ? profile(column, COLUMN_CREST) / span : f64(anchorY(sprite));
    const z = clamp(min(x - first + 0.5, last - x + 0.5) * SIDE_SLOPE, 0, span / 2);
    setProfile(column, COLUMN_FRONT, middle + z, 0);
    setCrest(column, middle, z);
  }
}

function setCrest(column: usize, groundY: f64, z: f64): void {
  setProfile(column, COLUMN_CREST, groundY, z);
  setProfile(column, COLUMN_BACK, groundY - z / 2, 0);
}

function blur(sprite: usize, field: i32, radius: i32): void {
  const width = widthOf(sprite);
  const blurred = reserve(BLURRED, width << 2);
  for (let x = 0; x < width; x++) {
    let sum = 0.0;
    for (let near = max(0, x - radius); near <= min(width - 1, x + radius); near++) {
      sum += profile(columnAt(sprite, near), field);
    }
    store<f32>(blurred + (x << 2), f32(sum / (2 * radius + 1)));
  }
  for (let x = 0; x < width; x++) store<f32>(columnAt(sprite, x) + field, load<f32>(blurred + (x << 2)));
}

/** With supplied heights, only the hidden side is guessed: it falls away from the column's highest pixel. */
export function fitHiddenSide(sprite: usize): void {
  for (let x = 0; x < widthOf(sprite); x++) {
    const column = columnAt(sprite, x);
    if (!columnBottom(column)) continue;
    const z = f64(heightAt(sprite, x, columnTop(column)) & ~STEEP) / 4;
    const crest = columnTop(column) + z;
    const back = max(min(profile(column, COLUMN_BACK), crest), crest - z / 2);
    setCrest(column, crest, z);
    if (shapeOf(sprite) === HILL) continue;
    setProfile(column, COLUMN_BACK, back, z - 2 * (crest - back));
    // The far side of a roof is seen almost edge on, and its few pixels would cast stripes: span it from the ridge.
    let ridge = columnTop(column);
    for (let y = ridge; y < columnBottom(column) && !isWalkable(sprite); y++) {
      if (heightAt(sprite, x, y) > heightAt(sprite, x, ridge)) ridge = y;
    }
    const ridgeZ = f64(heightAt(sprite, x, ridge) & ~STEEP) / 4;
    setProfile(column, COLUMN_FRONT, ridge + ridgeZ, ridgeZ);
  }
}

// Adds the shadow of a solid's walls to a grid that holds that of its top, and tidies its edges.
import {
  anchorX,
  anchorY,
  contains,
  halfX,
  halfY,
  hasWings,
  heightAddress,
  heightOf,
  isSupplied,
  peakOf,
  pixelAddress,
} from '../art/sprite';
import { splat, storeWhere } from '../base/lanes';
import { round } from '../base/math';
import { toPixelX, toPixelY, toTileX, toTileY } from '../base/projection';
import { isometric, setting, shearX, shearY, tileHeight } from '../base/settings';
import { HEIGHT_SHIFT, LOD, NO_HEIGHT, SOLID_ALPHA } from '../layout';
import { LANDING_X, LANDING_Y, landingsOf } from './landings';
import { GRID_HEIGHT, GRID_LEFT, GRID_TEXELS, GRID_TOP, GRID_WIDTH } from './stamp-grid';

/** How far rounding can put a point in front of the surface that it is on, in quarter pixels. */
const SURFACE_ERROR = 6;
/** Beside a wall that the sun grazes, a shadow narrower than this would be a row of dots, px. */
const THINNEST_SHADOW = 1.5;

/**
 * Adds the shadow of a solid's walls: from each texel towards the sun, the height falls steadily until it reaches the
 * base.
 */
export function sweepToBase(grid: usize, sprite: usize): void {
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
export function closeSlits(grid: usize): void {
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
export function clearSunlitFoot(grid: usize, sprite: usize): void {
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

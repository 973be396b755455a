// The layout of the two shadow maps, one for scenery and one for characters, and the table of rays into them.
// A texel holds the greatest height on one of the sun's rays, and lies where that ray meets height zero.
// Input: the window, the sun's shear and the range of heights in view. The maps cover what those pixels can look up.
import { WITH_EFFECTS } from '../base/build';
import { addressOf, BUFFER_BYTES, reserve } from '../base/heap';
import { clamp, mix, pair, round, roundDown } from '../base/math';
import { slideX, slideY } from '../base/projection';
import { SETTINGS, setting, shearY } from '../base/settings';
import { groundYOf, has, levelOf, serialOf, shadowOf, xOf, zOf } from '../draws/draw';
import { highestCaster, highestInView, lowestInView, sceneryCasters } from '../draws/draw-list';
import { windowBlocksX, windowBlocksY } from '../draws/window';
import {
  BLOCK_SHIFT,
  BLOCK_SIZE,
  DRAW_SWAY,
  HEIGHT_SHIFT,
  INSTANCE_GROUND_Z,
  IS_CHARACTER,
  IS_TILE,
  LOD,
  MAX_HEIGHT,
  MAX_SWAY,
  SOFTNESS,
  SPRITE_PAINTED,
  STEEP,
  WIND_GUST,
  WINDOW_X,
  WINDOW_Y,
} from '../layout';

/** Past this many texels, the highest receivers go unshaded rather than the maps outgrowing memory. */
const MOST_TEXELS = 32 << 20;

/** The scenery's map extends this far past what the window needs, so that scrolling seldom moves it, texels. */
const SCROLL_SLACK = 64;

const RAYS = memory.data(BUFFER_BYTES);
/** Where the ray through a pixel of some height meets the map, from the texel under that pixel. */
export const RAY_OFFSET = 0; // bytes
export const RAY_X = 4; // i16
export const RAY_Y = 6; // i16
/** A texel above this i16 shades the pixel. */
export const RAY_LIMIT = 8;
const RAY_BYTES = 16;
export const FLAT_BIAS = 4;

/** Nothing higher than this is shaded, in quarter pixels. It is MAX_HEIGHT unless the maps had to be cut short. */
export let highestShaded = 0;
export let mapStride = 0;
/** The bias of a vertical face, which a ray crosses slowly. */
export let steepBias = 0;
export let mapLeft = 0;
export let mapTop = 0;
export let mapWidth = 0;
export let mapHeight = 0;

/** How far below its own row a pixel can read. */
let reachDown = 0;

/** The end of the map's rows that the window's rows of blocks up to `endY` can read. */
export function lowestRowRead(endY: i32): i32 {
  return ((setting(WINDOW_Y) + endY) << BLOCK_SHIFT) + reachDown - mapTop;
}

/** Bytes from a map's start to the texel for a pixel at height zero. */
export function texelOffset(x: i32, y: i32): i32 {
  return (y - mapTop) * mapStride + ((x - mapLeft) << 1);
}

/** The address that `rayOf` counts from. */
export function rayTable(): usize {
  return addressOf(RAYS) - (lowestInView << HEIGHT_SHIFT) * RAY_BYTES;
}

/** For any height in view. */
export function rayOf(table: usize, height: i32): usize {
  return table + height * RAY_BYTES;
}

/** A painted shadow lies on the surface, however high its entity is. */
export function casterZ(draw: usize): i32 {
  const lies = load<bool>(shadowOf(draw), SPRITE_PAINTED) && !has(draw, IS_TILE);
  return lies ? load<i32>(draw, INSTANCE_GROUND_Z) : zOf(draw);
}

/** Hashes everything that a draw's shadow depends on, apart from the sun. */
export function hashOfCaster(draw: usize): u64 {
  const traits = (i32(load<u8>(draw, DRAW_SWAY)) << 8) | (levelOf(draw) << 1) | i32(has(draw, IS_CHARACTER));
  const hash = mix(pair(serialOf(shadowOf(draw)), (casterZ(draw) << 16) | traits), 2);
  return mix(mix(hash, pair(xOf(draw), groundYOf(draw))), 0);
}

/** Where the anchor of a draw's stamp lands, in the world's pixels. */
export function stampX(draw: usize): i32 {
  return xOf(draw) + round(slideX(casterZ(draw)));
}

/** Rounded away from the viewer, so that the top of a cliff throws no dots of shade before its sunlit foot. */
export function stampY(draw: usize): i32 {
  return groundYOf(draw) - casterZ(draw) + roundDown(slideY(casterZ(draw)));
}

/** How far rounding and a soft edge can put a texel from its true place, in the world's pixels. */
export function mapError(): f64 {
  return f64((2 + setting(SOFTNESS)) << setting(LOD));
}

/** Fits the maps to the window and the heights in it. */
export function layOutMaps(): void {
  // Room for a group to hang over the patch, for a soft edge, and for a stamp's last group to be dropped whole.
  const margin = 18 + BLOCK_SIZE + setting(SOFTNESS) + (load<f32>(SETTINGS, WIND_GUST) ? MAX_SWAY : 0);
  // Rounded up, so that a walker's ups and downs do not keep moving the scenery's map.
  const wanted = (clamp(highestCaster, lowestInView, highestInView) + 31) & ~31;
  let highest = wanted;
  while (true) {
    const lowX = slideInPicture(slideX(lowestInView));
    const lowY = slideInPicture(slideY(lowestInView));
    const highX = slideInPicture(slideX(highest));
    const highY = slideInPicture(slideY(highest));
    const width = (windowBlocksX() << BLOCK_SHIFT) + abs(highX - lowX) + 2 * margin;
    const height = (windowBlocksY() << BLOCK_SHIFT) + abs(highY - lowY) + 2 * margin;
    if (i64(width) * height <= MOST_TEXELS || highest - lowestInView <= 256) {
      const left = (setting(WINDOW_X) << BLOCK_SHIFT) + min(lowX, highX) - margin;
      placeMaps(left, (setting(WINDOW_Y) << BLOCK_SHIFT) + min(lowY, highY) - margin, width, height);
      if (WITH_EFFECTS) reachDown = max(lowY, highY) + setting(SOFTNESS) + 1;
      break;
    }
    highest -= 256;
  }
  mapStride = mapWidth << 1;
  highestShaded = highest < wanted ? highest << HEIGHT_SHIFT : MAX_HEIGHT;
  steepBias = min(round((4 * (mapError() - 0.75)) / max(abs(shearY()), 0.01)) + FLAT_BIAS, 4096);
  fillRays(lowestInView, highest, highestInView);
}

/** Leaves the maps where they are if they hold this rectangle and are not much larger. */
function placeMaps(left: i32, top: i32, width: i32, height: i32): void {
  const slack = sceneryCasters ? SCROLL_SLACK : 0;
  const holdsX = left >= mapLeft && left + width <= mapLeft + mapWidth && mapWidth <= width + 4 * slack + 64;
  if (holdsX && top >= mapTop && top + height <= mapTop + mapHeight && mapHeight <= height + 4 * slack) return;
  mapLeft = left - slack;
  mapTop = top - slack;
  // An odd number of cache lines apart, the rows of a strip do not evict each other.
  mapWidth = ((width + 2 * slack + 31) & ~31) | 32;
  mapHeight = height + 2 * slack;
}

/** Above the highest caster any texel will do, as none can be higher than the pixel. */
function fillRays(lowest: i32, highest: i32, highestReceiver: i32): void {
  const first = lowest << HEIGHT_SHIFT;
  const end = (highestReceiver + 1) << HEIGHT_SHIFT;
  let ray = reserve(RAYS, (end - first) * RAY_BYTES);
  for (let height = first; height < end; height++, ray += RAY_BYTES) {
    const z = min<f64>(f64(height & ~STEEP) / 4, highest);
    const x = slideInPicture(slideX(z));
    const y = slideInPicture(slideY(z));
    store<i32>(ray, y * mapStride + (x << 1), RAY_OFFSET);
    store<i16>(ray, x, RAY_X);
    store<i16>(ray, y, RAY_Y);
    store<i16>(ray, min<i32>(height + (height & STEEP ? steepBias : FLAT_BIAS), MAX_HEIGHT), RAY_LIMIT);
  }
}

function slideInPicture(slide: f64): i32 {
  return round(slide) >> setting(LOD);
}

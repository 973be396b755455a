// Two maps, one for scenery and one for characters, that keep the greatest height on each of the sun's rays.
// A texel is where its ray meets height zero. They cover just what this frame's dirty cells can look up, and hold
// just the casters that can darken those cells.
import { bend, peakOf } from '../art/sprite';
import { PAINTED_HEIGHT, slideX, slideY, stampOf, stampRow } from '../art/stamp';
import { addressOf, BUFFER_BYTES, reserve } from '../base/heap';
import { fillHeights, splat } from '../base/lanes';
import { clamp, round } from '../base/math';
import { levelZ, SETTINGS, setting, shearY } from '../base/settings';
import { countDirty, touchesDirty } from '../frame/damage';
import { groundYOf, has, levelOf, shadowOf, swayOf, topOf, xOf, zOf } from '../frame/draw';
import { countDraws, drawAt, lowestInView } from '../frame/draw-list';
import { windowColumns, windowRows } from '../frame/view';
import {
  CELL_SHIFT,
  DRAW_CASTS,
  DRAW_SHADE,
  DRAW_VARIANT,
  HEIGHT_SHIFT,
  IS_CHARACTER,
  IS_TILE,
  LOD,
  MAX_HEIGHT,
  MAX_SWAY,
  MAX_Z,
  PIECE_GROUND_Z,
  SHADOWS,
  SOFTNESS,
  SPRITE_PAINTED,
  STAMP_HEIGHT,
  STAMP_LEFT,
  STAMP_ROW_BEND,
  STAMP_ROW_END,
  STAMP_ROW_START,
  STAMP_TEXELS,
  STAMP_TOP,
  STAMP_WIDTH,
  STEEP,
  WIND_GUST,
  WINDOW_X,
  WINDOW_Y,
} from '../layout';

/** Past this many texels, the highest receivers go unshaded rather than the maps outgrowing memory. */
const MOST_TEXELS = 32 << 20;
/** Set in the characters' map by someone on a raised level. */
export const FROM_DECK = 1;

const MAPS = memory.data(BUFFER_BYTES);
const RAYS = memory.data(BUFFER_BYTES);
/** Where the ray through a pixel of some height meets the map, from the texel under that pixel. */
export const RAY_OFFSET = 0; // bytes
export const RAY_X = 4; // i16
export const RAY_Y = 6; // i16
/** A texel above this i16 shades the pixel. */
export const RAY_LIMIT = 8;
const RAY_BYTES = 16;
export const FLAT_BIAS = 4;

export let anyShadow = false;
export let anyScenery = false;
export let anyCharacter = false;
/** From a scenery texel to the characters' one, or 0 if only one kind casts, and so has the only map. */
export let characterMap = 0;
/** Nothing higher than this is shaded, in quarter pixels. It is MAX_HEIGHT unless the maps had to be cut short. */
export let highestShaded = 0;
export let mapStride = 0;
/** The bias of a vertical face, which a ray crosses slowly. */
export let steepBias = 0;
let mapLeft = 0;
let mapTop = 0;
let mapWidth = 0;
let mapHeight = 0;

/** The address of the texel for a pixel at height zero. */
export function texelUnder(x: i32, y: i32): usize {
  return addressOf(MAPS) + (y - mapTop) * mapStride + ((x - mapLeft) << 1);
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
  return lies ? load<i32>(draw, PIECE_GROUND_Z) : zOf(draw);
}

/** Where the anchor of a draw's stamp lands, in the world's pixels. */
export function stampX(draw: usize): i32 {
  return xOf(draw) + round(slideX(casterZ(draw)));
}

export function stampY(draw: usize): i32 {
  return groundYOf(draw) - casterZ(draw) + round(slideY(casterZ(draw)));
}

/** How far rounding and a soft edge can put a texel from its true place, in the world's pixels. */
export function mapError(): f64 {
  return f64((2 + setting(SOFTNESS)) << setting(LOD));
}

export function castShadows(): void {
  let highestReceiver = 0;
  let highestCaster = -MAX_Z;
  anyScenery = anyCharacter = false;
  for (let index = 0; index < countDraws() && setting(SHADOWS); index++) {
    const draw = drawAt(index);
    if (load<usize>(draw, DRAW_VARIANT)) highestReceiver = max(highestReceiver, topOf(draw));
    if (!load<bool>(draw, DRAW_CASTS)) continue;
    if (!touchesDirty(draw + DRAW_SHADE)) {
      store<bool>(draw, false, DRAW_CASTS);
      continue;
    }
    if (has(draw, IS_CHARACTER)) anyCharacter = true;
    else anyScenery = true;
    highestCaster = max(highestCaster, casterZ(draw) + peakOf(shadowOf(draw)) + PAINTED_HEIGHT);
  }
  anyShadow = anyScenery || anyCharacter;
  if (!anyShadow) return;
  steepBias = min(round((4 * (mapError() - 0.75)) / max(abs(shearY()), 0.01)) + FLAT_BIAS, 4096);
  const highest = layOutMaps(
    lowestInView,
    clamp(highestCaster, lowestInView, highestReceiver),
    anyScenery && anyCharacter,
  );
  fillRays(lowestInView, highest, highestReceiver);
  for (let index = 0; index < countDraws(); index++) {
    if (load<bool>(drawAt(index), DRAW_CASTS)) cast(drawAt(index));
  }
}

/** Returns the greatest height whose rays the maps cover. */
function layOutMaps(lowest: i32, wanted: i32, both: bool): i32 {
  let left = 0;
  let top = 0;
  let right = windowColumns();
  let bottom = windowRows();
  while (!countDirty(left, top, left + 1, bottom)) left++;
  while (!countDirty(right - 1, top, right, bottom)) right--;
  while (!countDirty(left, top, right, top + 1)) top++;
  while (!countDirty(left, bottom - 1, right, bottom)) bottom--;

  // Room for a group to hang over the patch, for a soft edge, and for a stamp's last group to be dropped whole.
  const margin = 18 + setting(SOFTNESS) + (load<f32>(SETTINGS, WIND_GUST) ? MAX_SWAY : 0);
  let highest = wanted;
  while (true) {
    const lowX = slideInPicture(slideX(lowest));
    const lowY = slideInPicture(slideY(lowest));
    const highX = slideInPicture(slideX(highest));
    const highY = slideInPicture(slideY(highest));
    mapLeft = ((setting(WINDOW_X) + left) << CELL_SHIFT) + min(lowX, highX) - margin;
    mapTop = ((setting(WINDOW_Y) + top) << CELL_SHIFT) + min(lowY, highY) - margin;
    mapWidth = (((right - left) << CELL_SHIFT) + abs(highX - lowX) + 2 * margin + 7) & ~7;
    mapHeight = ((bottom - top) << CELL_SHIFT) + abs(highY - lowY) + 2 * margin;
    if (i64(mapWidth) * mapHeight <= MOST_TEXELS || highest - lowest <= 256) break;
    highest -= 256;
  }
  // The two maps' rows alternate. An odd number of cache lines apart, the rows of a strip do not evict each other.
  characterMap = both ? mapWidth << 1 : 0;
  mapStride = (((mapWidth << 1) + characterMap + 63) & ~63) | 64;
  const bytes = mapStride * mapHeight;
  fillHeights(reserve(MAPS, bytes), bytes >> 1);
  highestShaded = highest < wanted ? highest << HEIGHT_SHIFT : MAX_HEIGHT;
  return highest;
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

function cast(draw: usize): void {
  const lod = setting(LOD);
  const stamp = stampOf(shadowOf(draw));
  const left = (stampX(draw) >> lod) + load<i32>(stamp, STAMP_LEFT) - mapLeft;
  const top = (stampY(draw) >> lod) + load<i32>(stamp, STAMP_TOP) - mapTop;
  const character = has(draw, IS_CHARACTER);
  const fromDeck = character && levelZ(levelOf(draw)) > 0;
  const base = splat((casterZ(draw) << HEIGHT_SHIFT) + (fromDeck ? FROM_DECK : 0));
  const map = addressOf(MAPS) + (character ? characterMap : 0);
  const texels = load<usize>(stamp, STAMP_TEXELS);
  const stampStride = load<i32>(stamp, STAMP_WIDTH) << 1;
  const stride = mapStride;
  const limit = mapWidth - 7;
  const sway = load<bool>(shadowOf(draw), SPRITE_PAINTED) ? 0 : swayOf(draw);
  const endRow = min(load<i32>(stamp, STAMP_HEIGHT), mapHeight - top);
  for (let row = max(0, -top); row < endRow; row++) {
    const record = stampRow(stamp, row);
    const x = sway ? left + bend(sway, load<i16>(record, STAMP_ROW_BEND)) : left;
    const source = texels + row * stampStride;
    const target = map + (top + row) * stride + (x << 1);
    const end = min(i32(load<i16>(record, STAMP_ROW_END)), limit - x) << 1;
    for (let offset = max(i32(load<i16>(record, STAMP_ROW_START)), -x) << 1; offset < end; offset += 16) {
      // An empty texel plus the base is still no higher than the lowest receiver.
      const heights = i16x8.add_sat_s(v128.load(source + offset), base);
      v128.store(target + offset, i16x8.max_s(v128.load(target + offset), heights));
    }
  }
}

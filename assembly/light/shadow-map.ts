// Two maps, one for scenery and one for characters, that keep the greatest height on each of the sun's rays.
// A texel is where its ray meets height zero. They cover just what this frame's dirty cells can look up, and hold
// just the casters that can darken those cells.
import { bend, peakOf } from '../art/sprite';
import { PAINTED_HEIGHT, slideX, slideY, stampOf, stampRow } from '../art/stamp';
import { addressOf, BUFFER_BYTES, reserve } from '../base/heap';
import { fillHeights, splat } from '../base/lanes';
import { clamp, round } from '../base/math';
import { levelZ, setting } from '../base/settings';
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
  WINDOW_X,
  WINDOW_Y,
} from '../layout';

/** Past this many texels, the highest receivers go unshaded rather than the maps outgrowing memory. */
const MOST_TEXELS = 32 << 20;
/** Set in the characters' map by someone on a raised level. */
export const FROM_DECK = 1;

const MAPS = memory.data(BUFFER_BYTES);
const SLIDES = memory.data(BUFFER_BYTES);

export let anyShadow = false;
/** From a scenery texel to the characters' one, or 0 if no character casts. */
export let characterMap = 0;
/** Nothing higher than this is shaded, in quarter pixels. It is MAX_HEIGHT unless the maps had to be cut short. */
export let highestShaded = 0;
export let mapStride = 0;
let mapLeft = 0;
let mapTop = 0;
let mapWidth = 0;
let mapHeight = 0;

/** The address of the texel for a pixel at height zero. */
export function texelUnder(x: i32, y: i32): usize {
  return addressOf(MAPS) + (y - mapTop) * mapStride + ((x - mapLeft) << 1);
}

/** The address that `slideOf` counts from. */
export function slideTable(): usize {
  return addressOf(SLIDES) - (lowestInView << (HEIGHT_SHIFT + 2));
}

/** For a height in view, where its ray meets the map: bytes from the texel under the pixel, then x and y as i16s. */
export function slideOf(table: usize, height: i32): usize {
  return table + ((height >> 1) << 3);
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

export function castShadows(): void {
  let highestReceiver = 0;
  let highestCaster = -MAX_Z;
  let characters = false;
  anyShadow = false;
  for (let index = 0; index < countDraws() && setting(SHADOWS); index++) {
    const draw = drawAt(index);
    if (load<usize>(draw, DRAW_VARIANT)) highestReceiver = max(highestReceiver, topOf(draw));
    if (!load<bool>(draw, DRAW_CASTS)) continue;
    if (!touchesDirty(draw + DRAW_SHADE)) {
      store<bool>(draw, false, DRAW_CASTS);
      continue;
    }
    anyShadow = true;
    characters = characters || has(draw, IS_CHARACTER);
    highestCaster = max(highestCaster, casterZ(draw) + peakOf(shadowOf(draw)) + PAINTED_HEIGHT);
  }
  if (!anyShadow) return;
  const highest = layOutMaps(lowestInView, clamp(highestCaster, lowestInView, highestReceiver), characters);
  fillSlides(lowestInView, highest, highestReceiver);
  for (let index = 0; index < countDraws(); index++) {
    if (load<bool>(drawAt(index), DRAW_CASTS)) cast(drawAt(index));
  }
}

/** Returns the greatest height whose rays the maps cover. */
function layOutMaps(lowest: i32, wanted: i32, characters: bool): i32 {
  let left = 0;
  let top = 0;
  let right = windowColumns();
  let bottom = windowRows();
  while (!countDirty(left, top, left + 1, bottom)) left++;
  while (!countDirty(right - 1, top, right, bottom)) right--;
  while (!countDirty(left, top, right, top + 1)) top++;
  while (!countDirty(left, bottom - 1, right, bottom)) bottom--;

  // Room for a group to hang over the patch, for a soft edge, and for a stamp's last group to be dropped whole.
  const margin = 18 + setting(SOFTNESS);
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
  mapStride = mapWidth << 1;
  characterMap = characters ? mapStride * mapHeight : 0;
  const bytes = mapStride * mapHeight + characterMap;
  fillHeights(reserve(MAPS, bytes), bytes >> 1);
  highestShaded = highest < wanted ? highest << HEIGHT_SHIFT : MAX_HEIGHT;
  return highest;
}

/** Above the highest caster any texel will do, as none can be higher than the pixel. */
function fillSlides(lowest: i32, highest: i32, highestReceiver: i32): void {
  const halves = 2 * (highestReceiver - lowest) + 2;
  const slides = reserve(SLIDES, halves << 3);
  for (let half = 0; half < halves; half++) {
    const z = min<f64>(lowest + f64(half) / 2, highest);
    const x = slideInPicture(slideX(z));
    const y = slideInPicture(slideY(z));
    store<i32>(slides + (half << 3), y * mapStride + (x << 1));
    store<i16>(slides + (half << 3), x, 4);
    store<i16>(slides + (half << 3), y, 6);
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

// Raises a shadow map's texels to those of a stamp. Lanes: eight adjacent texels, as i16 heights.
import { bend } from '../art/sprite';
import { WITH_EFFECTS } from '../base/build';
import { splat } from '../base/lanes';
import { levelZ, setting } from '../base/settings';
import { has, levelOf, shadowOf, swayOf } from '../draws/draw';
import { lowestInView } from '../draws/draw-list';
import {
  HEIGHT_SHIFT,
  IS_CHARACTER,
  LOD,
  SPRITE_PAINTED,
  SPRITE_STAMP,
  STAMP_HEIGHT,
  STAMP_LEFT,
  STAMP_ROW_BEND,
  STAMP_ROW_BYTES,
  STAMP_ROW_END,
  STAMP_ROW_START,
  STAMP_TEXELS,
  STAMP_TOP,
  STAMP_WIDTH,
} from '../layout';
import { castPosed } from './posed-stamp';
import { casterZ, mapLeft, mapStride, mapTop, mapWidth, stampX, stampY } from './shadow-map';
import { stampRow } from './stamp';

/** Set in the characters' map by someone on a raised level. */
const FROM_DECK = 1;

/** Renders the part of a draw's stamp that lies in the map's rows from `fromY` up to `toY`. */
export function castDraw(draw: usize, map: usize, fromY: i32, toY: i32): void {
  const stamp = load<usize>(shadowOf(draw), SPRITE_STAMP);
  const left = leftInMap(draw);
  const top = topInMap(draw);
  const sway = load<bool>(shadowOf(draw), SPRITE_PAINTED) ? 0 : swayOf(draw);
  if (WITH_EFFECTS && !load<usize>(stamp, STAMP_TEXELS)) {
    // The characters' map lasts for one frame, in which nothing is lower than `lowestInView`.
    const castsBase = !has(draw, IS_CHARACTER) || casterZ(draw) > lowestInView;
    const corner = map + top * mapStride + (left << 1);
    const endRow = min(load<i32>(stamp, STAMP_HEIGHT), toY - top);
    const clipped = sway !== 0 || !liesAcrossMap(stamp, left);
    if (!castPosed(shadowOf(draw), corner, mapStride, baseOf(draw), max(0, fromY - top), endRow, clipped, castsBase))
      castDraw(draw, map, fromY, toY);
  } else renderStamp(stamp, map, left, top, baseOf(draw), sway, fromY, toY);
}

/** Where the corner of a draw's stamp is in the maps. */
export function leftInMap(draw: usize): i32 {
  return (stampX(draw) >> setting(LOD)) + load<i32>(load<usize>(shadowOf(draw), SPRITE_STAMP), STAMP_LEFT) - mapLeft;
}

export function topInMap(draw: usize): i32 {
  return (stampY(draw) >> setting(LOD)) + load<i32>(load<usize>(shadowOf(draw), SPRITE_STAMP), STAMP_TOP) - mapTop;
}

/** What is added to the heights of a draw's stamp. */
export function baseOf(draw: usize): i32 {
  return (casterZ(draw) << HEIGHT_SHIFT) + (has(draw, IS_CHARACTER) && levelZ(levelOf(draw)) > 0 ? FROM_DECK : 0);
}

/** The stamp's corner is at (left, top) in the map, and `base` is added to its heights. Only rows from `fromY` up to `toY` change. */
export function renderStamp(
  stamp: usize,
  map: usize,
  left: i32,
  top: i32,
  base: i32,
  sway: i32,
  fromY: i32,
  toY: i32,
): void {
  const width = load<i32>(stamp, STAMP_WIDTH);
  const stride = mapStride;
  const limit = mapWidth - 7;
  const firstRow = max(0, fromY - top);
  const last = stampRow(stamp, max(firstRow, min(load<i32>(stamp, STAMP_HEIGHT), toY - top)));
  const clipped = sway !== 0 || !liesAcrossMap(stamp, left);
  const lift = splat(base);
  let source = load<usize>(stamp, STAMP_TEXELS) + ((firstRow * width) << 1);
  let line = map + (top + firstRow) * stride + (left << 1);
  for (let record = stampRow(stamp, firstRow); record < last; record += STAMP_ROW_BYTES) {
    let start = i32(load<i16>(record, STAMP_ROW_START));
    let end = i32(load<i16>(record, STAMP_ROW_END));
    let target = line;
    if (clipped) {
      const shift = bend(sway, load<i16>(record, STAMP_ROW_BEND));
      start = max(start, -left - shift);
      end = min(end, limit - left - shift);
      target += shift << 1;
    }
    for (let offset = start << 1; offset < end << 1; offset += 16) {
      // An empty texel plus the base is still no higher than the lowest receiver.
      const heights = i16x8.add_sat_s(v128.load(source + offset), lift);
      v128.store(target + offset, i16x8.max_s(v128.load(target + offset), heights));
    }
    source += width << 1;
    line += stride;
  }
}

/** Whether all of a stamp's columns are in the map. */
function liesAcrossMap(stamp: usize, left: i32): bool {
  return left >= 0 && left + load<i32>(stamp, STAMP_WIDTH) <= mapWidth - 7;
}

// Renders stamps into the shadow maps, and tells each patch which maps it needs.
// The scenery's map is kept until something in it changes. The characters' map is rendered on every frame.
// Input: the draws that cast. Lanes: eight adjacent texels, as i16 heights.
import { bend } from '../art/sprite';
import { addressOf, BUFFER_BYTES, reserve } from '../base/heap';
import { fillHeights, splat } from '../base/lanes';
import { mix, mixBytes, pair } from '../base/math';
import { levelZ, SETTINGS, setting } from '../base/settings';
import { has, levelOf, shadowOf, swayOf } from '../draws/draw';
import { characterCasters, countDraws, drawAt, sceneryCasters } from '../draws/draw-list';
import { binOf, blocksBottom, blocksLeft, blocksRight, blocksTop, countBins } from '../draws/window';
import {
  DRAW_CASTS,
  DRAW_SHADE,
  GENERATION,
  HEIGHT_SHIFT,
  IS_CHARACTER,
  LOD,
  SHADOWS,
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
import { casterZ, layOutMaps, mapHeight, mapLeft, mapStride, mapTop, mapWidth, stampX, stampY } from './shadow-map';
import { stampRow } from './stamp';

/** Set in the characters' map by someone on a raised level. */
const FROM_DECK = 1;
/**
 * With up to this many characters, each is erased from the map separately, and only the bins that it darkens read the
 * map.
 */
const FEW_CHARACTERS = 256;

const SCENERY_MAP = memory.data(BUFFER_BYTES);
const CHARACTER_MAP = memory.data(BUFFER_BYTES);
/** For each of few characters: its first texel, and its width and height as i16s. */
const WRITTEN = memory.data(FEW_CHARACTERS * 8, 4);
const BINS_WITH_CHARACTERS = memory.data(BUFFER_BYTES);

/** The maps that the patch needs, or 0. With only one of them, it is also `firstMap`. */
export let sceneryMap: usize = 0;
export let characterMap: usize = 0;
export let firstMap: usize = 0;

let sceneryKey: u64 = 0;
let writtenCount = 0;
let writtenStride = 0;
/** How much of the characters' map is empty, apart from what WRITTEN lists. */
let emptyBytes = 0;

export function castShadows(): void {
  if (!sceneryCasters && !characterCasters) return;
  layOutMaps();
  const bytes = mapStride * mapHeight;
  const key = mixBytes(
    mix(mix(sceneryCasters, pair(mapLeft, mapTop)), pair(mapWidth, mapHeight)),
    SETTINGS + GENERATION,
    SHADOWS + 4 - GENERATION,
  );
  const recast = sceneryCasters !== 0 && key !== sceneryKey;
  const few = characterCasters <= FEW_CHARACTERS;
  if (recast) {
    fillHeights(reserve(SCENERY_MAP, bytes), bytes >> 1);
    sceneryKey = key;
  }
  if (characterCasters) emptyCharacterMap(bytes, few);
  memory.fill(reserve(BINS_WITH_CHARACTERS, countBins()), u8(!few), countBins());
  for (let index = 0; index < countDraws(); index++) {
    const draw = drawAt(index);
    if (!load<bool>(draw, DRAW_CASTS)) continue;
    if (!has(draw, IS_CHARACTER)) {
      if (recast) cast(draw, addressOf(SCENERY_MAP), 0, false);
    } else {
      cast(draw, addressOf(CHARACTER_MAP), levelZ(levelOf(draw)) > 0 ? FROM_DECK : 0, few);
      if (few) flagBins(draw + DRAW_SHADE);
    }
  }
}

export function chooseMaps(bin: i32): void {
  sceneryMap = sceneryCasters ? addressOf(SCENERY_MAP) : 0;
  characterMap = characterCasters && load<bool>(addressOf(BINS_WITH_CHARACTERS) + bin) ? addressOf(CHARACTER_MAP) : 0;
  firstMap = sceneryMap ? sceneryMap : characterMap;
}

/** From a texel of `firstMap` to the characters', or 0 if there is no second map. */
export function toSecondMap(): i32 {
  return characterMap ? i32(characterMap - firstMap) : 0;
}

function emptyCharacterMap(bytes: i32, few: bool): void {
  for (let written = WRITTEN; written < WRITTEN + writtenCount * 8; written += 8) {
    for (let row = 0; row < i32(load<i16>(written, 6)); row++) {
      fillHeights(load<usize>(written) + row * writtenStride, load<i16>(written, 4));
    }
  }
  if (bytes > emptyBytes) fillHeights(reserve(CHARACTER_MAP, bytes + 16), bytes >> 1);
  emptyBytes = few ? max(bytes, emptyBytes) : 0;
  writtenCount = 0;
  writtenStride = mapStride;
}

function flagBins(blocks: usize): void {
  for (let y = blocksTop(blocks); y < blocksBottom(blocks); y++) {
    for (let bin = binOf(blocksLeft(blocks), y); bin <= binOf(blocksRight(blocks) - 1, y); bin++) {
      store<bool>(addressOf(BINS_WITH_CHARACTERS) + bin, true);
    }
  }
}

function cast(draw: usize, map: usize, flags: i32, noted: bool): void {
  const lod = setting(LOD);
  const stamp = load<usize>(shadowOf(draw), SPRITE_STAMP);
  const left = (stampX(draw) >> lod) + load<i32>(stamp, STAMP_LEFT) - mapLeft;
  const top = (stampY(draw) >> lod) + load<i32>(stamp, STAMP_TOP) - mapTop;
  const base = splat((casterZ(draw) << HEIGHT_SHIFT) + flags);
  const width = load<i32>(stamp, STAMP_WIDTH);
  const stride = mapStride;
  const limit = mapWidth - 7;
  const sway = load<bool>(shadowOf(draw), SPRITE_PAINTED) ? 0 : swayOf(draw);
  const firstRow = max(0, -top);
  const endRow = min(load<i32>(stamp, STAMP_HEIGHT), mapHeight - top);
  const clipped = sway !== 0 || left < 0 || left + width > limit;
  let source = load<usize>(stamp, STAMP_TEXELS) + ((firstRow * width) << 1);
  let line = map + (top + firstRow) * stride + (left << 1);
  if (noted)
    noteWritten(
      line - (left << 1),
      max(0, left - abs(sway)),
      min(mapWidth, left + width + abs(sway)),
      endRow - firstRow,
    );
  for (
    let record = stampRow(stamp, firstRow);
    record < stampRow(stamp, max(firstRow, endRow));
    record += STAMP_ROW_BYTES
  ) {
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
      const heights = i16x8.add_sat_s(v128.load(source + offset), base);
      v128.store(target + offset, i16x8.max_s(v128.load(target + offset), heights));
    }
    source += width << 1;
    line += stride;
  }
}

function noteWritten(line: usize, start: i32, end: i32, rows: i32): void {
  if (start >= end) return;
  const written = WRITTEN + writtenCount++ * 8;
  store<usize>(written, line + (start << 1));
  store<i16>(written, end - start, 4);
  store<i16>(written, rows, 6);
}

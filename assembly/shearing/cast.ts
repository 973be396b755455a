// Renders stamps into the shadow maps, and tells each patch which maps it needs.
// The scenery's map is kept, and only its changed tiles are rendered again. The characters' map is rendered on every frame.
// Input: the draws that cast.

import { WITH_EFFECTS } from '../base/build';
import { addressOf, BUFFER_BYTES, prefetch, reserve } from '../base/heap';
import { fillHeights } from '../base/lanes';
import { mix, mixBytes, pair } from '../base/math';
import { SETTINGS } from '../base/settings';
import { has, shadowOf, swayOf } from '../draws/draw';
import { characterCasters, countDraws, drawAt, sceneryCasters } from '../draws/draw-list';
import { binOf, blocksBottom, blocksLeft, blocksRight, blocksTop, countBins, windowBlocksY } from '../draws/window';
import {
  DRAW_CASTS,
  DRAW_SHADE,
  GENERATION,
  IS_CHARACTER,
  SHADOWS,
  SPRITE_STAMP,
  STAMP_HEIGHT,
  STAMP_WIDTH,
} from '../layout';
import { anyClouds, castClouds, markCloudTiles } from './clouds';
import { beginTiles, eraseChangedTiles, isErased, markTiles, TILE_SHIFT_Y } from './map-tiles';
import { castDraw, leftInMap, topInMap } from './render-stamp';
import { beginRolling, queueCaster, ROLLER_BYTES, rollTo } from './rolling';
import { hashOfCaster, layOutMaps, lowestRowRead, mapHeight, mapLeft, mapStride, mapTop, mapWidth } from './shadow-map';

/**
 * With up to this many characters, each is erased from the map separately, and only the bins that it darkens read the
 * map.
 */
const FEW_CHARACTERS = 512;

const SCENERY_MAP = memory.data(BUFFER_BYTES);
const CHARACTER_MAP = memory.data(BUFFER_BYTES);
/** For each of few characters: its first texel, and its width and height as i16s. */
const WRITTEN = memory.data(FEW_CHARACTERS * 8, 4);
const BINS_WITH_CHARACTERS = memory.data(BUFFER_BYTES);

const SCENERY_ROLLER = WITH_EFFECTS ? memory.data(ROLLER_BYTES, 8) : 0;
const CHARACTER_ROLLER = WITH_EFFECTS ? memory.data(ROLLER_BYTES, 8) : 0;
const AREA = memory.data(16, 16);

/** The maps that the patch needs, or 0. With only one of them, it is also `firstMap`. */
export let sceneryMap: usize = 0;
export let characterMap: usize = 0;
export let firstMap: usize = 0;

/** Hashes of the map's place and the sun, and of the casters, as the scenery's map was last rendered. */
let renderedLayout: u64 = 0;
let renderedCasters: u64 = 0;
let writtenCount = 0;
let writtenStride = 0;
/** How much of the characters' map is empty, apart from what WRITTEN lists. */
let emptyBytes = 0;

export function castShadows(): void {
  if (WITH_EFFECTS) {
    beginRolling(SCENERY_ROLLER, 0);
    beginRolling(CHARACTER_ROLLER, 0);
  }
  if (!sceneryCasters && !characterCasters) return;
  layOutMaps();
  if (sceneryCasters) castScenery();
  if (characterCasters) castCharacters();
}

/** Finishes what the window's rows of blocks up to `endY` read of the maps, and at the window's end all of them. */
export function finishMapsFor(endY: i32): void {
  const endRow = endY < windowBlocksY() ? lowestRowRead(endY) : mapHeight;
  rollTo(SCENERY_ROLLER, endRow);
  rollTo(CHARACTER_ROLLER, endRow);
}

function castScenery(): void {
  const place = mix(mix(1, pair(mapLeft, mapTop)), pair(mapWidth, mapHeight));
  const layout = mixBytes(place, SETTINGS + GENERATION, SHADOWS + 4 - GENERATION);
  if (layout === renderedLayout && sceneryCasters === renderedCasters) return;
  const map = reserve(SCENERY_MAP, mapStride * mapHeight);
  const isNew = layout !== renderedLayout;
  beginTiles();
  renderedLayout = layout;
  renderedCasters = sceneryCasters;
  for (let index = 0; index < countDraws(); index++) {
    const draw = drawAt(index);
    if (!load<bool>(draw, DRAW_CASTS) || has(draw, IS_CHARACTER)) continue;
    const area = areaOf(draw);
    markTiles(load<i32>(area), load<i32>(area, 4), load<i32>(area, 8), load<i32>(area, 12), hashOfCaster(draw));
  }
  if (WITH_EFFECTS) markCloudTiles();
  const rolls = WITH_EFFECTS && isNew && !anyClouds();
  if (rolls) beginRolling(SCENERY_ROLLER, map);
  else if (isNew) fillHeights(map, mapWidth * mapHeight);
  eraseChangedTiles(map, isNew);
  if (WITH_EFFECTS) castClouds(map, isNew);
  for (let index = 0; index < countDraws(); index++) {
    const draw = drawAt(index);
    if (!load<bool>(draw, DRAW_CASTS) || has(draw, IS_CHARACTER)) continue;
    if (isNew) {
      if (rolls) queueCaster(SCENERY_ROLLER, draw);
      else castDraw(draw, map, 0, mapHeight);
      continue;
    }
    const area = areaOf(draw);
    // Rendering a caster again over a tile that already holds it changes nothing, so rows are not clipped to tiles.
    const bottom = min(load<i32>(area, 12), mapHeight);
    for (let y = max(load<i32>(area, 4), 0), end = 0; y < bottom; y = end) {
      end = ((y >> TILE_SHIFT_Y) + 1) << TILE_SHIFT_Y;
      if (isErased(load<i32>(area), load<i32>(area, 8), y)) castDraw(draw, map, y, min(end, bottom));
    }
  }
}

function castCharacters(): void {
  const few = characterCasters <= FEW_CHARACTERS;
  emptyCharacterMap(mapStride * mapHeight, few);
  memory.fill(reserve(BINS_WITH_CHARACTERS, countBins()), u8(!few), countBins());
  for (let index = 0; index < countDraws(); index++) {
    const draw = drawAt(index);
    if (!load<bool>(draw, DRAW_CASTS) || !has(draw, IS_CHARACTER)) continue;
    if (WITH_EFFECTS && !few) queueCaster(CHARACTER_ROLLER, draw);
    else castDraw(draw, addressOf(CHARACTER_MAP), 0, mapHeight);
    if (!few) continue;
    noteWritten(areaOf(draw));
    flagBins(draw + DRAW_SHADE);
  }
}

/** The texels that a draw can write, as i32 left, top, right and bottom from the map's corner, until the next call. */
function areaOf(draw: usize): usize {
  const stamp = load<usize>(shadowOf(draw), SPRITE_STAMP);
  const left = leftInMap(draw);
  const top = topInMap(draw);
  const sway = abs(swayOf(draw));
  const right = left + load<i32>(stamp, STAMP_WIDTH) + sway;
  v128.store(AREA, i32x4(left - sway, top, right, top + load<i32>(stamp, STAMP_HEIGHT)));
  return AREA;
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
  for (let written = WRITTEN; WITH_EFFECTS && written < WRITTEN + writtenCount * 8; written += 8)
    prefetch(load<usize>(written), i32(load<i16>(written, 4)) << 1, writtenStride, load<i16>(written, 6));
  for (let written = WRITTEN; written < WRITTEN + writtenCount * 8; written += 8) {
    for (let row = 0; row < i32(load<i16>(written, 6)); row++) {
      fillHeights(load<usize>(written) + row * writtenStride, load<i16>(written, 4));
    }
  }
  if (WITH_EFFECTS && !few) beginRolling(CHARACTER_ROLLER, reserve(CHARACTER_MAP, bytes + 16));
  else if (bytes > emptyBytes) fillHeights(reserve(CHARACTER_MAP, bytes + 16), bytes >> 1);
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

function noteWritten(area: usize): void {
  const left = max(0, load<i32>(area));
  const top = max(0, load<i32>(area, 4));
  const width = min(mapWidth, load<i32>(area, 8)) - left;
  if (width <= 0) return;
  const written = WRITTEN + writtenCount++ * 8;
  store<usize>(written, addressOf(CHARACTER_MAP) + top * mapStride + (left << 1));
  store<i16>(written, width, 4);
  store<i16>(written, max(0, min(mapHeight, load<i32>(area, 12)) - top), 6);
}

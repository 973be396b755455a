// Damage tracking for the scenery's shadow map, in tiles of 64×32 texels. As with the picture's blocks, each caster
// adds its hash to the tiles under it, and a tile is rendered again when its sum changes.
// Rectangles are i32 left, top, right and bottom, in texels from the map's corner, ends exclusive.
import { addressOf, BUFFER_BYTES, reserve } from '../base/heap';
import { fillHeights } from '../base/lanes';
import { mapHeight, mapStride, mapWidth } from './shadow-map';

const TILE_SHIFT_X = 6;
export const TILE_SHIFT_Y = 5;
const TILE_SUM = 0; // u64; after `eraseChangedTiles`, whether the tile has changed
const TILE_RENDERED = 8; // u64, the sum that its texels were rendered with
const TILE_BYTES = 16;
const TILES = memory.data(BUFFER_BYTES);

let tilesAcross = 0;
let tilesDown = 0;

export function beginTiles(): void {
  tilesAcross = ((mapWidth - 1) >> TILE_SHIFT_X) + 1;
  tilesDown = ((mapHeight - 1) >> TILE_SHIFT_Y) + 1;
  const bytes = tilesAcross * tilesDown * TILE_BYTES;
  const tiles = reserve(TILES, bytes);
  for (let tile = tiles; tile < tiles + bytes; tile += TILE_BYTES) store<u64>(tile, 0, TILE_SUM);
}

export function markTiles(left: i32, top: i32, right: i32, bottom: i32, hash: u64): void {
  for (let y = max(top >> TILE_SHIFT_Y, 0); y <= min((bottom - 1) >> TILE_SHIFT_Y, tilesDown - 1); y++) {
    for (let tile = firstTile(left, y); tile <= lastTile(right, y); tile += TILE_BYTES)
      store<u64>(tile, load<u64>(tile, TILE_SUM) + hash, TILE_SUM);
  }
}

/** If the map `isNew`, the caller erases all of it. */
export function eraseChangedTiles(map: usize, isNew: bool): void {
  let tile = addressOf(TILES);
  for (let top = 0; top < mapHeight; top += 1 << TILE_SHIFT_Y) {
    for (let left = 0; left < mapWidth; left += 1 << TILE_SHIFT_X, tile += TILE_BYTES) {
      const sum = load<u64>(tile, TILE_SUM);
      const hasChanged = sum !== load<u64>(tile, TILE_RENDERED);
      store<u64>(tile, sum, TILE_RENDERED);
      store<u64>(tile, u64(hasChanged), TILE_SUM);
      if (!hasChanged || isNew) continue;
      const width = min(1 << TILE_SHIFT_X, mapWidth - left);
      for (let y = top; y < min(top + (1 << TILE_SHIFT_Y), mapHeight); y++)
        fillHeights(map + y * mapStride + (left << 1), width);
    }
  }
}

/** Whether any tile was erased in the row of tiles that holds texel row `y`, between these columns. */
export function isErased(left: i32, right: i32, y: i32): bool {
  const tileY = y >> TILE_SHIFT_Y;
  for (let tile = firstTile(left, tileY); tile <= lastTile(right, tileY); tile += TILE_BYTES)
    if (load<bool>(tile, TILE_SUM)) return true;
  return false;
}

function firstTile(left: i32, tileY: i32): usize {
  return addressOf(TILES) + (tileY * tilesAcross + min(max(left >> TILE_SHIFT_X, 0), tilesAcross)) * TILE_BYTES;
}

function lastTile(right: i32, tileY: i32): usize {
  const tileX = max(min((right - 1) >> TILE_SHIFT_X, tilesAcross - 1), -1);
  return addressOf(TILES) + (tileY * tilesAcross + tileX) * TILE_BYTES;
}

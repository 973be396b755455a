// Damage tracking. Everything that can affect a block adds its hash to that block, and a block is dirty when its sum
// differs from the one that it was last drawn with. Nothing has to report a change, so none can be missed.
// Input: rectangles of blocks with 64-bit hashes. Marks go into a difference table and dirty counts into a summed-area
// table, so a rectangle of any size costs four steps.
import { addressOf, BUFFER_BYTES, reserve } from '../base/heap';
import { mix, pair, wrap } from '../base/math';
import { setSetting, setting } from '../base/settings';
import { DIRTY_BLOCKS, PICTURE_COLUMNS, PICTURE_ROWS, WINDOW_X, WINDOW_Y } from '../layout';
import { blocksBottom, blocksLeft, blocksRight, blocksTop, windowBlocksX, windowBlocksY } from './window';

const DIFFERENCES = memory.data(BUFFER_BYTES);
const DRAWN_WITH = memory.data(BUFFER_BYTES);
const DIRTY = memory.data(BUFFER_BYTES);
const DIRTY_SUMS = memory.data(BUFFER_BYTES);

let allDirty = false;

export function clearMarks(): void {
  allDirty = false;
  const bytes = ((windowBlocksX() + 1) * (windowBlocksY() + 1)) << 3;
  memory.fill(reserve(DIFFERENCES, bytes), 0, bytes);
}

export function markBlocks(blocks: usize, hash: u64): void {
  inline.always(markRectangle(blocksLeft(blocks), blocksTop(blocks), blocksRight(blocks), blocksBottom(blocks), hash));
}

/** In blocks from the window's corner. It must lie within the window. */
export function markRectangle(left: i32, top: i32, right: i32, bottom: i32, hash: u64): void {
  const stride = (windowBlocksX() + 1) << 3;
  const upper = addressOf(DIFFERENCES) + top * stride;
  const lower = addressOf(DIFFERENCES) + bottom * stride;
  add(upper + (left << 3), hash);
  add(upper + (right << 3), -hash);
  add(lower + (left << 3), -hash);
  add(lower + (right << 3), hash);
}

/** For each block of the picture, the u64 hash that it was drawn with. */
export function keptHashes(): usize {
  return reserve(DRAWN_WITH, (setting(PICTURE_COLUMNS) * setting(PICTURE_ROWS)) << 3);
}

/** Compares each block's hash with the one that it was drawn with, and stores the new one. Returns how many differ. */
export function findDirtyBlocks(look: u64): i32 {
  const width = windowBlocksX();
  const height = windowBlocksY();
  const stride = width + 1;
  const drawnWith = keptHashes();
  const dirty = reserve(DIRTY, width * height);
  const sums = reserve(DIRTY_SUMS, (stride * (height + 1)) << 2);
  memory.fill(sums, 0, stride << 2);
  setSetting(DIRTY_BLOCKS, i32(dirty));
  for (let y = 0; y < height; y++) {
    const blockY = setting(WINDOW_Y) + y;
    const kept = drawnWith + ((wrap(blockY, setting(PICTURE_ROWS)) * setting(PICTURE_COLUMNS)) << 3);
    let pictureX = wrap(setting(WINDOW_X), setting(PICTURE_COLUMNS));
    let sum: u64 = 0;
    let dirtyToLeft = 0;
    store<i32>(sums + (((y + 1) * stride) << 2), 0);
    for (let x = 0; x < width; x++) {
      const difference = addressOf(DIFFERENCES) + ((y * stride + x) << 3);
      add(difference + (stride << 3), load<u64>(difference));
      sum += load<u64>(difference);
      const hash = sum + mix(look, pair(setting(WINDOW_X) + x, blockY));
      const changed = i32(hash !== load<u64>(kept + (pictureX << 3)));
      store<u64>(kept + (pictureX << 3), hash);
      store<u8>(dirty + y * width + x, changed);
      dirtyToLeft += changed;
      const above = sums + ((y * stride + x + 1) << 2);
      store<i32>(above + (stride << 2), load<i32>(above) + dirtyToLeft);
      if (++pictureX === setting(PICTURE_COLUMNS)) pictureX = 0;
    }
  }
  return countDirty(0, 0, width, height);
}

/**
 * Treats every block of the window as dirty, as the picture does not hold what its hashes say. Blocks outside the window
 * lose their hashes, so that they are drawn when they come back into view.
 */
export function markAllDirty(): void {
  allDirty = true;
  const columns = setting(PICTURE_COLUMNS);
  const rows = setting(PICTURE_ROWS);
  for (let y = 0; y < rows; y++) {
    const kept = addressOf(DRAWN_WITH) + ((wrap(setting(WINDOW_Y) + y, rows) * columns) << 3);
    for (let x = y < windowBlocksY() ? windowBlocksX() : 0; x < columns; x++) {
      store<u64>(kept + (wrap(setting(WINDOW_X) + x, columns) << 3), 0);
    }
  }
}

export function isDirty(x: i32, y: i32): bool {
  return y < windowBlocksY() && (allDirty || load<bool>(addressOf(DIRTY) + y * windowBlocksX() + x));
}

export function touchesDirty(blocks: usize): bool {
  return allDirty || countDirty(blocksLeft(blocks), blocksTop(blocks), blocksRight(blocks), blocksBottom(blocks)) > 0;
}

function countDirty(left: i32, top: i32, right: i32, bottom: i32): i32 {
  const stride = (windowBlocksX() + 1) << 2;
  const upper = addressOf(DIRTY_SUMS) + top * stride;
  const lower = addressOf(DIRTY_SUMS) + bottom * stride;
  const toRight = load<i32>(lower + (right << 2)) - load<i32>(upper + (right << 2));
  return toRight - load<i32>(lower + (left << 2)) + load<i32>(upper + (left << 2));
}

function add(address: usize, hash: u64): void {
  store<u64>(address, load<u64>(address) + hash);
}

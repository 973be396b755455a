// Damage tracking. Everything that can affect a block adds its hash to that block, and a block is dirty when its sum
// differs from the one that it was last drawn with. Nothing has to report a change, so none can be missed.
// Input: rectangles of blocks with 64-bit hashes. Marks go into a difference table and dirty counts into a summed-area
// table, so a rectangle of any size costs four steps.
import { WITH_EFFECTS } from '../base/build';
import { addressOf, BUFFER_BYTES, reserve } from '../base/heap';
import { setSetting, setting } from '../base/settings';
import { DIRTY_BLOCKS, PICTURE_COLUMNS } from '../layout';
import { compareSpans } from './fine-damage';
import { GRID_BYTES, rememberWindow, slideGrid, slidePicture, wasInWindow } from './picture';
import { blocksBottom, blocksLeft, blocksRight, blocksTop, windowBlocksX, windowBlocksY } from './window';

/** The flags of a block that is dirty all over. */
export const WHOLE_BLOCK = 255;

const DIFFERENCES = memory.data(BUFFER_BYTES);
/** For each block, the u64 hash that it was drawn with. */
const DRAWN_WITH = memory.data(GRID_BYTES, 4);
const DIRTY = memory.data(BUFFER_BYTES);
const DIRTY_SUMS = memory.data(BUFFER_BYTES);

let allDirty = false;

export function clearMarks(): void {
  const bytes = ((windowBlocksX() + 1) * (windowBlocksY() + 1)) << 3;
  memory.fill(reserve(DIFFERENCES, bytes), 0, bytes);
}

export function markBlocks(blocks: usize, hash: u64): void {
  inline.always(markRectangle(blocksLeft(blocks), blocksTop(blocks), blocksRight(blocks), blocksBottom(blocks), hash));
}

/** Marks the rectangle round two others. */
export function markBoth(blocks: usize, others: usize, hash: u64): void {
  const left = min(blocksLeft(blocks), blocksLeft(others));
  const top = min(blocksTop(blocks), blocksTop(others));
  const right = max(blocksRight(blocks), blocksRight(others));
  inline.always(markRectangle(left, top, right, max(blocksBottom(blocks), blocksBottom(others)), hash));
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

/** Compares each block's hash with the one that it was drawn with, and stores the new one. Returns how many differ. */
export function findDirtyBlocks(look: u64): i32 {
  slidePicture();
  const width = windowBlocksX();
  const height = windowBlocksY();
  const stride = width + 1;
  // A band is two rows of blocks, and the last may hang over the window.
  const dirty = reserve(DIRTY, width * (height + 1));
  const changes = WITH_EFFECTS ? compareSpans(dirty) : 0;
  const sums = reserve(DIRTY_SUMS, (stride * (height + 1)) << 2);
  let kept = slideGrid(DRAWN_WITH, 8, 1);
  memory.fill(dirty + width * height, 0, width);
  memory.fill(sums, 0, stride << 2);
  setSetting(DIRTY_BLOCKS, i32(dirty));
  for (let y = 0; y < height; y++, kept += setting(PICTURE_COLUMNS) << 3) {
    let sum: u64 = 0;
    let dirtyToLeft = 0;
    store<i32>(sums + (((y + 1) * stride) << 2), 0);
    for (let x = 0; x < width; x++) {
      const block = y * width + x;
      const difference = addressOf(DIFFERENCES) + ((y * stride + x) << 3);
      add(difference + (stride << 3), load<u64>(difference));
      sum += load<u64>(difference);
      let flags = WITH_EFFECTS ? select(i32(load<u8>(dirty + block)), 0, load<u64>(changes + (block << 3)) !== 0) : 0;
      if (sum + look !== load<u64>(kept + (x << 3)) || !wasInWindow(x, y)) flags = WHOLE_BLOCK;
      store<u64>(kept + (x << 3), sum + look);
      store<u8>(dirty + block, flags);
      dirtyToLeft += i32(flags !== 0);
      const above = sums + ((y * stride + x + 1) << 2);
      store<i32>(above + (stride << 2), load<i32>(above) + dirtyToLeft);
    }
  }
  rememberWindow();
  allDirty = false;
  return countDirty(0, 0, width, height);
}

/** Treats every block of the window as dirty, as the picture does not hold what its hashes say. */
export function markAllDirty(): void {
  allDirty = true;
  memory.fill(addressOf(DIRTY), u8(WHOLE_BLOCK), windowBlocksX() * windowBlocksY());
}

/** The address of a block's flags: a bit for each of its sub-blocks that is dirty. */
export function flagsAt(x: i32, y: i32): usize {
  return addressOf(DIRTY) + y * windowBlocksX() + x;
}

export function isDirty(x: i32, y: i32): bool {
  return load<u8>(flagsAt(x, y)) !== 0;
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

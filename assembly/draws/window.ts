// The window is the rectangle of blocks in view. A block is a 16 px square of the picture, anchored in the world.
// A rectangle of blocks is stored as four i16 from the window's corner: left, top, right, bottom, ends exclusive.
import { clamp, pair } from '../base/math';
import { SETTINGS, setting } from '../base/settings';
import { BLOCK_SHIFT, BLOCK_SIZE, LOD, WINDOW_COLUMNS, WINDOW_ROWS, WINDOW_X, WINDOW_Y } from '../layout';

/** The window is divided, from its corner, into bins the size of a patch: 16 blocks by 2. */
export function binXOf(blockX: i32): i32 {
  return blockX >> 4;
}

export function binYOf(blockY: i32): i32 {
  return blockY >> 1;
}

export function binsAcross(): i32 {
  return binXOf(windowBlocksX() - 1) + 1;
}

export function countBins(): i32 {
  return binsAcross() * (binYOf(windowBlocksY() - 1) + 1);
}

export function binOf(blockX: i32, blockY: i32): i32 {
  return binYOf(blockY) * binsAcross() + binXOf(blockX);
}

export function windowBlocksX(): i32 {
  return setting(WINDOW_COLUMNS);
}

export function windowBlocksY(): i32 {
  return setting(WINDOW_ROWS);
}

/** The window in the world's pixels, as i32 left, top, right and bottom. */
export function windowArea(): v128 {
  const size = i32x4(0, 0, windowBlocksX(), windowBlocksY());
  return i32x4.shl(i32x4.add(v128.load64_splat(SETTINGS, WINDOW_X), size), BLOCK_SHIFT + setting(LOD));
}

/** Stores the blocks that a rectangle of picture pixels touches. Returns whether any is in view. */
export function storeBlocks(blocks: usize, left: i32, top: i32, right: i32, bottom: i32): bool {
  // Not in vectors: reading the lanes back from memory would wait longer than this takes.
  const first = clamp((left >> BLOCK_SHIFT) - setting(WINDOW_X), 0, windowBlocksX());
  const end = clamp(((right + BLOCK_SIZE - 1) >> BLOCK_SHIFT) - setting(WINDOW_X), 0, windowBlocksX());
  const firstRow = clamp((top >> BLOCK_SHIFT) - setting(WINDOW_Y), 0, windowBlocksY());
  const endRow = clamp(((bottom + BLOCK_SIZE - 1) >> BLOCK_SHIFT) - setting(WINDOW_Y), 0, windowBlocksY());
  store<u64>(blocks, pair(end | (endRow << 16), first | (firstRow << 16)));
  return first < end && firstRow < endRow;
}

/** The same for a rectangle held in four i32 lanes. */
export function storeBlocksOfArea(blocks: usize, area: v128): bool {
  const left = i32x4.extract_lane(area, 0);
  return storeBlocks(
    blocks,
    left,
    i32x4.extract_lane(area, 1),
    i32x4.extract_lane(area, 2),
    i32x4.extract_lane(area, 3),
  );
}

/** The same for a rectangle of the world's pixels. */
export function storeBlocksOfWorld(blocks: usize, left: i32, top: i32, right: i32, bottom: i32): bool {
  const lod = setting(LOD);
  return storeBlocks(blocks, left >> lod, top >> lod, (right >> lod) + 1, (bottom >> lod) + 1);
}

/** Enlarges a rectangle of blocks to hold another. */
export function joinBlocks(blocks: usize, other: usize): void {
  const a = v128.load64_zero(blocks);
  const b = v128.load64_zero(other);
  v128.store64_lane(blocks, i32x4.shuffle(i16x8.min_s(a, b), i16x8.max_s(a, b), 0, 5, 2, 3), 0);
}

export function countBlocks(blocks: usize): i32 {
  return (blocksRight(blocks) - blocksLeft(blocks)) * (blocksBottom(blocks) - blocksTop(blocks));
}

export function blocksLeft(blocks: usize): i32 {
  return load<i16>(blocks);
}

export function blocksTop(blocks: usize): i32 {
  return load<i16>(blocks, 2);
}

export function blocksRight(blocks: usize): i32 {
  return load<i16>(blocks, 4);
}

export function blocksBottom(blocks: usize): i32 {
  return load<i16>(blocks, 6);
}

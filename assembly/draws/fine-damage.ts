// Finer damage for what keeps changing, such as characters and moving lamps, which change far less of the picture than
// the blocks that they touch. A block has eight sub-blocks of 8×4 px, and only those that are marked in this frame, or
// were in the last, are drawn again.
// Each sub-block also keeps its cover: the ground y from which opaque uprights hid all of it when it was last drawn.
// Whatever is behind that leaves it clean.
//
// The marks are listed as spans, one for each row of blocks. A block has changed if the hashes of this frame's spans
// and of the last frame's have different sums. The core's binary has no room for this, and marks whole blocks.
// Lanes: a block's sub-blocks, as i16: the left four from the top down, and then the right four.
import { addressOf, BUFFER_BYTES, reserve } from '../base/heap';
import { lanesOfBits, splat, storeWhere } from '../base/lanes';
import { clamp } from '../base/math';
import { setting } from '../base/settings';
import { BLOCK_SHIFT, LOD, WINDOW_Y } from '../layout';
import { blockIn, GRID_BYTES, movedX, movedY, slideGrid } from './picture';
import { windowBlocksX, windowBlocksY } from './window';

/** The front of a mark that no cover hides. */
export const NEVER_COVERED = 1 << 30;
/** The front of one that any cover hides. */
export const ALWAYS_COVERED = -NEVER_COVERED;
export const SUB_BLOCK_HEIGHT = 4;

/** For each of four rows of sub-blocks, two i16: its first column of them, and minus its last. */
const SPAN_COLUMNS = 0;
const SPAN_HASH = 16; // u64
const SPAN_ROW = 24; // this and the rest are i16
const SPAN_FRONT = 26; // from the row's top, as covers are
const SPAN_FIRST = 28;
const SPAN_END = 30;
const SPAN_BYTES = 32;
/** The two lists take turns. */
const LISTS = memory.data(2 * BUFFER_BYTES, 4);
const COVERS = memory.data(GRID_BYTES, 4);
/** A u64 for each block of the window: this frame's hashes, less the last frame's. */
const CHANGES = memory.data(BUFFER_BYTES);

let list = 0;
let spanBytes = 0;
let lastSpanBytes = 0;

export function clearSpans(): void {
  spanBytes = 0;
}

/**
 * Marks a row of blocks from `first` up to `end`, apart from what hides the ground y `front`. For each row of its
 * sub-blocks, `reach` has two i16 from the window's corner: the first pixel that can change, and minus the last.
 */
export function markSpan(row: i32, first: i32, end: i32, reach: v128, front: i32, hash: u64): void {
  const span = reserve(LISTS + list, spanBytes + SPAN_BYTES) + spanBytes;
  const top = (setting(WINDOW_Y) + row) << (BLOCK_SHIFT + setting(LOD));
  v128.store(span, i16x8.shr_s(i16x8.add_sat_s(reach, i32x4.splat(7 << 16)), 3), SPAN_COLUMNS);
  store<u64>(span, hash, SPAN_HASH);
  store<i16>(span, row, SPAN_ROW);
  store<i16>(span, clamp<i32>(front - top, i16.MIN_VALUE, i16.MAX_VALUE), SPAN_FRONT);
  store<i16>(span, first, SPAN_FIRST);
  store<i16>(span, end, SPAN_END);
  spanBytes += SPAN_BYTES;
}

/** The reach from one pixel to another, for every row of sub-blocks. */
export function reachOf(first: i32, last: i32): v128 {
  return i32x4.splat((first & 0xffff) | (-last << 16));
}

/** `markSpan` for every pixel of those blocks. */
export function markUncovered(row: i32, first: i32, end: i32, front: i32, hash: u64): void {
  markSpan(row, first, end, splat(i16.MIN_VALUE), front, hash);
}

/** Sets a bit for each marked sub-block in a byte for each block of the window. Returns the address of their CHANGES. */
export function compareSpans(subBlocks: usize): usize {
  const blocks = windowBlocksX() * windowBlocksY();
  slideGrid(COVERS, 16, 1);
  memory.fill(subBlocks, 0, blocks);
  memory.fill(reserve(CHANGES, blocks << 3), 0, blocks << 3);
  applySpans(subBlocks, spanBytes, 0, 0, 1);
  list ^= BUFFER_BYTES;
  applySpans(subBlocks, lastSpanBytes, movedX, movedY, -1);
  lastSpanBytes = spanBytes;
  return addressOf(CHANGES);
}

/** For the sub-blocks that have just been drawn, whose bits are at `drawn`. */
export function setCovers(x: i32, y: i32, drawn: usize, covers: v128): void {
  storeWhere(blockIn(COVERS, 16, x, y), lanesOfBits(drawn), covers);
}

/** The window has moved by (shiftX, shiftY) since the list was made. */
function applySpans(subBlocks: usize, bytes: i32, shiftX: i32, shiftY: i32, sign: i64): void {
  const width = windowBlocksX();
  const changes = addressOf(CHANGES);
  for (let span = addressOf(LISTS + list), last = span + bytes; span < last; span += SPAN_BYTES) {
    const row = load<i16>(span, SPAN_ROW) - shiftY;
    if (u32(row) >= u32(windowBlocksY())) continue;
    const hash = load<u64>(span, SPAN_HASH) * sign;
    const front = v128.load16_splat(span, SPAN_FRONT);
    const reach = v128.load(span, SPAN_COLUMNS);
    const firsts = i16x8.shuffle(reach, reach, 0, 2, 4, 6, 8, 10, 12, 14);
    const lasts = i16x8.neg(i16x8.shuffle(reach, reach, 1, 3, 5, 7, 9, 11, 13, 15));
    const first = max(load<i16>(span, SPAN_FIRST) - shiftX, 0);
    const end = row * width + min(load<i16>(span, SPAN_END) - shiftX, width);
    let columns = i16x8.add(splat((first + shiftX) << 1), i16x8(0, 0, 0, 0, 1, 1, 1, 1));
    let covers = blockIn(COVERS, 16, first, row);
    for (let block = row * width + first; block < end; block++, covers += 16) {
      const inside = v128.and(i16x8.ge_s(columns, firsts), i16x8.ge_s(lasts, columns));
      const bits = i16x8.bitmask(v128.and(inside, i16x8.ge_s(front, v128.load(covers))));
      store<u8>(subBlocks + block, load<u8>(subBlocks + block) | bits);
      store<u64>(changes + (block << 3), load<u64>(changes + (block << 3)) + select<u64>(hash, 0, bits !== 0));
      columns = i16x8.add(columns, splat(2));
    }
  }
}

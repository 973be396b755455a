// Occlusion culling of damage. A character who walks behind a tree changes nothing in the blocks that the tree covers.
// So each block keeps its cover, the ground y from which opaque uprights hid all of it when it was last drawn, and a
// character's hash counts only in the blocks whose cover he is not behind.
//
// Drawing a block can change its cover. So the characters' marks are listed, as spans of blocks, and applied twice:
// they are taken from the kept hashes before those are compared, and added back, by the new covers, after the frame.
// The core's binary has no room for this, and marks every block.
import { WITH_EFFECTS } from '../base/build';
import { addressOf, BUFFER_BYTES, reserve } from '../base/heap';
import { wrap } from '../base/math';
import { setting } from '../base/settings';
import { PICTURE_COLUMNS, PICTURE_ROWS, WINDOW_X, WINDOW_Y } from '../layout';
import { keptHashes, markRectangle } from './damage';

/** The cover of a block that is not wholly hidden. */
export const NO_COVER = i32.MIN_VALUE;
/** The front of a mark that no cover hides. */
export const NEVER_COVERED = i32.MAX_VALUE;

const SPAN_FIRST = 0; // index of a block of the picture
const SPAN_END = 4;
const SPAN_FRONT = 8;
const SPAN_HASH = 16; // u64
const SPAN_BYTES = 24;
const SPANS = memory.data(BUFFER_BYTES);
/** An i32 for each block of the picture. */
const COVERS = memory.data(BUFFER_BYTES);

/** Where the window's corner is in the picture, in blocks. */
let cornerX = 0;
let cornerY = 0;
let spanBytes = 0;
/** How many bytes of spans have been taken from the kept hashes. */
let takenBytes = 0;

/** Adds the last frame's marks back, and starts a new list. */
export function clearSpans(): void {
  applySpans(1);
  spanBytes = takenBytes = 0;
  cornerX = wrap(setting(WINDOW_X), setting(PICTURE_COLUMNS));
  cornerY = wrap(setting(WINDOW_Y), setting(PICTURE_ROWS));
}

/** Marks a row's blocks from `left` up to `right`, apart from those whose cover is nearer than the ground y `front`. */
export function markSpan(left: i32, right: i32, row: i32, front: i32, hash: u64): void {
  if (!WITH_EFFECTS || front === NEVER_COVERED) {
    markRectangle(left, row, right, row + 1, hash);
    return;
  }
  const span = reserve(SPANS, spanBytes + SPAN_BYTES) + spanBytes;
  const first = inline.always(blockInPicture(left, row));
  const count = min(right - left, setting(PICTURE_COLUMNS) - columnInPicture(left));
  store<i32>(span, first, SPAN_FIRST);
  store<i32>(span, first + count, SPAN_END);
  store<i32>(span, front, SPAN_FRONT);
  store<u64>(span, hash, SPAN_HASH);
  spanBytes += SPAN_BYTES;
  // The picture wraps round.
  if (left + count < right) markSpan(left + count, right, row, front, hash);
}

/** Call this before `findDirtyBlocks`. */
export function takeSpans(): void {
  reserve(COVERS, (setting(PICTURE_COLUMNS) * setting(PICTURE_ROWS)) << 2);
  takenBytes = spanBytes;
  applySpans(-1);
}

/** For a block of the window that has just been drawn. */
export function setCover(x: i32, y: i32, cover: i32): void {
  store<i32>(addressOf(COVERS) + (blockInPicture(x, y) << 2), cover);
}

function applySpans(sign: i64): void {
  const hashes = keptHashes();
  const covers = addressOf(COVERS);
  for (let span = addressOf(SPANS); span < addressOf(SPANS) + takenBytes; span += SPAN_BYTES) {
    const hash = load<u64>(span, SPAN_HASH) * sign;
    const front = load<i32>(span, SPAN_FRONT);
    for (let block = load<i32>(span, SPAN_FIRST), end = load<i32>(span, SPAN_END); block < end; block++) {
      const counted = select<u64>(hash, 0, front >= load<i32>(covers + (block << 2)));
      store<u64>(hashes + (block << 3), load<u64>(hashes + (block << 3)) + counted);
    }
  }
}

function blockInPicture(x: i32, y: i32): i32 {
  return wrapOnce(cornerY + y, setting(PICTURE_ROWS)) * setting(PICTURE_COLUMNS) + columnInPicture(x);
}

function columnInPicture(x: i32): i32 {
  return wrapOnce(cornerX + x, setting(PICTURE_COLUMNS));
}

/** `wrap` without its division, for a value under twice the size. */
function wrapOnce(value: i32, size: i32): i32 {
  return value - select(size, 0, value >= size);
}

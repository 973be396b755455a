// Tile binning. Sorts the draws that touch dirty blocks, and appends a bin entry for each, in that order, to every bin
// that it covers. Input: the draw list, with each draw's sort key and rectangle of blocks.
import { WITH_EFFECTS } from '../base/build';
import { addressOf, BUFFER_BYTES, PREFETCHED, reserve } from '../base/heap';
import { touchesDirty } from '../draws/damage';
import { has, PASS_BILLBOARD, passOf } from '../draws/draw';
import { countDraws, drawAt } from '../draws/draw-list';
import {
  binOf,
  binsAcross,
  binXOf,
  binYOf,
  blocksBottom,
  blocksLeft,
  blocksRight,
  blocksTop,
  countBins,
} from '../draws/window';
import {
  DRAW_BODY,
  DRAW_KEY,
  DRAW_VARIANT,
  IS_UNPICKABLE,
  SORT_ENTRY_BYTES,
  SORT_ENTRY_KEY,
  SORT_ENTRY_VALUE,
} from '../layout';
import { ENTRY_BYTES, writeEntry } from './bin-entry';
import { sortEntries } from './radix-sort';

/** The first bin that a draw covers, and how many across and down, in 16, 7 and 9 bits. */
const SORT_ENTRY_BINS = SORT_ENTRY_VALUE + 4;

/** A crowd's entries do not fit the cache, so they are prefetched in batches. */
const BATCH_BYTES = 64 * SORT_ENTRY_BYTES;

const SORT_LIST = memory.data(BUFFER_BYTES);
const UNSORTED = memory.data(BUFFER_BYTES);
const BINS = memory.data(BUFFER_BYTES);
/** For each bin, where its entries end. They start at the previous bin's end. */
const ENDS = memory.data(BUFFER_BYTES);

/** Where the next sort entry goes. The build with effects sorts billboards apart, as they use other bits of the key. */
let solidsEnd: usize = 0;
let billboardsEnd: usize = 0;

export function binStart(bin: i32): usize {
  return binEnd(bin - 1);
}

export function binEnd(bin: i32): usize {
  return load<usize>(endOf(bin));
}

/** Bins the draws that touch dirty blocks or, given a block, those that can be picked in it. */
export function fillBins(blockX: i32 = -1, blockY: i32 = -1): void {
  const bins = countBins();
  const ends = reserve(ENDS, (bins + 1) << 2);
  const solids = reserve(SORT_LIST, 2 * countDraws() * SORT_ENTRY_BYTES);
  const billboards = solids + countDraws() * SORT_ENTRY_BYTES;
  memory.fill(ends, 0, (bins + 1) << 2);
  let entry = reserve(UNSORTED, countDraws() * ENTRY_BYTES);
  solidsEnd = solids;
  billboardsEnd = billboards;
  for (let index = 0; index < countDraws(); index++) {
    const draw = drawAt(index);
    if (!load<usize>(draw, DRAW_VARIANT)) continue;
    if (!(blockX < 0 ? touchesDirty(draw + DRAW_BODY) : isPickableIn(draw, blockX, blockY))) continue;
    addDraw(draw, entry);
    entry += ENTRY_BYTES;
  }
  let bytes = 0.0;
  for (let bin = 0; bin <= bins; bin++) bytes += load<i32>(ends + (bin << 2));
  let start = reserve(BINS, i32(bytes));
  for (let bin = 0; bin <= bins; bin++) {
    const size = load<i32>(ends + (bin << 2));
    store<usize>(ends + (bin << 2), start);
    start += size;
  }
  sortIntoBins(solids, solidsEnd);
  if (WITH_EFFECTS) sortIntoBins(billboards, billboardsEnd);
}

function sortIntoBins(first: usize, end: usize): void {
  sortEntries(first, i32(end - first) / SORT_ENTRY_BYTES);
  for (let sortEntry = first; sortEntry < end; sortEntry += SORT_ENTRY_BYTES) {
    if (WITH_EFFECTS && !((sortEntry - first) % BATCH_BYTES))
      prefetchEntries(sortEntry, min(sortEntry + BATCH_BYTES, end));
    inline.always(appendToBins(sortEntry, true));
  }
}

function prefetchEntries(first: usize, end: usize): void {
  let sum = 0;
  for (let sortEntry = first; sortEntry < end; sortEntry += SORT_ENTRY_BYTES)
    sum |= load<i32>(load<usize>(sortEntry, SORT_ENTRY_VALUE));
  store<i32>(PREFETCHED, sum);
}

function isPickableIn(draw: usize, blockX: i32, blockY: i32): bool {
  const blocks = draw + DRAW_BODY;
  if (blockX < blocksLeft(blocks) || blockX >= blocksRight(blocks)) return false;
  return blockY >= blocksTop(blocks) && blockY < blocksBottom(blocks) && !has(draw, IS_UNPICKABLE);
}

function addDraw(draw: usize, entry: usize): void {
  const isSolid = !WITH_EFFECTS || passOf(draw) < PASS_BILLBOARD;
  const sortEntry = isSolid ? solidsEnd : billboardsEnd;
  if (isSolid) solidsEnd += SORT_ENTRY_BYTES;
  else billboardsEnd += SORT_ENTRY_BYTES;
  const blocks = draw + DRAW_BODY;
  const across = binXOf(blocksRight(blocks) - 1) + 1 - binXOf(blocksLeft(blocks));
  const down = binYOf(blocksBottom(blocks) - 1) + 1 - binYOf(blocksTop(blocks));
  writeEntry(entry, draw);
  store<u64>(sortEntry, load<u64>(draw, DRAW_KEY), SORT_ENTRY_KEY);
  store<usize>(sortEntry, entry, SORT_ENTRY_VALUE);
  store<i32>(sortEntry, binOf(blocksLeft(blocks), blocksTop(blocks)) | (across << 16) | (down << 23), SORT_ENTRY_BINS);
  inline.always(appendToBins(sortEntry, false));
}

/** Advances the end of each bin that a draw covers. It runs twice: to measure the bins, and then to fill them. */
function appendToBins(sortEntry: usize, filling: bool): void {
  const bins = load<i32>(sortEntry, SORT_ENTRY_BINS);
  const entry = v128.load(load<usize>(sortEntry, SORT_ENTRY_VALUE));
  const stride = binsAcross() << 2;
  const across = ((bins >> 16) & 127) << 2;
  let first = endOf(bins & 0xffff);
  for (let binsDown = bins >>> 23; binsDown; binsDown--, first += stride) {
    for (let end = first; end < first + across; end += 4) {
      if (filling) v128.store(load<usize>(end), entry);
      store<usize>(end, load<usize>(end) + ENTRY_BYTES);
    }
  }
}

function endOf(bin: i32): usize {
  return addressOf(ENDS) + ((1 + bin) << 2);
}

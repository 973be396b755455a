// Sorts the draws that touch dirty cells, and deals their items, in that order, to the blocks that they cover.
import { addressOf, BUFFER_BYTES, reserve } from '../base/heap';
import { sortEntries } from '../base/sort';
import { touchesDirty } from '../draws/damage';
import { has } from '../draws/draw';
import { countDraws, drawAt } from '../draws/draw-list';
import { ITEM_BYTES, writeItem } from '../draws/item';
import {
  blockColumn,
  blockOf,
  blockRow,
  blocksAcross,
  cellsBottom,
  cellsLeft,
  cellsRight,
  cellsTop,
  countBlocks,
} from '../draws/view';
import { DRAW_BODY, DRAW_KEY, DRAW_VARIANT, ENTRY_BYTES, ENTRY_KEY, ENTRY_VALUE, IS_UNPICKABLE } from '../layout';

/** The first block that an entry covers, and how many across and down, in 16, 7 and 9 bits. */
const ENTRY_BLOCKS = ENTRY_VALUE + 4;

const ENTRIES = memory.data(BUFFER_BYTES);
const UNSORTED = memory.data(BUFFER_BYTES);
const BINS = memory.data(BUFFER_BYTES);
/** For each block, where its items end; the one before it is where they start. */
const ENDS = memory.data(BUFFER_BYTES);

let entryCount = 0;

export function binStart(block: i32): usize {
  return binEnd(block - 1);
}

export function binEnd(block: i32): usize {
  return load<usize>(endOf(block));
}

/** For the dirty cells or, given a cell's column and row, for picking in that cell alone. */
export function fillBins(column: i32 = -1, row: i32 = -1): void {
  const blocks = countBlocks();
  const ends = reserve(ENDS, (blocks + 1) << 2);
  const entries = reserve(ENTRIES, countDraws() * ENTRY_BYTES);
  memory.fill(ends, 0, (blocks + 1) << 2);
  reserve(UNSORTED, countDraws() * ITEM_BYTES);
  entryCount = 0;
  for (let index = 0; index < countDraws(); index++) {
    const draw = drawAt(index);
    if (!load<usize>(draw, DRAW_VARIANT)) continue;
    if (column < 0 ? touchesDirty(draw + DRAW_BODY) : isPickableIn(draw, column, row)) addEntry(draw);
  }
  let bytes = 0.0;
  for (let block = 0; block <= blocks; block++) bytes += load<i32>(ends + (block << 2));
  let start = reserve(BINS, i32(bytes));
  for (let block = 0; block <= blocks; block++) {
    const size = load<i32>(ends + (block << 2));
    store<usize>(ends + (block << 2), start);
    start += size;
  }
  sortEntries(entries, entryCount);
  for (let entry = entries; entry < entries + entryCount * ENTRY_BYTES; entry += ENTRY_BYTES)
    inline.always(deal(entry, true));
}

function isPickableIn(draw: usize, column: i32, row: i32): bool {
  const cells = draw + DRAW_BODY;
  if (column < cellsLeft(cells) || column >= cellsRight(cells)) return false;
  return row >= cellsTop(cells) && row < cellsBottom(cells) && !has(draw, IS_UNPICKABLE);
}

function addEntry(draw: usize): void {
  const item = addressOf(UNSORTED) + entryCount * ITEM_BYTES;
  const entry = addressOf(ENTRIES) + entryCount++ * ENTRY_BYTES;
  const cells = draw + DRAW_BODY;
  const across = blockColumn(cellsRight(cells) - 1) + 1 - blockColumn(cellsLeft(cells));
  const down = blockRow(cellsBottom(cells) - 1) + 1 - blockRow(cellsTop(cells));
  writeItem(item, draw);
  store<u64>(entry, load<u64>(draw, DRAW_KEY), ENTRY_KEY);
  store<usize>(entry, item, ENTRY_VALUE);
  store<i32>(entry, blockOf(cellsLeft(cells), cellsTop(cells)) | (across << 16) | (down << 23), ENTRY_BLOCKS);
  inline.always(deal(entry, false));
}

/** Advances the end of each block that the entry covers: first to measure the bins, then to fill them. */
function deal(entry: usize, filling: bool): void {
  const blocks = load<i32>(entry, ENTRY_BLOCKS);
  const item = v128.load(load<usize>(entry, ENTRY_VALUE));
  const stride = blocksAcross() << 2;
  const across = ((blocks >> 16) & 127) << 2;
  let first = endOf(blocks & 0xffff);
  for (let rows = blocks >>> 23; rows; rows--, first += stride) {
    for (let end = first; end < first + across; end += 4) {
      if (filling) v128.store(load<usize>(end), item);
      store<usize>(end, load<usize>(end) + ITEM_BYTES);
    }
  }
}

function endOf(block: i32): usize {
  return addressOf(ENDS) + ((1 + block) << 2);
}

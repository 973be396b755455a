// Sorts the draws that touch dirty cells, and deals their items, in that order, to blocks of cells one row high.
// Blocks are anchored in the world.
import { addressOf, BUFFER_BYTES, reserve } from '../base/heap';
import { setting } from '../base/settings';
import { sortEntries } from '../base/sort';
import {
  DRAW_BODY,
  DRAW_KEY,
  DRAW_VARIANT,
  ENTRY_BYTES,
  ENTRY_KEY,
  ENTRY_VALUE,
  IS_UNPICKABLE,
  WINDOW_X,
} from '../layout';
import { touchesDirty } from './damage';
import { has } from './draw';
import { countDraws, drawAt } from './draw-list';
import { ITEM_BYTES, writeItem } from './item';
import {
  BLOCK_CELLS,
  BLOCK_SHIFT,
  cellsBottom,
  cellsLeft,
  cellsRight,
  cellsTop,
  windowColumns,
  windowRows,
} from './view';

/** The first block and row that an entry covers, and how many of each, in 7, 9, 7 and 9 bits. */
const ENTRY_BLOCKS = ENTRY_VALUE + 4;

const ENTRIES = memory.data(BUFFER_BYTES);
const UNSORTED = memory.data(BUFFER_BYTES);
const BINS = memory.data(BUFFER_BYTES);
/** For each block, where its items end; the one before it is where they start. */
const ENDS = memory.data(BUFFER_BYTES);

let entryCount = 0;

export function blockOf(column: i32): i32 {
  return (column + (setting(WINDOW_X) & (BLOCK_CELLS - 1))) >> BLOCK_SHIFT;
}

export function binStart(column: i32, row: i32): usize {
  return load<usize>(endOf(blockOf(column), row) - 4);
}

export function binEnd(column: i32, row: i32): usize {
  return load<usize>(endOf(blockOf(column), row));
}

/** For the dirty cells or, given a cell's column and row, for picking in that cell alone. */
export function fillBins(column: i32 = -1, row: i32 = -1): void {
  const blocks = blocksPerRow() * windowRows();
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
  let bytes = 0;
  for (let block = 0; block <= blocks; block++) bytes += load<i32>(ends + (block << 2));
  let start = reserve(BINS, bytes);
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
  const first = blockOf(cellsLeft(cells));
  const across = blockOf(cellsRight(cells) - 1) + 1 - first;
  writeItem(item, draw);
  store<u64>(entry, load<u64>(draw, DRAW_KEY), ENTRY_KEY);
  store<usize>(entry, item, ENTRY_VALUE);
  store<i32>(
    entry,
    first | (cellsTop(cells) << 7) | (across << 16) | ((cellsBottom(cells) - cellsTop(cells)) << 23),
    ENTRY_BLOCKS,
  );
  inline.always(deal(entry, false));
}

/** Advances the end of each block that the entry covers: first to measure the bins, then to fill them. */
function deal(entry: usize, filling: bool): void {
  const blocks = load<i32>(entry, ENTRY_BLOCKS);
  const item = v128.load(load<usize>(entry, ENTRY_VALUE));
  const stride = blocksPerRow() << 2;
  const across = ((blocks >> 16) & 127) << 2;
  let first = endOf(blocks & 127, (blocks >> 7) & 511);
  for (let rows = blocks >>> 23; rows; rows--, first += stride) {
    for (let end = first; end < first + across; end += 4) {
      if (filling) v128.store(load<usize>(end), item);
      store<usize>(end, load<usize>(end) + ITEM_BYTES);
    }
  }
}

function blocksPerRow(): i32 {
  return (windowColumns() >> BLOCK_SHIFT) + 2;
}

function endOf(block: i32, row: i32): usize {
  return addressOf(ENDS) + ((1 + row * blocksPerRow() + block) << 2);
}

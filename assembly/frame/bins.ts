// Sorts the draws that touch dirty cells, and deals them, in that order, to blocks of cells one row high.
// Blocks are anchored in the world. A bin's item is the draw, then its first and end column as i16s.
import { shapeOf } from '../art/sprite';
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
  FLAT,
  IS_UNPICKABLE,
  RANK_FLAT_DETAIL,
  WINDOW_X,
} from '../layout';
import { touchesDirty } from './damage';
import { has, rankOf, spriteOf, zOf } from './draw';
import { authoredInView, countDraws, drawAt, lowestInView } from './draw-list';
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

export const ITEM_BYTES = 8;

const ENTRIES = memory.data(BUFFER_BYTES);
const ITEMS = memory.data(BUFFER_BYTES);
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

export function fillBins(): void {
  const blocks = blocksPerRow() * windowRows();
  const ends = reserve(ENDS, (blocks + 1) << 2);
  memory.fill(ends, 0, (blocks + 1) << 2);
  beginEntries();
  for (let index = 0; index < countDraws(); index++) {
    const draw = drawAt(index);
    if (!load<usize>(draw, DRAW_VARIANT) || !touchesDirty(draw + DRAW_BODY)) continue;
    addEntry(draw);
    deal(draw, false);
  }
  let bytes = 0;
  for (let block = 0; block <= blocks; block++) {
    const size = load<i32>(ends + (block << 2));
    store<i32>(ends + (block << 2), bytes);
    bytes += size;
  }
  const items = reserve(ITEMS, bytes);
  for (let block = 0; block <= blocks; block++)
    store<usize>(ends + (block << 2), items + load<i32>(ends + (block << 2)));
  sortEntries(addressOf(ENTRIES), entryCount);
  for (let index = 0; index < entryCount; index++) deal(entryDraw(index), true);
}

/** The pickable draws over one cell, as items. Returns their end; they start at `pickItems()`. */
export function fillPickItems(column: i32, row: i32): usize {
  beginEntries();
  for (let index = 0; index < countDraws(); index++) {
    const draw = drawAt(index);
    const cells = draw + DRAW_BODY;
    if (column < cellsLeft(cells) || column >= cellsRight(cells) || row < cellsTop(cells)) continue;
    if (row < cellsBottom(cells) && load<usize>(draw, DRAW_VARIANT) && !has(draw, IS_UNPICKABLE)) addEntry(draw);
  }
  sortEntries(addressOf(ENTRIES), entryCount);
  const items = reserve(ITEMS, entryCount * ITEM_BYTES);
  for (let index = 0; index < entryCount; index++) storeItem(items + index * ITEM_BYTES, entryDraw(index));
  return items + entryCount * ITEM_BYTES;
}

export function pickItems(): usize {
  return addressOf(ITEMS);
}

function beginEntries(): void {
  reserve(ENTRIES, countDraws() * ENTRY_BYTES);
  entryCount = 0;
}

function addEntry(draw: usize): void {
  // Flat tiles that nothing in view is lower than need no test of height.
  const flatTile = rankOf(draw) <= RANK_FLAT_DETAIL && shapeOf(spriteOf(draw)) === FLAT;
  if (flatTile && zOf(draw) === lowestInView && !authoredInView) {
    store<u64>(draw, (load<u64>(draw, DRAW_KEY) << 2) >> 2, DRAW_KEY);
  }
  const entry = addressOf(ENTRIES) + entryCount++ * ENTRY_BYTES;
  store<u64>(entry, load<u64>(draw, DRAW_KEY), ENTRY_KEY);
  store<usize>(entry, draw, ENTRY_VALUE);
}

function entryDraw(index: i32): usize {
  return load<usize>(addressOf(ENTRIES) + index * ENTRY_BYTES, ENTRY_VALUE);
}

/** Advances the end of each block that the draw covers: first to measure the bins, then to fill them. */
function deal(draw: usize, filling: bool): void {
  const cells = draw + DRAW_BODY;
  const first = blockOf(cellsLeft(cells));
  const last = blockOf(cellsRight(cells) - 1);
  const bottom = cellsBottom(cells);
  for (let row = cellsTop(cells); row < bottom; row++) {
    for (let block = first; block <= last; block++) {
      const end = endOf(block, row);
      const item = load<usize>(end);
      if (filling) storeItem(item, draw);
      store<usize>(end, item + ITEM_BYTES);
    }
  }
}

function storeItem(item: usize, draw: usize): void {
  store<usize>(item, draw);
  store<i16>(item, cellsLeft(draw + DRAW_BODY), 4);
  store<i16>(item, cellsRight(draw + DRAW_BODY), 6);
}

function blocksPerRow(): i32 {
  return (windowColumns() >> BLOCK_SHIFT) + 2;
}

function endOf(block: i32, row: i32): usize {
  return addressOf(ENDS) + ((1 + row * blocksPerRow() + block) << 2);
}

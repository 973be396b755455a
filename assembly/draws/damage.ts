// Finds the cells to redraw. Everything that can affect a cell adds its hash to it, and a cell is redrawn when its
// sum differs from the one it was drawn with. Nothing has to report a change, so none can be missed.
// Marks go into a table of differences and counts into a table of sums, so a rectangle of any size costs four steps.
import { addressOf, BUFFER_BYTES, reserve } from '../base/heap';
import { mix, pair, wrap } from '../base/math';
import { setSetting, setting } from '../base/settings';
import { DIRTY_BLOCKS, PICTURE_COLUMNS, PICTURE_ROWS, WINDOW_X, WINDOW_Y } from '../layout';
import { cellsBottom, cellsLeft, cellsRight, cellsTop, windowColumns, windowRows } from './view';

const DIFFERENCES = memory.data(BUFFER_BYTES);
const DRAWN_WITH = memory.data(BUFFER_BYTES);
const DIRTY = memory.data(BUFFER_BYTES);
const DIRTY_SUMS = memory.data(BUFFER_BYTES);

let allDirty = false;

export function clearMarks(): void {
  allDirty = false;
  const bytes = ((windowColumns() + 1) * (windowRows() + 1)) << 3;
  memory.fill(reserve(DIFFERENCES, bytes), 0, bytes);
}

export function mark(cells: usize, hash: u64): void {
  const stride = (windowColumns() + 1) << 3;
  const top = addressOf(DIFFERENCES) + cellsTop(cells) * stride;
  const bottom = addressOf(DIFFERENCES) + cellsBottom(cells) * stride;
  add(top + (cellsLeft(cells) << 3), hash);
  add(top + (cellsRight(cells) << 3), -hash);
  add(bottom + (cellsLeft(cells) << 3), -hash);
  add(bottom + (cellsRight(cells) << 3), hash);
}

/** Compares each cell with what it was drawn with, and takes it to be redrawn. Returns how many differ. */
export function findDirtyCells(look: u64): i32 {
  const columns = windowColumns();
  const rows = windowRows();
  const stride = columns + 1;
  const drawnWith = reserve(DRAWN_WITH, (setting(PICTURE_COLUMNS) * setting(PICTURE_ROWS)) << 3);
  const dirty = reserve(DIRTY, columns * rows);
  const sums = reserve(DIRTY_SUMS, (stride * (rows + 1)) << 2);
  memory.fill(sums, 0, stride << 2);
  setSetting(DIRTY_BLOCKS, i32(dirty));
  for (let row = 0; row < rows; row++) {
    const cellY = setting(WINDOW_Y) + row;
    const kept = drawnWith + ((wrap(cellY, setting(PICTURE_ROWS)) * setting(PICTURE_COLUMNS)) << 3);
    let keptColumn = wrap(setting(WINDOW_X), setting(PICTURE_COLUMNS));
    let sum: u64 = 0;
    let dirtyInRow = 0;
    store<i32>(sums + (((row + 1) * stride) << 2), 0);
    for (let column = 0; column < columns; column++) {
      const difference = addressOf(DIFFERENCES) + ((row * stride + column) << 3);
      add(difference + (stride << 3), load<u64>(difference));
      sum += load<u64>(difference);
      const hash = sum + mix(look, pair(setting(WINDOW_X) + column, cellY));
      const changed = i32(hash !== load<u64>(kept + (keptColumn << 3)));
      store<u64>(kept + (keptColumn << 3), hash);
      store<u8>(dirty + row * columns + column, changed);
      dirtyInRow += changed;
      const above = sums + ((row * stride + column + 1) << 2);
      store<i32>(above + (stride << 2), load<i32>(above) + dirtyInRow);
      if (++keptColumn === setting(PICTURE_COLUMNS)) keptColumn = 0;
    }
  }
  return countDirty(0, 0, columns, rows);
}

/** Takes every cell of the window to be redrawn. */
export function markAllDirty(): void {
  allDirty = true;
}

export function isDirty(column: i32, row: i32): bool {
  return row < windowRows() && (allDirty || load<bool>(addressOf(DIRTY) + row * windowColumns() + column));
}

export function touchesDirty(cells: usize): bool {
  return allDirty || countDirty(cellsLeft(cells), cellsTop(cells), cellsRight(cells), cellsBottom(cells)) > 0;
}

function countDirty(left: i32, top: i32, right: i32, bottom: i32): i32 {
  const stride = (windowColumns() + 1) << 2;
  const upper = addressOf(DIRTY_SUMS) + top * stride;
  const lower = addressOf(DIRTY_SUMS) + bottom * stride;
  const toRight = load<i32>(lower + (right << 2)) - load<i32>(upper + (right << 2));
  return toRight - load<i32>(lower + (left << 2)) + load<i32>(upper + (left << 2));
}

function add(address: usize, hash: u64): void {
  store<u64>(address, load<u64>(address) + hash);
}

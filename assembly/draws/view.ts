// The window of cells in view, and rectangles of cells within it: i16 left, top, right, bottom, ends exclusive.
import { SETTINGS, setting } from '../base/settings';
import { BLOCK_SHIFT, BLOCK_SIZE, LOD, WINDOW_COLUMNS, WINDOW_ROWS, WINDOW_X } from '../layout';

/** The window is divided, from its corner, into blocks the size of a patch: 16 cells by 2. */
export function blockColumn(column: i32): i32 {
  return column >> 4;
}

export function blockRow(row: i32): i32 {
  return row >> 1;
}

export function blocksAcross(): i32 {
  return blockColumn(windowColumns() - 1) + 1;
}

export function countBlocks(): i32 {
  return blocksAcross() * (blockRow(windowRows() - 1) + 1);
}

export function blockOf(column: i32, row: i32): i32 {
  return blockRow(row) * blocksAcross() + blockColumn(column);
}

export function windowColumns(): i32 {
  return setting(WINDOW_COLUMNS);
}

export function windowRows(): i32 {
  return setting(WINDOW_ROWS);
}

/** Stores the cells that a rectangle of picture pixels touches. Returns whether any is in view. */
export function storeCells(cells: usize, left: i32, top: i32, right: i32, bottom: i32): bool {
  const corners = i32x4.shr_s(i32x4(left, top, right + BLOCK_SIZE - 1, bottom + BLOCK_SIZE - 1), BLOCK_SHIFT);
  const relative = i32x4.sub(corners, v128.load64_splat(SETTINGS, WINDOW_X));
  const clipped = i32x4.min_s(i32x4.max_s(relative, i32x4.splat(0)), v128.load64_splat(SETTINGS, WINDOW_COLUMNS));
  v128.store64_lane(cells, i16x8.narrow_i32x4_s(clipped, clipped), 0);
  return cellsLeft(cells) < cellsRight(cells) && cellsTop(cells) < cellsBottom(cells);
}

/** The same for a rectangle of the world's pixels. */
export function storeCellsOfWorld(cells: usize, left: i32, top: i32, right: i32, bottom: i32): bool {
  const lod = setting(LOD);
  return storeCells(cells, left >> lod, top >> lod, (right >> lod) + 1, (bottom >> lod) + 1);
}

export function cellsLeft(cells: usize): i32 {
  return load<i16>(cells);
}

export function cellsTop(cells: usize): i32 {
  return load<i16>(cells, 2);
}

export function cellsRight(cells: usize): i32 {
  return load<i16>(cells, 4);
}

export function cellsBottom(cells: usize): i32 {
  return load<i16>(cells, 6);
}

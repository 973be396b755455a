// The retained picture, and the grids that are kept with it. Each starts at the window's corner, and slides through its
// buffer as the window moves. So scrolling seldom copies anything, and the window's rows stay in one piece: a browser
// takes them a quarter faster than the four parts of a picture that wraps round.
import { addressOf, BUFFER_BYTES, resize } from '../base/heap';
import { clamp } from '../base/math';
import { setSetting, setting } from '../base/settings';
import { BLOCK_SIZE, PICTURE, PICTURE_COLUMNS, PICTURE_ROWS, WINDOW_X, WINDOW_Y } from '../layout';
import { windowBlocksX, windowBlocksY } from './window';

/** A grid is a buffer, and then how far into it the window's corner is. */
const GRID_OFFSET = BUFFER_BYTES;
export const GRID_BYTES = BUFFER_BYTES + 4;
/** A grid can slide this many rows of blocks each way before it is copied back to the middle. */
const SLACK_ROWS = 8;

const PIXELS = memory.data(GRID_BYTES, 4);

/** How many blocks the window has moved since the last frame. */
export let movedX = 0;
export let movedY = 0;
let lastX = 0;
let lastY = 0;
let lastColumns = 0;
let lastRows = 0;

/** Call this once a frame, before `slideGrid`. */
export function slidePicture(): void {
  movedX = clamp(setting(WINDOW_X) - lastX, -setting(PICTURE_COLUMNS), setting(PICTURE_COLUMNS));
  movedY = clamp(setting(WINDOW_Y) - lastY, -setting(PICTURE_ROWS), setting(PICTURE_ROWS));
  setSetting(PICTURE, i32(slideGrid(PIXELS, BLOCK_SIZE << 2, BLOCK_SIZE)));
}

/** Whether a block of the window was in the last frame's. The grids hold nothing for any other. */
export function wasInWindow(x: i32, y: i32): bool {
  return u32(x + movedX) < u32(lastColumns) && u32(y + movedY) < u32(lastRows);
}

export function rememberWindow(): void {
  lastX = setting(WINDOW_X);
  lastY = setting(WINDOW_Y);
  lastColumns = windowBlocksX();
  lastRows = windowBlocksY();
}

/** For a grid with `lines` rows of `bytes` for each block. Returns the address of the window's corner. */
export function slideGrid(grid: usize, bytes: i32, lines: i32): usize {
  const rowBytes = setting(PICTURE_COLUMNS) * bytes * lines;
  const length = setting(PICTURE_ROWS) * rowBytes;
  const middle = SLACK_ROWS * rowBytes;
  const old = min(load<i32>(grid, GRID_OFFSET), 2 * middle);
  const step = movedY * rowBytes + movedX * bytes;
  const start = resize(grid, 2 * middle + length + 16);
  let offset = old + step;
  if (u32(offset) > u32(2 * middle)) {
    offset = middle;
    if (abs(step) < length) memory.copy(start + middle - min(step, 0), start + old + max(step, 0), length - abs(step));
  }
  store<i32>(grid, offset, GRID_OFFSET);
  return start + offset;
}

/** The address of a block of the window, in a grid with one line of `bytes` for each. */
export function blockIn(grid: usize, bytes: i32, x: i32, y: i32): usize {
  return addressOf(grid) + load<i32>(grid, GRID_OFFSET) + (y * setting(PICTURE_COLUMNS) + x) * bytes;
}

// A spatial hash of the lamps in view: for each cell of the ground, a linked list of the lamps that may reach it.
// The grid wraps round, so a list may also hold lamps that are far away. Lists of blockers share its links.
import { addressOf, BUFFER_BYTES, reserve } from '../base/heap';
import { setting } from '../base/settings';
import { LOD } from '../layout';

/** A cell is 64 by 32 of the picture's pixels. */
const CELL_SHIFT_X = 6;
const CELL_SHIFT_Y = 5;
const SIDE = 64;
const HEADS = memory.data(SIDE * SIDE * 4, 4);
/** A link is a value and the next link, as an offset into this buffer. The offset 0 ends a list. */
const LINKS = memory.data(BUFFER_BYTES);
const LINK_BYTES = 8;

let linkBytes = 0;

export function clearGrid(): void {
  if (linkBytes > LINK_BYTES) memory.fill(HEADS, 0, SIDE * SIDE * 4);
  linkBytes = LINK_BYTES;
}

/** Puts a value at the front of the list whose first link is stored at `head`. */
export function pushLink(head: usize, value: usize): void {
  const link = inline.always(reserve(LINKS, linkBytes + LINK_BYTES)) + linkBytes;
  store<usize>(link, value);
  store<i32>(link, load<i32>(head), 4);
  store<i32>(head, linkBytes);
  linkBytes += LINK_BYTES;
}

export function linkValue(link: i32): usize {
  return load<usize>(addressOf(LINKS) + link);
}

export function nextLink(link: i32): i32 {
  return load<i32>(addressOf(LINKS) + link, 4);
}

/** The first link of the lamps that may reach a point of the ground, in the world's pixels. */
export function lampsAt(x: i32, y: i32): i32 {
  return load<i32>(headOf(x >> (CELL_SHIFT_X + setting(LOD)), y >> (CELL_SHIFT_Y + setting(LOD))));
}

/** Calls `visit` with the head of each list that an area of the ground touches, once each. */
export function forEachList(area: v128, subject: usize, visit: (head: usize, subject: usize) => void): void {
  const cells = i32x4.shr_s(area, CELL_SHIFT_Y + setting(LOD));
  const left = i32x4.extract_lane(cells, 0) >> (CELL_SHIFT_X - CELL_SHIFT_Y);
  const top = i32x4.extract_lane(cells, 1);
  const right = min(i32x4.extract_lane(cells, 2) >> (CELL_SHIFT_X - CELL_SHIFT_Y), left + SIDE - 1);
  for (let y = min(i32x4.extract_lane(cells, 3), top + SIDE - 1); y >= top; y--) {
    for (let x = left; x <= right; x++) visit(headOf(x, y), subject);
  }
}

function headOf(x: i32, y: i32): usize {
  return HEADS + (((y & (SIDE - 1)) * SIDE + (x & (SIDE - 1))) << 2);
}

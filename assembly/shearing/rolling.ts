// Renders a whole shadow map from the top down, just ahead of the bands that read it. So its rows are erased, written
// and read while they are in the processor's cache, which holds a fraction of the map. Only the build with effects has this.
import { addressOf, BUFFER_BYTES, reserve } from '../base/heap';
import { fillHeights } from '../base/lanes';
import { shadowOf, swayOf } from '../draws/draw';
import {
  SORT_ENTRY_BYTES,
  SORT_ENTRY_KEY,
  SORT_ENTRY_VALUE,
  SPRITE_STAMP,
  STAMP_HEIGHT,
  STAMP_TEXELS,
} from '../layout';
import { sortEntries } from '../sorting/radix-sort';
import { baseOf, castDraw, leftInMap, renderStamp, topInMap } from './render-stamp';
import { mapHeight, mapStride, mapWidth } from './shadow-map';

// A roller is a buffer of sort entries, one for each caster, whose keys are their first rows.
const ROLLER_MAP = BUFFER_BYTES;
const ROLLER_NEXT = BUFFER_BYTES + 4; // bytes into the buffer
const ROLLER_END = BUFFER_BYTES + 8;
const ROLLER_ERASED = BUFFER_BYTES + 12; // rows
export const ROLLER_BYTES = BUFFER_BYTES + 16;

/** An entry holds all that a plain stamp needs, as a crowd's draws do not fit the cache. With no stamp, it holds a draw. */
const QUEUED_STAMP = SORT_ENTRY_VALUE;
const QUEUED_LEFT = SORT_ENTRY_VALUE + 4; // i16
const QUEUED_BASE = SORT_ENTRY_VALUE + 6; // i16
const QUEUED_DRAW = SORT_ENTRY_VALUE + 4;

/** Starts on a map whose texels are undefined. With a `map` of 0, the roller is idle. */
export function beginRolling(roller: usize, map: usize): void {
  store<usize>(roller, map, ROLLER_MAP);
  store<u64>(roller, 0, ROLLER_NEXT);
  store<i32>(roller, 0, ROLLER_ERASED);
}

export function queueCaster(roller: usize, draw: usize): void {
  const end = load<i32>(roller, ROLLER_END);
  const entry = reserve(roller, end + SORT_ENTRY_BYTES) + end;
  const stamp = load<usize>(shadowOf(draw), SPRITE_STAMP);
  const left = inline.always(leftInMap(draw));
  const top = inline.always(topInMap(draw));
  // A posed sprite's stamp may be replaced before its turn.
  const isPlain = load<usize>(stamp, STAMP_TEXELS) !== 0 && !swayOf(draw) && top >= 0 && left === i32(i16(left));
  store<i32>(roller, end + SORT_ENTRY_BYTES, ROLLER_END);
  store<u64>(entry, max(top, 0), SORT_ENTRY_KEY);
  store<usize>(entry, isPlain ? stamp : 0, QUEUED_STAMP);
  store<usize>(entry, isPlain ? (left & 0xffff) | (inline.always(baseOf(draw)) << 16) : draw, QUEUED_DRAW);
}

/** Finishes the map's rows up to `endRow`. */
export function rollTo(roller: usize, endRow: i32): void {
  const map = load<usize>(roller, ROLLER_MAP);
  if (!map) return;
  const end = addressOf(roller) + load<i32>(roller, ROLLER_END);
  let entry = addressOf(roller) + load<i32>(roller, ROLLER_NEXT);
  if (!load<i32>(roller, ROLLER_ERASED)) sortEntries(entry, i32(end - entry) / SORT_ENTRY_BYTES);
  eraseTo(roller, max(endRow, 1));
  for (; entry < end && load<i32>(entry, SORT_ENTRY_KEY) < endRow; entry += SORT_ENTRY_BYTES) {
    const top = load<i32>(entry, SORT_ENTRY_KEY);
    const stamp = load<usize>(entry, QUEUED_STAMP);
    const draw = load<usize>(entry, QUEUED_DRAW);
    eraseTo(roller, top + load<i32>(stamp ? stamp : load<usize>(shadowOf(draw), SPRITE_STAMP), STAMP_HEIGHT));
    if (!stamp) castDraw(draw, map, 0, mapHeight);
    else
      inline.always(
        renderStamp(stamp, map, load<i16>(entry, QUEUED_LEFT), top, load<i16>(entry, QUEUED_BASE), 0, 0, mapHeight),
      );
  }
  store<i32>(roller, i32(entry - addressOf(roller)), ROLLER_NEXT);
}

function eraseTo(roller: usize, endRow: i32): void {
  const erased = load<i32>(roller, ROLLER_ERASED);
  const rows = min(endRow, mapHeight) - erased;
  if (rows <= 0) return;
  fillHeights(load<usize>(roller, ROLLER_MAP) + erased * mapStride, rows * mapWidth);
  store<i32>(roller, erased + rows, ROLLER_ERASED);
}

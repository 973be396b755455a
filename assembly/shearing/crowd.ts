// Renders a crowd's stamps from the top of the characters' map down. In the order of the draws they land all over a
// chunk, whose part of the map is far larger than the processor's first cache.
import { addressOf, BUFFER_BYTES, reserve } from '../base/heap';
import { SORT_ENTRY_BYTES, SORT_ENTRY_KEY, SORT_ENTRY_VALUE } from '../layout';
import { sortEntries } from '../sorting/radix-sort';
import { renderStamp } from './render-stamp';
import { mapHeight } from './shadow-map';

const QUEUED_STAMP = SORT_ENTRY_VALUE;
const QUEUED_LEFT = SORT_ENTRY_VALUE + 4; // i16
const QUEUED_BASE = SORT_ENTRY_VALUE + 6; // i16
const QUEUE = memory.data(BUFFER_BYTES);

let count = 0;

/** Takes the arguments of `renderStamp`, for a stamp whose corner is in the map. */
export function queueStamp(stamp: usize, left: i32, top: i32, base: i32): void {
  const entry = reserve(QUEUE, (count + 1) * SORT_ENTRY_BYTES) + count++ * SORT_ENTRY_BYTES;
  store<u64>(entry, top, SORT_ENTRY_KEY);
  store<usize>(entry, stamp, QUEUED_STAMP);
  store<i16>(entry, left, QUEUED_LEFT);
  store<i16>(entry, base, QUEUED_BASE);
}

export function renderQueued(map: usize): void {
  const end = addressOf(QUEUE) + count * SORT_ENTRY_BYTES;
  sortEntries(addressOf(QUEUE), count);
  count = 0;
  for (let entry = addressOf(QUEUE); entry < end; entry += SORT_ENTRY_BYTES) {
    const left = load<i16>(entry, QUEUED_LEFT);
    const top = load<i32>(entry, SORT_ENTRY_KEY);
    inline.always(
      renderStamp(load<usize>(entry, QUEUED_STAMP), map, left, top, load<i16>(entry, QUEUED_BASE), 0, 0, mapHeight),
    );
  }
}

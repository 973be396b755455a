// A stable radix sort of 16-byte sort entries by their 64-bit keys, least significant digit first, in place.
// Digits start only at bits that differ between keys, so unused parts of a key cost nothing.
import { BUFFER_BYTES, reserve } from '../base/heap';
import { SORT_ENTRY_BYTES, SORT_ENTRY_KEY } from '../layout';

const WIDEST_DIGIT = 11;
const COUNTS = memory.data(4 << WIDEST_DIGIT, 16);
const SPARE = memory.data(BUFFER_BYTES);

export function sortEntries(entries: usize, count: i32): void {
  const bytes = count * SORT_ENTRY_BYTES;
  let varying: u64 = 0;
  let sorted = true;
  for (let at = entries + SORT_ENTRY_BYTES; at < entries + bytes; at += SORT_ENTRY_BYTES) {
    const key = load<u64>(at, SORT_ENTRY_KEY);
    const previous = load<u64>(at - SORT_ENTRY_BYTES, SORT_ENTRY_KEY);
    varying |= key ^ previous;
    if (key < previous) sorted = false;
  }
  if (sorted) return;

  // About as many buckets as entries, so that clearing them never outweighs the sorting.
  const digitBits = min(WIDEST_DIGIT, 33 - clz(count));
  const digitMask = (1 << digitBits) - 1;
  let source = entries;
  let target = reserve(SPARE, bytes);
  while (varying) {
    const shift = ctz(varying);
    varying &= ~(u64(digitMask) << shift);
    scatter(source, target, bytes, shift, digitMask);
    const emptied = source;
    source = target;
    target = emptied;
  }
  if (source !== entries) memory.copy(entries, source, bytes);
}

function scatter(source: usize, target: usize, bytes: i32, shift: u64, digitMask: i32): void {
  const end = source + bytes;
  memory.fill(COUNTS, 0, (digitMask + 1) << 2);
  for (let at = source; at < end; at += SORT_ENTRY_BYTES) {
    const bucket = bucketOf(at, shift, digitMask);
    store<i32>(bucket, load<i32>(bucket) + SORT_ENTRY_BYTES);
  }
  let next = target;
  for (let digit = 0; digit <= digitMask; digit++) {
    const size = load<i32>(COUNTS + (digit << 2));
    store<usize>(COUNTS + (digit << 2), next);
    next += size;
  }
  for (let at = source; at < end; at += SORT_ENTRY_BYTES) {
    const bucket = bucketOf(at, shift, digitMask);
    const slot = load<usize>(bucket);
    v128.store(slot, v128.load(at));
    store<usize>(bucket, slot + SORT_ENTRY_BYTES);
  }
}

function bucketOf(entry: usize, shift: u64, digitMask: i32): usize {
  return COUNTS + ((i32(load<u64>(entry, SORT_ENTRY_KEY) >> shift) & digitMask) << 2);
}

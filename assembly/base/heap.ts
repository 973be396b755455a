// Memory allocation. A buffer is a growable array: a static slot of BUFFER_BYTES that holds an address and a capacity.

import { OVERFLOWED } from '../layout';
import { setSetting } from './settings';

export const BUFFER_BYTES = 8;

/** The allocator keeps an allocation's size, with two flag bits, in the word before it. */
const SIZE_WORD = 4;

/**
 * With assertions on, new and freed allocations are filled with this, and each has a guard of it at its end. Writing
 * past
 * an allocation then traps, and reading what was never written, or has been freed, shows in the picture.
 */
const POISON: u8 = 0xa5;
const GUARD_BYTES = ASC_NO_ASSERT ? 0 : 16;

/** Takes the values that a prefetch loads, so that the compiler keeps the loads. */
export const PREFETCHED = memory.data(4, 4);

let used = 0;

/** Zeroed memory, to give back with `release`. */
export function allocate(bytes: i32): usize {
  const address = reallocate(0, bytes);
  memory.fill(address, 0, bytes);
  return address;
}

export function release(address: usize): void {
  assert(isIntact(address));
  poison(address);
  used -= sizeOf(address);
  heap.free(address);
}

/** An allocation of a new size that starts with the old one's contents. */
export function reallocate(old: usize, bytes: i32): usize {
  // The allocator traps past 1 GB an allocation, or when the device has no more, and TypeScript reads addresses as
  // signed.
  // A trap here unwinds the frame, and TypeScript turns it into a refusal.
  setSetting(OVERFLOWED, 1);
  const address = heap.alloc(bytes + GUARD_BYTES);
  if (i32(address + bytes) < 0) {
    heap.free(address);
    unreachable();
  }
  setSetting(OVERFLOWED, 0);
  poison(address);
  used += sizeOf(address);
  memory.copy(address, old, min(bytes, sizeOf(old)));
  release(old);
  return address;
}

export function bytesInUse(): i32 {
  return used;
}

/** The buffer's address, with room for `bytes`. Growing keeps its contents but may move them. */
export function reserve(buffer: usize, bytes: i32): usize {
  assert(bytes >= 0 && isIntact(load<usize>(buffer)));
  if (bytes > load<i32>(buffer, 4)) grow(buffer, ASC_NO_ASSERT ? bytes + (bytes >> 2) : bytes);
  return load<usize>(buffer);
}

/** The buffer's address, with exactly this capacity. A change of capacity loses its contents. */
export function resize(buffer: usize, bytes: i32): usize {
  if (bytes !== load<i32>(buffer, 4)) {
    release(load<usize>(buffer));
    store<u64>(buffer, 0);
    grow(buffer, bytes);
  }
  return load<usize>(buffer);
}

export function addressOf(buffer: usize): usize {
  return load<usize>(buffer);
}

/**
 * Brings `bytes` of each of several rows into the cache. WASM has no prefetch, but in a loop this short many loads wait
 * for memory at once, where a loop that draws waits for two or three.
 */
export function prefetch(start: usize, bytes: i32, stride: i32, rows: i32): void {
  let sum = 0;
  for (let row = start; row < start + rows * stride; row += stride)
    for (let at = row & ~63; at < row + bytes; at += 64) sum |= load<i32>(at);
  store<i32>(PREFETCHED, sum);
}

function grow(buffer: usize, bytes: i32): void {
  store<usize>(buffer, reallocate(load<usize>(buffer), bytes));
  store<i32>(buffer, bytes, 4);
}

function poison(address: usize): void {
  if (!ASC_NO_ASSERT) memory.fill(address, POISON, sizeOf(address));
}

function isIntact(address: usize): bool {
  // An assertion that is off still evaluates its argument, so others that load test ASC_NO_ASSERT first. With no guard
  // this would read past the last allocation.
  if (ASC_NO_ASSERT) return true;
  return !address || !v128.any_true(v128.xor(v128.load(address + sizeOf(address) - GUARD_BYTES), i8x16.splat(POISON)));
}

function sizeOf(address: usize): i32 {
  return address ? load<i32>(address - SIZE_WORD) & ~3 : 0;
}

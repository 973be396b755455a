// A buffer is a static slot of BUFFER_BYTES that holds an address and a capacity.

export const BUFFER_BYTES = 8;

/** The allocator keeps a block's size, with two flag bits, in the word before it. */
const SIZE_WORD = 4;

/**
 * With assertions on, new and freed blocks are filled with this, and each has a guard of it at its end. Writing past
 * a block then traps, and reading what was never written, or has been freed, shows in the picture.
 */
const POISON: u8 = 0xa5;
const GUARD_BYTES = ASC_NO_ASSERT ? 0 : 16;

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

/** A block of a new size that starts with the old one's contents. */
export function reallocate(old: usize, bytes: i32): usize {
  const address = heap.alloc(bytes + GUARD_BYTES);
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

export function addressOf(buffer: usize): usize {
  return load<usize>(buffer);
}

function grow(buffer: usize, bytes: i32): void {
  store<usize>(buffer, reallocate(load<usize>(buffer), bytes));
  store<i32>(buffer, bytes, 4);
}

function poison(address: usize): void {
  if (!ASC_NO_ASSERT) memory.fill(address, POISON, sizeOf(address));
}

function isIntact(address: usize): bool {
  return !address || !v128.any_true(v128.xor(v128.load(address + sizeOf(address) - GUARD_BYTES), i8x16.splat(POISON)));
}

function sizeOf(address: usize): i32 {
  return address ? load<i32>(address - SIZE_WORD) & ~3 : 0;
}

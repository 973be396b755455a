// A buffer is a static slot of BUFFER_BYTES that holds an address and a capacity.

export const BUFFER_BYTES = 8;

/** The allocator keeps a block's size, with two flag bits, in the word before it. */
const SIZE_WORD = 4;

let used = 0;

/** Zeroed memory, to give back with `release`. */
export function allocate(bytes: i32): usize {
  const address = reallocate(0, bytes);
  memory.fill(address, 0, bytes);
  return address;
}

export function release(address: usize): void {
  used -= sizeOf(address);
  heap.free(address);
}

/** A block of a new size that starts with the old one's contents. */
export function reallocate(old: usize, bytes: i32): usize {
  const address = heap.alloc(bytes);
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
  if (bytes > load<i32>(buffer, 4)) grow(buffer, bytes + (bytes >> 2));
  return load<usize>(buffer);
}

export function addressOf(buffer: usize): usize {
  return load<usize>(buffer);
}

function grow(buffer: usize, bytes: i32): void {
  store<usize>(buffer, reallocate(load<usize>(buffer), bytes));
  store<i32>(buffer, bytes, 4);
}

function sizeOf(address: usize): i32 {
  return address ? load<i32>(address - SIZE_WORD) & ~3 : 0;
}

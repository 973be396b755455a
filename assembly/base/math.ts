/** Rounds halves up on both sides of zero, so that a picture is the same wherever it stands. */
export function round(value: f64): i32 {
  return i32(floor(value + 0.5));
}

export function roundDown(value: f64): i32 {
  return i32(floor(value));
}

export function roundUp(value: f64): i32 {
  return i32(ceil(value));
}

/** The index of the highest set bit. Not the lowest: on ARM, V8 calls out to C for `ctz`. */
export function topBit(bits: i32): i32 {
  return 31 - clz(bits);
}

export function withoutTopBit(bits: i32): i32 {
  return bits ^ (1 << topBit(bits));
}

export function clamp<T>(value: T, low: T, high: T): T {
  return min(max(value, low), high);
}

export function wrap(value: i32, size: i32): i32 {
  const rest = value % size;
  return rest < 0 ? rest + size : rest;
}

export function pair(high: i32, low: i32): u64 {
  // Not `u64(u32(low))`: when inlined, that has come out sign-extended.
  return (u64(high) << 32) | ((u64(low) << 32) >> 32);
}

/** Folds a word into a hash. The odd constant is 2^64 over the golden ratio. */
export function mix(hash: u64, word: u64): u64 {
  const product = (hash ^ word) * pair(0x9e3779b9, 0x7f4a7c15);
  return product ^ (product >> 29);
}

export function mixBytes(seed: u64, start: usize, bytes: i32): u64 {
  let hash = seed;
  for (let offset = 0; offset < bytes; offset += 8) hash = mix(hash, load<u64>(start + offset));
  return hash;
}

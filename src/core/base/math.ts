export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

/** The remainder that is never negative. */
export function wrap(value: number, size: number): number {
  const rest = value % size;
  return rest < 0 ? rest + size : rest;
}

export function lerp(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

/** Folds a 32-bit word into a hash. */
export function mix(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, 0x9e3779b1);
  return product ^ (product >>> 15);
}

/** A number from 0 to 1 that is always the same for these two integers. */
export function noise(a: number, b: number): number {
  return (mix(mix(mix(1, a), b), 0) >>> 0) / 2 ** 32;
}

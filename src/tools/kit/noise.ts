import { lerp, wrap } from 'isorelief/plugin';

export const TURN = Math.PI * 2;

/** A fixed number in 0..1 for the lattice square that holds (x, y). */
export function hash(x: number, y = 0, seed = 0): number {
  let bits =
    Math.imul(Math.floor(x), 0x27d4eb2d) ^ Math.imul(Math.floor(y), 0x165667b1) ^ Math.imul(seed + 1, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  return (Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35) >>> 0) / 2 ** 32;
}

/** Smooth noise in -0.5..0.5 with features `size` apart. It repeats every `period`, so that tiles meet. */
export function noise(x: number, y: number, size: number, period = size * 64): number {
  const corner = (dx: number, dy: number) =>
    hash(wrap(x / size + dx, period / size), wrap(y / size + dy, period / size));
  const across = ease(wrap(x / size, 1));
  const down = ease(wrap(y / size, 1));
  return lerp(lerp(corner(0, 0), corner(1, 0), across), lerp(corner(0, 1), corner(1, 1), across), down) - 0.5;
}

export function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

function ease(share: number): number {
  return share * share * (3 - 2 * share);
}

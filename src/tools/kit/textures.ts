import { wrap } from 'isorelief/plugin';
import { hash, noise } from './noise';
import { EARTH, GOLD, GRASS, LEAF, SAND, STONE, WOOD } from './palette';

export type Texture = (u: number, v: number, px: number, py: number) => number;

/** Courses of bricks, tiles or planks, each its own tone, with a lit upper edge and a dark joint. */
export function courses(colour: number, length: number, height: number, joint = 1.3): Texture {
  return (u, v) => {
    const row = Math.floor(v / height);
    const along = u + (row * length) / 2;
    const up = wrap(v, height);
    if (up < 1 || wrap(along, length) < 1) return colour - joint;
    return colour + (hash(along / length, row) - 0.5) * 1.5 + (up > height - 1 ? 0.6 : 0);
  };
}

export const masonry = courses(STONE + 0.7, 32 / 3, 16 / 3);
export const flagstones = courses(SAND - 2.6, 16, 32 / 3, 1);
export const planks: Texture = (u, v, px, py) => courses(WOOD + 0.9, 99, 16 / 3, 1.8)(v + 1, u, px, py);

/** Small V-shaped tufts, drawn in the picture's own pixels so that they stand upright in any projection. */
export function tufts(px: number, py: number, seed: number): number {
  const root = (dx: number, dy: number) => hash(px + dx, py + dy, seed) < 0.012;
  if (root(0, 0) || root(1, 1) || root(-1, 1)) return -1;
  return root(1, 2) || root(-1, 2) || root(0, 3) || hash(px, py, seed) > 0.985 ? 1 : 0;
}

export function grass(seed = 0, shade = 0): Texture {
  return (u, v, px, py) =>
    GRASS -
    0.9 +
    shade +
    tufts(px, py, seed) +
    noise(u + seed * 8, v, 4, 32) * 0.7 +
    (hash(px, py >> 1, seed) - 0.5) * 0.35;
}

/** Loose ground, with a pebble here and there. */
export function grit(colour: number, seed = 0): Texture {
  return (u, v, px, py) => {
    const pebble = (dy: number) => hash(px >> 1, py - dy, seed) < 0.022;
    if (pebble(0)) return colour + 1;
    return colour + (pebble(1) ? -1 : noise(u + seed * 8, v, 4, 32) * 1.1 + (hash(px, py) - 0.5) * 0.4);
  };
}

/** Rounded setts: each place belongs to the nearest of some jittered points that repeat with the tile. */
export const cobbles: Texture = (u, v) => {
  let [nearest, second, tone] = [9, 9, 0];
  for (let around = 0; around < 9; around++) {
    const x = Math.floor(u / 6.4) + (around % 3) - 1;
    const y = Math.floor(v / 6.4) + Math.floor(around / 3) - 1;
    const jitter = (seed: number) => hash(wrap(x, 5), wrap(y, 5), seed) * 0.7 + 0.15;
    const distance = Math.hypot(x + jitter(1) - u / 6.4, y + jitter(2) - v / 6.4);
    second = Math.min(second, Math.max(nearest, distance));
    if (distance < nearest) [nearest, tone] = [distance, jitter(3)];
  }
  return second - nearest < 0.14 ? STONE - 1.5 : STONE - 0.5 + tone * 2 - nearest;
};

/** Rows of wheat on tilled soil. */
export const crops: Texture = (_, v, px, py) => {
  const furrow = wrap(v + hash(px, py >> 1) * 2.4, 8);
  return furrow < 2 ? EARTH - 2 : furrow > 6.5 ? LEAF : GOLD + 1.6 - furrow / 2 + hash(px, py);
};

/** A bank of soil and stones, under a fringe of turf that hangs from `top`. */
export function bank(top: (u: number) => number): Texture {
  return (u, v, px, py) => {
    const below = top(u) - v - 2.5 - noise(u, 0, 2, 32) * 4;
    if (below < 0) return GRASS - 0.2;
    if (below < 1.5) return EARTH - 1.6;
    const stone = cobbles(u * 0.6, v, px, py) - STONE;
    return (stone > 0.85 ? SAND - 1.6 : EARTH) + stone * 0.8;
  };
}

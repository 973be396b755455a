import { hash, noise, TURN, times } from './noise';
import type { Paint, Painter, Point } from './painter';
import { COAL, CREAM, EARTH, FIRE, GRASS, PINE, SAND, STONE, WOOD } from './palette';

export const FIRE_FRAMES = 6;

export const BARKS = {
  oak: (_u: number, _v: number, px: number, py: number) => WOOD + 0.4 + noise(px * 3, py, 5) * 2.6,
  birch: (_u: number, _v: number, px: number, py: number) => (hash(px / 3, py) < 0.17 ? COAL + 1 : CREAM + 1.5),
  burnt: (_u: number, _v: number, px: number, py: number) => (hash(px, py) < 0.02 ? FIRE : COAL + hash(px, py / 3)),
};

/** Roots, a bole and forking boughs, which are all that shows of a broad-leaved tree in winter. */
export function paintTrunk(painter: Painter, bark: Paint, girth: number, seed: number, forks = true): void {
  const grow = (from: Point, lean: number, length: number, radius: number, id: number) => {
    const to: Point = [from[0] + Math.sin(lean) * length, hash(id, 1, seed) * 6 - 3, from[2] + Math.cos(lean) * length];
    painter.limb(from, to, radius, radius * 0.7, bark);
    if (id > 15 || !forks) return;
    for (const side of [0, 1]) {
      const fork = (side - 0.5) * (0.5 + hash(id, side, seed) * 0.9) * (0.4 + girth / 7);
      grow(
        to,
        lean * 0.75 + fork,
        (id > 1 ? length : 17) * (0.6 + hash(id, side + 2, seed) * 0.3),
        radius * 0.62,
        id * 2 + side,
      );
    }
  };
  painter.outline = 2;
  paintRoots(painter, bark, girth);
  grow([0, 0, 2], (hash(seed) - 0.5) * 0.2, 24, girth, 1);
}

export function paintStump(painter: Painter): void {
  paintRoots(painter, BARKS.oak, 4.5);
  painter.lathe([0, 0, 0], 8, 5.5, 5, BARKS.oak);
  painter.lathe([0, 0, 8], 0.1, 5, 0, (_, v) => (v < 1 ? WOOD : SAND - (Math.floor(v) % 2) * 1.5));
}

/** A cushion of foliage: many small sprays over a ball, each lit as the ball is there, with a bright tip. */
export function paintClump(painter: Painter, colour: number, radius: number, seed: number): void {
  painter.outline = 1.6;
  painter.ball([0, 0, 0], radius - 4, colour - 2, 0.7);
  times(radius * 5, (index) => {
    const up = 1 - (index / (radius * 5)) * 1.7;
    const angle = index * 2.4 + seed;
    const out = Math.sqrt(1 - up * up) * (radius - 4 + hash(index, 0, seed) * 4.5);
    const x = Math.cos(angle) * out;
    const tone = up * 1.5 - (x / radius) * 0.9 - 0.5 + hash(index, 1, seed) * 0.7;
    painter.ball(
      [x, Math.sin(angle) * out, up * radius * 0.55 + hash(index, 2, seed) * 3],
      3.7,
      (_, facing, px, py) => (hash(px, py, index) < 0.08 ? 0 : colour + tone + facing - 0.7),
      0.7,
    );
  });
}

/** One tier of a pine: a cone of drooping fronds. */
export function paintTier(painter: Painter, radius: number, seed: number): void {
  const height = 13 + radius * 0.55;
  painter.outline = 1.6;
  for (const reach of [1, 0.68]) {
    times(radius + 3, (index) => {
      const angle = ((index + hash(index, reach * 9, seed) * 0.7) / (radius + 3)) * TURN;
      const out = radius * reach * (0.85 + hash(index, 2, seed) * 0.25);
      const along = (share: number, z: number): Point => [
        Math.cos(angle) * out * share,
        Math.sin(angle) * out * share * 0.8,
        z,
      ];
      const tip = (1 - reach) * 20;
      const tone = PINE + 0.6 - reach - Math.cos(angle) * 1.1;
      const needles: Paint = (_u, _v, px, py) => tone + hash(px, py >> 1) * 0.9;
      painter.limb(along(0, height), along(0.55, tip + 5), 0, 2.6, needles);
      painter.limb(along(0.55, tip + 5), along(1, tip), 2.6, 0.8, (u, v, px, py) => needles(u, v, px, py) + 0.5);
    });
  }
}

export function paintRock(painter: Painter, seed: number): void {
  const surface: Paint = (_, up, px, py) =>
    up + noise(px, py, 4) > 1.05 ? GRASS - 0.5 : STONE + Math.round(noise(px + py, py * 2, 6) * 2.4) * 0.8;
  times(4, (index) => {
    const radius = 10 - index * 2.2;
    const angle = hash(index, 0, seed) * 3;
    painter.ball([Math.cos(angle) * index * 5, Math.sin(angle) * index * 3, radius / 2], radius, surface, 0.8);
  });
}

/** Tongues of flame that rise and shrink, looping over the frames. */
export function paintFlames(painter: Painter, [x, y, z]: Point, size: number, frame: number): void {
  for (const [scale, colour] of [
    [1, FIRE - 1.5],
    [0.72, FIRE + 0.5],
    [0.42, FIRE + 3],
  ]) {
    times(9, (index) => {
      const age = (frame / FIRE_FRAMES + index / 9) % 1;
      const drift = (hash(index, x) - 0.5) * size * 1.7 * (1 - age * 0.6) * scale;
      const foot: Point = [x + drift, y + (1 - scale) * size * 2, z + (age * 2.4 * scale + 1 - scale) * size];
      const radius = size * 0.62 * (1 - age) * scale;
      // The paint cancels the painter's light, since a flame has its own.
      painter.limb(
        foot,
        [foot[0] + Math.sin(age * 7), foot[1], foot[2] + radius * 2.4 + 1],
        radius,
        0,
        (u, v) => colour + u - v,
      );
    });
  }
}

export function paintCampfire(painter: Painter, frame: number): void {
  painter.outline = 1.4;
  painter.lathe([0, 0, 0], 0.1, 9, 0, EARTH - 3);
  times(9, (index) => {
    const [x, y] = [Math.cos(index * 0.7), Math.sin(index * 0.7)];
    painter.ball([x * 11, y * 11, 1], 3.2, STONE + hash(index), 0.8);
    if (index % 2) painter.limb([x * 7, y * 7, 1], [0, 0, 6], 1.6, 1.4, WOOD);
  });
  paintFlames(painter, [0, 0, 4], 6, frame);
}

function paintRoots(painter: Painter, bark: Paint, girth: number): void {
  for (const angle of [0.2, 1.3, 2.7]) {
    painter.limb([0, 0, 5], [Math.cos(angle) * girth * 2, Math.sin(angle) * girth * 1.6, 0], girth * 0.8, 1, bark);
  }
}

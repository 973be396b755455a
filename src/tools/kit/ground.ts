import { wrap } from 'isorelief/plugin';
import { hash, noise, TURN, times } from './noise';
import type { Painter } from './painter';
import { BLUE, CREAM, EARTH, GOLD, GRASS, LEAF, PINK, RED, SAND, WATER } from './palette';
import { bank, cobbles, crops, grass, grit, type Texture, tufts } from './textures';

/** The height of one step of terrain: a block, or what a ramp or a flight of stairs climbs in one tile. */
export const RISE = 16;
export const WATER_FRAMES = 4;
export const ALL_AROUND = 511;

/** Each kind of ground, by the seed of its variant and, for water, the frame. */
export const GROUNDS = {
  grass: (seed: number) => grass(seed),
  meadow: (seed: number) => grass(seed, -0.75),
  dirt: (seed: number) => grit(EARTH - 1, seed),
  sand: (seed: number) => grit(SAND, seed),
  road: (seed: number) => grit(SAND - 2, seed),
  paving: () => cobbles,
  field: () => crops,
  water: ripples,
};
export type Ground = keyof typeof GROUNDS;

/**
 * A flat tile. The nine bits of `around`, row by row, say which of this cell and its neighbours are of this kind;
 * the ground ends along a curve through them, which carries on unbroken in the next tile.
 */
export function paintGround(painter: Painter, kind: Ground, seed: number, around: number, frame: number): void {
  const texture = GROUNDS[kind](seed, frame);
  painter.outline = 0;
  painter.face([-16, -16, 0], [32, 0, 0], [0, 32, 0], (u, v, px, py) => {
    if (around === ALL_AROUND) return texture(u, v, px, py);
    const cover = coverage(around, u / 32, v / 32);
    const inside = cover - 0.47 + noise(u, v, 8, 32) * 0.09;
    if (kind === 'water') return shore(inside, frame, px, py) ?? texture(u, v, px, py) + Math.max(0, 0.93 - cover) * 5;
    const isSoft = kind === 'meadow';
    const ragged = inside + (hash(px, py >> 1) - 0.5) * (isSoft ? 0.5 : 0.06);
    return ragged < 0 ? 0 : texture(u, v, px, py) - (ragged < 0.035 && !isSoft ? 1 : 0);
  });
}

export function paintBlock(painter: Painter, steps: number, hasTurf: boolean): void {
  painter.outline = 0;
  painter.box(
    [0, 0, 0],
    [32, 32, steps * RISE],
    bank(() => (hasTurf ? steps * RISE : Infinity)),
    // A shade lighter, so that its far edge shows against the grass below.
    grass(0, 1),
  );
}

/** A road that climbs towards +x between grass verges. */
export function paintRamp(painter: Painter): void {
  const slope = (u: number) => (u * RISE) / 32;
  const side = bank(slope);
  painter.outline = 0;
  painter.face(
    [16, -16, 0],
    [0, 32, 0],
    [0, 0, RISE],
    bank(() => RISE),
  );
  for (const y of [-16, 16]) {
    painter.face([-16, y, 0], [32, 0, 0], [0, 0, RISE], (u, v, px, py) => (v > slope(u) ? 0 : side(u, v, px, py)));
  }
  painter.face([-16, -16, 0], [32, 0, RISE], [0, 32, 0], (u, v, px, py) =>
    (Math.abs(v - 16) + hash(px, py >> 1) * 2 > 14.5 ? grass() : GROUNDS.road(0))(u, v, px, py),
  );
}

export function paintFlowers(painter: Painter, seed: number): void {
  const petals = [CREAM + 3, RED + 1.5, GOLD + 2, BLUE + 2.5, PINK + 1];
  painter.outline = 0;
  times(12, (index) => {
    const [x, y] = [1, 2].map((axis) => Math.round(hash(index, axis, seed) * 24 - 12));
    const z = 4 + Math.round(hash(index, 3, seed) * 5);
    painter.limb([x, y, 0], [x, y, z], 0, 0, LEAF - 0.5);
    painter.limb([x, y, 0], [x + 2, y - 1, 3], 0, 0, LEAF + 0.5);
    painter.ball([x, y, z], 2.3, petals[wrap(seed + (index % 3 ? 0 : 2), 5)] - 0.5, 0.8);
  });
}

/** A mound `radius` units across its foot: grass and daisies, with a winding path and ledges of rock. */
export function paintHill(painter: Painter, radius: number, height: number, seed: number): void {
  painter.outline = 0.9;
  painter.relief(
    (x, y) => {
      const out = Math.hypot(x, y) / radius;
      if (out > 1) return 0;
      const dome = Math.cos(Math.min(1, out * (1.1 + noise(x + seed * 99, y, 32) * 0.25)) * (TURN / 4)) ** 1.4;
      return dome * (height + noise(x, y + seed * 99, 24) * 13 + noise(x, y, 9) * 3) - 0.5;
    },
    (steep, z, px, py) => {
      const ledge = (dy: number) =>
        steep + noise(px + seed * 50, (py + dy) * 2.6, 20) * 0.45 + noise(px, py, 3) * 0.07 > 0.43;
      if (ledge(0)) return cobbles(px * 0.7, py * 0.5, 0, 0) + (ledge(-2) ? 0.2 : -2);
      if (Math.abs(px - Math.sin(z / 8 + seed) * (height - z) * 0.4) < 3.5 + hash(px, py) * 2 - z / 20)
        return SAND - 2 + hash(px, py) * 0.7;
      if (hash(px >> 1, py, seed) < noise(px, py, 14) * 0.1 - 0.01) return CREAM + 2;
      return GRASS - 1.5 + (z / height) * 2.6 + tufts(px, py, seed) + (hash(px, py >> 1) - 0.5) * 0.5;
    },
  );
}

function ripples(seed: number, frame: number): Texture {
  return (u, v, px, py) => {
    // Each glint is a short dash that grows and fades on its own phase.
    const along = px + hash(py, 0, seed) * 64;
    const chance = hash(along / 10, py, seed);
    const age = wrap(Math.floor(chance * 999) + frame, WATER_FRAMES);
    const glint = chance < 0.11 && Math.abs(wrap(along, 10) - 5) < [1.5, 3.5, 2.5, 0][age];
    return WATER - 1.8 + (glint ? (age === 1 && chance < 0.04 ? 2.6 : 1) : noise(u, v, 8, 32) * 0.5);
  };
}

/** The beach and its lapping foam, or nothing where the water is open. */
function shore(inside: number, frame: number, px: number, py: number): number | undefined {
  const tide = [0, 0.015, 0.03, 0.015][frame];
  if (inside < -0.24 + hash(px, py >> 1) * 0.05) return 0;
  if (inside < tide) return SAND - (inside > -0.04 ? 2 : hash(px, py) < 0.08 ? 1.6 : 0.6);
  if (inside < tide + 0.03) return WATER + 3;
}

/** A quadratic B-spline over the nine cells: 1 well inside, 0.5 along a straight edge. */
function coverage(around: number, u: number, v: number): number {
  const weight = (index: number, t: number) => (index === 1 ? 0.5 + t - t * t : (index ? t : 1 - t) ** 2 / 2);
  let sum = 0;
  for (let bit = 0; bit < 9; bit++) if ((around >> bit) & 1) sum += weight(bit % 3, u) * weight(Math.floor(bit / 3), v);
  return sum;
}

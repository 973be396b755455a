import { wrap } from 'isorelief/plugin';
import { hash, TURN, times } from './noise';
import type { Paint, Painter, Point } from './painter';
import { BLUE, COAL, CREAM, GLASS, GOLD, LEAF, PINK, RED, STONE, WATER, WOOD } from './palette';
import { courses, masonry, planks, type Texture } from './textures';

export const SAIL_FRAMES = 8;

/** Just under 1, at which the far side of a roof would be seen edge on. */
const PITCH = 0.8;

const thatch: Texture = (u, v) => GOLD - 1.4 + hash(u, v / 5 + hash(u)) + wrap(-v + hash(u) * 2, 11) / 7;

/** Length and depth of the walls, their height, the roof, and the colour of doors and shutters. */
export const HOUSES = {
  house: [92, 60, 44, courses(RED - 0.2, 6, 6), BLUE],
  cottage: [60, 60, 40, thatch, LEAF],
  inn: [92, 92, 76, courses(BLUE - 0.4, 7, 6), RED],
} satisfies Record<string, [number, number, number, Texture, number]>;

export function paintHouse(painter: Painter, kind: keyof typeof HOUSES): void {
  const [length, depth, height, roof, trim] = HOUSES[kind];
  const front = depth / 2;
  paintWing(painter, 0, length, depth - 6, height, roof, trim, false);
  // A cross gable carries the door, and shows a gable to the top-down view too.
  painter.turn(1);
  paintWing(painter, front / 2, front, kind === 'cottage' ? 28 : 34, height, roof, trim, true);
  painter.turn(0);
  const ridge = height + front * PITCH;
  const chimney = length / 2 - 15;
  painter.box([chimney, 5, height], [10, 10, ridge - height + 7], courses(STONE + 0.5, 5, 4));
  painter.box([chimney, 5, ridge + 7], [13, 13, 3], STONE + 1, (u, v) =>
    Math.hypot(u - 6.5, v - 6.5) < 4 ? COAL - 3 : STONE + 1,
  );
  if (kind === 'cottage') return;
  for (const x of [-31, 31]) {
    painter.box([x, front - 1, 12], [16, 4, 4], WOOD + 1);
    times(9, (index) =>
      painter.ball(
        [x - 7 + index * 1.8, front, 17 + hash(index, x) * 2],
        2,
        index % 2 ? (x < 0 ? PINK : GOLD + 1) : LEAF,
      ),
    );
  }
}

export function paintWindmill(painter: Painter, frame: number): void {
  painter.lathe([0, 0, 0], 88, 32, 21, (u, v, px, py) => {
    const wall = courses(v < 21 ? STONE + 0.7 : CREAM + 0.8, 6, 7, 0.8);
    return opening(u - 24, v, 4, 32, BLUE) || opening(wrap(u, 24) - 12, v - 48, 2, 12, GLASS + 2) || wall(u, v, px, py);
  });
  painter.lathe([0, 0, 86], 32, 27, 0, courses(RED, 6, 5));
  painter.limb([0, 12, 98], [0, 33, 98], 3, 3, WOOD);
  times(4, (sail) => {
    const angle = ((sail + (frame + 3) / SAIL_FRAMES) * TURN) / 4;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    painter.limb([0, 32, 98], [cos * 60, 32, 98 + sin * 60], 1.6, 1.2, WOOD);
    painter.face([cos * 14, 31, 98 + sin * 14], [cos * 44, 0, sin * 44], [-sin * 14, 0, cos * 14], (u, v) =>
      u % 8.6 < 1.2 || v > 12.5 ? WOOD + 1.5 : CREAM + 2,
    );
  });
}

export function paintWell(painter: Painter): void {
  painter.lathe([0, 0, 0], 11, 12, 12, courses(STONE + 0.7, 12, 4));
  painter.lathe([0, 0, 11], 0.1, 12, 0, (_, v) => (v < 4 ? STONE + 1 : WATER - 4));
  for (const x of [-11, 11]) painter.box([x, 0, 11], [3, 3, 22], WOOD + 0.5);
  painter.limb([-11, 0, 24], [11, 0, 24], 1.5, 1.5, WOOD + 1);
  painter.limb([0, 0, 24], [0, 0, 12], 0, 0, CREAM);
  paintRoof(painter, 0, 30, 11, 31, courses(RED, 5, 5));
}

export function paintLamp(painter: Painter): void {
  painter.outline = 0.8;
  painter.lathe([0, 0, 0], 6, 4.5, 2.5, STONE);
  painter.limb([0, 0, 6], [0, 0, 36], 1.5, 1.2, COAL + 0.5);
  painter.ball([0, 0, 35], 3, COAL + 0.5, 0.6);
  painter.lathe([0, 0, 37], 9, 3, 5, (u) => (wrap(u - 10, 24) < 3 ? COAL : GLASS + 4));
  painter.lathe([0, 0, 46], 6, 6.5, 0, COAL + 0.5);
  painter.ball([0, 0, 53], 1.4, GOLD);
}

/** A tile's length of fence along x. */
export function paintFence(painter: Painter): void {
  painter.outline = 1;
  paintRail(painter, 0, 0);
}

export function paintRail(painter: Painter, y: number, z: number): void {
  for (const x of [-8, 8]) painter.box([x, y, z], [3, 3, 15], WOOD + 1);
  for (const up of [5, 10]) painter.box([0, y, z + up], [32, 1.5, 2], WOOD + 1.5);
}

export function paintCrate(painter: Painter): void {
  painter.box([0, 0, 0], [16, 16, 16], (u, v, px, py) =>
    Math.max(Math.abs(u - 8), Math.abs(v - 8)) > 5.5 || Math.abs(u - v) < 1.6 ? WOOD + 2.2 : planks(u, v, px, py) - 0.6,
  );
}

/** An arched door or window with a stone surround, `across` from its middle and `up` from its sill; else nothing. */
export function opening(across: number, up: number, half: number, height: number, colour: number): number {
  const out = Math.hypot(across / half, Math.max(0, up - height * 0.7) / (height * 0.3));
  if (up < 0 || out > 1.25) return 0;
  return out > 1 ? STONE + 2 : colour - (out > 0.8 || wrap(across / half, 0.5) < 0.13 ? 1.3 : 0);
}

/** Timber-framed walls under a pitched roof whose ridge runs along x. */
function paintWing(
  painter: Painter,
  x: number,
  length: number,
  depth: number,
  height: number,
  roof: Paint,
  trim: number,
  door: boolean,
): void {
  const half = depth / 2;
  for (const side of [-1, 1]) {
    painter.face(
      [x - length / 2, side * half, 0],
      [length, 0, 0],
      [0, 0, height],
      timbering(length, height, trim, false),
    );
    const gable = timbering(depth, height, trim, door);
    painter.face([x + (side * length) / 2, -half, 0], [0, depth, 0], [0, 0, height + half * PITCH], (u, v, px, py) =>
      v > height + (half - Math.abs(u - half)) * PITCH ? 0 : gable(u, v, px, py),
    );
  }
  paintRoof(painter, x, length + 8, half + 5, height - 2, roof);
}

function paintRoof(painter: Painter, x: number, length: number, half: number, eaves: number, roof: Paint): void {
  for (const side of [-1, 1]) {
    const corner: Point = [x - length / 2, side * half, eaves];
    const slope: Point = [0, -side * half, half * PITCH];
    painter.face(corner, [length, 0, 0], slope, roof);
    painter.face(corner, [length, 0, 0], [0, 0, -2], WOOD);
    painter.face([x + length / 2, side * half, eaves], slope, [0, 0, -4], WOOD + 1.6);
  }
  painter.box([x, 0, eaves + half * PITCH - 1], [length, 3, 2], roof);
}

function timbering(length: number, height: number, trim: number, door: boolean): Texture {
  const bay = length / Math.max(1, Math.round(length / 30));
  return (u, v, px, py) => {
    const across = Math.abs(wrap(u, bay) - bay / 2);
    const up = v > 42 ? v - 32 : v;
    const doorway = door && opening(u - length / 2, v, 8, 32, trim);
    if (doorway) return Math.hypot(u - length / 2 - 4, v - 14) < 1.3 ? GOLD + 3 : doorway;
    if (v < 9) return masonry(u, v, px, py);
    if (v > height) {
      const middle = Math.abs(u - length / 2);
      const loft = Math.hypot(middle, v - height - length / 7);
      return loft < 3 ? GLASS + 2 : loft < 4.6 || wrap(middle + 1, 10) < 2 ? WOOD + 0.5 : CREAM + 1;
    }
    if (across > bay / 2 - 2 || up < 11 || v > height - 2 || (v > 40 && v < 43)) return WOOD + 0.5;
    if (up > 17 && up < 32 && across < 9.5 && !(door && v < 42)) {
      if (across > 5.5) return trim + (up % 3 < 1 ? -0.5 : 0.7);
      return across > 4.5 || across < 0.7 || wrap(up - 17, 7) < 1 ? WOOD - 1 : GLASS + 4.2 - (up - 17) / 5;
    }
    return CREAM + 1 - (hash(u / 2, v) < 0.05 ? 0.8 : 0);
  };
}

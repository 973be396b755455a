import { wrap } from 'isorelief/plugin';
import { opening, paintRail } from './buildings';
import { RISE } from './ground';
import { noise, times } from './noise';
import type { Painter } from './painter';
import { BLUE, COAL, GLASS, GOLD, GRASS, RED, STONE, WOOD } from './palette';
import { courses, flagstones, masonry, planks, type Texture } from './textures';

/** The thickness of a bridge's deck. */
export const DECK = 4;

const mossy: Texture = (u, v, px, py) =>
  v < 2 + noise(u, v, 4, 32) * 12 ? GRASS - 0.6 + noise(px, py, 1) : masonry(u, v, px, py) - Math.max(0, 1 - v / 14);

/** A tile of wall with a walk on top, and battlements on the sides given as quarter turns from +x. */
export function paintWall(painter: Painter, sides: number[], steps: number): void {
  const height = steps * RISE;
  painter.outline = 0;
  painter.box([0, 0, 0], [32, 32, height], mossy, flagstones);
  for (const side of sides) {
    painter.turn(side);
    painter.box(
      [14, 0, height - 4],
      [4, 32, 9],
      (u, v) => (v < 2 ? STONE - (u % 8 < 4 ? 1.5 : -1) : STONE + 1.3),
      STONE + 1,
    );
    for (const y of [-8, 8]) painter.box([14, y, height + 5], [4, 9, 8], masonry, STONE + 2);
  }
}

/** Four steps that climb towards +x. */
export function paintStairs(painter: Painter): void {
  painter.outline = 0;
  times(4, (step) =>
    painter.box([step * 8 - 12, 0, 0], [8, 32, ((step + 1) * RISE) / 4], masonry, (u, v, px, py) =>
      u < 1.5 ? STONE + 2 : masonry(v + step * 5, 4, px, py) + 0.3 - u / 6,
    ),
  );
}

export function paintTower(painter: Painter): void {
  const stones = courses(STONE + 0.9, 6, 16 / 3);
  painter.lathe([0, 0, 0], 12, 31, 28, (u, v, px, py) => mossy(u * 1.8, v, px, py));
  painter.lathe([0, 0, 12], 88, 28, 27, (u, v, px, py) => {
    const banner = Math.abs(u - 24);
    if (banner < 4 && v < 80 && v > 44 + (4 - banner) * 2) {
      return banner > 3.2 || banner * 2.4 + Math.abs(v - 66) < 5 ? GOLD + 1 : RED + 0.4;
    }
    return (
      opening(wrap(u, 24) - 12, v - 56, 1.6, 14, GLASS + 2) ||
      opening(u - 24, v - 14, 1.2, 14, COAL - 1) ||
      stones(u, v, px, py)
    );
  });
  painter.lathe([0, 0, 94], 6, 27, 32, (u) => STONE + (u % 4 < 2 ? 2 : -1));
  painter.lathe([0, 0, 100], 17, 32, 32, (u, v, px, py) =>
    v > 7 && v < 14 && u % 8 < 2.5 ? COAL - 1 : stones(u, v, px, py) + 0.4,
  );
  painter.lathe([0, 0, 116], 12, 36, 23, courses(BLUE - 0.2, 4, 6));
  painter.lathe([0, 0, 128], 44, 23, 0, courses(BLUE + 0.2, 6, 6));
  painter.limb([0, 0, 170], [0, 0, 190], 1, 1, GOLD);
  painter.face([0, 0, 178], [18, -6, 0], [0, 0, 11], (u, v) =>
    Math.abs(v - 5.5 - Math.sin(u / 2.5)) < 5 - u / 4.5 ? RED + 1 + Math.cos(u / 2.5) : 0,
  );
}

/** A tile of timber deck that runs along x, with a rail on each side. */
export function paintBridge(painter: Painter): void {
  painter.outline = 0;
  painter.box([0, 0, 0], [32, 32, DECK], (u, v) => (u % 8 < 1 && v > 1 && v < 3 ? COAL : WOOD + 0.3), planks);
  for (const y of [-14.5, 14.5]) paintRail(painter, y, DECK);
}

/** A stone pier that carries a deck whose top is three steps up. */
export function paintPier(painter: Painter): void {
  painter.outline = 1;
  painter.box([0, 0, 0], [24, 24, 8], mossy, STONE + 1);
  painter.box([0, 0, 8], [19, 19, 3 * RISE - DECK - 14], masonry);
  painter.box([0, 0, 3 * RISE - DECK - 6], [26, 26, 6], masonry);
}

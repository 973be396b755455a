import { hash, TURN, times } from './noise';
import type { Paint, Painter, Point } from './painter';
import { BLUE, COAL, CREAM, EARTH, GOLD, PINK, PLUM, RED, RUST, SKIN, SNOW, STONE, WOOD } from './palette';
import { courses } from './textures';

/** Paints a creature that faces +x. `phase` is the angle through its stride, and `stride` is 0 when it stands still. */
export type Creature = (painter: Painter, phase: number, stride: number) => void;

/** Adds a hat and whatever is carried, given the height of the head's centre and the right hand's place. */
type Gear = (painter: Painter, head: number, hand: Point) => void;

const sword: Gear = (painter, _, [x, y, z]) => {
  painter.limb([x + 1, y, z + 1], [x + 11, y + 3, z + 11], 1.5, 0.8, SNOW + 2);
  painter.limb([x, y, z + 4], [x + 4, y, z], 1, 1, GOLD + 1);
};

function soldier(colour: number): Creature {
  return person(colour, COAL + 1, STONE + 1, (painter, head, hand) => {
    painter.ball([-0.3, 0, head + 0.8], 7.6, (front, up) =>
      front > 0.5 && up < 0.5 ? 0 : up < 0.64 && up > 0.42 ? GOLD : STONE + 1.4,
    );
    painter.limb([0, 0, head + 9], [-6, 0, head + 7], 2.2, 1.4, colour + 0.5);
    painter.ball(
      [2 - hand[0] / 2, -7, 14],
      4.4,
      (front, up) => (Math.hypot(front, up - 0.3) < 0.35 ? GOLD + 1 : colour),
      1.15,
    );
    sword(painter, head, hand);
  });
}

export const CREATURES = {
  walker: person(BLUE + 0.6, EARTH - 0.5, WOOD + 0.6, (painter, head) => {
    painter.ball([1, 0, head - 6.5], 5.4, RED + 0.7, 0.55);
    painter.limb([-4, 1, head - 7], [-8, 2, head - 10], 1.6, 1.2, RED + 0.7);
    painter.ball([-1, 0, head + 6], 7.6, RED + 0.4, 0.62);
    painter.limb([0, 5, head + 8], [-4, 6, head + 14], 1.4, 0.8, CREAM + 3);
    painter.ball([-5, 0, head - 12], 4, EARTH + 0.6, 1.1);
  }),
  farmer: person(CREAM + 0.5, BLUE - 0.5, WOOD, (painter, head) => {
    painter.lathe([-1.5, 0, head + 7], 2, 10, 4, GOLD + 1);
    painter.ball([-1.5, 0, head + 9.5], 5, (_, up) => (up < 0.3 ? RED : GOLD + 1), 0.8);
  }),
  maid: person(PINK - 0.6, CREAM, GOLD + 0.6, (painter, head) => {
    painter.lathe([0, 0, 5], 10, 7, 3.5, (_, v) => (v < 2 ? CREAM + 2 : PINK - 0.6));
    painter.limb([-6, 0, head + 3], [-8, 0, head - 7], 3, 1.6, GOLD + 0.6);
  }),
  mage: person(PLUM, COAL, SNOW + 1, (painter, head, [x, y]) => {
    painter.lathe([0, 0, 3], 12, 6.5, 4, (_, v) => (v < 1.5 ? GOLD + 1 : PLUM));
    painter.limb([5.5, 0, head - 3.5], [6.5, 0, head - 9], 2.8, 1, SNOW + 2);
    painter.lathe([-1.5, 0, head + 7.4], 2, 9.5, 4, PLUM);
    painter.limb([-1.5, 0, head + 9.5], [-5, 0, head + 18], 4.6, 0.8, PLUM + 0.3);
    painter.limb([x + 1, y + 1, 2], [x + 2, y + 2, 30], 1, 1, WOOD + 2);
    painter.ball([x + 2, y + 2, 32], 2.6, BLUE + 3.5);
  }),
  knight: soldier(BLUE + 0.3),
  raider: soldier(RED),
  horse,
  sheep,
  bird,
  boat,
} satisfies Record<string, Creature>;

function person(tunic: number, trousers: number, hair: number, gear: Gear): Creature {
  return (painter, phase, stride) => {
    const bob = Math.round(Math.abs(Math.cos(phase)) * stride * 0.9);
    const head = 27 + bob;
    const swing = Math.sin(phase) * stride;
    const hand = (side: number): Point => [0.5 - swing * side * 4, side * 6.2, 12 + bob];
    for (const side of [-1, 1]) {
      const foot: Point = [swing * side * 5, side * 2.4, 2 + Math.max(0, Math.cos(phase) * side) * stride * 2.5];
      painter.limb([0, side * 2.2, 10], foot, 2.2, 1.8, trousers);
      painter.limb(foot, [foot[0] + 2, foot[1], foot[2] - 0.4], 2.1, 1.9, WOOD - 0.3);
      painter.limb([0, side * 4.4, 18 + bob], hand(side), 2.1, 1.7, tunic + 0.4);
      painter.ball(hand(side), 2, SKIN + 1);
    }
    painter.limb([0, 0, 12 + bob], [0, 0, 17 + bob], 4.8, 4.3, tunic);
    painter.lathe([0, 0, 11.5 + bob], 1, 5, 5, WOOD - 1);
    painter.ball([0.5, 0, head], 6.6, (_, up) => SKIN + 1.4 - up * 1.2);
    painter.ball([-0.3, 0, head + 0.8], 7.2, (front, up, px) =>
      up - front * 0.9 + hash(px >> 1) * 0.2 > -0.05 ? hair + hash(px, up * 3) * 0.8 : 0,
    );
    for (const side of [-1, 1])
      painter.limb([6.1, side * 3.3, head + 1.7], [6.1, side * 3.3, head + 0.7], 0, 0, COAL - 3);
    gear(painter, head, hand(1));
  };
}

/** Four legs that trot in diagonal pairs. */
function legs(
  painter: Painter,
  phase: number,
  stride: number,
  reach: number,
  hip: number,
  coat: Paint,
  sock: number,
): void {
  times(4, (leg) => {
    const x = leg < 2 ? reach : -reach;
    const y = leg % 2 ? 3 : -3;
    const beat = phase + (leg % 3 ? TURN / 2 : 0);
    const swing = Math.sin(beat) * stride * hip * 0.3;
    const raised = Math.max(0, Math.cos(beat)) * stride * hip * 0.17;
    const knee: Point = [x + swing * 0.6 + (leg < 2 ? raised : -2), y, hip / 2 + raised / 2];
    const hoof: Point = [x + swing, y, 1.5 + raised];
    painter.limb([x, y, hip], knee, hip / 5.5, 1.7, coat);
    painter.limb(knee, hoof, 1.6, 1.5, sock);
    painter.ball(hoof, 1.9, COAL);
  });
}

function horse(painter: Painter, phase: number, stride: number): void {
  const coat = WOOD + 1.2;
  const nod = Math.sin(phase * 2) * stride;
  legs(painter, phase, stride, 10, 20, coat, CREAM + 0.5);
  painter.limb([-9, 0, 23], [8, 0, 23], 7.4, 7, coat);
  painter.limb([-2, 0, 24], [1, 0, 24], 7.4, 7.4, (_, up) => (up > 0.3 ? RED : up > 0.1 ? GOLD + 1 : 0));
  painter.limb([10, 0, 26], [17, 0, 37 + nod], 6.2, 4, coat);
  painter.limb([18, 0, 39 + nod], [25, 0, 33 + nod], 4, 2.7, (front, up) =>
    front > 0.5 && up > 0.5 ? CREAM + 1 : coat,
  );
  painter.limb([6, 0, 31], [15, 0, 42 + nod], 2, 2.4, COAL);
  painter.limb([-16, 0, 27], [-20, nod * 2, 13], 2, 2.6, COAL);
  for (const side of [-1, 1]) {
    painter.limb([17, side * 2, 42 + nod], [17, side * 2.6, 46 + nod], 1.4, 0, coat);
    painter.ball([20, side * 3.6, 39.5 + nod], 0.9, COAL - 3);
  }
}

function sheep(painter: Painter, phase: number, stride: number): void {
  const head = 8 + stride * 6;
  legs(painter, phase, stride, 5, 8, COAL + 1, COAL + 1);
  times(40, (curl) => {
    const around = curl * 2.4;
    painter.ball([curl / 3 - 7, Math.cos(around) * 3.6, 11.5 + Math.sin(around) * 3.2], 3.4, CREAM + 1.4);
  });
  painter.limb([9.5, 0, head + 1], [12.5, 0, head - 1.5], 3.2, 2.2, COAL + 1);
  painter.limb([9, -4.5, head + 2], [9, 4.5, head + 2], 1.2, 1.2, COAL + 1);
  painter.ball([9, 0, head + 4], 2.4, CREAM + 2);
}

function bird(painter: Painter, phase: number): void {
  const flap = Math.sin(phase);
  painter.outline = 1.5;
  painter.limb([-7, 0, 8], [1, 0, 8], 1, 2.6, SNOW + 2);
  painter.ball([4, 0, 9.5], 2.2, SNOW + 2);
  painter.limb([6, 0, 9.3], [8, 0, 9], 0.9, 0, RUST + 2);
  for (const side of [-1, 1]) {
    const wrist: Point = [1.5, side * 7, 10 + flap * 4];
    painter.limb([0, 0, 9], wrist, 2.2, 2, SNOW + 1.5);
    painter.limb(wrist, [-2, side * 14, 9 + flap * 7 - Math.cos(phase) * 2], 1.9, 0, STONE + 0.5);
  }
}

function boat(painter: Painter, phase: number, stride: number): void {
  const beam = (x: number) => 9 * (1 - Math.abs(x / 22) ** 2.6);
  times(11, (rib) => {
    const x = rib * 4 - 22;
    painter.face([x, -9, 2], [4, 0, 0], [0, 18, 0], (u, v) => (Math.abs(v - 9) < beam(x + u) ? WOOD - 1.5 : 0));
    for (const side of [-1, 1]) {
      const hull = courses(WOOD + 1, 99, 3);
      painter.face([x, side * beam(x), 0], [4, side * (beam(x + 4) - beam(x)), 0], [0, 0, 8], (u, v) =>
        v > 6 ? CREAM + 1 : hull(u + 1, v, 0, 0),
      );
    }
  });
  const pull = Math.sin(phase) * stride;
  for (const side of [-1, 1])
    painter.limb(
      [3 + pull * 3, side * 3, 12],
      [-2 - pull * 7, side * 19, 2 + Math.cos(phase) * stride * 2],
      1,
      1.4,
      WOOD + 2.5,
    );
  painter.limb([-2, 0, 7], [pull - 2, 0, 12], 4.6, 4.2, RED + 0.5);
  painter.ball([pull - 1, 0, 20], 5.6, SKIN + 0.6);
  painter.lathe([pull - 2, 0, 24.5], 5, 8.5, 0, GOLD + 1);
}

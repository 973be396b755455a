// Seeded scenes of blocks and cards (see rays.js) that touch and overlap on screen but never pass through each other.
import { isCard, PROJECTIONS } from './rays.js';

export const RISES = ['+x', '-x', '+y', '-y'];

/** Three blocks of which each hides part of the next, so that no order of drawing is right. */
export const RING = [
  { x: [0, 3], y: [1, 2], z: [0, 32] },
  { x: [0, 1], y: [0, 3], z: [32, 64] },
  { x: [1, 2], y: [0, 1], z: [0, 96] },
];

/** Gives a function for whole numbers from `low` to `high`. */
export function dice(seed) {
  let state = seed;
  return (low, high) => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    return low + ((Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97) >>> 8) % (high - low + 1));
  };
}

/** Shapes on a field of `size` tiles a side. Those with `isTile` are raised cells. Every third seed has a ring. */
export function randomShapes(seed, projection, { size = 6, count = 14, terrain = false } = {}) {
  const roll = dice(seed);
  const shapes = seed % 3 ? [] : [...RING];
  const span = (longest) => {
    const length = roll(1, 4 * longest) / 4;
    const from = roll(0, 4 * (size - length)) / 4;
    return [from, from + length];
  };
  const blockAt = (z) => ({ x: span(2), y: span(2), z: [z, z + roll(8, 64)] });
  const someTop = () => shapes.filter((shape) => !isCard(shape))[roll(0, shapes.length)]?.z[1] ?? 0;
  const cell = () => [roll(0, size - 1)].flatMap((from) => [from, from + 1]);
  const makers = [
    () => blockAt(0),
    () => ({ ...blockAt(0), ...(roll(0, 1) ? { x: span(5), y: span(0.5) } : { x: span(0.5), y: span(5) }) }),
    () => blockAt(someTop()),
    () => blockAt(roll(8, 64)),
    () => ({ x: roll(4, 8 * size - 4) / 8, y: roll(4, 8 * size - 4) / 8, z: someTop(), ...cardSize(roll) }),
    () => ({ x: roll(4, 8 * size - 4) / 8, y: roll(4, 8 * size - 4) / 8, z: 0, ...cardSize(roll) }),
    () => ({ x: cell(), y: cell(), z: [0, roll(4, 56)], isTile: true }),
    () => ({ x: cell(), y: cell(), z: [0, roll(6, 28)], rises: RISES[roll(0, 3)] }),
  ];
  for (let tries = 0; shapes.length < count && tries < 500; tries++) {
    const shape = makers[roll(0, terrain ? 7 : 5)]();
    if (!shapes.some((other) => collide(shape, other, PROJECTIONS[projection]))) shapes.push(shape);
  }
  return shapes;
}

function cardSize(roll) {
  return { width: 2 * roll(4, 16), height: roll(16, 64) };
}

function collide(a, b, projection) {
  const [first, second] = [boundsOf(a, projection), boundsOf(b, projection)];
  return ['x', 'y', 'z'].every((axis) => first[axis][0] < second[axis][1] && second[axis][0] < first[axis][1]);
}

function boundsOf(shape, { toTile }) {
  if (!isCard(shape)) return shape;
  const [reachX, reachY] = toTile(shape.width / 2, 0).map((reach) => Math.max(Math.abs(reach), 0.1));
  const { x, y, z, height } = shape;
  return { x: [x - reachX, x + reachX], y: [y - reachY, y + reachY], z: [z, z + height] };
}

// Crowds at doors, bridges and corridors, and measures of how they move. It runs in the page.
import { seeded } from './motion-page.js';

/** Solid units in rows of `columns`, from the cell (x, y). */
export function troop(scene, count, x, y, columns, properties) {
  return Array.from({ length: count }, (_, index) =>
    scene.mover(x + 0.5 + (index % columns), y + 0.5 + Math.floor(index / columns), { solid: true, ...properties }),
  );
}

/** Blocks the columns from `x` for `length` cells, apart from the rows from `y` for `width`. */
export function wall({ world }, depth, x, length, y, width) {
  for (let row = 0; row < depth; row++) {
    for (let column = x; column < x + length; column++) world.level().block(column, row, row < y || row >= y + width);
  }
}

/**
 * Steps until every order has resolved, or for `limit` seconds. Gives how many arrived, the seconds that it took, the
 * deepest overlap in tiles, and how often a unit's move reversed from one step to the next, for each second that it moved.
 */
export async function march({ world }, units, orders, { limit = 240, seconds = 1 / 60, each } = {}) {
  let results;
  Promise.all(orders).then((all) => {
    results = all.flat();
  });
  const last = units.map(({ x, y }) => ({ x, y, dx: 0, dy: 0 }));
  let [time, overlap, reversals, moving] = [0, 0, 0, 0];
  for (let step = 0; !results && time < limit; step++, time += seconds) {
    world.step(seconds);
    each?.(time);
    units.forEach(({ x, y }, index) => {
      const was = last[index];
      const [dx, dy] = [x - was.x, y - was.y];
      if (dx * was.dx + dy * was.dy < -0.5 * Math.hypot(dx, dy) * Math.hypot(was.dx, was.dy) - 1e-6) reversals++;
      if (dx || dy) moving += seconds;
      last[index] = { x, y, dx, dy };
    });
    if (step % 8 === 0) overlap = Math.max(overlap, deepestOverlap(units));
    for (let turn = 0; turn < 4; turn++) await null;
  }
  const arrived = results?.filter(Boolean).length ?? units.filter((unit) => !unit.path).length;
  return { arrived, isOver: !!results, time, overlap, reversals: reversals / Math.max(moving, 1) };
}

function deepestOverlap(units) {
  const sorted = units.map(({ x, y, radius, level }) => ({ x, y, radius, level })).sort((a, b) => a.x - b.x);
  let deepest = 0;
  sorted.forEach((a, index) => {
    for (let next = index + 1; sorted[next]?.x < a.x + 2; next++) {
      const b = sorted[next];
      if (a.level === b.level) deepest = Math.max(deepest, a.radius + b.radius - Math.hypot(a.x - b.x, a.y - b.y));
    }
  });
  return deepest;
}

/** The side of the floor that `randomScene` needs. */
export const SCENE_SIDE = 32;

/**
 * Sends one or two groups of mixed units through a door, a corridor, a bridge on another level or a wood, with
 * bystanders in the way. Gives what `march` does, and the number sent.
 */
export async function randomScene(scene, seed, options) {
  const { world, ground } = scene;
  const random = seeded(seed * 7919 + 13);
  const pick = (count) => Math.floor(random() * count);
  for (let turn = 0; turn < 3; turn++) random();
  const kind = ['door', 'doors', 'corridor', 'bridge', 'wood'][seed % 5];
  const [row, width] = [10 + pick(10), 1 + pick(2)];
  if (kind === 'door') wall(scene, SCENE_SIDE, 16, 1, row, width);
  if (kind === 'doors') for (const x of [13, 18]) wall(scene, SCENE_SIDE, x, 1, 8 + pick(14), width);
  if (kind === 'corridor') wall(scene, SCENE_SIDE, 12, 3 + pick(6), row, width);
  if (kind === 'bridge') {
    ground.fill(14, 0, 4, SCENE_SIDE, null);
    world.addLevel('deck', { z: 8 });
    world.addTileLayer('deck', { level: 'deck' }).fill(14, row, 4, width, scene.plank);
    world.addTransition({ x: 13, y: row, depth: width, to: 'deck', toward: '+x' });
    world.addTransition({ x: 18, y: row, depth: width, to: 'deck', toward: '-x' });
  }
  if (kind === 'wood') {
    const tree = scene.card('#050', { solid: true, radius: 0.3 });
    for (let count = 0; count < 60; count++) world.add(tree, { x: 13 + 6 * random(), y: SCENE_SIDE * random() });
  }
  const radius = 0.2 + 0.2 * random();
  const groups = [2, 24]
    .slice(0, pick(4) ? 2 : 1)
    .map((x) => troop(scene, 3 + pick(22), x, 8 + pick(10), 5, { radius }));
  const isMixed = pick(2);
  for (const unit of isMixed ? groups.flat() : []) unit.set({ speed: 2 + 2 * random() });
  const bystanders = Array.from({ length: pick(kind === 'wood' ? 3 : 4) }, (_, index) =>
    scene.mover([10.5, 21.5, 16.5][index], row + 0.5, {
      solid: true,
      character: true,
      radius,
      level: index === 2 && kind === 'bridge' ? 'deck' : 'ground',
    }),
  );
  const order = pick(3);
  const orders = groups.flatMap((group, side) => {
    const goal = { x: side ? 4.5 : 27.5, y: 8.5 + pick(16) };
    if (order === 0) return world.send(group, goal);
    return group.map((unit) => unit.walkTo(order === 1 ? goal : { x: unit.x + (side ? -22 : 22), y: unit.y }));
  });
  const units = groups.flat();
  const result = await march(scene, [...units, ...bystanders], orders, {
    seconds: [1 / 60, 1 / 30][pick(2)],
    ...options,
  });
  return { seed, kind, width, radius, order, sent: units.length, ...result };
}

// Random scenes for rays and flights, and a plain twin that steps along a line. It runs in the page.
import { seeded } from '/test/support/motion-page.js';

const SIDE = 24;

/** Fills a scene, and returns `depthAt(point)`: roughly how many pixels a point is inside something, by plain arithmetic. */
export function clutter({ world, ground, grass, plank, solid, card }, random) {
  const whole = (most) => Math.floor(random() * most);
  const boxes = [];
  const addBox = (x, y, [width, depth], bottom, top) => boxes.push({ x, y, width, depth, bottom, top });
  ground.fill(0, 0, SIDE, SIDE, grass);
  const ramps = ['+x', '-y'].map((rises) => solid('#888', { height: 16, rises }));
  for (let i = 0; i < 40; i++) ground.set(whole(SIDE), whole(SIDE), i % 2 ? grass : ramps[whole(2)], 16 * whole(3));
  const mound = T.paint(160, 90, (context) => {
    context.ellipse(80, 60, 78, 56, 0, 0, 7);
    context.fill();
  });
  world.add(world.art(mound, { shape: 'hill' }), { x: 4 + whole(16), y: 4 + whole(16) });
  world.addLevel('deck', { z: 70 });
  world.addTileLayer('deck', { level: 'deck' }).fill(10, 0, 2, SIDE, plank);
  addBox(11, SIDE / 2, [2, SIDE], 69.999, 70);
  const footprints = [
    [0.03125, 3],
    [2, 0.0625],
    [1, 1],
  ];
  const walls = footprints.map((footprint) => solid('#a00', { footprint, height: 40 }));
  const post = card('#00f', { solid: true, radius: 0.2 });
  for (let i = 0; i < 40; i++) {
    const entity = world.add(walls[i % 4] ?? post, { x: 2 + random() * 20, y: 2 + random() * 20, lift: 20 * whole(2) });
    addBox(entity.x, entity.y, footprints[i % 4] ?? [], entity.z, entity.z + entity.geometry.peak);
  }
  return ({ x, y, z }) => {
    const depthIn = (box) => {
      const [dx, dy] = [Math.abs(x - box.x), Math.abs(y - box.y)];
      const across = box.width ? Math.min(box.width / 2 - dx, box.depth / 2 - dy) : 0.2 - Math.hypot(dx, dy);
      return Math.min(32 * across, z - box.bottom, box.top - z);
    };
    return Math.max(world.elevationAt(x, y) - z, ...boxes.map(depthIn));
  };
}

const between = (a, b, share) => ({
  x: a.x + (b.x - a.x) * share,
  y: a.y + (b.y - a.y) * share,
  z: a.z + (b.z - a.z) * share,
});

/** The first of `steps` points along a path that is inside something, or that has crossed the deck. */
function firstInside(depthAt, pointAt, steps) {
  for (let i = 1, last = pointAt(0); i <= steps; i++) {
    const point = pointAt(i / steps);
    const isOverDeck = ({ x, y }) => x > 10 && x < 12 && y > 0 && y < SIDE;
    if (depthAt(point) > 0.3 || (isOverDeck(point) && isOverDeck(last) && point.z > 70 !== last.z > 70))
      return i / steps;
    last = point;
  }
  return Infinity;
}

/** Whether something is within a third of a pixel of a point. */
function isOnSurface(depthAt, { x, y, z }) {
  return [-0.01, 0, 0.01].some((dx) => [-0.01, 0, 0.01].some((dy) => depthAt({ x: x + dx, y: y + dy, z }) > -0.3));
}

function freePoint(depthAt, random) {
  const point = { x: 1 + random() * 22, y: 1 + random() * 22, z: random() * 90 };
  return depthAt(point) < -1 ? point : freePoint(depthAt, random);
}

/** Each hit must be on something, and no later than the first thing that the twin steps into. */
export function checkRays(scene, seed, count) {
  const random = seeded(seed);
  const depthAt = clutter(scene, random);
  const faults = [];
  let hits = 0;
  for (let i = 0; i < count; i++) {
    const from = freePoint(depthAt, random);
    const to = { ...freePoint(depthAt, random), z: random() * 90 - 10 };
    // Some run along an axis, or straight down.
    if (i % 5 === 0) to.x = from.x;
    if (i % 15 === 0) to.y = from.y;
    const hit = scene.world.raycast(from, to);
    const distance = (point) => Math.hypot(point.x - from.x, point.y - from.y, point.z - from.z);
    const share = hit ? distance(hit) / distance(to) : Infinity;
    hits += +!!hit;
    const twin = firstInside(depthAt, (each) => between(from, to, each * Math.min(share, 1) * 0.999), 1200);
    if (twin < Infinity || (hit && !isOnSurface(depthAt, hit))) faults.push({ from, to, hit, twin });
  }
  return { faults: faults.slice(0, 2), isMixed: hits > count / 4 && hits < count };
}

/** Likewise for arcs, at speeds of up to a million tiles a second and in steps of up to a second. */
export async function checkFlights(scene, seed, count) {
  const { world } = scene;
  const random = seeded(seed);
  const depthAt = clutter(scene, random);
  const ball = scene.mover(0, 0);
  const faults = [];
  for (let i = 0; i < count; i++) {
    const from = freePoint(depthAt, random);
    const to = { ...freePoint(depthAt, random), z: -1 };
    const seconds = 10 ** (-5 * random() ** 2);
    const rise = (to.z - from.z) / seconds + 300 * seconds;
    ball.set({ x: from.x, y: from.y, level: 'ground', lift: from.z - world.elevationAt(from.x, from.y) });
    const flight = ball.launch({ x: (to.x - from.x) / seconds, y: (to.y - from.y) / seconds, z: rise });
    const step = [1 / 60, 0.1, 1][i % 3];
    while (ball.flightVelocity) world.step(step);
    const hit = await flight;
    const flown = (seconds * Math.hypot(hit.x - from.x, hit.y - from.y)) / Math.hypot(to.x - from.x, to.y - from.y);
    const pointAt = (share) => {
      const time = share * flown * 0.999;
      return { ...between(from, to, time / seconds), z: from.z + (rise - 300 * time) * time };
    };
    const isThere = Math.hypot(ball.x - hit.x, ball.y - hit.y) < 0.01 && Math.abs(ball.z - hit.z) < 1;
    const twin = firstInside(depthAt, pointAt, 1200);
    if (twin < Infinity || !isOnSurface(depthAt, hit) || !isThere) faults.push({ from, to, hit, twin, z: ball.z });
  }
  return faults.slice(0, 2);
}

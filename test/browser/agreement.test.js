// The planner finds what the body can pass, and does no more work than a trip needs.
import { test } from 'uvu';
import { crowdGives, gives } from '../support/motion.js';

test(
  'walkTo finds a gap of any width and offset exactly when moveBy passes it',
  crowdGives(14, [], async () => {
    const { world } = S;
    const random = M.seeded(7);
    const wrong = [];
    for (let trial = 0; trial < 40; trial++) {
      const [radius, middle, length] = [0.1 + random(), 5 + 3 * random(), 0.01 + 2 * random()];
      const half = radius + (trial % 2 ? 0.02 + 0.2 * random() : -0.02);
      const x = 6 + random();
      const walls = [
        world.addZone({ x, y: 0, width: length, depth: middle - half, solid: true }),
        world.addZone({ x, y: middle + half, width: length, depth: 14, solid: true }),
      ];
      const passes = S.mover(3, middle, { radius }).moveBy(8, 0);
      const arrives = await S.finish(S.mover(2, 2, { radius }).walkTo({ x: 12, y: 11 }), undefined, 1 / 20);
      if (passes !== !!(trial % 2) || arrives !== passes)
        wrong.push({ radius, middle, half, x, length, passes, arrives });
      for (const wall of walls) wall.remove();
    }
    return wrong;
  }),
);

test(
  'a unit of radius 0.6 takes a gap two tiles wide, and one of 1.1 does not',
  gives([true, true, true, false], async () => {
    C.wall(S, 12, 6, 1, 5, 2);
    const goal = { x: 9.5, y: 9.5 };
    const walk = (radius, options) => S.finish(S.mover(2.5, 2.5, { radius }).walkTo(goal, options));
    return [
      await walk(0.6),
      await walk(0.6, { directions: 4 }),
      !!S.world.findPath({ x: 2.5, y: 2.5 }, goal, { radius: 0.6 }),
      await walk(1.1),
    ];
  }),
);

test(
  'a narrow steep ramp that lies across two cells is found, in each direction',
  gives(Array(4).fill([true, 96]), async () => {
    const results = [];
    for (const [rises, dx, dy] of [
      ['+x', 1, 0],
      ['-x', -1, 0],
      ['+y', 0, 1],
      ['-y', 0, -1],
    ]) {
      S.ground.fill(0, 0, 12, 12, S.grass).fill(dx > 0 ? 7 : 0, dy > 0 ? 7 : 0, dx ? 5 : 12, dy ? 5 : 12, S.grass, 96);
      const ramp = S.world.add(S.solid('#888', { height: 96, rises, footprint: dx ? [2, 0.75] : [0.75, 2] }), {
        x: 6,
        y: 6,
      });
      const hero = S.mover(6 - 4 * dx + 3 * dy, 6 - 4 * dy + 3 * dx);
      results.push([await S.finish(hero.walkTo({ x: 6 + 4 * dx + 2 * dy, y: 6 + 4 * dy + 2 * dx })), hero.z]);
      ramp.remove();
    }
    return results;
  }),
);

test(
  'a zone of two points or 0.01 wide is entered and left each time, and a thin walkable wall is never passed',
  gives([[60, 60], [60, 60], [60, 60], true], () => {
    const { world } = S;
    const random = M.seeded(3);
    const shapes = [
      {
        points: [
          [3, 0],
          [3.5, 12],
        ],
      },
      { x: 4, y: 0, width: 0.01, depth: 12 },
      { x: 5.5, y: 6, radius: 0.005 },
    ];
    const counts = shapes.map((shape) => {
      const count = [0, 0];
      const zone = world.addZone(shape);
      for (const [index, name] of ['enter', 'leave'].entries()) zone.on(name, () => count[index]++);
      return count;
    });
    world.add(S.solid('#555', { height: 40, footprint: [0.03, 12], walkable: true }), { x: 8.3, y: 6 });
    const ends = Array.from({ length: 60 }, () => {
      const hero = S.mover(1 + random(), 6, { radius: 0.05 + 0.4 * random() });
      const stride = 0.05 + 3 * random();
      for (let left = 10; left > 0; left -= stride) hero.moveBy(stride, 0);
      return hero.x;
    });
    return [...counts, ends.every((x) => x > 7 && x < 8.3)];
  }),
);

test(
  'an order that is repeated every few frames arrives as soon as one that is given once',
  crowdGives(20, [], async () => {
    C.wall(S, 20, 8, 1, 12, 1);
    const late = [];
    for (const [options, drift] of [
      [{ directions: 4 }, 0],
      [{ directions: 4 }, 1e-4],
      [{}, 0],
      [{}, 1e-4],
    ]) {
      const framesWith = (every) => {
        const hero = S.mover(2.5, 2.5);
        let frame = 0;
        for (; frame < 2000 && (!frame || hero.path); frame++) {
          if (frame % every === 0) hero.walkTo({ x: 15.5 + drift * (frame % 5), y: 4.5 }, options);
          S.world.step(1 / 60);
        }
        return frame;
      };
      const once = framesWith(Infinity);
      for (let every = 1; every <= 6; every++)
        if (framesWith(every) > once + (drift ? 12 : 0)) late.push([options, drift, every, once, framesWith(every)]);
    }
    return late;
  }),
);

test(
  'with `nearest`, a goal on water, on an island or off the map leads to the nearest place that can be reached',
  crowdGives(
    30,
    [false, [true, [19.75, 5.5]], [true, [19.75, 15.5]], [true, [4.5, 29.75]], [19.5, 15.5], [true, true]],
    async () => {
      S.ground.fill(20, 0, 10, 30, S.solid('#00a', { properties: { blocking: true } })).fill(24, 14, 3, 3, S.grass);
      const hero = S.mover(2.5, 2.5);
      const trip = async (x, y) => [await S.finish(hero.walkTo({ x, y }, { nearest: true })), M.where(hero)];
      return [
        await hero.walkTo({ x: 22.5, y: 5.5 }),
        await trip(22.5, 5.5),
        await trip(25.5, 15.5),
        await trip(4.5, 900),
        M.where(S.world.findPath(hero, { x: 25.5, y: 15.5 }, { nearest: true }).at(-1)),
        await S.finish(S.world.send(C.troop(S, 2, 2, 2, 2), { x: 25.5, y: 15.5 }, { nearest: true })),
      ];
    },
  ),
);

test(
  'a far road adds no work to a search, and paths stay cheapest once landmarks guide them through edits',
  crowdGives(96, [true, []], () => {
    const { world, ground } = S;
    const random = M.seeded(5);
    const cell = () => ({ x: Math.floor(96 * random()), y: Math.floor(96 * random()) });
    const centre = ({ x, y }) => ({ x: x + 0.5, y: y + 0.5 });
    const { meter } = world.system({ name: 'movement' }).crowd.planner;
    const workOfTrip = () => {
      const trip = () => world.findPath({ x: 0.5, y: 0.5 }, { x: 60.5, y: 30.5 });
      trip();
      const before = meter.work;
      trip();
      return meter.work - before;
    };
    const road = S.solid('#999', { properties: { cost: 0.5 } });
    const plain = workOfTrip();
    ground.set(5, 90, road);
    const isNoSlower = workOfTrip() <= plain;
    for (let count = 0; count < 2300; count++) world.level().block(...Object.values(cell()));
    const wrong = [];
    for (let trial = 0; trial < 300; trial++) {
      const [from, to, edit] = [cell(), cell(), cell()];
      world.level().block(edit.x, edit.y, false);
      if (trial % 8 === 0) ground.fill(edit.x % 80, edit.y, 12, 1, road);
      const path = world.findPath(centre(from), centre(to));
      if (trial % 10) continue;
      const least = world.reachable(centre(from), 1000).find(({ x, y }) => x === to.x && y === to.y)?.cost;
      const cost = path
        ?.slice(1)
        .reduce(
          (sum, { x, y }, at) => sum + Math.hypot(x - path[at].x, y - path[at].y) * world.terrainAt(x, y).cost,
          0,
        );
      if (!(cost === least || Math.abs(cost - least) < 1e-5)) wrong.push([from, to, cost, least]);
    }
    return [isNoSlower, wrong];
  }),
);

test(
  'a boat carries its riders and their cargo over water, and leaves those on a bridge and on the shore',
  gives([true, [8, 3], [8.5, 3.5], [8.5, 3.5], [6.5, 3.5, 'bridge'], [2.5, 3], true, [7.5, 8.5]], async () => {
    const { world, ground } = S;
    ground.fill(3, 0, 9, 12, S.solid('#00a', { properties: { blocking: true } }));
    const boat = world.add(S.solid('#a60', { height: 4, footprint: [2, 2], walkable: true }), { x: 4, y: 3 });
    const crate = world.add(S.solid('#640', { height: 8, footprint: [0.5, 0.5], walkable: true }), { x: 4.5, y: 3.5 });
    world.addLevel('bridge', { z: 64 });
    const [cat, watcher, waver, hero] = [
      [4.5, 3.5],
      [6.5, 3.5],
      [2.5, 3],
      [1.5, 1.5],
    ].map(([x, y]) => S.mover(x, y));
    watcher.level = 'bridge';
    const boarded = await S.finish(hero.walkTo({ x: 4, y: 3 }));
    for (let step = 0; step < 32; step++) boat.x += 1 / 8;
    const places = [hero, crate, cat, watcher, waver].map(M.where);
    const walk = hero.walkTo({ x: 7.5, y: 2.5 });
    const arrived = await S.finish(walk, () => boat.set({ y: Math.min(boat.y + 0.1, 9) }));
    boat.y = 9;
    return [boarded, ...places, arrived, M.where(hero)];
  }),
);

test(
  'on the boundary between two directions of a clip, a mover keeps one',
  crowdGives(40, [1, 1], () => {
    const frames = Object.fromEntries(['e', 's', 'w', 'n'].map((way, index) => [way, [S.card(`#${index}0f`)]]));
    const clip = S.world.clip(frames);
    return ['moveBy', 'assign'].map((how) => {
      const hero = S.world.add(clip, { x: 3.1, y: 7.3 });
      const shown = new Set();
      for (let frame = 0; frame < 120; frame++) {
        const seconds = frame % 2 ? 0.0166 : 0.0167;
        const [dx, dy] = [Math.cos(Math.PI / 4), Math.sin(Math.PI / 4)].map((part) => 3 * part * seconds);
        if (how === 'moveBy') hero.moveBy(dx, dy);
        else hero.set({ x: hero.x + dx, y: hero.y + dy });
        S.world.step(seconds);
        shown.add(hero.frame);
      }
      return shown.size;
    });
  }),
);

test.run();

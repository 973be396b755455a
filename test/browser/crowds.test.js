import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inPage, needsData } from '../support/browser.js';
import { checkRandomScenes, crowdGives } from '../support/motion.js';

test(
  'a packed block of units all arrive, whichever get their orders first',
  crowdGives(40, [49, 49, 49], async () => {
    const arrivals = [];
    for (const [sign, radius] of [
      [1, 0.25],
      [1, 0.45],
      [-1, 0.45],
    ]) {
      const units = C.troop(S, 49, 2, 2, 7, { radius });
      const fromMiddle = ({ x, y }) => sign * Math.hypot(x - 5.5, y - 5.5);
      units.sort((a, b) => fromMiddle(a) - fromMiddle(b));
      arrivals.push(
        (
          await C.march(
            S,
            units,
            units.map((unit) => unit.walkTo({ x: unit.x + 20, y: unit.y })),
          )
        ).arrived,
      );
      for (const unit of units) unit.remove();
    }
    return arrivals;
  }),
);

test(
  '200 units queue at a ford two tiles wide, and all cross without overlap or jitter',
  crowdGives(60, [200, true, true, true], async () => {
    C.wall(S, 60, 28, 4, 29, 2);
    const units = C.troop(S, 200, 5, 22, 14);
    const { arrived, overlap, reversals } = await C.march(S, units, [S.world.send(units, { x: 48, y: 30 })]);
    return [arrived, units.every(({ x }) => x > 32), overlap < 1e-6, reversals < 0.3];
  }),
);

test(
  'three walkers each way get through a door one tile wide',
  crowdGives(20, [6, 6, 6], async () => {
    C.wall(S, 20, 10, 1, 10, 1);
    const arrivals = [];
    for (const radius of [0.25, 0.35, 0.48]) {
      const units = [6, 12].flatMap((x) => C.troop(S, 3, x, 10, 3, { radius }));
      const orders = units.map((unit) => unit.walkTo({ x: unit.x + (unit.x < 10 ? 9 : -9), y: unit.y }));
      arrivals.push((await C.march(S, units, orders, { limit: 30 })).arrived);
      for (const unit of units) unit.remove();
    }
    return arrivals;
  }),
);

test(
  'units sent to one point gather round it',
  crowdGives(40, [60, true], async () => {
    const units = C.troop(S, 60, 2, 2, 8);
    const { arrived } = await C.march(
      S,
      units,
      units.map((unit) => unit.walkTo({ x: 30, y: 30 })),
      { limit: 40 },
    );
    return [arrived, units.every(({ x, y }) => Math.hypot(x - 30, y - 30) < 5)];
  }),
);

test(
  'an idle character steps out of a door and returns; an immovable one sends walkers to another door',
  crowdGives(20, [[true, true, [10.5, 10.5], 30, null], [true, false], false], async () => {
    C.wall(S, 20, 10, 1, 10, 1);
    const guard = S.mover(10.5, 10.5, { solid: true, character: true, facing: 30 });
    const hero = S.mover(5.5, 10.5, { solid: true });
    const pass = async (x) => {
      let hasMoved = false;
      const arrived = await S.finish(hero.walkTo({ x, y: 10.5 }), () => {
        hasMoved ||= guard.x !== 10.5 || guard.y !== 10.5;
      });
      S.world.step(5);
      return [arrived, hasMoved];
    };
    const first = [...(await pass(15.5)), M.where(guard), guard.facing, guard.path];
    guard.immovable = true;
    S.world.level().block(10, 2, false);
    const second = await pass(5.5);
    S.world.level().block(10, 2);
    return [first, second, await S.finish(hero.walkTo({ x: 15.5, y: 10.5 }))];
  }),
);

test(
  'send keeps a group’s shape, and finds free places on the goal’s level and off it when that is full',
  crowdGives(
    40,
    [
      [
        [28.8, 28.8],
        [30, 28.8],
        [31.2, 28.8],
        [28.8, 30],
        [30, 30],
        [31.2, 30],
        [28.8, 31.2],
        [30, 31.2],
        [31.2, 31.2],
      ],
      9,
      4,
      true,
    ],
    async () => {
      const { world } = S;
      const units = C.troop(S, 9, 15, 15, 3);
      await S.finish(world.send(units, { x: 30, y: 30 }));
      const square = units.map(M.where);
      S.bridge();
      const { arrived, overlap } = await C.march(S, units, [world.send(units, { x: 6.5, y: 5.5, level: 'deck' })]);
      return [square, arrived, Math.min(units.filter(({ level }) => level === 'deck').length, 4), overlap < 1e-6];
    },
  ),
);

test(
  'send gives false for a removed or stranded member or a goal off the map, and refuses what is no group',
  crowdGives(20, [[true, false, false, true, true], [], [false, false], [], null], async () => {
    const { world } = S;
    const [first, gone, last] = C.troop(S, 3, 2, 2, 3);
    const stranded = S.mover(18.5, 18.5);
    for (const [x, y] of [
      [17, 18],
      [19, 18],
      [18, 17],
      [18, 19],
    ])
      world.level().block(x, y);
    gone.remove();
    const results = [
      await S.finish(world.send([first, gone, stranded, last, first], { x: 10, y: 10 })),
      await world.send([], { x: 1, y: 1 }),
      await world.send([first, last], { x: 90, y: 10 }),
    ];
    const wrong = [];
    for (const [action, expected] of [
      [() => world.send(first, { x: 1, y: 1 }), /send: the group must be an array of entities/],
      [() => world.send([first, {}], { x: 1, y: 1 }), /send: each member must be an entity of this world/],
      [() => world.send([first], { x: 1 }), /send: the place/],
      [() => world.send([first], { x: 1, y: 1, level: 'attic' }), /Unknown level "attic"/],
      [() => world.send([first], { x: 1, y: 1 }, { formation: 'line' }), /unknown option "formation"/],
    ]) {
      if (!expected.test(await T.errorOf(action))) wrong.push(`${action}`);
    }
    return [...results, wrong, first.path];
  }),
);

test(
  'planning for 500 units is spread over steps, shares one search, and repeats exactly',
  crowdGives(0, [true, true, true, true], async () => {
    const play = async (crossing) => {
      const scene = await M.scene('topdown', 256);
      const { world } = scene;
      C.wall(scene, 256, 126, 4, 244, crossing);
      const units = C.troop(scene, 500, 2, 2, 25);
      const results = [];
      for (const unit of units) unit.walkTo({ x: 230, y: 20 }).then((arrived) => results.push(arrived));
      world.step(1 / 60);
      const waited = units.every(({ x }) => x % 1 === 0.5);
      for (let step = 0; step < 60; step++) world.step(1 / 60);
      await null;
      return {
        waited,
        results,
        places: units.map(({ x, y }) => [x, y]),
        walking: units.every(({ path }) => path?.length > 1),
      };
    };
    const [first, again, cutOff] = [await play(3), await play(3), await play(0)];
    return [
      first.waited,
      first.walking,
      `${first.places}` === `${again.places}`,
      `${cutOff.results}` === `${Array(500).fill(false)}`,
    ];
  }),
);

test(
  'a walker goes round by another door when a steered hero stands in his',
  crowdGives(20, [true, [10.5, 10.5]], async () => {
    C.wall(S, 20, 10, 1, 10, 1);
    S.world.level().block(10, 3, false);
    const hero = S.mover(10.5, 10.5, { solid: true, character: true });
    S.world.steer(hero);
    return [await S.finish(S.mover(5.5, 10.5, { solid: true }).walkTo({ x: 15.5, y: 10.5 })), M.where(hero)];
  }),
);

test(
  'two armies pass each other through two long corridors with a small room between them',
  crowdGives(44, [120, true], async () => {
    for (const x of [12, 24]) C.wall(S, 44, x, 4, x === 12 ? 20 : 22, 1);
    for (let y = 0; y < 44; y++) for (let x = 16; x < 24; x++) S.world.level().block(x, y, y < 19 || y > 23);
    const armies = [2, 32].map((x) => C.troop(S, 60, x, 17, 7));
    const orders = armies.map((army, side) => S.world.send(army, { x: side ? 5.5 : 36.5, y: 21.5 }));
    const { arrived, isOver } = await C.march(S, armies.flat(), orders, { seconds: 1 / 30 });
    return [arrived, isOver];
  }),
);

test(
  'a group sent to a gateway leaves the corridor that leads there free',
  crowdGives(32, [40, 0], async () => {
    C.wall(S, 32, 12, 5, 16, 1);
    C.wall(S, 32, 24, 1, 16, 1);
    const units = C.troop(S, 40, 2, 13, 6);
    const { arrived } = await C.march(S, units, [S.world.send(units, { x: 24.5, y: 16.5 })], { seconds: 1 / 30 });
    return [arrived, units.filter(({ x }) => x > 12 && x < 17).length];
  }),
);

test(
  'units sent to one point in a blind alley all arrive, though they fill it',
  crowdGives(40, 80, async () => {
    C.wall(S, 40, 14, 26, 16, 1);
    const units = C.troop(S, 80, 2, 12, 9);
    const orders = units.map((unit) => unit.walkTo({ x: 38.5, y: 16.5 }));
    return (await C.march(S, units, orders, { seconds: 1 / 30 })).arrived;
  }),
);

test(
  'a group that is strung out, with some stacked on one spot, ends close round the goal',
  crowdGives(48, [24, 0], async () => {
    const xs = Array.from({ length: 24 }, (_, index) => (index < 15 ? 6.6 : index));
    const units = xs.map((x) => S.mover(x, 14.4, { solid: true }));
    const { arrived } = await C.march(S, units, [S.world.send(units, { x: 35, y: 14 })], { seconds: 1 / 30 });
    return [arrived, units.filter(({ x, y }) => Math.hypot(x - 35, y - 14) > 7.5).length];
  }),
);

test(
  'a unit sent alone to a point where many stand finds a place beside them',
  crowdGives(32, [[true], true], async () => {
    C.troop(S, 49, 17, 11, 7, { character: true });
    const unit = S.mover(3.5, 14.5, { solid: true });
    const arrived = await S.finish(S.world.send([unit], { x: 20.5, y: 14.5 }, { nearest: true }));
    return [arrived, Math.hypot(unit.x - 20.5, unit.y - 14.5) < 5];
  }),
);

needsData(test)('200 units cross the bridges of the Flare map, and come to rest', async () => {
  const [arrived, overlap, restless] = await inPage(async () => {
    const { march } = await import('/test/support/crowd-page.js');
    const world = await IsoRelief.loadTiled(T.canvas(), '/data/flare/frontier/frontier_outpost.tmx');
    const art = world.art(T.paint(4, 8, (context) => context.fillRect(0, 0, 4, 8)));
    const cells = world.reachable({ x: 1.5, y: 12.5 }, 1000).slice(0, 200);
    const units = cells.map(({ x, y }) => world.add(art, { x: x + 0.5, y: y + 0.5, solid: true }));
    const { arrived, overlap } = await march({ world }, units, [world.send(units, { x: 12.5, y: 12.5 })], {
      seconds: 1 / 30,
    });
    world.step(15);
    const places = units.map(({ x, y }) => `${x} ${y}`);
    world.step(1);
    return [arrived, overlap, units.filter(({ x, y }, index) => `${x} ${y}` !== places[index]).length];
  });
  assert.equal([arrived >= 198, overlap < 1e-6, restless], [true, true, 0], `${arrived} arrived`);
});

test('in seeded scenes of doors, bridges and opposing groups, 99% arrive and none jam', () => checkRandomScenes(0, 20));

test.run();

import { test } from 'uvu';
import { gives } from '../support/motion.js';

test(
  'a path lists cell centres, cuts no corner, and can keep to four directions or be smoothed',
  gives(
    [
      [
        [0.5, 0.5],
        [0.5, 1.5],
        [1.5, 2.5],
        [2.5, 3.5],
      ],
      6,
      [
        [3.2, 3.3],
        [9.9, 6.1],
      ],
    ],
    () => {
      const { world } = S;
      const ends = [
        { x: 0.5, y: 0.5 },
        { x: 2.5, y: 3.5 },
      ];
      world.level().block(1, 0);
      return [
        world.findPath(...ends).map(M.where),
        world.findPath(...ends, { directions: 4 }).length,
        world.findPath({ x: 3.2, y: 3.3 }, { x: 9.9, y: 6.1 }, { smooth: true }).map(M.where),
      ];
    },
  ),
);

test(
  'a walker goes round a swamp and out of his way for a road, and a cost function overrules both',
  gives([false, true, 10], async () => {
    const { world, ground } = S;
    const [from, to] = [
      { x: 1.5, y: 5.5 },
      { x: 10.5, y: 5.5 },
    ];
    const visits = async (kind) => {
      const hero = S.mover(from.x, from.y);
      let met = false;
      await S.finish(hero.walkTo(to), () => {
        met ||= world.terrainAt(hero.x, hero.y).kind === kind;
      });
      return met;
    };
    ground.fill(4, 3, 3, 5, S.solid('#330', { properties: { cost: 9, kind: 'swamp' } }));
    const swamp = await visits('swamp');
    ground.fill(0, 10, 12, 1, S.solid('#999', { properties: { cost: 0.1, kind: 'road' } }));
    return [swamp, await visits('road'), world.findPath(from, to, { cost: () => 1 }).length];
  }),
);

test(
  'edits to tiles, art, entities and zones show in the next path',
  gives([true, false, true, false, true, false, true, false, true, false, true], () => {
    const { world, ground } = S;
    const door = S.solid('#123');
    const guard = S.mover(0.5, 0.5, { solid: true });
    for (let y = 0; y < 12; y++) world.level().block(6, y, y !== 5);
    const edits = [
      () => {},
      () => ground.set(6, 5, door, 64),
      () => ground.set(6, 5, door),
      () => door.set({ properties: { blocking: true } }),
      () => door.set({ properties: undefined }),
      () => guard.set({ x: 6.5, y: 5.5 }),
      () => guard.set({ x: 8.5 }),
      () => guard.set({ radius: 2 }),
      () => guard.remove(),
      () => world.addZone({ x: 6, y: 5, width: 0.1, depth: 1, solid: true }),
      () => world.zones[0].remove(),
    ];
    return edits.map((edit) => {
      edit();
      return !!world.findPath({ x: 1.5, y: 5.5 }, { x: 11.5, y: 5.5 });
    });
  }),
);

test(
  'after each small edit, a range is the same as when the whole map is looked up afresh',
  gives([], () => {
    const { world, ground } = S;
    const random = M.seeded();
    const pick = (count) => Math.floor(random() * count);
    const tiles = [
      null,
      S.grass,
      S.solid('#330', { properties: { cost: 3 } }),
      S.solid('#555', { height: 20, walkable: false, footprint: [3, 1] }),
      S.solid('#777', { height: 6, footprint: [1, 3] }),
    ];
    S.bridge();
    world.add(S.solid('#a60', { height: 4, footprint: [7, 1] }), { x: 6.5, y: 9.5 });
    const range = () =>
      world
        .reachable({ x: 0.5, y: 0.5 }, 99)
        .map(({ x, y, level, cost }) => [x, y, level, cost.toFixed(6)])
        .sort()
        .join();
    const wrong = [];
    for (let edit = 0; edit < 150; edit++) {
      const [x, y] = [2 + pick(10), 2 + pick(10)];
      if (pick(3)) ground.set(x, y, tiles[pick(2) ? 1 : pick(5)], pick(4) ? 0 : 24);
      else world.levels[pick(2)].block(x, y, !pick(3));
      const kept = range();
      ground.fill(100, 100, 64, 64, S.grass);
      if (kept !== range()) wrong.push(edit);
    }
    return wrong;
  }),
);

test(
  'reachable gives each cell in range with its cost, around other units and over a link',
  gives(
    [
      [[5, 2, 0], 4, 7, false],
      [
        ['deck', 4, 2],
        ['deck', 5, 3],
      ],
    ],
    () => {
      const { world } = S;
      S.bridge();
      const unit = S.mover(5.5, 2.5, { solid: true });
      S.mover(7.5, 2.5, { solid: true });
      const range = world.reachable(unit, 2, { directions: 4 });
      const costing = (cost) => range.filter((cell) => cell.cost === cost).length;
      const upstairs = world.reachable({ x: 2.5, y: 5.5 }, 3).filter(({ level }) => level === 'deck');
      return [
        [[range[0].x, range[0].y, range[0].cost], costing(1), costing(2), range.some(({ x }) => x === 7)],
        upstairs.map(({ level, x, cost }) => [level, x, cost]),
      ];
    },
  ),
);

test(
  'a goal that is shut in ends the search after few cells, on ground with no bounds',
  gives([null, true, null, null, null], () => {
    const { world } = S;
    S.ground.clear();
    world.addLevel('island', { z: 64 });
    world.addTileLayer('island', { level: 'island' }).fill(0, 0, 3, 3, S.plank);
    for (let i = 0; i < 25; i++) world.level().block(3000 + (i % 5), Math.floor(i / 5), i !== 12);
    const [outside, inside] = [
      { x: 0.5, y: 0.5 },
      { x: 3002.5, y: 2.5 },
    ];
    let asked = 0;
    const cost = () => Math.sign(++asked);
    return [
      world.findPath(outside, inside, { cost }),
      asked < 10_000,
      world.findPath(inside, outside),
      world.findPath(outside, { x: 1, y: 1, level: 'island' }),
      world.findPath(outside, { x: 3000.5, y: 0.5 }),
    ];
  }),
);

test(
  'a walk keeps to its speed, moves only as the world steps, and ends exactly there',
  gives([[1, 1], [3, 1], 1, true, [9, 1], null], async () => {
    const hero = S.mover(1, 1, { speed: 4 });
    const walk = hero.walkTo({ x: 9, y: 1 });
    const before = M.where(hero);
    S.world.step(0.5);
    const during = [M.where(hero), hero.path.length];
    S.world.step(1.5);
    return [before, ...during, await walk, [hero.x, hero.y], hero.path];
  }),
);

test(
  'a walk resolves false on a newer order, a stop, a move, a removal, or no way',
  gives(Array(7).fill(false), () => {
    S.world.level().block(3, 3);
    const ends = [
      (hero) => hero.walkTo({ x: 2, y: 2 }),
      (hero) => hero.stop(),
      (hero) => hero.moveBy(0, 1),
      (hero) => hero.remove(),
    ];
    const walks = ends.map((end) => {
      const hero = S.mover(1, 1);
      const walk = hero.walkTo({ x: 9, y: 9 });
      S.world.step(0.1);
      end(hero);
      return walk;
    });
    const hopeless = [{ x: 30, y: 3 }, { x: 3.5, y: 3.5 }, null].map((place) => S.mover(1, 1).walkTo(place));
    return Promise.all([...walks, ...hopeless]);
  }),
);

test(
  'a walker finds another way when his is shut, and gives up when all are',
  gives([true, [10.5, 2.5], true, false], async () => {
    const level = S.world.level();
    const shut = (last) => {
      for (let y = 0; y < 12; y++) level.block(6, y, y <= last);
    };
    const hero = S.mover(1.5, 2.5);
    const there = hero.walkTo({ x: 10.5, y: 2.5 });
    shut(8);
    const first = [await S.finish(there), M.where(hero)];
    const given = hero.walkTo(S.world.findPath(hero, { x: 1.5, y: 2.5 }));
    shut(10);
    const second = await S.finish(given);
    const last = hero.walkTo({ x: 10.5, y: 2.5 });
    shut(11);
    return [...first, second, await S.finish(last)];
  }),
);

test(
  'sent to a house, a tree, a wall or a person, he stops beside it; sent to a hill, he climbs to that point',
  gives(Array(6).fill([true, true]), async () => {
    const { world } = S;
    const kit = IsoRelief.starterKit(world);
    const house = world.add(S.solid('#a00', { height: 40, footprint: [3, 2] }), { x: 9, y: 2 });
    const tree = world.add(S.card('#050', { solid: true }, 30, 80), { x: 10.3, y: 10.6 });
    const friend = S.mover(1, 1, { solid: true });
    world.add(kit.hill, { x: 4, y: 8 });
    world.addTileLayer('walls').set(5, 1, S.solid('#555', { height: 40, walkable: false }));
    const hero = S.mover(7, 5, { solid: true, pickable: false });
    const gap = (x, y, halfX = 0, halfY = 0) =>
      Math.hypot(Math.max(Math.abs(hero.x - x) - halfX, 0), Math.max(Math.abs(hero.y - y) - halfY, 0));
    const slope = S.pickAt(4.5, 8.5, world.elevationAt(4.5, 8.5));
    const trips = [
      [S.pickAt(9, 2, 40), () => gap(house.x, house.y, 1.5, 1) - 0.25],
      [S.pickAt(tree.x, tree.y, 70), () => gap(tree.x, tree.y) - 0.5],
      [{ x: 9, y: 2 }, () => gap(house.x, house.y, 1.5, 1) - 0.25],
      [S.pickAt(5.5, 1.5, 40), () => gap(5.5, 1.5, 0.5, 0.5) - 0.25],
      [friend, () => gap(1, 1) - 0.5],
      [slope, () => gap(slope.x, slope.y) + (hero.z > 10 ? 0 : 1)],
    ];
    const results = [];
    for (const [target, miss] of trips) results.push([await S.finish(hero.walkTo(target)), Math.abs(miss()) < 0.06]);
    return results;
  }),
);

test(
  'he stops short by `within`, follows a target that has moved, and gets as near to a wall as he fits',
  gives(
    [
      [true, [7.5, 1.5]],
      [true, [2, 9]],
      [true, [0.25, 4.5]],
    ],
    async () => {
      const hero = S.mover(1.5, 1.5);
      const friend = S.mover(9.5, 1.5);
      const trip = async (walk) => [await S.finish(walk), M.where(hero)];
      const short = await trip(hero.walkTo(friend, { within: 2 }));
      const chase = hero.walkTo(friend);
      friend.set({ x: 2, y: 9 });
      return [short, await trip(chase), await trip(hero.walkTo({ x: 0.02, y: 4.5 }))];
    },
  ),
);

test(
  'a thin wall between him and a goal in his own cell is walked round',
  gives([true, [5.9, 5.5], true], async () => {
    S.world.add(S.solid('#555', { height: 20, footprint: [0.125, 3] }), { x: 5.5, y: 5.5 });
    const hero = S.mover(5.1, 5.5);
    let round = false;
    const arrived = await S.finish(hero.walkTo({ x: 5.9, y: 5.5 }), () => {
      round ||= Math.abs(hero.y - 5.5) > 1.5;
    });
    return [arrived, M.where(hero), round];
  }),
);

test(
  'solid walkers who meet head on, in the open or at a gate, all get past',
  gives([[true, true], Array(8).fill(true)], async () => {
    const swap = (y) =>
      [
        [1.5, 10.5],
        [10.5, 1.5],
      ].map(([x, to]) => S.mover(x, y, { solid: true }).walkTo({ x: to, y }));
    const open = await S.finish(Promise.all(swap(0.5)));
    for (let y = 0; y < 12; y++) S.world.level().block(6, y, y < 5 || y > 6);
    return [open, await S.finish(Promise.all([3.5, 5.5, 7.5, 9.5].flatMap(swap)))];
  }),
);

test(
  'a given path is followed through each of its places',
  gives([true, ['a', 'b'], [1.5, 1.5]], async () => {
    const log = [];
    const hero = S.mover(1.5, 1.5);
    S.world.level().onStep(8, 1, () => log.push('a'));
    S.world.level().onStep(8, 8, () => log.push('b'));
    S.world.level().block(8, 4);
    const patrol = [
      [8.5, 1.5],
      [8.5, 8.5],
      [1.5, 1.5],
    ].map(([x, y]) => ({ x, y }));
    return [await S.finish(hero.walkTo(patrol)), log, M.where(hero)];
  }),
);

test.run();

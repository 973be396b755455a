import { test } from 'uvu';
import { gives } from '../support/motion.js';

test(
  'a mover stops a radius from a blocked cell, however long the move, and passes once it is freed',
  gives([false, [4.75, 2.5], true, [6.75, 2.5]], () => {
    const hero = S.mover(1.5, 2.5);
    S.world.level().block(5, 2);
    const stopped = [hero.moveBy(1e9, 0), M.where(hero)];
    S.world.level().block(5, 2, false);
    return [...stopped, hero.moveBy(2, 0), M.where(hero)];
  }),
);

test(
  'it slides along a wall of many cells without snagging, and stops in the corner of the map',
  gives(
    [
      [4.75, 7.5],
      [0.25, 0.25],
    ],
    () => {
      const hero = S.mover(4.5, 1.5);
      for (let y = 0; y < 12; y++) S.world.level().block(5, y);
      hero.moveBy(6, 6);
      const slid = M.where(hero);
      hero.moveBy(-100, -90);
      return [slid, M.where(hero)];
    },
  ),
);

test(
  'water, box tiles that are not walkable, thin walls and trunks all block',
  gives([4.75, 4.75, 5.19, 5.05, 3.75], () => {
    const extras = S.world.addTileLayer('extras');
    const wall = { height: 40, walkable: false };
    S.ground.set(5, 0, S.solid('#00a', { properties: { blocking: true } }));
    extras.set(5, 2, S.solid('#111', wall));
    extras.set(5, 4, S.solid('#222', { ...wall, footprint: [0.125, 1] }));
    extras.set(5, 6, S.card('#333', { solid: true, radius: 0.2 }));
    extras.set(5, 9, S.solid('#444', { ...wall, footprint: [3, 3] }));
    return [0, 2, 4, 6, 8].map((y) => {
      const hero = S.mover(1.5, y + 0.5);
      hero.moveBy(9, 0);
      return M.where(hero)[0];
    });
  }),
);

test(
  'one walks under a lintel, and on a walkway laid over water',
  gives(
    [
      [9.5, 2.5],
      [9.5, 4.5],
    ],
    () => {
      S.world.addTileLayer('arch').set(5, 2, S.solid('#111', { height: 16, walkable: false }), 64);
      S.ground.set(5, 4, S.solid('#00a', { properties: { blocking: true } }));
      S.world.addTileLayer('walkway', { detail: true }).set(5, 4, S.solid('#a50', { properties: { blocking: false } }));
      return [2.5, 4.5].map((y) => {
        const hero = S.mover(1.5, y);
        hero.moveBy(8, 0);
        return M.where(hero);
      });
    },
  ),
);

test(
  'a house blocks by its footprint, wherever it is put and however it is scaled',
  gives([4.75, 6.75, 5.75, 11.75], () => {
    const house = S.world.add(S.solid('#a00', { height: 30, footprint: [2, 3] }), { x: 6, y: 6 });
    const edits = [
      () => {},
      () => house.set({ x: 8 }),
      () => house.set({ scale: 2 }),
      () => house.set({ solid: false }),
    ];
    return edits.map((edit) => {
      const hero = S.mover(1.5, 6);
      edit();
      hero.moveBy(20, 0);
      return M.where(hero)[0];
    });
  }),
);

test(
  'rectangles, circles, polygons and bare lines block, even a mover with no radius',
  gives([4.75, 4.25, true, 4.98], () => {
    const { world } = S;
    world.addZone({ x: 5, y: 0, width: 1, depth: 2, solid: true });
    world.addZone({ x: 5, y: 3, radius: 0.5, solid: true });
    world.addZone({
      x: 4,
      y: 5,
      points: [
        [0, 0],
        [4, 0],
        [4, 4],
        [0, 4],
        [2, 2],
      ],
      solid: true,
    });
    world.addZone({
      points: [
        [5, 10],
        [5, 12],
      ],
      solid: true,
    });
    const ends = [1, 3, 7, 11].map((y) => {
      const hero = S.mover(1.5, y, { radius: y === 11 ? 0 : 0.25 });
      for (let frame = 0; frame < 200; frame++) hero.moveBy(frame < 199 ? 0.05 : 50, 0);
      return M.where(hero);
    });
    return [ends[0][0], ends[1][0], ends[2][0] > 5.55 && ends[2][0] <= 5.65, ends[3][0]];
  }),
);

test(
  'solid walkers block each other, and two who are put in one spot can part',
  gives(
    [
      [4.5, 2],
      [8, 2],
    ],
    () => {
      const [hero, , twin] = [1, 5, 5].map((x) => S.mover(x, 2, { solid: true }));
      hero.moveBy(9, 0);
      twin.moveBy(3, 0);
      return [M.where(hero), M.where(twin)];
    },
  ),
);

test(
  'a step is climbed and a cliff is not, up or down, unless maxStep allows',
  gives(
    [
      [6.75, 16],
      [7.25, 40],
      [11.75, 40],
    ],
    () => {
      S.ground.fill(5, 0, 2, 12, S.grass, 16).fill(7, 0, 5, 12, S.grass, 40);
      return [
        [1, 20, 16],
        [9, -20, 16],
        [1, 20, 24],
      ].map(([x, dx, maxStep]) => {
        const hero = S.mover(x, 2, { maxStep });
        hero.moveBy(dx, 0);
        return [M.where(hero)[0], hero.z];
      });
    },
  ),
);

test(
  'a steep ramp of any direction is climbed with no step allowed, but not from its side',
  gives(Array(4).fill([96, 0]), () =>
    [
      ['+x', 1, 0],
      ['-x', -1, 0],
      ['+y', 0, 1],
      ['-y', 0, -1],
    ].map(([rises, dx, dy]) => {
      S.ground.fill(0, 0, 12, 12, S.grass);
      S.ground.set(5, 5, S.solid('#888', { height: 96, rises })).set(5 + dx, 5 + dy, S.grass, 96);
      const climber = S.mover(5.5 - 2 * dx, 5.5 - 2 * dy, { maxStep: 0 });
      const flanker = S.mover(5.5 - 2 * dy, 5.5 - 2 * dx);
      climber.moveBy(3 * dx, 3 * dy);
      flanker.moveBy(2 * dy, 2 * dx);
      return [climber.z, flanker.z];
    }),
  ),
);

test(
  'a hill is crossed from every side',
  gives([], () => {
    S.world.add(IsoRelief.starterKit(S.world).hill, { x: 6, y: 6 });
    return Array.from({ length: 24 }, (_, turn) => (turn * Math.PI) / 12).filter((angle) => {
      const hero = S.mover(6 - 5 * Math.cos(angle), 6 - 5 * Math.sin(angle), { maxStep: 4 });
      return !hero.moveBy(10 * Math.cos(angle), 10 * Math.sin(angle));
    });
  }),
);

test(
  'a deck of walkable art holds its walkers, and its edge stops them',
  gives([true, 32], () => {
    S.world.addLevel('deck', { z: 32 });
    S.world.add(S.solid('#a60', { footprint: [2.5, 2.5], walkable: true }), { x: 6, y: 6, level: 'deck' });
    const hero = S.mover(6, 6, { level: 'deck' });
    hero.moveBy(9, -9);
    return [hero.x > 6.8 && hero.x <= 7 && hero.y < 5.2 && hero.y >= 5, hero.z];
  }),
);

test(
  'a flyer passes over everything, and is in nobody’s way',
  gives(
    [
      [15.5, 2.5],
      [4, 6],
    ],
    () => {
      S.world.level().block(3, 2);
      S.ground.set(5, 2, S.grass, 64);
      S.mover(7.5, 2.5, { solid: true });
      S.mover(3, 6, { solid: true, flying: true });
      const [bird, hero] = [S.mover(1.5, 2.5, { flying: true }), S.mover(1, 6)];
      bird.moveBy(14, 0);
      hero.moveBy(3, 0);
      return [M.where(bird), M.where(hero)];
    },
  ),
);

test(
  'ground with no tiles is open everywhere, until it has one',
  gives(
    [
      [-500, 300],
      [0.75, 0.5],
    ],
    () => {
      S.ground.clear();
      const hero = S.mover(0, 0);
      hero.moveBy(-500, 300);
      const far = M.where(hero);
      S.ground.set(0, 0, S.grass);
      hero.set({ x: 0.5, y: 0.5 }).moveBy(5, 0);
      return [far, M.where(hero)];
    },
  ),
);

test(
  'a large mover does not fit through a gap that a small one does',
  gives([true, false], () => {
    for (let y = 0; y < 12; y++) S.world.level().block(6, y, y < 5 || y > 6);
    return [0.9, 1.3].map((radius) => S.mover(2, 6, { radius }).moveBy(8, 0));
  }),
);

test(
  'moving makes an entity a character and turns it, unless it was told not to be one',
  gives([true, false, true], () => {
    const [hero, cart] = [S.mover(1, 1), S.mover(2, 2, { character: false })];
    hero.moveBy(0, 1);
    cart.moveBy(0, 1);
    return [hero.character, cart.character, hero.facing === (S.world.projection === 'isometric' ? 135 : 90)];
  }),
);

test(
  'bad input is refused with its cause, and changes nothing',
  gives([], async () => {
    const { world } = S;
    const hero = S.mover(1, 1);
    const cases = [
      [() => hero.moveBy(NaN, 0), /moveBy.*finite/],
      [() => hero.walkTo({ x: 2, y: 2, level: 'attic' }), /Unknown level "attic"/],
      [() => hero.walkTo({ x: 2 }), /walkTo.*y is a number/],
      [() => hero.walkTo(), /walkTo: a place/],
      [() => world.link({ x: 0, y: 0 }, { x: 4, y: 0 }), /neighbours.*\(0, 0\) and \(4, 0\)/],
      [() => world.link({ x: 0, y: 0 }, { x: 1, y: 0, level: 'attic' }), /Unknown level "attic"/],
      [() => world.addTransition({ x: 0, y: 0, to: 'ground' }), /toward/],
      [() => world.level().block(0.5, 1), /whole number/],
      [() => world.level().onStep(1, 1, 'open'), /function/],
      [() => world.addZone({ x: 1, y: 1 }), /width and a depth/],
      [() => world.addZone({ radius: 1, level: 'attic' }), /Unknown level/],
      [() => world.addZone({ radius: 1, carrier: {} }), /entity of this world/],
      [() => world.addZone({ points: [[0, 0], [1]] }), /points/],
      [() => world.findPath(hero, { x: 3, y: 3 }, { directions: 6 }), /directions must be one of 4, 8/],
      [() => world.findPath(hero, { x: 3, y: 3 }, { cost: () => -1 }), /cost/],
      [() => world.reachable(hero, -1), /budget/],
      [() => world.steer(undefined), /entity of this world/],
    ];
    const wrong = [];
    for (const [action, expected] of cases) {
      const message = await T.errorOf(action);
      if (!expected.test(message)) wrong.push(`${action}: ${message}`);
    }
    return [...wrong, ...world.zones, ...world.transitions, ...(hero.path ?? [])];
  }),
);

test.run();

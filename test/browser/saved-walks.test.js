import { test } from 'uvu';
import { crowdGives } from '../support/motion.js';

test(
  'twenty marching units march on after a restore, in the same world and in a new one',
  crowdGives(30, [true, true, true, true, true, true, true, true], async () => {
    C.wall(S, 30, 15, 1, 20, 2);
    const units = C.troop(S, 20, 2, 2, 5);
    const results = [];
    const isAcross = ({ world }) => {
      world.step(40);
      return world.entities.length === 20 && world.entities.every(({ x, path }) => x > 20 && !path);
    };
    // At 0 seconds the group's places have yet to be chosen.
    for (const seconds of [0, 2]) {
      for (const [index, unit] of units.entries()) unit.set({ x: 2.5 + (index % 5), y: 2.5 + Math.floor(index / 5) });
      const order = S.world.send(units, { x: 25, y: 5 });
      if (seconds) S.world.step(seconds);
      const saved = JSON.stringify(S.world.save());
      S.world.restore(saved);
      const other = await M.scene('topdown', 0);
      other.world.restore(saved);
      results.push(
        JSON.stringify(S.world.save()) === saved,
        (await order).every((arrived) => !arrived),
        isAcross(S),
        isAcross(other),
      );
      other.world.destroy();
    }
    return results;
  }),
);

test(
  'a chase, a given path, a walk with its own costs and a step aside all carry on',
  crowdGives(20, [true, [16, 2.5], [2.5, 6.5], [15.5, 9.5], false, [5.5, 15.5]], () => {
    const { world } = S;
    const [chaser, patrol, careful, pusher] = [2.5, 5.5, 9.5, 15.5].map((y) => S.mover(2.5, y, { solid: true }));
    const prey = S.mover(15, 2.5);
    const idler = S.mover(5.5, 15.5, { solid: true, character: true });
    for (const y of [14, 16]) world.level().block(5, y);
    chaser.walkTo(prey, { within: 2, maxStep: Infinity });
    patrol.walkTo([
      { x: 9.5, y: 5.5 },
      { x: 2.5, y: 6.5 },
    ]);
    careful.walkTo({ x: 15.5, y: 9.5 }, { cost: ({ x, y }) => (x === 10 && y < 12 ? Infinity : 1) });
    pusher.walkTo({ x: 12.5, y: 15.5 });
    world.step(1.2);
    const saved = JSON.stringify(world.save());
    world.restore(saved);
    const isSame = JSON.stringify(world.save()) === saved;
    let trespassed = false;
    world.level().onStep(10, 9, () => {
      trespassed = true;
    });
    prey.x = 18;
    world.step(20);
    return [isSame, M.where(chaser), M.where(patrol), M.where(careful), trespassed, M.where(idler)];
  }),
);

test(
  'a save with no walks opens, and damaged walks are refused with the world untouched',
  crowdGives(12, [[], null], async () => {
    const { world } = S;
    const hero = S.mover(1, 1);
    hero.walkTo({ x: 9, y: 9 });
    const saved = JSON.stringify(world.save());
    const [walk] = JSON.parse(saved).systems.movement.walks;
    const withWalks = (walks) => {
      const save = JSON.parse(saved);
      save.systems.movement.walks = walks;
      return save;
    };
    const changes = [
      { entity: 99 },
      { goals: [] },
      { goals: [99] },
      { goals: [null] },
      { goals: [{ x: 1 }] },
      { goals: [{ x: 1, y: 1, level: 'attic' }] },
      { options: { directions: 5 } },
      { options: { cost: 1 } },
      { spread: -1 },
      { pace: 1 },
    ];
    const accepted = [];
    for (const walks of [{}, [null], [walk, walk], ...changes.map((change) => [{ ...walk, ...change }])]) {
      const error = await T.errorOf(() => world.restore(withWalks(walks)));
      if (!/Cannot restore.*walk/.test(error) || JSON.stringify(world.save()) !== saved) accepted.push([walks, error]);
    }
    world.restore(withWalks(undefined));
    return [accepted, hero.path];
  }),
);

test.run();

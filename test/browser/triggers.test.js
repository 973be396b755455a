import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { gives, withScenes } from '../support/motion.js';

test(
  'one long move enters and leaves each cell once and in order; assigning a position fires nothing',
  gives(['in 3', 'out 3', 'in 4', 'out 4', 'out 4', 'in 3'], () => {
    const level = S.world.level();
    const log = [];
    const offs = [3, 4].map((x) => {
      level.onLeave(x, 2, () => log.push(`out ${x}`));
      return level.onStep(x, 2, () => log.push(`in ${x}`));
    });
    const hero = S.mover(1.5, 2.5);
    hero.moveBy(8, 0);
    hero.x = 3.5;
    hero.x = 5.5;
    offs[1]();
    hero.moveBy(-2, 0);
    return log;
  }),
);

test(
  'a zone is entered and left, even a thin one, and only on its level',
  gives(['enter wire', 'leave wire', 'own', 'enter pool'], () => {
    const { world } = S;
    const log = [];
    world.addLevel('loft', { z: 64 });
    world.addZone({ x: 3.03, y: 0, width: 0.05, depth: 9, name: 'wire' });
    world.addZone({ x: 4, y: 0, width: 2, depth: 9, name: 'loft', level: 'loft' });
    world.addZone({ x: 5, y: 2, radius: 1, name: 'gone' }).remove();
    world.addZone({ x: 8, y: 2, radius: 1, name: 'pool' }).on('enter', () => log.push('own'));
    for (const name of ['enter', 'leave']) world.on(name, (_, zone) => log.push(`${name} ${zone.options.name}`));
    S.mover(1, 2).moveBy(7, 0);
    return log;
  }),
);

test(
  'a carried zone notices who comes to it and whom it comes to, and goes with its carrier',
  gives([['enter thief', 'leave thief', 'enter thief'], 0], () => {
    const { world } = S;
    const log = [];
    const guard = S.mover(1, 2, { name: 'guard' });
    const thief = S.mover(5, 2.5, { name: 'thief', character: true });
    S.mover(3, 2.8, { name: 'tree', solid: true });
    const sight = world.addZone({ radius: 1, carrier: guard });
    for (const name of ['enter', 'leave']) sight.on(name, (entity) => log.push(`${name} ${entity.name}`));
    guard.moveBy(8, 0);
    guard.y = 8;
    thief.moveBy(4, 5.5);
    guard.remove();
    return [log, world.zones.length];
  }),
);

test(
  'interact finds what is in front, not what is behind or on another level',
  gives(
    [
      ['chest', null, 'door'],
      ['chest', 'own', 'door'],
    ],
    () => {
      const { world } = S;
      const log = [];
      const nameOf = (target) => target && (target.name ?? target.options.name);
      world.addLevel('loft', { z: 64 });
      const hero = S.mover(5, 5);
      S.mover(5.8, 5, { name: 'chest', solid: true });
      S.mover(4.3, 5, { name: 'bat', level: 'loft' });
      world.addZone({ x: 4.5, y: 5.7, width: 1, depth: 1, name: 'door' }).on('interact', () => log.push('own'));
      world.on('interact', (_, target) => log.push(nameOf(target)));
      const found = [
        [1, 0],
        [-1, 0],
        [0, 1],
      ].map(([dx, dy]) => {
        hero.moveBy(dx / 100, dy / 100);
        return nameOf(hero.interact());
      });
      return [found, log];
    },
  ),
);

test(
  'a handler may remove, move or add entities, or give a new order',
  gives([false, false, [9, 9], [4.25, 6.5], false, [1.5, 8.5]], async () => {
    const level = S.world.level();
    const [doomed, ported, walled, turned] = [2.5, 4.5, 6.5, 8.5].map((y) => S.mover(1.5, y));
    level.onStep(3, 2, (entity) => entity.remove());
    level.onStep(3, 4, (entity) => entity.set({ x: 9, y: 9 }));
    level.onStep(3, 6, () => S.mover(4.75, 6.5, { solid: true }));
    level.onStep(3, 8, (entity) => entity.walkTo({ x: 1.5, y: 8.5 }));
    const walks = [doomed, ported, turned].map((entity) => entity.walkTo({ x: 10.5, y: entity.y }));
    walled.moveBy(9, 0);
    S.world.step(5);
    S.world.step(5);
    return [await walks[0], await walks[1], M.where(ported), M.where(walled), await walks[2], M.where(turned)];
  }),
);

test(
  'a handler may destroy the world, which ends every walk',
  gives([false, false], () => {
    const walks = [2.5, 4.5].map((y) => S.mover(1.5, y).walkTo({ x: 9.5, y }));
    S.world.level().onStep(3, 2, () => S.world.destroy());
    S.world.step(5);
    return Promise.all(walks);
  }),
);

test(
  'obstructions, zones and transitions come back with a save, and handlers outlast it',
  gives({ same: true, walk: false, log: ['zone', 'deck'], end: [6.75, 5.5, 'deck'] }, async () => {
    const { world } = S;
    const deck = S.bridge();
    const hero = S.mover(0.5, 5.5);
    const log = [];
    deck.block(7, 5);
    deck.onStep(5, 5, () => log.push('deck'));
    world.addZone({ x: 1.5, y: 5.5, radius: 0.3, data: { gold: 3 } }).on('enter', () => log.push('zone'));
    world.addZone({ radius: 1, carrier: hero });
    const saved = JSON.stringify(world.save());
    deck.block(7, 5, false);
    world.level().block(1, 5);
    world.transitions[0].remove();
    const walk = hero.walkTo({ x: 9, y: 9 });
    world.restore(JSON.parse(saved));
    const same = JSON.stringify(world.save()) === saved;
    hero.moveBy(20, 0);
    return { same, walk: await walk, log, end: M.where(hero) };
  }),
);

test('a handler that throws is reported, and the move goes on', () =>
  withScenes(async (run, page) => {
    const end = await run(async () => {
      const hero = S.mover(1.5, 2.5);
      S.world.level().onStep(3, 2, () => {
        throw new Error('trap');
      });
      hero.moveBy(5, 0);
      await T.frames();
      return M.where(hero);
    }, 'isometric');
    assert.equal(end, [6.5, 2.5]);
    assert.match(`${await page.takeErrors()}`, /trap/);
  }));

test('keys move the hero the way they point on screen, but not while typing or once steering is off', () =>
  withScenes(async (run, page) => {
    const hold = async (key) => {
      await page.keyboard.down(key);
      const moved = await page.run(() => {
        const before = S.world.toScreen(hero.x, hero.y);
        S.world.step(0.25);
        const after = S.world.toScreen(hero.x, hero.y);
        return [after.x - before.x, after.y - before.y].map((change) => Math.sign(Math.round(change)) + 0);
      });
      await page.keyboard.up(key);
      return moved;
    };
    for (const projection of ['isometric', 'topdown']) {
      await run(() => {
        globalThis.hero = S.mover(6, 6);
        S.world.steer(hero);
      }, projection);
      const moves = [];
      for (const key of ['ArrowRight', 'ArrowUp', 'a', 's']) moves.push(await hold(key));
      assert.equal(
        moves,
        [
          [1, 0],
          [0, -1],
          [-1, 0],
          [0, 1],
        ],
        projection,
      );
    }
    await page.run(() => S.world.restore(S.world.save()));
    assert.equal(await hold('d'), [1, 0], 'after a restore');
    await page.run(() => document.body.appendChild(document.createElement('input')).focus());
    assert.equal(await hold('d'), [0, 0]);
    await page.run(() => {
      document.querySelector('input').remove();
      S.world.steer(null);
    });
    assert.equal(await hold('d'), [0, 0]);
  }));

test.run();

import { test } from 'uvu';
import { gives } from '../support/motion.js';

test(
  'one walker shows whole on a bridge, and another partly hidden beneath it, in one frame',
  gives({ above: 1, partlyHidden: true, picked: ['deck', 'ground'] }, () => {
    const { world } = S;
    S.bridge();
    world.layers.shadows.visible = world.layers.light.visible = false;
    const over = world.add(S.card('#f00'), { x: 1.5, y: 5.5 });
    const under = world.add(S.card('#ff0'), { x: 6.5, y: 7.5 });
    over.moveBy(3, 0);
    under.moveBy(0, -2.2);
    const picked = [S.pickAt(4.5, 5.5, 50), S.pickAt(6.5, 5.3, 2)].map((hit) => hit.entity.level);
    const colors = new Uint32Array(T.pixels(world.canvas).data.buffer);
    const shown = (color) => colors.filter((other) => other === color).length / (12 * 40);
    return { above: shown(0xff0000ff), partlyHidden: shown(0xff00ffff) > 0.1 && shown(0xff00ffff) < 0.8, picked };
  }),
);

test(
  'floors: water under a bridge leaves the deck free, and walkers on two levels neither collide nor trigger each other',
  gives({ over: [7.5, 5.5, 'deck'], under: [5.75, 5.5], log: ['deck: over', 'ground: under'] }, () => {
    const { world } = S;
    const deck = S.bridge();
    const log = [];
    S.ground.set(6, 5, S.solid('#00a', { properties: { blocking: true } }));
    const over = S.mover(4.5, 5.5, { level: 'deck', solid: true, name: 'over' });
    const under = S.mover(4.9, 5.5, { solid: true, name: 'under' });
    for (const level of [deck, world.level()]) level.onStep(5, 5, ({ name }) => log.push(`${level.name}: ${name}`));
    for (const carrier of [over, under]) world.addZone({ radius: 1, carrier }).on('enter', () => log.push('met'));
    over.moveBy(3, 0);
    under.moveBy(3, 0);
    return { over: M.where(over), under: M.where(under), log };
  }),
);

test(
  'height is continuous over ramps and deck, and the level changes twice',
  gives({ smooth: true, changes: ['ground > deck', 'deck > ground'], end: [11.5, 5.5] }, () => {
    S.bridge();
    const hero = S.mover(0.5, 5.5);
    const changes = [];
    let steepest = 0;
    S.world.on('level', (entity, from) => changes.push(`${from} > ${entity.level}`));
    for (let step = 0; step < 220; step++) {
      const { z } = hero;
      hero.moveBy(0.05, 0);
      steepest = Math.max(steepest, Math.abs(hero.z - z));
    }
    return { smooth: steepest < 0.81, changes, end: M.where(hero) };
  }),
);

test(
  'turning back, before or after the link, leaves you where you started; the deck has no other way off',
  gives(
    [
      [1.5, 5.5],
      [1.5, 5.5],
      [5.5, 5.75, 'deck'],
    ],
    () => {
      S.bridge();
      const ends = [2, 2.6].map((length) => {
        const hero = S.mover(1.5, 5.5);
        hero.moveBy(length, 0);
        hero.moveBy(-length, 0);
        return M.where(hero);
      });
      const jumper = S.mover(5.5, 5.5, { level: 'deck' });
      jumper.moveBy(0, 5);
      return [...ends, M.where(jumper)];
    },
  ),
);

test(
  'a transition area is as wide as it is told, and is gone once removed',
  gives([['loft', 'loft', 'ground'], 'ground', 0], () => {
    const { world } = S;
    world.addLevel('loft', { z: 64 });
    world.addTileLayer('loft', { level: 'loft' }).fill(0, 0, 12, 4, S.plank);
    const stairs = world.addTransition({ x: 3, y: 4, width: 2, depth: 3, to: 'loft', toward: '-y' });
    const climb = (x) => {
      const hero = S.mover(x, 9);
      hero.moveBy(0, -7);
      return hero.level;
    };
    const levels = [3.5, 4.5, 5.5].map(climb);
    stairs.remove();
    return [levels, climb(3.5), world.transitions.length];
  }),
);

test(
  'a walker goes from a tunnel, by the ground and a wall walk, to a roof',
  gives([true, ['ground', 'wall', 'roof'], 128], async () => {
    const { world } = S;
    for (const [name, z, x, width] of [
      ['tunnel', -48, 0, 6],
      ['wall', 64, 4, 6],
      ['roof', 128, 1, 3],
    ]) {
      world.addLevel(name, { z });
      world.addTileLayer(name, { level: name }).fill(x, 2, width, 1, S.plank);
    }
    world.link({ x: 5, y: 2, level: 'tunnel' }, { x: 6, y: 2 });
    world.link({ x: 9, y: 3 }, { x: 9, y: 2, level: 'wall' });
    world.link({ x: 4, y: 2, level: 'wall' }, { x: 3, y: 2, level: 'roof' });
    const hero = S.mover(1.5, 2.5, { level: 'tunnel' });
    const levels = [];
    world.on('level', ({ level }) => levels.push(level));
    return [await S.finish(hero.walkTo({ x: 1.5, y: 2.5, level: 'roof' })), levels, hero.z];
  }),
);

test(
  'a click on a deck goes to the deck, and one on the ground seen beneath it goes under',
  gives(
    [
      [true, 'deck', 32],
      [true, 'ground', 0],
    ],
    async () => {
      S.bridge();
      const hero = S.mover(1.5, 9.5);
      const ends = [];
      for (const z of [32, 0]) ends.push([await S.finish(hero.walkTo(S.pickAt(5.5, 5.6, z))), hero.level, hero.z]);
      return ends;
    },
  ),
);

test(
  'a faded level shows what is under it; a hidden one is neither drawn nor picked, and still holds its walkers',
  gives({ colors: [[170, 102, 0], true, [0, 170, 0]], picked: 'ground', guard: [false, 32] }, () => {
    const { world } = S;
    const deck = S.bridge();
    const guard = S.mover(7.5, 5.5, { level: 'deck' });
    world.layers.shadows.visible = world.layers.light.visible = false;
    let hit;
    const [whole, faded, hidden] = [{}, { opacity: 0.5 }, { visible: false }].map((look) => {
      deck.set(look);
      hit = S.pickAt(5.5, 5.5, 32);
      const { x, y } = world.toScreen(5.5, 5.5, 32);
      return T.pixel(world.canvas, x, y).slice(0, 3);
    });
    guard.moveBy(0, 3);
    const blended = Math.abs(faded[0] - 85) < 4 && Math.abs(faded[1] - 136) < 4;
    return { colors: [whole, blended, hidden], picked: hit.level, guard: [guard.shown, guard.z] };
  }),
);

test(
  'a sprite sorts above or below everything of its level',
  gives(['wall', 'sprite', 'sprite', 'wall'], () => {
    const { world } = S;
    world.add(S.solid('#a00', { height: 60 }), { x: 5.5, y: 5.5, name: 'wall' });
    const sprite = world.add(S.card('#ff0'), { name: 'sprite' });
    return [
      [4.9, null],
      [4.9, 'above'],
      [6.1, null],
      [6.1, 'below'],
    ].map(([at, sort]) => {
      sprite.set({ x: world.projection === 'isometric' ? at : 5.5, y: at, sort });
      return S.pickAt(sprite.x, sprite.y, 30).entity.name;
    });
  }),
);

test(
  'a painted shadow darkens its level, and is nothing to stand on',
  gives([true, [5.5, 5.75, 'deck']], () => {
    const { world } = S;
    S.bridge();
    const red = () => {
      S.pickAt(5.5, 5.5, 32);
      const { x, y } = world.toScreen(5.5, 5.5, 32);
      return T.pixel(world.canvas, x, y)[0];
    };
    const lit = red();
    world.addTileLayer('shade', { level: 'deck', shadow: true }).fill(5, 5, 1, 2, S.solid('#000'));
    const darker = red() < lit - 15;
    const hero = S.mover(5.5, 5.5, { level: 'deck' });
    hero.moveBy(0, 3);
    return [darker, M.where(hero)];
  }),
);

test.run();

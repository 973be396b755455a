import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inMeadow } from '../support/in-meadow.js';

test('a wall opens round the hero, showing him unaltered and his ground, and nothing else changes', async () => {
  const result = await inMeadow(({ world, art, picture, differences, colorAt, run }) => {
    const house = world.add(art.house, { x: 1.6, y: 1.6 });
    world.add(art.wall, { x: -0.8, y: -0.8, tint: '#f0f' });
    const hero = world.add(art.hero);
    const closed = picture();
    hero.seeThrough = 40;
    run(1);
    const open = picture();
    const colors = [colorAt(0, 0, 16), colorAt(0.2, 0.2)];
    house.remove();
    const fromCentre = ([x, y]) => Math.hypot(x - 240, y - 164);
    return {
      colors,
      reach: Math.max(...differences(closed, open).map(fromCentre)),
      clear: Math.min(...differences(open, picture()).map(fromCentre)),
      rim: Array.from({ length: 16 }, (_, step) => T.pixel(open, 240, 190 + step)[0]),
    };
  });
  assert.equal(result.colors, ['hero', 'grass']);
  assert.ok(result.reach <= 41.5 && result.clear >= 26, JSON.stringify(result));
  assert.equal([result.rim[0], result.rim[15]], [0, 128]);
  assert.ok(new Set(result.rim).size > 8);
});

test('it eases in and out, and stays shut while nothing hides him', async () => {
  const result = await inMeadow(({ world, art, picture, differences, run }) => {
    world.add(art.house, { x: 1.6, y: 1.6 });
    const hero = world.add(art.hero, { seeThrough: 60 });
    const fade = () =>
      Array.from({ length: 8 }, () => {
        const red = T.pixel(picture(), 240, 170)[0];
        world.step(0.05);
        return red;
      });
    const opening = fade();
    hero.seeThrough = 0;
    const closing = fade();
    hero.set({ x: -1.7, y: 1.7 });
    const beside = picture();
    hero.seeThrough = 60;
    run(1);
    return { opening, closing, changed: differences(beside, picture()).length };
  });
  const { opening, closing, changed } = result;
  assert.equal([opening[0], opening[7], closing[0], closing[7], changed], [128, 255, 255, 128, 0]);
  assert.equal(opening, [...opening].sort());
  assert.ok(new Set(opening).size > 4 && new Set(closing).size > 4);
});

for (const projection of ['isometric', 'topdown']) {
  test(`${projection}: it works behind hills, trees and cliffs and under bridges, and clicks go through`, async () => {
    const results = await inMeadow(async ({ meadow }, projection) => {
      const ahead = (by) => ({ x: projection === 'isometric' ? by : 0, y: by });
      const cases = {
        hill: ({ world, art }) => world.add(art.hill, ahead(2.1)),
        tree: ({ world, art }) => world.add(art.crown, { ...ahead(0.5), scale: 3 }),
        cliff: ({ layer, art }) =>
          layer.fill(-9, 1, 18, 9, art.grass.set({ cliff: 'blue' }), 96).fill(1, -9, 9, 18, art.grass, 96),
        bridge({ world, art }) {
          world.addLevel('up', { z: 48 });
          world.addTileLayer('deck', { level: 'up' }).fill(-3, -3, 7, 7, art.deck);
        },
      };
      const found = {};
      for (const [name, build] of Object.entries(cases)) {
        const own = await meadow({ projection });
        const hero = own.world.add(own.art.hero, { seeThrough: 48 });
        build(own);
        const look = () => [
          own.colorAt(0, 0, 12) === 'hero',
          own.pickAt(0, 0, 12).entity === hero,
          own.pickAt(0.3, 0).z === 0,
        ];
        const before = look();
        own.run(1);
        found[name] = [before, look()];
      }
      return found;
    }, projection);
    for (const [name, looks] of Object.entries(results)) {
      assert.equal(
        looks,
        [
          [false, false, false],
          [true, true, true],
        ],
        name,
      );
    }
  });
}

test('each of several heroes has an opening, and none thins another', async () => {
  const colors = await inMeadow(({ world, art, colorAt, run }) => {
    world.addTileLayer('walls').fill(-9, 1, 18, 1, art.wall);
    for (const x of [-3, 3]) world.add(art.hero, { x, y: 0.5, seeThrough: 40 });
    world.add(art.hero, { x: 3.1, y: 0.7, seeThrough: 40, tint: '#800000' });
    world.add(art.hero, { x: 0, y: 0.5 });
    run(1);
    return [colorAt(-3, 0.5, 16), colorAt(3, 0.5, 30), colorAt(3.1, 0.7, 10), colorAt(0, 0.5, 16)];
  });
  assert.equal(colors, ['hero', 'hero', '128,0,0', 'wall']);
});

test('every one of 60 heroes has his opening', async () => {
  const shown = await inMeadow(({ world, art, picture, run }) => {
    world.addLevel('up', { z: 48 });
    world.addTileLayer('deck', { level: 'up' }).fill(-12, -12, 26, 26, art.deck);
    const heroes = Array.from({ length: 60 }, (_, index) => {
      const [across, down] = [((index % 12) - 5.5) * 0.55, (Math.floor(index / 12) - 2) * 1.8];
      return world.add(art.hero, { x: down + across, y: down - across, seeThrough: 16 });
    });
    run(1);
    const open = picture();
    return heroes.filter(({ x, y }) => T.pixel(open, ...Object.values(world.toScreen(x, y, 16)))[0] === 255).length;
  });
  assert.is(shown, 60);
});

test('with the hero under a bridge, the deck stays under a walker on it, and follows him', async () => {
  const colors = await inMeadow(({ world, art, colorAt, run }) => {
    world.addLevel('up', { z: 48 });
    world.addTileLayer('deck', { level: 'up' }).fill(-5, -5, 11, 11, art.deck);
    world.add(art.hero, { seeThrough: 60 });
    const walker = world.add(art.hero, { x: 1.6, y: 0.8, level: 'up', character: true });
    run(1);
    const look = () => [colorAt(1.68, 0.88, 52), colorAt(0.88, 1.68, 52), colorAt(0, 0, 16)];
    return [look(), walker.set({ x: 0.8, y: 1.6 }) && look()];
  });
  assert.equal(colors, [
    ['trunk', 'grass', 'hero'],
    ['grass', 'trunk', 'hero'],
  ]);
});

test('on the far side of a hill he shows, and the slope stays under his feet', async () => {
  const { z, before, after } = await inMeadow(({ world, art, colorAt, run }) => {
    world.add(art.hill);
    const hero = world.add(art.hero, { x: -4, y: -4 });
    while (hero.z < 40) hero.set({ x: hero.x + 0.02, y: hero.y + 0.02 });
    const look = () => [8, -1, -12].map((up) => colorAt(hero.x, hero.y, hero.z + up));
    const before = look();
    hero.seeThrough = 48;
    run(1);
    return { z: hero.z, before, after: look() };
  });
  assert.equal(before, ['hill', 'hill', 'hill'], `at ${z}`);
  assert.equal(after, ['hero', 'hill', 'hill']);
});

test('a tree of 16 px fades over a hero of its size, and the next one is untouched', async () => {
  const [over, beside, next] = await inMeadow(async ({ world, picture, run }) => {
    const { image } = await import('/test/support/meadow.js');
    const [tree, hero] = [
      [0, 0, 250],
      [250, 0, 0],
    ].map((color) => world.art(image(16, 16, () => color)));
    const trees = world.addTileLayer('trees');
    for (const x of [0, 1]) trees.set(x, 0, tree.set({ shape: 'upright' }));
    world.add(hero, { x: 0.3, y: 0.45, seeThrough: 48 });
    run(1);
    const at = (x, y, z) => T.pixel(picture(), ...Object.values(world.toScreen(x, y, z)));
    return [at(0.45, 0.55, 10), at(0.6, 0.4, 2), at(1.5, 0.5, 8)];
  });
  assert.ok(over[0] > 125 && over[2] > 75 && beside[2] > 75, `${over} over him and ${beside} beside him`);
  assert.equal(next, [0, 0, 250, 255]);
});

test('falling leaves open nothing', async () => {
  const changed = await inMeadow(({ world, art, picture, differences }) => {
    world.season = 'autumn';
    world.weather.shedding = 240;
    world.add(art.tree(), { x: 0.2, y: 0.2, lift: 50 });
    world.add(art.trunk, { x: 0.8, y: 0.1 });
    world.add(art.hero, { seeThrough: 60 });
    const isPost = ([x, y]) => x > 260 && x < 264 && y > 160 && y < 190;
    const before = picture();
    let most = 0;
    for (let frame = 0; frame < 80; frame++) {
      world.step(0.08);
      most = Math.max(most, differences(before, picture()).filter(isPost).length);
    }
    return most;
  });
  assert.ok(changed < 20, `${changed}`);
});

test('it leaves the deck that he stands on whole, and a crate beside him', async () => {
  const result = await inMeadow(async ({ differences }) => {
    const world = await IsoRelief.createWorld(T.canvas());
    const kit = IsoRelief.starterKit(world);
    world.addTileLayer('ground').fill(-4, -4, 8, 8, kit.grass).fill(-2, 0, 4, 1, kit.bridge('x'));
    const hero = world.add(kit.walker, { x: 0.2, y: 0.7 });
    const shot = (seeThrough) => {
      hero.seeThrough = seeThrough;
      world.step(1);
      world.render();
      return T.pixels(world.canvas);
    };
    const changedOnDeck = differences(shot(0), shot(48)).length;
    hero.set({ x: 0, y: 2 });
    world.add(kit.tree('oak'), { x: 1, y: 3 });
    const crate = world.add(kit.crate, { x: 1.1, y: 2 });
    const picked = (entity) => world.pick(...Object.values(world.toScreen(entity.x, entity.y, 14)))?.entity === entity;
    shot(64);
    return { changedOnDeck, picked: [hero, crate].map(picked) };
  });
  assert.equal([result.changedOnDeck, result.picked], [0, [true, true]]);
});

test.run();

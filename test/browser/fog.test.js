import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inMeadow } from '../support/in-meadow.js';

const FOG = '11,14,22';

test('ground is unseen, then visible, then seen, with no step between', async () => {
  const states = await inMeadow(({ world, art, colorAt }) => {
    const look = () => [world.fog.at(2.5, 0.5), colorAt(2.5, 0.5)];
    const off = look();
    world.fog.enabled = true;
    const unseen = look();
    const hero = world.add(art.hero, { x: 0.5, y: 0.5, sight: 5 });
    const visible = look();
    hero.x = -15;
    const seen = [colorAt(2.5, 0.5), world.fog.at(2.5, 0.5)];
    world.layers.fog.visible = false;
    const hidden = look();
    world.layers.fog.visible = true;
    world.fog.reset();
    const forgotten = look();
    world.fog.reveal({ x: 0, y: -2, width: 5, depth: 5 });
    return { off, unseen, visible, hidden, forgotten, seen, revealed: look().reverse() };
  });
  const { seen, revealed, ...rest } = states;
  assert.equal(rest, {
    off: ['visible', 'grass'],
    unseen: ['unseen', FOG],
    visible: ['visible', 'grass'],
    hidden: ['seen', 'grass'],
    forgotten: ['unseen', FOG],
  });
  assert.equal(revealed, seen);
  assert.is(seen[1], 'seen');
  assert.ok(Math.abs(seen[0].split(',')[1] - 80) < 20, seen[0]);
});

test('sight is a circle; viewers add up; the edge is soft and uneven', async () => {
  const result = await inMeadow(({ world, art, picture }) => {
    world.fog.enabled = true;
    const viewers = [
      world.add(art.hero, { x: 0.5, y: 0.5, sight: 3.6 }),
      world.add(art.hero, { x: -17, y: -3, sight: 7 }),
    ];
    const wrong = [];
    for (let y = -30; y < 30; y++) {
      for (let x = -30; x < 30; x++) {
        const inside = Math.max(
          ...viewers.map((viewer) => viewer.sight - Math.hypot(x + 0.5 - viewer.x, y + 0.5 - viewer.y)),
        );
        if (Math.abs(inside) > 0.1 && world.fog.at(x, y) !== (inside > 0 ? 'visible' : 'unseen')) wrong.push([x, y]);
      }
    }
    const shown = picture();
    const greens = Array.from({ length: 220 }, (_, x) => T.pixel(shown, 255 + x, 200)[1]);
    const steps = greens.slice(1).map((green, x) => green - greens[x]);
    return {
      wrong,
      ends: [greens[0], greens[219]],
      steepest: Math.min(...steps),
      rises: steps.filter((step) => step > 0).length,
    };
  });
  assert.equal([result.wrong, result.ends], [[], [160, 14]]);
  assert.ok(result.steepest > -30 && result.rises > 3, JSON.stringify(result));
});

test('walls and higher ground block sight, and show themselves; low things do not block', async () => {
  const result = await inMeadow(async ({ meadow }) => {
    const cases = {
      wallTiles: ({ world, art }) => world.addTileLayer('walls').fill(3, -9, 1, 19, art.wall),
      wallEntity: ({ world, art }) => world.add(art.wall, { x: 3.5, y: 0.5 }),
      cliff: ({ layer, art }) => layer.fill(3, -9, 9, 19, art.grass, 48),
      opaqueTree: ({ world, art }) => world.add(art.tree().set({ properties: { opaque: true } }), { x: 3.5, y: 0.5 }),
      tree: ({ world, art }) => world.add(art.tree(), { x: 3.5, y: 0.5 }),
      kerb: ({ world, art }) => world.addTileLayer('walls').fill(3, -9, 1, 19, art.kerb),
      step: ({ layer, art }) => layer.fill(3, -9, 9, 19, art.grass, 16),
      fromAbove: ({ layer, art }) => layer.fill(-3, -3, 7, 7, art.grass, 48),
      switchedOff: ({ world, art }) => world.add(art.wall, { x: 3.5, y: 0.5 }) && world.fog.set({ lineOfSight: false }),
    };
    const states = {};
    for (const [name, build] of Object.entries(cases)) {
      const own = await meadow({ size: [8, 8] });
      build(own);
      own.world.add(own.art.hero, { x: 0.5, y: 0.5, sight: 8 });
      own.world.fog.enabled = true;
      states[name] = `${own.world.fog.at(3, 0)} ${own.world.fog.at(5, 0)}`;
    }
    return states;
  });
  for (const [index, [name, states]] of Object.entries(result).entries()) {
    assert.is(states, index < 4 ? 'visible unseen' : 'visible visible', name);
  }
});

test('a closed room leaks nowhere and shows all its walls, until one is taken away', async () => {
  const result = await inMeadow(({ world, art }) => {
    const walls = world.addTileLayer('walls').fill(-5, -5, 10, 10, art.wall).fill(-4, -4, 8, 8, null);
    const hero = world.add(art.hero, { sight: 20 });
    world.fog.enabled = true;
    const count = (state) =>
      Array.from({ length: 900 }, (_, cell) => world.fog.at((cell % 30) - 15, Math.floor(cell / 30) - 15)).filter(
        (found) => found === state,
      ).length;
    const counts = [
      [0, 0],
      [2.5, -1.5],
      [-3, 3],
    ].map(([x, y]) => hero.set({ x, y }) && [count('visible'), count('unseen')]);
    hero.set({ x: 0.5, y: 0.5 });
    const outside = () => world.fog.at(7, 0);
    walls.set(4, 0, null);
    const states = [outside()];
    const door = world.add(art.wall, { x: 4.5, y: 0.5 });
    states.push(outside());
    door.y = 50;
    states.push(outside());
    door.y = 0.5;
    states.push(outside());
    door.remove();
    return { counts, states: [...states, outside()] };
  });
  for (const [visible, unseen] of result.counts) assert.ok(visible >= 96 && unseen === 800, `${result.counts}`);
  assert.equal(result.states, ['visible', 'seen', 'visible', 'seen', 'visible']);
});

test('seeing a corner of a house shows all of it, and a tall thing is fogged by where it stands', async () => {
  const result = await inMeadow(({ world, art, colorAt }) => {
    world.fog.enabled = true;
    world.add(art.hero, { x: 0.5, y: 0.5, sight: 3 });
    const house = world.add(art.house, { x: 3.5, y: -1.5 });
    const pole = art.trunk;
    const [near, far] = [-0.5, 4.5].map((place) => world.add(pole, { x: place, y: place, scale: 4 }));
    return [house.shown, colorAt(3.5, -1.5, 64), near.shown, colorAt(-0.5, -0.5, 150), far.shown, colorAt(1.2, 1.2)];
  });
  assert.equal(result, [true, 'wall', true, 'trunk', false, 'grass']);
});

test('a walker out of sight gives nothing away: not by picture, shadow, outline, lamp or picking', async () => {
  const result = await inMeadow(({ world, art, picture, differences, pickAt }) => {
    world.layers.shadows.visible = world.layers.light.visible = world.fog.enabled = true;
    world.sun.direction = { x: -3, y: 0 };
    world.time = 22;
    world.fog.reveal({ x: 0, y: 0, radius: 20 });
    const hero = world.add(art.hero, { x: -1, y: 1, sight: 3 });
    const before = picture();
    const other = world.add(art.walker, { x: 2.2, y: -2.2, outline: 'white', seeThrough: 40 });
    world.addLamp({ carrier: other });
    const look = () => [differences(before, picture()).length > 0, other.shown, pickAt(2.2, -2.2, 16).entity === other];
    const hidden = look();
    hero.sight = 8;
    return [hidden, look()];
  });
  assert.equal(result, [
    [false, false, false],
    [true, true, true],
  ]);
});

test('picking in unseen ground gives a place to walk to, but not the hill there', async () => {
  const picks = await inMeadow(({ world, art, pickAt }) => {
    const hill = world.add(art.hill);
    return [false, true].map((enabled) => world.fog.set({ enabled }) && pickAt(0, 0, 20).entity === hill);
  });
  assert.equal(picks, [true, false]);
});

test('exploring an upper floor leaves the floor below unseen', async () => {
  const result = await inMeadow(({ world, art, colorAt }) => {
    world.addLevel('up', { z: 64 });
    world.addTileLayer('deck', { level: 'up' }).fill(-1, -1, 3, 3, art.deck);
    world.add(art.hero, { x: 0.5, y: 0.5, level: 'up', sight: 6 });
    const look = () => [world.fog.at(1, 0, 'up'), colorAt(1.5, 0.5, 68), world.fog.at(1, 0), colorAt(1.5, 0.5)];
    return [false, true].map((acrossLevels) => world.fog.set({ enabled: true, acrossLevels }) && look());
  });
  assert.equal(result, [
    ['visible', 'trunk', 'unseen', FOG],
    ['visible', 'trunk', 'visible', 'grass'],
  ]);
});

test('fog does not tear where its edge crosses a cliff', async () => {
  const [foot, top] = await inMeadow(({ world, art, layer, picture }) => {
    layer.fill(-9, -9, 18, 9, art.grass.set({ cliff: 'rgb(0 160 0)' }), 48);
    world.fog.set({ enabled: true, lineOfSight: false });
    world.add(art.hero, { x: 0, y: 1, sight: 3, visible: false });
    const shown = picture();
    const green = (y, z) => (_, step) => T.pixel(shown, ...Object.values(world.toScreen(step / 2, y, z)))[1];
    return [green(0.05, 0), green(-0.05, 48)].map((sample) => Array.from({ length: 11 }, sample));
  });
  assert.equal([foot[0], top[0], foot[10], top[10]], [160, 160, 14, 14]);
  assert.ok(
    foot.every((green, index) => Math.abs(green - top[index]) < 25),
    `${foot} ${top}`,
  );
});

test('still fog redraws nothing, and moving fog matches a fresh picture', async () => {
  const result = await inMeadow(async ({ world, art, picture, differences, meadow }) => {
    world.fog.enabled = true;
    world.add(art.house, { x: 3, y: -2 });
    const hero = world.add(art.hero, { x: -3, sight: 4 });
    for (let frame = 0; frame < 40; frame++) hero.set({ x: hero.x + 0.13 }) && world.render();
    const walked = picture();
    world.step(1);
    world.render();
    const fresh = await meadow({ ground: false });
    fresh.world.restore(world.save());
    return [world.stats.redrawn, differences(walked, fresh.picture()).length];
  });
  assert.equal(result, [0, 0]);
});

test.run();

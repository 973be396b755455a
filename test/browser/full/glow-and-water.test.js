import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inPage } from '../../support/browser.js';
import { assertAtLeast, assertAtMost } from '../../support/expect.js';
import { layer, png, properties, tag, tileset, tmx } from '../../support/tiled-maps.js';
import { town } from '../../support/town-tiles.js';

const YELLOW = [240, 240, 0];
const SCENES = Number(process.env.ISORELIEF_SCENES ?? 2);

/** Runs `script({ scene, world, lantern, mask })` at night. The top 4 rows of a lantern, 8×16, are yellow. */
function atNight(script, options) {
  const run = `async () => {
    const scene = (await T.scene({ light: true, shadows: true, size: [240, 200] })).floor();
    scene.world.time = 23;
    const lantern = (options) => scene.art(8, 16, (x, y) => (y < 4 ? 'yellow' : 'blue'), options);
    const mask = (width = 8, height = 16) => T.paint(width, height, (context) => {
      context.fillStyle = '#fff';
      context.fillRect(0, 0, width, 4);
    });
    const count = (color = 'yellow') => scene.shot().count(color);
    return (${script})({ scene, world: scene.world, lantern, mask, count });
  }`;
  return inPage(run, undefined, options);
}

test('glow is given as true, a mask or colours, and keeps those pixels exact at night', async () => {
  const counts = await atNight(({ world, lantern, mask, count }) =>
    [undefined, false, true, mask(), ['rgb(240 240 0)'], ['#e0e000']].map((glow) => {
      const entity = world.add(lantern({ glow }));
      const found = [count(), count('blue'), entity.glow];
      entity.remove();
      return found.join();
    }),
  );
  assert.equal(counts, ['0,0,0', '0,0,0', '32,96,1', '32,0,1', '32,0,1', '0,0,1']);
});

test('it goes with mirrored, scaled and composed art, clips, tiles and textures, and can be set later', async () => {
  const counts = await atNight(({ scene, world, lantern, mask, count }) => {
    const lit = lantern({ glow: mask() });
    const shown = (art, options) => {
      const entity = world.add(art, options);
      const found = count();
      entity.remove();
      return found;
    };
    const cover = scene.cardArt(4, 16, 'yellow');
    const found = {
      mirrored: shown(lit, { mirror: true }),
      scaled: shown(lit, { scale: 2 }),
      turned: shown(lit, { rotation: 90 }),
      composed: shown(
        world.compose([
          { art: lit, x: -20 },
          { art: lit, mirror: true },
          { art: cover, x: 2 },
        ]),
      ),
      clip: shown(world.clip([lantern(), lantern()], { glow: mask() })),
      later: shown(lantern().set({ glow: mask() })),
      tolerant: shown(lantern({ glow: ['#e0e000'], colorTolerance: 16 })),
    };
    scene.ground.set(0, 0, scene.tileArt('yellow', { glow: true })).set(1, 0, scene.ground.get(0, 0));
    found.tiles = count();
    world.addTileLayer('lid').set(1, 0, scene.tileArt('red'));
    found.covered = count();
    const texture = T.paint(32, 32, (context) => {
      context.fillStyle = 'rgb(240 240 0)';
      context.fillRect(0, 0, 32, 32);
    });
    scene.ground.set(0, 0, world.tileFromTexture(texture, { glow: mask(32, 32) }));
    return { ...found, texture: count() > 64 && count() <= 128 };
  });
  const entities = { mirrored: 32, scaled: 128, turned: 32, composed: 48, clip: 32, later: 32, tolerant: 32 };
  assert.equal(counts, { ...entities, tiles: 2048, covered: 1024, texture: true });
});

test("entity.glow switches its art's glow, or lights all of art that has none, and null restores the default", async () => {
  const counts = await atNight(({ world, lantern, mask, count }) => {
    const entity = world.add(lantern({ glow: mask() }));
    const steps = [{ glow: 0 }, { glow: 1 }, { art: lantern() }, { glow: null }];
    return steps.map((step) => entity.set(step) && [count(), count('blue'), entity.glow].join());
  });
  assert.equal(counts, ['0,0,0', '32,0,1', '32,96,1', '0,0,0']);
});

test('what glows is picked as ever, and its halo is not', async () => {
  const hits = await atNight(({ world, lantern }) => {
    const entity = world.add(lantern({ glow: true }));
    world.render();
    const { x, y } = world.toScreen(0, 0, 8);
    return [0, 10].map((offset) => world.pick(x + offset, y)).map((hit) => [hit.entity === entity, hit.level]);
  });
  assert.equal(hits, [
    [true, 'ground'],
    [false, 'ground'],
  ]);
});

test('shadows do not dim it, there is no halo by day, and what is in front or fog hides glow and halo', async () => {
  const result = await atNight(({ scene, world, lantern, count }) => {
    const entity = world.add(lantern({ glow: true }));
    const changed = () => {
      const lit = scene.shot();
      entity.glow = 0;
      const changes = scene.shot().changesFrom(lit).length;
      entity.glow = 1;
      return changes;
    };
    const found = { halo: changed() > 1000 };
    for (const cover of [
      { x: 1, y: 1, z: 0, width: 100, height: 100 },
      { x: [0.5, 3], y: [0.5, 3], z: [0, 120] },
    ]) {
      const wall = scene.place(cover, 'red');
      found[cover.width ? 'card' : 'box'] = changed();
      wall.remove();
    }
    world.fog.enabled = true;
    found.fog = changed();
    world.fog.enabled = false;
    Object.assign(world, { time: 12 }).weather.clouds = 1;
    return { ...found, day: [changed(), count()] };
  });
  assert.equal(result, { halo: true, card: 0, box: 0, fog: 0, day: [128, 32] });
});

test("the kit's windows come on one house at a time at dusk, its fire always glows, and its water mirrors", async () => {
  const { lit, fire, mirrored } = await inPage(async () => {
    const scene = await T.scene({ light: true, size: [900, 300] });
    const { world } = scene;
    const kit = IsoRelief.starterKit(world);
    const differs = (change, undo) => {
      const before = scene.shot();
      change();
      const changes = scene.shot().changesFrom(before).length;
      undo();
      return changes;
    };
    const glows = (entity) =>
      differs(
        () => entity.set({ glow: 0 }),
        () => entity.set({ glow: null }),
      ) > 0;
    const houses = [-5, -3, -1, 1, 3, 5].map((x) => world.add(kit.cottage, { x, y: -x }));
    const lit = [12, 17.4, 17.6, 17.8, 18, 18.3, 22].map(
      (time) => Object.assign(world, { time }) && houses.filter(glows).length,
    );
    world.time = 17;
    const fire = glows(world.add(kit.campfire, { x: 3, y: 3 }));
    scene.ground.fill(-8, -8, 16, 16, kit.water);
    const mirrored = differs(
      () => kit.water.frames[0].set({ reflects: 0 }),
      () => {},
    );
    return { lit, fire, mirrored };
  });
  assert.equal([lit[0], lit.at(-1), fire], [0, 6, true]);
  assert.ok(
    lit.some((count) => count > 0 && count < 6),
    `${lit}`,
  );
  assertAtLeast(mirrored, 10_000, 'the pixels of reflection');
});

for (const projection of ['isometric', 'topdown']) {
  test(`reflections are those that rays find, in water at zero and below it: ${projection}`, async () => {
    for (const level of [0, -20]) {
      const seeds = Array.from({ length: SCENES }, (_, index) => index + 1 - level);
      const { mirrored, right } = await inPage(
        async (options) => (await import('/test/browser/full/reflection-rays-page.js')).compareReflections(options),
        { seeds, projection, level },
      );
      if (process.env.ISORELIEF_SCENES) console.log(projection, level, mirrored, (right / mirrored).toFixed(4));
      assertAtLeast(mirrored, 2000 * SCENES, 'the pixels of reflection');
      assertAtLeast(right / mirrored, 0.99, `the share that is right at ${level}`);
    }
  });
}

test('a reflection is cut by the shore and by what floats, shows a bank, and hides what fog hides', async () => {
  const result = await inPage(async () => {
    const scene = (await T.scene({ projection: 'topdown', size: [240, 300] })).floor();
    const { world, ground } = scene;
    const water = scene.tileArt('blue', { reflects: 1 });
    const pole = scene.walker('red', { x: 0.5, y: 0, height: 100, character: false });
    const mirrored = () => scene.shot().count('red') - 1600;
    ground.fill(-2, 0, 4, 2, water);
    const found = { shore: mirrored() };
    world.addTileLayer('lily').set(0, 1, scene.tileArt('green'));
    found.lily = mirrored();
    // A second pool, lower than the first.
    ground.fill(-2, 3, 4, 1, water, -8);
    found.lower = mirrored();
    found.bank = scene.shot().nameAt(-1, 3.1, -8) !== 'blue' && scene.shot().nameAt(-1, 3.4, -8) === 'blue';
    pole.set({ y: -1.5 });
    world.fog.set({ enabled: true, color: '#000' });
    world.add(scene.cardArt(2, 2, 'green'), { x: 0.5, y: 1.2, sight: 1.3 });
    world.step(1);
    return { ...found, fog: scene.shot().count('red') };
  });
  assert.equal(result, { shore: 16 * 64, lily: 16 * 32, lower: 16 * 32 + 16 * 4, bank: true, fog: 0 });
});

test('a lamp glints in water at night, but not by day, nor once it is put out or removed', async () => {
  const glints = await atNight(({ scene, world }) => {
    scene.ground.fill(-4, -4, 8, 8, scene.tileArt([0, 0, 0], { reflects: 1 }));
    const lamp = world.addLamp({ x: 0, y: 0 });
    const glints = (time) => Object.assign(world, { time }) && scene.shot().at(0, 0, -32)[0] > 0;
    const found = [
      glints(23),
      glints(12),
      lamp.set({ intensity: 0 }) && glints(23),
      lamp.set({ intensity: 1 }) && glints(23),
    ];
    lamp.remove();
    return [...found, glints(23)];
  });
  assert.equal(glints, [true, false, false, true, false]);
});

test('what adds its light is mirrored as light, and a layer that multiplies leaves a reflection under it', async () => {
  const colors = await inPage(async () => {
    const scene = (await T.scene({ projection: 'topdown' })).floor();
    scene.ground.fill(-2, 0, 4, 4, scene.tileArt('blue', { reflects: 1 }));
    const spell = scene.walker('red', { x: 0.5, y: 0, blend: 'add' });
    const added = scene.shot().at(0.5, 0.5);
    spell.blend = 'normal';
    Object.assign(scene.world.addTileLayer('veil'), { blend: 'multiply' }).set(0, 0, scene.tileArt('white'));
    return [added, scene.shot().at(0.5, 0.5)];
  });
  assert.equal(colors, [
    [240, 0, 240, 255],
    [240, 0, 0, 255],
  ]);
});

test("clouds share scenery's one tone, drift with the wind, and are saved with entity.glow", async () => {
  const result = await inPage(async () => {
    const scene = await T.sunlit({ x: 1, y: -0.5 }, { projection: 'topdown', centre: [4, 4] });
    const { world } = scene;
    const entity = scene.place({ x: [3, 5], y: [3, 5], z: [0, 40] }, 'grey');
    const unused = JSON.stringify(world.save());
    const tones = scene.shot().greys();
    world.weather.clouds = 0.5;
    const still = scene.shot();
    world.step(2);
    const found = {
      tones: `${still.greys().sort()}` === `${tones.sort()}`,
      calm: scene.shot().changesFrom(still).length,
    };
    world.wind.strength = 1;
    world.step(2);
    entity.glow = 0.25;
    const [moved, saved] = [scene.shot(), JSON.stringify(world.save())];
    world.restore(JSON.parse(unused));
    found.cleared = [world.weather.clouds, entity.glow];
    world.restore(JSON.parse(saved));
    found.restored = [world.weather.clouds, entity.glow, scene.shot().changesFrom(moved).length];
    return { ...found, drifts: moved.changesFrom(still).length > 1000, mentioned: /cloud|glow|materials/.test(unused) };
  });
  assert.equal(result, {
    tones: true,
    calm: 0,
    cleared: [0, 0],
    restored: [0.5, 0.25, 0],
    drifts: true,
    mentioned: false,
  });
});

test('composed art keeps its mask through a save, and art that differs only in its mask is told apart', async () => {
  const result = await atNight(({ world, lantern, mask, count }) => {
    const whole = world.compose([{ art: lantern() }], { glow: mask() });
    world.add(whole);
    const saved = JSON.stringify(world.save());
    world.entities[0].remove();
    whole.remove();
    world.restore(JSON.parse(saved));
    return [count(), lantern({ glow: mask() }).name !== lantern({ glow: T.paint(8, 16, () => {}) }).name];
  });
  assert.equal(result, [32, true]);
});

test('bad input gets an error that names it, and changes nothing', async () => {
  const { messages, options } = await atNight(async ({ world, lantern, mask }) => {
    const [art, other] = [lantern({ name: 'lantern' }), world.art(mask(4, 4))];
    const attempts = [
      () => art.set({ glow: mask(9, 16) }),
      () => lantern({ glow: ['#ff0', 'yelow'] }),
      () => lantern({ glow: 'yellow' }),
      () => lantern({ reflects: 2 }),
      () => lantern({ reflectMask: mask(8, 8) }),
      () => world.clip([art, other], { glow: mask() }),
      () => world.add(art).set({ glow: -1 }),
      () => world.weather.set({ clouds: '1' }),
    ];
    return { messages: await Promise.all(attempts.map(T.errorOf)), options: art.options };
  });
  const expected = [
    /lantern: glow: the mask must be the size of the image, 8×16, got 9×16/,
    /glow: each colour must be a CSS colour, got "yelow"/,
    /glow must be true, false, a mask image or an array of CSS colours/,
    /reflects must be a number from 0 to 1, got 2/,
    /reflectMask: the mask must be .* 8×16, got 8×8/,
    /clip: glow: the mask must be .* 4×4, got 8×16/,
    /glow must be a number from 0 to 1, got -1/,
    /clouds must be a number from 0 to 1/,
  ];
  for (const [index, pattern] of expected.entries()) assert.match(messages[index], pattern);
  assert.equal(options, { name: 'lantern' });
});

test("loaders take a mask's URL, and cut the mask of a whole sheet as they cut the sheet", async () => {
  const files = {
    'sheet.png': png(16, 8, () => [...YELLOW, 255]),
    'mask.png': png(16, 8, (x, y) => y < (x < 8 ? 1 : 3) && [255, 255, 255, 255]),
    'small.png': png(4, 4, () => [255, 255, 255, 255]),
  };
  const [counts, message] = await atNight(
    async ({ world, count }) => {
      const { frames } = await world.loadSheet('sheet.png', { grid: [8, 8], glow: 'mask.png' });
      const entity = world.add(await world.loadArt('sheet.png', { glow: 'mask.png' }));
      const counts = [entity.art, frames[0], frames[1]].map((art) => entity.set({ art }) && count());
      return [counts, await T.errorOf(() => world.loadSheet('sheet.png', { grid: [8, 8], glow: 'small.png' }))];
    },
    { files },
  );
  assert.equal(counts, [32, 8, 24]);
  assert.match(message, /sheet\.png.*glow: the mask must be the size of the sheet, 16×8, got 4×4/);
});

/** In the page: how many pixels of a.tmx have each colour at night, and then with no light. */
async function countInMap([colors, options]) {
  const world = await IsoRelief.loadTiled(T.canvas(), 'a.tmx', options);
  world.time = 23;
  return [true, false].map((visible) => {
    world.layers.light.visible = visible;
    const words = new Uint32Array(T.pixels(world.snapshot()).data.buffer);
    return colors.map(
      ([red, green, blue]) =>
        words.filter((word) => word === (red | (green << 8) | (blue << 16)) + 255 * 2 ** 24).length,
    );
  });
}

test('Tiled properties make tiles and objects glow, and water mirror', async () => {
  const [RED, BLUE] = [
    [255, 0, 0],
    [0, 0, 255],
  ];
  const tile = (id, values) => tag('tile', { id }, properties(values));
  const files = {
    'set.png': png(96, 32, (x, y) => [...[BLUE, y < 8 ? YELLOW : [9, 9, 9], RED][x >> 5], 255]),
    'a.tmx': tmx(
      {},
      tileset('set', [32, 32], {}, tile(0, { reflects: 1 }), tile(1, { glow: '#123, rgb(240, 240, 0)' })),
      layer('ground', (x, y) => (x || y ? 1 : 2)),
      tag(
        'objectgroup',
        { name: 'things' },
        tag('object', { id: 1, gid: 3, x: 128, y: 128, width: 32, height: 32 }, properties({ glow: true })),
      ),
    ),
  };
  const [night, day] = await inPage(countInMap, [[YELLOW, RED], {}], { files });
  assert.equal([night[0], day], [256, [256, 2048]]);
  assertAtLeast(night[1], 1024, 'the red pixels at night');
});

test("a map's things glow where their tiles do", async () => {
  const files = town();
  const result = await inPage(
    async () => {
      const open = async (glow) => {
        const world = await IsoRelief.loadTiled(T.canvas(), 'a.tmx', { properties: { World: { glow } } });
        return world.map.things.map((thing) => thing.glow);
      };
      return [await open(true), await open(undefined)];
    },
    undefined,
    { files },
  );
  assertAtLeast(Math.max(...result[0]), 1);
  assertAtMost(Math.max(...result[1]), 0);
});

test.run();

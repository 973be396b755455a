import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { GRASS } from '../browser/meadow.js';
import { inMeadow } from '../browser/with-meadow.js';

/** What `inspect` finds on a meadow's canvas of 100×100. */
const UNHARMED = { post: [42, 18, 16, 32], others: 0 };
const SLOW = { timeout: 180 };

test('a scene at each far corner of the world is drawn and picked as at the origin', async () => {
  const differences = await inMeadow(async () => {
    const { makeArt } = await import('/test/browser/random/art.js');
    const { difference } = await import('/test/browser/random/difference.js');
    const sceneAt = async (options, zoom, x, y) => {
      const world = await IsoRelief.createWorld(T.canvas(200, 150), options);
      const { tiles, things } = makeArt(world);
      const ground = world.addTileLayer('ground').fill(x - 4, y - 4, 8, 8, tiles[0]);
      for (const [index, tile] of tiles.entries()) ground.set(x - 4 + index, y + 1, tile, 4 * index);
      for (const [index, art] of things.entries()) world.add(art, { x: x - 2 + (index % 4), y: y - 2 + index / 4 });
      world.addLamp({ x, y });
      world.time = 18.25;
      world.camera.set({ x, y, zoom });
      world.render();
      const hit = world.pick(100, 80);
      return { canvas: world.canvas, hit: `${[hit.x - x, hit.y - y, hit.z].map((value) => value.toFixed(3))}` };
    };
    const differences = [];
    for (const [options, zoom] of [
      [{}, 1],
      [{ projection: 'topdown' }, 0.5],
    ]) {
      const home = await sceneAt(options, zoom, 0, 0);
      for (const [x, y] of [
        [1, 1],
        [1, -1],
        [-1, 1],
        [-1, -1],
      ]) {
        const far = await sceneAt(options, zoom, x * 99_996, y * 99_996);
        differences.push(difference(home.canvas, far.canvas) ?? (home.hit === far.hit ? null : [home.hit, far.hit]));
      }
    }
    return differences;
  });
  assert.equal(differences, Array(8).fill(null));
});

test('at the greatest height and depth, things still stand on their ground and are picked there', async () => {
  const seen = await inMeadow(async () => {
    const { world, grass } = await meadow(T.canvas(100, 100));
    return [4096 - 32, -4096].map((z) => {
      world.tileLayer('ground').fill(-140, -140, 280, 280, null).fill(-4, -4, 8, 8, grass, z);
      world.camera.set({ x: -z / 32, y: -z / 32 });
      world.render();
      return [inspect(T.pixels(world.canvas)).post, world.pick(70, 50).z];
    });
  });
  assert.equal(seen, [
    [UNHARMED.post, 4064],
    [UNHARMED.post, -4096],
  ]);
});

test('art and a canvas of the greatest size are drawn to their ends', async () => {
  const [wide, tall] = await inMeadow(async () => {
    const seen = [];
    for (const [width, height] of [
      [4096, 4],
      [4, 4096],
    ]) {
      const { world, post } = await meadow(T.canvas(2 * width, 2 * height), {
        background: `rgb(${GRASS.slice(0, 3)})`,
      });
      post.art = world.art(filled(width, height, RED));
      world.render();
      seen.push(inspect(T.pixels(world.canvas)));
    }
    return seen;
  });
  assert.equal(
    [wide, tall],
    [
      { post: [2048, 0, 4096, 4], others: 0 },
      { post: [2, 0, 4, 4096], others: 0 },
    ],
  );
});

test('just past a limit comes a refusal that names it, with no memory spent, and the world goes on', async () => {
  const { messages, grew, picture } = await inMeadow(async () => {
    const canvas = T.canvas(100, 100);
    const { world, post, grass } = await meadow(canvas);
    const ground = world.tileLayer('ground');
    for (let level = 1; level < 64; level++) world.addLevel(`${level}`);
    world.add(grass, { x: 600 });
    world.render();
    const before = world.stats.memoryBytes;
    const attempts = {
      '-100000 to 100000, got 100000.5': () => post.set({ x: 100_000.5 }),
      'a cell must be.*100000': () => ground.set(0, -100_001, grass),
      '-4096 to 4096, got 4097': () => ground.set(0, 0, grass, 4097),
      '4096 px a side, got 4097×1': () => world.art(filled(4097, 1, RED)),
      'At scale 64: art may be 4096': () => post.set({ art: world.art(filled(1, 65, RED)), scale: 64 }),
      '1024 MB of memory': () => ground.fill(0, 0, 50_000, 50_000, grass),
      '64 levels': () => world.addLevel('attic'),
      'zoom must be a number from 0.0625 to 64': () => world.camera.set({ zoom: 0.06 }),
      'A snapshot may be 16384': () => world.snapshot(),
      'The canvas is 8193×100.*8192': () => {
        canvas.style.width = '8193px';
        try {
          world.render();
        } finally {
          canvas.style.width = '100px';
        }
      },
    };
    const messages = [];
    for (const [pattern, attempt] of Object.entries(attempts)) messages.push([pattern, await T.errorOf(attempt)]);
    world.render();
    // A snapshot makes room for its own picture first.
    return { messages, grew: world.stats.memoryBytes - before > 4 << 20, picture: inspect(T.pixels(canvas)) };
  });
  for (const [pattern, message] of messages) assert.match(`${message}`, new RegExp(pattern));
  assert.equal([grew, picture], [false, UNHARMED]);
});

test('a canvas too large for a dense screen is drawn less finely', async () => {
  const sizes = await inMeadow(async () => {
    const { world } = await meadow(T.canvas(4096, 4), { pixelRatio: 3 });
    return [world.canvas.width, world.canvas.height, world.pick(2048, 1).entity.name];
  });
  assert.equal(sizes, [8192, 8, 'post']);
});

test('a world holds a million entities, and no more until one is removed', async () => {
  const [refusal, picture] = await inMeadow(
    async () => {
      const { world, post } = await meadow(T.canvas(100, 100));
      for (let count = 1; count < 1e6; count++) world.add(post.art, { x: 100 + (count % 1000), y: count / 1000 });
      const refusal = await T.errorOf(() => world.add(post.art));
      post.remove();
      world.add(post.art);
      world.render();
      return [refusal, inspect(T.pixels(world.canvas))];
    },
    null,
    SLOW,
  );
  assert.match(refusal, /1000000 entities/);
  assert.equal(picture, UNHARMED);
});

test('a view of too many tiles is refused, and zooming in brings the picture back', async () => {
  const [refusal, pixel] = await inMeadow(
    async () => {
      const world = await IsoRelief.createWorld(T.canvas(400, 400), { projection: 'topdown', tile: [2, 2] });
      world.addTileLayer('ground').fill(-2048, -2048, 4096, 4096, world.art(filled(2, 2, GRASS)));
      world.camera.zoom = 1 / 16;
      const refusal = await T.errorOf(() => world.render());
      world.camera.zoom = 8;
      world.render();
      return [refusal, T.pixel(world.canvas, 9, 9)];
    },
    null,
    SLOW,
  );
  assert.match(refusal, /3000000 tiles. Zoom in/);
  assert.equal(pixel, GRASS);
});

test('a frame that would outgrow memory is refused, and the next is whole', async () => {
  const { refusals, picture } = await inMeadow(
    async () => {
      const canvas = T.canvas(2000, 2000);
      const { world, post } = await meadow(canvas, { tile: [4, 2] });
      const refusal = () => Promise.all([() => world.render(), () => world.pick(9, 9)].map(T.errorOf));
      world.fog.enabled = true;
      world.camera.zoom = 1 / 16;
      const refusals = await refusal();
      world.fog.enabled = false;
      world.camera.zoom = 1;
      const sheet = world.art(filled(2000, 2000, RED), { anchor: [1000, 1000] });
      const pile = Array.from({ length: 150_000 }, () => world.add(sheet));
      refusals.push(await T.errorOf(() => world.render()));
      for (const entity of pile) entity.remove();
      Object.assign(canvas.style, { width: '100px', height: '100px' });
      world.render();
      return { refusals, picture: [inspect(T.pixels(canvas)), world.pick(50, 40).entity === post] };
    },
    null,
    SLOW,
  );
  for (const refusal of refusals) assert.match(`${refusal}`, /needs too much memory/);
  assert.equal(picture, [UNHARMED, true]);
});

test.run();

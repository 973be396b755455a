import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inMeadow } from './with-meadow.js';

test('toScreen and the picture agree on where the camera puts a point, in both projections', async () => {
  const seen = await inMeadow(async () => {
    const seen = [];
    for (const projection of ['isometric', 'topdown']) {
      const canvas = T.canvas(400, 300);
      const { world, post } = await meadow(canvas, { projection, pixelRatio: 2 });
      world.camera.set({ x: 10, y: -3, zoom: 2 });
      post.set({ x: 11.5, y: -2.5, lift: 10 });
      world.render();
      seen.push([
        world.toScreen(10, -3),
        world.toScreen(11.5, -2.5, 10),
        inspect(T.pixels(canvas)).post,
        post.screenBounds,
      ]);
    }
    return seen;
  });
  const expected = (x, y) => [
    { x: 200, y: 150 },
    { x, y },
    [2 * x - 32, 2 * y - 128, 64, 128],
    { x: x - 16, y: y - 64, width: 32, height: 64 },
  ];
  assert.equal(seen, [expected(264, 194), expected(296, 162)]);
});

test('a followed entity stands still on the canvas at any zoom, until it is removed', async () => {
  const { places, after } = await inMeadow(async () => {
    const canvas = T.canvas(121, 141);
    const { world, post } = await meadow(canvas);
    world.camera.follow(post);
    const places = [1, 1.5, 2].map((zoom) => {
      world.camera.zoom = zoom;
      const seen = new Set();
      for (let frame = 0; frame < 20; frame++) {
        post.set({ x: post.x + 0.037, y: post.y - 0.011, lift: frame * 0.3 });
        world.render();
        seen.add(`${inspect(T.pixels(canvas)).post}`);
      }
      return [...seen];
    });
    post.remove();
    world.render();
    return { places, after: [world.camera.following, await T.errorOf(() => world.camera.follow({ x: 1, y: 1 }))] };
  });
  assert.equal(
    places.map((seen) => seen.length),
    [1, 1, 1],
    JSON.stringify(places),
  );
  assert.is(after[0], null);
  assert.match(after[1], /must be an entity/);
});

test('bounds hold the centre, whether it is assigned or following', async () => {
  const centres = await inMeadow(async () => {
    const { world, post } = await meadow(T.canvas());
    const { camera } = world;
    return [
      () => camera.set({ bounds: { x: 2, y: -5, width: 4, depth: 3 } }),
      () => camera.set({ x: 30, y: -3 }),
      () => camera.follow(post.set({ x: 3, y: -20 })),
      () => camera.set({ bounds: null }),
    ].map((change) => {
      change();
      world.step(0);
      return [camera.x, camera.y];
    });
  });
  assert.equal(centres, [
    [2, -2],
    [6, -3],
    [3, -5],
    [3, -20],
  ]);
});

test('pick answers for the last frame, though the camera has moved since', async () => {
  const names = await inMeadow(async () => {
    const { world } = await meadow(T.canvas(400, 300));
    world.camera.x = 3;
    const before = world.pick(200, 130).entity?.name;
    world.render();
    return [before, world.pick(200, 130).entity, world.pick(-1, 130)];
  });
  assert.equal(names, ['post', null, null]);
});

test.run();

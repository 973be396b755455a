import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { GRASS, RED } from './meadow.js';
import { inMeadow, withMeadow } from './with-meadow.js';

const BLUE = [0, 0, 255, 255];

test('the background, backdrop, scene, overlay and own layers stack in that order, in canvas points', async () => {
  const seen = await inMeadow(async () => {
    const canvas = T.canvas(100, 100);
    const { world } = await meadow(canvas, { background: 'white', pixelRatio: 2 });
    const painter = (fillStyle, top) => (context) => Object.assign(context, { fillStyle }).fillRect(0, top, 100, 100);
    world.tileLayer('ground').clear();
    world.addLayer('own', painter('black', 45));
    world.on('draw', painter('lime', 40));
    world.on('backdrop', painter('blue', 10));
    world.render();
    return [19, 20, 36, 80, 90].map((y) => T.pixel(canvas, 100, y));
  });
  assert.equal(seen, [[255, 255, 255, 255], BLUE, RED, [0, 255, 0, 255], [0, 0, 0, 255]]);
});

test('a layer fades and hides, and the overlay leaves no trail', async () => {
  const [drawn, faded, hidden, moved, gone, sceneless] = await inMeadow(async () => {
    const canvas = T.canvas(100, 100);
    const { world } = await meadow(canvas, { background: 'blue' });
    const { overlay, scene } = world.layers;
    const off = world.on('draw', (context) => context.fillRect(world.toScreen(0, 0).x - 50, 0, 10, 10));
    return [
      () => {},
      () => overlay.set({ opacity: 0.5 }),
      () => overlay.set({ opacity: 1, visible: false }),
      () => world.camera.set({ x: -1 }) && overlay.set({ visible: true }),
      () => world.camera.set({ x: 0 }) && off(),
      () => scene.set({ visible: false }),
    ].map((change) => {
      change();
      world.render();
      return T.pixel(canvas, 5, 5);
    });
  });
  assert.equal([drawn, hidden, moved, gone, sceneless], [[0, 0, 0, 255], GRASS, GRASS, GRASS, BLUE]);
  assert.ok(Math.abs(faded[1] - GRASS[1] / 2) <= 1, `${faded}`);
});

test('whatever a handler draws is shown whole, as on a plain canvas, and is gone in the next frame', async () => {
  const wrong = await inMeadow(async () => {
    const { DRAWINGS } = await import('/test/browser/overlay-drawings.js');
    const wrong = [];
    for (const [pixelRatio, zoom] of [
      [1, 1],
      [2, 1],
      [1, 0.8],
    ]) {
      const canvas = T.canvas(320, 240);
      // With nothing in the scene, the page shows the layer alone.
      const world = await IsoRelief.createWorld(canvas, { pixelRatio });
      world.camera.zoom = zoom;
      let draw;
      world.on('draw', (context) => draw(context));
      for (const [name, drawing] of Object.entries(DRAWINGS)) {
        draw = drawing;
        world.render();
        const plain = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
        plain.scale(pixelRatio, pixelRatio);
        drawing(plain);
        const [actual, expected] = [T.pixels(canvas).data, T.pixels(plain.canvas).data];
        if (!expected.some(Boolean)) wrong.push(`${name} draws nothing`);
        if (actual.some((value, index) => value !== expected[index])) wrong.push(`${name} at ratio ${pixelRatio}`);
      }
      world.destroy();
    }
    return wrong;
  });
  assert.equal(wrong, []);
});

test('a translucent overlay that moves over a still scene leaves the picture of a first frame', async () => {
  const differences = await inMeadow(async () => {
    const { difference } = await import('/test/browser/random/difference.js');
    const differences = [];
    for (const options of [{}, { pixelRatio: 2 }, { pixelRatio: 1.25 }, { pixelRatio: 1.5, smoothing: true }]) {
      const canvases = [T.canvas(300, 200), T.canvas(300, 200)];
      for (const [index, canvas] of canvases.entries()) {
        const { world, post } = await meadow(canvas, options);
        let frame = index ? 5 : 0;
        world.on('draw', (context) => Object.assign(context, { fillStyle: '#fff8' }).fillRect(31 * frame, 70, 50, 20));
        for (; frame < 6; frame++) {
          post.x = frame / 10;
          world.weather.rain = frame === 2 ? 1 : 0;
          world.render();
        }
      }
      differences.push(difference(...canvases));
    }
    return differences.filter(Boolean);
  });
  assert.equal(differences, []);
});

test('a draw handler that throws halfway is reported once, and spoils no later frame', () =>
  withMeadow({}, async (page) => {
    const seen = await page.run(async () => {
      const canvas = T.canvas(100, 100);
      const { world } = await meadow(canvas, { pixelRatio: 2 });
      world.on('draw', (context) => context.fillRect(0, 0, 10, 10));
      world.on('draw', (context) => {
        context.save();
        context.translate(30, 30);
        context.save();
        context.clip(new Path2D());
        throw new Error('halfway');
      });
      for (let frame = 0; frame < 5; frame++) world.render();
      return inspect(T.pixels(canvas));
    });
    assert.equal(seen, { post: [84, 36, 32, 64], others: 400 });
    assert.match((await page.takeErrors()).join('|'), /^[^|]*halfway[^|]*$/);
  }));

test('a draw handler may change and question the world, but not draw a frame within the frame', async () => {
  const [picked, refusal] = await inMeadow(async () => {
    const { world, post } = await meadow(T.canvas(100, 100));
    let results;
    world.on('draw', () => {
      world.add(post.art, { x: 1 });
      results = [world.pick(50, 40).entity.name, T.errorOf(() => world.render())];
    });
    world.render();
    return Promise.all(results);
  });
  assert.is(picked, 'post');
  assert.match(refusal, /outside the handlers that draw/);
});

test.run();

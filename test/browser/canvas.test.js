import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inspect } from './meadow.js';
import { inMeadow, withMeadow } from './with-meadow.js';

const LAYOUTS = [
  '<canvas></canvas>',
  '<canvas width=201 height=77></canvas>',
  '<canvas style="width: 100%"></canvas>',
  '<canvas style="height: 90px"></canvas>',
  '<canvas width=900 height=300 style="max-width: 100%"></canvas>',
  '<canvas style="padding: 7px 11px; border: 3px solid"></canvas>',
  '<canvas style="padding: 20px; border: 3px solid; box-sizing: border-box; width: 246px"></canvas>',
  '<canvas class=fixed style="width: 50%"></canvas>',
  '<canvas style="width: 50%; aspect-ratio: 1.25"></canvas>',
  '<div style="display: flex"><canvas style="flex: 1"></canvas><p style="width: 60px"></div>',
  '<div style="display: flex; height: 120px"><canvas></canvas></div>',
  '<div style="display: flex; flex-direction: column; height: 300px"><canvas style="flex: 1"></canvas></div>',
  '<div style="display: grid"><canvas style="width: 100%; height: 100%"></canvas></div>',
  '<div style="float: left"><canvas style="width: 100%"></canvas></div>',
];

test('at twice the pixels, a canvas keeps the layout of a plain one, and is filled sharply', async () => {
  const html = '<style>.fixed { aspect-ratio: 400 / 300 }</style>';
  const results = await inMeadow(
    async (layouts) => {
      const results = [];
      for (const innerHTML of layouts) {
        const [plain, used] = [0, 1].map(() => Object.assign(document.createElement('section'), { innerHTML }));
        const canvas = used.querySelector('canvas');
        const sizeIn = (box) => ['clientWidth', 'clientHeight'].map((key) => box.querySelector('canvas')[key]);
        // Made before it is in the page, as a framework would.
        const { world } = await meadow(canvas);
        document.body.append(plain, used);
        for (const width of ['400px', '520px']) {
          plain.style.width = used.style.width = width;
          for (let frame = 0; frame < 3; frame++) world.render();
          const { x, y } = world.toScreen(0, 0);
          const picture = { ...inspect(T.pixels(canvas)), size: sizeIn(used) };
          results.push([
            innerHTML,
            picture,
            { post: [2 * x - 16, 2 * y - 64, 32, 64].map(Math.round), others: 0, size: sizeIn(plain) },
          ]);
        }
        for (const box of [plain, used]) box.remove();
      }
      return results;
    },
    LAYOUTS,
    { html, pixelRatio: 2, viewport: [600, 900] },
  );
  for (const [layout, actual, expected] of results) assert.equal(actual, expected, layout);
});

test('a canvas between whole pixels gets as many as it covers, so the screen shows no blur', () => {
  const html = `<div style="display: flex; width: 301px">
    <p style="flex: 0 0 100.4px"></p><canvas id=game style="flex: 0 0 100.4px; min-width: 0; height: 100px"></canvas></div>`;
  return withMeadow({ html }, async (page) => {
    const knowsSnapping = await page.run(async () => {
      await meadow(game);
      await T.frames(2);
      return 'devicePixelContentBoxSize' in ResizeObserverEntry.prototype;
    });
    assert.is(await page.run(() => game.width), knowsSnapping ? 101 : 100);
    if (knowsSnapping) assert.equal(inspect(await page.screenshot()).post.slice(2), [16, 32]);
  });
});

test('a canvas that is hidden and later shown, or resized, is redrawn with no loop running', async () => {
  const html =
    '<div id=box hidden style="width: 200px"><canvas id=game style="width: 100%; height: 100px"></canvas></div>';
  const seen = await inMeadow(
    async () => {
      await meadow(game);
      const seen = [];
      for (const change of [{ hidden: false }, { hidden: true }, { hidden: false, style: 'width: 360px' }]) {
        Object.assign(box, change);
        await T.frames(2);
        seen.push(inspect(T.pixels(game)));
      }
      return seen;
    },
    null,
    { html },
  );
  assert.equal(
    seen,
    [92, 92, 172].map((left) => ({ post: [left, 18, 16, 32], others: 0 })),
  );
});

test('a canvas follows its screen to another pixel ratio', () =>
  withMeadow({ html: '<canvas id=game></canvas>' }, async (page) => {
    await page.run(async () => void (await meadow(game)));
    for (const ratio of [2, 1.5, 1]) {
      // Chromium's emulation tells a page of a new ratio only along with a new size.
      await page.resize(500 * ratio, 600, ratio);
      await page.waitFor((ratio) => game.width === 300 * ratio, ratio);
      const { post, others } = await page.run(() => inspect(T.pixels(game)));
      assert.equal([...post.slice(2), others], [16 * ratio, 32 * ratio, 0]);
      assert.is(await page.run(() => game.clientWidth), 300);
    }
  }));

test('the picture comes back after a lost context, or after its canvas is given a size', async () => {
  const seen = await inMeadow(async () => {
    const canvas = document.body.appendChild(document.createElement('canvas'));
    const { world } = await meadow(canvas);
    const look = () => inspect(T.pixels(canvas));
    canvas.getContext('2d').clearRect(0, 0, 300, 150);
    canvas.dispatchEvent(new Event('contextrestored'));
    const seen = [look()];
    for (const width of [300, 100]) {
      canvas.width = width;
      world.render();
      seen.push(look());
    }
    return seen;
  });
  assert.equal(
    seen,
    [142, 142, 42].map((left) => ({ post: [left, 43, 16, 32], others: 0 })),
  );
});

test('tiles meet without a seam at any zoom and pixel ratio', async () => {
  const seams = await inMeadow(async () => {
    const seams = [];
    for (const options of [
      { pixelRatio: 1 },
      { pixelRatio: 1.25, smoothing: true },
      { tile: [51, 25] },
      { projection: 'topdown' },
    ]) {
      const canvas = T.canvas(61, 43);
      const { world, post } = await meadow(canvas, { background: '#f0f', ...options });
      post.remove();
      for (let zoom = 1 / 16; zoom < 64; zoom *= 1.19) {
        world.camera.set({ zoom, x: zoom % 0.7, y: -zoom % 0.3 });
        world.render();
        const { data } = T.pixels(canvas);
        // A browser's smoothing may round a level either way.
        if (data.some((value, index) => Math.abs(value - GRASS[index % 4]) > 1)) seams.push([options, zoom]);
      }
    }
    return seams;
  });
  assert.equal(seams, []);
});

test('a slow scroll slides the picture by whole pixels, without shimmer, at any zoom', async () => {
  const shimmering = await inMeadow(async () => {
    const canvas = T.canvas(120, 80);
    const { world } = await meadow(canvas, { projection: 'topdown' });
    const speckled = filled(32, 32, GRASS);
    for (let index = 0; index < speckled.data.length; index += 4) speckled.data[index] = (index * index) % 251;
    world.tileLayer('ground').fill(-40, -40, 80, 80, world.art(speckled));
    const shimmering = [];
    for (const zoom of [0.2, 0.37, 0.5, 0.75, 1, 1.1, 1.25, 1.5, 2, 2.5, 3.3]) {
      const rows = (frame, left) => {
        world.camera.set({ zoom, x: (frame * 7.1) / (32 * zoom) });
        world.render();
        return T.pixels(T.paint(60, 80, (context) => context.drawImage(canvas, -left, 0))).data;
      };
      const first = rows(0, 50);
      for (let frame = 1; frame < 5; frame++) {
        const wrong = rows(frame, 50 - 7 * frame).filter((value, index) => Math.abs(value - first[index]) > 16);
        if (wrong.length) shimmering.push([zoom, frame, wrong.length]);
      }
    }
    return shimmering;
  });
  assert.equal(shimmering, []);
});

test('several worlds share a page, and one outlives another', async () => {
  const seen = await inMeadow(async () => {
    const canvases = [0, 1, 2].map(() => T.canvas(100, 100));
    const [first, second, third] = await Promise.all(canvases.map((canvas) => meadow(canvas)));
    first.world.camera.zoom = 0.5;
    second.world.destroy();
    third.post.x = 0.5;
    const refusal = await T.errorOf(() => first.world.add(third.post.art));
    for (const { world } of [first, third]) world.render();
    return [refusal, ...canvases.map((canvas) => inspect(T.pixels(canvas)).post)];
  });
  assert.match(seen.shift(), /another world/);
  assert.equal(seen, [[46, 34, 8, 16], null, [58, 26, 16, 32]]);
});

test('two worlds made at once on one canvas, as in strict React, leave the second working', async () => {
  const seen = await inMeadow(
    async () => {
      // Either may be ready first.
      const [second, first] = [await meadow(game), await meadow(game)];
      first.world.camera.controls();
      first.world.destroy();
      second.world.render();
      await T.frames(2);
      return [game.clientWidth, game.clientHeight, inspect(T.pixels(game))];
    },
    null,
    { html: '<canvas id=game></canvas>', pixelRatio: 2 },
  );
  assert.equal(seen, [300, 150, { post: [284, 86, 32, 64], others: 0 }]);
});

test('an opaque background leaves no mark on a canvas, for its own world or a later one', async () => {
  const seen = await inMeadow(async () => {
    const seen = [];
    for (const canvas of [T.canvas(40, 30), new OffscreenCanvas(40, 30)]) {
      for (const zoom of [1, 1.5, 0.5]) {
        const look = (world) => {
          world.camera.zoom = zoom;
          world.render();
          return T.pixel(canvas, 20, 15);
        };
        const first = await IsoRelief.createWorld(canvas, { background: 'blue' });
        const own = [look(first), look(first.set({ background: null })), look(first.set({ background: '#f008' }))];
        look(first.set({ background: 'blue' }));
        first.destroy();
        const destroyed = T.pixel(canvas, 20, 15);
        const second = await IsoRelief.createWorld(canvas);
        seen.push([...own, destroyed, look(second)]);
        second.destroy();
      }
    }
    return seen;
  });
  const clear = [0, 0, 0, 0];
  assert.equal(seen, Array(6).fill([[0, 0, 255, 255], clear, [255, 0, 0, 136], clear, clear]));
});

test('what is not a free canvas is refused', async () => {
  const [notCanvas, taken] = await inMeadow(async () => {
    const canvas = T.canvas();
    canvas.getContext('bitmaprenderer');
    return [
      await T.errorOf(() => IsoRelief.createWorld('#game')),
      await T.errorOf(() => IsoRelief.createWorld(canvas)),
    ];
  });
  assert.match(notCanvas, /must be a canvas, got "#game"/);
  assert.match(taken, /context of another kind/);
});

test.run();

import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inMeadow, withMeadow } from './with-meadow.js';

test('the loop updates and then draws on each frame, starts over if started again, and stops', async () => {
  const log = await inMeadow(async () => {
    const { world } = await meadow(T.canvas());
    const log = [];
    world.on('draw', () => log.push('draw'));
    world.start(() => log.push('replaced'));
    world.start(() => log.push('update'));
    await T.frames(2);
    world.stop();
    await T.frames(3);
    return log;
  });
  assert.equal(log, ['update', 'draw', 'update', 'draw']);
});

test('time lost in a stall, or while stopped, is not replayed', async () => {
  const { steps, hours } = await inMeadow(async () => {
    const { world } = await meadow(T.canvas());
    // Frames at chosen times: the third comes an hour late.
    let pending;
    globalThis.requestAnimationFrame = (callback) => {
      pending = callback;
      return 1;
    };
    const steps = [];
    world.dayLength = 24;
    for (const times of [[500, 520, 3_600_000, 3_600_020], [9_000_000]]) {
      world.start((seconds) => steps.push(seconds));
      for (const time of times) pending(time);
      world.stop();
    }
    return { steps, hours: +world.time.toFixed(6) };
  });
  assert.equal(steps, [0, 0.02, 0.1, 0.02, 0]);
  assert.is(hours, 15.14);
});

test("each exception of a user's handler is reported once, and the other handlers and the loop go on", () =>
  withMeadow({}, async (page) => {
    await page.run(async () => {
      const { world } = await meadow(T.canvas());
      Object.assign(globalThis, { clicks: 0, draws: 0 });
      world.on('click', () => {
        throw new Error(`click ${clicks}`);
      });
      world.on('click', () => clicks++);
      world.on('draw', () => draws++);
      world.start(() => {
        throw new Error('update');
      });
    });
    await page.waitFor(() => draws > 3);
    await page.click(20, 20);
    await page.click(60, 60);
    await page.waitFor(() => clicks === 2);
    const errors = await page.takeErrors();
    assert.equal(
      errors.map((error) => error.match(/update|click \d/)[0]),
      ['update', 'click 0', 'click 1'],
    );
  }));

test('destroy leaves the canvas as it was found, and twice is harmless', () =>
  withMeadow({ html: '<canvas id=game style="touch-action: pan-y;"></canvas>', pixelRatio: 2 }, async (page) => {
    const before = await page.run(async () => {
      const before = [game.width, game.height, game.style.cssText];
      const { world } = await meadow(game);
      const calls = Object.assign(globalThis, { calls: 0 });
      const offs = [
        world.camera.controls(),
        ...['drag', 'click', 'draw'].map((name) => world.on(name, () => calls.calls++)),
      ];
      world.start(() => calls.calls++);
      for (const end of [() => world.destroy(), () => world.destroy(), () => world.stop(), ...offs]) end();
      return before;
    });
    await page.click(150, 60);
    await page.resize(700, 500);
    await page.run(() => T.frames(3));
    assert.equal(await page.run(() => [game.width, game.height, game.style.cssText]), before);
    assert.equal(await page.run(() => [calls, T.pixel(game, 150, 60)]), [0, [0, 0, 0, 0]]);
  }));

test('any use after destroy gets a clear error', async () => {
  const messages = await inMeadow(async () => {
    const { world, post, grass } = await meadow(T.canvas());
    const [layer, level] = [world.tileLayer('ground'), world.level()];
    const loading = T.errorOf(() => world.loadArt('/test/fixtures/tiled/sign.png'));
    world.destroy();
    const uses = [
      ...['render', 'start', 'snapshot', 'save', 'addLamp'].map((method) => () => world[method]()),
      ...['step', 'pick', 'toScreen', 'elevationAt'].map((method) => () => world[method](1, 1)),
      ...['camera', 'sun', 'layers', 'fog', 'wind', 'entities', 'time'].map((property) => () => world[property]),
      () => world.add(grass),
      () => world.art(filled(1, 1, RED)),
      () => world.on('click', () => {}),
      () => post.set({ lift: 4 }),
      () => Object.assign(post, { x: 4 }),
      () => post.z,
      () => layer.set(0, 0, grass),
      () => level.set({ visible: false }),
    ];
    return Promise.all([loading, ...uses.map(T.errorOf)]);
  });
  for (const message of messages) assert.match(`${message}`, /has been destroyed/);
});

test('a world may be destroyed from any of its handlers', () =>
  withMeadow({}, async (page) => {
    await page.run(async () => {
      globalThis.worlds = [];
      for (const name of ['click', 'hover', 'draw', 'backdrop', 'finish', 'update']) {
        const { world, post } = await meadow(T.canvas(80, 80));
        const destroy = () => world.destroy();
        post.art = world.clip([post.art], { loop: false });
        world.addLayer('own', () => {});
        if (name !== 'update') world.on(name, destroy);
        world.start(name === 'update' ? destroy : undefined);
        worlds.push(world);
      }
    });
    await page.click(40, 30);
    await page.click(40, 110);
    await page.waitFor(() => worlds.every((world) => world.destroyed));
  }));

test("a destroyed world's memory is collected, though its canvas, entities and art are still held", () =>
  withMeadow({}, async (page) => {
    await page.run(async () => {
      const { instantiate } = WebAssembly;
      WebAssembly.instantiate = async (module) => {
        const instance = await instantiate(module);
        globalThis.memory = new WeakRef(instance.exports.memory);
        return instance;
      };
      globalThis.held = await meadow(T.canvas());
      globalThis.engine = new WeakRef(held.world.camera);
      held.world.camera.controls();
      held.world.start();
      await T.frames(2);
      held.world.destroy();
    });
    await page.devtools('HeapProfiler.collectGarbage');
    assert.is(await page.run(() => !memory.deref()), true);
    await page.run(() => {
      globalThis.held = held.world;
    });
    await page.devtools('HeapProfiler.collectGarbage');
    assert.is(await page.run(() => !engine.deref()), true);
  }));

test.run();

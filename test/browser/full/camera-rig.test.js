import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { withPage } from '../../support/browser.js';
import { gives } from '../../support/motion.js';

test(
  'an eased camera lags by its seconds at any frame rate, rests, and keeps its lag through a save',
  gives({ lags: [1, 1, 1], restored: true, rests: true }, () => {
    const { world } = S;
    const { camera } = world;
    const hero = S.mover(0, 0);
    const lags = [1 / 144, 1 / 30, 0.1].map((seconds) => {
      camera.follow(hero, { ease: 0.5 });
      for (let time = 0; time < 6; time += seconds) {
        hero.x += 2 * seconds;
        world.step(seconds);
      }
      return +(hero.x - camera.x).toFixed(3);
    });
    const state = () => JSON.stringify([camera.x, camera.y, camera.followOptions]);
    const [saved, before] = [world.save(), state()];
    camera.follow(null);
    world.restore(saved);
    const restored = state() === before;
    world.step(9);
    const { x } = camera;
    world.step(1);
    return { lags, restored, rests: camera.x === x && Math.abs(x - hero.x) < 0.001 };
  }),
);

test(
  'within the dead zone the camera stands, and at its edge it is pushed',
  gives([[0, 0], [50, 30], true], () => {
    const { world } = S;
    const hero = S.mover(0, 0);
    world.camera.zoom = 2;
    world.camera.follow(hero, { deadzone: [100, 60] });
    hero.x = 0.3;
    world.render();
    const still = [world.camera.x, world.camera.y];
    hero.set({ x: 9, y: 4 });
    world.render();
    const { x, y } = world.toScreen(hero.x, hero.y);
    return [still, [x - 320, y - 240], world.camera.following === hero];
  }),
);

test(
  "with keepInside 'view', no corner of the canvas leaves the bounds, even in a shake",
  gives({ outside: 0, centred: [30, 30], saved: 'view' }, () => {
    const { world } = S;
    const { camera } = world;
    const hero = S.mover(0, 0);
    S.ground.fill(0, 0, 60, 60, S.grass);
    camera.set({ bounds: { x: 0, y: 0, width: 60, depth: 60 }, keepInside: 'view' });
    let outside = 0;
    for (const [index, zoom] of [1, 1.7, 3, 0.9].entries()) {
      camera.follow(index % 2 ? hero : null, { ease: 0.1 });
      camera.set({ zoom, x: -9, y: 99 }).shake(index > 1 ? 20 : 0, 1);
      for (let frame = 0; frame < 8; frame++) {
        world.step(0.1);
        for (const x of [1, 639]) for (const y of [1, 479]) outside += +!world.toGround(x, y);
      }
    }
    camera.zoom = 0.1;
    const save = world.save();
    camera.keepInside = 'centre';
    world.restore(save);
    return { outside, centred: [camera.x, camera.y], saved: camera.keepInside };
  }),
);

/** Runs in the page. Where the origin is on the canvas on each frame of a shake. */
async function shake() {
  const world = await IsoRelief.createWorld(T.canvas(100, 100));
  world.camera.shake(8, 0.5);
  return Array.from({ length: 32 }, () => {
    world.step(1 / 60);
    const { x, y } = world.toScreen(0, 0);
    return Math.hypot(x - 50, y - 50) + world.camera.x;
  });
}

test('a shake dies away within its size and time, and is still under reduced motion', () =>
  withPage({}, async (page) => {
    const offsets = await page.run(shake);
    assert.ok(Math.max(...offsets) > 4 && Math.max(...offsets) <= 8.5, `${offsets}`);
    assert.equal(offsets.slice(-3), [0, 0, 0]);
    await page.devtools('Emulation.setEmulatedMedia', {
      features: [{ name: 'prefers-reduced-motion', value: 'reduce' }],
    });
    assert.is(Math.max(...(await page.run(shake))), 0);
  }));

test.run();

// What lamps do only in the full build.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inPage, needsData } from '../../support/browser.js';
import { assertAtLeast, assertAtMost } from '../../support/expect.js';

test('a lamp of intensity 4 brightens the ground and a walker by day and by night, but not behind a wall', async () => {
  const looks = await inPage(async () => {
    const scene = (await T.scene({ light: true })).floor([60, 60, 60]);
    scene.walker([60, 60, 60], { x: -0.5, y: 0.2 });
    scene.place({ x: [1, 1.25], y: [-3, 0], z: [0, 40] }, 'red');
    const lamp = scene.world.addLamp({ y: -0.5, color: '#fff', lift: 16 });
    return [
      [12, 2],
      [12, 4],
      [0, 4],
    ].map(([time, intensity]) => {
      scene.world.time = time;
      const picture = lamp.set({ intensity }) && scene.shot();
      return [picture.at(0.2, 0.2), picture.at(-0.5, 0.2, 16), picture.at(2, -1)].map(([red]) => red);
    });
  });
  assert.equal(looks[0], [60, 60, 60]);
  for (const [ground, walker, behind] of looks.slice(1)) {
    assertAtLeast(ground, 150);
    assertAtLeast(walker, 120);
    assertAtMost(behind, 60);
  }
});

test('a walker casts from the lamp that gives most of his light, and not from one that is outshone', async () => {
  const darkened = await inPage(async () => {
    const scene = await T.indoors({ projection: 'topdown' });
    const [west, east] = [-2, 2].map((x) => scene.world.addLamp({ x, radius: 6, color: '#fff' }));
    const walker = scene.walker('white');
    return [
      [1, 0.1],
      [0.1, 1],
    ].map((intensities) => {
      [west.intensity, east.intensity] = intensities;
      const [without, within] = [false, true].map((visible) => walker.set({ visible }) && scene.shot());
      return [-1, 1].map((x) => within.at(x, 0)[0] < without.at(x, 0)[0]);
    });
  });
  assert.equal(darkened, [
    [false, true],
    [true, false],
  ]);
});

needsData(test)("Flare's cabin is one building to a torch and to the evening sun", async () => {
  const { front, gable, behind, slits } = await inPage(async () => {
    const world = await IsoRelief.loadTiled(T.canvas(800, 500), '/data/flare/frontier/frontier_outpost.tmx');
    world.camera.set({ x: 22, y: 35.5 });
    const shot = () => world.render() ?? T.pixels(world.canvas);
    const gainIn = (lit, unlit, [left, top, right, bottom]) => {
      let gain = 0;
      for (let y = top; y < bottom; y++)
        for (let x = left; x < right; x++) gain += T.pixel(lit, x, y)[0] - T.pixel(unlit, x, y)[0];
      return gain / (right - left) / (bottom - top);
    };
    world.time = 23;
    const night = shot();
    const lamp = world.addLamp({ x: 24.5, y: 38, radius: 5 });
    const beside = shot();
    const back = lamp.set({ x: 22, y: 36.5 }) && shot();
    world.time = 17;
    const evening = shot();
    world.layers.shadows.visible = false;
    const plain = shot();
    const isDark = (x, y) => T.pixel(evening, x, y)[1] < T.pixel(plain, x, y)[1];
    let slits = 0;
    for (let y = 200; y < 250; y++)
      for (let x = 375; x < 430; x++) slits += !isDark(x, y) && isDark(x, y - 2) && isDark(x, y + 2);
    const wall = [245, 250, 310, 280];
    return {
      front: gainIn(beside, night, wall),
      gable: gainIn(beside, night, [335, 250, 365, 275]),
      behind: gainIn(back, night, wall),
      slits,
    };
  });
  assert.equal([front, behind], [0, 0]);
  assertAtLeast(gable, 10);
  assertAtMost(slits, 5, 'the pixels of sunlight within the shadow');
});

test.run();

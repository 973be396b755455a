// Lamps by the hundred, at corners and on real art.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inPage, needsData } from '../support/browser.js';
import { assertAll, assertAtLeast, assertAtMost } from '../support/expect.js';

test('a torch shines after 613 street lamps in view', async () => {
  const [before, after] = await inPage(async () => {
    const scene = await T.indoors();
    for (let index = 0; index < 613; index++) scene.world.addLamp({ x: -3 - index / 613, y: 0, radius: 1 });
    const light = () => scene.shot().at(2, 0)[0];
    return [light(), scene.world.addLamp({ carrier: scene.walker('red', { x: 2, y: -0.5 }) }) && light()];
  });
  assert.is(before, 0);
  assertAtLeast(after, 200);
});

test('steady lamps add nothing to what scrolling redraws, and follow the ground and their level', async () => {
  const { redrawn, lights } = await inPage(async () => {
    const scene = await T.indoors({ size: [320, 240] });
    const { world } = scene;
    for (let x = -6; x < 12; x += 2) scene.place({ x: [x, x + 1], y: [2, 3], z: [0, 60] }, 'white');
    const scroll = () =>
      Array.from(
        { length: 40 },
        (_, step) => world.camera.set({ x: step / 5, y: 0 }) && (world.render() ?? world.stats.redrawn),
      ).slice(1);
    const unlit = scroll();
    for (let index = 0; index < 100; index++) world.addLamp({ x: (index % 20) - 5, y: index / 10 - 5, radius: 2 });
    const redrawn = [unlit, scroll()];
    for (const lamp of world.lamps) lamp.remove();
    world.addLamp({ x: 7.5, y: -0.5, radius: 2, lift: 8, color: '#fff' });
    const light = (z) => scene.shot().at(7.5, -0.5, z)[0] > 200;
    const lights = [light(0), scene.ground.fill(6, -2, 3, 3, scene.tileArt('white'), 64) && light(64)];
    return { redrawn, lights: [...lights, world.level('ground').set({ opacity: 0.5 }) && light(64)] };
  });
  assert.equal(redrawn[1], redrawn[0]);
  assert.equal(lights, [true, true, false]);
});

for (const projection of ['isometric', 'topdown']) {
  test(`${projection}: no light leaves a room whose walls meet only at their corners`, async () => {
    const leaks = await inPage(async (projection) => {
      const { caster, nearest } = await import('/test/support/rays.js');
      const scene = await T.indoors({ projection, size: [420, 320] });
      const sides = [
        [-3, -2],
        [2, 3],
      ];
      const walls = sides
        .flatMap((side) => [
          { x: side, y: [-2, 2] },
          { x: [-2, 2], y: side },
        ])
        .map((wall) => ({ ...wall, z: [0, 40] }));
      scene.placeAll(walls, () => 'white');
      const casters = walls.map((wall) => caster(wall, scene.projection));
      const origin = scene.world.toScreen(0, 0);
      const unlit = scene.shot();
      const lamp = scene.world.addLamp({ radius: 6, lift: 24, color: '#fff' });
      return [
        [0, 0],
        [1.5, 1.5],
        [-1.7, 1.2],
        [1.8, -1.8],
        [-1, -1.1],
        [0.3, 1.9],
      ].map(([x, y]) => {
        const lit = lamp.set({ x, y }) && scene.shot().changesFrom(unlit);
        const outside = lit.filter(([column, row]) => {
          const [across, down] = [column + 0.5 - origin.x, row + 0.5 - origin.y];
          const place = scene.projection.toTile(across, down + Math.max(0, nearest(casters, across, down).z));
          return Math.max(...place.map(Math.abs)) > 2.1;
        });
        return lit.length > 2000 ? outside.length : -1;
      });
    }, projection);
    assertAll(leaks, 0);
  });
}

needsData(test)(
  'a painted house has no lamplight on its roof from below, and that on its walls fades up to it',
  async () => {
    const found = await inPage(async () => {
      const scene = await T.scene({ light: true, centre: [-1, -1] });
      const { world } = scene;
      world.sun.set({ enabled: false, ambient: '#000' });
      const image = await createImageBitmap(
        await (await fetch('/data/sprites/unknown-horizons/stonehouse1.png')).blob(),
      );
      const white = T.paint(image.width, image.height, (context) => {
        context.drawImage(image, 0, 0);
        Object.assign(context, { globalCompositeOperation: 'source-in', fillStyle: '#fff' }).fillRect(0, 0, 999, 999);
      });
      world.add(world.art(white, { shape: 'box' }));
      const lamp = world.addLamp({ color: '#fff' });
      const { x, y } = world.toScreen(0, 0);
      return [
        [0, 0],
        [1.3, 0],
        [0, 1.3],
        [0.92, 0.92],
      ].map(([lampX, lampY]) => {
        const picture = lamp.set({ x: lampX, y: lampY }) && scene.shot();
        const at = (across, up) => picture.pixel(x + across, y - up)[0];
        const over = (rows, measure) =>
          Math.max(...rows.flatMap((up) => Array.from({ length: 61 }, (_, step) => measure(step - 30, up))));
        return {
          roof: over([55, 60, 65, 70], at),
          wall: over([0, 5], at),
          step: over([0, 10, 20, 30, 40], (across, up) => Math.abs(at(across, up) - at(across, up + 1))),
        };
      });
    });
    assertAll(
      found.map(({ roof }) => roof),
      0,
    );
    assertAtMost(Math.max(...found.map(({ step }) => step)), 30, `the greatest step, of ${JSON.stringify(found)},`);
    assertAtLeast(found[1].wall, 150);
  },
);

test.run();

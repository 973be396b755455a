// Picking, highlights and outlines.
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inPage, needsData } from '../support/browser.js';
import { assertAll, assertAtLeast, assertAtMost, assertNear } from '../support/expect.js';

test('a raised tile is picked on its top and on its wall', async () => {
  const [top, wall, nothing] = await inPage(async () => {
    const scene = await T.scene();
    scene.ground.fill(0, 0, 8, 8, scene.tileArt('grey')).set(5, 5, scene.tileArt('brown'), 32);
    scene.shot();
    const { x, y } = scene.world.toScreen(0, 0);
    return [scene.world.pick(x, y + 144), scene.world.pick(x + 16, y + 170), scene.world.pick(x, y - 8)];
  });
  assert.equal(top, { x: 5.5, y: 5.5, z: 32, level: 'ground', cell: { x: 5, y: 5 }, entity: null });
  assert.equal([wall.cell, wall.entity], [{ x: 5, y: 5 }, null]);
  assertNear(wall.z, 14, 0.5, 'the height on the wall');
  assertNear(wall.x, 6, 0.02, 'x on the wall');
  assert.is(nothing, null);
});

for (const projection of ['isometric', 'topdown']) {
  test(`${projection}: picking any visible point gives that point within a pixel, at any zoom and pixel ratio`, async () => {
    const view = fc.record({
      seed: fc.integer({ min: 1, max: 1000 }),
      zoom: fc.integer({ min: 30, max: 400 }).map((percent) => percent / 100),
      pixelRatio: fc.constantFrom(1, 1.25, 1.5, 2, 3),
      centre: fc.tuple(
        ...[0, 1].map(() => fc.integer({ min: 1500, max: 3000 }).map((thousandths) => thousandths / 1000)),
      ),
    });
    await fc.assert(
      fc.asyncProperty(view, async (options) => {
        const { tried, worst } = await inPage(pickAllOver, { projection, ...options });
        assertAtLeast(tried, 300, 'the number of points');
        assertAtMost(worst, 1, 'the greatest error, in pixels,');
      }),
      { seed: 3, numRuns: 12, endOnFailure: true, includeErrorInReport: true },
    );
  });
}

/** Errors are in pixels of art, or of the canvas where those are larger. */
async function pickAllOver({ seed, zoom, ...options }) {
  const { dice, randomShapes } = await import('/test/support/random-shapes.js');
  const { caster, nearest } = await import('/test/support/rays.js');
  const scene = (await T.scene({ size: [240, 180], ...options })).floor();
  const { world, projection } = scene;
  const shapes = randomShapes(seed, options.projection, { terrain: true });
  const placed = scene.placeAll(shapes, () => 'red');
  const casters = [...shapes, { x: [-8, 16], y: [-8, 16], z: [-1, 0] }].map((shape) => caster(shape, projection));
  world.camera.zoom = zoom;
  world.render();
  const origin = world.toScreen(0, 0);
  const pixel = Math.max(1, 1 / zoom);
  const roll = dice(seed);
  let [tried, worst] = [0, 0];
  for (let sample = 0; sample < 1000; sample++) {
    const [x, y] = [roll(0, 23_999) / 100, roll(0, 17_999) / 100];
    const hits = [
      [0, 0],
      [-1, -1],
      [1, -1],
      [-1, 1],
      [1, 1],
    ].map(([across, down]) =>
      nearest(casters, (x - origin.x) / zoom + 1.5 * across * pixel, (y - origin.y) / zoom + 1.5 * down * pixel),
    );
    const [{ index, face, screenX, screenY, z, count }] = hits;
    // At an outline, either side is right.
    if (!count || hits.some((hit) => hit.index !== index || hit.face !== face)) continue;
    const found = world.pick(x, y);
    const [across, down] = projection.toPixel(found.x, found.y);
    const error = Math.max(Math.abs(across - screenX), Math.abs(down - screenY - z), Math.abs(found.z - z));
    worst = Math.max(worst, found.entity === (placed[index] ?? null) ? error / pixel : 1000);
    tried++;
  }
  world.destroy();
  return { tried, worst };
}

test('picking a hill gives the place where a walker would stand under the pointer', async () => {
  const errors = await inPage(async () => {
    const scene = (await T.scene()).floor();
    const { world } = scene;
    const hill = world.add(scene.hillArt('green', { rough: 3 }));
    return [1, 2.5].flatMap((zoom) => {
      world.camera.zoom = zoom;
      world.render();
      return Array.from({ length: 100 }, (_, index) => {
        const [x, y] = scene.projection.toTile(-63.3 + 13.1 * (index % 10), -2.2 + 3.7 * Math.floor(index / 10));
        const z = world.elevationAt(x, y);
        const point = world.toScreen(x, y, z);
        const hit = world.pick(point.x, point.y);
        return hit.entity === hill ? Math.max(Math.abs(hit.z - z), 32 * Math.hypot(hit.x - x, hit.y - y)) : 1000;
      });
    });
  });
  assertAtMost(Math.max(...errors), 1, 'the greatest error');
});

test('an entity is picked by its exact pixels, mirrored too, unless it is not pickable', async () => {
  const { wrong, unpickable } = await inPage(async () => {
    const scene = (await T.scene()).floor();
    const { world } = scene;
    const entity = world.add(scene.art(21, 30, (x, y) => (x * x + y) % 5 < 2 && 'red'));
    let wrong = 0;
    for (const mirror of [false, true]) {
      const picture = entity.set({ mirror }) && scene.shot();
      for (let index = 0; index < 30 * 40; index++) {
        const [x, y] = [225.5 + (index % 30), 145.5 + Math.floor(index / 30)];
        wrong += (world.pick(x, y).entity === entity) !== (picture.pixel(x, y)[1] === 0);
      }
    }
    entity.set({ pickable: false, art: scene.cardArt(20, 30, 'red') });
    world.render();
    return { wrong, unpickable: world.pick(240, 170) };
  });
  assert.is(wrong, 0);
  assert.equal([unpickable.entity, unpickable.z], [null, 0]);
});

test('a highlight lies on a raised cell, a ramp and a hill, under a walker, unlit, until it is removed', async () => {
  const results = await inPage(async () => {
    const scene = (await T.scene({ light: true, shadows: true })).floor();
    const { world } = scene;
    world.time = 22;
    scene.ground.set(3, 0, scene.tileArt('brown'), 40);
    scene.ground.set(0, 3, scene.blockArt({ x: [0, 1], y: [0, 1], z: [0, 16], rises: '-y' }, 'brown'));
    world.add(scene.hillArt('green'), { x: -2, y: -2 });
    return [
      [3, 0],
      [0, 3],
      [-2, -2],
      [3, 3],
    ].map(([x, y]) => {
      const walker = scene.walker('blue', { x: x + 0.5, y: y + 0.5, width: 4 });
      const before = scene.shot();
      const highlight = world.highlight([{ x, y }], { color: '#f00000', opacity: 1 });
      const picture = scene.shot();
      const counts = { missed: 0, strayed: 0 };
      for (let index = 0; index < 480 * 360; index += 1) {
        const [px, py] = [(index % 480) + 0.5, Math.floor(index / 480) + 0.5];
        if (Math.abs(px - walker.screenBounds.x) > 40 || Math.abs(py - walker.screenBounds.y - 40) > 50) continue;
        const hit = world.pick(px, py);
        const onSurface = hit.entity !== walker && Math.abs(hit.z - world.elevationAt(hit.x, hit.y)) < 0.6;
        const inset = 0.5 - Math.max(Math.abs(hit.x - x - 0.5), Math.abs(hit.y - y - 0.5));
        const red = `${picture.pixel(px, py)}` === '240,0,0,255';
        counts.missed += onSurface && inset > 0.05 && !red;
        counts.strayed += red && (hit.entity === walker || inset < -0.05);
      }
      highlight.remove();
      const left = scene.shot().changesFrom(before).length;
      walker.remove();
      return { ...counts, left, shows: picture.count('red') > 800 };
    });
  });
  assertAll(results, { missed: 0, strayed: 0, left: 0, shows: true });
});

/** Highlights every cell round a hill, and counts the pixels of its near side that stay as they were. */
function gapsInHighlight(url) {
  return inPage(async (url) => {
    const scene = (await T.scene()).floor();
    const { world } = scene;
    const mound = (x, y) => Math.hypot((x - 128) / 128, (y - 80) / 80);
    const fading = (x, y) => mound(x, y) < 1 && [0, 200, 0, y < 80 ? 255 : 700 * (1 - mound(x, y))];
    world.add(url ? await world.loadArt(url, { shape: 'hill' }) : scene.art(256, 160, fading, { shape: 'hill' }));
    const cells = Array.from({ length: 400 }, (_, index) => ({ x: (index % 20) - 8, y: Math.floor(index / 20) - 8 }));
    world.highlight(cells, { color: '#f00000', opacity: 1 });
    const picture = scene.shot();
    let gaps = 0;
    for (let y = 160; y < 300; y++) for (let x = 90; x < 390; x++) gaps += picture.pixel(x, y)[1] > 2;
    return gaps;
  }, url);
}

test("a highlight has no gaps on a hill's translucent skirt", async () => {
  assert.is(await gapsInHighlight(), 0);
});

needsData(test)('a highlight has no gaps on the real mountain', async () => {
  assert.is(await gapsInHighlight('/data/sprites/unknown-horizons/mountain5x5.png'), 0);
});

test('an outline rings a selected entity, at night too, and goes behind what the entity goes behind', async () => {
  const counts = await inPage(async () => {
    const scene = (await T.scene({ light: true })).floor();
    scene.world.time = 23;
    const walker = scene.walker('red');
    const plain = scene.shot();
    const outlined = walker.set({ outline: '#f0f000' }) && scene.shot();
    const { x, y, width, height } = walker.screenBounds;
    const sides = [
      [x - 1, y + 20],
      [x + width, y + 20],
      [x + 8, y - 1],
      [x + 8, y + height],
    ];
    const covered = outlined
      .changesFrom(plain)
      .filter(([px, py]) => px >= x && px < x + width && py >= y && py < y + height).length;
    const wall = scene.place({ x: [0.25, 2], y: [0.25, 2], z: [0, 90] }, 'blue');
    const behindWall = wall.set({ x: 1, y: 1 }) && scene.shot().count('yellow');
    wall.remove();
    const left = walker.set({ outline: null }) && scene.shot().changesFrom(plain).length;
    return { sides: outlined.colorsOf(sides), covered, behindWall, left };
  });
  assert.equal(counts, { sides: ['240,240,0,255'], covered: 0, behindWall: 0, left: 0 });
});

test.run();

// Raised tiles, ramps, stairs and walls.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inPage } from '../support/browser.js';
import { assertAll, assertAtLeast, assertAtMost, assertNear } from '../support/expect.js';
import { RISES } from '../support/random-shapes.js';

const WHOLE = 16 * 40;

for (const projection of ['isometric', 'topdown']) {
  test(`${projection}: cliffs leave no holes in rough ground, at any zoom`, async () => {
    const holes = await inPage(async (projection) => {
      const { dice } = await import('/test/support/random-shapes.js');
      const scene = await T.scene({ projection, size: [240, 160], background: '#f00000' });
      const roll = dice(1);
      const cell = { x: [0, 1], y: [0, 1], z: [0, 12] };
      const arts = [scene.tileArt('grey'), scene.blockArt(cell, 'blue')];
      for (const rises of ['+x', '-x', '+y', '-y']) arts.push(scene.blockArt({ ...cell, rises }, 'green'));
      for (let y = -18; y < 20; y++) {
        for (let x = -18; x < 20; x++) scene.ground.set(x, y, arts[Math.max(0, roll(-4, 5))], roll(-30, 70));
      }
      return [1, 2, 0.5, 0.3].map((zoom) => {
        scene.world.camera.zoom = zoom;
        return scene.shot().count('red');
      });
    }, projection);
    assertAll(holes, 0);
  });

  test(`${projection}: a raised cell and a pit change no pixel outside their true outlines`, async () => {
    const strays = await inPage(async (projection) => {
      const { caster } = await import('/test/support/rays.js');
      const scene = (await T.scene({ projection })).floor();
      const flat = scene.shot();
      const origin = scene.world.toScreen(0, 0);
      return [20, -20].map((z) => {
        scene.ground.set(0, 0, scene.ground.get(1, 1), z);
        const outline = caster({ x: [0, 1], y: [0, 1], z: [-0.01, Math.max(z, 0)] }, scene.projection);
        const changes = scene.shot().changesFrom(flat);
        return [changes.length > 300, changes.filter(([x, y]) => !outline(x + 0.5 - origin.x, y + 0.5 - origin.y))];
      });
    }, projection);
    assertAll(strays, [true, []]);
  });

  test(`${projection}: a road climbs a ramp in each direction, and the walker on it is never cut`, async () => {
    const climbs = await inPage(
      async ([projection, directions]) => {
        const scene = await T.scene({ projection });
        const walker = scene.walker('red', { width: 24 });
        return directions.map((rises) => {
          const [axis, other, sign] = [rises[1], rises[1] === 'x' ? 'y' : 'x', rises[0] === '+' ? 1 : -1];
          const ramp = scene.blockArt({ x: [0, 1], y: [0, 1], z: [0, 12], rises }, 'brown');
          const flat = scene.tileArt('grey');
          for (let cell = 0; cell < 18; cell++) {
            const along = (cell % 6) - 2;
            const { x, y } = { [axis]: sign * along, [other]: Math.floor(cell / 6) - 1 };
            scene.ground.set(x, y, along === 0 || along === 1 ? ramp : flat, 12 * Math.max(0, Math.min(along, 2)));
          }
          const frames = Array.from({ length: 33 }, (_, step) => {
            const along = step / 8 - 1;
            walker.set({ [axis]: sign > 0 ? along : 1 - along, [other]: 0.5 });
            return { error: walker.z - 12 * Math.max(0, Math.min(along, 2)), shown: scene.shot().count('red') };
          });
          scene.ground.clear();
          return frames;
        });
      },
      [projection, RISES],
    );
    for (const [index, frames] of climbs.entries()) {
      for (const { error } of frames) assertNear(error, 0, 0.01, `on ${RISES[index]}, the error in height`);
      assertAll(
        frames.map(({ shown }) => shown),
        24 * 40,
        RISES[index],
      );
    }
  });

  test(`${projection}: tiles made from a top-down texture meet without gaps, the right way round`, async () => {
    const results = await inPage(async (projection) => {
      const texture = T.paint(50, 50, (context) => {
        for (const [index, color] of ['#0000f0', '#00f000', '#f0f000', '#00f0f0'].entries()) {
          context.fillStyle = color;
          context.fillRect(25 * (index % 2), 25 * (index >> 1), 25, 25);
        }
      });
      const results = [];
      for (const tile of [
        [64, 32],
        [50, 30],
        [33, 17],
      ]) {
        const scene = await T.scene({ projection, tile, size: [200, 100], background: '#f00000' });
        scene.ground.fill(-12, -12, 24, 24, scene.world.tileFromTexture(texture));
        const picture = scene.shot();
        const quarters = [0, 1, 2, 3].map((index) => picture.nameAt(0.25 + (index % 2) / 2, 0.25 + (index >> 1) / 2));
        results.push([picture.count('red'), ...quarters]);
      }
      return results;
    }, projection);
    assertAll(results, [0, 'blue', 'green', 'yellow', 'cyan']);
  });
}

test('walkers side by side among raised tiles, in eight directions, show what rays say', async () => {
  const { wrong, hidden } = await inPage(async () => {
    const { caster, nearest } = await import('/test/support/rays.js');
    const scene = (await T.scene({ size: [440, 240], centre: [0.5, 0.5] })).floor();
    const blocks = [
      [-1, -1, 24],
      [1, -1, 48],
      [-1, 2, 16],
      [2, 1, 56],
      [2, 2, 32],
    ].map(([x, y, top]) => ({ x: [x, x + 1], y: [y, y + 1], z: [0, top], isTile: true }));
    for (const block of blocks) scene.place(block, 'brown');
    const colors = ['red', 'blue'];
    const walkers = colors.map((color) => scene.walker(color, { width: 8, height: 32 }));
    const origin = scene.world.toScreen(0, 0);
    const totals = { wrong: [], hidden: 0 };
    for (let step = 0; step < 8 * 12; step++) {
      const angle = (Math.PI / 4) * Math.floor(step / 12);
      const [alongX, alongY] = [Math.round(Math.cos(angle)), Math.round(Math.sin(angle))];
      // Places an odd number of eighths from every edge, so that nobody's body is inside a wall.
      const cards = walkers.map((walker, index) => {
        const { x, y, z } = walker.set({
          x: 0.375 + (index + alongX * (step % 12)) / 4,
          y: 0.625 + (alongY * (step % 12)) / 4,
        });
        return { x, y, z, width: 8, height: 32 };
      });
      const casters = [...cards, ...blocks].map((shape) => caster(shape, scene.projection));
      const picture = scene.shot();
      walkers.forEach(({ screenBounds: { x, y } }, index) => {
        let expected = 0;
        for (let pixel = 0; pixel < 8 * 32; pixel++) {
          expected +=
            nearest(casters, x - origin.x + (pixel % 8) + 0.5, y - origin.y + (pixel >> 3) + 0.5).index === index;
        }
        totals.hidden += 8 * 32 - expected;
        if (picture.count(colors[index]) !== expected)
          totals.wrong.push({ ...cards[index], expected, shown: picture.count(colors[index]) });
      });
    }
    return totals;
  });
  assertAtLeast(hidden, 3000, 'the number of hidden pixels');
  assert.equal(wrong, []);
});

test('blocks stack, and a tile may span several cells', async () => {
  const heights = await inPage(async () => {
    const scene = (await T.scene()).floor();
    const block = scene.blockArt({ x: [0, 1], y: [0, 1], z: [0, 16] }, 'brown', { found: true, shape: undefined });
    for (const z of [0, 16, 32]) scene.world.addTileLayer(`blocks at ${z}`).set(0, 0, block, z);
    scene.world.addTileLayer('plinth').set(4, 0, scene.blockArt({ x: [0, 3], y: [0, 3], z: [0, 10] }, 'blue'));
    const picture = scene.shot();
    return [
      [0.5, 0.5],
      [3.1, -0.9],
      [5.9, 1.9],
      [6.1, 0.5],
    ].map(([x, y]) => {
      const z = scene.world.elevationAt(x, y);
      return [z, picture.nameAt(x, y, z)];
    });
  });
  assert.equal(heights, [
    [48, 'brown'],
    [10, 'blue'],
    [10, 'blue'],
    [0, 'grey'],
  ]);
});

test('tile art with only an image is read as flat, box or upright', async () => {
  const results = await inPage(async () => {
    const scene = await T.scene();
    const cell = { x: [0, 1], y: [0, 1] };
    const bare = { found: true, smooth: true, shape: undefined };
    const arts = [
      scene.blockArt({ ...cell, z: [0, 0] }, 'red', bare),
      scene.blockArt({ ...cell, z: [0, 24] }, 'red', bare),
      scene.cardArt(12, 50, 'red'),
    ];
    return arts.map((art) => {
      scene.ground.set(0, 0, art);
      scene.shot();
      const { x, y } = scene.world.toScreen(0.5, 0.5, 10.5);
      return [scene.world.elevationAt(0.5, 0.5), Math.round(scene.world.pick(x, y).z)];
    });
  });
  assert.equal(
    results,
    [
      [0, 0],
      [24, 24],
      [0, 11],
    ].map(([top, z], index) => [top, index === 2 ? results[2][1] : z]),
  );
  assertNear(results[2][1], 10.5, 1, 'the height on the upright');
});

test('a walker goes up stairs, along a wall behind its battlements, and round a tower', async () => {
  const { stairs, wall, tower } = await inPage(async () => {
    const { caster, nearest } = await import('/test/support/rays.js');
    const scene = (await T.scene({ centre: [1, -1] })).floor();
    const { world } = scene;
    const steps = Array.from({ length: 8 }, (_, step) =>
      caster({ x: [step / 4 - 1, 1], y: [-0.5, 0.5], z: [0, 4 + 4 * step] }, scene.projection),
    );
    const flight = scene.art(96, 84, (x, y) => nearest(steps, x - 47.5, y - 59.5).count && 'brown', {
      shape: 'ramp',
      rises: '+x',
      anchor: [48, 60],
      footprint: [2, 1],
    });
    world.add(flight, { x: -1, y: 0.5 });
    world
      .addTileLayer('wall')
      .fill(0, 0, 3, 1, scene.blockArt({ x: [0, 1], y: [0, 1], z: [0, 32] }, 'cyan'))
      .fill(3, -1, 3, 3, world.tileLayer('wall').get(0, 0));
    scene.place({ x: [0.5, 3], y: [0.875, 1], z: [32, 52] }, 'blue');
    scene.place({ x: [4, 5], y: [0, 1], z: [32, 112] }, 'green');
    const walker = scene.walker('red');
    const visit = ([x, y]) => ({ z: walker.set({ x, y }).z, shown: scene.shot().count('red') });
    const line = (from, to) => Array.from({ length: 21 }, (_, step) => [from + ((to - from) * step) / 20, 0.5]);
    return {
      stairs: line(-2.5, 0).map(visit),
      wall: line(1, 2.4).map(visit),
      tower: [
        [4.5, 1.2],
        [5.2, 1.2],
        [5.2, 0.5],
        [4.3, -0.2],
        [3.8, -0.2],
        [3.8, 0.3],
      ].map(visit),
    };
  });
  stairs.forEach(({ z, shown }, step) => {
    assertNear(z, Math.max(0, 2 * (step - 4)), 2, `on the stairs, his height at step ${step}`);
    // Near the top, the end of the battlements is in front of him.
    if (step < 19) assert.is(shown, WHOLE, `on the stairs, at step ${step}`);
  });
  assertAll(
    [...wall, ...tower].map(({ z }) => z),
    32,
  );
  for (const { shown } of wall) {
    assertAtLeast(shown, WHOLE / 2, 'his head and chest');
    assertAtMost(shown, WHOLE - 16 * 4, 'all but his legs');
  }
  assert.equal(
    tower.map(({ shown }) => shown),
    [WHOLE, WHOLE, WHOLE, 0, 0, 0],
  );
});

test("a cell's detail overrides the properties of its base", async () => {
  const found = await inPage(async () => {
    const scene = await T.scene();
    const { world } = scene;
    const bridge = scene.tileArt('brown', { properties: { blocking: false, sound: 'wood' } });
    world.addTileLayer('bridges', { detail: true }).set(1, 0, bridge);
    world.addTileLayer('river').fill(0, 0, 2, 1, scene.tileArt('blue', { properties: { cost: 3, blocking: true } }));
    return [0.5, 1.5, 2.5].map((x) => world.terrainAt(x, 0.5));
  });
  assert.equal(found, [
    { cost: 3, blocking: true },
    { cost: 3, blocking: false, sound: 'wood' },
    { cost: 1, blocking: false },
  ]);
});

test('ordinary ground shows through the soft pixels of a tile that is painted in its author’s order', async () => {
  const color = await inPage(async () => {
    const canvas = T.canvas(64, 64);
    const world = await IsoRelief.createWorld(canvas, { projection: 'topdown' });
    const filled = (style, height) =>
      T.paint(32, height, (context) => Object.assign(context, { fillStyle: style }).fillRect(0, 0, 32, height));
    world.layers.shadows.visible = false;
    world.addTileLayer('ground').fill(-2, -2, 4, 4, world.art(filled('#00f', 32)));
    world
      .addTileLayer('map', { authored: 'right-down' })
      .set(0, 0, world.art(filled('#ff000099', 48), { shape: 'upright' }));
    world.render();
    return T.pixel(canvas, 48, 20);
  });
  assert.equal(color, [153, 0, 102, 255]);
});

test.run();

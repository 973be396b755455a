import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inMeadow } from '../support/in-meadow.js';

test('parts are placed by their anchors, mirrored and tinted, and later ones cover earlier ones', async () => {
  const colors = await inMeadow(({ world, art, image, picture }) => {
    const flag = world.art(
      image(10, 4, (x) => (x < 5 ? [255, 255, 255] : [0, 0, 255])),
      { anchor: [0, 4] },
    );
    const parts = [
      { art: art.trunk },
      { art: flag, y: -30 },
      { art: flag, y: -20, mirror: true, tint: '#ff8000' },
      { art: art.crown, chance: 0 },
    ];
    world.add(world.compose(parts));
    const shown = picture();
    const offsets = [
      [0, -5],
      [1, -32],
      [8, -32],
      [-3, -22],
      [-8, -22],
      [10, -5],
    ];
    return offsets.map(([x, y]) => `${T.pixel(shown, 240 + x, 180 + y).slice(0, 3)}`);
  });
  assert.equal(colors, ['80,40,0', '255,255,255', '0,0,255', '255,128,0', '0,0,0', '0,160,0']);
});

test('a seed always gives the same art and name, and other seeds give others', async () => {
  const [first, second] = await inMeadow(async ({ meadow, ...own }) =>
    [own, await meadow()].map(({ world, art }) => {
      const parts = [{ art: art.trunk }, { art: [art.crown, art.hero], x: [-20, 20], y: [-50, -30], mirror: 'random' }];
      return Array.from({ length: 20 }, (_, seed) => world.compose(parts, { seed }).name);
    }),
  );
  assert.equal(first, second);
  assert.ok(new Set(first).size >= 19);
});

test('composed art casts the shadow of the same picture drawn whole, and follows its parts through the seasons', async () => {
  const result = await inMeadow(({ world, art, image, COLORS, picture, differences, colorAt }) => {
    world.layers.shadows.visible = true;
    world.time = 8;
    const whole = image(30, 64, (x, y) => (y < 24 ? COLORS.crown : x >= 13 && x < 17 && COLORS.trunk));
    const tree = world.add(world.art(whole));
    const drawnWhole = picture();
    tree.art = world.compose([{ art: art.trunk }, { art: art.crown, y: -40 }]);
    const changed = differences(drawnWhole, picture()).length;
    world.season = 'spring';
    return [changed, colorAt(0, 0, 50)];
  });
  assert.equal(result, [0, '255,200,220']);
});

test('bad parts are refused by their number', async () => {
  const errors = await inMeadow(({ world, art }) =>
    Promise.all(
      [
        () => world.compose(art.trunk),
        () => world.compose([{ art: art.trunk }, { art: [] }]),
        () => world.compose([{ art: art.trunk, x: [1] }]),
        () =>
          world.compose([
            { art: art.trunk, x: -4000 },
            { art: art.trunk, x: 4000 },
          ]),
        () => world.compose([{ art: art.trunk }], { seed: 0.5 }),
      ].map(T.errorOf),
    ),
  );
  const expected = [/array of parts/, /part 1: art must be/, /part 0: x must be/, /4096 px/, /seed must be a whole/];
  for (const [index, pattern] of expected.entries()) assert.match(errors[index], pattern);
});

test.run();

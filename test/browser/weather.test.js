import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { withPage } from '../support/browser.js';
import { inMeadow, meadowScript } from '../support/in-meadow.js';

test('trees lean with the wind, each in its own time, with trunks planted and shadows in step', async () => {
  const result = await inMeadow(({ world, art, picture, COLORS }) => {
    world.layers.shadows.visible = true;
    world.sun.direction = { x: 0, y: 1 };
    const tree = world.compose([{ art: art.trunk }, { art: art.crown, y: -38 }], { sway: 8 });
    for (const x of [-2, 2]) world.add(tree, { x, y: -x });
    const sample = () => {
      const shown = picture();
      const edge = (from, y) => {
        let x = from - 40;
        while (`${T.pixel(shown, x, y).slice(0, 3)}` === `${COLORS.grass}`) x++;
        return x - from;
      };
      world.step(0.2);
      return {
        top: edge(112, 119) + 15,
        other: edge(368, 119) + 15,
        foot: edge(112, 179),
        shadow: edge(112, 240) + 15,
      };
    };
    return [{ strength: 0 }, { strength: 1 }, { direction: 180 }].map((wind) => {
      world.wind.set(wind);
      return Array.from({ length: 30 }, sample);
    });
  });
  const [calm, east, west] = result;
  const mean = (samples) => samples.reduce((sum, { top }) => sum + top, 0) / samples.length;
  assert.ok(calm.every(({ top }) => top === 0));
  assert.ok(mean(east) > 2 && mean(west) < -2, `${mean(east)} ${mean(west)}`);
  assert.ok(new Set(east.map(({ top }) => top)).size > 5);
  assert.ok(east.some(({ top, other }) => Math.abs(top - other) > 2));
  assert.ok(result.flat().every(({ foot }) => foot === -2));
  assert.ok(
    east.every(({ top, shadow }) => Math.abs(top - shadow) <= 1),
    JSON.stringify(east),
  );
});

test('trees drop leaves in autumn and snow in winter, which drift, settle on the surface and fade', async () => {
  const result = await inMeadow(({ world, art, layer, picture, differences, run }) => {
    layer.fill(-6, -6, 12, 12, art.grass, 32);
    const tree = world.add(world.compose([{ art: art.trunk }, { art: art.crown, y: -38 }], { sheds: true }));
    const bare = picture();
    world.wind.strength = 1;
    return ['summer', 'autumn', 'winter'].map((season) => {
      world.season = season;
      world.weather.shedding = 240;
      run(1);
      world.weather.shedding = 0;
      const falling = differences(bare, picture());
      run(2.9);
      const landed = picture();
      run(0.5);
      const spots = differences(bare, landed);
      const moved = differences(landed, picture()).length;
      const picked = spots.some(([x, y]) => world.pick(x, y).z !== 32);
      run(6);
      const offsets = spots.map(([x, y]) => [x - 240, y - world.toScreen(0, 0, tree.z).y]);
      const colors = [...new Set(spots.map((spot) => `${T.pixel(landed, ...spot)}`))];
      return { falling: falling.length, offsets, colors, moved, picked, left: differences(bare, picture()).length };
    });
  });
  const [summer, autumn, winter] = result;
  assert.equal([summer.falling, summer.offsets], [0, []]);
  assert.ok(autumn.colors.includes('200,100,0,255'));
  assert.equal(winter.colors, ['255,255,255,255']);
  for (const { falling, offsets, moved, picked, left } of [autumn, winter]) {
    assert.ok(falling && offsets.length);
    assert.ok(
      offsets.every(([x, y]) => x > 5 && Math.abs(y) < 5),
      JSON.stringify(offsets),
    );
    assert.equal([moved, picked, left], [0, false, 0]);
  }
});

test('leaves pass behind what stands in front of them, and their number is bounded', async () => {
  const result = await inMeadow(({ world, art, picture, differences, run }) => {
    world.season = 'winter';
    world.weather.shedding = 240;
    world.add(art.tree());
    const house = world.add(art.house, { x: 1.6, y: 1.6, scale: 1.05 });
    const before = picture();
    run(2);
    const inFront = differences(before, picture()).filter(([, y]) => y > 140).length;
    house.remove();
    const snow = picture().data.filter((value, index) => index % 4 === 2 && value === 255).length;
    world.scatter(art.tree(), { x: 0, y: 0, radius: 9 }, { spacing: 0.7 });
    run(5);
    return { inFront, snow, leaves: world.save().systems.nature.leaves.length };
  });
  assert.is(result.inFront, 0);
  assert.ok(result.leaves > 200 && result.leaves <= 256);
  assert.ok(result.snow > 20);
});

test('rain and snow fall on the weather layer, and only while time passes', async () => {
  const results = await inMeadow(({ world, picture, differences }) => {
    const clear = picture();
    return ['rain', 'snow'].map((kind) => {
      world.weather.set({ rain: 0, snow: 0, [kind]: 0.2 });
      const light = differences(clear, picture()).length;
      world.weather[kind] = 1;
      const heavy = picture();
      const unstepped = differences(heavy, picture()).length;
      world.step(0.1);
      const moved = differences(heavy, picture()).length;
      world.layers.weather.visible = false;
      const hidden = differences(clear, picture()).length;
      world.layers.weather.visible = true;
      return { light, heavy: differences(clear, heavy).length, unstepped, moved, hidden };
    });
  });
  for (const { light, heavy, unstepped, moved, hidden } of results) {
    assert.ok(light > 0 && heavy > 3 * light && moved > heavy);
    assert.equal([unstepped, hidden], [0, 0]);
  }
});

test('prefers-reduced-motion holds wind, leaves and rain still', async () => {
  const moves = await withPage({}, async (page) => {
    await page.devtools('Emulation.setEmulatedMedia', {
      features: [{ name: 'prefers-reduced-motion', value: 'reduce' }],
    });
    return page.run(
      meadowScript(({ world, art, picture, differences, run }) => {
        world.add(art.tree());
        world.season = 'autumn';
        world.wind.strength = 2;
        return [null, false].map((reducedMotion) => {
          world.weather.set({ reducedMotion, rain: 1, shedding: 240 });
          const before = picture();
          run(1);
          return differences(before, picture()).length > 0;
        });
      }),
    );
  });
  assert.equal(moves, [false, true]);
});

test.run();

// The demo's settlement, played by mouse, keys and touch.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { advance, asked, begin, clickAt, named, note, pointAt, press, status, withDemo } from '../support/demo.js';

async function build(page, kind, ...places) {
  await press(page, kind);
  for (const place of places) await clickAt(page, ...place);
  await page.keyboard.press('Escape');
}

async function layRoad(page, from, to) {
  await press(page, 'road');
  const start = await pointAt(page, ...from);
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  await page.drag(start, [start[0] + (dx - dy) * 32, start[1] + (dx + dy) * 16]);
  await page.keyboard.press('Escape');
}

test('a building works once a road joins it to the hall, and none goes on water or on another', () =>
  withDemo('settlement/', async (page) => {
    await begin(page);
    await build(page, 'cottage', [14, 19], [14, 19]);
    assert.is((await named(page, 'cottage')).length, 1);
    await build(page, 'cottage', [23, 18]);
    await advance(page, 9);
    assert.match(await status(page), /Gold 20 /);
    await layRoad(page, [14.5, 15.5], [14.5, 17.5]);
    await advance(page, 9);
    assert.equal([await named(page, 'cottage'), /Gold (\d+)/.exec(await status(page))[1]], [[{ x: 14, y: 19 }], '26']);
  }));

test('a finger builds with a second tap, and the keys build at the middle of the view', () =>
  withDemo(
    'settlement/',
    async (page) => {
      await begin(page);
      await press(page, 'cottage');
      for (const expected of [0, 1]) {
        await page.tap(...(await pointAt(page, 14, 16)));
        assert.is((await named(page, 'cottage')).length, expected);
      }
      await page.keyboard.down('ArrowDown');
      await advance(page, 0.15);
      await page.keyboard.up('ArrowDown');
      await page.keyboard.press('Enter');
      assert.equal(
        [await note(page), (await named(page, 'cottage'))[1]],
        ['It needs a road to the hall.', { x: 17, y: 19 }],
      );
    },
    { viewport: [390, 760], touch: true },
  ));

test('the raiders cross the bridge, and burn the hall of a player who does nothing', () =>
  withDemo('settlement/', async (page) => {
    await begin(page);
    await advance(page, 200);
    assert.is(await asked(page), 'Defeat');
  }));

test('a player who builds a town and marches over the bridge takes the keep', () =>
  withDemo('settlement/', async (page) => {
    await begin(page);
    await layRoad(page, [15.5, 13.5], [15.5, 9.5]);
    await build(page, 'sawmill', [14, 9], [17, 9]);
    await build(page, 'cottage', [11, 16]);
    await advance(page, 30);
    await build(page, 'cottage', [13, 16], [14, 13], [17, 12]);
    await advance(page, 25);
    await build(page, 'barracks', [19.5, 13]);
    await advance(page, 30);
    await layRoad(page, [9.5, 14.5], [5.5, 14.5]);
    await build(page, 'barracks', [6.5, 13]);
    await advance(page, 20);
    await build(page, 'barracks', [6.5, 16]);
    await advance(page, 100);
    for (let march = 0; march < 4 && !(await asked(page)); march++) {
      await press(page, 'march');
      await advance(page, 35);
    }
    assert.is(await asked(page), 'Victory');
  }));

test.run();

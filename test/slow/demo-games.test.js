// The demo's games, played with the mouse and keys.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { advance, clickAt, note, press, takeOver, withDemo } from '../support/demo.js';

const count = (page, name) => page.run((name) => world.entities.filter((entity) => entity.name === name).length, name);
const hero = (page) =>
  page.run(() => {
    const { x, y, z, level } = world.entities.find(({ name }) => name === 'hero');
    return { x, y, z, level };
  });

test('in the valley, clicks lead over the bridge, under it, and up the castle wall', () =>
  withDemo('', async (page) => {
    await takeOver(page);
    const goTo = async (...place) => {
      await clickAt(page, ...place);
      await advance(page, 20);
      const { x, y, z, level } = await hero(page);
      return [Math.floor(x), Math.floor(y), Math.round(z), level];
    };
    assert.equal(await goTo(27.4, 34.5, 48), [27, 34, 48, 'deck']);
    assert.equal(await goTo(27.9, 31.5), [27, 31, 0, 'ground']);
    assert.equal(await goTo(14.6, 11.5, 48), [14, 11, 48, 'ground']);
  }));

test('in the valley, a tree can be chopped or burnt, and loading brings it back', () =>
  withDemo('', async (page) => {
    await takeOver(page);
    const trees = await count(page, 'tree');
    await press(page, 'save');
    await clickAt(page, 24, 26.5, 45);
    await advance(page, 4);
    assert.is(await count(page, 'stump'), 1);
    await press(page, 'torch');
    await clickAt(page, 31.8, 27, 45);
    await advance(page, 6);
    assert.is(await count(page, 'fire'), 1);
    await press(page, 'load');
    assert.equal([await note(page), await count(page, 'tree')], ['Loaded.', trees]);
  }));

test('in the valley, the keys steer the hero, Space chops, and a save opens after a reload', () =>
  withDemo('', async (page) => {
    await takeOver(page);
    await page.keyboard.down('ArrowLeft');
    await advance(page, 0.7);
    await page.keyboard.up('ArrowLeft');
    await page.keyboard.press(' ');
    const before = await hero(page);
    await press(page, 'save');
    await page.goto('/dist/demo/?again');
    await page.waitFor(() => 'world' in globalThis);
    await press(page, 'load');
    assert.equal([await hero(page), await count(page, 'stump')], [before, 1]);
  }));

test('on the board, a unit moves only within its range, and the raiders beat a player who does nothing', () =>
  withDemo('tactics/', async (page) => {
    await takeOver(page);
    const cellsOf = (name) =>
      page.run(
        (name) => world.entities.filter(({ art }) => art.name === name).map(({ x, y }) => [x - 0.5, y - 0.5]),
        name,
      );
    const order = async (x, y) => {
      await clickAt(page, 4.5, 7.5, 16);
      await clickAt(page, x + 0.5, y + 0.5);
      await advance(page, 3);
      return cellsOf('kit.knight');
    };
    assert.equal(await order(8, 3), [[4, 7]]);
    assert.equal(await order(3, 5), [[3, 5]]);
    const before = await cellsOf('kit.raider');
    await press(page, 'end');
    await advance(page, 8);
    assert.not.equal(await cellsOf('kit.raider'), before);
    assert.is(await note(page), 'Your turn.');
    for (let turn = 0; turn < 20; turn++) {
      await press(page, 'end');
      await advance(page, 4);
    }
    assert.is(await note(page), 'The raiders keep the hill.');
  }));

test('on the board, a player who waits for the raiders and strikes the nearest wins', () =>
  withDemo('tactics/', async (page) => {
    await takeOver(page);
    const unitsOf = (isRaider) =>
      page.run(
        (isRaider) =>
          world.entities
            .filter(({ solid, character, art }) => solid && character && (art.name === 'kit.raider') === isRaider)
            .map(({ x, y, z }) => [x, y, z + 26]),
        isRaider,
      );
    for (let turn = 0; turn < 8 && (await unitsOf(true)).length; turn++) {
      await press(page, 'end');
      await advance(page, 5);
      for (const unit of await unitsOf(false)) {
        const gap = ([x, y]) => Math.abs(x - unit[0]) + Math.abs(y - unit[1]);
        const [nearest] = (await unitsOf(true)).sort((a, b) => gap(a) - gap(b));
        for (const point of nearest ? [unit, nearest] : []) await clickAt(page, ...point);
      }
    }
    assert.is(await note(page), 'The hill is yours.');
  }));

test.run();

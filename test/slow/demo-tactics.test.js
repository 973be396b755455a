// The demo's tactics board, played with the mouse and a finger.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { advance, clickAt, note, pointAt, press, takeOver, withDemo } from '../support/demo.js';

const cellsOf = (page, name) =>
  page.run((name) => world.entities.filter(({ art }) => art.name === name).map(({ x, y }) => [x - 0.5, y - 0.5]), name);

test('on the board, a unit moves only within its range, and the raiders beat a player who does nothing', () =>
  withDemo('tactics/', async (page) => {
    await takeOver(page);
    const order = async (x, y) => {
      await clickAt(page, 4.5, 7.5, 16);
      await clickAt(page, x + 0.5, y + 0.5);
      await advance(page, 3);
      return cellsOf(page, 'kit.knight');
    };
    assert.equal(await order(8, 3), [[4, 7]]);
    assert.equal(await order(3, 5), [[3, 5]]);
    const before = await cellsOf(page, 'kit.raider');
    await press(page, 'end');
    await advance(page, 10);
    assert.not.equal(await cellsOf(page, 'kit.raider'), before);
    assert.is(await note(page), 'Your turn.');
    for (let turn = 0; turn < 20; turn++) {
      await press(page, 'end');
      await advance(page, 8);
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
            .map(({ x, y, z }) => [x, y, z + 12]),
        isRaider,
      );
    for (let turn = 0; turn < 8 && (await unitsOf(true)).length; turn++) {
      await press(page, 'end');
      await advance(page, 10);
      for (const unit of await unitsOf(false)) {
        const gap = ([x, y]) => Math.abs(x - unit[0]) + Math.abs(y - unit[1]);
        const [nearest] = (await unitsOf(true)).sort((a, b) => gap(a) - gap(b));
        for (const point of nearest ? [unit, nearest] : []) await clickAt(page, ...point);
        await advance(page, 2.5);
      }
    }
    assert.is(await note(page), 'The hill is yours.');
  }));

test('a second press of End turn is ignored even when no raider has to walk, and blows are seen', () =>
  withDemo('tactics/', async (page) => {
    await takeOver(page);
    await page.run(() => {
      const [first, ...others] = world.entities.filter(({ art }) => art.name === 'kit.raider');
      first.set({ x: 4.5, y: 8.5 });
      for (const [index, other] of others.entries()) other.set({ x: 1.5 + 2 * index, y: 6.5 });
    });
    const flashes = await page.run(async () => {
      const knight = world.entities.find(({ art }) => art.name === 'kit.knight');
      let count = 0;
      for (let step = 0; step < 400; step++) {
        if (step === 0 || step === 6) document.getElementById('end').click();
        const before = knight.flash;
        await world.step(0.05);
        await new Promise((resolve) => setTimeout(resolve));
        count += Boolean(knight.flash && !before);
      }
      return count;
    });
    assert.equal([flashes, await note(page)], [1, 'Your turn.']);
  }));

test('a blue cell behind a figure can be reached, and a finger moves nobody until it picks a cell twice', () =>
  withDemo(
    'tactics/',
    async (page) => {
      await takeOver(page);
      const tap = async (...place) => {
        await page.tap(...(await pointAt(page, ...place)));
        await advance(page, 2);
        return cellsOf(page, 'kit.knight');
      };
      await tap(4.5, 7.5, 12);
      assert.equal(await tap(5.5, 7.5), [[4, 7]]);
      assert.equal(await tap(3.5, 6.5), [[4, 7]]);
      assert.equal(await tap(3.5, 6.5), [[3, 6]]);
    },
    { viewport: [390, 760], touch: true },
  ));

test('the board cannot be dragged out of sight, and is framed again when the screen turns', () =>
  withDemo(
    'tactics/',
    async (page) => {
      for (let drag = 0; drag < 3; drag++) await page.drag([20, 200], [380, 600]);
      assert.ok(await page.run(() => T.frames(2).then(() => Math.min(world.camera.x, world.camera.y) >= 0)));
      await page.resize(760, 390);
      await page.waitFor(() => world.engine.viewSize[0] === 760);
      const corners = await page.run(async () => {
        await T.frames(2);
        const [width, height] = world.engine.viewSize;
        const points = [0, 9].flatMap((x) => [0, 9].map((y) => world.toScreen(x, y)));
        return points.map(({ x, y }) => x >= 0 && x <= width && y >= 0 && y <= height);
      });
      assert.equal(corners, [true, true, true, true]);
    },
    { viewport: [390, 760] },
  ));

test.run();

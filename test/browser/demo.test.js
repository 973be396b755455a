import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { withPage } from '../support/browser.js';

const LESSONS = readdirSync('demo/learn/lessons').map((file) => file.replace('.ts', ''));
const PHONE = [390, 760];

/** Opens a page of the built demo, and waits until it has drawn. */
function withDemo(path, play, options = {}) {
  return withPage({ url: `/dist/demo/${path}`, viewport: [1200, 800], ...options }, async (page) => {
    await page.waitFor(() => globalThis.world?.stats.draws > 0 || globalThis.uncaughtErrors.length > 0);
    assert.equal(await page.takeErrors(), []);
    await play(page);
  });
}

/** Stops the frame loop, so that a test sets the pace, and leaves the intro if there is one. */
async function takeOver(page) {
  await page.run(() => {
    document.querySelector('#enter')?.click();
    world.stop();
  });
}

function advance(page, seconds) {
  return page.run(async (seconds) => {
    // Each await lets walks that have ended start whatever follows them.
    for (let step = 0; step < seconds * 20; step++) await world.step(0.05);
    world.render();
  }, seconds);
}

/** Clicks a point of the world, with the camera moved there first. */
async function clickAt(page, x, y, z = 0) {
  const point = await page.run(
    ([x, y, z]) => {
      world.camera.follow(null);
      Object.assign(world.camera, { x, y });
      world.render();
      const point = world.toScreen(x, y, z);
      const { left, top } = world.canvas.getBoundingClientRect();
      return [Math.round(left + point.x), Math.round(top + point.y)];
    },
    [x, y, z],
  );
  await page.click(...point);
}

const press = (page, id) => page.run((id) => document.getElementById(id).click(), id);
const note = (page) => page.run(() => document.querySelector('.note').textContent);
const count = (page, name) => page.run((name) => world.entities.filter((entity) => entity.name === name).length, name);
const hero = (page) =>
  page.run(() => {
    const { x, y, z, level } = world.entities.find(({ name }) => name === 'hero');
    return { x, y, z, level };
  });

for (const path of ['', 'tactics/', 'drop/', ...LESSONS.map((name) => `learn/?${name}`)]) {
  test(`demo/${path} draws a picture, and fits a phone`, () =>
    withDemo(
      path,
      async (page) => {
        const { colors, overflow, height } = await page.run(() => ({
          colors: new Set(new Uint32Array(T.pixels(world.canvas).data.buffer)).size,
          overflow: document.documentElement.scrollWidth - innerWidth,
          height: world.canvas.clientHeight,
        }));
        assert.ok(colors > 6, `${colors} colours`);
        assert.ok(overflow <= 0 && height > 300, `${overflow} px too wide, canvas ${height} px high`);
      },
      { viewport: PHONE },
    ));
}

test('a lesson shows its own source, and every link of its menus leads to a page', () =>
  withDemo('learn/?bridge', async (page) => {
    const { shown, source, broken } = await page.run(async () => {
      const replies = await Promise.all([...document.links].map(({ href }) => fetch(href)));
      return {
        shown: document.querySelector('code').textContent,
        source: await (await fetch('/demo/learn/lessons/bridge.ts')).text(),
        broken: replies.filter(({ ok }) => !ok).map(({ url }) => url),
      };
    });
    assert.is(shown, source);
    assert.equal(broken, []);
  }));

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

const mapOf = (source) => `<map orientation="orthogonal" width="2" height="1" tilewidth="32" tileheight="32">
  <tileset firstgid="1" name="set" tilewidth="32" tileheight="32"><image source="${source}" width="32" height="32"/></tileset>
  <layer name="floor" width="2" height="1"><data encoding="csv">1,1</data></layer></map>`;

/** Drops a red 32 px picture called tile.png, and these text files, then waits for the page's answer. */
async function drop(page, texts) {
  await page.run(async (texts) => {
    const picture = T.paint(32, 32, (context) => Object.assign(context, { fillStyle: '#f00' }).fillRect(0, 0, 32, 32));
    const transfer = new DataTransfer();
    transfer.items.add(
      new File([await new Promise((done) => picture.toBlob(done))], 'tile.png', { type: 'image/png' }),
    );
    for (const [name, text] of Object.entries(texts)) transfer.items.add(new File([text], name));
    document.querySelector('.note').textContent = '';
    document.dispatchEvent(Object.assign(new Event('drop'), { dataTransfer: transfer }));
  }, texts);
  await page.waitFor(() => /^(?!Loading)./.test(document.querySelector('.note').textContent));
}

test('a dropped picture, sheet or map is shown, and a broken map is named as text', () =>
  withDemo('drop/', async (page) => {
    await drop(page, {});
    assert.ok(await page.run(() => world.entities.some(({ art }) => art.name === 'tile.png')));
    const frames = [0, 16].map((x) => ({ filename: `${x}`, frame: { x, y: 0, w: 16, h: 32 } }));
    await drop(page, { 'tile.json': JSON.stringify({ frames, meta: { image: 'tile.png' } }) });
    assert.equal(await page.run(() => world.entities.filter(({ outline }) => outline).map(({ art }) => art.size)), [
      [16, 32],
    ]);
    const map = mapOf('tile.png');
    await drop(page, { 'room.tmx': map });
    assert.is(await page.run(() => world.map.width), 2);
    await drop(page, { '<b>cut.tmx': map.slice(0, 150) });
    assert.match(await note(page), /<b>cut\.tmx/);
    assert.is(await page.run(() => world.destroyed), false);
  }));

test('a folder dragged from the disk is read whole, though the browser lists it a hundred files at a time', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'isorelief-'));
  for (const name of ['maps', 'my art']) mkdirSync(join(folder, name));
  writeFileSync(
    join(folder, 'my art/tile.png'),
    PNG.sync.write({ width: 32, height: 32, data: Buffer.alloc(4096, 255) }),
  );
  for (let room = 0; room < 120; room++) writeFileSync(join(folder, `maps/${room}.tmx`), mapOf('../my art/tile.png'));
  await withDemo('drop/', async (page) => {
    const data = { items: [], files: [folder], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'])
      await page.devtools('Input.dispatchDragEvent', { type, x: 600, y: 400, data });
    await page.waitFor(() => !/^(Drop|Loading)/.test(document.querySelector('.note').textContent));
    assert.equal(await page.run(() => [world.map?.width, document.querySelector('#map').length]), [2, 120]);
  }).finally(() => rmSync(folder, { recursive: true }));
});

test('on a wide screen, the board and its health bars are clear of the note and the buttons', () =>
  withDemo(
    'tactics/',
    async (page) => {
      const [above, below] = await page.run(() => {
        const [canvas, note, bar] = ['canvas', '.note', '.bar'].map((name) =>
          document.querySelector(name).getBoundingClientRect(),
        );
        const bars = world.entities
          .filter(({ art }) => art.name === 'kit.raider')
          .map(({ x, y, z }) => world.toScreen(x, y, z + 56).y);
        return [canvas.top + Math.min(...bars) - note.bottom, bar.top - canvas.top - world.toScreen(9, 9, -16).y];
      });
      assert.ok(above > 0 && below > 0, `${above} px above, ${below} px below`);
    },
    { viewport: [1280, 720] },
  ));

test.run();

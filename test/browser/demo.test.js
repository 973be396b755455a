import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { note, withDemo } from '../support/demo.js';

const LESSONS = readdirSync('demo/learn/lessons').map((file) => file.replace('.ts', ''));
const PHONE = [390, 760];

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

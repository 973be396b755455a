// The demo's "Your art" page, used as a visitor would.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { PNG } from 'pngjs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { filesUnder } from '../../.tools/files.js';
import { dataFolder, needsData } from '../support/browser.js';
import { clickAt, note } from '../support/demo.js';
import { drop, dropData, optionsOf, settle, use, withWorkbench } from '../support/workbench.js';

const polygon = (text) => text.split(' ').map((point) => point.split(',').map(Number));
const picture = (width, height, ...fills) => ({ size: [width, height], fills: fills.map(polygon) });
const TILE = { size: [32, 32] };
const TREE = picture(64, 96, '28,96 36,96 36,64 64,64 32,0 0,64 28,64');
const HOUSE = picture(128, 128, '0,32 64,0 128,32 128,96 64,128 0,96');

const mapOf = (source, attributes = '') =>
  `<map orientation="orthogonal" width="8" height="8" tilewidth="32" tileheight="32" ${attributes}>
  <tileset firstgid="1" name="set" tilewidth="32" tileheight="32"><image source="${source}" width="32" height="32"/></tileset>
  <layer name="floor" width="8" height="8"><data encoding="csv">${Array(64).fill(1)}</data></layer></map>`;

const problems = (page) => page.run(() => document.querySelector('#problems').textContent);
const selected = (page) =>
  page.run(() => {
    const { x, y, art, frame } = world.entities.find(({ outline }) => outline);
    return { x, y, size: frame.size, shape: frame.shape, frames: art.frames?.length };
  });
/** Lets the walker finish, and gives where he is. */
const walker = (page) =>
  page.run(() => {
    for (let step = 0; step < 400; step++) world.step(0.05);
    const { x, y, z } = world.entities.find(({ art }) => art.name === 'kit.walker');
    return { x, y, z };
  });

async function inFolder(use) {
  const folder = mkdtempSync(join(tmpdir(), 'isorelief-'));
  await use(folder).finally(() => rmSync(folder, { recursive: true }));
}

test('a picture, a map and another picture all stay, and the map keeps its background', () =>
  withWorkbench(async (page) => {
    await drop(page, { 'tree.png': TREE });
    await drop(page, { 'room.tmx': mapOf('tile.png', 'backgroundcolor="#336699"'), 'tile.png': TILE });
    await drop(page, { 'house.png': HOUSE });
    assert.equal([await optionsOf(page, 'piece'), await problems(page)], [['tree.png', 'house.png'], '']);
    assert.equal(await page.run(() => [world.map.width, T.pixel(world.canvas, 1, 1)]), [8, [51, 102, 153, 255]]);
    await use(page, 'ground', 'isometric');
    await use(page, 'remove');
    assert.equal(await optionsOf(page, 'piece'), ['tree.png']);
  }));

test('a map or a sheet that comes before its picture opens once that is dropped', () =>
  withWorkbench(async (page) => {
    await drop(page, { 'room.tmx': mapOf('tile.png') });
    assert.match(await problems(page), /tile\.png/);
    await drop(page, { 'tile.png': TILE });
    assert.equal([await page.run(() => world.map.width), await problems(page)], [8, '']);
    const frames = [0, 16].map((x) => ({ filename: `walk${x / 16}`, frame: { x, y: 0, w: 16, h: 32 } }));
    await drop(page, { 'hero.json': JSON.stringify({ frames, meta: { image: 'art/hero.png' } }) });
    await drop(page, { 'hero.png': TILE });
    const { size, frames: count } = await selected(page);
    assert.equal([await optionsOf(page, 'piece'), size, count], [['hero.json'], [16, 32], 2]);
  }));

test('an unreadable file is named as text, and the rest load', () =>
  withWorkbench(async (page) => {
    await drop(page, { '<b>broken.png': 'not a picture', 'tree.png': TREE, 'notes.txt': '' });
    assert.equal(await optionsOf(page, 'piece'), ['tree.png']);
    assert.match(await problems(page), /<b>broken\.png/);
    await drop(page, { '<i>cut.tmx': mapOf('tile.png').slice(0, 150) });
    assert.match(await note(page), /<i>cut\.tmx/);
    assert.equal(await optionsOf(page, 'piece'), ['tree.png']);
  }));

test('a hundred pictures are placed, and those past that are named', () =>
  withWorkbench(async (page) => {
    const names = Array.from({ length: 101 }, (_, index) => `${index}-post.png`);
    await drop(page, Object.fromEntries(names.map((name) => [name, { size: [8, 24] }])));
    assert.equal(await optionsOf(page, 'piece'), names.slice(0, 100));
    assert.match(await problems(page), /Left out: 100-post\.png\./);
  }));

test('shapes are guessed and explained, and large art shows whole', () =>
  withWorkbench(async (page) => {
    const pictures = {
      upright: TREE,
      box: HOUSE,
      flat: picture(128, 64, '0,32 64,0 128,32 64,64'),
      hill: picture(256, 176, '0,112 128,0 256,112 128,176'),
      grounded: picture(80, 48, '0,0 80,0 80,48 72,48 72,24 8,24 8,48 0,48'),
    };
    const helps = new Set();
    for (const [shape, file] of Object.entries(pictures)) {
      await drop(page, { [`${helps.size}-a.png`]: file });
      assert.is((await selected(page)).shape, shape);
      helps.add(await page.run(() => document.querySelector('#shape-help').textContent));
    }
    assert.is(helps.size, 5);
    await use(page, 'shape', 'upright');
    await drop(page, { 'mast.png': { size: [40, 1500] } });
    const { x, y, width, height } = await page.run(() => world.entities.find(({ outline }) => outline).screenBounds);
    const [right, bottom] = await page.run(() => world.engine.viewSize);
    assert.ok(x > 0 && y > 0 && x + width < right && y + height < bottom, `${[x, y, width, height]}`);
    await use(page, 'piece', '4-a.png');
    assert.is((await selected(page)).shape, 'upright');
  }));

test('a click selects a picture and a drag moves it, and the walker goes round a tree', () =>
  withWorkbench(async (page) => {
    await drop(page, { 'tree.png': TREE, 'house.png': HOUSE });
    const start = await walker(page);
    await use(page, 'piece', 'tree.png');
    const { x, y } = await selected(page);
    await use(page, 'piece', 'house.png');
    const point = await clickAt(page, x, y, 48);
    assert.equal([(await selected(page)).size, await walker(page)], [[64, 96], start]);

    const zoom = await page.run(() => world.camera.zoom);
    await page.drag(point, [point[0] + Math.round(64 * zoom), point[1]]);
    const moved = await selected(page);
    assert.equal([moved.x, moved.y], [x + 1, y - 1]);
    const passes = await page.run(({ x, y }) => {
      const hero = world.entities.find(({ art }) => art.name === 'kit.walker');
      return hero.set({ x: x - 1, y }).moveBy(1, 0);
    }, moved);
    assert.is(passes, false);
  }));

test('a plain grid takes a cell size, and numbered files make a clip or separate pictures', () =>
  withWorkbench(async (page) => {
    await drop(page, { 'strip.png': { size: [96, 32] } });
    await use(page, 'cell-width', '32');
    assert.is((await selected(page)).frames, 3);
    await use(page, 'cell-width', '500');
    assert.match(await note(page), /strip\.png/);
    assert.is((await selected(page)).frames, 3);

    await drop(page, Object.fromEntries([10, 8, 9].map((number) => [`run${number}.png`, { size: [20, 20 + number] }])));
    const heights = await page.run(() =>
      world.entities.find(({ outline }) => outline).art.frames.map(({ size }) => size[1]),
    );
    assert.equal(heights, [28, 29, 30]);
    await use(page, 'separate');
    assert.equal(await optionsOf(page, 'piece'), ['strip.png', 'run8.png', 'run9.png', 'run10.png']);
  }));

test('the downloaded page opens from disk, and shows the same picture', () =>
  inFolder(async (folder) => {
    const describe = () => {
      world.stop();
      for (const entity of world.entities) entity.outline = null;
      const { width, height } = world.snapshot();
      const things = world.entities.map(({ x, y, frame, solid }) => [x, y, frame.shape, frame.size, solid]);
      for (const entity of world.entities) if (entity.art.frames) entity.art = entity.art.frames[0];
      const { data } = world.snapshot().getContext('2d').getImageData(0, 0, width, height);
      return { things, width, height, hash: data.reduce((hash, byte) => (hash * 31 + byte) | 0, 0) };
    };
    for (const extra of [{}, { 'room.tmx': mapOf('tile.png'), 'tile.png': TILE }]) {
      await withWorkbench(async (page) => {
        await drop(page, extra);
        await drop(page, {
          '<!--<script>".png': TREE,
          'house.png': HOUSE,
          'a1.png': TREE,
          'a2.png': TREE,
          'a3.png': TREE,
        });
        await drop(page, { 'strip.png': { size: [96, 32] } });
        await use(page, 'cell-width', '32');
        await page.run(() => {
          HTMLAnchorElement.prototype.click = function () {
            globalThis.downloaded = fetch(this.href).then((reply) => reply.text());
          };
        });
        await use(page, 'download');
        const file = join(folder, 'scene.html');
        writeFileSync(file, await page.run(() => downloaded));
        const expected = await page.run(describe);
        await page.goto(pathToFileURL(file).href);
        await page.waitFor(() => 'world' in globalThis);
        assert.equal(await page.run(describe), expected);
      });
    }
  }));

test('a folder dragged from the disk is read whole, though the browser lists it a hundred files at a time', () =>
  inFolder(async (folder) => {
    for (const name of ['maps', 'my art']) mkdirSync(join(folder, name));
    const white = PNG.sync.write({ width: 32, height: 32, data: Buffer.alloc(4096, 255) });
    for (const name of ['tile', 'screenshot']) writeFileSync(join(folder, `my art/${name}.png`), white);
    for (let room = 0; room < 120; room++) writeFileSync(join(folder, `maps/${room}.tmx`), mapOf('../my art/tile.png'));
    await withWorkbench(async (page) => {
      const data = { items: [], files: [folder], dragOperationsMask: 1 };
      for (const type of ['dragEnter', 'dragOver', 'drop'])
        await page.devtools('Input.dispatchDragEvent', { type, x: 400, y: 400, data });
      await page.waitFor(() => world.map);
      await settle(page);
      assert.equal([(await optionsOf(page, 'ground')).length, await optionsOf(page, 'piece')], [122, []]);
    });
  }));

needsData(test)('every real sheet plays, and offers its clips', () =>
  withWorkbench(async (page) => {
    const sheets = ['aseprite-flixel/player', 'aseprite-excalibur/beetle', 'texturepacker-melonjs/texture'];
    const drops = [
      ...sheets.map((sheet) => [`${sheet}.json`, `${sheet}.png`]),
      ['flare/skeleton.png'],
      Array.from({ length: 10 }, (_, frame) => `unknown-horizons/reddeer-move/45/${frame}.png`),
    ];
    const counts = [];
    for (const paths of drops) {
      await dropData(page, ...paths.map((path) => `sprites/${path}`));
      counts.push((await selected(page)).frames);
    }
    assert.equal(counts, [2, 3, 11, 32, 10]);
    await use(page, 'piece', 'player.json');
    await use(page, 'look', 'clip: cheer');
    assert.match(await page.run(() => world.entities.find(({ outline }) => outline).art.name), /cheer/);
  }),
);

needsData(test)("on Flare's outpost the walker starts on land, and a click on the lake takes him to its shore", () =>
  withWorkbench(async (page) => {
    await dropData(page, ...filesUnder(`${dataFolder}/flare`).map((path) => relative(dataFolder, path)));
    await use(page, 'ground', 'frontier_outpost.tmx');
    const isOnLand = ({ x, y }) => page.run(([x, y]) => !world.terrainAt(x, y).blocking, [x, y]);
    const start = await walker(page);
    await clickAt(page, 32, 32);
    const end = await walker(page);
    assert.not.equal(end, start);
    assert.equal([await isOnLand(start), await isOnLand(end), await isOnLand({ x: 32, y: 32 })], [true, true, false]);
  }),
);

test.run();

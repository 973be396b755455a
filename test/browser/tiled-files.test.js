// Maps that Tiled opens, read as Tiled reads them.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inPage } from '../support/browser.js';
import { BLUE, GREEN, ISOMETRIC, layer, only, onMap, png, RED, tag, tileset, tmx } from '../support/tiled-maps.js';

const TILES = png(96, 32, (x) => [RED, GREEN, BLUE][x >> 5]);
const SET = tileset('t', [32, 32]);

test('objects on an isometric map are painted in the order of their y on the screen', async () => {
  const objects = [
    { id: 1, gid: 1, x: 110, y: 100 },
    { id: 2, gid: 3, x: 100, y: 104 },
  ].map((attributes) => tag('object', attributes));
  const files = { 'a.tmx': tmx(ISOMETRIC, SET, tag('objectgroup', {}, ...objects)), 't.png': TILES };
  assert.equal(await onMap(files, ({ world }) => T.pixel(world.snapshot(), 256 + 3, 90)), RED);
});

test("shapes drawn on a tileset's isometric grid lie along its axes", async () => {
  const shape = tag('objectgroup', {}, tag('object', { x: 4, y: 8, width: 24, height: 16 }));
  const grid = tag('grid', { orientation: 'isometric', width: 64, height: 32 });
  const files = {
    'a.tmx': tmx(ISOMETRIC, tileset('p', [64, 80], {}, grid, tag('tile', { id: 0 }, shape)), layer('l', only(2, 3, 1))),
    'p.png': png(64, 80, (x, y) => Math.abs(x - 31.5) / 32 + Math.abs(y - 63.5) / 16 <= 1 && RED),
  };
  const corners = await onMap(files, ({ world }) => {
    const [{ options }] = world.zones;
    return options.points.map(([x, y]) => `${options.x + x} ${options.y + y}`).sort();
  });
  assert.equal(corners, ['2.125 3.25', '2.125 3.75', '2.875 3.25', '2.875 3.75']);
});

test('hexagons of odd sizes step and reach as in Tiled 1.10.1 and later', async () => {
  const measure = ({ world }) => {
    const [a, b] = [0, 2].map((i) => world.map.cellToWorld(i, i)).map(({ x, y }) => world.toScreen(x, y));
    const picture = world.snapshot();
    return [b.x - a.x, b.y - a.y, picture.width, picture.height, T.pixel(picture, 0, 0)[3]];
  };
  const sizes = async (staggeraxis, tilewidth, tileheight) => {
    const header = { orientation: 'hexagonal', staggeraxis, tilewidth, tileheight, hexsidelength: 13 };
    const map = tmx(header, tileset('t', [tilewidth, tileheight]), layer('l', only(0, 0, 1)));
    return onMap({ 'a.tmx': map, 't.png': TILES }, measure);
  };
  assert.equal(await sizes('x', 25, 22), [2 * 19, 2 * 22, 8 * 19 + 6, 8 * 22 + 11, 255]);
  assert.equal(await sizes('y', 22, 25), [2 * 22, 2 * 19, 8 * 22 + 11, 8 * 19 + 6, 255]);
});

test('an oblique map with no skew is orthogonal', async () => {
  const files = { 'a.tmx': tmx({ orientation: 'oblique' }, SET, layer('l', only(1, 0, 2))), 't.png': TILES };
  assert.equal(await onMap(files, ({ world }) => T.pixel(world.snapshot(), 32, 0)), GREEN);
});

test('an animation stays on a frame of 0 ms', async () => {
  const played = (...durations) => {
    const frames = durations.map((duration, i) => tag('frame', { tileid: 2 - i, duration }));
    const set = tileset('t', [32, 32], {}, tag('tile', { id: 0 }, tag('animation', {}, ...frames)));
    return onMap(
      {
        'a.tmx': tmx(
          {},
          set,
          layer('l', () => 1),
        ),
        't.png': TILES,
      },
      ({ world }) =>
        [0.05, 0.1, 0.1, 0.1].map((seconds) => {
          world.step(seconds);
          return T.pixel(world.snapshot(), 0, 0);
        }),
    );
  };
  assert.equal(await played(100, 0, 100), [BLUE, GREEN, GREEN, GREEN]);
  assert.equal(await played(0, 100), [BLUE, BLUE, BLUE, BLUE]);
});

test('what a map does not need is not fetched, and what it lacks is named in one warning', async () => {
  const animation = tag('animation', {}, ...[1, 50].map((tileid) => tag('frame', { tileid, duration: 100 })));
  const images = ['unused.png', 't.png'].map((source, id) => tag('tile', { id }, tag('image', { source })));
  const map = tmx(
    {},
    tileset('t', [32, 32], {}, tag('tile', { id: 1 }, animation)),
    tag('tileset', { firstgid: 100, name: 'props' }, ...images),
    tileset('spare', [32, 32], { firstgid: 200 }),
    tag('tileset', { firstgid: 300, source: ':/automap-tiles.tsx' }),
    tag('tileset', { firstgid: 400, source: 'gone.tsx' }),
    layer('l', (x, y) => !y && [40, 2, 300, 3, 0, 101, 0, 0][x]),
    tag('objectgroup', { name: 'o' }, tag('object', { id: 7, name: 'chest', gid: 41 })),
    tag('imagelayer', { visible: 0 }, tag('image', { source: 'sketch.png' })),
  );
  const load = async () => {
    const [warnings, fetched] = [[], []];
    console.warn = (text) => warnings.push(text);
    const { fetch } = globalThis;
    globalThis.fetch = (url, options) => fetched.push(url.pathname) && fetch(url, options);
    const { map } = await IsoRelief.loadTiled(T.canvas(), 'a.tmx');
    const ids = [0, 1, 2, 3].map((x) => map.tileAt(x, 0, 'l')?.id ?? '.').join('');
    return { warnings, fetched: fetched.sort(), ids, chest: map.object('chest').id };
  };
  const { warnings, ...rest } = await inPage(load, null, { files: { 'a.tmx': map, 't.png': TILES } });
  assert.equal(rest, { fetched: ['/a.tmx', '/gone.tsx', '/sketch.png', '/t.png'], ids: '.1.2', chest: 7 });
  assert.is(warnings.length, 1);
  const named = [
    'layer "l": tile id 40 at cell (0, 0)',
    'object "chest": tile id 41',
    'tile 50',
    'automap',
    'gone.tsx',
    'sketch.png',
  ];
  for (const part of named) assert.ok(warnings[0].includes(part), part);
});

test('a list within a class is the same from JSON as from XML', async () => {
  const list = tag(
    'property',
    { name: 'l', type: 'list' },
    '<item type="int" value="1"/><item type="list"><item value="a"/></item>',
  );
  const nest = (name, inner) => tag('property', { name, type: 'class' }, tag('properties', {}, inner));
  const value = {
    d: {
      l: [
        { type: 'int', value: 1 },
        { type: 'list', value: [{ type: 'string', value: 'a' }] },
      ],
    },
  };
  const header = { orientation: 'orthogonal', width: 1, height: 1, tilewidth: 8, tileheight: 8 };
  const maps = [
    tmx({}, tag('properties', {}, nest('c', nest('d', list)))),
    JSON.stringify({ ...header, properties: [{ name: 'c', type: 'class', value }] }),
  ];
  for (const map of maps) {
    assert.equal(await onMap({ 'a.tmx': map }, ({ world }) => world.map.properties), { c: { d: { l: [1, ['a']] } } });
  }
});

test('a map may be in UTF-16, or in the encoding that it declares', async () => {
  const map = tmx({ class: 'été' });
  const files = [
    Buffer.from(`\ufeff${map}`, 'utf16le'),
    Buffer.from(`<?xml version="1.0" encoding="ISO-8859-1"?>${map}`, 'latin1'),
  ];
  for (const file of files) assert.is(await onMap({ 'a.tmx': file }, ({ world }) => world.map.class), 'été');
});

test.run();

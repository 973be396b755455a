// Small maps that other engines draw wrongly.
import { deflateSync, gzipSync } from 'node:zlib';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inPage } from '../support/browser.js';
import {
  BLUE,
  GREEN,
  GREY,
  ISOMETRIC,
  layer,
  only,
  onMap,
  png,
  RED,
  tag,
  tileset,
  tmx,
} from '../support/tiled-maps.js';

const [H, V, D] = [2 ** 31, 2 ** 30, 2 ** 29];
const solid = (width, height, color = RED) => png(width, height, () => color);
/** Tile n is the colour [n * 10, 0, 0]. */
const numbered = (count) => png(32 * count, 32, (x) => [10 * (x >> 5), 0, 0, 255]);
const diamond = png(64, 32, (x, y) => Math.abs(x - 31.5) / 32 + Math.abs(y - 15.5) / 16 <= 1 && GREEN);
const STAGGERED = { ...ISOMETRIC, orientation: 'staggered', staggeraxis: 'y', staggerindex: 'odd' };

const covered = ({ world, canvas, coverageInWorld }) => coverageInWorld(world, canvas);
const firstRow = ({ world }) => [0, 1, 2, 3].map((x) => T.pixel(world.snapshot(), x * 32 + 16, 16));

test('all eight sets of flags flip a tile as Tiled does', async () => {
  const flags = [0, H, V, H + V, D, D + H, D + V, D + H + V];
  const files = {
    'a.tmx': tmx(
      {},
      tileset('t', [32, 32]),
      layer('l', (x, y) => !y && 1 + flags[x]),
    ),
    't.png': png(32, 32, (x, y) => [(x >> 4) + 2 * (y >> 4), 0, 0, 255]),
  };
  const quarters = await onMap(files, ({ world }) => {
    const picture = T.pixels(world.snapshot());
    const row = (tile, y) => [8, 24].map((x) => 'ABCD'[T.pixel(picture, tile * 32 + x, y)[0]]).join('');
    return [0, 1, 2, 3, 4, 5, 6, 7].map((tile) => `${row(tile, 8)}/${row(tile, 24)}`);
  });
  assert.equal(quarters, ['AB/CD', 'BA/DC', 'CD/AB', 'DC/BA', 'AC/BD', 'CA/DB', 'BD/AC', 'DB/CA']);
});

test('a tall tile that is turned keeps its bottom left corner', async () => {
  const map = tmx({}, tileset('t', [32, 64]), layer('l', only(2, 3, 1 + D + H)));
  assert.equal(await onMap({ 'a.tmx': map, 't.png': solid(32, 64) }, covered), [64, 128, 96, 128]);
});

test('a big tile takes its offset, and shows while its cell is out of view', async () => {
  const set = tileset('t', [96, 96], {}, tag('tileoffset', { x: -4, y: 8 }));
  const files = { 'a.tmx': tmx({}, set, layer('l', only(2, 5, 1))), 't.png': solid(96, 96) };
  const boxes = await onMap(files, ({ world, canvas, coverageInWorld }) => {
    const whole = coverageInWorld(world, canvas);
    Object.assign(world.camera, { x: 12, y: -4 });
    return [whole, coverageInWorld(world, canvas)];
  });
  assert.equal(boxes, [
    [60, 156, 104, 200],
    [128, 156, 104, 128],
  ]);
});

test('an isometric tile object stands at its position, under either alignment', async () => {
  const object = tag('objectgroup', {}, tag('object', { name: 'post', gid: 1, x: 96, y: 64, width: 64, height: 96 }));
  const place = (attributes) =>
    onMap({ 'a.tmx': tmx(ISOMETRIC, tileset('t', [64, 96], attributes), object), 't.png': solid(64, 96) }, (page) => {
      const { x, y, entity } = page.world.map.object('post');
      return { at: [x, y], entity: [entity.x, entity.y], box: page.coverageInWorld(page.world, page.canvas) };
    });
  assert.equal(await place({}), { at: [3, 2], entity: [3, 2], box: [0, 64, -16, 80] });
  assert.equal((await place({ objectalignment: 'topleft' })).box, [32, 96, 80, 176]);
});

test('row -1 of a negative chunk is an odd row', async () => {
  const chunk = (at, index) =>
    tag(
      'chunk',
      { x: at, y: at, width: 16, height: 16 },
      Array.from({ length: 256 }, (_, i) => (i === index ? 1 + (at < 0) : 0)),
    );
  const data = tag('data', { encoding: 'csv' }, chunk(-16, 255), chunk(0, 0));
  const files = {
    'a.tmx': tmx({ ...STAGGERED, infinite: 1 }, tileset('t', [64, 32]), tag('layer', { width: 8, height: 8 }, data)),
    't.png': png(128, 32, (x, y) => x % 64 < 8 && y < 8 && (x < 64 ? RED : BLUE)),
  };
  const step = await onMap(files, ({ world, coverage }) => {
    const [zero, negative] = [
      [255, 0, 0, 255],
      [0, 0, 255, 255],
    ].map((color) => coverage(world.snapshot(), color));
    return [negative[0] - zero[0], negative[2] - zero[2]];
  });
  assert.equal(step, [-32, -16]);
});

test("picking a staggered map gives Tiled's cells", async () => {
  const files = {
    'a.tmx': tmx(
      STAGGERED,
      tileset('t', [64, 32]),
      layer('l', () => 1),
    ),
    't.png': diamond,
  };
  const cells = await onMap(files, ({ world, canvas, coverage }) => {
    Object.assign(world.camera, { x: 2, y: 2 });
    world.render();
    const [left, , top] = coverage(canvas);
    return [
      [32, 16],
      [60, 30],
      [96, 48],
      [4, 2],
    ].map(([x, y]) => {
      const place = world.pick(left + x, top + y);
      return place && world.map.worldToCell(place);
    });
  });
  assert.equal(cells, [{ x: 0, y: 0 }, { x: 0, y: 1 }, { x: 1, y: 2 }, null]);
});

test('every encoding gives the same map, and cut data names its layer', async () => {
  const bytes = Buffer.from(Uint32Array.of(1, 2, 3, 0).buffer);
  const packed = (compression, data) =>
    tag('data', { encoding: 'base64', compression }, `\n ${data.toString('base64')}\n`);
  const zlib = deflateSync(bytes);
  const encodings = [
    tag('data', { encoding: 'csv' }, '1,2,\n3,0'),
    tag('data', {}, '<tile gid="1"/><tile gid="2"/><tile gid="3"/><tile/>'),
    packed('', bytes),
    packed('zlib', zlib),
    packed('gzip', gzipSync(bytes)),
    packed('zstd', Buffer.from('KLUv/SAQgQAAAQAAAAIAAAADAAAAAAAAAA==', 'base64')),
  ];
  const filesOf = (data) => ({
    'a.tmx': tmx({}, tileset('t', [32, 32]), tag('layer', { name: 'Ground', width: 4, height: 1 }, data)),
    't.png': numbered(3),
  });
  for (const data of encodings) {
    assert.equal(await onMap(filesOf(data), firstRow), [
      [0, 0, 0, 255],
      [10, 0, 0, 255],
      [20, 0, 0, 255],
      [0, 0, 0, 0],
    ]);
  }
  const files = filesOf(packed('zlib', zlib.subarray(0, zlib.length / 2)));
  const error = await inPage(() => T.errorOf(() => IsoRelief.loadTiled(T.canvas(), 'a.tmx')), null, { files });
  assert.match(error, /a\.tmx: layer "Ground": its zlib data is cut short/);
});

test('a tileset needs no margin on its far edges', async () => {
  const files = {
    'a.tmx': tmx(
      {},
      tileset('t', [32, 32], { margin: 2, spacing: 1 }),
      layer('l', (x, y) => !y && [5, 9, 0][x % 3]),
    ),
    't.png': png(100, 100, (x, y) => [x, y, 0, 255]),
  };
  const corners = await onMap(files, ({ world }) => [0, 32].map((x) => T.pixel(world.snapshot(), x, 0)));
  assert.equal(corners, [
    [35, 35, 0, 255],
    [68, 68, 0, 255],
  ]);
});

test('an image collection may have gaps', async () => {
  const tiles = [0, 3, 9].map((id) => tag('tile', { id }, tag('image', { source: `${id}.png` })));
  const sets = [tag('tileset', { firstgid: 1, name: 'props' }, ...tiles), tileset('t', [32, 32], { firstgid: 11 })];
  const files = {
    'a.tmx': tmx(
      {},
      ...sets,
      layer('l', (x, y) => !y && x < 4 && [1, 4, 10, 11][x]),
    ),
    '0.png': solid(32, 32, RED),
    '3.png': solid(32, 32, GREEN),
    '9.png': solid(32, 32, BLUE),
    't.png': solid(32, 32, GREY),
  };
  assert.equal(await onMap(files, firstRow), [RED, GREEN, BLUE, GREY]);
});

test('groups add their offsets, and multiply opacity and tint', async () => {
  const inner = layer('l', only(0, 0, 1), { offsetx: 1, offsety: 1, opacity: 0.8, tintcolor: '#80ff80' });
  const middle = tag('group', { offsetx: -4, offsety: 6, tintcolor: '#ff8080' }, inner);
  const filesOf = (visible) => ({
    'a.tmx': tmx({}, tileset('t', [32, 32]), tag('group', { offsetx: 10, offsety: 20, opacity: 0.5, visible }, middle)),
    't.png': solid(32, 32, [255, 255, 255, 255]),
  });
  const middlePixel = ({ world }) => T.pixel(world.snapshot(), 20, 40);
  assert.equal(await onMap(filesOf(1), covered), [7, 39, 27, 59]);
  const color = await onMap(filesOf(1), middlePixel);
  assert.ok(
    [0x80, 0x80, 0x40, 102].every((value, i) => Math.abs(color[i] - value) <= 4),
    `got ${color}`,
  );
  assert.equal(await onMap(filesOf(0), middlePixel), [0, 0, 0, 0]);
});

test('a template numbers its tileset by itself, in XML and in JSON', async () => {
  const object = { gid: 8, width: 32, height: 32, type: 'crate' };
  const instances = ['a.tx', 'a.tj'].map((name, i) => tag('object', { template: `things/${name}`, x: 32 * i, y: 32 }));
  const props = (firstgid, source) => tag('tileset', { firstgid, source });
  const files = {
    'a.tmx': tmx({}, tileset('t', [32, 32]), props(201, 'props.tsx'), tag('objectgroup', {}, ...instances)),
    'things/a.tx': tag('template', {}, props(1, '../props.tsx'), tag('object', object)),
    'things/a.tj': JSON.stringify({ type: 'template', tileset: { firstgid: 1, source: '../props.tsx' }, object }),
    'props.tsx': tileset('props', [32, 32]),
    'props.png': numbered(9),
    't.png': solid(320, 32, BLUE),
  };
  assert.equal((await onMap(files, firstRow)).slice(0, 2), [
    [70, 0, 0, 255],
    [70, 0, 0, 255],
  ]);
});

test('each path is relative to the file that holds it', async () => {
  const grass = { name: 'grass', tilewidth: 32, tileheight: 32 };
  const files = {
    'maps/town/a.tmx': tmx(
      {},
      tag('tileset', { firstgid: 1, source: '../../sets/grass.tsx' }),
      layer('l', () => 1),
    ),
    'sets/grass.tsx': tag('tileset', grass, tag('image', { source: 'img\\grass #1 100%.png' })),
    'sets/img/grass #1 100%.png': solid(32, 32, GREEN),
  };
  assert.equal((await onMap(files, firstRow, 'maps/town/a.tmx'))[0], GREEN);
});

test("an animated tile shows each frame for that frame's time", async () => {
  const frames = [
    [4, 100],
    [5, 300],
    [2, 100],
  ].map(([tileid, duration]) => tag('frame', { tileid, duration }));
  const set = tileset('t', [32, 32], { firstgid: 101 }, tag('tile', { id: 0 }, tag('animation', {}, ...frames)));
  const object = tag('objectgroup', {}, tag('object', { gid: 101, x: 32, y: 32 }));
  const files = { 'a.tmx': tmx({}, set, layer('l', only(0, 0, 101)), object), 't.png': numbered(6) };
  const gids = await onMap(files, ({ world }) =>
    [0.05, 0.2, 0.2, 0.1].map((seconds) => {
      world.step(seconds);
      return [16, 48].map((x) => 101 + T.pixel(world.snapshot(), x, 16)[0] / 10);
    }),
  );
  assert.equal(
    gids,
    [105, 106, 103, 105].map((gid) => [gid, gid]),
  );
});

// tmxrasterizer 1.8.2 predates the next two.

test('a tile may be a rectangle of its image', async () => {
  const tile = tag('tile', { id: 0, x: 10, y: 20, width: 8, height: 6 }, tag('image', { source: 't.png' }));
  const files = {
    'a.tmx': tmx({}, tag('tileset', { firstgid: 1 }, tile), layer('l', only(0, 0, 1))),
    't.png': png(64, 64, (x, y) => [x, y, 0, 255]),
  };
  assert.equal(await onMap(files, covered), [0, 8, 26, 32]);
  assert.equal(await onMap(files, ({ world }) => T.pixel(world.snapshot(), 0, 26)), [10, 20, 0, 255]);
});

test("tiles can be drawn at the grid's size, stretched or with their aspect kept", async () => {
  const boxOf = (fillmode) => {
    const map = tmx({}, tileset('t', [8, 16], { tilerendersize: 'grid', fillmode }), layer('l', only(1, 1, 1)));
    return onMap({ 'a.tmx': map, 't.png': solid(8, 16) }, covered);
  };
  assert.equal(await boxOf('stretch'), [32, 64, 32, 64]);
  assert.equal(await boxOf('preserve-aspect-fit'), [40, 56, 32, 64]);
});

test("a parallax layer is in place when the view's centre is on the origin, and lags from there", async () => {
  const slow = layer('l', only(0, 0, 1), { parallaxx: 0.5, parallaxy: 0.25 });
  const map = tmx({ parallaxoriginx: 64, parallaxoriginy: 32 }, tileset('t', [32, 32]), slow);
  const boxes = await onMap({ 'a.tmx': map, 't.png': solid(32, 32) }, ({ world, canvas, coverageInWorld }) =>
    [
      { x: 2, y: 1 },
      { x: 4, y: 5 },
    ].map((centre) => {
      Object.assign(world.camera, centre);
      return coverageInWorld(world, canvas);
    }),
  );
  assert.equal(boxes, [
    [0, 32, 0, 32],
    [32, 64, 96, 128],
  ]);
});

test.run();

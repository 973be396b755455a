import { deflateSync } from 'node:zlib';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { layer, png, properties, RED, tag, tileset, tmx, tryEachMap } from '../support/tiled-maps.js';

const IMAGE = png(32, 32, () => RED);
const SET = tileset('t', [32, 32]);
const GOOD = tmx(
  {},
  SET,
  layer('Ground', () => 1),
);
const using = (set) =>
  tmx(
    {},
    set,
    layer('Ground', () => 1),
  );
const external = (source) => using(tag('tileset', { firstgid: 1, source }));
const withData = (attributes, content, side = 8) =>
  tmx({}, SET, tag('layer', { name: 'Ground', width: side, height: side }, tag('data', attributes, content)));
const packed = (compression, bytes) => withData({ encoding: 'base64', compression }, bytes.toString('base64'));
const withObject = (attributes, ...children) =>
  tmx({}, SET, tag('objectgroup', { name: 'Things' }, tag('object', { id: 7, ...attributes }, ...children)));

/** A zstd frame with a window of 2^(10 + exponent) bytes, and 1,000 blocks that each repeat one byte. */
function zstdRuns(exponent, blockBytes) {
  const header = 2 | (blockBytes << 3);
  const block = [header & 255, (header >> 8) & 255, header >> 16, 0];
  return Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, exponent << 3, ...Array(1000).fill(block).flat()]);
}

const REFUSALS = {
  'a missing tileset': [external('gone.tsx'), /gone\.tsx: the server answered 404/],
  'a missing image': [using(tileset('gone', [32, 32])), /gone\.png: the server answered 404/],
  'a cut image': [using(tileset('cut', [32, 32])), /cut\.png: it is cut short/],
  'an HTML page for a tileset': [external('page.tsx'), /page\.tsx: got an HTML page/],
  'cut XML': [GOOD.slice(0, -30), /\.tmx: it is cut short, or is not XML/],
  'cut JSON': ['{"type": "map", "layers": [', /\.tmx: it is cut short, or is not JSON/],
  'JSON that is no map': ['{"frames": []}', /it is not a Tiled map/],
  'a tileset for a map': [SET, /expected a Tiled map, found a tileset/],
  'an unknown orientation': [tmx({ orientation: 'round' }), /orientation must be one of .*, got "round"/],
  'a slanted grid': [
    tmx({ orientation: 'oblique', skewx: 8 }),
    /oblique map with a skew of \(8, 0\).*orthogonal or isometric/,
  ],
  'a map that is its own tileset': [external('self.tmx'), /self\.tmx: expected a Tiled tileset.*circular/],
  'a tileset that names itself': [external('loop.tsx'), /loop\.tsx: .*circular/],
  'a template that names itself': [withObject({ template: 'loop.tx' }), /loop\.tx: object: .*circular/],
  'a position that is no number': [withObject({ x: '1,5' }), /object "7": x must be a number, got "1,5"/],
  'a word among the tiles': [withData({ encoding: 'csv' }, '1,1,x,1', 2), /layer "Ground": entry 3 .*got "x"/],
  'too few tiles': [withData({ encoding: 'csv' }, '1,1,1', 2), /layer "Ground": it should hold 4 tiles, but holds 3/],
  'an unknown compression': [packed('lzma', Buffer.alloc(9)), /compression must be one of zlib, gzip, zstd/],
  'a zlib bomb': [packed('zlib', deflateSync(Buffer.alloc(2 ** 27))), /should hold 64 tiles, but holds more/],
  'a zstd bomb': [packed('zstd', zstdRuns(7, 2 ** 17)), /should hold 64 tiles, but holds more/],
  'a huge zstd window': [packed('zstd', zstdRuns(20, 0)), /its zstd data is cut short or corrupt/],
  'too many cells': [withData({ encoding: 'csv' }, '1', 8192), /67108864 cells in its layers, and the limit is/],
  'too wide a map': [tmx({ width: 1e9 }), /width must be a whole number from 0 to 8192/],
  'too many layers': [tmx({}, '<objectgroup/>'.repeat(1001)), /1001 layers, and the limit is 1000/],
  'too deep groups': [tmx({}, '<group>'.repeat(200), '</group>'.repeat(200)), /nests deeper than the limit of 64/],
  'XML entities': [`<!DOCTYPE map [<!ENTITY a "aaaa">]>${GOOD}`, /declares XML entities/],
  'a giant object': [withObject({ gid: 1, width: 1e6, height: 1e6 }), /layer "Things": object 7: .*4096 px a side/],
  'a ramp with no direction': [
    tmx(
      {},
      SET,
      layer('Ground', () => 1, {}, properties({ shape: 'ramp' })),
    ),
    /layer "Ground": .*a ramp needs rises/,
  ],
};

const FILES = {
  'good.tmx': GOOD,
  't.png': IMAGE,
  'cut.png': IMAGE.subarray(0, IMAGE.length / 2),
  'page.tsx': '<!DOCTYPE html><title>Not found</title>',
  'self.tmx': external('self.tmx'),
  'loop.tsx': tag('tileset', { source: 'loop.tsx' }),
  'loop.tx': tag('template', {}, tag('object', { template: 'loop.tx' })),
};

test('a bad map is refused with its file, place and cause, and the running world is untouched', async () => {
  const cases = Object.entries(REFUSALS);
  const results = await tryEachMap(
    'good.tmx',
    '/',
    cases.map(([, [map]]) => map),
    FILES,
  );
  for (const [i, [name, [, expected]]] of cases.entries()) {
    assert.match(`${results[i].error}`, expected, `${name}: ${results[i].error}`);
    assert.ok(results[i].isUntouched, name);
  }
});

test.run();

// The forms in which Aseprite, TexturePacker and others export sheets.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { ase, clipsOf, exported, onSheet } from '../support/sheet-exports.js';
import { cell } from '../support/sheets.js';
import { png } from '../support/tiled-maps.js';

const TAGGED = {
  'Split Tags, with one tag inside another and an untagged frame': [
    exported(`${ase('h #all', '012')}, ${ase('h #idle', '01')}, ${ase('h #hit', '45')}`, 'all:0-2 idle:0-1 hit:4-5'),
    { all: '012', idle: '01', hit: '45' },
  ],
  'Split Tags, with tags of one frame, of one name, and with a digit': [
    exported(`h #a2.aseprite=1, ${ase('h #b', '34')}, ${ase('h #b', '67')}`, 'a2:1-1 b:3-4 b:6-7'),
    { a2: '1', b: '34', 'b 2': '67' },
  ],
  'Split Tags and Ignore Empty': [
    exported(`${ase('h #a', '0.2')}, ${ase('h #b', '.4')}`, 'a:0-2 b:3-4'),
    { a: '02', b: '4' },
  ],
  'one tag alone': [exported(ase('h #hit', '45'), 'idle:0-1 hit:4-5'), { hit: '45' }],
  'Ignore Empty': [exported(ase('h', '01.345'), 'a:0-2 b:3-4'), { a: '01', b: '34' }],
  'Ignore Empty, at both ends': [exported(ase('h', '.1234'), 'a:0-2 b:3-5'), { a: '12', b: '34' }],
  'Ignore Empty, by a version that renumbered tags': [
    exported(ase('h', '01.345'), 'a:0-1 b:2-3', { version: '1.2.25-x64' }),
    { a: '01', b: '34' },
  ],
  'names that count from 1': [exported('h001=0, h002=1, h003=2', 'a:1-2'), { a: '12' }],
  '{tag}_{tagframe}, with one tag inside another': [
    exported('all_0=0, in_0=1, in_1=2, all_3=3, _4=4', 'all:0-3 in:1-2'),
    { all: '0123', in: '12' },
  ],
  '{tag}_{tagframe}, split': [exported('a_0=1, a_1=2, b_0=5, b_1=6', 'a:1-2 b:5-6'), { a: '12', b: '56' }],
  'two files': [
    exported(`${ase('king', '012')}, ${ase('page', '456')}`, 'idle:0-0 run:1-2 idle:0-1'),
    { idle: '0', run: '12', 'idle 2': '45' },
  ],
};

for (const [name, [files, expected]] of Object.entries(TAGGED)) {
  test(`Aseprite's tags play their own frames: ${name}`, async () => assert.equal(await clipsOf(files), expected));
}

test('tags whose frames cannot be told are refused with the reason, unless the user gives the frames', async () => {
  const doubtful = [
    exported(`${ase('king', '012')}, ${ase('page', '456')}`, 'run:0-1'),
    exported('h1=0, h2=1, h4=3', 'run:1-2'),
    exported(ase('h', '45'), 'run:4-5'),
    exported(`renamed=4, ${ase('h #run', '5', 1)}`, 'run:4-5'),
  ];
  for (const files of doubtful) {
    assert.match(await clipsOf(files), /a\.json: clip "run" .*counts the frames of the \.aseprite file.*from and to/);
  }
  assert.equal(await clipsOf(doubtful[2], { clips: { run: { from: 0, to: 1 } } }), { run: '45' });
});

test('a hash keeps the order of its keys, even numbers and equal ones', async () => {
  const hash = (keys) => {
    const frames = keys.map((key, n) => `"${key}" : ${JSON.stringify(cell(n))}`);
    const meta = { image: 'cells.png', frameTags: [{ name: 'a "frames": {', from: 0, to: 3 }] };
    return { 'a.json': `{ "meta": ${JSON.stringify(meta)}, "frames": { ${frames} } }` };
  };
  for (const keys of [
    ['08', '09', '10', '11'],
    ['a', 'a', 'b', 'a'],
  ]) {
    assert.equal(Object.values(await clipsOf(hash(keys))), ['0123']);
  }
});

test('a ping-pong that repeats once goes one way', async () => {
  const frameTags = ['pingpong', 'pingpong_reverse'].map((name) => ({
    name,
    from: 0,
    to: 3,
    direction: name,
    repeat: '1',
  }));
  assert.equal(await clipsOf(exported(ase('h', '0123'), '', { frameTags })), {
    pingpong: '0123',
    pingpong_reverse: '3210',
  });
});

test('inner padding is taken off, trimmed or not', async () => {
  const frame = { x: 0, y: 0, w: 6, h: 6 };
  const frames = {
    whole: { frame, spriteSourceSize: { x: 0, y: 0, w: 2, h: 2 }, sourceSize: { w: 2, h: 2 } },
    trimmed: { frame, spriteSourceSize: { x: 1, y: 0, w: 2, h: 2 }, sourceSize: { w: 3, h: 3 } },
  };
  const files = {
    'a.json': JSON.stringify({ frames, meta: { image: 'a.png' } }),
    'a.png': png(6, 6, (x, y) => x >> 1 === 1 && y >> 1 === 1 && [x + 2 * y - 5, 0, 0, 255]),
  };
  const pictures = await onSheet(files, ({ sheet, picture }) => Object.values(sheet.frames).map(picture));
  assert.equal(pictures, ['12/34', '.12/.34/...']);
});

test("an exporter's default pivot is no anchor, but the same pivot among others is", async () => {
  const anchorWith = (...pivots) => {
    const frames = pivots.map((pivot) => cell(0, { pivot }));
    return onSheet(
      { 'a.json': JSON.stringify({ frames, meta: { image: 'cells.png' } }) },
      ({ sheet }) => sheet.frames[0].anchor,
    );
  };
  const [centre, corner] = [0.5, 0].map((share) => ({ x: share, y: share }));
  const found = await anchorWith(undefined);
  assert.equal([await anchorWith(centre, centre), await anchorWith(corner)], [found, found]);
  assert.equal(await anchorWith(centre, { x: 0.5, y: 1 }), [8, 8]);
});

test("a sheet's scale divides the size of its frames and their pivots", async () => {
  const scaled = (scale) => {
    const frames = { a: { frame: { x: 0, y: 0, w: 4, h: 2 }, pivot: { x: 0.5, y: 1 } } };
    const files = {
      'a.json': JSON.stringify({ frames, meta: { image: 'a.png', scale } }),
      'a.png': png(4, 2, (x) => [2 * x + 1, 0, 0, 255]),
    };
    return onSheet(files, ({ sheet, picture }) => `${picture(sheet.frames.a)} ${sheet.frames.a.anchor}`);
  };
  assert.is(await scaled('2'), '26 1,1');
  assert.is(await scaled(0.5), `${Array(4).fill('11335577').join('/')} 4,4`);
  assert.match(await scaled('big'), /a\.json: its scale must be a number above 0/);
});

test.run();

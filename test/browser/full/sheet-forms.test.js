// Split layers, multipacks, XML atlases and numbered frames.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { APP, ase, clipsOf, exported, onSheet } from '../../support/sheet-exports.js';
import { cell } from '../../support/sheets.js';
import { png } from '../../support/tiled-maps.js';

test('an Aseprite file with no tags is one clip', async () => {
  assert.equal(await clipsOf(exported(ase('hero', '345'), '')), { hero: '345' });
});

test('split layers play together as one clip, and each alone in step and in place', async () => {
  const frame = (filename, x) => ({ filename, frame: { x, y: 0, w: 1, h: 3 } });
  const image = png(3, 3, (x, y) => (x < 2 ? y > 0 && [1 + x, 0, 0, 255] : y < 2 && [7, 0, 0, 255]));
  const forms = [(layer, n) => `h (${layer}) ${n}.aseprite`, (layer, n) => `${layer}-${n}`];
  for (const form of forms) {
    const frames = [
      frame(form('body', 1), 0),
      frame(form('body', 2), 1),
      frame(form('hat', 0), 2),
      frame(form('hat', 2), 2),
    ];
    const layers = [{ name: 'body' }, { name: 'hat' }];
    const meta = { app: APP, image: 'a.png', layers, frameTags: [{ name: 'walk', from: 0, to: 2 }] };
    const seen = await onSheet({ 'a.json': JSON.stringify({ frames, meta }), 'a.png': image }, ({ sheet, picture }) => {
      const walks = [sheet, sheet.layers.body, sheet.layers.hat].map(({ clips }) => clips.walk.frames);
      const anchors = new Set(walks.flat().map(({ anchor }) => `${anchor}`));
      return [...walks.map((all) => all.map(picture).join(' ')), anchors.size, Object.keys(sheet.frames).length];
    });
    assert.equal(seen, ['7/7/. ./1/1 7/7/2', '././. ./1/1 ./2/2', '7/7/. ././. 7/7/.', 1, 7]);
  }
});

test('a multipack is one sheet, in the forms for Phaser and for PixiJS', async () => {
  const image = png(16, 16, () => [9, 0, 0, 255]);
  const textures = [
    { image: 'cells.png', frames: [cell(3, { filename: 'run/2.png' })] },
    { image: 'b.png', frames: [cell(0, { filename: 'run/1.png' })] },
  ];
  assert.equal(await clipsOf({ 'a.json': JSON.stringify({ textures }), 'b.png': image }), { run: '93' });
  const pack = (frames, image, other, animations) =>
    JSON.stringify({ frames, animations, meta: { image, related_multi_packs: [other] } });
  const files = {
    'a.json': pack({ x: cell(3) }, 'cells.png', 'b.json', { run: ['y', 'x'] }),
    'b.json': pack({ y: cell(0) }, 'b.png', 'a.json'),
    'b.png': image,
  };
  assert.equal(await clipsOf(files), { run: '93' });
});

test("XML atlases load, trimmed and turned, and from the image of the atlas's name if theirs is not there", async () => {
  const frames = [
    '<SubTexture name="a" x="0" y="0" width="3" height="2"/>',
    '<SubTexture name="b" x="0" y="0" width="3" height="2" rotated="true" frameX="-1" frameY="0" frameWidth="3" frameHeight="3"/>',
    '<sprite n="c" x="1" y="0" w="2" h="1" oX="0" oY="1" oW="2" oH="2"/>',
  ];
  const files = {
    'pack.xml': `<TextureAtlas imagePath="sheet.png">${frames.join('')}</TextureAtlas>`,
    'pack.png': png(3, 2, (x, y) => [1 + x + 3 * y, 0, 0, 255]),
  };
  const pictures = await onSheet(files, ({ sheet, picture }) => Object.values(sheet.frames).map(picture));
  assert.equal(pictures, ['123/456', '.36/.25/.14', '../23']);
});

const NUMBERED = exported(
  'walk10.png=2, walk8.png=0, walk9.png=1, icon01.png=0, icon07.png=1, run_left_1=4, run_left_2=5, run_right_1=6, run_right_2=7',
  '',
  { app: 'https://www.codeandweb.com/texturepacker' },
);

test('evenly numbered frames make clips, which turn if their names end in a direction', async () => {
  assert.equal(await clipsOf(NUMBERED), { walk: '012', run_left: '45', run: '45', run_right: '67' });
});

test('numbered frames keep their own anchors until their clip is used, and a save finds that clip unasked', async () => {
  const seen = await onSheet(NUMBERED, async ({ sheet, world }) => {
    const count = () => new Set([8, 9, 10].map((n) => `${sheet.frames[`walk${n}.png`].anchor}`)).size;
    const before = count();
    world.add(sheet.clips.walk);
    const next = await IsoRelief.createWorld(T.canvas());
    await next.loadSheet('a.json');
    next.restore(world.save());
    return [before > 1, count(), [...next.entities][0].art.frames.length];
  });
  assert.equal(seen, [true, 1, 3]);
});

test.run();

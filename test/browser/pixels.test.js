// Reading an image's pixels, whatever its file declares and whatever the browser does to a canvas's.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inPage, withPage } from '../support/browser.js';
import { linearPng, rawPng } from '../support/images.js';
import { GREEN, layer, png, RED, tag, tmx } from '../support/tiled-maps.js';

/** In the page: flips the lowest bit of a channel in 1 of 50 pixels of every read, or replaces every byte. */
function spoilReads(isScrambled) {
  const { prototype } = OffscreenCanvasRenderingContext2D;
  const read = prototype.getImageData;
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647);
  prototype.getImageData = function (...area) {
    const image = read.apply(this, area);
    for (let i = 0; i < image.data.length; i++) {
      if (isScrambled) image.data[i] = random() & 255;
      else if (i % 4 < 3 && random() % 150 === 0) image.data[i] ^= 1;
    }
    return image;
  };
}

const FORMS = [
  ...[1, 2, 4, 8, 16].map((depth) => [0, 1, depth]),
  ...[1, 2, 4, 8].map((depth) => [3, 1, depth]),
  ...[8, 16].flatMap((depth) => [
    [2, 3, depth],
    [4, 2, depth],
    [6, 4, depth],
  ]),
];

/** Every colour type and depth, interlaced and not, with and without tRNS. Alpha is all or nothing, which a canvas keeps exact. */
const PNGS = FORMS.flatMap(([colorType, count, depth]) =>
  [false, true].map((interlaced) => {
    const levels = 2 ** Math.min(depth, 8);
    const widen = (level) => (depth === 16 ? level * 257 : level);
    const sample = (x, y, k) =>
      colorType & 4 && k === count - 1 ? ((x + y) % 3 ? 255 : 0) : (x * x * 7 + y * 31 + k * 101 + x * y) % levels;
    const samplesAt = (x, y) => Array.from({ length: count }, (_, k) => widen(sample(x, y, k)));
    const chunks = colorType === 3 ? { PLTE: Array.from({ length: 3 * levels }, (_, i) => (i * 37) & 255) } : {};
    if (interlaced && colorType < 4) {
      chunks.tRNS = colorType === 3 ? [255, 0] : samplesAt(2, 1).flatMap((value) => [value >> 8, value & 255]);
    }
    return rawPng(
      { width: interlaced && depth === 8 ? 3 : 13, height: 11, depth, colorType, interlaced, chunks },
      samplesAt,
    );
  }),
);

test('every form of PNG has the same pixels when reads from a canvas are scrambled', async () => {
  const files = Object.fromEntries(PNGS.map((bytes, i) => [`${i}.png`, bytes]));
  const read = async (urls) => {
    const world = await IsoRelief.createWorld(T.canvas());
    const arts = await Promise.all(urls.map((url) => world.loadArt(url)));
    return arts.map(({ pixels }) => pixels.colors.join());
  };
  await withPage({ files }, async (page) => {
    const exact = await page.run(read, Object.keys(files));
    await page.run(spoilReads, true);
    assert.ok(new Set(exact).size > 20);
    assert.equal(await page.run(read, Object.keys(files)), exact);
  });
});

test('noise in reads from a canvas changes neither a colour key, nor art from a canvas, nor a CSS colour', async () => {
  const image = tag('image', { source: 'k.png', trans: 'ff00ff' });
  const files = {
    'k.png': png(64, 32, (x, y) => (x < 32 ? GREEN : y < 4 ? RED : [255, 0, 255, 255])),
    'a.tmx': tmx(
      {},
      tag('tileset', { firstgid: 1, name: 'k', tilewidth: 32, tileheight: 32 }, image),
      layer('ground', () => 1),
      layer('decal', () => 2),
    ),
  };
  const look = async (tint) => {
    const world = await IsoRelief.loadTiled(T.canvas(), 'a.tmx');
    const drawn = world.art(T.paint(24, 24, (context) => context.fillRect(0, 0, 24, 24)));
    return [world.snapshot().toDataURL(), drawn.name, drawn.pixels.colors.join(), IsoRelief.plugin.parseColor(tint)];
  };
  await withPage({ files }, async (page) => {
    const exact = await page.run(look, 'rgb(10 20 30 / 0.2)');
    await page.run(spoilReads, false);
    assert.equal(await page.run(look, '#0a141e33'), exact);
    assert.is(exact[3], 0x331e140a);
  });
});

test('where reads are scrambled, an image that has no other way in is refused with the name of the setting', async () => {
  await withPage({}, async (page) => {
    await page.run(spoilReads, true);
    const errors = await page.run(async () => {
      const world = await IsoRelief.createWorld(T.canvas());
      const canvas = T.paint(8, 8, (context) => context.fillRect(0, 0, 8, 8));
      const calls = [() => world.art(canvas), () => world.loadArt(canvas.toDataURL('image/jpeg'))];
      return Promise.all([...calls, () => world.art(T.pixels(canvas))].map(T.errorOf));
    });
    for (const error of errors.slice(0, 2)) assert.match(error, /privacy\.resistFingerprinting.*PNG/);
    assert.is(errors[2], null);
  });
});

test('an image of heights gives the levels that it stores, whatever gamma it declares', async () => {
  const files = { 'a.png': png(2, 2, () => RED), 'h.png': linearPng(2, 2, (x, y) => [64, 1, 200, 201][2 * y + x]) };
  const read = async () => {
    const world = await IsoRelief.createWorld(T.canvas());
    const element = Object.assign(new Image(), { src: 'h.png' });
    await element.decode();
    const arts = [
      await world.loadArt('a.png', { heights: 'h.png' }),
      await world.loadArt('a.png', { heights: element }),
      world.art(
        T.paint(2, 2, (context) => context.fillRect(0, 0, 2, 2)),
        { heights: element },
      ),
    ];
    // An element that has already loaded can be read unconverted only through WebGL.
    const hasWebGl = !!document.createElement('canvas').getContext('webgl');
    return arts.slice(0, hasWebGl ? 3 : 1).map(({ pixels }) => pixels.heights.join());
  };
  assert.equal([...new Set(await inPage(read, null, { files }))], ['64,1,200,201']);
});

test('a PNG may have anything after its end', async () => {
  const files = { 'a.png': Buffer.concat([png(3, 2, () => RED), Buffer.alloc(9000, 'x')]) };
  const size = await inPage(async () => (await (await IsoRelief.createWorld(T.canvas())).loadArt('a.png')).size, null, {
    files,
  });
  assert.equal(size, [3, 2]);
});

test.run();

// Clouds' shadows, against a plain twin of the field and its dither.
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { writeClouds } from '../../.cache/internals.js';
import { assertNear } from '../support/expect.js';
import { aProjection, assertEveryPixel, forAll, rig } from './rig.js';

const SIZE = 192;
const BAYER = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5];
const lerp = (from, to, share) => from + (to - from) * share;
const bilinear = (at, x, y, u, v) => lerp(lerp(at(x, y), at(x + 1, y), u), lerp(at(x, y + 1), at(x + 1, y + 1), u), v);

function mix(hash, word) {
  const product = BigInt.asUintN(64, (hash ^ word) * 0x9e3779b97f4a7c15n);
  return product ^ (product >> 29n);
}

/** Value noise with 2^shift texels between its random values, which repeats every 256. */
function octave(shift) {
  const count = 256 >> shift;
  const random = Array.from({ length: count * count }, (_, index) => {
    const point = (BigInt(index % count) << 32n) | BigInt(Math.floor(index / count));
    return Number(mix(mix(BigInt(shift << 20), point), 0n) >> 48n) / 65536;
  });
  const smooth = (along) => ((share) => share * share * (3 - 2 * share))((along & ((1 << shift) - 1)) / (1 << shift));
  const at = (x, y) => random[(y & (count - 1)) * count + (x & (count - 1))];
  return (x, y) => bilinear(at, x >> shift, y >> shift, smooth(x), smooth(y));
}

const [coarse, fine] = [octave(4), octave(2)];
const FIELD = Uint16Array.from({ length: 65536 }, (_, index) => {
  const [x, y] = [index & 255, index >> 8];
  return 4095 * (0.56 * coarse(x, y) + 0.29 * coarse(x + y, y - x) + 0.15 * fine(x + 1, y + 2));
});
const SORTED = FIELD.slice().sort();

/** Whether a cloud lies over a point of the ground, in pixels. It has drifted by a whole number of steps. */
function cloudAt(cover, [driftX, driftY], [tileWidth, tileHeight]) {
  const threshold = SORTED[Math.floor(cover * 65536) - 1] + 1;
  const texel = (x, y) => FIELD[(y & 255) * 256 + (x & 255)];
  const corner = (column, row) => {
    const x = Math.floor(((16 * column - driftX) * 256 * 2.75) / tileWidth);
    const y = Math.floor(((16 * row - driftY) * 256 * 2.75) / tileHeight);
    const value = Math.floor(bilinear(texel, x >> 8, y >> 8, (x & 255) / 256, (y & 255) / 256));
    return Math.min(Math.max(32 + Math.trunc(((threshold - value) * 64) / 85), -64), 127);
  };
  return (x, y) =>
    bilinear(corner, x >> 4, y >> 4, (x & 15) / 16, (y & 15) / 16) > 4 * BAYER[(y & 3) * 4 + (x & 3)] + 2;
}

test('a pixel is one step darker if the ray from the sun through it passes through a cloud', () =>
  forAll(
    fc.tuple(aProjection, fc.integer({ min: 2, max: 8 }), fc.nat(900), fc.nat(900), fc.constantFrom(0, 24, 120)),
    async ([projection, tenths, stepsX, stepsY, lift]) => {
      const world = await rig(projection);
      const { tile } = world.projection;
      const art = world.art(SIZE, SIZE, () => [200, 200, 200], { shape: 'flat', anchor: [0, -lift], shadow: 'none' });
      world.addAt(art, 0, 0, { lift });
      world.shine({ x: 0.75, y: -0.5 });
      // The first frame is only there to be replaced.
      for (const drift of [stepsX - 1, stepsX].map((steps) => [6 * steps, 6 * stepsY])) {
        writeClouds(world.heap, tenths / 10, drift[0] / tile[0], drift[1] / tile[1]);
        const [picture, isCloudy] = [world.draw(SIZE), cloudAt(tenths / 10, drift, tile)];
        assertEveryPixel(SIZE, SIZE, (x, y) => {
          const expected = isCloudy(x + 0.75 * lift, y + 0.5 * lift) ? 100 : 200;
          return Math.abs(picture(x, y)[0] - expected) > 1 && `${picture(x, y)} is not ${expected}`;
        });
      }
    },
    8,
  ));

test('the share of the ground in shade is the one that was asked for', async () => {
  const world = await rig('topdown');
  world.tiles
    .add('ground')
    .fill(0, 0, 16, 16, world.blockArt({ x: [0, 1], y: [0, 1], z: [0, 0] }, {}, [200, 200, 200]));
  world.shine({ x: 0.5, y: -0.5 });
  for (const cover of [0, 0.2, 0.5, 0.9, 1]) {
    let shaded = 0;
    for (let view = 0; view < 36; view++) {
      writeClouds(world.heap, cover, 15.5 * (view % 6), 15.5 * Math.floor(view / 6));
      const picture = world.draw(512);
      for (let sample = 0; sample < 400; sample++)
        shaded += picture(25 * (sample % 20), 25 * Math.floor(sample / 20))[0] < 150;
    }
    assertNear(shaded / 36 / 400, cover, cover % 1 ? 0.02 : 0, `the share at ${cover}`);
  }
  assert.is(world.renderer.draw(), false);
  assert.is(world.renderer.stats.redrawn, 0, 'still clouds redraw nothing');
});

test.run();

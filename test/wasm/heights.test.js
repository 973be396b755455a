// Heights from art: every shape's rule, against the geometry that the picture was made from.
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { assertAtLeast, assertNear } from '../support/expect.js';
import { RISES } from '../support/random-shapes.js';
import { extent, renderBlock } from '../support/rays.js';
import { aProjection, assertEveryPixel, forAll, ROUND_THE_VECTOR, rig } from './rig.js';

const GREY = [160, 160, 160];
const quarters = fc.integer({ min: 1, max: 10 }).map((count) => [0, count / 4]);

/** Heights are kept to half a pixel, with a quarter added on vertical faces. */
function assertHeights(actual, [width, height], expected, tolerance = 0.5) {
  assertEveryPixel(width, height, (x, y) => {
    const wanted = expected(x, y);
    return wanted !== undefined && !(Math.abs(actual(x, y) - wanted) <= tolerance) && `${actual(x, y)}, not ${wanted}`;
  });
}

test("flat art has no height, and an upright's pixels are as high as they are above its anchor", async () => {
  const world = await rig();
  for (const width of ROUND_THE_VECTOR) {
    const heightsAs = (shape) => world.heightsOf(world.art(width, 20, () => GREY, { shape, anchor: [0, 14] }));
    assertHeights(heightsAs('flat'), [width, 20], () => 0, 0);
    // Pixels below the anchor have height 0, not less.
    assertHeights(heightsAs('upright'), [width, 20], (_, y) => Math.max(0, 14 - (y + 0.5)));
  }
});

test('the anchor is found from solid pixels, ignoring padding and a baked translucent shadow', async () => {
  const world = await rig();
  const art = world.art(64, 64, (x, y) => (x >= 10 && x < 20 && y < 40 ? GREY : y > 36 && y < 50 && [0, 0, 0, 90]));
  assert.equal(art.anchor, [15, 40]);
});

test('a box or ramp gets the heights of the solid that it is a picture of', () => {
  const rises = fc.constantFrom(undefined, ...RISES);
  const block = fc.record({
    x: quarters,
    y: quarters,
    z: fc.integer({ min: 4, max: 70 }).map((top) => [0, top]),
    rises,
  });
  return forAll(
    fc.tuple(aProjection, block),
    async ([projection, block]) => {
      const world = await rig(projection);
      const truth = renderBlock(block, world.projection, GREY);
      const art = world.blockArt(block, { height: block.rises && block.z[1] });
      const index = (x, y) => y * truth.width + x;
      assertHeights(world.heightsOf(art), art.size, (x, y) =>
        truth.data[4 * index(x, y)] ? truth.heights[index(x, y)] : undefined,
      );
    },
    100,
  );
});

test("in isometric, a box's anchor, footprint and top are found from its outline alone", () =>
  forAll(
    fc.record({ x: quarters, y: quarters, z: fc.integer({ min: 1, max: 90 }).map((top) => [0, top]) }),
    async (block) => {
      const art = (await rig()).blockArt(block, { anchor: undefined, footprint: undefined });
      const { anchor } = renderBlock(block, (await rig()).projection, GREY);
      assert.equal(
        [art.anchor, art.footprint, art.sprite(false).top],
        [anchor, [extent(block.x), extent(block.y)], block.z[1]],
      );
    },
  ));

test("a ramp's rise is found from its outline", () => {
  const ramp = fc.record({
    z: fc.integer({ min: 2, max: 40 }).map((top) => [0, top]),
    rises: fc.constantFrom(...RISES),
  });
  return forAll(ramp, async (ramp) => {
    const art = (await rig()).blockArt({ x: [0, 1], y: [0, 1], ...ramp });
    assertNear(art.sprite(false).top, ramp.z[1], ramp.z[1] > 32 ? 1 : 0, 'the rise');
  });
});

test("a grounded sprite's feet are all on the ground, and its belly is not", async () => {
  const world = await rig();
  const footRow = (x) => 40 - x / 4;
  const horse = (x, y) => (y < 16 || (x % 20 < 2 && y < footRow(x - (x % 20)))) && GREY;
  const heightAt = world.heightsOf(world.art(42, 40, horse, { shape: 'grounded' }));
  for (const x of [0, 20, 40]) assertNear(heightAt(x, footRow(x) - 1), 0.5, 0.6, `the foot in column ${x}`);
  assertNear(heightAt(10, 15), footRow(10) - 15.5, 0.6, 'the belly');
});

test("a grounded sprite's base line is no steeper than a tile's edge", async () => {
  const world = await rig();
  const leaning = (x, y) => Math.abs(y - (59 - 3 * x)) < 4 && GREY;
  const heightAt = world.heightsOf(world.art(20, 60, leaning, { shape: 'grounded' }));
  assertNear(heightAt(18, 5), 60 - 17 / 2 - 5.5, 1, 'the top of a leaning pole');
});

test("a hill's pixels are half as high as they are above its foot, whatever rocks roughen that", async () => {
  const world = await rig();
  const rock = (x) => (x % 12 < 2 ? 6 : 0);
  const heightAt = world.heightsOf(world.art(300, 86, (x, y) => y < 80 + rock(x) && GREY, { shape: 'hill' }));
  // The rocks add a pixel to the mean row of the foot.
  assertHeights(heightAt, [240, 80], (x, y) => (x >= 60 ? (81 - y - 0.5) / 2 : undefined));
  assertAtLeast(heightAt(150, 0), 40, 'the crest');
});

test('supplied heights are kept, at every width', () =>
  forAll(
    fc.tuple(fc.constantFrom(...ROUND_THE_VECTOR), fc.array(fc.nat(4000), { minLength: 99, maxLength: 99 })),
    async ([width, values]) => {
      const world = await rig();
      const heights = values.slice(0, 3 * width);
      const art = world.art(width, 3, () => GREY, { heights });
      assertHeights(world.heightsOf(art), art.size, (x, y) => heights[y * width + x], 0.25);
    },
  ));

test('a supplied wall is a vertical face up to its top pixel, and stays below the top', async () => {
  const world = await rig();
  // The quarter marks a vertical face.
  const art = world.art(1, 6, () => GREY, { heights: [4, 4, 3.75, 2.75, 1.75, 0.75] });
  assertHeights(world.heightsOf(art), art.size, (_, y) => [4, 4, 3.75, 2.75, 1.75, 0.75][y], 0);
});

test.run();

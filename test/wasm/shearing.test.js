// Shadow shearing: a sprite's stamp holds the greatest height on each of the sun's rays.
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { assertAtLeast, assertNear } from '../support/expect.js';
import { dice, RISES } from '../support/random-shapes.js';
import { caster } from '../support/rays.js';
import { aProjection, assertEveryPixel, forAll, layout, ROUND_THE_VECTOR, rig } from './rig.js';

const RED = [200, 0, 0];
const sixteenths = (min, max) => fc.integer({ min: 16 * min, max: 16 * max }).map((count) => count / 16);
const aShear = fc.record({ x: sixteenths(-2, 2), y: sixteenths(-1, -0.25) });

/** The kernel's stamp, as a map from 'x,y' (on the ground, from the anchor) to a height in pixels. */
function stampOf(world, art, shear) {
  const { heap, kernels } = world;
  world.shine(shear);
  const stamp = kernels.stampOf(art.sprite(false).address);
  const field = (name) => heap.int(stamp + layout[`STAMP_${name}`]);
  const texels = new Map();
  for (let index = 0; index < field('WIDTH') * field('HEIGHT'); index++) {
    const height = heap.short(field('TEXELS') + 2 * index);
    const at = [field('LEFT') + (index % field('WIDTH')), field('TOP') + Math.floor(index / field('WIDTH'))];
    if (height !== layout.NO_HEIGHT) texels.set(`${at}`, height / (1 << layout.HEIGHT_SHIFT));
  }
  return texels;
}

/** The twin for an upright: slides each solid pixel by its own height, one at a time. */
function shearPlainly(pixels, shear) {
  const texels = new Map();
  for (const [x, y] of pixels) {
    const z = -y - 0.5;
    const at = `${[x + Math.round(z * shear.x), y + Math.round(z * (1 + shear.y))]}`;
    texels.set(at, Math.max(z, texels.get(at) ?? 0));
  }
  return texels;
}

test('the top of a post lands its height times the shear from its foot', async () => {
  const world = await rig();
  const stamp = stampOf(
    world,
    world.art(1, 41, () => RED),
    { x: 1, y: -0.5 },
  );
  const [[tip, height]] = [...stamp].sort((a, b) => b[1] - a[1]);
  assert.equal([tip, height], ['41,-21', 40.5]);
});

test('an upright matches the plain twin texel for texel, at every width', () => {
  const shear = fc.record({ x: sixteenths(-1, 1), y: sixteenths(-1, 1) });
  return forAll(
    fc.tuple(fc.constantFrom(...ROUND_THE_VECTOR), fc.nat(), shear),
    async ([width, seed, shear]) => {
      const world = await rig();
      const roll = dice(seed);
      const solid = [];
      const colorAt = (x, y) => {
        // Only mostly opaque pixels cast.
        const alpha = [0, 127, 128, 255][roll(0, 3)];
        if (alpha >= 128) solid.push([x - 3, y - 20]);
        return [...RED, alpha];
      };
      const art = world.art(width, 20, colorAt, { anchor: [3, 20] });
      assert.equal(Object.fromEntries(stampOf(world, art, shear)), Object.fromEntries(shearPlainly(solid, shear)));
    },
    100,
  );
});

test('under a low sun a thin post casts an unbroken line', async () => {
  const world = await rig();
  const columns = new Set(
    [
      ...stampOf(
        world,
        world.art(1, 30, () => RED),
        { x: 3.5, y: -0.5 },
      ).keys(),
    ].map(Number.parseFloat),
  );
  assertNear(Math.max(...columns), 105, 1, 'the tip');
  assert.is(columns.size, Math.max(...columns) - Math.min(...columns) + 1);
});

test('a box or ramp casts as a solid, hidden faces included', () => {
  const span = fc.integer({ min: 2, max: 8 }).map((quarters) => [-quarters / 8, quarters / 8]);
  const z = fc.integer({ min: 8, max: 60 }).map((top) => [0, top]);
  const aBlock = fc.record({ x: span, y: span, z, rises: fc.constantFrom(undefined, undefined, ...RISES) });
  return forAll(
    fc.tuple(aProjection, aBlock, aShear),
    async ([projection, block, shear]) => {
      const world = await rig(projection);
      const stamp = stampOf(world, world.blockArt(block, { height: block.z[1] }), shear);
      const cast = caster(block, world.projection, shear);
      // Rounding may move a texel by two, so it must lie between the least and the greatest of the truth round it.
      assertEveryPixel(400, 160, (column, row) => {
        const [x, y] = [column - 200, row - 110];
        const height = stamp.get(`${x},${y}`) ?? -1;
        if (height < 0 && !cast(x + 0.5, y + 0.5)) return false;
        const near = Array.from(
          { length: 25 },
          (_, at) => cast(x + (at % 5) - 1.5, y + Math.floor(at / 5) - 1)?.z ?? -1,
        );
        const [least, most] = [Math.min(...near), Math.max(...near)];
        return (
          (height < least - 1 || height > most + 1 || (height < 0 && least >= 0)) &&
          `${height}, not ${least} to ${most}`
        );
      });
    },
    25,
  );
});

/** Top-down art 32 pixels wide, from the supplied height of each pixel, if it has one. */
function suppliedArt(world, rows, heightAt, options) {
  const heights = Array.from({ length: 32 * rows }, (_, at) => heightAt(at % 32, at >> 5) ?? 0);
  const colorAt = (x, y) => heightAt(x, y) !== undefined && RED;
  return world.art(32, rows, colorAt, {
    shape: 'box',
    footprint: [1, 1],
    anchor: [16, rows - 16],
    heights,
    ...options,
  });
}

test('a deck casts its whole top, even where its rail hides it', async () => {
  const world = await rig('topdown');
  // The deck is 4 high. The bar along its near edge is 14 to 24 high, and hides ten of its rows.
  const bridge = (_, y) => (y >= 32 || (y >= 12 && y < 22) ? 35.5 - y : 4);
  const stamp = stampOf(world, suppliedArt(world, 36, bridge, { walkable: true, height: 4 }), { x: 2, y: 0 });
  assertEveryPixel(30, 30, (x, y) => !(stamp.get(`${x - 7},${y - 15}`) >= 4) && 'a hole');
});

test('eaves cast no shade at the foot of the sunny wall under them', async () => {
  const world = await rig('topdown');
  // A roof 40 high covers the tile, on walls that are 8 pixels further in.
  const hut = (x, y) => (y < 32 ? 40 : x >= 8 && x < 24 && y < 64 ? 63.5 - y : undefined);
  const stamp = stampOf(world, suppliedArt(world, 72, hut), { x: 0, y: -0.5 });
  assertEveryPixel(32, 6, (x, y) => stamp.has(`${x - 16},${y + 10}`) && 'shade');
  assertAtLeast(stamp.get('0,-20'), 39, 'the shadow of the roof');
});

test('less shear draws the shadow in under the sprite', async () => {
  const world = await rig();
  const tipWith = (shear) => {
    const stamp = stampOf(
      world,
      world.art(1, 40, () => RED, { shear }),
      { x: 1, y: -0.5 },
    );
    return Math.max(...[...stamp.keys()].map(Number.parseFloat));
  };
  assert.equal([1, 0.5, 0].map(tipWith), [40, 20, 0]);
});

test('a stamp is made again when the sun moves, and the old one is given back', async () => {
  const world = await rig();
  const art = world.art(20, 40, () => RED);
  const sweep = () => [-1, 0, 1].map((x) => [...stampOf(world, art, { x, y: -0.5 })].join());
  const first = sweep();
  const bytes = world.kernels.bytesInUse();
  assert.is(new Set(first).size, 3);
  assert.equal(sweep(), first);
  assert.is(world.kernels.bytesInUse(), bytes);
});

test('in a frame, the ground is one step darker wherever any stamp lands, and nowhere else', () => {
  const aCard = fc.record({
    width: fc.constantFrom(...ROUND_THE_VECTOR),
    x: fc.integer({ min: -30, max: 120 }),
    y: fc.integer({ min: -8, max: 110 }),
    lift: fc.nat(20),
  });
  const shear = fc.record({ x: fc.constantFrom(-1, 0, 1), y: fc.constantFrom(-1, 1) });
  return forAll(fc.tuple(fc.array(aCard, { maxLength: 17, size: 'max' }), shear), async ([cards, direction]) => {
    const world = await rig('topdown');
    world.shine(direction);
    world.tiles.add('ground').fill(0, 0, 3, 3, world.blockArt({ x: [0, 1], y: [0, 1], z: [0, 0] }));
    const highest = new Map();
    for (const { width, x, y, lift } of cards) {
      world.addAt(
        world.art(width, 24, () => RED, { anchor: [0, 24] }),
        x,
        y,
        { lift },
      );
      const pixels = Array.from({ length: width * 24 }, (_, at) => [at % width, -1 - lift - Math.floor(at / width)]);
      for (const [at, z] of shearPlainly(pixels, direction)) {
        const key = `${at.split(',').map((offset, axis) => Number(offset) + [x, y][axis])}`;
        highest.set(key, Math.max(z, highest.get(key) ?? 0));
      }
    }
    const pixelAt = world.draw();
    assertEveryPixel(96, 96, (x, y) => {
      // What is no more than a pixel above a surface does not shade it.
      const [green, expected] = [pixelAt(x, y)[1], highest.get(`${x},${y}`) > 1 ? 80 : 160];
      return green && green !== expected && `${green}, not ${expected}`;
    });
  });
});

test('a hill casts from its crest, beyond its own back slope', async () => {
  const world = await rig();
  const hill = world.art(256, 96, () => RED, { shape: 'hill', anchor: [128, 48] });
  const stamp = stampOf(world, hill, { x: 0, y: -1.5 });
  assertAtLeast(stamp.get('0,-70'), 46, 'the height just inside the tip');
  assert.is(stamp.get('0,-75'), undefined);
});

test.run();

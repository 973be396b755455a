// Elevation lookup: the highest walkable surface at a point.
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { assertAtMost, assertNear } from '../support/expect.js';
import { RISES } from '../support/random-shapes.js';
import { middle, topOf } from '../support/rays.js';
import { aProjection, forAll, rig } from './rig.js';

const CELL = { x: [0, 1], y: [0, 1], z: [0, 0] };
/** A plain hill 256 px wide, whose middle columns run 96 px from foot to crest. Its anchor is under the crest. */
const ridge = (world) => world.art(256, 96, () => [0, 200, 0], { shape: 'hill', anchor: [128, 48] });

/** The twin: looks at every block. */
function highestTop(blocks, x, y) {
  const over = blocks.filter((block) => x >= block.x[0] && x < block.x[1] && y >= block.y[0] && y < block.y[1]);
  return over.length ? Math.max(...over.map((block) => topOf(block, x, y))) : 0;
}

function assertSurface(world, blocks, [left, top]) {
  for (let index = 0; index < 400; index++) {
    const [x, y] = [left - 3 + (index % 20) * 0.31, top - 3 + Math.floor(index / 20) * 0.31];
    assertNear(world.levels.elevationAt(x, y), highestTop(blocks, x, y), 1e-6, `the height at (${x}, ${y})`);
  }
}

/** Corners of chunks, on both sides of zero and far from it. */
const aCorner = fc.tuple(...[0, 1].map(() => fc.constantFrom(0, 16, -16, 4096, -4096)));
const near = fc.integer({ min: -2, max: 1 });
const aRise = fc.constantFrom(undefined, ...RISES);

test('raised tiles, blocks and ramps on several layers give the highest top', () => {
  const aTile = fc.record({
    x: near,
    y: near,
    z: fc.integer({ min: -40, max: 90 }),
    top: fc.constantFrom(0, 8, 20),
    rises: aRise,
  });
  return forAll(
    fc.tuple(aProjection, aCorner, fc.array(aTile, { maxLength: 17, size: 'max' })),
    async ([projection, corner, tiles]) => {
      const world = await rig(projection);
      const blocks = tiles.map(({ z, top, rises, ...offset }, index) => {
        const [x, y] = [corner[0] + offset.x, corner[1] + offset.y];
        const shape = { ...CELL, z: [0, top], rises: top ? rises : undefined };
        world.tiles.add(`layer ${index}`).set(x, y, world.blockArt(shape, { height: top }), z);
        return { ...shape, x: [x, x + 1], y: [y, y + 1], z: [z, z + top] };
      });
      assertSurface(world, blocks, corner);
    },
  );
});

test('walkable entities stack in order of creation, and leave no trace when removed', () => {
  const span = fc.tuple(near, fc.integer({ min: 1, max: 4 })).map(([from, halves]) => [from, from + halves / 2]);
  const aSlab = fc.record({ x: span, y: span, top: fc.integer({ min: 2, max: 30 }), rises: aRise });
  return forAll(
    fc.tuple(aProjection, aCorner, fc.array(aSlab, { maxLength: 9 })),
    async ([projection, corner, slabs]) => {
      const world = await rig(projection);
      const blocks = [];
      const entities = slabs.map(({ top, rises, ...spans }) => {
        const [x, y] = [spans.x.map((at) => at + corner[0]), spans.y.map((at) => at + corner[1])];
        const z = highestTop(blocks, middle(x), middle(y));
        blocks.push({ x, y, z: [z, z + top], rises });
        const art = world.blockArt({ ...spans, z: [0, top], rises }, { walkable: true, height: top });
        return world.entities.add(art, { x: middle(x), y: middle(y) });
      });
      assertSurface(world, blocks, corner);
      for (const entity of entities) entity.remove();
      assertSurface(world, [], corner);
    },
  );
});

test('setMany leaves the tiles and the surface that setting them one by one does', () => {
  const aPut = fc.tuple(near, near, fc.nat(2), fc.constantFrom(0, 0, -20, 30));
  return forAll(
    fc.array(aPut, { maxLength: 33, size: 'max' }),
    async (puts) => {
      const [bulk, single] = await Promise.all(
        [true, false].map(async (inBulk) => {
          const world = await rig();
          const arts = [0, 8, 20].map((top) => world.blockArt({ ...CELL, z: [0, top] }, { height: top }));
          const layer = world.tiles.add('ground');
          const each = (put) => {
            for (const [x, y, art, z] of puts) put(x, y, arts[art], z);
          };
          if (inBulk) layer.grid.setMany(each);
          else each(layer.set.bind(layer));
          const tiles = [];
          layer.forEach((x, y, art, z) => {
            tiles.push([x, y, arts.indexOf(art), z, world.levels.elevationAt(x, y)]);
          });
          return { tiles, inUse: arts.map((art) => world.tiles.palette.has(art)) };
        }),
      );
      assert.equal(bulk, single);
    },
    15,
  );
});

test('a box that is not walkable gives no surface', async () => {
  const world = await rig();
  world.entities.add(world.blockArt({ ...CELL, z: [0, 30] }));
  assert.is(world.levels.elevationAt(0, 0), 0);
});

test('a hill rises a pixel for each pixel of ground up to its crest, and falls twice as steeply behind', async () => {
  for (const projection of ['isometric', 'topdown']) {
    const world = await rig(projection);
    world.entities.add(ridge(world));
    for (let down = -40; down <= 60; down += 0.7) {
      const expected = Math.max(0, down > 0 ? 48 - down : 48 + 2 * down);
      assertNear(world.levels.elevationAt(...world.projection.toTile(11.3, down)), expected, 0.01, `at row ${down}`);
    }
  }
});

test('among many hills, each point has the height that the highest of them alone would give it', () => {
  const aPlace = fc.tuple(...[0, 1].map(() => fc.integer({ min: -40, max: 40 }).map((tenths) => tenths / 10)));
  return forAll(
    fc.tuple(fc.array(aPlace, { minLength: 1, maxLength: 17 }), fc.array(aPlace, { minLength: 30 })),
    async ([hills, points]) => {
      const [world, alone] = [await rig(), await rig()];
      const art = ridge(world);
      for (const [x, y] of hills) world.entities.add(art, { x, y });
      alone.entities.add(ridge(alone));
      for (const [x, y] of points) {
        const expected = Math.max(...hills.map((hill) => alone.levels.elevationAt(x - hill[0], y - hill[1])));
        assertNear(world.levels.elevationAt(x, y), expected, 1e-6);
      }
    },
  );
});

test('supplied heights give the surface, step by step', async () => {
  const world = await rig('topdown');
  // Seen from above: two treads side by side, 8 and 24 px high, each one tile deep.
  const treadOf = (x) => (x < 32 ? 8 : 24);
  const heights = Array.from({ length: 64 * 56 }, (_, index) => Math.min(treadOf(index % 64), 55.5 - (index >> 6)));
  const options = { shape: 'box', walkable: true, anchor: [32, 40], footprint: [2, 1], heights };
  world.entities.add(world.art(64, 56, (x, y) => y >= 24 - treadOf(x) && [9, 9, 9], options));
  assert.equal(
    [-0.5, 0.5, 1.5].map((x) => world.levels.elevationAt(x, 0)),
    [8, 24, 0],
  );
});

test('an entity follows the surface as it, or the surface, moves; a flyer does not', async () => {
  const world = await rig();
  const card = world.art(4, 4, () => [1, 1, 1]);
  const [walker, flyer] = [false, true].map((flying) => world.entities.add(card, { lift: 5, flying }));
  const heights = () => [walker.z, flyer.z];
  const hill = world.entities.add(ridge(world));
  assert.equal(heights(), [53, 5]);
  world.tiles.add('ground').fill(-4, -4, 8, 8, world.blockArt(CELL), 10);
  assert.equal(heights(), [63, 5]);
  hill.x = 50;
  assert.equal(heights(), [15, 5]);
  walker.x = 50;
  assert.equal(heights(), [53, 5]);
});

test('each level has its own surface', async () => {
  const world = await rig();
  world.levels.add('deck', { z: 40 });
  world.tiles.add('planks', { level: 'deck' }).set(0, 0, world.blockArt(CELL), 3);
  assert.equal([world.levels.elevationAt(0.5, 0.5), world.levels.elevationAt(0.5, 0.5, 'deck')], [0, 43]);
});

test('hills that are removed give their memory back', async () => {
  const world = await rig();
  const art = ridge(world);
  const round = (x) => {
    const hills = Array.from({ length: 200 }, (_, index) => world.entities.add(art, { x: x + index * 3, y: index }));
    assert.is(world.levels.elevationAt(x, 0), 48);
    for (const hill of hills) hill.remove();
    return world.kernels.bytesInUse();
  };
  const first = round(0);
  assertAtMost(round(-1600), first, 'the bytes in use');
});

test.run();

// Culling: it keeps whatever can affect the view, and its bounds follow what the world holds now.
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { assertEveryPixel, forAll, layout, rig } from './rig.js';

const CELL = { x: [0, 1], y: [0, 1], z: [0, 0] };
const post = (world, height = 20) => world.art(8, height, () => [9, 9, 9], { shape: 'upright' });
const chunksInView = (world) => world.kernels.cullChunksInView();

/** Ground that extends four chunks each way from the window, under a low sun. */
async function plain() {
  const world = await rig('topdown');
  const grass = world.blockArt(CELL);
  const ground = world.tiles.add('ground').fill(-64, -64, 128, 128, grass);
  world.shine({ x: 2, y: 1 });
  world.draw();
  return { world, ground, grass };
}

test('culling keeps whatever reaches into the window, and little else', async () => {
  const world = await rig();
  const post = world.art(8, 8, () => [1, 1, 1]);
  for (let index = 0; index < 2000; index++) world.addAt(post, 200 + (index % 50) * 30, -600 + index);
  world.addAt(
    world.art(8, 1500, () => [9, 9, 9]),
    40,
    1520,
  );
  assert.equal(world.draw()(40, 40), [9, 9, 9, 255]);
  assert.is(world.renderer.stats.draws, 1);
});

/** Each puts something extreme in a cell, and returns what takes it away. */
const EXTREMES = {
  'a sunken entity': ({ world }, x, y) => {
    const entity = world.entities.add(post(world), { x, y, lift: -2000 });
    return () => entity.remove();
  },
  'a lifted entity': ({ world }, x, y) => {
    const entity = world.entities.add(post(world), { x, y, lift: 2000 });
    return () => entity.set({ lift: 0 });
  },
  'a tall sprite': ({ world }, x, y) => {
    const entity = world.entities.add(post(world, 2000), { x, y });
    return () => entity.set({ art: post(world) });
  },
  'a high platform': ({ world }, x, y) => {
    const entity = world.entities.add(world.blockArt({ ...CELL, z: [0, 2000] }, { walkable: true }), { x, y });
    return () => entity.remove();
  },
  'a pit': ({ ground, grass }, x, y) => {
    ground.set(x, y, grass, -2000);
    return () => ground.set(x, y, grass);
  },
  'a plateau': ({ ground, grass }, x, y) => {
    ground.set(x, y, grass, 2000);
    return () => ground.set(x, y, null);
  },
  'a tall tile': ({ world, ground, grass }, x, y) => {
    ground.set(x, y, post(world, 2000));
    return () => ground.set(x, y, grass);
  },
};

for (const [name, add] of Object.entries(EXTREMES)) {
  test(`${name} adds no chunk to the view from far off, or once it has gone`, async () => {
    const scene = await plain();
    const before = chunksInView(scene.world);
    add(scene, 900, 0);
    assert.is(chunksInView(scene.world), before, 'far off');
    const counts = [40, -40].map((y) => {
      const undo = add(scene, 1, y);
      const count = chunksInView(scene.world);
      undo();
      return count;
    });
    assert.ok(Math.max(...counts) > before, 'it should matter when it is near enough');
    assert.is(chunksInView(scene.world), before, 'once it has gone');
  });
}

test("a level's relief and span go with the tiles and entities that gave them", async () => {
  const { world, ground, grass } = await plain();
  const measures = () => {
    world.kernels.flushDirtyInstances();
    return [layout.LEVEL_RELIEF, layout.LEVEL_SPAN].map((field) => world.heap.setting(layout.LEVELS + field));
  };
  const wide = (width) => world.blockArt({ x: [0, width], y: [0, 1], z: [0, 8] }, { walkable: true });
  ground.set(0, 0, wide(5)).set(20, 0, wide(3));
  const deck = world.entities.add(wide(1));
  assert.equal(measures(), [3, 2]);
  ground.set(0, 0, grass);
  assert.equal(measures(), [2, 1]);
  ground.clear();
  deck.remove();
  assert.equal(measures(), [0, 0]);
});

test("after any edits, a plane's bounds are those of its remaining tiles", () => {
  const size = fc.integer({ min: 1, max: 3 });
  const aFill = fc.tuple(fc.nat(2), fc.nat(2), size, size, fc.nat(4), fc.constantFrom(0, 0, -30, -8, 12, 50));
  return forAll(fc.array(aFill, { minLength: 1, maxLength: 17, size: 'max' }), async (fills) => {
    const world = await rig();
    const wide = world.blockArt({ x: [0, 3], y: [0, 1], z: [0, 8] }, { walkable: true });
    const arts = [null, world.blockArt(CELL), world.blockArt({ ...CELL, z: [0, 40] }), post(world, 90), wide];
    const [edited, fresh] = ['edited', 'fresh'].map((name) => world.tiles.add(name).set(9, 9, arts[1]));
    for (const [x, y, width, depth, art, z] of fills) edited.fill(x, y, width, depth, arts[art], z);
    fresh.grid.setMany((put) => edited.forEach(put));
    const boundsOf = ({ grid }) => {
      const plane = grid.planeAt(0, 0);
      return [...world.heap.bytes.subarray(plane + layout.PLANE_HAS_RELIEF, plane + layout.PLANE_TILES)];
    };
    assert.equal(boundsOf(edited), boundsOf(fresh));
  });
});

test('an entity shows wherever its level, its tile, a platform and its lift put it', () => {
  const aHeight = fc.oneof(fc.constant(0), fc.integer({ min: -1000, max: 1000 }));
  return forAll(
    fc.tuple(aHeight, aHeight, aHeight, aHeight),
    async ([levelZ, tileZ, platformZ, lift]) => {
      const world = await rig('topdown');
      const level = world.levels.add('other', { z: levelZ }).name;
      const groundY = 50 + levelZ + tileZ + Math.abs(platformZ) + lift;
      const slab = world.blockArt(CELL, { shadow: 'none' });
      world.tiles.add('floor', { level, visible: false }).set(1, Math.floor(groundY / 32), slab, tileZ);
      const deck = world.blockArt({ ...CELL, z: [0, 1] }, { walkable: true, height: 1 });
      world.addAt(deck, 40, groundY, { level, lift: Math.abs(platformZ), opacity: 0 });
      world.addAt(post(world), 40, groundY, { level, lift });
      assert.equal(world.draw()(40, 40), [9, 9, 9, 255]);
    },
    25,
  );
});

test('a shadow reaches the floor of a pit on the first frame that shows it', async () => {
  const world = await rig('topdown');
  // The pit's floor is drawn 1024 px down the screen, and the beam's shadow falls 2048 px east on its way there.
  world.tiles.add('pit').fill(0, -32, 3, 3, world.blockArt(CELL), -1024);
  world.addAt(world.blockArt({ x: [0, 8], y: [0, 8], z: [0, 8] }), -2000, -976);
  world.shine({ x: 2, y: 0 });
  const pixelAt = world.draw();
  assertEveryPixel(96, 96, (x, y) => Math.abs(pixelAt(x, y)[0] - 80) > 1 && `${pixelAt(x, y)} is not in shade`);
});

test.run();

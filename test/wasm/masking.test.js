// Pixel masking: at each pixel the highest opaque sprite shows, and translucent ones above it are blended.
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { dice } from '../support/random-shapes.js';
import { assertEveryPixel, forAll, layout, ROUND_THE_VECTOR, rig } from './rig.js';

const SIZE = 96;
const HEIGHT = 20;
const aSprite = fc.record({
  width: fc.constantFrom(...ROUND_THE_VECTOR),
  // They crowd round the corner of four blocks, and hang over the window's left edge.
  x: fc.integer({ min: -10, max: 40 }),
  y: fc.integer({ min: 28, max: 56 }),
  lift: fc.nat(12),
  seed: fc.nat(),
});
const someSprites = fc.array(aSprite, { maxLength: 17, size: 'max' });

/** Adds a sprite of random pixels, which differ in every lane, and gives a function from the screen to them. */
function addSprite(world, { width, x, y, lift, seed }, { shape = 'upright', alphas = [0, 255, 255], supplied }) {
  const roll = dice(seed);
  // Supplied heights never tie, as the engine adds a quarter to those that it reads as a wall.
  const pixels = Array.from({ length: width * HEIGHT }, (_, index) => ({
    color: [roll(0, 255), roll(0, 255), roll(0, 255), alphas[roll(0, alphas.length - 1)]],
    z: supplied
      ? 40 * roll(1, 5) + world.entities.lastId - lift
      : shape === 'flat'
        ? 0
        : HEIGHT - Math.floor(index / width) - 0.5,
  }));
  const options = { shape, anchor: [0, HEIGHT], heights: supplied && pixels.map(({ z }) => z) };
  const art = world.art(width, HEIGHT, (column, row) => pixels[row * width + column].color, options);
  const entity = world.addAt(art, x, y, { lift });
  return (screenX, screenY) => {
    const [across, down] = world.projection.toPixel(entity.x, entity.y);
    const [column, row] = [screenX - across, screenY - down + lift + HEIGHT];
    const pixel = !entity.removed && column >= 0 && column < width && pixels[row * width + column];
    return pixel?.color?.[3] ? { color: pixel.color, z: pixel.z + lift, entity } : [];
  };
}

/** What is at a pixel, from the lowest up. The sort is stable, so of two that are level the later is on top. */
function stackAt(sprites, x, y) {
  return sprites.flatMap((pixelAt) => pixelAt(x, y)).sort((a, b) => a.z - b.z);
}

/** The twin: lays them over black, one at a time. */
function maskPlainly(sprites, x, y) {
  return stackAt(sprites, x, y).reduce(
    (under, { color }) => under.map((channel, index) => channel + ((color[index] - channel) * color[3]) / 255),
    [0, 0, 0],
  );
}

/** Opaque pixels must be exact. Each translucent layer rounds twice, by up to one. */
function assertMatches(world, sprites) {
  world.heap.set(layout.BACKGROUND, 0xff000000);
  const pixelAt = world.draw(SIZE);
  assertEveryPixel(SIZE, 64, (x, y) => {
    const [actual, expected] = [pixelAt(x, y), maskPlainly(sprites, x, y)];
    const tolerance = 2 * stackAt(sprites, x, y).filter(({ color }) => color[3] < 255).length;
    return (
      expected.some((channel, index) => Math.abs(channel - actual[index]) > tolerance) && `${actual}, not ${expected}`
    );
  });
}

test('the higher pixel shows, whichever sprite came first', async () => {
  const world = await rig();
  const strip = (color, heights) => world.art(2, 1, () => color, { shape: 'flat', anchor: [0, 0], heights });
  world.addAt(strip([255, 0, 0], [9, 1]), 10, 10);
  world.addAt(strip([0, 0, 255], [5, 5]), 10, 10);
  const pixelAt = world.draw();
  assert.equal(
    [pixelAt(10, 10), pixelAt(11, 10), pixelAt(12, 10)],
    [
      [255, 0, 0, 255],
      [0, 0, 255, 255],
      [0, 0, 0, 0],
    ],
  );
});

const KINDS = {
  uprights: { shape: 'upright' },
  'flat sprites': { shape: 'flat' },
  'solids with any heights at all': { shape: 'flat', supplied: true },
};
for (const [name, kind] of Object.entries(KINDS)) {
  test(`opaque ${name} match the plain twin exactly`, () =>
    forAll(
      someSprites,
      async (specs) => {
        const world = await rig();
        assertMatches(
          world,
          specs.map((spec) => addSprite(world, spec, kind)),
        );
      },
      25,
    ));
}

test('translucent uprights match it to within the rounding of bytes', () =>
  forAll(
    someSprites,
    async (specs) => {
      const world = await rig();
      assertMatches(
        world,
        specs.map((spec) => addSprite(world, spec, { alphas: [0, 1, 90, 128, 200, 255, 255] })),
      );
    },
    25,
  ));

test('a translucent solid is tested by its own height against opaque ones', () =>
  forAll(
    fc.tuple(someSprites, aSprite),
    async ([specs, glass]) => {
      const world = await rig();
      const kind = KINDS['solids with any heights at all'];
      const sprites = specs.map((spec) => addSprite(world, spec, kind));
      assertMatches(world, [...sprites, addSprite(world, glass, { ...kind, alphas: [0, 90, 200] })]);
    },
    25,
  ));

test('the kept picture stays exact as sprites move and go', () => {
  const aMove = fc.record({
    index: fc.nat(),
    across: fc.integer({ min: -20, max: 70 }),
    down: fc.integer({ min: 0, max: 80 }),
    remove: fc.boolean(),
  });
  return forAll(
    fc.tuple(fc.array(aSprite, { minLength: 3 }), fc.array(aMove, { minLength: 2, maxLength: 5 })),
    async ([specs, moves]) => {
      const world = await rig();
      const sprites = specs.map((spec) => addSprite(world, spec, {}));
      const entities = [...world.entities.byId.values()];
      assertMatches(world, sprites);
      for (const { index, across, down, remove } of moves) {
        const [x, y] = world.projection.toTile(across, down);
        if (remove) entities[index % entities.length].remove();
        else entities[index % entities.length].set({ x, y });
        assertMatches(world, sprites);
      }
    },
    10,
  );
});

test('the owner and height that picking finds are those of the highest solid pixel', () =>
  forAll(
    someSprites,
    async (specs) => {
      const world = await rig();
      const sprites = specs.map((spec) => addSprite(world, spec, { alphas: [0, 100, 150, 255] }));
      const { heap, kernels } = world;
      world.draw(SIZE);
      assertEveryPixel(48, 48, (x, y) => {
        const hit = kernels.pickPixel(x, y);
        const id = hit && heap.int(heap.int(hit + layout.HIT_DRAW) + layout.INSTANCE_ID);
        const z = hit && (heap.int(hit + layout.HIT_HEIGHT) & ~layout.STEEP) / (1 << layout.HEIGHT_SHIFT);
        const top = stackAt(sprites, x, y).findLast(({ color }) => color[3] >= layout.SOLID_ALPHA);
        return (
          (id !== (top?.entity.id ?? 0) || z !== (top?.z ?? 0)) && `${id} at ${z}, not ${top?.entity.id} at ${top?.z}`
        );
      });
    },
    15,
  ));

test.run();

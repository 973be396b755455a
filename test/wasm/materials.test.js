// Glow, halos and reflections, against plain twins.
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { materials, writeClouds } from '../../.cache/internals.js';
import { dice } from '../support/random-shapes.js';
import { imageOf } from '../support/rays.js';
import { aProjection, assertEveryPixel, forAll, layout, ROUND_THE_VECTOR, rig } from './rig.js';

const SIZE = 96;
const aSize = fc.constantFrom(...ROUND_THE_VECTOR);

/** A rig with the materials, under a light of so many 256ths. */
async function litRig(projection, light = 256) {
  const world = await rig(projection);
  materials.create({ engine: { stage: world.stage, changes: { entities: world.entities.changes } } });
  world.entities.addProperties(materials.entityProperties);
  for (const channel of [0, 1, 2]) world.heap.set(layout.LIT_RED + 4 * channel, light);
  return world;
}

/** A function from a pixel to a value that differs in every lane. */
function table(width, height, make) {
  const values = Array.from({ length: width * height }, make);
  return (x, y) => (x >= 0 && y >= 0 && x < width ? values[y * width + x] : undefined);
}

const colors = (roll, width, height) => table(width, height, () => [0, 1, 2].map(() => roll(0, 255)));
const maskOf = (width, height, levelAt) => imageOf(width, height, (x, y) => Array(3).fill(levelAt(x, y)));
const differs = (shown, expected, tolerance) =>
  expected.some((channel, index) => Math.abs(channel - shown[index]) > tolerance) && `${shown} is not ${expected}`;

/** One flat picture that fills the view. */
function addSheet(world, colorAt, options, properties) {
  const art = world.art(SIZE, SIZE, colorAt, { shape: 'flat', anchor: [0, 0], shadow: 'none', ...options });
  return world.addAt(art, 0, 0, properties);
}

test('a pixel keeps the share of its colour that glows, and the rest is shaded', () =>
  forAll(
    fc.tuple(aProjection, fc.constantFrom('upright', 'flat', 'box'), aSize, aSize, fc.boolean(), fc.nat()),
    async ([projection, shape, width, height, isFaded, seed]) => {
      // This light dims, and is too bright for a halo.
      const world = await litRig(projection, 208);
      const roll = dice(seed);
      const [colorAt, levelAt] = [colors(roll, width, height), table(width, height, () => roll(0, 255))];
      const [left, top, share] = [roll(-4, 50), roll(-4, 50), roll(0, 4) / 4];
      const art = world.art(width, height, colorAt, {
        shape,
        anchor: [0, height],
        glow: maskOf(width, height, levelAt),
      });
      addSheet(world, () => [0, 0, 0]);
      const opacity = isFaded ? 0.5 : 1;
      world.addAt(art, left, top + height, { glow: share, opacity });
      const picture = world.draw();
      assertEveryPixel(SIZE, SIZE, (x, y) => {
        const glow = (share * levelAt(x - left, y - top)) / 255 || 0;
        const color = colorAt(x - left, y - top) ?? [0, 0, 0];
        const expected = color.map((channel) => opacity * channel * (glow + ((1 - glow) * 208) / 256));
        return differs(picture(x, y), expected, 3);
      });
    },
  ));

/** Three box blurs each way. */
function blurred(values, radius) {
  let result = values;
  for (const step of [1, SIZE, 1, SIZE, 1, SIZE]) {
    const from = result;
    result = from.map((_, index) => {
      let sum = 0;
      for (let offset = -radius; offset <= radius; offset++) sum += from[index + offset * step] ?? 0;
      return sum / (2 * radius + 1);
    });
  }
  return result;
}

test('a halo is a narrow blur and a wide one of the pixels that glow', () =>
  forAll(
    fc.tuple(fc.integer({ min: 1, max: 17 }), fc.integer({ min: 1, max: 17 }), fc.nat()),
    async ([width, height, seed]) => {
      const world = await litRig('isometric', 0);
      const roll = dice(seed);
      const [left, top] = [roll(36, 42), roll(36, 42)];
      const levelAt = table(width, height, (_, index) => (index && roll(0, 2) ? 0 : 255));
      const glow = maskOf(width, height, levelAt);
      addSheet(world, () => [0, 0, 0]);
      world.addAt(
        world.art(width, height, () => [255, 0, 0], { shape: 'upright', anchor: [0, height], glow }),
        left,
        top + height,
      );
      const levels = Array.from(
        { length: SIZE * SIZE },
        (_, at) => levelAt((at % SIZE) - left, Math.floor(at / SIZE) - top) ?? 0,
      );
      const [narrow, wide] = [blurred(levels, 2), blurred(levels, 10)];
      const gain = Math.min(Math.max((0.35 * 255) / Math.max(...wide), 0.45), 8);
      const picture = world.draw();
      assertEveryPixel(SIZE, SIZE, (x, y) => {
        const at = y * SIZE + x;
        return differs(picture(x, y), [levels[at] || 0.55 * narrow[at] + gain * wide[at], 0, 0], 3);
      });
    },
    10,
  ));

test('water mixes in the nearest upright, mirrored about its foot at the height of the water', () =>
  forAll(
    fc.tuple(aProjection, fc.array(fc.tuple(aSize, aSize), { maxLength: 6 }), fc.nat()),
    async ([projection, sizes, seed]) => {
      const world = await litRig(projection);
      const roll = dice(seed);
      const [waterAt, strengthAt] = [colors(roll, SIZE, SIZE), table(SIZE, SIZE, () => roll(0, 1) * roll(0, 255))];
      const level = roll(0, 1) * roll(-9, 9);
      const options = {
        reflects: 1,
        reflectMask: maskOf(SIZE, SIZE, strengthAt),
        anchor: [0, -level],
        walkable: false,
      };
      addSheet(world, waterAt, options, { lift: level });
      // Some stand above the view, and show only in the water.
      const cards = sizes.map(([width, height], index) => {
        const card = {
          width,
          height,
          left: roll(-8, 90),
          foot: 7 * roll(-5, 10) + index,
          lift: 9 + roll(0, 1) * roll(0, 20),
        };
        const colorAt = colors(roll, width, height);
        world.addAt(
          world.art(width, height, colorAt, { shape: 'upright', anchor: [0, height] }),
          card.left,
          card.foot,
          { lift: card.lift },
        );
        return { ...card, colorAt };
      });
      cards.sort((a, b) => b.foot - a.foot);
      const picture = world.draw();
      assertEveryPixel(SIZE, SIZE, (x, y) => {
        const first = (rowOf) => cards.map((card) => card.colorAt(x - card.left, rowOf(card))).find(Boolean);
        const direct = first(({ foot, lift, height }) => y - (foot - lift - height));
        const mirrored = first(({ foot, lift, height }) => height - 1 - (y - (foot + lift - 2 * level)));
        const share = mirrored ? strengthAt(x, y) / 255 : 0;
        const expected =
          direct ?? waterAt(x, y).map((channel, index) => channel * (1 - share) + (mirrored?.[index] ?? 0) * share);
        return differs(picture(x, y), expected, share && !direct ? 2 : 0);
      });
    },
  ));

test('ripples move a reflection by a few pixels, change with time, and leave open water alone', async () => {
  const world = await litRig('topdown');
  addSheet(world, () => [0, 0, 200], { reflects: 1 });
  world.addAt(
    world.art(16, 40, () => [255, 0, 0], { shape: 'upright', anchor: [0, 40] }),
    40,
    20,
  );
  world.heap.setFloatSetting(layout.WIND_GUST, 2.4);
  const reds = [0, 0.5].map((seconds) => {
    world.heap.setDouble(world.heap.field(layout.WIND_TIME), seconds);
    world.heap.changed = true;
    const picture = world.draw();
    assertEveryPixel(SIZE, SIZE, (x, y) => (x < 34 || x >= 62 || y >= 64) && differs(picture(x, y), [0, 0, 200], 0));
    return Array.from({ length: 40 * SIZE }, (_, at) => picture(at % SIZE, 20 + Math.floor(at / SIZE))[0]);
  });
  for (const red of reds) assert.ok(red.filter(Boolean).length > 0.8 * 16 * 40, 'most of it still shows');
  assert.ok(reds[0].filter((red, at) => red !== reds[1][at]).length > 100, 'it moves');
});

test("a lamp's glint lies at its mirrored place, and falls off as a cubed paraboloid", async () => {
  const world = await litRig('topdown', 0);
  addSheet(world, () => [0, 0, 0], { reflects: 1 });
  world.light([{ x: 45, y: 20, z: 30, radius: 144 }]);
  const picture = world.draw();
  assertEveryPixel(SIZE, SIZE, (x, y) => {
    const level = 255 * Math.max(0, 1 - ((x - 45) / 12) ** 2 - ((y - 50) / 15) ** 2) ** 3;
    return differs(picture(x, y), [level, level, level], 3);
  });
});

/** A shore with water at two heights, and things of every shape, some of which glow, sway or fade. */
async function harbour(projection, roll) {
  const world = await litRig(projection, [256, 150, 60][roll(0, 2)]);
  const cell = { x: [0, 1], y: [0, 1], z: [0, 0] };
  const patchy = (art, key) =>
    art.set({ [key]: maskOf(...art.size, (x, y) => [0, 255, 0, 99][((x >> 2) + (y >> 3)) % 4]) });
  const water = patchy(world.blockArt(cell, { reflects: 0.7 }, [20, 60, 160]), 'reflectMask');
  const tiles = [world.blockArt(cell, {}), patchy(world.blockArt(cell, {}, [250, 90, 0]), 'glow'), water];
  const ground = world.tiles.add('ground').fill(-20, -20, 50, 50, water);
  const sunk = roll(0, 1) * -20;
  for (let count = 0; count < 20; count++)
    ground.set(roll(-2, 9), roll(-4, 7), tiles[roll(0, 2)], [0, 0, sunk, 12][roll(0, 3)]);
  const oval = (width, height, options) => {
    const colorAt = colors(roll, width, height);
    const alphaAt = (x, y) => 2000 * (0.5 - Math.hypot(x / width - 0.5, y / height - 0.5));
    return world.art(width, height, (x, y) => [...colorAt(x, y), alphaAt(x, y)], { shape: 'upright', ...options });
  };
  const arts = [
    patchy(world.blockArt({ ...cell, z: [0, 50] }), 'glow'),
    patchy(oval(40, 70, { sway: 6 }), 'glow'),
    patchy(oval(30, 20, { shape: 'grounded' }), 'glow'),
    oval(60, 90),
    oval(60, 90),
    oval(16, 36),
    oval(50, 30, { shape: 'flat', reflects: 0.5 }),
  ];
  const place = () => ({
    lift: roll(0, 3) ? 0 : roll(0, 150),
    opacity: roll(0, 5) ? 1 : 0.6,
    glow: roll(0, 5) ? null : 0.7,
  });
  const things = Array.from({ length: 30 }, () =>
    world.addAt(arts[roll(0, 6)], roll(-60, 320), roll(-120, 320), { character: !roll(0, 2), ...place() }),
  );
  world.shine({ x: roll(-12, 12) / 8, y: roll(-8, 2) / 8 });
  world.heap.setFloatSetting(layout.WIND_GUST, roll(0, 1) * roll(1, 20) * 0.1);
  return { world, things, place };
}

test('as things move, the view scrolls, and water and clouds run on, every pixel that changes is redrawn', () =>
  forAll(
    fc.tuple(aProjection, fc.nat()),
    async ([projection, seed]) => {
      const roll = dice(seed);
      const { world, things, place } = await harbour(projection, roll);
      const { renderer, heap } = world;
      const [lod, cover] = [roll(0, 3) ? 0 : roll(1, 2), roll(0, 1) * 0.5];
      const window = [0, 0];
      renderer.resize(20, 12);
      const draw = () => {
        renderer.setWindow(lod, ...window, 20, 12);
        world.tiles.prepare(0, 0);
        renderer.draw();
        return Buffer.from(renderer.picture.pixels);
      };
      for (let frame = 0; frame < 10; frame++) {
        const thing = things[roll(0, 29)];
        thing.set({ x: thing.x + roll(-9, 9) / 20, y: thing.y + roll(-9, 9) / 20, ...place() });
        if (!roll(0, 2)) window[roll(0, 1)] += roll(-3, 3);
        if (!roll(0, 3)) world.light([{ x: roll(0, 250), y: roll(-50, 200), z: 40, radius: 90 }]);
        heap.setDouble(heap.field(layout.WIND_TIME), frame / 50);
        writeClouds(heap, cover, frame / 90, frame / 200);
        const kept = draw();
        renderer.picture.invalidate();
        assert.ok(kept.equals(draw()), `frame ${frame} is stale`);
      }
    },
    12 * (process.env.ISORELIEF_RUNS ?? 1),
    // A glowing box stands beside the blocks that are redrawn, and its halo reaches into them.
    [[['topdown', 12]]],
  ));

test.run();

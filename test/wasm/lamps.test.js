// Lamplight against a plain twin in floating point, and its cache against computing every lamp.
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { aProjection, assertEveryPixel, forAll, layout, rig } from './rig.js';

const SIZE = 128;
const WHITE = [255, 255, 255];
const CELL = { x: [0, 1], y: [0, 1], z: [0, 0] };
const whole = (min, max) => fc.integer({ min, max });
const aLamp = fc.record({
  x: whole(-40, SIZE + 40),
  y: whole(-20, SIZE + 20),
  z: whole(0, 60),
  radius: whole(16, 300),
  color: whole(0, 0xffffff),
  strength: fc.constantFrom(0.1, 0.5, 1),
});

/** White ground, with no light but that of lamps. */
async function dark(projection) {
  const world = await rig(projection);
  world.tiles.add('ground').fill(-20, -20, 50, 50, world.blockArt(CELL, {}, WHITE));
  for (const channel of [0, 1, 2]) world.heap.set(layout.LIT_RED + 4 * channel, 0);
  return world;
}

/** A radius is rounded down to one that 16-bit integers can scale by. */
const reachOf = ({ radius }) => 16384 / Math.ceil(16384 / radius);

/** The twin: the red, green and blue at a point, where `facing` takes its offset from a lamp without foreshortening. */
function lightAt({ projection: { tile } }, lamps, [x, y, z], facing = () => 1) {
  const shares = lamps.map((lamp) => {
    const offset = [x - lamp.x, ((y - lamp.y) * tile[0]) / tile[1], z - lamp.z];
    return Math.max(0, 1 - (Math.hypot(...offset) / reachOf(lamp)) ** 2) ** 2 * lamp.strength * facing(...offset);
  });
  const sum = (shift) => lamps.reduce((total, { color }, index) => total + shares[index] * ((color >> shift) & 255), 0);
  return [0, 8, 16].map((shift) => Math.min(255, sum(shift)));
}

const differs = (shown, wanted, tolerance) =>
  wanted.some((value, channel) => Math.abs(value - shown[channel]) > tolerance) && `${shown} for ${wanted}`;

test('on level ground the light is the sum of what each lamp gives by its distance', () =>
  forAll(
    fc.tuple(aProjection, fc.array(aLamp, { maxLength: 20, size: 'max' })),
    async ([projection, lamps]) => {
      const world = await dark(projection);
      world.light(lamps);
      const at = world.draw(SIZE);
      assertEveryPixel(SIZE / 4, SIZE / 4, (x, y) =>
        differs(at(3 * x, 4 * y), lightAt(world, lamps, [3 * x, 4 * y, 0]), 5),
      );
    },
    12,
  ));

test('a wall has the light of lamps in front of it, by their angle, and none of those behind it', () =>
  forAll(
    fc.tuple(whole(0, SIZE), fc.oneof(whole(0, 50), whole(104, 170)), whole(4, 40)),
    async ([x, y, z]) => {
      const world = await dark('topdown');
      world.addAt(world.blockArt({ x: [0, 3], y: [0, 1], z: [0, 48] }, { walkable: false }, WHITE), 64, 80);
      const lamps = [{ x, y, z, radius: 128, color: 0xffffff, strength: 1 }];
      world.light(lamps);
      const at = world.draw(SIZE);
      const facing = (across, down, up) =>
        Math.max(0, Math.min(1, (2 * (6 - down)) / (Math.abs(across) + Math.abs(down) + Math.abs(up) + 6)));
      assertEveryPixel(90, 44, (column, up) =>
        differs(at(19 + column, 94 - up), lightAt(world, lamps, [19 + column, 97, up + 1], facing), 5),
      );
    },
    12,
  ));

test('all of 2,000 lamps in view shine', async () => {
  const world = await dark('topdown');
  const lamps = Array.from({ length: 2000 }, (_, index) => ({
    x: 8 + (index % 50) * 16,
    y: 8 + Math.floor(index / 50) * 16,
    z: 0,
    radius: 8,
  }));
  world.light(lamps);
  const at = world.draw(800);
  assert.is(lamps.filter(({ x, y }) => at(x, y)[0] > 250 && !at(x + 8, y + 8)[0]).length, 2000);
});

test('as walkers, scenery and a torch move among steady lamps, the kept picture is that of a new world', () =>
  forAll(
    fc.tuple(
      aProjection,
      fc.array(aLamp, { minLength: 12, maxLength: 16 }),
      fc.array(whole(0, SIZE), { minLength: 40, maxLength: 40 }),
    ),
    async ([projection, steady, places]) => {
      // The first lamp outshines the others, so that the walkers cast from it.
      const lamps = steady.map((lamp, index) => ({
        ...lamp,
        ...(index ? { strength: 0.05 } : { z: 30, radius: 200, color: -1, strength: 1 }),
      }));
      const build = async () => {
        const world = await dark(projection);
        const card = (height) => world.art(10, height, (x) => [...WHITE, x ? 255 : 128]);
        const arts = [
          card(30),
          card(30),
          card(140),
          world.blockArt({ ...CELL, z: [0, 24] }, { walkable: false }, WHITE),
        ];
        const things = arts.map((art, index) => world.addAt(art, 0, 0, { character: index < 2 }));
        return (frame, withSteady = true) => {
          for (const [index, thing] of things.entries()) {
            const step = index < 2 ? frame : frame >> 2;
            const [x, y] = world.projection.toTile(places[8 * index + step], places[8 * index + step + 1]);
            thing.set({ x, y });
          }
          const all = [...lamps, { x: places[32 + frame], y: 60, z: 20, radius: 70, strength: 0.2 }];
          // A lamp that has just changed twice is not cached.
          for (const lift of withSteady ? [] : [1, 2]) {
            world.light(all.map((lamp) => ({ ...lamp, z: lamp.z + lift })));
            world.draw(SIZE);
          }
          world.light(all);
          world.draw(SIZE);
          return world.renderer.picture.pixels.slice();
        };
      };
      const [kept, uncached] = [await build(), await build()];
      for (let frame = 0; frame < 7; frame++) {
        const [shown, wanted] = [kept(frame), uncached(frame, false)];
        assert.is(
          shown.findIndex((byte, index) => byte !== wanted[index]),
          -1,
          `frame ${frame}`,
        );
      }
    },
    10,
  ));

test('lamps that are taken away give back their horizon maps', async () => {
  const world = await dark('isometric');
  world.addAt(
    world.art(10, 40, () => WHITE),
    60,
    60,
  );
  const usedWith = (count) => {
    world.light(Array.from({ length: count }, (_, index) => ({ x: 10 * index, y: 30, z: 30, radius: 180 })));
    world.draw(SIZE);
    return world.kernels.bytesInUse();
  };
  assert.ok(usedWith(10) - usedWith(0) > 10 * 40_000);
});

test.run();

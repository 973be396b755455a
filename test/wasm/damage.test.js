// Damage tracking. Its plain twin is to draw everything again, with new shadow maps and horizons.
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { dice } from '../support/random-shapes.js';
import { aProjection, forAll, layout, rig } from './rig.js';

const SIZE = 256;
const CELL = { x: [0, 1], y: [0, 1], z: [0, 0] };
/** The one colour that the view of shadows leaves as it is. */
const GREY = [217, 217, 217];

/** A round figure, so that its shadow does not fill its bounding box. */
const figure = (world, width, height, options) =>
  world.art(width, height, (x, y) => Math.hypot(x / width - 0.5, y / height - 0.5) < 0.5 && GREY, {
    shape: 'upright',
    ...options,
  });

/** Grey ground with pits and mounds, boxes, trees and walkers. */
async function village(projection, roll, raisedTiles = roll(0, 1) * 6) {
  const world = await rig(projection);
  const tile = world.blockArt(CELL, {}, GREY);
  const ground = world.tiles.add('ground').fill(-20, -20, 50, 50, tile);
  for (let count = raisedTiles; count > 0; count--) ground.set(roll(0, 9), roll(-3, 7), tile, roll(-20, 30));
  const scatter = (count, art, properties) =>
    Array.from({ length: count }, () => world.addAt(art, roll(0, SIZE), roll(0, SIZE + 40), properties));
  const boxes = scatter(3, world.blockArt({ ...CELL, z: [0, roll(8, 70)] }, {}, GREY));
  const trees = scatter(5, figure(world, 40, 70, { sway: 6 }));
  const walkers = scatter(4, figure(world, roll(6, 30), roll(10, 50)), { character: true });
  return { world, things: [...boxes, ...trees, ...walkers], walkers };
}

function nudge(entity, roll) {
  const lift = roll(0, 4) ? 0 : roll(0, 80);
  entity.set({ x: entity.x + roll(-9, 9) / 40, y: entity.y + roll(-9, 9) / 40, lift });
}

function nightfall({ heap }) {
  for (const channel of [0, 1, 2]) heap.set(layout.LIT_RED + 4 * channel, 60);
}

/** The number of bytes in which the picture after a frame differs from the picture after `change` and another. */
function bytesChangedBy(world, change) {
  world.draw(SIZE);
  const before = world.renderer.picture.pixels.slice();
  change();
  world.draw(SIZE);
  const after = world.renderer.picture.pixels;
  return (
    Buffer.compare(Buffer.from(before), Buffer.from(after)) &&
    before.filter((value, index) => value !== after[index]).length
  );
}

const staleBytes = (world) => bytesChangedBy(world, () => world.renderer.picture.invalidate());

/** Walkers in a wood so thick that many blocks are wholly covered. Some have shadows that are painted, or shortened. */
async function wood(projection, roll) {
  const { world, things, walkers } = await village(projection, roll);
  const tree = figure(world, 64, 90, { anchor: [32, roll(70, 90)] });
  const place = (art, properties) => world.addAt(art, roll(0, SIZE), roll(0, SIZE + 60), properties);
  const trees = Array.from({ length: 14 }, () => place(tree, { lift: roll(0, 4) ? 0 : roll(0, 20) }));
  for (let count = 0; count < 12; count++) {
    const shadow = [{}, { shear: 0.4 }, { shadow: figure(world, 40, 20) }][roll(0, 2)];
    const art = figure(world, 30, 44, { anchor: [15, roll(30, 44)], ...shadow });
    walkers.push(place(art, { character: true, flying: !roll(0, 9) }));
  }
  return { world, things: [...things, ...trees], walkers };
}

test('as walkers pass behind trees, and trees come and go, every pixel that changes is redrawn', () =>
  forAll(
    fc.tuple(aProjection, fc.nat()),
    async ([projection, seed]) => {
      const roll = dice(seed);
      const { world, things, walkers } = await wood(projection, roll);
      world.shine({ x: roll(-300, 300) / 128, y: roll(-300, 40) / 128 });
      world.heap.set(layout.SOFTNESS, roll(0, 3) ? 0 : roll(1, 9));
      world.draw(SIZE);
      for (let frame = 0; frame < 6; frame++) {
        for (const walker of walkers) if (!roll(0, 2)) nudge(walker, roll);
        nudge(things[roll(0, things.length - 1)], roll);
        if (frame % 2) assert.is(staleBytes(world), 0);
        else world.draw(SIZE);
      }
    },
    25,
    // A tree in a pit, whose rim hides its foot, stands before one that covers that rim.
    [[['isometric', 1560850980]]],
  ));

test('as the window drifts, jumps and changes its size among walkers, the picture is that of a fresh frame', () =>
  forAll(
    fc.tuple(aProjection, fc.nat()),
    async ([projection, seed]) => {
      const roll = dice(seed);
      const { world, walkers } = await wood(projection, roll);
      const { renderer } = world;
      const corner = [0, -6];
      let size;
      const draw = () => {
        renderer.setWindow(0, ...corner, ...size);
        world.tiles.prepare(0, 0);
        renderer.draw();
        const { pixels } = renderer.picture;
        const rowOf = (_, y) => Buffer.from(pixels.subarray(y * 14 * 64, (y * 14 + size[0]) * 64));
        return Buffer.concat(Array.from({ length: size[1] * 16 }, rowOf));
      };
      world.shine({ x: roll(-300, 300) / 128, y: -0.5 });
      renderer.resize(14, 12);
      for (let frame = 0; frame < 12; frame++) {
        for (const walker of walkers) if (roll(0, 1)) nudge(walker, roll);
        // It heads down, so that the picture slides to the end of its buffer.
        corner[1] += roll(-1, 3);
        corner[0] = roll(0, 5) ? corner[0] + roll(-1, 1) : roll(-15, 15);
        size = [roll(12, 14), roll(10, 12)];
        const kept = draw();
        if (frame % 3 < 2) continue;
        renderer.picture.invalidate();
        assert.is(Buffer.compare(kept, draw()), 0, `frame ${frame}`);
      }
    },
    25,
    [[['isometric', 15]]],
  ));

test('a walker behind a wide tree redraws nothing, and one in front of it does', async () => {
  const world = await rig('topdown');
  world.shine({ x: 0.25, y: -0.5 });
  world.addAt(
    world.art(200, 200, () => GREY, { shape: 'upright' }),
    128,
    220,
  );
  const redrawnBy = (down) => {
    const walker = world.addAt(figure(world, 20, 30), 128, down, { character: true });
    world.draw(SIZE);
    walker.x += 0.2;
    world.draw(SIZE);
    return world.renderer.stats.redrawn;
  };
  assert.is(redrawnBy(150), 0);
  assert.ok(redrawnBy(225) > 0);
});

test('as things move and sway under any sun, every pixel that their shadows change is redrawn', () =>
  forAll(fc.tuple(aProjection, fc.nat()), async ([projection, seed]) => {
    const roll = dice(seed);
    const { world, things, walkers } = await village(projection, roll);
    world.shine({ x: roll(-300, 300) / 128, y: roll(-300, 200) / 128 });
    world.heap.set(layout.SOFTNESS, roll(0, 3) ? 0 : roll(1, 9));
    world.heap.setFloatSetting(layout.WIND_GUST, roll(0, 1));
    world.draw(SIZE);
    for (let frame = 0; frame < 6; frame++) {
      nudge(walkers[roll(0, 3)], roll);
      nudge(things[roll(0, things.length - 1)], roll);
      world.heap.setDouble(world.heap.field(layout.WIND_TIME), frame / 5);
      assert.is(staleBytes(world), 0);
    }
  }));

test('as things and lamps move at night, every pixel whose lamplight changes is redrawn', () =>
  forAll(fc.tuple(aProjection, fc.nat()), async ([projection, seed]) => {
    const roll = dice(seed);
    const { world, things, walkers } = await village(projection, roll);
    const aLamp = () => ({ x: roll(-30, SIZE + 30), y: roll(0, SIZE), z: roll(4, 70), radius: roll(20, 220) });
    const lamps = [aLamp(), aLamp()];
    nightfall(world);
    for (let frame = 0; frame < 7; frame++) {
      if (frame % 3 === 2) lamps[roll(0, 1)].x += roll(-9, 9);
      else nudge(frame % 3 ? things[roll(0, things.length - 1)] : walkers[roll(0, 3)], roll);
      world.light(lamps);
      assert.is(staleBytes(world), 0);
    }
  }));

test('as lamps are carried through a wood, every pixel that changes is redrawn', () =>
  forAll(
    fc.tuple(aProjection, fc.nat()),
    async ([projection, seed]) => {
      const roll = dice(seed);
      const { world, walkers } = await wood(projection, roll);
      const lamps = [0, 1].map(() => ({ x: roll(0, SIZE), y: roll(0, SIZE), z: roll(4, 70), radius: roll(20, 160) }));
      nightfall(world);
      for (let frame = 0; frame < 7; frame++) {
        // One of them stops, and becomes steady.
        for (const lamp of lamps.slice(frame > 4))
          Object.assign(lamp, { x: lamp.x + roll(1, 9), y: lamp.y + roll(-4, 4) });
        nudge(walkers[roll(0, walkers.length - 1)], roll);
        world.light(lamps);
        if (frame % 3) world.draw(SIZE);
        else assert.is(staleBytes(world), 0);
      }
    },
    20,
  ));

test("a crowd's shadows, which are rendered band by band, are those of a few who stand in the same places", () =>
  forAll(
    fc.tuple(aProjection, fc.nat()),
    async ([projection, seed]) => {
      const roll = dice(seed);
      const { world } = await wood(projection, roll);
      const art = figure(world, 12, 20);
      const addWalker = () => world.addAt(art, 100, 100, { character: true });
      world.addAt(figure(world, 30, 60, { sway: 8 }), roll(0, SIZE), roll(0, SIZE), { character: true });
      world.shine({ x: roll(-300, 300) / 128, y: roll(-300, 200) / 128 });
      world.heap.set(layout.SOFTNESS, roll(0, 2) ? 0 : roll(1, 16));
      world.heap.setFloatSetting(layout.WIND_GUST, roll(0, 1));
      addWalker();
      assert.is(
        bytesChangedBy(world, () => {
          Array.from({ length: 520 }, addWalker);
          world.renderer.picture.invalidate();
        }),
        0,
      );
    },
    20,
  ));

test('the short paths of shading give the light of the general one, which the view of shadows always takes', () =>
  forAll(
    fc.tuple(aProjection, fc.nat()),
    async ([projection, seed]) => {
      const roll = dice(seed);
      // Cliffs are not grey.
      const { world, walkers } = await village(projection, roll, 0);
      // The view rounds grey differently at some other opacities.
      walkers[0].opacity = [0.1, 0.3, 0.5][roll(0, 2)];
      if (roll(0, 1)) world.shine({ x: roll(-200, 200) / 128, y: -0.5 });
      nightfall(world);
      world.light([0, 1, 2].map(() => ({ x: roll(0, SIZE), y: roll(0, SIZE), z: roll(4, 70), radius: roll(20, 220) })));
      assert.is(
        bytesChangedBy(world, () => world.heap.set(layout.DEBUG_VIEW, layout.VIEW_SHADOWS)),
        0,
      );
    },
    16,
  ));

/** The share of the view that is redrawn when a walker steps aside, on bare ground. */
async function costOfAStep(prepare) {
  const world = await rig('topdown');
  world.tiles.add('ground').fill(-20, -20, 50, 50, world.blockArt(CELL));
  const walker = world.addAt(figure(world, 12, 60), 40, 200, { character: true });
  prepare(world);
  world.draw(SIZE);
  walker.x += 0.05;
  world.draw(SIZE);
  return world.renderer.stats.redrawn;
}

test("a walker's step redraws less than the box round him and his long shadow", async () => {
  const box = (12 + 180 + 16) * (120 + 16);
  const share = await costOfAStep((world) => world.shine({ x: 3, y: -2 }));
  assert.ok(share > 0 && share < (0.6 * box) / SIZE ** 2, `${share}`);
});

test('a walker who passes a lamp redraws only part of its light', async () => {
  const share = await costOfAStep((world) => {
    nightfall(world);
    world.light([{ x: 128, y: 128, z: 30, radius: 180 }]);
  });
  assert.ok(share > 0 && share < 0.4, `${share}`);
});

test.run();

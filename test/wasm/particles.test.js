// The particles' kernels against plain twins: their motion, what they hit, and how they are drawn.
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { EmitterRecord } from '../../.cache/internals.js';
import { assertEveryPixel, forAll, layout, ROUND_THE_VECTOR, rig } from './rig.js';

const STEP = 1 / 60;
const real = (min, max) => fc.integer({ min: 64 * min, max: 64 * max }).map((value) => value / 64);

function emitterIn({ heap }, motion) {
  const record = new EmitterRecord(heap);
  record.setMotion({ collides: true, life: [9, 9], ...motion });
  return record;
}

function put(record, { x = 0, y = 0, z = 0, speedX = 0, speedY = 0, rise = 0, age = 0, life = 9, color = -1 }) {
  record.add([x, y, z, speedX, speedY, rise, age, life, color, 0, layout.FLYING, 0]);
}

function run({ kernels }, record, steps, wind = [0, 0]) {
  for (let step = 0; step < steps; step++) {
    kernels.beginParticleStep(...wind);
    record.step(STEP);
  }
  return record.read().map(([x, y, z, speedX, , , , , , level, state]) => ({ x, y, z, speedX, level, state }));
}

function assertNear(actual, expected, tolerance = 0.01) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} against ${expected}`);
}

/** One particle over level ground, in doubles. `wind` is in tiles a second. */
function fly(start, { gravity, drag, bounce }, wind, steps) {
  let { x, y, z, speedX, speedY, rise } = start;
  let isLanded = false;
  const kept = Math.exp(-drag * STEP);
  for (let step = 0; step < steps; step++) {
    const next = rise * kept - gravity * STEP;
    [speedX, speedY] = [speedX * kept, speedY * kept];
    x += (speedX + (isLanded ? 0 : wind[0])) * STEP;
    y += (speedY + (isLanded ? 0 : wind[1])) * STEP;
    z += ((rise + next) / 2) * STEP;
    rise = next;
    isLanded = false;
    if (z > 0) continue;
    isLanded = -rise * bounce <= 12;
    [z, rise, speedX, speedY] = isLanded ? [0, 0, 0, 0] : [0, -rise * bounce, 0.75 * speedX, 0.75 * speedY];
  }
  return { x, y, z };
}

test('particles fly, slow, drift and bounce as their twin does, and end in order', () => {
  const start = fc.record({
    ...{ x: real(-40, 40), y: real(-40, 40), z: real(1, 90), speedX: real(-4, 4), speedY: real(-4, 4) },
    ...{ rise: real(-90, 200), life: fc.constantFrom(0.51, 9) },
  });
  const motion = fc.record({ gravity: real(100, 600), drag: fc.constantFrom(0, 1.5), bounce: fc.constantFrom(0, 0.6) });
  return forAll(
    fc.tuple(fc.array(start, { maxLength: 9 }), motion),
    async ([starts, given]) => {
      const built = await rig();
      const record = emitterIn(built, { ...given, wind: 2 });
      for (const each of starts) put(record, each);
      const actual = run(built, record, 60, [16, 4]);
      const wind = built.projection.toTile(32, 8);
      const expected = starts.filter(({ life }) => life > 1).map((each) => fly(each, given, wind, 60));
      assert.is(actual.length, expected.length);
      for (const [index, place] of expected.entries())
        for (const key in place) assertNear(actual[index][key], place[key]);
    },
    25,
  );
});

test('a seed gives the same particles, spread over their ranges, however the births are split', async () => {
  const born = async (seed, counts) => {
    const motion = { seed, life: [1, 3], speed: [2, 4], rise: [-5, 5], heading: [0, Math.PI / 2], radius: 2 };
    const record = emitterIn(await rig(), motion);
    record.setPlace(0, [10, 20, 30], [10, 20, 30]);
    for (const count of counts) record.emit(count);
    return record.read();
  };
  const particles = await born(5, [2000]);
  assert.equal(await born(5, [1, 999, 1000]), particles);
  assert.not.equal(await born(6, [2000]), particles);
  const measures = {
    life: [(each) => each[7], 1, 3],
    speed: [(each) => Math.hypot(each[3], each[4]), 2, 4],
    heading: [(each) => Math.atan2(each[4], each[3]), 0, Math.PI / 2],
    area: [(each) => (each[0] - 10) ** 2 + (each[1] - 20) ** 2, 0, 4],
  };
  for (const [measure, low, high] of Object.values(measures)) {
    const sorted = particles.map(measure).sort((a, b) => a - b);
    for (const share of [0, 0.25, 0.5, 0.9995])
      assertNear(sorted[share * 2000], low + share * (high - low), 0.04 * (high - low));
  }
});

test('a falling particle lands on the highest thing under it, at any speed', () =>
  forAll(
    fc.tuple(real(-9000, -100), fc.constantFrom(0, -16, 15)),
    async ([rise, shift]) => {
      const built = await rig();
      const flat = built.blockArt({ x: [0, 1], y: [0, 1], z: [0, 0] });
      built.levels.add('deck', { z: 80 });
      built.tiles
        .add('ground')
        .set(shift, 0, flat, 24)
        .set(shift + 1, 0, flat, -16);
      built.tiles.add('planks', { level: 'deck' }).set(shift + 2, 0, flat);
      built.entities.add(built.blockArt({ x: [0, 2], y: [0, 2], z: [0, 40] }), { x: shift + 0.5, y: 4 });
      const record = emitterIn(built, { gravity: 400 });
      const drops = [
        [0.5, 0.5, 200, 24],
        [1.5, 0.5, 200, -16],
        [2.5, 0.5, 200, 80],
        [2.5, 0.5, 60, 0],
        [1.2, 4.5, 200, 40],
        [-0.3, 3.5, 200, 40],
        [1.8, 4, 200, 0],
      ];
      for (const [x, y, z] of drops) put(record, { x: shift + x, y, z, rise });
      const landed = run(built, record, 90);
      for (const [index, drop] of drops.entries()) assertNear(landed[index].z, drop[3], 1);
      assert.equal(
        landed.map(({ level }) => level),
        [0, 0, 1, 0, 0, 0, 0],
      );
    },
    6,
  ));

test('a wall turns back what is below its top, at any speed, and lets out what was born inside it', () =>
  forAll(
    real(4, 256),
    async (speedX) => {
      const built = await rig();
      built.entities.add(built.blockArt({ x: [0, 0.25], y: [0, 4], z: [0, 40] }), { x: 2, y: 0 });
      const record = emitterIn(built, { bounce: 0.5 });
      for (const start of [{ z: 20 }, { z: 50 }, { x: 2, z: 20 }]) put(record, { ...start, speedX });
      const [low, high, inside] = run(built, record, 40);
      assert.ok(low.x < 2 && high.x > 2.5 && inside.x > 2.5, `${[low.x, high.x, inside.x]}`);
      assertNear(low.speedX, -speedX / 2);
    },
    12,
  ));

test('a splash stays where its particle landed, for its own time', async () => {
  const built = await rig();
  const record = emitterIn(built, { splashLife: 0.5, wind: 1 });
  put(record, { z: 5, rise: -600 });
  const [splash] = run(built, record, 1, [60, 0]);
  assert.is(splash.state, layout.SPLASHING);
  assert.equal(run(built, record, 25, [60, 0]), [splash]);
  assert.equal(run(built, record, 6), []);
});

const times = (a, b) => (a * b + 255) >> 8;
const MODES = {
  0: (source, under, alpha) => source + times(under, 255 - alpha),
  [layout.BLEND_ADD]: (source, under) => source + under,
  [layout.BLEND_MULTIPLY]: (source, under, alpha) => times(under, Math.min(255, source + 255 - alpha)),
  [layout.BLEND_MASK]: (source, under) => source + times(under, 255 - source),
};

test('particles are drawn back to front, in their colours and blend mode, where nothing is higher', () => {
  const card = fc.record({
    ...{
      left: fc.integer({ min: -12, max: 100 }),
      row: fc.integer({ min: 0, max: 130 }),
      z: fc.integer({ min: 0, max: 30 }),
    },
    color: fc.tuple(fc.nat(255), fc.nat(255), fc.nat(255), fc.constantFrom(255, 140)),
  });
  const aSide = fc.constantFrom(...ROUND_THE_VECTOR);
  const scene = fc.tuple(
    fc.array(card, { maxLength: 20, size: 'max' }),
    aSide,
    aSide,
    fc.constantFrom(...Object.keys(MODES)),
  );
  return forAll(
    scene,
    async ([cards, width, height, mode]) => {
      const built = await rig();
      built.addAt(
        built.art(96, 96, () => [90, 140, 60], { shape: 'flat', anchor: [0, 0] }),
        0,
        0,
      );
      built.addAt(
        built.art(20, 50, () => [200, 0, 0], { anchor: [0, 50] }),
        40,
        70,
      );
      const plain = built.draw();
      const record = emitterIn(built);
      const { address } = built.art(width, height, () => [255, 255, 255], { anchor: [0, height] }).sprite(false);
      record.setLook(0, address, -1);
      record.setStyle(Number(mode), 0);
      for (const { left, row, z, color } of cards) {
        const [x, y] = built.projection.toTile(left, row);
        put(record, { x, y, z, color: new Int32Array(Uint8Array.from(color).buffer)[0] });
      }
      built.kernels.showEmitters(record.address);
      const actual = built.draw();
      assertEveryPixel(96, 96, (x, y) => {
        let expected = plain(x, y).slice(0, 3);
        for (const { left, row, z, color } of cards.toSorted((a, b) => a.row - b.row)) {
          if (x < left || x >= left + width || y >= row - z || y < row - z - height) continue;
          if (x >= 40 && x < 60 && y >= 20 && y < 70 && row < 70) continue;
          expected = expected.map((under, index) =>
            Math.min(255, MODES[mode](times(color[index], color[3]), under, color[3])),
          );
        }
        return `${actual(x, y)}` !== `${expected},255` && `${actual(x, y)} against ${expected}`;
      });
      record.clear();
      const after = built.draw();
      assertEveryPixel(96, 96, (x, y) => `${after(x, y)}` !== `${plain(x, y)}` && 'a particle is left');
    },
    20,
  );
});

test.run();

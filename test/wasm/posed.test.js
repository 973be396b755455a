// Posed sprites, against a plain twin that turns and scales an image pixel by pixel into ordinary art.
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { spriteEffects } from '../../.cache/internals.js';
import { assertEveryPixel, forAll, layout, ROUND_THE_VECTOR, rig } from './rig.js';

const SIZE = 192;
/** As the kernels add, so that a place on the edge between two pixels takes the later one. */
const TIE_BREAK = 1 / 512;

async function effectsRig() {
  const built = await rig();
  const { stage, entities } = built;
  const state = spriteEffects.create({ engine: { stage, entities, changes: { entities: entities.changes } } });
  stage.systems.set(spriteEffects.name, state);
  entities.addProperties(spriteEffects.entityProperties);
  return built;
}

/** Each pixel has a colour of its own. A large image is opaque in its middle, and a small one has holes and soft pixels. */
function pattern(width, height) {
  return (x, y) => {
    if (x < 0 || y < 0 || x >= width || y >= height) return undefined;
    const isInner = Math.min(x, y, width - x, height - y) > 8;
    const alpha = isInner || !(x | y) ? 255 : [255, 255, 0, 90, 255, 200, 255][(3 * x + 5 * y + x * y) % 7];
    return alpha ? [10 + 3 * x, 10 + 3 * y, 200, alpha] : undefined;
  };
}

/** Where a pixel from the anchor is in the source. Angles in whole degrees and scales in 16ths are never rounded. */
function sourceOf({ scale: [scaleX, scaleY], rotation, shape }, x, y) {
  const depth = shape === 'flat' ? 0.5 : 1;
  const [cos, sin] = [Math.cos, Math.sin].map((of) => of((rotation * Math.PI) / 180));
  const [across, down] = [x + 0.5, (y + 0.5) / depth];
  return [(cos * across + sin * down) / scaleX + TIE_BREAK, ((cos * down - sin * across) * depth) / scaleY + TIE_BREAK];
}

/** A posed entity in one world and its twin in another, and whether a pixel is too near a tie to compare. */
async function pair({ width, height, ...pose }, properties, setUp) {
  const anchor = [width >> 1, height - (height >> 2)];
  const colorAt = pattern(width, height);
  const half = SIZE / 2;
  const twinAt = (x, y) =>
    colorAt(...sourceOf(pose, x - half, y - half).map((at, axis) => Math.floor(at) + anchor[axis]));
  const [posed, twin] = [await effectsRig(), await rig()];
  const { shape, scale, rotation } = pose;
  for (const built of [posed, twin]) setUp?.(built);
  const entity = posed.addAt(posed.art(width, height, colorAt, { shape, anchor }), half, half, {
    scale,
    rotation,
    ...properties,
  });
  twin.addAt(twin.art(SIZE, SIZE, twinAt, { shape, anchor: [half, half] }), half, half, properties);
  const isTie = (x, y) => sourceOf(pose, x - half, y - half).some((at) => Math.abs(at - Math.round(at)) < 1e-3);
  return { posed, twin, entity, isTie };
}

const aScale = fc.integer({ min: 4, max: 20 }).map((sixteenths) => sixteenths / 16);
const aSide = fc.constantFrom(...ROUND_THE_VECTOR, 72, 80);
const aPose = (shape, rotation = fc.oneof(fc.constantFrom(0, 0, 90, 180), fc.integer({ min: -360, max: 360 }))) =>
  fc.record({ width: aSide, height: aSide, scale: fc.tuple(aScale, aScale), rotation, shape });
const anyShape = fc.constantFrom('upright', 'flat');
const square = fc.constantFrom(0, 90, 180, 270);

function assertSame(actual, expected, skips = () => false) {
  assertEveryPixel(SIZE, SIZE, (x, y) => {
    const [got, wanted] = [`${actual(x, y)}`, `${expected(x, y)}`];
    return got !== wanted && !skips(x, y) && `${got} against ${wanted}`;
  });
}

function addFloor(built) {
  const white = built.art(SIZE, SIZE, () => [255, 255, 255], { shape: 'flat', anchor: [0, 0], shadow: 'none' });
  built.addAt(white, 0, 0);
}

test('each pixel of a posed sprite is the nearest of its source', () =>
  forAll(
    aPose(anyShape),
    async (pose) => {
      const { posed, twin, isTie } = await pair(pose);
      assertSame(posed.draw(SIZE), twin.draw(SIZE), isTie);
    },
    30,
  ));

test('its outline is that of the same picture drawn plainly', () =>
  forAll(
    aPose(fc.constant('upright'), square),
    async (pose) => {
      const { posed, twin, entity } = await pair(pose);
      for (const { entities } of [posed, twin]) {
        // Node has no canvas to parse a colour with, so the outline is given its sprite and tint directly.
        const [{ instance, values }] = entities.byId.values();
        values.outline = 'any';
        entities.byId.get(entity.id).showFrame(values.art);
        instance.setOutlineTint(-1);
      }
      assertSame(posed.draw(SIZE), twin.draw(SIZE));
    },
    12,
  ));

test('its shadow is that of the same picture, under a high or a low sun, on the ground or lifted', () => {
  const sun = fc.record({ x: fc.constantFrom(-1.5, -0.5, 0.25, 1), y: fc.constantFrom(-1.25, -0.5, 0.25) });
  const properties = fc.record({ character: fc.boolean(), lift: fc.constantFrom(0, 12) });
  return forAll(
    fc.tuple(aPose(fc.constant('upright'), square), sun, properties),
    async ([pose, shear, given]) => {
      const { posed, twin } = await pair(pose, given, (built) => {
        addFloor(built);
        built.shine(shear);
      });
      assertSame(posed.draw(SIZE), twin.draw(SIZE));
    },
    16,
  );
});

test('a pose that is drawn over and over gets its own groups and stamp, and looks the same', () =>
  forAll(
    aPose(anyShape),
    async (pose) => {
      const { posed, entity } = await pair(pose, { character: true }, (built) => {
        addFloor(built);
        built.shine({ x: 0.75, y: -0.5 });
      });
      const first = posed.draw(SIZE);
      for (let frame = 0; frame < 24; frame++) {
        entity.lift = (frame + 1) % 2;
        posed.draw(SIZE);
      }
      assertSame(posed.draw(SIZE), first);
    },
    8,
  ));

test('a pose that many share looks as each would alone', async () => {
  const [posed, mixed] = [await effectsRig(), await effectsRig()];
  const art = (built) => built.art(33, 40, pattern(33, 40), { anchor: [16, 40] });
  const shared = art(posed);
  for (let index = 0; index < 12; index++) {
    const place = [24 + 48 * (index % 4), 60 + 60 * (index >> 2)];
    posed.addAt(shared, ...place, { scale: 1.25 });
    mixed.addAt(art(mixed), ...place, { scale: 1.25 });
  }
  assertSame(posed.draw(SIZE), mixed.draw(SIZE));
});

test('a pose that changes on every frame keeps no copies, and ends as a fresh one', async () => {
  const pose = { width: 72, height: 80, scale: [1, 0.75], rotation: 40, shape: 'upright' };
  const [moving, fresh] = [await pair(pose), await pair(pose)];
  const used = [];
  for (let frame = 0; frame < 200; frame++) {
    moving.entity.rotation = 7 * frame;
    moving.entity.scale = 0.5 + (frame % 50) / 100;
    moving.posed.draw(SIZE);
    used.push(moving.posed.kernels.bytesInUse());
  }
  assert.ok(Math.max(...used) - used[2] < 100_000, `grew from ${used[2]} to ${Math.max(...used)} bytes`);
  moving.entity.set({ scale: pose.scale, rotation: pose.rotation });
  assertSame(moving.posed.draw(SIZE), fresh.posed.draw(SIZE));
});

test('it blocks a lamp as the same picture does', async () => {
  const pose = { width: 17, height: 33, scale: [1.25, 1], rotation: 90, shape: 'upright' };
  const { posed, twin } = await pair(pose, {}, (built) => {
    addFloor(built);
    for (const channel of [0, 1, 2]) built.heap.set(layout.LIT_RED + 4 * channel, 0);
    built.light([{ x: 60, y: 110, z: 6, radius: 120 }]);
  });
  assertSame(posed.draw(SIZE), twin.draw(SIZE));
});

test.run();

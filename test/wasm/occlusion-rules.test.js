// One test for each rule of assembly/masking/occlusion-rules.ts. Each looks at a pixel that only its rule decides.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { layout, rig } from './rig.js';

const RED = [255, 0, 0];
const BLUE = [0, 0, 255];
const WALL = { x: [0, 1], y: [0, 1], z: [0, 40] };

const upright = (world, width, height, color = RED, options = {}) =>
  world.art(width, height, () => color, { shape: 'upright', anchor: [width / 2, height], ...options });
/** A blue hill whose crest is over y = 60. It is 48 px high, and falls away within 32 px of its left end. */
const addHill = (world, left) =>
  world.addAt(
    world.art(256, 96, () => BLUE, { shape: 'hill', anchor: [128, 48] }),
    left + 128,
    60,
  );

function assertShows(world, x, y, color) {
  assert.equal(world.draw()(x, y), [...color, 255], `the pixel at (${x}, ${y})`);
}

test('testByHeight: the higher pixel shows, and the later draw wins a tie', async () => {
  const world = await rig('topdown');
  const strip = (color, heights) => upright(world, 3, 1, color, { anchor: [0, 1], heights });
  world.addAt(strip(RED, [9, 5, 1]), 40, 40);
  world.addAt(strip(BLUE, [5, 5, 5]), 40, 40);
  // A sorted entity in the patch sends every overlap through the rules.
  world.addAt(upright(world, 2, 2), 10, 40, { sort: 'below' });
  for (const [index, color] of [RED, BLUE, BLUE].entries()) assertShows(world, 40 + index, 39, color);
});

test('explicitSortWins: an entity sorted above shows through a wall, and one sorted below is hidden by it', async () => {
  const world = await rig('topdown');
  world.addAt(world.blockArt(WALL, {}, BLUE), 48, 60);
  const walker = world.addAt(upright(world, 8, 30), 48, 40);
  assertShows(world, 48, 30, BLUE);
  walker.sort = 'above';
  assertShows(world, 48, 30, RED);
  walker.set({ y: 80 / 32, sort: 'below' });
  assertShows(world, 48, 60, BLUE);
});

test('flyerClearsTerrain: a flyer shows over a tile that hides a walker', async () => {
  const world = await rig('topdown');
  world.tiles.add('ground').set(1, 2, world.blockArt(WALL, {}, BLUE));
  const bird = world.addAt(upright(world, 8, 30), 48, 60);
  assertShows(world, 48, 50, BLUE);
  bird.flying = true;
  assertShows(world, 48, 50, RED);
});

test('entityCoversDetail: the detail of its own cell does not cover an entity that blocks detail', async () => {
  const world = await rig('topdown');
  world.tiles.add('grass', { detail: true }).set(1, 1, upright(world, 32, 40, BLUE, { shape: 'grounded' }));
  const walker = world.addAt(upright(world, 8, 30), 48, 40, { blocksDetail: true });
  assertShows(world, 48, 20, RED);
  walker.y = 30 / 32;
  assertShows(world, 48, 20, BLUE);
});

test('an upright that blocks detail stays behind an upright in front of it', async () => {
  const world = await rig('topdown');
  world.addAt(upright(world, 8, 30), 48, 40, { blocksDetail: true });
  world.addAt(upright(world, 8, 40, BLUE), 48, 60);
  assertShows(world, 48, 30, BLUE);
  assertShows(world, 48, 15, RED);
});

test('climberCoversScenery: a character high on a near slope shows over a tree at its foot', async () => {
  const world = await rig('topdown');
  addHill(world, -80);
  world.addAt(upright(world, 16, 120, BLUE), 48, 120);
  world.addAt(upright(world, 8, 30), 48, 70, { character: true });
  assertShows(world, 48, 20, BLUE);
  world.heap.set(layout.HIGHER_IS_CLOSER, 1);
  assertShows(world, 48, 20, RED);
});

test('solidOnNearSlopeCoversHill: the slope behind a rug does not bury it', async () => {
  const world = await rig('topdown');
  addHill(world, -80);
  world.addAt(upright(world, 16, 16, RED, { shape: 'flat', anchor: [8, 8] }), 48, 80);
  assertShows(world, 48, 46, RED);
});

test('nearerUprightShowsWhole: the rows below its anchor show over a higher upright behind it', async () => {
  const world = await rig('topdown');
  world.addAt(upright(world, 8, 30, BLUE, { anchor: [4, 15] }), 48, 40, { lift: 2 });
  world.addAt(upright(world, 8, 30, RED, { anchor: [4, 15] }), 48, 42);
  world.addAt(upright(world, 2, 2), 10, 48, { sort: 'below' });
  assertShows(world, 48, 48, RED);
});

test('belowHillGoesByHeight: a hill hides what is sunk beneath its near slope', async () => {
  const world = await rig('topdown');
  addHill(world, -80);
  world.addAt(upright(world, 8, 30), 48, 70, { lift: -45 });
  assertShows(world, 48, 60, BLUE);
});

test("beforeCrestShowsWhole: a hill's flank does not cut a walker who stands beside it, before its crest", async () => {
  const world = await rig('topdown');
  addHill(world, 30);
  world.addAt(upright(world, 40, 30), 27, 62);
  assertShows(world, 44, 55, RED);
});

test('behindCrestSinksGradually: a higher ridge beside a walker just past the crest hides only his feet', async () => {
  const world = await rig('topdown');
  addHill(world, 30);
  world.addAt(upright(world, 40, 30), 34, 59);
  assertShows(world, 48, 45, RED);
  assertShows(world, 48, 53, BLUE);
});

test('feetNeverSink: the higher part of a ramp does not cut a walker who stands on it', async () => {
  const world = await rig('topdown');
  world.addAt(world.blockArt({ x: [0, 2], y: [0, 1], z: [0, 32], rises: '+x' }, { height: 32 }, BLUE), 48, 60);
  world.addAt(upright(world, 40, 30), 48, 60);
  assertShows(world, 64, 42, RED);
});

/** A wide walker beside the +x face of a long wall. The wall comes nearer than he is at the pixel (33, 44). */
async function besideLongWall(lift) {
  const world = await rig('isometric');
  world.addAt(world.blockArt({ x: [0, 1], y: [0, 4], z: [0, 30] }, {}, BLUE), 40, 50, { lift });
  return [world, world.addAt(upright(world, 64, 20), 59, 60)];
}

test('overheadGoesByHeight: a beam above his head covers a walker who stands in front of its footprint', async () => {
  const [world] = await besideLongWall(22);
  assertShows(world, 33, 44, BLUE);
});

test('anchorSideDecides: a wall neither slices a walker in front of it nor shows one behind it', async () => {
  const [world, walker] = await besideLongWall(0);
  assertShows(world, 33, 44, RED);
  walker.x -= 1.2;
  assertShows(world, 51, 21, BLUE);
});

test.run();

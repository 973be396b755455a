// Paths across a 256×256 map, against two npm packages, and crowds of solid walkers on three levels.
import { buildSync } from 'esbuild';
import { root } from '../../.tools/files.js';
import { inBenchPage } from './bench-page.js';

export default {
  paths: () => comparePaths([255, 255]),
  // Off the diagonal, there are fewer equally short ways to choose from.
  aslant: () => comparePaths([255, 88]),

  async walkers() {
    const rows = [];
    for (const order of ['moveBy', 'walkTo']) {
      for (const count of [2000, 20_000]) rows.push(await inBenchPage(timeWalkers, { order, count }));
    }
    return rows;
  },
};

async function comparePaths(goal) {
  const contents = `globalThis.PF = require('pathfinding'); globalThis.EasyStar = require('easystarjs');`;
  const [peers] = buildSync({ stdin: { contents, resolveDir: root }, bundle: true, write: false }).outputFiles;
  const rows = [];
  for (const map of ['scattered', 'rooms']) {
    for (const directions of [4, 8]) {
      rows.push(await inBenchPage(timePaths, { map, directions, goal }, { files: { 'peers.js': peers.text } }));
    }
  }
  return rows;
}

async function timePaths({ map, directions, goal }) {
  const { timeFrames } = await import('/test/bench/page/timing.js');
  const { scene, seeded } = await import('/test/support/motion-page.js');
  await import('/peers.js');
  const side = 256;
  const seconds = 0.4;
  const random = seeded();
  const isDoor = (along, x, y) => along % 16 === 1 + ((5 * (x >> 4) + 7 * (y >> 4)) % 15);
  const isWall = {
    scattered: (x, y) => random() < 0.2 && Math.abs(x + y - side) < side - 12,
    // Rooms 16 cells across, with a door somewhere in each wall.
    rooms: (x, y) => (x && !(x % 16) && !isDoor(y, x, y)) || (y && !(y % 16) && !isDoor(x, x, y)),
  }[map];
  const walls = Array.from({ length: side }, (_, y) => Array.from({ length: side }, (_, x) => +!!isWall(x, y)));
  walls[goal[1]][goal[0]] = 0;

  const { world, ground, grass, plank } = await scene('isometric', side);
  for (let y = 0; y < side; y++) for (let x = 0; x < side; x++) world.level().block(x, y, !!walls[y][x]);
  const ends = [
    { x: 0.5, y: 0.5 },
    { x: goal[0] + 0.5, y: goal[1] + 0.5 },
  ];
  const ours = () => world.findPath(...ends, { directions });
  const hasty = () => world.findPath(...ends, { directions, leastCost: 1.4 });
  const edit = (frame) => ground.set(100, 101, frame % 2 ? grass : plank);
  const start = performance.now();
  const path = ours();
  const first = performance.now() - start;

  // `pathfinding` spoils its grid, so each search needs a new one. That is made off the clock.
  let grid = new PF.Grid(walls);
  const finder = new PF.AStarFinder({ allowDiagonal: directions === 8, dontCrossCorners: true });
  const pathfinding = () => finder.findPath(0, 0, ...goal, grid);
  const lengthOf = (points) =>
    points.slice(1).reduce((sum, [x, y], i) => sum + Math.hypot(x - points[i][0], y - points[i][1]), 0);
  const shortest = lengthOf(pathfinding());
  if (Math.abs(shortest - lengthOf(path.map(({ x, y }) => [x, y]))) > 1e-6) {
    throw new Error('The paths differ in length.');
  }
  const prepare = () => {
    grid = new PF.Grid(walls);
  };

  const star = new EasyStar.js();
  star.setGrid(walls);
  star.setAcceptableTiles([0]);
  star.enableSync();
  star.disableCornerCutting();
  if (directions === 8) star.enableDiagonals();
  let starPath;
  const easystar = () => {
    star.findPath(0, 0, ...goal, (found) => {
      starPath = found;
    });
    star.calculate();
  };

  const engine = (await timeFrames(ours, { seconds })).median;
  const peers = [
    (await timeFrames(pathfinding, { prepare, seconds })).median,
    (await timeFrames(easystar, { seconds })).median,
  ];
  return {
    map,
    directions,
    'first ms': first,
    'engine ms': engine,
    'edited ms': (await timeFrames(ours, { prepare: edit, seconds })).median,
    'pathfinding ms': peers[0],
    'easystarjs ms': peers[1],
    lead: Math.min(...peers) / engine,
    // With diagonals easystarjs overestimates, and gets its speed from a longer path. `leastCost` makes the same trade.
    'easystarjs length': lengthOf(starPath.map(({ x, y }) => [x, y])) / shortest,
    'hasty ms': (await timeFrames(hasty, { seconds })).median,
    'hasty length': lengthOf(hasty().map(({ x, y }) => [x, y])) / shortest,
  };
}

/** One walker for every 6 cells, with a twentieth of the cells blocked. Each turns, or gets a new goal, when it must. */
async function timeWalkers({ order, count }) {
  const { percentile } = await import('/test/bench/page/timing.js');
  const { scene, seeded } = await import('/test/support/motion-page.js');
  const side = Math.round(Math.sqrt(2 * count));
  const { world, plank, mover } = await scene('isometric', side);
  const random = seeded();
  for (const [name, z] of Object.entries({ deck: 64, roof: 128 })) {
    world.addLevel(name, { z });
    world.addTileLayer(name, { level: name }).fill(0, 0, side, side, plank);
  }
  const walkers = [];
  for (let cell = 0; cell < 3 * side * side; cell++) {
    const [x, y, level] = [cell % side, Math.floor(cell / side) % side, world.levels[Math.floor(cell / side / side)]];
    if (walkers.length < (count * (cell + 1)) / (3 * side * side) - 1e-6) {
      walkers.push(mover(x + 0.5, y + 0.5, { level: level.name, solid: true }));
    } else level.block(x, y, random() < 0.06);
  }
  const headings = Float64Array.from(walkers, () => 2 * Math.PI * random());
  const idle = [...walkers];
  const nearby = (at) => Math.min(Math.max(at + 16 * random() - 8, 0.5), side - 0.5);
  const send = (walker) =>
    walker.walkTo({ x: nearby(walker.x), y: nearby(walker.y), level: walker.level }).then(() => idle.push(walker));
  const frame = () => {
    if (order === 'walkTo') idle.splice(0).forEach(send);
    else {
      for (let i = 0; i < count; i++) {
        if (!walkers[i].moveBy(Math.cos(headings[i]) / 20, Math.sin(headings[i]) / 20)) headings[i] += 1;
      }
    }
    world.step(1 / 60);
  };
  const times = [];
  for (let i = 0; i < 180; i++) {
    const start = performance.now();
    frame();
    if (i >= 90) times.push(performance.now() - start);
    // Lets the walks that have ended say so.
    await null;
  }
  const median = percentile(times, 50);
  return { order, walkers: walkers.length, median, p99: percentile(times, 99), 'µs each': (1000 * median) / count };
}

// Paths and group orders on 256×256 maps, against two npm packages, and crowds of solid walkers on three levels.
import { buildSync } from 'esbuild';
import { root } from '../../.tools/files.js';
import { inBenchPage } from './bench-page.js';

const MAPS = ['forest', 'rooms', 'river', 'roads'];

export default {
  paths: () => comparePaths([255, 255]),
  // Off the diagonal, there are fewer equally short ways to choose from.
  aslant: () => comparePaths([255, 88]),

  async trips() {
    const rows = [];
    for (const map of MAPS) rows.push(await withPeers(timeRandomTrips, { map }));
    return rows;
  },

  async armies() {
    const rows = [];
    for (const map of [...MAPS, 'cut off']) {
      for (const order of ['send', 'walkTo']) rows.push(await withPeers(timeArmy, { map, order }));
    }
    return rows;
  },

  async walkers() {
    const rows = [];
    for (const order of ['moveBy', 'walkTo']) {
      for (const count of [2000, 20_000]) rows.push(await inBenchPage(timeWalkers, { order, count }));
    }
    return rows;
  },
};

function withPeers(script, argument) {
  const contents = `globalThis.PF = require('pathfinding'); globalThis.EasyStar = require('easystarjs');`;
  const [peers] = buildSync({ stdin: { contents, resolveDir: root }, bundle: true, write: false }).outputFiles;
  return inBenchPage(script, argument, { files: { 'peers.js': peers.text } });
}

async function comparePaths(goal) {
  const rows = [];
  for (const map of ['forest', 'rooms']) {
    for (const directions of [4, 8]) rows.push(await withPeers(timePaths, { map, directions, goal }));
  }
  return rows;
}

/** One trip from a corner, again and again. */
async function timePaths({ map, directions, goal }) {
  const { timeFrames } = await import('/test/bench/page/timing.js');
  const { buildMap, lengthOf, peersOn } = await import('/test/bench/path-maps.js');
  const { world, ground, grass, plank, walls } = await buildMap(map, [goal]);
  const { pathfinding, easystar, renewGrid } = await peersOn(walls, directions);
  const seconds = 0.4;
  const ours = () => world.findPath({ x: 0.5, y: 0.5 }, { x: goal[0] + 0.5, y: goal[1] + 0.5 }, { directions });
  const edit = (frame) => ground.set(100, 101, frame % 2 ? grass : plank);
  const start = performance.now();
  ours();
  const first = performance.now() - start;
  const engine = (await timeFrames(ours, { seconds })).median;
  const shortest = lengthOf(pathfinding([0, 0], goal));
  if (Math.abs(shortest - lengthOf(ours())) > 1e-6) throw new Error('The paths differ in length.');
  const peers = [
    (await timeFrames(() => pathfinding([0, 0], goal), { prepare: renewGrid, seconds })).median,
    (await timeFrames(() => easystar([0, 0], goal), { seconds })).median,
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
    // With diagonals easystarjs overestimates, and gets its speed from a longer path.
    'easystarjs length': lengthOf(easystar([0, 0], goal)) / shortest,
  };
}

/** The mean of trips between random cells, none of them repeated, after 300 others. */
async function timeRandomTrips({ map }) {
  const { buildMap, peersOn, totalTime } = await import('/test/bench/path-maps.js');
  const { world, walls, openCell } = await buildMap(map);
  const { pathfinding, easystar, renewGrid } = await peersOn(walls, 8);
  const placeOf = ([x, y]) => ({ x: x + 0.5, y: y + 0.5 });
  const ours = (from, to) => world.findPath(placeOf(from), placeOf(to));
  const tripsOf = (count) => Array.from({ length: count }, () => [openCell(), openCell()]);
  totalTime(tripsOf(300), ours);
  const trips = tripsOf(60);
  const [engine, ...peers] = [
    totalTime(trips, ours),
    totalTime(trips, pathfinding, renewGrid),
    totalTime(trips, easystar),
  ].map((ms) => ms / trips.length);
  return {
    map,
    'engine ms': engine,
    'pathfinding ms': peers[0],
    'easystarjs ms': peers[1],
    lead: Math.min(...peers) / engine,
  };
}

/**
 * 500 solid units are sent from one corner to the far side, twice: the first time on a map that has never been searched.
 * An order's time is that of the call and of the steps until all have a path or have refused, walking included.
 */
async function timeArmy({ map, order }) {
  const { buildMap, peersOn, totalTime } = await import('/test/bench/path-maps.js');
  const goals = [
    [236, 20],
    [236, 60],
  ];
  const { world, walls, mover } = await buildMap(map, goals);
  const cells = Array.from({ length: 900 }, (_, index) => [2 + (index % 30), 2 + Math.floor(index / 30)]);
  const starts = cells.filter(([x, y]) => !walls[y][x]).slice(0, 500);
  const units = starts.map(([x, y]) => mover(x + 0.5, y + 0.5, { solid: true, character: true }));
  world.render();
  const timed = (action) => totalTime([[]], action);
  const runs = [];
  for (const [x, y] of goals) {
    const goal = { x: x + 0.5, y: y + 0.5 };
    for (const unit of units) unit.stop();
    const times = [timed(() => (order === 'send' ? world.send(units, goal) : units.map((unit) => unit.walkTo(goal))))];
    // Until it has a plan, a walker's path holds only its goal.
    while (units.some((unit) => unit.path?.length === 1)) {
      times.push(timed(() => world.step(1 / 60)));
      await new Promise(requestAnimationFrame);
    }
    const later = Array.from({ length: 120 }, () => timed(() => world.step(1 / 60)));
    const planning = times.reduce((sum, ms) => sum + ms);
    runs.push({ call: times[0], worst: Math.max(...times.slice(1), ...later), steps: times.length - 1, planning });
  }
  // A twentieth of the searches is timed.
  const { pathfinding, easystar, renewGrid } = await peersOn(walls, 8);
  const trips = starts.filter((_, index) => index % 20 === 0).map((start) => [start, goals[1]]);
  totalTime(trips.slice(0, 5), easystar);
  const peers = 20 * Math.min(totalTime(trips, pathfinding, renewGrid), totalTime(trips, easystar));
  const [first, second] = runs;
  return {
    map,
    order,
    'first: call ms': first.call,
    'worst step': first.worst,
    steps: first.steps,
    'order ms': first.planning,
    'second: call ms': second.call,
    'worst step ': second.worst,
    'steps ': second.steps,
    'order ms ': second.planning,
    'peer ms': peers,
    lead: peers / second.planning,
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

// The 256×256 maps of the motion benchmark, and the two npm packages that it compares with. It runs in the page.
import { scene, seeded } from '../support/motion-page.js';

const SIDE = 256;

/** A scene of one of the maps, with its `walls` as rows of 0 and 1. The cells in `open` are never walls. */
export async function buildMap(name, open = []) {
  const random = seeded();
  const isDoor = (along, x, y) => along % 16 === 1 + ((5 * (x >> 4) + 7 * (y >> 4)) % 15);
  const isRoad = (x, y) => x % 64 === 40 || y % 64 === 40;
  const isRiver = (x) => x >= 126 && x < 130;
  const isWall = {
    // A fifth of the cells are trees.
    forest: (x, y) => random() < 0.2 && Math.abs(x + y - SIDE) < SIDE - 12,
    // Rooms 16 cells across, with a door somewhere in each wall.
    rooms: (x, y) => (x && !(x % 16) && !isDoor(y, x, y)) || (y && !(y % 16) && !isDoor(x, x, y)),
    river: (x, y) => isRiver(x) && (y < 244 || y > 246),
    'cut off': isRiver,
    roads: (x, y) => random() < 0.1 && !isRoad(x, y),
  }[name];
  const walls = Array.from({ length: SIDE }, (_, y) => Array.from({ length: SIDE }, (_, x) => +!!isWall(x, y)));
  for (const [x, y] of open) walls[y][x] = 0;

  const built = await scene('isometric', SIDE);
  const road = built.solid('#999', { properties: { cost: 0.5 } });
  for (let y = 0; y < SIDE; y++) {
    for (let x = 0; x < SIDE; x++) {
      if (walls[y][x]) built.world.level().block(x, y);
      else if (name === 'roads' && isRoad(x, y)) built.ground.set(x, y, road);
    }
  }
  const openCell = () => {
    const [x, y] = [random(), random()].map((share) => Math.floor(share * SIDE));
    return walls[y][x] ? openCell() : [x, y];
  };
  return { ...built, walls, openCell };
}

/** Each finds a path between two `[x, y]`, and knows nothing of costs. `pathfinding` spoils its grid: see `renewGrid`. */
export async function peersOn(walls, directions) {
  await import('/peers.js');
  let grid = new PF.Grid(walls);
  const finder = new PF.AStarFinder({ allowDiagonal: directions === 8, dontCrossCorners: true });
  const star = new EasyStar.js();
  star.setGrid(walls);
  star.setAcceptableTiles([0]);
  star.enableSync();
  star.disableCornerCutting();
  if (directions === 8) star.enableDiagonals();
  return {
    pathfinding: (from, to) => finder.findPath(...from, ...to, grid),
    renewGrid() {
      grid = new PF.Grid(walls);
    },
    easystar(from, to) {
      let path;
      star.findPath(...from, ...to, (found) => {
        path = found;
      });
      star.calculate();
      return path;
    },
  };
}

/** The milliseconds that `run` takes for all the lists of arguments. `prepare` runs before each, off the clock. */
export function totalTime(calls, run, prepare) {
  let total = 0;
  for (const values of calls) {
    prepare?.();
    const start = performance.now();
    run(...values);
    total += performance.now() - start;
  }
  return total;
}

/** Takes points as `[x, y]` or `{ x, y }`. */
export function lengthOf(path) {
  const points = path.map((point) => (Array.isArray(point) ? point : [point.x, point.y]));
  return points.slice(1).reduce((sum, [x, y], i) => sum + Math.hypot(x - points[i][0], y - points[i][1]), 0);
}

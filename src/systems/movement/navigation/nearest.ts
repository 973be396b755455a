// The `nearest` option: finds the place nearest to a goal that can be reached.
import { MAX_EXTENT } from '../../../core/base/limits';
import type { Goal } from './endpoints';
import { PENDING } from './flow-fields';
import type { Region } from './regions';
import { placeOf } from './route';
import type { Trip } from './trip';

/** Places up to this many cells from the goal are tried first, which spares a flood fill of the whole map. */
const NEARBY = 16;
/** After this many of them have turned out to be islands, the flood fill is done after all. */
const MAX_ISLANDS = 4;

/** The last answer for each region, as a group asks the same for every member. */
const answers = new WeakMap<Region, { x: number; y: number; node: number }>();

/** What `solve` gives for the nearest goal for which that is not null. `flood` gives all that the start leads to. */
export function routeToNearest<T>(
  trip: Trip,
  goal: Goal,
  solve: (goal: Goal) => T | null | typeof PENDING,
  flood: () => Region | null | typeof PENDING,
): T | null | typeof PENDING {
  const { graph, rules, entries, navigation } = trip;
  const solveFor = (node: number): T | null | typeof PENDING => {
    const probe = graph.visit(node);
    if (trip.options.smooth) probe.travel(...stepTowards(probe, goal));
    return solve(trip.goalOf(placeOf({ x: probe.x, y: probe.y, floor: probe.cell.floor }), false, 0));
  };
  const tried: number[] = [];
  while (entries.length && tried.length < MAX_ISLANDS && !navigation.regions.around(rules, entries)) {
    const node = nearestCandidate(trip, goal, tried);
    if (!node) break;
    const result = solveFor(node);
    if (result !== null) return result;
    tried.push(node);
  }
  const region = entries.length ? (navigation.regions.around(rules, entries) ?? flood()) : null;
  return region === PENDING || !region ? region : solveFor(nearestIn(region, trip, goal));
}

/** A point up to a tile nearer to the goal, so that the mover ends against whatever is in the way. */
function stepTowards({ x, y }: { x: number; y: number }, { shape }: Goal): [number, number] {
  const share = Math.min(1, 1 / Math.hypot(shape.x - x, shape.y - y));
  return [x + (shape.x - x) * share, y + (shape.y - y) * share];
}

/** The nearest centre on the goal's level that the mover fits on, and that is not known to be cut off. */
function nearestCandidate(
  { graph, rules, entries, navigation }: Trip,
  { shape, floor }: Goal,
  tried: number[],
): number {
  let [best, least] = [0, NEARBY];
  for (let ring = 0; ring < least + 1; ring++) {
    for (let dy = -ring; dy <= ring; dy++) {
      for (let dx = -ring; dx <= ring; dx += Math.abs(dy) === ring ? 1 : 2 * ring) {
        const [x, y] = [Math.floor(shape.x) + dx, Math.floor(shape.y) + dy];
        const distance = Math.hypot(x + 0.5 - shape.x, y + 0.5 - shape.y);
        if (distance >= least || Math.max(Math.abs(x), Math.abs(y)) >= MAX_EXTENT) continue;
        const node = graph.nodeAt(floor, x, y);
        graph.meter.work++;
        if (!graph.fits(node) || tried.includes(node) || navigation.regions.separate(rules, entries, [node])) continue;
        [best, least] = [node, distance];
      }
    }
  }
  return best;
}

function nearestIn(region: Region, { graph }: Trip, { shape: { x, y } }: Goal): number {
  const known = answers.get(region);
  if (known?.x === x && known.y === y) return known.node;
  let [best, least] = [0, Infinity];
  for (const node of region.nodes) {
    const squared = (graph.x[node] - x) ** 2 + (graph.y[node] - y) ** 2;
    if (squared < least) [best, least] = [node, squared];
  }
  graph.meter.work += region.nodes.length >> 4;
  answers.set(region, { x, y, node: best });
  return best;
}

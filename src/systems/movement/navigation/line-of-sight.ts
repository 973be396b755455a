import { distanceToSegment, lengthOf } from '../body';
import type { Cell } from '../cell';
import type { Floor } from '../floor';
import { EPSILON, type Probe } from '../probe';
import { EXPANDED, type NavGraph, NEAR_LINK, NEAR_ROUGH, STEP_X, STEP_Y } from './nav-graph';

/** A point on a floor. */
export interface Spot {
  x: number;
  y: number;
  floor: Floor;
}

/** The cost of walking a straight line, or Infinity if the mover would touch a static obstacle or end on another floor. */
export function lineCost(graph: NavGraph, from: Spot, to: Spot): number {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  const length = lengthOf(dx, dy);
  if (graph.agent.flying) return from.floor === to.floor ? length : Infinity;
  const { probe, meter } = graph;
  const { tests } = probe;
  let node = graph.nodeAt(from.floor, Math.floor(from.x), Math.floor(from.y));
  let cost = 0;
  // Each turn takes the part of the line from `start` to `end` that lies in one cell.
  for (let start = 0; ; meter.work += 0.25) {
    if (!(graph.flags[node] & EXPANDED)) graph.expand(node);
    const centreX = graph.x[node];
    const centreY = graph.y[node];
    const exitX = dx ? (centreX + (dx > 0 ? 0.5 : -0.5) - from.x) / dx : Infinity;
    const exitY = dy ? (centreY + (dy > 0 ? 0.5 : -0.5) - from.y) / dy : Infinity;
    const end = Math.min(exitX, exitY, 1);
    const x = from.x + start * dx;
    const y = from.y + start * dy;
    const way = exitX < exitY ? (dx > 0 ? 0 : 2) : dy > 0 ? 1 : 3;
    const isRough = !!(graph.flags[node] & (NEAR_ROUGH | NEAR_LINK)) || probe.radius > 0.5;
    let next = graph.next[8 * node + way];
    if (isRough || !clearsWalls(graph, node, x - centreX, y - centreY, (end - start) * dx, (end - start) * dy)) {
      // A mover that starts too close to a wall may still walk away from it, which only the probe can tell.
      if (!isRough && start) return Infinity;
      const cell = graph.cellOf(node);
      const isClear = probe.put(cell, x, y).travel(from.x + end * dx, from.y + end * dy, free) === 0;
      const beside = probe.next(cell, STEP_X[way], STEP_Y[way]);
      next = beside ? graph.nodeOf(beside) : 0;
      if (!isClear) cost = Infinity;
    }
    if (end > start) cost += (end - start) * length * graph.cost[node];
    // A line that ends on the west or north side of a cell ends in that cell.
    const isLast = end === 1 && (Math.min(exitX, exitY) > 1 || way > 1);
    if (isLast || !next || cost === Infinity) {
      meter.work += probe.tests - tests;
      return isLast && graph.floorOf(node) === to.floor ? cost : Infinity;
    }
    node = next;
    start = end;
  }
}

/** The same, by moving a probe along the whole line. It is slower, but can heed movers and any costs. */
export function probedLineCost(probe: Probe, from: Spot, to: Spot, costOf: (cell: Cell) => number): number {
  const cost = probe.put(from.floor.at(from.x, from.y), from.x, from.y).travel(to.x, to.y, costOf);
  return probe.cell.floor === to.floor ? cost : Infinity;
}

/** Whether a line within a cell, from (x, y) about its centre, keeps a radius from the closed cells round it. */
function clearsWalls({ next, probe }: NavGraph, node: number, x: number, y: number, dx: number, dy: number): boolean {
  const reach = probe.radius - EPSILON;
  const at = 8 * node;
  for (let way = 0; way < 8; way++) {
    if (next[at + way]) continue;
    const stepX = STEP_X[way];
    const stepY = STEP_Y[way];
    if (way < 4) {
      if (stepX * x + stepY * y + Math.max(stepX * dx + stepY * dy, 0) > 0.5 - reach) return false;
    } else if (
      next[at + way - 4] &&
      next[at + ((way + 1) & 3)] &&
      distanceToSegment(stepX / 2 - x, stepY / 2 - y, dx, dy) < reach
    )
      return false;
  }
  return true;
}

function free(): number {
  return 0;
}

// Connects the start and the goal of a trip to the navigation graph.
import { Entity } from '../../../core/entities/entity';
import { Body, normal } from '../body';
import type { Cell } from '../cell';
import type { Floor } from '../floor';
import { standsAt, type Target } from '../path-options';
import { EPSILON, type Probe } from '../probe';
import type { Spot } from './line-of-sight';
import { type NavGraph, NEAR_ROUGH } from './nav-graph';
import type { Heuristic } from './search';

/** The last leg to something off the grid starts from a node at most this many tiles from it. */
const LAST_LEG = 1.2;
/** Someone who has been put inside an obstacle looks this many cells away for a node to walk out to. */
const MAX_ESCAPE = 8;

/** The nodes that a mover can walk to from where it is: its cell's centre if it can, and otherwise the nearest others. */
export function findEntries(graph: NavGraph, probe: Probe, { floor, x, y }: Spot, usesPortals: boolean): number[] {
  const own = graph.nodeAt(floor, Math.floor(x), Math.floor(y));
  if (graph.cost[own] < Infinity && !graph.isRough(own) && (probe === graph.probe || !graph.hasSolids(own)))
    return [own];
  const cell = floor.at(x, y);
  const reaches = (node: number): boolean =>
    probe.put(cell, x, y).slideTo(graph.x[node], graph.y[node]) && probe.cell.floor === graph.floorOf(node);
  if (graph.fits(own) && reaches(own)) return [own];
  const entries = usesPortals ? graph.portals.around(own).filter(reaches) : [];
  const rings = probe.put(cell, x, y).clearance(0) < -EPSILON ? MAX_ESCAPE : 1;
  for (let ring = 1; ring <= rings && (ring === 1 || !entries.length); ring++) {
    for (let dy = -ring; dy <= ring; dy++) {
      for (let dx = -ring; dx <= ring; dx += Math.abs(dy) === ring ? 1 : 2 * ring) {
        const other = probe.across(cell, dx, dy);
        const node = other && graph.nodeOf(other);
        if (node && graph.fits(node) && reaches(node)) entries.push(node);
      }
    }
  }
  return entries;
}

export interface GoalOptions {
  within: number;
  smooth: boolean;
  /** Whether a plain place inside something solid stands for that thing. */
  acceptsSolid: boolean;
}

/** Where a trip may end. */
export class Goal {
  readonly floor: Floor;
  /** The point or the solid body that is headed for. */
  readonly shape: Body;
  /** How far from the shape the mover's centre stops. */
  readonly stop: number;
  /** False if it is on closed terrain or inside a solid, and nothing allows ending beside that. */
  readonly isValid: boolean;
  /** Whether the way there is the way to the centre of its cell. Set by `findNodes`. */
  isCentred = false;
  readonly #graph: NavGraph;
  readonly #probe: Probe;
  readonly #options: GoalOptions;
  readonly #cell: Cell;

  /** A place without a level is on `ownFloor`, if that has ground there. */
  constructor(graph: NavGraph, probe: Probe, ownFloor: Floor, target: Target, options: GoalOptions) {
    const to = standsAt(target);
    const { x, y, level } = to;
    const isOnOwnFloor = level === undefined && (probe.flying || ownFloor.at(x, y).cost < Infinity);
    this.floor = isOnOwnFloor ? ownFloor : graph.space.floor(level);
    this.#graph = graph;
    this.#probe = probe;
    this.#options = options;
    this.#cell = this.floor.at(x, y);
    const solid = probe.flying ? undefined : this.#findSolid(target, to);
    const { within, acceptsSolid } = options;
    this.shape = solid ?? new Body(x, y);
    this.stop = within + (solid ? probe.radius : 0);
    this.isValid =
      !!within || (solid ? acceptsSolid || !!target.cell || to instanceof Entity : probe.flying || this.#cell.isOpen);
  }

  /** How far a point is from being close enough. */
  gapAt(x: number, y: number): number {
    return this.shape.distanceTo(x, y) - this.stop;
  }

  /** Where a straight line from a point first comes close enough, whatever is in the way. */
  nearestTo({ x, y }: Spot): Spot {
    const gap = Math.max(this.gapAt(x, y), 0);
    const { floor, shape } = this;
    return this.stop ? { x: x - normal.x * gap, y: y - normal.y * gap, floor } : { x: shape.x, y: shape.y, floor };
  }

  /** Where the last leg from a node ends, if that is close enough. */
  endFrom(node: number): Spot | undefined {
    const { x, y } = this.#graph.visit(node, this.#probe);
    const probe = this.#probe;
    const end = this.nearestTo({ x, y, floor: this.floor });
    if (probe.slideTo(end.x, end.y)) return probe.cell.floor === this.floor ? end : undefined;
    // A point close to a wall is reached when the mover is against the wall.
    const slack = this.stop ? 0.05 : 1.5 * probe.radius;
    if (probe.cell.floor !== this.floor || this.gapAt(probe.x, probe.y) >= slack) return undefined;
    const stop = { x: probe.x, y: probe.y, floor: this.floor };
    // The walker will head for that point and not for the goal, so it slides another way.
    return this.#graph.visit(node, probe).slideTo(stop.x, stop.y) ? stop : undefined;
  }

  /** The nodes from which the last leg can be walked. */
  findNodes(usesPortals: boolean): number[] {
    const graph = this.#graph;
    const { shape, floor } = this;
    const { within, smooth } = this.#options;
    const own = graph.nodeOf(this.#cell);
    this.isCentred = !this.stop && graph.fits(own) && this.#isFree(own) && !!this.endFrom(own);
    if (this.isCentred) return [own];
    const leg = within && !smooth ? EPSILON : LAST_LEG;
    const reach = shape.radius + this.stop + leg;
    const nodes = new Set<number>();
    const add = (node: number): void => {
      const gap = this.gapAt(graph.x[node], graph.y[node]);
      const isNear = gap < leg && graph.floorOf(node) === floor && !nodes.has(node);
      if (isNear && (gap <= 0 || this.endFrom(node))) nodes.add(node);
    };
    for (let y = Math.floor(shape.y - shape.halfY - reach); y < shape.y + shape.halfY + reach; y++) {
      for (let x = Math.floor(shape.x - shape.halfX - reach); x < shape.x + shape.halfX + reach; x++) {
        const node = graph.nodeAt(floor, x, y);
        const gap = this.gapAt(x + 0.5, y + 0.5);
        graph.meter.work++;
        if (graph.cost[node] === Infinity || gap > leg + 0.71) continue;
        if (graph.fits(node)) add(node);
        if (!usesPortals || gap < -2) continue;
        graph.expand(node);
        if (graph.flags[node] & NEAR_ROUGH) graph.portals.around(node).forEach(add);
      }
    }
    return [...nodes];
  }

  /** How far from the shape's middle the nodes of `findNodes` can be, by any metric of the grid. */
  get slack(): number {
    return this.isCentred ? 1 : this.shape.halfX + this.shape.halfY + this.#reach;
  }

  /** Points a heuristic at the nodes of `findNodes`. */
  aim(heuristic: Heuristic, weight: number): void {
    const { shape } = this;
    if (this.isCentred) heuristic.aim({ x: this.#cell.x + 0.5, y: this.#cell.y + 0.5 }, weight);
    else heuristic.aim(shape, weight, shape.halfX, shape.halfY, this.#reach);
  }

  get #reach(): number {
    return 1.5 * (this.stop + LAST_LEG + this.shape.radius);
  }

  /** Whether no mover that the probe heeds stands on a node. */
  #isFree(node: number): boolean {
    const probe = this.#probe;
    return probe === this.#graph.probe || probe.flying || this.#graph.visit(node, probe).clearance(0) > -EPSILON;
  }

  #findSolid(target: Target, to: Target): Body | undefined {
    const own = to instanceof Entity && to !== this.#probe.self ? this.#graph.space.bodies.get(to) : undefined;
    if (own?.solid) return own;
    const picked = to === target ? target.cell : undefined;
    return (picked ? this.floor.at(picked.x, picked.y) : this.#cell).solids.find(
      (body) =>
        this.#probe.heeds(body) &&
        // A picked tile is meant wherever on it the pointer was.
        (body.distanceTo(to.x, to.y) < -EPSILON || (picked && !body.entity && !body.zone)),
    );
  }
}

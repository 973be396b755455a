import { between, check } from '../../../core/base/checks';
import type { Entity } from '../../../core/entities/entity';
import { lengthOf } from '../body';
import type { Cell } from '../cell';
import type { PathOptions, Target } from '../path-options';
import { IDLE_MOVERS, Probe } from '../probe';
import { findEntries, Goal } from './endpoints';
import type { Landmarks } from './landmarks';
import { probedLineCost, type Spot } from './line-of-sight';
import type { NavGraph } from './nav-graph';
import type { Regions } from './regions';
import { Route } from './route';
import type { EdgeRules } from './search';

const isCost = between(0, Infinity);

/** A navigation graph, with what searches have learnt about it. */
export interface Navigation {
  readonly graph: NavGraph;
  readonly regions: Regions;
  /** By the number of directions, plus 1 with portals. */
  readonly landmarks: Map<number, Landmarks>;
}

/** Who is travelling, from where, and by what rules. */
export class Trip {
  readonly graph: NavGraph;
  readonly rules: EdgeRules;
  /** The graph's own, unless idle movers are obstacles. */
  readonly probe: Probe;
  #entries: number[] | undefined;
  /** What the `cost` option has returned, so that it is asked about each cell once. */
  #costs: Map<Cell, number> | undefined;

  /** With `heedsIdle`, movers other than `self` are obstacles while they are not walking. */
  constructor(
    readonly navigation: Navigation,
    readonly from: Spot,
    readonly options: PathOptions,
    usesPortals: boolean,
    heedsIdle = false,
    self?: Entity,
  ) {
    const { graph } = navigation;
    const { radius, maxStep, flying } = graph.agent;
    this.graph = graph;
    this.probe = graph.probe;
    if (heedsIdle && !flying && graph.space.moverCount > +!!(self && graph.space.bodies.get(self)?.isMover)) {
      this.probe = new Probe().size(radius, maxStep, flying, self);
      this.probe.movers = IDLE_MOVERS;
    }
    const isPlain = !options.cost && this.probe === graph.probe;
    const costOf = isPlain ? undefined : (from: number, to: number) => this.#edgeCost(from, to);
    this.rules = { directions: options.directions ?? 8, usesPortals, costOf };
  }

  /** The nodes that it can start from. */
  get entries(): number[] {
    this.#entries ??= findEntries(this.graph, this.probe, this.from, this.rules.usesPortals);
    return this.#entries;
  }

  /** The cost of getting to each entry, where there is a choice. */
  get entryCosts(): number[] | undefined {
    const { entries, graph, from } = this;
    return entries[1] ? entries.map((node) => lengthOf(graph.x[node] - from.x, graph.y[node] - from.y)) : undefined;
  }

  /** Whether its path is straightened by string pulling. */
  get isPulled(): boolean {
    return !!this.options.smooth && this.rules.directions === 8;
  }

  goalOf(target: Target, acceptsSolid: boolean, within = this.options.within ?? 0): Goal {
    const smooth = !!this.options.smooth;
    return new Goal(this.graph, this.probe, this.from.floor, target, { within, smooth, acceptsSolid });
  }

  /** A route through these nodes. Given the goal, a smooth one goes on to the exact place. */
  routeOf(nodes: number[], goal?: Goal): Route {
    const { graph, probe } = this;
    const route = new Route(graph, nodes, this.options.smooth ? goal?.endFrom(nodes[nodes.length - 1]) : undefined);
    if (this.rules.costOf) {
      const costOf = (cell: Cell): number => this.#cellCost(cell);
      route.lineCost = (from, to) => probedLineCost(probe, from, to, costOf);
      route.costOf = (node) => costOf(graph.cellOf(node));
    }
    return route;
  }

  #edgeCost(from: number, to: number): number {
    const { graph, probe } = this;
    const isByPortal = graph.isPortal(from) || graph.isPortal(to);
    let mayMeetMovers = isByPortal || probe.radius > 0.5 || graph.hasSolids(from) || graph.hasSolids(to);
    const dx = graph.x[to] - graph.x[from];
    const dy = graph.y[to] - graph.y[from];
    for (let axis = 0; axis < 2 && dx && dy && !isByPortal; axis++) {
      const beside = graph.next[8 * from + (axis ? 2 - dy : 1 - dx)];
      if (beside && this.options.cost && this.#cellCost(graph.cellOf(beside)) === Infinity) return Infinity;
      mayMeetMovers ||= !beside || graph.hasSolids(beside);
    }
    if (mayMeetMovers && probe !== graph.probe) {
      const passes = isByPortal
        ? graph.visit(from, probe).slideTo(graph.x[to], graph.y[to])
        : graph.isStraight(from, to, probe);
      if (!passes) return Infinity;
    }
    if (!this.options.cost) return graph.cost[to];
    return graph.isPortal(to)
      ? Math.max(...graph.portals.cellsOf(to).map((node) => this.#cellCost(graph.cellOf(node))))
      : this.#cellCost(graph.cellOf(to));
  }

  #cellCost(cell: Cell): number {
    const terrain = this.probe.flying ? 1 : cell.cost;
    if (!this.options.cost) return terrain;
    this.#costs ??= new Map();
    let cost = this.#costs.get(cell);
    if (cost === undefined) {
      cost = this.options.cost({ x: cell.x, y: cell.y, level: cell.floor.level.name }, terrain);
      check('What cost returns', cost, isCost);
      this.#costs.set(cell, cost);
    }
    return cost;
  }
}

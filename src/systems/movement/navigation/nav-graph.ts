import type { Bounds } from '../../../core/base/projection';
import type { Body } from '../body';
import { type Cell, type Chunk, indexOf } from '../cell';
import type { Floor } from '../floor';
import { EPSILON, NO_MOVERS, Probe } from '../probe';
import { cellKey, grow, type Space } from '../space';
import { Portals } from './portals';

/** The four sides, then the corner that follows each. */
export const STEP_X = [1, 0, -1, 0, 1, -1, -1, 1];
export const STEP_Y = [0, 1, 0, -1, 1, 1, -1, -1];

/** Its entries in `next` are filled in. */
export const EXPANDED = 1;
/** It, or a cell beside it, is rough: see `isRough`. Every portal has this flag. */
export const NEAR_ROUGH = 2;
/** Its edges may change level, and may be one-way. All other edges are two-way. */
export const NEAR_LINK = 4;
const ROUGH = 8;
const SMOOTH = 16;
const FITS = 32;
const DOES_NOT_FIT = 64;
/** The most cells that `widthAt` counts. */
const MAX_WIDTH = 4;
/** Up to this many nodes the arrays grow eightfold: pages that are never written cost nothing, and a copy writes them. */
const SMALL_GRAPH = 1 << 17;

/** The size of mover that a graph is for. */
export interface Agent {
  radius: number;
  maxStep: number;
  flying: boolean;
}

/** Counts work, in units of about one node closed by a search. */
export interface Meter {
  work: number;
}

/**
 * The navigation graph for one size of mover, built as searches reach it. A node is an index into the arrays here, and 0
 * is none. Each cell has a node at its centre, and `portals` adds nodes on the sides of rough cells.
 */
export class NavGraph {
  /** For each node, the centre node that each of the 8 steps leads to, or 0. */
  next = new Int32Array(0);
  x = new Float64Array(0);
  y = new Float64Array(0);
  /** What a tile's length costs on the way into it. Infinity if it cannot be entered. */
  cost = new Float64Array(0);
  flags = new Uint8Array(0);
  /** How many nodes there are, those of the unused first block included. */
  size = 256;
  /** Set once edits no longer reach it. Its nodes keep their places. */
  isDropped = false;
  readonly probe = new Probe();
  readonly portals = new Portals(this);
  /** Nodes are allocated in blocks of 256. A block holds the centres of a chunk, or else portals. */
  readonly #blocks: (Chunk | undefined)[] = [undefined];
  readonly #firstNodes = new Map<Chunk, number>();
  /** For each block, the first nodes of the four chunks beside it, or 0 until they are needed. */
  #around = new Int32Array(0);
  #z = new Float64Array(0);
  /** For each node and axis, 1 more than `widthAt`, or 0 until that is known. */
  #widths = new Uint8Array(0);

  constructor(
    readonly space: Space,
    readonly agent: Agent,
    readonly meter: Meter,
  ) {
    this.probe.size(agent.radius, agent.maxStep, agent.flying).movers = NO_MOVERS;
    this.#grow(SMALL_GRAPH / 64);
  }

  /** The node at the centre of a cell. It may replace the arrays. */
  nodeAt(floor: Floor, x: number, y: number): number {
    const chunk = floor.chunkAt(x, y);
    return (this.#firstNodes.get(chunk) ?? this.#addChunk(chunk)) + indexOf(x, y);
  }

  nodeOf({ floor, x, y }: Cell): number {
    return this.nodeAt(floor, x, y);
  }

  isPortal(node: number): boolean {
    return !this.#blocks[node >> 8];
  }

  cellOf(node: number): Cell {
    return this.#blocks[node >> 8]?.cell(node & 255) ?? this.cellOf(this.portals.cellsOf(node)[0]);
  }

  floorOf(node: number): Floor {
    return this.#blocks[node >> 8]?.floor ?? this.floorOf(this.portals.cellsOf(node)[0]);
  }

  /** Whether any solid body overlaps the cell of a centre node. */
  hasSolids(node: number): boolean {
    return !!this.#blocks[node >> 8]?.cells[node & 255]?.solids.length;
  }

  /** Puts a probe on a node. */
  visit(node: number, probe = this.probe): Probe {
    return probe.put(this.cellOf(node), this.x[node], this.y[node]);
  }

  /** Returns the first of 256 new nodes. */
  addBlock(chunk?: Chunk): number {
    const first = this.size;
    this.#blocks.push(chunk);
    this.size += 256;
    if (first === this.flags.length) this.#grow(first * (first < SMALL_GRAPH ? 8 : 2));
    return first;
  }

  /** The centre node that one of the four straight steps leads to by the rules of `Probe.next`, or 0. */
  step(node: number, way: number): number {
    const dx = STEP_X[way];
    const dy = STEP_Y[way];
    if (this.space.nearLinks.size && this.#blocks[node >> 8]?.cells[node & 255]?.links) {
      const cell = this.probe.next(this.cellOf(node), dx, dy);
      return cell ? this.nodeOf(cell) : 0;
    }
    const column = (node & 15) + dx;
    const row = ((node >> 4) & 15) + dy;
    let first = node & ~255;
    if ((column | row) >> 4) first = this.#around[4 * (node >> 8) + way] || this.#findAround(node, way);
    const other = first + indexOf(column, row);
    const z = this.#z;
    return this.cost[other] === Infinity || Math.abs(z[other] - z[node]) > this.probe.maxStep ? 0 : other;
  }

  /** Whether a centre node's cell is uneven, or has a static obstacle that the grid alone does not describe. */
  isRough(node: number): boolean {
    if (!(this.flags[node] & (ROUGH | SMOOTH))) {
      const { radius, flying } = this.probe;
      const solids = this.#blocks[node >> 8]?.cells[node & 255]?.solids;
      const isRough =
        !flying &&
        (Number.isNaN(this.#z[node]) ||
          (!!solids && solids.some(isStatic)) ||
          (radius > 0.5 && this.visit(node).clearance(0.71) < Math.SQRT1_2));
      this.flags[node] |= isRough ? ROUGH : SMOOTH;
    }
    return !!(this.flags[node] & ROUGH);
  }

  /** Whether the mover can stand on a centre node. */
  fits(node: number): boolean {
    if (this.cost[node] === Infinity) return false;
    if (!this.isRough(node)) return true;
    if (!(this.flags[node] & (FITS | DOES_NOT_FIT))) {
      const hasGround = !Number.isNaN(this.floorOf(node).heightAt(this.x[node], this.y[node]));
      this.flags[node] |= hasGround && this.visit(node).clearance(0) > -EPSILON ? FITS : DOES_NOT_FIT;
    }
    return !!(this.flags[node] & FITS);
  }

  /**
   * The row (axis 0) or column (axis 1) of cells through a centre node on which the mover fits: their number, plus 16
   * times the number before this one. 0 if there are more than a few.
   */
  widthAt(node: number, axis: number): number {
    if (!this.#widths[2 * node + axis]) {
      const before = this.#countFitting(node, axis + 2, MAX_WIDTH);
      const after = this.#countFitting(node, axis, MAX_WIDTH - before);
      this.#widths[2 * node + axis] = 1 + (before + after < MAX_WIDTH ? before + after + 1 + 16 * before : 0);
    }
    return this.#widths[2 * node + axis] - 1;
  }

  /** Whether the mover can go from one node to another nearby without touching anything. */
  isStraight(from: number, to: number, probe = this.probe): boolean {
    const isClear = this.visit(from, probe).travel(this.x[to], this.y[to], free) === 0;
    return isClear && probe.cell.floor === this.floorOf(to);
  }

  /** Fills in a node's steps, which cut no corners. It may replace the arrays. */
  expand(node: number): void {
    if (this.flags[node] & EXPANDED) return;
    const { nearLinks } = this.space;
    const isNearLink =
      nearLinks.size > 0 && !this.agent.flying && nearLinks.has(cellKey(this.x[node] - 0.5, this.y[node] - 0.5));
    this.#findSteps(node);
    const { next, flags } = this;
    let isNearRough = !(flags[node] & SMOOTH) && this.isRough(node);
    for (let at = 8 * node; at < 8 * node + 8; at++) {
      const other = next[at];
      if (other && !(flags[other] & SMOOTH) && this.isRough(other)) isNearRough = true;
    }
    if (isNearRough) this.#testSteps(node, isNearLink);
    this.flags[node] |= EXPANDED | (isNearRough ? NEAR_ROUGH : 0) | (isNearLink ? NEAR_LINK : 0);
    this.meter.work++;
  }

  /** Calls `visit` with each centre node that has a step into this one, which is near a link. */
  forEachSource(node: number, directions: number, visit: (source: number, length: number) => void): void {
    const [x, y] = [Math.floor(this.x[node]), Math.floor(this.y[node])];
    for (const floor of this.space.floors.values()) {
      for (let way = 0; way < directions; way++) {
        const source = this.nodeAt(floor, x - STEP_X[way], y - STEP_Y[way]);
        if (this.cost[source] === Infinity) continue;
        this.expand(source);
        if (this.next[8 * source + way] === node) visit(source, way < 4 ? 1 : Math.SQRT2);
      }
    }
  }

  /** Forgets the edges that a change in this area can affect. Returns the nodes that they start from. */
  invalidate(edit: Bounds): number[] {
    const { left, top, right, bottom } = grow(edit, 2 + Math.floor(this.agent.radius + 0.49));
    const nodes: number[] = [];
    for (const floor of this.space.floors.values()) {
      for (let chunkY = top & ~15; chunkY < bottom; chunkY += 16) {
        for (let chunkX = left & ~15; chunkX < right; chunkX += 16) {
          const chunk = floor.findChunk(chunkX, chunkY);
          const first = chunk && this.#firstNodes.get(chunk);
          if (!first) continue;
          for (let y = Math.max(top, chunkY); y < Math.min(bottom, chunkY + 16); y++) {
            const start = first + indexOf(Math.max(left, chunkX), y);
            const end = first + indexOf(Math.min(right, chunkX + 16) - 1, y) + 1;
            this.#readCells(chunk, start, end);
            for (let node = start; node < end; node++) {
              this.#widths[2 * node] = this.#widths[2 * node + 1] = 0;
              this.portals.forget(node, nodes);
              nodes.push(node);
            }
          }
        }
      }
    }
    return nodes;
  }

  #addChunk(chunk: Chunk): number {
    const first = this.addBlock(chunk);
    this.#firstNodes.set(chunk, first);
    this.#readCells(chunk, first, first + 256);
    this.meter.work += 128;
    return first;
  }

  #readCells({ left, top, cost, z, obstacles, cells }: Chunk, start: number, end: number): void {
    const { flying, radius } = this.agent;
    const { x, y, cost: costs, flags } = this;
    const heights = this.#z;
    for (let node = start; node < end; node++) {
      const index = node & 255;
      x[node] = left + (index & 15) + 0.5;
      y[node] = top + (index >> 4) + 0.5;
      costs[node] = flying ? 1 : obstacles[index] && cells[index]?.blocked ? Infinity : cost[index];
      heights[node] = flying ? 0 : z[index];
      flags[node] = obstacles[index] || radius > 0.5 ? 0 : SMOOTH;
    }
  }

  #countFitting(from: number, way: number, most: number): number {
    let count = 0;
    for (let node = from; count < most; count++) {
      node = this.step(node, way);
      if (!node || !this.fits(node)) break;
    }
    return count;
  }

  #findAround(node: number, way: number): number {
    const { floor, left, top } = this.#blocks[node >> 8] as Chunk;
    const first = this.nodeAt(floor, left + 16 * STEP_X[way], top + 16 * STEP_Y[way]);
    this.#around[4 * (node >> 8) + way] = first;
    return first;
  }

  /** The steps that the terrain allows. A diagonal one must lead to the same node by both of the cells beside it. */
  #findSteps(node: number): void {
    const at = 8 * node;
    for (let way = 0; way < 4; way++) {
      const other = this.step(node, way);
      this.next[at + way] = other;
    }
    for (let way = 0; way < 4; way++) {
      const turn = (way + 1) & 3;
      const first = this.next[at + way];
      const second = this.next[at + turn];
      const other = first && second && this.step(first, turn);
      const isOpen = other && other === this.step(second, way);
      this.next[at + 4 + way] = isOpen ? other : 0;
    }
  }

  /** Removes the steps past rough cells that the probe cannot take. */
  #testSteps(node: number, isNearLink: boolean): void {
    const at = 8 * node;
    const { tests } = this.probe;
    // Diagonals come first, while the steps to the cells beside them are still there.
    for (let way = 7; way >= 0; way--) {
      const other = this.next[at + way];
      if (!other) continue;
      const passed = way < 4 ? [node, other] : [node, other, this.next[at + way - 4], this.next[at + ((way + 1) & 3)]];
      if (!passed.some((each) => this.isRough(each))) continue;
      const mayBeOneWay =
        isNearLink && this.space.nearLinks.has(cellKey(Math.floor(this.x[other]), Math.floor(this.y[other])));
      let isOpen = this.fits(node) && this.fits(other);
      if (isOpen && mayBeOneWay) isOpen = this.isStraight(node, other);
      else if (isOpen && this.flags[other] & EXPANDED) isOpen = this.next[8 * other + (way ^ 2)] === node;
      else if (isOpen) isOpen = this.isStraight(node, other) && this.isStraight(other, node);
      if (!isOpen) this.next[at + way] = 0;
    }
    this.meter.work += this.probe.tests - tests;
  }

  #grow(capacity: number): void {
    this.next = resized(this.next, 8 * capacity);
    this.x = resized(this.x, capacity);
    this.y = resized(this.y, capacity);
    this.cost = resized(this.cost, capacity);
    this.flags = resized(this.flags, capacity);
    this.#around = resized(this.#around, capacity >> 6);
    this.#z = resized(this.#z, capacity);
    this.#widths = resized(this.#widths, 2 * capacity);
  }
}

/** A longer copy of a typed array. */
export function resized<T extends Int32Array | Float64Array | Uint8Array>(array: T, length: number): T {
  const longer = new (array.constructor as new (length: number) => T)(length);
  longer.set(array);
  return longer;
}

function isStatic(body: Body): boolean {
  return !body.isMover;
}

function free(): number {
  return 0;
}

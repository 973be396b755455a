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
  /** Set once edits no longer reach it. Its nodes keep their places. */
  isDropped = false;
  readonly probe = new Probe();
  readonly portals = new Portals(this);
  /** Nodes are allocated in blocks of 256. A block holds the centres of a chunk, or else portals. */
  readonly #blocks: (Chunk | undefined)[] = [undefined];
  readonly #firstNodes = new Map<Chunk, number>();
  #z = new Float64Array(0);
  /** For each node and axis, 1 more than `widthAt`, or 0 until that is known. */
  #widths = new Uint8Array(0);

  constructor(
    readonly space: Space,
    readonly agent: Agent,
    readonly meter: Meter,
  ) {
    this.probe.size(agent.radius, agent.maxStep, agent.flying).movers = NO_MOVERS;
    this.#grow(1024);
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
    const first = (this.#blocks.push(chunk) - 1) << 8;
    if (first === this.flags.length) this.#grow(2 * first);
    return first;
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
      const [before, after] = [-1, 1].map((sign) => {
        let count = 0;
        for (let cell: Cell | undefined = this.cellOf(node); count < MAX_WIDTH; count++) {
          cell = this.probe.next(cell, axis ? 0 : sign, axis ? sign : 0);
          if (!cell || !this.fits(this.nodeOf(cell))) break;
        }
        return count;
      });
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
    const chunk = this.#blocks[node >> 8] as Chunk;
    const x = chunk.left + (node & 15);
    const y = chunk.top + ((node >> 4) & 15);
    const { nearLinks } = this.space;
    const isNearLink = nearLinks.size > 0 && !this.agent.flying && nearLinks.has(cellKey(x, y));
    if (isNearLink) this.#findLinkedSteps(node);
    else this.#findSteps(node, chunk.floor, x, y);
    let isNearRough = this.isRough(node);
    for (let way = 0; way < 8; way++) {
      const other = this.next[8 * node + way];
      if (other && !(this.flags[other] & SMOOTH) && this.isRough(other)) isNearRough = true;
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
          for (let y = Math.max(top, chunkY); first && y < Math.min(bottom, chunkY + 16); y++) {
            for (let x = Math.max(left, chunkX); x < Math.min(right, chunkX + 16); x++) {
              const node = first + indexOf(x, y);
              this.#readCell(chunk, node);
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
    for (let index = 0; index < 256; index++) {
      this.x[first + index] = chunk.left + (index & 15) + 0.5;
      this.y[first + index] = chunk.top + (index >> 4) + 0.5;
      this.#readCell(chunk, first + index);
    }
    this.meter.work += 256;
    return first;
  }

  #readCell({ cost, z, cells }: Chunk, node: number): void {
    const { flying } = this.agent;
    const index = node & 255;
    const cell = cells[index];
    this.cost[node] = flying ? 1 : cell?.blocked ? Infinity : cost[index];
    this.#z[node] = flying ? 0 : z[index];
    this.flags[node] = this.#widths[2 * node] = this.#widths[2 * node + 1] = 0;
  }

  /** The steps that the terrain allows, by the rules of `Probe.next`, read from the arrays. */
  #findSteps(node: number, floor: Floor, x: number, y: number): void {
    const at = 8 * node;
    for (let way = 0; way < 8; way++) {
      const dx = STEP_X[way];
      const dy = STEP_Y[way];
      const first = way < 4 ? node : this.next[at + way - 4];
      const second = way < 4 ? node : this.next[at + ((way + 1) & 3)];
      let other = 0;
      if (first && second) {
        const isInChunk = !((((x + dx) ^ x) | ((y + dy) ^ y)) >> 4);
        other = isInChunk ? node + 16 * dy + dx : this.nodeAt(floor, x + dx, y + dy);
        const z = this.#z;
        const { maxStep } = this.probe;
        const isCliff = Math.abs(z[other] - z[first]) > maxStep || Math.abs(z[other] - z[second]) > maxStep;
        if (isCliff || this.cost[other] === Infinity) other = 0;
      }
      this.next[at + way] = other;
    }
  }

  #findLinkedSteps(node: number): void {
    const { probe } = this;
    const cell = this.cellOf(node);
    for (let way = 0; way < 8; way++) {
      const dx = STEP_X[way];
      const dy = STEP_Y[way];
      const next = probe.across(cell, dx, dy);
      const other = next && next === probe.across(probe.across(cell, 0, dy), dx, 0) ? this.nodeOf(next) : 0;
      this.next[8 * node + way] = other;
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

import type { Cell } from './floor';
import type { Probe } from './probe';

/** The four sides, then the corner that follows each. */
export const STEP_X = [1, 0, -1, 0, 1, -1, -1, 1];
export const STEP_Y = [0, 1, 0, -1, 1, 1, -1, -1];

// A node is 16 words, one cache line, and is known by the index of its first. The first 8 are where each step leads, or 0.
const NODE_WORDS = 16;
/** The stamp of the last search to reach it; negated once that has closed it. */
export const STAMP = 8;
export const PARENT = 9;
export const X = 10;
export const Y = 11;
// These count in doubles, from half the node's index.
export const SPENT = 6;
export const COST = 7;

/** The flag of a node whose ways are filled in. */
const HAS_WAYS = 1;
/** The flag of one that is uneven, or has held something solid. */
const ROUGH = 2;

/**
 * The cells that searches have met, and where the terrain lets one kind of mover step from each.
 * A search over the cells themselves spends most of its time waiting for memory.
 */
export class Graph {
  words = new Int32Array(64 * NODE_WORDS);
  doubles = new Float64Array(this.words.buffer);
  /** These two go by a node's index over NODE_WORDS. No node is 0. */
  readonly #flags = [0];
  readonly #cells: (Cell | undefined)[] = [undefined];

  /** It holds for as long as `key` describes the terrain and the mover. */
  constructor(readonly key: string) {}

  cellOf(node: number): Cell | undefined {
    return this.#cells[node >> 4];
  }

  nodeOf(cell: Cell): number {
    if (this.cellOf(cell.node) === cell) return cell.node;
    const node = (this.#cells.push(cell) - 1) * NODE_WORDS;
    if (node === this.words.length) {
      const old = this.words;
      this.words = new Int32Array(2 * node);
      this.words.set(old);
      this.doubles = new Float64Array(this.words.buffer);
    }
    cell.node = node;
    this.words[node + X] = cell.x;
    this.words[node + Y] = cell.y;
    this.renew(cell);
    return node;
  }

  roughen(cell: Cell): void {
    if (this.cellOf(cell.node) === cell) this.#flags[cell.node >> 4] |= ROUGH;
  }

  /** Takes in a cell's terrain, and forgets the ways out of it. */
  renew(cell: Cell): void {
    if (this.cellOf(cell.node) !== cell) return;
    this.doubles[(cell.node >> 1) + COST] = cell.cost;
    this.#flags[cell.node >> 4] = Number.isNaN(cell.z) || cell.solids.length ? ROUGH : 0;
  }

  /** Whether it is level and empty, so that a mover who fits in a cell needs no trying out there. */
  isPlain(node: number): boolean {
    if (!(this.#flags[node >> 4] & ROUGH)) return true;
    const { z, solids } = this.cellOf(node) as Cell;
    return !(Number.isNaN(z) || solids.length);
  }

  /** Fills in where a node's steps lead, cutting no corner. It may replace `words` and `doubles`. */
  findWays(node: number, probe: Probe): void {
    if (this.#flags[node >> 4] & HAS_WAYS) return;
    this.#flags[node >> 4] |= HAS_WAYS;
    for (let way = 0; way < 8; way++) {
      const dx = STEP_X[way];
      const dy = STEP_Y[way];
      const next = probe.across(this.cellOf(way < 4 ? node : this.words[node + 1 - dx]), way < 4 ? dx : 0, dy);
      const open = next && (way < 4 || next === probe.across(this.cellOf(this.words[node + 2 - dy]), dx, 0));
      const other = open ? this.nodeOf(next) : 0;
      this.words[node + way] = other;
    }
  }
}

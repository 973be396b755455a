import type { Body } from './body';
import type { Floor } from './floor';

/** Shared by every cell until it lists something. */
const NO_BODIES: Body[] = [];

/** A flag in `Chunk.obstacles`, above any count. */
export const IRREGULAR = 1 << 29;

/** 16×16 cells of one level. Searches read its arrays, and a `Cell` is made only when something needs one. */
export class Chunk {
  /** The terrain's cost, or Infinity where it cannot be walked. */
  readonly cost = new Float64Array(256);
  /** The height of the surface, or NaN where that is uneven. */
  readonly z = new Float64Array(256);
  /** How many solid bodies overlap each cell, plus `IRREGULAR` if it is closed, uneven or linked. */
  readonly obstacles = new Int32Array(256);
  readonly cells: (Cell | undefined)[] = new Array(256).fill(undefined);
  /** The terrain version at which the arrays were filled. */
  version = -1;

  constructor(
    readonly floor: Floor,
    readonly left: number,
    readonly top: number,
  ) {}

  cell(index: number): Cell {
    this.cells[index] ??= new Cell(this, index);
    return this.cells[index];
  }
}

/** One cell of one level, with the bodies that overlap it. */
export class Cell {
  readonly floor: Floor;
  readonly x: number;
  readonly y: number;
  /** Copies of the chunk's values. */
  cost = Infinity;
  z = NaN;
  blocked = false;
  /** Its terrain blocks, and only a platform that covers it can be stood on. */
  isBridged = false;
  /** Where each side leads, if not to the cell beside it on this level. See `sideOf`. */
  links: (Cell | undefined)[] | undefined;
  /** The solid bodies that overlap it. */
  solids = NO_BODIES;
  /** The rest: zones, walkable entities, and characters that a carried zone may meet. */
  others = NO_BODIES;

  constructor(
    readonly chunk: Chunk,
    index: number,
  ) {
    this.floor = chunk.floor;
    this.x = chunk.left + (index & 15);
    this.y = chunk.top + (index >> 4);
    this.cost = chunk.cost[index];
    this.z = chunk.z[index];
  }

  get isOpen(): boolean {
    return !this.blocked && this.cost < Infinity;
  }

  add(body: Body): void {
    const list = body.solid ? this.solids : this.others;
    if (body.solid) this.chunk.obstacles[indexOf(this.x, this.y)]++;
    if (list !== NO_BODIES) list.push(body);
    else if (body.solid) this.solids = [body];
    else this.others = [body];
  }
}

/** A cell's index in its chunk. */
export function indexOf(x: number, y: number): number {
  return ((y & 15) << 4) | (x & 15);
}

/** The index in `Cell.links` of a step along one axis. */
export function sideOf(dx: number, dy: number): number {
  return dx ? dx + 1 : dy + 2;
}

/** Takes a body out of the cells that list it. */
export function unlist(body: Body): void {
  const { cells, linkedCells } = body;
  if (linkedCells) cells.push(...linkedCells);
  body.linkedCells = body.floor = undefined;
  for (let cell = cells.pop(); cell; cell = cells.pop()) {
    const list = body.solid ? cell.solids : cell.others;
    list[list.indexOf(body)] = list[list.length - 1];
    list.pop();
    if (body.solid) cell.chunk.obstacles[indexOf(cell.x, cell.y)]--;
  }
}

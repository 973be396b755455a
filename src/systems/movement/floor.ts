import type { Bounds } from '../../core/base/projection';
import type { Stage } from '../../core/scene/stage';
import type { Level } from '../../core/tiles/level';
import type { Body } from './body';
import { type Cell, Chunk, indexOf, unlist } from './cell';
import { readTerrain } from './terrain';

const NO_KEY = 1 << 29;
const NO_LINKS: Cell[] = [];

/** What all the floors of a world share. */
export interface Ground {
  readonly stage: Stage;
  /** Incremented when all terrain must be read again. */
  readonly version: number;
  /** How many cells a solid tile reaches beyond its own, or -1 if no tile is solid. */
  readonly solidSpan: number;
  /** How many chunks have been made since the last trim. */
  chunkCount: number;
}

/** One level's collision grid. Chunks are read from the tiles on first use, and again after the terrain changes. */
export class Floor {
  /** Whether any cell has been bridged by a platform. */
  hasBridges = false;
  readonly #chunks = new Map<number, Chunk>();
  #lastKey = NO_KEY;
  #lastChunk!: Chunk;

  constructor(
    readonly ground: Ground,
    readonly level: Level,
  ) {}

  /** The cell at a point, up to date. */
  at(x: number, y: number): Cell {
    const column = Math.floor(x);
    const row = Math.floor(y);
    return this.chunkAt(column, row).cell(indexOf(column, row));
  }

  /** A cell whose terrain may be stale. */
  cell(x: number, y: number): Cell {
    return this.#chunk(x, y).cell(indexOf(x, y));
  }

  /** The chunk that holds a cell, up to date. */
  chunkAt(x: number, y: number): Chunk {
    const chunk = this.#chunk(x, y);
    if (chunk.version !== this.ground.version) {
      const { left, top } = chunk;
      chunk.version = this.ground.version;
      readTerrain(chunk, { left, top, right: left + 16, bottom: top + 16 });
    }
    return chunk;
  }

  /** The chunk that holds a cell, if it has been made. */
  findChunk(x: number, y: number): Chunk | undefined {
    return this.#chunks.get(keyOf(x, y));
  }

  /** Every cell that has been made. */
  get cells(): Cell[] {
    return [...this.#chunks.values()].flatMap(({ cells }) => cells.filter((cell) => !!cell));
  }

  /** Ground with no tiles can be walked anywhere. */
  get isBare(): boolean {
    const { index, tileLayers } = this.level;
    return !index && tileLayers.every(({ grid }) => grid.isEmpty || grid.isShadow);
  }

  /** The height of the highest surface, or NaN where there is none. */
  surfaceAt(x: number, y: number): number {
    const z = this.ground.stage.surfaceAt(this.level.index, x, y);
    return Number.isNaN(z) && this.isBare ? 0 : z;
  }

  /** NaN where there is nothing to stand on. */
  heightAt(x: number, y: number): number {
    const cell = this.hasBridges ? this.at(x, y) : undefined;
    if (cell?.isBridged && !cell.others.some((body) => body.isDeck && body.distanceTo(x, y) <= 0)) return NaN;
    return this.surfaceAt(x, y);
  }

  /** Reads the terrain of an edited area again, where it has been read before. */
  refresh({ left, top, right, bottom }: Bounds): void {
    for (let y = top & ~15; y < bottom; y += 16) {
      for (let x = left & ~15; x < right; x += 16) {
        const chunk = this.findChunk(x, y);
        if (chunk?.version !== this.ground.version) continue;
        readTerrain(chunk, {
          left: Math.max(left, x),
          top: Math.max(top, y),
          right: Math.min(right, x + 16),
          bottom: Math.min(bottom, y + 16),
        });
      }
    }
  }

  /** Lists a body in the cells that it overlaps, or comes within `margin` of. */
  list(body: Body, margin: number): void {
    const { x, y, halfX, halfY, cells } = body;
    const reach = body.radius + margin;
    const left = Math.floor(x - halfX - reach) | 0;
    const top = Math.floor(y - halfY - reach) | 0;
    const right = Math.max(left, Math.ceil(x + halfX + reach) - 1) | 0;
    const bottom = Math.max(top, Math.ceil(y + halfY + reach) - 1) | 0;
    const isSameCorner = body.floor === this && body.left === left && body.top === top;
    if (isSameCorner && body.right === right && body.bottom === bottom) return;
    unlist(body);
    body.floor = this;
    body.left = left;
    body.top = top;
    body.right = right;
    body.bottom = bottom;
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        const cell = this.cell(column, row);
        cell.add(body);
        cells.push(cell);
      }
    }
    // Movers on the two sides of a link must see each other.
    for (let i = 0; i < cells.length && body.isMover; i++) {
      for (const other of cells[i].links ?? NO_LINKS) {
        if (!other || other.floor === this || body.linkedCells?.includes(other)) continue;
        if (other.x < left || other.x > right || other.y < top || other.y > bottom) continue;
        other.add(body);
        body.linkedCells = [...(body.linkedCells ?? []), other];
      }
    }
  }

  /** Drops the chunks that hold nothing but terrain. */
  trim(): void {
    this.#lastKey = NO_KEY;
    for (const [key, { cells }] of this.#chunks) {
      const isUsed = cells.some((cell) => cell && (cell.blocked || cell.links || cell.solids[0] || cell.others[0]));
      if (!isUsed) this.#chunks.delete(key);
    }
  }

  #chunk(x: number, y: number): Chunk {
    const key = keyOf(x, y);
    if (key !== this.#lastKey) {
      let chunk = this.#chunks.get(key);
      if (!chunk) {
        chunk = new Chunk(this, x & ~15, y & ~15);
        this.#chunks.set(key, chunk);
        this.ground.chunkCount++;
      }
      this.#lastKey = key;
      this.#lastChunk = chunk;
    }
    return this.#lastChunk;
  }
}

/** Identifies the chunk that holds a cell. */
export function keyOf(x: number, y: number): number {
  return ((y >> 4) << 14) + (x >> 4);
}

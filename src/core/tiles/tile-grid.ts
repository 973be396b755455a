import type { Art } from '../art/art';
import type { Clip } from '../art/clip';
import type { Stage } from '../scene/stage';
import {
  addPlane,
  allowRaises,
  bytesOfPlane,
  cellIndex,
  raiseIn,
  removePlane,
  swapLevelSpan,
  tileIn,
  writeTile,
} from '../wasm/chunks';
import { CHUNK_CELLS, CHUNK_SHIFT, CHUNK_SIZE } from '../wasm/constants';
import type { Heap } from '../wasm/heap';
import type { Level } from './level';
import type { Palette, TileKind } from './palette';
import { TileBounds } from './tile-bounds';

/** Chunk coordinates are packed into one small integer, with this added to each. */
const KEY_BIAS = 1 << 13;

/** Puts a tile in a cell, a whole number of pixels `z` above the level. */
export type PutTile = (x: number, y: number, art: Art | Clip, z: number) => void;

/** The callbacks through which a grid reports its changes. */
export interface GridOwner {
  readonly stage: Stage;
  readonly palette: Palette;
  /** These cells of a level have changed; the ends are exclusive. */
  edited(level: Level, left: number, top: number, right: number, bottom: number): void;
  /** A chunk has lost a plane, and may be about to be freed. */
  emptied(chunk: number): void;
}

/** One layer's cells, as planes in the chunks of its level. Coordinates must have been checked. */
export class TileGrid {
  readonly #planes = new Map<number, number>();
  readonly #bounds: TileBounds;
  /** The span that its level was last told of. */
  #span = 0;
  readonly #owner: GridOwner;
  readonly #heap: Heap;
  readonly #level: Level;

  constructor(
    owner: GridOwner,
    level: Level,
    readonly isShadow = false,
  ) {
    this.#owner = owner;
    this.#heap = owner.stage.heap;
    this.#level = level;
    this.#bounds = new TileBounds(owner.stage, owner.palette);
  }

  get isEmpty(): boolean {
    return !this.#planes.size;
  }

  /** The plane that holds a cell, or 0. */
  planeAt(x: number, y: number): number {
    return this.#planes.get(keyOf(x >> CHUNK_SHIFT, y >> CHUNK_SHIFT)) ?? 0;
  }

  kindIn(plane: number, x: number, y: number): TileKind | undefined {
    return this.#owner.palette.kinds[plane && tileIn(this.#heap.view, plane, cellIndex(x, y))];
  }

  zIn(plane: number, x: number, y: number): number {
    return plane && raiseIn(this.#heap.view, plane, cellIndex(x, y));
  }

  /** Calls `visit` for each tile, chunk by chunk in a fixed order. */
  forEach(visit: (x: number, y: number, kind: TileKind, z: number) => void): void {
    for (const key of [...this.#planes.keys()].sort((a, b) => a - b)) {
      const left = leftOf(key);
      const top = topOf(key);
      for (let cell = 0; cell < CHUNK_CELLS; cell++) {
        const x = left + (cell % CHUNK_SIZE);
        const y = top + (cell >> CHUNK_SHIFT);
        const plane = this.#planes.get(key) ?? 0;
        const kind = this.kindIn(plane, x, y);
        if (kind) visit(x, y, kind, this.zIn(plane, x, y));
      }
    }
  }

  fill(left: number, top: number, right: number, bottom: number, art: Art | Clip | null, z: number): void {
    const { palette } = this.#owner;
    const firstX = left >> CHUNK_SHIFT;
    const firstY = top >> CHUNK_SHIFT;
    const lastX = (right - 1) >> CHUNK_SHIFT;
    const lastY = (bottom - 1) >> CHUNK_SHIFT;
    const chunks = (lastX - firstX + 1) * (lastY - firstY + 1);
    if (art) this.#heap.checkRoom(chunks * bytesOfPlane(!!z));
    const kind = art ? palette.kindOf(art) : undefined;
    // Counted once more meanwhile, so that overwriting its last cell with itself does not drop the kind.
    palette.count(kind?.index ?? 0, 1);
    if (kind || chunks <= this.#planes.size) {
      for (let y = firstY; y <= lastY; y++) {
        for (let x = firstX; x <= lastX; x++) this.#fillChunk(keyOf(x, y), left, top, right, bottom, kind, z);
      }
    } else {
      for (const key of this.#planes.keys()) this.#fillChunk(key, left, top, right, bottom, kind, z);
    }
    palette.count(kind?.index ?? 0, -1);
    this.#edited(left, top, right, bottom);
  }

  /**
   * Sets many cells, several times as fast as `fill` on each. `each` calls `put` for every tile, and must not edit the
   * world in any other way. A later tile replaces an earlier one. If `each` throws, the tiles put so far stay.
   */
  setMany(each: (put: PutTile) => void): void {
    const heap = this.#heap;
    const { palette } = this.#owner;
    // The kinds put so far, by index: a Map from art to kind adds about 6% to a large map's load.
    const kinds: (TileKind | undefined)[] = [];
    const keys = new Set<number>();
    let [key, plane] = [-1, 0];
    try {
      each((x, y, art, z) => {
        let kind = kinds[art?.paletteIndex];
        if (!kind || kind.art !== art) {
          kind = palette.kindOf(art);
          kinds[kind.index] = kind;
          // Counted once more until the end, so that replacing its last cell does not drop the kind.
          palette.count(kind.index, 1);
          this.#bounds.add(kind, 0);
        }
        const next = keyOf(x >> CHUNK_SHIFT, y >> CHUNK_SHIFT);
        if (next !== key) {
          const known = this.#planes.get(next);
          if (!known) heap.checkRoom(bytesOfPlane(true));
          plane = known ?? this.#addPlane(next);
          key = next;
          keys.add(key);
        }
        if (z) {
          allowRaises(heap, plane);
          this.#bounds.add(kind, z);
        }
        this.#write(heap.view, plane, cellIndex(x, y), kind, z);
      });
    } finally {
      this.#bounds.commitMany(
        this.#level.index,
        Array.from(keys, (each) => this.#planes.get(each) as number),
      );
      for (const kind of kinds) if (kind) palette.count(kind.index, -1);
      if (keys.size) this.#editedChunks(keys);
    }
  }

  /** Measures the tiles again after their art has changed. */
  remeasure(): void {
    for (const plane of this.#planes.values()) this.#bounds.remeasure(this.#level.index, plane);
    this.#updateSpan();
  }

  #editedChunks(keys: Iterable<number>): void {
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    for (const key of keys) {
      left = Math.min(left, leftOf(key));
      top = Math.min(top, topOf(key));
      right = Math.max(right, leftOf(key) + CHUNK_SIZE);
      bottom = Math.max(bottom, topOf(key) + CHUNK_SIZE);
    }
    this.#edited(left, top, right, bottom);
  }

  #edited(left: number, top: number, right: number, bottom: number): void {
    // Observers widen an edit by the level's span. If the span has just shrunk, the edit is widened by the difference
    // here.
    const margin = this.#updateSpan();
    this.#owner.edited(this.#level, left - margin, top - margin, right + margin, bottom + margin);
  }

  /** Gives the level the span of its widest tile. Returns by how many cells that has shrunk. */
  #updateSpan(): number {
    if (this.#span === this.#bounds.span) return 0;
    this.#span = this.#bounds.span;
    const span = Math.max(...this.#level.tileLayers.map(({ grid }) => grid.#span));
    return Math.max(0, swapLevelSpan(this.#heap, this.#level.index, span) - span);
  }

  #fillChunk(
    key: number,
    left: number,
    top: number,
    right: number,
    bottom: number,
    kind: TileKind | undefined,
    z: number,
  ): void {
    const heap = this.#heap;
    const cornerX = leftOf(key);
    const cornerY = topOf(key);
    let plane = this.#planes.get(key);
    if (!plane && !kind) return;
    plane ??= this.#addPlane(key);
    if (z) allowRaises(heap, plane);
    const { view } = heap;
    const startX = Math.max(left, cornerX);
    const endX = Math.min(right, cornerX + CHUNK_SIZE);
    for (let y = Math.max(top, cornerY); y < Math.min(bottom, cornerY + CHUNK_SIZE); y++) {
      for (let x = startX; x < endX; x++) this.#write(view, plane, cellIndex(x, y), kind, z);
    }
    if (kind) this.#bounds.add(kind, z);
    this.#bounds.commit(this.#level.index, plane);
    if (!kind && isEmptyPlane(view, plane)) this.#removePlane(key, plane);
  }

  /** Replaces the tile in one cell of a plane. */
  #write(view: DataView, plane: number, cell: number, kind: TileKind | undefined, z: number): void {
    const old = tileIn(view, plane, cell);
    if (kind) kind.cells++;
    if (old) {
      const { palette } = this.#owner;
      this.#bounds.remove(palette.kinds[old] as TileKind, raiseIn(view, plane, cell), cell);
      palette.count(old, -1);
    }
    writeTile(view, plane, cell, kind ? kind.index : 0, kind ? z : 0);
  }

  #chunkOf(key: number): number {
    return this.#heap.kernels.ensureChunk(this.#level.index, leftOf(key) >> CHUNK_SHIFT, topOf(key) >> CHUNK_SHIFT);
  }

  #addPlane(key: number): number {
    const plane = addPlane(this.#heap, this.#chunkOf(key), this.isShadow);
    this.#planes.set(key, plane);
    return plane;
  }

  #removePlane(key: number, plane: number): void {
    const chunk = this.#chunkOf(key);
    const heap = this.#heap;
    removePlane(heap, chunk, plane);
    this.#planes.delete(key);
    this.#owner.emptied(chunk);
    heap.kernels.releaseChunkIfEmpty(chunk);
  }
}

function keyOf(chunkX: number, chunkY: number): number {
  return ((chunkY + KEY_BIAS) << 14) | (chunkX + KEY_BIAS);
}

function leftOf(key: number): number {
  return ((key & (2 * KEY_BIAS - 1)) - KEY_BIAS) << CHUNK_SHIFT;
}

function topOf(key: number): number {
  return ((key >> 14) - KEY_BIAS) << CHUNK_SHIFT;
}

function isEmptyPlane(view: DataView, plane: number): boolean {
  for (let cell = 0; cell < CHUNK_CELLS; cell++) if (tileIn(view, plane, cell)) return false;
  return true;
}

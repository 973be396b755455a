import { LEVEL_RELIEF, LEVEL_SPAN } from '../../../assembly/layout';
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
  tileIn,
  writeTile,
} from '../wasm/chunks';
import { CHUNK_CELLS, CHUNK_SHIFT, CHUNK_SIZE } from '../wasm/constants';
import type { Heap } from '../wasm/heap';
import type { Level } from './level';
import type { Palette, TileKind } from './palette';

/** Chunk coordinates are packed into one small integer, with this added to each. */
const KEY_BIAS = 1 << 13;

/** Puts a tile in a cell, a whole number of pixels `z` above the level. */
export type PutTile = (x: number, y: number, art: Art | Clip, z: number) => void;

/** What a grid tells its layer. */
export interface GridOwner {
  readonly stage: Stage;
  readonly palette: Palette;
  /** These cells of a level have changed; the ends are exclusive. */
  edited(level: Level, left: number, top: number, right: number, bottom: number): void;
  /** A chunk has lost a plane, and may be about to go. */
  emptied(chunk: number): void;
}

/** One layer's cells, as planes in the chunks of its level. Coordinates must have been checked. */
export class TileGrid {
  readonly #planes = new Map<number, number>();
  /** The kinds whose extent, when not raised, the kernels know of. A map sets the same few many times. */
  #noted = new WeakSet<TileKind>();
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
    if (kind && (z || !this.#noted.has(kind))) this.#noteExtent(kind, z);
    if (kind && !z) this.#noted.add(kind);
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
    this.#owner.edited(this.#level, left, top, right, bottom);
  }

  /**
   * Sets many cells, several times as fast as `fill` on each. `each` calls `put` for every tile, and must not edit the
   * world in any other way. A later tile replaces an earlier one. If `each` throws, the tiles put so far stay.
   */
  setMany(each: (put: PutTile) => void): void {
    const heap = this.#heap;
    const { palette } = this.#owner;
    const kinds = new Map<Art | Clip, TileKind>();
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    let [key, chunk, plane, reach] = [-1, 0, 0, 0];
    let kind: TileKind | undefined;
    try {
      each((x, y, art, z) => {
        if (kind?.art !== art) {
          kind = kinds.get(art);
          if (!kind) {
            kind = palette.kindOf(art);
            kinds.set(art, kind);
            // Counted once more until the end, so that replacing its last cell does not drop the kind.
            palette.count(kind.index, 1);
            this.#noteExtent(kind, 0);
          }
        }
        if (keyOf(x >> CHUNK_SHIFT, y >> CHUNK_SHIFT) !== key) {
          key = keyOf(x >> CHUNK_SHIFT, y >> CHUNK_SHIFT);
          plane = this.#planes.get(key) ?? 0;
          if (!plane) heap.checkRoom(bytesOfPlane(true));
          chunk = heap.kernels.ensureChunk(this.#level.index, x >> CHUNK_SHIFT, y >> CHUNK_SHIFT);
          plane ||= this.#addPlane(key, chunk);
          reach = 0;
        }
        if (z) allowRaises(heap, plane);
        if (z) this.#noteExtent(kind, z);
        if (kind.reach > reach) {
          reach = kind.reach;
          heap.kernels.extendReach(chunk, reach);
        }
        const { view } = heap;
        const old = tileIn(view, plane, cellIndex(x, y));
        writeTile(view, plane, cellIndex(x, y), kind.index, z);
        kind.cells++;
        if (old) palette.count(old, -1);
        if (x < left) left = x;
        if (x > right) right = x;
        if (y < top) top = y;
        if (y > bottom) bottom = y;
      });
    } finally {
      for (const { index } of kinds.values()) palette.count(index, -1);
      if (left <= right) this.#owner.edited(this.#level, left, top, right + 1, bottom + 1);
    }
  }

  /** After art has changed, it may reach farther. */
  remeasure(): void {
    let last: TileKind | undefined;
    let [lastZ, lastChunk] = [0, 0];
    this.forEach((x, y, kind, z) => {
      const chunk = keyOf(x >> CHUNK_SHIFT, y >> CHUNK_SHIFT);
      if (kind === last && z === lastZ && chunk === lastChunk) return;
      [last, lastZ, lastChunk] = [kind, z, chunk];
      this.#noteExtent(kind, z);
      this.#heap.kernels.extendReach(
        this.#heap.kernels.findChunk(this.#level.index, x >> CHUNK_SHIFT, y >> CHUNK_SHIFT),
        kind.reach,
      );
    });
  }

  #noteExtent({ sprite, peak, reach }: TileKind, z: number): void {
    const { stage } = this.#owner;
    const level = this.#level;
    const { walkable, shape, footprint } = sprite.geometry;
    stage.includeHeights(level.z + z, level.z + z + (walkable ? peak : 0));
    if (!walkable) return;
    if (z || peak) this.#heap.setInt(level.field(LEVEL_RELIEF), 1);
    const half = shape === 'hill' ? stage.projection.toTileX(reach, reach) : Math.max(footprint[0], footprint[1]) / 2;
    const span = level.field(LEVEL_SPAN);
    this.#heap.setInt(span, Math.max(this.#heap.int(span), Math.ceil(half - 0.5)));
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
    const { palette } = this.#owner;
    const cornerX = leftOf(key);
    const cornerY = topOf(key);
    let plane = this.#planes.get(key);
    if (!plane && !kind) return;
    const chunk = heap.kernels.ensureChunk(this.#level.index, cornerX >> CHUNK_SHIFT, cornerY >> CHUNK_SHIFT);
    plane ??= this.#addPlane(key, chunk);
    if (z) allowRaises(heap, plane);
    const { view } = heap;
    const startX = Math.max(left, cornerX);
    const endX = Math.min(right, cornerX + CHUNK_SIZE);
    for (let y = Math.max(top, cornerY); y < Math.min(bottom, cornerY + CHUNK_SIZE); y++) {
      for (let x = startX; x < endX; x++) {
        const old = tileIn(view, plane, cellIndex(x, y));
        if (kind) kind.cells++;
        if (old) palette.count(old, -1);
        writeTile(view, plane, cellIndex(x, y), kind ? kind.index : 0, kind ? z : 0);
      }
    }
    if (kind) heap.kernels.extendReach(chunk, kind.reach);
    else if (isEmptyPlane(view, plane)) this.#removePlane(key, chunk, plane);
  }

  #addPlane(key: number, chunk: number): number {
    const plane = addPlane(this.#heap, chunk, this.isShadow);
    this.#planes.set(key, plane);
    return plane;
  }

  #removePlane(key: number, chunk: number, plane: number): void {
    const heap = this.#heap;
    removePlane(heap, chunk, plane);
    this.#planes.delete(key);
    this.#owner.emptied(chunk);
    heap.kernels.releaseChunkIfEmpty(chunk);
    // An empty layer may come back, from a save, on a level of another height.
    if (!this.#planes.size) this.#noted = new WeakSet();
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

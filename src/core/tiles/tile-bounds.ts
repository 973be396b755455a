import type { Projection } from '../base/projection';
import { type PlaneBounds, raiseIn, readPlaneBounds, tileIn, writePlaneBounds } from '../wasm/chunks';
import { CHUNK_CELLS } from '../wasm/constants';
import type { Heap } from '../wasm/heap';
import type { Palette, TileKind } from './palette';

/** Keeps exact bounds on the tiles in each plane of one layer, for culling and elevation lookup. */
export class TileBounds {
  /** For each span above 0, how many planes have it. */
  readonly #spans = new Map<number, number>();
  /** The bounds of the tiles added and removed since the last commit. */
  readonly #added = emptyBounds();
  readonly #removed = emptyBounds();
  readonly #stored = emptyBounds();
  readonly #scanned = emptyBounds();
  /** A scan starts here, as the next tile along is the likeliest to be like the one that was removed. */
  #lastCell = 0;
  readonly #heap: Heap;
  readonly #projection: Projection;
  readonly #palette: Palette;

  constructor({ heap, projection }: { heap: Heap; projection: Projection }, palette: Palette) {
    this.#heap = heap;
    this.#projection = projection;
    this.#palette = palette;
  }

  /** How many cells the layer's widest walkable tile reaches past its own. */
  get span(): number {
    return this.#spans.size && Math.max(...this.#spans.keys());
  }

  /** Notes a tile for the next `commit`. */
  add(kind: TileKind, z: number): void {
    this.#include(this.#added, kind, z);
  }

  /** Notes, for the next `commit`, a tile that is about to be erased or replaced. */
  remove(kind: TileKind, z: number, cell: number): void {
    this.#lastCell = cell;
    this.#include(this.#removed, kind, z);
  }

  /** Updates a plane's bounds for the tiles that have been noted. */
  commit(level: number, plane: number): void {
    const stored = readPlaneBounds(this.#heap.view, plane, this.#stored);
    const mayShrink = !covers(this.#added, this.#removed);
    const grown = extend(this.#added, stored);
    this.#write(level, plane, stored, mayShrink ? this.#scan(plane, grown) : grown);
    clear(this.#removed);
    clear(grown);
  }

  /** The same for many planes, each of which holds only some of the tiles that have been noted. */
  commitMany(level: number, planes: Iterable<number>): void {
    for (const plane of planes) {
      const stored = readPlaneBounds(this.#heap.view, plane, this.#stored);
      this.#write(level, plane, stored, this.#scan(plane, extend({ ...this.#added }, stored)));
    }
    clear(this.#added);
    clear(this.#removed);
  }

  /** Measures a plane from its tiles, after their art has changed. */
  remeasure(level: number, plane: number): void {
    this.#write(level, plane, readPlaneBounds(this.#heap.view, plane, this.#stored), this.#scan(plane));
  }

  /** The bounds of a plane's tiles. The scan stops once they reach `limit`, which is usually at the first tile. */
  #scan(plane: number, limit?: PlaneBounds): PlaneBounds {
    const { view } = this.#heap;
    const bounds = clear(this.#scanned);
    let lastTile = 0;
    let lastZ = 0;
    for (let count = 0; count < CHUNK_CELLS; count++) {
      const cell = (this.#lastCell + count) % CHUNK_CELLS;
      const tile = tileIn(view, plane, cell);
      const z = tile && raiseIn(view, plane, cell);
      if (!tile || (tile === lastTile && z === lastZ)) continue;
      lastTile = tile;
      lastZ = z;
      this.#include(bounds, this.#palette.kinds[tile] as TileKind, z);
      if (limit && covers(bounds, limit)) break;
    }
    return bounds;
  }

  #include(bounds: PlaneBounds, { sprite, peak, reach }: TileKind, z: number): void {
    const { walkable, shape, footprint } = sprite.geometry;
    // Detail and shadows lie on the top of any solid tile, so that counts as a height to stand on.
    const top = walkable || !sprite.isBillboard ? z + peak : z;
    if (z < bounds.lowest) bounds.lowest = z;
    if (top > bounds.highest) bounds.highest = top;
    if (reach > bounds.reach) bounds.reach = reach;
    if (!walkable) return;
    if (z || peak) bounds.relief = 1;
    const half = shape === 'hill' ? this.#projection.toTileX(reach, reach) : Math.max(footprint[0], footprint[1]) / 2;
    if (half - 0.5 > bounds.span) bounds.span = Math.ceil(half - 0.5);
  }

  #write(level: number, plane: number, stored: PlaneBounds, bounds: PlaneBounds): void {
    if (covers(bounds, stored) && covers(stored, bounds)) return;
    this.#countSpan(stored.span, -1);
    this.#countSpan(bounds.span, 1);
    writePlaneBounds(this.#heap, level, plane, bounds);
  }

  #countSpan(span: number, change: number): void {
    if (!span) return;
    const count = (this.#spans.get(span) ?? 0) + change;
    if (count) this.#spans.set(span, count);
    else this.#spans.delete(span);
  }
}

function emptyBounds(): PlaneBounds {
  return { lowest: 0, highest: 0, reach: 0, span: 0, relief: 0 };
}

function clear(bounds: PlaneBounds): PlaneBounds {
  bounds.lowest = bounds.highest = bounds.reach = bounds.span = bounds.relief = 0;
  return bounds;
}

function extend(bounds: PlaneBounds, by: PlaneBounds): PlaneBounds {
  bounds.lowest = Math.min(bounds.lowest, by.lowest);
  bounds.highest = Math.max(bounds.highest, by.highest);
  bounds.reach = Math.max(bounds.reach, by.reach);
  bounds.span = Math.max(bounds.span, by.span);
  bounds.relief |= by.relief;
  return bounds;
}

function covers(a: PlaneBounds, b: PlaneBounds): boolean {
  return (
    a.reach >= b.reach && a.highest >= b.highest && a.lowest <= b.lowest && a.span >= b.span && a.relief >= b.relief
  );
}

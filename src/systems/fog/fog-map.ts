import {
  CHUNK_CELLS,
  CHUNK_FOG,
  CHUNK_LEVEL,
  CHUNK_SHIFT,
  CHUNK_SIZE,
  CHUNK_X,
  CHUNK_Y,
  FOG_COLOR,
  GROUND_VERSION,
} from '../../../assembly/layout';
import type { ArtUser } from '../../core/art/library';
import type { Sprite } from '../../core/art/sprite';
import { fade, parseColor } from '../../core/base/color';
import type { Point } from '../../core/base/projection';
import type { Entities, EntityWatcher } from '../../core/entities/entities';
import type { Entity } from '../../core/entities/entity';
import { type Level, opacityOf, type Visibility } from '../../core/tiles/level';
import { cellIndex } from '../../core/wasm/chunks';
import type { Heap } from '../../core/wasm/heap';
import type { FogSettings } from './fog';
import { type Eye, isBulky, SEEN, Sight } from './sight';

/** A viewer looks again when he has gone one over this many tiles. */
const STEPS = 8;

interface Viewer extends Eye {
  /** The address and the clarity of each cell that he clears, in turn, up to `end`. */
  cells: number[];
  end: number;
}

/** Keeps each cell's clarity where the kernels read it: the greatest of what is remembered and what each viewer sees. */
export class FogMap implements EntityWatcher, ArtUser {
  readonly settings: FogSettings;
  readonly #viewers = new Map<Entity, Viewer>();
  readonly #bulky = new Set<Entity>();
  readonly #chunks: number[] = [];
  readonly #sight: Sight;
  readonly #heap: Heap;
  readonly #layer: Visibility;
  /** The ground's epoch at the last update, or NaN if anything else that blocks sight has changed. */
  #epoch = NaN;
  #dimmed = false;

  constructor(
    readonly entities: Entities,
    layer: Visibility,
  ) {
    const { heap, library, projection } = entities.stage;
    const eyeHeight = 0.75 * projection.tileHeight;
    this.settings = { enabled: false, color: '#0b0e16', lineOfSight: true, eyeHeight, acrossLevels: false };
    this.#heap = heap;
    this.#layer = layer;
    this.#sight = new Sight(entities);
    entities.watchers.push(this);
    library.users.push(this);
  }

  /** Brings the cells up to date. */
  update(): void {
    if (!this.settings.enabled) return;
    this.#heap.kernels.flushDirtyInstances();
    this.#viewers.forEach(this.#aim, this);
    this.#epoch = this.#heap.setting(GROUND_VERSION);
    if (!this.#dimmed) return;
    this.#viewers.forEach(this.#shine, this);
    this.#dimmed = false;
    this.#heap.changed = true;
  }

  prepare(): void {
    const { enabled, color } = this.settings;
    this.update();
    this.#heap.set(FOG_COLOR, enabled ? fade(parseColor(color), opacityOf(this.#layer)) : 0);
  }

  clarityAt({ index }: Level, x: number, y: number): number {
    if (!this.settings.enabled) return 255;
    this.update();
    const [cellX, cellY] = [Math.floor(x), Math.floor(y)];
    const chunk = this.#heap.kernels.findChunk(index, cellX >> CHUNK_SHIFT, cellY >> CHUNK_SHIFT);
    const cells = chunk && this.#heap.int(chunk + CHUNK_FOG);
    return cells && this.#heap.bytes[cells + cellIndex(cellX, cellY)];
  }

  /** A character is hidden out of sight, and scenery until it has been seen. */
  hides(entity: Entity, { x, y }: Point = entity): boolean {
    if (!this.settings.enabled || entity.sight || !opacityOf(this.#layer)) return false;
    const clarity = this.clarityAt(this.entities.levels.get(entity.level), x, y);
    return entity.character ? !(clarity & 1) : clarity < SEEN;
  }

  remember(level: Level, x: number, y: number, clarity: number): void {
    this.#raise(this.#addressOf(level, x, y), clarity);
    this.#heap.changed = true;
  }

  /** Visits what is remembered of a level, chunk by chunk in a fixed order. */
  forEach({ index }: Level, visit: (x: number, y: number, clarity: number) => void): void {
    const heap = this.#heap;
    this.update();
    const by = (field: number, a: number, b: number): number => heap.int(a + field) - heap.int(b + field);
    for (const chunk of this.#chunks.sort((a, b) => by(CHUNK_Y, a, b) || by(CHUNK_X, a, b))) {
      for (let cell = 0; cell < CHUNK_CELLS && heap.int(chunk + CHUNK_LEVEL) === index; cell++) {
        const clarity = Math.min(heap.bytes[heap.int(chunk + CHUNK_FOG) + cell], SEEN);
        const x = heap.int(chunk + CHUNK_X) * CHUNK_SIZE + (cell % CHUNK_SIZE);
        if (clarity) visit(x, heap.int(chunk + CHUNK_Y) * CHUNK_SIZE + (cell >> CHUNK_SHIFT), clarity);
      }
    }
  }

  clear(): void {
    this.refresh();
    for (const chunk of this.#chunks.splice(0)) {
      this.#heap.resize(chunk + CHUNK_FOG, 0);
      this.#heap.kernels.releaseChunkIfEmpty(chunk);
    }
  }

  /** Starts afresh from the entities, which are not followed while fog is off. */
  refresh(): void {
    this.#dim();
    this.#viewers.clear();
    this.#bulky.clear();
    this.#heap.changed = true;
    for (const entity of this.settings.enabled ? this.entities.byId.values() : []) this.changed(entity);
  }

  uses(): boolean {
    return false;
  }

  changed(entity: Entity): void {
    if (!this.settings.enabled) return;
    if (!entity.sight) this.removed(entity);
    else if (!this.#viewers.has(entity)) this.#viewers.set(entity, { cells: [], end: 0 } as unknown as Viewer);
    if (!isBulky(entity)) return;
    entity.watched = true;
    this.#bulky.add(entity);
    this.#epoch = NaN;
    const [width, depth] = (entity.instance.sprite as Sprite).geometry.footprint;
    this.#sight.reach = Math.max(this.#sight.reach, width / 2, depth / 2);
  }

  moved(entity: Entity): void {
    if (this.#bulky.has(entity)) this.#epoch = NaN;
  }

  removed(entity: Entity): void {
    if (this.#bulky.delete(entity)) this.#epoch = NaN;
    if (this.#viewers.has(entity)) this.#dim();
    this.#viewers.delete(entity);
  }

  #aim(viewer: Viewer, entity: Entity): void {
    const { lineOfSight, eyeHeight } = this.settings;
    const x = (Math.floor(entity.x * STEPS) + 0.5) / STEPS;
    const y = (Math.floor(entity.y * STEPS) + 0.5) / STEPS;
    const z = lineOfSight ? Math.round(entity.z) + eyeHeight : Infinity;
    const level = this.entities.levels.get(entity.level);
    const still = x === viewer.x && y === viewer.y && z === viewer.z && level === viewer.level;
    if (still && entity.sight === viewer.radius && this.#epoch === this.#heap.setting(GROUND_VERSION)) return;
    this.#dim();
    Object.assign(viewer, { x, y, z, level, radius: entity.sight, end: 0 });
    const levels = this.settings.acrossLevels ? this.entities.levels.all : [level];
    this.#sight.look(viewer, (cellX, cellY, clarity) => {
      for (let index = 0; clarity && index < levels.length; index++) {
        viewer.cells[viewer.end++] = this.#addressOf(levels[index], cellX, cellY);
        viewer.cells[viewer.end++] = clarity;
      }
    });
  }

  /** Turns all that is in sight into memory, until the next update. */
  #dim(): void {
    if (this.#dimmed) return;
    this.#dimmed = true;
    const { bytes } = this.#heap;
    for (const { cells, end } of this.#viewers.values()) {
      for (let index = 0; index < end; index += 2) bytes[cells[index]] = Math.min(bytes[cells[index]], SEEN);
    }
  }

  #shine({ cells, end }: Viewer): void {
    for (let index = 0; index < end; index += 2) this.#raise(cells[index], cells[index + 1]);
  }

  #raise(address: number, clarity: number): void {
    const { bytes } = this.#heap;
    bytes[address] = Math.max(bytes[address], clarity) | ((bytes[address] | clarity) & 1);
  }

  #addressOf({ index }: Level, x: number, y: number): number {
    const heap = this.#heap;
    const chunk = heap.kernels.ensureChunk(index, x >> CHUNK_SHIFT, y >> CHUNK_SHIFT);
    if (!heap.int(chunk + CHUNK_FOG)) {
      heap.resize(chunk + CHUNK_FOG, CHUNK_CELLS);
      this.#chunks.push(chunk);
    }
    return heap.int(chunk + CHUNK_FOG) + cellIndex(x, y);
  }
}

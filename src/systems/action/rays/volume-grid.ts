import type { Entity } from '../../../core';
import { COLLISION, EVERYTHING, SHAPE } from '../../../core/base/changes';
import type { Bounds } from '../../../core/base/projection';
import type { Engine } from '../../../core/engine';
import type { EntityObserver } from '../../../core/entities/entity-changes';
import { readTileVolumes, spanOfTiles } from './tile-volumes';
import { Volume } from './volume';

/** After so many chunks' tiles have been read, the grid starts afresh. That bounds its memory. */
const CACHED_CHUNKS = 1024;

/** The volumes over 16 × 16 cells, of all levels. */
export class VolumeChunk {
  /** Undefined until they are read, and after an edit. */
  tiles?: (Volume[] | undefined)[];
  /** The highest point of each cell's tiles, so that a ray above it reads nothing else. */
  readonly peaks = new Float64Array(256);
  readonly entities = new Array<Volume[] | undefined>(256).fill(undefined);

  constructor(
    readonly left: number,
    readonly top: number,
  ) {}
}

/** Lists the volumes of tiles and entities by cell. Changes are queued until `sync`. */
export class VolumeGrid implements EntityObserver {
  readonly affects = EVERYTHING;
  readonly #engine: Engine;
  readonly #chunks = new Map<number, VolumeChunk>();
  readonly #volumes = new Map<Entity, Volume>();
  readonly #stale = new Set<Entity>();
  #span = 0;
  #areTilesEdited = true;
  #chunksRead = 0;

  constructor(engine: Engine) {
    this.#engine = engine;
    engine.changes.entities.observe(this);
    engine.changes.tiles.observe({ affects: SHAPE | COLLISION, changed: (area) => this.#edited(area) });
  }

  sync(): void {
    this.#engine.stage.checkAlive();
    if (this.#areTilesEdited) {
      const span = spanOfTiles(this.#engine);
      if (span !== this.#span) this.#reset();
      this.#span = span;
      this.#areTilesEdited = false;
    }
    if (this.#chunksRead > CACHED_CHUNKS) this.#reset();
    if (!this.#stale.size) return;
    for (const entity of this.#stale) this.#measure(entity);
    this.#stale.clear();
  }

  /** The chunk that holds a cell, with its tiles read, or undefined where there is nothing. */
  chunkAt(x: number, y: number): VolumeChunk | undefined {
    const chunk =
      this.#chunks.get(keyOf(x, y)) ?? (this.#hasTilesNear(x & ~15, y & ~15) ? this.#make(x, y) : undefined);
    if (chunk && !chunk.tiles) this.#readTiles(chunk);
    return chunk;
  }

  selects({ values, instance }: Entity): boolean {
    const { walkable, shape } = instance.sprite.geometry;
    return values.solid || walkable || (!!values.authoredIn && shape !== 'flat');
  }

  changed(entity: Entity): void {
    this.#stale.add(entity);
  }

  dropped(entity: Entity): void {
    this.#unlist(entity);
    this.#volumes.delete(entity);
    this.#stale.delete(entity);
  }

  #measure(entity: Entity): void {
    const { levels, projection } = this.#engine;
    const { x, y, radius, level } = entity.values;
    this.#unlist(entity);
    const volume = (this.#volumes.get(entity) ?? new Volume()).fit(entity.instance.sprite, radius, projection);
    volume.x = x;
    volume.y = y;
    if (!entity.solid && !entity.instance.sprite.geometry.walkable) volume.coverCells();
    volume.entity = entity;
    volume.level = levels.get(level);
    this.#volumes.set(entity, volume);
    volume.eachCell((column, row) => {
      const { entities } = this.#chunks.get(keyOf(column, row)) ?? this.#make(column, row);
      listIn(entities, indexOf(column, row), volume);
    });
  }

  #unlist(entity: Entity): void {
    const volume = this.#volumes.get(entity);
    volume?.eachCell((x, y) => {
      const list = this.#chunks.get(keyOf(x, y))?.entities[indexOf(x, y)];
      const index = list?.indexOf(volume) ?? -1;
      if (index >= 0) list?.splice(index, 1);
    });
  }

  #make(x: number, y: number): VolumeChunk {
    const chunk = new VolumeChunk(x & ~15, y & ~15);
    this.#chunks.set(keyOf(x, y), chunk);
    return chunk;
  }

  #hasTilesNear(left: number, top: number): boolean {
    const reach = (this.#span + 15) & ~15;
    for (let y = top - reach; y <= top + reach; y += 16) {
      for (let x = left - reach; x <= left + reach; x += 16) {
        if (this.#engine.tiles.layers.some(({ grid }) => grid.planeAt(x, y))) return true;
      }
    }
    return false;
  }

  #readTiles(chunk: VolumeChunk): void {
    const { left, top, peaks } = chunk;
    const span = this.#span;
    const tiles = new Array<Volume[] | undefined>(256).fill(undefined);
    peaks.fill(-Infinity);
    for (const level of this.#engine.levels.all) {
      for (const volume of readTileVolumes(this.#engine, level, left - span, top - span, 16 + 2 * span)) {
        const list = (x: number, y: number): void => {
          listIn(tiles, indexOf(x, y), volume);
          peaks[indexOf(x, y)] = Math.max(peaks[indexOf(x, y)], volume.base + volume.peak);
        };
        volume.eachCell(list, left, top, 16);
      }
    }
    chunk.tiles = tiles;
    this.#chunksRead++;
  }

  #edited({ left, top, right, bottom }: Bounds): void {
    // A tile's cliff depends on its neighbours.
    const reach = this.#span + 1;
    this.#areTilesEdited = true;
    if ((right - left + 32) * (bottom - top + 32) > 256 * (this.#chunks.size + 16)) {
      for (const chunk of this.#chunks.values()) chunk.tiles = undefined;
      return;
    }
    for (let y = (top - reach) & ~15; y < bottom + reach; y += 16) {
      for (let x = (left - reach) & ~15; x < right + reach; x += 16) {
        const chunk = this.#chunks.get(keyOf(x, y));
        if (chunk) chunk.tiles = undefined;
      }
    }
  }

  #reset(): void {
    this.#chunks.clear();
    this.#chunksRead = 0;
    for (const entity of this.#volumes.keys()) this.#stale.add(entity);
  }
}

/** A cell's index in its chunk. */
export function indexOf(x: number, y: number): number {
  return ((y & 15) << 4) | (x & 15);
}

function keyOf(x: number, y: number): number {
  return ((y >> 4) << 15) + (x >> 4);
}

function listIn(cells: (Volume[] | undefined)[], index: number, volume: Volume): void {
  const list = cells[index];
  if (list) list.push(volume);
  else cells[index] = [volume];
}

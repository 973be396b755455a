import type { Sprite } from '../art/sprite';
import { refuse } from '../base/checks';
import { MAX_TILES_IN_VIEW } from '../base/limits';
import type { Stage } from '../scene/stage';
import { hasPlanes, locateChunk, visibleChunk } from '../wasm/chunks';
import { CHUNK_SHIFT } from '../wasm/constants';
import { countTileInstances, releaseTileInstances } from '../wasm/tile-instance-list';
import { ChunkCompiler } from './chunk-compiler';
import type { Level } from './level';
import type { Levels } from './levels';
import type { Palette } from './palette';

/** Chunks out of view keep their instances until there are this many more than are in view. */
const SPARE_CHUNKS = 256;

interface Compiled {
  stale: boolean;
  /** The palette's frame version that it was compiled with, if it has a clip among its tiles. */
  frameVersion?: number;
  held: Sprite[];
  lastSeen: number;
}

/** Keeps instances for the chunks in view, so that a map costs two bytes a cell until it is looked at. */
export class TileInstances {
  readonly #compiled = new Map<number, Compiled>();
  readonly #compiler: ChunkCompiler;
  readonly #stage: Stage;
  readonly #levels: Levels;
  readonly #palette: Palette;
  #clock = 0;

  constructor(stage: Stage, levels: Levels, palette: Palette) {
    this.#stage = stage;
    this.#levels = levels;
    this.#palette = palette;
    this.#compiler = new ChunkCompiler(stage);
  }

  /** Compiles those of the `count` chunks from the last culling that are new or stale. */
  refresh(count: number): void {
    const { heap } = this.#stage;
    let instances = 0;
    for (let index = 0; index < count; index++) {
      const chunk = visibleChunk(heap, index);
      if (!hasPlanes(heap, chunk)) continue;
      const known = this.#compiled.get(chunk);
      const fresh =
        known && !known.stale && (known.frameVersion ?? this.#palette.frameVersion) === this.#palette.frameVersion;
      (fresh ? known : this.#compile(chunk)).lastSeen = this.#clock;
      instances += countTileInstances(heap, chunk);
      if (instances > MAX_TILES_IN_VIEW) refuse(`A frame may show ${MAX_TILES_IN_VIEW} tiles. Zoom in.`);
    }
  }

  /** Drops the instances of chunks out of view, if there are many. Call it after a frame with `inView` chunks. */
  evict(inView: number): void {
    if (this.#compiled.size > inView + SPARE_CHUNKS) {
      for (const [chunk, { lastSeen }] of this.#compiled) if (lastSeen < this.#clock) this.drop(chunk);
    }
    this.#clock++;
  }

  /** Marks the chunks of these cells as stale, and those of their neighbours, whose cliffs depend on them. */
  edited({ index }: Level, left: number, top: number, right: number, bottom: number): void {
    if (!this.#compiled.size) return;
    const { kernels } = this.#stage.heap;
    const firstX = (left - 1) >> CHUNK_SHIFT;
    const firstY = (top - 1) >> CHUNK_SHIFT;
    const lastX = right >> CHUNK_SHIFT;
    const lastY = bottom >> CHUNK_SHIFT;
    if ((lastX - firstX) * (lastY - firstY) >= this.#compiled.size || lastX - firstX + lastY - firstY > 64) {
      for (const compiled of this.#compiled.values()) compiled.stale = true;
      return;
    }
    for (let y = firstY; y <= lastY; y++) {
      for (let x = firstX; x <= lastX; x++) {
        const compiled = this.#compiled.get(kernels.findChunk(index, x, y));
        if (compiled) compiled.stale = true;
      }
    }
  }

  drop(chunk: number): void {
    this.#releaseSprites(chunk);
    this.#compiled.delete(chunk);
    releaseTileInstances(this.#stage.heap, chunk);
  }

  #compile(chunk: number): Compiled {
    const compiler = this.#compiler;
    compiler.compile(chunk, this.#levels.all[locateChunk(this.#stage.heap, chunk).level]);
    this.#releaseSprites(chunk);
    const frameVersion = compiler.animated ? this.#palette.frameVersion : undefined;
    const compiled = { stale: false, frameVersion, held: compiler.held, lastSeen: 0 };
    this.#compiled.set(chunk, compiled);
    return compiled;
  }

  #releaseSprites(chunk: number): void {
    for (const sprite of this.#compiled.get(chunk)?.held ?? []) this.#stage.sprites.swap(sprite, undefined);
  }
}

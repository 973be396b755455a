import { INSTANCE_BYTES, ISOMETRIC, QUEUE, QUEUE_COUNT, TILE_HEIGHT, TILE_WIDTH } from '../../../assembly/layout';
import { ArtLibrary } from '../art/library';
import { SpriteCache } from '../art/sprite-cache';
import type { Projection } from '../base/projection';
import { Heap } from '../wasm/heap';
import type { Kernels } from '../wasm/kernels';

/** What every part of a world shares: the kernels' memory, the projection and the art. */
export class Stage {
  readonly heap: Heap;
  readonly sprites: SpriteCache;
  readonly library: ArtLibrary;
  #instanceCount = 0;
  #queueCapacity = 0;

  constructor(
    kernels: Kernels,
    readonly projection: Projection,
  ) {
    this.heap = new Heap(kernels);
    this.sprites = new SpriteCache(this.heap, projection);
    this.library = new ArtLibrary(this.sprites);
    this.heap.set(ISOMETRIC, +projection.isometric);
    this.heap.set(TILE_WIDTH, projection.tileWidth);
    this.heap.set(TILE_HEIGHT, projection.tileHeight);
  }

  /** The height of a level's surface at a point, or NaN where it has none. */
  surfaceAt(level: number, x: number, y: number): number {
    const { kernels } = this.heap;
    kernels.flushDirtyInstances();
    return kernels.surfaceHeight(level, x, y);
  }

  /** The queue of changed instances always has room for them all. */
  allocateInstance(): number {
    const { heap } = this;
    heap.checkRoom(INSTANCE_BYTES);
    if (++this.#instanceCount > this.#queueCapacity) {
      this.#queueCapacity = 2 * this.#instanceCount;
      heap.resize(heap.field(QUEUE), 4 * this.#queueCapacity, 4 * heap.setting(QUEUE_COUNT));
    }
    return heap.allocate(INSTANCE_BYTES);
  }

  releaseInstance(address: number): void {
    this.#instanceCount--;
    this.heap.kernels.releaseInstance(address);
    this.heap.changed = true;
  }
}

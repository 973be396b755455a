import type { Art } from '../art/art';
import { ArtLibrary } from '../art/library';
import { SpriteCache } from '../art/sprite-cache';
import { refuse } from '../base/checks';
import type { Held, Origin } from '../base/origin';
import type { Projection } from '../base/projection';
import { Heap, refuseDestroyed } from '../wasm/heap';
import { InstancePool } from '../wasm/instance-record';
import type { Kernels } from '../wasm/kernels';
import { writeProjection } from '../wasm/scene-records';
import type { Instance } from './instance';

/** The part of a system's definition that identifies its state. */
export interface SystemKey<State> {
  readonly name: string;
  create(...values: never[]): State;
}

/** What every part of a world shares: the kernels' memory, the projection, the art and the systems' states. */
export class Stage {
  readonly heap: Heap;
  readonly sprites: SpriteCache;
  readonly library: ArtLibrary;
  readonly instances: InstancePool;
  /** By name, in the order that they were added. */
  readonly systems = new Map<string, unknown>();
  /** The saves system sets these two. This one hears of the removal of each entity that has been in a save. */
  onSavedRemoval?: (entity: Held) => void;
  /** `base` is a new thing's art or carrier. */
  originOf?: (base: unknown, options: object) => Origin;
  /** The effects set this. It shows a frame on an entity's instance and returns true, if the entity is turned or scaled. */
  showPosed?: (instance: Instance, frame: Art, values: object) => boolean;

  constructor(
    kernels: Kernels,
    readonly projection: Projection,
  ) {
    this.heap = new Heap(kernels);
    this.sprites = new SpriteCache(this.heap, projection);
    this.library = new ArtLibrary(this.sprites);
    this.instances = new InstancePool(this.heap);
    writeProjection(this.heap, projection);
  }

  checkAlive(): void {
    if (this.heap.destroyed) refuseDestroyed();
  }

  system<State>({ name }: SystemKey<State>): State {
    return (this.systems.get(name) as State) ?? refuse(`This world has no system "${name}". Add it with world.use.`);
  }

  /** The height of a level's surface at a point, or NaN where it has none. */
  surfaceAt(level: number, x: number, y: number): number {
    const { kernels } = this.heap;
    kernels.flushDirtyInstances();
    return kernels.surfaceHeight(level, x, y);
  }
}

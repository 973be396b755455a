import { LEVEL_ALPHA, LEVEL_BYTES, LEVEL_Z, LEVELS } from '../../assembly/layout';
import type { TerrainProperties } from '../art/art';
import { Clip } from '../art/clip';
import { type Checks, isBoolean, isShare } from '../base/checks';
import { settable } from '../base/settable';
import type { TileLayer } from '../tiles/tile-layer';
import type { Heap } from '../wasm/heap';
import type { Stage } from './stage';

export interface Visibility {
  visible: boolean;
  /** From 0 to 1. */
  opacity: number;
}

export const VISIBILITY_CHECKS: Checks<Visibility> = { visible: isBoolean, opacity: isShare };

export function opacityOf({ visible, opacity }: Visibility): number {
  return visible ? opacity : 0;
}

/** A floor of the world, with its own tiles and entities. */
export class Level extends settable<Visibility>('level', VISIBILITY_CHECKS) {
  /** Its tile layers, from the lowest up. */
  readonly tileLayers: TileLayer[] = [];
  readonly #heap: Heap;

  /** @internal */
  constructor(
    stage: Stage,
    /** @internal */ readonly index: number,
    readonly name: string,
    /** Its height above zero, in pixels. */ readonly z: number,
  ) {
    super({ visible: true, opacity: 1 });
    this.#heap = stage.heap;
    stage.heap.setInt(this.field(LEVEL_Z), z);
    stage.includeHeights(z, z);
    this.changed();
  }

  /** The properties of a cell's tiles: detail overrides base, and a later layer an earlier one. */
  terrainAt(x: number, y: number): TerrainProperties {
    const merged: TerrainProperties = { cost: 1, blocking: false };
    for (const detail of [false, true]) {
      for (const layer of this.tileLayers) {
        const art = layer.detail === detail && layer.get(Math.floor(x), Math.floor(y));
        if (art) Object.assign(merged, (art instanceof Clip ? art.frames[0] : art).options.properties);
      }
    }
    return merged;
  }

  /** @internal The address of a field of its record. */
  field(field: number): number {
    return this.#heap.field(LEVELS + this.index * LEVEL_BYTES + field);
  }

  protected override changed(): void {
    this.#heap.update(this.field(LEVEL_ALPHA), Math.round(255 * opacityOf(this)));
  }
}

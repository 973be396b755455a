import type { TerrainProperties } from '../art/art';
import { leadingFrame } from '../art/clip';
import { check, isCoordinate, pairOf } from '../base/checks';
import { PropertyTable, settable } from '../base/properties';
import { opacityOf, VISIBILITY } from '../base/visibility';
import type { Stage, SystemKey } from '../scene/stage';
import { writeLevelOpacity } from '../wasm/scene-records';
import type { TileLayer } from './tile-layer';

export const LEVEL_PROPERTIES = new PropertyTable('level', VISIBILITY);

/** A floor of the world, with its own tiles and entities. */
export class Level extends settable(LEVEL_PROPERTIES) {
  /** Its tile layers, from the lowest up. */
  readonly tileLayers: TileLayer[] = [];
  /** @internal */
  index!: number;
  /** Its height above zero, in pixels. */
  readonly z!: number;
  readonly #stage: Stage;

  /** @internal */
  constructor(
    stage: Stage,
    readonly name: string,
  ) {
    super();
    this.#stage = stage;
  }

  /** @internal Puts it in the world: when it is new, and when a save brings it back. */
  enter(index: number, z: number): this {
    Object.assign(this, { index, z });
    this.invalidate();
    return this;
  }

  /** The properties of a cell's tiles: detail overrides base, and a later layer an earlier one. */
  terrainAt(x: number, y: number): TerrainProperties {
    if (isCoordinate(x) || isCoordinate(y)) check('terrainAt: the point', [x, y], pairOf(isCoordinate));
    const merged: TerrainProperties = { cost: 1, blocking: false };
    for (const detail of [false, true]) {
      for (const layer of this.tileLayers) {
        const art = layer.detail === detail && layer.get(Math.floor(x), Math.floor(y));
        if (art) Object.assign(merged, leadingFrame(art).options.properties);
      }
    }
    return merged;
  }

  /** The state of one of its world's systems. */
  system<State>(system: SystemKey<State>): State {
    return this.#stage.system(system);
  }

  protected override build(): void {
    this.#stage.checkAlive();
  }

  protected override invalidate(): void {
    // A level that has left the world may share its index with one that is in it.
    if (this.index >= 0) writeLevelOpacity(this.#stage.heap, this.index, opacityOf(this));
  }
}

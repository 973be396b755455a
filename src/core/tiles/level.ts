import { GROUND_VERSION, LEVEL_ALPHA, LEVEL_BYTES, LEVEL_Z, LEVELS } from '../../../assembly/layout';
import type { Movement } from '../../systems/movement/movement';
import type { TerrainProperties } from '../art/art';
import { leadingFrame } from '../art/clip';
import type { Pair } from '../art/geometry';
import { type Checks, check, isBoolean, isCoordinate, isShare, pairOf } from '../base/checks';
import { settable } from '../base/settable';
import type { Entity } from '../entities/entity';
import type { Stage } from '../scene/stage';
import type { TileLayer } from './tile-layer';

export interface Visibility {
  visible: boolean;
  /** From 0 to 1. */
  opacity: number;
}

export const VISIBILITY_CHECKS: Checks<Visibility> = { visible: isBoolean, opacity: isShare };

export function opacityOf({ visible, opacity }: Visibility): number {
  return visible ? opacity : 0;
}

/** What a level needs of the world that it is in. */
export interface LevelOwner {
  readonly motion: Movement;
}

/** A floor of the world, with its own tiles and entities. */
export class Level extends settable<Visibility>('level', VISIBILITY_CHECKS) {
  /** Its tile layers, from the lowest up. */
  readonly tileLayers: TileLayer[] = [];
  /** @internal */
  index!: number;
  /** Its height above zero, in pixels. */
  readonly z!: number;
  readonly #stage: Stage;
  readonly #owner: LevelOwner;

  /** @internal */
  constructor(
    stage: Stage,
    owner: LevelOwner,
    readonly name: string,
  ) {
    super({ visible: true, opacity: 1 });
    this.#stage = stage;
    this.#owner = owner;
  }

  /** @internal Puts it in the world: when it is new, and when a save brings it back. */
  enter(index: number, z: number): this {
    Object.assign(this, { index, z });
    this.#stage.heap.setInt(this.field(LEVEL_Z), z);
    this.#stage.heap.increment(GROUND_VERSION);
    this.changed();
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

  /** Puts an obstruction in a cell of this level alone, or takes it away. */
  block(x: number, y: number, blocked = true): void {
    this.#owner.motion.block(this.name, x, y, blocked);
  }

  /** Whether `block` has put an obstruction in a cell. */
  isBlocked(x: number, y: number): boolean {
    return this.#owner.motion.cell(this.name, x, y).blocked;
  }

  /** The cells that `block` has put obstructions in, row by row. */
  get blockedCells(): Pair[] {
    return this.#owner.motion.blockedCells(this.name);
  }

  /** Calls `handler` when an entity of this level enters a cell. Returns a function that unsubscribes. */
  onStep(x: number, y: number, handler: (entity: Entity) => void): () => void {
    const { motion } = this.#owner;
    return motion.triggers.onCell(motion.cell(this.name, x, y), false, handler);
  }

  /** Likewise, when one leaves it. */
  onLeave(x: number, y: number, handler: (entity: Entity) => void): () => void {
    const { motion } = this.#owner;
    return motion.triggers.onCell(motion.cell(this.name, x, y), true, handler);
  }

  /** @internal The address of a field of its record. */
  field(field: number): number {
    return this.#stage.heap.field(LEVELS + this.index * LEVEL_BYTES + field);
  }

  protected override changed(): void {
    this.#stage.heap.update(this.field(LEVEL_ALPHA), Math.round(255 * opacityOf(this)));
  }
}

// Finds the box entities that stand side by side, so that a wide sprite bends round them as round one wall.
import { JOINED_HIGH_X, JOINED_HIGH_Y, JOINED_LOW_X, JOINED_LOW_Y } from '../../assembly/layout';
import type { ArtUser } from '../art/library';
import type { Sprite } from '../art/sprite';
import type { Entities, EntityWatcher } from './entities';
import type { Entity } from './entity';

/** A neighbour this little lower still lies against the whole side of a box or a tile, px. */
export const JOIN_SLACK = 4;
export const SIDES = [
  [-1, 0, JOINED_LOW_X],
  [1, 0, JOINED_HIGH_X],
  [0, -1, JOINED_LOW_Y],
  [0, 1, JOINED_HIGH_Y],
];
/** Only boxes on this fine a grid join, so those that drift about cost next to nothing. */
const STEPS_PER_TILE = 8;

/** A spot is a level, a lift, a footprint and a position. These are a box's own, and then one for each of `SIDES`. */
type Spots = string[];

export class Joins implements EntityWatcher, ArtUser {
  readonly #stale = new Set<Entity>();
  readonly #spotsOf = new Map<Entity, Spots>();
  readonly #boxesAt = new Map<string, Set<Entity>>();
  readonly #entities: Entities;

  constructor(entities: Entities) {
    this.#entities = entities;
    entities.watchers.push(this);
    entities.stage.library.users.push(this);
  }

  changed(entity: Entity): void {
    if (isBox(entity)) entity.watched = true;
    this.moved(entity);
  }

  moved(entity: Entity): void {
    if (canJoin(entity) || this.#spotsOf.has(entity)) this.#stale.add(entity);
  }

  removed(entity: Entity): void {
    this.#stale.delete(entity);
    this.moved(entity);
  }

  uses(): boolean {
    return false;
  }

  refresh(): void {
    for (const entity of this.#entities.byId.values()) this.changed(entity);
  }

  /** Catches up with every edit. */
  prepare(): void {
    if (!this.#stale.size) return;
    const touched = new Set<string>();
    for (const entity of this.#stale) {
      for (const spot of [...this.#unfile(entity), ...this.#file(entity)]) touched.add(spot);
    }
    this.#stale.clear();
    for (const spot of touched) {
      let tops: number[] | undefined;
      for (const box of this.#boxesAt.get(spot) ?? []) {
        tops ??= (this.#spotsOf.get(box) as Spots).slice(1).map((beside) => this.#topAt(beside));
        const least = spriteOf(box).top - JOIN_SLACK;
        box.join(tops.reduce((flags, top, side) => flags | (top >= least ? SIDES[side][2] : 0), 0));
      }
    }
  }

  #unfile(entity: Entity): Spots {
    const spots = this.#spotsOf.get(entity) ?? [];
    const boxes = this.#boxesAt.get(spots[0]);
    if (boxes?.delete(entity) && !boxes.size) this.#boxesAt.delete(spots[0]);
    this.#spotsOf.delete(entity);
    entity.join(0);
    return spots;
  }

  #file(entity: Entity): Spots {
    if (!canJoin(entity)) return [];
    const [width, depth] = spriteOf(entity).geometry.footprint;
    const kind = `${[entity.level, entity.lift, width, depth]}`;
    const spots = [[0, 0], ...SIDES].map(([x, y]) => `${kind},${entity.x + x * width},${entity.y + y * depth}`);
    this.#spotsOf.set(entity, spots);
    this.#boxesAt.set(spots[0], (this.#boxesAt.get(spots[0]) ?? new Set<Entity>()).add(entity));
    return spots;
  }

  #topAt(spot: string): number {
    let top = -Infinity;
    for (const box of this.#boxesAt.get(spot) ?? []) top = Math.max(top, spriteOf(box).top);
    return top;
  }
}

function spriteOf({ row }: Entity): Sprite {
  return row.sprite as Sprite;
}

function isBox(entity: Entity): boolean {
  return !entity.values.character && spriteOf(entity).geometry.shape === 'box';
}

function canJoin(entity: Entity): boolean {
  return (
    Number.isInteger(entity.x * STEPS_PER_TILE) &&
    Number.isInteger(entity.y * STEPS_PER_TILE) &&
    !entity.removed &&
    entity.values.visible &&
    isBox(entity)
  );
}

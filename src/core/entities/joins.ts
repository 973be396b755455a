// Finds the box entities that stand side by side, so that a wide sprite bends round them as round one wall.
import { JOINED_HIGH_X, JOINED_HIGH_Y, JOINED_LOW_X, JOINED_LOW_Y } from '../../../assembly/layout';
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

/** Wider than any y in steps, so that one number holds a position. */
const STEPS_PER_COLUMN = 1 << 26;

/** The places of the boxes that can join each other: those of one level, lift and footprint. */
interface Grid {
  readonly name: string;
  readonly spots: Map<number, Spot>;
  /** From a position to its neighbour's on each of `SIDES`. */
  readonly strides: number[];
}

interface Spot {
  readonly grid: Grid;
  readonly position: number;
  boxes: Entity[];
  /** Of the tallest, px. */
  top: number;
}

export class Joins implements EntityWatcher, ArtUser {
  readonly #stale = new Set<Entity>();
  readonly #spotOf = new Map<Entity, Spot>();
  readonly #grids = new Map<string, Grid>();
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
    if (canJoin(entity) || this.#spotOf.has(entity)) this.#stale.add(entity);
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
    const touched = new Set<Spot>();
    for (const entity of this.#stale) this.#refile(entity, touched);
    this.#stale.clear();
    for (const spot of [...touched]) {
      this.#measure(spot);
      for (const stride of spot.grid.strides) {
        const beside = spot.grid.spots.get(spot.position + stride);
        if (beside) touched.add(beside);
      }
    }
    for (const spot of touched) joinBoxesOf(spot);
  }

  #refile(entity: Entity, touched: Set<Spot>): void {
    const from = this.#spotOf.get(entity);
    if (from) touched.add(from);
    if (canJoin(entity)) {
      const to = this.#spotFor(entity);
      if (to !== from) to.boxes.push(entity);
      this.#spotOf.set(entity, to);
      touched.add(to);
    } else {
      this.#spotOf.delete(entity);
      entity.join(0);
    }
  }

  #spotFor(entity: Entity): Spot {
    const [width, depth] = spriteOf(entity).geometry.footprint;
    const name = `${entity.lift} ${width} ${depth} ${entity.values.level}`;
    let grid = this.#grids.get(name);
    if (!grid) {
      grid = { name, spots: new Map(), strides: SIDES.map(([x, y]) => positionOf(x * width, y * depth)) };
      this.#grids.set(name, grid);
    }
    const position = positionOf(entity.x, entity.y);
    const spot = grid.spots.get(position) ?? { grid, position, boxes: [], top: 0 };
    grid.spots.set(position, spot);
    return spot;
  }

  /** Drops the boxes that have left, and whatever that empties. */
  #measure(spot: Spot): void {
    const { grid } = spot;
    spot.boxes = spot.boxes.filter((box) => this.#spotOf.get(box) === spot);
    spot.top = spot.boxes.reduce((top, box) => Math.max(top, spriteOf(box).top), -Infinity);
    if (!spot.boxes.length) grid.spots.delete(spot.position);
    if (!grid.spots.size) this.#grids.delete(grid.name);
  }
}

function joinBoxesOf({ grid, position, boxes }: Spot): void {
  for (const box of boxes) {
    const least = spriteOf(box).top - JOIN_SLACK;
    let sides = 0;
    for (let side = 0; side < SIDES.length; side++) {
      const beside = grid.spots.get(position + grid.strides[side]);
      if (beside && beside.top >= least) sides |= SIDES[side][2];
    }
    box.join(sides);
  }
}

/** Is NaN off the grid. */
function positionOf(x: number, y: number): number {
  const column = x * STEPS_PER_TILE;
  const row = y * STEPS_PER_TILE;
  return Number.isInteger(column) && Number.isInteger(row) ? column * STEPS_PER_COLUMN + row : NaN;
}

function spriteOf({ instance }: Entity): Sprite {
  return instance.sprite as Sprite;
}

function isBox(entity: Entity): boolean {
  return !entity.values.character && spriteOf(entity).geometry.shape === 'box';
}

function canJoin(entity: Entity): boolean {
  return !Number.isNaN(positionOf(entity.x, entity.y)) && !entity.removed && entity.values.visible && isBox(entity);
}

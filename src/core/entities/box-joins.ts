// Finds the box entities that stand side by side, so that the occlusion rules treat them as one wall.
import type { Sprite } from '../art/sprite';
import { POSITION, SHAPE } from '../base/changes';
import { joinedSides, SIDES } from '../scene/joins';
import type { Entity } from './entity';
import type { EntityObserver } from './entity-changes';

/** Only boxes that lie on a grid of this many steps a tile can join, so freely moving ones cost almost nothing. */
const STEPS_PER_TILE = 8;

/** Greater than any y in grid steps, so that x and y pack into one key. */
const STEPS_PER_COLUMN = 1 << 26;

/** The places of the boxes that can join each other: those of one level, lift and footprint. */
interface Grid {
  readonly name: string;
  readonly spots: Map<number, Spot>;
  readonly footprint: [number, number];
}

interface Spot {
  readonly grid: Grid;
  readonly position: number;
  boxes: Entity[];
  /** The top of the tallest box, px. */
  top: number;
}

export class BoxJoins implements EntityObserver {
  readonly affects = POSITION | SHAPE;
  readonly #stale = new Set<Entity>();
  readonly #spotOf = new Map<Entity, Spot>();
  readonly #grids = new Map<string, Grid>();

  selects(entity: Entity): boolean {
    return isBox(entity);
  }

  changed(entity: Entity): void {
    if (canJoin(entity) || this.#spotOf.has(entity)) this.#stale.add(entity);
  }

  dropped(entity: Entity): void {
    if (this.#spotOf.has(entity)) this.#stale.add(entity);
    else this.#stale.delete(entity);
  }

  /** Applies the changes since the last call. */
  prepare(): void {
    if (!this.#stale.size) return;
    const touched = new Set<Spot>();
    for (const entity of this.#stale) this.#refile(entity, touched);
    this.#stale.clear();
    for (const spot of [...touched]) {
      this.#measure(spot);
      for (const [x, y] of SIDES) {
        const beside = spotBeside(spot, x, y);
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
      entity.join(undefined);
    }
  }

  #spotFor(entity: Entity): Spot {
    const [width, depth] = spriteOf(entity).geometry.footprint;
    const name = `${entity.lift} ${width} ${depth} ${entity.values.level}`;
    let grid = this.#grids.get(name);
    if (!grid) {
      grid = { name, spots: new Map(), footprint: [width, depth] };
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

function joinBoxesOf(spot: Spot): void {
  // This grid holds no tiles or boxes of other sizes, so a spot that it lacks may still be occupied.
  const topBeside = (x: number, y: number): number | undefined => spotBeside(spot, x, y)?.top;
  for (const box of spot.boxes) box.join(joinedSides(spriteOf(box), spriteOf(box).top, topBeside));
}

function spotBeside({ grid, position }: Spot, x: number, y: number): Spot | undefined {
  return grid.spots.get(position + positionOf(x * grid.footprint[0], y * grid.footprint[1]));
}

/** NaN off the grid. */
function positionOf(x: number, y: number): number {
  const column = x * STEPS_PER_TILE;
  const row = y * STEPS_PER_TILE;
  return Number.isInteger(column) && Number.isInteger(row) ? column * STEPS_PER_COLUMN + row : NaN;
}

function spriteOf({ instance }: Entity): Sprite {
  return instance.sprite;
}

function isBox(entity: Entity): boolean {
  return !entity.values.character && spriteOf(entity).geometry.shape === 'box';
}

function canJoin(entity: Entity): boolean {
  return !Number.isNaN(positionOf(entity.x, entity.y)) && !entity.removed && entity.values.visible && isBox(entity);
}

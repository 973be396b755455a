import { COLLISION, POSITION, SHAPE } from '../../core/base/changes';
import type { Engine } from '../../core/engine';
import type { Entity } from '../../core/entities/entity';
import type { Level } from '../../core/tiles/level';
import { FogCells } from '../../core/wasm/fog-cells';
import type { Heap } from '../../core/wasm/heap';
import type { FogSettings } from './fog';
import { type Eye, isObstacle, SEEN, Sight } from './sight';

/** A viewer's sight is traced again when he has moved by 1 / STEPS of a tile. */
const STEPS = 8;

interface Viewer extends Eye {
  /** The address and the clarity of each cell that he clears, in turn, up to `end`. */
  cells: number[];
  end: number;
}

/** Keeps each cell's clarity where the kernels read it: the greatest of what is remembered and what each viewer sees. */
export class FogMap {
  readonly #viewers = new Map<Entity, Viewer>();
  readonly #cells: FogCells;
  readonly #sight: Sight;
  readonly #heap: Heap;
  readonly #engine: Engine;
  readonly #settings: FogSettings;
  /** The world is observed only while fog is on. */
  #subscriptions: (() => void)[] = [];
  /** Whether anything that blocks sight has changed since the last update. */
  #obstaclesChanged = true;
  /** Whether the cells that were in sight have been dimmed to `SEEN` since the last update. */
  #dimmed = false;

  constructor(engine: Engine, settings: FogSettings) {
    this.#engine = engine;
    this.#settings = settings;
    this.#heap = engine.stage.heap;
    this.#cells = new FogCells(this.#heap);
    this.#sight = new Sight(engine.entities);
  }

  /** Brings the cells up to date. */
  update(): void {
    if (!this.#settings.enabled) return;
    this.#viewers.forEach(this.#trace, this);
    this.#obstaclesChanged = false;
    if (!this.#dimmed) return;
    this.#viewers.forEach(this.#reveal, this);
    this.#dimmed = false;
    this.#heap.changed = true;
  }

  clarityAt({ index }: Level, x: number, y: number): number {
    if (!this.#settings.enabled) return 255;
    this.update();
    return this.#cells.clarityAt(index, Math.floor(x), Math.floor(y));
  }

  remember({ index }: Level, x: number, y: number, clarity: number): void {
    this.#raise(this.#cells.addressOf(index, x, y), clarity);
    this.#heap.changed = true;
  }

  /** Visits what is remembered of a level, in a fixed order. */
  forEachRemembered({ index }: Level, visit: (x: number, y: number, clarity: number) => void): void {
    this.update();
    this.#cells.forEach(index, (x, y, clarity) => visit(x, y, Math.min(clarity, SEEN)));
  }

  /** Forgets all that has been seen. */
  clear(): void {
    this.restart();
    this.#cells.clear();
  }

  /** Starts afresh from the entities and the settings. What has been seen stays. */
  restart(): void {
    this.#dim();
    this.#viewers.clear();
    this.#sight.footprints.clear();
    this.#heap.changed = true;
    for (const unsubscribe of this.#subscriptions) unsubscribe();
    this.#subscriptions = this.#settings.enabled ? this.#observe() : [];
  }

  #observe(): (() => void)[] {
    const { changes } = this.#engine;
    const { footprints } = this.#sight;
    const obstacleChanged = (): void => {
      this.#obstaclesChanged = true;
    };
    return [
      changes.tiles.observe({ affects: SHAPE, changed: obstacleChanged }),
      changes.entities.observe({
        affects: POSITION | SHAPE | COLLISION,
        selects: (entity) => isObstacle(entity) || entity.instance.sprite.geometry.walkable,
        changed(entity) {
          if (isObstacle(entity)) footprints.add(entity);
          obstacleChanged();
        },
        dropped(entity) {
          footprints.delete(entity);
          obstacleChanged();
        },
      }),
      changes.entities.observe({
        affects: SHAPE,
        selects: (entity) => entity.values.sight > 0,
        changed: (entity) => {
          if (!this.#viewers.has(entity)) this.#viewers.set(entity, { cells: [], end: 0 } as unknown as Viewer);
        },
        dropped: (entity) => {
          this.#dim();
          this.#viewers.delete(entity);
        },
      }),
    ];
  }

  /** Finds the cells that a viewer sees, unless nothing has changed for him. */
  #trace(viewer: Viewer, entity: Entity): void {
    const { lineOfSight, eyeHeight, acrossLevels } = this.#settings;
    const x = (Math.floor(entity.x * STEPS) + 0.5) / STEPS;
    const y = (Math.floor(entity.y * STEPS) + 0.5) / STEPS;
    const z = lineOfSight ? Math.round(entity.z) + eyeHeight : Infinity;
    const level = this.#engine.levels.get(entity.level);
    const still = x === viewer.x && y === viewer.y && z === viewer.z && level === viewer.level;
    if (still && entity.sight === viewer.radius && !this.#obstaclesChanged) return;
    this.#dim();
    Object.assign(viewer, { x, y, z, level, radius: entity.sight, end: 0 });
    const levels = acrossLevels ? this.#engine.levels.all : [level];
    this.#sight.look(viewer, (cellX, cellY, clarity) => {
      for (let index = 0; clarity && index < levels.length; index++) {
        viewer.cells[viewer.end++] = this.#cells.addressOf(levels[index].index, cellX, cellY);
        viewer.cells[viewer.end++] = clarity;
      }
    });
  }

  /** Dims every cell that is in sight to `SEEN`, until the next update. */
  #dim(): void {
    if (this.#dimmed) return;
    this.#dimmed = true;
    const { bytes } = this.#heap;
    for (const { cells, end } of this.#viewers.values()) {
      for (let index = 0; index < end; index += 2) bytes[cells[index]] = Math.min(bytes[cells[index]], SEEN);
    }
  }

  #reveal({ cells, end }: Viewer): void {
    for (let index = 0; index < end; index += 2) this.#raise(cells[index], cells[index + 1]);
  }

  #raise(address: number, clarity: number): void {
    const { bytes } = this.#heap;
    bytes[address] = Math.max(bytes[address], clarity) | ((bytes[address] | clarity) & 1);
  }
}

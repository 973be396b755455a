import type { Art } from '../art/art';
import type { Clip } from '../art/clip';
import { LOOK } from '../base/changes';
import {
  between,
  type Checks,
  check,
  isBoolean,
  isCell,
  isFunction,
  isString,
  oneOf,
  orNull,
  pairOf,
  refuse,
  wholeBetween,
} from '../base/checks';
import { isColor } from '../base/color';
import { MAX_EXTENT, MAX_LAYER_SHIFT, MAX_Z } from '../base/limits';
import type { Pair } from '../base/projection';
import { PropertyTable, type Settable, settable } from '../base/properties';
import { VISIBILITY, type Visibility } from '../base/visibility';
import { type Blend, isBlend } from '../scene/blend';
import { allocateLayer } from '../wasm/scene-records';
import type { Level } from './level';
import { type GridOwner, TileGrid } from './tile-grid';

export interface TileLayerLook extends Visibility {
  /** A CSS colour that multiplies its tiles'. */
  tint: string | null;
  /** How its tiles combine with what is behind them. Without the effects, every mode is drawn as normal. */
  blend: Blend;
  /** Shifts its picture, in pixels. */
  offset: Pair;
  /** How fast it scrolls with the camera along each axis of the screen; 1 is with the world. */
  parallax: Pair;
}

export interface TileLayerOptions extends Partial<TileLayerLook> {
  /** A level's name. */
  level?: string;
  /** Its tiles lie on the base terrain, and their properties override the base's. */
  detail?: boolean;
  /** Its tiles are painted shadows, which merge with the scenery's shadows and do not darken them further. */
  shadow?: boolean;
  /** Its tiles paint over each other in this order of rows and columns, whatever their heights, as in a map editor. */
  authored?: 'right-down' | 'right-up' | 'left-down' | 'left-up';
}

export const TILE_LAYER_PROPERTIES = new PropertyTable<TileLayerLook>('tile layer', {
  ...VISIBILITY,
  tint: { check: orNull(isColor), initial: null, affects: LOOK },
  blend: { check: isBlend, initial: 'normal', affects: LOOK },
  offset: { check: pairOf(between(-MAX_LAYER_SHIFT, MAX_LAYER_SHIFT)), initial: [0, 0], affects: LOOK },
  parallax: { check: pairOf(between(-16, 16)), initial: [1, 1], affects: LOOK },
});

export const TILE_LAYER_CHECKS: Checks<TileLayerOptions> = {
  ...TILE_LAYER_PROPERTIES.checks,
  level: isString,
  detail: isBoolean,
  shadow: isBoolean,
  authored: oneOf('right-down', 'right-up', 'left-down', 'left-up'),
};

/** What a layer needs of the world that it is in. */
export interface LayerOwner extends GridOwner {
  removed(layer: TileLayer): void;
}

// A layer's `set` places a tile, so its look is assigned one property at a time.
const Look: new () => Omit<Settable<TileLayerLook>, 'set'> & TileLayerLook = settable(TILE_LAYER_PROPERTIES);

/** A grid of tiles on one level. Cells may be negative. */
export class TileLayer extends Look {
  readonly level!: Level;
  readonly detail!: boolean;
  /** An id that its file keeps when it is renamed. A loader assigns it, and a save then finds the layer by it. */
  key = '';
  /** What it was made with. */
  readonly options!: Readonly<TileLayerOptions>;
  /** @internal Its record in the kernels' memory; 0 once removed. */
  address = 0;
  /** @internal */
  grid!: TileGrid;
  readonly #owner: LayerOwner;
  #isPopulating = false;

  /** @internal */
  constructor(
    owner: LayerOwner,
    readonly name: string,
  ) {
    super();
    this.#owner = owner;
  }

  /** @internal Puts it in the world, empty: when it is new, and when a save brings it back. */
  enter(level: Level, options: TileLayerOptions): this {
    const { level: _, detail, shadow, authored, ...look } = options;
    Object.assign(this.values, TILE_LAYER_PROPERTIES.initialValues(), look);
    this.address = allocateLayer(this.#owner.stage.heap);
    this.grid = new TileGrid(this.#owner, level, shadow);
    return Object.assign(this, { level, options, detail: !!detail });
  }

  /** Puts a tile in a cell, `z` pixels above the level, or empties it. */
  set(x: number, y: number, art: Art | Clip | null, z = 0): this {
    return this.fill(x, y, 1, 1, art, z);
  }

  get(x: number, y: number): Art | Clip | null {
    this.#checkCell(x, y);
    return this.grid.kindIn(this.grid.planeAt(x, y), x, y)?.art ?? null;
  }

  /** The `z` that a cell's tile was given. */
  zAt(x: number, y: number): number {
    this.#checkCell(x, y);
    return this.grid.zIn(this.grid.planeAt(x, y), x, y);
  }

  fill(x: number, y: number, width: number, depth: number, art: Art | Clip | null, z = 0): this {
    this.#checkCell(x, y);
    if (width !== 1) check(`${this.name}: width`, width, wholeBetween(0, MAX_EXTENT + 1 - x));
    if (depth !== 1) check(`${this.name}: depth`, depth, wholeBetween(0, MAX_EXTENT + 1 - y));
    if (z !== 0) check(`${this.name}: z`, z, between(-MAX_Z - this.level.z, MAX_Z - this.level.z));
    if (art !== null) this.#owner.stage.library.checkArt(art);
    if (width && depth) this.grid.fill(x, y, x + width, y + depth, art, Math.round(z));
    return this;
  }

  /**
   * Fills an empty layer, several times as fast as `set` on each cell. `each` calls `put(x, y, art, z)` for every tile.
   * If it throws, the layer is left empty.
   */
  populate(each: (put: (x: number, y: number, art: Art | Clip, z?: number) => void) => void): this {
    this.#checkCell(0, 0);
    check('populate: each', each, isFunction);
    if (!this.grid.isEmpty) refuse(`${this.name}: populate needs an empty layer. Clear it first, or use set.`);
    const isZ = between(-MAX_Z - this.level.z, MAX_Z - this.level.z);
    this.#isPopulating = true;
    try {
      this.grid.setMany((put) =>
        each((x, y, art, z = 0) => {
          if (!this.#isPopulating) refuse(`${this.name}: put may be called only during populate.`);
          if (!inExtent(x) || !inExtent(y)) check(`${this.name}: a cell`, [x, y], pairOf(isCell));
          if (z !== 0 && isZ(z)) check(`${this.name}: z`, z, isZ);
          put(x, y, art, Math.round(z));
        }),
      );
    } catch (error) {
      this.#isPopulating = false;
      this.clear();
      throw error;
    }
    this.#isPopulating = false;
    return this;
  }

  /** Calls `visit` for each cell that has a tile. */
  forEach(visit: (x: number, y: number, art: Art | Clip, z: number) => void): void {
    check('forEach: visit', visit, isFunction);
    this.grid.forEach((x, y, kind, z) => {
      visit(x, y, kind.art, z);
    });
  }

  clear(): void {
    this.fill(-MAX_EXTENT, -MAX_EXTENT, 2 * MAX_EXTENT + 1, 2 * MAX_EXTENT + 1, null);
  }

  /** Takes the layer out of the world. Doing so again is harmless. */
  remove(): void {
    if (!this.address) return;
    this.clear();
    this.#owner.removed(this);
    this.#owner.stage.heap.kernels.release(this.address);
    this.address = 0;
  }

  #checkCell(x: number, y: number): void {
    this.#owner.stage.checkAlive();
    if (this.#isPopulating) refuse(`The tile layer "${this.name}" is being populated. Use only put until that ends.`);
    if (!this.address) refuse(`The tile layer "${this.name}" has been removed.`);
    if (isCell(x) || isCell(y)) check(`${this.name}: a cell`, [x, y], pairOf(isCell));
  }
}

/** What `isCell` accepts. V8 inlines this, but not a check, whose code all ranges share. */
function inExtent(value: number): boolean {
  return Number.isInteger(value) && value >= -MAX_EXTENT && value <= MAX_EXTENT;
}

import { LAYER_BYTES, MAX_Z } from '../../../assembly/layout';
import type { Art } from '../art/art';
import type { Clip } from '../art/clip';
import type { Pair } from '../art/geometry';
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
import { MAX_EXTENT, MAX_LAYER_SHIFT } from '../base/limits';
import { type Settable, settable } from '../base/settable';
import { type Level, VISIBILITY_CHECKS, type Visibility } from './level';
import { type GridOwner, TileGrid } from './tile-grid';

export interface TileLayerLook extends Visibility {
  /** A CSS colour that multiplies its tiles'. */
  tint: string | null;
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
  /** Its tiles are painted shadows, which join the scenery's under the same cap. */
  shadow?: boolean;
  /** Its tiles paint over each other in this order of rows and columns, whatever their heights, as in a map editor. */
  authored?: 'right-down' | 'right-up' | 'left-down' | 'left-up';
}

const LOOK_CHECKS: Checks<TileLayerLook> = {
  ...VISIBILITY_CHECKS,
  tint: orNull(isColor),
  offset: pairOf(between(-MAX_LAYER_SHIFT, MAX_LAYER_SHIFT)),
  parallax: pairOf(between(-16, 16)),
};

export const TILE_LAYER_CHECKS: Checks<TileLayerOptions> = {
  ...LOOK_CHECKS,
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
const Look: new (values: TileLayerLook) => Omit<Settable<TileLayerLook>, 'set'> & TileLayerLook = settable(
  'tile layer',
  LOOK_CHECKS,
);

/** A grid of tiles on one level. Cells may be negative. */
export class TileLayer extends Look {
  readonly level!: Level;
  readonly detail!: boolean;
  /** What it was made with. */
  readonly options!: Readonly<TileLayerOptions>;
  /** @internal Its record in the kernels' memory; 0 once removed. */
  address = 0;
  /** @internal */
  grid!: TileGrid;
  readonly #owner: LayerOwner;

  /** @internal */
  constructor(
    owner: LayerOwner,
    readonly name: string,
  ) {
    super({} as TileLayerLook);
    this.#owner = owner;
  }

  /** @internal Puts it in the world, empty: when it is new, and when a save brings it back. */
  enter(level: Level, options: TileLayerOptions): this {
    const { visible = true, opacity = 1, tint = null, offset = [0, 0], parallax = [1, 1] } = options;
    Object.assign(this.values, { visible, opacity, tint, offset, parallax });
    this.address = this.#owner.stage.heap.allocate(LAYER_BYTES);
    this.grid = new TileGrid(this.#owner, level, options.shadow);
    return Object.assign(this, { level, options, detail: !!options.detail });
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
    if (this.#owner.stage.heap.kernels && !this.address) refuse(`The tile layer "${this.name}" has been removed.`);
    if (isCell(x) || isCell(y)) check(`${this.name}: a cell`, [x, y], pairOf(isCell));
  }
}

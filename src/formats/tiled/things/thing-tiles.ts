import { leadingFrame } from 'isorelief/plugin';
import type { LayerData, Point } from '../format/model';
import type { LayerContext } from '../plan';
import type { Relief } from '../relief';
import type { Terraces } from '../terraces';
import type { Kind, Look } from '../tile-look';
import { TilePlan } from '../tile-plan';
import { keyOf } from './cells';
import { idOf } from './evidence';
import type { TileImages } from './tile-images';

type Visit = (x: number, y: number, kind: Kind) => void;

/** What was found in a whole map before its layers are planned. */
export interface Survey {
  images: TileImages;
  /** The tiles that are parts of things, by `idOf`. */
  taken: Set<number>;
  /** The indices of the layers that are floors. */
  floors: Set<number>;
  terraces?: Terraces;
  /** The raised ground as it would be with no terraces. */
  unterraced: Relief;
}

/** A layer whose tiles may be parts of things, and may lie on several terraces. */
export class ThingTiles extends TilePlan {
  readonly #survey: Survey;
  readonly #index: number;
  /** By cell, the rows that a tile moves by besides `shift`. */
  readonly #extraRows = new Map<number, number>();
  /** The looks of stairs and of tiles on other terraces, by name. They differ from the plain ones in anchor or shape. */
  readonly #variants = new Map<string, Look>();
  readonly #ramps = new Set<Look>();

  constructor(layer: LayerData, context: LayerContext, survey: Survey) {
    // A layer's own shift takes no account of terraces, so the names of its plain art mean what they do without them.
    const own = survey.terraces ? { ...context, relief: survey.unterraced } : context;
    super(layer, own);
    own.relief = context.relief;
    this.#survey = survey;
    this.#index = context.map.layers.indexOf(layer);
  }

  override place(): this {
    return super.place(!!this.#survey.terraces);
  }

  override each(given: Visit, isToPlace = false): void {
    const visit = isToPlace ? this.#unlessTaken(given) : given;
    const { shift } = this;
    const onTerraces: typeof visit = (x, y, kind) => {
      const cell = this.shifted({ x: x - shift.x, y: y - shift.y });
      visit(cell.x, cell.y, kind);
    };
    super.each(this.#extraRows.size ? onTerraces : visit);
  }

  /** A tile that has become part of a thing is left out, unless it says something about its cell. */
  #unlessTaken(visit: Visit): Visit {
    const { taken, floors } = this.#survey;
    const { shift } = this;
    const canGo = (kind: Kind) => !Object.keys(leadingFrame(kind.art).options.properties ?? {}).length;
    const mute = new Set(taken.size && !floors.has(this.#index) ? this.kinds.filter(canGo) : []);
    const unlessTaken: typeof visit = (x, y, kind) => {
      if (!mute.has(kind) || !taken.has(idOf({ layer: this.#index, x: x - shift.x, y: y - shift.y })))
        visit(x, y, kind);
    };
    return mute.size ? unlessTaken : visit;
  }

  /** Nothing stands on a thing. */
  override raiseGround(): void {
    const { taken, terraces, unterraced } = this.#survey;
    const { relief, grid } = this.context;
    super.each((x, y, { top }) => {
      const own = { layer: this.#index, x: x - this.shift.x, y: y - this.shift.y };
      if (taken.size && taken.has(idOf(own))) return;
      const rows = terraces ? (this.#extraRows.get(keyOf(own.x, own.y)) ?? 0) : 0;
      relief.raise(x + rows, y + rows, top);
      if (terraces) unterraced.raise(x, y, top - rows * grid.tile[1]);
    });
  }

  override shifted({ x, y }: Point, sign = 1): Point {
    if (sign < 0) return this.#unshifted({ x, y });
    const rows = this.#extraRows.get(keyOf(x, y)) ?? 0;
    return super.shifted({ x: x + rows, y: y + rows });
  }

  #unshifted(cell: Point): Point {
    const { x, y } = super.shifted(cell, -1);
    const extraRows = this.#extraRows;
    const rows =
      [...new Set(extraRows.values())].find((each) => extraRows.get(keyOf(x - each, y - each)) === each) ?? 0;
    return { x: x - rows, y: y - rows };
  }

  protected override kindAt(x: number, y: number, given: Look, left: number): Kind {
    const look = this.#asStairs(x, y, given);
    const rows = this.#rowsOnTerraces(x, y, look);
    if (rows) this.#extraRows.set(keyOf(x, y), rows);
    const moved = rows ? this.#variantOf(look, `+${rows}`) : look;
    if (this.#ramps.has(look)) this.#ramps.add(moved);
    return super.kindAt(x, y, moved, left, undefined, this.drop + rows * this.context.grid.tile[1]);
  }

  /** Stairs between terraces start from the block at their foot. */
  protected override baseOf(x: number, y: number, look: Look, drop: number): number {
    const { z, relief } = this.context;
    if (z !== undefined || !this.#ramps.has(look)) return super.baseOf(x, y, look, drop);
    const cell = this.shifted({ x, y });
    return look.settings.rises === '-x' ? relief.topAt(cell.x + 1, cell.y) : relief.topAt(cell.x, cell.y + 1);
  }

  #rowsOnTerraces(x: number, y: number, look: Look): number {
    const { terraces } = this.#survey;
    const { z, grid } = this.context;
    if (!terraces || z !== undefined) return 0;
    if (this.#index === terraces.floor) return terraces.storeys.get(keyOf(x, y)) ?? 0;
    const stairs = this.#ramps.has(look) ? terraces.stairs.get(keyOf(x, y)) : undefined;
    return (stairs ? stairs.storey + 1 : this.rowsToFoot(x, y, look)) - this.drop / grid.tile[1];
  }

  /** The look as a ramp, if it is the stairs between two terraces. */
  #asStairs(x: number, y: number, look: Look): Look {
    const { terraces, images } = this.#survey;
    const stairs = terraces?.stairs.get(keyOf(x, y));
    if (!stairs || stairs.image !== images.of(look.cell)) return look;
    const { rises } = stairs;
    const settings = { shape: 'ramp', rises, height: this.context.grid.tile[1], ...look.settings } as const;
    const ramp = this.#variantOf({ ...look, shape: settings.shape, settings }, rises);
    this.#ramps.add(ramp);
    return ramp;
  }

  /** A save may name the plain tile too, so the art of each variant has a name of its own. */
  #variantOf(look: Look, suffix: string): Look {
    const name = look.posed.name + suffix;
    const variant = this.#variants.get(name) ?? { ...look, posed: { ...look.posed, name }, kinds: new Map() };
    this.#variants.set(name, variant);
    return variant;
  }
}

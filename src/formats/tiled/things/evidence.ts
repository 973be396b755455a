// Gathers what a map says about its tiles: which are ground, which lie over the player, and which cells are solid.
import { GROUND, lerp, MAX_ZONE_SIZE } from 'isorelief/plugin';
import type { LayerData, Point, Properties } from '../format/model';
import { outlineOf } from '../outline';
import type { Settings } from '../settings';
import { CellSet, keyOf, LayerCells } from './cells';
import type { ThingBase } from './joining';
import type { TileImage } from './tile-image';
import { type Reach, reachOf } from './tile-images';

/** How many of a tile's uses are in solid cells that a walker can get near, and how many in open ones. */
export interface Use {
  solid: number;
  open: number;
}

/** One of a layer's distinct tiles. */
export interface Entry {
  image: TileImage;
  settings: Settings & Properties;
  use: Use;
  /** Its layer's index in the map. */
  layer: number;
  isFloor: boolean;
  isOverhead: boolean;
  /** Its layer's name says that it stands. */
  isNamedTall: boolean;
  /** Its layer's name says that it lies flat. */
  isNamedFlat: boolean;
}

/** A tile in one cell of the world. */
export interface Piece extends Omit<Entry, 'isNamedFlat'>, Point {
  /** It is at the foot of a building, and a walker may stand in it, as in a doorway. */
  isDoorway: boolean;
}

/** A tile layer that is drawn as it is, on the ground level, so that its tiles can be drawn with another's. */
export interface PlainLayer {
  index: number;
  cells: LayerCells;
  entries: Entry[];
  /** How far its pictures reach from their cells' centres. */
  reach: Reach;
  isFloor: boolean;
}

const OVERHEAD_NAME =
  /above|^over(?!lay|world)|overhead|foreground|canopy|roof|(^|[^a-z])(top|front|upper)s?($|[^a-z])/i;
const FLAT_NAME = /floor|path|road|water|terrain|decal|shadow|carpet|grass|dirt/i;
const TALL_NAME = /tree|wall|building|house|fence/i;
/** A visible collision layer with more distinct tiles than this holds art, and not markers. */
const MOST_MARKERS = 6;
/** A solid cell farther than this from an open one may only be out of bounds. */
const NEAR_CELLS = 2;
const LEAST_SOLID_SHARE = 0.01;

export class Evidence {
  readonly layers: PlainLayer[] = [];
  readonly solid = new CellSet();
  /** Enough cells are solid for the others to be open on purpose. */
  readonly hasCollision: boolean = false;
  /** The cells on both sides of a line that blocks. They are neither solid nor open. */
  readonly #lined = new CellSet();
  readonly #base: ThingBase;
  readonly #uses = new Map<TileImage, Use>();

  constructor(base: ThingBase) {
    this.#base = base;
    for (const [index, layer] of base.map.layers.entries()) if (this.#isPlain(layer)) this.#addLayer(layer, index);
    if (base.grid.projection !== 'topdown') return;
    for (const layer of base.map.layers) this.#markSolid(layer);
    const { left, top, right, bottom } = base.grid.bounds();
    const cells = ((right - left) * (bottom - top)) / base.grid.tile[0] / base.grid.tile[1];
    this.hasCollision = this.solid.size > LEAST_SOLID_SHARE * cells;
    if (this.solid.size) this.#countUses();
  }

  /** The tile that a layer has in a cell of the world. */
  pieceAt({ cells, entries }: PlainLayer, x: number, y: number): Piece | undefined {
    const entry = entries[cells.at(x, y)];
    return entry && pieceOf(entry, x, y);
  }

  /** Every use of the tiles that pass a test. */
  pieces(isWanted: (entry: Entry) => boolean): Piece[] {
    const pieces: Piece[] = [];
    for (const { cells, entries } of this.layers) {
      cells.each(entries.map(isWanted), (x, y, index) => pieces.push(pieceOf(entries[index], x, y)));
    }
    return pieces;
  }

  #isPlain(layer: LayerData): boolean {
    const { grid, settings } = this.#base;
    const own = settings.read(layer);
    const { visible, opacity, offset, parallax, tint, palette } = layer;
    if (!palette.length || !visible || opacity < 1 || tint.some((share) => share < 1)) return false;
    if (offset.x || offset.y || parallax.x !== 1 || parallax.y !== 1 || layer.mode) return false;
    if (own.z || (own.level ?? GROUND) !== GROUND) return false;
    const mayBeMarkers = grid.projection !== 'topdown' || (palette.length <= MOST_MARKERS && !own.collision);
    return !(mayBeMarkers && settings.isCollisionLayer(layer));
  }

  #addLayer(layer: LayerData, index: number): void {
    const { map, grid, images, settings } = this.#base;
    const tiles = layer.palette.map((cell) => images.of(cell));
    const cells = new LayerCells(layer, grid);
    let [filled, opaque, all] = [0, 0, 0];
    const isOpaque = [false, ...tiles.map(({ area, isTall }) => area > 0.95 && !isTall)];
    for (const chunk of cells.chunks) {
      all += chunk.tiles.length;
      // A sample of a large layer is enough.
      const step = 1 + 2 * (chunk.tiles.length >> 15);
      for (let i = 0; i < chunk.tiles.length; i += step) {
        if (chunk.tiles[i]) filled += step;
        if (isOpaque[chunk.tiles[i]]) opaque += step;
      }
    }
    const isLowest = !map.layers.slice(0, index).some(({ visible, palette }) => visible && palette.length);
    const isOverhead = !isLowest && OVERHEAD_NAME.test(layer.name);
    const isFloor =
      grid.projection === 'topdown' ? opaque > (isLowest ? 0.7 * filled : 0.6 * all) && !isOverhead : isLowest;
    const isNamedTall = TALL_NAME.test(layer.name);
    const isNamedFlat = !isOverhead && !isNamedTall && FLAT_NAME.test(layer.name);
    const shared = { layer: index, isFloor, isOverhead, isNamedTall, isNamedFlat };
    const entries = tiles.map((image) => {
      const { tile } = image.cell;
      const use = this.#uses.get(image) ?? { solid: 0, open: 0 };
      this.#uses.set(image, use);
      return { ...shared, image, use, settings: settings.read(layer, tile.tileset, tile) };
    });
    this.layers.push({ index, cells, entries, reach: reachOf(tiles), isFloor });
  }

  #markSolid(layer: LayerData): void {
    const { grid, settings } = this.#base;
    const isCollision = settings.isCollisionLayer(layer);
    const blocks = layer.palette.map(({ tile }) => {
      const { blocking, solid } = settings.read(layer, tile.tileset, tile);
      return blocking ?? (isCollision || !!solid || tile.shapes.length > 0);
    });
    new LayerCells(layer, grid).each(blocks, (x, y) => this.solid.add(x, y));
    const { left, top, right, bottom } = grid.bounds();
    const [first, last] = [grid.screenToWorld(left, top), grid.screenToWorld(right, bottom)];
    for (const object of layer.objects) {
      if (!(settings.read(layer, object).blocking ?? isCollision)) continue;
      const position = grid.objectToScreen(object.x, object.y);
      const corners = outlineOf(object, grid).map(({ x, y }) =>
        grid.screenToWorld(x + position.x + layer.offset.x, y + position.y + layer.offset.y),
      );
      if (object.kind === 'polyline') eachCellAlong(corners, (x, y) => this.#lined.add(x, y));
      else eachCellInside(corners, first, last, (x, y) => this.solid.add(x, y));
    }
  }

  /** Tiles that others hide, or that lie over the player, say nothing about where he may walk. */
  #countUses(): void {
    const { solid } = this;
    const { left, top, right, bottom } = this.#base.grid.bounds();
    const [first, end] = [this.#base.grid.screenToWorld(left, top), this.#base.grid.screenToWorld(right, bottom)];
    const isOpen = (x: number, y: number) => x >= first.x && x < end.x && y >= first.y && y < end.y && !solid.has(x, y);
    const isNearOpen = (x: number, y: number) => {
      for (let step = 1; step <= NEAR_CELLS; step++)
        if (isOpen(x + step, y) || isOpen(x - step, y) || isOpen(x, y + step) || isOpen(x, y - step)) return true;
      return false;
    };
    const hidden = new CellSet();
    for (const { cells, entries } of [...this.layers].reverse()) {
      cells.each(
        entries.map(() => true),
        (x, y, index) => {
          const { use, image, isOverhead, isFloor } = entries[index];
          if (solid.has(x, y)) use.solid += +isNearOpen(x, y);
          else if (this.hasCollision && !isOverhead && !hidden.has(x, y) && !this.#lined.has(x, y)) use.open++;
          if (!isFloor && image.area > 0.9) hidden.add(x, y);
        },
      );
    }
  }
}

/** Written out, as a spread takes several times as long. */
function pieceOf(
  { image, settings, use, layer, isFloor, isOverhead, isNamedTall }: Entry,
  x: number,
  y: number,
): Piece {
  return { image, settings, use, layer, isFloor, isOverhead, isNamedTall, x, y, isDoorway: false };
}

/** Tells a tile in one cell of one layer from all others. */
export function idOf({ layer, x, y }: Pick<Piece, 'layer' | 'x' | 'y'>): number {
  return keyOf(x, y) * 4096 + layer;
}

/** Visits the cells that a line passes through or runs beside. */
function eachCellAlong(line: Point[], visit: (x: number, y: number) => void): void {
  for (const [index, to] of line.slice(1).entries()) {
    const from = line[index];
    const steps = Math.min(Math.ceil(2 * Math.hypot(to.x - from.x, to.y - from.y)), 4 * MAX_ZONE_SIZE);
    for (let step = 0; step <= steps; step++) {
      const [x, y] = [lerp(from.x, to.x, step / steps), lerp(from.y, to.y, step / steps)];
      for (const side of [-0.25, 0.25]) visit(Math.floor(x + side), Math.floor(y + side));
    }
  }
}

/** Visits the cells between two corners whose centres are inside a polygon. */
function eachCellInside(polygon: Point[], first: Point, end: Point, visit: (x: number, y: number) => void): void {
  const top = polygon.reduce((least, { y }) => Math.min(least, y), Infinity);
  const bottom = polygon.reduce((most, { y }) => Math.max(most, y), -Infinity);
  for (let y = Math.round(Math.max(top, first.y)); y < Math.round(Math.min(bottom, end.y)); y++) {
    const crossings = polygon
      .flatMap((a, index) => {
        const b = polygon[(index + 1) % polygon.length];
        return a.y <= y + 0.5 === b.y <= y + 0.5 ? [] : a.x + ((y + 0.5 - a.y) * (b.x - a.x)) / (b.y - a.y);
      })
      .sort((a, b) => a - b);
    for (let i = 0; i < crossings.length; i += 2) {
      const last = Math.round(Math.min(crossings[i + 1], end.x));
      for (let x = Math.round(Math.max(crossings[i], first.x)); x < last; x++) visit(x, y);
    }
  }
}

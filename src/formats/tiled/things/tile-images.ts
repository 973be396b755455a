import type { Art, Clip } from 'isorelief';
import type { Cell, Point, Tileset } from '../format/model';
import type { Grid } from '../grid';
import type { Posed } from '../map-art';
import type { MapBase } from '../plan';
import { poseInCell } from '../tile-look';
import { keyOfPair, TileImage } from './tile-image';

/** A picture, and the screen pixel of its cell's centre. */
export interface Stamp extends Point {
  image: TileImage;
}

/** A map's tiles as its tile layers draw them. Each is baked once. */
export class TileImages {
  readonly #base: MapBase;
  readonly #known = new Map<Tileset, Map<number, { posed: Posed; image?: TileImage }>>();
  readonly #overlaps = new Map<TileImage, Map<number, number>>();
  readonly #cells = new Map<Art | Clip, Cell>();
  #count = 0;

  constructor(base: MapBase) {
    this.#base = base;
  }

  /** Its frames and shapes, placed from its cell's centre. The caller may move them. */
  posed(cell: Cell): Posed {
    const { frames, shapes, ...rest } = this.#entryOf(cell).posed;
    const copy = <T extends Point>(point: T): T => ({ ...point });
    return {
      ...rest,
      frames: frames.map(copy),
      shapes: shapes.map(({ kind, points }) => ({ kind, points: points.map(copy) })),
    };
  }

  of(cell: Cell): TileImage {
    const entry = this.#entryOf(cell);
    entry.image ??= new TileImage(this.#count++, cell, entry.posed, this.#base.grid);
    return entry.image;
  }

  /** Notes which tile a layer's art shows. */
  remember(art: Art | Clip, cell: Cell): void {
    this.#cells.set(art, cell);
  }

  ofArt(art: Art | Clip | null): TileImage | undefined {
    const cell = art && this.#cells.get(art);
    return cell ? this.of(cell) : undefined;
  }

  /** The pixels that both draw on. */
  overlap(a: Stamp, b: Stamp): number {
    const dx = b.x - a.x;
    const dy = b.y - a.y;
    const first = a.image.reach;
    const second = b.image.reach;
    const left = Math.max(first.left, second.left + dx);
    const top = Math.max(first.top, second.top + dy);
    const right = Math.min(first.right, second.right + dx);
    const bottom = Math.min(first.bottom, second.bottom + dy);
    if (left >= right || top >= bottom) return 0;
    const known = this.#overlaps.get(a.image) ?? new Map<number, number>();
    const key = keyOfPair(b.image, dx, dy);
    let count = known.get(key);
    if (count !== undefined) return count;
    count = 0;
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++)
        if (a.image.colorAt(x, y) >>> 24 && b.image.colorAt(x - dx, y - dy) >>> 24) count++;
    }
    this.#overlaps.set(a.image, known.set(key, count));
    return count;
  }

  #entryOf(cell: Cell): { posed: Posed; image?: TileImage } {
    const { tileset, id } = cell.tile;
    const entries = this.#known.get(tileset) ?? new Map();
    this.#known.set(tileset, entries);
    const key = 16 * id + cell.flips;
    if (!entries.has(key)) entries.set(key, { posed: poseInCell(cell, this.#base) });
    return entries.get(key);
  }
}

/** The screen pixel of a cell's centre. */
export function centreOf(grid: Grid, x: number, y: number): Point {
  const centre = grid.worldToScreen(x + 0.5, y + 0.5);
  return { x: Math.round(centre.x), y: Math.round(centre.y) };
}

/** Visits each cell from which a picture within `reach` of its centre could overlap the stamp. */
export function eachCellNear(grid: Grid, stamp: Stamp, reach: Reach, visit: (x: number, y: number) => void): void {
  const own = stamp.image.reach;
  const left = stamp.x + own.left - reach.right + 0.5;
  const right = stamp.x + own.right - reach.left - 1;
  const top = stamp.y + own.top - reach.bottom + 0.5;
  const bottom = stamp.y + own.bottom - reach.top - 1;
  // In both projections, these corners have the least and greatest x, and then y.
  const firstX = Math.ceil(grid.screenToWorld(left, top).x - 0.5);
  const lastX = grid.screenToWorld(right, bottom).x - 0.5;
  const lastY = grid.screenToWorld(left, bottom).y - 0.5;
  for (let y = Math.ceil(grid.screenToWorld(right, top).y - 0.5); y <= lastY; y++) {
    for (let x = firstX; x <= lastX; x++) visit(x, y);
  }
}

export type Reach = TileImage['bounds'];

/** The rectangle that holds all these pictures, from a cell's centre. */
export function reachOf(images: TileImage[]): Reach {
  const reach = { left: 0, top: 0, right: 0, bottom: 0 };
  for (const { left, top, right, bottom } of images.map((image) => image.reach)) {
    reach.left = Math.min(reach.left, left);
    reach.top = Math.min(reach.top, top);
    reach.right = Math.max(reach.right, right);
    reach.bottom = Math.max(reach.bottom, bottom);
  }
  return reach;
}

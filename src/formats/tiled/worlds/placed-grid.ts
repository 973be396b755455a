import type { MapData, Point } from '../format/model';
import { Grid } from '../grid';

/** The grid of a map that a .world file places. */
export class PlacedGrid extends Grid {
  /** How far from its place the map had to be put, for its cells to lie on the world's, px. */
  readonly misfit: Point;
  /** The world's cell for Tiled's cell (0, 0). */
  readonly #first: Point;
  readonly #isIsometric: boolean;

  /** `place` is where the file has the corner of Tiled's view of the map, px. */
  constructor(map: MapData, place: Point) {
    super(map);
    const wanted = { x: place.x + this.origin.x, y: place.y + this.origin.y };
    const cell = this.screenToWorld(wanted.x, wanted.y);
    // Maps that fit together may all lie halfway between cells, and must then all round the same way.
    this.#first = { x: Math.floor(cell.x + 0.501), y: Math.floor(cell.y + 0.501) };
    this.#isIsometric = map.orientation === 'isometric';
    const { x, y } = this.worldToScreen(this.#first.x, this.#first.y);
    this.misfit = { x: x - wanted.x, y: y - wanted.y };
    this.origin = { x: this.origin.x - x, y: this.origin.y - y };
  }

  override cellToWorld(column: number, row: number): Point {
    const { x, y } = super.cellToWorld(column, row);
    return { x: x + this.#first.x, y: y + this.#first.y };
  }

  override worldToCell(x: number, y: number): Point {
    return super.worldToCell(x - this.#first.x, y - this.#first.y);
  }

  override objectToScreen(x: number, y: number): Point {
    const own = super.objectToScreen(x, y);
    const first = this.worldToScreen(this.#first.x, this.#first.y);
    // In other orientations, `origin` has moved it already.
    return this.#isIsometric ? { x: own.x + first.x, y: own.y + first.y } : own;
  }
}

import { type Bounds, Projection } from 'isorelief/plugin';
import type { MapData, Point } from './format/model';

/**
 * How a map's cells and pixels lie in the world. Tiled's cell (0, 0) is the world's in every orientation.
 *
 * The centres of staggered and hexagonal cells form a lattice of diamonds, so those maps become isometric worlds with
 * one cell for each of Tiled's. Painting order, collision and paths then need to know nothing of staggering.
 */
export class Grid {
  readonly projection: 'isometric' | 'topdown';
  readonly tile: [number, number];
  /** From a cell's centre to the bottom left corner of its tile. */
  readonly corner: Point;
  /** Where the world's origin is in Tiled's view of the map. */
  origin: Point;
  readonly #map: MapData;
  readonly #view: Projection;
  readonly #isStaggered: boolean;
  /** The bounding box of one of Tiled's cells, px. */
  readonly #cellSize: Point;
  /** 1 if the even rows or columns are the shifted ones. */
  readonly #even: number;

  constructor(map: MapData) {
    const { orientation, hexSide, staggerAxis } = map;
    let { tileWidth: width, tileHeight: height } = map;
    this.#map = map;
    this.#isStaggered = orientation === 'staggered' || orientation === 'hexagonal';
    this.#even = map.staggerIndex === 'even' ? 1 : 0;
    this.projection = orientation === 'orthogonal' ? 'topdown' : 'isometric';
    this.tile = [width, height];
    this.origin = { x: orientation === 'isometric' ? (map.height * width) >> 1 : 0, y: 0 };
    if (this.#isStaggered) {
      const alongX = staggerAxis === 'x' ? 1 : 0;
      // Tiled rounds the slanted part of each side down to whole pixels.
      const [sideX, sideY] = [hexSide * alongX, hexSide * (1 - alongX)];
      width -= (width - sideX) & 1;
      height -= (height - sideY) & 1;
      const stepX = (width + sideX) / 2;
      const stepY = (height + sideY) / 2;
      this.tile = [2 * stepX, 2 * stepY];
      this.origin = {
        x: (width >> 1) + stepX * this.#even * (1 - alongX),
        y: (height >> 1) + stepY * (this.#even * alongX - 1),
      };
    }
    this.#view = new Projection(this.projection === 'isometric', ...this.tile);
    this.#cellSize = { x: width, y: height };
    this.corner = this.#isStaggered
      ? { x: -(width >> 1), y: height - (height >> 1) }
      : { x: -width / 2, y: height / 2 };
  }

  /** The world's cell for Tiled's. */
  cellToWorld(column: number, row: number): Point {
    if (!this.#isStaggered) return { x: column, y: row };
    const alongX = this.#map.staggerAxis === 'x';
    const across = alongX ? column : 2 * column + this.#shift(row);
    const down = alongX ? 2 * row + this.#shift(column) : row;
    return { x: (down + across) / 2, y: (down - across) / 2 };
  }

  /** Tiled's cell for the world's. */
  worldToCell(x: number, y: number): Point {
    if (!this.#isStaggered) return { x, y };
    const across = x - y;
    const down = x + y;
    return this.#map.staggerAxis === 'x'
      ? { x: across, y: (down - this.#shift(across)) / 2 }
      : { x: (across - this.#shift(down)) / 2, y: down };
  }

  worldToScreen(x: number, y: number): Point {
    return { x: this.#view.toPixelX(x, y), y: this.#view.toPixelY(x, y) };
  }

  screenToWorld(screenX: number, screenY: number): Point {
    return { x: this.#view.toTileX(screenX, screenY), y: this.#view.toTileY(screenX, screenY) };
  }

  /** Objects of an isometric map are placed along its axes, in units of a tile's height; all others in plain pixels. */
  objectToScreen(x: number, y: number): Point {
    const { orientation, tileHeight } = this.#map;
    return orientation === 'isometric'
      ? this.worldToScreen(x / tileHeight, y / tileHeight)
      : { x: x - this.origin.x, y: y - this.origin.y };
  }

  cellToScreen(column: number, row: number): Point {
    const { x, y } = this.cellToWorld(column, row);
    return this.worldToScreen(x + 0.5, y + 0.5);
  }

  /** What the map's cells cover, in screen pixels from the world's origin. For an infinite map, that is its chunks. */
  bounds(): Bounds {
    const { infinite, layers, width, height } = this.#map;
    const chunks = infinite ? layers.flatMap((layer) => layer.chunks) : [];
    let [firstX, firstY, endX, endY] = chunks.length
      ? [Infinity, Infinity, -Infinity, -Infinity]
      : [0, 0, width, height];
    for (const chunk of chunks) {
      firstX = Math.min(firstX, chunk.x);
      firstY = Math.min(firstY, chunk.y);
      endX = Math.max(endX, chunk.x + chunk.width);
      endY = Math.max(endY, chunk.y + chunk.height);
    }
    // Of two staggered lines, either may reach further.
    const ends = (first: number, end: number) =>
      [first, first + 1, end - 2, end - 1].map((i) => Math.max(first, Math.min(i, end - 1)));
    const centres = ends(firstX, endX).flatMap((x) => ends(firstY, endY).map((y) => this.cellToScreen(x, y)));
    const xs = centres.map(({ x }) => x);
    const ys = centres.map(({ y }) => y);
    const { x: left, y: bottom } = this.corner;
    return {
      left: Math.min(...xs) + left,
      top: Math.min(...ys) + bottom - this.#cellSize.y,
      right: Math.max(...xs) + left + this.#cellSize.x,
      bottom: Math.max(...ys) + bottom,
    };
  }

  /** Half steps by which a staggered line lies beyond line 0. */
  #shift(line: number): number {
    return ((line & 1) ^ this.#even) - this.#even;
  }
}

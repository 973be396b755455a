import { check, isHeight } from 'isorelief/plugin';
import type { Cell, LayerData, Point } from './format/model';
import { quantile } from './inferred-shape';
import type { LayerContext } from './plan';
import { ROW } from './things/cells';
import { isBillboard, type Kind, kindOf, type Look, lookOf } from './tile-look';

/** Enough tiles to tell how high a layer stands. */
const VOTERS = 200;
/** A layer that is offset by more than this, px, has been moved and not raised. */
const HIGHEST_OFFSET = 1024;

/** The cell, height and art of every tile of a layer, such that each keeps its place in Tiled's picture. */
export class TilePlan {
  /** From a tile's cell in Tiled to its cell in the world. Authors stack a layer by painting it further up the screen. */
  readonly shift: Point;
  /** The layer's pixel offset in the world. */
  readonly offset: [number, number];
  readonly kinds: Kind[] = [];
  protected readonly looks: Look[];
  /** The part of the layer's offset that is read as height, px. */
  readonly #offsetY: number;
  /** `shift` on the screen, px: whole rows, and the same for all tiles, so that they keep their order and share no cell. */
  protected readonly drop: number;
  /** A block must be centred on its anchor, and in many tilesets it is this far from the centre of its cell, px. */
  readonly #nudge: number;
  /** Each tile's kind in the order of `eachTile`, unless its look alone decides. */
  #byTile?: Kind[];

  constructor(
    protected readonly layer: LayerData,
    protected readonly context: LayerContext,
  ) {
    const { grid, z } = context;
    const [, tileHeight] = grid.tile;
    this.#offsetY = context.isScenery || Math.abs(layer.offset.y) > HIGHEST_OFFSET ? 0 : Math.round(layer.offset.y);
    this.looks = layer.palette.map((cell) => lookOf(cell, layer, this.#offsetY, context));
    this.drop = tileHeight * (z === undefined ? this.#voteOnRows() : Math.round((z + this.#offsetY) / tileHeight));
    const blocks = this.looks.filter(({ inferred }) => inferred.shape === 'box');
    this.#nudge = Math.round(quantile(blocks.map(({ inferred }) => inferred.foot.x)) || 0);
    this.shift = grid.screenToWorld(0, this.drop);
    this.offset = [Math.round(layer.offset.x) + this.#nudge, Math.round(layer.offset.y) - this.#offsetY];
  }

  /** Makes the art of its tiles. `differsByCell` says that two uses of one tile may need different art. */
  place(differsByCell = false): this {
    const { map, grid, relief } = this.context;
    const [tileWidth] = grid.tile;
    // With an odd width every other column falls between pixels. Tiled then rounds left, unless tiles exceed that width.
    const roundsLeft =
      map.orientation === 'isometric' &&
      tileWidth % 2 > 0 &&
      this.layer.palette.every(({ tile }) => Math.max(tile.width, tile.height) <= tileWidth);
    if (relief.isFlat && !roundsLeft && !differsByCell) {
      for (const look of this.looks) this.kindAt(0, 0, look, 0);
      return this;
    }
    const byTile: Kind[] = [];
    this.eachTile((x, y, index) => byTile.push(this.kindAt(x, y, this.looks[index], roundsLeft ? (x - y) & 1 : 0)));
    this.#byTile = byTile;
    return this;
  }

  /** Visits each tile, with its cell in the world. `isToPlace` asks only for those that the layer is to start with. */
  each(visit: (x: number, y: number, kind: Kind) => void, _isToPlace?: boolean): void {
    const { kinds, shift } = this;
    const byTile = this.#byTile;
    let count = 0;
    this.eachTile((x, y, index) => visit(x + shift.x, y + shift.y, byTile ? byTile[count++] : kinds[index]));
  }

  /** Adds the tops of its tiles to the ground that later layers stand on. */
  raiseGround(): void {
    this.each((x, y, { top }) => this.context.relief.raise(x, y, top));
  }

  /** The world's cell for the tile that is drawn in this one or, with a `sign` of -1, the reverse. */
  shifted({ x, y }: Point, sign = 1): Point {
    return { x: x + sign * this.shift.x, y: y + sign * this.shift.y };
  }

  /** The art that any tile would have in this layer. `isOdd` tells whether its anchor is at an odd pixel. */
  artOf(cell: Cell, z: number, isOdd: boolean, thingFoot?: number): Kind['art'] {
    const look = lookOf(cell, this.layer, this.#offsetY, this.context);
    const anchor = { x: this.#nudge + ((+isOdd - this.#nudge) & 1), y: this.drop - z };
    return kindOf(look, anchor, z, thingFoot, this.context).art;
  }

  /** Visits each tile, with its cell before `shift` and its index in the palette. */
  protected eachTile(visit: (x: number, y: number, index: number) => void): void {
    const { grid } = this.context;
    for (const { x, y, width, height, tiles } of this.layer.chunks) {
      for (let row = 0, i = 0; row < height; row++) {
        for (let column = 0; column < width; column++, i++) {
          if (!tiles[i]) continue;
          const cell = grid.cellToWorld(x + column, y + row);
          visit(cell.x, cell.y, tiles[i] - 1);
        }
      }
    }
  }

  /** The rows that most tiles must move by, for their feet to be in the cells whose tops they show on. */
  #voteOnRows(): number {
    if (this.context.relief.isFlat) return 0;
    const votes: number[] = [];
    let stride = 1;
    let count = 0;
    this.eachTile((x, y, index) => {
      const look = this.looks[index];
      if (!look.inferred.span || count++ % stride) return;
      // The more there are, the more are skipped.
      if (votes.length % VOTERS === VOTERS - 1) stride *= 4;
      votes.push(this.rowsToFoot(x, y, look));
    });
    return quantile(votes) || 0;
  }

  protected rowsToFoot(x: number, y: number, look: Look): number {
    const z = this.#seenAtFoot(x, y, look);
    // A billboard's foot is its nearest point, and not its middle.
    return z && Math.round((z + look.inferred.foot.y) / this.context.grid.tile[1] - (isBillboard(look) ? 0.25 : 0));
  }

  #seenAtFoot(x: number, y: number, { inferred: { foot } }: Look): number {
    const centre = this.context.grid.worldToScreen(x + 0.5, y + 0.5);
    return this.context.relief.seenAt({ x: centre.x + foot.x + this.layer.offset.x, y: centre.y + foot.y });
  }

  /** The height of a tile's base. */
  protected baseOf(x: number, y: number, look: Look, drop: number): number {
    const { z, relief, grid } = this.context;
    if (z !== undefined) return z;
    if (isBillboard(look)) return relief.isFlat ? Math.max(0, -this.#offsetY) : this.#seenAtFoot(x, y, look);
    const cell = this.shifted({ x, y });
    const inCell = Math.max(0, Math.round(drop - look.inferred.foot.y));
    const under = relief.topAt(cell.x, cell.y);
    return Math.abs(inCell - under) <= grid.tile[1] / 2 ? under : inCell;
  }

  /** `left` is 1 for a tile that is drawn a pixel further left. */
  protected kindAt(x: number, y: number, look: Look, left: number, thingFoot?: number, drop = this.drop): Kind {
    const z = this.baseOf(x, y, look, drop);
    const key = 2 * (thingFoot === undefined ? z : z + (thingFoot + 0.5) * ROW) + left;
    let kind = look.kinds.get(key);
    if (!kind) {
      check("a tile's height", z, isHeight);
      kind = kindOf(look, { x: this.#nudge + left, y: drop - z }, z, thingFoot, this.context);
      look.kinds.set(key, kind);
      this.kinds.push(kind);
    }
    return kind;
  }
}

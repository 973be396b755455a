import { check, isHeight } from 'isorelief/plugin';
import type { Cell, LayerData, Point } from './format/model';
import { quantile } from './inferred-shape';
import type { LayerContext } from './plan';
import { findFeet, type Part, ROW } from './things';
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
  readonly #layer: LayerData;
  readonly #context: LayerContext;
  readonly #looks: Look[];
  /** The part of the layer's offset that is read as height, px. */
  readonly #offsetY: number;
  /** `shift` on the screen, px: whole rows, and the same for all tiles, so that they keep their order and share no cell. */
  readonly #drop: number;
  /** A block must be centred on its anchor, and in many tilesets it is this far from the centre of its cell, px. */
  readonly #nudge: number;
  /** Each tile's kind in the order of `#eachTile`, unless its look alone decides. */
  readonly #byTile?: Kind[];

  constructor(layer: LayerData, context: LayerContext) {
    const { grid, relief, z } = context;
    const [tileWidth, tileHeight] = grid.tile;
    this.#layer = layer;
    this.#context = context;
    this.#offsetY = context.isScenery || Math.abs(layer.offset.y) > HIGHEST_OFFSET ? 0 : Math.round(layer.offset.y);
    this.#looks = layer.palette.map((cell) => lookOf(cell, layer, this.#offsetY, context));
    this.#drop = tileHeight * (z === undefined ? this.#voteOnRows() : Math.round((z + this.#offsetY) / tileHeight));
    const blocks = this.#looks.filter(({ inferred }) => inferred.shape === 'box');
    this.#nudge = Math.round(quantile(blocks.map(({ inferred }) => inferred.foot.x)) || 0);
    this.shift = grid.screenToWorld(0, this.#drop);
    this.offset = [Math.round(layer.offset.x) + this.#nudge, Math.round(layer.offset.y) - this.#offsetY];

    // With an odd width every other column falls between pixels. Tiled then rounds left, unless tiles exceed that width.
    const roundsLeft =
      context.map.orientation === 'isometric' &&
      tileWidth % 2 > 0 &&
      layer.palette.every(({ tile }) => Math.max(tile.width, tile.height) <= tileWidth);
    const feet = this.#findThings();
    if (relief.isFlat && !feet.size && !roundsLeft) {
      for (const look of this.#looks) this.#kindOf(look, this.#baseOf(0, 0, look), 0);
      return;
    }
    const byTile: Kind[] = [];
    this.#eachTile((x, y, index) => {
      const look = this.#looks[index];
      byTile.push(this.#kindOf(look, this.#baseOf(x, y, look), roundsLeft ? (x - y) & 1 : 0, feet.get(y * ROW + x)));
    });
    this.#byTile = byTile;
  }

  /** Visits each tile, with its cell in the world. */
  each(visit: (x: number, y: number, kind: Kind) => void): void {
    const { kinds, shift } = this;
    const byTile = this.#byTile;
    let count = 0;
    this.#eachTile((x, y, index) => visit(x + shift.x, y + shift.y, byTile ? byTile[count++] : kinds[index]));
  }

  /** The art that any tile would have in this layer. `isOdd` tells whether its anchor is at an odd pixel. */
  artOf(cell: Cell, z: number, isOdd: boolean, thingFoot?: number): Kind['art'] {
    const look = lookOf(cell, this.#layer, this.#offsetY, this.#context);
    const anchor = { x: this.#nudge + ((+isOdd - this.#nudge) & 1), y: this.#drop - z };
    return kindOf(look, anchor, z, thingFoot, this.#context).art;
  }

  /** Visits each tile, with its cell before `shift` and its index in the palette. */
  #eachTile(visit: (x: number, y: number, index: number) => void): void {
    const { grid } = this.#context;
    for (const { x, y, width, height, tiles } of this.#layer.chunks) {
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
    const { relief, grid } = this.#context;
    if (relief.isFlat) return 0;
    const votes: number[] = [];
    let stride = 1;
    let count = 0;
    this.#eachTile((x, y, index) => {
      const look = this.#looks[index];
      if (!look.inferred.span || count++ % stride) return;
      // The more there are, the more are skipped.
      if (votes.length % VOTERS === VOTERS - 1) stride *= 4;
      const z = this.#seenAtFoot(x, y, look);
      // A billboard's foot is its nearest point, and not its middle.
      votes.push(z && Math.round((z + look.inferred.foot.y) / grid.tile[1] - (isBillboard(look) ? 0.25 : 0)));
    });
    return quantile(votes) || 0;
  }

  #seenAtFoot(x: number, y: number, { inferred: { foot } }: Look): number {
    const centre = this.#context.grid.worldToScreen(x + 0.5, y + 0.5);
    return this.#context.relief.seenAt({ x: centre.x + foot.x + this.#layer.offset.x, y: centre.y + foot.y });
  }

  /** The height of a tile's base. */
  #baseOf(x: number, y: number, look: Look): number {
    const { z, relief, grid } = this.#context;
    if (z !== undefined) return z;
    if (isBillboard(look)) return relief.isFlat ? Math.max(0, -this.#offsetY) : this.#seenAtFoot(x, y, look);
    const inCell = Math.max(0, Math.round(this.#drop - look.inferred.foot.y));
    const under = relief.topAt(x + this.shift.x, y + this.shift.y);
    return Math.abs(inCell - under) <= grid.tile[1] / 2 ? under : inCell;
  }

  #findThings(): Map<number, number> {
    const parts = new Map<number, Part>();
    const isPart = this.#looks.map(({ edges }) => edges.some(Boolean));
    if (isPart.includes(true))
      this.#eachTile((x, y, index) => isPart[index] && parts.set(y * ROW + x, this.#looks[index]));
    return findFeet(parts, this.#context.grid.tile[1]);
  }

  #kindOf(look: Look, z: number, left: number, thingFoot?: number): Kind {
    const key = 2 * (thingFoot === undefined ? z : z + (thingFoot + 0.5) * ROW) + left;
    let kind = look.kinds.get(key);
    if (!kind) {
      check("a tile's height", z, isHeight);
      kind = kindOf(look, { x: this.#nudge + left, y: this.#drop - z }, z, thingFoot, this.#context);
      look.kinds.set(key, kind);
      this.kinds.push(kind);
    }
    return kind;
  }
}

// Measures a group of pieces in a top-down map: its outline, its colours, and what the author says about it.

import { Appearance } from './appearance';
import { keyOf, ROW } from './cells';
import type { Piece } from './evidence';
import type { TileImage } from './tile-image';

/** Whether the author lets walkers into a group's lowest cells. */
export type Footing = 'solid' | 'open' | 'unknown';

export class Group {
  /** How much of each cell it covers, from 0 to 1. */
  readonly cover = new Map<number, number>();
  /** The highest and lowest cell of each column. */
  readonly columns = new Map<number, [top: number, bottom: number]>();
  /** Its cells. Right and bottom are the last ones. */
  readonly left: number = Infinity;
  readonly top: number = Infinity;
  readonly right: number = -Infinity;
  readonly bottom: number = -Infinity;
  /** Solid pixels, in cells. */
  readonly area: number = 0;
  /** Somewhere it all but fills a square of four cells. */
  readonly isThick: boolean;
  readonly isTall: boolean;
  /** The share of its pieces that are on layers over the player. */
  readonly overhead: number;
  /** The share of its pieces that repeat another's tile. */
  readonly repeats: number;
  /** Every piece is a tall tile, which stands on its own foot. */
  readonly isAllTall: boolean;
  /** A fair share of its pieces are tall or overhead, so its author means it to hide a walker. */
  readonly isRaised: boolean;
  readonly footing: Footing;
  readonly #known: Map<string, Appearance>;
  #appearance?: Appearance;

  /** `known` holds the appearances measured so far, since most groups recur. */
  constructor(
    readonly pieces: Piece[],
    known: Map<string, Appearance>,
  ) {
    const { cover, columns } = this;
    this.#known = known;
    let tall = 0;
    let raised = 0;
    let overhead = 0;
    // Authors often paint a tile twice in one cell, on two layers.
    const uses = new Map<TileImage, Set<number>>();
    let placed = 0;
    for (const { image, isOverhead, x: ownX, y: ownY } of pieces) {
      tall += +image.isTall;
      overhead += +isOverhead;
      raised += +(image.isTall || isOverhead);
      let cells = uses.get(image);
      if (!cells) {
        cells = new Set();
        uses.set(image, cells);
      }
      placed -= cells.size - cells.add(keyOf(ownX, ownY)).size;
      for (const patch of image.patches) {
        if (!patch.area) continue;
        const x = ownX + patch.x;
        const y = ownY + patch.y;
        const before = cover.get(keyOf(x, y)) ?? 0;
        const share = Math.min(1, before + patch.area);
        cover.set(keyOf(x, y), share);
        this.area += share - before;
        const column = columns.get(x);
        if (!column) columns.set(x, [y, y]);
        else if (y < column[0]) column[0] = y;
        else if (y > column[1]) column[1] = y;
        this.left = Math.min(this.left, x);
        this.right = Math.max(this.right, x);
        this.top = Math.min(this.top, y);
        this.bottom = Math.max(this.bottom, y);
      }
    }
    this.isThick = this.area > 2.9 && [...cover.keys()].some((key) => fillsSquare(cover, key));
    this.isTall = tall > 0;
    this.isAllTall = tall === pieces.length;
    this.isRaised = 8 * raised >= pieces.length;
    this.overhead = overhead / pieces.length;
    this.repeats = 1 - uses.size / placed;
    this.footing = this.#findFooting();
  }

  get appearance(): Appearance {
    if (this.#appearance) return this.#appearance;
    const key = this.pieces.map(({ image, x, y }) => `${image.id} ${x - this.left} ${y - this.top}`).join();
    this.#appearance = this.#known.get(key) ?? new Appearance(this);
    this.#known.set(key, this.#appearance);
    return this.#appearance;
  }

  /** The length in cells of the straight cuts along its top, for -1, or its bottom, for 1. */
  cutAlong(side: -1 | 1): number {
    const cuts = new Map<number, number>();
    for (const { x, y, image } of this.pieces) {
      const length = image.edges[side < 0 ? 0 : 1];
      const isEnd = length && y === this.columns.get(x)?.[side < 0 ? 0 : 1];
      if (isEnd) cuts.set(x, Math.max(length, cuts.get(x) ?? 0));
    }
    return [...cuts.values()].reduce((sum, length) => sum + length, 0);
  }

  /** Each tile votes with all its uses in the map, so a tree out of reach is judged by its copies along the road. */
  #findFooting(): Footing {
    let votes = 0;
    let solid = 0;
    for (const { x, y, use } of this.pieces) {
      if (!(use.solid + use.open) || y < (this.columns.get(x)?.[1] ?? y) - +this.isThick) continue;
      votes++;
      solid += use.solid / (use.solid + use.open);
    }
    // Only a tree's trunk may be solid.
    return !votes ? 'unknown' : solid >= (this.repeats ? 0.5 : 0.3) * votes ? 'solid' : 'open';
  }
}

/** Whether the four cells that start at this one are all but full. */
function fillsSquare(cover: Map<number, number>, key: number): boolean {
  const square = [key, key + 1, key + ROW, key + ROW + 1].map((each) => cover.get(each) ?? 0);
  return Math.min(...square) > 0.3 && square.reduce((sum, share) => sum + share) > 2.9;
}

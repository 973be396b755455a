import { leadingFrame } from '../../../core/art/clip';
import type { Bounds, Point } from '../../../core/base/projection';
import type { TileKind } from '../../../core/tiles/palette';
import type { Tiles } from '../../../core/tiles/tiles';
import { keyOf } from '../floor';

/** With cheap tiles in more chunks than this, some are taken to be near every trip. */
const MAX_BOXES = 1024;

/** Where the tiles that cost less than 1 are, so that a road weakens the heuristic only of trips that it could shorten. */
export class CheapTerrain {
  /** Set by `leastCostVia`: what a long path costs beyond `leastCost` a tile, from the last cheap tile to its end. */
  surcharge = 0.5;
  readonly #tiles: Tiles;
  /** Bounds on the cheap tiles of each chunk, on all levels. They only grow, until `reset`. */
  #boxes: Map<number, Bounds> | undefined;
  #leastCost = NaN;
  /** The most that all cheap tiles together can save on a path. */
  #savings = 0;

  constructor(tiles: Tiles) {
    this.#tiles = tiles;
  }

  /** The cost of the cheapest terrain, or 1 if that is less. */
  get leastCost(): number {
    if (Number.isNaN(this.#leastCost)) {
      this.#leastCost = 1;
      this.#savings = 0;
      for (const kind of this.#tiles.palette.kinds) {
        if (!kind || costOf(kind) >= 1) continue;
        this.#leastCost = Math.min(this.#leastCost, costOf(kind));
        this.#savings += kind.cells * (1 - costOf(kind)) * Math.SQRT2;
      }
    }
    return this.#leastCost;
  }

  reset(): void {
    this.#boxes = undefined;
    this.#leastCost = NaN;
  }

  invalidate({ left, top, right, bottom }: Bounds): void {
    this.#leastCost = NaN;
    for (const { grid } of this.#boxes ? this.#tiles.layers : []) {
      for (let y = top; y < bottom; y++) {
        for (let x = left; x < right; x++) this.#note(x, y, grid.kindIn(grid.planeAt(x, y), x, y));
      }
    }
  }

  /** A lower bound on the cost of any path between two points that enters a cheap tile. */
  leastCostVia(from: Point, to: Point, directions: number): number {
    const { leastCost } = this;
    this.surcharge = 0;
    if (leastCost === 1) return Infinity;
    if (!this.#boxes) {
      this.#boxes = new Map();
      for (const { grid } of this.#tiles.layers) grid.forEach(this.#note.bind(this));
    }
    if (this.#boxes.size > MAX_BOXES) return 0;
    let before = Infinity;
    let after = Infinity;
    let length = Infinity;
    for (const box of this.#boxes.values()) {
      const first = distanceTo(box, from, directions);
      const second = distanceTo(box, to, directions);
      before = Math.min(before, first);
      after = Math.min(after, second);
      length = Math.min(length, first + second);
    }
    this.surcharge = (1 - leastCost) * after;
    length = Math.max(length, octile(to.x - from.x, to.y - from.y, directions) - 2);
    // The ways to the first cheap tile and from the last are at full cost.
    return Math.max(length - this.#savings, before + after + leastCost * (length - before - after));
  }

  #note(x: number, y: number, kind: TileKind | undefined): void {
    if (!kind || costOf(kind) >= 1) return;
    const box = this.#boxes?.get(keyOf(x, y)) ?? { left: x, top: y, right: x, bottom: y };
    // The step into a cheap cell is cheap from the centre of the cell before it.
    box.left = Math.min(box.left, x - 1);
    box.top = Math.min(box.top, y - 1);
    box.right = Math.max(box.right, x + 2);
    box.bottom = Math.max(box.bottom, y + 2);
    this.#boxes?.set(keyOf(x, y), box);
  }
}

/** The length of the shortest path by so many directions across an empty grid. */
export function octile(dx: number, dy: number, directions: number): number {
  const x = Math.abs(dx);
  const y = Math.abs(dy);
  return x + y - (directions > 4 ? (2 - Math.SQRT2) * Math.min(x, y) : 0);
}

function distanceTo({ left, top, right, bottom }: Bounds, { x, y }: Point, directions: number): number {
  return octile(Math.max(left - x, x - right, 0), Math.max(top - y, y - bottom, 0), directions);
}

function costOf({ art }: TileKind): number {
  return leadingFrame(art).options.properties?.cost ?? 1;
}

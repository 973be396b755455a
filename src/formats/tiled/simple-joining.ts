// The smaller script's joining rules. Within one layer of a top-down map, tiles whose solid edges meet stand on one foot.
import { SOLID_ALPHA } from 'isorelief/plugin';
import type { LayerData } from './format/model';
import type { LayerContext } from './plan';
import { ROW } from './things/cells';
import { isBillboard, type Kind, type Look } from './tile-look';
import { TilePlan } from './tile-plan';

const GROUND_NAME = /(^|[^e])ground|floor|path|road|water|terrain|decal|shadow|carpet|grass|dirt/i;
const TALL_NAME = /fringe|above|overhead|foreground|tree|wall|roof|building|house/i;

export class JoinedTiles extends TilePlan {
  #feet?: Map<number, number>;

  override place(): this {
    const parts = new Map<number, Part>();
    const byLook = this.looks.map((look) => partOf(look, this.layer, this.context));
    if (byLook.some(Boolean)) this.eachTile((x, y, index) => byLook[index] && parts.set(y * ROW + x, byLook[index]));
    this.#feet = findFeet(parts, this.context.grid.tile[1]);
    return super.place(this.#feet.size > 0);
  }

  protected override kindAt(x: number, y: number, look: Look, left: number): Kind {
    return super.kindAt(x, y, look, left, this.#feet?.get(y * ROW + x));
  }
}

function partOf({ settings, inferred, posed }: Look, layer: LayerData, context: LayerContext): Part | undefined {
  const { shape } = settings;
  const mayStand = shape
    ? isBillboard({ shape })
    : !(
        context.isFloor ||
        context.isScenery ||
        context.isCollision ||
        layer.opacity < 1 ||
        GROUND_NAME.test(layer.name)
      );
  const isPart = context.grid.projection === 'topdown' && mayStand && inferred.rise <= 0;
  const edges = isPart ? edgesOf(posed.frames[0].pixels) : [];
  if (edges.some(Boolean)) return { edges, bottom: inferred.bottom, isTall: !!shape || TALL_NAME.test(layer.name) };
}

/** A tile that may be part of something larger. */
interface Part {
  /** The solid stretches of its left, right, top and bottom edges, as bits. */
  edges: number[];
  /** From its cell's centre down to its lowest solid pixel. */
  bottom: number;
  /** Whether its layer's name or its `shape` says that it stands. */
  isTall: boolean;
}

const NEIGHBOURS = [-1, 1, -ROW, ROW];
/** Anything with more rows is taken for a run of wall or forest, and not for one thing. */
const MOST_ROWS = 8;
/** The height in rows of such a run. */
const RUN_ROWS = 2;

function edgesOf({ data, width, height }: ImageData): number[] {
  const along = (start: number, step: number, count: number) => {
    let bits = 0;
    for (let i = 0; i < count; i++)
      if (data[(start + i * step) * 4 + 3] >= SOLID_ALPHA) bits |= 1 << ((i * 16) / count);
    return bits;
  };
  return [
    along(0, width, height),
    along(width - 1, width, height),
    along(0, 1, width),
    along((height - 1) * width, 1, width),
  ];
}

/** For each cell that stands, the pixels from its centre down to the foot of the thing that it is part of. */
function findFeet(parts: Map<number, Part>, tileHeight: number): Map<number, number> {
  const feet = new Map<number, number>();
  const partAt = (key: number) => parts.get(key) as Part;
  const joins = (key: number, side: number) =>
    partAt(key).edges[side] & (parts.get(key + NEIGHBOURS[side])?.edges[side ^ 1] ?? 0);
  const rowOf = (key: number) => Math.round(key / ROW);
  const seen = new Set<number>();
  for (const start of parts.keys()) {
    if (seen.has(start)) continue;
    const thing = [start];
    let [lowest, highest] = [start, start];
    seen.add(start);
    for (const key of thing) {
      if (rowOf(key) * tileHeight + partAt(key).bottom > rowOf(lowest) * tileHeight + partAt(lowest).bottom)
        lowest = key;
      highest = Math.min(highest, key);
      for (const [side, step] of NEIGHBOURS.entries()) {
        if (seen.has(key + step) || !joins(key, side)) continue;
        seen.add(key + step);
        thing.push(key + step);
      }
    }
    const rows = rowOf(lowest) - rowOf(highest) + 1;
    // Paths and ponds repeat their tiles; a tree seldom does.
    const looksTall = rows > 1 && rows <= MOST_ROWS && new Set(thing.map(partAt)).size === thing.length;
    for (const key of thing) {
      if (!looksTall && !partAt(key).isTall) continue;
      let foot = rows > MOST_ROWS ? key : lowest;
      while (rows > MOST_ROWS && foot < key + RUN_ROWS * ROW && joins(foot, 3)) foot += ROW;
      feet.set(key, (rowOf(foot) - rowOf(key)) * tileHeight + partAt(foot).bottom);
    }
  }
  return feet;
}

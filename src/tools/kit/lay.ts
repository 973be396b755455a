import type { Art, Autotile, Clip, Point, ReplacedTile, TileLayer } from 'isorelief';
import { check, fields, isCell } from 'isorelief/plugin';
import { ALL_AROUND, type Ground } from './ground';
import { hash } from './noise';

const VARIANTS = 4;
/** The bit of a mask of neighbours that is the cell itself. */
const OWN_CELL = 16;
const isWholeCell = fields({ x: isCell, y: isCell });

type TileFor = (kind: Ground, seed: number, around: number) => Art | Clip;

/**
 * Covers cells, and the fringe round them, with the tiles that `tileFor` gives for a seed and a mask of neighbours. They
 * join what the layer already has of that kind. With `covers` false, it uncovers them.
 */
export function lay(layer: TileLayer, kind: Ground, cells: Point[], tileFor: TileFor, covers = true): void {
  for (const cell of cells) check('kit.lay: each cell', cell, isWholeCell);
  const given = new Set(cells.map(({ x, y }) => `${x} ${y}`));
  const isGiven = (x: number, y: number): boolean =>
    given.has(`${x} ${y}`) ? covers : !!(maskOf(layer.get(x, y), kind) & OWN_CELL);
  const touched = cellsAround(cells);
  const others = layer.level.tileLayers.filter((other) => other !== layer);
  const hasGround = (x: number, y: number): boolean => others.some((other) => other.get(x, y));

  // A fringe beyond the map would be a way round a river's end. Ground that touches nothing is an island, and keeps it.
  const isIsland = !touched.some(({ x, y }) => hasGround(x, y));
  const isOffMap = (x: number, y: number): boolean => !isIsland && !isGiven(x, y) && !hasGround(x, y);
  const runsOffMap = (x: number, y: number): boolean =>
    isOffMap(x, y) && (isGiven(x - 1, y) || isGiven(x + 1, y) || isGiven(x, y - 1) || isGiven(x, y + 1));

  for (const { x, y } of touched) {
    if (covers ? isOffMap(x, y) : !maskOf(layer.get(x, y), kind)) continue;
    const around = nineAround({ x, y }).reduce(
      (mask, { x, y }, bit) => mask | (+(isGiven(x, y) || (bit !== 4 && runsOffMap(x, y))) << bit),
      0,
    );
    layer.set(
      x,
      y,
      around ? tileFor(kind, around === ALL_AROUND ? Math.floor(hash(x, y) * VARIANTS) : 0, around) : null,
    );
  }
}

/** A kind of ground as a terrain that is painted cell by cell. */
export function autotileOf(
  kind: Ground,
  tileFor: TileFor,
  checkCall: (layer: TileLayer, cells: Iterable<Point>) => void,
): Autotile {
  const stroke = (layer: TileLayer, given: Iterable<Point>, covers: boolean, height?: number): ReplacedTile[] => {
    checkCall(layer, given);
    const cells = Array.from(given, (place) => {
      const { x, y } = (place as { cell?: Point })?.cell ?? place ?? {};
      return { x: Math.floor(x), y: Math.floor(y) };
    });
    const before = cellsAround(cells).map(({ x, y }) => ({ x, y, art: layer.get(x, y), z: layer.zAt(x, y) }));
    // This refuses a bad height before anything has changed.
    layer.fill(0, 0, 0, 0, null, height);
    lay(layer, kind, cells, tileFor, covers);
    for (const { x, y, z } of before) {
      const art = layer.get(x, y);
      if (maskOf(art, kind) && layer.zAt(x, y) !== (height ?? z)) layer.set(x, y, art, height ?? z);
    }
    return before.filter(({ x, y, art, z }) => layer.get(x, y) !== art || layer.zAt(x, y) !== z);
  };
  return {
    name: `kit.${kind}`,
    get icon() {
      return tileFor(kind, 0, ALL_AROUND);
    },
    has: (art) => maskOf(art, kind) > 0,
    paint: (layer, cells, z) => stroke(layer, cells, true, z),
    erase: (layer, cells) => stroke(layer, cells, false),
  };
}

/** The mask of neighbours that a tile of this kind was laid with, which ends its name; 0 for any other tile. */
function maskOf(art: Art | Clip | null, kind: Ground): number {
  return art?.name.startsWith(`kit.ground("${kind}",`) ? Number.parseInt(art.name.split(',')[2], 10) || 0 : 0;
}

/** Some cells and their neighbours, each once. */
function cellsAround(cells: Point[]): Point[] {
  return [...new Map(cells.flatMap(nineAround).map((cell) => [`${cell.x} ${cell.y}`, cell])).values()];
}

/** A cell and its neighbours, row by row. */
function nineAround({ x, y }: Point): Point[] {
  return [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((across) => ({ x: x + across, y: y + down })));
}

import type { Art, Clip, Point, TileLayer } from 'isorelief';
import { check, fields, isCell } from 'isorelief/plugin';
import { ALL_AROUND } from './ground';
import { hash } from './noise';

const VARIANTS = 4;
const isWholeCell = fields({ x: isCell, y: isCell });

/** Covers cells, and the fringe round them, with the tiles that `tileFor` gives for a seed and a mask of neighbours. */
export function lay(layer: TileLayer, cells: Point[], tileFor: (seed: number, around: number) => Art | Clip): void {
  for (const cell of cells) check('kit.lay: each cell', cell, isWholeCell);
  const given = new Set(cells.map(({ x, y }) => `${x} ${y}`));
  const isGiven = (x: number, y: number): boolean => given.has(`${x} ${y}`);
  const touched = [...new Map(cells.flatMap(nineAround).map((cell) => [`${cell.x} ${cell.y}`, cell])).values()];
  const others = layer.level.tileLayers.filter((other) => other !== layer);
  const hasGround = (x: number, y: number): boolean => others.some((other) => other.get(x, y));

  // A fringe beyond the map would be a way round a river's end. Ground that touches nothing is an island, and keeps it.
  const isIsland = !touched.some(({ x, y }) => hasGround(x, y));
  const isOffMap = (x: number, y: number): boolean => !isIsland && !isGiven(x, y) && !hasGround(x, y);
  const runsOffMap = (x: number, y: number): boolean =>
    isOffMap(x, y) && (isGiven(x - 1, y) || isGiven(x + 1, y) || isGiven(x, y - 1) || isGiven(x, y + 1));

  for (const cell of touched) {
    if (isOffMap(cell.x, cell.y)) continue;
    const around = nineAround(cell).reduce(
      (mask, { x, y }, bit) => mask | (+(isGiven(x, y) || runsOffMap(x, y)) << bit),
      0,
    );
    layer.set(cell.x, cell.y, tileFor(around === ALL_AROUND ? Math.floor(hash(cell.x, cell.y) * VARIANTS) : 0, around));
  }
}

/** A cell and its neighbours, row by row. */
function nineAround({ x, y }: Point): Point[] {
  return [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((across) => ({ x: x + across, y: y + down })));
}

// An isometric block looks the same one storey higher and one cell nearer, so an author may paint two terraces in one
// layer, with a gap between them. Only stairs in that gap tell this from a moat.
import type { Direction } from 'isorelief';
import { quantile, traceColumns } from './inferred-shape';
import type { MapBase } from './plan';
import { connect, keyOf } from './things/cells';
import type { Evidence, Piece } from './things/evidence';
import type { TileImage } from './things/tile-image';

export interface Terraces {
  /** The index of the floor layer. */
  floor: number;
  /** How many storeys up each cell of the floor is. Cells on the lowest are not listed. */
  storeys: Map<number, number>;
  /** By cell, the stairs and the storey that they start from. */
  stairs: Map<number, { image: TileImage; rises: Direction; storey: number }>;
}

export function findTerraces(evidence: Evidence, { map, grid }: MapBase): Terraces | undefined {
  const [floor] = evidence.layers;
  if (map.orientation !== 'isometric' || !floor?.isFloor) return undefined;
  const tileHeight = grid.tile[1];
  const isStorey = ({ inferred }: TileImage) =>
    inferred.shape === 'box' && Math.abs(inferred.height / tileHeight - 1) < 0.25;
  if (!floor.entries.some(({ image }) => isStorey(image))) return undefined;
  const flights = evidence
    .pieces(({ image, settings, isFloor }) => !isFloor && !settings.shape && !!riseOf(image, grid.tile))
    .filter(({ x, y }) => !evidence.pieceAt(floor, x, y));
  if (!flights.length) return undefined;

  const blocks = new Map(evidence.pieces(({ isFloor }) => isFloor).map((block) => [keyOf(block.x, block.y), block]));
  const links = [...blocks.values()].flatMap((block) =>
    [keyOf(block.x + 1, block.y), keyOf(block.x, block.y + 1)].flatMap((key): [Piece, Piece][] =>
      blocks.has(key) ? [[block, blocks.get(key) as Piece]] : [],
    ),
  );
  const islands = connect([...blocks.values()], links);
  const islandOf = new Map(islands.flatMap((island) => island.map(({ x, y }) => [keyOf(x, y), island])));
  const steps = flights.flatMap(({ x, y, image }) => {
    const rises = riseOf(image, grid.tile) as Direction;
    const [alongX, alongY] = rises === '-x' ? [1, 0] : [0, 1];
    const upper = islandOf.get(keyOf(x - alongX, y - alongY));
    const lower = islandOf.get(keyOf(x + 1 + alongX, y + 1 + alongY));
    return upper && lower && upper !== lower ? [{ key: keyOf(x, y), image, rises, upper, lower }] : [];
  });
  // Going from the front to the back meets each lower terrace before the one above it.
  const heights = new Map<Piece[], number>();
  const stairs: Terraces['stairs'] = new Map();
  const depthOf = (island: Piece[]) => island.reduce((most, { x, y }) => Math.max(most, x + y), -Infinity);
  const depths = new Map(islands.map((island) => [island, depthOf(island)]));
  for (const step of steps.sort((a, b) => (depths.get(b.lower) as number) - (depths.get(a.lower) as number))) {
    const storey = heights.get(step.lower) ?? 0;
    heights.set(step.upper, storey + 1);
    stairs.set(step.key, { ...step, storey });
  }
  const storeys = new Map([...heights].flatMap(([island, storey]) => island.map(({ x, y }) => [keyOf(x, y), storey])));
  return stairs.size ? { floor: floor.index, storeys, stairs } : undefined;
}

/** The way that a picture goes up, if it is a cell wide and is a storey higher at one side than at the other. */
function riseOf({ frame, bounds }: TileImage, [tileWidth, tileHeight]: number[]): Direction | undefined {
  if (Math.abs((bounds.right - bounds.left) / tileWidth - 1) > 0.15) return undefined;
  const lengths = traceColumns(frame).map(([, top, bottom]) => bottom - top);
  const end = Math.ceil(lengths.length / 12);
  const [left, right] = [lengths.slice(0, end), lengths.slice(-end)].map((side) => quantile(side) / tileHeight);
  if (Math.abs(left - right) < 0.6 || Math.max(left, right) > 1.6) return undefined;
  return left > right ? '-x' : '-y';
}

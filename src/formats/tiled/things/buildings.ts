// Completes the buildings of a top-down map with their loose tiles, and finds their doorways.
import { isTerrain } from '../format/terrain';
import { keyOf } from './cells';
import { type Evidence, idOf, type Piece } from './evidence';
import type { Found } from './find-things';
import type { Group } from './group';
import { areSheetNeighbours } from './seams';
import type { TileImage } from './tile-image';

/** Walls that are painted on the floor layer are sought this many rows below a building. */
const WALL_ROWS = 4;
/** A floor tile is building material if this share of its uses are in or just below buildings. */
const MATERIAL_SHARE = 0.8;

/** `taken` holds the tiles that other things have, by `idOf`. */
export function completeBuildings(buildings: Group[], evidence: Evidence, taken: Set<number>): Found[] {
  const materials = findMaterials(buildings, evidence);
  return buildings.map((building) => {
    const pieces = [...building.pieces];
    const take = (piece: Piece) => {
      if (taken.has(idOf(piece)) || piece.settings.shape) return;
      taken.add(idOf(piece));
      pieces.push(piece);
    };
    takeFloor(building, evidence, materials, take);
    takeFittings(pieces, building, evidence, take);
    markDoorways(pieces, evidence);
    return { pieces, form: { shape: 'box' } };
  });
}

/** The floor tiles that are hardly used away from buildings, and whether each is ever within one. */
function findMaterials(buildings: Group[], evidence: Evidence): Map<TileImage, boolean> {
  const near = new Map<TileImage, Set<number>>();
  const within = new Set<TileImage>();
  for (const { columns } of buildings) {
    for (const [x, [top, bottom]] of columns) {
      for (let y = top; y <= bottom + WALL_ROWS; y++) {
        for (const piece of floorAt(evidence, x, y)) {
          near.set(piece.image, (near.get(piece.image) ?? new Set()).add(idOf(piece)));
          if (y <= bottom) within.add(piece.image);
        }
      }
    }
  }
  const counts = new Map<TileImage, number>();
  for (const { cells, entries, isFloor } of evidence.layers) {
    const isWanted = entries.map(({ image }) => isFloor && near.has(image));
    const own = entries.map(() => 0);
    cells.each(isWanted, (_x, _y, index) => own[index]++);
    for (const [index, { image }] of entries.entries()) counts.set(image, (counts.get(image) ?? 0) + own[index]);
  }
  // In a small map, even the grass may be near buildings only. It is the commonest tile.
  const commonest = Math.max(...counts.values());
  const isMaterial = (image: TileImage, uses: number) => {
    const count = counts.get(image) as number;
    return uses >= MATERIAL_SHARE * count && count < commonest && !isTerrain(image.cell.tile) && image.water < 0.4;
  };
  return new Map(
    [...near].filter(([image, uses]) => isMaterial(image, uses.size)).map(([image]) => [image, within.has(image)]),
  );
}

function floorAt(evidence: Evidence, x: number, y: number): Piece[] {
  return evidence.layers.flatMap((layer) => (layer.isFloor && evidence.pieceAt(layer, x, y)) || []);
}

/** Takes the walls that are painted on the floor layer. */
function takeFloor(
  building: Group,
  evidence: Evidence,
  materials: Map<TileImage, boolean>,
  take: (piece: Piece) => void,
): void {
  const coverAt = (x: number, y: number) => building.cover.get(keyOf(x, y)) ?? 0;
  for (const [x, [top, bottom]] of building.columns) {
    let above: Piece | undefined;
    let isHidden = false;
    for (let y = top; y <= bottom + WALL_ROWS; y++) {
      const piece = floorAt(evidence, x, y).find(({ image }) => materials.has(image));
      const goesOn = piece && above && areSheetNeighbours({ first: above, second: piece, axis: 1 });
      isHidden ||= coverAt(x, y) > 0.6;
      // A tile that is only ever in front of buildings is paving.
      above = piece && isHidden && (materials.get(piece.image) || goesOn) ? piece : undefined;
      if (above) take(above);
      else if (y > bottom) break;
    }
  }
}

/** Takes the loose tiles that are painted over a building, and those in gaps of its walls: windows, signs and doors. */
function takeFittings(pieces: Piece[], { cover }: Group, evidence: Evidence, take: (piece: Piece) => void): void {
  const lowest = new Map<number, Piece>();
  for (const piece of pieces) {
    const key = keyOf(piece.x, piece.y);
    const isFull = piece.isFloor || (cover.get(key) ?? 0) > 0.6;
    if (isFull && piece.layer < (lowest.get(key)?.layer ?? Infinity)) lowest.set(key, piece);
  }
  for (const [key, { x, y, layer }] of lowest) {
    const isGap = !lowest.has(key + 1) && lowest.has(key + 2) && lowest.has(keyOf(x + 1, y - 1));
    for (const other of evidence.layers) {
      const over = other.index > layer && evidence.pieceAt(other, x, y);
      const inGap = isGap && !other.isFloor && evidence.pieceAt(other, x + 1, y);
      for (const piece of [over, inGap]) if (piece && !piece.image.isTall) take(piece);
    }
  }
}

/** An open cell at the foot of a column, or just above its step, is a doorway, if the cell behind it is solid. */
function markDoorways(pieces: Piece[], { solid }: Evidence): void {
  const feet = new Map<number, number>();
  for (const { x, y, image } of pieces) if (image.area > 0.3) feet.set(x, Math.max(y, feet.get(x) ?? y));
  for (const piece of pieces) {
    const { x, y } = piece;
    if (y >= (feet.get(x) as number) - 1 && !piece.isOverhead && !solid.has(x, y) && solid.has(x, y - 1))
      piece.isDoorway = true;
  }
}

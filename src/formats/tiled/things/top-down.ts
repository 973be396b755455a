// Divides a top-down map's tiles into things.
import { isTerrain } from '../format/terrain';
import type { Grid } from '../grid';
import { quantile } from '../inferred-shape';
import { artOptionsOf } from '../settings';
import type { Steps } from '../steps';
import { assemble } from './assemble';
import { completeBuildings } from './buildings';
import { append, keyOf } from './cells';
import { classify, isCrop } from './classify';
import { type Entry, type Evidence, idOf, type Piece } from './evidence';
import type { Found } from './find-things';
import type { Group } from './group';
import { groupBySeams } from './seams';

/** A run of wall is cut into things of at most this many cells each way. */
const LONGEST_RUN = 16;

export function* findTopDownThings(evidence: Evidence, grid: Grid): Steps<Found[]> {
  const candidates = evidence.pieces((entry) => mayStand(entry, evidence.hasCollision, grid));
  const groups = yield* assemble(yield* groupBySeams(candidates, grid), grid);
  const rows = findRowCrops(groups);
  const judged = groups.map((group) => {
    const category = classify(group);
    const mayLie = !group.isRaised && (category === 'wall' || (category === 'building' && group.footing !== 'solid'));
    const liesFlat = mayLie && (rows.has(group) || isOverWater(group, evidence) || isBlended(group, evidence));
    const isDeck = category !== 'flat' && !liesFlat && isBridge(group, evidence);
    return { group, category: liesFlat || isDeck ? 'flat' : category, isDoubtful: category === 'flat' };
  });
  // A short run says little by itself, but its tiles may be those of a longer one.
  const wallTiles = new Set(
    judged
      .flatMap(({ group, category }) => (category === 'wall' && !group.isThick ? group.pieces : []))
      .map(({ image }) => image),
  );
  for (const item of judged) {
    const { pieces, isThick, footing } = item.group;
    if (
      item.isDoubtful &&
      !isThick &&
      footing !== 'open' &&
      pieces.every(({ image, isFloor }) => !isFloor && wallTiles.has(image))
    )
      item.category = 'wall';
  }
  yield;
  const taken = new Set(judged.flatMap(({ group, category }) => (category === 'flat' ? [] : group.pieces.map(idOf))));
  const buildings = judged.filter(({ category }) => category === 'building').map(({ group }) => group);
  const others = judged.flatMap(({ group, category }): Found[] => {
    const { pieces } = group;
    if (category === 'flat') {
      // Tall tiles would stand if they were left in their layer.
      return isCrop(group) ? cut(pieces).map((part) => ({ pieces: part, form: { shape: 'flat' } })) : [];
    }
    if (category === 'building' || (pieces.length === 1 && group.isTall)) return [];
    if (category === 'wall') return findRuns(group, grid);
    const { shape, footprint, height, rises, walkable, glow, glowWhen, ...given } = artOptionsOf(pieces[0].settings);
    return [{ pieces, form: { ...given, shape: 'upright' } }];
  });
  return [...completeBuildings(buildings, evidence, taken), ...others];
}

/** The runs along one row whose tiles mostly have a copy in the row above or below: a field, and not a fence. */
function findRowCrops(groups: Group[]): Set<Group> {
  const rows = groups.filter(({ pieces, repeats }) => repeats && pieces.every(({ y }) => y === pieces[0].y));
  const pieces = rows.flatMap((group) => group.pieces);
  const ids = new Set(pieces.map(idOf));
  const uses = new Map<Piece['image'], boolean[]>();
  for (const piece of pieces)
    append(
      uses,
      piece.image,
      [-1, 1].some((step) => ids.has(idOf({ ...piece, y: piece.y + step }))),
    );
  const crops = new Set(
    [...uses].filter(([, stacked]) => 2 * stacked.filter(Boolean).length > stacked.length).map(([image]) => image),
  );
  return new Set(rows.filter((group) => group.pieces.some(({ image }) => crops.has(image))));
}

/** Opaque tiles that are largely of the floor's own colours, such as the rim of a cliff with its grass. */
function isBlended({ pieces }: Group, evidence: Evidence): boolean {
  const floor = evidence.layers.find(({ isFloor }) => isFloor);
  const blended = pieces.filter(({ image, x, y, layer }) => {
    const under = floor && floor.index < layer && image.area > 0.95 && evidence.pieceAt(floor, x, y);
    return under && image.shareOfColorsIn(under.image) > 0.4;
  });
  return 2 * blended.length > pieces.length;
}

/** It lies on water that goes on past two opposite sides of it. */
function isBridge({ pieces, isRaised, left, top, right, bottom, cover }: Group, evidence: Evidence): boolean {
  if (isRaised || pieces.length < 2 || 2 * cover.size < (right - left + 1) * (bottom - top + 1)) return false;
  const [x, y] = [(left + right) >> 1, (top + bottom) >> 1];
  const isWet = (column: number, row: number) => hasWaterUnder(evidence, column, row, pieces[0].layer + 1);
  return isWet(x, y) && ((isWet(x, top - 1) && isWet(x, bottom + 1)) || (isWet(left - 1, y) && isWet(right + 1, y)));
}

function hasWaterUnder(evidence: Evidence, x: number, y: number, layer: number): boolean {
  return evidence.layers.some(
    (other) => other.index < layer && (evidence.pieceAt(other, x, y)?.image.water ?? 0) > 0.3,
  );
}

/** A pier or a shore. */
function isOverWater({ pieces, footing }: Group, evidence: Evidence): boolean {
  const isWet = (x: number, y: number, layer: number) => hasWaterUnder(evidence, x, y, layer);
  // An opaque tile has its own ground painted in.
  const wet = pieces.filter(({ x, y, layer, image }) =>
    isWet(x, y, layer + +(footing === 'solid' && image.area > 0.95)),
  ).length;
  if (footing === 'solid') return 2 * wet >= pieces.length;
  // The ground under a bridge is often painted as land.
  const spans = ({ x, y, layer }: Piece) =>
    (isWet(x - 2, y, layer) && isWet(x + 2, y, layer)) || (isWet(x, y - 2, layer) && isWet(x, y + 2, layer));
  return wet + pieces.filter(spans).length >= 0.15 * pieces.length;
}

function mayStand(entry: Entry, hasCollision: boolean, { tile: [width, height] }: Grid): boolean {
  const { image, settings, use, isFloor, isOverhead, isNamedTall } = entry;
  if (!image.area || settings.footprint || settings.height !== undefined || settings.walkable) return false;
  if (settings.shape) return settings.shape === 'upright' || settings.shape === 'grounded';
  if ((isTerrain(image.cell.tile) && !isOverhead) || (entry.isNamedFlat && !image.isTall)) return false;
  // With no collision to stop a walker, a block stays a block, which does.
  if (image.isTall && image.inferred.shape === 'box' && (!hasCollision || isFloor)) return false;
  if (isFloor) return use.solid > 4 * use.open;
  const { left, top, right, bottom } = image.bounds;
  const isAlone = left > -width / 2 && right < width / 2 && bottom < height / 2 && (image.isTall || top > -height / 2);
  return !isAlone || (!image.isTall && (use.solid > 0 || isOverhead || isNamedTall));
}

/** Cuts a wall that turns corners into straight runs, which all have its height. */
function findRuns(group: Group, { tile: [, tileHeight] }: Grid): Found[] {
  const runs = new Map<number, { top: number; first: number }>();
  const parts = new Map<object, Piece[]>();
  const isFilled = (x: number, y: number) => group.cover.has(keyOf(x, y));
  const isInRow = (x: number, y: number) => isFilled(x - 1, y) || isFilled(x + 1, y);
  const heights: number[] = [];
  for (const piece of [...group.pieces].sort((a, b) => a.x - b.x)) {
    const { x } = piece;
    let [top, bottom] = [piece.y, piece.y];
    // The corner of a thin fence goes with its row, which keeps the side's footprint narrow.
    const goesOn = (y: number) =>
      isFilled(x, y) && (group.isThick || group.isTall || isInRow(x, y) === isInRow(x, piece.y));
    while (piece.y - top < LONGEST_RUN && goesOn(top - 1)) top--;
    while (goesOn(bottom + 1) && (bottom - top < 4 || (bottom + 1) % LONGEST_RUN)) bottom++;
    let run = runs.get(keyOf(x, bottom));
    const before = runs.get(keyOf(x - 1, bottom));
    run ??= before && Math.abs(before.top - top) < 2 && x - before.first < LONGEST_RUN ? before : { top, first: x };
    runs.set(keyOf(x, bottom), run);
    append(parts, run, piece);
    const { bounds, isTall } = piece.image;
    if (isTall) heights.push(bounds.bottom - bounds.top);
    else if (bottom - top < 4 && piece.y === bottom && isInRow(x, bottom))
      heights.push((bottom - top) * tileHeight + bounds.bottom - Math.max(bounds.top, -tileHeight / 2));
  }
  // A corner's column is longer than the wall is high, so a low quantile is taken. The rest of the picture is its top.
  const height = Math.max(2, Math.round(0.85 * (quantile(heights, 0.2) ?? 0.8 * tileHeight)));
  return [...parts.values()].map((pieces) => ({ pieces, form: { shape: 'box', height } }));
}

/** Into parts of at most `LONGEST_RUN` cells each way. */
function cut(pieces: Piece[]): Piece[][] {
  const parts = new Map<number, Piece[]>();
  for (const piece of pieces)
    append(parts, keyOf(Math.floor(piece.x / LONGEST_RUN), Math.floor(piece.y / LONGEST_RUN)), piece);
  return [...parts.values()];
}

// Decides which neighbouring tiles of a top-down map are parts of one picture.
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y } from '../format/model';
import type { Grid } from '../grid';
import type { Steps } from '../steps';
import { append, connect, keyOf } from './cells';
import type { Piece } from './evidence';
import { brightnessOf, colorDistance, isSolid, keyOfPair, type TileImage } from './tile-image';

/** Where the right or bottom edge of one picture meets another. Lengths are pixels along the edge. */
export interface Seam {
  /** Where both are solid. */
  contact: number;
  /** Where each is solid, within the length that they share. */
  lengths: [number, number];
  /** The mean change of colour across it, and between the lines next to it in each picture. */
  across: number;
  within: number;
  /** How many of the two edges are darker than what lies behind them, as an outline is. */
  outlines: number;
  /** The share of the contact along which both are. */
  darkened: number;
}

/** Two pieces that touch. `axis` is 0 if the second is to the right, and 1 if it is below. */
export interface Touch {
  first: Piece;
  second: Piece;
  axis: number;
  seam: Seam;
}

/** A side that touches nothing in this share of a tile's uses is the end of a picture. */
const EXPOSED_SHARE = 0.25;
/** Round shapes that only graze each other touch along less than this share of the narrower. */
const GRAZE_SHARE = 0.3;
const KIN_TILES = 10;
const NONE: Piece[] = [];

export interface Division {
  parts: Piece[][];
  /** All the places where pieces touch, within a part or not. */
  touches: Touch[];
}

export function* groupBySeams(pieces: Piece[], grid: Grid): Steps<Division> {
  const touches = yield* findTouches(pieces, grid);
  const exposure = measureExposure(pieces, touches);
  const walls = findPartyWalls(touches, exposure);
  const open = touches.filter((touch) => !walls.has(touch));
  const inSheet = open.filter((touch) => areSheetNeighbours(touch) && continuesSheet(touch, exposure));
  yield;
  // A side that goes on as it does in the tileset joins nothing else.
  const joined = new Map<Piece, number>();
  for (const { first, second, axis } of inSheet) {
    mark(joined, first, 2 + axis);
    mark(joined, second, axis);
  }
  const isFree = ({ first, second, axis }: Touch) =>
    !isMarked(joined, first, 2 + axis) && !isMarked(joined, second, axis);
  const others = open.filter((touch) => isFree(touch) && continues(touch, exposure, joined));
  const links = [...inSheet, ...others].map(({ first, second }): [Piece, Piece] => [first, second]);
  return { parts: connect(pieces, links.concat(findStacks(pieces))), touches };
}

function* findTouches(pieces: Piece[], { tile }: Grid): Steps<Touch[]> {
  const byCell = new Map<number, Piece[]>();
  for (const piece of pieces)
    for (const { x, y } of piece.image.patches) append(byCell, keyOf(piece.x + x, piece.y + y), piece);
  // By the first picture, and then by the second and its place.
  const seams = new Map<TileImage, Map<number, Seam>>();
  const touches: Touch[] = [];
  for (const first of pieces) {
    // Most of the time goes on pairs of pictures that have not been met.
    if (!seams.has(first.image)) yield;
    const known = seams.get(first.image) ?? new Map<number, Seam>();
    seams.set(first.image, known);
    for (let axis = 0; axis < 2; axis++) {
      const met: Piece[] = [];
      for (const { x, y } of first.image.patches) {
        for (const second of byCell.get(keyOf(first.x + x + 1 - axis, first.y + y + axis)) ?? NONE) {
          if (second === first || met.includes(second)) continue;
          met.push(second);
          const right = second.x - first.x;
          const down = second.y - first.y;
          const key = 2 * keyOfPair(second.image, right, down) + axis;
          let seam = known.get(key);
          if (!seam) {
            seam = measureSeam(first.image, second.image, [right * tile[0], down * tile[1]], axis);
            known.set(key, seam);
          }
          if (seam.contact) touches.push({ first, second, axis, seam });
        }
      }
    }
  }
  return touches;
}

/** `offset` is from the first picture's cell to the second's, px. */
export function measureSeam(first: TileImage, second: TileImage, offset: [number, number], axis: number): Seam {
  const seam: Seam = { contact: 0, lengths: [0, 0], across: 0, within: 0, outlines: 0, darkened: 0 };
  const [a, b] = [first.bounds, second.bounds];
  const line = axis ? a.bottom : a.right;
  if (line !== (axis ? b.top : b.left) + offset[axis]) return seam;
  const [from, to] = axis
    ? [Math.min(a.left, b.left + offset[0]), Math.max(a.right, b.right + offset[0])]
    : [Math.min(a.top, b.top + offset[1]), Math.max(a.bottom, b.bottom + offset[1])];
  const [alongShift, acrossShift] = [offset[1 - axis], offset[axis]];
  const read = (side: number, along: number, depth: number) => {
    const image = side ? second : first;
    const at = side ? along - alongShift : along;
    const across = side ? line + depth - acrossShift : line - 1 - depth;
    return axis ? image.colorAt(at, across) : image.colorAt(across, at);
  };
  const darkening = [0, 0];
  // Art that was enlarged has each line twice, so the change is measured to the next line and from that to the one after.
  const steps = [0, 0];
  for (let along = from; along < to; along++) {
    const before = read(0, along, 0);
    const after = read(1, along, 0);
    if (isSolid(before)) seam.lengths[0]++;
    if (isSolid(after)) seam.lengths[1]++;
    if (!isSolid(before) || !isSolid(after)) continue;
    seam.contact++;
    seam.across += colorDistance(before, after);
    for (let side = 0; side < 2; side++) {
      const edge = side ? after : before;
      const next = solidOr(read(side, along, 1), edge);
      const last = solidOr(read(side, along, 2), next);
      steps[0] += colorDistance(edge, next);
      steps[1] += colorDistance(next, last);
      if (brightnessOf(edge) < 0.7 * Math.max(brightnessOf(next), brightnessOf(last))) darkening[side]++;
    }
  }
  seam.across /= seam.contact;
  seam.within = (steps[0] || steps[1]) / 2 / seam.contact;
  seam.outlines = darkening.filter((count) => count > 0.7 * seam.contact).length;
  seam.darkened = Math.min(...darkening) / seam.contact;
  return seam;
}

function solidOr(color: number, other: number): number {
  return isSolid(color) ? color : other;
}

/** Whether colours change no more across a seam than they do beside it. */
export function isSmooth({ across, within }: Seam): boolean {
  return across < 1.5 * within + 14;
}

/** For each picture, the share of its uses in which its left, top, right and bottom sides touch nothing. */
function measureExposure(pieces: Piece[], touches: Touch[]): Map<TileImage, number[]> {
  const touched = new Map<Piece, number>();
  for (const { first, second, axis, seam } of touches) {
    if (2 * seam.contact >= seam.lengths[0]) mark(touched, first, 2 + axis);
    if (2 * seam.contact >= seam.lengths[1]) mark(touched, second, axis);
  }
  const uses = new Map<TileImage, Piece[]>();
  for (const piece of pieces) append(uses, piece.image, piece);
  const shareOf = (list: Piece[], side: number) =>
    list.filter((piece) => !isMarked(touched, piece, side)).length / list.length;
  return new Map([...uses].map(([image, list]) => [image, [0, 1, 2, 3].map((side) => shareOf(list, side))]));
}

/** Sides are numbered left, top, right, bottom. */
function mark(sides: Map<Piece, number>, piece: Piece, side: number): void {
  sides.set(piece, (sides.get(piece) ?? 0) | (1 << side));
}

function isMarked(sides: Map<Piece, number>, piece: Piece, side: number): boolean {
  return !!((sides.get(piece) ?? 0) & (1 << side));
}

function exposureOf({ first, second, axis }: Touch, exposure: Map<TileImage, number[]>): number[] {
  return [exposure.get(first.image)?.[2 + axis] ?? 0, exposure.get(second.image)?.[axis] ?? 0];
}

function grazes({ first, second, axis, seam }: Touch): boolean {
  const breadthOf = ({ image: { bounds } }: Piece) => (axis ? bounds.right - bounds.left : bounds.bottom - bounds.top);
  return seam.contact < GRAZE_SHARE * Math.min(breadthOf(first), breadthOf(second));
}

/** Two whole pictures may also be neighbours in a tileset. */
function continuesSheet(touch: Touch, exposure: Map<TileImage, number[]>): boolean {
  const areEnds = Math.min(...exposureOf(touch, exposure)) >= EXPOSED_SHARE;
  return !(areEnds && (grazes(touch) || isBreak(touch.seam)));
}

function isBreak(seam: Seam): boolean {
  return seam.outlines === 2 || !isSmooth(seam);
}

/** Where two houses of a terrace meet. They may be neighbours in the tileset too, and may never be seen apart. */
function findPartyWalls(touches: Touch[], exposure: Map<TileImage, number[]>): Set<Touch> {
  const sides = touches.filter(
    ({ first, second, axis }) => !axis && Math.min(first.image.area, second.image.area) > 0.7,
  );
  const plain = sides.filter((touch) => {
    const isEnd = Math.max(...exposureOf(touch, exposure)) >= EXPOSED_SHARE;
    return touch.seam.outlines === 2 || (isEnd && isBreak(touch.seam) && areSheetNeighbours(touch));
  });
  const cells = new Set(plain.map(({ first }) => keyOf(first.x, first.y)));
  // A ridge or a plinth may be outlined only in part.
  const partial = sides.filter(
    ({ first: { x, y }, seam }) => seam.darkened > 0.3 && (cells.has(keyOf(x, y - 1)) || cells.has(keyOf(x, y + 1))),
  );
  return new Set([...plain, ...partial]);
}

function continues(touch: Touch, exposure: Map<TileImage, number[]>, joined: Map<Piece, number>): boolean {
  const { first, second, axis, seam } = touch;
  const [a, b] = [first.image, second.image];
  // A tall tile's bottom edge is its foot, and tall tiles that belong together stand in one row.
  if (axis ? a.isTall : a.isTall && b.isTall && first.y !== second.y) return false;
  if (seam.contact < 0.5 * Math.max(...seam.lengths) || first.isFloor !== second.isFloor) return false;
  // What is over the player is behind or beside what is above it on the screen, and never its lower part.
  if (axis && second.isOverhead && !first.isOverhead && a !== b) return false;
  if (!areKin(a, b) && (seam.outlines || seam.across > seam.within + 6 || first.isOverhead !== second.isOverhead))
    return false;
  if (first.isOverhead && second.use.open > 2 * second.use.solid && second.use.open > 8) return false;
  // Posts and pickets have outlines of their own, and a fence may end with any of them.
  const isThin = !a.isTall && Math.max(a.area, b.area) < 0.8;
  const ends = exposureOf(touch, exposure);
  const isPartOfMore = isMarked(joined, first, 1 - axis) || isMarked(joined, first, 3 - axis);
  if (a === b) return (isThin && !isPartOfMore) || (!grazes(touch) && Math.min(...ends) < 2 * EXPOSED_SHARE);
  // A bottom edge that is often exposed is a foot, whatever stands in front of it.
  const isEnd =
    Math.min(...ends) >= EXPOSED_SHARE || (axis && ends[0] >= EXPOSED_SHARE && first.layer <= second.layer && !isThin);
  return !grazes(touch) && !isEnd && isSmooth(seam) && (isThin || seam.outlines < 2);
}

/** An artist keeps the parts of one kit near each other in a tileset. */
function areKin({ cell: { tile: a } }: TileImage, { cell: { tile: b } }: TileImage): boolean {
  if (a.image !== b.image) return a.tileset === b.tileset && Math.abs(a.id - b.id) <= 3 * KIN_TILES;
  return Math.abs(a.x - b.x) <= KIN_TILES * a.width && Math.abs(a.y - b.y) <= KIN_TILES * a.height;
}

/** Whether they lie side by side in their tileset's image as they do in the map. */
export function areSheetNeighbours({ first, second, axis }: Omit<Touch, 'seam'>): boolean {
  const { tile: a, flips } = first.image.cell;
  const { tile: b, flips: otherFlips } = second.image.cell;
  if (a.image !== b.image || flips !== otherFlips || (axis ? first.x !== second.x : first.y !== second.y)) return false;
  const sign = flips & (axis ? FLIP_Y : FLIP_X) ? -1 : 1;
  const isDown = !!axis !== !!(flips & FLIP_DIAGONAL);
  const along = isDown ? b.y - a.y : b.x - a.x;
  const aside = isDown ? b.x - a.x : b.y - a.y;
  const size = isDown ? a.height : a.width;
  // The step includes the tileset's spacing.
  return !aside && sign * along >= size && sign * along < 2 * size;
}

/** Tall, untapered tiles that overlap their own copy, as in: a wall that runs down the screen, or a crop. */
function findStacks(pieces: Piece[]): [Piece, Piece][] {
  const tall = new Map<number, Piece[]>();
  for (const piece of pieces) if (piece.image.isTall) append(tall, keyOf(piece.x, piece.y), piece);
  return [...tall.values()].flat().flatMap((piece) => {
    const copyAt = (y: number) =>
      tall.get(keyOf(piece.x, y))?.find((other) => other.image === piece.image && other !== piece);
    const copies = [copyAt(piece.y), copyAt(piece.y + 1)];
    return copies.flatMap((copy): [Piece, Piece][] => (copy && isUntapered(piece.image) ? [[piece, copy]] : []));
  });
}

function isUntapered(image: TileImage): boolean {
  const { left, top, right, bottom } = image.bounds;
  const row = bottom - Math.ceil((bottom - top) / 6);
  let solid = 0;
  for (let x = left; x < right; x++) if (isSolid(image.colorAt(x, row))) solid++;
  return solid > 0.6 * (right - left);
}

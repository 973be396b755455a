// Decides which neighbouring tiles of a top-down map are parts of one picture.
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y } from '../format/model';
import type { Grid } from '../grid';
import { append, connect, keyOf } from './cells';
import type { Piece } from './evidence';
import { brightnessOf, colorDistance, isSolid, type TileImage } from './tile-image';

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

/** Also gives all the places where pieces touch. */
export function groupBySeams(pieces: Piece[], grid: Grid): { parts: Piece[][]; touches: Touch[] } {
  const touches = findTouches(pieces, grid);
  const exposure = measureExposure(pieces, touches);
  const inSheet = touches.filter((touch) => areSheetNeighbours(touch) && continuesSheet(touch, exposure));
  // A side that goes on as it does in the tileset joins nothing else.
  const joined = new Map<Piece, number>();
  for (const { first, second, axis } of inSheet) {
    mark(joined, first, 2 + axis);
    mark(joined, second, axis);
  }
  const isFree = ({ first, second, axis }: Touch) =>
    !isMarked(joined, first, 2 + axis) && !isMarked(joined, second, axis);
  const others = touches.filter((touch) => isFree(touch) && continues(touch, exposure, joined));
  const links = [...inSheet, ...others].map(({ first, second }): [Piece, Piece] => [first, second]);
  return { parts: connect(pieces, links.concat(findStacks(pieces))), touches };
}

function findTouches(pieces: Piece[], { tile }: Grid): Touch[] {
  const byCell = new Map<number, Piece[]>();
  for (const piece of pieces)
    for (const { x, y } of piece.image.patches) append(byCell, keyOf(piece.x + x, piece.y + y), piece);
  const seams = new Map<string, Seam>();
  const touches: Touch[] = [];
  for (const first of pieces) {
    for (const axis of [0, 1]) {
      const met: Piece[] = [];
      for (const { x, y } of first.image.patches) {
        for (const second of byCell.get(keyOf(first.x + x + 1 - axis, first.y + y + axis)) ?? []) {
          if (second === first || met.includes(second)) continue;
          met.push(second);
          const offset: [number, number] = [(second.x - first.x) * tile[0], (second.y - first.y) * tile[1]];
          const key = `${first.image.id} ${second.image.id} ${offset[0]} ${offset[1]} ${axis}`;
          const seam = seams.get(key) ?? measureSeam(first.image, second.image, offset, axis);
          seams.set(key, seam);
          if (seam.contact) touches.push({ first, second, axis, seam });
        }
      }
    }
  }
  return touches;
}

/** `offset` is from the first picture's cell to the second's, px. */
export function measureSeam(first: TileImage, second: TileImage, offset: [number, number], axis: number): Seam {
  const seam: Seam = { contact: 0, lengths: [0, 0], across: 0, within: 0, outlines: 0 };
  const [a, b] = [first.bounds, second.bounds];
  const line = axis ? a.bottom : a.right;
  if (line !== (axis ? b.top : b.left) + offset[axis]) return seam;
  const [from, to] = axis
    ? [Math.min(a.left, b.left + offset[0]), Math.max(a.right, b.right + offset[0])]
    : [Math.min(a.top, b.top + offset[1]), Math.max(a.bottom, b.bottom + offset[1])];
  const [alongShift, acrossShift] = [offset[1 - axis], offset[axis]];
  const read = (side: number, along: number, depth: number) => {
    const image = side ? second : first;
    const [at, across] = side ? [along - alongShift, line + depth - acrossShift] : [along, line - 1 - depth];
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
  const { first, second, axis, seam } = touch;
  const ends = exposureOf(touch, exposure).filter((share) => share >= EXPOSED_SHARE).length;
  const isBreak = seam.outlines === 2 || !isSmooth(seam);
  // The houses of a terrace may never be seen apart.
  const isPartyWall =
    !axis && Math.min(first.image.area, second.image.area) > 0.8 && (ends ? isBreak : seam.outlines === 2);
  return !isPartyWall && !(ends === 2 && (grazes(touch) || isBreak));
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
  const [{ tile: a, flips }, { tile: b, flips: otherFlips }] = [first.image.cell, second.image.cell];
  if (a.image !== b.image || flips !== otherFlips || (axis ? first.x !== second.x : first.y !== second.y)) return false;
  const sign = flips & (axis ? FLIP_Y : FLIP_X) ? -1 : 1;
  const isDown = !!axis !== !!(flips & FLIP_DIAGONAL);
  const [along, aside, size] = isDown ? [b.y - a.y, b.x - a.x, a.height] : [b.x - a.x, b.y - a.y, a.width];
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

// Boxes that lie side by side act as one wall: a wide billboard is tested against the whole wall, and is not cut at
// each seam.
import type { Sprite } from '../art/sprite';
import { JOINED_HIGH_X, JOINED_HIGH_Y, JOINED_LOW_X, JOINED_LOW_Y } from '../wasm/constants';

/** A neighbour that is lower by at most this much still covers the whole side, px. */
const JOIN_SLACK = 4;
/** A box one tile long and thinner than this, in tiles, is a piece of wall. */
const WALL_THICKNESS = 0.5;

/** The direction of each side, and its flag. */
export const SIDES = [
  [-1, 0, JOINED_LOW_X],
  [1, 0, JOINED_HIGH_X],
  [0, -1, JOINED_LOW_Y],
  [0, 1, JOINED_HIGH_Y],
];

/**
 * The flags of the sides of a tile or a box entity that lie against a neighbour.
 * `topBeside` gives the top of what touches a side: -Infinity for nothing, or undefined if that is not known.
 * Where it is not known, only the ends of a piece of wall are taken to be joined.
 */
export function joinedSides(
  { geometry: { footprint } }: Sprite,
  top: number,
  topBeside?: (x: number, y: number) => number | undefined,
): number {
  let flags = 0;
  for (let side = 0; side < SIDES.length; side++) {
    const { 0: x, 1: y, 2: flag } = SIDES[side];
    const beside = topBeside?.(x, y);
    const isWallEnd = footprint[x ? 0 : 1] === 1 && footprint[x ? 1 : 0] < WALL_THICKNESS;
    if (beside === undefined ? isWallEnd : beside >= top - JOIN_SLACK) flags |= flag;
  }
  return flags;
}

// Tiles that are described by the terrain along their edges and at their corners, as in Tiled.
import type { Art, Clip } from '../../../core';
import { between, check, checkRecord, isObject, listOf, wholeBetween } from '../../../core/base/checks';
import { isArtOrClip } from '../../../core/entities/entity-properties';

export interface WangTile {
  art: Art | Clip;
  /** A terrain's number, or 0 for none, in each of eight slots: clockwise from the edge towards -y, edges and corners in turn. */
  terrains: number[];
  /** How often it is chosen among tiles that fit as well (1). */
  probability?: number;
}

/** From a cell to the neighbour beyond each slot. */
export const SLOTS = [
  [0, -1],
  [1, -1],
  [1, 0],
  [1, 1],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [-1, -1],
];

export const isCorner = (slot: number): boolean => slot % 2 > 0;

/** Whether a corner's two edges both pass a test. */
export function isFlanked(corner: number, has: (slot: number) => boolean): boolean {
  return has(corner - 1) && has((corner + 1) % 8);
}

/** The tiles of a plain list, in the order of their masks. Their terrain is 1. */
export function tilesOfList(list: (Art | Clip)[], corners: boolean): WangTile[] {
  check(
    'autotile: the number of tiles',
    list.length,
    (count) => count !== 16 && (corners || count !== 47) && '16, or 47 without `corners`',
  );
  const masks = Array.from({ length: 256 }, (_, mask) => SLOTS.map((_, slot) => (mask >> slot) & 1));
  const isUsed = (terrains: number[]): boolean =>
    terrains.every((terrain, slot) => {
      if (!terrain) return true;
      if (list.length === 16) return isCorner(slot) === corners;
      return !isCorner(slot) || isFlanked(slot, (edge) => !!terrains[edge]);
    });
  return masks.filter(isUsed).map((terrains, index) => ({ art: list[index], terrains }));
}

export function checkWangTile(tile: WangTile): WangTile {
  check('autotile: each tile', tile, (value) => isObject(value) && 'art, or { art, terrains }');
  const terrains = (value: unknown): string | false =>
    (!!listOf(wholeBetween(0, 255))(value) || (value as number[]).length !== 8) && 'eight whole numbers from 0 to 255';
  const required = { art: isArtOrClip, terrains };
  const checked = checkRecord('autotile: a tile', tile, required, { ...required, probability: between(0, 1e9) });
  return { ...checked, terrains: [...checked.terrains] };
}

// Divides a map's tiles into things, such as a house or a tree, across its layers. docs/tiled.md lists the evidence.
import { MAX_ART_SIZE } from 'isorelief/plugin';
import { Evidence, type Piece } from './evidence';
import type { ThingBase } from './joining';
import { type Arranged, arrange } from './paint-order';
import { findStripThings } from './strips';
import { type Form, timelineOf } from './thing-art';
import { findTopDownThings } from './top-down';

export interface Found {
  pieces: Piece[];
  form: Form;
}

export interface Findings {
  evidence: Evidence;
  /** In painting order. */
  things: Arranged[];
}

export function findThings(base: ThingBase): Findings {
  const { grid, map } = base;
  const evidence = new Evidence(base);
  // With an odd width, every other column of an isometric map falls between pixels.
  const isAligned = map.orientation !== 'hexagonal' && grid.tile[0] % 2 === 0;
  const find = grid.projection === 'topdown' ? findTopDownThings : isAligned ? findStripThings : () => [];
  const found = find(evidence, grid).filter(({ pieces }) => fitsInArt(pieces, grid.tile));
  return { evidence, things: arrange(found, evidence, base) };
}

function fitsInArt(pieces: Piece[], tile: number[]): boolean {
  const fits = (['x', 'y'] as const).every((axis, index) => {
    const cells = pieces.flatMap((piece) => piece.image.patches.map((patch) => piece[axis] + patch[axis]));
    const span = cells.reduce((a, b) => Math.max(a, b)) - cells.reduce((a, b) => Math.min(a, b)) + 1;
    return span * tile[index] <= MAX_ART_SIZE / 2;
  });
  return fits && !!timelineOf(pieces.map(({ image }) => image));
}

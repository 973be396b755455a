// Divides a map's tiles into things, such as a house or a tree, across its layers. docs/tiled.md lists the evidence.
import { MAX_ART_SIZE } from 'isorelief/plugin';
import type { Steps } from '../steps';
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

export function* findThings(base: ThingBase): Steps<Findings> {
  const { grid, map, images } = base;
  for (const cell of map.layers.flatMap(({ visible, palette }) => (visible ? palette : []))) {
    images.of(cell);
    yield;
  }
  const evidence = new Evidence(base);
  yield;
  // With an odd width, every other column of an isometric map falls between pixels.
  const isAligned = map.orientation !== 'hexagonal' && grid.tile[0] % 2 === 0;
  let found: Found[] = [];
  if (grid.projection === 'topdown') found = yield* findTopDownThings(evidence, grid);
  else if (isAligned) found = findStripThings(evidence, grid);
  yield;
  const fitting = found.filter(({ pieces }) => fitsInArt(pieces, grid.tile));
  return { evidence, things: yield* arrange(fitting, evidence, base) };
}

function fitsInArt(pieces: Piece[], tile: number[]): boolean {
  const fits = (['x', 'y'] as const).every((axis, index) => {
    const cells = pieces.flatMap((piece) => piece.image.patches.map((patch) => piece[axis] + patch[axis]));
    const span = cells.reduce((a, b) => Math.max(a, b)) - cells.reduce((a, b) => Math.min(a, b)) + 1;
    return span * tile[index] <= MAX_ART_SIZE / 2;
  });
  return fits && !!timelineOf(pieces.map(({ image }) => image));
}

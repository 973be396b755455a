// Lines that show what blocks, notices and leads movers, for a debug view.
import { lerp } from '../../core/base/math';
import type { Bounds, Place, Point } from '../../core/base/projection';
import { type Body, lengthOf } from './body';
import { type Cell, sideOf } from './cell';
import type { Floor } from './floor';
import type { Movement } from './movement';
import type { Space } from './space';

export type OutlineKind = 'collisions' | 'events' | 'transitions' | 'paths';

export interface Outline {
  /** Points in tiles, each with the height of the surface there. */
  corners: [x: number, y: number, z: number][];
  /** Whether it encloses an area. */
  closed: boolean;
}

const CIRCLE_SIDES = 16;
/** A way is sampled this often along each tile. A very long leg gets no more than `MAX_SAMPLES`. */
const SAMPLES = 4;
const MAX_SAMPLES = 1024;

/** Those of one kind, on the levels that are visible. Cells and bodies are given only within the bounds. */
export function findOutlines(movement: Movement, kind: OutlineKind, bounds: Bounds): Outline[] {
  const { space, triggers, fixtures, crowd } = movement;
  space.sync();
  if (kind === 'paths') {
    return [...crowd.walks].flatMap(([entity, walk]) => {
      if (!space.floor(entity.level).level.visible) return [];
      return { corners: traceWay(space, entity, walk.ahead), closed: false };
    });
  }
  const cells = cellsWithin(movement, bounds);
  if (kind === 'collisions') return outlineCells(cells, isObstructed, (cell) => cell.solids);
  if (kind === 'events') {
    return outlineCells(
      cells,
      (cell) => triggers.hasHandlers(cell),
      (cell) => cell.others.filter(({ zone }) => zone),
    );
  }
  const areas = [...fixtures.transitions].flatMap(({ x, y, width, depth, from }) => {
    const floor = space.floor(from);
    // Just inside its edge, where the surface is still its own.
    return floor.level.visible ? drape(floor, rectangle(x + width / 2, y + depth / 2, width - 0.02, depth - 0.02)) : [];
  });
  const links = cells.flatMap((cell) =>
    (cell.links ?? []).flatMap((other) => (other ? { corners: [cell, other].map(centreOf), closed: false } : [])),
  );
  return [...areas, ...links];
}

/** One straight leg may cross hills, ramps and decks, so the line follows the surface and takes each link that it meets. */
function traceWay(space: Space, from: Place, places: Place[]): Outline['corners'] {
  let floor = space.floor(from.level);
  const corners = [cornerAt(floor, from)];
  for (const to of places) {
    let cell = floor.at(from.x, from.y);
    const steps = Math.min(MAX_SAMPLES, Math.ceil(SAMPLES * lengthOf(to.x - from.x, to.y - from.y)));
    for (let step = 1; step <= steps; step++) {
      const point = { x: lerp(from.x, to.x, step / steps), y: lerp(from.y, to.y, step / steps) };
      const [dx, dy] = [Math.floor(point.x) - cell.x, Math.floor(point.y) - cell.y];
      floor = ((dx && cell.links?.[sideOf(dx, 0)]) || (dy && cell.links?.[sideOf(0, dy)]) || cell).floor;
      cell = floor.at(point.x, point.y);
      corners.push(cornerAt(floor, point));
    }
    floor = space.floor(to.level ?? floor.level.name);
    from = to;
  }
  return corners;
}

/** A cell with nothing to stand on cannot be walked either, but that is plain to see. */
function isObstructed({ blocked, cost, floor, x, y }: Cell): boolean {
  return blocked || (cost === Infinity && !Number.isNaN(floor.heightAt(x + 0.5, y + 0.5)));
}

function cellsWithin({ space }: Movement, { left, top, right, bottom }: Bounds): Cell[] {
  const cells: Cell[] = [];
  for (const level of space.entities.levels.all.filter(({ visible }) => visible)) {
    const floor = space.floor(level.name);
    for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) cells.push(floor.at(x, y));
  }
  return cells;
}

function outlineCells(cells: Cell[], isMarked: (cell: Cell) => boolean, bodiesOf: (cell: Cell) => Body[]): Outline[] {
  const outlines: Outline[] = [];
  const drawn = new Set<Body>();
  for (const cell of cells) {
    if (isMarked(cell)) {
      const [x, y, z] = centreOf(cell);
      outlines.push({ corners: rectangle(x, y, 1, 1).map((point) => [point.x, point.y, z]), closed: true });
    }
    for (const body of bodiesOf(cell)) {
      if (!drawn.has(body)) outlines.push(drape(cell.floor, edgeOf(body)));
      drawn.add(body);
    }
  }
  return outlines;
}

function edgeOf({ x, y, halfX, halfY, radius, points }: Body): Point[] {
  if (points) return points.map((point) => ({ x: x + point[0], y: y + point[1] }));
  if (halfX) return rectangle(x, y, 2 * (halfX + radius), 2 * (halfY + radius));
  return Array.from({ length: CIRCLE_SIDES }, (_, index) => {
    const angle = (2 * Math.PI * index) / CIRCLE_SIDES;
    return { x: x + radius * Math.cos(angle), y: y + radius * Math.sin(angle) };
  });
}

/** The corners of a rectangle about its centre. */
function rectangle(x: number, y: number, width: number, depth: number): Point[] {
  return [0, 1, 3, 2].map((bits) => ({ x: x + ((bits & 1) - 0.5) * width, y: y + ((bits >> 1) - 0.5) * depth }));
}

function drape(floor: Floor, points: Point[]): Outline {
  return { corners: points.map((point) => cornerAt(floor, point)), closed: true };
}

function centreOf({ floor, x, y }: Cell): Outline['corners'][0] {
  return cornerAt(floor, { x: x + 0.5, y: y + 0.5 });
}

function cornerAt(floor: Floor, { x, y }: Point): Outline['corners'][0] {
  const z = floor.heightAt(x, y);
  return [x, y, Number.isNaN(z) ? floor.level.z : z];
}

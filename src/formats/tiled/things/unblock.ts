import type { Point, TileLayer, World, ZoneOptions } from 'isorelief';
import { GROUND } from 'isorelief/plugin';
import { keyOf } from './cells';

/** A shape may stick out of a cell by this much and still be within it, tiles. */
const SLACK = 0.2;

/** Lets walkers into these cells: clears the collision layers there, and takes the cells out of solid zones. */
export function unblock(world: World, cells: Map<number, Point>, collisionLayers: TileLayer[]): void {
  for (const layer of collisionLayers) {
    for (const { x, y } of cells.values()) if (layer.get(x, y)) layer.set(x, y, null);
  }
  for (const zone of world.zones) {
    const { x = 0, y = 0, points, solid, carrier, level = GROUND } = zone.options;
    if (!solid || carrier || !points || level !== GROUND) continue;
    const [xs, ys] = [points.map((point) => x + point[0]), points.map((point) => y + point[1])];
    const [left, top, right, bottom] = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
    const touches = (cell: Point) =>
      cell.x + 1 > left + SLACK && cell.x < right - SLACK && cell.y + 1 > top + SLACK && cell.y < bottom - SLACK;
    if (![...cells.values()].some(touches)) continue;
    const rest = subtract(cells, left, top, right, bottom);
    const isCorner = (_: unknown, i: number) =>
      Math.min(xs[i] - left, right - xs[i]) < 1e-6 && Math.min(ys[i] - top, bottom - ys[i]) < 1e-6;
    // Only a rectangle can be cut. Any other shape goes if it lies wholly in these cells.
    if (rest.length && !(points.length === 4 && points.every(isCorner))) continue;
    zone.remove();
    for (const shape of rest) world.addZone({ ...zone.options, ...shape });
  }
}

/** The rest of a rectangle, as rectangles. */
function subtract(cells: Map<number, Point>, left: number, top: number, right: number, bottom: number): ZoneOptions[] {
  const rest: ZoneOptions[] = [];
  const add = (x: number, y: number, width: number, depth: number) => {
    if (width > SLACK && depth > SLACK)
      rest.push({
        x,
        y,
        points: [
          [0, 0],
          [width, 0],
          [width, depth],
          [0, depth],
        ],
      });
  };
  let done = top;
  for (let row = Math.floor(top); row < bottom; row++) {
    const [from, to] = [Math.max(row, top), Math.min(row + 1, bottom)];
    let start = left;
    for (let column = Math.floor(left); column < right; column++) {
      if (!cells.has(keyOf(column, row))) continue;
      add(start, from, column - start, to - from);
      start = column + 1;
    }
    if (start === left) continue;
    add(start, from, right - start, to - from);
    add(left, done, right - left, from - done);
    done = to;
  }
  add(left, done, right - left, bottom - done);
  return rest;
}

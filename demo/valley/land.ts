import type { Point, World } from 'isorelief';
import type { Ground, Kit } from 'isorelief/kit';
import { area, centreOf, chance, distance } from '../shared/cells';

export const SIZE = 48;
export const LAKE = { x: 14, y: 31 };
export const BRIDGE = { x: 27, from: 30, to: 36 };
export const TOWPATH = 31;

const CELLS = area(0, 0, SIZE, SIZE);

/** A sum of waves, in -1..1, that makes a circle's edge irregular. */
function ripple({ x, y }: Point): number {
  return (Math.sin(x * 0.55 + y * 0.2) + Math.sin(y * 0.7 - x * 0.25 + 1)) / 2;
}

/** The y of the river's middle. It runs straight under the bridge. */
export function riverAt(x: number): number {
  return 34.5 + Math.sin(Math.max(0, x - BRIDGE.x - 5) * 0.35) * 2;
}

export function isWater(cell: Point): boolean {
  const isRiver = cell.x > LAKE.x && Math.abs(cell.y + 0.5 - riverAt(cell.x)) < 1.55;
  return isRiver || distance(cell, LAKE) < 5.2 + ripple(cell) * 1.3;
}

const ROADS = [
  ...area(BRIDGE.x, 24, 1, 4),
  ...area(BRIDGE.x, 39, 1, SIZE - 39),
  ...area(18, 15, 1, 5),
  ...area(18, 20, 8, 1),
  ...area(30, 22, 12, 1),
  ...area(22, TOWPATH, 13, 1),
  ...area(22, 21, 1, 10),
  ...area(34, 23, 1, 8),
];
const PAVING = [...area(25, 20, 6, 5), ...area(15, 8, 7, 7)];
const FIELDS = [...area(30, 40, 5, 3), ...area(30, 44, 5, 2), ...area(36, 41, 3, 4)];

/** Where trees would be in the way: the village, the castle, the bridge, the fields and the hills. */
const CLEARINGS = [
  [21, 14, 18, 19],
  [12, 5, 14, 17],
  [24, 30, 18, 18],
  [34, 22, 12, 11],
  [17, 20, 6, 9],
  [20, 40, 6, 6],
  [6, 14, 8, 8],
  [7, 23, 11, 7],
  [17, 28, 5, 6],
];

export function isWild(place: Point): boolean {
  const isCleared = CLEARINGS.some(
    ([x, y, width, depth]) => place.x > x && place.x < x + width && place.y > y && place.y < y + depth,
  );
  const isOnMap = Math.min(place.x, place.y) > 0.5 && Math.max(place.x, place.y) < SIZE - 0.5;
  return isOnMap && !isCleared && Math.abs(place.y - 22.5) + Math.max(0, 30 - place.x) > 1.5;
}

export function layLand(world: World, kit: Kit): void {
  const soil = world.addTileLayer('soil');
  const ground = world.addTileLayer('ground');
  for (const { x, y } of CELLS) {
    // The two near edges show the earth that the valley is cut from.
    if (Math.max(x, y) === SIZE - 1) soil.set(x, y, kit.block(4), -4 * kit.step - 1);
    ground.set(x, y, kit.ground('grass', Math.floor(chance({ x, y }) * 4)));
  }
  const lay = (kind: Ground, cells: Point[]) => kit.lay(world.addTileLayer(kind), kind, cells);
  lay(
    'meadow',
    CELLS.filter((cell) => ripple(cell) + (isWild(centreOf(cell)) ? 0.9 : 0) > 0.45),
  );
  lay('field', FIELDS);
  lay('road', ROADS);
  lay('paving', PAVING);
  lay('water', CELLS.filter(isWater));

  const flowers = world.addTileLayer('flowers', { detail: true });
  const taken = [ROADS, PAVING, FIELDS, area(13, 6, 11, 10), area(BRIDGE.x, 27, 1, 13)].flat();
  const isTaken = (cell: Point) => taken.some(({ x, y }) => x === cell.x && y === cell.y);
  for (const cell of CELLS) {
    const isDry = area(cell.x - 1, cell.y - 1, 3, 3).every((near) => !isWater(near));
    if (chance(cell, 1) < -ripple(cell) * 0.4 && isDry && !isTaken(cell)) {
      flowers.set(cell.x, cell.y, kit.flowerBed(Math.floor(chance(cell, 2) * 5)));
    }
  }
}

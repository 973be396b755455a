import type { Point, World } from 'isorelief';
import type { Kit } from 'isorelief/kit';
import { area, chance, distance } from '../shared/cells';

export const SIZE = 44;
export const CENTRE = { x: 22, y: 22 };
/** Raiders come out of the wood along the four roads. */
export const GATES: Point[] = [
  { x: 22.5, y: 6 },
  { x: 38, y: 22.5 },
  { x: 22.5, y: 38 },
  { x: 6, y: 22.5 },
];

const POND = { x: 26.5, y: 26.5 };
const CLEARING = 10.5;

export function buildVillage(world: World, kit: Kit): void {
  const cells = area(0, 0, SIZE, SIZE);
  const ground = world.addTileLayer('ground');
  for (const cell of cells) ground.set(cell.x, cell.y, kit.ground('grass', Math.floor(chance(cell) * 4)));
  kit.lay(world.addTileLayer('road'), 'road', [...area(22, 0, 1, SIZE), ...area(0, 22, SIZE, 1)]);
  kit.lay(world.addTileLayer('paving'), 'paving', area(20, 20, 5, 5));
  kit.lay(
    world.addTileLayer('water'),
    'water',
    cells.filter((cell) => distance(cell, POND) < 2.3),
  );

  world.add(kit.inn, { x: 18, y: 17.5 });
  world.add(kit.house, { x: 26.5, y: 18 });
  world.add(kit.cottage, { x: 15.5, y: 26 });
  world.add(kit.tree('cherry'), { x: 26.2, y: 23.6 });
  // Walls stop arrows, and fences do not.
  world.addTileLayer('walls').fill(19, 27, 2, 1, kit.wall([], 2)).fill(28, 20, 1, 2, kit.wall([], 2));
  for (const along of [0.5, 1.5, 2.5]) world.add(kit.fence('y'), { x: 16.5, y: 19.2 + along });

  const fire = world.add(kit.campfire, { x: 22.5, y: 22.5 });
  world.addLamp({ carrier: fire, lift: 20, radius: 6, color: '#ff8a3c', flicker: 0.3 });
  world.addEmitter({ ...kit.smoke, carrier: fire, lift: 28 });
  for (const gate of GATES) {
    const [x, y] = [CENTRE.x + (gate.x - CENTRE.x) * 0.38 + 1.3, CENTRE.y + (gate.y - CENTRE.y) * 0.38 + 1.3];
    world.addLamp({ carrier: world.add(kit.lamp, { x, y }), lift: 42, radius: 5.5, color: '#ffb060' });
  }

  const trees = [0, 1, 2].flatMap((seed) => [kit.tree('pine', seed), kit.tree('oak', seed)]);
  const isWild = (x: number, y: number): boolean =>
    distance({ x, y }, CENTRE) > CLEARING && Math.min(Math.abs(x - 22.5), Math.abs(y - 22.5)) > 1.8;
  world.scatter(trees, { x: 0, y: 0, width: SIZE, depth: SIZE }, { spacing: 1.9, where: isWild });
}

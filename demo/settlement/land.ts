import type { Point, World } from 'isorelief';
import type { Kit } from 'isorelief/kit';
import { area, chance, distance } from '../shared/cells';

export const [WIDTH, DEPTH] = [44, 28];
export const RIVER = { x: 22, width: 3 };
export const HALL = { x: 10.5, y: 12.5 };
export const KEEP = { x: 37, y: 14 };
/** Where new knights gather, and the road from the hall's door to the bridge. */
export const MUSTER = { x: 17.5, y: 15 };
export const HIGH_STREET = area(10, 14, 11, 1);

const BRIDGE = { y: 14, depth: 2 };
const WOODS = [
  { x: 3, y: 4, radius: 5 },
  { x: 16, y: 3, radius: 4.5 },
  { x: 5, y: 24, radius: 5 },
  { x: 17, y: 25, radius: 3.5 },
  { x: 31, y: 4, radius: 5 },
  { x: 40, y: 24, radius: 5 },
  { x: 29, y: 24, radius: 3.5 },
];

export function layLand(world: World, kit: Kit): void {
  const [soil, ground] = [world.addTileLayer('soil'), world.addTileLayer('ground')];
  for (const { x, y } of area(0, 0, WIDTH, DEPTH)) {
    if (x === WIDTH - 1 || y === DEPTH - 1) soil.set(x, y, kit.block(2), -2 * kit.step - 1);
    ground.set(x, y, kit.ground('grass', Math.floor(chance({ x, y }) * 4)));
  }
  kit.lay(world.addTileLayer('camp'), 'dirt', [
    ...area(26, BRIDGE.y, 8, 2),
    ...area(32, 9, 10, 10).filter((cell) => distance(cell, KEEP) < 4.4),
  ]);
  kit.lay(world.addTileLayer('water'), 'water', area(RIVER.x, 0, RIVER.width, DEPTH));
  buildBridge(world, kit);

  const trees = [0, 1, 2].flatMap((seed) => [kit.tree('pine', seed), kit.tree('oak', seed)]);
  const isOnMap = (x: number, y: number): boolean => x > 0.5 && y > 0.5 && x < WIDTH - 0.5 && y < DEPTH - 0.5;
  for (const wood of WOODS) world.scatter(trees, wood, { name: 'tree', spacing: 1.4, where: isOnMap });
  for (const y of [-3.5, 3.5]) world.add(kit.campfire, { x: KEEP.x - 1, y: KEEP.y + y });
}

/** The player builds only on the near bank. */
export function isHomeland({ x }: Point): boolean {
  return x < RIVER.x - 1;
}

function buildBridge(world: World, kit: Kit): void {
  const [west, east] = [RIVER.x, RIVER.x + RIVER.width - 1];
  world.addLevel('bridge', { z: kit.step - kit.deck });
  world.addTileLayer('deck', { level: 'bridge' }).fill(west, BRIDGE.y, RIVER.width, BRIDGE.depth, kit.bridge('x'));
  const ramps = world.addTileLayer('ramps');
  for (let y = BRIDGE.y; y < BRIDGE.y + BRIDGE.depth; y++) {
    ramps.set(west - 1, y, kit.ramp('+x')).set(east + 1, y, kit.ramp('-x'));
    world.link({ x: west - 1, y }, { x: west, y, level: 'bridge' });
    world.link({ x: east + 1, y }, { x: east, y, level: 'bridge' });
  }
}

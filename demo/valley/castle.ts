import type { World } from 'isorelief';
import type { Kit, Side } from 'isorelief/kit';
import { area } from '../shared/cells';

const [LEFT, BACK, RIGHT, FRONT] = [14, 7, 22, 14];
const GATE = 18;

/** A ring of wall that can be walked all the way round, over a gangway above the gate. It needs the bridge's level. */
export function buildCastle(world: World, kit: Kit): void {
  const walls = world.addTileLayer('walls');
  for (const { x, y } of area(LEFT, BACK, RIGHT - LEFT + 1, FRONT - BACK + 1)) {
    const outer = { '-x': x === LEFT, '+x': x === RIGHT, '-y': y === BACK, '+y': y === FRONT };
    const sides = (Object.keys(outer) as Side[]).filter((side) => outer[side]);
    if (sides.length && !(x === GATE && y === FRONT)) walls.set(x, y, kit.wall(sides));
  }

  world.tileLayer('deck')?.set(GATE, FRONT, kit.bridge('x'));
  for (const x of [GATE - 1, GATE + 1])
    world.link({ x, y: FRONT, level: 'ground' }, { x: GATE, y: FRONT, level: 'deck' });

  const stairs = world.addTileLayer('stairs');
  for (let step = 0; step < 3; step++) {
    if (step) walls.set(LEFT + 2, BACK + 3 - step, kit.wall([], step));
    stairs.set(LEFT + 2, BACK + 3 - step, kit.stairs('-y'), step * kit.step);
  }

  // The towers stand just outside the corners, which leaves the wall walk free.
  for (const x of [LEFT - 0.5, RIGHT + 1.5]) {
    for (const y of [BACK - 0.3, FRONT + 0.5]) world.add(kit.tower, { x, y });
  }
}

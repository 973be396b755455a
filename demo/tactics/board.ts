import type { World } from 'isorelief';
import type { Kit, Side } from 'isorelief/kit';
import { area, chance } from '../shared/cells';

/** Digits are heights in steps, `~` is water, `T` a tree, `o` a rock, `*` flowers, and arrows are ramps. */
const PLAN = [
  '22211..T.',
  '22211...T',
  '2211<....',
  '111^..o..',
  '1^....~~.',
  'T..*.~~~.',
  '....o~...',
  '*.......*',
  '..*...*..',
];
const RAMPS: Record<string, Side> = { '<': '-x', '^': '-y' };

export const SIZE = PLAN.length;

export function buildBoard(world: World, kit: Kit): void {
  const cells = area(0, 0, SIZE, SIZE);
  const soil = world.addTileLayer('soil');
  const ground = world.addTileLayer('ground');
  const water = world.addTileLayer('water', { detail: true });
  const flowers = world.addTileLayer('flowers', { detail: true });
  for (const { x, y } of cells) {
    const mark = PLAN[y][x];
    const steps = Number(mark) || 0;
    const centre = { x: x + 0.5, y: y + 0.5, pickable: false };
    soil.set(x, y, kit.block(2, !steps), -2 * kit.step - 1);
    ground.set(
      x,
      y,
      steps ? kit.block(steps) : RAMPS[mark] ? kit.ramp(RAMPS[mark]) : (x + y) % 2 ? kit.meadow : kit.grass,
    );
    if (mark === 'T') world.add(kit.tree(x ? 'birch' : 'pine', y), centre);
    if (mark === 'o') world.add(kit.rock, centre);
    if (mark === '*') flowers.set(x, y, kit.flowerBed(Math.floor(chance(centre) * 5)));
  }
  kit.lay(
    water,
    'water',
    cells.filter(({ x, y }) => PLAN[y][x] === '~'),
  );
  for (const { x, y } of area(SIZE, 0, 1, SIZE)) water.set(x, y, null);
}

import type { World } from 'isorelief';
import type { Kit, Side } from 'isorelief/kit';
import { area, chance } from '../shared/cells';

/** Digits are heights in steps, `~` is water, `T` a tree, `o` a rock, `*` flowers, and arrows are ramps. */
const PLAN = `
  222<1...T
  22211.*..
  2211<....
  ^111..o..
  11^...~~.
  T..*.~~~.
  ....o~...
  *.......*
  ..*...*..`
  .trim()
  .split(/\s+/);
const RAMPS: Record<string, Side> = { '<': '-x', '^': '-y' };

export const SIZE = PLAN.length;

export function buildBoard(world: World, kit: Kit): void {
  const cells = area(0, 0, SIZE, SIZE);
  const soil = world.addTileLayer('soil');
  const ground = world.addTileLayer('ground');
  const ramps = world.addTileLayer('ramps');
  const water = world.addTileLayer('water');
  const flowers = world.addTileLayer('flowers', { detail: true });
  for (const { x, y } of cells) {
    const mark = PLAN[y][x];
    const rises = RAMPS[mark];
    // A ramp stands one step below the cell that it leads to.
    const steps = rises ? Number(rises === '-x' ? PLAN[y][x - 1] : PLAN[y - 1][x]) - 1 : Number(mark) || 0;
    const centre = { x: x + 0.5, y: y + 0.5, pickable: false };
    soil.set(x, y, kit.block(1, !steps && !rises), -kit.step - 1);
    const turf = (x + y) % 2 ? kit.meadow : kit.grass;
    ground.set(x, y, steps ? kit.block(steps, !rises) : turf);
    if (rises) ramps.set(x, y, kit.ramp(rises), steps * kit.step);
    if (mark === 'T') world.add(kit.tree(x ? 'birch' : 'pine', y), centre);
    if (mark === 'o') world.add(kit.rock, centre);
    if (mark === '*') flowers.set(x, y, kit.flowerBed(Math.floor(chance(centre) * 5)));
  }
  kit.lay(
    water,
    'water',
    cells.filter(({ x, y }) => PLAN[y][x] === '~'),
  );
}

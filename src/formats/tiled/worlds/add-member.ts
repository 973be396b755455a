import type { World } from 'isorelief';
import { addContents, extentOf } from '../build';
import type { PlannedMap } from '../planned-map';
import { shareLayers } from './shared-layers';

/** Adds a map of a `.world` file beside those that the world holds. */
export function addMember(world: World, { data, grid, plan }: PlannedMap, name: string, isFirst: boolean): void {
  const { engine } = world;
  for (const [level, z] of plan.levels) {
    if (!world.levels.some((other) => other.name === level)) world.addLevel(level, { z });
  }
  for (const [index, layer] of shareLayers(world, plan.layers).entries()) {
    const { tiles } = plan.layers[index];
    if (isFirst) layer.populate((put) => tiles.eachToPlace((x, y, { art, z }) => put(x, y, art, z - layer.level.z)));
    else tiles.eachToPlace((x, y, { art, z }) => layer.set(x, y, art, z - layer.level.z));
  }
  // Each map numbers its objects from 1.
  addContents(world, plan, `${name} `);
  const own = extentOf(data, grid);
  const other = engine.extent ?? own;
  const [x, y] = [Math.min(own.x, other.x), Math.min(own.y, other.y)];
  const width = Math.max(own.x + own.width, other.x + other.width) - x;
  const height = Math.max(own.y + own.height, other.y + other.height) - y;
  engine.extent = { x, y, width, height };
}

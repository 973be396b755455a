import type { World } from 'isorelief';
import { addContents, extentOf } from '../build';
import type { PlannedMap } from '../planned-map';
import type { Steps } from '../steps';
import type { Kind } from '../tile-look';
import { shareLayers } from './shared-layers';

/** Tiles are put in layers that already have others this many at a time. */
const TILES_IN_STEP = 256;

/** Puts the tiles of a map of a `.world` file beside those that the world holds. Doing so again is harmless. */
export function* addMemberTiles(world: World, { plan }: PlannedMap): Steps {
  for (const [level, z] of plan.levels) {
    if (!world.levels.some((other) => other.name === level)) world.addLevel(level, { z });
  }
  const isEmpty = !world.tileLayers.length;
  for (const [index, layer] of shareLayers(world, plan.layers).entries()) {
    const { tiles } = plan.layers[index];
    if (isEmpty) {
      layer.populate((put) => tiles.each((x, y, { art, z }) => put(x, y, art, z - layer.level.z), true));
      continue;
    }
    const cells: { x: number; y: number; kind: Kind }[] = [];
    tiles.each((x, y, kind) => cells.push({ x, y, kind }), true);
    for (const [count, { x, y, kind }] of cells.entries()) {
      if (count % TILES_IN_STEP === 0) yield;
      layer.set(x, y, kind.art, kind.z - layer.level.z);
    }
  }
}

/** Adds the rest of it. */
export function addMemberContents(world: World, { data, grid, plan }: PlannedMap, name: string): void {
  const { engine } = world;
  // Each map numbers its objects from 1.
  addContents(world, plan, `${name} `);
  const own = extentOf(data, grid);
  const other = engine.extent ?? own;
  const [x, y] = [Math.min(own.x, other.x), Math.min(own.y, other.y)];
  const width = Math.max(own.x + own.width, other.x + other.width) - x;
  const height = Math.max(own.y + own.height, other.y + other.height) - y;
  engine.extent = { x, y, width, height };
}

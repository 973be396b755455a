// The brush's mode that paints autotiles, which only the full build has.

import type { Art, Autotile, Clip, Point, TileLayer, World } from 'isorelief';
import { refuse } from 'isorelief/plugin';
import type { TiledMap } from 'isorelief/tiled';
import type { Brush } from './brush';

export const JOINED = 'joined terrain';

/** Where a stroke paints: a layer that is made when it is first needed, and the terrain with that layer's art. */
export interface Target {
  layer?: TileLayer;
  terrain: Autotile;
}

/** The world's autotiles, with those of its map's Wang sets. */
export function terrainsOf(world: World): Autotile[] {
  // A map makes them for one layer at a time, and lists them with the world's.
  world.tileLayers.some((layer) => mapTerrains(world, layer)[0]);
  return world.autotiles;
}

/** The brush's layer, or else the one of its level that has most of the chosen terrain. */
export function findTarget(world: World, brush: Brush): Target {
  const { art } = brush;
  const all = terrainsOf(world);
  const chosen =
    all.find(({ icon, name }) => icon === art || name === art?.name) ??
    all.find((terrain) => art && terrain.has(art)) ??
    refuse('Choose a terrain from the palette first. It lists the autotiles of the kit, the map and the game.');
  let best: Target = { terrain: chosen };
  let most = -1;
  for (const layer of brush.floor.tileLayers.filter(({ name }) => !brush.layer || name === brush.layer)) {
    const own = mapTerrains(world, layer).find(({ name }) => name === chosen.name);
    const terrain = own ?? chosen;
    let count = 0;
    const has = new Map<Art | Clip, boolean>();
    layer.forEach((_x, _y, tile) => {
      if (!has.has(tile)) has.set(tile, terrain.has(tile));
      if (has.get(tile)) count++;
    });
    if (count > most && (count || own || brush.layer)) [best, most] = [{ layer, terrain }, count];
  }
  return best;
}

/** Paints or erases the cells, and puts each tile that changes in the brush's history. */
export function paintJoined(brush: Brush, target: Target, cells: Point[]): void {
  const { terrain } = target;
  if (!target.layer && brush.erase) return;
  target.layer ??= brush.addLayer(terrain.name, false);
  const { layer } = target;
  for (const { x, y, art, z } of brush.erase ? terrain.erase(layer, cells) : terrain.paint(layer, cells)) {
    const painted = layer.get(x, y);
    layer.set(x, y, art, z);
    brush.setTile(layer, x, y, painted);
  }
}

function mapTerrains(world: World, { name }: TileLayer): Autotile[] {
  const { map } = world as World & { map?: TiledMap };
  return map?.layers.some((layer) => layer.name === name) ? map.autotiles(name) : [];
}

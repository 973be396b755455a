import { createWorld, type Entity, type World, type WorldOptions } from 'isorelief';
import {
  type Canvas,
  type Check,
  check,
  checkOptions,
  isBoolean,
  isCanvas,
  isEntity,
  isFunction,
  isString,
  isWorld,
  WORLD_CHECKS,
} from 'isorelief/plugin';
import { MapHost, type VisitOptions } from './map-host';
import { MAP_CHECKS, type MapOptions, type MapSource, withMap } from './read-source';
import type { TiledMap } from './tiled-map';

export interface TiledOptions extends MapOptions, VisitOptions, Omit<WorldOptions, 'projection' | 'tile'> {}

export interface ChangeMapOptions extends MapOptions, VisitOptions {
  /** The entities that stay; by default, the one that the camera follows. */
  keep?: Entity[];
  /** The name of the object of the new map at which to put them. */
  at?: string;
}

export type TiledWorld = World & { map: TiledMap };

const LOAD_CHECKS = { ...MAP_CHECKS, remember: isBoolean, setup: isFunction };

const isEntities: Check = (value) =>
  (!Array.isArray(value) || value.some((entity) => isEntity(entity))) && 'an array of entities';

/** Makes a world from a Tiled map, with the camera on its centre. */
export async function loadTiled(canvas: Canvas, url: string | URL, options: TiledOptions = {}): Promise<TiledWorld> {
  const { projection, tile, ...worldChecks } = WORLD_CHECKS;
  check('loadTiled: the first argument', canvas, isCanvas);
  const checked = checkOptions('loadTiled', options, { ...LOAD_CHECKS, ...worldChecks });
  const own: WorldOptions = Object.fromEntries(Object.entries(checked).filter(([key]) => key in worldChecks));
  return withMap(canvas, url, options, async (source) => {
    const world = await createWorld(canvas, { ...own, projection: source.grid.projection, tile: source.grid.tile });
    try {
      if (options.signal?.aborted) throw options.signal.reason;
      MapHost.of(world).enter(source, [], checked);
      if (own.background === null) world.background = null;
      return world as TiledWorld;
    } catch (error) {
      world.destroy();
      throw error;
    }
  });
}

/**
 * Replaces a world's tiles, levels, lamps and entities with a map's. Its handlers, panel, time and own art stay.
 * If the map cannot be loaded, the world is as it was.
 */
export async function changeMap(world: World, url: string | URL, options: ChangeMapOptions = {}): Promise<TiledMap> {
  check('changeMap: the first argument', world, isWorld);
  const checked = checkOptions('changeMap', options, { ...LOAD_CHECKS, keep: isEntities, at: isString });
  const host = MapHost.of(world);
  const checkIsLatest = host.beginLoad(url);
  const enter = async (source: MapSource) => {
    const lenders = await host.readLenders(source);
    options.signal?.throwIfAborted();
    checkIsLatest();
    const { following } = world.camera;
    return host.enter(source, checked.keep ?? (following ? [following] : []), checked, lenders);
  };
  return withMap(world.canvas, url, options, enter);
}

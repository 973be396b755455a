import { createWorld, type Entity, type Point, type World, type WorldOptions } from 'isorelief';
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
import { saves } from 'isorelief/saves';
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

export type TiledWorld = World & {
  /** Of a `.world` file, the map that it was started on. */
  map: TiledMap;
  /** All the maps that it holds: of a `.world` file, those that have loaded. */
  readonly maps: TiledMap[];
};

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
  return withMap(world.canvas, url, options, enter, FULL_BUILD && ((map) => world.system(saves).artRemembered(map)));
}

/** Resolves once the maps of a `.world` file that a view of this place needs are in the world. */
export async function loadMapsNear(world: World, place: Point): Promise<void> {
  if (!FULL_BUILD) return;
  check('loadMapsNear: the first argument', world, isWorld);
  await MapHost.of(world).current?.loadNear?.(place);
}

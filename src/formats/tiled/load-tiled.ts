import { createWorld, type Entity, type LoadOptions, type World, type WorldOptions } from 'isorelief';
import { fail, load } from 'isorelief/loaders';
import { movement } from 'isorelief/movement';
import {
  type Canvas,
  type Check,
  type Checks,
  check,
  checkOptions,
  either,
  isBoolean,
  isCanvas,
  isEntity,
  isFunction,
  isObject,
  isString,
  isWorld,
  WORLD_CHECKS,
} from 'isorelief/plugin';
import { build } from './build';
import { readMap } from './format/map';
import type { MapData } from './format/model';
import { readProject } from './format/project';
import { Grid } from './grid';
import { type IntroOptions, introScreen } from './intro';
import { MapArt } from './map-art';
import { type MapPlan, planMap } from './plan';
import { type Overrides, SettingsReader } from './settings';
import { TiledMap } from './tiled-map';

export interface MapOptions extends LoadOptions {
  /** Custom properties given in code, by the name or class of a layer, tileset, tile or object, or by `tileset#id`. */
  properties?: Overrides;
  /** The URL of the `.tiled-project` file, whose classes give default properties. One among `files` is found unasked. */
  project?: string | URL;
  /** Shows a progress bar, and a logo if there is one, over the canvas until the map is ready. */
  intro?: boolean | IntroOptions;
}

export interface TiledOptions extends MapOptions, Omit<WorldOptions, 'projection' | 'tile'> {}

export interface ChangeMapOptions extends MapOptions {
  /** The entities that stay; by default, the one that the camera follows. */
  keep?: Entity[];
  /** The name of the object of the new map at which to put them. */
  at?: string;
}

export type TiledWorld = World & { map: TiledMap };

const MAP_CHECKS: Checks<MapOptions> = {
  signal: isObject,
  onProgress: isFunction,
  files: isObject,
  properties: isObject,
  project: either(isString, isObject),
  intro: either(isBoolean, isObject),
};

const isEntities: Check = (value) =>
  (!Array.isArray(value) || value.some((entity) => isEntity(entity))) && 'an array of entities';

/** The art and background of each world's map, and the load that is to replace it. */
const states = new WeakMap<World, { art?: MapArt; background?: string; latest?: unknown }>();

/** Makes a world from a Tiled map, with the camera on its centre. */
export async function loadTiled(canvas: Canvas, url: string | URL, options: TiledOptions = {}): Promise<TiledWorld> {
  const { projection, tile, ...worldChecks } = WORLD_CHECKS;
  check('loadTiled: the first argument', canvas, isCanvas);
  const { signal, onProgress, files, properties, project, intro, ...own } = checkOptions('loadTiled', options, {
    ...MAP_CHECKS,
    ...worldChecks,
  });
  return withMap(canvas, url, options, async (map, grid, settings) => {
    const world = await createWorld(canvas, {
      ...own,
      projection: grid.projection,
      tile: grid.tile,
    });
    try {
      if (signal?.aborted) throw signal.reason;
      install(world, map, grid, settings, []);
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
  const { keep, at } = checkOptions('changeMap', options, { ...MAP_CHECKS, keep: isEntities, at: isString });
  const ticket = {};
  states.set(world, { ...states.get(world), latest: ticket });
  return withMap(world.canvas, url, options, async (map, grid, settings) => {
    if (states.get(world)?.latest !== ticket)
      throw new DOMException(`${url}: a later changeMap took its place.`, 'AbortError');
    const [has, needs] = [world, grid].map(({ projection, tile }) => `${projection} tiles of ${tile.join('×')}`);
    if (has !== needs) fail(map.url, `it needs ${needs}, but this world has ${has}. Make a new world with loadTiled.`);
    const { following } = world.camera;
    return install(world, map, grid, settings, keep ?? (following ? [following] : []), at);
  });
}

/** Reads a map and uses it, behind the intro screen if there is one. */
async function withMap<T>(
  canvas: Canvas,
  url: string | URL,
  options: MapOptions,
  use: (map: MapData, grid: Grid, settings: SettingsReader) => Promise<T>,
): Promise<T> {
  const settings = new SettingsReader(options.properties);
  const intro = options.intro
    ? introScreen(canvas as HTMLCanvasElement, options.intro === true ? {} : options.intro)
    : undefined;
  const onProgress = (fraction: number) => {
    intro?.progress(fraction);
    options.onProgress?.(fraction);
  };
  return load(url, { ...options, onProgress }, async (loader, address) => {
    const map = await readMap(loader, address, await readProject(loader, options.project));
    if (options.signal?.aborted) throw options.signal.reason;
    return use(map, new Grid(map), settings);
  }).finally(intro?.close);
}

function install(
  world: World,
  data: MapData,
  grid: Grid,
  settings: SettingsReader,
  kept: Entity[],
  at?: string,
): TiledMap {
  const art = new MapArt(world, data.url);
  let plan: MapPlan;
  let map: TiledMap;
  try {
    plan = planMap({ map: data, grid, art, settings }, world.engine);
    map = new TiledMap(data, grid, plan);
    if (at !== undefined && !map.object(at)) fail(data.url, `it has no object named "${at}".`);
  } catch (error) {
    art.remove();
    throw error;
  }
  const old = states.get(world);
  // A map's shapes become zones and transitions.
  world.use(movement);
  world.engine.clear(kept);
  old?.art?.remove();
  // A background that the user chose stays.
  if (world.background === (old?.background ?? null)) world.background = data.background ?? null;
  states.set(world, { art, background: data.background });
  build(world, data, grid, plan);
  const door = at === undefined ? undefined : map.object(at);
  if (door) for (const entity of kept) entity.set({ x: door.x, y: door.y, level: door.level });
  return Object.assign(world, { map }).map;
}

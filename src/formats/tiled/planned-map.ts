import type { World } from 'isorelief';
import { build } from './build';
import { MapArt } from './map-art';
import { MapProvider } from './map-provider';
import { type Joining, type MapPlan, planMap } from './plan';
import type { MapSource } from './read-source';
import { MapFile, TiledMap } from './tiled-map';

/** A map, or the maps of a `.world` file, with art made and ready to be built. */
export interface Planned extends MapSource {
  /** The map to start on. */
  map: TiledMap;
  /** Those that are in the world, in the order that they came. */
  maps: TiledMap[];
  provider: Pick<MapProvider, 'provide' | 'settled'>;
  /** Fills an empty world with the first map. */
  build(): void;
  /** Frees the art. */
  remove(): void;
  /** Adds the other maps that were read with it. `areKnown` says that the game has set them up before. */
  open?(areKnown?: boolean): void;
  /** Adds the maps that this art is from. */
  loadOwners?(artNames: string[]): Promise<unknown>;
  /** Adds the maps that a view of this place needs. */
  loadNear?(place: unknown): Promise<unknown>;
}

export interface PlannedMap extends Planned {
  plan: MapPlan;
}

/** If it throws, it leaves no art behind. */
export function planOne(
  world: World,
  source: MapSource,
  art = new MapArt(world, source.id.name),
  joined?: Joining,
): PlannedMap {
  const { data, grid, settings } = source;
  try {
    const plan = planMap({ map: data, grid, art, settings }, world, joined);
    const map = FULL_BUILD ? new TiledMap(data, grid, plan, world) : (new MapFile(data, grid, plan) as TiledMap);
    return {
      ...source,
      plan,
      map,
      maps: [map],
      provider: new MapProvider(world, source, art, plan),
      build: () => build(world, data, grid, plan),
      remove: () => art.remove(),
    };
  } catch (error) {
    art.remove();
    throw error;
  }
}

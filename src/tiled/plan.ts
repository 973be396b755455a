// Works out everything that a map will put in a world, and makes its art. Whatever can be refused is refused here,
// while the world is still as it was.
import { MAX_LEVELS, MAX_Z } from '../../assembly/layout';
import { between, check, checkOptions } from '../base/checks';
import { fail } from '../loading/load';
import { GROUND } from '../scene/levels';
import { TILE_LAYER_CHECKS, type TileLayerOptions } from '../tiles/tile-layer';
import type { LayerData, MapData } from './format/model';
import type { Grid } from './grid';
import type { MapArt } from './map-art';
import { type Figure, type MapObject, planObjects } from './object-plan';
import { Relief } from './relief';
import type { SettingsReader } from './settings';
import { TilePlan } from './tile-plan';

export interface MapContext {
  map: MapData;
  grid: Grid;
  art: MapArt;
  settings: SettingsReader;
}

export interface LayerContext extends MapContext {
  /** Unlike Tiled's names, it is unique. */
  name: string;
  relief: Relief;
  /** The height that its tiles stand at, if the author has said. */
  z?: number;
  /** It has parallax, so it is a backdrop and not a part of the ground. */
  isScenery: boolean;
  isCollision: boolean;
  /** Its flat tiles and blocks can be walked on. */
  isGround: boolean;
  /** It is the lowest such layer of its level. */
  isFloor: boolean;
  /** That level if the map has it, and otherwise the ground. */
  levelOf(name?: string): { level: string; z: number };
  /** Runs `action`, and says where any error was. */
  within<T>(place: string, action: () => T): T;
}

export interface LayerPlan {
  data: LayerData;
  name: string;
  options: TileLayerOptions;
  isCollision: boolean;
  tiles: TilePlan;
  objects: MapObject[];
  figures: Figure[];
}

export interface MapPlan {
  /** The height of each level but the ground. */
  levels: Map<string, number>;
  layers: LayerPlan[];
}

export function planMap(shared: MapContext): MapPlan {
  const { map, grid, settings } = shared;
  const levels = new Map<string, number>();
  for (const layer of map.layers) {
    const { level = GROUND, z = -layer.offset.y } = settings.read(layer);
    if (layer.chunks.length && level !== GROUND && !levels.has(level)) levels.set(level, Math.round(z));
  }
  const levelOf = (name = GROUND) => ({ level: levels.has(name) ? name : GROUND, z: levels.get(name) ?? 0 });
  const within = <T>(place: string, action: () => T): T => {
    try {
      return action();
    } catch (error) {
      throw new Error(`${place}: ${(error as Error).message}`);
    }
  };
  const names = new Set<string>();
  const floored = new Set<string>();
  const relief = new Relief(grid);

  const planLayer = (layer: LayerData): LayerPlan => {
    const { opacity, visible, parallax } = layer;
    const own = settings.read(layer);
    const { level, z } = levelOf(own.level);
    check("its level's height", z, between(-MAX_Z / 2, MAX_Z / 2));
    let name = layer.name;
    for (let count = 2; names.has(name); count++) name = `${layer.name} ${count}`;
    names.add(name);
    const isScenery = parallax.x !== 1 || parallax.y !== 1;
    const isCollision = own.collision ?? /^collisions?$/i.test(name);
    const isGround = visible && !isScenery && !isCollision;
    const isFloor = isGround && layer.palette.length > 0 && !floored.has(level);
    if (isFloor) floored.add(level);
    const context = {
      ...shared,
      name,
      relief,
      z: own.z ?? levels.get(level),
      isScenery,
      isCollision,
      isGround,
      isFloor,
      levelOf,
      within,
    };
    const tiles = new TilePlan(layer, context);
    const objects = planObjects(layer, context);
    if (level === GROUND && tiles.kinds.some(({ top }) => top > 0))
      tiles.each((x, y, { top }) => relief.raise(x, y, top));
    const options = {
      level,
      detail: own.detail,
      authored: map.orientation === 'orthogonal' ? map.renderOrder : 'right-down',
      opacity,
      visible,
      tint: layer.tint.every((share) => share === 1)
        ? null
        : `rgb(${layer.tint.map((share) => Math.round(255 * share))})`,
      offset: layer.chunks.length ? tiles.offset : undefined,
      parallax: [parallax.x, parallax.y],
    } satisfies TileLayerOptions;
    return {
      data: layer,
      name,
      options: checkOptions('it', options, TILE_LAYER_CHECKS),
      isCollision,
      tiles,
      ...objects,
    };
  };

  try {
    check('its count of levels', levels.size + 1, between(1, MAX_LEVELS));
    return { levels, layers: map.layers.map((layer) => within(`layer "${layer.name}"`, () => planLayer(layer))) };
  } catch (error) {
    return fail(map.url, (error as Error).message);
  }
}

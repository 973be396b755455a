// Works out everything that a map will put in a world, and makes its art. Whatever can be refused is refused here,
// while the world is still as it was.

import type { Art, Blend, Clip, Pair, TileLayerOptions, World } from 'isorelief';
import { fail } from 'isorelief/loaders';
import {
  between,
  check,
  checkOptions,
  GROUND,
  isHeight,
  labelErrors,
  MAX_LEVELS,
  TILE_LAYER_CHECKS,
} from 'isorelief/plugin';
import type { Cell, LayerData, MapData } from './format/model';
import type { Grid } from './grid';
import type { MapArt, Posed } from './map-art';
import { type Figure, type MapObject, planObjects } from './object-plan';
import { OPEN_GROUND, type OpenGround, planOpenGround } from './open-ground';
import type { Outline } from './outline';
import { Relief } from './relief';
import type { Settings, SettingsReader } from './settings';
import { JoinedTiles } from './simple-joining';
import { joinIntoThings } from './things/joining';
import type { MapThings } from './things/map-things';
import type { Look } from './tile-look';
import type { TilePlan } from './tile-plan';
import { type Passages, planZones } from './zone-plan';

export interface MapBase {
  map: MapData;
  grid: Grid;
  art: MapArt;
  settings: SettingsReader;
}

/** What was found of a map's things before its layers are planned. The smaller script has none. */
export interface Joining {
  /** A tile's frames and shapes, placed from its cell's centre. */
  pose(cell: Cell): Posed;
  planTiles(layer: LayerData, context: LayerContext): TilePlan;
  /** Hears which tile each piece of a layer's art shows. */
  remember(art: Art | Clip, cell: Cell): void;
  /** Whether a tile with no `blocking` and no collision shapes blocks all the same. */
  blocksCell(settings: Settings, shape: Look['shape']): boolean | undefined;
  planThings(world: World, layers: LayerPlan[], relief: Relief): MapThings;
}

interface MapContext extends MapBase, Passages {
  /** The height of each level but the ground. */
  levels: Map<string, number>;
  relief: Relief;
  joining: Joining;
}

export interface LayerContext extends MapContext {
  /** Unlike Tiled's names, it is unique. */
  name: string;
  /** Stands for it in the names of its art, and lasts when it is renamed. */
  folder: string;
  level: string;
  /** The collision shapes of its tile objects, in tiles from each. */
  wallsOf: Map<MapObject, Outline[]>;
  /** The height that its tiles stand at, if the author has said. */
  z?: number;
  /** It has parallax, so it is a backdrop and not a part of the ground. */
  isScenery: boolean;
  isCollision: boolean;
  /** Its flat tiles and blocks can be walked on. */
  isGround: boolean;
  /** It is the lowest such layer of its level. */
  isFloor: boolean;
}

export interface LayerPlan {
  data: LayerData;
  context: LayerContext;
  name: string;
  isFloor: boolean;
  options: TileLayerOptions;
  tiles: TilePlan;
  objects: MapObject[];
  figures: Figure[];
}

export interface MapPlan extends Pick<MapContext, 'levels' | 'zones' | 'transitions' | 'keys'> {
  layers: LayerPlan[];
  openGround: OpenGround[];
  things?: MapThings;
}

/** `joined` is given if the map's tiles have been joined ahead of time. */
export function planMap(base: MapBase, world: World, joined?: Joining): MapPlan {
  const { map, grid, settings, art } = base;
  try {
    const levels = findLevels(base);
    const joining = (FULL_BUILD && (joined ?? joinIntoThings(base))) as Joining;
    const shared = { ...base, levels, joining, relief: new Relief(grid), zones: [], transitions: [], keys: new Map() };
    const layers: LayerPlan[] = [];
    for (const layer of map.layers) {
      labelErrors(`layer "${layer.name}"`, () => layers.push(planLayer(layer, settings.read(layer), shared, layers)));
    }
    const openGround = planOpenGround(layers, grid, art);
    const things = FULL_BUILD ? joining.planThings(world, layers, shared.relief) : undefined;
    world.engine.checkRoom({
      art: art.made,
      tiles: [
        ...layers.flatMap(({ data }) => data.chunks.map(({ width, height }): Pair => [width, height])),
        ...openGround.map(({ width, depth }): Pair => [width, depth]),
      ],
      entities: layers.reduce((sum, { figures }) => sum + figures.length, FULL_BUILD ? (things as MapThings).count : 0),
    });
    return {
      levels,
      layers,
      openGround,
      things,
      zones: shared.zones,
      transitions: shared.transitions,
      keys: shared.keys,
    };
  } catch (error) {
    return fail(map.url, (error as Error).message);
  }
}

function findLevels({ map, settings }: MapBase): Map<string, number> {
  const levels = new Map<string, number>();
  for (const layer of map.layers) {
    const { level = GROUND, z = -layer.offset.y } = settings.read(layer);
    if (!layer.chunks.length || level === GROUND || levels.has(level)) continue;
    check(`layer "${layer.name}": its level's height`, z, isHeight);
    levels.set(level, Math.round(z));
  }
  check('its count of levels', levels.size + 1, between(1, MAX_LEVELS));
  return levels;
}

function planLayer(data: LayerData, own: Settings, shared: MapContext, below: LayerPlan[]): LayerPlan {
  const level = own.level !== undefined && shared.levels.has(own.level) ? own.level : GROUND;
  const names = new Set([OPEN_GROUND, ...below.map(({ name }) => name)]);
  let { name } = data;
  for (let count = 2; names.has(name); count++) name = `${data.name} ${count}`;
  const isScenery = data.parallax.x !== 1 || data.parallax.y !== 1;
  const isCollision = shared.settings.isCollisionLayer(data);
  const isGround = data.visible && !isScenery && !isCollision;
  const isFloor =
    isGround && data.palette.length > 0 && !below.some((other) => other.isFloor && other.options.level === level);
  const z = own.z ?? shared.levels.get(level);
  const isOwnId = data.id && !below.some((other) => other.data.id === data.id);
  const folder = isOwnId ? `#${data.id}` : name;
  const context = { ...shared, name, folder, level, z, isScenery, isCollision, isGround, isFloor, wallsOf: new Map() };

  const tiles = (FULL_BUILD ? shared.joining.planTiles(data, context) : new JoinedTiles(data, context)).place();
  const { objects, figures } = planObjects(data, context);
  planZones(tiles, objects, context);
  if (level === GROUND && tiles.kinds.some(({ top }) => top > 0)) tiles.raiseGround();
  const options = {
    level,
    detail: own.detail,
    offset: data.chunks.length ? tiles.offset : undefined,
    ...lookOf(data, shared.map),
  };
  return {
    data,
    context,
    name,
    isFloor,
    options: checkOptions('it', options, TILE_LAYER_CHECKS),
    tiles,
    objects,
    figures,
  };
}

function lookOf({ opacity, visible, tint, parallax, mode }: LayerData, map: MapData): TileLayerOptions {
  return {
    authored: map.orientation === 'orthogonal' ? map.renderOrder : 'right-down',
    opacity,
    visible,
    tint: tint.every((share) => share === 1) ? null : `rgb(${tint.map((share) => Math.round(255 * share))})`,
    parallax: [parallax.x, parallax.y],
    blend: blendOf(mode),
  };
}

/** Tiled has more modes, which are drawn as normal. */
export function blendOf(mode: string): Blend {
  return TILE_LAYER_CHECKS.blend(mode) ? 'normal' : (mode as Blend);
}

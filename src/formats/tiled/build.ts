import type { Place, TileLayer, World } from 'isorelief';
import { clamp, type Held, MAX_Z } from 'isorelief/plugin';
import { saves } from 'isorelief/saves';
import type { MapData } from './format/model';
import type { Grid } from './grid';
import { OPEN_GROUND } from './open-ground';
import type { LayerPlan, MapPlan } from './plan';
import type { Settings } from './settings';
import { shareLayers } from './worlds/shared-layers';

/** A map of a `.world` file. */
export interface Member {
  name: string;
  /** The world holds no other yet. */
  isFirst: boolean;
}

/** Fills an empty world from a plan, or adds a `member` beside the maps that the world holds. */
export function build(
  world: World,
  map: MapData,
  grid: Grid,
  { levels, layers, openGround, things, zones, transitions, keys }: MapPlan,
  member?: Member,
): void {
  // Each map numbers its objects from 1.
  const keyOf = (key?: string | number) => key && (member ? `${member.name} ${key}` : key);
  for (const [name, z] of levels) if (!world.levels.some((level) => level.name === name)) world.addLevel(name, { z });
  const tileLayers = member ? shareLayers(world, layers) : layers.map((layer) => addLayer(world, layer));
  for (const [index, layer] of layers.entries()) addTiles(world, tileLayers[index], layer, !member || member.isFirst);
  if (openGround.length) {
    const floor = world.tileLayer(OPEN_GROUND) ?? world.addTileLayer(OPEN_GROUND, { visible: false });
    for (const { x, y, width, depth, art } of openGround) floor.fill(x, y, width, depth, art);
  }
  addFigures(world, layers, keyOf);
  things.install();
  for (const object of layers.flatMap((layer) => layer.objects))
    setKey(addLamp(world, object, object.properties), keyOf(object.id));
  for (const zone of zones) setKey(world.addZone(zone), keyOf(keys.get(zone)));
  for (const transition of transitions) setKey(world.addTransition(transition), keyOf(keys.get(transition)));
  extend(world, map, grid);
  if (!member) aimCamera(world, grid);
}

function addLayer(world: World, { name, options, context }: LayerPlan): TileLayer {
  const layer = world.addTileLayer(name, options);
  if (context.folder !== name) layer.key = `${world.system(saves).map.name}${context.folder}`;
  return layer;
}

function addTiles(world: World, layer: TileLayer, { options, tiles }: LayerPlan, isEmpty: boolean): void {
  if (isEmpty) layer.populate((put) => tiles.each((x, y, { art, z }) => put(x, y, art, z - layer.level.z)));
  else tiles.each((x, y, { art, z }) => layer.set(x, y, art, z - layer.level.z));
  if (!tiles.kinds.some(({ settings }) => settings.lamp)) return;
  tiles.each((x, y, { settings }) => addLamp(world, { x: x + 0.5, y: y + 0.5, level: options.level }, settings));
}

function addFigures(world: World, layers: LayerPlan[], keyOf: (id?: number) => string | number | undefined): void {
  const added = layers.flatMap(({ name, figures }) =>
    figures.map(({ art, z, object, ...properties }) => {
      const entity = world.add(art, { ...properties, character: false });
      if (object) object.entity = entity;
      setKey(entity, keyOf(object?.id));
      return { entity, z, layer: world.tileLayer(name) };
    }),
  );
  // Only now is all that they stand on in place.
  for (const { entity, z, layer } of added) {
    if (entity.z !== z) entity.lift = clamp(z - entity.z, -MAX_Z, MAX_Z);
    entity.authoredIn = layer ?? null;
  }
}

function addLamp(world: World, { x, y, level }: Place, { lamp: radius, lampColor: color, flicker }: Settings): Held {
  return radius ? world.addLamp({ x, y, level, radius, color, flicker }) : {};
}

/** Has saves know a thing by its object's id, which lasts while the map is edited. Old maps have no ids. */
function setKey({ origin }: Held, key: string | number | undefined): void {
  if (origin && key) origin.key = `${key}`;
}

/** Has a snapshot cover what Tiled's own picture does: the grid, enlarged by layer offsets. */
function extend({ engine }: World, { layers, parallaxOrigin }: MapData, grid: Grid): void {
  const { left, top, right, bottom } = grid.bounds();
  const margin = (axis: 'x' | 'y', sign: number) =>
    Math.ceil(Math.max(0, ...layers.map(({ offset }) => sign * offset[axis])));
  const own = {
    x: Math.ceil(left) - margin('x', -1),
    y: Math.ceil(top) - margin('y', -1),
    width: Math.floor(right - left) + margin('x', -1) + margin('x', 1),
    height: Math.floor(bottom - top) + margin('y', -1) + margin('y', 1),
  };
  engine.invisibleFloor = OPEN_GROUND;
  if (!engine.extent) engine.parallaxOrigin = [parallaxOrigin.x - grid.origin.x, parallaxOrigin.y - grid.origin.y];
  const other = engine.extent ?? own;
  const [x, y] = [Math.min(own.x, other.x), Math.min(own.y, other.y)];
  const width = Math.max(own.x + own.width, other.x + other.width) - x;
  const height = Math.max(own.y + own.height, other.y + other.height) - y;
  engine.extent = { x, y, width, height };
}

/** Puts the camera on a map's centre. */
export function aimCamera({ camera }: World, grid: Grid): void {
  const { left, top, right, bottom } = grid.bounds();
  camera.set({ bounds: null, ...grid.screenToWorld((left + right) / 2, (top + bottom) / 2) });
}

import type { Place, World } from 'isorelief';
import { clamp, type Held, MAX_Z } from 'isorelief/plugin';
import { saves } from 'isorelief/saves';
import type { MapData } from './format/model';
import type { Grid } from './grid';
import { OPEN_GROUND } from './open-ground';
import type { LayerPlan, MapPlan } from './plan';
import type { Settings } from './settings';

/** Fills an empty world from a plan. */
export function build(
  world: World,
  map: MapData,
  grid: Grid,
  { levels, layers, openGround, zones, transitions, keys }: MapPlan,
): void {
  for (const [name, z] of levels) world.addLevel(name, { z });
  for (const layer of layers) addTiles(world, layer);
  if (openGround.length) {
    const floor = world.addTileLayer(OPEN_GROUND, { visible: false });
    for (const { x, y, width, depth, art } of openGround) floor.fill(x, y, width, depth, art);
  }
  addFigures(world, layers);
  for (const object of layers.flatMap((layer) => layer.objects))
    setKey(addLamp(world, object, object.properties), object.id);
  for (const zone of zones) setKey(world.addZone(zone), keys.get(zone));
  for (const transition of transitions) setKey(world.addTransition(transition), keys.get(transition));
  frame(world, map, grid);
}

function addTiles(world: World, { name, options, tiles, context }: LayerPlan): void {
  const layer = world.addTileLayer(name, options);
  if (context.folder !== name) layer.key = `${world.system(saves).map.name}${context.folder}`;
  layer.populate((put) => tiles.each((x, y, { art, z }) => put(x, y, art, z - layer.level.z)));
  if (!tiles.kinds.some(({ settings }) => settings.lamp)) return;
  tiles.each((x, y, { settings }) => addLamp(world, { x: x + 0.5, y: y + 0.5, level: options.level }, settings));
}

function addFigures(world: World, layers: LayerPlan[]): void {
  const added = layers.flatMap(({ name, figures }) =>
    figures.map(({ art, z, object, ...properties }) => {
      const entity = world.add(art, { ...properties, character: false });
      if (object) object.entity = entity;
      setKey(entity, object?.id);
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

/** Aims the camera, and has a snapshot cover what Tiled's own picture does: the grid, enlarged by layer offsets. */
function frame(world: World, { layers, parallaxOrigin }: MapData, grid: Grid): void {
  const { engine, camera } = world;
  const { left, top, right, bottom } = grid.bounds();
  const margin = (axis: 'x' | 'y', sign: number) =>
    Math.ceil(Math.max(0, ...layers.map(({ offset }) => sign * offset[axis])));
  engine.extent = {
    x: Math.ceil(left) - margin('x', -1),
    y: Math.ceil(top) - margin('y', -1),
    width: Math.floor(right - left) + margin('x', -1) + margin('x', 1),
    height: Math.floor(bottom - top) + margin('y', -1) + margin('y', 1),
  };
  engine.parallaxOrigin = [parallaxOrigin.x - grid.origin.x, parallaxOrigin.y - grid.origin.y];
  camera.set({ bounds: null, ...grid.screenToWorld((left + right) / 2, (top + bottom) / 2) });
}

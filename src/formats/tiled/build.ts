import type { Place, Rectangle, World } from 'isorelief';
import { clamp, type Held, MAX_Z } from 'isorelief/plugin';
import { saves } from 'isorelief/saves';
import type { MapData } from './format/model';
import type { Grid } from './grid';
import { OPEN_GROUND, pickOpenGround } from './open-ground';
import type { LayerPlan, MapPlan } from './plan';
import type { Settings } from './settings';

/** Fills an empty world from a plan. */
export function build(world: World, map: MapData, grid: Grid, plan: MapPlan): void {
  for (const [name, z] of plan.levels) world.addLevel(name, { z });
  for (const layer of plan.layers) addTiles(world, layer);
  addContents(world, plan, '');
  frame(world, map, grid);
}

/** Adds all but a map's levels and tile layers. `prefix` starts the keys by which saves know its objects. */
export function addContents(
  world: World,
  { layers, openGround, things, zones, transitions, keys }: MapPlan,
  prefix: string,
): void {
  // Saves know a thing by its object's id, which lasts while the map is edited. Old maps have no ids.
  const setKey = ({ origin }: Held, key?: string | number) => {
    if (origin && key) origin.key = prefix + key;
  };
  for (const { options, tiles } of layers) {
    if (tiles.kinds.some(({ settings }) => settings.lamp))
      tiles.each((x, y, { settings }) => addLamp(world, { x: x + 0.5, y: y + 0.5, level: options.level }, settings));
  }
  if (openGround.length) {
    const floor = world.tileLayer(OPEN_GROUND) ?? world.addTileLayer(OPEN_GROUND, { visible: false });
    for (const { x, y, width, depth, art } of openGround) floor.fill(x, y, width, depth, art);
  }
  addFigures(world, layers, setKey);
  if (FULL_BUILD) things?.install();
  for (const object of layers.flatMap((layer) => layer.objects))
    setKey(addLamp(world, object, object.properties), object.id);
  for (const zone of zones) setKey(world.addZone(zone), keys.get(zone));
  for (const transition of transitions) setKey(world.addTransition(transition), keys.get(transition));
}

function addTiles(world: World, { name, options, tiles, context }: LayerPlan): void {
  const layer = world.addTileLayer(name, options);
  if (context.folder !== name) layer.key = `${world.system(saves).map.name}${context.folder}`;
  layer.populate((put) => tiles.each((x, y, { art, z }) => put(x, y, art, z - layer.level.z), true));
}

function addFigures(world: World, layers: LayerPlan[], setKey: (held: Held, key?: number) => void): void {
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

/** What Tiled's own picture of a map covers: the grid, enlarged by layer offsets. */
export function extentOf({ layers }: MapData, grid: Grid): Rectangle {
  const { left, top, right, bottom } = grid.bounds();
  const margin = (axis: 'x' | 'y', sign: number) =>
    Math.ceil(Math.max(0, ...layers.map(({ offset }) => sign * offset[axis])));
  return {
    x: Math.ceil(left) - margin('x', -1),
    y: Math.ceil(top) - margin('y', -1),
    width: Math.floor(right - left) + margin('x', -1) + margin('x', 1),
    height: Math.floor(bottom - top) + margin('y', -1) + margin('y', 1),
  };
}

/** Gives a world its first map's extent and parallax origin, and puts the camera on the centre of `start`. */
export function frame(world: World, map: MapData, grid: Grid, start = grid): void {
  const { engine, camera } = world;
  const { left, top, right, bottom } = start.bounds();
  engine.extent = extentOf(map, grid);
  if (FULL_BUILD) engine.pickHidden = (pixel) => pickOpenGround(world, pixel);
  engine.parallaxOrigin = [map.parallaxOrigin.x - grid.origin.x, map.parallaxOrigin.y - grid.origin.y];
  camera.set({ bounds: null, ...start.screenToWorld((left + right) / 2, (top + bottom) / 2) });
}

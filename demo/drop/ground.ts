// What the art stands on: a meadow in either projection, or a Tiled map.
import { createWorld, type Entity, type Place, type World } from 'isorelief';
import { starterKit } from 'isorelief/kit';
import { loadTiled, type TiledWorld } from 'isorelief/tiled';
import { area, centreOf, distance } from '../shared/cells';
import { literal } from './looks';

export interface Ground {
  world: World;
  /** The kit's entities that stand on it. */
  scenery: Entity[];
  start: Place;
  /** Places for art, best first. */
  places(): Place[];
  /** Makes room for an entity, if it can. */
  extendTo(entity: Entity): void;
  /** Declares `world` and `kit` in the downloaded page. */
  code(): string[];
}

export const MEADOWS = { isometric: 'Isometric meadow', topdown: 'Top-down meadow' };

const KIT_CODE = 'const kit = IsoRelief.starterKit(world);';
const MEADOW_REACH = 80;
const START_SAMPLES = 12;

/** `name` is a key of `MEADOWS`, or a map's path. Each has a canvas of its own, so a failed load spoils nothing. */
export function openGround(name: string, files: Map<string, File>): Promise<Ground> {
  const canvas = document.createElement('canvas');
  return name in MEADOWS ? openMeadow(canvas, name as keyof typeof MEADOWS) : openMap(canvas, name, files);
}

async function openMeadow(canvas: HTMLCanvasElement, projection: keyof typeof MEADOWS): Promise<Ground> {
  const world = await createWorld(canvas, { projection });
  const kit = starterKit(world);
  const grass = world.addTileLayer('ground');
  const start = { x: 1.5, y: 3.5 };
  let half = 0;
  const square = (): [number, number, number, number] => [-half, -half, 2 * half, 2 * half];
  const grow = (to: number): void => {
    half = Math.max(half, Math.min(Math.ceil(to), 2 * MEADOW_REACH));
    grass.fill(...square(), kit.grass);
  };
  grow(6);
  return {
    world,
    scenery: [
      world.add(kit.cottage, { x: -4, y: -4 }),
      world.add(kit.tree('oak'), { x: 4.5, y: -4 }),
      world.add(kit.mound(4), { x: -3.8, y: 3.6 }),
    ],
    start,
    places: () =>
      area(-MEADOW_REACH, -MEADOW_REACH, 2 * MEADOW_REACH, 2 * MEADOW_REACH)
        .map(centreOf)
        .sort((a, b) => distance(a, { x: 1, y: 1 }) - distance(b, { x: 1, y: 1 })),
    extendTo: ({ x, y, frame }) =>
      grow(Math.max(Math.abs(x), Math.abs(y)) + frame.pixels.width / world.tile[0] / 2 + 2),
    code: () => [
      `const world = await IsoRelief.createWorld(canvas, { projection: ${literal(projection)} });`,
      KIT_CODE,
      `world.addTileLayer('ground').fill(${square().join(', ')}, kit.grass);`,
    ],
  };
}

async function openMap(canvas: HTMLCanvasElement, path: string, files: Map<string, File>): Promise<Ground> {
  const world = await loadTiled(canvas, path, { files });
  const start = findStart(world);
  return {
    world,
    scenery: [],
    start,
    places: () => [...world.reachable(start, 40).map((cell) => ({ ...centreOf(cell), level: cell.level })), start],
    extendTo: () => {},
    code: () => [`const world = await IsoRelief.loadTiled(canvas, ${literal(path)}, { files });`, KIT_CODE],
  };
}

/** Open ground near the middle of the map, with room to walk. */
function findStart(world: TiledWorld): Place {
  const centre = { x: world.camera.x, y: world.camera.y };
  const step = Math.max(1, Math.round(Math.max(world.map.width, world.map.height) / START_SAMPLES));
  const samples = area(-START_SAMPLES / 2, -START_SAMPLES / 2, START_SAMPLES + 1, START_SAMPLES + 1)
    .map(({ x, y }) => centreOf({ x: centre.x + x * step, y: centre.y + y * step }))
    .sort((a, b) => distance(a, centre) - distance(b, centre))
    // One can walk out of an obstruction, but not into it.
    .map((place) => {
      const cells = world.reachable(place, 8);
      const isOpen =
        cells.length > 1 && world.reachable(centreOf(cells[1]), 1.5).some((cell) => !distance(centreOf(cell), place));
      return { place, room: isOpen ? cells.length : 0 };
    });
  const most = Math.max(...samples.map(({ room }) => room));
  return (samples.find(({ room }) => room >= most * 0.6) ?? samples[0]).place;
}

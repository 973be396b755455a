import { createWorld } from 'isorelief';
import { starterKit } from 'isorelief/kit';

export default async function (canvas: HTMLCanvasElement) {
  const world = await createWorld(canvas, { projection: 'topdown' });
  const kit = starterKit(world);
  const ground = world.addTileLayer('ground');
  ground.fill(0, 0, 10, 10, kit.grass);
  ground.fill(0, 5, 10, 1, kit.road);

  // The kit draws each piece for the world's projection.
  world.add(kit.house, { x: 3, y: 3.5 });
  world.add(kit.tree('cherry'), { x: 7.5, y: 4 });
  world.add(kit.mound(3), { x: 8, y: 8 });
  world.time = 16;

  const hero = world.add(kit.walker, { x: 4, y: 7, seeThrough: 32 });
  world.on('click', (place) => hero.walkTo(place));
  world.start();
  return world;
}

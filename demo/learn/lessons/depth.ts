import { createWorld } from 'isorelief';
import { starterKit } from 'isorelief/kit';

export default async function (canvas: HTMLCanvasElement) {
  const world = await createWorld(canvas);
  const kit = starterKit(world);
  world.addTileLayer('ground').fill(0, 0, 10, 10, kit.grass);

  // There is no sorting to do: at each pixel, the higher thing shows.
  world.add(kit.house, { x: 4, y: 4 });
  world.add(kit.tree('oak'), { x: 8, y: 3 });
  world.add(kit.well, { x: 3, y: 8 });

  // Whatever hides the hero turns transparent within 40 pixels.
  const hero = world.add(kit.walker, { x: 7, y: 7, seeThrough: 40 });
  world.on('click', (place) => hero.walkTo(place));
  world.time = 15;
  world.start();
  return world;
}

import { createWorld } from 'isorelief';
import { starterKit } from 'isorelief/kit';

export default async function (canvas: HTMLCanvasElement) {
  const world = await createWorld(canvas);
  const kit = starterKit(world);
  const ground = world.addTileLayer('ground');
  ground.fill(0, 0, 10, 10, kit.grass);

  // A hill is one flat picture. Its slopes come from its outline.
  world.add(kit.hill, { x: 3, y: 6.5 });

  // Tiles can be raised too, with a ramp for the way up.
  ground.fill(6, 1, 3, 3, kit.block(2));
  ground.set(7, 5, kit.ramp('-y'));
  ground.set(7, 4, kit.block(1, false));
  world.addTileLayer('ramps').set(7, 4, kit.ramp('-y'), kit.step);
  world.add(kit.tree('pine'), { x: 6.6, y: 1.6 });

  const hero = world.add(kit.walker, { x: 7.5, y: 8 });
  world.on('click', (place) => hero.walkTo(place));
  world.time = 15;
  world.start();
  return world;
}

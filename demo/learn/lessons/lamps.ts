import { createWorld } from 'isorelief';
import { starterKit } from 'isorelief/kit';

export default async function (canvas: HTMLCanvasElement) {
  const world = await createWorld(canvas);
  const kit = starterKit(world);
  world.addTileLayer('ground').fill(0, 0, 10, 10, kit.paving);
  world.addTileLayer('wall').fill(5, 2, 1, 4, kit.wall());
  world.add(kit.crate, { x: 4, y: 8 });
  world.time = 23;

  // A lamp lights by true distance, and walls keep its light out.
  const fire = world.add(kit.campfire, { x: 2.5, y: 6.5 });
  world.addLamp({
    carrier: fire,
    lift: 16,
    radius: 5,
    color: '#ffa850',
    intensity: 1.5,
    flicker: 0.5,
  });

  const mage = world.add(kit.mage, { x: 8, y: 5 });
  world.addLamp({ carrier: mage, lift: 32, radius: 5, color: '#a8d8ff' });
  world.on('click', (place) => mage.walkTo(place));
  world.start();
  return world;
}

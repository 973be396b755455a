import { createWorld } from 'isorelief';
import { starterKit } from 'isorelief/kit';

export default async function (canvas: HTMLCanvasElement) {
  const world = await createWorld(canvas);
  const kit = starterKit(world);
  world.addTileLayer('ground').fill(0, 0, 10, 10, kit.grass);

  // Flat art with the option `reflects` is a mirror, as this water is.
  const lake = [];
  for (let x = 4; x < 10; x++) {
    for (let y = 4; y < 10; y++) lake.push({ x, y });
  }
  kit.lay(world.addTileLayer('water'), 'water', lake);
  world.add(kit.cottage, { x: 5.5, y: 2.6 });
  world.add(kit.tree('cherry'), { x: 3.3, y: 3.6 });
  world.add(kit.boat, { x: 7, y: 7 });

  // The wind makes the ripples, and moves the clouds.
  world.wind.strength = 0.8;
  world.weather.clouds = 0.3;

  const hero = world.add(kit.walker, { x: 3.6, y: 6.5 });
  world.on('click', (place) => hero.walkTo(place, { nearest: true }));
  world.start();
  return world;
}

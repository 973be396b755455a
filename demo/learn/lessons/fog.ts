import { createWorld } from 'isorelief';
import { starterKit } from 'isorelief/kit';

export default async function (canvas: HTMLCanvasElement) {
  const world = await createWorld(canvas, { background: '#191a2c' });
  const kit = starterKit(world);
  world.addTileLayer('ground').fill(0, 0, 10, 10, kit.grass);
  world.addTileLayer('wall').fill(3, 4, 4, 1, kit.wall(['+y']));
  world.add(kit.cottage, { x: 8.5, y: 1.5 });
  world.add(kit.raider, { x: 4.5, y: 2.5 });

  // Explored ground stays dim, and characters on it are hidden until they are in sight.
  world.fog.enabled = true;
  world.fog.color = '#191a2c';
  const hero = world.add(kit.walker, { x: 6, y: 7, sight: 4, seeThrough: 40 });
  world.on('click', (place) => hero.walkTo(place));
  world.start();
  return world;
}

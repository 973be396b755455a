import { createWorld } from 'isorelief';
import { starterKit } from 'isorelief/kit';

export default async function (canvas: HTMLCanvasElement) {
  const world = await createWorld(canvas);
  const kit = starterKit(world);
  world.addTileLayer('ground').fill(0, 0, 10, 10, kit.sand);
  world.addTileLayer('wall').fill(2, 3, 5, 1, kit.wall(['+y']));

  // Every picture casts its own shadow, and every surface receives shadows.
  world.add(kit.tree('birch'), { x: 4, y: 5 });
  world.add(kit.horse, { x: 5, y: 8, facing: 0 });
  world.add(kit.cottage, { x: 8.5, y: 5.5 });
  const bird = world.add(kit.bird, { flying: true, lift: 60 });

  let seconds = 0;
  world.start((elapsed) => {
    seconds += elapsed;
    world.time = 12 + 5 * Math.sin(seconds / 3);
    bird.x = 6 + 3 * Math.cos(seconds);
    bird.y = 6 + 3 * Math.sin(seconds);
  });
  return world;
}

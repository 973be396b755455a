import { createWorld } from 'isorelief';
import { starterKit } from 'isorelief/kit';

export default async function (canvas: HTMLCanvasElement) {
  const world = await createWorld(canvas);
  const kit = starterKit(world);
  world.addTileLayer('ground').fill(0, 0, 10, 10, kit.grass);
  const wall = world.addTileLayer('wall').fill(1, 2, 4, 1, kit.wall());
  const stairs = world.addTileLayer('stairs');
  for (const step of [0, 1, 2]) {
    if (step) wall.set(2, 5 - step, kit.wall([], step));
    stairs.set(2, 5 - step, kit.stairs('-y'), step * kit.step);
  }
  world.add(kit.tower, { x: 8, y: 4 });
  world.time = 17;
  world.wind.strength = 1;

  // The smoke drifts behind the tower.
  world.addEmitter({ ...kit.fire, x: 5.5, y: 4.5 });
  world.addEmitter({ ...kit.smoke, x: 5.5, y: 4.5, lift: 26 });

  // Sparks bounce on whatever they meet.
  const sparks = world.addEmitter({ ...kit.sparks, life: [1.5, 3] });
  world.on('click', ({ x, y }) => sparks.set({ x, y }).burst(80));
  world.start();
  return world;
}

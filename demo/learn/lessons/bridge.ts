import { createWorld } from 'isorelief';
import { starterKit } from 'isorelief/kit';

export default async function (canvas: HTMLCanvasElement) {
  const world = await createWorld(canvas);
  const kit = starterKit(world);
  const ground = world.addTileLayer('ground');
  ground.fill(0, 0, 10, 10, kit.grass);
  ground.fill(5, 0, 1, 10, kit.road);

  // The deck is a level, with its own tiles and collisions.
  world.addLevel('deck', { z: 3 * kit.step - kit.deck });
  world
    .addTileLayer('deck', { level: 'deck' })
    .fill(4, 4, 3, 1, kit.bridge('x'));

  // Stairs lead up to each end, where a link joins the two levels.
  const stairs = world.addTileLayer('stairs');
  for (const step of [0, 1, 2]) {
    if (step) ground.set(1 + step, 4, kit.wall([], step));
    if (step) ground.set(9 - step, 4, kit.wall([], step));
    stairs.set(1 + step, 4, kit.stairs('+x'), step * kit.step);
    stairs.set(9 - step, 4, kit.stairs('-x'), step * kit.step);
  }
  world.link({ x: 3, y: 4, level: 'ground' }, { x: 4, y: 4, level: 'deck' });
  world.link({ x: 7, y: 4, level: 'ground' }, { x: 6, y: 4, level: 'deck' });

  const horse = world.add(kit.horse, { x: 5.5, y: 9, speed: 1.5 });
  const trot = async (y: number) => {
    if (await horse.walkTo({ x: 5.5, y })) trot(10 - y);
  };
  trot(1);

  const hero = world.add(kit.walker, { x: 2, y: 7 });
  world.on('click', (place) => hero.walkTo(place));
  world.time = 15;
  world.start();
  return world;
}

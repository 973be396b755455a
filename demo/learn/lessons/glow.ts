import { createWorld } from 'isorelief';
import { starterKit } from 'isorelief/kit';

export default async function (canvas: HTMLCanvasElement) {
  const world = await createWorld(canvas);
  const kit = starterKit(world);
  world.addTileLayer('ground').fill(0, 0, 10, 10, kit.grass);
  world.time = 22;

  // The kit's windows glow from dusk. The tree still hides them.
  const homes = [
    world.add(kit.inn, { x: 3, y: 3 }),
    world.add(kit.cottage, { x: 7.5, y: 3 }),
  ];
  world.add(kit.tree('birch'), { x: 4.4, y: 6 });

  // Art with no glow of its own can glow all over.
  world.add(kit.rock, { x: 3, y: 8, tint: '#6cf', glow: 1 });

  world.on('click', ({ entity }) => {
    if (!entity || !homes.includes(entity)) return;
    world.tween(entity, { glow: entity.glow ? 0 : 1 });
  });
  world.start();
  return world;
}

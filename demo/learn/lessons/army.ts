import { createWorld } from 'isorelief';
import { starterKit } from 'isorelief/kit';

export default async function (canvas: HTMLCanvasElement) {
  const world = await createWorld(canvas);
  const kit = starterKit(world);
  const ground = world.addTileLayer('ground').fill(0, 0, 10, 10, kit.grass);
  ground.fill(5, 0, 1, 10, kit.water).fill(5, 4, 1, 2, kit.sand);

  // Solid walkers never overlap, so they queue at the ford.
  const army = Array.from({ length: 24 }, (_, index) =>
    world.add(kit.knight, {
      x: 0.8 + (index % 4) * 0.8,
      y: 2.5 + Math.floor(index / 4) * 0.8,
      solid: true,
    }),
  );

  let chosen = army;
  world.selectionBox((boxed) => {
    chosen = boxed.length ? boxed : army;
    for (const unit of army) {
      unit.outline = boxed.includes(unit) ? 'gold' : null;
    }
  });
  // Each gets a place of his own round the goal.
  world.on('click', (place) => world.send(chosen, place, { nearest: true }));
  world.start();
  return world;
}

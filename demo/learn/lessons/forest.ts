import { createWorld } from 'isorelief';
import { starterKit } from 'isorelief/kit';

export default async function (canvas: HTMLCanvasElement) {
  const world = await createWorld(canvas);
  const kit = starterKit(world);
  const ground = world.addTileLayer('ground');
  ground.fill(0, 0, 10, 10, kit.grass);

  // Each seed puts the same few parts together as another tree.
  const trees = [1, 2, 3].flatMap((seed) => [
    kit.tree('oak', seed),
    kit.tree('pine', seed),
  ]);
  world.scatter(trees, { x: 5, y: 5, radius: 4.5 }, { spacing: 1.9 });

  world.wind.strength = 1.5;
  world.weather.shedding = 40;

  const seasons = ['autumn', 'winter', 'spring', 'summer'] as const;
  let turn = 0;
  world.season = 'autumn';
  world.on('click', () => {
    world.season = seasons[++turn % 4];
    world.weather.snow = world.season === 'winter' ? 0.5 : 0;
  });
  world.start();
  return world;
}

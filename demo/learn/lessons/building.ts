import { createWorld } from 'isorelief';
import { starterKit } from 'isorelief/kit';

export default async function (canvas: HTMLCanvasElement) {
  const world = await createWorld(canvas);
  const kit = starterKit(world);
  world.addTileLayer('ground').fill(0, 0, 10, 10, kit.grass);
  world.add(kit.tree('oak'), { x: 2.5, y: 2.5 });
  world.add(kit.well, { x: 6.5, y: 3.5 });

  // The ghost follows the pointer, and is red where it does not fit.
  const ghost = world.addGhost(kit.cottage);
  world.on('click', () => {
    if (ghost.place && ghost.fits) world.add(ghost.art, ghost.place);
  });
  world.on('rightclick', ({ entity }) => entity?.remove());

  // Each cell of road gets the edges that its neighbours call for.
  const roads = world.addTileLayer('roads');
  const { road } = kit.autotiles;
  road.paint(
    roads,
    [3, 4, 5, 6].map((x) => ({ x, y: 5 })),
  );
  world.on('dragstart', (_, event) => event.preventDefault());
  world.on('drag', (hit) => hit && !hit.entity && road.paint(roads, [hit]));
  world.start();
  return world;
}

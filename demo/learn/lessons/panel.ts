import { createWorld } from 'isorelief';
import { starterKit } from 'isorelief/kit';
import { debugPanel } from 'isorelief/panel';

export default async function (canvas: HTMLCanvasElement) {
  const world = await createWorld(canvas);
  const kit = starterKit(world);
  world.addTileLayer('ground').fill(0, 0, 10, 10, kit.grass);
  world.add(kit.hill, { x: 3, y: 7 });
  world.add(kit.cottage, { x: 5, y: 3 });
  const horse = world.add(kit.horse, { x: 7, y: 7 });
  world.start();

  // It is a lil-gui, so it takes controls of your own.
  const panel = debugPanel(world, {
    container: canvas.parentElement as HTMLElement,
  });
  panel.add(horse, 'facing', 0, 360).name('horse');
  return world;
}

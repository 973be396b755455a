// A user's file: the package's tests copy it beside an installation, type-check it there and run it.
import { createWorld } from 'isorelief';
import { starterKit } from 'isorelief/kit';
import { debugPanel } from 'isorelief/panel';
import { loadTiled } from 'isorelief/tiled';

export async function play(canvas: HTMLCanvasElement): Promise<boolean> {
  const world = await createWorld(canvas, { projection: 'isometric' });
  const kit = starterKit(world);
  world.addTileLayer('ground').fill(-8, -8, 16, 16, kit.grass);
  const house = world.add(kit.house, { x: 0, y: 0 });
  debugPanel(world).close();
  world.render();
  const { x, y } = world.toScreen(0, 0, 8);
  return world.pick(x, y)?.entity === house;
}

export async function mistakes(canvas: HTMLCanvasElement): Promise<void> {
  // @ts-expect-error: there is no such projection
  await createWorld(canvas, { projection: 'fisheye' });
  const world = await loadTiled(canvas, 'map.tmx');
  // @ts-expect-error: the time is a number
  world.time = 'noon';
  // @ts-expect-error: the kit has no such piece
  starterKit(world).spaceship;
  // @ts-expect-error: a panel has no such method
  debugPanel(world).explode();
}

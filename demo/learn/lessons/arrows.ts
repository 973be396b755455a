import { createWorld } from 'isorelief';
import { starterKit } from 'isorelief/kit';

export default async function (canvas: HTMLCanvasElement) {
  const world = await createWorld(canvas);
  const kit = starterKit(world);
  const ground = world.addTileLayer('ground');
  ground.fill(0, 0, 10, 10, kit.grass).fill(4, 0, 2, 10, kit.water);
  world.addTileLayer('wall').fill(7, 1, 1, 3, kit.wall());
  world.add(kit.fence('y'), { x: 6.6, y: 6.5 });
  const archer = world.add(kit.walker, { x: 1.5, y: 6 });
  const foe = world.add(kit.raider, { x: 8.5, y: 6.5, solid: true });
  const arrowArt = world.art(paintArrow(), { anchor: [8, 1] });

  // An arrow crosses the river, clears the fence and stops at the wall.
  world.on('click', async (to) => {
    const { x, y } = archer;
    const arrow = world.add(arrowArt, { x, y, lift: 24 });
    archer.face(to);
    const hit = await arrow.launchAt(to, { speed: 9, align: true });
    if (hit?.entity === foe) world.camera.shake(5, 0.3);
    await world.tween(arrow, { opacity: 0 }, { delay: 1.5 });
    arrow.remove();
  });
  world.on('rightclick', () => {
    world.timeScale = world.timeScale < 1 ? 1 : 0.2;
  });
  world.start();
  return world;
}

function paintArrow(): OffscreenCanvas {
  const canvas = new OffscreenCanvas(16, 3);
  const context = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
  context.fillStyle = '#5a3520';
  context.fillRect(0, 1, 16, 2);
  context.fillStyle = '#fff';
  context.fillRect(0, 0, 4, 3);
  return canvas;
}

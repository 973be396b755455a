import { createWorld } from 'isorelief';
import { starterKit } from 'isorelief/kit';

export default async function (canvas: HTMLCanvasElement) {
  const world = await createWorld(canvas);
  const kit = starterKit(world);
  world.addTileLayer('ground').fill(0, 0, 10, 10, kit.grass);

  // Any picture will do. For a file, use `await world.loadArt('sign.png')`.
  const picture = new OffscreenCanvas(72, 72);
  const pen = picture.getContext('2d') as OffscreenCanvasRenderingContext2D;
  pen.fillStyle = '#7c4e34';
  pen.fillRect(33, 4, 6, 68);
  pen.fillStyle = '#e2cfae';
  pen.fill(new Path2D('M2 10 H58 L71 22 L58 34 H2 Z'));
  pen.fillStyle = '#38142e';
  pen.font = 'bold 15px serif';
  pen.fillText('Castle', 10, 27);

  // Its shape is all that the engine needs to know.
  const sign = world.art(picture, { shape: 'upright' });
  world.on('click', ({ x, y }) => world.add(sign, { x, y }));
  world.add(sign, { x: 5, y: 5 });
  world.time = 16;
  world.start();
  return world;
}

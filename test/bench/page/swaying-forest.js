// Trees that fill a 1920×1080 view and sway, with shadows: in the engine, and in hand-written Canvas2D.
import { createContext, paintArt, TILE_HEIGHT, TILE_WIDTH, TREES } from './art.js';

const [WIDTH, HEIGHT] = [1920, 1080];
const SWAY = 6;
const SHEAR = { x: -0.6, y: -0.45 };

/** Evenly spread, from back to front, in canvas pixels. */
export function plant(count) {
  return Array.from({ length: count }, (_, index) => ({
    x: Math.floor(((index * 0.618034) % 1) * WIDTH),
    y: Math.floor(60 + (index / count) * (HEIGHT - 60)),
    kind: TREES[0] + (index % TREES[1]),
  }));
}

export async function inEngine(canvas, trees) {
  const art = paintArt();
  const world = await IsoRelief.createWorld(canvas, { pixelRatio: 1, background: '#000' });
  world.addTileLayer('ground').fill(-44, -44, 88, 88, world.art(art.tiles[0], { shape: 'flat' }));
  world.sun.direction = SHEAR;
  const sprites = art.sprites.map(({ image, ...options }) => world.art(image, { ...options, sway: SWAY }));
  for (const { x, y, kind } of trees) {
    const [across, down] = [(x - WIDTH / 2) / TILE_WIDTH, (y - HEIGHT / 2) / TILE_HEIGHT];
    world.add(sprites[kind], { x: down + across, y: down - across });
  }
  return { world, sprites };
}

export async function engine(canvas, trees) {
  const { world } = await inEngine(canvas, trees);
  world.wind.strength = 1;
  world.weather.reducedMotion = false;
  return () => {
    world.step(1 / 60);
    world.render();
  };
}

/** The ground is one fill, the shadows' pictures are made once, and smoothing is off. */
export async function canvas2d(canvas, trees) {
  const { sprites } = paintArt();
  const pictures = await Promise.all(sprites.map(({ image }) => createImageBitmap(image)));
  const shadows = await Promise.all(sprites.map(({ image }) => createImageBitmap(silhouetteOf(image))));
  const context = canvas.getContext('2d', { alpha: false });
  context.imageSmoothingEnabled = false;
  context.fillStyle = '#6da24a';
  const drawAll = (images, seconds, shearX, scaleY) => {
    for (let index = 0; index < trees.length; index++) {
      const { x, y, kind } = trees[index];
      const { anchor } = sprites[kind];
      const lean = (SWAY * (0.5 + 0.6 * Math.sin(2 * seconds + index))) / anchor[1];
      context.setTransform(1, 0, -lean - shearX, scaleY, x, y);
      context.drawImage(images[kind], -anchor[0], -anchor[1]);
    }
  };
  return (frame) => {
    context.resetTransform();
    context.fillRect(0, 0, WIDTH, HEIGHT);
    drawAll(shadows, frame / 60, SHEAR.x, -SHEAR.y);
    drawAll(pictures, frame / 60, 0, 1);
  };
}

function silhouetteOf(image) {
  const context = createContext(image.width, image.height);
  context.drawImage(image, 0, 0);
  context.globalCompositeOperation = 'source-in';
  context.fillStyle = '#10183866';
  context.fillRect(0, 0, image.width, image.height);
  return context.canvas;
}

// A small scene for the tests of pages and input. It runs in a page or a worker.

export const GRASS = [40, 160, 60, 255];
export const RED = [255, 0, 0, 255];

export function filled(width, height, color) {
  const image = new ImageData(width, height);
  for (let index = 0; index < image.data.length; index += 4) image.data.set(color, index);
  return image;
}

/** Plain grass, 80 cells each way, and a red post of 16×32 px whose foot is at the origin. Nothing casts. */
export async function meadow(canvas, options) {
  const world = await IsoRelief.createWorld(canvas, options);
  const grass = world.tileFromTexture(filled(8, 8, GRASS));
  world.addTileLayer('ground').fill(-40, -40, 80, 80, grass);
  const post = world.add(world.art(filled(16, 32, RED)), { name: 'post' });
  world.layers.shadows.visible = false;
  world.render();
  return { world, post, grass };
}

/** `[left, top, width, height]` of the pure red in a canvas or screenshot, and how many pixels are neither it nor grass. */
export function inspect({ data, width }) {
  const is = (color, index) => color.every((value, channel) => data[4 * index + channel] === value);
  let [left, top, right, bottom, others] = [Infinity, Infinity, -1, -1, 0];
  for (let index = 0; index < data.length / 4; index++) {
    if (is(GRASS, index)) continue;
    if (!is(RED, index)) {
      others++;
      continue;
    }
    [left, right] = [Math.min(left, index % width), Math.max(right, index % width)];
    [top, bottom] = [Math.min(top, Math.floor(index / width)), Math.floor(index / width)];
  }
  return { post: right < 0 ? null : [left, top, right - left + 1, bottom - top + 1], others };
}

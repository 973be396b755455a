// Helpers for Tiled tests that run inside the page.

/** A world from a map, with shadows and light off so that art keeps its colours. */
export async function openUnlit(url, options, [width, height] = [512, 512]) {
  const canvas = T.canvas(width, height);
  const world = await IsoRelief.loadTiled(canvas, url, options);
  world.layers.shadows.visible = false;
  world.layers.light.visible = false;
  return { world, canvas };
}

export async function readImage(url) {
  return T.pixels(await createImageBitmap(await (await fetch(url)).blob(), { colorSpaceConversion: 'none' }));
}

/** The share of the reference's opaque pixels that the picture has within 8 of 255, from `left` and `top` on. */
export function shareMatching(picture, reference, [left, top] = [0, 0]) {
  let opaque = 0;
  let matching = 0;
  for (let i = 0; i < reference.data.length; i += 4) {
    if (reference.data[i + 3] < 255) continue;
    const start =
      4 * ((top + Math.floor(i / 4 / reference.width)) * picture.width + left + ((i / 4) % reference.width));
    let worst = 0;
    for (let k = 0; k < 4; k++) worst = Math.max(worst, Math.abs(picture.data[start + k] - reference.data[i + k]));
    opaque++;
    if (worst <= 8) matching++;
  }
  return matching / opaque;
}

/** `[left, right, top, bottom]` of the pixels that are not transparent, or that have `color`. */
export function coverage(source, color) {
  const { data, width } = T.pixels(source);
  const box = [Infinity, -Infinity, Infinity, -Infinity];
  for (let i = 0; i < data.length / 4; i++) {
    if (color ? color.some((value, k) => value !== data[4 * i + k]) : !data[4 * i + 3]) continue;
    const [x, y] = [i % width, Math.floor(i / width)];
    box.splice(0, 4, Math.min(box[0], x), Math.max(box[1], x + 1), Math.min(box[2], y), Math.max(box[3], y + 1));
  }
  return box;
}

/** Draws a frame, and gives `coverage` in pixels from the world's origin. */
export function coverageInWorld(world, canvas, color) {
  world.render();
  const { x, y } = world.toScreen(0, 0);
  return coverage(canvas, color).map((edge, i) => edge - (i < 2 ? x : y));
}

/** Adds a magenta card 12 px wide and 24 high. */
export function addWalker(world, place) {
  const image = T.paint(12, 24, (context) => {
    context.fillStyle = '#f0f';
    context.fillRect(0, 0, 12, 24);
  });
  return world.add(world.art(image), place);
}

/** Draws a frame, and gives the share of that card which shows. */
export function walkerShown(world, canvas) {
  world.render();
  return new Uint32Array(T.pixels(canvas).data.buffer).filter((color) => color === 0xffff00ff).length / (12 * 24);
}

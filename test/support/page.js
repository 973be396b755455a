// Helpers that run inside a test's page, where they are the global `T`.

/** Adds a canvas of that CSS size to the page, at the top left if it is the first. */
export function canvas(width = 320, height = 240) {
  const element = Object.assign(document.createElement('canvas'), { width, height });
  element.style.cssText = `display: block; width: ${width}px; height: ${height}px`;
  return document.body.appendChild(element);
}

/** A canvas outside the page, painted by `draw(context)`: art for a test. */
export function paint(width, height, draw) {
  const image = Object.assign(document.createElement('canvas'), { width, height });
  draw(image.getContext('2d', { willReadFrequently: true }));
  return image;
}

/** The ImageData of a canvas or image, read through a copy so that the original is left as users have it. */
export function pixels(source) {
  const { width, height } = source;
  const copy = paint(width, height, (context) => context.drawImage(source, 0, 0));
  return copy.getContext('2d').getImageData(0, 0, width, height);
}

/** `[red, green, blue, alpha]` of one pixel of a canvas, an image or ImageData. */
export function pixel(source, x, y) {
  const { data, width } = source.data ? source : pixels(source);
  const start = 4 * (Math.floor(y) * width + Math.floor(x));
  return [...data.subarray(start, start + 4)];
}

/** The message with which `action` throws or rejects, or null if it does neither. */
export async function errorOf(action) {
  try {
    await action();
    return null;
  } catch (error) {
    return error.message;
  }
}

/** Resolves after that many animation frames. */
export async function frames(count = 1) {
  for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
}

export { indoors, scene, sunlit } from './scene.js';

import { refuse } from '../base/checks';
import { MAX_ART_SIZE } from '../base/limits';
import type { Rectangle } from '../base/projection';
import { paint, readUnconverted } from './scratch';

export type ImageSource = HTMLImageElement | HTMLCanvasElement | OffscreenCanvas | ImageBitmap | ImageData;

/** One RGBA word for each pixel. `x` and `y` place it within the image that it was cut from. */
export interface Pixels extends Rectangle {
  colors: Int32Array;
  /** Supplied heights, px. */
  heights?: Float32Array;
  /** What an `ArtExtension` knows of each pixel. */
  material?: Uint16Array;
}

export function blankPixels(x: number, y: number, width: number, height: number, withHeights?: unknown): Pixels {
  const area = width * height;
  return {
    x,
    y,
    width,
    height,
    colors: new Int32Array(area),
    heights: withHeights ? new Float32Array(area) : undefined,
  };
}

/** Reads an image. The result may share memory with an ImageData. `isData` keeps values from colour conversion. */
export function readPixels(label: string, image: ImageSource, isData = false): Pixels {
  if (typeof image?.width !== 'number') {
    refuse(`${label}: expected a loaded image, a canvas, an ImageBitmap or ImageData. For a URL, use loadArt.`);
  }
  const element = image as HTMLImageElement;
  const width = element.naturalWidth ?? image.width;
  const height = element.naturalHeight ?? image.height;
  if (element.complete === false) refuse(`${label}: the image has not loaded yet. Await its decode(), or use loadArt.`);
  if (!width || !height) refuse(`${label}: the image is empty, or failed to load.`);
  checkArtSize(label, width, height);
  try {
    const drawn = 'data' in image ? image : paint(width, height, (context) => context.drawImage(image, 0, 0));
    const { data } = (isData && element.complete && readUnconverted(element, width, height)) || drawn;
    return { x: 0, y: 0, width, height, colors: new Int32Array(data.buffer, data.byteOffset, width * height) };
  } catch (error) {
    const { name, message } = error as Error;
    if (name !== 'SecurityError') refuse(`${label}: the image cannot be read: ${message}`);
    return refuse(
      `${label}: the browser forbids reading the pixels of an image from file:// or from another origin. Serve the folder (with CORS, if elsewhere), or use a data URL.`,
    );
  }
}

export function checkArtSize(label: string, width: number, height: number): void {
  if (Math.max(width, height) > MAX_ART_SIZE) {
    refuse(`${label}: art may be ${MAX_ART_SIZE} px a side, got ${width}×${height}. Cut it into parts.`);
  }
}

/** A copy without its transparent border. */
export function trimPixels(pixels: Pixels): Pixels {
  const { width, height, colors } = pixels;
  let [left, top, right, bottom] = [width - 1, height - 1, 0, 0];
  for (let y = 0; y < height; y++) {
    let first = 0;
    let last = width - 1;
    while (first <= last && !(colors[y * width + first] >>> 24)) first++;
    while (first < last && !(colors[y * width + last] >>> 24)) last--;
    if (first > last) continue;
    left = Math.min(left, first);
    right = Math.max(right, last);
    top = Math.min(top, y);
    bottom = y;
  }
  const kept = blankPixels(left, top, Math.max(1, right - left + 1), Math.max(1, bottom - top + 1), pixels.heights);
  for (let y = 0; y < kept.height; y++) {
    const start = (top + y) * width + left;
    kept.colors.set(colors.subarray(start, start + kept.width), y * kept.width);
    kept.heights?.set((pixels.heights as Float32Array).subarray(start, start + kept.width), y * kept.width);
  }
  return kept;
}

/** Fills `target` with the nearest pixels of `source` scaled about the origin. A negative scale mirrors. */
export function resample(source: Pixels, target: Pixels, scaleX: number, scaleY: number): Pixels {
  target.material = source.material && new Uint16Array(target.colors.length);
  for (let y = 0; y < target.height; y++) {
    const row = Math.floor((target.y + y + 0.5) / scaleY);
    for (let x = 0; x < target.width; x++) {
      const from = indexAt(source, Math.floor((target.x + x + 0.5) / scaleX), row);
      if (from < 0) continue;
      target.colors[y * target.width + x] = source.colors[from];
      if (source.material && target.material) target.material[y * target.width + x] = source.material[from];
      if (source.heights && target.heights) target.heights[y * target.width + x] = source.heights[from] * scaleY;
    }
  }
  return target;
}

/** Where a point of the whole image is in the arrays, or -1 if it is outside or transparent. */
export function indexAt(pixels: Pixels, x: number, y: number): number {
  const column = x - pixels.x;
  const index = (y - pixels.y) * pixels.width + column;
  return column >= 0 &&
    column < pixels.width &&
    y >= pixels.y &&
    index < pixels.colors.length &&
    pixels.colors[index] >>> 24
    ? index
    : -1;
}

/** Sets each pixel to `color(x, y, index)`, where x and y count from the whole image's corner. */
export function fillPixels(pixels: Pixels, color: (x: number, y: number, index: number) => number): Pixels {
  for (let index = 0; index < pixels.colors.length; index++) {
    pixels.colors[index] = color(pixels.x + (index % pixels.width), pixels.y + Math.floor(index / pixels.width), index);
  }
  return pixels;
}

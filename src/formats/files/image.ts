import { paint, readbackError } from '../../core/art/scratch';
import { labelErrors } from '../../core/base/checks';
import { fail, pathOf } from './address';
import { decodePng, parsePng, stripPng } from './png';

export const MAX_IMAGE_PIXELS = 8192 * 8192;
/** The largest canvas that Safari makes on iOS. */
const MAX_CANVAS_PIXELS = 4096 * 4096;

/** The colours that the file stores, as editors show them, whatever gamma or profile it declares. */
export async function decodeImage(blob: Blob, url: URL): Promise<ImageData> {
  const giveUp = () => fail(url, 'it is cut short, or is not a PNG, JPEG, WebP, GIF or BMP image. Export it again.');
  const png = parsePng(await blob.arrayBuffer());
  if (png) {
    // A few kilobytes of PNG can unpack to gigabytes, so its header is checked first.
    checkArea(png, url);
    // Firefox and Safari would decode as much of a cut PNG as there is.
    if (!png.chunks.has('IEND')) giveUp();
    if (readbackError()) return decodePng(png).catch(giveUp);
  }
  // WebKit ignores the option.
  const bitmap = await createImageBitmap(png ? stripPng(png) : blob, { colorSpaceConversion: 'none' }).catch(
    async () =>
      /^\s*[{[]/.test(await blob.slice(0, 64).text())
        ? fail(url, 'it is JSON, not an image. For a sprite sheet, use loadSheet with no grid.')
        : giveUp(),
  );
  try {
    return readImage(bitmap, bitmap.width, bitmap.height, url);
  } finally {
    bitmap.close();
  }
}

/** The pixels of a decoded image. */
export function readImage(source: CanvasImageSource, width: number, height: number, url: URL): ImageData {
  checkArea({ width, height }, url);
  const readRows = (top: number, rows: number) =>
    labelErrors(pathOf(url), () => paint(width, rows, (context) => context.drawImage(source, 0, -top)));
  const bandRows = Math.floor(MAX_CANVAS_PIXELS / width);
  if (height <= bandRows) return readRows(0, height);
  const image = new ImageData(width, height);
  for (let top = 0; top < height; top += bandRows) {
    image.data.set(readRows(top, Math.min(bandRows, height - top)).data, 4 * top * width);
  }
  return image;
}

/** A copy of a rectangle of an image. Past the image's right and bottom edges, it repeats. */
export function cutImage(image: ImageData, left: number, top: number, width: number, height: number): ImageData {
  const part = new ImageData(width, height);
  const [from, to] = [image, part].map(colorsOf);
  for (let y = 0; y < height; y++) {
    const row = ((top + y) % image.height) * image.width;
    for (let x = 0; x < width; x++) to[y * width + x] = from[row + ((left + x) % image.width)];
  }
  return part;
}

/** One RGBA word for each pixel, in the same memory. */
export function colorsOf({ data }: ImageData): Int32Array {
  return new Int32Array(data.buffer, data.byteOffset, data.length / 4);
}

function checkArea({ width, height }: { width: number; height: number }, url: URL): void {
  if (width * height > MAX_IMAGE_PIXELS) fail(url, 'it has more pixels than the limit of 8192×8192. Split it.');
}

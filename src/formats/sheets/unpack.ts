// Turns packed frames back into the pictures that they were made from.
import { fail } from '../files/address';
import { colorsOf } from '../files/image';
import type { PackedFrame } from './atlas-file';
import { isCount } from './model';

/** Refuses a frame that cannot be unpacked, and returns the pixels in its full picture. */
export function checkFrame(packed: PackedFrame, image: ImageData, url: URL): number {
  const { filename, frame, rotated, spriteSourceSize: trim, sourceSize, duration = 1 } = packed;
  const pivot = packed.pivot ?? packed.anchor;
  const { x, y, w, h } = frame ?? {};
  const full = sourceSize ?? { w, h };
  const isSound =
    (!pivot || [pivot.x, pivot.y].every(Number.isFinite)) &&
    [trim?.x ?? 0, trim?.y ?? 0].every(Number.isInteger) &&
    [x, y, w, h].every((value) => isCount(value)) &&
    [full.w, full.h, duration].every((value) => isCount(value, 1));
  if (!isSound || x + (rotated ? h : w) > image.width || y + (rotated ? w : h) > image.height) {
    fail(url, `frame "${filename}" has a bad number, or leaves the ${image.width}×${image.height} image.`);
  }
  return full.w * full.h;
}

/** The frame as it was before packing. */
export function unpack(
  image: ImageData,
  { frame, rotated, sourceSize, spriteSourceSize: trim }: PackedFrame,
): ImageData {
  const { w: width, h: height } = sourceSize ?? frame;
  // Aseprite counts its inner padding in the packed box, and not in the trimmed one.
  const excess = frame.w - (trim?.w ?? frame.w);
  const padding = excess > 0 && excess % 2 === 0 && frame.h - excess === trim?.h ? excess / 2 : 0;
  const [left, top] = [(trim?.x ?? 0) - padding, (trim?.y ?? 0) - padding];
  const pixels = new ImageData(width, height);
  const [from, to] = [image, pixels].map(colorsOf);
  for (let v = Math.max(0, -top); v < frame.h && top + v < height; v++) {
    for (let u = Math.max(0, -left); u < frame.w && left + u < width; u++) {
      const source = rotated ? (frame.y + u) * image.width + frame.h - 1 - v : (frame.y + v) * image.width + u;
      to[(top + v) * width + left + u] = from[source + frame.x];
    }
  }
  return pixels;
}

/** Divides the size by `scale`. Each new pixel is the mean of the old ones whose centres it covers, or the nearest. */
export function shrink(source: ImageData, scale: number): ImageData {
  if (scale === 1) return source;
  const [width, height] = [source.width, source.height].map((side) => Math.max(1, Math.round(side / scale)));
  const target = new ImageData(width, height);
  const edges = (count: number, side: number) =>
    Array.from({ length: count }, (_, i) => {
      const first = Math.min(side - 1, scale < 1 ? Math.floor((i + 0.5) * scale) : Math.round(i * scale));
      return [first, scale < 1 ? first + 1 : Math.min(side, Math.round((i + 1) * scale))];
    });
  const columns = edges(width, source.width);
  const sums = new Float64Array(4);
  let index = 0;
  for (const [top, bottom] of edges(height, source.height)) {
    for (const [left, right] of columns) {
      sums.fill(0);
      for (let y = top; y < bottom; y++) {
        for (let i = 4 * (y * source.width + left); i < 4 * (y * source.width + right); i += 4) {
          for (let k = 0; k < 4; k++) sums[k] += source.data[i + 3] * (k < 3 ? source.data[i + k] : 1);
        }
      }
      for (let k = 0; k < 4; k++) target.data[index++] = sums[k] / (k < 3 ? sums[3] : (bottom - top) * (right - left));
    }
  }
  return target;
}

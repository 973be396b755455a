import { cutImage } from 'isorelief/loaders';
import { type Cell, FLIP_DIAGONAL, FLIP_X, FLIP_Y, type Picture, type Point, TURN_120 } from './format/model';

/** How Tiled draws a tile in one place. */
export interface Pose {
  width: number;
  height: number;
  /** The point of the tile that lies at its position, in fractions of its size. */
  alignment: Point;
  /** Degrees clockwise about that point. */
  rotation: number;
  /** Its flags turn it by sixths, and do not swap its axes. */
  hexagonal: boolean;
}

/** Pixels, and where their top left corner lies from the position. */
export interface Baked extends Point {
  pixels: ImageData;
}

/** The transform from the pixels of `picture`, which is the cell's tile or a frame of it, to its position. */
export function poseMatrix({ tile, flips }: Cell, picture: Picture, pose: Pose): DOMMatrix {
  const { width, height, alignment } = pose;
  const { offset, keepsAspect } = tile.tileset;
  let scaleX = width / picture.width;
  let scaleY = height / picture.height;
  if (keepsAspect) scaleX = scaleY = Math.min(scaleX, scaleY);
  const matrix = new DOMMatrix()
    .rotate(pose.rotation)
    .translate((0.5 - alignment.x) * width + offset.x * scaleX, (0.5 - alignment.y) * height + offset.y * scaleY);
  const swapsAxes = !pose.hexagonal && flips & FLIP_DIAGONAL;
  // With its axes swapped, a tile keeps its bottom left corner.
  if (swapsAxes) matrix.translateSelf((height - width) / 2, (height - width) / 2);
  if (pose.hexagonal) matrix.rotateSelf((flips & FLIP_DIAGONAL ? 60 : 0) + (flips & TURN_120 ? 120 : 0));
  matrix.scaleSelf(flips & FLIP_X ? -1 : 1, flips & FLIP_Y ? -1 : 1);
  if (swapsAxes) matrix.multiplySelf(new DOMMatrix([0, 1, 1, 0, 0, 0]));
  return matrix.scaleSelf(scaleX, scaleY).translateSelf(-picture.width / 2, -picture.height / 2);
}

/**
 * Transforms a picture without smoothing, and clears its colour key. Canvas2D would soften the edges of a turned one.
 * `reserve` hears the size first, and may throw.
 */
export function bake(picture: Picture, matrix: DOMMatrix, reserve: (width: number, height: number) => void): Baked {
  const { width, height, colorKey } = picture;
  const corners = [0, width].flatMap((x) => [0, height].map((y) => matrix.transformPoint({ x, y })));
  const [left, outWidth] = cover(corners.map(({ x }) => x));
  const [top, outHeight] = cover(corners.map(({ y }) => y));
  reserve(outWidth, outHeight);
  // Past the edges of its image, the image repeats.
  const cut = cutImage(picture.image, picture.x, picture.y, width, height);
  const source = new Int32Array(cut.data.buffer);
  const key = colorKey ? colorKey[0] | (colorKey[1] << 8) | (colorKey[2] << 16) | (255 << 24) : 0;
  if (FULL_BUILD && !key && !matrix.b && matrix.a === 1 && matrix.d === 1) return { pixels: cut, x: left, y: top };
  const pixels = new ImageData(outWidth, outHeight);
  const out = new Int32Array(pixels.data.buffer);
  const { a, b, c, d, e, f } = matrix.inverse().translate(left + SAMPLE, top + SAMPLE);
  for (let y = 0; y < outHeight; y++) {
    for (let x = 0; x < outWidth; x++) {
      const u = Math.floor(a * x + c * y + e);
      const v = Math.floor(b * x + d * y + f);
      const color = u >= 0 && u < width && v >= 0 && v < height ? source[v * width + u] : 0;
      if (color !== key) out[y * outWidth + x] = color;
    }
  }
  return { pixels, x: left, y: top };
}

/** Just short of a pixel's centre, so that a tie falls the way it does in Tiled. */
const SAMPLE = 0.499;

/** The first pixel and the number of pixels between the extremes. */
function cover(values: number[]): [number, number] {
  const first = Math.round(Math.min(...values) + 1e-6);
  return [first, Math.max(1, Math.round(Math.max(...values) + 1e-6) - first)];
}

// Typed access to a sprite in the kernels' memory.
import {
  BOX,
  COLUMN_BOTTOM,
  COLUMN_BYTES,
  COLUMN_TOP,
  FLAT,
  GROUNDED,
  HEIGHT_SHIFT,
  HILL,
  MAX_Z,
  RAMP,
  SOLID_ALPHA,
  SPRITE_ANCHOR_X,
  SPRITE_ANCHOR_Y,
  SPRITE_COLUMNS,
  SPRITE_FOLLOWS_PIXELS,
  SPRITE_HALF_X,
  SPRITE_HALF_Y,
  SPRITE_HEIGHTS,
  SPRITE_PAINTED,
  SPRITE_PEAK,
  SPRITE_PIXELS,
  SPRITE_REACH,
  SPRITE_RISE_X,
  SPRITE_RISE_Y,
  SPRITE_SHAPE,
  SPRITE_SHEAR,
  SPRITE_SUPPLIED,
  SPRITE_SWAY,
  SPRITE_TOP,
  SPRITE_WALKABLE,
  SPRITE_WIDTH,
  UPRIGHT,
} from '../../../assembly/layout';
import type { Heap } from './heap';

const SHAPE_CODES = {
  flat: FLAT,
  box: BOX,
  ramp: RAMP,
  hill: HILL,
  upright: UPRIGHT,
  grounded: GROUNDED,
};

/** RGBA words and, if the art supplies them, heights in pixels. Both go row by row. */
interface SpritePixels {
  width: number;
  height: number;
  colors: Int32Array;
  heights?: Float32Array;
}

/** What the kernels derive a sprite's heights from. */
export interface SpriteShape {
  shape: keyof typeof SHAPE_CODES;
  /** From the first pixel, px. */
  anchor: readonly [number, number];
  /** Tiles. */
  footprint: readonly [number, number];
  walkable: boolean;
  /** A box's top or a ramp's rise, px. If it is left out, it is found from the outline. */
  height?: number;
  rises: '+x' | '-x' | '+y' | '-y';
  /** Whether the pixels came with heights. */
  supplied: boolean;
  painted: boolean;
  shear: number;
  sway: number;
}

/** Uploads pixels and traces their outline. Returns the sprite's address. */
export function createSprite(heap: Heap, pixels: SpritePixels): number {
  const { kernels } = heap;
  const address = kernels.createSprite(pixels.width, pixels.height);
  upload(heap, address, pixels);
  if (!kernels.traceOutline(address, SOLID_ALPHA)) kernels.traceOutline(address, 1);
  return address;
}

/** Each column that has an outline: its index, its first solid row, and the row after its last. */
export function readColumns(heap: Heap, address: number, width: number): [number, number, number][] {
  const columns: [number, number, number][] = [];
  for (let x = 0; x < width; x++) {
    const column = heap.int(address + SPRITE_COLUMNS) + x * COLUMN_BYTES;
    const bottom = heap.int(column + COLUMN_BOTTOM);
    if (bottom) columns.push([x, heap.int(column + COLUMN_TOP), bottom]);
  }
  return columns;
}

/** Gives every pixel its height. Returns the sprite's measures, px. */
export function deriveHeights(
  heap: Heap,
  address: number,
  given: SpriteShape,
): { top: number; peak: number; reach: number } {
  const { shape, anchor, footprint, height, rises, supplied } = given;
  heap.setInt(address + SPRITE_SHAPE, SHAPE_CODES[shape]);
  heap.setInt(address + SPRITE_ANCHOR_X, anchor[0]);
  heap.setInt(address + SPRITE_ANCHOR_Y, anchor[1]);
  heap.setDouble(address + SPRITE_HALF_X, footprint[0] / 2);
  heap.setDouble(address + SPRITE_HALF_Y, footprint[1] / 2);
  heap.setDouble(address + SPRITE_TOP, /box|ramp/.test(shape) ? (height ?? -1) : 0);
  heap.setInt(address + (rises[1] === 'x' ? SPRITE_RISE_X : SPRITE_RISE_Y), rises[0] === '+' ? 1 : -1);
  heap.setInt(address + SPRITE_WALKABLE, +given.walkable);
  heap.setInt(address + SPRITE_SUPPLIED, +supplied);
  heap.setInt(address + SPRITE_FOLLOWS_PIXELS, +(supplied && shape !== 'ramp' && height === undefined));
  heap.setInt(address + SPRITE_PAINTED, +given.painted);
  heap.setFloat(address + SPRITE_SHEAR, given.shear);
  heap.setFloat(address + SPRITE_SWAY, given.sway);
  heap.kernels.deriveHeights(address);
  return {
    top: heap.double(address + SPRITE_TOP),
    peak: heap.int(address + SPRITE_PEAK),
    reach: heap.int(address + SPRITE_REACH),
  };
}

/** Each pixel's height, px, row by row. */
export function readHeights(heap: Heap, address: number, width: number, height: number): Float32Array {
  const stride = heap.int(address + SPRITE_WIDTH);
  const stored = heap.int(address + SPRITE_HEIGHTS);
  return new Float32Array(width * height).map(
    (_, index) => heap.short(stored + 2 * (Math.floor(index / width) * stride + (index % width))) / (1 << HEIGHT_SHIFT),
  );
}

function upload(heap: Heap, address: number, { width, height, colors, heights }: SpritePixels): void {
  const stride = heap.int(address + SPRITE_WIDTH);
  const { buffer } = heap.bytes;
  const storedColors = new Int32Array(buffer, heap.int(address + SPRITE_PIXELS), stride * height);
  const storedHeights = new Int16Array(buffer, heap.int(address + SPRITE_HEIGHTS), stride * height);
  for (let y = 0; y < height; y++) {
    storedColors.set(colors.subarray(y * width, (y + 1) * width), y * stride);
    for (let x = 0; heights && x < width; x++) {
      storedHeights[y * stride + x] = Math.round(Math.min(heights[y * width + x], MAX_Z) * 2) << 1;
    }
  }
}

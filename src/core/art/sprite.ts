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
import type { Projection, Rectangle } from '../base/projection';
import type { Heap } from '../wasm/heap';
import { type Direction, findGeometry, type Geometry, type Outline, type Pair, type Shape } from './geometry';
import type { Pixels } from './pixels';

const SHAPE_CODES: Record<Shape, number> = {
  flat: FLAT,
  box: BOX,
  ramp: RAMP,
  hill: HILL,
  upright: UPRIGHT,
  grounded: GROUNDED,
};

/** What a sprite is made from. Geometry that is left out is found from the pixels. */
export interface Recipe extends Partial<Geometry> {
  pixels: Pixels;
  /** The whole image's size, padding included. */
  size?: Pair;
  isTile?: boolean;
  height?: number;
  rises?: Direction;
  sway?: number;
  shear?: number;
  /** A shadow as drawn, which ignores the sun. */
  painted?: boolean;
}

/** Art in the kernels' memory, with a height for each pixel. */
export class Sprite {
  readonly address: number;
  readonly geometry: Geometry;
  /** A box's top or a ramp's rise, px. */
  readonly top: number;
  /** The greatest height, px. */
  readonly peak: number;
  /** The farthest that it extends from its anchor, px. */
  readonly reach: number;
  /** Its visible pixels, from the anchor. */
  readonly bounds: Rectangle;
  /** Sprites made from this one. */
  readonly derived = new Map<unknown, Sprite>();
  users = 0;
  lastUsed = 0;

  constructor(
    heap: Heap,
    projection: Projection,
    readonly recipe: Recipe,
  ) {
    const { pixels, rises = '+x' } = recipe;
    const { kernels } = heap;
    const address = kernels.createSprite(pixels.width, pixels.height);
    upload(heap, address, pixels);
    if (!kernels.traceOutline(address, SOLID_ALPHA)) kernels.traceOutline(address, 1);
    const outline = readOutline(heap, address, pixels);
    const size = recipe.size ?? [pixels.width, pixels.height];
    const geometry = findGeometry({ outline, size, isTile: !!recipe.isTile, projection }, recipe);
    const { shape, anchor, footprint } = geometry;
    const sign = rises[0] === '+' ? 1 : -1;
    heap.setInt(address + SPRITE_SHAPE, SHAPE_CODES[shape]);
    heap.setInt(address + SPRITE_ANCHOR_X, anchor[0] - pixels.x);
    heap.setInt(address + SPRITE_ANCHOR_Y, anchor[1] - pixels.y);
    heap.setDouble(address + SPRITE_HALF_X, footprint[0] / 2);
    heap.setDouble(address + SPRITE_HALF_Y, footprint[1] / 2);
    heap.setDouble(address + SPRITE_TOP, /box|ramp/.test(shape) ? (recipe.height ?? -1) : 0);
    heap.setInt(address + (rises[1] === 'x' ? SPRITE_RISE_X : SPRITE_RISE_Y), sign);
    heap.setInt(address + SPRITE_WALKABLE, +geometry.walkable);
    heap.setInt(address + SPRITE_SUPPLIED, +!!pixels.heights);
    heap.setInt(
      address + SPRITE_FOLLOWS_PIXELS,
      +(!!pixels.heights && shape !== 'ramp' && recipe.height === undefined),
    );
    heap.setInt(address + SPRITE_PAINTED, +!!recipe.painted);
    heap.setFloat(address + SPRITE_SHEAR, recipe.shear ?? 1);
    heap.setFloat(address + SPRITE_SWAY, recipe.sway ?? 0);
    kernels.deriveHeights(address);

    this.address = address;
    this.geometry = geometry;
    this.top = heap.double(address + SPRITE_TOP);
    this.peak = heap.int(address + SPRITE_PEAK);
    this.reach = heap.int(address + SPRITE_REACH);
    this.bounds = { x: pixels.x - anchor[0], y: pixels.y - anchor[1], width: pixels.width, height: pixels.height };
  }

  get isCard(): boolean {
    return SHAPE_CODES[this.geometry.shape] >= UPRIGHT;
  }

  /** Its pixels placed about the anchor, with the heights that the kernels gave them. */
  withHeights(heap: Heap): Pixels & { heights: Float32Array } {
    const { width, colors } = this.recipe.pixels;
    const stride = heap.int(this.address + SPRITE_WIDTH);
    const stored = heap.int(this.address + SPRITE_HEIGHTS);
    const heights = Float32Array.from(colors, (_, index) => {
      return heap.short(stored + 2 * (Math.floor(index / width) * stride + (index % width))) / (1 << HEIGHT_SHIFT);
    });
    return { ...this.bounds, colors, heights };
  }
}

/** Roughly what a sprite costs with its packed copy and its shadow. */
export function bytesOf({ width, height }: Pixels): number {
  return (width + 8) * height * 16 + 1024;
}

function upload(heap: Heap, address: number, { width, height, colors, heights }: Pixels): void {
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

function readOutline(heap: Heap, address: number, pixels: Pixels): Outline {
  const columns: Outline['columns'] = [];
  for (let x = 0; x < pixels.width; x++) {
    const column = heap.int(address + SPRITE_COLUMNS) + x * COLUMN_BYTES;
    const bottom = heap.int(column + COLUMN_BOTTOM);
    if (bottom) columns.push([pixels.x + x + 0.5, pixels.y + heap.int(column + COLUMN_TOP), pixels.y + bottom]);
  }
  if (!columns.length) columns.push([pixels.x + 0.5, pixels.y, pixels.y + 1]);
  return {
    columns,
    left: columns[0][0] - 0.5,
    right: columns[columns.length - 1][0] + 0.5,
    top: Math.min(...columns.map((column) => column[1])),
    bottom: Math.max(...columns.map((column) => column[2])),
  };
}

import type { Pair, Projection, Rectangle } from '../base/projection';
import type { Heap } from '../wasm/heap';
import { createSprite, deriveHeights, readColumns, readHeights } from '../wasm/sprite-record';
import { type Direction, findGeometry, type Geometry, type Outline, outlineOfColumns } from './geometry';
import type { Pixels } from './pixels';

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
  /** Whether it is a painted shadow, which is not sheared by the sun. */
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
    const address = createSprite(heap, pixels);
    const outline = outlineOf(readColumns(heap, address, pixels.width), pixels);
    const size = recipe.size ?? [pixels.width, pixels.height];
    const geometry = findGeometry({ outline, size, isTile: !!recipe.isTile, projection }, recipe);
    const { shape, anchor, footprint } = geometry;
    const { top, peak, reach } = deriveHeights(heap, address, {
      shape,
      anchor: [anchor[0] - pixels.x, anchor[1] - pixels.y],
      footprint,
      walkable: geometry.walkable,
      height: recipe.height,
      rises,
      supplied: !!pixels.heights,
      painted: !!recipe.painted,
      shear: recipe.shear ?? 1,
      sway: recipe.sway ?? 0,
    });

    this.address = address;
    this.geometry = geometry;
    this.top = top;
    this.peak = peak;
    this.reach = reach;
    this.bounds = { x: pixels.x - anchor[0], y: pixels.y - anchor[1], width: pixels.width, height: pixels.height };
  }

  get isBillboard(): boolean {
    return this.geometry.shape === 'upright' || this.geometry.shape === 'grounded';
  }

  /** Its pixels placed about the anchor, with the heights that the kernels gave them. */
  withHeights(heap: Heap): Pixels & { heights: Float32Array } {
    const { width, height, colors } = this.recipe.pixels;
    return { ...this.bounds, colors, heights: readHeights(heap, this.address, width, height) };
  }
}

/** Roughly what a sprite costs with its packed copy and its shadow. */
export function bytesOf({ width, height }: Rectangle): number {
  return (width + 8) * height * 16 + 1024;
}

function outlineOf(traced: Outline['columns'], { x, y }: Pixels): Outline {
  const columns: Outline['columns'] = traced.map(([column, top, bottom]) => [x + column + 0.5, y + top, y + bottom]);
  if (!columns.length) columns.push([x + 0.5, y, y + 1]);
  return outlineOfColumns(columns);
}

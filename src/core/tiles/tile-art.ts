// Sprites that raised and layered tiles need besides their own.

import { blankPixels, fillPixels, indexAt, type Pixels } from '../art/pixels';
import type { Recipe, Sprite } from '../art/sprite';
import { channelOf, parseColor } from '../base/color';
import { lerp, noise } from '../base/math';
import type { Projection } from '../base/projection';
import { HEIGHT_SHIFT, SOLID_ALPHA, STEEP } from '../wasm/constants';
import type { Heap } from '../wasm/heap';

/** A tall cliff is a stack of parts of at most this height, px, so that few sprites serve all heights. */
export const CLIFF_PART = 32;
/** A cliff reaches this far under its tile, px, to close the gap that a soft edge would leave. */
const LIP = 2;
const STRATUM = 4;

/** The two front faces (one, from above) of a box under a tile, in its `cliff` colour or a darkened mix of its own. */
export function cliffUnder(tile: Sprite, projection: Projection, height: number, css?: string): Recipe {
  const [alongX, alongY] = tile.geometry.footprint;
  const color = css ? parseColor(css) : earthOf(tile.recipe.pixels);
  const halfWidth = projection.toPixelX(alongX, -alongY) / 2;
  const cornerX = projection.isometric ? projection.toPixelX(alongX, alongY) / 2 : Infinity;
  const cornerY = projection.toPixelY(alongX, alongY) / 2;
  const top = Math.floor(-cornerY - height - LIP);
  const pixels = blankPixels(Math.floor(-halfWidth), top, 2 * Math.ceil(halfWidth), Math.ceil(cornerY) - top);
  // The ground y of the front edge. The back edge is the same, rotated by 180 degrees.
  const frontAt = (x: number): number =>
    cornerY - (projection.isometric ? (Math.abs(x - cornerX) * projection.tileHeight) / projection.tileWidth : 0);
  fillPixels(pixels, (x, y) => {
    const z = frontAt(x + 0.5) - y - 0.5;
    if (z < 0 || z >= height + LIP || y + 0.5 + height < -frontAt(-x - 0.5)) return 0;
    const stratum = Math.floor((z - height) / STRATUM + noise(x >> 3, 7));
    const light = (x < cornerX ? 0.9 : 0.72) + 0.16 * noise(stratum, (x + stratum * 5) >> 4) + 0.05 * noise(x, y);
    const shade = (index: number): number => Math.min(255, channelOf(color, index) * light) << (index * 8);
    return shade(0) | shade(1) | shade(2) | (255 << 24);
  });
  return { pixels, shape: 'box', anchor: [0, 0], footprint: [alongX, alongY], height, walkable: true };
}

/**
 * Flat detail on tall terrain, with that terrain's heights. On a ramp it is laid along the slope.
 * On a hill or a tree it stays where the artist drew it.
 */
export function drapedOn(detail: Sprite, terrain: Sprite, heap: Heap): Recipe {
  const under = terrain.withHeights(heap);
  const flat = { ...detail.recipe.pixels, ...detail.bounds };
  const laid = terrain.geometry.shape === 'ramp';
  const { x: left, y: top, width, height } = laid ? under : flat;
  const pixels = blankPixels(left, top, width, height, true);
  pixels.material = flat.material && new Uint16Array(pixels.colors.length);
  fillPixels(pixels, (x, y, index) => {
    const z = under.heights[indexAt(under, x, y)] ?? 0;
    const onWall = (z * (1 << HEIGHT_SHIFT)) & STEEP;
    // Half a pixel up, so that the rounding of supplied heights never puts it under the terrain.
    (pixels.heights as Float32Array)[index] = z && z + 0.25;
    if (laid && (onWall || indexAt(under, x, y) < 0)) return 0;
    const from = indexAt(flat, x, laid ? Math.floor(y + 0.5 + z) : y);
    if (flat.material && pixels.material) pixels.material[index] = flat.material[from];
    return flat.colors[from] ?? 0;
  });
  return { ...terrain.recipe, ...terrain.geometry, pixels, anchor: [0, 0], height: terrain.top };
}

function earthOf({ colors }: Pixels): number {
  const solid = colors.filter((color) => color >>> 24 >= SOLID_ALPHA);
  const mean = (index: number): number =>
    solid.reduce((sum, color) => sum + channelOf(color, index), 0) / (solid.length || 1);
  return [122, 88, 58].reduce((color, earth, index) => color | (lerp(mean(index), earth, 0.7) << (index * 8)), 0);
}

// Recipes for sprites that are made from another. Each has its anchor at the origin of its pixels.

import { WHITE } from '../base/color';
import { MAX_FOOTPRINT } from '../base/limits';
import type { Projection } from '../base/projection';
import { SOLID_ALPHA } from '../wasm/constants';
import type { Direction } from './geometry';
import { blankPixels, fillPixels, indexAt, type Pixels, resample } from './pixels';
import type { Recipe, Sprite } from './sprite';
import type { SpriteCache } from './sprite-cache';

const OUTLINE_WIDTH = 2;
const RIM_WIDTH = 2;
const MIRRORED_RISES: Record<Direction, [isometric: Direction, topdown: Direction]> = {
  '+x': ['+y', '-x'],
  '-x': ['-y', '+x'],
  '+y': ['+x', '+y'],
  '-y': ['-x', '-y'],
};

/** Mirrored and scaled about the anchor. */
export function transformed(
  from: Sprite,
  { isometric }: Projection,
  mirror: boolean,
  scale: number,
  scaleY = scale,
): Recipe {
  const { bounds, geometry, recipe } = from;
  const left = mirror ? -bounds.x - bounds.width : bounds.x;
  const [x, y] = [Math.floor(left * scale), Math.floor(bounds.y * scaleY)];
  const width = Math.ceil((left + bounds.width) * scale) - x;
  const height = Math.ceil((bounds.y + bounds.height) * scaleY) - y;
  const source = { ...recipe.pixels, ...bounds };
  const [alongX, alongY] = geometry.footprint.map((side, axis) =>
    // An isometric footprint cannot be stretched along one of the screen's axes, so it stays within the picture.
    Math.min(side * (isometric ? Math.min(scale, scaleY) : axis ? scaleY : scale), MAX_FOOTPRINT),
  );
  return {
    ...sameSolid(
      from,
      resample(source, blankPixels(x, y, width, height, source.heights), mirror ? -scale : scale, scaleY),
    ),
    footprint: mirror && isometric ? [alongY, alongX] : [alongX, alongY],
    rises: mirror ? MIRRORED_RISES[recipe.rises ?? '+x'][+!isometric] : recipe.rises,
    height: source.heights && recipe.height === undefined ? undefined : from.top * scaleY,
  };
}

/** A white ring round the solid pixels, each pixel with the height of the solid one beside it. */
export function outlineOf(from: Sprite, { heap }: SpriteCache): Recipe {
  const source = from.withHeights(heap);
  const ring = grown(source, OUTLINE_WIDTH, true);
  fillPixels(ring, (x, y, index) => {
    const nearest = solidNear(source, x, y, OUTLINE_WIDTH);
    if (nearest < 0 || solidNear(source, x, y, 0) >= 0) return 0;
    (ring.heights as Float32Array)[index] = source.heights[nearest] + OUTLINE_WIDTH;
    return WHITE;
  });
  return { ...sameSolid(from, ring), height: from.top };
}

export function rimOf(from: Sprite): Recipe {
  const source = { ...from.recipe.pixels, ...from.bounds };
  return paintedShadow(
    fillPixels(grown(source, RIM_WIDTH), (x, y) => (solidNear(source, x, y, RIM_WIDTH) < 0 ? 0 : WHITE)),
  );
}

export function blobOf(from: Sprite): Recipe {
  const radius = Math.max(4, Math.round(from.bounds.width / 4) * 2);
  const blob = blankPixels(-radius, -radius / 2, 2 * radius, radius);
  return paintedShadow(fillPixels(blob, (x, y) => (Math.hypot(x + 0.5, 2 * y + 1) < radius ? WHITE : 0)));
}

/** The mask of a painted shadow, which may be faint: the pixels that are at least half as opaque as its most opaque. */
export function silhouetteOf(from: Sprite): Recipe {
  const { colors } = from.recipe.pixels;
  const darkest = colors.reduce((most, color) => Math.max(most, color >>> 24), 1);
  return paintedShadow({ ...from.bounds, colors: colors.map((color) => (color >>> 24 >= darkest / 2 ? WHITE : 0)) });
}

function sameSolid({ recipe, geometry }: Sprite, pixels: Pixels): Recipe {
  return { ...recipe, ...geometry, pixels, anchor: [0, 0] };
}

function paintedShadow(pixels: Pixels): Recipe {
  return { pixels, shape: 'flat', anchor: [0, 0], painted: true };
}

function grown({ x, y, width, height }: Pixels, by: number, withHeights?: boolean): Pixels {
  return blankPixels(x - by, y - by, width + 2 * by, height + 2 * by, withHeights);
}

/** The index of a solid pixel within this distance, or -1. */
function solidNear(pixels: Pixels, x: number, y: number, distance: number): number {
  for (let down = -distance; down <= distance; down++) {
    for (let across = -distance; across <= distance; across++) {
      const index =
        across * across + down * down <= distance * (distance + 0.5) ? indexAt(pixels, x + across, y + down) : -1;
      if (index >= 0 && pixels.colors[index] >>> 24 >= SOLID_ALPHA) return index;
    }
  }
  return -1;
}

// A pixel's material is 16 bits: how much it glows in the low byte, and how strongly it mirrors in the high one.
// A sprite that has materials holds one for each pixel. Each of its variants gets a raster of them, a vector for a group.

import { SPRITE_MATERIAL } from '../layout';
import { sourceIndexAt } from './posed';
import {
  createRaster,
  groupsOf,
  keyOf,
  lodOf,
  MATERIAL_GROUPS,
  MATERIAL_SOURCE,
  RASTER_DETAIL,
  rasterHeight,
  rasterLeft,
  rasterTop,
  rasterWidth,
} from './raster';
import { alphaAt, anchorX, anchorY, contains, heightOf, isPosed, widthOf } from './sprite';
import { findVariant } from './variant';

export const MATERIAL_GROUP_BYTES = 16;

/** Gives a sprite materials, and returns where to write them, row by row. `uses` is a sum of MATERIAL_ flags. */
export function createMaterials(sprite: usize, uses: i32): usize {
  const source = createRaster(sprite, MATERIAL_SOURCE, 0, 0, widthOf(sprite), heightOf(sprite), MATERIAL_GROUP_BYTES);
  store<i32>(source, uses, RASTER_DETAIL);
  store<usize>(sprite, source, SPRITE_MATERIAL);
  return groupsOf(source);
}

/** The MATERIAL_ flags of a sprite. */
export function materialUses(sprite: usize): i32 {
  const source = load<usize>(sprite, SPRITE_MATERIAL);
  return source ? load<i32>(source, RASTER_DETAIL) : 0;
}

/** The materials of a variant's groups, in the order of those, or 0 if its sprite has none. */
export function materialsOf(sprite: usize, variant: usize): usize {
  if (!load<usize>(sprite, SPRITE_MATERIAL)) return 0;
  const known = findVariant(sprite, keyOf(variant) | MATERIAL_GROUPS);
  return groupsOf(known ? known : bake(sprite, variant));
}

/** The sprite's column that a variant's column samples. */
export function sourceColumn(sprite: usize, variant: usize, x: i32): i32 {
  const lod = lodOf(variant);
  return anchorX(sprite) - ((keyOf(variant) >> 8) & 255) + ((1 << lod) >> 1) + ((rasterLeft(variant) + x) << lod);
}

export function sourceRow(sprite: usize, variant: usize, y: i32): i32 {
  const lod = lodOf(variant);
  return anchorY(sprite) - ((keyOf(variant) >> 16) & 255) + ((1 << lod) >> 1) + ((rasterTop(variant) + y) << lod);
}

function bake(sprite: usize, variant: usize): usize {
  const width = rasterWidth(variant);
  const height = rasterHeight(variant);
  const raster = createRaster(sprite, keyOf(variant) | MATERIAL_GROUPS, 0, 0, width, height, MATERIAL_GROUP_BYTES);
  for (let x = 0; x < width; x++) {
    const lane = groupsOf(raster) + (x >> 3) * height * MATERIAL_GROUP_BYTES + ((x & 7) << 1);
    for (let y = 0; y < height; y++) {
      const material = averageAt(
        sprite,
        sourceColumn(sprite, variant, x),
        sourceRow(sprite, variant, y),
        lodOf(variant),
      );
      store<u16>(lane + y * MATERIAL_GROUP_BYTES, material);
    }
  }
  return raster;
}

/** Materials are filtered as colours are, so that a small window dims with distance and does not vanish. */
function averageAt(sprite: usize, centreX: i32, centreY: i32, lod: i32): i32 {
  if (!alphaAt(sprite, centreX, centreY)) return 0;
  const materials = groupsOf(load<usize>(sprite, SPRITE_MATERIAL));
  const size = 1 << lod;
  let glow = 0;
  let mirror = 0;
  let weight = 0;
  for (let index = 0; index < size * size; index++) {
    const x = centreX - (size >> 1) + (index & (size - 1));
    const y = centreY - (size >> 1) + (index >> lod);
    if (!contains(sprite, x, y)) continue;
    const alpha = alphaAt(sprite, x, y);
    if (!alpha) continue;
    const material = materials + ((isPosed(sprite) ? sourceIndexAt(sprite, x, y) : y * widthOf(sprite) + x) << 1);
    glow += alpha * load<u8>(material);
    mirror += alpha * load<u8>(material, 1);
    weight += alpha;
  }
  return (glow / weight) | ((mirror / weight) << 8);
}

// Packs a sprite for masking: only groups of eight pixels with something in them, row by row within strips.
// Smaller copies filter colour alone. Coverage and height are sampled on a lattice in the world, whose offset
// from the anchor is the phase, so that tiles still meet exactly.

import { allocate } from '../base/heap';
import { channel, floats, fromFloats, splat } from '../base/lanes';
import {
  GROUP_BEND,
  GROUP_BLUE_ALPHA,
  GROUP_BYTES,
  GROUP_HEIGHTS,
  GROUP_KIND,
  GROUP_RED_GREEN,
  GROUP_X,
  GROUP_Y,
  KIND_FULL,
  KIND_HARD,
  KIND_SOFT,
  NO_HEIGHT,
  OPAQUE_ALPHA,
  SPRITE_VARIANTS,
  STRIP_SHIFT,
  VARIANT_HEIGHT,
  VARIANT_KEY,
  VARIANT_LEFT,
  VARIANT_NEXT,
  VARIANT_ROWS,
  VARIANT_TOP,
  VARIANT_WIDTH,
} from '../layout';
import { alphaAt, anchorX, anchorY, bendAt, heightAt, heightOf, pixelAddress, widthOf } from './sprite';

export function variantOf(sprite: usize, lod: i32, phaseX: i32, phaseY: i32): usize {
  const key = lod | (phaseX << 8) | (phaseY << 16);
  let variant = load<usize>(sprite, SPRITE_VARIANTS);
  while (variant && load<i32>(variant, VARIANT_KEY) !== key) variant = load<usize>(variant, VARIANT_NEXT);
  return variant ? variant : bake(sprite, key, lod, phaseX, phaseY);
}

function bake(sprite: usize, key: i32, lod: i32, phaseX: i32, phaseY: i32): usize {
  const step = 1 << lod;
  // The sprite's pixel that the lattice point nearest the anchor falls on.
  const originX = anchorX(sprite) - phaseX + (step >> 1);
  const originY = anchorY(sprite) - phaseY + (step >> 1);
  const firstX = originX & (step - 1);
  const firstY = originY & (step - 1);
  const width = (widthOf(sprite) - firstX + step - 1) >> lod;
  const height = (heightOf(sprite) - firstY + step - 1) >> lod;
  const strips = (width + (1 << STRIP_SHIFT) - 1) >> STRIP_SHIFT;

  // The first round counts the groups, and the second writes them.
  let variant: usize = 0;
  let group: usize = 0;
  for (let writing = 0; writing < 2; writing++) {
    let index = variant + VARIANT_ROWS;
    for (let strip = 0; strip < strips; strip++) {
      const end = min(width, (strip + 1) << STRIP_SHIFT);
      for (let y = 0; y <= height; y++, index += 4) {
        if (writing) store<usize>(index, group);
        const sourceY = firstY + (y << lod);
        for (let x = strip << STRIP_SHIFT; x < end && y < height; x++) {
          if (!alphaAt(sprite, firstX + (x << lod), sourceY)) continue;
          if (writing) {
            store<i32>(group, x, GROUP_X);
            store<i32>(group, y, GROUP_Y);
            fillGroup(group, sprite, firstX + (x << lod), sourceY, min(8, end - x), lod);
          }
          group += GROUP_BYTES;
          x += 7;
        }
      }
    }
    if (writing) break;
    variant = allocate(i32(index + group) + GROUP_BYTES);
    group = (variant + index + GROUP_BYTES - 1) & ~(GROUP_BYTES - 1);
  }
  store<i32>(variant, key, VARIANT_KEY);
  store<i32>(variant, -(originX >> lod), VARIANT_LEFT);
  store<i32>(variant, -(originY >> lod), VARIANT_TOP);
  store<i32>(variant, width, VARIANT_WIDTH);
  store<i32>(variant, height, VARIANT_HEIGHT);
  store<usize>(variant, load<usize>(sprite, SPRITE_VARIANTS), VARIANT_NEXT);
  store<usize>(sprite, variant, SPRITE_VARIANTS);
  return variant;
}

function fillGroup(group: usize, sprite: usize, sourceX: i32, sourceY: i32, lanes: i32, lod: i32): void {
  let kind = KIND_FULL;
  for (let lane = 0; lane < 8; lane++) {
    const x = sourceX + (lane << lod);
    const alpha = lane < lanes ? alphaAt(sprite, x, sourceY) : 0;
    const at = group + (lane << 1);
    store<i16>(at, alpha ? heightAt(sprite, x, sourceY) : NO_HEIGHT, GROUP_HEIGHTS);
    if (alpha < OPAQUE_ALPHA) kind = max(kind, alpha ? KIND_SOFT : KIND_HARD);
    if (!alpha) continue;
    const color = lod ? averageColor(sprite, x, sourceY, 1 << (lod - 1)) : load<i32>(pixelAddress(sprite, x, sourceY));
    store<u16>(at, color, GROUP_RED_GREEN);
    store<u16>(at, channel(color, 2) | ((alpha < OPAQUE_ALPHA ? alpha : 255) << 8), GROUP_BLUE_ALPHA);
  }
  store<i32>(group, kind, GROUP_KIND);
  store<i32>(group, bendAt(sprite, anchorY(sprite) - sourceY), GROUP_BEND);
}

function averageColor(sprite: usize, centreX: i32, centreY: i32, radius: i32): i32 {
  let sums = i32x4.splat(0);
  let weight = 0;
  for (let y = max(0, centreY - radius); y < min(heightOf(sprite), centreY + radius); y++) {
    for (let x = max(0, centreX - radius); x < min(widthOf(sprite), centreX + radius); x++) {
      const alpha = alphaAt(sprite, x, y);
      const color = i16x8.extend_low_i8x16_u(v128.load32_zero(pixelAddress(sprite, x, y)));
      sums = i32x4.add(sums, i32x4.extmul_low_i16x8_u(color, splat(alpha)));
      weight += alpha;
    }
  }
  const mean = f32x4.add(f32x4.div(f32x4.convert_i32x4_s(sums), floats(weight)), floats(0.5));
  const bytes = fromFloats(mean, mean);
  return i32x4.extract_lane(i8x16.narrow_i16x8_u(bytes, bytes), 0);
}

// A texture is a sprite's premultiplied colours, row by row, at one level of detail: what posed sprites sample.
// Its last column and its last row are transparent, and a place outside it is clamped to those.
// It is kept in the sprite's list of variants, under a key that no variant has.
import { allocate } from '../base/heap';
import {
  GROUP_BYTES,
  GROUP_COLORS,
  SOLID_ALPHA,
  SPRITE_VARIANTS,
  VARIANT_GROUPS,
  VARIANT_HEIGHT,
  VARIANT_KEY,
  VARIANT_LEFT,
  VARIANT_MASKS,
  VARIANT_NEXT,
  VARIANT_WIDTH,
} from '../layout';
import { findVariant, maskStride, variantOf } from './variant';

/** Before these it has a variant's key, link, corner and size. The size leaves out the transparent edge. */
export const TEXTURE_STRIDE = VARIANT_GROUPS; // bytes
/** From a texel to a word with three bits for it, 8 apart: whether it has a pixel, is opaque, and is solid. */
export const TEXTURE_TO_MASKS = 28;
/** In a large texture, for each square of eight texels a side, row by row: a sum of the next two flags. Otherwise 0. */
const TEXTURE_SQUARES = 32;
export const TEXTURE_TEXELS = 48;
export const HAS_PIXELS = 1;
export const HAS_GAPS = 2; // texels that are not opaque
const SQUARE_SHIFT = 3;
/** A texture that is narrower or lower than this is nearly all edge. */
const LEAST_SQUARED = 64;

export function textureOf(sprite: usize, lod: i32): usize {
  const known = findVariant(sprite, ~lod);
  if (known) return known;
  const variant = variantOf(sprite, lod, 0, 0);
  const strips = (load<i32>(variant, VARIANT_WIDTH) + 7) >> 3;
  const height = load<i32>(variant, VARIANT_HEIGHT);
  const stride = (strips << 5) + 4;
  const bytes = stride * (height + 1);
  const texture = allocate(TEXTURE_TEXELS + 2 * bytes + strips * (height >> SQUARE_SHIFT));
  let group = load<usize>(variant, VARIANT_GROUPS);
  for (let strip = 0; strip < strips; strip++) {
    for (let y = 0; y < height; y++, group += GROUP_BYTES) {
      const texels = texture + y * stride + (strip << 5);
      v128.store(texels, v128.load(group, GROUP_COLORS), TEXTURE_TEXELS);
      v128.store(texels, v128.load(group, GROUP_COLORS + 16), TEXTURE_TEXELS + 16);
    }
  }
  for (let texel = texture + TEXTURE_TEXELS; texel < texture + TEXTURE_TEXELS + bytes; texel += 4) {
    const alpha = i32(load<u8>(texel, 3));
    store<i32>(texel + bytes, i32(alpha > 0) | (i32(alpha === 255) << 8) | (i32(alpha >= SOLID_ALPHA) << 16));
  }
  store<i32>(texture, bytes, TEXTURE_TO_MASKS);
  if (min(strips << 3, height) >= LEAST_SQUARED) flagSquares(texture, variant, texture + TEXTURE_TEXELS + 2 * bytes);
  v128.store(texture, v128.load(variant, VARIANT_LEFT), VARIANT_LEFT);
  store<i32>(texture, stride, TEXTURE_STRIDE);
  store<i32>(texture, ~lod, VARIANT_KEY);
  store<usize>(texture, load<usize>(sprite, SPRITE_VARIANTS), VARIANT_NEXT);
  store<usize>(sprite, texture, SPRITE_VARIANTS);
  return texture;
}

export function hasSquares(texture: usize): bool {
  return load<usize>(texture, TEXTURE_SQUARES) !== 0;
}

/** The flags of the squares that a rectangle touches, or both if it reaches past them. Its edges are inclusive. */
export function flagsWithin(texture: usize, left: i32, top: i32, right: i32, bottom: i32): i32 {
  const across = (load<i32>(texture, VARIANT_WIDTH) + 7) >> SQUARE_SHIFT;
  const down = load<i32>(texture, VARIANT_HEIGHT) >> SQUARE_SHIFT;
  if ((left | top) < 0 || right >> SQUARE_SHIFT >= across || bottom >> SQUARE_SHIFT >= down)
    return HAS_PIXELS | HAS_GAPS;
  let flags = 0;
  for (let y = top >> SQUARE_SHIFT; y <= bottom >> SQUARE_SHIFT; y++) {
    for (let x = left >> SQUARE_SHIFT; x <= right >> SQUARE_SHIFT; x++) {
      flags |= load<u8>(load<usize>(texture, TEXTURE_SQUARES) + y * across + x);
    }
  }
  return flags;
}

function flagSquares(texture: usize, variant: usize, squares: usize): void {
  const strips = (load<i32>(variant, VARIANT_WIDTH) + 7) >> 3;
  const height = load<i32>(variant, VARIANT_HEIGHT);
  store<usize>(texture, squares, TEXTURE_SQUARES);
  for (let strip = 0; strip < strips; strip++) {
    const masks = variant + VARIANT_MASKS + 2 * strip * maskStride(height);
    for (let y = 0; y < height >> SQUARE_SHIFT; y++) {
      const present = load<i64>(masks + (y << SQUARE_SHIFT));
      const opaque = load<i64>(masks + maskStride(height) + (y << SQUARE_SHIFT));
      store<u8>(squares + y * strips + strip, (present ? HAS_PIXELS : 0) | (opaque === -1 ? 0 : HAS_GAPS));
    }
  }
}

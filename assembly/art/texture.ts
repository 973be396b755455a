// A texture is a sprite's premultiplied colours, row by row, at one level of detail: what posed sprites sample.
// Its last column and its last row are transparent, and a place outside it is clamped to those.
// It is kept in the sprite's list of variants, under a key that no variant has.
import { allocate } from '../base/heap';
import {
  GROUP_BYTES,
  GROUP_COLORS,
  SPRITE_VARIANTS,
  VARIANT_GROUPS,
  VARIANT_HEIGHT,
  VARIANT_KEY,
  VARIANT_LEFT,
  VARIANT_NEXT,
  VARIANT_WIDTH,
} from '../layout';
import { findVariant, variantOf } from './variant';

/** Before these it has a variant's key, link, corner and size. The size leaves out the transparent edge. */
export const TEXTURE_STRIDE = VARIANT_GROUPS; // bytes
export const TEXTURE_TEXELS = 32;

export function textureOf(sprite: usize, lod: i32): usize {
  const known = findVariant(sprite, ~lod);
  if (known) return known;
  const variant = variantOf(sprite, lod, 0, 0);
  const strips = (load<i32>(variant, VARIANT_WIDTH) + 7) >> 3;
  const height = load<i32>(variant, VARIANT_HEIGHT);
  const stride = (strips << 5) + 4;
  const texture = allocate(TEXTURE_TEXELS + stride * (height + 1));
  let group = load<usize>(variant, VARIANT_GROUPS);
  for (let strip = 0; strip < strips; strip++) {
    for (let y = 0; y < height; y++, group += GROUP_BYTES) {
      const texels = texture + y * stride + (strip << 5);
      v128.store(texels, v128.load(group, GROUP_COLORS), TEXTURE_TEXELS);
      v128.store(texels, v128.load(group, GROUP_COLORS + 16), TEXTURE_TEXELS + 16);
    }
  }
  v128.store(texture, v128.load(variant, VARIANT_LEFT), VARIANT_LEFT);
  store<i32>(texture, stride, TEXTURE_STRIDE);
  store<i32>(texture, ~lod, VARIANT_KEY);
  store<usize>(texture, load<usize>(sprite, SPRITE_VARIANTS), VARIANT_NEXT);
  store<usize>(sprite, texture, SPRITE_VARIANTS);
  return texture;
}

// The variant of a posed sprite. At first it has masks but no groups: a patch samples the groups that show, into the
// cache. Only a variant that is drawn over and over gets groups of its own.

import { splat } from '../base/lanes';
import {
  FLAT,
  GROUP_BYTES,
  PATCH_HEIGHT,
  ROW_INFO_BEND,
  ROW_INFO_BYTES,
  ROW_INFO_HEIGHT,
  SPRITE_MATERIAL,
  SPRITE_SWAY,
  VARIANT_GROUPS,
  VARIANT_HEIGHT,
  VARIANT_LEFT,
  VARIANT_MASKS,
  VARIANT_ROW_INFO,
  VARIANT_TOP,
  VARIANT_WIDTH,
} from '../layout';
import {
  heightOfRow,
  isOutline,
  POSE_ACROSS_X,
  POSE_ACROSS_Y,
  POSE_DOWN_X,
  POSE_DOWN_Y,
  sourceOf,
  TIE_BREAK,
} from './posed';
import { bakeOutline } from './posed-outline';
import { createPicture, groupsOf, keyOf, SAMPLED_GROUPS } from './raster';
import { isUnturned, sampleGroups } from './sample-groups';
import { sampleMasks } from './sample-masks';
import {
  SAMPLER_ACROSS_U,
  SAMPLER_ACROSS_V,
  SAMPLER_BYTES,
  SAMPLER_DOWN_U,
  SAMPLER_DOWN_V,
  SAMPLER_FRAME,
  SAMPLER_GROUPS_SAMPLED,
  SAMPLER_SPRITE,
  SAMPLER_TEXTURE,
  SAMPLER_U,
  SAMPLER_V,
  samplerOf,
  toFixed,
} from './sampler';
import { anchorX, anchorY, bendAt, heightOf, shapeOf, widthOf } from './sprite';
import { textureOf } from './texture';
import { createVariant, maskStride, variantOf } from './variant';

/** A variant gets groups of its own once this many times its area has been sampled. */
const SAMPLED_AREAS = 3;

let frame = 0;

export function bakePosed(sprite: usize, key: i32, lod: i32, phaseX: i32, phaseY: i32): usize {
  if (isOutline(sprite)) return bakeOutline(sprite, variantOf(sourceOf(sprite), lod, phaseX, phaseY), key, lod, phaseY);
  const step = 1 << lod;
  const left = -((anchorX(sprite) - phaseX + (step >> 1)) >> lod);
  const top = -((anchorY(sprite) - phaseY + (step >> 1)) >> lod);
  // From the anchor to the pixel that the first sample is in.
  const firstX = (left << lod) - phaseX + (step >> 1);
  const firstY = (top << lod) - phaseY + (step >> 1);
  const width = (widthOf(sprite) - anchorX(sprite) - firstX + step - 1) >> lod;
  const height = (heightOf(sprite) - anchorY(sprite) - firstY + step - 1) >> lod;
  const variant = createRows(sprite, key, lod, left, top, width, height, firstY);

  const acrossX = load<f64>(sprite, POSE_ACROSS_X);
  const acrossY = load<f64>(sprite, POSE_ACROSS_Y);
  const downX = load<f64>(sprite, POSE_DOWN_X);
  const downY = load<f64>(sprite, POSE_DOWN_Y);
  // An enlarged sprite takes a finer texture, whose texels are about as large as the picture's pixels.
  let textureLod = lod;
  let area = abs(acrossX * downY - acrossY * downX);
  for (; textureLod && area < 0.5; area *= 4) textureLod--;
  const texture = textureOf(sourceOf(sprite), textureLod);
  const perPixel = 1 / f64(1 << textureLod);
  const perStep = step * perPixel;
  const x = firstX + 0.5;
  const y = firstY + 0.5;
  const u = (x * acrossX + y * downX + TIE_BREAK) * perPixel - load<i32>(texture, VARIANT_LEFT);
  const v = (x * acrossY + y * downY + TIE_BREAK) * perPixel - load<i32>(texture, VARIANT_TOP);
  const sampler = samplerOf(variant);
  store<usize>(sampler, texture, SAMPLER_TEXTURE);
  store<i32>(sampler, toFixed(u), SAMPLER_U);
  store<i32>(sampler, toFixed(v), SAMPLER_V);
  store<i32>(sampler, toFixed(acrossX * perStep), SAMPLER_ACROSS_U);
  store<i32>(sampler, toFixed(acrossY * perStep), SAMPLER_ACROSS_V);
  store<i32>(sampler, toFixed(downX * perStep), SAMPLER_DOWN_U);
  store<i32>(sampler, toFixed(downY * perStep), SAMPLER_DOWN_V);
  sampleMasks(variant, u, v, acrossX * perStep, acrossY * perStep, downX * perStep, downY * perStep);
  // A solid finds its materials by the addresses of its groups.
  if (shapeOf(sprite) === FLAT && load<usize>(sprite, SPRITE_MATERIAL)) ensureGroups(variant);
  return variant;
}

/** Gives any variant groups of its own, if it has none. */
export function ensureGroups(variant: usize): void {
  if (load<usize>(variant, VARIANT_GROUPS)) return;
  const width = load<i32>(variant, VARIANT_WIDTH);
  const height = load<i32>(variant, VARIANT_HEIGHT);
  const sprite = load<usize>(samplerOf(variant), SAMPLER_SPRITE);
  const groups = groupsOf(createPicture(sprite, keyOf(variant) | SAMPLED_GROUPS, 0, 0, width, height));
  for (let strip = 0; strip < (width + 7) >> 3; strip++) {
    for (let top = 0; top < height; top += 16) {
      const masks = v128.load(variant + strip * 2 * maskStride(height) + top, VARIANT_MASKS);
      const rows = i8x16.bitmask(i8x16.ne(masks, splat(0)));
      sampleGroups(variant, strip, top, rows, groups + (strip * height + top) * GROUP_BYTES);
    }
  }
  store<usize>(variant, groups, VARIANT_GROUPS);
}

export function beginSampling(): void {
  frame++;
}

/**
 * Counts groups that have been sampled for a patch. An unturned pose is sampled as quickly as groups are read from
 * outside the cache, so its count starts again in each frame: only one that many draws share gets groups.
 */
export function noteSampled(variant: usize, groups: i32): void {
  const sampler = samplerOf(variant);
  const startsAgain = load<i32>(sampler, SAMPLER_FRAME) !== frame && isUnturned(sampler);
  const sampled = groups + (startsAgain ? 0 : load<i32>(sampler, SAMPLER_GROUPS_SAMPLED));
  store<i32>(sampler, sampled, SAMPLER_GROUPS_SAMPLED);
  store<i32>(sampler, frame, SAMPLER_FRAME);
  const area = ((load<i32>(variant, VARIANT_WIDTH) + 7) >> 3) * load<i32>(variant, VARIANT_HEIGHT);
  if (sampled > SAMPLED_AREAS * area) ensureGroups(variant);
}

/** A variant with its row info, and empty masks. Its first row is `firstY` px below the anchor. */
export function createRows(
  sprite: usize,
  key: i32,
  lod: i32,
  left: i32,
  top: i32,
  width: i32,
  height: i32,
  firstY: i32,
): usize {
  const spareBytes = SAMPLER_BYTES + PATCH_HEIGHT + ((width + 7) >> 3) * maskStride(height);
  const variant = createVariant(sprite, key, left, top, width, height, spareBytes, 0);
  store<usize>(variant, 0, VARIANT_GROUPS);
  store<usize>(samplerOf(variant), sprite, SAMPLER_SPRITE);
  const sways = load<f32>(sprite, SPRITE_SWAY) !== 0;
  let info = load<usize>(variant, VARIANT_ROW_INFO);
  for (let y = firstY; y < firstY + (height << lod); y += 1 << lod, info += ROW_INFO_BYTES) {
    store<i16>(info, heightOfRow(sprite, anchorY(sprite) + y), ROW_INFO_HEIGHT);
    if (sways) store<i16>(info, bendAt(sprite, -y), ROW_INFO_BEND);
  }
  return variant;
}

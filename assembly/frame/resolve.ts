// Copies the finished patch into the picture, over the background, as the straight RGBA that ImageData needs.
// Lanes: four RGBA pixels, premultiplied on input.

import { WITH_EFFECTS } from '../base/build';
import { alphasOf, multiplyBytes } from '../base/colors';
import { prefetch } from '../base/heap';
import { any, splat } from '../base/lanes';
import { wrap } from '../base/math';
import { SETTINGS, setting } from '../base/settings';
import { isDirty } from '../draws/damage';
import {
  BACKGROUND,
  BLOCK_SHIFT,
  BLOCK_SIZE,
  PICTURE,
  PICTURE_COLUMNS,
  PICTURE_ROWS,
  WINDOW_X,
  WINDOW_Y,
} from '../layout';
import { colorsAt, patchAt } from '../patch/patch';

/** Four pixels of the background alone, in straight RGBA. */
const BARE = memory.data(16, 16);

export function beginResolving(): void {
  v128.store(BARE, v128.load32_splat(SETTINGS, BACKGROUND));
  unpremultiply(BARE);
}

/** Copies the dirty blocks from `first` up to `end`, in the upper (0) or lower (1) half of the patch. */
export function resolveBlocks(first: i32, end: i32, blockY: i32, half: i32, spare: bool): void {
  const blocksWide = setting(PICTURE_COLUMNS);
  const stride = blocksWide << (BLOCK_SHIFT + 2);
  const pictureY = spare ? setting(PICTURE_ROWS) + half : wrap(setting(WINDOW_Y) + blockY, setting(PICTURE_ROWS));
  const band = usize(setting(PICTURE)) + (pictureY << BLOCK_SHIFT) * stride;
  for (let blockX = first; blockX < end; blockX++) {
    // The picture wraps round, so a run also ends at its right edge.
    const pictureX = spare ? blockX : wrap(setting(WINDOW_X) + blockX, blocksWide);
    const start = blockX;
    while (blockX < end && pictureX + blockX - start < blocksWide && isDirty(blockX, blockY)) blockX++;
    if (blockX === start) continue;
    const target = band + (pictureX << (BLOCK_SHIFT + 2));
    const bytes = (blockX - start) << (BLOCK_SHIFT + 2);
    if (WITH_EFFECTS && !spare) prefetch(target, bytes, stride, BLOCK_SIZE);
    for (let y = 0; y < BLOCK_SIZE; y++) {
      const colors = colorsAt(patchAt((start - first) << BLOCK_SHIFT, (half << BLOCK_SHIFT) + y));
      resolveSpan(colors, target + y * stride, bytes);
    }
    blockX--;
  }
}

function resolveSpan(source: usize, target: usize, bytes: i32): void {
  let common = splat(-1);
  let union = splat(0);
  for (let offset = 0; offset < bytes; offset += 32) {
    const low = v128.load(source + offset);
    const high = v128.load(source + offset, 16);
    v128.store(target + offset, low);
    v128.store(target + offset, high, 16);
    common = v128.and(common, v128.and(low, high));
    union = v128.or(union, v128.or(low, high));
  }
  if (i32x4.all_true(i32x4.ge_u(common, i32x4.splat(255 << 24)))) return;

  // Where there is nothing at all, as round a map's edge, and nothing behind it, the copy is already right.
  if (!any(v128.or(union, v128.load(BARE)))) return;

  const background = v128.load32_splat(SETTINGS, BACKGROUND);
  for (let at = target; at < target + bytes; at += 16) {
    const pixels = v128.load(at);
    if (!any(pixels)) {
      v128.store(at, v128.load(BARE));
      continue;
    }
    if (i32x4.bitmask(i8x16.eq(pixels, splat(-1))) === 15) continue;
    const alphas = alphasOf(pixels);
    const laid = i8x16.add_sat_u(pixels, inline.always(multiplyBytes(background, v128.not(alphas))));
    v128.store(at, laid);
    if (any(i32x4.lt_u(i32x4.sub(i32x4.shr_u(laid, 24), i32x4.splat(1)), i32x4.splat(254)))) unpremultiply(at);
  }
}

function unpremultiply(pixels: usize): void {
  for (let at = pixels; at < pixels + 16; at++) {
    const alpha = i32(load<u8>(at | 3));
    if (alpha && (at & 3) < 3) store<u8>(at, min(255, (i32(load<u8>(at)) * 255 + (alpha >> 1)) / alpha));
  }
}

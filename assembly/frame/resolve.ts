// Copies the finished patch into the picture, over the background, as the straight RGBA that ImageData needs.
// Lanes: four RGBA pixels, premultiplied on input.

import { WITH_EFFECTS } from '../base/build';
import { alphasOf, multiplyBytes } from '../base/colors';
import { prefetch } from '../base/heap';
import { any, splat } from '../base/lanes';
import { topBit, withoutTopBit } from '../base/math';
import { SETTINGS, setting } from '../base/settings';
import { flagsAt, WHOLE_BLOCK } from '../draws/damage';
import { SUB_BLOCK_HEIGHT } from '../draws/fine-damage';
import { BACKGROUND, BLOCK_SHIFT, BLOCK_SIZE, PICTURE, PICTURE_COLUMNS } from '../layout';
import { colorsAt, patchAt, ROW_STRIDE } from '../patch/patch';

/** Four pixels of the background alone, in straight RGBA. */
const BARE = memory.data(16, 16);

export function beginResolving(): void {
  v128.store(BARE, v128.load32_splat(SETTINGS, BACKGROUND));
  unpremultiply(BARE);
}

/** Copies what is dirty in the blocks from `first` up to `end`, in the upper (0) or lower (1) half of the patch. */
export function resolveBlocks(first: i32, end: i32, blockY: i32, half: i32, streamed: bool): void {
  const stride = setting(PICTURE_COLUMNS) << (BLOCK_SHIFT + 2);
  const band = usize(setting(PICTURE)) + ((streamed ? half : blockY) << BLOCK_SHIFT) * stride;
  for (let blockX = first; blockX < end; ) {
    const source = colorsAt(patchAt((blockX - first) << BLOCK_SHIFT, half << BLOCK_SHIFT));
    const target = band + (blockX << (BLOCK_SHIFT + 2));
    const start = blockX;
    while (blockX < end && load<u8>(flagsAt(blockX, blockY)) === WHOLE_BLOCK) blockX++;
    if (blockX > start) {
      const bytes = (blockX - start) << (BLOCK_SHIFT + 2);
      if (WITH_EFFECTS && !streamed) prefetch(target, bytes, stride, BLOCK_SIZE);
      for (let y = 0; y < BLOCK_SIZE; y++)
        resolveGroups(source + y * 2 * ROW_STRIDE, target + y * stride, bytes, 32, 32);
      continue;
    }
    for (let bits = i32(load<u8>(flagsAt(blockX, blockY))); WITH_EFFECTS && bits; bits = withoutTopBit(bits)) {
      const y = (topBit(bits) & 3) * SUB_BLOCK_HEIGHT;
      const x = (topBit(bits) >> 2) << 5;
      resolveGroups(
        source + y * 2 * ROW_STRIDE + x,
        target + y * stride + x,
        SUB_BLOCK_HEIGHT * stride,
        2 * ROW_STRIDE,
        stride,
      );
    }
    blockX++;
  }
}

/** Resolves groups that lie so many bytes apart, along a row or down a column, for `bytes` of the target. */
function resolveGroups(source: usize, target: usize, bytes: i32, sourceStep: i32, targetStep: i32): void {
  let common = splat(-1);
  let union = splat(0);
  for (let from = source, to = target; to < target + bytes; from += sourceStep, to += targetStep) {
    const low = v128.load(from);
    const high = v128.load(from, 16);
    v128.store(to, low);
    v128.store(to, high, 16);
    common = v128.and(common, v128.and(low, high));
    union = v128.or(union, v128.or(low, high));
  }
  if (isOpaque(common)) return;

  // Where there is nothing at all, as round a map's edge, and nothing behind it, the copy is already right.
  const isEmpty = !any(union);
  if (isEmpty && !any(v128.load(BARE))) return;
  for (let to = target; to < target + bytes; to += targetStep) {
    if (isEmpty) {
      v128.store(to, v128.load(BARE));
      v128.store(to, v128.load(BARE), 16);
    } else if (!isOpaque(v128.and(v128.load(to), v128.load(to, 16)))) {
      for (let at = to; at < to + 32; at += 16) layOverBackground(at);
    }
  }
}

function isOpaque(pixels: v128): bool {
  return !any(v128.andnot(i32x4.splat(255 << 24), pixels));
}

function layOverBackground(at: usize): void {
  const pixels = v128.load(at);
  if (!any(pixels)) {
    v128.store(at, v128.load(BARE));
    return;
  }
  const background = v128.load32_splat(SETTINGS, BACKGROUND);
  const laid = i8x16.add_sat_u(pixels, inline.always(multiplyBytes(background, v128.not(alphasOf(pixels)))));
  v128.store(at, laid);
  if (any(i32x4.lt_u(i32x4.sub(i32x4.shr_u(laid, 24), i32x4.splat(1)), i32x4.splat(254)))) unpremultiply(at);
}

function unpremultiply(pixels: usize): void {
  for (let at = pixels; at < pixels + 16; at++) {
    const alpha = i32(load<u8>(at | 3));
    if (alpha && (at & 3) < 3) store<u8>(at, min(255, (i32(load<u8>(at)) * 255 + (alpha >> 1)) / alpha));
  }
}

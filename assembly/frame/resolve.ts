// Copies the finished patch into the picture, over the background, as the straight RGBA that ImageData wants.
import { keep } from '../base/colors';
import { any, splat } from '../base/lanes';
import { wrap } from '../base/math';
import { SETTINGS, setting } from '../base/settings';
import { BACKGROUND, CELL_SHIFT, PICTURE, PICTURE_COLUMNS, PICTURE_ROWS } from '../layout';
import { colorsAt, patchAt, patchHeight, patchWidth, patchX, patchY } from '../mask/patch';

export function resolvePatch(): void {
  const columns = setting(PICTURE_COLUMNS);
  const stride = columns << (CELL_SHIFT + 2);
  const band = usize(setting(PICTURE)) + (wrap(patchY >> CELL_SHIFT, setting(PICTURE_ROWS)) << CELL_SHIFT) * stride;
  const start = wrap(patchX >> CELL_SHIFT, columns) << (CELL_SHIFT + 2);
  // The picture wraps round, so a patch may end at its left edge.
  const before = min(patchWidth << 2, stride - start);
  for (let row = 0; row < patchHeight; row++) {
    const colors = colorsAt(patchAt(0, row));
    resolveSpan(colors, band + row * stride + start, before);
    if (before < patchWidth << 2) resolveSpan(colors + before, band + row * stride, (patchWidth << 2) - before);
  }
}

function resolveSpan(source: usize, target: usize, bytes: i32): void {
  let common = splat(-1);
  for (let at = source; at < source + bytes; at += 64) {
    const half = v128.and(v128.load(at), v128.load(at, 16));
    common = v128.and(common, v128.and(half, v128.and(v128.load(at, 32), v128.load(at, 48))));
  }
  memory.copy(target, source, bytes);
  if (i32x4.all_true(i32x4.ge_u(common, i32x4.splat(255 << 24)))) return;

  const background = v128.load32_splat(SETTINGS, BACKGROUND);
  for (let at = target; at < target + bytes; at += 16) {
    const pixels = v128.load(at);
    const alphas = i32x4.mul(i32x4.shr_u(pixels, 24), i32x4.splat(0x01010101));
    const laid = i8x16.add_sat_u(pixels, inline.always(keep(background, v128.not(alphas))));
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

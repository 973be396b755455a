// Copies the finished patch into the picture, over the background, as the straight RGBA that ImageData wants.
import {
  any,
  blend,
  channel,
  fromFloats,
  highBytes,
  highFloats,
  joinBytes,
  lowBytes,
  lowFloats,
  splat,
} from '../base/lanes';
import { wrap } from '../base/math';
import { setting } from '../base/settings';
import { BACKGROUND, CELL_SHIFT, PICTURE, PICTURE_COLUMNS, PICTURE_ROWS } from '../layout';
import { PLANE_BLUE_ALPHA, PLANE_RED_GREEN, patchAt, patchHeight, patchWidth, patchX, patchY } from '../mask/patch';

export function resolvePatch(): void {
  const columns = setting(PICTURE_COLUMNS);
  const stride = columns << (CELL_SHIFT + 2);
  const band = usize(setting(PICTURE)) + (wrap(patchY >> CELL_SHIFT, setting(PICTURE_ROWS)) << CELL_SHIFT) * stride;
  const start = wrap(patchX >> CELL_SHIFT, columns) << (CELL_SHIFT + 2);
  for (let row = 0; row < patchHeight; row++) {
    const line = band + row * stride;
    const end = patchAt(patchWidth, row);
    let offset = start;
    for (let at = patchAt(0, row); at < end; at += 16) {
      if (!i16x8.all_true(i16x8.ge_u(v128.load(at, PLANE_BLUE_ALPHA), splat(0xff00)))) finishTranslucent(at);
      const redGreen = v128.load(at, PLANE_RED_GREEN);
      const blueAlpha = v128.load(at, PLANE_BLUE_ALPHA);
      v128.store(line + offset, i16x8.shuffle(redGreen, blueAlpha, 0, 8, 1, 9, 2, 10, 3, 11));
      v128.store(line + offset, i16x8.shuffle(redGreen, blueAlpha, 4, 12, 5, 13, 6, 14, 7, 15), 16);
      offset += 32;
      if (offset === stride) offset = 0;
    }
  }
}

function finishTranslucent(at: usize): void {
  const redGreen = v128.load(at, PLANE_RED_GREEN);
  const blueAlpha = v128.load(at, PLANE_BLUE_ALPHA);
  const cover = highBytes(blueAlpha);
  const alpha = overBackground(cover, cover, 3);
  let red = overBackground(lowBytes(redGreen), cover, 0);
  let green = overBackground(highBytes(redGreen), cover, 1);
  let blue = overBackground(lowBytes(blueAlpha), cover, 2);
  if (any(i16x8.lt_u(i16x8.sub(alpha, splat(1)), splat(254)))) {
    red = unpremultiply(red, alpha);
    green = unpremultiply(green, alpha);
    blue = unpremultiply(blue, alpha);
  }
  v128.store(at, joinBytes(red, green), PLANE_RED_GREEN);
  v128.store(at, joinBytes(blue, alpha), PLANE_BLUE_ALPHA);
}

function overBackground(values: v128, cover: v128, index: i32): v128 {
  return i16x8.min_s(i16x8.add(values, blend(splat(0), splat(channel(setting(BACKGROUND), index)), cover)), splat(255));
}

function unpremultiply(values: v128, alpha: v128): v128 {
  const scaled = i16x8.mul(values, splat(255));
  const low = f32x4.div(f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_u(scaled)), lowFloats(alpha));
  const high = f32x4.div(f32x4.convert_i32x4_s(i32x4.extend_high_i16x8_u(scaled)), highFloats(alpha));
  return i16x8.min_s(fromFloats(f32x4.nearest(low), f32x4.nearest(high)), splat(255));
}

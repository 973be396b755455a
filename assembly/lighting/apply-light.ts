// Multiplies a group's colours by their light, and adds the fog's haze. Lanes: eight pixels, as i16 and as two vectors of RGBA.
import { alphasOf, highPixels, lowPixels, multiplyBytes, zipHigh, zipLow } from '../base/colors';
import { any, joinBytes, splat } from '../base/lanes';
import { brightnessIn, brightnessOf, hazeOf } from './light-table';

/** From negated steps of shade to eighths of the first step. */
export function onceOf(steps: v128): v128 {
  return v128.and(i16x8.ne(steps, splat(0)), splat(8));
}

export function twiceOf(steps: v128): v128 {
  return v128.and(i8x16.eq(steps, i8x16.splat(-2)), splat(8));
}

export function lightByTable(colors: usize, table: usize, steps: v128, haze: i32): void {
  inline.always(lightPixels(colors, brightnessOf(table, lowPixels(steps)), i32x4.splat(haze), haze !== 0));
  inline.always(lightPixels(colors + 16, brightnessOf(table, highPixels(steps)), i32x4.splat(haze), haze !== 0));
}

/** Takes the arguments of `brightnessIn`. */
export function lightByLanes(colors: usize, once: v128, twice: v128, lamps: usize, fog: v128): void {
  const red = inline.always(brightnessIn(0, once, twice, lamps, fog));
  const redGreen = joinBytes(red, inline.always(brightnessIn(1, once, twice, lamps, fog)));
  const blueAlpha = v128.or(inline.always(brightnessIn(2, once, twice, lamps, fog)), splat(0xff00));
  const hazy = any(fog);
  const fogBytes = joinBytes(fog, fog);
  inline.always(
    lightPixels(colors, zipLow(redGreen, blueAlpha), hazy ? inline.always(hazeOf(lowPixels(fogBytes))) : fog, hazy),
  );
  inline.always(
    lightPixels(
      colors + 16,
      zipHigh(redGreen, blueAlpha),
      hazy ? inline.always(hazeOf(highPixels(fogBytes))) : fog,
      hazy,
    ),
  );
}

function lightPixels(address: usize, brightness: v128, haze: v128, hazy: bool): void {
  const pixels = v128.load(address);
  const lit = inline.always(multiplyBytes(pixels, brightness));
  v128.store(address, hazy ? i8x16.add_sat_u(lit, inline.always(multiplyBytes(haze, alphasOf(pixels)))) : lit);
}

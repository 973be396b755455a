// The factor that a pixel's colour is multiplied by: daylight less its shade, plus the lamps, less the fog.
// The fog's own colour, the haze, is added afterwards. Lanes: eight pixels, as 15-bit factors of one channel.
//
// A light table holds those factors for pixels that differ only in their shade: four bytes for each channel, from
// two steps of shade up to none, and then the haze as RGBA.
import { multiplyBytes, zipHigh, zipLow } from '../base/colors';
import { joinBytes, ONE, scale, splat, toFactors } from '../base/lanes';
import { setting } from '../base/settings';
import { FOG_COLOR, LIT_RED, SHADE_RED } from '../layout';

export const LIGHT_TABLE_HAZE = 16;
export const LIGHT_TABLE_BYTES = 32;
/** The table for the day's light alone. */
export const SUN_TABLE = memory.data(LIGHT_TABLE_BYTES, 16);
/** For red, green and blue: the factor in the sun, and an eighth of what each step of shade takes from it. */
const DAYLIGHT = memory.data(9 * 16, 16);
const IN_THE_SUN = memory.data<u8>([2, 6, 10, 14, 2, 6, 10, 14, 2, 6, 10, 14, 2, 6, 10, 14], 16);
const LANES = memory.data(3 * 32, 16);

/** Whether daylight changes the colour of sunlit pixels. */
export let tinted = false;

export function findDaylight(): void {
  tinted = false;
  for (let index = 0; index < 3; index++) {
    const shade = setting(SHADE_RED + (index << 2));
    const factor = min(setting(LIT_RED + (index << 2)) << 7, ONE);
    const once = (factor * shade) >> 8;
    if (factor !== ONE) tinted = true;
    v128.store(DAYLIGHT + index * 48, splat(factor));
    v128.store(DAYLIGHT + index * 48, splat((factor - once) >> 3), 16);
    v128.store(DAYLIGHT + index * 48, splat((once - ((once * shade) >> 8)) >> 3), 32);
  }
  fillLightTables(SUN_TABLE, 1, 0, 0);
}

/**
 * One channel, a byte in each lane. `once` and `twice` are eighths of each step; `lamps` is their factors' address, or
 * 0.
 */
export function brightnessIn(index: i32, once: v128, twice: v128, lamps: usize, fog: v128): v128 {
  const daylight = DAYLIGHT + index * 48;
  const shade = i16x8.add(i16x8.mul(v128.load(daylight, 16), once), i16x8.mul(v128.load(daylight, 32), twice));
  let light = i16x8.sub(v128.load(daylight), shade);
  // Lamps fill a share of what is missing, so that no channel tops out before the others and turns the hue.
  if (lamps) light = i16x8.add(light, scale(i16x8.sub(splat(ONE), light), v128.load(lamps + (index << 4))));
  return i16x8.shr_u(i16x8.sub(light, scale(light, toFactors(fog))), 7);
}

/** Fills a table for each of the first `count` lanes of the lamps' light. */
export function fillLightTables(tables: usize, count: i32, lamps: usize, fog: i32): void {
  const red = inline.always(tableWords(0, lamps, fog, LANES));
  const green = inline.always(tableWords(1, lamps, fog, LANES + 32));
  const blue = inline.always(tableWords(2, lamps, fog, LANES + 64));
  for (let lane = 0; lane < count; lane++) {
    const word = lane << 2;
    const table = tables + lane * LIGHT_TABLE_BYTES;
    store<i32>(table, load<i32>(red + word));
    store<i32>(table, load<i32>(green + word), 4);
    store<i32>(table, load<i32>(blue + word), 8);
    store<i32>(table, -1, 12);
  }
  v128.store32_lane(tables, hazeOf(i8x16.splat(i8(fog))), 0, LIGHT_TABLE_HAZE);
}

/** Stores one channel's four bytes of each lane's table at `words`, and returns that. */
function tableWords(index: i32, lamps: usize, fog: i32, words: usize): usize {
  const twice = inline.always(brightnessIn(index, splat(8), splat(8), lamps, splat(fog)));
  const shaded = joinBytes(twice, inline.always(brightnessIn(index, splat(8), splat(0), lamps, splat(fog))));
  const sunlit = inline.always(brightnessIn(index, splat(0), splat(0), lamps, splat(fog)));
  v128.store(words, zipLow(shaded, sunlit));
  v128.store(words, zipHigh(shaded, sunlit), 16);
  return words;
}

/** The haze for four pixels whose bytes all hold their amount of fog. */
export function hazeOf(fog: v128): v128 {
  return inline.always(multiplyBytes(i32x4.splat(setting(FOG_COLOR) & 0xffffff), fog));
}

/** The factors for four pixels whose bytes all hold their steps of shade, negated. */
export function brightnessOf(table: usize, steps: v128): v128 {
  return i8x16.swizzle(v128.load(table), i8x16.add(steps, v128.load(IN_THE_SUN)));
}

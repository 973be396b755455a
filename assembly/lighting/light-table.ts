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
/** A table for each amount of fog, without lamps. All but the first are filled when a frame first needs them. */
const FOG_TABLES = memory.data(256 * LIGHT_TABLE_BYTES, 16);
const IS_FILLED = memory.data(256);
/** The table for the day's light alone. */
export const SUN_TABLE = FOG_TABLES;
/** For red, green and blue: the factor in the sun, and an eighth of what each step of shade takes from it. */
const DAYLIGHT = memory.data(9 * 16, 16);
const IN_THE_SUN = memory.data<u8>([2, 6, 10, 14, 2, 6, 10, 14, 2, 6, 10, 14, 2, 6, 10, 14], 16);
const LANES = memory.data(32, 16);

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
  memory.fill(IS_FILLED, 0, 256);
  tableInFog(0);
}

export function tableInFog(fog: i32): usize {
  const table = FOG_TABLES + fog * LIGHT_TABLE_BYTES;
  if (!load<bool>(IS_FILLED + fog)) fillLightTables(table, 1, 0, fog);
  store<bool>(IS_FILLED + fog, true);
  return table;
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
  for (let index = 0; index < 3; index++) {
    const twice = brightnessIn(index, splat(8), splat(8), lamps, splat(fog));
    const shaded = joinBytes(twice, brightnessIn(index, splat(8), splat(0), lamps, splat(fog)));
    const sunlit = brightnessIn(index, splat(0), splat(0), lamps, splat(fog));
    v128.store(LANES, zipLow(shaded, sunlit));
    v128.store(LANES, zipHigh(shaded, sunlit), 16);
    for (let lane = 0; lane < count; lane++) {
      const table = tables + lane * LIGHT_TABLE_BYTES;
      store<i32>(table + (index << 2), load<i32>(LANES + (lane << 2)));
      store<i32>(table, -1, 12);
    }
  }
  v128.store32_lane(tables, hazeOf(i8x16.splat(i8(fog))), 0, LIGHT_TABLE_HAZE);
}

/** The haze for four pixels whose bytes all hold their amount of fog. */
export function hazeOf(fog: v128): v128 {
  return inline.always(multiplyBytes(i32x4.splat(setting(FOG_COLOR) & 0xffffff), fog));
}

/** The factors for four pixels whose bytes all hold their steps of shade, negated. */
export function brightnessOf(table: usize, steps: v128): v128 {
  return i8x16.swizzle(v128.load(table), i8x16.add(steps, v128.load(IN_THE_SUN)));
}

// Brightens art past its own colours under a strong lamp. Only the build with effects has this.
// Input: the GLARE that the group's lamps have just left. Lanes: four pixels of premultiplied RGBA, as bytes or i16.
import { alphasOf, zipHigh, zipLow } from '../base/colors';
import { scale, splat } from '../base/lanes';
import { GLARE } from './lamp-light';
import { FULL_LIGHT } from './lamp-record';

/** Art is made at most this many times brighter, plus one. */
const MOST_GAIN = 4;

/** Multiplies a group's colours by one plus its glare. None passes its alpha. */
export function addGlareTo(colors: usize): void {
  const red = gainOf(0);
  const green = gainOf(1);
  const blue = gainOf(2);
  brighten(colors, zipLow(red, green), zipLow(blue, splat(0)));
  brighten(colors + 16, zipHigh(red, green), zipHigh(blue, splat(0)));
}

/** In 4096ths. */
function gainOf(channel: i32): v128 {
  return i16x8.shl(i16x8.min_u(v128.load(GLARE + (channel << 4)), splat(MOST_GAIN * FULL_LIGHT)), 3);
}

function brighten(address: usize, redGreen: v128, blueAlpha: v128): void {
  const pixels = v128.load(address);
  const low = scale(i16x8.shl(i16x8.extend_low_i8x16_u(pixels), 3), i32x4.shuffle(redGreen, blueAlpha, 0, 4, 1, 5));
  const high = scale(i16x8.shl(i16x8.extend_high_i8x16_u(pixels), 3), i32x4.shuffle(redGreen, blueAlpha, 2, 6, 3, 7));
  v128.store(address, i8x16.min_u(i8x16.add_sat_u(pixels, i8x16.narrow_i16x8_u(low, high)), alphasOf(pixels)));
}

// What a halo in the picture and a halo in the water share. Lanes: eight pixels, as i16 heights and two vectors of RGBA.
import { multiplyBytes } from '../base/colors';
import { splat } from '../base/lanes';

/** A surface starts to hide a halo when it is this much nearer, in quarter pixels, and hides all of it 64 later. */
const SLACK = 16;

/** How much of a halo at these heights shows over the heights that are held, from 0 to 255 in each lane. */
export function haloShowing(heights: v128, held: v128): v128 {
  const behind = i16x8.sub_sat_s(held, i16x8.add_sat_s(heights, splat(SLACK)));
  const hidden = i16x8.shl(i16x8.min_s(i16x8.max_s(behind, splat(0)), splat(64)), 2);
  return i16x8.sub_sat_u(splat(255), hidden);
}

/** Adds light to four pixels by the share that each channel lacks, so that bright halos merge without clipping. */
export function screenOver(address: usize, light: v128): void {
  const pixels = v128.load(address);
  v128.store(address, i8x16.add_sat_u(pixels, inline.always(multiplyBytes(light, v128.not(pixels)))));
}

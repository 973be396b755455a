// A glint is a lamp's own light in the water: a soft spot at its mirrored place, which ripples draw out into a streak.
// Lanes: eight pixels of a row, as 15-bit factors and two vectors of RGBA.
import { highPixels, lowPixels, multiplyBytes } from '../base/colors';
import { joinBytes, laneIndices, ONE, scale, splat } from '../base/lanes';
import { clamp } from '../base/math';
import { setting } from '../base/settings';
import {
  HEIGHT_SHIFT,
  LAMP_GLARE,
  LAMP_GROUND_Y,
  LAMP_RADIUS,
  LAMP_RED,
  LAMP_SHARE,
  LOD,
  MAX_HEIGHT,
  TILE_HEIGHT,
} from '../layout';
import { haloShowing } from '../patch/halo-blend';
import { rippleSize } from './ripples';

/** Half its width, in the picture's pixels. */
export function glintWidth(lamp: usize): i32 {
  return max(2, min((load<i32>(lamp, LAMP_RADIUS) >> 4) + 3, setting(TILE_HEIGHT) >> 1) >> setting(LOD));
}

/** Half its length. */
export function glintLength(lamp: usize): i32 {
  return (glintWidth(lamp) * (20 + min(rippleSize << setting(LOD), 48))) >> 4;
}

/** Premultiplied RGBA. Its hue is deepened a little, as a pale one would look grey on dark water. */
export function glintColor(lamp: usize, opacity: i32): i32 {
  const brightest = max(1, max(max(lampChannel(lamp, 0), lampChannel(lamp, 1)), lampChannel(lamp, 2)));
  // By day only its glare shows.
  const showing = max(setting(LAMP_SHARE), load<i32>(lamp, LAMP_GLARE));
  const alpha = (min((brightest * showing) / ONE, 255) * opacity) / 255;
  let color = alpha << 24;
  for (let index = 0; index < 3; index++) {
    const share = (lampChannel(lamp, index) << 8) / brightest;
    color |= ((alpha * share * (768 + share)) >> 18) << (index << 3);
  }
  return color;
}

/** The height that a glint has in the mirror at a row of the picture, for water at height `z`. */
export function glintHeight(lamp: usize, y: i32, z: i32): i32 {
  return clamp((load<i32>(lamp, LAMP_GROUND_Y) - (y << setting(LOD)) - 2 * z) << HEIGHT_SHIFT, -MAX_HEIGHT, MAX_HEIGHT);
}

/**
 * Adds a group of a glint to the light at an address. `x` is its first pixel's offset from the centre, `spare` is ONE less
 * the square of its row's share of the length, and `held` is the mirror's depths.
 */
export function addGlint(address: usize, color: i32, x: i32, width: i32, spare: i32, height: i32, held: v128): void {
  const across = i16x8.mul(
    i16x8.min_s(i16x8.abs(i16x8.add(laneIndices(), splat(x))), splat(width)),
    splat(ONE / width),
  );
  const inside = i16x8.sub_sat_u(splat(spare), scale(across, across));
  const levels = scale(haloShowing(splat(height), held), scale(inside, scale(inside, inside)));
  const both = joinBytes(levels, levels);
  v128.store(address, i8x16.add_sat_u(v128.load(address), multiplyBytes(i32x4.splat(color), lowPixels(both))));
  v128.store(address, i8x16.add_sat_u(v128.load(address, 16), multiplyBytes(i32x4.splat(color), highPixels(both))), 16);
}

function lampChannel(lamp: usize, index: i32): i32 {
  return load<i32>(lamp + (index << 2), LAMP_RED);
}

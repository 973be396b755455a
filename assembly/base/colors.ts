// Colour arithmetic. Lanes: four pixels of premultiplied RGBA, so a group of eight is two vectors, low and high.
// The hot loops use only these operations on colours, and each is exact at both ends of its range.

import { GROUP_CLEAR, GROUP_COLORS } from '../layout';
import { joinBytes } from './lanes';

/**
 * Loaded from memory, because V8 rebuilds a vector constant on each pass of a loop, which competes with the arithmetic.
 * There are several copies: ARM adds a product in place, so a value that is loaded once and used twice must be copied.
 */
const ROUND_UP = memory.data(3 * 32, 16);
for (let at = 0; at < 3 * 32; at += 2) store<u8>(ROUND_UP + at, 255);

/** Also loaded: V8 takes ten instructions to build the pattern for a shuffle of one vector. */
const SPREAD = memory.data<u32>(
  [0x01000100, 0x03020302, 0x05040504, 0x07060706, 0x09080908, 0x0b0a0b0a, 0x0d0c0d0c, 0x0f0e0f0e],
  16,
);

const ALPHA_BYTES = memory.data<u32>([0x03030303, 0x07070707, 0x0b0b0b0b, 0x0f0f0f0f], 16);

/** Repeats each of the first four 16-bit lanes across a pixel. */
export function lowPixels(lanes: v128): v128 {
  return i8x16.swizzle(lanes, v128.load(SPREAD));
}

export function highPixels(lanes: v128): v128 {
  return i8x16.swizzle(lanes, v128.load(SPREAD, 16));
}

export function zipLow(a: v128, b: v128): v128 {
  return i16x8.shuffle(a, b, 0, 8, 1, 9, 2, 10, 3, 11);
}

export function zipHigh(a: v128, b: v128): v128 {
  return i16x8.shuffle(a, b, 4, 12, 5, 13, 6, 14, 7, 15);
}

/**
 * Multiplies each byte by the matching byte of `share`, where 255 is one. Calls with no store between them
 * should each take another `copy` of the constant, from 0 to 2.
 */
export function multiplyBytes(pixels: v128, share: v128, copy: i32 = 0): v128 {
  const low = i16x8.add(i16x8.extmul_low_i8x16_u(pixels, share), v128.load(ROUND_UP + (copy << 5)));
  return upperBytes(low, i16x8.add(i16x8.extmul_high_i8x16_u(pixels, share), v128.load(ROUND_UP + (copy << 5), 16)));
}

/** Lays a group's colours over those at an address. Both bytes of each lane of `clear` are 255 less its alpha. */
export function layOver(address: usize, low: v128, high: v128, clear: v128): void {
  v128.store(address, i8x16.add_sat_u(low, inline.always(multiplyBytes(v128.load(address), lowPixels(clear)))));
  v128.store(
    address,
    i8x16.add_sat_u(high, inline.always(multiplyBytes(v128.load(address, 16), highPixels(clear)))),
    16,
  );
}

/** The same for some lanes of a group. */
export function layLanesOver(address: usize, group: usize, lanes: v128): void {
  const low = v128.and(v128.load(group, GROUP_COLORS), lowPixels(lanes));
  const high = v128.and(v128.load(group, GROUP_COLORS + 16), highPixels(lanes));
  inline.always(layOver(address, low, high, v128.or(v128.load(group, GROUP_CLEAR), v128.not(lanes))));
}

/** Lays some lanes of a group under the colours at an address, where those let it through. */
export function layLanesUnder(address: usize, group: usize, lanes: v128): void {
  const low = multiplyBytes(
    v128.and(v128.load(group, GROUP_COLORS), lowPixels(lanes)),
    v128.not(alphasOf(v128.load(address))),
  );
  const high = multiplyBytes(
    v128.and(v128.load(group, GROUP_COLORS + 16), highPixels(lanes)),
    v128.not(alphasOf(v128.load(address, 16))),
  );
  v128.store(address, i8x16.add_sat_u(v128.load(address), low));
  v128.store(address, i8x16.add_sat_u(v128.load(address, 16), high), 16);
}

/** Lays one RGBA colour over a group, by a byte of alpha in each lane. */
export function layColorOver(address: usize, color: i32, alphas: v128): void {
  const opaque = i32x4.splat(color | (255 << 24));
  const both = joinBytes(alphas, alphas);
  layOver(address, multiplyBytes(opaque, lowPixels(both)), multiplyBytes(opaque, highPixels(both)), v128.not(both));
}

/** Four pixels with their alpha in every byte. */
export function alphasOf(pixels: v128): v128 {
  return i8x16.swizzle(pixels, v128.load(ALPHA_BYTES));
}

/** The alpha of each of the eight pixels at an address. */
export function alphasAt(address: usize): v128 {
  return i16x8.narrow_i32x4_u(i32x4.shr_u(v128.load(address), 24), i32x4.shr_u(v128.load(address, 16), 24));
}

/** One channel of an RGBA word. */
export function channel(color: i32, index: i32): i32 {
  return (color >>> (index << 3)) & 255;
}

export function lowerBytes(low: v128, high: v128): v128 {
  return i8x16.shuffle(low, high, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
}

export function upperBytes(low: v128, high: v128): v128 {
  return i8x16.shuffle(low, high, 1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31);
}

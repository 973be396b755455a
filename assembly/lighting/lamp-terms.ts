// The terms of one lamp's light: its falloff, how a surface faces it, and what its horizon lets by.
// Lanes: eight pixels, as i16 factors and as offsets from the lamp, on a scale where its reach is ONE.
import { highFloats, lowFloats, ONE, scale, splat } from '../base/lanes';
import { NO_HEIGHT } from '../layout';
import {
  LAMP_DIRECTION_BITS,
  LAMP_LAST_STEP,
  LAMP_REACH_X,
  LAMP_REACH_Y,
  LAMP_SCALE_X,
  LAMP_SCALE_Y,
  LAMP_STEP_SCALE,
} from './lamp-record';
import { FULL_SIDE, SURFACE, SURFACE_EDGE_ON, SURFACE_NORMAL_X, SURFACE_NORMAL_Y, SURFACE_TOP } from './lamp-surface';

/** V8 builds a constant vector again on every use, in up to four instructions. A load takes one. */
const CONSTANTS = memory.data<i16>([1, 4, i16(ONE), i16(NO_HEIGHT)]);
const LEAST = 0;
/** Ground above a lamp faces away from it, and darkens over 4 px. */
const OVERHEAD = 2;
export const WHOLE = 4;
const OPEN = 6;
/** A wall faces a lamp as if that were this much farther out, px, so that one hung on the wall lights it. */
const BRACKET = 6;
/** The bits of this f32 count 8192ths, and its low 16 are 16,384. */
const QUOTIENT_BIAS = memory.data<f32>([1538, 1538, 1538, 1538], 16);

/** From pixels along x, or upwards. */
export function scaledAcross(lamp: usize, pixels: v128): v128 {
  return inline.always(scaled(pixels, fieldOf(lamp, LAMP_REACH_X), fieldOf(lamp, LAMP_SCALE_X)));
}

export function scaledDown(lamp: usize, pixels: v128): v128 {
  return inline.always(scaled(pixels, fieldOf(lamp, LAMP_REACH_Y), fieldOf(lamp, LAMP_SCALE_Y)));
}

/** The falloff is the square of what is left of WHOLE after this, along each of the three axes. */
export function lessSquare(left: v128, offset: v128): v128 {
  return i16x8.sub_sat_u(left, scale(offset, offset));
}

/** Half the distance along the ground, as the horizon map measures it. It is never 0. */
export function distanceOf(x: v128, y: v128): v128 {
  return v128.or(i16x8.avgr_u(i16x8.abs(x), i16x8.abs(y)), constant(LEAST));
}

/** For the `share` of each lane that faces up, and is `up` px above the lamp. */
export function facingOfTop(up: v128, share: v128): v128 {
  const overhead = i16x8.min_s(i16x8.max_s(up, splat(0)), constant(OVERHEAD));
  return scale(i16x8.sub_sat_u(constant(WHOLE), i16x8.shl(overhead, 13)), share);
}

export function isUnderHorizon(lamp: usize, horizon: usize, x: v128, y: v128, z: v128, distance: v128): v128 {
  const slopes = inline.always(horizonAt(lamp, horizon, x, y, distance));
  // These heights are in 32nds of the scale. The horizon's is lowered by one, to allow for rounding.
  const isUnder = i16x8.gt_s(i16x8.sub_sat_s(scale(slopes, distance), constant(LEAST)), i16x8.shr_s(z, 5));
  return v128.and(isUnder, i16x8.gt_s(slopes, constant(OPEN)));
}

/** Twice the cosine of the angle to the lamp, up to one, times the share of each lane that does not face up. */
export function facingOfSide(lamp: usize, x: v128, y: v128, distance: v128): v128 {
  const bracket = i16x8.mul(fieldOf(lamp, LAMP_SCALE_X), splat(BRACKET));
  const behind = i16x8.add(
    scale(x, v128.load(SURFACE, SURFACE_NORMAL_X)),
    scale(y, v128.load(SURFACE, SURFACE_NORMAL_Y)),
  );
  const cosine = i16x8.sub(twoLess(i16x8.sub(behind, bracket), i16x8.add_sat_s(distance, bracket)), splat(16384));
  const side = i16x8.add_sat_s(v128.load(SURFACE, SURFACE_EDGE_ON), i16x8.shl(cosine, 1));
  const share = i16x8.shl(i16x8.min_s(i16x8.max_s(side, splat(0)), splat(FULL_SIDE)), 2);
  return scale(share, i16x8.sub(constant(WHOLE), v128.load(SURFACE, SURFACE_TOP)));
}

function horizonAt(lamp: usize, horizon: usize, x: v128, y: v128, distance: v128): v128 {
  const bits = load<i16>(lamp, LAMP_DIRECTION_BITS);
  const turn = v128.xor(inline.always(twoLess(x, distance)), i16x8.shr_s(y, 15));
  const steps = i16x8.shr_s(scale(distance, fieldOf(lamp, LAMP_STEP_SCALE)), 7);
  const indices = v128.or(
    i16x8.shl(i16x8.min_u(steps, fieldOf(lamp, LAMP_LAST_STEP)), bits),
    i16x8.shr_u(turn, 16 - bits),
  );
  let slopes = v128.load16_splat(horizon + (i32(i16x8.extract_lane_u(indices, 0)) << 1));
  slopes = v128.load16_lane(horizon + (i32(i16x8.extract_lane_u(indices, 1)) << 1), slopes, 1);
  slopes = v128.load16_lane(horizon + (i32(i16x8.extract_lane_u(indices, 2)) << 1), slopes, 2);
  slopes = v128.load16_lane(horizon + (i32(i16x8.extract_lane_u(indices, 3)) << 1), slopes, 3);
  slopes = v128.load16_lane(horizon + (i32(i16x8.extract_lane_u(indices, 4)) << 1), slopes, 4);
  slopes = v128.load16_lane(horizon + (i32(i16x8.extract_lane_u(indices, 5)) << 1), slopes, 5);
  slopes = v128.load16_lane(horizon + (i32(i16x8.extract_lane_u(indices, 6)) << 1), slopes, 6);
  return v128.load16_lane(horizon + (i32(i16x8.extract_lane_u(indices, 7)) << 1), slopes, 7);
}

/** Two less a quotient that is between -2 and 2, in unsigned 8192ths. */
function twoLess(dividend: v128, divisor: v128): v128 {
  const low = f32x4.sub(v128.load(QUOTIENT_BIAS), f32x4.div(lowFloats(dividend), lowFloats(divisor)));
  const high = f32x4.sub(v128.load(QUOTIENT_BIAS), f32x4.div(highFloats(dividend), highFloats(divisor)));
  return i16x8.shuffle(low, high, 0, 2, 4, 6, 8, 10, 12, 14);
}

/** It saturates at the lamp's reach. */
function scaled(pixels: v128, reach: v128, factor: v128): v128 {
  const half = i16x8.mul(i16x8.max_s(i16x8.min_s(pixels, reach), i16x8.neg(reach)), factor);
  return i16x8.add_sat_s(half, half);
}

export function fieldOf(lamp: usize, field: i32): v128 {
  return v128.load16_splat(lamp + field);
}

export function constant(offset: i32): v128 {
  return v128.load16_splat(CONSTANTS + offset);
}

// Characters' shadows from lamps. Each step of a walker redraws his shadows, so he casts only the one that shows: from
// a lamp that gives over half the light on him, and the longer the more that lamp stands out. Only the build with effects
// has this. The other takes characters for scenery.
// Input: a character's draw and the lamps' grid. Lengths are on the ground without foreshortening, px.
import { anchorX, peakOf, widthOf } from '../art/sprite';
import { clamp, roundDown } from '../base/math';
import { groundYOf, shadowOf, xOf, zOf } from '../draws/draw';
import { lowestInView } from '../draws/draw-list';
import { LAMP_GROUND_Y, LAMP_WEIGHT, LAMP_X, LAMP_Z } from '../layout';
import { HOLDER_DISTANCE } from './horizon';
import { cellSize, markCells } from './lamp-damage';
import { aspectOf, groundOf, LAMP_DIRECTION_BITS, reachOf, squaredDistance } from './lamp-record';

/** A shadow grows from nothing to its whole length as its lamp's share of the light goes from the first to the second. */
const FAINT_SHARE = 0.5;
const CLEAR_SHARE = 0.9;
/** It grows in this many steps, which fit in four bits. */
const STEPS = 15;
/** The whole length on level ground, as a multiple of his height. */
const LONGEST = 2.5;

/** A measure of a lamp's light at a draw's feet, if nothing were in the way. A lamp that he holds gives 0. */
export function lightOn(draw: usize, lamp: usize): f64 {
  const squared = squaredDistance(draw, lamp);
  const left = 1 - squared / (reachOf(lamp) * reachOf(lamp));
  if (left <= 0 || squared < HOLDER_DISTANCE * HOLDER_DISTANCE) return 0;
  // Whole numbers, so that their sum is the same in any order.
  return ceil(left * left * load<i32>(lamp, LAMP_WEIGHT));
}

/** How many steps long a shadow is, from a lamp that gives this share of the light. */
export function stepsOfShadow(share: f64): i32 {
  return clamp(roundDown(((share - FAINT_SHARE) / (CLEAR_SHARE - FAINT_SHARE)) * STEPS), 0, STEPS);
}

/** The share of his height that casts such a shadow. */
export function castingShare(draw: usize, lamp: usize, steps: i32): f64 {
  const height = f64(max(peakOf(shadowOf(draw)), 1));
  const length = (LONGEST * height * steps) / STEPS;
  const lampHeight = f64(load<i32>(lamp, LAMP_Z) - zOf(draw));
  return clamp<f64>((lampHeight * length) / (sqrt(squaredDistance(draw, lamp)) + length) / height, 0, 1);
}

/** Marks the wedge of ground that the shadow can fall on, half a cell's length at a time. */
export function markShadow(draw: usize, lamp: usize, steps: i32, hash: u64): void {
  const sprite = shadowOf(draw);
  const aspect = aspectOf(lamp);
  const lampX = load<i32>(lamp, LAMP_X);
  const lampY = load<i32>(lamp, LAMP_GROUND_Y);
  const x = f64(xOf(draw) - lampX);
  const y = f64(groundYOf(draw) - lampY) * aspect;
  const distance = sqrt(x * x + y * y);
  // From here on, lengths are multiples of that distance. The horizon map rounds to the nearest direction.
  const rounding = 8.0 / f64(i32(1) << load<i16>(lamp, LAMP_DIRECTION_BITS));
  const spread = f64(max(abs(anchorX(sprite)), abs(widthOf(sprite) - anchorX(sprite))) + 2) / distance + rounding;
  const lampZ = f64(load<i32>(lamp, LAMP_Z));
  const drop = lampZ - zOf(draw) - castingShare(draw, lamp, steps) * peakOf(sprite);
  const landing = drop > 0 ? ((lampZ - lowestInView) / drop) * (1 + rounding * (2 + spread)) : Infinity;
  const end = min(landing, reachOf(lamp) / distance);
  const half = f64(cellSize()) / 4 / distance;
  for (let along = 1 + half; along - half < end; along += 2 * half) {
    const across = (along + half) * spread;
    const reachX = abs(x) * half + abs(y) * across;
    const reachY = abs(y) * half + abs(x) * across;
    const area = i32x4(
      lampX + roundDown(x * along - reachX),
      lampY + roundDown((y * along - reachY) / aspect),
      lampX + roundDown(x * along + reachX),
      lampY + roundDown((y * along + reachY) / aspect),
    );
    const lit = i64x2.shuffle(i32x4.max_s(area, groundOf(lamp)), i32x4.min_s(area, groundOf(lamp)), 0, 3);
    markCells(lit, i64x2(hash, i64(1) << 32));
  }
}

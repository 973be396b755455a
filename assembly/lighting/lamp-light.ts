// The light that the patch's lamps add to a group.
// Lanes: eight pixels, as i16 positions and light factors. Distances are computed as two vectors of four f32.
import {
  any,
  choose,
  floats,
  fromFloats,
  highFloats,
  isOdd,
  laneIndices,
  lowFloats,
  ONE,
  scale,
  splat,
} from '../base/lanes';
import { roundUp } from '../base/math';
import { isometric, setting } from '../base/settings';
import {
  HEIGHT_SHIFT,
  LAMP_FLOOR,
  LAMP_GROUND_Y,
  LAMP_RADIUS,
  LAMP_X,
  LAMP_Z,
  LOD,
  MAX_LAMPS_IN_VIEW,
} from '../layout';
import { WALL_OFFSET } from './ground-box';
import { DIRECTION_SHIFT, DIRECTIONS, DISTANCES, SLOPE_UNIT } from './horizon';
import {
  LIGHT_COLOR,
  LIGHT_DEPTH,
  LIGHT_DISTANCE_SCALE,
  LIGHT_FALLOFF,
  LIGHT_GROUND_ASPECT,
  LIGHT_HORIZON,
  lampOf,
  lampsInPatch,
  lightInPatch,
} from './lamps';

/** Ground above a lamp faces away from it, and darkens over this many pixels. */
const OVERHEAD = 16;
/** Red, green and blue factors, which `findLampLight` and `findLevelLight` set. */
export const LAMPLIGHT = memory.data(48, 16);

// A span is what one lamp does to a row of pixels of one height.
const SPAN_LIGHT = 0;
const SPAN_LEFT = 4; // the groups that start between these columns of the picture can be lit
const SPAN_RIGHT = 8;
const SPAN_LAMP_X = 12;
const SPAN_Y = 16; // f32, from the lamp along the ground, without foreshortening
const SPAN_Z = 20; // f32
const SPAN_FACING = 24; // i16 factor
const SPAN_BYTES = 32;
const SPANS = memory.data(MAX_LAMPS_IN_VIEW * SPAN_BYTES, 16);
let spansEnd = SPANS;

/** V8 builds a constant vector again on every use, in up to four instructions. A load takes one. */
const CONSTANTS = memory.data<f32>([1, 3, 0.001, f32(ONE), f32(DIRECTIONS / 4), f32(SLOPE_UNIT)]);
const UNIT = 0;
const THREE = 4;
const NEAR_ZERO = 8;
const FULL_STRENGTH = 12;
const QUARTER_TURN = 16;
const UNIT_SLOPE = 20;

/**
 * Returns whether any lane is lit. `groundX` and `groundY` are where each lane stands, in the world's pixels from
 * (originX, originY). `faces` is 1 on a wall that faces +x, -1 on one that faces +y, and otherwise 0.
 */
export function findLampLight(
  heights: v128,
  groundX: v128,
  groundY: v128,
  faces: v128,
  originX: i32,
  originY: i32,
): bool {
  const z = i16x8.shr_s(heights, HEIGHT_SHIFT);
  let isLit = false;
  clearLight();
  for (let i = 0; i < lampsInPatch; i++) {
    const light = lightInPatch(i);
    const lamp = lampOf(light);
    const x = i16x8.add(groundX, splat(originX - load<i32>(lamp, LAMP_X)));
    const y = i16x8.add(groundY, splat(originY - load<i32>(lamp, LAMP_GROUND_Y)));
    const across = i16x8.lt_s(i16x8.abs(x), v128.load16_splat(lamp, LAMP_RADIUS));
    if (!any(v128.and(across, i16x8.le_s(i16x8.abs(y), v128.load16_splat(light, LIGHT_DEPTH))))) continue;

    const aboveFloor = i16x8.ge_s(z, v128.load16_splat(lamp, LAMP_FLOOR));
    const up = i16x8.sub(z, v128.load16_splat(lamp, LAMP_Z));
    const lowY = f32x4.mul(lowFloats(y), v128.load32_splat(light, LIGHT_GROUND_ASPECT));
    const highY = f32x4.mul(highFloats(y), v128.load32_splat(light, LIGHT_GROUND_ASPECT));
    const low = inline.always(falloff(light, lowFloats(x), lowY, lowFloats(up)));
    const high = inline.always(falloff(light, highFloats(x), highY, highFloats(up)));
    let strength = v128.and(aboveFloor, fromFloats(low, high));
    if (any(faces)) strength = v128.andnot(strength, inline.always(backFacingLanes(light, faces, x, y)));
    if (!any(strength)) continue;

    const seen = inline.always(
      unblockedLanes(light, lowFloats(x), lowY, lowFloats(up), highFloats(x), highY, highFloats(up)),
    );
    addLight(light, scale(v128.and(strength, seen), facingOf(up, isOdd(heights))));
    isLit = true;
  }
  return isLit;
}

/** Prepares `findLevelLight` for a row of the picture, at a height that is not that of a vertical face. */
export function beginLevelRow(pictureY: i32, height: i32): void {
  const lod = setting(LOD);
  const z = height >> HEIGHT_SHIFT;
  let span = SPANS;
  for (let i = 0; i < lampsInPatch; i++) {
    const light = lightInPatch(i);
    const lamp = lampOf(light);
    const y = f32((pictureY << lod) + z - load<i32>(lamp, LAMP_GROUND_Y)) * load<f32>(light, LIGHT_GROUND_ASPECT);
    const up = z - load<i32>(lamp, LAMP_Z);
    const radius = f64(load<i32>(lamp, LAMP_RADIUS));
    const squared = radius * radius - f64(y) * y - f64(up) * up;
    if (squared <= 0 || z < load<i32>(lamp, LAMP_FLOOR)) continue;
    const reach = roundUp(sqrt(squared));
    store<usize>(span, light, SPAN_LIGHT);
    store<i32>(span, ((load<i32>(lamp, LAMP_X) - reach) >> lod) - 7, SPAN_LEFT);
    store<i32>(span, (load<i32>(lamp, LAMP_X) + reach) >> lod, SPAN_RIGHT);
    store<i32>(span, load<i32>(lamp, LAMP_X), SPAN_LAMP_X);
    store<f32>(span, y, SPAN_Y);
    store<f32>(span, f32(up), SPAN_Z);
    v128.store16_lane(span, facingOf(splat(up), splat(0)), 0, SPAN_FACING);
    span += SPAN_BYTES;
  }
  spansEnd = span;
}

/** What `findLampLight` gives for the group at this column of that row, in half the work. Sets nothing if unlit. */
export function findLevelLight(pictureX: i32): bool {
  let isLit = false;
  for (let span = SPANS; span < spansEnd; span += SPAN_BYTES) {
    if (pictureX < load<i32>(span, SPAN_LEFT) || pictureX > load<i32>(span, SPAN_RIGHT)) continue;
    if (!isLit) clearLight();
    isLit = true;
    const light = load<usize>(span, SPAN_LIGHT);
    const lod = setting(LOD);
    const x = i16x8.add(i16x8.shl(laneIndices(), lod), splat((pictureX << lod) - load<i32>(span, SPAN_LAMP_X)));
    const y = v128.load32_splat(span, SPAN_Y);
    const z = v128.load32_splat(span, SPAN_Z);
    const low = inline.always(falloff(light, lowFloats(x), y, z));
    const strength = fromFloats(low, inline.always(falloff(light, highFloats(x), y, z)));
    const seen = inline.always(unblockedLanes(light, lowFloats(x), y, z, highFloats(x), y, z));
    addLight(light, scale(v128.and(strength, seen), v128.load16_splat(span, SPAN_FACING)));
  }
  return isLit;
}

function clearLight(): void {
  v128.store(LAMPLIGHT, splat(0));
  v128.store(LAMPLIGHT, splat(0), 16);
  v128.store(LAMPLIGHT, splat(0), 32);
}

function addLight(light: usize, strength: v128): void {
  inline.always(addChannel(LAMPLIGHT, strength, v128.load16_splat(light, LIGHT_COLOR)));
  inline.always(addChannel(LAMPLIGHT + 16, strength, v128.load16_splat(light, LIGHT_COLOR + 2)));
  inline.always(addChannel(LAMPLIGHT + 32, strength, v128.load16_splat(light, LIGHT_COLOR + 4)));
}

function addChannel(factors: usize, strength: v128, color: v128): void {
  // A lamp can be four times as bright as one, so its light is found in quarters.
  const quarter = i16x8.min_s(scale(strength, color), splat(ONE >> 2));
  v128.store(factors, i16x8.add_sat_s(v128.load(factors), i16x8.shl(quarter, 2)));
}

/** The share of a lamp's light that reaches lanes which are `up` px above it. */
function facingOf(up: v128, steep: v128): v128 {
  const overhead = v128.andnot(i16x8.min_s(i16x8.max_s(up, splat(0)), splat(OVERHEAD)), steep);
  return i16x8.sub(splat(ONE), i16x8.mul(overhead, splat(ONE / OVERHEAD)));
}

function constant(offset: usize): v128 {
  return v128.load32_splat(CONSTANTS + offset);
}

/**
 * The lanes of walls that face away from the lamp. The horizon map alone would light a wall's top rows, because of
 * WALL_OFFSET.
 */
function backFacingLanes(light: usize, faces: v128, x: v128, y: v128): v128 {
  const rowsAhead = i16x8.sub(y, splat(WALL_OFFSET + 2));
  const perRow = v128.load32_splat(light, LIGHT_GROUND_ASPECT);
  const ahead = fromFloats(f32x4.mul(lowFloats(rowsAhead), perRow), f32x4.mul(highFloats(rowsAhead), perRow));
  const outward = isometric() ? i16x8.add_sat_s(ahead, i16x8.mul(faces, x)) : ahead;
  return v128.and(i16x8.ne(faces, splat(0)), i16x8.gt_s(outward, splat(0)));
}

/** One at the lamp, falling smoothly to 0 at its radius. */
function falloff(light: usize, x: v128, y: v128, z: v128): v128 {
  const squared = f32x4.add(f32x4.add(f32x4.mul(x, x), f32x4.mul(y, y)), f32x4.mul(z, z));
  // Negative floats are negative integers too, and that maximum is one instruction everywhere.
  const left = i32x4.max_s(
    f32x4.sub(constant(UNIT), f32x4.mul(squared, v128.load32_splat(light, LIGHT_FALLOFF))),
    floats(0),
  );
  return f32x4.mul(f32x4.mul(left, left), constant(FULL_STRENGTH));
}

function unblockedLanes(light: usize, lowX: v128, lowY: v128, lowZ: v128, highX: v128, highY: v128, highZ: v128): v128 {
  const lowDistance = diamondDistance(lowX, lowY);
  const highDistance = diamondDistance(highX, highY);
  const lowInverse = f32x4.div(constant(UNIT), lowDistance);
  const highInverse = f32x4.div(constant(UNIT), highDistance);
  const perStep = v128.load32_splat(light, LIGHT_DISTANCE_SCALE);
  const steps = fromFloats(f32x4.mul(lowDistance, perStep), f32x4.mul(highDistance, perStep));
  const directions = fromFloats(
    inline.always(directionsOf(lowX, lowY, lowInverse)),
    inline.always(directionsOf(highX, highY, highInverse)),
  );
  const indices = v128.or(
    i16x8.shl(i16x8.min_s(steps, splat(DISTANCES - 1)), DIRECTION_SHIFT),
    v128.and(directions, splat(DIRECTIONS - 1)),
  );
  const horizon = load<usize>(light, LIGHT_HORIZON);
  let blocked = v128.load16_splat(horizon + (i32(i16x8.extract_lane_u(indices, 0)) << 1));
  blocked = v128.load16_lane(horizon + (i32(i16x8.extract_lane_u(indices, 1)) << 1), blocked, 1);
  blocked = v128.load16_lane(horizon + (i32(i16x8.extract_lane_u(indices, 2)) << 1), blocked, 2);
  blocked = v128.load16_lane(horizon + (i32(i16x8.extract_lane_u(indices, 3)) << 1), blocked, 3);
  blocked = v128.load16_lane(horizon + (i32(i16x8.extract_lane_u(indices, 4)) << 1), blocked, 4);
  blocked = v128.load16_lane(horizon + (i32(i16x8.extract_lane_u(indices, 5)) << 1), blocked, 5);
  blocked = v128.load16_lane(horizon + (i32(i16x8.extract_lane_u(indices, 6)) << 1), blocked, 6);
  blocked = v128.load16_lane(horizon + (i32(i16x8.extract_lane_u(indices, 7)) << 1), blocked, 7);
  const unit = constant(UNIT_SLOPE);
  const slopes = fromFloats(
    f32x4.mul(f32x4.mul(lowZ, lowInverse), unit),
    f32x4.mul(f32x4.mul(highZ, highInverse), unit),
  );
  return i16x8.ge_s(slopes, blocked);
}

function diamondDistance(x: v128, y: v128): v128 {
  return f32x4.add(f32x4.add(f32x4.abs(x), f32x4.abs(y)), constant(NEAR_ZERO));
}

function directionsOf(x: v128, y: v128, inverseDistance: v128): v128 {
  const across = f32x4.mul(x, inverseDistance);
  const quarters = choose(
    f32x4.lt(y, floats(0)),
    f32x4.add(constant(THREE), across),
    f32x4.sub(constant(UNIT), across),
  );
  return f32x4.mul(quarters, constant(QUARTER_TURN));
}

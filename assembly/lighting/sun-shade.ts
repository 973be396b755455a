// Samples the shadow maps. A pixel is shaded if a map holds something higher on the sun's ray through it.
// Scenery and characters each add one step of shade.
// Input: a group's heights and owners, and its position in the picture. Lanes: eight i16 heights, in quarter pixels.
import { halfX, halfY, isBoxOrRamp, peakOf, shapeOf } from '../art/sprite';
import { any, choose, isOdd, laneIndices, lastLane, splat } from '../base/lanes';
import { clamp, topBit, withoutTopBit } from '../base/math';
import { toTileX, toTileY } from '../base/projection';
import { setting, shearX, shearY, tileHeight } from '../base/settings';
import { cornerOf, has, shadowOf, spriteOf, swayOf, topOf } from '../draws/draw';
import { characterCeiling } from '../draws/draw-list';
import {
  DRAW_CASTS,
  GROUNDED,
  HEIGHT_SHIFT,
  INSTANCE_GROUND_Z,
  IS_CHARACTER,
  IS_TILE,
  LOD,
  LOWEST_DECK,
  MAX_HEIGHT,
  MAX_Z,
  NO_HEIGHT,
  SOFTNESS,
  SPRITE_STAMP,
  STAMP_HEIGHT,
  STAMP_LEFT,
  STAMP_TEXELS,
  STAMP_TOP,
  STAMP_WIDTH,
} from '../layout';
import { ownerDraw } from '../patch/patch';
import { characterMap, firstMap, sceneryMap, toSecondMap } from '../shearing/cast';
import {
  casterZ,
  FLAT_BIAS,
  highestShaded,
  mapError,
  mapStride,
  RAY_LIMIT,
  RAY_OFFSET,
  RAY_X,
  RAY_Y,
  rayOf,
  rayTable,
  stampX,
  stampY,
  steepBias,
  texelOffset,
} from '../shearing/shadow-map';
import { stampAt } from '../shearing/stamp';

const SLOPE_BIAS = 14;
const OWN_BIAS = 6;
/** A soft edge averages eight samples, at these eighths of its radius: two rings, rotated against each other. */
const TAP_PATTERN = memory.data<i8>([7, 3, -3, 7, -7, -3, 3, -7, 2, 4, -4, 2, -2, -4, 4, -2]);
const TAP_OFFSET = 0; // bytes in a shadow map
const TAP_X = 4; // i16
const TAP_Y = 6; // i16
const TAP_BYTES = 8;
const TAPS = memory.data(8 * TAP_BYTES, 8);
/** Scratch space for reading heights, owners and the owner's own shadow one lane at a time. */
const LANES = memory.data(48, 16);
const LANE_COLUMNS = memory.data<i32>([0, 1, 2, 3, 4, 5, 6, 7], 16);

// What a draw needs in order not to shade itself, cached for the last draw. A wall ignores casters that are in line
// with it and no higher, so that a wall made of many boxes has no stripes. The vectors hold one value in every lane.
const RECEIVER_DRAW = 0;
const RECEIVER_CORNER = 4; // the picture's column where its +x face begins
const RECEIVER_STAMP_X = 8; // where its own stamp's anchor is in the shadow map
const RECEIVER_STAMP_Y = 12;
const RECEIVER_HAS_WALLS = 16; // mask
const RECEIVER_STRIP_TOP = 32; // casters up to this height are other strips of the same building
const RECEIVER_WALL_TOP = 48;
const RECEIVER_RISE_X = 64; // how far a ray from that face rises before it is clear of the wall's line
const RECEIVER_RISE_Y = 80;
const RECEIVER_UNLIT_X = 96; // mask: that face is turned away from the sun
const RECEIVER_UNLIT_Y = 112;
const RECEIVER_GRAZE_X = 128; // how far it rises within the map's error of the face, where no caster can be trusted
const RECEIVER_GRAZE_Y = 144;
const RECEIVER = memory.data(160, 16);

/** Heights below this are under every deck. */
export let underDecks = 0;
/** How far the map's rounding can put a wall from where it is, in tiles. */
let wallError = 0.0;

export function beginSunShade(): void {
  wallError = toTileX(mapError(), mapError());
  store<usize>(RECEIVER, 0, RECEIVER_DRAW);
  for (let index = 0; index < 8; index++) {
    const x = (load<i8>(TAP_PATTERN + (index << 1)) * setting(SOFTNESS) + 4) >> 3;
    const y = (load<i8>(TAP_PATTERN + (index << 1), 1) * setting(SOFTNESS) + 4) >> 3;
    const tap = TAPS + index * TAP_BYTES;
    store<i32>(tap, y * mapStride + (x << 1), TAP_OFFSET);
    store<i16>(tap, x, TAP_X);
    store<i16>(tap, y, TAP_Y);
  }
  underDecks = setting(LOWEST_DECK) < MAX_Z ? (setting(LOWEST_DECK) << HEIGHT_SHIFT) - SLOPE_BIAS : NO_HEIGHT;
}

/**
 * The number of steps of shade, negated, in every byte, for a group of one height whose owners cannot shade themselves.
 * It gives the same result as `sampleShadowMaps` for such a group, in a third of the work.
 */
export function stepsOfShade(under: usize, ray: usize, characters: i32, isUnderDecks: bool): v128 {
  const texel = under + load<i32>(ray, RAY_OFFSET);
  const limit = v128.load16_splat(ray, RAY_LIMIT);
  const scenery = v128.load(texel);
  if (!characters) return i16x8.gt_s(scenery, limit);
  const walkers = v128.load(texel + characters);
  let second = v128.andnot(i16x8.gt_s(walkers, limit), i16x8.gt_s(walkers, scenery));
  if (isUnderDecks) second = v128.andnot(second, isOdd(walkers));
  return i8x16.add(i16x8.gt_s(i16x8.max_s(scenery, walkers), limit), second);
}

/** The number of steps of shade on any group, negated, in both bytes of each lane. */
export function hardShade(heights: v128, owners: v128, x: i32, y: i32): v128 {
  const height = i32(i16x8.extract_lane_s(heights, 0));
  if (!isSimple(heights, owners)) return sampleShadowMaps(heights, owners, x, y);
  return inline.always(
    stepsOfShade(firstMap + texelOffset(x, y), rayOf(rayTable(), height), toSecondMap(), height < underDecks),
  );
}

/** Stores how many eighths of each of the two steps of shade lie on any group, at this pixel of the picture. */
export function findSoftShade(heights: v128, owners: v128, x: i32, y: i32, eighths: usize): void {
  const height = i32(i16x8.extract_lane_s(heights, 0));
  const simple = isSimple(heights, owners);
  const under = firstMap + texelOffset(x, y);
  const ray = rayOf(rayTable(), height);
  const characters = toSecondMap();
  let once = splat(0);
  let twice = splat(0);
  for (let tap = TAPS; tap < TAPS + 8 * TAP_BYTES; tap += TAP_BYTES) {
    const steps = simple
      ? inline.always(stepsOfShade(under + load<i32>(tap, TAP_OFFSET), ray, characters, height < underDecks))
      : sampleShadowMaps(heights, owners, x + load<i16>(tap, TAP_X), y + load<i16>(tap, TAP_Y));
    once = i16x8.sub(once, i16x8.ne(steps, splat(0)));
    twice = i16x8.sub(twice, i8x16.eq(steps, i8x16.splat(-2)));
  }
  v128.store(eighths, once);
  v128.store(eighths, twice, 16);
}

/** Whether `stepsOfShade` will do for a group. */
function isSimple(heights: v128, owners: v128): bool {
  const height = i32(i16x8.extract_lane_s(heights, 0));
  return height <= highestShaded && !any(v128.or(v128.xor(heights, splat(height)), i16x8.shr_s(owners, 15)));
}

/**
 * The lanes where scenery between a character and the pixel stops the character's shadow. `over` marks the lanes that
 * have scenery above them. A map holds only the highest scenery on a ray, so there is a second test: the shadow of a
 * character on a deck never falls under the decks.
 */
function shieldedLanes(over: v128, scenery: v128, characters: v128, heights: v128): v128 {
  const throughDeck = v128.and(isOdd(characters), i16x8.lt_s(heights, splat(underDecks)));
  return v128.and(over, v128.or(i16x8.lt_s(scenery, characters), throughDeck));
}

/** The general case of `hardShade`. */
export function sampleShadowMaps(heights: v128, owners: v128, x: i32, y: i32): v128 {
  const under = texelOffset(x, y);
  const scenery = sceneryMap ? inline.always(readMap(sceneryMap + under, heights)) : splat(NO_HEIGHT);
  // Most of a house is higher than any character.
  const readsCharacters = characterMap !== 0 && any(i16x8.lt_s(heights, splat(characterCeiling)));
  const characters = readsCharacters ? inline.always(readMap(characterMap + under, heights)) : splat(NO_HEIGHT);
  const biased = i16x8.add_sat_s(heights, choose(isOdd(heights), splat(steepBias), splat(FLAT_BIAS)));
  const limit = choose(i16x8.gt_s(heights, splat(highestShaded)), splat(MAX_HEIGHT), biased);
  let byScenery = i16x8.gt_s(scenery, limit);
  let byCharacter = i16x8.gt_s(characters, limit);
  let over = byScenery;

  // A sprite does not shade itself, because its own shading is painted in its art.
  let rest = v128.and(v128.or(byScenery, byCharacter), i16x8.shr_s(owners, 15));
  while (any(rest)) {
    v128.store(LANES, owners, 16);
    const owner = load<u16>(LANES + (lastLane(rest) << 1), 16);
    const draw = ownerDraw(owner);
    const same = v128.and(rest, i16x8.eq(owners, splat(owner)));
    rest = v128.andnot(rest, same);
    const receiver = receiverOf(draw);

    const facesX = i16x8.ge_s(laneIndices(), splat(clamp(load<i32>(receiver, RECEIVER_CORNER) - x, 0, 8)));
    const onWall = v128.and(isOdd(heights), v128.load(receiver, RECEIVER_HAS_WALLS));
    const alongWall = i16x8.min_s(
      i16x8.add_sat_s(
        heights,
        choose(facesX, v128.load(receiver, RECEIVER_RISE_X), v128.load(receiver, RECEIVER_RISE_Y)),
      ),
      v128.load(receiver, RECEIVER_WALL_TOP),
    );
    const graze = choose(facesX, v128.load(receiver, RECEIVER_GRAZE_X), v128.load(receiver, RECEIVER_GRAZE_Y));
    const ignoredUpTo = i16x8.max_s(
      i16x8.add_sat_s(heights, splat(SLOPE_BIAS)),
      choose(onWall, i16x8.max_s(alongWall, i16x8.add_sat_s(heights, graze)), v128.load(receiver, RECEIVER_STRIP_TOP)),
    );
    const inLine = v128.and(same, i16x8.le_s(scenery, ignoredUpTo));
    byScenery = v128.andnot(byScenery, inLine);
    over = v128.andnot(
      over,
      v128.andnot(
        inLine,
        v128.and(onWall, choose(facesX, v128.load(receiver, RECEIVER_UNLIT_X), v128.load(receiver, RECEIVER_UNLIT_Y))),
      ),
    );

    const character = has(draw, IS_CHARACTER);
    const shadedLanes = v128.and(same, character ? byCharacter : byScenery);
    if (!any(shadedLanes) || !load<bool>(draw, DRAW_CASTS)) continue;
    const own = v128.and(
      shadedLanes,
      i16x8.le_s(character ? characters : scenery, ownShadow(receiver, heights, shadedLanes, x, y)),
    );
    if (character) byCharacter = v128.andnot(byCharacter, own);
    else byScenery = v128.andnot(byScenery, own);
  }
  byCharacter = v128.andnot(byCharacter, shieldedLanes(over, scenery, characters, heights));
  return i8x16.add(byScenery, byCharacter);
}

function readMap(under: usize, heights: v128): v128 {
  const rays = rayTable();
  const first = i16x8.extract_lane_s(heights, 0);
  let texels = v128.load(under + load<i32>(rayOf(rays, first)));
  // Level ground and the rows of an upright have one height, and so lie side by side in the map.
  if (!any(v128.xor(heights, splat(first)))) return texels;
  texels = v128.load16_lane(under + load<i32>(rayOf(rays, i16x8.extract_lane_s(heights, 1))), texels, 1, 2);
  texels = v128.load16_lane(under + load<i32>(rayOf(rays, i16x8.extract_lane_s(heights, 2))), texels, 2, 4);
  texels = v128.load16_lane(under + load<i32>(rayOf(rays, i16x8.extract_lane_s(heights, 3))), texels, 3, 6);
  texels = v128.load16_lane(under + load<i32>(rayOf(rays, i16x8.extract_lane_s(heights, 4))), texels, 4, 8);
  texels = v128.load16_lane(under + load<i32>(rayOf(rays, i16x8.extract_lane_s(heights, 5))), texels, 5, 10);
  texels = v128.load16_lane(under + load<i32>(rayOf(rays, i16x8.extract_lane_s(heights, 6))), texels, 6, 12);
  return v128.load16_lane(under + load<i32>(rayOf(rays, i16x8.extract_lane_s(heights, 7))), texels, 7, 14);
}

/** What the draw's own stamp put in the map on these lanes' rays. */
function ownShadow(receiver: usize, heights: v128, lanes: v128, x: i32, y: i32): v128 {
  const draw = load<usize>(receiver, RECEIVER_DRAW);
  const stamp = load<usize>(shadowOf(draw), SPRITE_STAMP);
  const rays = rayTable();
  const sway = swayOf(draw);
  const base = splat((casterZ(draw) << HEIGHT_SHIFT) + OWN_BIAS);
  if (!sway) {
    const left = x - load<i32>(receiver, RECEIVER_STAMP_X);
    return i16x8.add_sat_s(
      inline.always(readStamp(stamp, heights, left, y - load<i32>(receiver, RECEIVER_STAMP_Y))),
      base,
    );
  }
  v128.store(LANES, heights);
  for (let rest = i16x8.bitmask(lanes); rest; rest = withoutTopBit(rest)) {
    const lane = LANES + (topBit(rest) << 1);
    const ray = rayOf(rays, load<i16>(lane));
    const texelX = x + topBit(rest) + load<i16>(ray, RAY_X) - load<i32>(receiver, RECEIVER_STAMP_X);
    store<i16>(
      lane,
      inline.always(stampAt(stamp, texelX, y + load<i16>(ray, RAY_Y) - load<i32>(receiver, RECEIVER_STAMP_Y), sway)),
      32,
    );
  }
  return i16x8.add_sat_s(v128.load(LANES, 32), base);
}

/** `stampAt` with no sway, on the rays of a group whose first pixel is at (x, y) from the stamp's anchor. */
function readStamp(stamp: usize, heights: v128, x: i32, y: i32): v128 {
  // Each 32-bit lane holds a pair of i16: a column and a row.
  const rays = rayTable() + RAY_X;
  let low = v128.load32_zero(rayOf(rays, i16x8.extract_lane_s(heights, 0)));
  low = v128.load32_lane(rayOf(rays, i16x8.extract_lane_s(heights, 1)), low, 1);
  low = v128.load32_lane(rayOf(rays, i16x8.extract_lane_s(heights, 2)), low, 2);
  low = v128.load32_lane(rayOf(rays, i16x8.extract_lane_s(heights, 3)), low, 3);
  let high = v128.load32_zero(rayOf(rays, i16x8.extract_lane_s(heights, 4)));
  high = v128.load32_lane(rayOf(rays, i16x8.extract_lane_s(heights, 5)), high, 1);
  high = v128.load32_lane(rayOf(rays, i16x8.extract_lane_s(heights, 6)), high, 2);
  high = v128.load32_lane(rayOf(rays, i16x8.extract_lane_s(heights, 7)), high, 3);
  const corner = i32x4.splat(((x - load<i32>(stamp, STAMP_LEFT)) & 0xffff) | ((y - load<i32>(stamp, STAMP_TOP)) << 16));
  low = i16x8.add(i16x8.add(low, corner), v128.load(LANE_COLUMNS));
  high = i16x8.add(i16x8.add(high, corner), v128.load(LANE_COLUMNS, 16));

  const width = load<i32>(stamp, STAMP_WIDTH);
  const size = i32x4.splat(width | (load<i32>(stamp, STAMP_HEIGHT) << 16));
  const lowInside = i32x4.eq(i16x8.lt_u(low, size), splat(-1));
  const highInside = i32x4.eq(i16x8.lt_u(high, size), splat(-1));
  const strides = i32x4.splat(1 | (width << 16));
  const start = i32x4.splat(load<i32>(stamp, STAMP_TEXELS));
  low = i32x4.add(start, i32x4.shl(i32x4.dot_i16x8_s(v128.and(low, lowInside), strides), 1));
  high = i32x4.add(start, i32x4.shl(i32x4.dot_i16x8_s(v128.and(high, highInside), strides), 1));
  let texels = v128.load16_splat(i32x4.extract_lane(low, 0));
  texels = v128.load16_lane(i32x4.extract_lane(low, 1), texels, 1);
  texels = v128.load16_lane(i32x4.extract_lane(low, 2), texels, 2);
  texels = v128.load16_lane(i32x4.extract_lane(low, 3), texels, 3);
  texels = v128.load16_lane(i32x4.extract_lane(high, 0), texels, 4);
  texels = v128.load16_lane(i32x4.extract_lane(high, 1), texels, 5);
  texels = v128.load16_lane(i32x4.extract_lane(high, 2), texels, 6);
  texels = v128.load16_lane(i32x4.extract_lane(high, 3), texels, 7);
  return choose(i16x8.narrow_i32x4_s(lowInside, highInside), texels, splat(NO_HEIGHT));
}

function receiverOf(draw: usize): usize {
  if (load<usize>(RECEIVER, RECEIVER_DRAW) !== draw) writeReceiver(RECEIVER, draw);
  return RECEIVER;
}

function writeReceiver(receiver: usize, draw: usize): void {
  const lod = setting(LOD);
  const sprite = spriteOf(draw);
  const sunwardX = -toTileX(shearX(), shearY());
  const sunwardY = -toTileY(shearX(), shearY());
  store<usize>(receiver, draw, RECEIVER_DRAW);
  v128.store(receiver, splat(-i32(isBoxOrRamp(sprite))), RECEIVER_HAS_WALLS);
  store<i32>(receiver, cornerOf(draw), RECEIVER_CORNER);
  v128.store(
    receiver,
    splat(min((max(topOf(draw), load<i32>(draw, INSTANCE_GROUND_Z)) << HEIGHT_SHIFT) + FLAT_BIAS, MAX_HEIGHT)),
    RECEIVER_WALL_TOP,
  );
  // Tilesets cut a building or a cliff into strips, which must not shade each other.
  const isStrip = shapeOf(sprite) === GROUNDED && has(draw, IS_TILE) && peakOf(sprite) > tileHeight();
  v128.store(
    receiver,
    splat(isStrip ? min(topOf(draw) * 4 + peakOf(sprite) * 2, MAX_HEIGHT) : NO_HEIGHT),
    RECEIVER_STRIP_TOP,
  );
  v128.store(receiver, riseThrough(draw, sunwardX, halfX(sprite)), RECEIVER_RISE_X);
  v128.store(receiver, riseThrough(draw, sunwardY, halfY(sprite)), RECEIVER_RISE_Y);
  v128.store(receiver, riseThrough(draw, abs(sunwardX), 0), RECEIVER_GRAZE_X);
  v128.store(receiver, riseThrough(draw, abs(sunwardY), 0), RECEIVER_GRAZE_Y);
  v128.store(receiver, splat(-i32(sunwardX <= 0)), RECEIVER_UNLIT_X);
  v128.store(receiver, splat(-i32(sunwardY <= 0)), RECEIVER_UNLIT_Y);
  if (!shadowOf(draw)) return;
  store<i32>(receiver, stampX(draw) >> lod, RECEIVER_STAMP_X);
  store<i32>(receiver, stampY(draw) >> lod, RECEIVER_STAMP_Y);
}

/** `sunward` is how far a ray moves out from the face for each pixel that it rises, in tiles. */
function riseThrough(draw: usize, sunward: f64, halfThickness: f64): v128 {
  const thickness = sunward > 0 ? 0 : has(draw, IS_TILE) ? Infinity : 2 * halfThickness;
  return splat(i32(min<f64>((4 * (thickness + wallError)) / abs(sunward), MAX_HEIGHT)));
}

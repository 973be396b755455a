// A pixel is shaded if the shadow map holds something higher on its ray. Heights here are in quarter pixels.
import { halfX, halfY, peakOf, shapeOf } from '../art/sprite';
import { slideX, slideY, stampAt } from '../art/stamp';
import { any, choose, splat } from '../base/lanes';
import { round } from '../base/math';
import { toPixelX, toTileX, toTileY } from '../base/projection';
import { isometric, setting, shearX, shearY, tileHeight } from '../base/settings';
import { has, shadowOf, spriteOf, swayOf, topOf, xOf } from '../frame/draw';
import {
  BOX,
  DRAW_CASTS,
  GROUNDED,
  HEIGHT_SHIFT,
  IS_CHARACTER,
  IS_TILE,
  LOD,
  LOWEST_DECK,
  MAX_HEIGHT,
  NO_HEIGHT,
  PIECE_GROUND_Z,
  RAMP,
  SOFTNESS,
  SPRITE_STAMP,
  STEEP,
} from '../layout';
import { ownerDraw } from '../mask/patch';
import {
  casterZ,
  characterMap,
  highestLookup,
  lowestLookup,
  slideInPicture,
  slideTable,
  stampX,
  stampY,
  texelUnder,
} from './shadow-map';

/** The result counts eighths of a step, so that a soft edge can average eight looks at the map. */
export const STEP_SHIFT = 3;
const FLAT_BIAS = 4;
const SLOPE_BIAS = 14;
const OWN_BIAS = 6;
/** Offsets of those looks, in eighths of the softness: two rings, turned against each other. */
const TAPS = memory.data<i8>([7, 3, -3, 7, -7, -3, 3, -7, 2, 4, -4, 2, -2, -4, 4, -2]);
/** Heights, owners, scenery texels and character texels, for looking at lane by lane. */
const LANES = memory.data(64, 16);

let cardBias = 0;
/** How far the map's rounding can put a wall from where it is, in tiles. */
let wallError = 0.0;
/** How far a ray towards the sun goes for each pixel that it rises, in tiles. */
let sunwardX = 0.0;
let sunwardY = 0.0;

export function beginSunShade(): void {
  const error = f64((2 + setting(SOFTNESS)) << setting(LOD));
  cardBias = min(round((4 * (error - 0.75)) / max(abs(shearY()), 0.01)) + FLAT_BIAS, 4096);
  wallError = toTileX(error, error);
  sunwardX = -toTileX(shearX(), shearY());
  sunwardY = -toTileY(shearX(), shearY());
}

/** How dark each lane is: 0, one step for scenery or for characters, or two for both. */
export function sunShade(heights: v128, owners: v128, x: i32, y: i32): v128 {
  const softness = setting(SOFTNESS);
  let sum = splat(0);
  const tapBytes = softness ? 16 : 2;
  for (let tap = 0; tap < tapBytes; tap += 2) {
    const tapX = softness ? x + ((load<i8>(TAPS + tap) * softness + 4) >> 3) : x;
    const tapY = softness ? y + ((load<i8>(TAPS + tap, 1) * softness + 4) >> 3) : y;
    sum = i16x8.sub(sum, lookUp(heights, owners, tapX, tapY));
  }
  return softness ? sum : i16x8.shl(sum, STEP_SHIFT);
}

/** Minus the number of steps. */
function lookUp(heights: v128, owners: v128, x: i32, y: i32): v128 {
  const within = i16x8.min_s(i16x8.max_s(heights, splat(lowestLookup)), splat(highestLookup));
  const halves = i16x8.shr_u(i16x8.sub(within, splat(lowestLookup)), 1);
  const under = texelUnder(x, y);
  const scenery = inline.always(readMap(under, halves));
  const characters = characterMap ? inline.always(readMap(under + characterMap, halves)) : splat(NO_HEIGHT);

  const steep = i16x8.shr_s(i16x8.shl(heights, 15), 15);
  const biased = i16x8.add_sat_s(heights, choose(steep, splat(cardBias), splat(FLAT_BIAS)));
  const limit = choose(i16x8.eq(within, heights), biased, splat(MAX_HEIGHT));
  let byScenery = i16x8.gt_s(scenery, limit);
  let byCharacter = i16x8.gt_s(characters, limit);
  let blocked = byScenery;
  const doubtful = v128.and(v128.or(byScenery, byCharacter), i16x8.shr_s(owners, 15));
  if (any(doubtful)) {
    v128.store(LANES, heights);
    v128.store(LANES, owners, 16);
    v128.store(LANES, scenery, 32);
    v128.store(LANES, characters, 48);
    const cleared = excuseOwnShadow(i16x8.bitmask(doubtful), x, y);
    byScenery = v128.andnot(byScenery, lanesOfBits(cleared));
    byCharacter = v128.andnot(byCharacter, lanesOfBits(cleared >> 8));
    blocked = v128.andnot(blocked, lanesOfBits(cleared >> 16));
  }
  if (!characterMap) return byScenery;

  // Scenery between a character and the pixel takes his shadow. Where something still higher hides that from the
  // map, the shadow of someone on a deck at least stays off what is under the decks.
  const fromDeck = i16x8.shr_s(i16x8.shl(characters, 15), 15);
  const underDecks = i16x8.lt_s(heights, splat((setting(LOWEST_DECK) << HEIGHT_SHIFT) - SLOPE_BIAS));
  const between = v128.or(i16x8.lt_s(scenery, characters), v128.and(fromDeck, underDecks));
  return i16x8.add(byScenery, v128.andnot(byCharacter, v128.and(blocked, between)));
}

function readMap(under: usize, halves: v128): v128 {
  const slides = slideTable();
  const first = i16x8.extract_lane_u(halves, 0);
  let texels = v128.load(under + load<i32>(slides + (i32(first) << 2)));
  // Ground and the rows of an upright have one height, and so lie side by side in the map.
  if (!any(v128.xor(halves, splat(first)))) return texels;
  texels = v128.load16_lane(under + load<i32>(slides + (i32(i16x8.extract_lane_u(halves, 1)) << 2)), texels, 1, 2);
  texels = v128.load16_lane(under + load<i32>(slides + (i32(i16x8.extract_lane_u(halves, 2)) << 2)), texels, 2, 4);
  texels = v128.load16_lane(under + load<i32>(slides + (i32(i16x8.extract_lane_u(halves, 3)) << 2)), texels, 3, 6);
  texels = v128.load16_lane(under + load<i32>(slides + (i32(i16x8.extract_lane_u(halves, 4)) << 2)), texels, 4, 8);
  texels = v128.load16_lane(under + load<i32>(slides + (i32(i16x8.extract_lane_u(halves, 5)) << 2)), texels, 5, 10);
  texels = v128.load16_lane(under + load<i32>(slides + (i32(i16x8.extract_lane_u(halves, 6)) << 2)), texels, 6, 12);
  return v128.load16_lane(under + load<i32>(slides + (i32(i16x8.extract_lane_u(halves, 7)) << 2)), texels, 7, 14);
}

/**
 * Nothing shades itself: its light is already painted. Returns three bytes of lane bits: lanes that scenery does not
 * shade after all, lanes that no character does, and lanes that face the sun with no scenery in the way.
 */
function excuseOwnShadow(lanes: i32, groupX: i32, y: i32): i32 {
  const lod = setting(LOD);
  let cleared = 0;
  for (let rest = lanes; rest; rest &= rest - 1) {
    const lane = ctz(rest);
    const values = LANES + (lane << 1);
    const height = i32(load<i16>(values));
    const draw = ownerDraw(load<u16>(values, 16));
    const scenery = i32(load<i16>(values, 32));
    const sprite = spriteOf(draw);
    const x = groupX + lane;

    let open = height + SLOPE_BIAS;
    let excused = open;
    if (height & STEEP && (shapeOf(sprite) === BOX || shapeOf(sprite) === RAMP)) {
      // A wall ignores whatever is in line with it and no higher, so one made of many blocks has no stripes.
      const facesX = isometric() && (x << lod) - xOf(draw) >= round(toPixelX(halfX(sprite), halfY(sprite)));
      const sunward = facesX ? sunwardX : sunwardY;
      const thickness = sunward > 0 ? 0 : has(draw, IS_TILE) ? Infinity : 2 * (facesX ? halfX(sprite) : halfY(sprite));
      const ceiling = max(topOf(draw), load<i32>(draw, PIECE_GROUND_Z)) * 4 + FLAT_BIAS;
      excused = max(open, i32(min<f64>(height + (4 * (thickness + wallError)) / abs(sunward), ceiling)));
      open = sunward > 0 ? excused : NO_HEIGHT;
    } else if (shapeOf(sprite) === GROUNDED && has(draw, IS_TILE) && peakOf(sprite) > tileHeight()) {
      // Tilesets cut a building or a cliff into strips, which must not shade each other.
      excused = max(open, topOf(draw) * 4 + peakOf(sprite) * 2);
    }
    let own = NO_HEIGHT;
    if (load<bool>(draw, DRAW_CASTS)) {
      const z = f64(height & ~STEEP) / 4;
      const texelX = x + slideInPicture(slideX(z)) - (stampX(draw) >> lod);
      const texelY = y + slideInPicture(slideY(z)) - (stampY(draw) >> lod);
      const stamp = load<usize>(shadowOf(draw), SPRITE_STAMP);
      own = stampAt(stamp, texelX, texelY, swayOf(draw)) + (casterZ(draw) << HEIGHT_SHIFT) + OWN_BIAS;
    }
    const character = has(draw, IS_CHARACTER);
    if (scenery <= (character ? excused : max(excused, own))) cleared |= 1 << lane;
    if (character && load<i16>(values, 48) <= own) cleared |= 0x100 << lane;
    if (scenery <= open) cleared |= 0x10000 << lane;
  }
  return cleared;
}

function lanesOfBits(bits: i32): v128 {
  return i16x8.ne(v128.and(splat(bits), i16x8(1, 2, 4, 8, 16, 32, 64, 128)), splat(0));
}

// The light that lamps add to a group: for each lamp that reaches it, falloff times facing times what its horizon lets by.
// Input: the group's SURFACE, and the lamps' grid. Lanes: eight pixels, as i16 positions and factors.
import { isBillboard, peakOf } from '../art/sprite';
import { WITH_EFFECTS } from '../base/build';
import { any, laneIndices, lastLane, scale, splat } from '../base/lanes';
import { mix, mixBytes, pair } from '../base/math';
import { SETTINGS, setting } from '../base/settings';
import { groundYOf, spriteOf, xOf, zOf } from '../draws/draw';
import {
  BLOCK_SHIFT,
  HEIGHT_SHIFT,
  INSTANCE_PIXEL_X,
  LAMP_FLOOR,
  LAMP_GLARE,
  LAMP_SHARE,
  LAMP_X,
  LOD,
} from '../layout';
import { OWNER_NEEDS_POSITION, ownerDraw } from '../patch/patch';
import { ENTRY_LIGHT, entryAt, entryOf, isCaching, RESTLESS, SHADOWED, STEADY } from './lamp-cache';
import { cellUnder, GLARE_SHIFT, glareInPatch, mayBeLit } from './lamp-damage';
import { lampsAt, linkValue, nextLink } from './lamp-grid';
import { LAMP_COLOR, LAMP_FULL_SLOT, LAMP_KIND, SLOT_BLOCKERS, SLOT_HORIZON } from './lamp-record';
import {
  SURFACE,
  SURFACE_BYTES,
  SURFACE_TOP,
  SURFACE_UNDER_TOP,
  SURFACE_X,
  SURFACE_Y,
  SURFACE_Z,
  setBillboardSurface,
  setLevelSurface,
  setPointSurface,
  setSurface,
} from './lamp-surface';
import {
  constant,
  distanceOf,
  facingOfSide,
  facingOfTop,
  fieldOf,
  isUnderHorizon,
  lessSquare,
  scaledAcross,
  scaledDown,
  WHOLE,
} from './lamp-terms';
import { buildHorizon } from './lamps';

/** Red, green and blue factors, which the functions here set when they return true. */
export const LAMPLIGHT = memory.data(48, 16);
/** Likewise where `glareInPatch`: how much to add of art's own colours, where FULL_LIGHT is as much again. */
export const GLARE = WITH_EFFECTS ? memory.data(48, 16) : 0;
const SUMS = WITH_EFFECTS ? memory.data(96, 16) : 0;
/** The light on a billboard up to this tall is sampled every 8 or 16 px. */
const TALLEST_SAMPLED = 112;

/** The group's origin: i32 x and y. */
const ORIGIN = memory.data(16, 16);
/** A part is the lanes that stand in one cell: their mask, and then the first link of its lamps. */
const PART_BYTES = 32;
const PARTS = memory.data(8 * PART_BYTES, 16);
let partsEnd = PARTS;
/** The kinds of all the lamps that the last `sumLamps` added. */
let kindsFound = 0;

/** For the group at a pixel of the picture, whose lanes face up at one height. Returns whether any may be lit. */
export function findLevelLight(x: i32, y: i32, height: i32): bool {
  const lod = setting(LOD);
  const groundY = (y << lod) + (height >> HEIGHT_SHIFT);
  const cell = inline.always(cellUnder(x << lod, groundY));
  if (!i64x2.extract_lane(cell, 0)) return false;
  const key = i32x4(x, y, i32x4.extract_lane(cell, 2), height);
  const entry = WITH_EFFECTS && isCaching ? inline.always(entryAt(x, y)) : 0;
  if (entry && !i32x4.extract_lane(cell, 3) && !glareInPatch && !any(v128.xor(key, v128.load(entry)))) {
    return inline.always(toFactors(entry + ENTRY_LIGHT));
  }
  setLevelSurface(splat(height));
  setOnePart(x << lod, y << lod, groundY);
  return lightParts(true, cell, entry, key);
}

/** The same for eight heights on a billboard, which is lit as a vertical line at its anchor. */
export function findBillboardLight(draw: usize, heights: v128): bool {
  const cell = cellUnder(xOf(draw), groundYOf(draw));
  if (!i64x2.extract_lane(cell, 0)) return false;
  if (WITH_EFFECTS && peakOf(spriteOf(draw)) <= TALLEST_SAMPLED && !(i32x4.extract_lane(cell, 3) >>> GLARE_SHIFT)) {
    return sampleBillboard(draw, heights, cell);
  }
  setBillboardSurface(splat(-1), heights, 0, 0);
  setOnePart(xOf(draw), groundYOf(draw), groundYOf(draw));
  if (!WITH_EFFECTS || !isCaching) return lightParts(false, cell, 0, cell);
  const hash = mixBytes(load<u64>(ORIGIN), SURFACE + SURFACE_Z, 16);
  return lightParts(false, cell, entryOf(hash), i64x2(hash, pair(i32x4.extract_lane(cell, 2), 1)));
}

/** Interpolates between the light at eight heights on a billboard, which is kept until its cell changes. */
function sampleBillboard(draw: usize, heights: v128, cell: v128): bool {
  const shift = peakOf(spriteOf(draw)) > TALLEST_SAMPLED >> 1 ? 4 : 3;
  const hash = mix(mix(load<u64>(draw, INSTANCE_PIXEL_X), 0), pair((zOf(draw) << 3) | shift, setting(LAMP_SHARE)));
  const key = i64x2.replace_lane(cell, 1, hash);
  const entry = entryOf(hash);
  if (any(v128.xor(key, v128.load(entry)))) {
    const samples = i16x8.add(i16x8.shl(laneIndices(), shift), splat(zOf(draw)));
    setBillboardSurface(splat(-1), i16x8.shl(samples, HEIGHT_SHIFT), 0, 0);
    setOnePart(xOf(draw), groundYOf(draw), groundYOf(draw));
    lightParts(false, cell, 0, cell);
    v128.store(entry, key);
    for (let at = 0; at < 48; at += 16) v128.store(entry + at, v128.load(LAMPLIGHT + at), ENTRY_LIGHT);
  }
  if (glareInPatch) memory.fill(GLARE, 0, 48);
  const above = i16x8.sub(i16x8.shr_s(heights, HEIGHT_SHIFT), splat(zOf(draw)));
  const up = i16x8.min_s(i16x8.max_s(above, splat(0)), splat(7 << shift));
  const bytes = i16x8.add(i16x8.mul(i16x8.shr_s(up, shift), splat(0x0202)), splat(0x0100));
  const share = i16x8.shr_u(i16x8.shl(up, 16 - shift), 1);
  let all = splat(0);
  for (let at = 0; at < 48; at += 16) {
    const samples = v128.load(entry + at, ENTRY_LIGHT);
    const below = i8x16.swizzle(samples, bytes);
    const next = i8x16.swizzle(samples, i16x8.add(bytes, splat(0x0202)));
    v128.store(LAMPLIGHT + at, i16x8.add(below, scale(i16x8.sub(next, below), share)));
    all = v128.or(all, samples);
  }
  return any(all);
}

/** The same for any group. `isOver` says that it is blended over the solids, and is not one of theirs. */
export function findLampLight(heights: v128, owners: v128, x: i32, y: i32, isOver: bool): bool {
  if (WITH_EFFECTS && !mayBeLit(x, y)) return false;
  const owner = i16x8.extract_lane_u(owners, 0);
  if (WITH_EFFECTS && owner & OWNER_NEEDS_POSITION && !any(v128.xor(owners, splat(owner)))) {
    if (isBillboard(spriteOf(ownerDraw(owner)))) return findBillboardLight(ownerDraw(owner), heights);
  }
  setSurface(heights, owners, x << setting(LOD), y << setting(LOD));
  const entry = !WITH_EFFECTS || !isCaching ? 0 : isOver ? entryOf(mix(1, pair(x, y))) : entryAt(x, y);
  return lightSurface(x << setting(LOD), y << setting(LOD), entry);
}

/** The same for eight points that face every way. Their places on the ground are px from an origin. */
export function findPointLight(heights: v128, groundX: v128, groundY: v128, originX: i32, originY: i32): bool {
  setPointSurface(heights, groundX, groundY);
  return lightSurface(originX, originY, 0);
}

/** Splits the surface's lanes by the cells that they stand in, and lights them. */
function lightSurface(originX: i32, originY: i32, entry: usize): bool {
  const shift = BLOCK_SHIFT + setting(LOD);
  store<u64>(ORIGIN, pair(originY, originX));
  const columns = i16x8.shr_s(i16x8.add(v128.load(SURFACE, SURFACE_X), splat(originX & ((1 << shift) - 1))), shift);
  const rows = i16x8.shr_s(i16x8.add(v128.load(SURFACE, SURFACE_Y), splat(originY & ((1 << shift) - 1))), shift);
  let cells = splat(0);
  let rest = splat(-1);
  for (partsEnd = PARTS; any(rest); ) {
    const lane = SURFACE + (lastLane(rest) << 1);
    const groundX = originX + load<i16>(lane, SURFACE_X);
    const groundY = originY + load<i16>(lane, SURFACE_Y);
    const lanes = v128.and(
      i16x8.eq(columns, splat((groundX >> shift) - (originX >> shift))),
      i16x8.eq(rows, splat((groundY >> shift) - (originY >> shift))),
    );
    const cell = cellUnder(groundX, groundY);
    rest = v128.andnot(rest, lanes);
    if (!i64x2.extract_lane(cell, 0)) continue;
    cells = i32x4.add(cells, cell);
    v128.store(partsEnd, lanes);
    store<i32>(partsEnd, lampsAt(groundX, groundY), 16);
    partsEnd += PART_BYTES;
  }
  if (partsEnd === PARTS) return false;
  if (!WITH_EFFECTS || !entry) return lightParts(false, cells, 0, cells);
  const key = i64x2(mixBytes(load<u64>(ORIGIN), SURFACE, SURFACE_BYTES), pair(i32x4.extract_lane(cells, 2), 1));
  return lightParts(false, cells, entry, key);
}

function setOnePart(originX: i32, originY: i32, groundY: i32): void {
  store<u64>(ORIGIN, pair(originY, originX));
  v128.store(PARTS, splat(-1));
  store<i32>(PARTS, lampsAt(originX, groundY), 16);
  partsEnd = PARTS + PART_BYTES;
}

/** `cells` is the sum of the parts' cells. `entry` is their place in the cache, or 0, and `key` says what it should hold. */
function lightParts(isLevel: bool, cells: v128, entry: usize, key: v128): bool {
  if (WITH_EFFECTS && glareInPatch) memory.fill(GLARE, 0, 48);
  if (!WITH_EFFECTS || !entry || !i32x4.extract_lane(cells, 2)) {
    sumLamps(LAMPLIGHT, isLevel, -1, true);
    return toFactors(LAMPLIGHT);
  }
  if (any(v128.xor(key, v128.load(entry)))) {
    sumLamps(entry + ENTRY_LIGHT, isLevel, STEADY, false);
    v128.store(entry, key);
  }
  if (!i32x4.extract_lane(cells, 3)) return toFactors(entry + ENTRY_LIGHT);
  // A steady lamp that a character casts from is added again with his shadow, and taken away without it.
  sumLamps(SUMS, isLevel, RESTLESS | SHADOWED, true);
  const isShadowed = (kindsFound & SHADOWED) !== 0;
  if (isShadowed) sumLamps(SUMS + 48, isLevel, SHADOWED, false);
  for (let at = 0; at < 48; at += 16) {
    const sum = i16x8.add_sat_u(v128.load(entry + at, ENTRY_LIGHT), v128.load(SUMS + at));
    v128.store(SUMS + at, isShadowed ? i16x8.sub_sat_u(sum, v128.load(SUMS + at, 48)) : sum);
  }
  return toFactors(SUMS);
}

/** Sets LAMPLIGHT from sums of light, as far as the darkness lets lamps show. Returns whether any is more than 0. */
export function toFactors(sums: usize): bool {
  const share = v128.load16_splat(SETTINGS, LAMP_SHARE);
  let all = splat(0);
  for (let at = 0; at < 48; at += 16) {
    all = v128.or(all, v128.load(sums + at));
    v128.store(LAMPLIGHT + at, inline.always(toFactor(v128.load(sums + at), share)));
  }
  return any(all);
}

function toFactor(sum: v128, share: v128): v128 {
  return i16x8.shl(i16x8.min_s(scale(i16x8.shl(i16x8.min_u(sum, splat(8191)), 2), share), splat(2047)), 4);
}

/** Stores the red, green and blue that the lamps of some kinds add to the parts. */
function sumLamps(sums: usize, isLevel: bool, kinds: i32, withCharacters: bool): void {
  if (!WITH_EFFECTS) {
    trySum(sums, isLevel, kinds, withCharacters);
    return;
  }
  // The loops call nothing, so that their values stay in registers. They stop at a missing horizon map.
  while (!(isLevel ? sumOnLevel(sums, kinds, withCharacters) : trySum(sums, isLevel, kinds, withCharacters))) {
    if (kinds & RESTLESS) memory.fill(GLARE, 0, 48);
    for (let part = PARTS; part < partsEnd; part += PART_BYTES) {
      for (let link = load<i32>(part, 16); link; link = nextLink(link)) {
        const lamp = linkValue(link);
        const slot = slotOf(lamp, withCharacters);
        if (!(load<u8>(lamp, LAMP_KIND) & kinds)) continue;
        if (hasBlockers(lamp, slot) && !load<usize>(lamp + slot, SLOT_HORIZON)) buildHorizon(lamp, slot);
      }
    }
  }
}

function slotOf(lamp: usize, withCharacters: bool): i32 {
  return WITH_EFFECTS && withCharacters ? load<i32>(lamp, LAMP_FULL_SLOT) : 0;
}

export function hasBlockers(lamp: usize, slot: i32): bool {
  return (slot | load<i32>(lamp, SLOT_BLOCKERS)) !== 0;
}

function sumOnLevel(sums: usize, kinds: i32, withCharacters: bool): bool {
  return inline.always(trySum(sums, true, kinds, withCharacters));
}

function trySum(sums: usize, isLevel: bool, kinds: i32, withCharacters: bool): bool {
  let red = splat(0);
  let green = red;
  let blue = red;
  kindsFound = 0;
  for (let part = PARTS; part < partsEnd; part += PART_BYTES) {
    for (let link = load<i32>(part, 16); link; link = nextLink(link)) {
      const lamp = linkValue(link);
      if (WITH_EFFECTS && !(load<u8>(lamp, LAMP_KIND) & kinds)) continue;
      const slot = slotOf(lamp, withCharacters);
      if (!load<usize>(lamp + slot, SLOT_HORIZON) && hasBlockers(lamp, slot)) {
        if (WITH_EFFECTS) return false;
        buildHorizon(lamp, 0);
      }
      const horizon = load<usize>(lamp + slot, SLOT_HORIZON);
      const strength = inline.always(strengthOf(lamp, v128.load(part), isLevel, horizon));
      if (!any(strength)) continue;
      red = i16x8.add_sat_u(red, scale(strength, fieldOf(lamp, LAMP_COLOR)));
      green = i16x8.add_sat_u(green, scale(strength, fieldOf(lamp, LAMP_COLOR + 2)));
      blue = i16x8.add_sat_u(blue, scale(strength, fieldOf(lamp, LAMP_COLOR + 4)));
      if (WITH_EFFECTS && load<i32>(lamp, LAMP_GLARE)) inline.always(addGlare(lamp, strength));
    }
  }
  v128.store(sums, red);
  v128.store(sums, green, 16);
  v128.store(sums, blue, 32);
  return true;
}

function addGlare(lamp: usize, strength: v128): void {
  const glare = scale(strength, fieldOf(lamp, LAMP_GLARE));
  for (let index = 0; index < 3; index++) {
    const at = GLARE + (index << 4);
    v128.store(at, i16x8.add_sat_u(v128.load(at), scale(glare, fieldOf(lamp, LAMP_COLOR + (index << 1)))));
  }
}

/** The share of a lamp's light on some lanes of the surface. `horizon` is 0 if nothing blocks it. */
function strengthOf(lamp: usize, lanes: v128, isLevel: bool, horizon: usize): v128 {
  const apart = i32x4.sub(v128.load(ORIGIN), v128.load(lamp, LAMP_X));
  const offsets = i16x8.narrow_i32x4_s(apart, apart);
  const across = i16x8.add_sat_s(
    v128.load(SURFACE, SURFACE_X),
    i16x8.shuffle(offsets, offsets, 0, 0, 0, 0, 0, 0, 0, 0),
  );
  const down = i16x8.add_sat_s(v128.load(SURFACE, SURFACE_Y), i16x8.shuffle(offsets, offsets, 1, 1, 1, 1, 1, 1, 1, 1));
  const up = i16x8.add(v128.load(SURFACE, SURFACE_Z), i16x8.shuffle(offsets, offsets, 2, 2, 2, 2, 2, 2, 2, 2));
  const x = inline.always(scaledAcross(lamp, across));
  const y = inline.always(scaledDown(lamp, down));
  const z = inline.always(scaledAcross(lamp, up));
  const aboveFloor = i16x8.ge_s(v128.load(SURFACE, SURFACE_Z), fieldOf(lamp, LAMP_FLOOR));
  const left = v128.and(v128.and(lanes, aboveFloor), lessSquare(lessSquare(lessSquare(constant(WHOLE), x), z), y));
  if (!any(left)) return left;
  if (WITH_EFFECTS) kindsFound |= load<u8>(lamp, LAMP_KIND);

  const distance = distanceOf(x, y);
  const topUp = isLevel ? up : i16x8.add(up, v128.load(SURFACE, SURFACE_UNDER_TOP));
  let facing = inline.always(facingOfTop(topUp, v128.load(SURFACE, SURFACE_TOP)));
  if (!isLevel)
    facing = i16x8.add_sat_s(
      facing,
      inline.always(facingOfSide(lamp, x, y, i16x8.add_sat_s(distance, i16x8.shr_u(i16x8.abs(z), 1)))),
    );
  const strength = scale(scale(left, left), facing);
  return horizon ? v128.andnot(strength, inline.always(isUnderHorizon(lamp, horizon, x, y, z, distance))) : strength;
}

// Point lights: lists the lamps that can light the view, pairs them with what blocks them, and keeps their horizon maps.
// Input: the LAMPS records, and the frame's draws. Areas are i32 left, top, right and bottom in the world's pixels.
import { halfX, halfY, isBillboard, isBoxOrRamp, isSupplied, peakOf, shapeOf } from '../art/sprite';
import { WITH_EFFECTS } from '../base/build';
import { release } from '../base/heap';
import { any } from '../base/lanes';
import { mix, mixBytes, pair, roundUp } from '../base/math';
import { levelZ, setting, tileWidth } from '../base/settings';
import { emptyArea, unionOf } from '../culling/cull-chunks';
import { groundYOf, has, levelOf, serialOf, shadowOf, xOf, zOf } from '../draws/draw';
import { countDraws, drawAt } from '../draws/draw-list';
import {
  FLAT,
  GENERATION,
  INSTANCE_PIXEL_X,
  IS_CHARACTER,
  IS_TILE,
  LAMP_BYTES,
  LAMP_COUNT,
  LAMP_FLOOR,
  LAMP_KEPT,
  LAMP_RADIUS,
  LAMP_X,
  LAMP_Z,
  LAMPS,
  LOD,
  SPRITE_REACH,
} from '../layout';
import { addToHorizon, beginHorizon, finishHorizon } from './horizon';
import { beginLightCache, classifyLamp } from './lamp-cache';
import { castingShare, lightOn, markShadow, stepsOfShadow } from './lamp-characters';
import { clearCells, layOutCells, markCells, markDisc, markLitBlocks } from './lamp-damage';
import { clearGrid, forEachList, lampsAt, linkValue, nextLink, pushLink } from './lamp-grid';
import {
  areaRound,
  groundAspect,
  groundOf,
  LAMP_FULL_SLOT,
  LAMP_VISITOR,
  reachOf,
  SLOT_BLOCKERS,
  SLOT_BYTES,
  SLOT_HASH,
  SLOT_HORIZON,
  SLOT_SUM,
  scaleLamp,
  squaredDistance,
} from './lamp-record';

export { findLampsInPatch, lampsInPatch } from './lamp-damage';

/** The first link of the lamps in view. */
const LISTED = memory.data(4, 4);

/** What `nearLamp` and `markLamps` pass to and from `visitLamps`. */
let visitor = 0;
let margin = 0.0;
let pairedIndex = 0;
let isNear = false;

/**
 * Lists the lamps that can light anything in the window, given the range of heights in it and the reach of its
 * billboards. Returns the area of ground that they light.
 */
export function findLamps(lowest: i32, highest: i32, billboardReach: i32): v128 {
  const region = layOutCells(lowest, highest, billboardReach);
  let ground = emptyArea();
  clearGrid();
  store<i32>(LISTED, 0);
  for (let index = 0; index < setting(LAMP_COUNT); index++) {
    const lamp = usize(setting(LAMPS)) + index * LAMP_BYTES;
    const radius = load<i32>(lamp, LAMP_RADIUS);
    const area = areaRound(lamp + LAMP_X, radius + 8, roundUp((radius + 8) / groundAspect()));
    // Its left and top against the region's right and bottom, and the other way round.
    if (!radius || any(i32x4.gt_s(i64x2.shuffle(area, region, 0, 2), i64x2.shuffle(region, area, 1, 3)))) {
      setHash(lamp, 0);
      if (WITH_EFFECTS) setHash(lamp + SLOT_BYTES, 0);
      continue;
    }
    scaleLamp(lamp);
    pushLink(LISTED, lamp);
    forEachList(groundOf(lamp), lamp, pushLink);
    ground = unionOf(ground, groundOf(lamp));
    clearBlockers(lamp);
    if (!WITH_EFFECTS) continue;
    clearBlockers(lamp + SLOT_BYTES);
    store<i32>(lamp, 0, LAMP_FULL_SLOT);
  }
  return ground;
}

/** Whether a draw blocks any lamp in view. */
export function nearLamp(draw: usize): bool {
  isNear = false;
  if (load<i32>(LISTED)) visitLampsNear(draw, -1);
  return isNear;
}

/** Pairs the lamps with their blockers, and marks all that they light. */
export function markLamps(): void {
  if (!clearCells(load<i32>(LISTED) !== 0)) return;
  for (let index = 0; index < countDraws(); index++) {
    const draw = drawAt(index);
    if (!shadowOf(draw)) continue;
    if (WITH_EFFECTS && has(draw, IS_CHARACTER) && isBillboard(shadowOf(draw))) pairCharacter(draw, index);
    else visitLampsNear(draw, index);
  }
  let steady = 0;
  for (let link = load<i32>(LISTED); link; link = nextLink(link)) {
    const lamp = linkValue(link);
    const seed = mix(load<u64>(lamp, SLOT_SUM), pair(setting(GENERATION), setting(LOD)));
    const place = mix(mixBytes(seed, lamp, LAMP_RADIUS), load<u32>(lamp, LAMP_RADIUS));
    setHash(lamp, place);
    if (WITH_EFFECTS) setHash(lamp + SLOT_BYTES, place + load<u64>(lamp + SLOT_BYTES, SLOT_SUM));
    const hash = mix(mixBytes(place, lamp + LAMP_RADIUS, LAMP_KEPT - LAMP_RADIUS), 0);
    if (WITH_EFFECTS) {
      const cell = classifyLamp(lamp, hash);
      steady += i32(i32x4.extract_lane(cell, 2) !== 0);
      markDisc(lamp, cell);
    } else markCells(groundOf(lamp), i64x2.splat(hash));
  }
  if (WITH_EFFECTS) beginLightCache(steady);
  markLitBlocks();
}

/** Builds the horizon map of one of a lamp's slots. It is kept until the lamp or a blocker moves. */
export function buildHorizon(lamp: usize, slot: i32): void {
  const horizon = beginHorizon(lamp);
  addBlockersToHorizon(lamp, 0);
  if (WITH_EFFECTS && slot) addBlockersToHorizon(lamp, slot);
  finishHorizon();
  store<usize>(lamp + slot, horizon, SLOT_HORIZON);
}

function addBlockersToHorizon(lamp: usize, slot: i32): void {
  for (let link = load<i32>(lamp + slot, SLOT_BLOCKERS); link; link = nextLink(link)) {
    const draw = drawAt(i32(linkValue(link)) >> 4);
    addToHorizon(draw, WITH_EFFECTS && slot ? castingShare(draw, lamp, i32(linkValue(link)) & 15) : 1);
  }
}

function clearBlockers(slot: usize): void {
  store<i32>(slot, 0, SLOT_BLOCKERS);
  store<u64>(slot, 0, SLOT_SUM);
}

/** Releases the slot's horizon map if its hash has changed. */
function setHash(slot: usize, hash: u64): void {
  if (hash === load<u64>(slot, SLOT_HASH)) return;
  release(load<usize>(slot, SLOT_HORIZON));
  store<usize>(slot, 0, SLOT_HORIZON);
  store<u64>(slot, hash, SLOT_HASH);
}

/** Sets `isNear` if the draw blocks a lamp. With an index that is not negative, adds it to the blockers of each. */
function visitLampsNear(draw: usize, index: i32): void {
  const sprite = shadowOf(draw);
  if (shapeOf(sprite) === FLAT) return;
  // A billboard faces the lamp, so none of it is nearer than its anchor.
  margin = isBillboard(sprite) ? 0 : 2 * load<i32>(sprite, SPRITE_REACH);
  if (WITH_EFFECTS && isBoxOrRamp(sprite) && !isSupplied(sprite))
    margin = min(margin, (halfX(sprite) + halfY(sprite)) * tileWidth());
  visitor++;
  pairedIndex = index;
  const area = areaRound(draw + INSTANCE_PIXEL_X, roundUp(margin), roundUp(margin / groundAspect()));
  forEachList(area, draw, visitLamps);
}

function visitLamps(head: usize, draw: usize): void {
  for (let link = load<i32>(head); link && !(isNear && pairedIndex < 0); link = nextLink(link)) {
    const lamp = linkValue(link);
    if (load<i32>(lamp, LAMP_VISITOR) === visitor) continue;
    store<i32>(lamp, visitor, LAMP_VISITOR);
    const reach = reachOf(lamp) + margin;
    if (squaredDistance(draw, lamp) > reach * reach || !isInTheWay(draw, lamp)) continue;
    isNear = true;
    if (pairedIndex >= 0) addBlocker(lamp, draw, pairedIndex, 0);
  }
}

/** Adds a character to the blockers of the lamp, if any, that gives most of the light on him. */
function pairCharacter(draw: usize, index: i32): void {
  const first = lampsAt(xOf(draw), groundYOf(draw));
  let total = 0.0;
  for (let link = first; link; link = nextLink(link)) total += lightOn(draw, linkValue(link));
  for (let link = total ? first : 0; link; link = nextLink(link)) {
    const lamp = linkValue(link);
    const steps = stepsOfShadow(lightOn(draw, lamp) / total);
    if (!steps || !isInTheWay(draw, lamp)) continue;
    store<i32>(lamp, SLOT_BYTES, LAMP_FULL_SLOT);
    markShadow(draw, lamp, steps, mix(addBlocker(lamp + SLOT_BYTES, draw, index, steps), load<u64>(lamp, LAMP_X)));
  }
}

/**
 * `steps` is the length of a character's shadow. Returns a hash of all that a horizon map reads from the draw. Sway is left
 * out, so wind redraws no lamp.
 */
function addBlocker(slot: usize, draw: usize, index: i32, steps: i32): u64 {
  const look = mix(pair(serialOf(shadowOf(draw)), (zOf(draw) << 4) | steps), 0);
  const hash = mix(mix(look, load<u64>(draw, INSTANCE_PIXEL_X)), 0);
  pushLink(slot + SLOT_BLOCKERS, (index << 4) | steps);
  store<u64>(slot, load<u64>(slot, SLOT_SUM) + hash, SLOT_SUM);
  return hash;
}

/** A horizon map cannot let light under a blocker, so anything above the lamp is ignored, except in a stack of tiles. */
function isInTheWay(draw: usize, lamp: usize): bool {
  const stacked = has(draw, IS_TILE) && levelZ(levelOf(draw)) <= load<i32>(lamp, LAMP_Z);
  const top = zOf(draw) + peakOf(shadowOf(draw));
  return (stacked || zOf(draw) < load<i32>(lamp, LAMP_Z)) && top > load<i32>(lamp, LAMP_FLOOR);
}

// Damage tracking for lamps. A lamp marks the blocks of each draw that stands in its light. A billboard that blocks
// the lamp changes only what lies behind it, so its hash goes only to the draws in the same sectors round the lamp.
// Input: the frame's draws. Boxes on the ground are i32 left, top, right and bottom in the world's pixels, inclusive.
import { anchorX, isBillboard, widthOf } from '../art/sprite';
import { addressOf, BUFFER_BYTES, reserve } from '../base/heap';
import { any } from '../base/lanes';
import { clamp, mix, mixBytes, roundDown, roundUp } from '../base/math';
import { setting } from '../base/settings';
import { markBlocks, markRectangle } from '../draws/damage';
import { groundYOf, shadowOf, spriteOf, xOf } from '../draws/draw';
import { countDraws, drawAt } from '../draws/draw-list';
import { blocksBottom, blocksLeft, blocksRight, blocksTop } from '../draws/window';
import {
  DRAW_BODY,
  DRAW_VARIANT,
  GENERATION,
  LAMP_BYTES,
  LAMP_GROUND_Y,
  LAMP_RADIUS,
  LAMP_X,
  SPRITE_REACH,
} from '../layout';
import { groundBoxOf } from './ground-box';
import { blocksLamp, DIRECTIONS, directionOf, groundAspect, hashOfBlocker } from './horizon';

const SECTOR_SHIFT = 4;
const SECTORS = DIRECTIONS >> SECTOR_SHIFT;
/** Every sector, in the form that `sectorsOf` returns. */
const ALL_SECTORS = SECTORS << 16;
/** For each sector, the sum of the hashes of the billboards that block part of it. */
const SECTOR_HASHES = memory.data(SECTORS << 3, 8);
/** For each draw, a box round all that it receives or blocks, with right and bottom negated for one comparison. */
const EXTENTS = memory.data(BUFFER_BYTES);
const NEARBY = memory.data(BUFFER_BYTES);

/** Call once a frame, before `findNearby`. */
export function measureDraws(): void {
  const extents = reserve(EXTENTS, countDraws() << 4);
  reserve(NEARBY, countDraws() << 2);
  for (let index = 0; index < countDraws(); index++) {
    const draw = drawAt(index);
    const caster = shadowOf(draw);
    const reach = caster && !isBillboard(caster) ? 2 * load<i32>(caster, SPRITE_REACH) : 0;
    const depth = roundUp(reach / groundAspect());
    let extent = i32x4(xOf(draw) - reach, groundYOf(draw) - depth, -xOf(draw) - reach, -groundYOf(draw) - depth);
    if (load<usize>(draw, DRAW_VARIANT))
      extent = i32x4.min_s(extent, i32x4.mul(groundBoxOf(draw), i32x4(1, 1, -1, -1)));
    v128.store(extents + (index << 4), extent);
  }
}

/** Lists the draws that may receive or block a lamp's light, for `nearbyDraw`. Returns how many there are. */
export function findNearby(lamp: usize): i32 {
  const x = load<i32>(lamp, LAMP_X);
  const y = load<i32>(lamp, LAMP_GROUND_Y);
  const radius = load<i32>(lamp, LAMP_RADIUS);
  const depth = roundUp(radius / groundAspect());
  const limits = i32x4(x + radius, y + depth, radius - x, depth - y);
  const extents = addressOf(EXTENTS);
  let count = 0;
  for (let index = 0; index < countDraws(); index++) {
    if (!any(i32x4.gt_s(v128.load(extents + (index << 4)), limits)))
      store<usize>(addressOf(NEARBY) + (count++ << 2), drawAt(index));
  }
  return count;
}

export function nearbyDraw(index: i32): usize {
  return load<usize>(addressOf(NEARBY) + (index << 2));
}

/**
 * Marks what the lamp can light. Solids are marked only within `litBlocks`. Returns a hash of all that the lamp's
 * horizon map depends on.
 */
export function markLamp(lamp: usize, litBlocks: usize): u64 {
  const count = findNearby(lamp);
  let everywhere: u64 = 0;
  let blockers: u64 = 0;
  memory.fill(SECTOR_HASHES, 0, SECTORS << 3);
  for (let index = 0; index < count; index++) {
    const draw = nearbyDraw(index);
    if (!blocksLamp(draw, lamp)) continue;
    const hash = hashOfBlocker(draw);
    const sectors = isBillboard(shadowOf(draw)) ? sectorsOf(sweptBy(draw), lamp) : ALL_SECTORS;
    blockers += hash;
    if (sectors === ALL_SECTORS) everywhere += hash;
    else for (let step = 0; step < sectors >> 16; step++) addToSector(sectors + step, hash);
  }

  const ofLamp = mixBytes(1, lamp, LAMP_BYTES);
  for (let index = 0; index < count; index++) {
    const draw = nearbyDraw(index);
    if (!load<usize>(draw, DRAW_VARIANT)) continue;
    const ground = groundBoxOf(draw);
    if (!isInReach(ground, lamp)) continue;
    const sectors = sectorsOf(ground, lamp);
    let hash = everywhere;
    for (let step = 0; step < sectors >> 16; step++) hash += load<u64>(sectorAt(sectors + step));
    hash = mix(mix(ofLamp, hash), 0);
    // A billboard is lit where it stands, so it can be lit outside the lamp's sphere.
    if (isBillboard(spriteOf(draw))) markBlocks(draw + DRAW_BODY, hash);
    else markOverlap(draw + DRAW_BODY, litBlocks, hash);
  }
  return mix(mixBytes(mix(blockers, u64(setting(GENERATION))), lamp, LAMP_RADIUS), load<u32>(lamp, LAMP_RADIUS));
}

/** The box that a billboard stays within as it turns to face a lamp. */
function sweptBy(draw: usize): v128 {
  const sprite = shadowOf(draw);
  const reach = max(abs(anchorX(sprite)), abs(widthOf(sprite) - anchorX(sprite))) + 2;
  const depth = roundUp(reach / groundAspect());
  return i32x4(xOf(draw) - reach, groundYOf(draw) - depth, xOf(draw) + reach, groundYOf(draw) + depth);
}

function isInReach(box: v128, lamp: usize): bool {
  const lampX = load<i32>(lamp, LAMP_X);
  const lampY = load<i32>(lamp, LAMP_GROUND_Y);
  const x = f64(clamp(lampX, i32x4.extract_lane(box, 0), i32x4.extract_lane(box, 2)) - lampX);
  const y = f64(clamp(lampY, i32x4.extract_lane(box, 1), i32x4.extract_lane(box, 3)) - lampY) * groundAspect();
  const radius = f64(load<i32>(lamp, LAMP_RADIUS));
  return x * x + y * y <= radius * radius;
}

/** The sectors that a box lies in: the first in the low 16 bits, and how many in the high. */
function sectorsOf(box: v128, lamp: usize): i32 {
  const left = f64(i32x4.extract_lane(box, 0) - load<i32>(lamp, LAMP_X));
  const right = f64(i32x4.extract_lane(box, 2) - load<i32>(lamp, LAMP_X));
  const top = f64(i32x4.extract_lane(box, 1) - load<i32>(lamp, LAMP_GROUND_Y)) * groundAspect();
  const bottom = f64(i32x4.extract_lane(box, 3) - load<i32>(lamp, LAMP_GROUND_Y)) * groundAspect();
  if (left <= 2 && right >= -2 && top <= 2 && bottom >= -2) return ALL_SECTORS;
  // Directions grow clockwise on screen. These are the corners that the lamp sees first and last.
  const start = directionOf(
    top > 0 || (bottom >= 0 && right < 0) ? right : left,
    left > 0 || (right >= 0 && top > 0) ? top : bottom,
  );
  const end = directionOf(
    bottom < 0 || (top <= 0 && right < 0) ? right : left,
    right < 0 || (left <= 0 && top > 0) ? top : bottom,
  );
  // Two directions each way allow for rounding.
  const first = (roundDown(start) - 2) >> SECTOR_SHIFT;
  const last = (roundDown(end) + 2) >> SECTOR_SHIFT;
  return (first & (SECTORS - 1)) | ((((last - first) & (SECTORS - 1)) + 1) << 16);
}

function sectorAt(sector: i32): usize {
  return SECTOR_HASHES + ((sector & (SECTORS - 1)) << 3);
}

function addToSector(sector: i32, hash: u64): void {
  store<u64>(sectorAt(sector), load<u64>(sectorAt(sector)) + hash);
}

function markOverlap(blocks: usize, others: usize, hash: u64): void {
  const left = max(blocksLeft(blocks), blocksLeft(others));
  const top = max(blocksTop(blocks), blocksTop(others));
  const right = min(blocksRight(blocks), blocksRight(others));
  const bottom = min(blocksBottom(blocks), blocksBottom(others));
  if (left < right && top < bottom) markRectangle(left, top, right, bottom, hash);
}

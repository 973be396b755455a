// The water in view: its heights, and the blocks that it covers. Water is any flat art that mirrors.
import { anchorX, anchorY, heightOf, peakOf, widthOf } from '../art/sprite';
import { addressOf, BUFFER_BYTES, reserve } from '../base/heap';
import { setting } from '../base/settings';
import { has, screenYOf, spriteOf, topOf, xOf, zOf } from '../draws/draw';
import {
  blocksBottom,
  blocksLeft,
  blocksRight,
  blocksTop,
  joinBlocks,
  windowArea,
  windowBlocksX,
  windowBlocksY,
} from '../draws/window';
import {
  BLEND_MASK,
  BLEND_MULTIPLY,
  DEBUG_VIEW,
  DRAW_BODY,
  INSTANCE_FLAGS,
  IS_BEDROCK,
  IS_HIGHLIGHT,
  IS_UNLIT,
  LOD,
  MAX_SWAY,
  MAX_Z,
} from '../layout';

/** As the lowest water, this says that there is none. */
export const NO_WATER = 4 * MAX_Z;
/** A reflection shows at most this far from its place, in the picture's pixels: its halo, its sway and the ripples. */
const SPREAD = 48 + MAX_SWAY + 16;

const SURFACE_Z = 0;
const SURFACE_BLOCKS = 8; // a rectangle round all the water at that height
const SURFACE_BYTES = 16;
const SURFACES = memory.data(BUFFER_BYTES);
/** A summed-area table of the blocks that have water. Until `sumWater` it holds a 1 for each. */
const WET = memory.data(BUFFER_BYTES);

/** How many different heights the water in view has. */
export let surfaceCount = 0;
export let lowestWater = NO_WATER;
/** The lowest water that culling allowed for: that of the last draw list. */
export let assumedWater = NO_WATER;

export function clearWater(): void {
  surfaceCount = 0;
  lowestWater = NO_WATER;
}

/** Assumes this draw list's water from now on. Returns whether it was already assumed. */
export function assumeWater(): bool {
  const held = assumedWater === lowestWater;
  assumedWater = lowestWater;
  return held;
}

/** Adds a draw that is in view. */
export function noteWater(draw: usize): void {
  if (setting(DEBUG_VIEW)) return;
  const stride = (windowBlocksX() + 1) << 2;
  if (!surfaceCount) memory.fill(reserve(WET, stride * (windowBlocksY() + 1)), 0, stride * (windowBlocksY() + 1));
  const body = draw + DRAW_BODY;
  for (let y = blocksTop(body); y < blocksBottom(body); y++) {
    for (let x = blocksLeft(body); x < blocksRight(body); x++) store<i32>(wetAt(x + 1, y + 1), 1);
  }
  let index = surfaceCount - 1;
  while (index >= 0 && surfaceZ(index) !== zOf(draw)) index--;
  if (index < 0) {
    index = surfaceCount++;
    const added = reserve(SURFACES, surfaceCount * SURFACE_BYTES) + index * SURFACE_BYTES;
    store<i32>(added, zOf(draw), SURFACE_Z);
    store<u64>(added, load<u64>(body), SURFACE_BLOCKS);
    lowestWater = min(lowestWater, zOf(draw));
  }
  joinBlocks(surfaceBlocks(index), body);
}

export function surfaceZ(index: i32): i32 {
  return load<i32>(addressOf(SURFACES) + index * SURFACE_BYTES, SURFACE_Z);
}

export function surfaceBlocks(index: i32): usize {
  return addressOf(SURFACES) + index * SURFACE_BYTES + SURFACE_BLOCKS;
}

/** Call once all the water has been noted, before `countWet`. */
export function sumWater(): void {
  for (let y = 1; y <= windowBlocksY(); y++) {
    let toLeft = 0;
    for (let x = 1; x <= windowBlocksX(); x++) {
      toLeft += load<i32>(wetAt(x, y));
      store<i32>(wetAt(x, y), load<i32>(wetAt(x, y - 1)) + toLeft);
    }
  }
}

/** How many blocks of a rectangle have water. */
export function countWet(left: i32, top: i32, right: i32, bottom: i32): i32 {
  const toRight = load<i32>(wetAt(right, bottom)) - load<i32>(wetAt(right, top));
  return toRight - load<i32>(wetAt(left, bottom)) + load<i32>(wetAt(left, top));
}

/**
 * Whether water at this height can show any of a draw. The top of raised ground cannot be seen from below, and what
 * multiplies has no colour of its own.
 */
export function standsOver(draw: usize, z: i32): bool {
  if (!spriteOf(draw) || topOf(draw) <= z || has(draw, IS_HIGHLIGHT | IS_UNLIT)) return false;
  if ((load<i32>(draw, INSTANCE_FLAGS) & BLEND_MASK) === BLEND_MULTIPLY) return false;
  return peakOf(spriteOf(draw)) !== 0 || !has(draw, IS_BEDROCK);
}

/** A rectangle that holds a draw's reflection in water at this height, as i32 left, top, right and bottom in the world. */
export function looseReflection(draw: usize, z: i32): v128 {
  const sprite = spriteOf(draw);
  const left = xOf(draw) - anchorX(sprite);
  const top = screenYOf(draw) - anchorY(sprite) + 2 * (zOf(draw) - z);
  const spread = SPREAD << setting(LOD);
  const bottom = top + heightOf(sprite) + 2 * peakOf(sprite);
  return i32x4(left - spread, top - spread, left + widthOf(sprite) + spread, bottom + spread);
}

/** Whether a draw that is out of view may be mirrored in it. */
export function mayBeMirrored(draw: usize): bool {
  if (assumedWater === NO_WATER || !standsOver(draw, assumedWater)) return false;
  const lowest = looseReflection(draw, assumedWater);
  const window = windowArea();
  if (i32x4.extract_lane(lowest, 0) >= i32x4.extract_lane(window, 2)) return false;
  if (i32x4.extract_lane(lowest, 2) <= i32x4.extract_lane(window, 0)) return false;
  // In higher water the reflection lies higher, but never above the draw itself.
  const top = i32x4.extract_lane(looseReflection(draw, zOf(draw)), 1);
  return i32x4.extract_lane(lowest, 3) > i32x4.extract_lane(window, 1) && top < i32x4.extract_lane(window, 3);
}

function wetAt(x: i32, y: i32): usize {
  return addressOf(WET) + ((y * (windowBlocksX() + 1) + x) << 2);
}

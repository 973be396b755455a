// The frame's draws, which are kept until the next frame for picking.
import { isBillboard } from '../art/sprite';
import { addressOf, BUFFER_BYTES, reserve } from '../base/heap';
import {
  DRAW_BODY,
  DRAW_BYTES,
  HEIGHT_SHIFT,
  IS_AUTHORED,
  IS_CHARACTER,
  MAX_HEIGHT,
  MAX_Z,
  NO_HEIGHT,
  SPRITE_REACH,
} from '../layout';
import { has, spriteOf, topOf, zOf } from './draw';
import { countBlocks, windowBlocksX, windowBlocksY } from './window';

const DRAWS = memory.data(BUFFER_BYTES);

/** Totals over the frame's draws, which later stages need. */
export let lowestInView = 0;
export let authoredInView = false;
export let widestBillboard = 0;
export let highestInView = 0;
export let highestSolidInView = 0;
export let highestCaster = 0;
export let characterCasters = 0;
/** No character's shadow falls on anything this high, in quarter pixels. */
export let characterCeiling = 0;
/** The sum of the hashes of the scenery that casts, or 0 if none does. */
export let sceneryCasters: u64 = 0;

/**
 * Whether the last list's characters lay on more blocks than the window has. So many redraw nearly everything, however
 * closely their damage is tracked.
 */
export let isCrowded = false;

let characterBlocks = 0;
let drawCount = 0;

export function drawAt(index: i32): usize {
  return addressOf(DRAWS) + index * DRAW_BYTES;
}

export function countDraws(): i32 {
  return drawCount;
}

/** Forgets the draws from `index` on. */
export function truncateDraws(index: i32): void {
  drawCount = index;
}

export function clearDraws(): void {
  isCrowded = characterBlocks > windowBlocksX() * windowBlocksY();
  drawCount = characterBlocks = 0;
  lowestInView = 0;
  authoredInView = false;
  widestBillboard = highestInView = highestSolidInView = characterCasters = 0;
  highestCaster = -MAX_Z;
  characterCeiling = NO_HEIGHT;
  sceneryCasters = 0;
}

export function reserveDraws(more: i32): void {
  reserve(DRAWS, (drawCount + more + 1) * DRAW_BYTES);
}

/** Commits the draw that has been written at `drawAt(countDraws())`. */
export function commitDraw(): void {
  drawCount++;
}

export function noteInView(draw: usize): void {
  const sprite = spriteOf(draw);
  highestInView = max(highestInView, topOf(draw));
  lowestInView = min(lowestInView, zOf(draw));
  if (has(draw, IS_CHARACTER)) characterBlocks += countBlocks(draw + DRAW_BODY);
  if (has(draw, IS_AUTHORED)) authoredInView = true;
  if (isBillboard(sprite)) widestBillboard = max(widestBillboard, load<i32>(sprite, SPRITE_REACH));
  else highestSolidInView = max(highestSolidInView, topOf(draw));
}

/** Clouds are scenery that is higher than everything. `hash` is 0 if none is in view. */
export function noteClouds(hash: u64): void {
  if (hash) highestCaster = MAX_HEIGHT;
  sceneryCasters += hash;
}

export function noteCaster(draw: usize, top: i32, hash: u64): void {
  highestCaster = max(highestCaster, top);
  if (has(draw, IS_CHARACTER)) {
    characterCasters++;
    characterCeiling = max(characterCeiling, min(top << HEIGHT_SHIFT, MAX_HEIGHT));
  } else {
    sceneryCasters += hash;
  }
}

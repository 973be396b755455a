// Translucent pixels wait here, as groups, until the opaque ones are masked and shaded.
// A fragment has a group's layout, with NO_HEIGHT in the lanes that are not part of it. Each draw's form a run.
import { shapeOf } from '../art/sprite';
import { addressOf, BUFFER_BYTES, reserve } from '../base/heap';
import { any, choose, splat } from '../base/lanes';
import { pair } from '../base/math';
import { levelZ, setting } from '../base/settings';
import { sortEntries } from '../base/sort';
import { groundYOf, levelOf, PASS_CARD, passOf, spriteOf, zOf } from '../frame/draw';
import {
  ENTRY_BYTES,
  ENTRY_KEY,
  ENTRY_VALUE,
  FLAT,
  GROUP_BLUE_ALPHA,
  GROUP_BYTES,
  GROUP_HEIGHTS,
  GROUP_RED_GREEN,
  GROUP_X,
  LOD,
  MAX_Z,
  NO_HEIGHT,
} from '../layout';
import { OWNER_INDEX, patchY } from './patch';

export const FRAGMENT_AT = GROUP_X;
export const RUN_OWNER = ENTRY_VALUE; // u16
export const RUN_COUNT = ENTRY_VALUE + 2; // u16
export const RUN_START = ENTRY_VALUE + 4;

const FRAGMENTS = memory.data(BUFFER_BYTES);
const RUNS = memory.data(BUFFER_BYTES);

let fragmentBytes = 0;
export let runCount = 0;

export function clearFragments(): void {
  fragmentBytes = 0;
  runCount = 0;
}

/** Where the next fragment goes, with room for this many. */
export function openRun(groups: i32): usize {
  return reserve(FRAGMENTS, fragmentBytes + (groups + 1) * GROUP_BYTES) + fragmentBytes;
}

/** Writes a fragment and returns where the next goes. Writing even an empty one is cheaper than a wrong branch. */
export function putFragment(fragment: usize, lanes: v128, heights: v128, colors: usize, at: usize): usize {
  v128.store(fragment, choose(lanes, heights, splat(NO_HEIGHT)), GROUP_HEIGHTS);
  v128.store(fragment, v128.load(colors, GROUP_RED_GREEN), GROUP_RED_GREEN);
  v128.store(fragment, v128.load(colors, GROUP_BLUE_ALPHA), GROUP_BLUE_ALPHA);
  store<usize>(fragment, at, FRAGMENT_AT);
  return fragment + i32(any(lanes)) * GROUP_BYTES;
}

/** Runs are blended level by level: first flat things from the lowest up, then the rest from back to front. */
export function closeRun(draw: usize, owner: i32, end: usize): void {
  const bytes = i32(end - addressOf(FRAGMENTS)) - fragmentBytes;
  if (!bytes) return;
  const run = reserve(RUNS, (runCount + 1) * ENTRY_BYTES) + runCount++ * ENTRY_BYTES;
  const card = passOf(draw) >= PASS_CARD;
  const flat = !card && shapeOf(spriteOf(draw)) === FLAT;
  const depth = flat ? zOf(draw) + MAX_Z : groundYOf(draw) - (patchY << setting(LOD)) + 8 * MAX_Z;
  const order = card ? 2 * OWNER_INDEX + 1 - (owner & OWNER_INDEX) : owner & OWNER_INDEX;
  // Inverted, since cards arrive front to back: a crowd then needs no sorting.
  store<u64>(run, ~pair(levelZ(levelOf(draw)) + MAX_Z, (depth << 15) | order), ENTRY_KEY);
  store<u16>(run, owner, RUN_OWNER);
  store<u16>(run, bytes / GROUP_BYTES, RUN_COUNT);
  store<i32>(run, fragmentBytes, RUN_START);
  fragmentBytes += bytes;
}

/** The runs, front to back. */
export function sortedRuns(): usize {
  sortEntries(addressOf(RUNS), runCount);
  return addressOf(RUNS);
}

export function firstFragment(run: usize): usize {
  return addressOf(FRAGMENTS) + load<i32>(run, RUN_START);
}

// Occlusion culling within a patch. Finds which groups of a draw must be drawn: for each strip, a bit for each row.
// Input: a bin entry, and its variant's row masks. Lanes: sixteen rows, each a byte with a bit for each of 8 pixels.
//
// Before anything is drawn, the uprights are visited front to back, and their opaque pixels are set in the coverage
// mask. That rejects hidden groups sixteen rows at a time. In a crowd it rejects most of them, and
// most of the ground. Results are pushed on a stack: a word of row bits for each strip, and then a record.

import { noteSampled } from '../art/posed-variant';
import { prefetchTexels, sampleGroups } from '../art/sample-groups';
import { bend } from '../art/sprite';
import { maskStride } from '../art/variant';
import { WITH_EFFECTS } from '../base/build';
import { BUFFER_BYTES, PREFETCHED, reserve } from '../base/heap';
import { any, splat } from '../base/lanes';
import { setting } from '../base/settings';
import { swayOf } from '../draws/draw';
import {
  BLOCK_SHIFT,
  GROUP_BYTES,
  MAX_SWAY,
  PATCH_HEIGHT,
  PATCH_WIDTH,
  ROW_INFO_BEND,
  ROW_INFO_BYTES,
  VARIANT_GROUPS,
  VARIANT_HEIGHT,
  VARIANT_MASKS,
  VARIANT_ROW_INFO,
  VARIANT_WIDTH,
  WINDOW_X,
  WINDOW_Y,
} from '../layout';
import { drawOf, ENTRY_LEFT, ENTRY_TOP, ENTRY_VARIANT, SWAYING, traitsOf } from '../sorting/bin-entry';
import {
  addCoverage,
  anyCoverage,
  clearCoverage,
  coverageOfRow,
  nonZeroRows,
  showingBits,
  touchRows,
  useCoverage,
} from './coverage';
import { patchAt, patchHeight, patchWidth, patchX, patchY } from './patch';

export const STRIPS_ENTRY = 0;
export const STRIPS_COUNT = 4;
export const STRIPS_COLUMN = 8; // of the first strip, in the patch
export const STRIPS_GROUPS = 12; // the first strip's group for the patch's top row
export const STRIPS_BYTES_APART = 16; // from one strip's groups to the next's, or -1 until they are sampled
export const STRIPS_ROW_INFO = 20; // the variant's row info for the patch's top row
export const STRIPS_MEETS_SOLIDS = 24;
const RECORD_BYTES = 28;
const MOST_BYTES = RECORD_BYTES + ((PATCH_WIDTH / 8 + MAX_SWAY / 4 + 2) << 2);

const SAMPLED_BYTES_APART = (PATCH_HEIGHT + 1) * GROUP_BYTES;
const SAMPLED = WITH_EFFECTS ? memory.data(((MOST_BYTES - RECORD_BYTES) >> 2) * SAMPLED_BYTES_APART, 16) : 0;
const STACK = memory.data(BUFFER_BYTES);

let stackBottom: usize = 0;
let stackTop: usize = 0;
/** The patch's corner, from the window's. */
let patchLeft = 0;
let patchTop = 0;

export function beginStrips(entries: i32): void {
  clearCoverage();
  stackTop = stackBottom = reserve(STACK, entries * MOST_BYTES);
  patchLeft = patchX - (setting(WINDOW_X) << BLOCK_SHIFT);
  patchTop = patchY - (setting(WINDOW_Y) << BLOCK_SHIFT);
}

/** The entry's corner in the patch. */
export function leftOf(entry: usize): i32 {
  return load<i16>(entry, ENTRY_LEFT) - patchLeft;
}

export function topInPatch(entry: usize): i32 {
  return load<i16>(entry, ENTRY_TOP) - patchTop;
}

export function swayOfEntry(entry: usize): i32 {
  return traitsOf(entry) & SWAYING ? swayOf(drawOf(entry)) : 0;
}

export function overlapsPatch(entry: usize): bool {
  const sway = traitsOf(entry) & SWAYING ? MAX_SWAY : 0;
  const width = load<i32>(load<usize>(entry, ENTRY_VARIANT), VARIANT_WIDTH);
  return leftOf(entry) < patchWidth + sway && leftOf(entry) + width > -sway;
}

/**
 * Pushes what shows of an entry, and returns its record, or 0 if nothing does. `covers` adds it to the coverage mask.
 */
export function pushStrips(entry: usize, covers: bool): usize {
  const variant = load<usize>(entry, ENTRY_VARIANT);
  const height = load<i32>(variant, VARIANT_HEIGHT);
  const left = leftOf(entry);
  const top = topInPatch(entry);
  const sway = swayOfEntry(entry);
  const first = max(0, -left - max(sway, 0)) >> 3;
  const count = (min(load<i32>(variant, VARIANT_WIDTH) - 1, patchWidth - 1 - left - min(sway, 0)) >> 3) + 1 - first;
  if (count <= 0 || top >= patchHeight || top + height <= 0) return 0;

  const column = left + (first << 3);
  const masks = variant + VARIANT_MASKS + first * 2 * maskStride(height) - top;
  const record = stackTop + (count << 2);
  if (covers) useCoverage();
  const found =
    anyCoverage && !sway
      ? findUncovered(masks, maskStride(height), column, record, covers)
      : findPresent(masks, maskStride(height), record);
  if (!found) return 0;
  store<usize>(record, entry, STRIPS_ENTRY);
  store<i32>(record, count, STRIPS_COUNT);
  store<i32>(record, column, STRIPS_COLUMN);
  store<usize>(record, load<usize>(variant, VARIANT_GROUPS) + (first * height - top) * GROUP_BYTES, STRIPS_GROUPS);
  store<i32>(record, height * GROUP_BYTES, STRIPS_BYTES_APART);
  if (WITH_EFFECTS && !load<usize>(variant, VARIANT_GROUPS)) store<i32>(record, -1, STRIPS_BYTES_APART);
  store<usize>(record, load<usize>(variant, VARIANT_ROW_INFO) - top * ROW_INFO_BYTES, STRIPS_ROW_INFO);
  stackTop = record + RECORD_BYTES;
  return record;
}

/** The last record pushed, or 0. It stays readable until the next push. */
export function popStrips(): usize {
  if (stackTop === stackBottom) return 0;
  const record = stackTop - RECORD_BYTES;
  stackTop = firstRows(record);
  if (WITH_EFFECTS && load<i32>(record, STRIPS_BYTES_APART) < 0) sampleStrips(record);
  return record;
}

/** A posed sprite's variant may have no groups. Those that show are sampled, and last until the next pop. */
function sampleStrips(record: usize): void {
  const entry = load<usize>(record, STRIPS_ENTRY);
  const variant = load<usize>(entry, ENTRY_VARIANT);
  const top = -topInPatch(entry);
  let strip = (load<i32>(record, STRIPS_COLUMN) - leftOf(entry)) >> 3;
  let target = SAMPLED;
  let count = 0;
  prefetchTexels(variant, strip, load<i32>(record, STRIPS_COUNT), top, patchHeight);
  for (let rows = firstRows(record); rows < record; rows += 4, strip++, target += SAMPLED_BYTES_APART) {
    if (load<i32>(rows)) sampleGroups(variant, strip, top, load<i32>(rows), target);
    count += popcnt(load<i32>(rows));
  }
  store<usize>(record, SAMPLED, STRIPS_GROUPS);
  store<i32>(record, SAMPLED_BYTES_APART, STRIPS_BYTES_APART);
  noteSampled(variant, count);
}

/** The address of the first strip's rows. The others' follow, up to the record. */
export function firstRows(record: usize): usize {
  return record - (load<i32>(record, STRIPS_COUNT) << 2);
}

/** Prefetches the groups that a record lists. */
export function prefetchGroups(record: usize): void {
  let groups = load<usize>(record, STRIPS_GROUPS);
  let sum = 0;
  for (let strip = firstRows(record); strip < record; strip += 4, groups += load<i32>(record, STRIPS_BYTES_APART))
    sum |= inline.always(touchRows(groups, GROUP_BYTES, load<i32>(strip)));
  store<i32>(PREFETCHED, sum);
}

/** Where a group lands in the patch after any sway, or 0 if that is outside it. */
export function placeOf(record: usize, column: i32, row: i32, sway: i32): usize {
  if (!sway) return patchAt(column, row);
  const x = column + bend(sway, load<i16>(load<usize>(record, STRIPS_ROW_INFO) + row * ROW_INFO_BYTES, ROW_INFO_BEND));
  return u32(x + 7) < u32(patchWidth + 7) ? patchAt(x, row) : 0;
}

function findPresent(firstMasks: usize, stride: i32, end: usize): i32 {
  const inPatch = -1 >>> (PATCH_HEIGHT - patchHeight);
  let found = 0;
  for (let rows = stackTop, masks = firstMasks; rows < end; rows += 4, masks += 2 * stride) {
    const present = inline.always(nonZeroRows(v128.load(masks), v128.load(masks, 16))) & inPatch;
    store<i32>(rows, present);
    found |= present;
  }
  return found;
}

/**
 * A strip starts `shift` pixels into one byte of the coverage mask and ends in the next. Multiplying moves it across
 * both.
 */
function findUncovered(firstMasks: usize, stride: i32, column: i32, end: usize, covers: bool): i32 {
  const shift = splat(0x101 << (column & 7));
  let cover = coverageOfRow(0) + (column >> 3) * PATCH_HEIGHT;
  let found = 0;
  for (let rows = stackTop, masks = firstMasks; rows < end; rows += 4, masks += 2 * stride, cover += PATCH_HEIGHT) {
    const upper = inline.always(showingBits(v128.load(masks), shift, cover));
    const lower = inline.always(showingBits(v128.load(masks, 16), shift, cover + 16));
    store<i32>(rows, 0);
    if (!any(v128.or(upper, lower))) continue;
    store<i32>(rows, inline.always(nonZeroRows(upper, lower)));
    found = 1;
    if (!covers) continue;
    inline.always(addCoverage(v128.load(masks + stride), shift, cover));
    inline.always(addCoverage(v128.load(masks + stride, 16), shift, cover + 16));
  }
  return found;
}

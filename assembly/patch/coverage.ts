// The patch's coverage mask, with a bit for each pixel that is hidden or is not being redrawn, and the covers that follow from it.
// Lanes: sixteen rows, each a byte with a bit for each of 8 pixels.
import { WITH_EFFECTS } from '../base/build';
import { lowerBytes, upperBytes } from '../base/colors';
import { PREFETCHED } from '../base/heap';
import { any, choose, splat } from '../base/lanes';
import { clamp, topBit } from '../base/math';
import { setting } from '../base/settings';
import { WHOLE_BLOCK } from '../draws/damage';
import { BLOCK_SHIFT, BLOCK_SIZE, LOD, PATCH_HEIGHT, PATCH_WIDTH } from '../layout';
import { patchWidth, patchY, picking } from './patch';

/** For each eight columns, a byte a row, with one strip to spare at each end. */
const COVERAGE_BYTES = (PATCH_WIDTH / 8 + 2) * PATCH_HEIGHT;
const COVERAGE = memory.data(COVERAGE_BYTES, 16);
const SAVED_COVERAGE = WITH_EFFECTS ? memory.data(COVERAGE_BYTES, 16) : 0;
/** For each eight columns, the covers of its eight sub-blocks: i16 from the patch's top, in the world's pixels. */
const COVERS = WITH_EFFECTS ? memory.data((PATCH_WIDTH / 8) * 16, 16) : 0;
const NO_COVER = -32768;

/** False while the mask is sure to be empty. */
export let anyCoverage = false;

export function clearCoverage(): void {
  const inside = ((patchWidth + 7) >> 3) * PATCH_HEIGHT;
  memory.fill(COVERAGE, 255, inside + 2 * PATCH_HEIGHT);
  memory.fill(COVERAGE + PATCH_HEIGHT, 0, inside);
  for (let strip = 0; WITH_EFFECTS && strip < patchWidth >> 3; strip++)
    v128.store(COVERS + (strip << 4), splat(NO_COVER));
  anyCoverage = false;
}

/** Call this before `addCoverage`. */
export function useCoverage(): void {
  anyCoverage = true;
}

/** Marks the sub-blocks of a block of the patch as covered, apart from the `dirty` ones. */
export function coverClean(blockX: i32, blockY: i32, dirty: i32): void {
  if (dirty === WHOLE_BLOCK) return;
  const cover = COVERAGE + (2 * blockX + 1) * PATCH_HEIGHT + (blockY << BLOCK_SHIFT);
  v128.store(cover, WITH_EFFECTS ? rowsWithout(dirty) : splat(-1));
  v128.store(cover, WITH_EFFECTS ? rowsWithout(dirty >> 4) : splat(-1), PATCH_HEIGHT);
  anyCoverage = true;
}

export function saveCoverage(): void {
  memory.copy(SAVED_COVERAGE, COVERAGE, COVERAGE_BYTES);
}

export function restoreCoverage(): void {
  memory.copy(COVERAGE, SAVED_COVERAGE, COVERAGE_BYTES);
}

/** Sixteen rows of coverage: four rows for each of the low four bits that is clear. */
function rowsWithout(bits: i32): v128 {
  return i32x4.eq(v128.and(i32x4.splat(bits), i32x4(1, 2, 4, 8)), splat(0));
}

/** Call this after adding so many strips from the column `left`. The sub-blocks that they have filled get their cover. */
export function noteCovers(left: i32, strips: i32, groundY: i32): void {
  const right = min(left + (strips << 3), patchWidth);
  const own = splat(clamp<i32>(groundY - (patchY << setting(LOD)), NO_COVER, i16.MAX_VALUE));
  for (let strip = max(left, 0) >> 3; strip << 3 < right; strip++) {
    const cover = coverageOfRow(0) + strip * PATCH_HEIGHT;
    const isFull = i16x8.narrow_i32x4_s(
      i32x4.eq(v128.load(cover), splat(-1)),
      i32x4.eq(v128.load(cover, 16), splat(-1)),
    );
    const held = v128.load(COVERS + (strip << 4));
    v128.store(COVERS + (strip << 4), choose(isFull, i16x8.max_s(held, own), held));
  }
}

/** The covers of the sub-blocks of a block of the patch, from that block's top. */
export function coversOf(blockX: i32, blockY: i32): v128 {
  const left = COVERS + (blockX << 5) + (blockY << 3);
  return i16x8.sub_sat_s(
    v128.load64_lane(left + 16, v128.load64_zero(left), 1),
    splat((blockY * BLOCK_SIZE) << setting(LOD)),
  );
}

export function isAllCovered(): bool {
  let common = splat(-1);
  for (let at = coverageOfRow(0); at < coverageOfRow(0) + (patchWidth >> 3) * PATCH_HEIGHT; at += 16)
    common = v128.and(common, v128.load(at));
  return !any(v128.not(common)) && !picking;
}

/** A bit for each row in which some of the eight pixels from `column` are not covered. */
export function uncoveredRows(column: i32): i32 {
  const cover = coverageOfRow(0) + (column >> 3) * PATCH_HEIGHT;
  return inline.always(nonZeroRows(v128.not(v128.load(cover)), v128.not(v128.load(cover, 16))));
}

/** The byte for the first eight pixels of a row. Each next eight are PATCH_HEIGHT bytes on. */
export function coverageOfRow(row: i32): usize {
  return COVERAGE + PATCH_HEIGHT + row;
}

/** Prefetches what lies under the patch's uncovered pixels in a map of 16-bit texels, from its corner there. */
export function prefetchUncovered(corner: usize, stride: i32): void {
  let sum = 0;
  for (let line = corner & ~63; line < corner + (patchWidth << 1); line += 64) {
    const first = max(i32(line - corner) >> 4, 0);
    const end = min((i32(line - corner) + 79) >> 4, patchWidth >> 3);
    let upper = splat(-1);
    let lower = upper;
    for (
      let cover = coverageOfRow(0) + first * PATCH_HEIGHT;
      cover < coverageOfRow(0) + end * PATCH_HEIGHT;
      cover += PATCH_HEIGHT
    ) {
      upper = v128.and(upper, v128.load(cover));
      lower = v128.and(lower, v128.load(cover, 16));
    }
    sum |= inline.always(touchRows(line, stride, inline.always(nonZeroRows(v128.not(upper), v128.not(lower)))));
  }
  store<i32>(PREFETCHED, sum);
}

/** Loads from each row between the first and the last of those whose bits are set. */
export function touchRows(start: usize, stride: i32, rows: i32): i32 {
  let sum = 0;
  for (let row = topBit(rows & -rows); rows && row <= topBit(rows); row++) sum |= load<i32>(start + row * stride);
  return sum;
}

export function showingBits(bits: v128, shift: v128, cover: usize): v128 {
  const own = v128.andnot(inline.always(shiftedWithin(bits, shift)), v128.load(cover));
  return v128.or(own, v128.andnot(inline.always(shiftedOut(bits, shift)), v128.load(cover, PATCH_HEIGHT)));
}

export function addCoverage(bits: v128, shift: v128, cover: usize): void {
  v128.store(cover, v128.or(v128.load(cover), inline.always(shiftedWithin(bits, shift))));
  v128.store(cover, v128.or(v128.load(cover, PATCH_HEIGHT), inline.always(shiftedOut(bits, shift))), PATCH_HEIGHT);
}

function shiftedWithin(bits: v128, shift: v128): v128 {
  return lowerBytes(i16x8.extmul_low_i8x16_u(bits, shift), i16x8.extmul_high_i8x16_u(bits, shift));
}

function shiftedOut(bits: v128, shift: v128): v128 {
  return upperBytes(i16x8.extmul_low_i8x16_u(bits, shift), i16x8.extmul_high_i8x16_u(bits, shift));
}

export function nonZeroRows(upper: v128, lower: v128): i32 {
  return ~(i8x16.bitmask(i8x16.eq(upper, splat(0))) | (i8x16.bitmask(i8x16.eq(lower, splat(0))) << 16));
}

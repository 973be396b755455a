// Damage tracking for lamps. The ground that the view stands over is divided into cells the size of a block. Each lamp,
// and each shadow that a character casts from one, adds its hash to the cells that it can change. Each draw then marks
// its blocks with the cells that their pixels can stand over.
// Lanes: a cell is four i32 sums. The first two are hashes, and the light cache uses the others.
// Areas are i32 left, top, right and bottom in the world's pixels, inclusive.
import { isBillboard, peakOf } from '../art/sprite';
import { WITH_EFFECTS } from '../base/build';
import { addressOf, BUFFER_BYTES, reserve } from '../base/heap';
import { splat } from '../base/lanes';
import { SETTINGS, setting } from '../base/settings';
import { markBody } from '../draws/body-damage';
import { markRectangle } from '../draws/damage';
import { groundYOf, spriteOf, topOf, xOf, zOf } from '../draws/draw';
import { countDraws, drawAt, isCrowded } from '../draws/draw-list';
import { ALWAYS_COVERED, markUncovered } from '../draws/fine-damage';
import {
  blocksBottom,
  blocksLeft,
  blocksRight,
  blocksTop,
  windowArea,
  windowBlocksX,
  windowBlocksY,
} from '../draws/window';
import {
  BLOCK_SHIFT,
  BLOCK_SIZE,
  DRAW_BODY,
  DRAW_VARIANT,
  LAMP_X,
  LOD,
  WINDOW_COLUMNS,
  WINDOW_X,
  WINDOW_Y,
} from '../layout';
import { groundOf } from './lamp-record';

/** A cell's last lane counts what the light cache leaves out, and from this bit up the lamps that brighten art. */
export const GLARE_SHIFT = 20;
const CELL_BYTES = 16;
/** A difference table while it is marked, and then the sums. It has a spare row and column. */
const CELLS = memory.data(BUFFER_BYTES);
/** For each block of the window: 1 if a lamp may light it, and 2 more if one may brighten it. */
const LIT_BLOCKS = memory.data(BUFFER_BYTES);
/** Bytes before and after those, for groups that hang over the window's sides. */
const PADDING = 16;
/** Its first column and row, and then how many of each it has. */
const TABLE = memory.data(16, 16);
const FLOOR_BLOCKS = memory.data(8, 8);

export let lampsInPatch = false;
export let glareInPatch = false;
/** Whether any lamp is in view. */
export let anyLamp = false;
let cellShift = 0;
let stride = 0;

/** Fits the cells to all that can show in the window. Returns their area. */
export function layOutCells(lowest: i32, highest: i32, billboardReach: i32): v128 {
  cellShift = BLOCK_SHIFT + setting(LOD);
  const margin = billboardReach + (1 << cellShift);
  const area = i32x4.add(windowArea(), i32x4(-margin, lowest - margin, margin, highest + margin));
  const cells = i32x4.shr_s(area, cellShift);
  v128.store(TABLE, cells);
  v128.store(TABLE, i32x4.sub(cells, i64x2.replace_lane(splat(0), 1, load<i64>(TABLE))));
  stride = (load<i32>(TABLE, 8) + 1) * CELL_BYTES;
  return i32x4.add(i32x4.shl(cells, cellShift), i32x4(-1, -1, 1, 1));
}

/** Returns its argument: whether any lamp is in view. */
export function clearCells(isLit: bool): bool {
  anyLamp = isLit;
  if (!isLit) return false;
  const bytes = stride * (load<i32>(TABLE, 12) + 1);
  memory.fill(reserve(CELLS, bytes), 0, bytes);
  const flags = windowBlocksX() * (windowBlocksY() + 1) + 2 * PADDING;
  memory.fill(reserve(LIT_BLOCKS, flags), 0, flags);
  return true;
}

/** Adds a value to the cells that an area touches, with a pixel to spare. */
export function markCells(area: v128, value: v128): void {
  const corners = inTable(i32x4.add(i32x4.shr_s(i32x4.add(area, i32x4(-1, -1, 1, 1)), cellShift), i32x4(0, 0, 1, 1)));
  const left = i32x4.extract_lane(corners, 0) * CELL_BYTES;
  const right = i32x4.extract_lane(corners, 2) * CELL_BYTES;
  const top = addressOf(CELLS) + i32x4.extract_lane(corners, 1) * stride;
  const bottom = addressOf(CELLS) + i32x4.extract_lane(corners, 3) * stride;
  if (left >= right || top >= bottom) return;
  add(top + left, value);
  add(top + right, i32x4.neg(value));
  add(bottom + left, i32x4.neg(value));
  add(bottom + right, value);
}

/** The same for a lamp's disc, which four rectangles cover. */
export function markDisc(lamp: usize, value: v128): void {
  const centre = v128.load64_splat(lamp, LAMP_X);
  const area = f32x4.convert_i32x4_s(i32x4.sub(groundOf(lamp), centre));
  for (let part: f32 = 0; part < 1; part += 0.25) {
    const shares = f32x4.sqrt(f32x4(1 - part, part + 0.25, 1 - part, part + 0.25));
    markCells(i32x4.add(i32x4.trunc_sat_f32x4_s(f32x4.mul(area, shares)), centre), value);
  }
}

export function cellSize(): i32 {
  return 1 << cellShift;
}

/** Sums the cells, and marks the level ground and every draw that is not part of it. */
export function markLitBlocks(): void {
  for (let row = addressOf(CELLS); row < addressOf(CELLS) + load<i32>(TABLE, 12) * stride; row += stride) {
    let sum = splat(0);
    for (let cell = row; cell < row + stride; cell += CELL_BYTES) {
      add(cell + stride, v128.load(cell));
      sum = i32x4.add(sum, v128.load(cell));
      v128.store(cell, sum);
    }
  }
  store<i32>(FLOOR_BLOCKS, load<i32>(SETTINGS, WINDOW_COLUMNS) | (load<i32>(SETTINGS, WINDOW_COLUMNS + 4) << 16), 4);
  markStanding(FLOOR_BLOCKS, 0, 0);
  for (let index = 0; index < countDraws(); index++) {
    const draw = drawAt(index);
    if (!load<usize>(draw, DRAW_VARIANT)) continue;
    const body = draw + DRAW_BODY;
    if (isBillboard(spriteOf(draw))) {
      const cell = cellUnder(xOf(draw), groundYOf(draw));
      if (isRestless(cell)) markBody(draw, i64x2.extract_lane(cell, 0));
      markLit(blocksLeft(body), blocksTop(body), blocksRight(body), blocksBottom(body), cell);
    } else if (zOf(draw) | peakOf(spriteOf(draw))) markStanding(body, zOf(draw), topOf(draw) + wallOffset());
  }
}

/** A wall is lit as if it stood this far in front of its place, px, so that it is not in its own shadow. */
export function wallOffset(): i32 {
  return 1 + (1 << setting(LOD));
}

/** The cell at a point of the ground. Its first half is 0 if no lamp reaches it. */
export function cellUnder(x: i32, y: i32): v128 {
  const cell = inline.always(inTable(i32x4.shr_s(i32x4.replace_lane(i32x4.splat(x), 1, y), cellShift)));
  return v128.load(addressOf(CELLS) + i32x4.extract_lane(cell, 1) * stride + i32x4.extract_lane(cell, 0) * CELL_BYTES);
}

/** For the patch of so many blocks across that starts at a block of the window. */
export function findLampsInPatch(blockX: i32, blockY: i32, count: i32): void {
  let flags = 0;
  for (let index = 0; index < 2 * count && anyLamp; index++)
    flags |= load<u8>(flagsAt(blockX + (index >> 1), blockY + (index & 1)));
  lampsInPatch = flags !== 0;
  if (WITH_EFFECTS) glareInPatch = flags > 1;
}

/** Whether a lamp may light the group that starts at a pixel of the picture. */
export function mayBeLit(x: i32, y: i32): bool {
  const flags = flagsAt((x >> BLOCK_SHIFT) - setting(WINDOW_X), (y >> BLOCK_SHIFT) - setting(WINDOW_Y));
  return (x & 7 ? i32(load<u16>(flags)) : i32(load<u8>(flags))) !== 0;
}

function flagsAt(blockX: i32, blockY: i32): usize {
  return addressOf(LIT_BLOCKS) + PADDING + blockY * windowBlocksX() + blockX;
}

/** Marks blocks whose pixels are between two heights, px. */
function markStanding(blocks: usize, lowest: i32, highest: i32): void {
  const lastPixel = (BLOCK_SIZE - 1) << setting(LOD);
  for (let y = blocksTop(blocks); y < blocksBottom(blocks); y++) {
    const row = setting(WINDOW_Y) + y;
    for (let x = blocksLeft(blocks); x < blocksRight(blocks); x++) {
      let sum = splat(0);
      for (let down = lowest >> cellShift; down <= (highest + lastPixel) >> cellShift; down++) {
        sum = i32x4.add(sum, cellUnder((setting(WINDOW_X) + x) << cellShift, (row + down) << cellShift));
      }
      if (isRestless(sum)) markUncovered(y, x, x + 1, ALWAYS_COVERED, i64x2.extract_lane(sum, 0));
      markLit(x, y, x + 1, y + 1, sum);
    }
  }
}

/** Whether a cell's light keeps changing, so that it is worth marking by sub-blocks. */
function isRestless(cell: v128): bool {
  return WITH_EFFECTS && !isCrowded && i32x4.extract_lane(cell, 3) !== 0;
}

function markLit(left: i32, top: i32, right: i32, bottom: i32, cell: v128): void {
  if (!i64x2.extract_lane(cell, 0)) return;
  if (!isRestless(cell)) markRectangle(left, top, right, bottom, i64x2.extract_lane(cell, 0));
  const flags = WITH_EFFECTS && i32x4.extract_lane(cell, 3) >>> GLARE_SHIFT ? 3 : 1;
  for (let y = top; y < bottom; y++) {
    for (let at = flagsAt(left, y); at < flagsAt(right, y); at++)
      store<u8>(at, WITH_EFFECTS ? load<u8>(at) | flags : 1);
  }
}

/** Two pairs of a column and a row, counted from the table's corner. Those outside it are taken to be on its edge. */
function inTable(cells: v128): v128 {
  return i32x4.min_s(i32x4.max_s(i32x4.sub(cells, v128.load64_splat(TABLE)), splat(0)), v128.load64_splat(TABLE, 8));
}

function add(cell: usize, value: v128): void {
  v128.store(cell, i32x4.add(v128.load(cell), value));
}

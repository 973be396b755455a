// A frame, top to bottom. TypeScript calls `cullChunksInView`, refreshes the chunks that it lists, and calls the rest
// in order. They are separate so that each can be timed, and each band put on the canvas while it is in the cache.
import { mix, mixBytes, pair } from '../base/math';
import { SETTINGS, setSetting, setting } from '../base/settings';
import { clearMarks, findDirtyCells, isDirty } from '../draws/damage';
import { authoredInView, clearDraws, countDraws, lowestInView } from '../draws/draw-list';
import { ITEM_BYTES } from '../draws/item';
import { cullChunks } from '../draws/survey';
import { blockColumn, blockOf, windowColumns } from '../draws/view';
import { BLOCK_SHIFT, DRAW_COUNT, LEVELS, LOOK, PATCH_HEIGHT, WINDOW_X, WINDOW_Y } from '../layout';
import { castShadows, chooseMaps } from '../light/cast';
import { fillFogGrid, fogIsOn, markFog } from '../light/fog';
import {
  buildHorizons,
  findLamps,
  findLampsInPatch,
  litBottom,
  litLeft,
  litRight,
  litTop,
  markLamps,
} from '../light/lamps';
import { beginShading } from '../light/shade';
import { composePatch } from '../mask/compose';
import { clearOpenings } from '../mask/openings';
import { forgetVerdicts } from '../mask/verdict';
import { beginPatch } from '../patch/patch';
import { beginStrips, coverCell } from '../patch/strips';
import { flushDirtyInstances } from '../world/rows';
import { binEnd, binStart, fillBins } from './bins';
import { gather } from './gather';
import { beginPlacing } from './place';
import { resolveCells } from './resolve';

export function cullChunksInView(): i32 {
  flushDirtyInstances();
  findLamps();
  return cullChunks(litLeft, litTop, litRight, litBottom);
}

/** Gathers the draws and returns how many cells they change. */
export function buildDrawList(): i32 {
  clearDraws();
  clearMarks();
  clearOpenings();
  forgetVerdicts();
  beginPlacing();
  if (fogIsOn()) fillFogGrid();
  gather(false);
  markLamps();
  if (fogIsOn()) markFog();
  setSetting(DRAW_COUNT, countDraws());
  const look = mixBytes(mix(0, pair(lowestInView, i32(authoredInView))), SETTINGS + LOOK, LEVELS - LOOK);
  return findDirtyCells(look);
}

export function binDraws(): void {
  fillBins();
}

export function renderShadowMaps(): void {
  castShadows();
  buildHorizons();
  beginShading();
}

/** Draws the dirty cells of this row of cells and the next: into the picture, or into the spare band below it. */
export function drawBand(row: i32, spare: bool): void {
  for (let column = 0; column < windowColumns(); column++) {
    const first = column;
    while (
      column < windowColumns() &&
      blockColumn(column) === blockColumn(first) &&
      (isDirty(column, row) || isDirty(column, row + 1))
    )
      column++;
    if (column > first) drawPatch(first, column--, row, spare);
  }
}

/** Draws these columns of two rows of cells. */
function drawPatch(first: i32, end: i32, row: i32, spare: bool): void {
  const block = blockOf(first, row);
  const x = (setting(WINDOW_X) + first) << BLOCK_SHIFT;
  beginPatch(x, (setting(WINDOW_Y) + row) << BLOCK_SHIFT, (end - first) << BLOCK_SHIFT, PATCH_HEIGHT);
  beginStrips(i32(binEnd(block) - binStart(block)) / ITEM_BYTES);
  for (let cell = 0; cell < 2 * (end - first); cell++) {
    if (!isDirty(first + (cell >> 1), row + (cell & 1))) coverCell(cell >> 1, cell & 1);
  }
  chooseMaps(block);
  findLampsInPatch();
  composePatch(binStart(block), binEnd(block));
  resolveCells(first, end, row, 0, spare);
  resolveCells(first, end, row + 1, 1, spare);
}

// A frame, top to bottom. TypeScript calls `surveyWindow`, refreshes the chunks that it lists, and calls the rest
// in order. They are separate only so that each can be timed.
import { mixBytes, pair } from '../base/math';
import { SETTINGS, setSetting, setting } from '../base/settings';
import { CELL_SHIFT, CELL_SIZE, DRAW_COUNT, LEVELS, LOOK, WINDOW_X, WINDOW_Y } from '../layout';
import { fogIsOn, markFog } from '../light/fog';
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
import { castShadows } from '../light/shadow-map';
import { composePatch } from '../mask/compose';
import { clearOpenings } from '../mask/openings';
import { beginPatch } from '../mask/patch';
import { forgetVerdicts } from '../mask/verdict';
import { settle } from '../world/rows';
import { binEnd, binStart, blockOf, fillBins } from './bins';
import { clearMarks, findDirtyCells, isDirty } from './damage';
import { authoredInView, clearDraws, countDraws, lowestInView } from './draw-list';
import { gather } from './gather';
import { beginPlacing } from './place';
import { resolvePatch } from './resolve';
import { survey } from './survey';
import { windowColumns, windowRows } from './view';

export function surveyWindow(): i32 {
  settle();
  findLamps();
  return survey(litLeft, litTop, litRight, litBottom);
}

/** Gathers the draws and returns how many cells they change. */
export function cullFrame(): i32 {
  clearDraws();
  clearMarks();
  clearOpenings();
  forgetVerdicts();
  beginPlacing();
  gather(false);
  markLamps();
  if (fogIsOn()) markFog();
  setSetting(DRAW_COUNT, countDraws());
  const look = mixBytes(pair(lowestInView, i32(authoredInView)), SETTINGS + LOOK, LEVELS - LOOK);
  return findDirtyCells(look);
}

export function sortFrame(): void {
  fillBins();
}

export function castFrame(): void {
  castShadows();
  buildHorizons();
}

export function drawFrame(): void {
  beginShading();
  for (let row = 0; row < windowRows(); row++) {
    for (let column = 0; column < windowColumns(); column++) {
      if (!isDirty(column, row)) continue;
      const first = column;
      while (column + 1 < windowColumns() && blockOf(column + 1) === blockOf(first) && isDirty(column + 1, row))
        column++;
      drawPatch(first, column + 1, row);
    }
  }
}

function drawPatch(first: i32, end: i32, row: i32): void {
  const x = (setting(WINDOW_X) + first) << CELL_SHIFT;
  beginPatch(x, (setting(WINDOW_Y) + row) << CELL_SHIFT, (end - first) << CELL_SHIFT, CELL_SIZE);
  findLampsInPatch();
  composePatch(binStart(first, row), binEnd(first, row));
  resolvePatch();
}

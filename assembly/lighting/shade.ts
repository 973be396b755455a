// Shading: applies the sun, lamps and fog to a patch's solids, and computes them for its billboards.
// Input: the patch's colours, heights and owners. Lanes: eight pixels of a row, as i16 heights and two vectors of RGBA.
import { isBillboard } from '../art/sprite';
import { WITH_EFFECTS } from '../base/build';
import { alphasOf, multiplyBytes, zipHigh, zipLow } from '../base/colors';
import { any, choose, isCovered, isOdd, joinBytes, laneIndices, lastLane, splat } from '../base/lanes';
import { topBit, withoutTopBit } from '../base/math';
import { setting } from '../base/settings';
import { levelOf, spriteOf, zOf } from '../draws/draw';
import { lowestInView } from '../draws/draw-list';
import {
  BLOCK_SIZE,
  DEBUG_VIEW,
  DRAW_FOG,
  HEIGHT_SHIFT,
  LOD,
  MAX_HEIGHT,
  PATCH_HEIGHT,
  PATCH_WIDTH,
  ROW_INFO_BYTES,
  ROW_INFO_HEIGHT,
  SOFTNESS,
  VARIANT_HEIGHT,
  VIEW_HEIGHTS,
  VIEW_PICTURE,
} from '../layout';
import { prefetchUncovered, uncoveredRows } from '../patch/coverage';
import {
  colorsAt,
  OWNER_NEEDS_POSITION,
  OWNER_SHADES_ITSELF,
  ownerDraw,
  PLANE_SOLID_HEIGHT,
  PLANE_SOLID_OWNER,
  patchAt,
  patchColumn,
  patchHeight,
  patchRow,
  patchWidth,
  patchX,
  patchY,
} from '../patch/patch';
import { topInPatch } from '../patch/strips';
import { characterMap, firstMap, sceneryMap, toSecondMap } from '../shearing/cast';
import { highestShaded, mapStride, rayOf, rayTable, texelOffset } from '../shearing/shadow-map';
import { drawOf, ENTRY_VARIANT } from '../sorting/bin-entry';
import { lightByLanes, lightByTable, onceOf, twiceOf } from './apply-light';
import { evenFogOver, fogIsOn, fogOver, WALL_OFFSET } from './fog';
import { glareInPatch } from './lamp-damage';
import { addGlareTo } from './lamp-glare';
import { findBillboardLight, findLampLight, findLevelLight, LAMPLIGHT, toFactors } from './lamp-light';
import { suitsStrip, sumStrip, sumsOfRow } from './lamp-strip';
import { lampsInPatch } from './lamps';
import {
  fillLightTables,
  findDaylight,
  LIGHT_TABLE_BYTES,
  LIGHT_TABLE_HAZE,
  SUN_TABLE,
  tableInFog,
  tinted,
} from './light-table';
import { beginSunShade, findSoftShade, hardShade, sampleShadowMaps, stepsOfShade, underDecks } from './sun-shade';

const OWNERS_OF_GROUP = memory.data(16, 16);
const EIGHTHS = memory.data(32, 16);
const ROW_HEIGHTS = memory.data(16, 16);
/** A light table for each row of a billboard under lamps. */
const LIGHT_TABLES = memory.data(PATCH_HEIGHT * LIGHT_TABLE_BYTES, 16);
const STRIP_STEPS = WITH_EFFECTS ? memory.data(PATCH_HEIGHT << 4, 16) : 0;
/** The groups that `shadeLevelGroups` defers to `shadeGroup`. */
const DEFERRED = memory.data((PATCH_WIDTH >> 3) * PATCH_HEIGHT * 4, 4);

/** Whether this patch needs shading at all. */
export let shading = false;
/** Whether sunlit pixels are left unchanged: there is no tint, lamp or fog. */
let sunAlone = false;
/** How much fog covers all its ground, or -1 if that is uneven. */
let evenFog = 0;

export function beginShading(): void {
  findDaylight();
  beginSunShade();
}

/** Whether a group of one height can be shaded with one shadow map sample and a light table. */
export function shadesByRows(): bool {
  if (WITH_EFFECTS && glareInPatch) return false;
  return !setting(DEBUG_VIEW) && (!firstMap || (!setting(SOFTNESS) && highestShaded === MAX_HEIGHT));
}

/**
 * Shades the floor and the solids, which are at most `highest` px. Where there is neither, the patch stays transparent.
 */
export function shadeSolids(anySolid: bool, highest: i32): void {
  const lod = setting(LOD);
  const bottom = ((patchY + patchHeight) << lod) + max(0, highest) + WALL_OFFSET;
  evenFog = fogIsOn()
    ? evenFogOver((patchX << lod) - 1, (patchY << lod) + lowestInView - 1, (patchX + patchWidth) << lod, bottom)
    : 0;
  sunAlone = !tinted && !lampsInPatch && !fogIsOn() && setting(DEBUG_VIEW) === VIEW_PICTURE;
  shading = firstMap !== 0 || !sunAlone;
  if (!shading) return;
  const byRows = shadesByRows() && evenFog >= 0;
  const table = tableInFog(max(evenFog, 0));
  const isDimmed = evenFog !== 0 || tinted;
  const shadowed = firstMap !== 0;
  const ground = texelOffset(patchX, patchY);
  if (WITH_EFFECTS && sceneryMap) prefetchUncovered(sceneryMap + ground, mapStride);
  if (WITH_EFFECTS && characterMap) prefetchUncovered(characterMap + ground, mapStride);
  // Daylight alone gets a copy of the loop with nothing else in it.
  const isBare = (WITH_EFFECTS || !anySolid) && byRows && !evenFog && !lampsInPatch;
  let end: usize;
  if (isBare)
    end = inline.always(shadeLevelGroups(WITH_EFFECTS && anySolid, false, shadowed, false, isDimmed, SUN_TABLE, 0));
  else {
    const haze = load<i32>(table, LIGHT_TABLE_HAZE);
    end = inline.always(shadeLevelGroups(anySolid, !byRows, shadowed, lampsInPatch !== 0, isDimmed, table, haze));
  }
  for (let slot = DEFERRED; slot < end; slot += 4) {
    const at = load<usize>(slot);
    const covered = anySolid ? isCovered(v128.load(at, PLANE_SOLID_HEIGHT)) : splat(0);
    const owners = v128.and(covered, v128.load(at, PLANE_SOLID_OWNER));
    const heights = v128.and(covered, v128.load(at, PLANE_SOLID_HEIGHT));
    if (WITH_EFFECTS && isBare && !fogIsOn()) {
      const steps = sampleShadowMaps(heights, owners, patchX + patchColumn(at), patchY + patchRow(at));
      if (isDimmed || any(steps)) inline.always(lightByTable(colorsAt(at), SUN_TABLE, steps, 0));
    } else shadeGroup(heights, owners, at, colorsAt(at));
  }
}

/**
 * The fast path: shades the groups of one height that do not depend on their owners. `table` is the light where no
 * lamp reaches, and `isDimmed` says that it changes sunlit pixels too. Lists the rest in DEFERRED, and returns the
 * end of that list.
 */
function shadeLevelGroups(
  anySolid: bool,
  deferAll: bool,
  shadowed: bool,
  lamps: bool,
  isDimmed: bool,
  table: usize,
  haze: i32,
): usize {
  const rays = rayTable();
  const characters = toSecondMap();
  const decks = underDecks;
  const stride = mapStride;
  const hints = splat((shadowed || lamps ? OWNER_SHADES_ITSELF : 0) | (lamps || fogIsOn() ? OWNER_NEEDS_POSITION : 0));
  let left = DEFERRED;
  // Strip by strip: a group is more like the one below it than the one beside it, so fewer branches are mispredicted.
  for (let column = 0; column < patchWidth; column += 8) {
    const under = firstMap + texelOffset(patchX + column, patchY);
    const byStrip = WITH_EFFECTS && lamps && suitsStrip(patchX + column, patchY);
    let stripRows = 0;
    let stripHeight = 0;
    for (let rows = inline.always(uncoveredRows(column)); rows; rows = withoutTopBit(rows)) {
      const row = topBit(rows);
      const at = patchAt(column, row);
      let steps = splat(0);
      let height = 0;
      let defer = deferAll;
      if (anySolid && !deferAll) {
        const stored = v128.load(at, PLANE_SOLID_HEIGHT);
        const heights = shadowed || lamps ? v128.and(isCovered(stored), stored) : splat(0);
        const hinted = v128.and(isCovered(stored), v128.and(v128.load(at, PLANE_SOLID_OWNER), hints));
        height = i16x8.extract_lane_s(heights, 0);
        defer = any(v128.or(v128.xor(heights, splat(height)), hinted));
      }
      if (defer) {
        store<usize>(left, at);
        left += 4;
        continue;
      }
      if (shadowed)
        steps = inline.always(stepsOfShade(under + row * stride, rayOf(rays, height), characters, height < decks));
      if (byStrip && (!stripRows || height === stripHeight)) {
        v128.store(STRIP_STEPS + (row << 4), steps);
        stripRows |= 1 << row;
        stripHeight = height;
        continue;
      }
      if (lamps && findLevelLight(patchX + column, patchY + row, height)) {
        lightByLanes(colorsAt(at), onceOf(steps), twiceOf(steps), LAMPLIGHT, splat(evenFog));
        continue;
      }
      if (!isDimmed) if (!any(steps)) continue;
      inline.always(lightByTable(colorsAt(at), table, steps, haze));
    }
    if (byStrip && stripRows) lightStrip(column, stripRows, stripHeight, table, haze);
  }
  return left;
}

/** Lights some rows of a strip that have one height, and whose steps of shade are in STRIP_STEPS. */
function lightStrip(column: i32, stripRows: i32, height: i32, table: usize, haze: i32): void {
  const lit = sumStrip(patchX + column, patchY, height >> HEIGHT_SHIFT, stripRows);
  for (let rows = stripRows; rows; rows = withoutTopBit(rows)) {
    const row = topBit(rows);
    const colors = colorsAt(patchAt(column, row));
    const steps = v128.load(STRIP_STEPS + (row << 4));
    if ((lit >>> row) & 1 && inline.always(toFactors(sumsOfRow(row))))
      lightByLanes(colors, onceOf(steps), twiceOf(steps), LAMPLIGHT, splat(evenFog));
    else inline.always(lightByTable(colors, table, steps, haze));
  }
}

/**
 * The light tables for a plain billboard, or 0 in plain sunlight. It is lit as a vertical line at its anchor, so under
 * lamps there is a table for each row of the patch, and otherwise one.
 */
export function lightTablesOfBillboard(entry: usize, rowInfo: usize): usize {
  const fog = fogIsOn() ? i32(load<u8>(drawOf(entry), DRAW_FOG)) : 0;
  if (!lampsInPatch) return fog || tinted ? tableInFog(fog) : 0;
  const draw = drawOf(entry);
  const first = max(0, topInPatch(entry));
  const end = min(patchHeight, topInPatch(entry) + load<i32>(load<usize>(entry, ENTRY_VARIANT), VARIANT_HEIGHT));
  const unlit = v128.load(tableInFog(fog));
  for (let row = first; row < end; row += 8) {
    for (let lane = 0; lane < 8; lane++) {
      const height = load<i16>(rowInfo + min(row + lane, end - 1) * ROW_INFO_BYTES, ROW_INFO_HEIGHT);
      store<i16>(ROW_HEIGHTS + (lane << 1), height);
    }
    const isLit = findBillboardLight(draw, i16x8.add_sat_s(v128.load(ROW_HEIGHTS), splat(zOf(draw) << HEIGHT_SHIFT)));
    const tables = LIGHT_TABLES + row * LIGHT_TABLE_BYTES;
    if (isLit || !WITH_EFFECTS) fillLightTables(tables, min(8, end - row), isLit ? LAMPLIGHT : 0, fog);
    else for (let lane = min(8, end - row) - 1; lane >= 0; lane--) v128.store(tables + lane * LIGHT_TABLE_BYTES, unlit);
  }
  store<i32>(LIGHT_TABLES, load<i32>(tableInFog(fog), LIGHT_TABLE_HAZE), LIGHT_TABLE_HAZE);
  return LIGHT_TABLES;
}

/** Shades, in place, the colours of any group that belongs at this place in the patch. */
export function shadeGroup(stored: v128, owners: v128, at: usize, colors: usize): void {
  const x = patchX + patchColumn(at);
  const y = patchY + patchRow(at);
  const heights = i16x8.max_s(stored, splat(lowestInView << HEIGHT_SHIFT));
  const isSoft = setting(SOFTNESS) !== 0 && firstMap !== 0;
  const steps = firstMap && !isSoft ? inline.always(hardShade(heights, owners, x, y)) : splat(0);
  let once = onceOf(steps);
  let twice = twiceOf(steps);
  if (isSoft) {
    findSoftShade(heights, owners, x, y, EIGHTHS);
    once = v128.load(EIGHTHS);
    twice = v128.load(EIGHTHS, 16);
  }
  if (sunAlone && !any(once)) return;
  const isLampLit = lampsInPatch && findLampLight(heights, owners, x, y, colors !== colorsAt(at));
  const fog = fogIsOn() ? inline.always(fogByPlace(heights, owners, x, y)) : splat(0);
  if (setting(DEBUG_VIEW) && paintDebugView(heights, colors)) return;
  if (WITH_EFFECTS && glareInPatch && isLampLit) addGlareTo(colors);
  if (isSoft || isLampLit || any(fog)) lightByLanes(colors, once, twice, isLampLit ? LAMPLIGHT : 0, fog);
  else lightByTable(colors, SUN_TABLE, steps, 0);
}

/** The fog where each pixel stands. A billboard has that of its anchor. */
function fogByPlace(heights: v128, owners: v128, x: i32, y: i32): v128 {
  const lod = setting(LOD);
  const originX = (x & -BLOCK_SIZE) << lod;
  const originY = y << lod;
  const groundX = i16x8.shl(i16x8.add(laneIndices(), splat(x & (BLOCK_SIZE - 1))), lod);
  const groundY = i16x8.add(i16x8.shr_s(heights, HEIGHT_SHIFT), v128.and(isOdd(heights), splat(WALL_OFFSET)));
  let levels = splat(0);
  let billboards = splat(0);
  let fog = splat(0);
  let rest = i16x8.shr_s(i16x8.shl(owners, 1), 15);
  while (any(rest)) {
    v128.store(OWNERS_OF_GROUP, owners);
    const owner = load<u16>(OWNERS_OF_GROUP + (lastLane(rest) << 1));
    const draw = ownerDraw(owner);
    const same = v128.and(rest, i16x8.eq(owners, splat(owner)));
    if (isBillboard(spriteOf(draw))) {
      fog = choose(same, splat(load<u8>(draw, DRAW_FOG)), fog);
      billboards = v128.or(billboards, same);
    } else {
      levels = choose(same, splat(levelOf(draw)), levels);
    }
    rest = v128.andnot(rest, same);
  }
  if (!any(v128.not(billboards))) return fog;
  return choose(
    billboards,
    fog,
    evenFog >= 0 && !any(levels) ? splat(evenFog) : fogOver(groundX, groundY, levels, originX, originY),
  );
}

/**
 * Fades everything to a pale grey, so that its light stands out, or paints it by its height, banded each 16 px. Returns
 * whether to skip lighting.
 */
function paintDebugView(heights: v128, colors: usize): bool {
  const byHeight = setting(DEBUG_VIEW) === VIEW_HEIGHTS;
  const z = i16x8.shr_s(heights, HEIGHT_SHIFT);
  const grey = i16x8.min_s(i16x8.max_s(i16x8.add(z, splat(48)), splat(0)), splat(239));
  const redGreen = byHeight ? joinBytes(grey, i16x8.add(grey, v128.and(z, splat(16)))) : splat(0xb0b0);
  const blueAlpha = byHeight ? i16x8.add(i16x8.shr_s(grey, 1), splat(0xff30)) : splat(0xffb0);
  paintOver(colors, zipLow(redGreen, blueAlpha), byHeight ? 0 : 48);
  paintOver(colors + 16, zipHigh(redGreen, blueAlpha), byHeight ? 0 : 48);
  return byHeight;
}

/** Recolours four pixels, and adds `kept` parts in 255 of their own colours. */
function paintOver(address: usize, paint: v128, kept: i32): void {
  const pixels = v128.load(address);
  const own = multiplyBytes(pixels, i32x4.splat(kept * 0x010101));
  v128.store(address, i8x16.add(multiplyBytes(paint, alphasOf(pixels)), own));
}

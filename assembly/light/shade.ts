// Multiplies pixels by their light: the day's tint, the sun's shadows and the lamps. Fog goes over that.
import { isCard } from '../art/sprite';
import { alphasAt, darken, highPixels, keep, lowPixels, zipHigh, zipLow } from '../base/colors';
import { any, choose, isCovered, isOdd, joinBytes, laneIndices, lastLane, ONE, splat, toFactors } from '../base/lanes';
import { setting } from '../base/settings';
import { groundYOf, levelOf, spriteOf, xOf } from '../frame/draw';
import { lowestInView } from '../frame/draw-list';
import {
  CELL_SIZE,
  DEBUG_VIEW,
  FOG_COLOR,
  HEIGHT_SHIFT,
  LOD,
  MAX_HEIGHT,
  PATCH_HEIGHT,
  PATCH_WIDTH,
  SOFTNESS,
  VIEW_HEIGHTS,
  VIEW_PICTURE,
} from '../layout';
import {
  colorsAt,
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
} from '../mask/patch';
import { coverOfRow } from '../mask/strips';
import { firstMap, toSecondMap } from './cast';
import { fogIsOn, fogOver } from './fog';
import { addLampLight, LIGHT, lampsInPatch } from './lamps';
import { highestShaded, rayOf, rayTable, texelOffset } from './shadow-map';
import { beginSunShade, stepsOfShade, sunlight, underDecks } from './sun-shade';
import { darknessOf, findTones, tinted } from './tones';

/** Lamps look at a wall from this far in front of it, px, so that one behind it cannot shine through. */
const WALL_SETOFF = 2;
const OWNERS_OF_GROUP = memory.data(16, 16);
/** The groups that `shadeLevelGroups` leaves. */
const LEFT_OVER = memory.data((PATCH_WIDTH >> 3) * PATCH_HEIGHT * 4, 4);

/** Whether this patch needs shading at all. */
export let shading = false;
/** Whether its light depends on where each pixel stands. */
let byPlace = false;

export function beginShading(): void {
  findTones();
  beginSunShade();
}

/** Whether light follows from the shadow map alone, so that a group of one height needs a single look at it. */
export function shadesByRows(): bool {
  return !byPlace && (!firstMap || (!setting(SOFTNESS) && highestShaded === MAX_HEIGHT));
}

/** Shades the floor and the solids. Where there is neither, the patch is transparent and stays so. */
export function shadeSolids(anySolid: bool): void {
  byPlace = lampsInPatch > 0 || fogIsOn() || setting(DEBUG_VIEW) !== VIEW_PICTURE;
  shading = firstMap !== 0 || tinted || byPlace;
  if (!shading) return;
  // Bare ground gets a copy of the loop with nothing else in it.
  const bare = !anySolid && !tinted && shadesByRows();
  const end = bare
    ? inline.always(shadeLevelGroups(false, false, true, false))
    : inline.always(shadeLevelGroups(anySolid, !shadesByRows(), firstMap !== 0 && shadesByRows(), tinted));
  for (let item = LEFT_OVER; item < end; item += 4) {
    const at = load<usize>(item);
    const covered = anySolid ? isCovered(v128.load(at, PLANE_SOLID_HEIGHT)) : splat(0);
    const owners = v128.and(covered, v128.load(at, PLANE_SOLID_OWNER));
    shadeGroup(v128.and(covered, v128.load(at, PLANE_SOLID_HEIGHT)), owners, at, colorsAt(at));
  }
}

/** Shades the groups that are level and cannot shade themselves, calling nothing, and lists the rest. */
function shadeLevelGroups(anySolid: bool, leaveAll: bool, shadowed: bool, always: bool): usize {
  const rays = rayTable();
  const characters = toSecondMap();
  const decks = underDecks;
  let left = LEFT_OVER;
  // Row by row, so that the maps are read in the order that memory is quickest to give them.
  for (let row = 0; row < patchHeight; row++) {
    const end = patchAt(patchWidth, row);
    const toTexel = firstMap + texelOffset(patchX, patchY + row) - patchAt(0, row);
    for (let at = patchAt(0, row), cover = coverOfRow(row); at < end; at += 16, cover += PATCH_HEIGHT) {
      if (load<u8>(cover) === 255) continue;
      let steps = splat(0);
      let height = 0;
      let leave = leaveAll;
      if (anySolid) {
        const stored = v128.load(at, PLANE_SOLID_HEIGHT);
        const heights = v128.and(isCovered(stored), stored);
        const hinted = v128.and(isCovered(stored), i16x8.shr_s(v128.load(at, PLANE_SOLID_OWNER), 15));
        height = i16x8.extract_lane_s(heights, 0);
        if (shadowed) leave = any(v128.or(v128.xor(heights, splat(height)), hinted));
      }
      if (leave) {
        store<usize>(left, at);
        left += 4;
        continue;
      }
      if (shadowed) steps = inline.always(stepsOfShade(at + toTexel, rayOf(rays, height), characters, height < decks));
      if (!always) if (!any(steps)) continue;
      const colors = colorsAt(at);
      v128.store(colors, inline.always(darken(v128.load(colors), inline.always(darknessOf(lowPixels(steps))))));
      v128.store(
        colors,
        inline.always(darken(v128.load(colors, 16), inline.always(darknessOf(highPixels(steps))))),
        16,
      );
    }
  }
  return left;
}

/** Shades, in place, the colours of a group that belongs at this place in the patch. */
export function shadeGroup(heights: v128, owners: v128, at: usize, colors: usize): void {
  const x = patchX + patchColumn(at);
  const y = patchY + patchRow(at);
  const inView = i16x8.max_s(heights, splat(lowestInView << HEIGHT_SHIFT));
  sunlight(inView, owners, x, y, LIGHT);
  const fog = byPlace ? lightByPlace(inView, owners, x, y) : splat(0);
  if (setting(DEBUG_VIEW)) showDebugView(inView, colors);
  const redGreen = joinBytes(darknessAt(LIGHT), darknessAt(LIGHT + 16));
  v128.store(colors, inline.always(darken(v128.load(colors), zipLow(redGreen, darknessAt(LIGHT + 32)))));
  v128.store(colors, inline.always(darken(v128.load(colors, 16), zipHigh(redGreen, darknessAt(LIGHT + 32)))), 16);
  if (any(fog)) coverWith(setting(FOG_COLOR), fog, colors);
}

function darknessAt(factors: usize): v128 {
  return i16x8.shr_u(i16x8.sub(splat(ONE), v128.load(factors)), 7);
}

/** Adds the lamps' light and returns the fog. Both need to know where each pixel stands; a card stands on its anchor. */
function lightByPlace(heights: v128, owners: v128, x: i32, y: i32): v128 {
  const lod = setting(LOD);
  const originX = (x & -CELL_SIZE) << lod;
  const originY = y << lod;
  let groundX = i16x8.shl(i16x8.add(laneIndices(), splat(x & (CELL_SIZE - 1))), lod);
  let groundY = i16x8.add(i16x8.shr_s(heights, HEIGHT_SHIFT), v128.and(isOdd(heights), splat(WALL_SETOFF)));
  let levels = splat(0);
  let rest = i16x8.shr_s(i16x8.shl(owners, 1), 15);
  while (any(rest)) {
    v128.store(OWNERS_OF_GROUP, owners);
    const owner = load<u16>(OWNERS_OF_GROUP + (lastLane(rest) << 1));
    const draw = ownerDraw(owner);
    const same = v128.and(rest, i16x8.eq(owners, splat(owner)));
    levels = choose(same, splat(levelOf(draw)), levels);
    if (isCard(spriteOf(draw))) {
      groundX = choose(same, splat(xOf(draw) - originX), groundX);
      groundY = choose(same, splat(groundYOf(draw) - originY), groundY);
    }
    rest = v128.andnot(rest, same);
  }
  if (lampsInPatch) addLampLight(heights, groundX, groundY, originX, originY);
  return fogIsOn() ? fogOver(groundX, groundY, levels, originX, originY) : splat(0);
}

/** Mixes in a colour by a byte in each lane, and leaves alpha as it is. */
function coverWith(color: i32, amounts: v128, colors: usize): void {
  const alphas = alphasAt(colors);
  const own = joinBytes(alphas, alphas);
  const share = joinBytes(amounts, amounts);
  const paint = i32x4.splat(color | (255 << 24));
  for (let half = 0; half < 2; half++) {
    const at = colors + (half << 4);
    const amount = half ? highPixels(share) : lowPixels(share);
    const mixed = i8x16.add_sat_u(
      keep(keep(paint, half ? highPixels(own) : lowPixels(own)), amount),
      keep(v128.load(at), v128.not(amount)),
    );
    v128.store(at, choose(i32x4.splat(0xffffff), mixed, v128.load(at)));
  }
}

/** Paints everything white, so that only its light shows. For heights, the light is the height, banded each 16 px. */
function showDebugView(heights: v128, colors: usize): void {
  coverWith(-1, splat(255), colors);
  if (setting(DEBUG_VIEW) !== VIEW_HEIGHTS) return;
  const z = i16x8.shr_s(heights, HEIGHT_SHIFT);
  const grey = i16x8.min_s(i16x8.max_s(i16x8.add(z, splat(48)), splat(0)), splat(239));
  v128.store(LIGHT, toFactors(grey));
  v128.store(LIGHT, toFactors(i16x8.add(grey, v128.and(z, splat(16)))), 16);
  v128.store(LIGHT, toFactors(i16x8.add(i16x8.shr_s(grey, 1), splat(48))), 32);
}

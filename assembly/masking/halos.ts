// Halos are blended among the billboards, by the ground y of what glows, so a nearer billboard covers one. A nearer solid
// fades it by the depth buffer. Input: the entries of the patch's bin.
// Lanes: eight pixels of a row, as i16 heights and two vectors of RGBA.
import { HALO_GROUND_Y, haloOf } from '../art/halo';
import { groupAt, rasterLeft, rasterTop, rasterWidth, spanEnd, spanStart, stripsOf } from '../art/raster';
import { bend, bendAt, isBillboard, shapeOf } from '../art/sprite';
import { highPixels, lowPixels, multiplyBytes } from '../base/colors';
import { addressOf, BUFFER_BYTES, reserve } from '../base/heap';
import { joinBytes, lowBytes, ONE, scale, splat, toFactors } from '../base/lanes';
import { setting } from '../base/settings';
import { groundYOf, PASS_LATE_BILLBOARD, passOf, screenYOf, spriteOf, swayOf, xOf, zOf } from '../draws/draw';
import { darkness, glowOf, glowsAll, haloArea, hasHalo } from '../draws/glow';
import {
  DRAW_VARIANT,
  FLAT,
  GROUP_BYTES,
  GROUP_COLORS,
  GROUP_HEIGHTS,
  HEIGHT_SHIFT,
  LOD,
  SORT_ENTRY_BYTES,
  SORT_ENTRY_KEY,
  SORT_ENTRY_VALUE,
} from '../layout';
import { fogIsOn } from '../lighting/fog';
import { fogOnDraw } from '../lighting/fog-on-draw';
import { haloShowing, screenOver } from '../patch/halo-blend';
import { colorsAt, PLANE_SOLID_HEIGHT, patchAt, patchHeight, patchWidth, patchX, patchY } from '../patch/patch';
import { leftOf } from '../patch/strips';
import { drawOf, ENTRY_BYTES, ENTRY_VARIANT, HAS_MATERIAL, traitsOf } from '../sorting/bin-entry';
import { sortEntries } from '../sorting/radix-sort';
import { glowOfSolids, materialsInPatch } from './materials';
import { opacityOf, tintOf } from './style';

/** Orders are ground y plus this, which makes them positive. The late billboards' have twice as much again added. */
const ORDER_BIAS = 1 << 29;
/** The order of a halo of flat art, which lies under every billboard. */
const ON_THE_GROUND = 0;
/** A sort entry holds the draw, and then the columns of the patch that the halo covers. */
const HALO_LEFT = SORT_ENTRY_VALUE + 4; // i16
const HALO_RIGHT = SORT_ENTRY_VALUE + 6; // i16
const HALOS = memory.data(BUFFER_BYTES);

export let halosInPatch = 0;
let drawn = 0;

export function findHalos(entries: usize, end: usize): void {
  halosInPatch = drawn = 0;
  if (!materialsInPatch || !darkness) return;
  for (let entry = entries; entry < end; entry += ENTRY_BYTES) {
    const draw = drawOf(entry);
    if (!(traitsOf(entry) & HAS_MATERIAL) || !hasHalo(draw)) continue;
    const area = i32x4.sub(haloArea(draw, load<usize>(draw, DRAW_VARIANT)), i32x4(patchX, patchY, patchX, patchY));
    if (i32x4.extract_lane(area, 0) >= patchWidth || i32x4.extract_lane(area, 2) <= 0) continue;
    if (i32x4.extract_lane(area, 1) >= patchHeight || i32x4.extract_lane(area, 3) <= 0) continue;
    const halo = reserve(HALOS, (halosInPatch + 1) * SORT_ENTRY_BYTES) + halosInPatch++ * SORT_ENTRY_BYTES;
    store<u64>(halo, orderOfHalo(draw), SORT_ENTRY_KEY);
    store<usize>(halo, draw, SORT_ENTRY_VALUE);
    store<i16>(halo, i32x4.extract_lane(area, 0), HALO_LEFT);
    store<i16>(halo, i32x4.extract_lane(area, 2), HALO_RIGHT);
  }
  sortEntries(addressOf(HALOS), halosInPatch);
}

/** Where a billboard comes among the halos. */
export function orderOfBillboard(draw: usize): i32 {
  return groundYOf(draw) + (passOf(draw) === PASS_LATE_BILLBOARD ? 3 : 1) * ORDER_BIAS;
}

/** Whether a halo is blended over a billboard. It reads the depth of the solids behind, so those must not be culled. */
export function isUnderHalo(entry: usize): bool {
  const order = orderOfBillboard(drawOf(entry));
  const left = leftOf(entry);
  const right = left + rasterWidth(load<usize>(entry, ENTRY_VARIANT));
  for (let index = halosInPatch - 1; index >= 0 && orderAt(index) >= order; index--) {
    const halo = addressOf(HALOS) + index * SORT_ENTRY_BYTES;
    if (load<i16>(halo, HALO_LEFT) < right && load<i16>(halo, HALO_RIGHT) > left) return true;
  }
  return false;
}

/** Whether the next halo to blend comes before this order. */
export function hasHaloBefore(order: i32): bool {
  return drawn < halosInPatch && orderAt(drawn) < order;
}

/** The ground y that the next halo lies in front of. */
export function groundYOfNextHalo(): i32 {
  return orderAt(drawn) - ORDER_BIAS + 1;
}

/** `anySolid` says that the solids' depth buffer is in use. */
export function blendNextHalo(anySolid: bool): void {
  const draw = load<usize>(addressOf(HALOS) + drawn++ * SORT_ENTRY_BYTES, SORT_ENTRY_VALUE);
  const lod = setting(LOD);
  const sprite = spriteOf(draw);
  const halo = haloOfDraw(draw);
  const left = (xOf(draw) >> lod) + rasterLeft(halo) - patchX;
  const top = (screenYOf(draw) >> lod) + rasterTop(halo) - patchY;
  const z = splat(zOf(draw) << HEIGHT_SHIFT);
  const sway = swayOf(draw);
  const opacity = lowBytes(opacityOf(draw, splat((glowOf(draw) * darkness * ONE) / (255 * 255))));
  const tint = multiplyBytes(tintOf(draw), joinBytes(opacity, opacity));
  const foggy = fogIsOn();
  // Neighbouring tiles of lava leave each other's colours exact.
  const sparesGlow = !isBillboard(sprite);
  const endStrip = min(stripsOf(halo), (patchWidth - left - min(sway, 0) + 7) >> 3);
  for (let strip = max(0, -left - max(sway, 0)) >> 3; strip < endStrip; strip++) {
    const first = max(spanStart(halo, strip), -top);
    const end = min(spanEnd(halo, strip), patchHeight - top);
    let group = groupAt(halo, strip, first);
    for (let row = first; row < end; row++, group += GROUP_BYTES) {
      let column = left + (strip << 3);
      if (sway) {
        column += bend(sway, bendAt(sprite, -(rasterTop(halo) + row) << lod));
        if (column <= -8 || column >= patchWidth) continue;
      }
      const at = patchAt(column, top + row);
      const heights = i16x8.add_sat_s(v128.load(group, GROUP_HEIGHTS), z);
      let showing = anySolid ? inline.always(haloShowing(heights, v128.load(at, PLANE_SOLID_HEIGHT))) : splat(255);
      if (sparesGlow) showing = lessBy(showing, glowOfSolids(at));
      if (foggy) showing = lessBy(showing, fogOnDraw(draw, heights, patchX + column, patchY + top + row));
      const both = joinBytes(showing, showing);
      const low = inline.always(multiplyBytes(v128.load(group, GROUP_COLORS), tint));
      const high = inline.always(multiplyBytes(v128.load(group, GROUP_COLORS + 16), tint));
      inline.always(screenOver(colorsAt(at), inline.always(multiplyBytes(low, lowPixels(both)))));
      inline.always(screenOver(colorsAt(at) + 16, inline.always(multiplyBytes(high, highPixels(both)))));
    }
  }
}

function lessBy(bytes: v128, shares: v128): v128 {
  return i16x8.sub(bytes, scale(bytes, toFactors(shares)));
}

function haloOfDraw(draw: usize): usize {
  return haloOf(spriteOf(draw), load<usize>(draw, DRAW_VARIANT), glowsAll(draw));
}

function orderAt(index: i32): i32 {
  return load<i32>(addressOf(HALOS) + index * SORT_ENTRY_BYTES, SORT_ENTRY_KEY);
}

function orderOfHalo(draw: usize): i32 {
  if (isBillboard(spriteOf(draw)) || passOf(draw) === PASS_LATE_BILLBOARD) return orderOfBillboard(draw);
  if (shapeOf(spriteOf(draw)) === FLAT) return ON_THE_GROUND;
  return groundYOf(draw) + load<i32>(haloOfDraw(draw), HALO_GROUND_Y) + ORDER_BIAS;
}

// Glow and reflections, as steps before and after shading. Before it, water takes in its mirror, and the share of each
// colour that glows is set aside. After it, that light is added back, less the fog.
//
// The floor and the solids are shaded together, so their materials are kept in planes, masked as their colours were.
// A billboard or a translucent fragment is shaded alone, and takes its materials straight from its sprite.
// Lanes: eight pixels of a row, as 16-bit materials and two vectors of RGBA.

import { MATERIAL_GROUP_BYTES, materialsOf } from '../art/material';
import { groupsOf, rasterHeight, rasterLeft, rasterTop } from '../art/raster';
import { bend } from '../art/sprite';
import { WITH_EFFECTS } from '../base/build';
import { highPixels, lowPixels, multiplyBytes } from '../base/colors';
import { any, isCovered, joinBytes, lastLane, lowBytes, splat, storeWhere } from '../base/lanes';
import { topBit, withoutTopBit } from '../base/math';
import { setting } from '../base/settings';
import { isWater, PASS_PAINT, passOf, screenYOf, spriteOf, swayOf, xOf, zOf } from '../draws/draw';
import { anyGlow, glowOf, glowsAll } from '../draws/glow';
import {
  DRAW_VARIANT,
  GROUP_BYTES,
  GROUP_CLEAR,
  GROUP_HEIGHTS,
  HEIGHT_SHIFT,
  LOD,
  PATCH_HEIGHT,
  PATCH_WIDTH,
  ROW_INFO_BEND,
  ROW_INFO_BYTES,
  VARIANT_ROW_INFO,
} from '../layout';
import { fogIsOn } from '../lighting/fog';
import { fogOnDraw } from '../lighting/fog-on-draw';
import { shadeGroup, shading } from '../lighting/shade';
import { beginMirror, limitMirror, mixMirror } from '../mirroring/mirror';
import { lowestWater, surfaceCount } from '../mirroring/water';
import {
  colorsAt,
  ORIGIN,
  PLANE_SOLID_HEIGHT,
  patchAt,
  patchColumn,
  patchRow,
  patchWidth,
  patchX,
  patchY,
  picking,
  ROW_STRIDE,
} from '../patch/patch';
import { firstRows, placeOf, STRIPS_BYTES_APART, STRIPS_COLUMN, STRIPS_ENTRY, STRIPS_GROUPS } from '../patch/strips';
import { drawOf, HAS_MATERIAL, traitsOf } from '../sorting/bin-entry';
import { blendOf } from './blending';
import { openingsInPatch, openingsOver } from './openings';
import { needsStyle, restyle, thinnedLanes } from './style';

const PLANE = WITH_EFFECTS ? ROW_STRIDE * (PATCH_HEIGHT + 1) : 1;
/** The materials, which are zero between patches. Then, where those are not zero, the water's height and the fog. */
const MATERIALS = memory.data(3 * PLANE, 16) + 64;
const PLANE_WATER_Z = PLANE;
const PLANE_FOG = 2 * PLANE;
/** For each eight columns, with one to spare at each end, a bit for each row that may have a material. */
const USED_ROWS = memory.data(((PATCH_WIDTH >> 3) + 2) << 2, 4) + 4;
/** The light that has been set aside: two vectors for each group, and then its place in the patch. */
const LIGHT_AT = 32;
const LIGHT_BYTES = 48;
const LIGHTS = memory.data(WITH_EFFECTS ? ((PATCH_WIDTH >> 3) * PATCH_HEIGHT + 1) * LIGHT_BYTES : 1, 16);
const WATER_Z = memory.data(16, 16);
const COLOR_BYTES = 0xffffff;

/** Whether the patch may have a pixel that glows or mirrors. */
export let materialsInPatch = false;
/** Whether the planes hold any. */
let anyMaterial = false;
let mirroring = false;
let isMirrorWhole = false;
let lightsEnd = LIGHTS;
/** The last draw that was shaded alone, and its materials. */
let shadedDraw: usize = 0;
let shadedMaterials: usize = 0;

/** `traits` is the union of the traits of the patch's entries. */
export function beginMaterials(traits: i32): void {
  const possible = (traits & HAS_MATERIAL) !== 0 && !picking;
  mirroring = possible && beginMirror();
  materialsInPatch = mirroring || (possible && anyGlow);
  shadedDraw = 0;
  isMirrorWhole = false;
  if (!anyMaterial) return;
  anyMaterial = false;
  for (let strip = -1; strip <= PATCH_WIDTH >> 3; strip++) {
    for (let rows = usedRows(strip); rows; rows = withoutTopBit(rows))
      v128.store(materialsAt(patchAt(strip << 3, topBit(rows))), splat(0));
    store<i32>(USED_ROWS + (strip << 2), 0);
  }
}

/** Writes the materials of a floor tile or a solid that has just been drawn, and erases those that it covers. */
export function maskMaterials(record: usize): void {
  const entry = load<usize>(record, STRIPS_ENTRY);
  const draw = drawOf(entry);
  const hasOwn = (traitsOf(entry) & HAS_MATERIAL) !== 0 && isShadedApart(draw);
  const painted = passOf(draw) === PASS_PAINT;
  // What has a blend mode hides nothing. Unless it is painted, it comes later, as fragments.
  const blends = blendOf(draw) !== 0;
  if (blends ? !(hasOwn && painted) : !hasOwn && !anyMaterial) return;
  const variant = load<usize>(draw, DRAW_VARIANT);
  const materials = hasOwn ? materialsOf(spriteOf(draw), variant) : 0;
  const openings = openingsInPatch ? openingsOver(draw) : 0;
  const styled = needsStyle(draw, openings);
  const z = splat(zOf(draw) << HEIGHT_SHIFT);
  const sway = swayOf(draw);
  let groups = load<usize>(record, STRIPS_GROUPS);
  let column = load<i32>(record, STRIPS_COLUMN);
  for (let strip = firstRows(record); strip < record; strip += 4, column += 8) {
    const under = sway ? -1 : usedRows(column >> 3) | usedRows((column + 7) >> 3);
    let written = 0;
    for (let rows = load<i32>(strip) & (hasOwn ? -1 : under); rows; rows = withoutTopBit(rows)) {
      const row = topBit(rows);
      const group = groups + row * GROUP_BYTES;
      const own = hasOwn ? inline.always(materialOf(draw, materials, i32(group - groupsOf(variant)) >> 6)) : splat(0);
      if (!any(own) && !((under >> row) & 1)) continue;
      const at = inline.always(placeOf(record, column, row, sway));
      if (!at) continue;
      const stored = v128.load(group, GROUP_HEIGHTS);
      const heights = i16x8.add_sat_s(stored, z);
      const shown = styled ? restyle(draw, openings, group, heights, at) : group;
      const clear = v128.load(shown, GROUP_CLEAR);
      // What is translucent in a depth-tested solid, or thinned in a painted one, is blended later as a fragment.
      let lanes = isCovered(stored);
      if (!painted)
        lanes = v128.and(
          v128.and(lanes, i16x8.eq(clear, splat(0))),
          i16x8.eq(heights, v128.load(at, PLANE_SOLID_HEIGHT)),
        );
      else if (styled) lanes = v128.andnot(lanes, thinnedLanes(shown));
      const target = materialsAt(at);
      const isSoft = any(v128.and(lanes, clear));
      if (blends) storeWhere(target, lanes, i8x16.max_u(blendMaterials(own, splat(0), clear), v128.load(target)));
      else storeWhere(target, lanes, isSoft ? blendMaterials(own, v128.load(target), clear) : own);
      lanes = v128.andnot(lanes, i16x8.eq(own, splat(0)));
      if (!any(lanes)) continue;
      if (surfaceCount > 1)
        storeWhere(target + PLANE_WATER_Z, v128.and(lanes, i16x8.gt_u(own, splat(255))), splat(zOf(draw)));
      if (fogIsOn())
        storeWhere(target + PLANE_FOG, lanes, fogOnDraw(draw, heights, patchX + patchColumn(at), patchY + row));
      if (sway) markUsed(patchColumn(at), 1 << row);
      else written |= 1 << row;
    }
    if (written) markUsed(column, written);
    groups += load<i32>(record, STRIPS_BYTES_APART);
  }
}

/** Call before the solids are shaded. */
export function setLightAside(): void {
  lightsEnd = LIGHTS;
  if (!anyMaterial) return;
  if (mirroring) limitMirror(USED_ROWS);
  for (let strip = 0; strip < patchWidth >> 3; strip++) {
    for (let rows = usedRows(strip); rows; rows = withoutTopBit(rows)) {
      const at = patchAt(strip << 3, topBit(rows));
      const materials = materialsAt(at);
      const waterZ = surfaceCount > 1 ? v128.load(materials, PLANE_WATER_Z) : splat(lowestWater);
      if (!inline.always(split(colorsAt(at), strip << 3, topBit(rows), v128.load(materials), waterZ, lightsEnd)))
        continue;
      store<usize>(lightsEnd, at, LIGHT_AT);
      lightsEnd += LIGHT_BYTES;
    }
  }
}

/** Call after that. */
export function addLightBack(): void {
  for (let light = LIGHTS; light < lightsEnd; light += LIGHT_BYTES) {
    const at = load<usize>(light, LIGHT_AT);
    addLight(colorsAt(at), light, fogIsOn() ? v128.load(materialsAt(at), PLANE_FOG) : splat(0));
  }
}

/** Whether a draw has pixels that glow, or that mirror something in this patch. */
export function isShadedApart(draw: usize): bool {
  return materialsInPatch && (glowOf(draw) !== 0 || (mirroring && isWater(draw)));
}

/** `shadeGroup` for a group of one such draw. */
export function shadeWithMaterials(draw: usize, heights: v128, owners: v128, at: usize, colors: usize): void {
  const variant = load<usize>(draw, DRAW_VARIANT);
  if (draw !== shadedDraw) shadedMaterials = materialsOf(spriteOf(draw), variant);
  shadedDraw = draw;
  if (mirroring && !isMirrorWhole && isWater(draw)) {
    limitMirror(0);
    isMirrorWhole = true;
  }
  const column = patchColumn(at);
  const row = patchRow(at);
  const y = patchY + row - (screenYOf(draw) >> setting(LOD)) - rasterTop(variant);
  const shift = bend(
    swayOf(draw),
    load<i16>(load<usize>(variant, VARIANT_ROW_INFO) + y * ROW_INFO_BYTES, ROW_INFO_BEND),
  );
  const x = patchX + column - shift - (xOf(draw) >> setting(LOD)) - rasterLeft(variant);
  const own = materialOf(draw, shadedMaterials, (x >> 3) * rasterHeight(variant) + y);
  const isLit = split(colors, column, row, own, splat(zOf(draw)), LIGHTS);
  if (shading) shadeGroup(heights, owners, at, colors);
  if (isLit) addLight(colors, LIGHTS, fogIsOn() ? fogOnDraw(draw, heights, patchX + column, patchY + row) : splat(0));
}

/** How much the floor or the solid at a place in the patch glows, from 0 to 255 in each lane. */
export function glowOfSolids(at: usize): v128 {
  return lowBytes(v128.load(materialsAt(at)));
}

function materialsAt(at: usize): usize {
  return at + (MATERIALS - ORIGIN);
}

function usedRows(strip: i32): i32 {
  return load<i32>(USED_ROWS + (strip << 2));
}

function markUsed(column: i32, rows: i32): void {
  anyMaterial = true;
  store<i32>(USED_ROWS + ((column >> 3) << 2), usedRows(column >> 3) | rows);
  store<i32>(USED_ROWS + (((column + 7) >> 3) << 2), usedRows((column + 7) >> 3) | rows);
}

/** The materials that a draw has in this frame, for one of its variant's groups. */
function materialOf(draw: usize, materials: usize, index: i32): v128 {
  let own = materials ? v128.load(materials + index * MATERIAL_GROUP_BYTES) : splat(0);
  if (glowsAll(draw)) own = v128.or(own, splat(255));
  const shares = splat(glowOf(draw) | (mirroring ? 0xff00 : 0));
  return glowOf(draw) === 255 || !glowOf(draw) ? v128.and(own, shares) : multiplyBytes(own, shares);
}

function blendMaterials(own: v128, under: v128, clear: v128): v128 {
  return i8x16.add_sat_u(
    inline.always(multiplyBytes(own, v128.not(clear))),
    inline.always(multiplyBytes(under, clear)),
  );
}

/** Mixes in the mirror, and moves the light that glows from `colors` to `light`. Returns whether there is any. */
function split(colors: usize, column: i32, row: i32, materials: v128, waterZ: v128, light: usize): bool {
  const strengths = i16x8.shr_u(materials, 8);
  const glows = lowBytes(materials);
  let isLit = any(glows);
  v128.store(light, splat(0));
  v128.store(light, splat(0), 16);
  if (isLit) {
    moveLight(colors, light, lowPixels(joinBytes(glows, glows)));
    moveLight(colors + 16, light + 16, highPixels(joinBytes(glows, glows)));
  }
  v128.store(WATER_Z, waterZ);
  for (let rest = i16x8.ne(strengths, splat(0)); any(rest); ) {
    const z = i32(load<i16>(WATER_Z + (lastLane(rest) << 1)));
    const same = v128.and(rest, i16x8.eq(waterZ, splat(z)));
    if (inline.always(mixMirror(colors, column, row, z, v128.and(strengths, same), light))) isLit = true;
    rest = v128.andnot(rest, same);
  }
  return isLit;
}

function moveLight(colors: usize, light: usize, glows: v128): void {
  const share = v128.and(inline.always(multiplyBytes(v128.load(colors), glows)), i32x4.splat(COLOR_BYTES));
  v128.store(light, share);
  v128.store(colors, i8x16.sub(v128.load(colors), share));
}

function addLight(colors: usize, light: usize, fog: v128): void {
  const clear = v128.not(joinBytes(lowBytes(fog), fog));
  const low = inline.always(multiplyBytes(v128.load(light), lowPixels(clear)));
  const high = inline.always(multiplyBytes(v128.load(light, 16), highPixels(clear)));
  v128.store(colors, i8x16.add_sat_u(v128.load(colors), low));
  v128.store(colors, i8x16.add_sat_u(v128.load(colors, 16), high), 16);
}

// Blend modes and flashes. The modes are Canvas2D's `lighter`, `multiply` and `screen`. A flash is laid over a pixel
// after its light, so that it shows in the dark. Lanes: four pixels of premultiplied RGBA.
import { alphasOf, channel, highPixels, lowPixels, multiplyBytes } from '../base/colors';
import { any, choose, isCovered, splat } from '../base/lanes';
import { setting } from '../base/settings';
import { has } from '../draws/draw';
import { flashOf } from '../draws/draw-colors';
import {
  BACKGROUND,
  BLEND_ADD,
  BLEND_MASK,
  BLEND_MULTIPLY,
  GROUP_COLORS,
  INSTANCE_FLAGS,
  IS_FLASHING,
  VARIANT_WIDTH,
} from '../layout';
import {
  colorsAt,
  ownerDraw,
  PLANE_SOLID_HEIGHT,
  PLANE_SOLID_OWNER,
  patchAt,
  patchHeight,
  patchWidth,
} from '../patch/patch';
import { leftOf, swayOfEntry } from '../patch/strips';
import { drawOf, ENTRY_BYTES, ENTRY_VARIANT, SOLID_ENTRY, traitsOf } from '../sorting/bin-entry';

const OWNED = memory.data(16, 16);

/** One of the BLEND_ flags, or 0. */
export function blendOf(draw: usize): i32 {
  return load<i32>(draw, INSTANCE_FLAGS) & BLEND_MASK;
}

/** Such a draw is not lit, as what it multiplies has its light already. */
export function multiplies(draw: usize): bool {
  return blendOf(draw) === BLEND_MULTIPLY;
}

/** What `layLanesOver` does, with the draw's blend mode and, if `flashes`, its flash. */
export function blendLanes(draw: usize, address: usize, group: usize, lanes: v128, flashes: bool): void {
  let low = v128.and(v128.load(group, GROUP_COLORS), lowPixels(lanes));
  let high = v128.and(v128.load(group, GROUP_COLORS + 16), highPixels(lanes));
  if (flashes && has(draw, IS_FLASHING)) {
    low = flashed(low, flashOf(draw));
    high = flashed(high, flashOf(draw));
  }
  const background = backgroundToBlend();
  v128.store(address, inline.always(blend(blendOf(draw), low, v128.load(address), background)));
  v128.store(address, inline.always(blend(blendOf(draw), high, v128.load(address, 16), background)), 16);
}

/** The background is laid under a patch last. An opaque one is also what a mode blends with where there is nothing. */
export function backgroundToBlend(): v128 {
  return i32x4.splat(channel(setting(BACKGROUND), 3) === 255 ? setting(BACKGROUND) : 0);
}

export function blend(mode: i32, source: v128, behind: v128, background: v128): v128 {
  const clear = v128.not(alphasOf(source));
  if (!mode) return i8x16.add_sat_u(source, inline.always(multiplyBytes(behind, clear)));
  const showing = v128.andnot(v128.not(alphasOf(behind)), i32x4.eq(source, splat(0)));
  const under = any(showing) ? i8x16.add_sat_u(behind, inline.always(multiplyBytes(background, showing))) : behind;
  if (mode === BLEND_ADD) return i8x16.add_sat_u(source, under);
  if (mode !== BLEND_MULTIPLY) return i8x16.add_sat_u(source, inline.always(multiplyBytes(under, v128.not(source))));
  const alone = inline.always(multiplyBytes(source, v128.not(alphasOf(under))));
  return i8x16.add_sat_u(alone, inline.always(multiplyBytes(under, i8x16.add_sat_u(source, clear))));
}

/** Flashes the pixels that the flashing solids among these bin entries own, once they are shaded. */
export function flashSolids(entries: usize, end: usize): void {
  for (let entry = entries; entry < end; entry += ENTRY_BYTES) {
    if (traitsOf(entry) & SOLID_ENTRY && has(drawOf(entry), IS_FLASHING)) flashSolid(entry);
  }
}

function flashSolid(entry: usize): void {
  const draw = drawOf(entry);
  const sway = abs(swayOfEntry(entry));
  const right = min(patchWidth, leftOf(entry) + load<i32>(load<usize>(entry, ENTRY_VARIANT), VARIANT_WIDTH) + sway);
  for (let row = 0; row < patchHeight; row++) {
    for (let column = max(0, leftOf(entry) - sway) & ~7; column < right; column += 8) {
      const at = patchAt(column, row);
      v128.store(OWNED, isCovered(v128.load(at, PLANE_SOLID_HEIGHT)));
      for (let lane = 0; lane < 16; lane += 2) {
        if (load<i16>(OWNED + lane) && ownerDraw(load<u16>(at + lane, PLANE_SOLID_OWNER)) !== draw)
          store<i16>(OWNED + lane, 0);
      }
      const lanes = v128.load(OWNED);
      if (!any(lanes)) continue;
      const low = v128.load(colorsAt(at));
      const high = v128.load(colorsAt(at), 16);
      v128.store(colorsAt(at), choose(lowPixels(lanes), flashed(low, flashOf(draw)), low));
      v128.store(colorsAt(at), choose(highPixels(lanes), flashed(high, flashOf(draw)), high), 16);
    }
  }
}

/** Lays a colour over pixels by its alpha, and keeps theirs. */
function flashed(pixels: v128, color: i32): v128 {
  const share = i32x4.splat(channel(color, 3) * 0x010101);
  const laid = multiplyBytes(multiplyBytes(i32x4.splat(color), share), alphasOf(pixels));
  return i8x16.min_u(i8x16.add_sat_u(laid, multiplyBytes(pixels, v128.not(share))), alphasOf(pixels));
}

// The uniforms of a frame. Writing the value that one already has leaves the frame clean.
import {
  ALL_SHADOWS,
  DEBUG_VIEW,
  FOG_COLOR,
  HIGHER_IS_CLOSER,
  LIT_RED,
  LOD,
  NO_SHADOWS,
  PAINTED_SHADOWS,
  SHADE_RED,
  SHADOWS,
  SHEAR_X,
  SHEAR_Y,
  SOFTNESS,
  VIEW_HEIGHTS,
  VIEW_PICTURE,
  VIEW_SHADOWS,
  WIND,
  WIND_GUST,
  WIND_TIME,
} from '../../../assembly/layout';
import type { Heap } from './heap';

const SHADOW_MODES = { none: NO_SHADOWS, painted: PAINTED_SHADOWS, all: ALL_SHADOWS };
const DEBUG_VIEWS = { heights: VIEW_HEIGHTS, shadows: VIEW_SHADOWS };

/** One colour channel's factors, from 0 to 1: in the light, and on top of that for each step of shade. */
export function writeLight(heap: Heap, channel: number, lit: number, shade: number): void {
  heap.set(LIT_RED + 4 * channel, Math.round(256 * lit));
  heap.set(SHADE_RED + 4 * channel, Math.round(256 * shade));
}

/** `softness` is in the world's pixels. The level of detail must be set first. */
export function writeShadows(heap: Heap, mode: keyof typeof SHADOW_MODES, softness: number): void {
  heap.set(SHADOWS, SHADOW_MODES[mode]);
  heap.set(SOFTNESS, Math.round(softness) >> heap.setting(LOD));
}

export function writeShear(heap: Heap, x: number, y: number): void {
  heap.setFloatSetting(SHEAR_X, x);
  heap.setFloatSetting(SHEAR_Y, y);
}

/** A colour with no alpha turns fog off. */
export function writeFogColor(heap: Heap, color: number): void {
  heap.set(FOG_COLOR, color);
}

/** `lean` is the steady part along the screen's x, and `gust` the part that swings with time. */
export function writeWind(heap: Heap, lean: number, gust: number, seconds: number): void {
  heap.setFloatSetting(WIND, lean);
  heap.setFloatSetting(WIND_GUST, gust);
  if (!gust || heap.double(heap.field(WIND_TIME)) === seconds) return;
  heap.setDouble(heap.field(WIND_TIME), seconds);
  heap.changed = true;
}

export function writeDrawOptions(heap: Heap, higherIsCloser: boolean, view: keyof typeof DEBUG_VIEWS | null): void {
  heap.set(HIGHER_IS_CLOSER, +higherIsCloser);
  heap.set(DEBUG_VIEW, view ? DEBUG_VIEWS[view] : VIEW_PICTURE);
}

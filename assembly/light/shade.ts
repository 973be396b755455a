// One pass multiplies each pixel by its light: the day's tint, the sun's shadows and the lamps. Fog goes over that.
import { isCard } from '../art/sprite';
import {
  any,
  blend,
  channelFactor,
  choose,
  firstLane,
  highBytes,
  joinBytes,
  laneIndices,
  lowBytes,
  scale,
  splat,
} from '../base/lanes';
import { setting } from '../base/settings';
import { groundYOf, levelOf, spriteOf, xOf } from '../frame/draw';
import {
  CELL_SIZE,
  DEBUG_VIEW,
  FOG_COLOR,
  GROUP_BLUE_ALPHA,
  GROUP_RED_GREEN,
  HEIGHT_SHIFT,
  LIT_RED,
  LOD,
  SHADE_RED,
  STEEP,
  VIEW_HEIGHTS,
  VIEW_PICTURE,
} from '../layout';
import {
  isCovered,
  ownerDraw,
  PLANE_BLUE_ALPHA,
  PLANE_CARD_HEIGHT,
  PLANE_CARD_OWNER,
  PLANE_RED_GREEN,
  PLANE_SOLID_HEIGHT,
  PLANE_SOLID_OWNER,
  patchAt,
  patchHeight,
  patchWidth,
  patchX,
  patchY,
} from '../mask/patch';
import { fogIsOn, fogOver } from './fog';
import { addLampLight, findLampsInPatch, LIGHT, lampsInPatch } from './lamps';
import { anyShadow } from './shadow-map';
import { beginSunShade, STEP_SHIFT, sunShade } from './sun-shade';

/** Lamps look at a wall from this far in front of it, px, so that one behind it cannot shine through. */
const WALL_SETOFF = 2;
const OWNERS_OF_GROUP = memory.data(16, 16);
/** For red, green and blue: the factor in the light, and what each of the two steps of shade takes from it. */
const TONES = memory.data(9 * 16, 16);

/** Whether this patch needs shading at all. */
export let shading = false;
let tinted = false;
let grounded = false;

export function beginShading(): void {
  tinted = false;
  for (let index = 0; index < 3; index++) {
    const lit = setting(LIT_RED + (index << 2));
    const once = (lit * setting(SHADE_RED + (index << 2)) + 128) >> 8;
    const twice = (once * setting(SHADE_RED + (index << 2)) + 128) >> 8;
    v128.store(TONES + index * 48, splat(lit));
    v128.store(TONES + index * 48, splat(lit - once), 16);
    v128.store(TONES + index * 48, splat(once - twice), 32);
    if (lit !== 256) tinted = true;
  }
  beginSunShade();
}

export function shadePatch(): void {
  findLampsInPatch();
  grounded = lampsInPatch > 0 || fogIsOn();
  shading = anyShadow || tinted || grounded || setting(DEBUG_VIEW) !== VIEW_PICTURE;
  for (let row = 0; row < patchHeight && shading; row++) {
    for (let column = 0; column < patchWidth; column += 8) {
      const at = patchAt(column, row);
      const cards = v128.load(at, PLANE_CARD_HEIGHT);
      const heights = choose(isCovered(cards), cards, v128.load(at, PLANE_SOLID_HEIGHT));
      const owners = choose(isCovered(cards), v128.load(at, PLANE_CARD_OWNER), v128.load(at, PLANE_SOLID_OWNER));
      shadeGroup(heights, owners, patchX + column, patchY + row, at + PLANE_RED_GREEN, at + PLANE_BLUE_ALPHA);
    }
  }
}

/** Shades the colours at these two addresses, in place. Lanes with NO_HEIGHT are left with no meaning. */
export function shadeGroup(heights: v128, owners: v128, x: i32, y: i32, redGreen: usize, blueAlpha: usize): void {
  const steps = anyShadow ? inline.always(sunShade(heights, owners, x, y)) : splat(0);
  const first = i16x8.min_s(steps, splat(1 << STEP_SHIFT));
  const second = i16x8.sub(steps, first);
  const red = tone(TONES, first, second);
  const green = tone(TONES + 48, first, second);
  const blue = tone(TONES + 96, first, second);
  if (grounded || setting(DEBUG_VIEW)) {
    v128.store(LIGHT, red);
    v128.store(LIGHT, green, 16);
    v128.store(LIGHT, blue, 32);
    shadeByPlace(heights, owners, x, y, redGreen, blueAlpha);
  } else {
    inline.always(multiply(redGreen, blueAlpha, red, green, blue));
  }
}

function tone(tones: usize, first: v128, second: v128): v128 {
  const taken = i16x8.add(i16x8.mul(first, v128.load(tones, 16)), i16x8.mul(second, v128.load(tones, 32)));
  return i16x8.sub(v128.load(tones), i16x8.shr_u(taken, STEP_SHIFT));
}

function multiply(redGreen: usize, blueAlpha: usize, red: v128, green: v128, blue: v128): void {
  const low = v128.load(redGreen);
  const high = v128.load(blueAlpha);
  v128.store(redGreen, joinBytes(scale(lowBytes(low), red), scale(highBytes(low), green)));
  v128.store(blueAlpha, choose(splat(255), scale(lowBytes(high), blue), high));
}

/** Lamps and fog need to know where on the ground each pixel stands. A card stands on its anchor. */
function shadeByPlace(heights: v128, owners: v128, x: i32, y: i32, redGreen: usize, blueAlpha: usize): void {
  const covered = isCovered(heights);
  if (!any(covered)) return;
  const lod = setting(LOD);
  const originX = (x & -CELL_SIZE) << lod;
  const originY = y << lod;
  let groundX = i16x8.shl(i16x8.add(laneIndices(), splat(x & (CELL_SIZE - 1))), lod);
  let groundY = v128.and(covered, i16x8.shr_s(heights, HEIGHT_SHIFT));
  groundY = i16x8.add(groundY, i16x8.mul(v128.and(heights, splat(STEEP)), splat(WALL_SETOFF)));
  let levels = splat(0);
  let rest = v128.and(covered, i16x8.shr_s(i16x8.shl(owners, 1), 15));
  v128.store(OWNERS_OF_GROUP, owners);
  while (any(rest)) {
    const owner = load<u16>(OWNERS_OF_GROUP + (firstLane(rest) << 1));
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
  if (setting(DEBUG_VIEW)) showDebugView(heights, redGreen, blueAlpha);
  multiply(redGreen, blueAlpha, lightFactor(0), lightFactor(16), lightFactor(32));
  if (fogIsOn())
    coverWith(setting(FOG_COLOR), fogOver(groundX, groundY, levels, originX, originY), redGreen, blueAlpha);
}

function lightFactor(offset: i32): v128 {
  return i16x8.min_s(v128.load(LIGHT + offset), splat(256));
}

/** Leaves alpha as it is. The patch is premultiplied; a fragment, whose two halves lie side by side, is not. */
function coverWith(color: i32, amount: v128, redGreen: usize, blueAlpha: usize): void {
  const low = v128.load(redGreen);
  const high = v128.load(blueAlpha);
  const alpha = blueAlpha - redGreen === GROUP_BLUE_ALPHA - GROUP_RED_GREEN ? splat(255) : highBytes(high);
  const red = blend(scale(alpha, channelFactor(color, 0)), lowBytes(low), amount);
  const green = blend(scale(alpha, channelFactor(color, 1)), highBytes(low), amount);
  const blue = blend(scale(alpha, channelFactor(color, 2)), lowBytes(high), amount);
  v128.store(redGreen, joinBytes(red, green));
  v128.store(blueAlpha, choose(splat(255), blue, high));
}

/** Paints everything white, so that only its light shows; for heights, the light is the height, with a band each 16 px. */
function showDebugView(heights: v128, redGreen: usize, blueAlpha: usize): void {
  coverWith(-1, splat(255), redGreen, blueAlpha);
  if (setting(DEBUG_VIEW) !== VIEW_HEIGHTS) return;
  const z = i16x8.shr_s(heights, HEIGHT_SHIFT);
  const shade = i16x8.max_s(i16x8.add(z, splat(48)), splat(0));
  v128.store(LIGHT, shade);
  v128.store(LIGHT, i16x8.add(shade, v128.and(z, splat(16))), 16);
  v128.store(LIGHT, i16x8.add(i16x8.shr_s(shade, 1), splat(48)), 32);
}

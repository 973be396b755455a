// See-through openings: within a circle round each hero, pixels in front of him and above his feet become transparent.
// Input: the heroes' draws. Lanes: eight pixels of a row, as i16 heights and opacity factors.
import { heightOf, isWalkable, peakOf, shapeOf, widthOf } from '../art/sprite';
import { planeAt } from '../art/surface';
import { clampToUnit, floats, fromFloats, highFloats, laneIndices, lowFloats, ONE, splat } from '../base/lanes';
import { mix, topBit, withoutTopBit } from '../base/math';
import { setting } from '../base/settings';
import { markBlocks } from '../draws/damage';
import { groundYOf, has, hashOf, pictureLeft, pictureTop, screenYOf, spriteOf, topOf, xOf, zOf } from '../draws/draw';
import { drawAt } from '../draws/draw-list';
import { storeBlocksOfWorld } from '../draws/window';
import {
  BOX,
  HEIGHT_SHIFT,
  INSTANCE_OPENING_RADIUS,
  INSTANCE_OPENING_STRENGTH,
  IS_CHARACTER,
  IS_HERO,
  IS_TILE,
  LOD,
  MAX_HEIGHT,
} from '../layout';
import { patchColumn, patchHeight, patchRow, patchWidth, patchX, patchY } from '../patch/patch';
import { occlusionOf, passesDepthTest } from './occlusion';

const MAX_OPENINGS = 32;
const OPENING_HERO = 0; // index of his draw
const OPENING_RADIUS = 4; // px
const OPENING_STRENGTH = 8;
const OPENING_BYTES = 12;
const OPENINGS = memory.data(MAX_OPENINGS * OPENING_BYTES, 4);
const BLOCKS = memory.data(8, 8);
/** The share of the radius that is wholly clear. */
const CLEAR_SHARE = 0.7;
/** Ground this near his own height is the ground he stands on, px. */
const FLOOR_SLACK = 2;

/** A bit for each opening that touches the patch. */
export let openingsInPatch = 0;
let openingCount = 0;

export function clearOpenings(): void {
  openingCount = 0;
}

export function addOpening(heroIndex: i32, instance: usize): void {
  const hero = drawAt(heroIndex);
  if (openingCount === MAX_OPENINGS || !spriteOf(hero)) return;
  const opening = OPENINGS + openingCount++ * OPENING_BYTES;
  const radius = i32(load<i16>(instance, INSTANCE_OPENING_RADIUS));
  store<i32>(opening, heroIndex, OPENING_HERO);
  store<i32>(opening, radius, OPENING_RADIUS);
  store<i32>(opening, load<i16>(instance, INSTANCE_OPENING_STRENGTH), OPENING_STRENGTH);
  if (
    storeBlocksOfWorld(BLOCKS, xOf(hero) - radius, centreY(hero) - radius, xOf(hero) + radius, centreY(hero) + radius)
  ) {
    markBlocks(BLOCKS, mix(hashOf(hero), load<u64>(opening, OPENING_RADIUS)));
  }
}

export function findOpeningsInPatch(): void {
  const lod = setting(LOD);
  openingsInPatch = 0;
  for (let i = 0; i < openingCount; i++) {
    const hero = heroOf(i);
    const radius = load<i32>(OPENINGS + i * OPENING_BYTES, OPENING_RADIUS);
    if ((xOf(hero) + radius) >> lod < patchX || (xOf(hero) - radius) >> lod >= patchX + patchWidth) continue;
    if ((centreY(hero) + radius) >> lod < patchY || (centreY(hero) - radius) >> lod >= patchY + patchHeight) continue;
    openingsInPatch |= 1 << i;
  }
}

/** A bit for each of the patch's openings that may thin this draw. */
export function openingsOver(draw: usize): i32 {
  let bits = 0;
  for (let rest = has(draw, IS_HERO) ? 0 : openingsInPatch; rest; rest = withoutTopBit(rest)) {
    if (mayHide(draw, heroOf(topBit(rest)))) bits |= 1 << topBit(rest);
  }
  return bits;
}

/** Whether an opening for this hero applies to a draw. */
export function mayHide(draw: usize, hero: usize): bool {
  const sprite = spriteOf(draw);
  const floor = zOf(hero) + FLOOR_SLACK;
  if (topOf(draw) <= floor) return false;
  const isLow = topOf(draw) <= topOf(hero);
  // A deck's rails and a wall's battlements are one picture with the floor, which has no pixels behind them.
  if (isLow && shapeOf(sprite) === BOX && isWalkable(sprite) && zOf(draw) + planeAt(sprite, 0, 0) <= floor)
    return false;
  // Low entities and characters stay opaque unless their pictures overlap his.
  return has(draw, IS_TILE) || !(isLow || has(draw, IS_CHARACTER)) || picturesOverlap(draw, hero);
}

function picturesOverlap(a: usize, b: usize): bool {
  const across = pictureLeft(a) - pictureLeft(b);
  const down = pictureTop(a) - pictureTop(b);
  return (
    across < widthOf(spriteOf(b)) &&
    -across < widthOf(spriteOf(a)) &&
    down < heightOf(spriteOf(b)) &&
    -down < heightOf(spriteOf(a))
  );
}

function heroOf(index: i32): usize {
  return drawAt(load<i32>(OPENINGS + index * OPENING_BYTES, OPENING_HERO));
}

/** What is left of a group's opacity, as factors. */
export function opacityInOpenings(draw: usize, bits: i32, heights: v128, at: usize): v128 {
  const lod = setting(LOD);
  const screenY = (patchY + patchRow(at)) << lod;
  let left = splat(ONE);
  for (let rest = bits; rest; rest = withoutTopBit(rest)) {
    const opening = OPENINGS + topBit(rest) * OPENING_BYTES;
    const hero = heroOf(topBit(rest));
    const plane = splat(min(max(groundYOf(hero) - screenY, zOf(hero)) << HEIGHT_SHIFT, MAX_HEIGHT));
    const aboveFloor = i16x8.gt_s(heights, splat((zOf(hero) + FLOOR_SLACK) << HEIGHT_SHIFT));
    const hides = v128.andnot(aboveFloor, passesDepthTest(occlusionOf(hero, draw), plane, heights));
    const across = i16x8.add(i16x8.shl(laneIndices(), lod), splat(((patchX + patchColumn(at)) << lod) - xOf(hero)));
    const down = floats(screenY - centreY(hero));
    const thinned = fromFloats(thinning(opening, lowFloats(across), down), thinning(opening, highFloats(across), down));
    left = i16x8.min_s(left, i16x8.sub(splat(ONE), v128.and(thinned, hides)));
  }
  return left;
}

function thinning(opening: usize, across: v128, down: v128): v128 {
  const radius = f64(load<i32>(opening, OPENING_RADIUS));
  const distance = f32x4.sqrt(f32x4.add(f32x4.mul(across, across), f32x4.mul(down, down)));
  const share = clampToUnit(f32x4.mul(f32x4.sub(floats(radius), distance), floats(1 / (radius * (1 - CLEAR_SHARE)))));
  return f32x4.mul(share, floats(128 * load<i32>(opening, OPENING_STRENGTH)));
}

function centreY(hero: usize): i32 {
  return screenYOf(hero) - (peakOf(spriteOf(hero)) >> 1);
}

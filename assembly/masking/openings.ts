// See-through openings: within a circle round each hero, pixels in front of him and above his feet become transparent.
// Round the feet of anyone else who stays in view there, a footing keeps the surface that he stands on.
// Input: the heroes' draws. Lanes: eight pixels of a row, as i16 heights and opacity factors.
import { heightOf, isBillboard, isWalkable, peakOf, shapeOf, widthOf } from '../art/sprite';
import { planeAt } from '../art/surface';
import { addressOf, BUFFER_BYTES, reserve } from '../base/heap';
import { choose, clampToUnit, floats, fromFloats, highFloats, laneIndices, lowFloats, ONE, splat } from '../base/lanes';
import { mix } from '../base/math';
import { setting } from '../base/settings';
import { markBlocks } from '../draws/damage';
import { groundYOf, has, hashOf, pictureLeft, pictureTop, screenYOf, spriteOf, topOf, xOf, zOf } from '../draws/draw';
import { countDraws, drawAt } from '../draws/draw-list';
import { storeBlocksOfWorld } from '../draws/window';
import {
  BOX,
  HEIGHT_SHIFT,
  INSTANCE_GROUND_Z,
  INSTANCE_OPENING_RADIUS,
  INSTANCE_OPENING_STRENGTH,
  IS_CHARACTER,
  IS_HERO,
  IS_TILE,
  LOD,
  MAX_HEIGHT,
  ON_SLOPE,
} from '../layout';
import { groundAspect } from '../lighting/lamp-record';
import { patchColumn, patchHeight, patchRow, patchWidth, patchX, patchY } from '../patch/patch';
import { occlusionOf, passesDepthTest } from './occlusion';

// Footings have the same record, and follow all the openings.
const OPENING_DRAW = 0; // the index of its hero's
const OPENING_Y = 4; // its centre on screen, px
const OPENING_RADIUS = 8; // px
const OPENING_STRENGTH = 12; // 0 for a footing
const OPENING_BYTES = 16;
const OPENINGS = memory.data(BUFFER_BYTES);
/** The addresses of those that touch the patch, and of those that the last `openingsOver` found. */
const IN_PATCH = memory.data(BUFFER_BYTES);
const OVER_DRAW = memory.data(BUFFER_BYTES);
const BLOCKS = memory.data(8, 8);
/** The share of the radius that is wholly clear. */
const CLEAR_SHARE = 0.7;
/** Ground this near his own height is the ground he stands on, px. */
const FLOOR_SLACK = 2;
/** A billboard small enough to vanish whole is thinned by only this share, and only where it is over the hero. */
const SMALL_THINNING = 0.6;

/** How many openings and footings touch the patch. */
export let openingsInPatch = 0;
let openingCount = 0;

export function clearOpenings(): void {
  openingCount = 0;
}

export function addOpening(heroIndex: i32, instance: usize): void {
  const hero = drawAt(heroIndex);
  if (!spriteOf(hero)) return;
  const middle = screenYOf(hero) - (peakOf(spriteOf(hero)) >> 1);
  add(heroIndex, middle, load<i16>(instance, INSTANCE_OPENING_RADIUS), load<i16>(instance, INSTANCE_OPENING_STRENGTH));
}

/** Call once all the openings are added. */
export function addFootings(): void {
  const end = openingCount;
  for (let index = 0; index < countDraws() && end; index++) {
    const draw = drawAt(index);
    if (has(draw, IS_TILE) || !spriteOf(draw) || !isBillboard(spriteOf(draw))) continue;
    if (zOf(draw) !== load<i32>(draw, INSTANCE_GROUND_Z)) continue;
    const radius = widthOf(spriteOf(draw));
    for (let opening = openingAt(0); opening < openingAt(end); opening += OPENING_BYTES) {
      const hero = drawOfOpening(opening);
      const apart = max(abs(xOf(draw) - xOf(hero)), abs(screenYOf(draw) - load<i32>(opening, OPENING_Y)));
      if (zOf(draw) <= zOf(hero) + FLOOR_SLACK || apart > load<i32>(opening, OPENING_RADIUS) + radius) continue;
      if (!has(draw, IS_HERO | IS_CHARACTER) && mayHide(draw, hero)) continue;
      add(index, screenYOf(draw), radius, 0);
      break;
    }
  }
}

function add(index: i32, y: i32, radius: i32, strength: i32): void {
  const draw = drawAt(index);
  if (!storeBlocksOfWorld(BLOCKS, xOf(draw) - radius, y - radius, xOf(draw) + radius, y + radius)) return;
  markBlocks(BLOCKS, mix(hashOf(draw), (radius << 16) | strength));
  reserve(OPENINGS, ++openingCount * OPENING_BYTES);
  reserve(IN_PATCH, openingCount << 2);
  reserve(OVER_DRAW, openingCount << 2);
  v128.store(openingAt(openingCount - 1), i32x4(index, y, radius, strength));
}

export function findOpeningsInPatch(): void {
  const lod = setting(LOD);
  openingsInPatch = 0;
  for (let opening = openingAt(0); opening < openingAt(openingCount); opening += OPENING_BYTES) {
    const x = xOf(drawOfOpening(opening));
    const y = load<i32>(opening, OPENING_Y);
    const radius = load<i32>(opening, OPENING_RADIUS);
    if ((x + radius) >> lod < patchX || (x - radius) >> lod >= patchX + patchWidth) continue;
    if ((y + radius) >> lod < patchY || (y - radius) >> lod >= patchY + patchHeight) continue;
    store<usize>(addressOf(IN_PATCH) + (openingsInPatch++ << 2), opening);
  }
}

/** Lists the patch's openings that may thin this draw, and its footings, for `opacityInOpenings`. Returns how many. */
export function openingsOver(draw: usize): i32 {
  let count = 0;
  for (let index = 0; index < openingsInPatch && !has(draw, IS_HERO); index++) {
    const opening = load<usize>(addressOf(IN_PATCH) + (index << 2));
    const isFooting = !load<i32>(opening, OPENING_STRENGTH);
    if (isFooting ? count > 0 && !isBillboard(spriteOf(draw)) : mayHide(draw, drawOfOpening(opening))) {
      store<usize>(addressOf(OVER_DRAW) + (count++ << 2), opening);
    }
  }
  return count;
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

function openingAt(index: i32): usize {
  return addressOf(OPENINGS) + index * OPENING_BYTES;
}

function drawOfOpening(opening: usize): usize {
  return drawAt(load<i32>(opening, OPENING_DRAW));
}

/** What is left of a group's opacity, as factors. `count` is what `openingsOver` last returned, for this draw. */
export function opacityInOpenings(draw: usize, count: i32, heights: v128, at: usize): v128 {
  const lod = setting(LOD);
  const screenY = (patchY + patchRow(at)) << lod;
  const sprite = spriteOf(draw);
  let left = splat(ONE);
  for (let index = 0; index < count; index++) {
    const opening = load<usize>(addressOf(OVER_DRAW) + (index << 2));
    const hero = drawOfOpening(opening);
    const isFooting = !load<i32>(opening, OPENING_STRENGTH);
    let radius = f64(load<i32>(opening, OPENING_RADIUS));
    let strength = f64(128 * load<i32>(opening, OPENING_STRENGTH));
    let down = f64(screenY - load<i32>(opening, OPENING_Y));
    if (isFooting) {
      strength = ONE + 1;
      down *= max(groundAspect(), 1);
    } else if (isBillboard(sprite) && peakOf(sprite) <= radius) {
      radius = min<f64>(radius, peakOf(spriteOf(hero)) + 1);
      strength *= SMALL_THINNING;
    } else if (has(hero, ON_SLOPE) && isWalkable(sprite) && zOf(draw) <= zOf(hero) && screenY >= screenYOf(hero)) {
      // The slope that he stands on has no pixels behind those that hide him, so it stays whole below his feet.
      continue;
    }
    const across = i16x8.add(i16x8.shl(laneIndices(), lod), splat(((patchX + patchColumn(at)) << lod) - xOf(hero)));
    const shares = fromFloats(
      thinning(lowFloats(across), down, radius, strength),
      thinning(highFloats(across), down, radius, strength),
    );
    // A footing takes in a slope that rises by half its radius.
    const floor = zOf(hero) + (isFooting ? i32(radius) >> 1 : FLOOR_SLACK);
    const aboveFloor = i16x8.gt_s(heights, splat(floor << HEIGHT_SHIFT));
    if (isFooting) {
      left = choose(aboveFloor, left, i16x8.max_s(left, shares));
      continue;
    }
    const plane = splat(min(max(groundYOf(hero) - screenY, zOf(hero)) << HEIGHT_SHIFT, MAX_HEIGHT));
    const hides = v128.andnot(aboveFloor, passesDepthTest(occlusionOf(hero, draw), plane, heights));
    left = i16x8.min_s(left, i16x8.sub(splat(ONE), v128.and(shares, hides)));
  }
  return left;
}

function thinning(across: v128, down: f64, radius: f64, strength: f64): v128 {
  const distance = f32x4.sqrt(f32x4.add(f32x4.mul(across, across), floats(down * down)));
  const share = clampToUnit(f32x4.mul(f32x4.sub(floats(radius), distance), floats(1 / (radius * (1 - CLEAR_SHARE)))));
  return f32x4.mul(share, floats(strength));
}

// Picking and visibility queries. No depth buffer is kept between frames, as masking one pixel again is quick.
// Input: the last frame's draws, or for `isHidden` the result of `cullChunks`.
import { alphaAt, contains, heightAt, heightOf, widthOf } from '../art/sprite';
import { any, splat } from '../base/lanes';
import { setting } from '../base/settings';
import { has, pictureLeft, pictureTop, spriteOf, zOf } from '../draws/draw';
import { countDraws, drawAt, truncateDraws } from '../draws/draw-list';
import { binOf, windowBlocksX, windowBlocksY } from '../draws/window';
import {
  BLOCK_SHIFT,
  HEIGHT_SHIFT,
  HIT_DRAW,
  HIT_HEIGHT,
  INSTANCE_ID,
  IS_HERO,
  IS_HIGHLIGHT,
  IS_TILE,
  NO_HEIGHT,
  SOLID_ALPHA,
  WINDOW_X,
  WINDOW_Y,
} from '../layout';
import { composePatch } from '../masking/compose';
import { clearOcclusionCache, occlusionOf, visibleLanes } from '../masking/occlusion';
import { mayHide } from '../masking/openings';
import {
  beginPatch,
  ORIGIN,
  ownerDraw,
  PLANE_BILLBOARD_HEIGHT,
  PLANE_SOLID_HEIGHT,
  PLANE_SOLID_OWNER,
} from '../patch/patch';
import { beginStrips } from '../patch/strips';
import { ENTRY_BYTES } from '../sorting/bin-entry';
import { binEnd, binStart, fillBins } from '../sorting/bins';
import { collectDraws } from './collect-draws';

const HIT = memory.data(8, 4);
/** `isHidden` looks at a grid of this many of the hero's pixels each way. */
const SAMPLES = 8;

/** What the last frame shows at a pixel of the picture, or 0. */
export function pickPixel(x: i32, y: i32): usize {
  const blockX = (x >> BLOCK_SHIFT) - setting(WINDOW_X);
  const blockY = (y >> BLOCK_SHIFT) - setting(WINDOW_Y);
  if (u32(blockX) >= u32(windowBlocksX()) || u32(blockY) >= u32(windowBlocksY())) return 0;
  fillBins(blockX, blockY);
  beginPatch(x, y, 1, 1, true);
  const entries = binStart(binOf(blockX, blockY));
  const end = binEnd(binOf(blockX, blockY));
  beginStrips(i32(end - entries) / ENTRY_BYTES);
  composePatch(entries, end);
  const top =
    ORIGIN + (load<i16>(ORIGIN, PLANE_BILLBOARD_HEIGHT) === NO_HEIGHT ? PLANE_SOLID_HEIGHT : PLANE_BILLBOARD_HEIGHT);
  if (load<i16>(top) === NO_HEIGHT) return 0;
  store<i32>(HIT, load<i16>(top), HIT_HEIGHT);
  store<usize>(HIT, ownerDraw(load<u16>(top, PLANE_SOLID_OWNER)), HIT_DRAW);
  return HIT;
}

/**
 * Whether anything in the chunks of the last `cullChunks` hides part of this entity. The frame's draws are unchanged.
 */
export function isHidden(id: i32): bool {
  const first = countDraws();
  collectDraws(true);
  clearOcclusionCache();
  let hero: usize = 0;
  for (let index = first; index < countDraws(); index++) {
    if (load<i32>(drawAt(index), INSTANCE_ID) === id) hero = drawAt(index);
  }
  let hidden = false;
  for (let index = first; index < countDraws() && hero && !hidden; index++) hidden = hides(drawAt(index), hero);
  truncateDraws(first);
  return hidden;
}

function hides(draw: usize, hero: usize): bool {
  const sprite = spriteOf(draw);
  if (!sprite || has(draw, IS_HERO | IS_HIGHLIGHT) || !mayHide(draw, hero)) return false;
  // A falling leaf is neither a tile nor an entity.
  if (!has(draw, IS_TILE) && !load<i32>(draw, INSTANCE_ID)) return false;
  const own = spriteOf(hero);
  const offsetX = pictureLeft(hero) - pictureLeft(draw);
  const offsetY = pictureTop(hero) - pictureTop(draw);
  for (let sample = 0; sample < SAMPLES * SAMPLES; sample++) {
    const x = ((2 * (sample % SAMPLES) + 1) * widthOf(own)) / (2 * SAMPLES);
    const y = ((2 * (sample / SAMPLES) + 1) * heightOf(own)) / (2 * SAMPLES);
    if (!contains(sprite, x + offsetX, y + offsetY) || alphaAt(own, x, y) < SOLID_ALPHA) continue;
    if (alphaAt(sprite, x + offsetX, y + offsetY) < SOLID_ALPHA) continue;
    const mine = splat(heightAt(own, x, y) + (zOf(hero) << HEIGHT_SHIFT));
    const theirs = splat(heightAt(sprite, x + offsetX, y + offsetY) + (zOf(draw) << HEIGHT_SHIFT));
    if (!any(visibleLanes(occlusionOf(hero, draw), mine, theirs))) return true;
  }
  return false;
}

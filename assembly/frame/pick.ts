// Questions about single pixels. No heights are kept between frames: masking one pixel again is quick.
import { alphaAt, contains, heightAt, heightOf, widthOf } from '../art/sprite';
import { any, splat } from '../base/lanes';
import { setting } from '../base/settings';
import { has, pictureLeft, pictureTop, spriteOf, zOf } from '../draws/draw';
import { countDraws, drawAt, truncateDraws } from '../draws/draw-list';
import { ITEM_BYTES } from '../draws/item';
import { blockOf, windowColumns, windowRows } from '../draws/view';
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
import { composePatch } from '../mask/compose';
import { mayHide } from '../mask/openings';
import { forgetVerdicts, shows, verdictOn } from '../mask/verdict';
import {
  beginPatch,
  ORIGIN,
  ownerDraw,
  PLANE_CARD_HEIGHT,
  PLANE_SOLID_HEIGHT,
  PLANE_SOLID_OWNER,
} from '../patch/patch';
import { beginStrips } from '../patch/strips';
import { binEnd, binStart, fillBins } from './bins';
import { gather } from './gather';

const HIT = memory.data(8, 4);
/** `isHidden` looks at a grid of this many of the hero's pixels each way. */
const SAMPLES = 8;

/** What the last frame shows at a pixel of the picture, or 0. */
export function pickPixel(x: i32, y: i32): usize {
  const column = (x >> BLOCK_SHIFT) - setting(WINDOW_X);
  const row = (y >> BLOCK_SHIFT) - setting(WINDOW_Y);
  if (u32(column) >= u32(windowColumns()) || u32(row) >= u32(windowRows())) return 0;
  fillBins(column, row);
  beginPatch(x, y, 1, 1);
  const items = binStart(blockOf(column, row));
  const end = binEnd(blockOf(column, row));
  beginStrips(i32(end - items) / ITEM_BYTES);
  composePatch(items, end);
  const top = ORIGIN + (load<i16>(ORIGIN, PLANE_CARD_HEIGHT) === NO_HEIGHT ? PLANE_SOLID_HEIGHT : PLANE_CARD_HEIGHT);
  if (load<i16>(top) === NO_HEIGHT) return 0;
  store<i32>(HIT, load<i16>(top), HIT_HEIGHT);
  store<usize>(HIT, ownerDraw(load<u16>(top, PLANE_SOLID_OWNER)), HIT_DRAW);
  return HIT;
}

/** Whether anything that the last survey found hides part of this entity. The frame's own draws are left alone. */
export function isHidden(id: i32): bool {
  const first = countDraws();
  gather(true);
  forgetVerdicts();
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
    if (!any(shows(verdictOn(hero, draw), mine, theirs))) return true;
  }
  return false;
}

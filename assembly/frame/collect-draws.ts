// Builds the draw list: turns the instances of the visible chunks into draws, with their sort keys.
// Input: the result of `cullChunks`, with the tile instances of those chunks up to date.

import { beginSampling } from '../art/posed-variant';
import { WITH_EFFECTS } from '../base/build';
import { channel, multiplyBytes } from '../base/colors';
import { PREFETCHED } from '../base/heap';
import { clamp, mix, pair, round } from '../base/math';
import { levelAt, SETTINGS } from '../base/settings';
import { countVisibleChunks, visibleChunks } from '../culling/cull-chunks';
import { groundYOf, has, spriteOf, xOf } from '../draws/draw';
import { addDrawColors } from '../draws/draw-colors';
import { commitDraw, countDraws, drawAt, reserveDraws } from '../draws/draw-list';
import { resolveElevation } from '../elevation/lookup';
import {
  BLEND_MASK,
  CHUNK_INSTANCE_COUNT,
  CHUNK_INSTANCES,
  CHUNK_LEVEL,
  CHUNK_TILE_INSTANCE_COUNT,
  CHUNK_TILE_INSTANCES,
  DRAW_GLOW,
  DRAW_KEY,
  DRAW_LAYER_ALPHA,
  DRAW_LEVEL,
  DRAW_SWAY,
  DRAW_VARIANT,
  HAS_SILHOUETTE,
  INSTANCE_CELL_X,
  INSTANCE_FLAGS,
  INSTANCE_GLOW,
  INSTANCE_GROUND_Y,
  INSTANCE_LAYER,
  INSTANCE_OPENING_RADIUS,
  INSTANCE_OPENING_STRENGTH,
  INSTANCE_OUTLINE,
  INSTANCE_OUTLINE_TINT,
  INSTANCE_PIXEL_X,
  INSTANCE_SHADOW,
  INSTANCE_SPRITE,
  INSTANCE_TINT,
  INSTANCE_X,
  IS_FLASHING,
  IS_HIDDEN,
  IS_UNLIT,
  IS_UNPICKABLE,
  LAYER_BLEND,
  LAYER_SHIFT_X,
  LAYER_SHIFT_Y,
  LAYER_TINT,
  LEVEL_ALPHA,
  MAX_SWAY,
  SOLID_ALPHA,
  SPRITE_SWAY,
  TILE_INSTANCE_BYTES,
  WIND,
  WIND_GUST,
  WIND_TIME,
} from '../layout';
import { fogIsOn, opacityInFog } from '../lighting/fog';
import { addOpening } from '../masking/openings';
import { sortKeyOf } from '../sorting/sort-key';
import { boundAndMark } from './draw-bounds';

const WHITE = -1;
/** A crowd's instances are spread over more memory than the cache holds, so they are prefetched this many at once. */
const BATCH = 64;

/**
 * Appends the draws that show or cast in the window. With `skipsBounds` it appends every instance, and marks no damage.
 */
export function collectDraws(skipsBounds: bool): void {
  if (WITH_EFFECTS) beginSampling();
  for (let i = 0; i < countVisibleChunks(); i++) {
    const chunk = load<usize>(visibleChunks() + (i << 2));
    const tileCount = load<i32>(chunk, CHUNK_TILE_INSTANCE_COUNT);
    const entityCount = load<i32>(chunk, CHUNK_INSTANCE_COUNT);
    reserveDraws(tileCount + 2 * entityCount);
    for (let index = 0; index < tileCount + entityCount; index++) {
      const isEntity = index >= tileCount;
      const instance = isEntity
        ? load<usize>(load<usize>(chunk, CHUNK_INSTANCES) + ((index - tileCount) << 2))
        : load<usize>(chunk, CHUNK_TILE_INSTANCES) + index * TILE_INSTANCE_BYTES;
      if (isEntity) {
        if (!((index - tileCount) % BATCH)) prefetchInstances(chunk, index - tileCount);
        resolveElevation(instance);
      }
      const draw = drawAt(countDraws());
      if (!writeDraw(draw, instance, chunk)) continue;
      if (WITH_EFFECTS && isEntity) store<u8>(draw, load<u8>(instance, INSTANCE_GLOW), DRAW_GLOW);
      if (!(skipsBounds || boundAndMark(draw))) continue;
      commitDraw();
      if (!isEntity || skipsBounds) continue;
      if (WITH_EFFECTS && has(draw, IS_FLASHING | HAS_SILHOUETTE)) addDrawColors(draw, instance);
      if (load<i16>(instance, INSTANCE_OPENING_STRENGTH)) addOpening(countDraws() - 1, instance);
      if (load<usize>(instance, INSTANCE_OUTLINE)) addOutline(instance, chunk);
    }
  }
}

function prefetchInstances(chunk: usize, first: i32): void {
  const instances = load<usize>(chunk, CHUNK_INSTANCES);
  let sum = 0;
  for (let index = first; index < min(first + BATCH, load<i32>(chunk, CHUNK_INSTANCE_COUNT)); index++) {
    const instance = load<usize>(instances + (index << 2));
    sum |= load<i32>(instance) | load<i32>(instance, INSTANCE_X) | load<i32>(instance, INSTANCE_OPENING_RADIUS);
  }
  store<i32>(PREFETCHED, sum);
}

function addOutline(instance: usize, chunk: usize): void {
  const draw = drawAt(countDraws());
  writeDraw(draw, instance, chunk);
  store<usize>(draw, load<usize>(instance, INSTANCE_OUTLINE), INSTANCE_SPRITE);
  store<usize>(draw, 0, INSTANCE_SHADOW);
  store<i32>(draw, load<i32>(instance, INSTANCE_OUTLINE_TINT), INSTANCE_TINT);
  const effects = WITH_EFFECTS ? BLEND_MASK | IS_FLASHING | HAS_SILHOUETTE : 0;
  store<i32>(draw, (load<i32>(draw, INSTANCE_FLAGS) & ~effects) | IS_UNLIT | IS_UNPICKABLE, INSTANCE_FLAGS);
  if (boundAndMark(draw)) commitDraw();
}

/** Fills in a draw from an instance, its layer, its level, the fog and the wind. Returns false if it is hidden. */
function writeDraw(draw: usize, instance: usize, chunk: usize): bool {
  if (has(instance, IS_HIDDEN)) return false;
  v128.store(draw, v128.load(instance));
  v128.store(draw, v128.load(instance, 16), 16);
  v128.store(draw, v128.load(instance, INSTANCE_CELL_X), INSTANCE_CELL_X);
  const level = load<i32>(chunk, CHUNK_LEVEL);
  const layer = load<usize>(instance, INSTANCE_LAYER);
  let alpha = load<i32>(levelAt(level), LEVEL_ALPHA);
  if (layer) {
    const tint = load<i32>(layer, LAYER_TINT);
    alpha = (alpha * channel(tint, 3)) / 255;
    if (tint !== WHITE)
      store<i32>(
        draw,
        i32x4.extract_lane(
          multiplyBytes(v128.load32_zero(instance, INSTANCE_TINT), i32x4.splat(tint | (255 << 24))),
          0,
        ),
        INSTANCE_TINT,
      );
    if (WITH_EFFECTS && load<i32>(layer, LAYER_BLEND) && !has(draw, BLEND_MASK))
      store<i32>(draw, load<i32>(draw, INSTANCE_FLAGS) | load<i32>(layer, LAYER_BLEND), INSTANCE_FLAGS);
    store<i32>(draw, xOf(instance) + load<i32>(layer, LAYER_SHIFT_X), INSTANCE_PIXEL_X);
    store<i32>(draw, groundYOf(instance) + load<i32>(layer, LAYER_SHIFT_Y), INSTANCE_GROUND_Y);
  }
  if (fogIsOn()) alpha = min(alpha, opacityInFog(instance, chunk));
  const opacity = channel(load<i32>(instance, INSTANCE_TINT), 3);
  if (!alpha || !opacity) return false;
  if (alpha * opacity < SOLID_ALPHA * 255) store<usize>(draw, 0, INSTANCE_SHADOW);
  store<i32>(draw, level, DRAW_LEVEL);
  store<u64>(draw, sortKeyOf(instance, groundYOf(draw), layer), DRAW_KEY);
  store<u64>(draw, 0, DRAW_VARIANT);
  store<u8>(draw, alpha, DRAW_LAYER_ALPHA);
  if (load<f32>(SETTINGS, WIND_GUST) && spriteOf(instance)) store<i8>(draw, swayInWind(instance), DRAW_SWAY);
  return true;
}

/** How far the top leans, px. Each thing has its own phase and pace, from where it stands. */
function swayInWind(instance: usize): i32 {
  const amount = f64(load<f32>(spriteOf(instance), SPRITE_SWAY));
  if (!amount) return 0;
  const own = f64(i32(mix(1, pair(xOf(instance), groundYOf(instance))) >> 48)) / 65536;
  const turns = load<f64>(SETTINGS, WIND_TIME) * (0.3 + 0.15 * own) + own * 64;
  // Two parabolas stand in for a sine.
  const phase = 2 * (turns - floor(turns)) - 1;
  const wave = 4 * phase * (1 - abs(phase));
  const lean = f64(load<f32>(SETTINGS, WIND)) + f64(load<f32>(SETTINGS, WIND_GUST)) * wave;
  return clamp(round(amount * lean), -MAX_SWAY, MAX_SWAY);
}

// The second half of culling: turns the surveyed chunks' pieces and rows into draws, with their sort keys.
//
// A key is the pass, 22 bits that depend on the pass, and the piece's order. Solids go upwards by rank, layer and
// order, and cards back to front by ground row, rank and order. Of two equal heights, the later wins.
import { isCard } from '../art/sprite';
import { channel, keep } from '../base/colors';
import { clamp, mix, pair, round } from '../base/math';
import { levelAt, SETTINGS, setting } from '../base/settings';
import {
  groundYOf,
  has,
  PASS_CARD,
  PASS_LATE_CARD,
  PASS_SHIFT,
  PASS_SOLID,
  rankOf,
  spriteOf,
  xOf,
} from '../draws/draw';
import { countDraws, drawAt, keepDraw, reserveDraws } from '../draws/draw-list';
import { surveyedCount, visibleChunks } from '../draws/survey';
import {
  BLOCK_SHIFT,
  CHUNK_INSTANCE_COUNT,
  CHUNK_INSTANCES,
  CHUNK_LEVEL,
  CHUNK_TILE_INSTANCE_COUNT,
  CHUNK_TILE_INSTANCES,
  DRAW_KEY,
  DRAW_LAYER_ALPHA,
  DRAW_LEVEL,
  DRAW_SWAY,
  DRAW_VARIANT,
  INSTANCE_CELL_X,
  INSTANCE_FLAGS,
  INSTANCE_GROUND_Y,
  INSTANCE_LAYER,
  INSTANCE_OPENING_RADIUS,
  INSTANCE_OPENING_STRENGTH,
  INSTANCE_ORDER,
  INSTANCE_OUTLINE,
  INSTANCE_OUTLINE_TINT,
  INSTANCE_PIXEL_X,
  INSTANCE_SHADOW,
  INSTANCE_SPRITE,
  INSTANCE_TINT,
  INSTANCE_X,
  IS_ABOVE,
  IS_AUTHORED,
  IS_BELOW,
  IS_HIDDEN,
  IS_UNLIT,
  IS_UNPICKABLE,
  LAYER_ORDER,
  LAYER_SHIFT_X,
  LAYER_SHIFT_Y,
  LAYER_TINT,
  LEVEL_ALPHA,
  LOD,
  MAX_SWAY,
  MAX_Z,
  RANK_BLOCKS_DETAIL,
  SOLID_ALPHA,
  SPRITE_SWAY,
  TILE_INSTANCE_BYTES,
  WIND,
  WIND_GUST,
  WIND_TIME,
  WINDOW_Y,
} from '../layout';
import { fogIsOn, presenceInFog } from '../light/fog';
import { addOpening } from '../mask/openings';
import { resolveElevation } from '../world/elevation';
import { place } from './place';

const ORDER_BITS = 40;
const ROW_BITS = 19;
const ROW_MASK = (1 << ROW_BITS) - 1;
const WHITE = -1;
/** A crowd's rows are scattered over more memory than the cache holds, so each is asked for this many rows early. */
const LOOK_AHEAD = 4;
const TOUCHED = memory.data(4, 4);

/** Appends the draws that show or cast in the window or, when probing, all that the survey found. */
export function gather(probing: bool): void {
  for (let i = 0; i < surveyedCount(); i++) {
    const chunk = load<usize>(visibleChunks() + (i << 2));
    const pieceCount = load<i32>(chunk, CHUNK_TILE_INSTANCE_COUNT);
    const rowCount = load<i32>(chunk, CHUNK_INSTANCE_COUNT);
    reserveDraws(pieceCount + 2 * rowCount);
    for (let index = 0; index < pieceCount + rowCount; index++) {
      const isRow = index >= pieceCount;
      const piece = isRow
        ? load<usize>(load<usize>(chunk, CHUNK_INSTANCES) + ((index - pieceCount) << 2))
        : load<usize>(chunk, CHUNK_TILE_INSTANCES) + index * TILE_INSTANCE_BYTES;
      if (isRow) {
        touchRow(
          load<usize>(load<usize>(chunk, CHUNK_INSTANCES) + (min(index - pieceCount + LOOK_AHEAD, rowCount - 1) << 2)),
        );
        resolveElevation(piece);
      }
      const draw = drawAt(countDraws());
      if (!describe(draw, piece, chunk) || !(probing || place(draw))) continue;
      keepDraw();
      if (!isRow || probing) continue;
      if (load<i16>(piece, INSTANCE_OPENING_STRENGTH)) addOpening(countDraws() - 1, piece);
      if (load<usize>(piece, INSTANCE_OUTLINE)) addOutline(piece, chunk);
    }
  }
}

/** WASM has no prefetch, but a load whose value nothing waits for does as well. */
function touchRow(row: usize): void {
  store<i32>(TOUCHED, load<i32>(row) | load<i32>(row, INSTANCE_X) | load<i32>(row, INSTANCE_OPENING_RADIUS));
}

function addOutline(row: usize, chunk: usize): void {
  const draw = drawAt(countDraws());
  describe(draw, row, chunk);
  store<usize>(draw, load<usize>(row, INSTANCE_OUTLINE), INSTANCE_SPRITE);
  store<usize>(draw, 0, INSTANCE_SHADOW);
  store<i32>(draw, load<i32>(row, INSTANCE_OUTLINE_TINT), INSTANCE_TINT);
  store<i32>(draw, load<i32>(draw, INSTANCE_FLAGS) | IS_UNLIT | IS_UNPICKABLE, INSTANCE_FLAGS);
  if (place(draw)) keepDraw();
}

/** Fills in a draw from a piece, its layer, its level, the fog and the wind. Returns false if it is hidden. */
function describe(draw: usize, piece: usize, chunk: usize): bool {
  if (has(piece, IS_HIDDEN)) return false;
  v128.store(draw, v128.load(piece));
  v128.store(draw, v128.load(piece, 16), 16);
  v128.store(draw, v128.load(piece, INSTANCE_CELL_X), INSTANCE_CELL_X);
  const level = load<i32>(chunk, CHUNK_LEVEL);
  const layer = load<usize>(piece, INSTANCE_LAYER);
  let alpha = load<i32>(levelAt(level), LEVEL_ALPHA);
  if (layer) {
    const tint = load<i32>(layer, LAYER_TINT);
    alpha = (alpha * channel(tint, 3)) / 255;
    if (tint !== WHITE)
      store<i32>(
        draw,
        i32x4.extract_lane(keep(v128.load32_zero(piece, INSTANCE_TINT), i32x4.splat(tint | (255 << 24))), 0),
        INSTANCE_TINT,
      );
    store<i32>(draw, xOf(piece) + load<i32>(layer, LAYER_SHIFT_X), INSTANCE_PIXEL_X);
    store<i32>(draw, groundYOf(piece) + load<i32>(layer, LAYER_SHIFT_Y), INSTANCE_GROUND_Y);
  }
  if (fogIsOn()) alpha = min(alpha, presenceInFog(piece, chunk));
  const opacity = channel(load<i32>(piece, INSTANCE_TINT), 3);
  if (!alpha || !opacity) return false;
  if (alpha * opacity < SOLID_ALPHA * 255) store<usize>(draw, 0, INSTANCE_SHADOW);
  store<i32>(draw, level, DRAW_LEVEL);
  store<u64>(draw, keyOf(piece, groundYOf(draw), layer ? load<i32>(layer, LAYER_ORDER) : ROW_MASK), DRAW_KEY);
  store<u64>(draw, 0, DRAW_VARIANT);
  store<u8>(draw, alpha, DRAW_LAYER_ALPHA);
  if (load<f32>(SETTINGS, WIND_GUST) && spriteOf(piece)) store<i8>(draw, swayInWind(piece), DRAW_SWAY);
  return true;
}

function keyOf(piece: usize, groundY: i32, layerOrder: i32): u64 {
  const order = u64(i64(load<f64>(piece, INSTANCE_ORDER)));
  if (has(piece, IS_AUTHORED)) return (u64(layerOrder) << ORDER_BITS) | order;
  const rank = rankOf(piece);
  const sprite = spriteOf(piece);
  const sorted = has(piece, IS_ABOVE | IS_BELOW);
  if (!sorted && !(sprite && isCard(sprite))) {
    return (u64(PASS_SOLID) << PASS_SHIFT) | (u64((rank << ROW_BITS) | layerOrder) << ORDER_BITS) | order;
  }
  const windowTop = setting(WINDOW_Y) << (BLOCK_SHIFT + setting(LOD));
  const row = clamp(groundY - windowTop + 4 * MAX_Z, 0, ROW_MASK);
  const pass = sorted || rank === RANK_BLOCKS_DETAIL ? PASS_LATE_CARD : PASS_CARD;
  return (u64(pass) << PASS_SHIFT) | (u64((row << 3) | rank) << ORDER_BITS) | order;
}

/** How far the top leans, px. Each thing has its own phase and pace, from where it stands. */
function swayInWind(piece: usize): i32 {
  const amount = f64(load<f32>(spriteOf(piece), SPRITE_SWAY));
  if (!amount) return 0;
  const own = f64(i32(mix(1, pair(xOf(piece), groundYOf(piece))) >> 48)) / 65536;
  const turns = load<f64>(SETTINGS, WIND_TIME) * (0.3 + 0.15 * own) + own * 64;
  // Two parabolas stand in for a sine.
  const phase = 2 * (turns - floor(turns)) - 1;
  const wave = 4 * phase * (1 - abs(phase));
  const lean = f64(load<f32>(SETTINGS, WIND)) + f64(load<f32>(SETTINGS, WIND_GUST)) * wave;
  return clamp(round(amount * lean), -MAX_SWAY, MAX_SWAY);
}

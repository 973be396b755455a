// Finds the blocks that a draw covers and the blocks that its shadow can darken, and marks both with its hash.
// Input: a draw that `collectDraws` has just written, and the window.
import { anchorX, anchorY, heightOf, peakOf, widthOf } from '../art/sprite';
import { variantOf } from '../art/variant';
import { round, roundDown, roundUp } from '../base/math';
import { slideX, slideY } from '../base/projection';
import { SETTINGS, setting } from '../base/settings';
import { markBlocks, markRectangle } from '../draws/damage';
import { groundYOf, has, hashOf, screenYOf, shadowOf, spriteOf, swayOf, xOf } from '../draws/draw';
import { characterCasters, noteCaster, noteInView } from '../draws/draw-list';
import {
  blocksBottom,
  blocksLeft,
  blocksRight,
  blocksTop,
  storeBlocks,
  storeBlocksOfWorld,
  windowBlocksX,
  windowBlocksY,
} from '../draws/window';
import {
  ALL_SHADOWS,
  BLOCK_SHIFT,
  DRAW_BODY,
  DRAW_CASTS,
  DRAW_SHADE,
  DRAW_SWAY,
  DRAW_VARIANT,
  IS_AUTHORED,
  IS_CHARACTER,
  IS_HIGHLIGHT,
  IS_SURFACE,
  IS_TILE,
  LOD,
  NO_SHADOWS,
  SHADOWS,
  SOFTNESS,
  SPRITE_PAINTED,
  SPRITE_STAMP,
  SPRITE_SWAY,
  SPRITE_VOLUME_BOTTOM,
  SPRITE_VOLUME_TOP,
  STAMP_BAND_COUNT,
  STAMP_HEIGHT,
  STAMP_LEFT,
  STAMP_TOP,
  STAMP_WIDTH,
  VARIANT_HEIGHT,
  VARIANT_LEFT,
  VARIANT_TOP,
  VARIANT_WIDTH,
  WIND_GUST,
  WINDOW_X,
  WINDOW_Y,
} from '../layout';
import { nearLamp } from '../lighting/lamps';
import { drapeReach } from '../masking/highlights';
import { casterZ, hashOfCaster, stampX, stampY } from '../shearing/shadow-map';
import { PAINTED_HEIGHT, stampOf } from '../shearing/stamp';
import { reachInRows } from '../shearing/stamp-reach';

/** In the picture's pixels. */
const WINDOW_SLACK = 2;
/** A crowd of more characters than this redraws nearly everything, however closely their shadows are traced. */
const MOST_TRACED = 1500;
/** From higher above the lowest ground than this, a traced shadow is little smaller than its bounding box, px. */
const LONGEST_TRACED_DROP = 64;

let tracesShadows = true;
let windowLeft = 0;
let windowTop = 0;
let windowRight = 0;
let windowBottom = 0;
/** The most pixels that a shadow moves for one of height, and how far it has moved at the lowest height in view. */
let slant = 0;
let floorZ = 0;
let floorSlideX = 0;
let floorSlideY = 0;

/** `lowest` is the lowest height in view, px. Call this before the last frame's draws are cleared. */
export function beginBounds(lowest: i32): void {
  tracesShadows = characterCasters <= MOST_TRACED;
  floorZ = lowest;
  const shift = BLOCK_SHIFT + setting(LOD);
  const slack = WINDOW_SLACK << setting(LOD);
  slant = roundUp(max(abs(slideX(1)), abs(slideY(1))));
  floorSlideX = round(slideX(floorZ));
  floorSlideY = round(slideY(floorZ));
  windowLeft = (setting(WINDOW_X) << shift) - slack;
  windowTop = (setting(WINDOW_Y) << shift) - slack;
  windowRight = ((setting(WINDOW_X) + windowBlocksX()) << shift) + slack;
  windowBottom = ((setting(WINDOW_Y) + windowBlocksY()) << shift) + slack;
}

/** Returns whether the draw shows, casts into the window, or blocks a lamp. */
export function boundAndMark(draw: usize): bool {
  const shows = spriteOf(draw) !== 0 && boundBody(draw);
  const casts = shadowOf(draw) !== 0 && setting(SHADOWS) !== NO_SHADOWS && boundShadow(draw);
  store<bool>(draw, casts, DRAW_CASTS);
  if (!shows && !casts) return shadowOf(draw) !== 0 && nearLamp(draw);
  if (shows) markBlocks(draw + DRAW_BODY, hashOf(draw));
  if (casts) {
    const hash = hashOfCaster(draw);
    if (tracesShadows && isTraced(draw)) markTracedShadow(draw, hash);
    else markBlocks(draw + DRAW_SHADE, hash);
    noteCaster(draw, casterZ(draw) + peakOf(shadowOf(draw)) + PAINTED_HEIGHT, hash);
  }
  return true;
}

/** Only what is likely to move is worth tracing. */
function isTraced(draw: usize): bool {
  const sways = load<f32>(shadowOf(draw), SPRITE_SWAY) !== 0 && load<f32>(SETTINGS, WIND_GUST) !== 0;
  if (!(sways || has(draw, IS_CHARACTER)) || casterZ(draw) - floorZ > LONGEST_TRACED_DROP) return false;
  return load<i32>(load<usize>(shadowOf(draw), SPRITE_STAMP), STAMP_BAND_COUNT) !== 0;
}

/** Marks, in each row of the shadow's bounding box, only the blocks that its stamp can darken. */
function markTracedShadow(draw: usize, hash: u64): void {
  const stamp = load<usize>(shadowOf(draw), SPRITE_STAMP);
  const box = draw + DRAW_SHADE;
  // Below the caster's base its rays go on to the lowest ground.
  const drop = max(0, casterZ(draw) - floorZ);
  const softness = setting(SOFTNESS);
  const margin = softness + abs(swayOf(draw));
  const x = xOf(draw) - windowLeft - WINDOW_SLACK;
  const left = x + roundDown(min(0, slideX(drop))) - margin;
  const right = x + roundUp(max(0, slideX(drop))) + margin;
  const y = screenYOf(draw) - windowTop - WINDOW_SLACK;
  const above = y + roundUp(max(0, slideY(drop))) + softness;
  const below = y + roundDown(min(0, slideY(drop))) - softness;
  for (let row = blocksTop(box); row < blocksBottom(box); row++) {
    const reach = reachInRows(stamp, (row << BLOCK_SHIFT) - above, ((row + 1) << BLOCK_SHIFT) - 1 - below);
    const first = max(blocksLeft(box), (left + i16x8.extract_lane_s(reach, 0)) >> BLOCK_SHIFT);
    const end = min(blocksRight(box), ((right - i16x8.extract_lane_s(reach, 1)) >> BLOCK_SHIFT) + 1);
    if (first < end) markRectangle(first, row, end, row + 1, hash);
  }
}

function boundBody(draw: usize): bool {
  const sprite = spriteOf(draw);
  const x = xOf(draw);
  const y = screenYOf(draw);
  const sway = i32(load<i8>(draw, DRAW_SWAY));
  const drape = has(draw, IS_HIGHLIGHT) ? drapeReach() : 0;
  const left = x - anchorX(sprite);
  const top = y - anchorY(sprite);
  if (!inWindow(left - abs(sway), top - drape, left + widthOf(sprite) + abs(sway), top + heightOf(sprite) + drape)) {
    return false;
  }

  // Terrain must meet its neighbours exactly. Anything else may move by part of a picture pixel, and so needs one copy.
  const lod = setting(LOD);
  const phases = has(draw, IS_TILE | IS_SURFACE | IS_AUTHORED) ? (1 << lod) - 1 : 0;
  const variant = variantOf(sprite, lod, x & phases, y & phases);
  const variantLeft = (x >> lod) + load<i32>(variant, VARIANT_LEFT);
  const variantTop = (y >> lod) + load<i32>(variant, VARIANT_TOP);
  const right = variantLeft + load<i32>(variant, VARIANT_WIDTH) + max(0, sway >> lod);
  const bottom = variantTop + load<i32>(variant, VARIANT_HEIGHT) + (drape >> lod);
  if (!storeBlocks(draw + DRAW_BODY, variantLeft + min(0, sway >> lod), variantTop - (drape >> lod), right, bottom)) {
    return false;
  }
  store<usize>(draw, variant, DRAW_VARIANT);
  noteInView(draw);
  return true;
}

/** A shadow darkens only pixels between its caster and where it would land on the lowest ground. */
function boundShadow(draw: usize): bool {
  const sprite = shadowOf(draw);
  const painted = load<bool>(sprite, SPRITE_PAINTED);
  const drop = casterZ(draw) - floorZ;
  if (!painted && (setting(SHADOWS) !== ALL_SHADOWS || drop + peakOf(sprite) <= 0)) return false;

  const lod = setting(LOD);
  const margin =
    ((2 + setting(SOFTNESS)) << lod) + abs(i32(load<i8>(draw, DRAW_SWAY))) + slant * (painted ? PAINTED_HEIGHT : 2);
  const left = xOf(draw) - anchorX(sprite) - margin;
  const screenY = groundYOf(draw) - casterZ(draw);
  const top = screenY + load<i32>(sprite, SPRITE_VOLUME_TOP) - margin;
  const right = left + widthOf(sprite) + 2 * margin;
  const bottom = screenY + load<i32>(sprite, SPRITE_VOLUME_BOTTOM) + margin;
  // A loose test first, so that no stamp is made for a caster that is nowhere near.
  const far = slant * (drop + peakOf(sprite));
  if (!inWindow(left - far, top - far, right + far, bottom + far)) return false;

  const stamp = stampOf(sprite);
  const stampLeft = stampX(draw) - floorSlideX + (load<i32>(stamp, STAMP_LEFT) << lod);
  const stampTop = stampY(draw) - floorSlideY + (load<i32>(stamp, STAMP_TOP) << lod);
  return storeBlocksOfWorld(
    draw + DRAW_SHADE,
    min(left, stampLeft - margin),
    min(top, stampTop - margin),
    max(right, stampLeft + ((load<i32>(stamp, STAMP_WIDTH) - 7) << lod) + margin),
    max(bottom, stampTop + (load<i32>(stamp, STAMP_HEIGHT) << lod) + margin),
  );
}

function inWindow(left: i32, top: i32, right: i32, bottom: i32): bool {
  return left < windowRight && right > windowLeft && top < windowBottom && bottom > windowTop;
}

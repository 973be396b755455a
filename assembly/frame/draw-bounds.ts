// Finds the blocks that a draw covers and the blocks that its shadow can darken, and marks both with its hash.
// Input: a draw that `collectDraws` has just written, and the window.

import { anchorX, anchorY, heightOf, isSupplied, peakOf, widthOf } from '../art/sprite';
import { WITH_EFFECTS } from '../base/build';
import { mix, round, roundDown, roundUp } from '../base/math';
import { slideX, slideY } from '../base/projection';
import { SETTINGS, setting, shearY } from '../base/settings';
import { markBody } from '../draws/body-damage';
import { markBlocks, markBoth, markRectangle } from '../draws/damage';
import {
  groundYOf,
  has,
  hashOf,
  isWater,
  pictureLeft,
  pictureTop,
  screenYOf,
  shadowOf,
  spriteOf,
  swayOf,
  variantFor,
  xOf,
} from '../draws/draw';
import { isCrowded, noteCaster, noteInView } from '../draws/draw-list';
import { markSpan, NEVER_COVERED, reachOf, SUB_BLOCK_HEIGHT } from '../draws/fine-damage';
import { beginGlow, glowOf, haloArea, hasHalo, mayGlow, resolveGlow } from '../draws/glow';
import {
  blocksBottom,
  blocksLeft,
  blocksRight,
  blocksTop,
  joinBlocks,
  storeBlocks,
  storeBlocksOfArea,
  storeBlocksOfWorld,
  windowBlocksX,
  windowBlocksY,
} from '../draws/window';
import {
  ALL_SHADOWS,
  BLOCK_SHIFT,
  BLOCK_SIZE,
  DRAW_BODY,
  DRAW_CASTS,
  DRAW_GLOW,
  DRAW_SHADE,
  DRAW_SWAY,
  DRAW_VARIANT,
  IS_CHARACTER,
  IS_HIGHLIGHT,
  LOD,
  MAX_SWAY,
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
import { clearWater, mayBeMirrored, noteWater } from '../mirroring/water';
import { casterZ, hashOfCaster, mapError, stampX, stampY } from '../shearing/shadow-map';
import { PAINTED_HEIGHT, stampOf } from '../shearing/stamp';
import { reachInFourBands, reachInRows } from '../shearing/stamp-reach';

/** In the picture's pixels. */
const WINDOW_SLACK = 2;
/** From higher above the lowest ground than this, a traced shadow is little smaller than its bounding box, px. */
const LONGEST_TRACED_DROP = 64;

const HALO_BLOCKS = WITH_EFFECTS ? memory.data(8, 8) : 0;

let windowLeft = 0;
let windowTop = 0;
let windowRight = 0;
let windowBottom = 0;
/** The most pixels that a shadow moves for one of height, and how far it has moved at the lowest height in view. */
let slant = 0;
let floorZ = 0;
let floorSlideX = 0;
let floorSlideY = 0;

/** `lowest` is the lowest height in view, px. */
export function beginBounds(lowest: i32): void {
  floorZ = lowest;
  if (WITH_EFFECTS) {
    beginGlow();
    clearWater();
  }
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
  const shows = spriteOf(draw) !== 0 && (WITH_EFFECTS && mayGlow(draw) ? boundWithMaterials(draw) : boundBody(draw));
  const casts = shadowOf(draw) !== 0 && setting(SHADOWS) !== NO_SHADOWS && boundShadow(draw);
  store<bool>(draw, casts, DRAW_CASTS);
  if (!shows && !casts) return (WITH_EFFECTS && mayBeMirrored(draw)) || (shadowOf(draw) !== 0 && nearLamp(draw));
  if (WITH_EFFECTS && isCrowded && shows && casts && has(draw, IS_CHARACTER)) {
    // One mark will do, as a draw's hash holds all that its shadow depends on.
    markBoth(draw + DRAW_BODY, draw + DRAW_SHADE, hashOf(draw));
    noteCaster(draw, topOfCaster(draw), 0);
    return true;
  }
  if (shows) {
    const hash = hashOf(draw);
    if (WITH_EFFECTS && !isCrowded && has(draw, IS_CHARACTER) && !glowOf(draw)) markBody(draw, hash);
    else markBlocks(draw + DRAW_BODY, hash);
  }
  if (casts) {
    const hash = hashOfCaster(draw);
    if (!isCrowded && isTraced(draw)) markTracedShadow(draw, hash);
    else markBlocks(draw + DRAW_SHADE, hash);
    noteCaster(draw, topOfCaster(draw), hash);
  }
  return true;
}

function topOfCaster(draw: usize): i32 {
  return casterZ(draw) + peakOf(shadowOf(draw)) + PAINTED_HEIGHT;
}

/** The ground y that a character's shadow stays behind, as it does while the sun is on the viewer's side. */
function frontOfShadow(draw: usize): i32 {
  const sprite = shadowOf(draw);
  if (shearY() > 0 || isSupplied(sprite)) return NEVER_COVERED;
  const error = 2 * mapError() - shearY() * PAINTED_HEIGHT;
  return groundYOf(draw) + max(0, load<i32>(sprite, SPRITE_VOLUME_BOTTOM)) + roundUp(error);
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
  const front = WITH_EFFECTS ? frontOfShadow(draw) : NEVER_COVERED;
  for (let row = blocksTop(box); row < blocksBottom(box); row++) {
    const top = row << BLOCK_SHIFT;
    const reach = reachInRows(stamp, top - above, top + BLOCK_SIZE - 1 - below);
    const first = max(blocksLeft(box), (left + i16x8.extract_lane_s(reach, 0)) >> BLOCK_SHIFT);
    const end = min(blocksRight(box), ((right - i16x8.extract_lane_s(reach, 1)) >> BLOCK_SHIFT) + 1);
    if (first >= end) continue;
    if (WITH_EFFECTS && has(draw, IS_CHARACTER)) {
      const rows = reachInFourBands(stamp, top - above, top + SUB_BLOCK_HEIGHT - 1 - below);
      markSpan(row, first, end, i16x8.add_sat_s(rows, reachOf(left, right)), front, hash);
    } else markRectangle(first, row, end, row + 1, hash);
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

  const lod = setting(LOD);
  const variant = inline.always(variantFor(draw));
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

/** The same for a draw that may glow or mirror. Its blocks include those of its halo, which may be all that shows. */
function boundWithMaterials(draw: usize): bool {
  const reach = resolveGlow(draw) + MAX_SWAY;
  const shows = boundBody(draw);
  if (shows && isWater(draw)) noteWater(draw);
  if (!glowOf(draw)) return shows;
  const sprite = spriteOf(draw);
  const left = pictureLeft(draw) - reach;
  const top = pictureTop(draw) - reach;
  if (hasHalo(draw) && inWindow(left, top, left + widthOf(sprite) + 2 * reach, top + heightOf(sprite) + 2 * reach)) {
    const variant = variantFor(draw);
    if (storeBlocksOfArea(HALO_BLOCKS, haloArea(draw, variant))) {
      if (shows) joinBlocks(draw + DRAW_BODY, HALO_BLOCKS);
      else store<u64>(draw, load<u64>(HALO_BLOCKS), DRAW_BODY);
      store<usize>(draw, variant, DRAW_VARIANT);
      noteInView(draw);
    }
  }
  if (!load<usize>(draw, DRAW_VARIANT)) return false;
  markBlocks(draw + DRAW_BODY, mix(hashOf(draw), load<u16>(draw, DRAW_GLOW) << 1));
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

// A highlight is flat art draped over its cell: each pixel of walkable ground looks up its own position in that art.
// Input: the patch's solid heights and owners, or a fragment. Lanes: eight pixels of a row.
import { alphaAt, anchorX, anchorY, heightOf, isWalkable, widthOf } from '../art/sprite';
import { channel, highPixels, layOver, lowPixels, multiplyBytes } from '../base/colors';
import { any, choose, isCovered, joinBytes, splat } from '../base/lanes';
import { topBit, withoutTopBit } from '../base/math';
import { setting } from '../base/settings';
import { groundYOf, has, levelOf, pictureLeft, pictureTop, spriteOf, xOf } from '../draws/draw';
import {
  DRAW_LAYER_ALPHA,
  GROUP_CLEAR,
  GROUP_COLORS,
  GROUP_HEIGHTS,
  HEIGHT_SHIFT,
  INSTANCE_TINT,
  IS_TILE,
  IS_UNLIT,
  LOD,
  NO_HEIGHT,
  STEEP,
  TILE_HEIGHT,
} from '../layout';
import {
  colorsAt,
  ownerDraw,
  PLANE_SOLID_HEIGHT,
  PLANE_SOLID_OWNER,
  patchAt,
  patchColumn,
  patchHeight,
  patchRow,
  patchWidth,
  patchX,
  patchY,
} from '../patch/patch';
import { drawOf, ENTRY_BYTES, HIGHLIGHT_ENTRY, traitsOf } from '../sorting/bin-entry';

const ALPHAS = memory.data(16, 16);

/** How far a cell's surface may be from the height of its centre, px. */
export function drapeReach(): i32 {
  return 2 * setting(TILE_HEIGHT);
}

/** Tints the patch's opaque ground with each highlight among these bin entries. */
export function drapeHighlights(entries: usize, end: usize): void {
  for (let entry = entries; entry < end; entry += ENTRY_BYTES) {
    if (traitsOf(entry) & HIGHLIGHT_ENTRY) drapeHighlight(drawOf(entry));
  }
}

/** Translucent ground, such as a hill's skirt, is tinted before it is blended. */
export function drapeOnFragment(entries: usize, end: usize, ground: usize, fragment: usize, at: usize): void {
  for (let entry = entries; entry < end; entry += ENTRY_BYTES) {
    if (!(traitsOf(entry) & HIGHLIGHT_ENTRY)) continue;
    const cover = v128.not(v128.load(fragment, GROUP_CLEAR));
    tintGroup(drawOf(entry), v128.load(fragment, GROUP_HEIGHTS), at, fragment + GROUP_COLORS, cover, ground);
  }
}

function drapeHighlight(draw: usize): void {
  const lod = setting(LOD);
  const sprite = spriteOf(draw);
  const left = pictureLeft(draw);
  const top = pictureTop(draw);
  const endColumn = min(patchWidth, ((left + widthOf(sprite)) >> lod) + 1 - patchX);
  const firstRow = max(0, (top >> lod) - (drapeReach() >> lod) + 1 - patchY);
  const endRow = min(patchHeight, ((top + heightOf(sprite)) >> lod) + (drapeReach() >> lod) - 1 - patchY);
  for (let row = firstRow; row < endRow; row++) {
    for (let column = max(0, (left >> lod) - patchX) & ~7; column < endColumn; column += 8) {
      const at = patchAt(column, row);
      const solid = v128.load(at, PLANE_SOLID_HEIGHT);
      // Ground with no tiles is open everywhere, and takes a highlight too.
      const heights = choose(isCovered(solid), solid, splat(levelOf(draw) ? NO_HEIGHT + STEEP : 0));
      tintGroup(draw, heights, at, colorsAt(at), splat(-1), 0);
    }
  }
}

/** `cover` is each lane's alpha, in both bytes. With no `ground`, each lane is that of its owner in the patch. */
function tintGroup(draw: usize, heights: v128, at: usize, colors: usize, cover: v128, ground: usize): void {
  const lod = setting(LOD);
  const half = (1 << lod) >> 1;
  const sprite = spriteOf(draw);
  const y = ((patchY + patchRow(at)) << lod) + half - groundYOf(draw) + anchorY(sprite);
  const rows = i16x8.add(i16x8.shr_s(i16x8.add_sat_s(heights, splat(1)), HEIGHT_SHIFT), splat(y));
  const level = i16x8.eq(v128.and(heights, splat(STEEP)), splat(0));
  const lanes = v128.and(level, i16x8.lt_u(rows, splat(heightOf(sprite))));
  if (!any(lanes)) return;
  const firstX = ((patchX + patchColumn(at)) << lod) + half - xOf(draw) + anchorX(sprite);
  const tint = load<i32>(draw, INSTANCE_TINT);
  const opacity = (channel(tint, 3) * load<u8>(draw, DRAW_LAYER_ALPHA)) / 255;
  v128.store(ALPHAS, v128.and(rows, lanes));
  for (let bits = i16x8.bitmask(lanes); bits; bits = withoutTopBit(bits)) {
    const lane = topBit(bits) << 1;
    const x = firstX + (topBit(bits) << lod);
    const onGround = u32(x) < u32(widthOf(sprite)) && isGroundOf(draw, at + lane, ground);
    store<i16>(ALPHAS + lane, onGround ? (alphaAt(sprite, x, load<i16>(ALPHAS + lane)) * opacity) / 255 : 0);
  }
  const both = joinBytes(v128.load(ALPHAS), v128.load(ALPHAS));
  const share = multiplyBytes(both, cover);
  const opaque = i32x4.splat(tint | (255 << 24));
  layOver(colors, multiplyBytes(opaque, lowPixels(share)), multiplyBytes(opaque, highPixels(share)), v128.not(both));
}

function isGroundOf(highlight: usize, at: usize, ground: usize): bool {
  if (!ground && load<i16>(at, PLANE_SOLID_HEIGHT) === NO_HEIGHT) return true;
  const owner = ground ? ground : ownerDraw(load<u16>(at, PLANE_SOLID_OWNER));
  if (levelOf(owner) !== levelOf(highlight) || has(owner, IS_UNLIT)) return false;
  return isWalkable(spriteOf(owner)) || has(owner, IS_TILE);
}

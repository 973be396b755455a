// A highlight is flat art draped on its cell: each pixel of walkable ground looks up where it stands in that art.
import { alphaAt, anchorX, anchorY, heightOf, isWalkable, widthOf } from '../art/sprite';
import { channel, layColorOver } from '../base/colors';
import { any, choose, isCovered, splat } from '../base/lanes';
import { topBit, withoutTopBit } from '../base/math';
import { setting } from '../base/settings';
import { groundYOf, has, levelOf, spriteOf, xOf, zOf } from '../frame/draw';
import { DRAW_LAYER_ALPHA, HEIGHT_SHIFT, IS_TILE, LOD, NO_HEIGHT, PIECE_TINT, STEEP, TILE_HEIGHT } from '../layout';
import {
  colorsAt,
  ownerDraw,
  PLANE_SOLID_HEIGHT,
  PLANE_SOLID_OWNER,
  patchAt,
  patchHeight,
  patchWidth,
  patchX,
  patchY,
} from './patch';

const ALPHAS = memory.data(16, 16);

/** How far a cell's surface may be from the height of its centre, px. */
export function drapeReach(): i32 {
  return 2 * setting(TILE_HEIGHT);
}

export function drapeHighlight(draw: usize): void {
  const lod = setting(LOD);
  const sprite = spriteOf(draw);
  const left = xOf(draw) - anchorX(sprite);
  const top = groundYOf(draw) - anchorY(sprite);
  const tint = load<i32>(draw, PIECE_TINT);
  const opacity = (channel(tint, 3) * load<u8>(draw, DRAW_LAYER_ALPHA)) / 255;
  const endColumn = min(patchWidth, ((left + widthOf(sprite)) >> lod) + 1 - patchX);
  const firstRow = max(0, ((top - zOf(draw)) >> lod) - (drapeReach() >> lod) + 1 - patchY);
  const endRow = min(patchHeight, ((top - zOf(draw) + heightOf(sprite)) >> lod) + (drapeReach() >> lod) - 1 - patchY);
  const half = (1 << lod) >> 1;
  for (let row = firstRow; row < endRow; row++) {
    const y = ((patchY + row) << lod) + half - top;
    for (let column = max(0, (left >> lod) - patchX) & ~7; column < endColumn; column += 8) {
      const at = patchAt(column, row);
      const solid = v128.load(at, PLANE_SOLID_HEIGHT);
      // Ground with no tiles is open everywhere, and takes a highlight too.
      const heights = choose(isCovered(solid), solid, splat(levelOf(draw) ? NO_HEIGHT + STEEP : 0));
      const rows = i16x8.add(i16x8.shr_s(i16x8.add_sat_s(heights, splat(1)), HEIGHT_SHIFT), splat(y));
      const level = i16x8.eq(v128.and(heights, splat(STEEP)), splat(0));
      const lanes = v128.and(level, i16x8.lt_u(rows, splat(heightOf(sprite))));
      if (!any(lanes)) continue;
      v128.store(ALPHAS, v128.and(rows, lanes));
      for (let bits = i16x8.bitmask(lanes); bits; bits = withoutTopBit(bits)) {
        const lane = topBit(bits) << 1;
        const x = ((patchX + column + topBit(bits)) << lod) + half - left;
        const onGround = u32(x) < u32(widthOf(sprite)) && isGroundOf(draw, at + lane);
        store<i16>(ALPHAS + lane, onGround ? (alphaAt(sprite, x, load<i16>(ALPHAS + lane)) * opacity) / 255 : 0);
      }
      layColorOver(colorsAt(at), tint, v128.load(ALPHAS));
    }
  }
}

function isGroundOf(highlight: usize, at: usize): bool {
  if (load<i16>(at, PLANE_SOLID_HEIGHT) === NO_HEIGHT) return true;
  const owner = ownerDraw(load<u16>(at, PLANE_SOLID_OWNER));
  return levelOf(owner) === levelOf(highlight) && (isWalkable(spriteOf(owner)) || has(owner, IS_TILE));
}

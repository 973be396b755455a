// The fog over pixels of one draw, for light that is added after shading.
import { isBillboard } from '../art/sprite';
import { isOdd, laneIndices, splat } from '../base/lanes';
import { setting } from '../base/settings';
import { levelOf, spriteOf } from '../draws/draw';
import { BLOCK_SIZE, DRAW_FOG, HEIGHT_SHIFT, LOD } from '../layout';
import { fogOver, WALL_OFFSET } from './fog';

/** From 0 to 255 in each lane of a group at this pixel of the picture. Fog must be on. */
export function fogOnDraw(draw: usize, heights: v128, x: i32, y: i32): v128 {
  if (isBillboard(spriteOf(draw))) return splat(load<u8>(draw, DRAW_FOG));
  const lod = setting(LOD);
  const groundX = i16x8.shl(i16x8.add(laneIndices(), splat(x & (BLOCK_SIZE - 1))), lod);
  const groundY = i16x8.add(i16x8.shr_s(heights, HEIGHT_SHIFT), v128.and(isOdd(heights), splat(WALL_OFFSET)));
  return fogOver(groundX, groundY, splat(levelOf(draw)), (x & -BLOCK_SIZE) << lod, y << lod);
}

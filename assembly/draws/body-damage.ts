// Marks the sub-blocks that a draw's own pixels lie on.
// Input: a draw with a variant. Lanes: the masks of sixteen rows, which are four rows of sub-blocks.
import { isPlainUpright } from '../art/sprite';
import { maskStride } from '../art/variant';
import { choose, splat } from '../base/lanes';
import { setting } from '../base/settings';
import {
  BLOCK_SHIFT,
  DRAW_BODY,
  DRAW_VARIANT,
  IS_FLYING,
  LOD,
  ON_NEAR_SLOPE,
  VARIANT_HEIGHT,
  VARIANT_LEFT,
  VARIANT_MASKS,
  VARIANT_TOP,
  VARIANT_WIDTH,
  WINDOW_X,
  WINDOW_Y,
} from '../layout';
import { groundYOf, has, PASS_BILLBOARD, passOf, screenYOf, spriteOf, swayOf, xOf } from './draw';
import { markSpan, NEVER_COVERED, reachOf } from './fine-damage';
import { blocksBottom, blocksLeft, blocksRight, blocksTop } from './window';

export function markBody(draw: usize, hash: u64): void {
  const box = draw + DRAW_BODY;
  const variant = load<usize>(draw, DRAW_VARIANT);
  const height = load<i32>(variant, VARIANT_HEIGHT);
  const lod = setting(LOD);
  const sway = swayOf(draw);
  const left = (xOf(draw) >> lod) + load<i32>(variant, VARIANT_LEFT) - (setting(WINDOW_X) << BLOCK_SHIFT);
  const top = (screenYOf(draw) >> lod) + load<i32>(variant, VARIANT_TOP) - (setting(WINDOW_Y) << BLOCK_SHIFT);
  const stripsBytes = ((load<i32>(variant, VARIANT_WIDTH) + 7) >> 3) * 2 * maskStride(height);
  // Other rules can bring the rest in front of a nearer upright.
  const isOrdinary = passOf(draw) === PASS_BILLBOARD && !has(draw, IS_FLYING | ON_NEAR_SLOPE);
  const front = isOrdinary && isPlainUpright(spriteOf(draw)) ? groundYOf(draw) : NEVER_COVERED;
  const endRow = min(blocksBottom(box), ((top + height - 1) >> BLOCK_SHIFT) + 1);
  for (let row = max(blocksTop(box), top >> BLOCK_SHIFT); row < endRow; row++) {
    const first = variant + VARIANT_MASKS + (row << BLOCK_SHIFT) - top;
    let strip = reachOf(left + min(0, sway), left + 7 + max(0, sway));
    let reach = splat(i16.MAX_VALUE);
    for (let masks = first; masks < first + stripsBytes; masks += 2 * maskStride(height)) {
      reach = choose(i32x4.eq(v128.load(masks), splat(0)), reach, i16x8.min_s(reach, strip));
      strip = i16x8.add(strip, reachOf(8, 8));
    }
    markSpan(row, blocksLeft(box), blocksRight(box), reach, front, hash);
  }
}

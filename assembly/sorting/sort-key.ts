// A draw's 64-bit sort key: the pass, then 22 bits that depend on the pass, then the instance's order.
// Solids sort by rank, layer and order. Billboards sort back to front by ground y, then by rank and order.
// Of two pixels at equal heights, the later draw wins.
import { isBillboard } from '../art/sprite';
import { clamp } from '../base/math';
import { setting } from '../base/settings';
import { has, PASS_BILLBOARD, PASS_LATE_BILLBOARD, PASS_SHIFT, PASS_SOLID, rankOf, spriteOf } from '../draws/draw';
import {
  BLOCK_SHIFT,
  INSTANCE_ORDER,
  IS_ABOVE,
  IS_AUTHORED,
  IS_BELOW,
  IS_TILE,
  LAYER_ORDER,
  LOD,
  MAX_Z,
  RANK_BLOCKS_DETAIL,
  WINDOW_Y,
} from '../layout';

const ORDER_BITS = 40;
const DEPTH_BITS = 19;
const DEPTH_MASK = (1 << DEPTH_BITS) - 1;

export function sortKeyOf(instance: usize, groundY: i32, layer: usize): u64 {
  const layerOrder = layer ? load<i32>(layer, LAYER_ORDER) : DEPTH_MASK;
  const order = u64(i64(load<f64>(instance, INSTANCE_ORDER)));
  if (has(instance, IS_AUTHORED)) {
    // A tile's order is below the top bit, which puts a layer's entities after its tiles.
    return (u64(layerOrder) << ORDER_BITS) | (u64(!has(instance, IS_TILE)) << (ORDER_BITS - 1)) | order;
  }
  const rank = rankOf(instance);
  const sprite = spriteOf(instance);
  const sorted = has(instance, IS_ABOVE | IS_BELOW);
  if (!sorted && !(sprite && isBillboard(sprite))) {
    return (u64(PASS_SOLID) << PASS_SHIFT) | (u64((rank << DEPTH_BITS) | layerOrder) << ORDER_BITS) | order;
  }
  const windowTop = setting(WINDOW_Y) << (BLOCK_SHIFT + setting(LOD));
  const depth = clamp(groundY - windowTop + 4 * MAX_Z, 0, DEPTH_MASK);
  const pass = sorted || rank === RANK_BLOCKS_DETAIL ? PASS_LATE_BILLBOARD : PASS_BILLBOARD;
  return (u64(pass) << PASS_SHIFT) | (u64((depth << 3) | rank) << ORDER_BITS) | order;
}

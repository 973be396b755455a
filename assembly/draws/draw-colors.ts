// The flash and silhouette colours of the few draws that have them. They are kept beside the draw list, by index.
import { addressOf, BUFFER_BYTES, reserve } from '../base/heap';
import { mix } from '../base/math';
import { DRAW_BODY, DRAW_BYTES, DRAW_VARIANT, INSTANCE_FLASH } from '../layout';
import { markBlocks } from './damage';
import { hashOf } from './draw';
import { drawAt } from './draw-list';

const COLORS = memory.data(BUFFER_BYTES);

/** Copies both colours from a draw's instance, and adds them to the hash of its blocks. */
export function addDrawColors(draw: usize, instance: usize): void {
  if (!load<usize>(draw, DRAW_VARIANT)) return;
  const colors = load<u64>(instance, INSTANCE_FLASH);
  store<u64>(reserve(COLORS, offsetOf(draw) + 8) + offsetOf(draw), colors);
  markBlocks(draw + DRAW_BODY, mix(mix(hashOf(draw), colors), 3));
}

export function flashOf(draw: usize): i32 {
  return load<i32>(addressOf(COLORS) + offsetOf(draw));
}

export function silhouetteOf(draw: usize): i32 {
  return load<i32>(addressOf(COLORS) + offsetOf(draw), 4);
}

function offsetOf(draw: usize): i32 {
  return i32((draw - drawAt(0)) / DRAW_BYTES) << 3;
}

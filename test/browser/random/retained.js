import { difference } from './difference.js';
import { busyScene, edit } from './edits.js';

/**
 * Draws a frame after each edit, and compares it with the first frame of a world that has had the same edits.
 * Returns the first difference in words, or null.
 */
export async function findStalePixels(seed, edits) {
  const kept = await busyScene(seed);
  kept.world.render();
  let found = null;
  for (let count = 1; count <= edits.length && !found; count++) {
    edit(kept, edits[count - 1]);
    kept.world.render();
    // Picking borrows the frame's buffers.
    kept.world.pick(75, 50);
    const fresh = await busyScene(seed);
    for (const each of edits.slice(0, count)) edit(fresh, each);
    fresh.world.render();
    found = difference(kept.canvas, fresh.canvas);
    fresh.world.destroy();
  }
  kept.world.destroy();
  return found;
}

import { difference } from './difference.js';
import { busyScene, edit, emptyScene } from './edits.js';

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
    found &&= `After ${edits[count - 1]}: ${found}`;
    fresh.world.destroy();
  }
  kept.world.destroy();
  return found;
}

/** What a save leaves out, besides the properties that their tables mark. */
const UNSAVED = /^(highlight|draw|resize|layer|art|follow)$/;

/**
 * Draws a frame after each edit, and compares the last with that of a world which has only been given the save.
 * So the picture owes nothing to what was once there, such as the deepest pit or the widest art.
 */
export async function findTracesOfHistory(seed, edits) {
  const [old, fresh] = [await busyScene(seed), await emptyScene(seed)];
  old.keepsToSaved = true;
  for (const each of edits.filter(([name]) => !UNSAVED.test(name))) {
    edit(old, each);
    old.world.render();
  }
  // Openings finish easing.
  old.world.step(1);
  fresh.world.restore(old.world.save());
  for (const { world } of [old, fresh]) world.render();
  const found = difference(old.canvas, fresh.canvas);
  for (const { world } of [old, fresh]) world.destroy();
  return found;
}

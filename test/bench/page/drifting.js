import { timeWholeFrames } from './timing.js';

/** Times `draw(frame)` while the world's camera drifts a few tiles each way and its day lasts four minutes. */
export async function timeDrifting(world, seconds, draw) {
  const { x, y } = world.camera;
  world.dayLength = 240;
  let redrawn = 0;
  let frames = 0;
  const prepare = (frame) => {
    world.camera.set({ x: x + 4 * Math.sin(frame / 60), y: y + 4 * Math.sin(frame / 47) });
    redrawn += world.stats.redrawn;
    frames++;
  };
  const { frame, p99, script } = await timeWholeFrames(draw, { seconds, prepare });
  return { 'frame ms': frame, 'p99 ms': p99, 'script ms': script, redrawn: redrawn / frames };
}

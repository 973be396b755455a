import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { withMeadow } from '../browser/with-meadow.js';

/** In a page: `churn(frames)` plays a game that keeps replacing all that it has, and gives the size of the kernels' memory. */
async function startChurning() {
  const { world, grass } = await meadow(T.canvas(32, 32));
  const ground = world.tileLayer('ground');
  const clip = world.clip(
    [2, 3, 4].map((size) => world.art(filled(size, 6, RED))),
    { fps: 30 },
  );
  const live = [];
  let frame = 0;
  world.time = 18.5;
  world.layers.shadows.visible = true;
  globalThis.churn = (frames) => {
    for (const end = frame + frames; frame < end; frame++) {
      const far = { x: frame % 50_000, y: -(frame % 33_333) };
      const walker = world.add(clip, { x: (frame % 7) / 7, scale: 1 + (frame % 5) / 4 });
      const art =
        frame % 20 ? null : world.art(filled(3, 3, [frame, frame >> 8, frame >> 16, 255]), { name: `art ${frame}` });
      live.push([walker, world.add(art ?? clip, far), world.highlight([far]), world.addLamp(far), art]);
      ground.set(far.x, 100, grass, frame % 9).set((frame + 49_900) % 50_000, 100, null);
      world.on('draw', () => {})();
      if (live.length > 4) for (const thing of live.shift()) thing?.remove();
      world.step(1 / 60);
      world.render();
    }
    return world.stats.memoryBytes;
  };
}

test('over 100,000 frames of adding, removing and animating, memory is flat', () =>
  withMeadow({ timeout: 240 }, async (page) => {
    const memoryAfter = async (frames) => {
      const kernels = await page.run((frames) => churn(frames), frames);
      await page.devtools('HeapProfiler.collectGarbage');
      return { kernels, script: (await page.devtools('Runtime.getHeapUsage')).usedSize };
    };
    await page.run(startChurning);
    await memoryAfter(0);
    const warm = await memoryAfter(10_000);
    const late = await memoryAfter(90_000);
    assert.is(late.kernels, warm.kernels);
    // Less than a word a frame. The compiler's own output accounts for some.
    assert.ok(late.script - warm.script < 4 * 90_000, `${late.script - warm.script} bytes`);
  }));

test.run();

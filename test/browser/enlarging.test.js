// A large canvas is enlarged by the kernels or by the browser, whichever a page's first timing finds quicker.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { withPage } from '../support/browser.js';

/** Draws some frames with a clock that makes the browser's scaling seem slow or instant. Returns a hash of each. */
async function drawFrames(msPerReading) {
  const { busyScene, edit } = await import('/test/browser/random/edits.js');
  const { difference } = await import('/test/browser/random/difference.js');
  let clock = 0;
  performance.now = () => msPerReading * clock++;
  const { world, canvas, ...rest } = await busyScene(3);
  Object.assign(canvas, { width: 903, height: 601 });
  world.fog.enabled = false;
  world.smoothing = false;
  let frame = 0;
  world.on('draw', (context) => Object.assign(context, { fillStyle: '#fff8' }).fillRect(70 * frame, 300, 90, 20));
  const hashes = [];
  const stale = [];
  for (const zoom of [1.25, 2, 2.625, 3]) {
    world.camera.set({ zoom, x: zoom / 3 });
    for (frame = 0; frame < 3; frame++) {
      edit({ world, canvas, ...rest }, ['move', frame]);
      world.render();
    }
    frame--;
    const patched = T.paint(canvas.width, canvas.height, (context) => context.drawImage(canvas, 0, 0));
    canvas.dispatchEvent(new Event('contextrestored'));
    stale.push(difference(patched, canvas));
    if (zoom % 1 === 0) hashes.push(T.pixels(canvas).data.reduce((hash, byte) => (Math.imul(hash, 31) + byte) | 0));
  }
  return { hashes, stale: stale.filter(Boolean) };
}

test('either way leaves no stale pixel, and at whole zooms both give the same picture', async () => {
  const byKernels = await withPage({}, (page) => page.run(drawFrames, 1000));
  const byBrowser = await withPage({}, (page) => page.run(drawFrames, 0));
  assert.equal([byKernels.stale, byBrowser.stale], [[], []]);
  assert.equal(byKernels.hashes, byBrowser.hashes);
});

test.run();

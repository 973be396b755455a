// Bytes that the engine allocates in a steady frame, garbage included, by Chromium's sampling heap profiler.
import { browserName } from '../support/browser.js';
import { setUpScene, withBenchPage } from './bench-page.js';
import { options } from './options.js';
import { printShares } from './profile.js';

// Code that is not yet optimised puts its fractions on the heap, so warming up takes many frames.
const WARM_UP_FRAMES = 1500;
const FRAMES = 200;
const SAMPLING = {
  samplingInterval: 16,
  includeObjectsCollectedByMajorGC: true,
  includeObjectsCollectedByMinorGC: true,
};

const SCENES = browserName === 'chromium' ? ['still', 'village', 'scroll', '1k'] : [];
export default Object.fromEntries(SCENES.map((scene) => [`allocation-${scene}`, () => measure(scene)]));

function measure(scene) {
  return withBenchPage({}, async (page) => {
    await setUpScene(page, scene, 'engine');
    await page.run(drawFrames, [0, WARM_UP_FRAMES]);
    await page.devtools('HeapProfiler.startSampling', SAMPLING);
    await page.run(drawFrames, [WARM_UP_FRAMES, FRAMES]);
    const { profile } = await page.devtools('HeapProfiler.stopSampling');
    const allocations = underDraw(profile.head);
    if (options.profile) printShares(allocations);
    return { 'bytes a frame': allocations.reduce((sum, [, bytes]) => sum + bytes, 0) / FRAMES };
  });
}

function drawFrames([first, count]) {
  for (let frame = first; frame < first + count; frame++) trial.drawFrame(frame);
}

/** `[callFrame, bytes]` for all that the engine's contender calls, which leaves out the model and the harness. */
function underDraw({ callFrame, selfSize, children }, isInside = false) {
  const counts = isInside || /(isorelief|contenders\/engine)\.js$/.test(callFrame.url);
  const below = children.flatMap((child) => underDraw(child, counts));
  return counts ? [[callFrame, selfSize], ...below] : below;
}

// Each scene in the engine and its peers, every one in a fresh page.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runProfiled, setUpScene, withBenchPage } from './bench-page.js';
import { options } from './options.js';
import { SCENES } from './page/scenes.js';
import { contendersFor, fastestPeer } from './page/trial.js';
import { VENDOR_FILES } from './vendor.js';

const SHOT_FRAME = 60;
const files = Object.fromEntries(
  Object.entries(VENDOR_FILES).map(([path, source]) => [
    `test/bench/page/${path}`,
    readFileSync(`node_modules/${source}`),
  ]),
);

export default Object.fromEntries(SCENES.map((scene) => [scene.name, () => compare(scene)]));

async function compare(scene) {
  const results = {};
  for (const contender of contendersFor(scene)) {
    if (options.only?.includes(contender) ?? true) results[contender] = await measure(scene, contender);
  }
  return Object.entries(results).map(([contender, { median, p99, frames, memoryBytes }]) => {
    const lead = (isTiny) => {
      const peer = contender === 'engine' && fastestPeer(results, isTiny);
      return peer ? `${(peer / median).toFixed(1)}×` : undefined;
    };
    return {
      contender: contender.padEnd(12),
      'median ms': median,
      'p99 ms': p99,
      frames,
      lead: lead(false),
      target: contender === 'engine' && scene.target ? `${scene.target}×` : undefined,
      'lead on 1×1': lead(true),
      'WASM MB': memoryBytes && memoryBytes / 1e6,
    };
  });
}

function measure({ name, size, pixelRatio }, contender) {
  return withBenchPage({ files, viewport: size, pixelRatio }, async (page) => {
    await setUpScene(page, name, contender);
    if (options.shot) {
      mkdirSync(options.shot, { recursive: true });
      writeFileSync(join(options.shot, `${name}-${contender}.png`), await page.run(shoot, SHOT_FRAME), 'base64');
    }
    return runProfiled(page, (seconds) => trial.time(seconds), options.seconds);
  });
}

function shoot(frame) {
  trial.drawFrame(0);
  trial.drawFrame(frame);
  const { width, height } = trial.canvas;
  return T.paint(width, height, (context) => context.drawImage(trial.canvas, 0, 0))
    .toDataURL()
    .split(',')[1];
}

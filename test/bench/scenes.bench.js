// Each scene in whole frames, in the engine and its peers, every one in a fresh page.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runProfiled, setUpScene, withBenchPage } from './bench-page.js';
import { options } from './options.js';
import { SCENES } from './page/scenes.js';
import { TINY } from './page/trial.js';
import { VENDOR_FILES } from './vendor.js';

const SHOT_FRAME = 60;
export const files = Object.fromEntries(
  Object.entries(VENDOR_FILES).map(([path, source]) => [
    `test/bench/page/${path}`,
    readFileSync(`node_modules/${source}`),
  ]),
);

export default Object.fromEntries(SCENES.map((scene) => [scene.name, () => compare(scene, measureScene)]));

/** Contenders take turns, so that a busy spell on the machine falls on all of them. Each keeps its best run. */
export async function compare(scene, measure, usual = ['engine', 'canvas2d']) {
  const wanted = options.only ?? usual;
  const contenders = wanted.filter((name) => ['engine', ...scene.peers].includes(name.replace(TINY, '')));
  const best = new Map();
  for (let run = 0; run < options.runs; run++) {
    for (const contender of contenders) {
      const result = await measure(scene, contender);
      if (!(best.get(contender)?.frame < result.frame)) best.set(contender, result);
    }
  }
  const peerTimes = scene.peers.flatMap((name) => best.get(name)?.frame ?? []);
  return [...best].map(([contender, { frame, p99, script, memoryBytes }]) => ({
    contender: contender.padEnd(12),
    'frame ms': frame,
    'p99 ms': p99,
    'script ms': script,
    lead: contender === 'engine' && peerTimes.length ? `${(Math.min(...peerTimes) / frame).toFixed(2)}×` : undefined,
    'WASM MB': memoryBytes && memoryBytes / 1e6,
  }));
}

function measureScene({ name, size, pixelRatio }, contender) {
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

// Particles, and sprites that turn and pulse, in whole frames: the engine and its peers, each in a fresh page.
import { join } from 'node:path';
import { runProfiled, withBenchPage } from './bench-page.js';
import { options } from './options.js';
import { compare, files } from './scenes.bench.js';

const PEERS = ['canvas2d', 'phaser'];
const SCENES = { particles: PEERS, spinning: PEERS, 'spinning-plain': PEERS, pulsing: [] };

export default Object.fromEntries(
  Object.entries(SCENES).map(([name, peers]) => [name, () => compare({ name, peers }, measure, ['engine', ...peers])]),
);

function measure({ name: scene }, contender) {
  return withBenchPage({ files }, async (page) => {
    const times = await runProfiled(page, time, { scene, contender, seconds: options.seconds });
    if (options.shot) await page.screenshot(join(options.shot, `${scene}-${contender}.png`));
    return times;
  });
}

async function time({ scene, contender, seconds }) {
  const { timeWholeFrames } = await import('/test/bench/page/timing.js');
  const { setUpEffects } = await import('/test/bench/page/effects.js');
  const { draw, prepare, world } = await setUpEffects(scene, contender);
  return { ...(await timeWholeFrames(draw, { prepare, seconds })), memoryBytes: world?.stats.memoryBytes };
}

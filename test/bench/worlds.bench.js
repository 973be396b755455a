// Whole frames of the demo's valley and of real Tiled maps, under a drifting camera and a running clock.
import { readFileSync } from 'node:fs';
import { buildSync } from 'esbuild';
import { dataFolder } from '../support/data.js';
import { inBenchPage } from './bench-page.js';
import { options } from './options.js';

const MAPS = {
  outpost: 'flare/frontier/frontier_outpost.tmx',
  atrium: 'flare/averguard_atrium.tmx',
  mana: 'mana-world/maps/009-1.tmx',
  town: 'tuxemon/maps/azure_town.tmx',
};

const valley = (hour) => () => inBenchPage(timeValley, { hour, seconds: options.seconds }, { html: valleyPage() });
const map = (path) => () => inBenchPage(timeMap, { path, seconds: options.seconds });

export default {
  'valley-day': valley(15),
  'valley-night': valley(22),
  ...Object.fromEntries(Object.entries(dataFolder ? MAPS : {}).map(([name, path]) => [`map-${name}`, map(path)])),
};

/** The demo's own page, with its code bundled to use the global `IsoRelief`. */
function valleyPage() {
  const settings = {
    bundle: true,
    write: false,
    external: ['isorelief'],
    banner: { js: 'require = () => IsoRelief;' },
  };
  const [{ text }] = buildSync({ ...settings, entryPoints: ['demo/valley/main.ts'], tsconfigRaw: {} }).outputFiles;
  const html = readFileSync('demo/index.html', 'utf8').replace(/<script.*<\/script>/s, '');
  return `${html.replace('style.css', 'demo/style.css')}<script src="/dist/isorelief.js"></script><script>${text}</script>`;
}

async function timeValley({ hour, seconds }) {
  const { timeDrifting } = await import('/test/bench/page/drifting.js');
  while (!globalThis.world) await T.frames();
  document.querySelector('dialog').close();
  // The page's loop is taken over, so that its own updates are timed too.
  const request = requestAnimationFrame;
  const tick = await new Promise((resolve) => Object.assign(globalThis, { requestAnimationFrame: resolve }));
  world.camera.follow(null);
  world.camera.zoom = 1;
  world.time = hour;
  globalThis.requestAnimationFrame = request;
  return timeDrifting(world, seconds, (frame) => {
    globalThis.requestAnimationFrame = () => 1;
    tick(1e7 + (frame * 1000) / 60);
    globalThis.requestAnimationFrame = request;
  });
}

/** With 30 walkers who pace near the map's middle. */
async function timeMap({ path, seconds }) {
  const { timeDrifting } = await import('/test/bench/page/drifting.js');
  const { paintArt } = await import('/test/bench/page/art.js');
  const world = await IsoRelief.loadTiled(T.canvas(1920, 1080), `/data/${path}`);
  const art = world.art(paintArt().sprites[0].image);
  const { x, y } = world.camera;
  const walkers = Array.from({ length: 30 }, (_, index) =>
    world.add(art, { x: x + (index % 6) * 4 - 10, y: y + Math.floor(index / 6) * 4 - 8, character: true }),
  );
  world.camera.zoom = 1;
  world.time = 15;
  return timeDrifting(world, seconds, (frame) => {
    for (const walker of walkers) walker.x += frame & 64 ? 0.04 : -0.04;
    world.step(1 / 60);
    world.render();
  });
}

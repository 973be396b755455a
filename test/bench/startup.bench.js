// From the script's start to the village's first frame, in pages that have never run the engine.
import { inBenchPage } from './bench-page.js';
import { percentile } from './page/timing.js';

const RUNS = 5;

export default {
  async 'first-frame'() {
    const runs = [];
    while (runs.length < RUNS) runs.push(await inBenchPage(timeStartup, null, { html: '<!doctype html><body>' }));
    const medianOf = (stage) => [
      stage,
      percentile(
        runs.map((run) => run[stage]),
        50,
      ),
    ];
    return Object.fromEntries(Object.keys(runs[0]).map(medianOf));
  },
};

async function timeStartup() {
  const load = (name) => import(`/test/bench/page/${name}.js`);
  const modules = await Promise.all(
    ['art', 'model', 'scenes', 'suns', 'timing', 'trial', 'contenders/engine'].map(load),
  );
  const { paintArt, Model, standingSun, SCENES, rasteriser, addCanvas, create } = Object.assign({}, ...modules);
  const village = SCENES.find(({ name }) => name === 'village');
  const setting = {
    canvas: addCanvas(village, document.body),
    model: new Model(village, standingSun(village.hour)),
    art: paintArt(),
  };
  const rasterise = rasteriser(setting.canvas);
  // A game's art arrives decoded, so painting it is not the engine's time.
  for (const image of [...setting.art.tiles, ...setting.art.sprites.map(({ image }) => image)]) rasteriser(image)();
  const text = await (await fetch('/dist/isorelief.js')).text();
  // The browser's other processes are still busy opening the page.
  await new Promise((resolve) => setTimeout(resolve, 500));

  const start = performance.now();
  document.head.append(Object.assign(document.createElement('script'), { text }));
  const evaluated = performance.now();
  const engine = await create(setting);
  const built = performance.now();
  engine.draw();
  rasterise();
  const end = performance.now();
  return {
    'script ms': evaluated - start,
    'world ms': built - evaluated,
    'frame ms': end - built,
    'total ms': end - start,
  };
}

// What each feature adds to the village, and what relief costs. The engine alone, through its public API.
import { inBenchPage } from './bench-page.js';
import { options } from './options.js';

const FEATURES = ['none', 'overlay', 'see-through', 'highlights', 'animated-tiles', 'picking', 'painting', 'turnover'];
const WHOLE_FRAME = ['moving-sun', 'soft-shadows', 'lamps', 'fog', 'wind', 'rain'];

const WEATHER = ['lake', 'rippling-lake', 'clouds', 'windows'];

const feature = (names, hour) => () => inBenchPage(timeVillage, { names, hour, seconds: options.seconds });
const relief = (settings) => () => inBenchPage(timeRelief, { ...settings, seconds: options.seconds });

export default {
  ...Object.fromEntries([...FEATURES, ...WHOLE_FRAME, ...WEATHER].map((name) => [`with-${name}`, feature([name])])),
  'with-all': feature([...FEATURES, 'lamps', 'fog', 'wind']),
  'town-by-day': feature(['street-lamps', 'windows'], 9),
  'town-at-night': feature(['street-lamps', 'windows']),
  'town-with-wide-lamps': feature(['wide-lamps', 'windows']),
  'hills-10': relief({ hills: 10 }),
  'hills-1000': relief({ hills: 1000 }),
  'raised-1024': relief({ raised: 1024 }),
};

async function timeVillage({ names, hour, seconds }) {
  const load = (name) => import(`/test/bench/page/${name}.js`);
  const parts = ['art', 'model', 'scenes', 'suns', 'timing', 'trial', 'features', 'contenders/engine'];
  const { paintArt, Model, findSuns, SCENES, timeWholeFrames, addCanvas, FEATURES, create } = Object.assign(
    {},
    ...(await Promise.all(parts.map(load))),
  );
  const scene = SCENES.find(({ name }) => name === 'village');
  const model = new Model(
    scene,
    await findSuns({
      hour: hour ?? (names.includes('lamps') || names.includes('windows') ? 22 : scene.hour),
      isSunMoving: names.includes('moving-sun'),
    }),
  );
  const canvas = addCanvas(scene, document.body);
  const engine = await create({ canvas, model, art: paintArt() });
  const updates = names.map((name) => FEATURES[name]?.(engine)).filter(Boolean);
  const draw = (frame) => {
    for (const update of updates) update(frame);
    engine.draw();
  };
  const { frame, p99, script } = await timeWholeFrames(draw, { seconds, prepare: (frame) => model.advance(frame) });
  return { 'frame ms': frame, 'p99 ms': p99, 'script ms': script, redrawn: engine.world.stats.redrawn };
}

/** 10,000 walkers over a square of ground: the time to look up all their heights, and a frame of what is in view. */
async function timeRelief({ hills = 0, raised = 0, seconds }) {
  const { timeFrames, timeWholeFrames } = await import('/test/bench/page/timing.js');
  const { paintArt } = await import('/test/bench/page/art.js');
  const canvas = T.canvas(1920, 1080);
  const world = await IsoRelief.createWorld(canvas);
  const { tiles, sprites } = paintArt();
  const size = raised || 200;
  let seed = 1;
  const anywhere = () => {
    seed = (seed * 48271) % 2147483647;
    return 1 + (seed / 2147483647) * (size - 2);
  };
  const tile = world.art(tiles[0], { shape: 'flat' });
  const ground = world.addTileLayer('ground').fill(0, 0, size, size, tile);
  for (let y = 0; y < raised; y++) {
    for (let x = 0; x < raised; x++)
      ground.set(x, y, tile, 8 * Math.round(3 + 1.5 * (Math.sin(x / 3) + Math.cos(y / 4))));
  }
  const dome = T.paint(256, 128, (context) => context.fill(new Path2D('M0 96Q128 -96 256 96Q128 160 0 96')));
  const hill = world.art(dome, { shape: 'hill' });
  for (let count = 0; count < hills; count++) world.add(hill, { x: anywhere(), y: anywhere() });
  const walker = world.art(sprites[0].image);
  const walkers = Array.from({ length: 10_000 }, () => world.add(walker, { x: anywhere(), y: anywhere() }));
  world.camera.set({ x: size / 2, y: size / 2 });
  const walk = (frame) => {
    for (const each of walkers) each.x += frame & 32 ? 0.02 : -0.02;
  };
  let sum = 0;
  const lookUp = () => {
    for (const each of walkers) sum += each.z;
  };
  const heights = await timeFrames(lookUp, { seconds, prepare: walk });
  const frames = await timeWholeFrames(() => world.render(), { seconds, prepare: walk });
  return { 'heights ms': heights.median, 'frame ms': frames.frame, 'any relief': `${sum > 0}` };
}

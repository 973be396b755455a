// Rays, flights and a selection over a village with raised ground, through the public API.
import { inBenchPage } from './bench-page.js';

async function timeRays({ side, things }) {
  const { seeded } = await import('/test/support/motion-page.js');
  const random = seeded(side);
  const world = await IsoRelief.createWorld(T.canvas(1920, 1080));
  const kit = IsoRelief.starterKit(world);
  const anywhere = () => ({ x: 20 + random() * (side - 40), y: 20 + random() * (side - 40) });
  const ground = world.addTileLayer('ground').fill(0, 0, side, side, kit.grass);
  for (let i = 0; i < things; i++) {
    const { x, y } = anywhere();
    if (i % 4) world.add([kit.cottage, kit.tree('oak'), kit.knight][i % 3], { x, y, solid: true });
    else ground.fill(Math.floor(x), Math.floor(y), 2, 2, kit.grass, 16);
  }
  const median = (action) => {
    const times = Array.from({ length: 41 }, () => {
      const start = performance.now();
      for (let i = 0; i < 5; i++) action();
      return (performance.now() - start) / 5;
    });
    return times.sort((a, b) => a - b)[20];
  };
  const lines = Array.from({ length: 1000 }, () => {
    const [from, angle] = [{ ...anywhere(), z: 10 + 30 * random() }, 2 * Math.PI * random()];
    return [from, { x: from.x + 20 * Math.cos(angle), y: from.y + 20 * Math.sin(angle), z: 10 + 30 * random() }];
  });
  const cast = () => lines.reduce((hits, [from, to]) => hits + +!!world.raycast(from, to), 0);
  const start = performance.now();
  const hits = cast();
  const row = { hits, 'first 1,000 rays, ms': performance.now() - start, '1,000 rays, ms': median(cast) };
  world.camera.set({ x: side / 2, y: side / 2 });
  world.render();
  row['pickAll of the view, ms'] = median(() => world.pickAll({ x: 0, y: 0, width: 1920, height: 1080 }));
  for (const [from] of lines)
    world.add(kit.crate, { x: from.x, y: from.y, lift: 20, solid: false }).launch({ x: 2, z: 200 }, { bounce: 1 });
  row['a step of 1,000 flights, ms'] = median(() => world.step(1 / 60));
  return row;
}

export default {
  'rays-open': () => inBenchPage(timeRays, { side: 96, things: 12 }),
  'rays-village': () => inBenchPage(timeRays, { side: 96, things: 300 }),
  'rays-large': () => inBenchPage(timeRays, { side: 400, things: 10_000 }),
};

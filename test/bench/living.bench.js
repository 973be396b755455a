// Swaying trees, fog of war and saves.
import { inBenchPage } from './bench-page.js';

const SWAYING_TREES = 2000;

export default {
  async sway() {
    const rows = [];
    for (const contender of ['engine', 'canvas2d']) {
      rows.push({ contender, ...(await inBenchPage(timeSway, [contender, SWAYING_TREES])) });
    }
    rows[0].lead = `${(rows[1].median / rows[0].median).toFixed(1)}×`;
    return rows;
  },
  fog: () => inBenchPage(timeFog),
  saves: () => inBenchPage(timeSaves),
};

async function timeSway([contender, count]) {
  const { timeFrames } = await import('/test/bench/page/timing.js');
  const forest = await import('/test/bench/page/swaying-forest.js');
  const canvas = T.canvas(1920, 1080);
  return timeFrames(await forest[contender](canvas, forest.plant(count)), { canvas, seconds: 2 });
}

async function timeFog() {
  const { timeFrames } = await import('/test/bench/page/timing.js');
  const { inEngine, plant } = await import('/test/bench/page/swaying-forest.js');
  const canvas = T.canvas(1920, 1080);
  const { world, sprites } = await inEngine(canvas, plant(500));
  const rows = [];
  for (const [enabled, viewers] of [
    [false, 1],
    [true, 1],
    [false, 50],
    [true, 50],
  ]) {
    world.fog.enabled = enabled;
    const walkers = Array.from({ length: viewers }, () => world.add(sprites[0], { sight: 10, character: true }));
    const draw = (frame) => {
      for (const [index, walker] of walkers.entries()) {
        const radius = 5 + (index % 10);
        walker.x = radius * Math.cos(index + frame / 20 / radius);
        walker.y = radius * Math.sin(index + frame / 20 / radius);
      }
      world.step(1 / 60);
      world.render();
    };
    rows.push({ fog: enabled ? 'on' : 'off', viewers, ...(await timeFrames(draw, { canvas })) });
    for (const walker of walkers) walker.remove();
  }
  return rows;
}

async function timeSaves() {
  const { timeFrames } = await import('/test/bench/page/timing.js');
  const { inEngine } = await import('/test/bench/page/swaying-forest.js');
  const rows = [];
  for (const entities of [10_000, 100_000]) {
    const { world, sprites } = await inEngine(T.canvas(), []);
    for (let index = 0; index < entities; index++) {
      world.add(sprites[index % 7], { x: (index % 317) * 1.37, y: index / 231, data: { health: index % 100 } });
    }
    const text = JSON.stringify(world.save());
    const time = async (action) => (await timeFrames(action, { seconds: 0.5, frames: 5 })).median;
    rows.push({
      entities,
      'save ms': await time(() => JSON.stringify(world.save())),
      'restore ms': await time(() => world.restore(text)),
      MB: text.length / 1e6,
    });
    world.destroy();
  }
  return rows;
}

// What it costs to read, change, add and remove things, without drawing them.
import { inBenchPage, withBenchPage } from './bench-page.js';

const COUNT = 10_000;

/** The body of a loop over every `entity`. `n` is 0 and 1 on alternate passes, so that each assignment is a change. */
const STATEMENTS = {
  'x =': 'entity.x = i / 128 + n',
  'x =, y =': 'entity.x = i / 128 + n; entity.y = n + 0.5',
  'set({ x, y })': 'entity.set({ x: i / 128 + n, y: n + 0.5 })',
  'lift =': 'entity.lift = n + 0.5',
  'name =': "entity.name = n ? 'a' : 'b'",
  'opacity =': 'entity.opacity = 0.5 + n / 4',
  'visible =': 'entity.visible = !n',
  'facing =': 'entity.facing = 90 * n',
  'mirror =': 'entity.mirror = !n',
  'art =': 'entity.art = art[n]',
  'art = the same': 'entity.art = art[0]',
  'set({ x, tint })': "entity.set({ x: i / 128 + n, tint: n ? '#f00' : null })",
  'read x, y': 'sum += entity.x + entity.y',
  'read 4 others': 'sum += entity.opacity + entity.speed + entity.name.length + entity.visible',
};

export default {
  async properties() {
    const times = await inBenchPage(timeStatements, { statements: Object.values(STATEMENTS), count: COUNT });
    return Object.keys(STATEMENTS).map((name, index) => ({
      statement: name.padEnd(16),
      entities: COUNT,
      'ns each': (1e6 * times[index]) / COUNT,
    }));
  },

  'add-remove': () => inBenchPage(timeAddingAndRemoving, 50_000),

  'set-tiles': () => inBenchPage(timeSettingTiles, 512),

  'remove-art': () => inBenchPage(timeRemovingArt, [1000, 10_000]),

  /** The JavaScript heap and the kernels' memory that stay after bullets with zones have come and gone. */
  bullets: () =>
    withBenchPage({}, async (page) => {
      const measure = async (count) => {
        const kernelBytes = await page.run(fireBullets, count);
        await page.devtools('HeapProfiler.collectGarbage');
        return [(await page.devtools('Runtime.getHeapUsage')).usedSize, kernelBytes];
      };
      const [before, after] = [await measure(1000), await measure(50_000)];
      const left = (index) => (after[index] - before[index]) / 1e6;
      return { bullets: 50_000, 'heap MB left': left(0), 'kernel MB left': left(1) };
    }),
};

async function timeStatements({ statements, count }) {
  const { percentile } = await import('/test/bench/page/timing.js');
  const { art, world } = await (await import('/test/support/meadow.js')).meadow();
  const entities = Array.from({ length: count }, (_, i) => world.add(art.hero, { x: i / 128, y: 0.5 }));
  return statements.map((statement) => {
    const body = `let sum = 0; for (let i = 0; i < entities.length; i++) { const entity = entities[i]; ${statement}; }`;
    const pass = new Function('entities', 'art', 'n', `${body} return sum;`);
    const times = [];
    for (let index = 0; index < 40; index++) {
      const start = performance.now();
      pass(entities, [art.hero, art.trunk], index % 2);
      if (index >= 15) times.push(performance.now() - start);
    }
    world.step(0);
    return percentile(times, 50);
  });
}

async function timeAddingAndRemoving(count) {
  const { percentile } = await import('/test/bench/page/timing.js');
  const { art, world } = await (await import('/test/support/meadow.js')).meadow();
  const [adding, removing] = [[], []];
  for (let round = 0; round < 5; round++) {
    const start = performance.now();
    const entities = Array.from({ length: count }, (_, i) => world.add(art.hero, { x: i % 224, y: i / 224 }));
    const middle = performance.now();
    for (const entity of entities) entity.remove();
    adding.push(middle - start);
    removing.push(performance.now() - middle);
  }
  return { entities: count, 'add ms': percentile(adding, 50), 'remove ms': percentile(removing, 50) };
}

async function timeSettingTiles(side) {
  const { art, world } = await (await import('/test/support/meadow.js')).meadow({ ground: false });
  const layer = world.addTileLayer('ground');
  const time = (tile, z) => {
    const start = performance.now();
    for (let y = 0; y < side; y++) for (let x = 0; x < side; x++) layer.set(x, y, tile, z);
    return performance.now() - start;
  };
  return {
    tiles: side * side,
    'new ms': time(art.grass, 0),
    'replace ms': time(art.water, 0),
    'raise ms': time(art.water, 16),
    'lower ms': time(art.water, 0),
    'erase ms': time(null, 0),
  };
}

async function timeRemovingArt(counts) {
  const world = await IsoRelief.createWorld(T.canvas());
  const image = new ImageData(new Uint8ClampedArray(4 * 16).fill(255), 4);
  const measure = (pieces) => {
    const start = performance.now();
    const art = Array.from({ length: pieces }, (_, index) => world.art(image, { name: `${index}` }));
    for (const piece of art) world.add(piece).remove();
    const middle = performance.now();
    for (const piece of art) piece.remove();
    return { pieces, 'make ms': middle - start, 'remove ms': performance.now() - middle };
  };
  measure(2000);
  return counts.map(measure);
}

/** In volleys of 100. Returns the bytes of the kernels' memory. */
async function fireBullets(count) {
  globalThis.scene ??= await (await import('/test/support/meadow.js')).meadow();
  const { art, world } = scene;
  for (let fired = 0; fired < count; fired += 100) {
    const volley = Array.from({ length: 100 }, (_, index) => {
      const bullet = world.add(art.hero, { x: index % 10, y: index / 10 });
      world.addZone({ carrier: bullet, radius: 0.2 }).on('enter', () => bullet.remove());
      return bullet;
    });
    volley[0].moveBy(0.1, 0);
    for (const bullet of volley) bullet.remove();
  }
  world.render();
  return world.stats.memoryBytes;
}

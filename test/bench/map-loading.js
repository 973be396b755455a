import { inBenchPage } from './bench-page.js';
import { percentile } from './page/timing.js';

const RUNS = 3;

/** The median times from asking for map.json to its first frame, each run in a new page. */
export async function raceToLoad(files) {
  const times = [[], []];
  const { tilesets } = JSON.parse(files['map.json']);
  for (let run = 0; run < RUNS; run++) {
    times[0].push(await inBenchPage(timeEngine, null, { files }));
    times[1].push(
      await inBenchPage(
        timePhaser,
        tilesets.map(({ name, image }) => [name, image]),
        { files },
      ),
    );
  }
  const [engine, phaser] = times.map((runs) => percentile(runs, 50));
  return { 'engine ms': engine, 'phaser ms': phaser, lead: phaser / engine };
}

export async function timeEngine() {
  const { rasteriser } = await import('/test/bench/page/timing.js');
  const canvas = T.canvas(1920, 1080);
  const start = performance.now();
  const world = await IsoRelief.loadTiled(canvas, 'map.json');
  world.render();
  rasteriser(canvas)();
  const elapsed = performance.now() - start;
  if (!T.pixel(canvas, 960, 540)[1]) throw new Error('The engine drew no map.');
  return elapsed;
}

export async function timePhaser(images) {
  const { rasteriser } = await import('/test/bench/page/timing.js');
  await new Promise((onload) => {
    const src = '/node_modules/phaser/dist/phaser.min.js';
    document.head.append(Object.assign(document.createElement('script'), { src, onload }));
  });
  const canvas = T.canvas(1920, 1080);
  const start = performance.now();
  await new Promise((resolve) => {
    const scene = {
      preload() {
        this.load.tilemapTiledJSON('map', 'map.json');
        for (const [name, url] of images) this.load.image(name, url);
      },
      create() {
        const map = this.make.tilemap({ key: 'map' });
        const tiles = images.map(([name]) => map.addTilesetImage(name));
        const [ground] = map.layers.map((_, index) => map.createLayer(index, tiles));
        const centre = ground.tileToWorldXY(map.width / 2, map.height / 2);
        this.cameras.main.centerOn(centre.x, centre.y);
        this.game.events.once('postrender', resolve);
      },
    };
    const quiet = { banner: false, audio: { noAudio: true }, antialias: false };
    new Phaser.Game({ type: Phaser.CANVAS, canvas, parent: null, width: 1920, height: 1080, scene, ...quiet });
  });
  rasteriser(canvas)();
  const elapsed = performance.now() - start;
  if (!T.pixel(canvas, 960, 540)[1]) throw new Error('Phaser drew no map.');
  return elapsed;
}

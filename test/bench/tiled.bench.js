// From asking for a 1024×1024 Tiled map of four layers to its first frame, rasterised, here and in Phaser.
import { png } from '../support/tiled-maps.js';
import { inBenchPage } from './bench-page.js';
import { percentile } from './page/timing.js';

const SIDE = 1024;
const RUNS = 3;
const KINDS = 64;
/** The share of each layer's cells that hold a tile. */
const DENSITIES = [1, 0.5, 0.2, 0.05];

export default {
  async tiled() {
    const rows = [];
    for (const [orientation, tilewidth] of [
      ['isometric', 64],
      ['orthogonal', 32],
    ]) {
      const files = mapFiles(orientation, tilewidth);
      const times = [[], []];
      for (let run = 0; run < RUNS; run++) {
        times[0].push(await inBenchPage(timeEngine, null, { files }));
        times[1].push(await inBenchPage(timePhaser, null, { files }));
      }
      const [engine, phaser] = times.map((runs) => percentile(runs, 50));
      rows.push({ map: orientation, 'engine ms': engine, 'phaser ms': phaser, lead: phaser / engine });
    }
    return rows;
  },
};

/** Uncompressed base64 in JSON with the tileset embedded: the fastest form that Phaser reads. */
function mapFiles(orientation, tilewidth) {
  let seed = 1;
  const random = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  const size = { width: SIDE, height: SIDE };
  const layers = DENSITIES.map((density, index) => {
    const gids = new Uint32Array(SIDE * SIDE).map(() =>
      random() < density ? 1 + (index + random()) * (KINDS / 4) : 0,
    );
    const data = Buffer.from(gids.buffer).toString('base64');
    return {
      type: 'tilelayer',
      name: `layer ${index}`,
      x: 0,
      y: 0,
      opacity: 1,
      visible: true,
      ...size,
      encoding: 'base64',
      data,
    };
  });
  const grid = { tilewidth, tileheight: 32 };
  const image = { image: 'tiles.png', imagewidth: tilewidth * KINDS, imageheight: 32 };
  const tilesets = [{ firstgid: 1, name: 'tiles', margin: 0, spacing: 0, ...grid, ...image }];
  // Each layer's tiles are smaller than the last's, so all four show.
  const colorAt = (x, y) => {
    const kind = Math.floor(x / tilewidth);
    const across = Math.abs(((x + 0.5) % tilewidth) / tilewidth - 0.5) * 2;
    const down = Math.abs((y + 0.5) / 16 - 1);
    const distance = orientation === 'isometric' ? across + down : Math.max(across, down);
    return distance <= 1 - Math.floor(kind / 16) / 4 && [kind * 4, 160, 255 - kind * 4, 255];
  };
  return {
    'map.json': JSON.stringify({
      type: 'map',
      orientation,
      renderorder: 'right-down',
      ...size,
      ...grid,
      tilesets,
      layers,
    }),
    'tiles.png': png(image.imagewidth, 32, colorAt),
  };
}

async function timeEngine() {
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

async function timePhaser() {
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
        this.load.tilemapTiledJSON('map', 'map.json').image('tiles', 'tiles.png');
      },
      create() {
        const map = this.make.tilemap({ key: 'map' });
        const tiles = map.addTilesetImage('tiles');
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

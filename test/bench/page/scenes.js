// What the benchmark draws. The benchmark's page ticks the `isHeadline` scenes.

const VILLAGE = { trees: 500, houses: 14, walkers: 60 };
const CROWDED_VILLAGE = { ...VILLAGE, walkers: 200 };
const NO_PEERS = { peers: [] };
/** For scenes that need more than a list of pictures, which is all that Phaser and PixiJS are given. */
const CANVAS_PEER = { peers: ['canvas2d'] };

/** A square of 512 tiles, as thickly wooded as the village. It fills the view at zoom 1/8. */
const FOREST = { ...VILLAGE, ...NO_PEERS, mapTiles: 512, farTrees: 64_000 };

const drift = (frame) => ({ x: 240 * Math.sin(frame / 60), y: 120 * Math.sin(frame / 47), zoom: 1 });
const ZOOM_FRAMES = 240;
const zoomWave = (frame) => Math.cos((2 * Math.PI * frame) / ZOOM_FRAMES);
const ZOOMING = { frames: ZOOM_FRAMES, camera: (frame) => ({ x: 0, y: 0, zoom: 2 ** (-0.5 + 2.5 * zoomWave(frame)) }) };

/** At 16:00 both the day's tint and the shadows are changing. */
const GAME = { ...CROWDED_VILLAGE, ...CANVAS_PEER, camera: drift, hour: 16, dayLength: 240, healthBars: 30 };
const gameOn = (name, width, height, pixelRatio) => ({
  name,
  title: `Game, ${width}×${height} at ratio ${pixelRatio}`,
  ...GAME,
  size: [width, height],
  pixelRatio,
});

const DEFAULTS = {
  /** In CSS pixels. */
  size: [1920, 1080],
  pixelRatio: 1,
  /** The pixels that things are scattered over. */
  area: [1920, 1080],
  shadows: true,
  peers: ['canvas2d', 'phaser', 'pixi'],
  trees: 0,
  houses: 0,
  walkers: 0,
  farTrees: 0,
  lamps: 0,
  healthBars: 0,
  mapTiles: 88,
  hour: 9,
  /** Seconds, or 0 for a clock that stands. */
  dayLength: 0,
  camera: () => ({ x: 0, y: 0, zoom: 1 }),
};

export const SCENES = [
  { name: 'village', title: 'Village: 500 trees, 14 houses, 60 walkers', ...VILLAGE, isHeadline: true },
  { name: 'scroll', title: 'Village, camera scrolling', ...VILLAGE, camera: drift, isHeadline: true },
  { name: 'sun', title: 'Village, sun moving every frame', ...VILLAGE, isSunMoving: true },
  { name: 'game', title: 'Game: 200 walkers, a drifting camera, a running clock and a HUD', ...GAME, isHeadline: true },
  { name: 'game-night', title: 'Game at night, 8 carried lamps', ...GAME, hour: 22, lamps: 8 },
  {
    name: 'near-zoom',
    title: '200 walkers, zooming between 1 and 1.5',
    ...CROWDED_VILLAGE,
    frames: ZOOM_FRAMES,
    camera: (frame) => ({ x: 0, y: 0, zoom: 1.25 + zoomWave(frame) / 4 }),
  },
  {
    name: 'tweens',
    title: '200 walkers, scale and opacity tweens',
    ...CROWDED_VILLAGE,
    ...CANVAS_PEER,
    hasTweens: true,
  },
  gameOn('game-laptop', 1536, 864, 1.25),
  gameOn('game-retina', 1440, 900, 2),
  gameOn('game-phone', 412, 915, 2.625),
  { name: '1k', title: '1,000 movers', walkers: 1000, isHeadline: true },
  { name: '10k-plain', title: '10,000 movers, no shadows', walkers: 10_000, shadows: false },
  { name: '10k', title: '10,000 movers', walkers: 10_000, isHeadline: true },
  { name: '50k', title: '50,000 movers', walkers: 50_000 },
  {
    name: '4k',
    title: 'Four villages at 3840×2160',
    size: [3840, 2160],
    area: [3840, 2160],
    mapTiles: 132,
    trees: 2000,
    houses: 56,
    walkers: 240,
  },
  { name: 'zoom', title: 'Village, zooming between 4 and 1/8', ...VILLAGE, ...ZOOMING },
  { name: 'still', title: 'Village, nothing moving', ...VILLAGE, ...NO_PEERS, isStill: true },
  {
    name: 'huge',
    title: 'Village in a 4096×4096 map, 200,000 trees out of view',
    ...VILLAGE,
    ...NO_PEERS,
    mapTiles: 4096,
    farTrees: 200_000,
  },
  { name: 'forest-zoom', title: 'Forest of 64,000 trees, zooming between 4 and 1/8', ...FOREST, ...ZOOMING },
  {
    name: 'forest-flight',
    title: 'Forest, scrolling into new ground at 16 pixels a frame',
    ...FOREST,
    frames: 300,
    camera: (frame) => ({ x: 10_000 * Math.sin(frame / 625), y: 5000 * Math.cos(frame / 625), zoom: 1 }),
  },
].map((scene) => ({ ...DEFAULTS, ...scene }));

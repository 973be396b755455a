// What the benchmark draws. `target` is how many times faster than the fastest peer the engine aims to be.

const VILLAGE = { trees: 500, houses: 14, walkers: 60 };
const NO_PEERS = { hasPeers: false };

/** A square of 512 tiles, as thickly wooded as the village. It fills the view at zoom 1/8. */
const FOREST = { ...VILLAGE, ...NO_PEERS, mapTiles: 512, farTrees: 64_000 };

const sway = (frame) => ({ x: 240 * Math.sin(frame / 60), y: 120 * Math.sin(frame / 47), zoom: 1 });
const ZOOM_FRAMES = 240;
const ZOOMING = {
  frames: ZOOM_FRAMES,
  camera: (frame) => ({ x: 0, y: 0, zoom: 2 ** (-0.5 + 2.5 * Math.cos((2 * Math.PI * frame) / ZOOM_FRAMES)) }),
};

const DEFAULTS = {
  size: [1920, 1080],
  pixelRatio: 1,
  shadows: true,
  hasPeers: true,
  trees: 0,
  houses: 0,
  walkers: 0,
  farTrees: 0,
  mapTiles: 88,
  camera: () => ({ x: 0, y: 0, zoom: 1 }),
};

export const SCENES = [
  { name: 'village', title: 'Village: 500 trees, 14 houses, 60 walkers', ...VILLAGE, target: 4 },
  { name: 'scroll', title: 'Village, camera scrolling', ...VILLAGE, camera: sway, target: 2.5 },
  { name: 'sun', title: 'Village, sun moving every frame', ...VILLAGE, isSunMoving: true, target: 2 },
  { name: '1k', title: '1,000 movers', walkers: 1000, target: 2 },
  { name: '10k-plain', title: '10,000 movers, no shadows', walkers: 10_000, shadows: false, target: 5 },
  { name: '10k', title: '10,000 movers', walkers: 10_000, target: 6 },
  { name: '50k', title: '50,000 movers', walkers: 50_000, target: 12 },
  { name: 'ratio-2', title: 'Village at pixel ratio 2', ...VILLAGE, pixelRatio: 2 },
  {
    name: '4k',
    title: 'Four villages at 3840×2160',
    size: [3840, 2160],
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

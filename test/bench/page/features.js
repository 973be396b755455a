// Each adds a feature to the village, and may return what to do before every frame.

import { createContext, paintTile } from './art.js';

const WALKERS = 60;
const walkersOf = ({ entities }, count) => entities.slice(0, count);
const cellsRound = (radius) =>
  Array.from({ length: 4 * radius * radius }, (_, index) => ({
    x: (index % (2 * radius)) - radius,
    y: Math.floor(index / (2 * radius)) - radius,
  }));

/** 1,000 steady lamps, in rows over the whole view. */
function addLamps(world, settings) {
  const { x, y } = world.camera;
  for (let index = 0; index < 1000; index++) {
    const row = Math.floor(index / 25);
    const [across, down] = [((index % 25) - 12.25 + (row % 2) / 2) * 1.2, (row - 19.5) * 0.84];
    world.addLamp({ x: x + down + across, y: y + down - across, ...settings });
  }
}

export const FEATURES = {
  /** A health bar over each walker. */
  overlay(engine) {
    const walkers = walkersOf(engine, WALKERS);
    engine.world.on('draw', (context) => {
      for (const { screenBounds } of walkers) context.fillRect(screenBounds.x, screenBounds.y - 6, 32, 4);
    });
  },

  'see-through'(engine) {
    for (const hero of walkersOf(engine, 4)) hero.seeThrough = 48;
  },

  /** 400 cells. */
  highlights({ world }) {
    world.highlight(cellsRound(10), '#08f');
  },

  /** A lake of 400 cells, at ten frames a second. */
  'animated-tiles'({ world }) {
    const ground = world.tileLayer('ground');
    const frames = [...new Set(cellsRound(4).map(({ x, y }) => ground.get(x, y)))];
    ground.fill(-10, -10, 20, 20, world.clip(frames));
  },

  /** 100 picks a frame. */
  picking: ({ world }) => {
    return (frame) => {
      for (let pick = 0; pick < 100; pick++) world.pick(pick * 19, (pick * 97 + frame) % 1080);
    };
  },

  /** A brush of 25 cells, raised or lowered on each frame. */
  painting({ world }) {
    const ground = world.tileLayer('ground');
    const tile = ground.get(0, 0);
    return (frame) => ground.fill((frame % 20) - 10, -2, 5, 5, tile, Math.floor(frame / 20) % 2 ? 0 : 16);
  },

  /** 10 trees added and 10 removed on each frame. */
  turnover({ world, entities }) {
    let planted = [];
    return (frame) => {
      for (const tree of planted) tree.remove();
      planted = Array.from({ length: 10 }, (_, index) =>
        world.add(entities[WALKERS].art, { x: index * 3 - 15, y: (frame % 20) - 10 }),
      );
    };
  },

  'soft-shadows'({ world }) {
    world.sun.softness = 2;
  },

  /** 16 carried lamps of the default radius. */
  lamps(engine) {
    for (const carrier of walkersOf(engine, 16)) engine.world.addLamp({ carrier, flicker: 0.3 });
  },

  /** Each point of the ground is in reach of six. */
  'street-lamps': ({ world }) => addLamps(world, { radius: 2, intensity: 0.6 }),

  /** These have the default radius, so each point is in reach of 25. */
  'wide-lamps': ({ world }) => addLamps(world, { intensity: 0.1 }),

  /** 8 walkers who see 8 tiles. */
  fog(engine) {
    engine.world.fog.enabled = true;
    for (const viewer of walkersOf(engine, 8)) viewer.sight = 8;
  },

  /** Still water over a third of the view. The trees, houses and walkers that were there now stand in it. */
  lake({ world }) {
    const ground = world.tileLayer('ground');
    const water = world.art(paintTile(205), { shape: 'flat', reflects: 0.6 });
    const [width, height] = world.engine.viewSize;
    for (const cell of cellsRound(40)) {
      const { x, y } = world.toScreen(cell.x + 0.5, cell.y + 0.5);
      if (Math.hypot(x / width - 0.5, y / height - 0.5) < Math.sqrt(1 / 3 / Math.PI)) ground.set(cell.x, cell.y, water);
    }
  },

  'rippling-lake'(engine) {
    FEATURES.lake(engine);
    engine.world.wind.strength = 1;
  },

  /** Half the ground is under clouds, which drift in a wind of strength 1. */
  clouds({ world }) {
    world.weather.clouds = 0.5;
    world.wind.set({ strength: 1, direction: 20 });
  },

  /** Six windows of each house glow, with their halos. */
  windows({ entities }) {
    const mask = createContext(192, 192);
    mask.fillStyle = '#fff';
    for (const x of [12, 66, 80]) {
      for (const left of [x, 182 - x]) mask.fillRect(left, 90 + x / 2, 10, 18);
    }
    for (const art of new Set(entities.map((entity) => entity.art)))
      if (art.shape === 'box') art.set({ glow: mask.canvas });
  },

  rain({ world }) {
    world.weather.rain = 1;
  },

  wind({ world, entities }) {
    for (const art of new Set(entities.slice(WALKERS, WALKERS + 500).map((tree) => tree.art))) art.set({ sway: 4 });
    world.wind.strength = 1;
  },
};

// Random, valid things for a game to do. Each takes a scene and dice, and depends on nothing that a frame finds out.
import { makeArt } from './art.js';
import { dice } from './dice.js';

const LEVELS = ['ground', 'ground', 'ground', 'deck'];
const SET_UPS = [
  {},
  { background: '#234' },
  { tile: [32, 16], background: '#8888' },
  { projection: 'topdown', background: '#234' },
  { tile: [51, 25], smoothing: true },
  { pixelRatio: 1.5, background: '#234' },
];

/** A world with its art and nothing else. */
export async function emptyScene(seed) {
  const canvas = Object.assign(document.createElement('canvas'), { width: 300, height: 220 });
  const options = dice(seed).pick(SET_UPS);
  const world = await IsoRelief.createWorld(canvas, options);
  return { world, options, canvas, ...makeArt(world), removable: [] };
}

/** The same, with a little of everything in it. */
export async function busyScene(seed) {
  const scene = await emptyScene(seed);
  const { world, tiles } = scene;
  world.addLevel('deck', { z: 48 });
  world.addTileLayer('base').fill(-6, -6, 12, 12, tiles[0]);
  world.addTileLayer('upper');
  world.addTileLayer('detail', { detail: true });
  world.addTileLayer('planks', { level: 'deck' });
  world.addTileLayer('map', { authored: 'right-down' });
  const roll = dice(seed);
  for (let count = 0; count < 12; count++) EDITS.add(scene, roll);
  for (let count = 0; count < 6; count++) EDITS.setTile(scene, roll);
  for (const name of ['time', 'addLamp', 'addLamp', 'hero']) EDITS[name](scene, roll);
  world.fog.enabled = roll.chance(0.3);
  world.step(0);
  return scene;
}

export function edit(scene, [name, seed]) {
  EDITS[name](scene, dice(seed));
  // A following camera and the fog's memory catch up here, as they would in a frame.
  scene.world.step(0);
}

const ENTITY_VALUES = {
  art: (roll, { things }) => roll.pick(things),
  level: (roll) => roll.pick(LEVELS),
  lift: (roll) => roll.pick([0, roll.real(-20, 90)]),
  mirror: (roll) => roll.chance(0.5),
  scale: (roll) => roll.real(0.4, 2),
  tint: (roll) => roll.pick([null, roll.color()]),
  opacity: (roll) => roll.pick([1, roll.real(0, 1)]),
  visible: (roll) => roll.chance(0.6),
  shadow: (roll, { things }) => roll.pick([null, 'none', 'blob', 'rim', things[0]]),
  outline: (roll) => roll.pick([null, roll.color()]),
  character: (roll) => roll.chance(0.5),
  flying: (roll) => roll.chance(0.5),
  blocksDetail: (roll) => roll.chance(0.5),
  sort: (roll) => roll.pick([null, 'above', 'below']),
  seeThrough: (roll) => roll.pick([0, roll.real(8, 80)]),
  sight: (roll) => roll.pick([0, roll.real(1, 6)]),
};

const LAYER_VALUES = {
  visible: (roll) => roll.chance(0.6),
  opacity: (roll) => roll.pick([1, roll.real(0, 1)]),
};

const TILE_LAYER_VALUES = {
  ...LAYER_VALUES,
  tint: (roll) => roll.pick([null, roll.color()]),
  offset: (roll) => [roll.whole(-40, 40), roll.whole(-40, 40)],
  parallax: (roll) =>
    roll.pick([
      [1, 1],
      [roll.real(0.5, 1.5), 1],
    ]),
};

const SUN_VALUES = {
  enabled: (roll) => roll.chance(0.7),
  direction: (roll) => roll.pick([null, { x: roll.real(-2, 2), y: roll.real(-2, 1) }]),
  shadowStrength: (roll) => roll.real(0, 1),
  shadowColor: (roll) => roll.color(),
  softness: (roll) => roll.pick([0, roll.real(0, 8)]),
};

const LAMP_VALUES = {
  x: (roll) => roll.real(-7, 7),
  y: (roll) => roll.real(-7, 7),
  lift: (roll) => roll.real(0, 80),
  radius: (roll) => roll.real(0.5, 6),
  level: (roll) => roll.pick(LEVELS),
  color: (roll) => roll.color(),
  flicker: (roll) => roll.real(0, 1),
  carrier: (roll, { world }) => roll.pick([null, ...world.entities]),
};

const FOG_VALUES = {
  enabled: (roll) => roll.chance(0.7),
  color: (roll) => roll.color(),
  lineOfSight: (roll) => roll.chance(0.5),
  acrossLevels: (roll) => roll.chance(0.5),
};

const WORLD_VALUES = {
  background: (roll, { options }) => roll.pick([options.background ?? null, roll.color()]),
  higherIsCloser: (roll) => roll.chance(0.5),
  smoothing: (roll) => roll.chance(0.5),
  season: (roll) => roll.pick(['summer', 'autumn']),
};

/** An edit that assigns one property of something that `among` lists. */
function assigning(values, among) {
  return (scene, roll) => {
    const target = roll.pick(among(scene.world));
    const [key, value] = roll.entry(values);
    if (target) target[key] = value(roll, scene);
  };
}

function place(roll) {
  return { x: roll.real(-5, 5), y: roll.real(-5, 5), level: roll.pick(LEVELS) };
}

function paint({ world, tiles }, roll, size) {
  const [x, y] = [roll.whole(-6, 5), roll.whole(-6, 5)];
  const z = roll.pick([0, 0, 16, roll.whole(-24, 72)]);
  roll.pick(world.tileLayers).fill(x, y, roll.whole(1, size), roll.whole(1, size), roll.pick([null, ...tiles]), z);
}

export const EDITS = {
  add: ({ world, things }, roll) => world.add(roll.pick(things), place(roll)),
  remove: ({ world }, roll) => roll.pick(world.entities)?.remove(),
  jump: ({ world }, roll) => roll.pick(world.entities)?.set(place(roll)),
  move({ world }, roll) {
    for (const entity of world.entities) {
      if (roll.chance(0.3)) entity.set({ x: entity.x + roll.real(-0.2, 0.2), y: entity.y + roll.real(-0.2, 0.2) });
    }
  },
  walk({ world }, roll) {
    roll.pick(world.entities)?.walkTo(place(roll));
    world.step(0.3);
  },
  restyle: assigning(ENTITY_VALUES, (world) => world.entities),
  hero({ world, things }, roll) {
    const { x, y } = place(roll);
    world.add(roll.pick(things), { x: x + 0.6, y: y + 0.6 });
    world.add(things[0], { x, y, seeThrough: 40, sight: 3 });
    world.step(0.2);
  },
  setTile: (scene, roll) => paint(scene, roll, 1),
  fillTiles: (scene, roll) => paint(scene, roll, 4),
  tileLayer: assigning(TILE_LAYER_VALUES, (world) => world.tileLayers),
  layer: assigning(LAYER_VALUES, (world) => [...Object.values(world.layers), ...world.levels]),
  highlight({ world, removable }, roll) {
    removable.push(world.highlight([place(roll), place(roll)], { color: roll.color(), outline: roll.color() }));
  },
  draw({ world, removable }, roll) {
    const [x, color] = [roll.whole(0, 250), roll.color()];
    const remove = world.on(roll.pick(['draw', 'backdrop']), (context) => {
      context.fillStyle = color;
      context.fillRect(x, 20, 60, 150);
    });
    removable.push({ remove });
  },
  undo: ({ removable }) => removable.shift()?.remove(),
  addLamp: ({ world }, roll) => world.addLamp({ ...place(roll), radius: roll.real(1, 5) }),
  removeLamp: ({ world }, roll) => roll.pick(world.lamps)?.remove(),
  lamp: assigning(LAMP_VALUES, (world) => world.lamps),
  sun: assigning(SUN_VALUES, (world) => [world.sun]),
  world: assigning(WORLD_VALUES, (world) => [world]),
  time: ({ world }, roll) => Object.assign(world, { time: roll.pick([roll.real(0, 24), roll.real(18.2, 18.9)]) }),
  wind: ({ world }, roll) =>
    world.wind.set({ strength: roll.pick([0, roll.real(0, 4)]), direction: roll.real(0, 360) }),
  weather: ({ world }, roll) => world.weather.set({ [roll.pick(['rain', 'snow'])]: roll.pick([0, 0.5]) }),
  fog: assigning(FOG_VALUES, (world) => [world.fog]),
  reveal: ({ world }, roll) => world.fog.reveal({ x: roll.real(-5, 5), y: roll.real(-5, 5), radius: roll.real(1, 4) }),
  restore(scene) {
    const { saved } = scene;
    scene.saved = scene.world.save();
    if (saved) scene.world.restore(saved);
  },
  step: ({ world }, roll) => world.step(roll.real(0, 0.4)),
  scroll: ({ world: { camera } }, roll) =>
    camera.set({ x: camera.x + roll.real(-1, 1), y: camera.y + roll.real(-1, 1) }),
  leap: ({ world }, roll) => world.camera.set({ x: roll.real(-7, 7), y: roll.real(-7, 7) }),
  zoom: ({ world }, roll) => world.camera.set({ zoom: roll.pick([1, 1, 2, 0.5, 0.25, 2 ** roll.real(-2.5, 1.5)]) }),
  follow: ({ world }, roll) => world.camera.follow(roll.pick([null, roll.pick(world.entities) ?? null])),
  resize: ({ canvas }, roll) => Object.assign(canvas, { width: roll.whole(150, 360), height: roll.whole(100, 260) }),
};

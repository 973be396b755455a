// Random, valid things for a game to do. Each takes a scene and dice, and depends on nothing that a frame finds out.
import { makeArt } from './art.js';
import { dice } from './dice.js';
import { assign, keysOf, LEVELS, TABLES } from './values.js';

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
  for (const name of ['time', 'addLamp', 'addLamp', 'hero', 'addEmitter']) EDITS[name](scene, roll);
  world.fog.enabled = roll.chance(0.3);
  // Ripples, and clouds where the script has them.
  if (roll.chance(0.5)) {
    world.wind.strength = 1;
    assign(scene, roll, 'weather', world.weather, 'clouds');
  }
  world.step(0);
  return scene;
}

export function edit(scene, [name, seed, key]) {
  EDITS[name](scene, dice(seed), key);
  // A following camera and the fog's memory catch up here, as they would in a frame.
  scene.world.step(0);
}

/** An edit that assigns any property of one object that has this table, or else `key` of all of them. */
function assigning(label) {
  return (scene, roll, key) => {
    const targets = TABLES[label].targets(scene);
    if (key) for (const target of targets) assign(scene, roll, label, target, key);
    else if (targets.length) {
      const target = roll.pick(targets);
      const keys = keysOf(target).filter((name) => !scene.keepsToSaved || target.table.get(name).saved !== false);
      assign(scene, roll, label, target, roll.pick(keys));
    }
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
  ...Object.fromEntries(Object.keys(TABLES).map((label) => [label, assigning(label)])),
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
  hero({ world, things }, roll) {
    const { x, y } = place(roll);
    world.add(roll.pick(things), { x: x + 0.6, y: y + 0.6 });
    world.add(things[0], { x, y, seeThrough: 40, sight: 3 });
    world.step(0.2);
  },
  setTile: (scene, roll) => paint(scene, roll, 1),
  fillTiles: (scene, roll) => paint(scene, roll, 4),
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
  addEmitter({ world, things }, roll) {
    const motion = { rate: 8, life: 3, radius: 3, speed: [0, 3], rise: [0, 120], gravity: 200, bounce: 0.5 };
    world.addEmitter?.({ art: roll.pick(things), scale: [0.15, 0.4], ...place(roll), ...motion }).burst(8);
  },
  removeEmitter: ({ world }, roll) => roll.pick(world.emitters ?? [])?.[roll.pick(['remove', 'finish'])](),
  removeLamp: ({ world }, roll) => roll.pick(world.lamps)?.remove(),
  time: (scene, roll) => EDITS.world(scene, roll, 'time'),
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
  zoom: (scene, roll) => EDITS.camera(scene, roll, 'zoom'),
  follow(scene, roll) {
    const { camera, entities } = scene.world;
    camera.follow(roll.pick([null, roll.pick(entities) ?? null]));
    // A camera that has been drawn while following stays on its whole pixel until it is moved.
    if (!camera.following) EDITS.leap(scene, roll);
  },
  resize: ({ canvas }, roll) => Object.assign(canvas, { width: roll.whole(150, 360), height: roll.whole(100, 260) }),
};

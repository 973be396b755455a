// Random, valid values for every property in the engine's tables. retained.test.js fails if one is missing.

import { patches } from './art.js';

export const LEVELS = ['ground', 'ground', 'ground', 'deck'];

const flag = (roll) => roll.chance(0.5);
const usually = (roll) => roll.chance(0.7);
const color = (roll) => roll.color();
const real = (low, high) => (roll) => roll.real(low, high);
const oneOf =
  (...choices) =>
  (roll) =>
    roll.pick(choices);
/** Half the time `plain`, which often takes another path through the engine. */
const or =
  (plain, value) =>
  (roll, ...rest) =>
    flag(roll) ? plain : value(roll, ...rest);
const pair = (value) => (roll) => [value(roll), value(roll)];
const shadow = (roll, { things }) => roll.pick(['cast', 'none', 'blob', 'rim', things[0]]);
const blend = oneOf('normal', 'normal', 'add', 'multiply', 'screen');
const range = (low, high) => (roll) => (flag(roll) ? real(low, high) : pair(real(low, high)))(roll);
const pieces = ({ things, tiles }) => [...new Set([...things, ...tiles].flatMap((art) => art.frames ?? art))];

const pixelChoice = (roll, _, { size }) => roll.pick([true, false, ['#888'], patches(...size)]);

/** The properties that the smaller script does not have. */
export const FULL_ONLY = [
  'entity.glow',
  'art.glow',
  'art.glowWhen',
  'art.colorTolerance',
  'art.reflects',
  'art.reflectMask',
  'weather.clouds',
  'camera.keepInside',
  'entity.rotation',
  'entity.flash',
  'entity.blend',
  'entity.silhouette',
];

const VISIBILITY = { visible: usually, opacity: or(1, real(0, 1)) };

/** By each table's label: the objects of a scene that have it, and a maker of values for each of its keys. */
export const TABLES = {
  entity: {
    targets: ({ world }) => world.entities,
    values: {
      ...VISIBILITY,
      x: real(-5, 5),
      y: real(-5, 5),
      lift: or(0, real(-20, 90)),
      art: (roll, { things }) => roll.pick(things),
      name: oneOf('', 'a', 'b'),
      level: oneOf(...LEVELS),
      mirror: flag,
      // Only the script that can turn an entity can scale it by axis, or to nothing.
      scale: (roll, _, { rotation }) =>
        rotation === undefined || flag(roll) ? roll.real(0.4, 2) : roll.pick([0, pair(real(0.3, 2))(roll), [1, 0.5]]),
      rotation: or(0, real(-400, 400)),
      flash: or(null, color),
      blend,
      silhouette: or(null, color),
      tint: or(null, color),
      shadow: or(null, shadow),
      outline: or(null, color),
      pickable: flag,
      character: flag,
      facing: real(-360, 360),
      flying: flag,
      blocksDetail: flag,
      sort: oneOf(null, 'above', 'below'),
      seeThrough: or(0, real(8, 80)),
      authoredIn: or(null, (_, { world }) => world.tileLayer('map')),
      data: (roll) => ({ gold: roll.whole(0, 9) }),
      solid: flag,
      radius: real(0.1, 0.6),
      maxStep: real(0, 40),
      immovable: flag,
      speed: real(0, 6),
      sight: or(0, real(1, 6)),
      glow: or(null, real(0, 1)),
    },
  },
  art: {
    targets: pieces,
    values: {
      shape: (roll, _, { options }) =>
        roll.pick([undefined, 'upright', 'flat', 'grounded', 'box', 'hill', options.rises && 'ramp']),
      anchor: or(undefined, pair(real(0, 50))),
      footprint: or(undefined, pair(real(0.3, 3))),
      walkable: flag,
      rises: oneOf('+x', '-x', '+y', '-y'),
      height: or(undefined, real(0, 60)),
      solid: flag,
      radius: real(0.1, 0.6),
      shadow,
      shear: real(0, 1),
      sway: or(0, real(0, 12)),
      cliff: or(false, color),
      properties: (roll) => ({ cost: roll.real(0.5, 3), blocking: flag(roll), opaque: flag(roll) }),
      seasons: or(undefined, (roll, scene) => ({ [roll.pick(['summer', 'autumn'])]: roll.pick(pieces(scene)) })),
      sheds: flag,
      glow: or(undefined, pixelChoice),
      colorTolerance: real(0, 60),
      glowWhen: oneOf('always', 'dark'),
      reflects: or(undefined, real(0, 1)),
      reflectMask: or(undefined, pixelChoice),
    },
  },
  'tile layer': {
    targets: ({ world }) => world.tileLayers,
    values: {
      ...VISIBILITY,
      tint: or(null, color),
      blend,
      offset: pair((roll) => roll.whole(-40, 40)),
      parallax: or([1, 1], pair(real(0.5, 1.5))),
    },
  },
  layer: { targets: ({ world }) => Object.values(world.layers), values: VISIBILITY },
  level: { targets: ({ world }) => world.levels, values: VISIBILITY },
  lamp: {
    targets: ({ world }) => world.lamps,
    values: {
      x: real(-7, 7),
      y: real(-7, 7),
      level: oneOf(...LEVELS),
      name: oneOf('', 'a', 'b'),
      lift: real(0, 80),
      radius: real(0.5, 6),
      color,
      intensity: real(0, 3),
      flicker: real(0, 1),
      carrier: (roll, { world }) => roll.pick([null, ...world.entities]),
    },
  },
  emitter: {
    // The smaller script has none.
    targets: ({ world }) => world.emitters ?? [],
    values: {
      name: oneOf('', 'a', 'b'),
      art: (roll, { things }) => roll.pick(things),
      x: real(-5, 5),
      y: real(-5, 5),
      level: oneOf(...LEVELS),
      lift: real(-10, 90),
      carrier: (roll, { world }) => roll.pick([null, ...world.entities]),
      radius: real(0, 4),
      rate: real(0, 40),
      life: range(0.2, 3),
      speed: range(0, 8),
      direction: real(-360, 360),
      spread: real(0, 360),
      rise: range(-100, 200),
      gravity: real(-50, 600),
      bounce: real(0, 1),
      drag: real(0, 3),
      wind: real(0, 3),
      flutter: real(0, 30),
      collides: usually,
      splash: or(null, (roll, { things }) => roll.pick(things)),
      splashLife: real(0.1, 2),
      scale: range(0, 0.7),
      opacity: range(0, 1),
      tint: or(null, pair(color)),
      blend,
      glow: or(null, real(0, 1)),
      visible: usually,
      seed: or(null, (roll) => roll.whole(0, 99)),
    },
  },
  sun: {
    targets: ({ world }) => [world.sun],
    values: {
      enabled: usually,
      direction: or(null, (roll) => ({ x: roll.real(-2, 2), y: roll.real(-2, 1) })),
      arc: oneOf('wide', 'narrow'),
      path(roll) {
        const y = roll.real(-2, 1);
        return (hour) => ({ x: (hour - 12) / 6, y });
      },
      colors: (roll) => [6, 12, 20].map((hour) => [hour, roll.color()]),
      ambient: color,
      shadowStrength: real(0, 1),
      shadowColor: color,
      softness: or(0, real(0, 8)),
    },
  },
  camera: {
    targets: ({ world }) => [world.camera],
    values: {
      x: real(-7, 7),
      y: real(-7, 7),
      zoom: (roll) => roll.pick([1, 1, 2, 0.5, 0.25, 2 ** roll.real(-2.5, 1.5)]),
      bounds: or(null, (roll) => ({ x: roll.real(-6, 2), y: roll.real(-6, 2), width: 4, depth: 4 })),
      keepInside: oneOf('centre', 'view'),
    },
  },
  world: {
    targets: ({ world }) => [world],
    values: {
      background: or(null, color),
      smoothing: flag,
      higherIsCloser: flag,
      debugView: or(null, oneOf(null, 'heights', 'shadows')),
      time: (roll) => roll.pick([roll.real(0, 24), roll.real(18.2, 18.9)]),
      dayLength: or(0, real(5, 100)),
      season: oneOf('spring', 'summer', 'autumn', 'winter'),
    },
  },
  fog: {
    targets: ({ world }) => [world.fog],
    values: { enabled: usually, color, lineOfSight: flag, eyeHeight: real(0, 60), acrossLevels: flag },
  },
  wind: { targets: ({ world }) => [world.wind], values: { strength: or(0, real(0, 4)), direction: real(0, 360) } },
  weather: {
    targets: ({ world }) => [world.weather],
    values: {
      rain: oneOf(0, 0.5),
      snow: oneOf(0, 0.5),
      clouds: or(0, real(0, 1)),
      shedding: real(0, 240),
      reducedMotion: oneOf(true, false, null),
    },
  },
};

/** The keys that can be assigned, as the engine lists them. */
export function keysOf(target) {
  if (target.table) return target.table.keys;
  // Art has no accessors. It names the options of its table that `set` takes when it refuses another.
  try {
    target.set({ '?': 0 });
  } catch ({ message }) {
    return message.match(/Use (.*)\.$/)[1].split(', ');
  }
}

/** Gives one property a random value, through its accessor or through `set`. */
export function assign(scene, roll, label, target, key) {
  if (FULL_ONLY.includes(`${label}.${key}`) && !keysOf(target).includes(key)) return;
  const value = TABLES[label].values[key](roll, scene, target);
  const usesSet = label === 'art' || (flag(roll) && label !== 'tile layer');
  if (usesSet) target.set({ [key]: value });
  else target[key] = value;
}

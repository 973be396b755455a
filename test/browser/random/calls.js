// Good calls of the whole API, as `[object, method, ...arguments]`, for hostile.js to spoil.

const place = (roll) => ({ x: roll.real(-4, 4), y: roll.real(-4, 4), level: roll.pick(['ground', 'deck']) });
const cell = (roll) => [roll.whole(-4, 4), roll.whole(-4, 4)];
const region = (roll) =>
  roll.pick([
    { x: -2, y: -2, width: 3, depth: 4 },
    { x: 1, y: 0, radius: 2 },
    [
      { x: 0, y: 0 },
      { x: 3, y: 0 },
      { x: 0, y: 3 },
    ],
  ]);
const pathOptions = (roll) =>
  Object.fromEntries([
    roll.entry({ directions: 4, smooth: false, within: 1, maxStep: 30, radius: 0.4, cost: () => 2 }),
  ]);
const someone = ({ world, things }, roll) => roll.pick(world.entities) ?? world.add(things[0]);
const layer = ({ world }, roll) => roll.pick(world.tileLayers) ?? world.addTileLayer('base');

function image(roll) {
  const made = new ImageData(roll.pick([1, 7, 8, 9, 130]), roll.pick([1, 2, 33]));
  const fill = roll.pick([() => 0, () => 9, () => 255, () => roll.whole(0, 255)]);
  made.data.set(made.data.map(fill));
  return made;
}

function artOptions({ things }, roll) {
  const others = { anchor: [4, 9], footprint: [2, 1], height: 9, walkable: true, shear: 0.5, sway: 3, cliff: '#531' };
  return {
    shape: roll.pick(['upright', 'flat', 'grounded', 'box', 'hill', 'ramp']),
    rises: roll.pick(['+x', '-x', '+y', '-y']),
    ...Object.fromEntries([
      roll.entry(others),
      roll.entry({
        ...others,
        shadow: things[0],
        seasons: { summer: things[2] },
        properties: { cost: 2 },
        name: 'own',
      }),
    ]),
  };
}

/** Assigns one of an object's checked properties, or one of `others`, the value that it has. */
function assign(object, roll, ...others) {
  const key = roll.pick([...Object.keys(object.values), ...others]);
  return [{ key, assign: (value) => Object.assign(object, { [key]: value }) }, 'assign', object[key]];
}

export const CALLS = {
  art: (scene, roll) => [scene.world, 'art', image(roll), artOptions(scene, roll)],
  heights(scene, roll) {
    const picture = image(roll);
    const heights = Array.from({ length: picture.width * picture.height }, () => roll.real(0, 40));
    return [scene.world, 'art', picture, { ...artOptions(scene, roll), heights }];
  },
  texture: ({ world }, roll) => [world, 'tileFromTexture', image(roll), { cliff: false }],
  changeArt: (scene, roll) => [roll.pick(scene.things.slice(2, 9)), 'set', artOptions(scene, roll)],
  removeArt: ({ things }, roll) => [roll.pick(things.slice(2, 9)), 'remove'],
  clip: ({ world, things }) => [
    world,
    'clip',
    { e: [things[0], things[2]] },
    { durations: [1, 2], fps: 2, loop: false },
  ],
  add: ({ world, things }, roll) => [world, 'add', roll.pick(things), { ...place(roll), lift: 4, scale: 1.5 }],
  entity: (scene, roll) => assign(someone(scene, roll), roll, 'x', 'y'),
  entitySet: (scene, roll) => [someone(scene, roll), 'set', { ...place(roll), outline: 'red', seeThrough: 30 }],
  remove: (scene, roll) => [someone(scene, roll), 'remove'],
  setTile: (scene, roll) => [layer(scene, roll), 'set', ...cell(roll), roll.pick(scene.tiles), 16],
  fill: (scene, roll) => [layer(scene, roll), 'fill', ...cell(roll), 2, 3, roll.pick(scene.tiles), 8],
  getTile: (scene, roll) => [layer(scene, roll), roll.pick(['get', 'zAt', 'forEach']), ...cell(roll)],
  tileLayer: (scene, roll) => assign(layer(scene, roll), roll),
  removeTiles: (scene, roll) => [layer(scene, roll), roll.pick(['clear', 'remove'])],
  addTileLayer: ({ world }, roll) => [
    world,
    'addTileLayer',
    roll.color(),
    Object.fromEntries([roll.entry({ level: 'deck', shadow: true, offset: [3, 4], parallax: [2, 1], detail: true })]),
  ],
  addLevel: ({ world }, roll) => [world, 'addLevel', roll.color(), { z: 80 }],
  level: ({ world }, roll) => assign(roll.pick([...world.levels, ...Object.values(world.layers)]), roll),
  highlight: ({ world }, roll) => [world, 'highlight', [place(roll), cell(roll)], { color: 'red', opacity: 0.5 }],
  addLamp: ({ world }, roll) => [world, 'addLamp', { ...place(roll), radius: 3, lift: 20, intensity: 1 }],
  lamp: ({ world }, roll) => assign(roll.pick(world.lamps) ?? world.addLamp(), roll),
  sun: ({ world }, roll) => assign(world.sun, roll),
  sunDirection: ({ world }) => [world.sun, 'set', { direction: { x: 1, y: -1 }, colors: [[3, 'blue']] }],
  world: ({ world }, roll) => assign(world, roll, 'time', 'dayLength', 'season'),
  camera: ({ world }, roll) => assign(world.camera, roll),
  bounds: ({ world }) => [world.camera, 'set', { bounds: { x: -2, y: -2, width: 4, depth: 4 } }],
  follow: (scene, roll) => [scene.world.camera, 'follow', someone(scene, roll)],
  controls: ({ world }) => [world.camera, 'controls', { minZoom: 0.5, maxZoom: 2 }],
  on: ({ world }) => [world, 'on', 'draw', () => {}],
  addLayer: ({ world }, roll) => [world, 'addLayer', roll.color(), () => {}],
  nature: ({ world }, roll) => assign(roll.pick([world.wind, world.weather, world.fog]), roll),
  fog: ({ world }, roll) => [world.fog, 'set', { enabled: true, lineOfSight: roll.chance(0.5), eyeHeight: 20 }],
  fogAt: ({ world }, roll) => [world.fog, 'at', ...cell(roll), 'deck'],
  reveal: ({ world }, roll) => [world.fog, 'reveal', region(roll), 'ground'],
  scatter: ({ world, things }, roll) => [
    world,
    'scatter',
    things.slice(0, 3),
    region(roll),
    { seed: 1, spacing: 2, lift: 1 },
  ],
  compose: ({ world, things }) => [
    world,
    'compose',
    [{ art: things[0] }, { art: [things[2]], x: [0, 9], y: -9, tint: 'red', chance: 0.9 }],
    { seed: 1 },
  ],
  near: ({ world }, roll) => [world, 'near', place(roll), 3],
  within: ({ world }, roll) => [world, 'within', region(roll), 'ground'],
  restore: ({ world }) => [world, 'restore', world.save()],
  moveBy: (scene, roll) => [someone(scene, roll), 'moveBy', roll.real(-2, 2), roll.real(-2, 2)],
  walkTo: (scene, roll) => [
    someone(scene, roll),
    'walkTo',
    roll.pick([place(roll), [place(roll), place(roll)]]),
    pathOptions(roll),
  ],
  interact: (scene, roll) => [someone(scene, roll), 'interact', 1],
  steer: (scene, roll) => [scene.world, 'steer', someone(scene, roll)],
  findPath: ({ world }, roll) => [world, 'findPath', place(roll), place(roll), pathOptions(roll)],
  reachable: ({ world }, roll) => [world, 'reachable', place(roll), 3, pathOptions(roll)],
  block: ({ world }, roll) => [roll.pick(world.levels), 'block', ...cell(roll), true],
  onStep: ({ world }, roll) => [roll.pick(world.levels), 'onStep', ...cell(roll), () => {}],
  link: ({ world }) => [world, 'link', { x: 1, y: 1 }, { x: 1, y: 2, level: 'deck' }],
  transition: ({ world }) => [
    world,
    'addTransition',
    { x: 0, y: 0, width: 2, depth: 1, from: 'ground', to: 'deck', toward: '+x' },
  ],
  zone: (scene, roll) => [
    scene.world,
    'addZone',
    {
      ...place(roll),
      solid: roll.chance(0.5),
      ...roll.pick([
        { radius: 1, carrier: someone(scene, roll) },
        { width: 2, depth: 1 },
        {
          points: [
            [0, 0],
            [2, 0],
            [0, 2],
          ],
        },
      ]),
    },
  ],
  step: ({ world }) => [world, 'step', 0.3],
  ask: ({ world }, roll) => [world, roll.pick(['elevationAt', 'terrainAt']), ...cell(roll), 'deck'],
  look: ({ world }, roll) => [world, roll.pick(['pick', 'toScreen']), 75, 50, 0],
  find: ({ world }, roll) => [world, roll.pick(['entity', 'level', 'tileLayer', 'findArt']), 'deck'],
};

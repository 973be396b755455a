// Runs in a page: a user who turns every control of the panel, and paints, at random.
import { dice } from '../browser/random/dice.js';
import * as P from './panel-page.js';

const BUTTONS = ['add a lamp here', 'add an emitter here', 'remove', 'undo', 'redo'];
const SETTINGS = ['Layers', 'Tile layers', 'Sun', 'Weather', 'Fog and sight', 'Levels', 'Camera'];
/** These could hide the world, and with it any difference. */
const HIDING = /^(ground|scene|deck|planks)( opacity)?$/;

export function build(seed) {
  return P.setUpKit({ projection: seed % 2 ? 'topdown' : 'isometric' }, () => {
    world.addLevel('deck', { z: 40 });
    world.addTileLayer('planks', { level: 'deck' }).fill(4, 11, 3, 1, kit.paving);
    kit.lay(
      world.addTileLayer('road'),
      'road',
      [8, 9, 10].map((x) => ({ x, y: 12 })),
    );
    for (const x of [9.5, 10.2]) world.add(kit.tree('oak'), { x, y: 9 });
    for (const x of [6, 6, 10]) world.addLamp({ x, y: 9, flicker: 0.5 });
    world.addLamp({ carrier: hero });
    world.addZone({ carrier: hero, radius: 1 });
    world.time = seed % 3 ? 15 : 20;
  });
}

/** Returns the code, the save and what the world is like after so many edits. */
export async function edit(seed, count) {
  await build(seed);
  const random = dice(seed);
  const somewhere = () => world.toScreen(world.camera.x + random.real(-4, 4), world.camera.y + random.real(-4, 4));
  const pointer = (name, point) => {
    world.render();
    world.engine.pointerTool(name, point, new Event(name));
  };
  const turnIn = (title) => {
    const folder = P.open(title);
    // Opening a folder may fill it with others.
    for (const inner of folder.foldersRecursive()) inner.open();
    const controls = folder.controllersRecursive().filter(({ _hidden, _name }) => !_hidden && !HIDING.test(_name));
    if (controls.length) turn(random.pick(controls), random);
  };
  const actions = [
    () => gui.controllers[0].setValue(random.whole(0, 23)),
    () => turnIn(random.pick(SETTINGS)),
    () => turnIn(random.pick(SETTINGS)),
    () => turnIn(random.pick(gui.folders.filter(({ _title }) => /Lamps|Emitters/.test(_title)))._title),
    () => {
      P.open('Inspect');
      const entity = random.pick(world.entities);
      pointer('click', entity && random.chance(0.8) ? world.toScreen(entity.x, entity.y, entity.z + 8) : somewhere());
      for (let turns = 0; turns < 4; turns++) turnIn('Inspect');
    },
    ...Array(2).fill(() => {
      random.pick(P.open('Paint').domElement.querySelectorAll('menu button')).click();
      for (const name of ['mode', 'level'])
        if (random.chance(name === 'mode' ? 0.8 : 0.2)) turn(P.control('Paint', name), random);
      P.control('Paint', 'size').setValue(random.whole(1, 3));
      P.control('Paint', 'erase').setValue(random.chance(0.3));
      for (const name of ['dragstart', 'drag', 'dragend']) pointer(name, somewhere());
    }),
    () => P.control('Paint', random.pick(['undo', 'undo', 'redo'])).$button.click(),
  ];
  for (let done = 0; done < count; done++) {
    random.pick(actions)();
    gui.tick();
  }
  return { code: P.code(), save: world.save(), outcome: outcome() };
}

/** The picture, and what it may not show. */
export function outcome() {
  const { entities, lamps, zones, levels, camera } = world;
  const things = [...entities, ...lamps].map((thing) =>
    Object.fromEntries(thing.table.keys.map((key) => [key, key === 'carrier' ? !!thing.carrier : thing[key]])),
  );
  const blocked = levels.map(({ blockedCells }) => blockedCells);
  const state = JSON.parse(JSON.stringify({ things, zones: zones.length, blocked, follows: !!camera.following }));
  return { ...state, picture: P.settledPicture() };
}

function turn(control, random) {
  const value = control.getValue();
  if (control.$button) {
    if (BUTTONS.includes(control._name)) control.$button.click();
  } else if (control._values) control.setValue(random.pick(control._values));
  else if (typeof value === 'boolean') control.setValue(!value);
  else if (typeof value === 'string') control.setValue(`#${random.whole(0x404040, 0xffffff).toString(16)}`);
  else if (control._name === 'zoom') control.setValue(random.pick([0.5, 1, 2]));
  else if (control._max === undefined) control.setValue(value + random.whole(-4, 4) / (control._step < 1 ? 4 : 1));
  else control.setValue(+random.real(control._min, control._max).toFixed(control._step < 1 ? 2 : 0));
}

// Runs in a page: a user who turns every control of the panel, and paints, at random.
import { dice } from '../browser/random/dice.js';
import * as P from './panel-page.js';

const BUTTONS = ['add a lamp here', 'add an emitter here', 'remove', 'undo', 'redo'];
const SETTINGS = ['Layers', 'Tile layers', 'Blending', 'Sun', 'Weather', 'Fog and sight', 'Levels', 'Camera'];
/** These could hide the world, and with it any difference. For the last, see `build`. */
const SKIPPED = /^(ground|scene|deck|planks)( opacity)?$|^glow when$/;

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
    world.addEmitter?.({ ...kit.smoke, x: 11, y: 8 });
    // At dusk each entity's id decides when its windows light, and the code gives new ids to what it adds.
    for (const art of [kit.house, kit.house.options.seasons.winter])
      if (art.options.glowWhen) art.set({ glowWhen: 'always' });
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
    const controls = folder.controllersRecursive().filter(({ _hidden, _name }) => !_hidden && !SKIPPED.test(_name));
    if (controls.length) turn(random.pick(controls), random);
  };
  // The smaller script lacks some.
  const titled = (titles) => titles.filter((title) => gui.folders.some(({ _title }) => _title === title));
  const actions = [
    () => gui.controllers[0].setValue(random.whole(0, 23)),
    ...Array(2).fill(() => turnIn(random.pick(titled(SETTINGS)))),
    () => turnIn(random.pick(titled(['Lamps', 'Emitters']))),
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
    // This brings the controls up to date, without the wait for a frame.
    gui.show();
  }
  return { code: P.code(), save: world.save(), outcome: outcome() };
}

/** The picture, and what it may not show. */
export function outcome() {
  const { entities, lamps, emitters = [], zones, levels, camera } = world;
  const things = [...entities, ...lamps, ...emitters].map((thing) =>
    Object.fromEntries(thing.table.keys.map((key) => [key, key === 'carrier' ? !!thing.carrier : thing[key]])),
  );
  const blocked = levels.map(({ blockedCells }) => blockedCells);
  const state = JSON.parse(
    JSON.stringify({
      things,
      zones: zones.length,
      blocked,
      follows: camera.following && (camera.followOptions ?? true),
    }),
  );
  return { ...state, picture: P.settledPicture() };
}

/** Uses a control through its elements, as a user does. */
function turn(control, random) {
  const { $button, $select, $slider, $input } = control;
  const value = control.getValue();
  if ($button) {
    if (BUTTONS.includes(control._name)) $button.click();
  } else if ($select) {
    $select.selectedIndex = random.whole(0, $select.length - 1);
    $select.dispatchEvent(new Event('change'));
  } else if (typeof value === 'boolean') $input.click();
  else if (typeof value === 'string') control.setValue(`#${random.whole(0x404040, 0xffffff).toString(16)}`);
  else if (control._name === 'zoom') control.setValue(random.pick([0.5, 1, 2]));
  else if ($slider) {
    const { x, width } = $slider.getBoundingClientRect();
    $slider.dispatchEvent(new MouseEvent('mousedown', { clientX: x + width * random.real(0, 1) }));
    dispatchEvent(new MouseEvent('mouseup'));
  } else control.setValue(value + random.pick([-2, -1, -0.25, 0.25, 1, 2]));
}

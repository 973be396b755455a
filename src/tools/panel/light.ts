// The time of day, the sun and the lamps.

import type { Lamp, Sun } from 'isorelief';
import type { ColorStop } from 'isorelief/plugin';
import type { GUI } from 'lil-gui';
import {
  addButtons,
  addClosed,
  bind,
  FREE,
  type Kind,
  type Kinds,
  PLAIN,
  panelOf,
  rebuildOn,
  SHARE,
  virtual,
} from './controls';
import type { Panel } from './panel';

const SHEAR: Kind = [-4, 4, 0.01];
const SUN: Kinds<Sun> = {
  enabled: PLAIN,
  ambient: 'color',
  shadowStrength: SHARE,
  shadowColor: 'color',
  softness: [0, 16, 1],
};
const LAMP: Kinds<Lamp> = {
  lift: [0, 128, 1],
  radius: [0, 32, 0.1],
  color: 'color',
  intensity: [0, 4, 0.01],
  flicker: SHARE,
};

export function addTime(panel: Panel): void {
  const [time] = bind(panel, panel.world, { time: [0, 24, 0.01] }, 'world');
  const { setValue } = time;
  // 24 wraps to 0, which would throw the knob to the other end.
  time.setValue = (hours) => setValue(hours === 24 ? 23.99 : hours);
}

export function addSun(panel: Panel): void {
  const { world } = panel;
  const { sun } = world;
  const folder = addClosed(panel, 'Sun');
  const assign = (key: 'direction' | 'colors', value: unknown): void => {
    sun.set({ [key]: value });
    panel.note(`world.sun.${key} = `, value);
  };
  bind(folder, world, { dayLength: [0, 600, 1] }, 'world');
  bind(folder, sun, SUN, 'world.sun');

  const direction = virtual(
    (key) => (key === 'fixed' ? !!sun.direction : sun.shear[key as 'x']),
    (key, value) => assign('direction', key === 'fixed' ? (value ? sun.shear : null) : { ...sun.shear, [key]: value }),
  );
  bind(addClosed(folder, 'Direction'), direction, { fixed: PLAIN, x: SHEAR, y: SHEAR });

  const colors = addClosed(folder, 'Colors by hour');
  const hours = (): number[] => sun.colors.map(([hour]) => hour);
  const recolored = (hour: string, color: string): ColorStop[] =>
    sun.colors.map((stop) => (stop[0] === +hour ? [+hour, color] : stop));
  const stops = virtual(
    (hour) => sun.colors[hours().indexOf(+hour)]?.[1],
    (hour, color) => assign('colors', recolored(hour, color)),
  );
  rebuildOn(colors, hours, () => {
    for (const hour of new Set(hours())) bind(colors, stops, { [hour]: 'color' });
  });
}

export function addLamps(panel: Panel): void {
  const { world } = panel;
  const folder = addClosed(panel, 'Lamps');
  const lamps = (): Lamp[] => world.lamps;
  addButtons(folder, {
    'add a lamp here': () => {
      const place = { x: Math.round(world.camera.x), y: Math.round(world.camera.y) };
      panel.note('world.addLamp(', place, ')', world.addLamp(place));
    },
  });
  rebuildOn(folder, lamps, () => {
    for (const [index, lamp] of lamps().entries()) addLamp(addClosed(folder, `lamp ${index}`), lamp, index);
  });
}

/** A town has hundreds of lamps, so each gets its controls when it is opened. */
function addLamp(folder: GUI, lamp: Lamp, index: number): void {
  const panel = panelOf(folder);
  const source = `world.lamps[${index}]`;
  const carrier = (): unknown[] => [lamp.carrier];
  rebuildOn(folder, carrier, () => {
    bind(folder, lamp, { ...(!lamp.carrier && { x: FREE, y: FREE }), ...LAMP }, source);
    addButtons(folder, {
      remove: () => {
        lamp.remove();
        panel.noteRemoval(`${source}.remove();`);
      },
    });
  });
}

// The folders that tune the world as a whole.
import type { GUI } from 'lil-gui';
import { SEASONS } from '../art/art';
import type { ColorStop } from '../light/sun';
import {
  addButtons,
  addClosed,
  addVisibility,
  bind,
  FREE,
  type Kind,
  PLAIN,
  quote,
  rebuildOn,
  SHARE,
  virtual,
} from './controls';
import { append } from './page';
import type { Panel } from './panel';

export function addTime(panel: Panel): void {
  const [time] = bind(panel, panel.world, { time: [0, 24, 0.01] }, 'world');
  const { setValue } = time;
  // 24 wraps to 0, which would throw the knob to the other end.
  time.setValue = (hours) => setValue(hours === 24 ? 23.99 : hours);
}

export function addLayers(panel: Panel): void {
  const { layers, engine } = panel.world;
  const folder = panel.addFolder('Layers');
  rebuildOn(
    folder,
    () => engine.screen.compositor.above,
    () => {
      for (const [name, layer] of Object.entries(layers)) {
        addVisibility(folder, layer, name, `world.layers${/^[a-z]\w*$/i.test(name) ? `.${name}` : `[${quote(name)}]`}`);
      }
    },
  );
  addList(panel.addFolder('Tile layers'), engine.tiles.layers, 'tileLayer');
}

export function addLevels(panel: Panel): void {
  addList(addClosed(panel, 'Levels'), panel.world.engine.levels.all, 'level');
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
  bind(
    folder,
    sun,
    { enabled: PLAIN, ambient: 'color', shadowStrength: SHARE, shadowColor: 'color', softness: [0, 16, 1] },
    'world.sun',
  );

  const shear: Kind = [-4, 4, 0.01];
  const direction = virtual(
    (key) => (key === 'fixed' ? !!sun.direction : sun.shear[key as 'x']),
    (key, value) => assign('direction', key === 'fixed' ? (value ? sun.shear : null) : { ...sun.shear, [key]: value }),
  );
  bind(addClosed(folder, 'Direction'), direction, { fixed: PLAIN, x: shear, y: shear });

  const colors = addClosed(folder, 'Colors by hour');
  const stops = virtual(
    (index) => sun.colors[+index]?.[1],
    (index, color) =>
      assign(
        'colors',
        sun.colors.map((stop, at): ColorStop => (at === +index ? [stop[0], color] : stop)),
      ),
  );
  const hours = (): number[] => sun.colors.map(([hour]) => hour);
  rebuildOn(colors, hours, () => {
    for (const [index, hour] of hours().entries()) bind(colors, stops, { [index]: 'color' })[0].name(`${hour}`);
  });
}

export function addLamps(panel: Panel): void {
  const { world } = panel;
  const { all } = world.engine.lamps;
  const folder = addClosed(panel, 'Lamps');
  rebuildOn(
    folder,
    () => all,
    () => {
      for (const [index, lamp] of all.entries()) {
        const own = addClosed(folder, `lamp ${index}`);
        // A town has hundreds of lamps, so each gets its controls when it is opened.
        rebuildOn(
          own,
          () => [!lamp.carrier],
          () => {
            const place = !lamp.carrier && { x: FREE, y: FREE };
            bind(
              own,
              lamp,
              {
                ...place,
                lift: [0, 128, 1],
                radius: [0, 32, 0.1],
                color: 'color',
                intensity: [0, 4, 0.01],
                flicker: SHARE,
              },
              `world.lamps[${index}]`,
            );
          },
        );
      }
    },
  );
}

export function addWeather(panel: Panel): void {
  const { world } = panel;
  const folder = addClosed(panel, 'Weather');
  bind(folder, world, { season: { of: SEASONS } }, 'world');
}

export function addCamera(panel: Panel): void {
  const { world } = panel;
  const folder = addClosed(panel, 'Camera');
  bind(folder, world.camera, { x: FREE, y: FREE, zoom: [0.1, 8, 0.01] }, 'world.camera');
  bind(folder, world, { smoothing: PLAIN }, 'world');
}

export function addCode(panel: Panel): void {
  const folder = addClosed(panel, 'Code');
  const code = (): string => [...panel.tweaks.values()].join('\n');
  addButtons(folder, {
    'copy as code': () => {
      // A page served over plain HTTP has no clipboard, so the text is left selected too.
      getSelection()?.selectAllChildren(output);
      navigator.clipboard?.writeText(code()).catch(() => {});
    },
  });
  const output = append(folder.$children, 'output');
  rebuildOn(
    folder,
    () => [code()],
    () => {
      output.value = code() || '// Nothing has been changed here yet.';
    },
  );
}

function addList(folder: GUI, list: { name: string }[], getter: string): void {
  rebuildOn(
    folder,
    () => list,
    () => {
      for (const item of list) addVisibility(folder, item, item.name, `world.${getter}(${quote(item.name)})`);
    },
  );
}

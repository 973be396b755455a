// Layers, tile layers and levels: a row each, with a checkbox for `visible` and a slider for `opacity`.

import type { Visibility } from 'isorelief/plugin';
import type { GUI } from 'lil-gui';
import { addClosed, bind, PLAIN, panelOf, rebuildOn, SHARE } from './controls';
import { addBlends } from './effects';
import type { Panel } from './panel';

type Row = [name: string, target: Visibility];

export function addLayers(panel: Panel): void {
  const { world } = panel;
  addRows(
    panel.addFolder('Layers'),
    () => Object.values(world.layers),
    () => Object.entries(world.layers),
  );
  addNamed(panel.addFolder('Tile layers'), () => world.tileLayers);
  if (FULL_BUILD) addBlends(panel);
}

export function addLevels(panel: Panel): void {
  addNamed(addClosed(panel, 'Levels'), () => panel.world.levels);
}

function addNamed(folder: GUI, list: () => (Visibility & { name: string })[]): void {
  addRows(folder, list, () => list().map((item) => [item.name, item]));
}

function addRows(folder: GUI, list: () => unknown[], rows: () => Row[]): void {
  const build = (): void => {
    for (const [name, target] of rows()) {
      const [visible, opacity] = bind(folder, target, { visible: PLAIN, opacity: SHARE });
      visible.name(name).domElement.title = name;
      opacity.name(`${name} opacity`).domElement.classList.add('isorelief-beside');
    }
  };
  // These keep up even in a closed folder, so that `gui.save` and `gui.load` find them.
  rebuildOn(folder, list, build, panelOf(folder));
}

// Layers, tile layers and levels: a row each, with a checkbox for `visible` and a slider for `opacity`.
import type { GUI } from 'lil-gui';
import type { Visibility } from '../../core/tiles/level';
import { addClosed, bind, PLAIN, panelOf, quote, rebuildOn, SHARE } from './controls';
import type { Panel } from './panel';

type Row = [name: string, target: Visibility, source: string];

export function addLayers(panel: Panel): void {
  const { layers, engine } = panel.world;
  addRows(panel.addFolder('Layers'), engine.screen.compositor.above, () =>
    Object.entries(layers).map(([name, layer]) => [name, layer, `world.layers[${quote(name)}]`]),
  );
  addNamed(panel.addFolder('Tile layers'), engine.tiles.layers, 'tileLayer');
}

export function addLevels(panel: Panel): void {
  addNamed(addClosed(panel, 'Levels'), panel.world.engine.levels.all, 'level');
}

function addNamed(folder: GUI, list: (Visibility & { name: string })[], getter: string): void {
  addRows(folder, list, () => list.map((item) => [item.name, item, `world.${getter}(${quote(item.name)})`]));
}

function addRows(folder: GUI, list: unknown[], rows: () => Row[]): void {
  const build = (): void => {
    for (const [name, target, source] of rows()) {
      const [visible, opacity] = bind(folder, target, { visible: PLAIN, opacity: SHARE }, source);
      visible.name(name).domElement.title = name;
      opacity.name(`${name} opacity`).domElement.classList.add('isorelief-beside');
    }
  };
  // These keep up even in a closed folder, so that `gui.save` and `gui.load` find them.
  rebuildOn(folder, () => list, build, panelOf(folder));
}

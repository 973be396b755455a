// The folders that tune the world as a whole.
import { addVisibility, bind, quote, rebuildOn } from './controls';
import type { Panel } from './panel';

export function addTime(panel: Panel): void {
  bind(panel, panel.world, { time: [0, 24, 0.01] }, 'world');
}

export function addLayers(panel: Panel): void {
  const { layers, engine } = panel.world;
  const folder = panel.addFolder('Layers');
  rebuildOn(folder, engine.screen.compositor.above, () => {
    for (const [name, layer] of Object.entries(layers)) {
      addVisibility(folder, layer, name, `world.layers${/^[a-z]\w*$/i.test(name) ? `.${name}` : `[${quote(name)}]`}`);
    }
  });
  const tiles = panel.addFolder('Tile layers');
  rebuildOn(tiles, engine.tiles.layers, () => {
    for (const layer of engine.tiles.layers)
      addVisibility(tiles, layer, layer.name, `world.tileLayer(${quote(layer.name)})`);
  });
}

import type { TileLayer, TileLayerOptions, World } from 'isorelief';
import type { LayerPlan } from '../plan';

/**
 * Gives each layer of a map its tile layer in a world of several maps, and names its plan after that. Layers of one name
 * share a tile layer, so that a tree at one map's edge is not painted over by its neighbour's ground. A layer that lies
 * or looks otherwise, or that would be out of its own map's order, gets a new one on top, with a number.
 */
export function shareLayers(world: World, layers: LayerPlan[]): TileLayer[] {
  let lowest = 0;
  return layers.map((plan) => {
    const { name } = plan.context;
    for (let count = 1; ; count++) {
      plan.name = count > 1 ? `${name} ${count}` : name;
      const layer = world.tileLayer(plan.name) ?? world.addTileLayer(plan.name, plan.options);
      const index = world.tileLayers.indexOf(layer);
      if (index < lowest || describe(layer.options) !== describe(plan.options)) continue;
      lowest = index + 1;
      return layer;
    }
  });
}

/** A layer that a save brought back spells out the options that the map left to their defaults. */
function describe({
  level,
  detail,
  authored,
  offset = [0, 0],
  parallax,
  tint,
  opacity,
  visible,
  blend = 'normal',
}: TileLayerOptions): string {
  return `${[level, !!detail, authored, offset, parallax, tint, opacity, visible, blend]}`;
}

// Makes a terrain that can be painted from each colour of a map's Wang sets.
import type { Art, Autotile, Clip, WangTile, World } from 'isorelief';
import type { Entry } from './format/entry';
import type { Tile, Tileset } from './format/model';
import { listTiles, MAX_ID } from './format/tileset';
import type { LayerPlan } from './plan';

const made = /* @__PURE__ */ new WeakMap<LayerPlan, Autotile[]>();

/** Those of the tilesets that the map uses, with the art that their tiles have in this layer. */
export function autotilesOf(world: World, layer: LayerPlan): Autotile[] {
  const tilesets = new Set(layer.context.map.layers.flatMap(({ palette }) => palette.map(({ tile }) => tile.tileset)));
  const autotiles =
    made.get(layer) ??
    [...tilesets].flatMap((tileset) =>
      tileset.entry.list('wangsets', 'Wang set').flatMap((set) => readSet(world, layer, tileset, set)),
    );
  made.set(layer, autotiles);
  return [...autotiles];
}

function readSet(world: World, layer: LayerPlan, tileset: Tileset, set: Entry): Autotile[] {
  // Tiled before 1.5 wrote its sets in another form, with no such list.
  const colors = set.list('colors', 'colour');
  if (!colors.length) return [];
  const source = layer.context.map.tilesets.find(({ name }) => name === tileset.name);
  const listed = new Map(listTiles(tileset.entry).map((tile) => [tile.integer('id', 0, MAX_ID), tile]));
  const tiles = set.list('wangtiles', 'Wang tile').flatMap((entry): WangTile[] => {
    const id = entry.integer('tileid', 0, MAX_ID);
    const terrains = `${entry.raw.wangid}`.split(',').map(Number);
    if (
      terrains.length !== 8 ||
      !terrains.every((terrain) => !terrain || colors[terrain - 1]) ||
      terrains.includes(NaN)
    )
      entry.expect('wangid', `eight numbers from 0 to ${colors.length}`);
    const probability = terrains.reduce(
      (product, terrain) => product * (colors[terrain - 1]?.number('probability', 1) ?? 1),
      listed.get(id)?.number('probability', 1) ?? 1,
    );
    const tile = source?.loaded(id);
    return tile ? [{ art: artOf(tile, layer), terrains, probability }] : [];
  });
  return colors.flatMap((color, index) => {
    const terrain = index + 1;
    const name = color.text('name') || `${set.text('name')} ${terrain}`;
    return tiles.some(({ terrains }) => terrains.includes(terrain)) ? world.autotile(tiles, { name, terrain }) : [];
  });
}

/** The art that the layer already has for a tile, or else new art at the height of the layer's lowest tiles. */
function artOf(tile: Tile, { context, tiles }: LayerPlan): Art | Clip {
  const z = tiles.kinds.reduce((lowest, kind) => Math.min(lowest, kind.z), tiles.kinds[0]?.z ?? context.z ?? 0);
  const find = (odd: string): Art | Clip | undefined =>
    context.art.find(`${context.folder}/${tile.name}${odd}${z ? `@${z}` : ''}`);
  return find('') ?? find('<') ?? tiles.artOf({ tile, flips: 0 }, z, false);
}

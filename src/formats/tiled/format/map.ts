import { Loader, pathOf } from 'isorelief/loaders';
import { MAX_TILE_SIZE } from 'isorelief/plugin';
import { type ClassDefaults, type Entry, parseEntry } from './entry';
import { Files } from './files';
import { readGids } from './gids';
import { MAX_CELLS, MAX_LAYERS, MAX_OBJECTS, MAX_REACH, MAX_SIDE } from './limits';
import type { Cell, Chunk, LayerData, MapData, Picture, Point } from './model';
import { readInstance } from './template';
import { type CellFinder, Tilesets } from './tilesets';

/** What a layer inherits from its groups. */
type Look = Pick<LayerData, 'offset' | 'parallax' | 'opacity' | 'visible' | 'tint' | 'mode' | 'properties'>;

interface Leaf {
  entry: Entry;
  look: Look;
  chunks: { entry: Entry; x: number; y: number; width: number; height: number }[];
  objects: Entry[];
}

const PLAIN: Look = {
  offset: { x: 0, y: 0 },
  parallax: { x: 1, y: 1 },
  opacity: 1,
  visible: true,
  tint: [1, 1, 1],
  mode: '',
  properties: {},
};

/** Reads a map and all that it uses. What Tiled would open the map without is left out, and named in one warning. */
export async function readMap(loader: Loader, url: URL, defaults?: ClassDefaults): Promise<MapData> {
  const root = parseEntry(await loader.text(url), 'map', defaults);
  const header = readHeader(root);
  const leaves = flatten(root, PLAIN);
  checkSize(root, leaves);
  const files = new Files(loader, defaults);
  const tilesets = new Tilesets(root.list('tilesets', 'tileset'), files);
  // Objects on an isometric map are placed along its axes, and are painted in the order of their y on the screen.
  const screenY = header.orientation === 'isometric' ? ({ x, y }: Point) => x + y : ({ y }: Point) => y;
  const layers = await Promise.all(leaves.map((leaf) => readLayer(leaf, files, tilesets.findCell, screenY)));
  const sources = await tilesets.settle();
  files.warn(`isorelief opened ${pathOf(url)} without these`);
  const fetchTile: MapData['fetchTile'] = (tileset, id, options) => {
    files.reopen(new Loader(options));
    return tileset.load(id);
  };
  return { ...header, url, layers, tilesets: sources, fetchTile };
}

function readHeader(root: Entry): Omit<MapData, 'url' | 'layers' | 'tilesets' | 'fetchTile'> {
  if (!root.has('orientation')) root.fail('it has no orientation, so it is not a Tiled map');
  const given = root.choice('orientation', ['orthogonal', 'isometric', 'staggered', 'hexagonal', 'oblique']);
  const skew = root.point('skew');
  if (given === 'oblique' && (skew.x || skew.y)) {
    root.fail(
      `it is an oblique map with a skew of (${skew.x}, ${skew.y}), and a world's cells are rectangles or diamonds, never slanted. Use an orthogonal or isometric map`,
    );
  }
  const orientation = given === 'oblique' ? 'orthogonal' : given;
  return {
    ...root.labels(),
    orientation,
    renderOrder: root.choice('renderorder', ['right-down', 'right-up', 'left-down', 'left-up']),
    width: root.integer('width', 0, MAX_SIDE),
    height: root.integer('height', 0, MAX_SIDE),
    infinite: root.flag('infinite'),
    tileWidth: root.integer('tilewidth', 2, MAX_TILE_SIZE),
    tileHeight: root.integer('tileheight', 2, MAX_TILE_SIZE),
    staggerAxis: root.choice('staggeraxis', ['y', 'x']),
    staggerIndex: root.choice('staggerindex', ['odd', 'even']),
    hexSide: orientation === 'hexagonal' ? root.integer('hexsidelength', 0, MAX_TILE_SIZE, 0) : 0,
    background: root.color('backgroundcolor'),
    parallaxOrigin: root.point('parallaxorigin'),
  };
}

function flatten(group: Entry, inherited: Look): Leaf[] {
  return group.list('layers', 'layer').flatMap((entry) => {
    const type = entry.choice('type', ['tilelayer', 'objectgroup', 'imagelayer', 'group']);
    const look = combine(inherited, entry, type === 'imagelayer');
    if (type === 'group') return flatten(entry, look);
    return {
      entry,
      look,
      chunks: type === 'tilelayer' ? listChunks(entry) : [],
      objects: entry.list('objects', 'object'),
    };
  });
}

function combine(group: Look, entry: Entry, isImage: boolean): Look {
  // Before Tiled 0.15, an image layer's offset was its x and y.
  const offset = entry.point(isImage && !entry.has('offsetx') && !entry.has('offsety') ? '' : 'offset');
  const parallax = entry.point('parallax', 1);
  const tint = (entry.channels('tintcolor') ?? [255, 255, 255, 255]).map((channel) => channel / 255);
  return {
    offset: { x: group.offset.x + offset.x, y: group.offset.y + offset.y },
    parallax: { x: group.parallax.x * parallax.x, y: group.parallax.y * parallax.y },
    opacity: group.opacity * Math.min(Math.max(entry.number('opacity', 1), 0), 1) * tint[3],
    visible: group.visible && entry.flag('visible', true),
    tint: group.tint.map((channel, i) => channel * tint[i]),
    mode: entry.text('mode').replace('normal', '') || group.mode,
    properties: { ...group.properties, ...entry.labels().properties },
  };
}

function listChunks(layer: Entry): Leaf['chunks'] {
  // An empty layer of an infinite map has a size, but neither chunks nor data.
  const isEmpty = !layer.has('data') && !layer.has('tiles') && !layer.text('content').trim();
  return (layer.has('chunks') || isEmpty ? layer.list('chunks', 'chunk') : [layer]).map((entry) => {
    const [x, y] = ['x', 'y'].map((key) => entry.integer(key, -MAX_REACH, MAX_REACH, 0));
    const [width, height] = ['width', 'height'].map((key) => entry.integer(key, 0, MAX_SIDE));
    return { entry, x, y, width, height };
  });
}

function checkSize(root: Entry, leaves: Leaf[]): void {
  const limit = (what: string, count: number, most: number) => {
    if (count > most) root.fail(`it has ${count} ${what}, and the limit is ${most}. Split the map`);
  };
  limit('layers', leaves.length, MAX_LAYERS);
  limit('objects', leaves.flatMap((leaf) => leaf.objects).length, MAX_OBJECTS);
  const cells = leaves.flatMap((leaf) => leaf.chunks).reduce((sum, chunk) => sum + chunk.width * chunk.height, 0);
  limit('cells in its layers', cells, MAX_CELLS);
}

async function readLayer(
  leaf: Leaf,
  files: Files,
  findCell: CellFinder,
  screenY: (object: Point) => number,
): Promise<LayerData> {
  const { entry } = leaf;
  const [tiles, objects, picture] = await Promise.all([
    readTiles(leaf, findCell),
    Promise.all(leaf.objects.map((object) => readInstance(object, files, findCell))),
    readPicture(leaf, files),
  ]);
  if (entry.text('draworder') !== 'index') objects.sort((a, b) => screenY(a) - screenY(b));
  return {
    ...entry.labels(),
    id: entry.number('id', 0),
    ...leaf.look,
    ...tiles,
    objects,
    picture: picture && { ...picture, repeatX: entry.flag('repeatx'), repeatY: entry.flag('repeaty') },
  };
}

/** A hidden image layer is often a sketch to trace over, which is not published with the map. */
function readPicture({ entry, look }: Leaf, files: Files): Promise<Picture | undefined> {
  const picture = files.picture(entry);
  return look.visible ? picture : picture.catch((error) => files.leaveOut(error.message));
}

async function readTiles(leaf: Leaf, findCell: CellFinder): Promise<Pick<LayerData, 'chunks' | 'palette'>> {
  const chunks = await Promise.all(
    leaf.chunks.map(async ({ entry, ...area }) => ({
      ...area,
      tiles: await readGids(leaf.entry, entry, area.width * area.height),
    })),
  );
  const cells = await Promise.all(indexTiles(chunks).map(([gid, where]) => findCell(gid, leaf.entry, where)));
  const palette: Cell[] = [];
  const indices = [0, ...cells.map((cell) => (cell ? palette.push(cell) : 0))];
  // The cells of tiles that were left out become empty.
  if (palette.length < cells.length) for (const chunk of chunks) chunk.tiles = chunk.tiles.map((old) => indices[old]);
  return { chunks, palette };
}

/** Lists the distinct global ids in the chunks, each with its first cell, and replaces them with their number from 1. */
function indexTiles(chunks: Chunk[]): [gid: number, where: string][] {
  const distinct: [number, string][] = [];
  const indices = new Map<number, number>();
  // Nearly all ids are small and have no flags, and an array finds those several times faster.
  const common = new Uint32Array(1 << 13);
  for (const { x, y, width, tiles } of chunks) {
    for (let i = 0; i < tiles.length; i++) {
      const gid = tiles[i];
      // Flags can be left on an empty cell.
      let index = gid << 4 && ((gid < common.length && common[gid]) || indices.get(gid));
      if (index === undefined) {
        index = distinct.push([gid, ` at cell (${x + (i % width)}, ${y + Math.floor(i / width)})`]);
        indices.set(gid, index);
        common[gid] = index;
      }
      tiles[i] = index;
    }
  }
  return distinct;
}

import { MAX_ART_SIZE } from 'isorelief/plugin';
import type { Entry } from './entry';
import type { Files } from './files';
import type { Picture, Tile, TileSource, Tileset } from './model';
import { readObject } from './object';

type TileLoader = TileSource['load'];

export const MAX_ID = 2 ** 28 - 1;
/** Row by row, so that the index gives the point. */
const ALIGNMENTS = 'topleft top topright left center right bottomleft bottom bottomright'.split(' ');

/** Reads a tileset's description. No image is fetched until one of its tiles is asked for. */
export async function readTileset(entry: Entry, files: Files): Promise<TileSource> {
  if (entry.has('source')) entry.fail('a tileset file may not refer to another, which could be circular');
  const listed = new Map(listTiles(entry).map((tile) => [tile.integer('id', 0, MAX_ID), tile]));
  const alignment = ALIGNMENTS.indexOf(entry.choice('objectalignment', ['unspecified', ...ALIGNMENTS]));
  const grid = entry.child(entry.raw.grid ?? {}, 'grid');
  const gridSide = (key: string) => grid.integer(key, 1, MAX_ART_SIZE);
  const tiles = new Map<number, Tile>();
  const pictures = new Map<number, Picture>();
  let cut: ((id: number) => Picture | undefined) | undefined;

  const tileset: Tileset = {
    ...entry.labels(),
    entry,
    offset: entry.child(entry.raw.tileoffset ?? {}, 'tileoffset').point(),
    alignment: alignment < 0 ? undefined : { x: (alignment % 3) / 2, y: Math.floor(alignment / 3) / 2 },
    fitsGrid: entry.text('tilerendersize') === 'grid',
    keepsAspect: entry.text('fillmode') === 'preserve-aspect-fit',
    isometricGrid:
      grid.text('orientation') === 'isometric' ? { width: gridSide('width'), height: gridSide('height') } : undefined,
    tile(id) {
      const picture = !tiles.has(id) && (pictures.get(id) ?? cut?.(id));
      if (picture) tiles.set(id, makeTile(id, picture, tileset, listed.get(id)));
      return tiles.get(id);
    },
  };

  let sheetLoading: Promise<Picture | undefined> | undefined;
  const loadStill: TileLoader = async (id) => {
    sheetLoading ??= files.picture(entry);
    const own = listed.get(id);
    const [sheet, picture] = await Promise.all([sheetLoading, own && files.picture(own)]);
    cut ??= sheet && gridCutter(entry, sheet);
    if (own && picture) pictures.set(id, subRectangle(own, picture));
    return tileset.tile(id);
  };

  const loading = new Map<number, Promise<Tile | undefined>>();
  const loadAnimated: TileLoader = async (id) => {
    const [tile, frames] = await Promise.all([loadStill(id), readFrames(listed.get(id), loadStill, files)]);
    return tile && Object.assign(tile, { frames });
  };
  return {
    name: tileset.name,
    load(id) {
      if (!loading.has(id)) loading.set(id, loadAnimated(id));
      return loading.get(id) as Promise<Tile | undefined>;
    },
    loaded(id) {
      const tile = listed.get(id)?.text('image') && !pictures.has(id) ? undefined : tileset.tile(id);
      const frames = framesReached(listed.get(id)).map(({ id, seconds }) => ({
        tile: tileset.tile(id) as Tile,
        seconds,
      }));
      return tile && frames.every((frame) => frame.tile) ? Object.assign(tile, { frames }) : undefined;
    },
    mayHave: (id) => !!(listed.get(id)?.text('image') || (cut ? cut(id) : entry.text('image'))),
  };
}

/** Before Tiled 1.2, JSON keyed tiles and their properties by id. */
export function listTiles(entry: Entry): Entry[] {
  if (Array.isArray(entry.raw.tiles)) return entry.list('tiles', 'tile');
  const [tiles, properties] = ['tiles', 'tileproperties'].map((key) => entry.child(entry.raw[key] ?? {}, key).raw);
  return Object.keys({ ...tiles, ...properties }).map((id) =>
    entry.child({ ...(tiles[id] as object), id, properties: properties[id] }, 'tile'),
  );
}

/** Like Tiled, this trusts the image over the `columns` attribute, and needs no margin on the far edges. */
function gridCutter(entry: Entry, sheet: Picture): (id: number) => Picture | undefined {
  const [width, height] = ['tilewidth', 'tileheight'].map((key) => entry.integer(key, 1, MAX_ART_SIZE));
  const [margin, spacing] = ['margin', 'spacing'].map((key) => entry.integer(key, 0, MAX_ART_SIZE, 0));
  const columns = Math.floor((sheet.width - margin + spacing) / (width + spacing));
  return (id) => {
    const x = margin + (id % columns) * (width + spacing);
    const y = margin + Math.floor(id / columns) * (height + spacing);
    return columns > 0 && y + height <= sheet.height ? { ...sheet, x, y, width, height } : undefined;
  };
}

function subRectangle(entry: Entry, whole: Picture): Picture {
  const x = entry.integer('x', 0, whole.width - 1, 0);
  const y = entry.integer('y', 0, whole.height - 1, 0);
  const width = entry.integer('width', 0, whole.width - x, 0) || whole.width - x;
  const height = entry.integer('height', 0, whole.height - y, 0) || whole.height - y;
  return { ...whole, x, y, width, height };
}

function makeTile(id: number, picture: Picture, tileset: Tileset, entry?: Entry): Tile {
  const shapes = entry?.has('objectgroup')
    ? entry.child(entry.raw.objectgroup, 'shapes')
    : entry?.list('layers', 'shapes')[0];
  return {
    ...picture,
    ...(entry?.labels('type') ?? { class: '', properties: {} }),
    id,
    tileset,
    name: `${tileset.name}#${id}`,
    shapes: shapes?.list('objects', 'object').map((shape) => readObject(shape)) ?? [],
    frames: [],
  };
}

/** Tiled never gets past a frame of 0 ms. */
function framesReached(entry: Entry | undefined): { entry: Entry; id: number; seconds: number }[] {
  const listed = entry?.list('animation', 'frame') ?? [];
  const seconds = listed.map((frame) => frame.integer('duration', 0, 2 ** 31) / 1000);
  const reached = listed.slice(0, seconds.indexOf(0) + 1 || undefined);
  return reached.map((frame, i) => ({ entry: frame, id: frame.integer('tileid', 0, MAX_ID), seconds: seconds[i] }));
}

async function readFrames(entry: Entry | undefined, loadStill: TileLoader, files: Files): Promise<Tile['frames']> {
  const reached = framesReached(entry);
  const tiles = await Promise.all(reached.map(({ id }) => loadStill(id)));
  return tiles.flatMap((tile, i) => {
    if (!tile) files.leaveOut(reached[i].entry.describe(`tile ${reached[i].id} is missing from its tileset`));
    return tile ? { tile, seconds: reached[i].seconds } : [];
  });
}

import { MAX_ART_SIZE } from 'isorelief/plugin';
import type { Entry } from './entry';
import type { Files } from './files';
import type { Cell, Picture, Tile, Tileset } from './model';
import { readObject } from './object';

const MAX_ID = 2 ** 28 - 1;
/** Row by row, so that the index gives the point. */
const ALIGNMENTS = 'topleft top topright left center right bottomleft bottom bottomright'.split(' ');

/** Finds the tile behind a global id. `user` and `where` are for the error when there is none. */
export type CellFinder = (gid: number, user: Entry, where?: string) => Cell;

/** Reads the tilesets that a map or a template lists. */
export async function readTilesets(entries: Entry[], files: Files): Promise<CellFinder> {
  const sets = await Promise.all(
    entries.map(async (entry) => ({
      firstGid: entry.integer('firstgid', 1, MAX_ID),
      tileset: await (entry.has('source')
        ? files.read(entry, 'source', 'tileset', readTileset)
        : readTileset(entry, files)),
    })),
  );
  sets.sort((a, b) => b.firstGid - a.firstGid);
  return (gid, user, where = '') => {
    const id = gid & MAX_ID;
    const set = sets.find(({ firstGid }) => firstGid <= id);
    const tile =
      set?.tileset.tile(id - set.firstGid) ??
      user.fail(`tile id ${id}${where} is missing from ${set ? `tileset "${set.tileset.name}"` : 'the tilesets'}`);
    return { tile, flips: gid >>> 28 };
  };
}

async function readTileset(entry: Entry, files: Files): Promise<Tileset> {
  if (entry.has('source')) entry.fail('a tileset file may not refer to another, which could be circular');
  const listed = listTiles(entry);
  const [sheet, ...pictures] = await Promise.all([entry, ...listed].map((owner) => files.picture(owner)));
  const cut = sheet && gridCutter(entry, sheet);
  const alignment = ALIGNMENTS.indexOf(entry.choice('objectalignment', ['unspecified', ...ALIGNMENTS]));
  const tiles = new Map<number, Tile>();
  const add = (id: number, picture?: Picture) => {
    const name = `${tileset.name}#${id}`;
    if (picture) tiles.set(id, { ...picture, id, tileset, name, class: '', properties: {}, shapes: [], frames: [] });
    return tiles.get(id);
  };
  const tileset: Tileset = {
    ...entry.labels(),
    offset: entry.child(entry.raw.tileoffset ?? {}, 'tileoffset').point(),
    alignment: alignment < 0 ? undefined : { x: (alignment % 3) / 2, y: Math.floor(alignment / 3) / 2 },
    fitsGrid: entry.text('tilerendersize') === 'grid',
    keepsAspect: entry.text('fillmode') === 'preserve-aspect-fit',
    tile: (id) => tiles.get(id) ?? add(id, cut?.(id)),
  };
  const ids = listed.map((tile) => tile.integer('id', 0, MAX_ID));
  for (const [i, picture] of pictures.entries()) add(ids[i], picture && subRectangle(listed[i], picture));
  for (const [i, id] of ids.entries()) {
    // Tiled keeps the notes of tiles that a shrunken image has lost.
    const tile = tileset.tile(id);
    if (tile) describeTile(tile, listed[i]);
  }
  return tileset;
}

/** Before Tiled 1.2, JSON keyed tiles and their properties by id. */
function listTiles(entry: Entry): Entry[] {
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

function describeTile(tile: Tile, entry: Entry): void {
  Object.assign(tile, entry.labels('type'), { name: tile.name });
  const shapes = entry.has('objectgroup')
    ? entry.child(entry.raw.objectgroup, 'shapes')
    : entry.list('layers', 'shapes')[0];
  tile.shapes = shapes?.list('objects', 'object').map((shape) => readObject(shape)) ?? [];
  tile.frames = entry.list('animation', 'frame').map((frame) => ({
    tile: tile.tileset.tile(frame.integer('tileid', 0, MAX_ID)) ?? frame.expect('tileid', 'a tile of this tileset'),
    seconds: frame.integer('duration', 0, 2 ** 31) / 1000,
  }));
}

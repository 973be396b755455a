import type { Entry } from './entry';
import type { Files } from './files';
import type { Cell, ObjectData } from './model';
import { readObject } from './object';
import { type CellFinder, Tilesets } from './tilesets';

interface Template {
  object: Entry;
  cell?: Cell;
}

/** Reads an object of a map, taking what it leaves unsaid from its template. */
export async function readInstance(entry: Entry, files: Files, findCell: CellFinder): Promise<ObjectData> {
  const template = entry.has('template') && (await files.read(entry, 'template', 'template', readTemplate));
  const cell = await cellOf(entry, findCell);
  if (!template) return readObject(entry, cell);
  // Properties are read apart, because each file's paths are relative to that file.
  const properties = { ...template.object.properties(), ...entry.properties() };
  return readObject(
    entry.child({ ...template.object.raw, ...entry.raw, properties }, 'template'),
    entry.has('gid') ? cell : template.cell,
  );
}

/** A template numbers its tileset by itself, so its tile is found here and not by the map's ids. */
async function readTemplate(root: Entry, files: Files): Promise<Template> {
  const object = root.list('objects', 'object')[0] ?? root.child(root.raw.object, 'object');
  if (object.has('template')) object.fail('a template may not use another, which could be circular');
  const tilesets = root.has('tileset') ? [root.child(root.raw.tileset, 'tileset')] : root.list('tilesets', 'tileset');
  return { object, cell: await cellOf(object, new Tilesets(tilesets, files).findCell) };
}

function cellOf(object: Entry, findCell: CellFinder): Promise<Cell | undefined> | undefined {
  const gid = object.integer('gid', 0, 2 ** 32 - 1, 0);
  return gid ? findCell(gid, object) : undefined;
}

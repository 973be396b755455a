import type { Entry } from './entry';
import type { Files } from './files';
import type { Cell, TileSource } from './model';
import { MAX_ID, readTileset } from './tileset';

/** Finds the tile behind a global id. If there is none, `user` and `where` say in a warning what used it. */
export type CellFinder = (gid: number, user: Entry, where?: string) => Promise<Cell | undefined>;

interface Listed {
  firstGid: number;
  name: string;
  loading: Promise<TileSource>;
}

/** The tilesets that a map or a template lists. One that cannot be read is an error only if a tile of it is used. */
export class Tilesets {
  readonly #files: Files;
  /** The highest first id comes first. */
  readonly #sets: Listed[];
  readonly #settled: Promise<TileSource | undefined>[];

  constructor(entries: Entry[], files: Files) {
    this.#files = files;
    this.#sets = entries
      .map((entry) => ({
        entry,
        firstGid: entry.integer('firstgid', 1, MAX_ID),
        name: entry.text('name') || entry.text('source'),
      }))
      .sort((a, b) => b.firstGid - a.firstGid)
      .map(({ entry, ...set }) => ({ ...set, loading: this.#read(entry) }));
    this.#settled = this.#sets.map(({ loading }) => loading.catch((error) => files.leaveOut(error.message)));
  }

  readonly findCell: CellFinder = async (gid, user, where = '') => {
    const id = gid & MAX_ID;
    const set = this.#sets.find(({ firstGid }) => firstGid <= id);
    const tile = set && (await (await set.loading).load(id - set.firstGid));
    if (tile) return { tile, flips: gid >>> 28 };
    const owner = set ? `tileset "${set.name}"` : 'the tilesets';
    return this.#files.leaveOut(user.describe(`tile id ${id}${where} is missing from ${owner}`));
  };

  /** Resolves to the tilesets that could be read, once each has been read or left out. */
  async settle(): Promise<TileSource[]> {
    return (await Promise.all(this.#settled)).filter((tileset) => !!tileset);
  }

  async #read(entry: Entry): Promise<TileSource> {
    if (!entry.has('source')) return readTileset(entry, this.#files);
    // Such a path names a resource within the Tiled program, such as the tiles of its automapping rules.
    if (!/^(qrc)?:/.test(entry.text('source'))) return this.#files.read(entry, 'source', 'tileset', readTileset);
    this.#files.leaveOut(entry.describe(`${entry.text('source')} is built into Tiled`));
    return { name: '', load: async () => undefined, loaded: () => undefined, mayHave: () => false };
  }
}

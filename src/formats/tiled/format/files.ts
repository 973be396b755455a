import type { Loader } from 'isorelief/loaders';
import { type ClassDefaults, type Entry, parseEntry } from './entry';
import type { Picture } from './model';

/** The most that one warning lists. */
const LISTED_OMISSIONS = 12;

/** The tilesets, templates and images that one map names, each fetched and read once. */
export class Files {
  #loader: Loader;
  readonly #results = new Map<string, Promise<unknown>>();
  readonly #defaults?: ClassDefaults;
  readonly #omissions = new Set<string>();

  constructor(loader: Loader, defaults?: ClassDefaults) {
    this.#defaults = defaults;
    this.#loader = loader;
  }

  /** Reads the Tiled file of that `type` which `owner` names under `key`. */
  read<T>(owner: Entry, key: string, type: string, reader: (root: Entry, files: Files) => Promise<T>): Promise<T> {
    const url = owner.address(key);
    return this.#once(type + url, async () =>
      reader(parseEntry(await this.#loader.text(url), type, this.#defaults), this),
    );
  }

  /** The whole image of a tileset, tile or image layer, if it has one. */
  async picture(owner: Entry): Promise<Picture | undefined> {
    if (!owner.text('image')) return undefined;
    const url = owner.address('image');
    const colorKey = owner.channels('transparentcolor');
    const image = await this.#once(url.href, () => this.#loader.image(url));
    return { image, x: 0, y: 0, width: image.width, height: image.height, colorKey };
  }

  /** Reads later files with another loader, as the map's own has closed. */
  reopen(loader: Loader): void {
    this.#loader = loader;
  }

  /** Notes something that the map is opened without. */
  leaveOut(remark: string): undefined {
    this.#omissions.add(remark);
  }

  /** Names all that was left out, in one warning. */
  warn(heading: string): void {
    const remarks = [...this.#omissions].sort();
    const more = remarks.splice(LISTED_OMISSIONS).length;
    if (remarks.length) console.warn([`${heading}:`, ...remarks, ...(more ? [`and ${more} more`] : [])].join('\n'));
  }

  #once<T>(key: string, make: () => Promise<T>): Promise<T> {
    if (!this.#results.has(key)) this.#results.set(key, make());
    return this.#results.get(key) as Promise<T>;
  }
}

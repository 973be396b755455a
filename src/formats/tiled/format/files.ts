import type { Loader } from 'isorelief/loaders';
import { type Entry, parseEntry } from './entry';
import type { Picture } from './model';

/** The tilesets, templates and images that one map names, each fetched and read once. */
export class Files {
  readonly images = new Set<ImageBitmap>();
  readonly #loader: Loader;
  readonly #results = new Map<string, Promise<unknown>>();

  constructor(loader: Loader) {
    this.#loader = loader;
  }

  /** Reads the Tiled file of that `type` which `owner` names under `key`. */
  read<T>(owner: Entry, key: string, type: string, reader: (root: Entry, files: Files) => Promise<T>): Promise<T> {
    const url = owner.address(key);
    return this.#once(type + url, async () => reader(parseEntry(await this.#loader.text(url), url, type), this));
  }

  /** The whole image of a tileset, tile or image layer, if it has one. */
  async picture(owner: Entry): Promise<Picture | undefined> {
    if (!owner.text('image')) return undefined;
    const url = owner.address('image');
    const colorKey = owner.channels('transparentcolor');
    const image = await this.#once(url.href, () => this.#loader.image(url));
    this.images.add(image);
    return { image, x: 0, y: 0, width: image.width, height: image.height, colorKey };
  }

  #once<T>(key: string, make: () => Promise<T>): Promise<T> {
    if (!this.#results.has(key)) this.#results.set(key, make());
    return this.#results.get(key) as Promise<T>;
  }
}

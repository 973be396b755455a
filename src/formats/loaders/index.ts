// isorelief/loaders: loads art and sprite sheets by URL.
import { ART_CHECKS, type Art, type ArtOptions } from '../../core/art/art';
import { checkOptions } from '../../core/base/checks';
import type { System } from '../../core/system';
import type { World } from '../../core/world';
import { type LoadOptions, loadImage, nameOf } from '../files/load';
import { loadSheet, type Sheet, type SheetOptions } from '../sheets/load-sheet';

export { fail, type Loader, type LoadOptions, load, nameOf, parseJson, resolvePath } from '../files/load';
export type { Sheet, SheetClipOptions, SheetOptions } from '../sheets/load-sheet';

const worldMembers = {
  async loadArt(url: string | URL, options: ArtOptions & LoadOptions = {}): Promise<Art> {
    const { signal, onProgress, files, ...rest } = options;
    const name = nameOf(url);
    const checked = checkOptions(name ?? 'art', rest, ART_CHECKS);
    const image = await loadImage(url, { signal, onProgress, files });
    try {
      return this.art(image, { name, ...checked });
    } finally {
      image.close();
    }
  },

  /** Reads Aseprite or TexturePacker JSON or, with `grid`, an image of equal cells. */
  loadSheet(url: string | URL, options?: SheetOptions): Promise<Sheet> {
    return loadSheet(this.engine.stage.library, url, options);
  },
} satisfies ThisType<World>;

export const loaders: System = { name: 'loaders', create: () => ({}), adds: { world: worldMembers } };

type WorldMembers = typeof worldMembers;
declare module '../../core/world' {
  interface World extends WorldMembers {}
}

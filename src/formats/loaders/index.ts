// isorelief/loaders: loads art and sprite sheets by URL.

import type { System, World } from '../../core';
import { ART_CHECKS, type Art, type ArtOptions } from '../../core/art/art';
import { checkOptions } from '../../core/base/checks';
import { nameOf } from '../files/address';
import { type LoadOptions, load } from '../files/load';
import { takeMaskUrls, type WithMaskUrls } from '../files/masks';
import type { Sheet } from '../sheets/build-sheet';
import { loadSheet, type SheetOptions } from '../sheets/load-sheet';

export { fail, nameOf, pathOf, resolvePath, stemOf } from '../files/address';
export { cutImage } from '../files/image';
export { inflate } from '../files/inflate';
export { Loader, type LoadOptions, load, MissingFile, type TextFile } from '../files/load';
export { isXml, parseJson, parseXml } from '../files/text';
export type { Sheet, SheetLayer, SheetSlice } from '../sheets/build-sheet';
export type { SheetOptions } from '../sheets/load-sheet';
export type { SheetClipOptions } from '../sheets/tracks';

export interface LoadArtOptions extends WithMaskUrls<Omit<ArtOptions, 'heights'>>, LoadOptions {
  /** As the art option, or the URL of such an image. */
  heights?: ArtOptions['heights'] | string | URL;
}

const worldMembers = {
  async loadArt(url: string | URL, options: LoadArtOptions = {}): Promise<Art> {
    const { signal, onProgress, files, heights, ...rest } = options;
    const name = nameOf(url);
    const loadMasks = FULL_BUILD && takeMaskUrls(rest);
    const checked = checkOptions(name ?? 'art', rest as ArtOptions, ART_CHECKS);
    return load(url, options, async (loader, address) => {
      const isFile = typeof heights === 'string' || heights instanceof URL;
      const images = [loader.image(address), isFile ? loader.image(loader.address(heights)) : heights] as const;
      const [image, levels] = await Promise.all(images);
      if (FULL_BUILD && loadMasks) Object.assign(checked, await loadMasks(loader));
      return Object.assign(this.art(image, { name, ...checked, heights: levels }), { file: name });
    });
  },

  /** Reads an atlas's JSON or XML, an animated image or, with `grid`, an image of equal cells. */
  loadSheet(url: string | URL, options?: SheetOptions): Promise<Sheet> {
    return loadSheet(this.engine.stage.library, url, options);
  },
} satisfies ThisType<World>;

export const loaders: System = { name: 'loaders', create: () => ({}), adds: { world: worldMembers } };

type WorldMembers = typeof worldMembers;
declare module '../../core' {
  interface World extends WorldMembers {}
}

import { ART_CHECKS, type ArtOptions } from '../../core/art/art';
import type { ArtLibrary } from '../../core/art/library';
import { checkOptions, labelErrors } from '../../core/base/checks';
import { nameOf, pathOf } from '../files/address';
import { type Loader, type LoadOptions, load } from '../files/load';
import { takeMaskUrls, type WithMaskUrls } from '../files/masks';
import { decodeText } from '../files/text';
import { readAtlas } from './atlas';
import { buildSheet, type Sheet } from './build-sheet';
import { animationType, type GridOptions, readAnimation, readGrid, refuseStill } from './image-sheet';
import type { SheetData } from './model';
import { cutSheetMasks } from './sheet-masks';
import { findTracks, type SheetClipOptions } from './tracks';

export interface SheetOptions extends WithMaskUrls<Omit<ArtOptions, 'heights'>>, GridOptions, LoadOptions {
  clips?: Record<string, SheetClipOptions>;
}

const IMAGE_NAME = /^image\/|\.(png|jpe?g|webp|gif|bmp)$/i;

export function loadSheet(library: ArtLibrary, url: string | URL, options: SheetOptions = {}): Promise<Sheet> {
  const { signal, onProgress, files, grid, margin, spacing, clips = {}, name = nameOf(url), ...rest } = options;
  const artOptions = rest as ArtOptions;
  const loadMasks = FULL_BUILD && takeMaskUrls(rest);
  return load(url, options, async (loader, address) => {
    checkOptions(name ?? 'loadSheet', artOptions, ART_CHECKS);
    const data = await readSheet(loader, address, options);
    if (FULL_BUILD && loadMasks) {
      Object.assign(artOptions, await loadMasks(loader));
      await cutSheetMasks(data, artOptions, loader, (masked) => readSheet(masked, address, options));
    }
    const tracks = findTracks(data, clips, address);
    return labelErrors(pathOf(address), () =>
      buildSheet({ library, data, tracks, name, clipOptions: clips, artOptions }),
    );
  });
}

async function readSheet(loader: Loader, url: URL, options: GridOptions): Promise<SheetData> {
  if (options.grid) return readGrid(await loader.image(url), options, url);
  if (FULL_BUILD) return readAtlasOrAnimation(loader, url);
  if (IMAGE_NAME.test(url.pathname)) refuseStill(url);
  return readAtlas(loader, await loader.text(url));
}

async function readAtlasOrAnimation(loader: Loader, url: URL): Promise<SheetData> {
  const file = await loader.read(url, async (blob, found) => {
    const type = await animationType(blob);
    if (type) return readAnimation(blob, type, url);
    if (IMAGE_NAME.test(url.pathname)) refuseStill(url);
    return { text: decodeText(await blob.arrayBuffer(), url), url: found };
  });
  return 'text' in file ? readAtlas(loader, file) : file;
}

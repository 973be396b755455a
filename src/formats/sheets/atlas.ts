// Sheets that a file describes: Aseprite's and TexturePacker's JSON, and XML atlases.
import type { Pair } from '../../core/base/projection';
import { fail, nameOf, resolvePath, stemOf } from '../files/address';
import { type Loader, MissingFile, type TextFile } from '../files/load';
import { findLayers, mergeLayers } from './aseprite-layers';
import { readSlices } from './aseprite-slices';
import { readTags } from './aseprite-tags';
import { type AtlasFile, type PackedFrame, type Page, parseAtlasFile, refuseForm } from './atlas-file';
import { numberedSequences } from './frame-names';
import { checkSheetSize, type Frame, type SheetData } from './model';
import { checkFrame, shrink, unpack } from './unpack';

interface LoadedPage {
  url: URL;
  image: ImageData;
  scale: number;
  frames: PackedFrame[];
}

const MAX_PAGES = 256;

export async function readAtlas(loader: Loader, file: TextFile): Promise<SheetData> {
  const { url } = file;
  const main = parseAtlasFile(file);
  const files = FULL_BUILD ? [main, ...(await readRelated(loader, main))] : [main];
  const listed = files.flatMap((file) => file.pages.map((page) => ({ page, url: file.url })));
  if (FULL_BUILD) checkPageCount(listed.length, url);
  const pages = await Promise.all(listed.map(({ page, url }) => loadPage(loader, page, url)));
  const { meta } = main;
  const exported = unpackPages(pages, url);
  const isAseprite = /aseprite|libresprite/i.test(`${meta.app}`) || /\.ase(prite)?$/.test(exported[0].name);
  const layerNames = isAseprite && findLayers(exported, meta);
  const { frames, layers } = layerNames
    ? FULL_BUILD
      ? mergeLayers(exported, layerNames)
      : refuseForm(url)
    : { frames: exported };
  const names = frames.map(({ name }) => name);
  const [sequences, sourceFrames] = readTags(names, meta, isAseprite, url);
  const indexOf = new Map<unknown, number>(names.map((name, index) => [name, index]));
  for (const [name, members] of files.flatMap(({ animations }) => Object.entries(animations))) {
    const indices = [members]
      .flat()
      .map((member) => indexOf.get(member) ?? fail(url, `clip "${name}" names the missing frame "${member}".`));
    sequences.set(name, { indices, loop: true });
  }
  const [{ frames: firstPage }] = pages;
  return {
    frames,
    layers,
    columns: firstPage.filter(({ frame }) => frame.y === firstPage[0].frame.y).length,
    sequences: sequences.size || !FULL_BUILD ? sequences : numberedSequences(names, stemOf(url) ?? 'animation'),
    ...(FULL_BUILD && { makeSlices: readSlices(meta, frames, sourceFrames, url) }),
  };
}

/** The other files of a multipack. Each of them lists all the rest, so their own lists are not followed. */
function readRelated(loader: Loader, { meta, url }: AtlasFile): Promise<AtlasFile[]> {
  const paths = new Set(Object.values(meta.related_multi_packs ?? []).map(String));
  checkPageCount(paths.size, url);
  const others = Array.from(paths, (path) => resolvePath(path, url)).filter(({ href }) => href !== url.href);
  return Promise.all(others.map(async (other) => parseAtlasFile(await loader.text(other))));
}

function checkPageCount(count: number, url: URL): void {
  if (count > MAX_PAGES) fail(url, `it has ${count} pages, and the limit is ${MAX_PAGES}. Split it.`);
}

async function loadPage(loader: Loader, { image: path, scale: given, frames }: Page, url: URL): Promise<LoadedPage> {
  const scale = Number(given ?? 1);
  if (!(scale > 0 && scale < Infinity)) fail(url, `its scale must be a number above 0, got ${JSON.stringify(given)}.`);
  // Atlases are often renamed along with their image, while the path within them stays, as in Kenney's packs.
  const sibling = nameOf(url) && resolvePath(`${stemOf(url)}.png`, url);
  const named = typeof path === 'string' && path ? resolvePath(path, url) : sibling;
  if (!named) fail(url, 'it names no image. Export it again, together with its image.');
  const image = await loader.image(named).catch((error) => {
    if (!(error instanceof MissingFile) || !sibling || sibling.href === named.href) throw error;
    return loader.image(sibling).catch(() => Promise.reject(error));
  });
  return { url, image, scale, frames };
}

function unpackPages(pages: LoadedPage[], url: URL): Frame[] {
  const packed = pages.flatMap((page) => page.frames.map((frame) => ({ frame, page })));
  const areas = packed.map(({ frame, page }) => checkFrame(frame, page.image, page.url) / Math.min(1, page.scale ** 2));
  checkSheetSize(
    packed.length,
    areas.reduce((sum, area) => sum + area, 0),
    url,
  );
  const pivots = packed.map(({ frame }) => frame.pivot ?? frame.anchor);
  // Exporters write the centre, or the top left corner, for every frame unless the artist sets pivots.
  const isDefault = [0.5, 0].some((share) => pivots.every((pivot) => pivot?.x === share && pivot.y === share));
  return packed.map(({ frame, page }, index) => {
    const pixels = shrink(unpack(page.image, frame), page.scale);
    const pivot = isDefault ? undefined : pivots[index];
    const anchor = pivot && ([pivot.x * pixels.width, pivot.y * pixels.height] as Pair);
    return { name: frame.filename, pixels, anchor, milliseconds: frame.duration };
  });
}

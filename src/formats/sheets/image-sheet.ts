// Sheets that are one image: a grid of equal cells, or an animated GIF, PNG or WebP.
import { fail, stemOf } from '../files/address';
import { cutImage, readImage } from '../files/image';
import { checkSheetSize, type Frame, isCount, type SheetData, span } from './model';

export interface GridOptions {
  /** The size of a cell in pixels. With it, the URL is an image and frames are numbered row by row from 0. */
  grid?: [number, number];
  /** Pixels round the grid (0). */
  margin?: number;
  /** Pixels between cells (0). */
  spacing?: number;
}

/** Browsers show a GIF's frame of 10 ms or less for this long. */
const DEFAULT_MILLISECONDS = 100;
const TYPES: [RegExp, string][] = [
  [/^GIF8/, 'image/gif'],
  [/^.PNG/, 'image/png'],
  [/^RIFF.*WEBP/s, 'image/webp'],
];

export function readGrid(image: ImageData, options: GridOptions, url: URL): SheetData {
  const { grid: [width, height] = [0, 0], margin = 0, spacing = 0 } = options;
  if (!(isCount(width, 1) && isCount(height, 1) && isCount(margin) && isCount(spacing))) {
    fail(url, 'grid must be [width, height] in whole pixels, and so must margin and spacing.');
  }
  const fitting = (side: number, cell: number) => Math.max(0, Math.floor((side - margin + spacing) / (cell + spacing)));
  const columns = fitting(image.width, width);
  const count = columns * fitting(image.height, height);
  checkSheetSize(count, 0, url);
  const frames = span(0, count - 1).map((index) => {
    const left = margin + (index % columns) * (width + spacing);
    const top = margin + Math.floor(index / columns) * (height + spacing);
    return { name: `${index}`, pixels: cutImage(image, left, top, width, height) };
  });
  return { frames, columns, sequences: new Map() };
}

/** The media type of a file that may be an animated image. */
export async function animationType(blob: Blob): Promise<string | undefined> {
  const start = await blob.slice(0, 12).text();
  return TYPES.find(([signature]) => signature.test(start))?.[1];
}

export function refuseStill(url: URL): never {
  return fail(
    url,
    'an image needs the grid option, [width, height]. Or load its JSON.' +
      (FULL_BUILD ? '' : ' Animation needs isorelief-full.js.'),
  );
}

/** One clip, named after the file. */
export async function readAnimation(blob: Blob, type: string, url: URL): Promise<SheetData> {
  if (!globalThis.ImageDecoder) {
    if (type !== 'image/gif') refuseStill(url);
    fail(
      url,
      'this browser has no ImageDecoder to read its frames with. Older browsers lack it, as do pages without HTTPS and Firefox with privacy.resistFingerprinting. Export a sprite sheet.',
    );
  }
  const decoder = new ImageDecoder({ data: await blob.arrayBuffer(), type, colorSpaceConversion: 'none' });
  const giveUp = () => fail(url, 'it is cut short or corrupt. Export it again.');
  try {
    await Promise.all([decoder.tracks.ready, decoder.completed]).catch(giveUp);
    // Some browsers know the count of frames only once one has been decoded.
    const frames: Frame[] = [];
    const track = decoder.tracks.selectedTrack ?? giveUp();
    do {
      const { image } = await decoder.decode({ frameIndex: frames.length }).catch(giveUp);
      try {
        const { displayWidth: width, displayHeight: height } = image;
        checkSheetSize(track.frameCount, track.frameCount * width * height, url);
        const given = Math.round((image.duration ?? 0) / 1000);
        const milliseconds = given > 10 ? given : DEFAULT_MILLISECONDS;
        frames.push({ name: `${frames.length}`, pixels: readImage(image, width, height, url), milliseconds });
      } finally {
        image.close();
      }
    } while (frames.length < track.frameCount);
    if (frames.length < 2 && type !== 'image/gif') refuseStill(url);
    const sequence = { indices: span(0, frames.length - 1), loop: track.repetitionCount > 0 };
    return { frames, columns: frames.length, sequences: new Map([[stemOf(url) ?? 'animation', sequence]]) };
  } finally {
    decoder.close();
  }
}

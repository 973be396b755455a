// Sheets that are one image, cut into a grid of equal cells.
import { fail } from '../files/address';
import { cutImage } from '../files/image';
import { checkSheetSize, isCount, type SheetData, span } from './model';

export interface GridOptions {
  /** The size of a cell in pixels. With it, the URL is an image and frames are numbered row by row from 0. */
  grid?: [number, number];
  /** Pixels round the grid (0). */
  margin?: number;
  /** Pixels between cells (0). */
  spacing?: number;
}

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

/** A sprite sheet as plain data, the same whichever tool exported it. */
import type { Art, ArtOptions } from '../../core/art/art';
import type { Pair, Rectangle } from '../../core/base/projection';
import { fail } from '../files/address';
import { MAX_IMAGE_PIXELS } from '../files/image';
import type { SheetSlice } from './build-sheet';

export interface SheetData {
  frames: Frame[];
  /** The frames in a row, which is the default step from one direction of a clip to the next. */
  columns: number;
  /** The clips that the file defines. */
  sequences: Map<string, Sequence>;
  /** If layers were exported apart: each one's part of each of `frames`, with holes where it is empty. */
  layers?: Map<string, (Frame | undefined)[]>;
  /** Makes Aseprite's slices, given the art of `frames`. */
  makeSlices?(
    arts: Art[],
    makeArt: (frame: Frame, options: ArtOptions) => Art,
    options: ArtOptions,
  ): Record<string, SheetSlice>;
}

/** A frame as it was before it was trimmed and packed. */
export interface Frame {
  name: string;
  pixels: ImageData;
  /** Pixels from its top left corner. */
  anchor?: Pair;
  milliseconds?: number;
  /** Art options of its own. */
  options?: ArtOptions;
}

export interface Sequence {
  /** Indices into the sheet's frames, in playing order. */
  indices: number[];
  loop: boolean;
  /** Why the file does not tell which frames it has. It is an error, unless the user gives them. */
  problem?: string;
  /** The file does not call it a clip: only its frames' names suggest one. */
  isGuess?: boolean;
}

export interface SliceBounds extends Rectangle {
  /** Pixels from the slice's top left corner. */
  pivot?: Pair;
}

export const MAX_FRAMES = 16384;

export function isCount(value: unknown, least = 0): value is number {
  return Number.isInteger(value) && (value as number) >= least;
}

export function checkSheetSize(frames: number, pixels: number, url: URL): void {
  if (!frames || frames > MAX_FRAMES || pixels > MAX_IMAGE_PIXELS) {
    fail(url, `a sheet holds 1 to ${MAX_FRAMES} frames, with up to 8192×8192 pixels in all.`);
  }
}

/** The numbers `from` to `to`, both included. */
export function span(from: number, to: number): number[] {
  return Array.from({ length: to - from + 1 }, (_, i) => from + i);
}

/** Says so if a clip's first and last frame are not among `count` frames. */
export function rangeProblem(from: number, to: number, count: number): string | undefined {
  const fits = isCount(from) && isCount(to, from) && to < count;
  return fits ? undefined : `runs from frame ${from} to ${to}, but the frames are 0 to ${count - 1}.`;
}

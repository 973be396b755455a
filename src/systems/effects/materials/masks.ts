// The ways to say which pixels of a piece of art glow or mirror.
import { type ImageSource, type Pixels, readPixels } from '../../../core/art/pixels';
import { type Check, check, refuse, wholeBetween } from '../../../core/base/checks';
import { channelOf, isColor, isNearColor, parseColor } from '../../../core/base/color';
import type { Pair } from '../../../core/base/projection';

/** A mask image as plain data, which is how art keeps it. */
export interface Mask {
  size: Pair;
  /** Row by row: a level from 0 to 255, then how many pixels have it, and so on. */
  runs: number[];
}

/** All pixels or none, those of some CSS colours, or those that are bright in an image of the art's size. */
export type PixelChoice = boolean | string[] | ImageSource | Mask;

export const isPixelChoice: Check = (value) => {
  const isImage = typeof (value as ImageSource | null)?.width === 'number';
  const fits = typeof value === 'boolean' || Array.isArray(value) || isImage || isMask(value);
  return !fits && 'true, false, a mask image or an array of CSS colours';
};

/** Refuses a choice that does not fit an image of this size. The result is plain data that the caller cannot change. */
export function readChoice(label: string, choice: PixelChoice, size: Pair): PixelChoice {
  if (typeof choice === 'boolean') return choice;
  if (Array.isArray(choice)) {
    for (const color of choice) check(`${label}: each colour`, color, isColor);
    return [...choice];
  }
  const mask = isMask(choice) ? choice : maskOfImage(readPixels(label, choice, true));
  if (`${mask.size}` !== `${size}`) {
    refuse(`${label}: the mask must be the size of the image, ${size.join('×')}, got ${mask.size.join('×')}.`);
  }
  return mask;
}

/** A level from 0 to 255 for each of the pixels. The choice must be one that `readChoice` gave. */
export function levelsOf(choice: PixelChoice, pixels: Pixels, tolerance?: number): Uint8Array {
  const { x, y, width, height, colors } = pixels;
  const levels = new Uint8Array(colors.length);
  if (typeof choice === 'boolean') return levels.fill(choice ? 255 : 0);
  if (Array.isArray(choice)) {
    for (const wanted of choice.map(parseColor)) {
      for (let index = 0; index < colors.length; index++)
        if (isNearColor(colors[index], wanted, tolerance)) levels[index] = 255;
    }
    return levels;
  }
  const { size, runs } = choice as Mask;
  const whole = new Uint8Array(size[0] * size[1]);
  for (let run = 0, start = 0; run < runs.length; start += runs[run + 1], run += 2) {
    whole.fill(runs[run], start, start + runs[run + 1]);
  }
  for (let row = 0; row < height; row++) {
    const start = (y + row) * size[0] + x;
    levels.set(whole.subarray(start, start + width), row * width);
  }
  return levels;
}

/** A pixel's level is its brightest channel, times its alpha. */
export function maskOfImage({ width, height, colors }: Pixels): Mask {
  const runs: number[] = [];
  for (const color of colors) {
    const brightest = Math.max(channelOf(color, 0), channelOf(color, 1), channelOf(color, 2));
    const level = Math.round((brightest * channelOf(color, 3)) / 255);
    if (runs[runs.length - 2] === level) runs[runs.length - 1]++;
    else runs.push(level, 1);
  }
  return { size: [width, height], runs };
}

function isMask(value: unknown): value is Mask {
  const { size, runs } = (value ?? {}) as Mask;
  const isCount = wholeBetween(0, 2 ** 31);
  return Array.isArray(size) && Array.isArray(runs) && !runs.some((number) => isCount(number));
}

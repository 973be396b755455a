// One piece of art from several, placed by a seed.
import {
  between,
  type Checks,
  check,
  checkOptions,
  choiceOf,
  either,
  isSeed,
  isShare,
  oneOf,
  orNull,
  pairOf,
} from '../base/checks';
import { channelOf, isColor, parseColor } from '../base/color';
import { MAX_ART_SIZE } from '../base/limits';
import { lerp, noise } from '../base/math';
import type { Pair, Rectangle } from '../base/projection';
import { ART_CHECKS, type Art, type ArtOptions, isArt, SEASONS } from './art';
import type { ArtLibrary } from './library';
import { blankPixels, checkArtSize, type Pixels } from './pixels';

/** Where a part has an array, the seed chooses. */
export interface Part {
  art: Art | Art[];
  /** Pixels from the whole's anchor to the part's, or the least and the most. */
  x?: number | Pair;
  y?: number | Pair;
  mirror?: boolean | 'random';
  /** A CSS colour that multiplies its own. */
  tint?: string | null | (string | null)[];
  /** How likely it is to be there, from 0 to 1. */
  chance?: number;
}

export interface ComposeOptions extends Omit<ArtOptions, 'heights'> {
  seed?: number;
}

/** A part with every choice made. */
export interface PlacedPart extends Part {
  art: Art;
  x: number;
  y: number;
  mirror: boolean;
  tint: string | null;
}

const isOffset = between(-MAX_ART_SIZE, MAX_ART_SIZE);
const isSpread = either(isOffset, pairOf(isOffset));

const PART_CHECKS: Checks<Part> = {
  art: choiceOf(isArt),
  x: isSpread,
  y: isSpread,
  mirror: oneOf(true, false, 'random'),
  tint: choiceOf(orNull(isColor)),
  chance: isShare,
};

/** Later parts cover earlier ones. The whole changes with the season if its parts do. */
export function compose(library: ArtLibrary, parts: Part[], options: ComposeOptions = {}): Art {
  const { heights, ...artChecks } = ART_CHECKS;
  const { seed = 0, ...artOptions } = checkOptions('compose', options, { seed: isSeed, ...artChecks });
  check('compose: parts', parts, (value) => !Array.isArray(value) && 'an array of parts');
  const placed = parts.flatMap((part, index) => place(library, part, seed, index));
  for (const season of options.seasons ? [] : SEASONS) {
    const changed = placed.map((part) => ({ ...part, art: part.art.options.seasons?.[season] ?? part.art }));
    if (changed.every(({ art }, index) => art === placed[index].art)) continue;
    const { name, seasons, ...shared } = artOptions;
    artOptions.seasons = { ...seasons, [season]: assemble(library, changed, shared) };
  }
  return assemble(library, placed, artOptions);
}

/** One of the choices, by a number from 0 to 1. */
export function choose<T>(choices: T | T[], share: number): T {
  return Array.isArray(choices) ? choices[Math.floor(share * choices.length)] : choices;
}

/** A number in the range, by a number from 0 to 1. */
export function spread(range: number | Pair, share: number): number {
  return Array.isArray(range) ? lerp(range[0], range[1], share) : range;
}

/** Each choice draws its own random number, so that changing one leaves the others as they were. */
function place(library: ArtLibrary, part: Part, seed: number, index: number): PlacedPart[] {
  const label = `compose: part ${index}`;
  const { art, x = 0, y = 0, mirror = false, tint = null, chance = 1 } = checkOptions(label, part, PART_CHECKS);
  for (const choice of [art].flat()) library.checkArt(choice);
  const roll = (choice: number): number => noise(seed, 8 * index + choice);
  if (roll(0) >= chance) return [];
  return [
    {
      art: choose(art, roll(1)),
      x: Math.round(spread(x, roll(2))) | 0,
      y: Math.round(spread(y, roll(3))) | 0,
      mirror: mirror === 'random' ? roll(4) < 0.5 : mirror,
      tint: choose(tint, roll(5)),
    },
  ];
}

function assemble(library: ArtLibrary, parts: PlacedPart[], options: ArtOptions): Art {
  const boxes = parts.map(boundsOf);
  const left = Math.min(0, ...boxes.map(({ x }) => x));
  const top = Math.min(0, ...boxes.map(({ y }) => y));
  const width = Math.max(1, ...boxes.map((box) => box.x + box.width - left));
  const height = Math.max(1, ...boxes.map((box) => box.y + box.height - top));
  checkArtSize('compose', width, height);
  const whole = blankPixels(0, 0, width, height);
  for (const [index, part] of parts.entries()) paintPart(whole, part, boxes[index].x - left, boxes[index].y - top);
  const art = library.artFromPixels(whole, { anchor: [0 - left, 0 - top], ...options });
  art.parts = parts;
  library.sprites.extension?.onComposed(art, boxes);
  return art;
}

/** Its pixels, from the whole's anchor. */
function boundsOf({ art, x, y, mirror }: PlacedPart): Rectangle {
  const { pixels, anchor } = art;
  const left = pixels.x - anchor[0];
  return { ...pixels, x: x + (mirror ? -left - pixels.width : left), y: y + pixels.y - anchor[1] };
}

function paintPart(whole: Pixels, { art, mirror, tint }: PlacedPart, left: number, top: number): void {
  const { width, height, colors } = art.pixels;
  const factors = parseColor(tint);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const color = colors[y * width + x];
      const index = (top + y) * whole.width + left + (mirror ? width - 1 - x : x);
      if (color) whole.colors[index] = over(color, factors, whole.colors[index]);
    }
  }
}

/** A tinted colour over another. A canvas would round them differently in each browser, and so change the art's name. */
function over(color: number, tint: number, under: number): number {
  const tinted = (channel: number): number => (channelOf(color, channel) * channelOf(tint, channel)) / 255;
  const alpha = lerp(channelOf(under, 3), 255, tinted(3) / 255);
  let result = Math.round(alpha) << 24;
  for (let channel = 0; channel < 3; channel++) {
    result |= Math.round(lerp(channelOf(under, channel), tinted(channel), tinted(3) / alpha)) << (8 * channel);
  }
  return result;
}

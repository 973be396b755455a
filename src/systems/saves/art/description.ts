// What a save records of art, to know it again after its options, its address or a few of its pixels have changed.
import { Art } from '../../../core/art/art';
import { type Clip, leadingFrame } from '../../../core/art/clip';
import type { ArtLibrary } from '../../../core/art/library';
import { indexAt } from '../../../core/art/pixels';
import { channelOf } from '../../../core/base/color';
import type { ArtRecord } from '../format';

/** A record, with the name that it is listed under. */
export interface Description extends ArtRecord {
  name: string;
  /** What composed art is made of, as JSON. */
  parts?: string;
}

/** A thumbnail has this many cells along each side, and each is the mean of up to 16×16 samples. */
const THUMBNAIL_SIDE = 4;
const SAMPLES = 16 * THUMBNAIL_SIDE;
/** Noise that a browser adds to a canvas moves no channel of a thumbnail by more than this. */
const NOISE = 3;
/** A difference in the picture outweighs any difference in options. */
const PICTURE_WEIGHT = 1e4;

const thumbnails = new WeakMap<Art, string>();

/** Its thumbnail and options are worked out only when they are read. */
export function describe(library: ArtLibrary, art: Art | Clip): Description {
  const isArt = art instanceof Art;
  return {
    name: art.name,
    hash: library.hashOf(art),
    size: [...leadingFrame(art).size],
    file: isArt && !/^(data|blob):/.test(art.file ?? '') ? art.file?.replace(/^\w+:\/\/[^/]*|\?.*/g, '') : undefined,
    frames: isArt ? undefined : art.frames.map(({ name }) => name),
    parts: isArt ? art.parts && JSON.stringify(art.parts) : undefined,
    get thumbnail(): string | undefined {
      return isArt ? thumbnailOf(art) : undefined;
    },
    get options(): ArtRecord['options'] {
      return flatten(isArt ? art.options : { duration: art.duration, loop: art.loop, directional: art.isDirectional });
    },
  };
}

export function isUnnamed({ name, hash }: Description): boolean {
  return name === hash;
}

/** The name that it was given, without a URL's query or the hash that sets it apart from a namesake. */
export function baseName({ name, hash }: Description): string {
  const given = name.endsWith(`#${hash}`) ? name.slice(0, name.lastIndexOf('#')) : name;
  return given.replace(/^([^?]*[./][^?]*)\?[^#]*/, '$1');
}

/** Finds the art that a description may be of. */
export class ArtIndex {
  readonly #byKey = new Map<string, Description[]>();

  constructor(descriptions: Description[]) {
    for (const description of descriptions)
      this.#add(description, [...keysByName(description), ...keysByContent(description)]);
  }

  /** Those of the same name or file. For unnamed art, also those that look the same, or have its frames or parts. */
  like(wanted: Description): Description[] {
    const under = (keys: string[]): Description[] => keys.flatMap((key) => this.#byKey.get(key) ?? []);
    let keys = isUnnamed(wanted) ? keysByContent(wanted) : [];
    if (keys[0]?.startsWith('size')) {
      // Thumbnails take time, so art of one size is filed by colour only when that size is first asked for.
      for (const other of under(keys)) this.#add(other, keysByColor(other, [0]));
      this.#byKey.delete(keys[0]);
      keys = keysByColor(wanted, [-NOISE, NOISE]);
    }
    const alike = under([...new Set(keys)]).filter((other) => pictureDistance(wanted, other) < 1);
    return [...new Set([...under(keysByName(wanted)), ...alike])];
  }

  #add(description: Description, keys: string[]): void {
    for (const key of keys) {
      const list = this.#byKey.get(key) ?? [];
      if (list.push(description) === 1) this.#byKey.set(key, list);
    }
  }
}

/** Ranks the art that is like `wanted`. The least is the likeliest. */
export function distance(wanted: Description, other: Description): number {
  const [before, after] = [wanted.options, other.options ?? {}];
  let sum = wanted.name === other.name ? 0 : baseName(wanted) === baseName(other) ? 0.01 : 0.02;
  for (const key in before && { ...before, ...after }) sum += optionDistance(before?.[key], after[key]);
  return sum + PICTURE_WEIGHT * pictureDistance(wanted, other);
}

function keysByName(description: Description): string[] {
  const { file, frames } = description;
  const name = `${frames ? 'clip' : 'art'} ${baseName(description)}`;
  return file ? [name, `file ${file}`] : [name];
}

function keysByContent({ parts, frames, size }: Description): string[] {
  return frames?.map((frame) => `frame ${frame}`) ?? [parts ? `parts ${parts}` : `size ${size}`];
}

/** Its size, and one channel of each cell on its thumbnail's diagonal, with each offset, in steps wider than any noise. */
function keysByColor({ size, thumbnail = '' }: Description, offsets: number[]): string[] {
  let keys = [`${size}`];
  for (let cell = 0; cell < THUMBNAIL_SIDE; cell++) {
    const value = byteAt(thumbnail, cell * 8 * (THUMBNAIL_SIDE + 1) + 2 * (cell % 3));
    keys = keys.flatMap((key) => offsets.map((offset) => `${key} ${(value + offset) >> 3}`));
  }
  return keys;
}

/** From 0 for the same picture to under 1 for one that differs by noise, or in fewer than half of its frames. */
function pictureDistance(wanted: Description, other: Description): number {
  if (wanted.parts) return +(wanted.parts !== other.parts);
  if (wanted.frames) {
    const frames = new Set([...wanted.frames, ...(other.frames ?? [])]);
    const shared = wanted.frames.length + (other.frames?.length ?? 0) - frames.size;
    return `${wanted.frames}` === `${other.frames}` ? 0 : 0.01 + 1.9 * (1 - shared / frames.size);
  }
  const [a, b] = [wanted.thumbnail, wanted.thumbnail && other.thumbnail];
  if (!a || !b) return 0;
  let sum = 0;
  for (let index = 0; index < a.length; index += 2) {
    const gap = Math.abs(byteAt(a, index) - byteAt(b, index));
    if (!(gap <= NOISE)) return 1;
    sum += gap;
  }
  return sum / (NOISE * a.length);
}

function optionDistance(a: unknown, b: unknown): number {
  if (a === b) return 0;
  if (a === undefined || b === undefined) return 1;
  const areNumbers = typeof a === 'number' && typeof b === 'number';
  return 0.5 + (areNumbers ? (0.4 * Math.abs(a - b)) / (Math.abs(a) + Math.abs(b)) : 0.4);
}

/** Options and terrain properties as one record of numbers and text. The user's own objects are left out. */
export function flatten(options: object): ArtRecord['options'] {
  const { name, properties = {}, seasons, ...rest } = options as Record<string, object>;
  const entries = [...Object.entries(rest), ...Object.entries(properties).map(([key, value]) => [`.${key}`, value])];
  const isPlain = (value: unknown): boolean => value !== undefined && typeof value !== 'object';
  return Object.fromEntries(
    entries
      .filter(([, value]) => [value].flat().every(isPlain))
      .map(([key, value]) => [key, Number.isFinite(value) ? value + 0 : String(value)]),
  );
}

/** The mean colours of a 4×4 grid over the image, with premultiplied alpha, in hexadecimal. */
function thumbnailOf(art: Art): string {
  const known = thumbnails.get(art);
  if (known) return known;
  const { pixels, size } = art;
  const [across, down] = size.map((side) => Math.min(SAMPLES, Math.ceil(side / THUMBNAIL_SIDE) * THUMBNAIL_SIDE));
  const sums = new Float64Array(4 * THUMBNAIL_SIDE ** 2);
  const scale = (sample: number, from: number, to: number): number => Math.floor((sample * to) / from);
  for (let y = 0; y < down; y++) {
    for (let x = 0; x < across; x++) {
      const index = indexAt(pixels, scale(x, across, size[0]), scale(y, down, size[1]));
      if (index < 0) continue;
      const color = pixels.colors[index];
      const cell = 4 * (scale(y, down, THUMBNAIL_SIDE) * THUMBNAIL_SIDE + scale(x, across, THUMBNAIL_SIDE));
      const alpha = channelOf(color, 3);
      for (let channel = 0; channel < 3; channel++) sums[cell + channel] += (channelOf(color, channel) * alpha) / 255;
      sums[cell + 3] += alpha;
    }
  }
  const perCell = (across * down) / THUMBNAIL_SIDE ** 2;
  const thumbnail = Array.from(sums, (sum) => (256 + Math.round(sum / perCell)).toString(16).slice(1)).join('');
  thumbnails.set(art, thumbnail);
  return thumbnail;
}

function byteAt(hex: string, index: number): number {
  const digit = (code: number): number => (code & 15) + 9 * (code >> 6);
  return 16 * digit(hex.charCodeAt(index)) + digit(hex.charCodeAt(index + 1));
}

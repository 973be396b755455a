import { paint } from '../../core/art/scratch';
import { fail } from '../files/load';

interface PackedBox {
  x: number;
  y: number;
  w: number;
  h: number;
}

/** A frame as Aseprite and TexturePacker write it. */
export interface Frame {
  filename: string;
  /** Where it is packed. `w` and `h` are its size before any rotation. */
  frame: PackedBox;
  /** Packed a quarter turn clockwise. */
  rotated?: boolean;
  /** Where the trimmed part lies in the full frame. */
  spriteSourceSize?: PackedBox;
  sourceSize?: { w: number; h: number };
  /** In fractions of the full frame. TexturePacker's export for PixiJS calls it `anchor`. */
  pivot?: { x: number; y: number };
  anchor?: { x: number; y: number };
  /** Milliseconds. */
  duration?: number;
}

interface Tag {
  name: string;
  from: number;
  to: number;
  direction?: string;
  repeat?: string;
}

export interface AtlasJson {
  frames?: Frame[] | Record<string, Frame>;
  animations?: Record<string, string[]>;
  meta?: { image?: string; frameTags?: Tag[] };
}

/** Frame numbers in playing order. */
export interface Sequence {
  indices: number[];
  loop: boolean;
}

export interface GridOptions {
  /** The size of a cell in pixels. With it, the URL is an image and frames are numbered row by row from 0. */
  grid?: [number, number];
  /** Pixels round the grid (0). */
  margin?: number;
  /** Pixels between cells (0). */
  spacing?: number;
}

const MAX_FRAMES = 16384;
const MAX_PIXELS = 8192 * 8192;

const isCount = (value: unknown, least = 0) => Number.isInteger(value) && (value as number) >= least;

export function atlasFrames(json: AtlasJson, url: URL): Frame[] {
  const { frames, meta } = json ?? {};
  if (!frames || typeof meta?.image !== 'string') {
    fail(url, 'it lacks frames or meta.image. Export JSON (array or hash) from Aseprite or TexturePacker.');
  }
  return Object.entries(frames).map(([filename, frame]) => ({ filename, ...(frame as Partial<Frame>) }) as Frame);
}

export function gridFrames(image: ImageBitmap, options: GridOptions, url: URL): Frame[] {
  const { grid: [w, h] = [0, 0], margin = 0, spacing = 0 } = options;
  if (!(isCount(w, 1) && isCount(h, 1) && isCount(margin) && isCount(spacing))) {
    fail(url, 'grid must be [width, height] in whole pixels, and so must margin and spacing.');
  }
  const frames: Frame[] = [];
  for (let y = margin; y + h <= image.height && frames.length <= MAX_FRAMES; y += h + spacing) {
    for (let x = margin; x + w <= image.width; x += w + spacing) {
      frames.push({ filename: `${frames.length}`, frame: { x, y, w, h } });
    }
  }
  return frames;
}

export function checkFrames(frames: Frame[], image: ImageBitmap, url: URL): void {
  let pixels = 0;
  for (const { filename, frame, rotated, spriteSourceSize: trim, sourceSize, pivot, duration = 1 } of frames) {
    const { x, y, w, h } = frame ?? {};
    const full = sourceSize ?? { w, h };
    const isSound =
      (!pivot || [pivot.x, pivot.y].every(Number.isFinite)) &&
      [x, y, trim?.x ?? 0, trim?.y ?? 0].every((value) => isCount(value)) &&
      [w, h, full.w, full.h, duration].every((value) => isCount(value, 1));
    if (!isSound || x + (rotated ? h : w) > image.width || y + (rotated ? w : h) > image.height) {
      fail(url, `frame "${filename}" has a bad number, or leaves the ${image.width}×${image.height} image.`);
    }
    pixels += full.w * full.h;
  }
  if (!frames.length || frames.length > MAX_FRAMES || pixels > MAX_PIXELS) {
    fail(url, `a sheet holds 1 to ${MAX_FRAMES} frames, with up to 8192×8192 pixels in all.`);
  }
}

/** The frame as it was before packing. */
export function unpack(image: ImageBitmap, source: Frame): ImageData {
  const { x, y, w, h } = source.frame;
  const full = source.sourceSize ?? source.frame;
  const { x: left = 0, y: top = 0 } = source.spriteSourceSize ?? {};
  return paint(full.w, full.h, (context) => {
    if (source.rotated) {
      context.setTransform(0, -1, 1, 0, left, top + h);
      context.drawImage(image, x, y, h, w, 0, 0, h, w);
    } else context.drawImage(image, x, y, w, h, left, top, w, h);
  });
}

/** Aseprite's tags and TexturePacker's animations. A name used again gets a number: `fall`, `fall 2`. */
export function atlasSequences(json: AtlasJson, frames: Frame[], url: URL): Map<string, Sequence> {
  const sequences = new Map<string, Sequence>();
  for (const tag of Object.values(json.meta?.frameTags ?? [])) {
    const { name, from, to, direction, repeat } = tag ?? {};
    if (typeof name !== 'string') fail(url, `the tag from frame ${from} has no name.`);
    const indices = span(from, to, frames, name, url);
    if (/reverse/.test(`${direction}`)) indices.reverse();
    if (/pingpong/.test(`${direction}`)) indices.push(...indices.slice(1, -1).reverse());
    let unique = name;
    for (let count = 2; sequences.has(unique); count++) unique = `${name} ${count}`;
    sequences.set(unique, { indices, loop: Number(repeat) !== 1 });
  }
  const indexOf = new Map(frames.map((frame, index) => [frame.filename, index]));
  for (const [name, members] of Object.entries(json.animations ?? {})) {
    const indices = [members]
      .flat()
      .map((member) => indexOf.get(member) ?? fail(url, `clip "${name}" names the missing frame "${member}".`));
    sequences.set(name, { indices, loop: true });
  }
  return sequences;
}

/** The frame numbers `from` to `to`, both included. */
export function span(from: number, to: number, frames: Frame[], clip: string, url: URL): number[] {
  if (!(isCount(from) && isCount(to, from) && to < frames.length)) {
    fail(url, `clip "${clip}" runs from frame ${from} to ${to}, but the frames are 0 to ${frames.length - 1}.`);
  }
  return Array.from({ length: to - from + 1 }, (_, i) => from + i);
}

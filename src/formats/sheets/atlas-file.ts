// Reads the file that describes an atlas, in any of its dialects, into the shape of TexturePacker's JSON.
import { fail } from '../files/address';
import type { TextFile } from '../files/load';
import { isXml, parseJson, parseXml } from '../files/text';

export interface Box {
  x: number;
  y: number;
  w: number;
  h: number;
}

export interface PackedFrame {
  filename: string;
  /** Where it is packed. `w` and `h` are its size before any rotation. */
  frame: Box;
  /** Packed a quarter turn clockwise. */
  rotated?: boolean;
  /** Where the trimmed part lies in the full frame. */
  spriteSourceSize?: Partial<Box>;
  sourceSize?: { w: number; h: number };
  /** In fractions of the full frame. TexturePacker's export for PixiJS calls it `anchor`. */
  pivot?: { x: number; y: number };
  anchor?: { x: number; y: number };
  /** Milliseconds. */
  duration?: number;
}

/** One image, and the frames in it. */
export interface Page {
  image?: string;
  /** The image's pixels for each of the world's. */
  scale?: number | string;
  frames: PackedFrame[];
}

/** Lists are as the file has them, and may hold anything. */
export interface Meta extends Omit<Page, 'frames'> {
  app?: string;
  version?: string;
  frameTags?: unknown;
  layers?: unknown;
  slices?: unknown;
  /** The other files of a multipack, for PixiJS. */
  related_multi_packs?: unknown;
}

export interface AtlasFile {
  url: URL;
  pages: Page[];
  animations: Record<string, unknown>;
  meta: Meta;
}

interface AtlasJson {
  frames?: unknown;
  /** The pages of a multipack, for Phaser. */
  textures?: unknown;
  animations?: Record<string, unknown>;
  meta?: Meta;
}

export function parseAtlasFile({ text, url }: TextFile): AtlasFile {
  if (!FULL_BUILD && /^\s*<|"textures"\s*:\s*\[/.test(text)) refuseForm(url);
  if (FULL_BUILD && isXml(text)) return { url, pages: [xmlPage(parseXml(text, url), url)], animations: {}, meta: {} };
  const { frames, textures, animations, meta }: AtlasJson = parseJson(text, url) ?? {};
  const pages = frames ? [{ ...meta, frames: framesInOrder(text) }] : recordsOf<Page>(textures);
  if (!pages.length) fail(url, 'it lacks frames. Export JSON (array or hash) from Aseprite or TexturePacker.');
  return {
    url,
    pages: pages.map(({ image, scale, frames }) => ({ image, scale, frames: namedFrames(frames) })),
    animations: animations ?? {},
    meta: meta ?? {},
  };
}

export function refuseForm(url: URL): never {
  return fail(url, 'XML atlases, multipacks and split layers need isorelief-full.js.');
}

/** The members of a list from a file, each as an object whose fields are still to be checked. */
export function recordsOf<T>(list: unknown): T[] {
  return Object.values(list ?? []).map((member) => ({ ...member }));
}

function namedFrames(frames: unknown): PackedFrame[] {
  return Object.entries(frames ?? []).map(([key, frame]) => ({ ...frame, filename: `${frame?.filename ?? key}` }));
}

/**
 * The frames of valid JSON, in the order written. `JSON.parse` moves keys such as "10" before "00", and keeps only one
 * of equal keys, so a hash's keys are first made distinct, and put back as each frame's `filename`.
 */
function framesInOrder(text: string): unknown {
  const keys: string[] = [];
  let depth = 0;
  let isInFrames = false;
  const rewritten = text.replace(/("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|[{}[\]]/g, (token, quoted, colon) => {
    if (!quoted) depth += token === '{' || token === '[' ? 1 : -1;
    else if (colon && depth === 1) isInFrames = quoted === '"frames"';
    else if (colon && depth === 2 && isInFrames) return `"${keys.push(JSON.parse(quoted)) - 1}":`;
    return token;
  });
  const { frames } = JSON.parse(rewritten);
  return Object.entries(frames).map(([index, frame]) => ({ filename: keys[+index] ?? index, ...(frame as object) }));
}

/** Starling's and Sparrow's XML, which Kenney's packs use, or TexturePacker's generic XML. */
function xmlPage(root: Element, url: URL): Page {
  if (root.tagName !== 'TextureAtlas') fail(url, `expected a TextureAtlas, found a ${root.tagName}. Check the path.`);
  const frames = Array.from(root.querySelectorAll('SubTexture, sprite'), (element): PackedFrame => {
    const attribute = (...keys: string[]) => keys.map((key) => element.getAttribute(key)).find(Boolean) ?? undefined;
    const number = (fallback: number, ...keys: string[]) => Number(attribute(...keys) ?? fallback);
    const rotated = /^(true|y)$/.test(`${attribute('rotated', 'r')}`);
    // Both give the size that a turned frame has in the image.
    const size = [number(0, 'width', 'w'), number(0, 'height', 'h')];
    const [w, h] = rotated ? size.reverse() : size;
    const full = { w: number(w, 'frameWidth', 'oW'), h: number(h, 'frameHeight', 'oH') };
    const pivot = { x: number(number(0, 'pivotX') / full.w, 'pX'), y: number(number(0, 'pivotY') / full.h, 'pY') };
    return {
      filename: attribute('name', 'n') ?? '',
      frame: { x: number(0, 'x'), y: number(0, 'y'), w, h },
      rotated,
      spriteSourceSize: { x: number(-number(0, 'frameX'), 'oX'), y: number(-number(0, 'frameY'), 'oY') },
      sourceSize: full,
      pivot: attribute('pivotX', 'pivotY', 'pX') ? pivot : undefined,
    };
  });
  return { image: root.getAttribute('imagePath') ?? undefined, scale: root.getAttribute('scale') ?? 1, frames };
}

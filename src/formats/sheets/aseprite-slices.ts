import type { Art } from '../../core/art/art';
import { fail } from '../files/address';
import { type Box, type Meta, recordsOf } from './atlas-file';
import { checkSheetSize, type Frame, isCount, type SheetData, type SliceBounds } from './model';
import { unpack } from './unpack';

interface SliceData {
  name: string;
  data?: string;
  /** Where it is on each of the sheet's frames. */
  bounds: (SliceBounds | undefined)[];
}

/** A slice's place from this frame of the source file on, until its next key. */
interface Key {
  frame: number;
  bounds: Box;
  pivot?: { x: number; y: number };
}

/** Reads the slices. If just one has a pivot, that is also set as the anchor of the frames that it is on. */
export function readSlices(
  meta: Meta,
  frames: Frame[],
  sourceFrames: { source: number }[],
  url: URL,
): SheetData['makeSlices'] {
  const listed = recordsOf<{ name: unknown; data?: string; keys: unknown }>(meta.slices);
  let pixels = 0;
  const slices = listed.map(({ name, data, keys }): SliceData => {
    const places = recordsOf<Key>(keys).map((key) => {
      const bounds = boundsOf(key, () => fail(url, `slice "${name}" has a bad number.`));
      return { frame: key.frame, bounds };
    });
    pixels += places.reduce((most, { bounds }) => Math.max(most, (bounds?.width ?? 0) * (bounds?.height ?? 0)), 0);
    checkSheetSize(frames.length + listed.length, pixels, url);
    places.sort((a, b) => b.frame - a.frame);
    const bounds = sourceFrames.map(({ source }) => places.find(({ frame }) => frame <= source)?.bounds);
    return { name: `${name}`, data, bounds };
  });
  const pivoted = slices.filter(({ bounds }) => bounds.some((place) => place?.pivot));
  for (const [index, place] of pivoted.length === 1 ? pivoted[0].bounds.entries() : []) {
    if (place?.pivot) frames[index].anchor ??= [place.x + place.pivot[0], place.y + place.pivot[1]];
  }
  return (arts, makeArt, { anchor, ...options }) =>
    Object.fromEntries(
      slices.map((slice) => {
        const picture = cutSlice(slice, frames);
        const boundsAt = (frame: Art) => structuredClone(slice.bounds[arts.indexOf(frame)]);
        return [slice.name, { art: picture && makeArt(picture, options), data: slice.data, boundsAt }];
      }),
    );
}

function cutSlice({ name, bounds }: SliceData, frames: Frame[]): Frame | undefined {
  const index = bounds.findIndex(Boolean);
  const place = bounds[index];
  if (!place) return undefined;
  const { x, y, width, height, pivot } = place;
  const frame = { x: 0, y: 0, w: frames[index].pixels.width, h: frames[index].pixels.height };
  const placing = { filename: name, frame, spriteSourceSize: { x: -x, y: -y }, sourceSize: { w: width, h: height } };
  return { name: `${name}#slice`, pixels: unpack(frames[index].pixels, placing), anchor: pivot };
}

/** A key with no area hides the slice. */
function boundsOf({ frame, bounds, pivot }: Key, refuse: () => never): SliceBounds | undefined {
  const { x, y, w, h } = bounds ?? {};
  const isSound =
    [frame, w, h].every((n) => isCount(n)) && [x, y, pivot?.x ?? 0, pivot?.y ?? 0].every(Number.isInteger);
  if (!isSound) refuse();
  return w && h ? { x, y, width: w, height: h, ...(pivot && { pivot: [pivot.x ?? 0, pivot.y ?? 0] }) } : undefined;
}

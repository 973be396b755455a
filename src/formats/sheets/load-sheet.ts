import { ART_CHECKS, type Art, type ArtOptions } from '../../core/art/art';
import type { Clip, ClipOptions, Compass, Frames } from '../../core/art/clip';
import type { ArtLibrary } from '../../core/art/library';
import { checkOptions } from '../../core/base/checks';
import { fail, type LoadOptions, load, nameOf, parseJson, resolvePath } from '../files/load';
import {
  type AtlasJson,
  atlasFrames,
  atlasSequences,
  checkFrames,
  type Frame,
  type GridOptions,
  gridFrames,
  type Sequence,
  span,
  unpack,
} from './atlas';

export interface SheetClipOptions extends Omit<ClipOptions, 'name' | 'still'> {
  /** Its first and last frame, counted from 0. Leave them out to change a clip that the file defines. */
  from?: number;
  to?: number;
  /** The way that each row of a grid faces, from the row of `from` down. */
  directions?: Compass[];
  /** Frames from one direction to the next; by default a row of the grid. */
  stride?: number;
  /** The name of the clip to show while the entity is not moving. */
  still?: string;
}

export interface SheetOptions extends Omit<ArtOptions, 'heights'>, GridOptions, LoadOptions {
  clips?: Record<string, SheetClipOptions>;
}

export interface Sheet {
  /** By name, or in a grid by number. */
  frames: Record<string, Art>;
  clips: Record<string, Clip>;
}

/** A clip's frame numbers for each direction. One with no directions has only south. */
interface Tracks {
  indices: Partial<Record<Compass, number[]>>;
  loop: boolean;
}

const IMAGE_NAME = /^image\/|\.(png|jpe?g|webp|gif|bmp)$/i;
const DIRECTION_ENDING = /^(.+?)[ _-]((?:n|s|north|south|up|down)?[ _-]?(?:e|w|east|west|left|right)?)$/i;

export function loadSheet(library: ArtLibrary, url: string | URL, options: SheetOptions = {}): Promise<Sheet> {
  const { signal, onProgress, files, grid, margin, spacing, clips = {}, name = nameOf(url), ...artOptions } = options;
  return load(url, options, async (loader, address) => {
    checkOptions(name ?? 'loadSheet', artOptions, ART_CHECKS);
    if (!grid && IMAGE_NAME.test(address.pathname))
      fail(address, 'an image needs the grid option, [width, height]. Or load its JSON.');
    const json = grid ? {} : (parseJson(await loader.text(address), address) as AtlasJson);
    const listed = grid ? undefined : atlasFrames(json, address);
    const image = await loader.image(grid ? address : resolvePath(json.meta?.image as string, address));
    const frames = listed ?? gridFrames(image, options, address);
    checkFrames(frames, image, address);
    const tracks = findTracks(atlasSequences(json, frames, address), clips, frames, address);
    const arts: Art[] = [];
    try {
      for (const frame of frames) {
        const pixels = unpack(image, frame);
        const pivot = frame.pivot ?? frame.anchor;
        const anchor = pivot && ([pivot.x * pixels.width, pivot.y * pixels.height] as [number, number]);
        arts.push(library.art(pixels, { anchor, ...artOptions, name: name && `${name}#${frame.filename}` }));
      }
      // Across clips too, or a walker would hop as he starts to run.
      library.shareAnchor(
        [...new Set([...tracks.values()].flatMap(({ indices }) => Object.values(indices).flat()))].map((i) => arts[i]),
      );
      const artOf = (clip: string): Frames => {
        const { indices } = tracks.get(clip) ?? fail(address, `it has no clip "${clip}".`);
        return Object.fromEntries(Object.entries(indices).map(([way, list]) => [way, list.map((i) => arts[i])]));
      };
      const made = [...tracks].map(([clip, { indices, loop }]) => {
        const { from, to, directions, stride, still, ...own } = clips[clip] ?? {};
        const timing = own.fps ? {} : timingOf(Object.values(indices), frames);
        const label = name && `${name}#${clip}#clip`;
        return [
          clip,
          library.clip(artOf(clip), { name: label, loop, ...timing, still: still ? artOf(still) : undefined, ...own }),
        ];
      });
      return {
        frames: Object.fromEntries(frames.map(({ filename }, i) => [filename, arts[i]])),
        clips: Object.fromEntries(made),
      };
    } catch (error) {
      for (const art of arts) art.remove();
      return fail(address, (error as Error).message);
    } finally {
      image.close();
    }
  });
}

/** The file's clips; one more for each family such as `walk_ne` and `walk_left`; and the user's. */
function findTracks(
  sequences: Map<string, Sequence>,
  own: Record<string, SheetClipOptions>,
  frames: Frame[],
  url: URL,
): Map<string, Tracks> {
  const tracks = new Map<string, Tracks>();
  for (const [name, { indices, loop }] of sequences) {
    tracks.set(name, { indices: { s: indices }, loop });
    const [, family, ending] = DIRECTION_ENDING.exec(name) ?? [];
    if (!ending || sequences.has(family)) continue;
    const letters = ending
      .toLowerCase()
      .replace(/north|south|east|west|up|down|left|right|[ _-]/g, (word) => WORDS[word[0]] ?? '');
    tracks.set(family, { indices: { ...tracks.get(family)?.indices, [letters]: indices }, loop });
  }
  const columns = frames.filter(({ frame }) => frame.y === frames[0].frame.y).length;
  for (const [name, { from, to = from, directions = ['s'], stride = columns }] of Object.entries(own)) {
    if (from === undefined && tracks.has(name)) continue;
    const rows = directions.map((way, row) => [
      way,
      span(Number(from) + row * stride, Number(to) + row * stride, frames, name, url),
    ]);
    tracks.set(name, { indices: Object.fromEntries(rows), loop: true });
  }
  return tracks;
}

/** By the first letter of north, up, left and so on. */
const WORDS: Record<string, string> = { n: 'n', u: 'n', s: 's', d: 's', e: 'e', r: 'e', w: 'w', l: 'w' };

/** Directions of unequal length cannot share a list of durations, so they play at the first frame's rate. */
function timingOf(lists: number[][], frames: Frame[]): ClipOptions {
  const durations = lists[0].map((i) => (frames[i].duration ?? 100) / 1000);
  return lists.every(({ length }) => length === durations.length) ? { durations } : { fps: 1 / durations[0] };
}

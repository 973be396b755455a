// Decides which clips a sheet has, and which frames each shows in each direction.
import type { ClipOptions, Compass } from '../../core/art/clip';
import { fail } from '../files/address';
import { type Frame, rangeProblem, type SheetData, span } from './model';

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

/** A clip's frame numbers for each direction. One with no directions has only south. */
export interface Tracks {
  indices: Partial<Record<Compass, number[]>>;
  loop: boolean;
  /** Only its frames' names suggest it, and the user has not named it. */
  isGuess?: boolean;
}

const DIRECTION_ENDING = /^(.+?)[ _/-]((?:n|s|north|south|up|down)?[ _-]?(?:e|w|east|west|left|right)?)$/i;
/** By the first letter of north, up, left and so on. */
const WORDS: Record<string, string> = { n: 'n', u: 'n', s: 's', d: 's', e: 'e', r: 'e', w: 'w', l: 'w' };

/** The file's clips; one more for each family such as `walk_ne` and `walk_left`; and the user's. */
export function findTracks(sheet: SheetData, own: Record<string, SheetClipOptions>, url: URL): Map<string, Tracks> {
  const tracks = new Map<string, Tracks>();
  for (const [name, { indices, loop, problem, isGuess }] of sheet.sequences) {
    if (problem && own[name]?.from === undefined) fail(url, `clip "${name}" ${problem}`);
    if (problem) continue;
    tracks.set(name, { indices: { s: indices }, loop, isGuess });
    const [, family, ending] = DIRECTION_ENDING.exec(name) ?? [];
    if (!ending || sheet.sequences.has(family)) continue;
    const letters = ending
      .toLowerCase()
      .replace(/north|south|east|west|up|down|left|right|[ _-]/g, (word) => WORDS[word[0]] ?? '');
    if (letters) tracks.set(family, { indices: { ...tracks.get(family)?.indices, [letters]: indices }, loop, isGuess });
  }
  for (const [name, { from, to = from, directions = ['s'], stride = sheet.columns }] of Object.entries(own)) {
    const known = tracks.get(name);
    if (from === undefined && known) {
      known.isGuess = false;
      continue;
    }
    const rows = directions.map((way, row) => {
      const [first, last] = [Number(from) + row * stride, Number(to) + row * stride];
      const problem = rangeProblem(first, last, sheet.frames.length);
      return [way, problem ? fail(url, `clip "${name}" ${problem}`) : span(first, last)];
    });
    tracks.set(name, { indices: Object.fromEntries(rows), loop: true });
  }
  return tracks;
}

/** The distinct frames of these clips. */
export function indicesIn(tracks: Tracks[]): number[] {
  return [...new Set(tracks.flatMap(({ indices }) => Object.values(indices).flat()))];
}

/** Directions of unequal length cannot share a list of durations, so they play at the first frame's rate. */
export function timingOf({ indices }: Tracks, frames: Frame[]): ClipOptions {
  const lists = Object.values(indices);
  const durations = lists[0].map((i) => (frames[i].milliseconds ?? 100) / 1000);
  return lists.every(({ length }) => length === durations.length) ? { durations } : { fps: 1 / durations[0] };
}

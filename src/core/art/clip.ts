import { between, type Check, type Checks, isBoolean, isString, listOf, refuse } from '../base/checks';
import { wrap } from '../base/math';
import { Art, isArt, type ShadowKind } from './art';

export type Compass = 'e' | 'se' | 's' | 'sw' | 'w' | 'nw' | 'n' | 'ne';
/** Frames in order, or such a list for each of some directions on screen. */
export type Frames = Art[] | Partial<Record<Compass, Art[]>>;

export interface ClipOptions {
  /** Its name in saves and in the panel. */
  name?: string;
  /** Frames a second (10). */
  fps?: number;
  /** Seconds for each frame, in place of `fps`. */
  durations?: number[];
  /** Whether it starts again (true), or stays on its last frame and fires `finish`. */
  loop?: boolean;
  /** Frames to show while the entity is not moving. */
  still?: Frames;
}

const COMPASS: Compass[] = ['e', 'se', 's', 'sw', 'w', 'nw', 'n', 'ne'];
/** Degrees past the boundary between two directions for which the one that is showing is kept, tried in turn. */
const HYSTERESIS = [1e-7, 1, 2, 4, 7];

const isFrameList = (list: unknown): boolean => !listOf(isArt, 1)(list);
export const isFrames: Check = (value) => {
  const lists = Object.entries(value ?? {});
  const byDirection =
    lists.length > 0 && lists.every(([key, list]) => COMPASS.includes(key as Compass) && isFrameList(list));
  return !isFrameList(value) && !byDirection && `an array of art, or one for each of some of ${COMPASS.join(', ')}`;
};

export const CLIP_CHECKS = {
  name: isString,
  fps: between(0.001, 1000),
  durations: (value) => (listOf(between(0, 1e6))(value) || !(value as number[]).some(Boolean)) && 'an array of seconds',
  loop: isBoolean,
  still: isFrames,
} as Checks<ClipOptions>;

/** An animation. It is accepted wherever art is. */
export class Clip {
  readonly loop: boolean;
  /** Seconds, once through. */
  readonly duration: number;
  /** Every frame, of every direction. */
  readonly frames: readonly Art[];
  /** Whether it faces several ways, or has other frames for standing still. */
  readonly isDirectional: boolean;
  /** @internal Its index in the tile palette, if it is in use as a tile. */
  paletteIndex = 0;
  readonly #moving: Track[];
  readonly #still: Track[];
  readonly #fps: number;
  readonly #durations?: number[];

  /** @internal */
  constructor(
    readonly name: string,
    frames: Frames,
    { fps = 10, durations, loop = true, still }: ClipOptions,
  ) {
    this.#moving = tracksOf(frames);
    this.#still = still ? tracksOf(still) : this.#moving;
    const count = this.#moving[0].frames.length;
    if (durations && this.#moving.some((track) => track.frames.length !== durations.length)) {
      refuse(`${name}: give one duration for each frame, got ${durations.length} for ${count}.`);
    }
    this.#fps = fps;
    this.#durations = durations && [...durations];
    this.loop = loop;
    this.isDirectional = this.#moving.length > 1 || !!still;
    this.duration = durations?.reduce((sum, seconds) => sum + seconds) ?? count / fps;
    this.frames = [...new Set([...this.#moving, ...this.#still].flatMap((track) => track.frames))];
  }

  /** The frame after so many seconds, for an entity that faces this way (degrees clockwise on screen from east). */
  frameAt(seconds: number, facing = 90, moving = true): Art {
    const frames = this.framesFacing(facing, moving);
    const passed = this.framesPassed(seconds, moving);
    return frames[this.loop ? passed % frames.length : Math.min(passed, frames.length - 1)];
  }

  /** @internal */
  framesFacing(facing: number, moving: boolean): Art[] {
    return nearestTrack(moving ? this.#moving : this.#still, facing).frames;
  }

  /** @internal How many frames have ended after so many seconds, as if it looped. */
  framesPassed(seconds: number, moving: boolean): number {
    const durations = this.#durations;
    // The epsilon keeps rounding errors in summed steps from stopping just short of a frame's boundary.
    const time = seconds + 1e-9;
    if (!durations || !(moving || this.#still === this.#moving)) return Math.floor(time * this.#fps);
    let left = time % this.duration;
    const passed = Math.round((time - left) / this.duration) * durations.length;
    let index = 0;
    while (index < durations.length - 1 && left >= durations[index]) left -= durations[index++];
    return passed + index;
  }

  /** @internal The facing `to`, held back by a few degrees if that keeps the direction shown for `from`. */
  steadyFacing(from: number, to: number): number {
    const tracks = this.#moving;
    if (from === to || tracks.length < 2) return to;
    const shown = nearestTrack(tracks, from);
    if (nearestTrack(tracks, to) === shown) return to;
    const sign = wrap(shown.facing - to, 360) < 180 ? 1 : -1;
    return (
      HYSTERESIS.map((turn) => wrap(to + sign * turn, 360)).find((each) => nearestTrack(tracks, each) === shown) ?? to
    );
  }
}

/** Every frame of a clip, or the art alone. */
export function framesOf(art: Art | Clip): readonly Art[] {
  return art instanceof Clip ? art.frames : [art];
}

/** All that may be drawn for it: its frames, their seasons and their painted shadows, or `shadow` in place of those. */
export function piecesOf(art: Art | Clip, shadow?: ShadowKind | null): Art[] {
  const withSeasons = (piece: Art): Art[] => [piece, ...Object.values(piece.options.seasons ?? {})];
  const frames = framesOf(art).flatMap(withSeasons);
  const shadows = frames.map((frame) => shadow ?? frame.options.shadow).filter((kind) => kind instanceof Art);
  return [...frames, ...shadows.flatMap(withSeasons)];
}

/** A clip's first frame, whose options apply to the whole clip; or the art itself. */
export function leadingFrame(art: Art | Clip): Art {
  return art instanceof Clip ? art.frames[0] : art;
}

interface Track {
  facing: number;
  frames: Art[];
}

function tracksOf(frames: Frames): Track[] {
  const lists = Array.isArray(frames) ? [['s', frames] as const] : Object.entries(frames);
  return lists.map(([direction, list]) => ({ facing: COMPASS.indexOf(direction as Compass) * 45, frames: [...list] }));
}

function nearestTrack(tracks: Track[], facing: number): Track {
  let nearest = tracks[0];
  for (const track of tracks)
    if (turnBetween(track.facing, facing) < turnBetween(nearest.facing, facing)) nearest = track;
  return nearest;
}

function turnBetween(a: number, b: number): number {
  return Math.abs(wrap(a - b + 180, 360) - 180);
}

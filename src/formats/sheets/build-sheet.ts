// Makes a sheet's art and clips.
import type { Art, ArtOptions } from '../../core/art/art';
import type { Clip, Frames } from '../../core/art/clip';
import type { ArtLibrary } from '../../core/art/library';
import { refuse } from '../../core/base/checks';
import type { Frame, SheetData, SliceBounds } from './model';
import { indicesIn, type SheetClipOptions, type Tracks, timingOf } from './tracks';

export interface SheetLayer {
  /** By name, or in a grid by number. */
  frames: Record<string, Art>;
  clips: Record<string, Clip>;
}

export interface Sheet extends SheetLayer {
  /** Aseprite's layers, if they were exported apart. The sheet's own clips show them all together. */
  layers: Record<string, SheetLayer>;
  slices: Record<string, SheetSlice>;
}

/** A named rectangle from Aseprite. */
export interface SheetSlice {
  /** Its part of the first frame that it is on. */
  art?: Art;
  /** Its user data. */
  data?: string;
  /** Where it is on one of the sheet's frames, in pixels from that frame's top left corner. */
  boundsAt(frame: Art): SliceBounds | undefined;
}

interface Context {
  library: ArtLibrary;
  data: SheetData;
  tracks: Map<string, Tracks>;
  /** What the names of its art start with. */
  name?: string;
  clipOptions: Record<string, SheetClipOptions>;
  artOptions: ArtOptions;
}

/** Leaves no art behind if it throws. */
export function buildSheet(context: Context): Sheet {
  const { library, data, tracks, name, artOptions } = context;
  const made: Art[] = [];
  const makeArt = (frame: Frame, options = artOptions): Art => {
    made.push(
      library.art(frame.pixels, {
        anchor: frame.anchor,
        ...options,
        ...(FULL_BUILD && frame.options),
        name: name && `${name}#${frame.name}`,
      }),
    );
    return made[made.length - 1];
  };
  try {
    const arts = data.frames.map((frame) => makeArt(frame));
    // Across clips too, or a walker would hop as he starts to run.
    library.shareAnchor(indicesIn([...tracks.values()].filter(({ isGuess }) => !isGuess)).map((i) => arts[i]));
    const frames = Object.fromEntries(data.frames.map((frame, i) => [frame.name, arts[i]]));
    const layers = !FULL_BUILD
      ? []
      : Array.from(data.layers ?? [], ([layer, parts]): [string, SheetLayer] => {
          // A part has its whole frame's anchor, so that layers line up. An empty one keeps the layers' clips in step.
          const own = data.frames.map(({ name, pixels: { width, height } }, i) => {
            const part = parts[i] ?? { name: `${name}#${layer}`, pixels: new ImageData(width, height) };
            return makeArt({ ...part, anchor: arts[i].anchor });
          });
          const named = Object.fromEntries(parts.flatMap((part, i) => (part ? [[part.name, own[i]]] : [])));
          return [layer, { frames: named, clips: makeClips(context, own, `#${layer}`) }];
        });
    return {
      frames: Object.assign(frames, ...layers.map(([, layer]) => layer.frames)),
      clips: makeClips(context, arts, ''),
      layers: Object.fromEntries(layers),
      slices: (FULL_BUILD && data.makeSlices?.(arts, makeArt, artOptions)) || {},
    };
  } catch (error) {
    for (const art of made) art.remove();
    throw error;
  }
}

/**
 * A clip that only its frames' names suggest is made when it is first read, or when a save names it. A clip's frames
 * share an anchor, which `rock1` and `rock2` should not do unless they are played.
 */
function makeClips(context: Context, arts: Art[], suffix: string): Record<string, Clip> {
  const { library, data, tracks, name, clipOptions } = context;
  const framesOf = (clip: string): Frames => {
    const { indices } = tracks.get(clip) ?? refuse(`it has no clip "${clip}".`);
    return Object.fromEntries(Object.entries(indices).map(([way, list]) => [way, list.map((i) => arts[i])]));
  };
  const clips: Record<string, Clip> = {};
  const guessed = new Map<string | undefined, () => Clip>();
  for (const [key, track] of tracks) {
    const { from, to, directions, stride, still, ...own } = clipOptions[key] ?? {};
    const timing = own.fps ? {} : timingOf(track, data.frames);
    const options = { name: name && `${name}#${key}${suffix}#clip`, loop: track.loop, ...timing };
    const make = () => library.clip(framesOf(key), { ...options, still: still ? framesOf(still) : undefined, ...own });
    let clip = FULL_BUILD && track.isGuess ? undefined : make();
    const get = () => {
      if (clip || !FULL_BUILD) return clip as Clip;
      const size = `${arts[indicesIn([track])[0]].size}`;
      const numbered = indicesIn([...tracks.values()]).map((i) => arts[i]);
      library.shareAnchor(numbered.filter((art) => `${art.size}` === size));
      clip = make();
      return clip;
    };
    Object.defineProperty(clips, key, {
      enumerable: true,
      configurable: true,
      ...(clip ? { value: clip, writable: true } : { get }),
    });
    if (!clip) guessed.set(options.name, get);
  }
  if (guessed.size && name) library.providers.push((wanted) => guessed.get(wanted)?.());
  return clips;
}

import { MAX_Z } from '../../../assembly/layout';
import { between, check, checkOptions, oneOf, refuse } from '../base/checks';
import { mix } from '../base/math';
import { ART_CHECKS, Art, type ArtOptions, type ArtOwner, isArt, SEASONS, type Season, vetArt } from './art';
import { CLIP_CHECKS, Clip, type ClipOptions, type Frames, isFrames } from './clip';
import type { Pair } from './geometry';
import { type ImageSource, type Pixels, readPixels, trimPixels } from './pixels';
import { bytesOf } from './sprite';
import type { SpriteCache } from './sprite-cache';

/** What the library must ask of whatever shows art. */
export interface ArtUser {
  uses(art: Art | Clip): boolean;
  refresh(): void;
}

/** Makes the art or clip of a name, if it knows the name. */
export type ArtProvider = (name: string) => Art | Clip | undefined;

/** A world's art and clips, by name. */
export class ArtLibrary implements ArtOwner {
  readonly users: ArtUser[] = [];
  readonly providers: ArtProvider[] = [];
  /** Art that makes sense only beside or within other art, which the panel does not offer. */
  readonly fragments = new WeakSet<Art | Clip>();
  readonly #byName = new Map<string, Art | Clip>();
  /** What each is made of, to tell a second copy from a different thing of the same name. */
  readonly #fingerprints = new Map<Art | Clip, string>();
  #season: Season = 'summer';

  constructor(readonly sprites: SpriteCache) {}

  get season(): Season {
    return this.#season;
  }

  set season(season: Season) {
    check('season', season, oneOf(...SEASONS));
    if (season === this.#season) return;
    this.#season = season;
    this.refresh();
  }

  all(): (Art | Clip)[] {
    return [...this.#byName.values()];
  }

  find(name: string): Art | Clip | undefined {
    return this.#byName.get(name) ?? this.provide(name);
  }

  provide(name: string): Art | Clip | undefined {
    const art = this.providers.reduce<Art | Clip | undefined>((found, provider) => found ?? provider(name), undefined);
    if (art) this.checkArt(art);
    return art;
  }

  art(image: ImageSource, options: ArtOptions = {}): Art {
    const label = typeof options?.name === 'string' ? options.name : 'art';
    const { heights, ...checked } = checkOptions(label, options, ART_CHECKS);
    const pixels = readPixels(label, image);
    if (heights) pixels.heights = readHeights(label, heights, pixels);
    return this.artFromPixels(pixels, checked);
  }

  /** `options` must have been checked. */
  artFromPixels(whole: Pixels, options: ArtOptions): Art {
    const label = options.name ?? 'art';
    const pixels = trimPixels(whole);
    vetArt(label, options, pixels, this);
    this.sprites.heap.checkRoom(bytesOf(pixels));
    const described = describeOptions([pixels.x, pixels.y, pixels.width, options]);
    const print = fingerprint(described, pixels.colors, pixels.heights ?? []);
    return this.#register(
      options.name,
      print,
      (name) => new Art(this, name, pixels, [whole.width, whole.height], options),
    );
  }

  clip(frames: Frames, options: ClipOptions = {}): Clip {
    check('clip: frames', frames, isFrames);
    const checked = checkOptions('clip', options, CLIP_CHECKS);
    const clip = this.#register(checked.name, fingerprint(describeOptions({ frames, ...checked })), (name) => {
      const made = new Clip(name, frames, checked);
      for (const frame of made.frames) this.checkArt(frame);
      return made;
    });
    shareAnchor(clip.frames);
    return clip;
  }

  checkArt(art: unknown): void {
    if (this.#fingerprints.has(art as Art)) return;
    if (art instanceof Art || art instanceof Clip) refuse(`${art.name} has been removed, or belongs to another world.`);
    check('art', art, isArt);
  }

  refresh(): void {
    for (const user of this.users) user.refresh();
  }

  forget(art: Art): void {
    if (!this.#fingerprints.has(art)) return;
    const dependants = [...this.#fingerprints.keys()].filter(
      (other) => other === art || (other instanceof Clip && other.frames.includes(art)),
    );
    if (dependants.some((gone) => this.users.some((user) => user.uses(gone)))) {
      refuse(`${art.name} is still in use. Remove its entities and tiles first.`);
    }
    for (const gone of dependants) {
      this.#fingerprints.delete(gone);
      if (this.#byName.get(gone.name) === gone) this.#byName.delete(gone.name);
    }
    this.sprites.purge(art.sprites);
  }

  clear(): void {
    this.#byName.clear();
    this.#fingerprints.clear();
  }

  /** A name that something different already has gets the fingerprint added, so that a save never confuses the two. */
  #register<T extends Art | Clip>(wanted: string | undefined, print: string, make: (name: string) => T): T {
    const holder = wanted !== undefined && this.#byName.get(wanted);
    const name = holder && this.#fingerprints.get(holder) !== print ? `${wanted}#${print}` : (wanted ?? print);
    const made = make(name);
    this.#byName.set(name, made);
    this.#fingerprints.set(made, print);
    return made;
  }
}

function readHeights(label: string, heights: ArrayLike<number> | ImageSource, { width, height }: Pixels): Float32Array {
  const image = 'length' in heights ? undefined : readPixels(`${label}: heights`, heights);
  const values = image ? image.colors.map((color) => color & 255) : (heights as ArrayLike<number>);
  if (values.length !== width * height || (image && image.width !== width)) {
    const size = image ? `${image.width}×${image.height}` : `${values.length} values`;
    refuse(`${label}: heights must have one value for each of the image's ${width}×${height} pixels, got ${size}.`);
  }
  const rule = between(0, MAX_Z);
  return Float32Array.from(values, (value) => {
    if (rule(value)) check(`${label}: each of heights`, value, rule);
    return value;
  });
}

/** Frames cut to one size keep their places in it, so that feet do not wander. */
export function shareAnchor(frames: readonly Art[]): void {
  const loose = frames.filter((art) => !art.options.anchor && !art.clipAnchor);
  if (loose.length < 2 || loose.some(({ size }) => `${size}` !== `${loose[0].size}`)) return;
  const anchors = loose.map((art) => art.anchor);
  const median = (axis: number): number =>
    anchors.map((anchor) => anchor[axis]).sort((a, b) => a - b)[loose.length >> 1];
  const shared: Pair = [median(0), median(1)];
  for (const art of loose) art.clipAnchor = shared;
  for (const [index, art] of loose.entries()) if (`${anchors[index]}` !== `${shared}`) art.rebuild();
}

function describeOptions(options: object): string {
  // The user's own terrain properties may hold anything, so only what is plain in them is described.
  return JSON.stringify(options, (key, value) => {
    return key === 'properties'
      ? Object.entries(value).map(([name, item]) => [name, typeof item === 'object' || String(item)])
      : value;
  });
}

/** Two 32-bit hashes, as text. */
function fingerprint(text: string, ...arrays: ArrayLike<number>[]): string {
  let [low, high] = [1, 2];
  for (const words of [Int32Array.from(text, (letter) => letter.charCodeAt(0)), ...arrays]) {
    for (let index = 0; index < words.length; index++) {
      low = mix(low, words[index]);
      high = (Math.imul(high, 31) + low) | 0;
    }
  }
  return (low >>> 0).toString(36) + (high >>> 0).toString(36);
}

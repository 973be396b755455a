import { ChangeFeed, LOOK } from '../base/changes';
import { between, check, checkOptions, refuse } from '../base/checks';
import { MAX_Z } from '../base/limits';
import { mix } from '../base/math';
import type { Pair } from '../base/projection';
import { ART_CHECKS, Art, type ArtOptions, type ArtOwner, checkFit, GEOMETRY, isArt, type Season } from './art';
import { CLIP_CHECKS, Clip, type ClipOptions, type Frames, isFrames, piecesOf } from './clip';
import { type ImageSource, type Pixels, readPixels, trimPixels } from './pixels';
import { bytesOf, type Sprite } from './sprite';
import type { SpriteCache } from './sprite-cache';

/** Makes the art or clip of a name, if it knows the name. A save may tell the size and the file that it had. */
export type ArtProvider = (name: string, hints: { size?: Pair; file?: string }) => Art | Clip | undefined;

/** A world's art and clips, by name. */
export class ArtLibrary implements ArtOwner {
  /** Publishes the art and clips in use whose appearance has changed. */
  readonly changes = new ChangeFeed<ReadonlySet<Art | Clip>>();
  readonly providers: ArtProvider[] = [];
  season: Season = 'summer';
  /** No piece of art is wider or taller than this, px. */
  largestSide = 0;
  readonly #byName = new Map<string, Art | Clip>();
  /** For a name that identical pieces share: all of them, so that it passes to another when its holder is removed. */
  readonly #copies = new Map<string, Set<Art | Clip>>();
  /** A hash of each one's pixels and options, to tell a copy from different art of the same name. */
  readonly #hashes = new Map<Art | Clip, string>();
  /** How many entities and kinds of tile show each. */
  readonly #uses = new Map<Art | Clip, number>();
  /** The clips that each piece is a frame of. */
  readonly #clips = new Map<Art, Set<Clip>>();

  constructor(readonly sprites: SpriteCache) {}

  countUse(art: Art | Clip, change: number): void {
    const count = (this.#uses.get(art) ?? 0) + change;
    if (count) this.#uses.set(art, count);
    else this.#uses.delete(art);
  }

  change(art: Art, options: ArtOptions, affects: number): void {
    const old = art.options;
    this.#update(
      affects & LOOK ? [art] : [],
      affects,
      (piece) => piece === art,
      (isNew) => {
        art.options = isNew ? options : old;
      },
    );
  }

  changeSeason(season: Season): void {
    const old = this.season;
    const varies = ({ options: { seasons } }: Art): boolean => seasons?.[old] !== seasons?.[season];
    this.#update([], GEOMETRY, varies, (isNew) => {
      this.season = isNew ? season : old;
    });
  }

  /** Shapes are found from the tile size, so a change of that gives all art new sprites. */
  changeProjection(apply: (isNew: boolean) => void): void {
    const pieces = [...this.#hashes.keys()].filter((art) => art instanceof Art);
    this.#update(pieces, GEOMETRY, () => true, apply);
  }

  /** Gives frames of one size one anchor, so that the feet stay in place as a clip plays. */
  shareAnchor(frames: readonly Art[]): void {
    const loose = frames.filter((art) => !art.options.anchor && !art.clipAnchor);
    if (loose.length < 2 || loose.some(({ size }) => `${size}` !== `${loose[0].size}`)) return;
    const anchors = loose.map((art) => art.anchor);
    const median = (axis: number): number =>
      anchors.map((anchor) => anchor[axis]).sort((a, b) => a - b)[loose.length >> 1];
    const shared: Pair = [median(0), median(1)];
    const moved = new Set(loose.filter((_, index) => `${anchors[index]}` !== `${shared}`));
    this.#update(
      [...moved],
      moved.size ? GEOMETRY : 0,
      (piece) => moved.has(piece),
      (isNew) => {
        for (const art of loose) art.clipAnchor = isNew ? shared : undefined;
      },
    );
  }

  all(): (Art | Clip)[] {
    return [...this.#byName.values()];
  }

  named(name: string): Art | Clip | undefined {
    return this.#byName.get(name);
  }

  /** Of its pixels and the options that it was made with. It is also the name of unnamed art. */
  hashOf(art: Art | Clip): string | undefined {
    return this.#hashes.get(art);
  }

  provide(name: string, hints = {}): Art | Clip | undefined {
    let art: Art | Clip | undefined;
    for (const provider of this.providers) art ??= provider(name, hints);
    if (art) this.checkArt(art);
    return art;
  }

  art(image: ImageSource, options: ArtOptions = {}): Art {
    const label = typeof options?.name === 'string' ? options.name : 'art';
    const { heights, ...checked } = checkOptions(label, options, ART_CHECKS);
    const pixels = readPixels(label, image);
    if (heights) pixels.heights = readHeights(label, heights, pixels);
    return Object.assign(this.artFromPixels(pixels, checked), { file: (image as HTMLImageElement).src });
  }

  /** `options` must have been checked. */
  artFromPixels(whole: Pixels, options: ArtOptions): Art {
    const label = options.name ?? 'art';
    const pixels = trimPixels(whole);
    this.sprites.extension?.readOptions(label, options, [whole.width, whole.height]);
    checkFit(label, options, pixels, this);
    this.sprites.heap.checkRoom(bytesOf(pixels));
    this.largestSide = Math.max(this.largestSide, pixels.width, pixels.height);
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
    const passOn = this.sprites.extension?.readClipOptions(checked, frames);
    const clip = this.#register(checked.name, fingerprint(describeOptions({ frames, ...checked })), (name) => {
      const made = new Clip(name, frames, checked);
      for (const frame of made.frames) this.checkArt(frame);
      return made;
    });
    for (const frame of clip.frames) this.#clips.set(frame, (this.#clips.get(frame) ?? new Set()).add(clip));
    passOn?.();
    this.shareAnchor(clip.frames);
    return clip;
  }

  checkArt(art: unknown): void {
    if (this.#hashes.has(art as Art)) return;
    if (art instanceof Art || art instanceof Clip) refuse(`${art.name} has been removed, or belongs to another world.`);
    check('art', art, isArt);
  }

  /** Removes art, and the clips that it is a frame of. */
  forget(art: Art): void {
    if (!this.#hashes.has(art)) return;
    const clips = [...(this.#clips.get(art) ?? [])];
    if ([art, ...clips].some((gone) => this.#uses.has(gone))) {
      refuse(`${art.name} is still in use. Remove its entities and tiles first.`);
    }
    for (const gone of [art, ...clips]) {
      this.#hashes.delete(gone);
      const copies = this.#copies.get(gone.name);
      copies?.delete(gone);
      if (this.#byName.get(gone.name) !== gone) continue;
      const [copy] = copies ?? [];
      if (copy) this.#byName.set(gone.name, copy);
      else this.#byName.delete(gone.name);
    }
    for (const clip of clips) for (const frame of clip.frames) this.#clips.get(frame)?.delete(clip);
    this.#clips.delete(art);
    this.sprites.purge(art.sprites);
  }

  clear(): void {
    for (const map of [this.#byName, this.#copies, this.#hashes, this.#uses, this.#clips]) map.clear();
  }

  /**
   * Applies a change, gives the `rebuilt` art new sprites, and updates all that is drawn with a piece that `isChanged`.
   * If something cannot be shown that way, such as an entity whose new shadow would be too large, it undoes all of that.
   */
  #update(rebuilt: Art[], affects: number, isChanged: (piece: Art) => boolean, apply: (isNew: boolean) => void): void {
    const shown = new Set([...(affects ? this.#uses.keys() : [])].filter((art) => piecesOf(art).some(isChanged)));
    const unused = rebuilt.map(() => new Map<unknown, Sprite>());
    const show = (isNew: boolean): void => {
      apply(isNew);
      for (const [index, art] of rebuilt.entries()) [art.sprites, unused[index]] = [unused[index], art.sprites];
      if (shown.size) this.changes.publish(shown, affects);
    };
    try {
      show(true);
    } catch (error) {
      show(false);
      throw error;
    } finally {
      for (const sprites of unused) this.sprites.purge(sprites);
    }
  }

  /** A name that something different already has gets the fingerprint added, so that a save never confuses the two. */
  #register<T extends Art | Clip>(wanted: string | undefined, print: string, make: (name: string) => T): T {
    const holder = wanted !== undefined && this.#byName.get(wanted);
    const name = holder && this.#hashes.get(holder) !== print ? `${wanted}#${print}` : (wanted ?? print);
    const made = make(name);
    const twin = this.#byName.get(name);
    if (twin) this.#copies.set(name, (this.#copies.get(name) ?? new Set()).add(twin).add(made));
    this.#byName.set(name, made);
    this.#hashes.set(made, print);
    return made;
  }
}

function readHeights(label: string, heights: ArrayLike<number> | ImageSource, { width, height }: Pixels): Float32Array {
  const image = 'length' in heights ? undefined : readPixels(`${label}: heights`, heights, true);
  const values = image ? image.colors.map((color) => color & 255) : (heights as ArrayLike<number>);
  if (values.length !== width * height || (image && image.width !== width)) {
    const size = image ? `${image.width}×${image.height}` : `${values.length} values`;
    refuse(`${label}: heights must have one value for each of the image's ${width}×${height} pixels, got ${size}.`);
  }
  const rule = between(0, MAX_Z);
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (!(typeof value === 'number' && value >= 0 && value <= MAX_Z)) check(`${label}: each of heights`, value, rule);
  }
  return new Float32Array(values);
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

import { MAX_SWAY, MAX_Z, SOLID_ALPHA } from '../../../assembly/layout';
import {
  between,
  type Check,
  type Checks,
  checkOptions,
  either,
  fields,
  isBoolean,
  isObject,
  isShare,
  isString,
  oneOf,
  pairOf,
  refuse,
} from '../base/checks';
import { isColor } from '../base/color';
import { MAX_ART_SIZE, MAX_FOOTPRINT } from '../base/limits';
import type { PlacedPart } from './compose';
import type { Direction, Geometry, Pair, Shape } from './geometry';
import type { ImageSource, Pixels } from './pixels';
import type { Sprite } from './sprite';
import type { SpriteCache } from './sprite-cache';

export type Season = 'spring' | 'summer' | 'autumn' | 'winter';
export type ShadowKind = 'cast' | 'none' | 'blob' | 'rim' | Art;

export interface TerrainProperties {
  /** What it costs to cross, where plain ground is 1. */
  cost?: number;
  blocking?: boolean;
  [own: string]: unknown;
}

export interface ArtOptions extends Partial<Geometry> {
  /** Its name in saves and in the panel. */
  name?: string;
  /** A ramp's uphill direction. */
  rises?: Direction;
  /** A box's top, or a ramp's rise, in pixels. */
  height?: number;
  /** A height in pixels for each pixel, row by row; or a greyscale image in which one level is one pixel. */
  heights?: ArrayLike<number> | ImageSource;
  /** Whether entities of this art block others. */
  solid?: boolean;
  /** The radius of entities of this art, in tiles. */
  radius?: number;
  shadow?: ShadowKind;
  /** How far its shadow leans, 0 to 1. Less slides the shadow in under it. */
  shear?: number;
  /** How far its top leans in a wind of strength 1, in pixels. */
  sway?: number;
  /** The colour of the cliff under this tile when it is raised, or false for none. */
  cliff?: string | false;
  properties?: TerrainProperties;
  /** Art to show in its place. */
  seasons?: Partial<Record<Season, Art>>;
  /** Whether it drops leaves in autumn and snow in winter. */
  sheds?: boolean;
}

export const SEASONS: Season[] = ['spring', 'summer', 'autumn', 'winter'];
export const isArt: Check = (value) => !(value instanceof Art) && 'art from world.art or world.loadArt';
export const isShadowKind = either(oneOf('cast', 'none', 'blob', 'rim'), isArt);

export const ART_CHECKS: Checks<ArtOptions> = {
  name: isString,
  shape: oneOf('upright', 'flat', 'grounded', 'box', 'hill', 'ramp'),
  anchor: pairOf(between(-MAX_ART_SIZE, 2 * MAX_ART_SIZE)),
  footprint: pairOf(between(0.01, MAX_FOOTPRINT)),
  walkable: isBoolean,
  rises: oneOf('+x', '-x', '+y', '-y'),
  height: between(0, MAX_Z),
  heights: isObject,
  solid: isBoolean,
  radius: between(0, 64),
  shadow: isShadowKind,
  shear: isShare,
  sway: between(0, MAX_SWAY),
  cliff: either(isColor, oneOf(false)),
  properties: (value) => {
    const { cost = 1, blocking = false } = (value ?? 0) as TerrainProperties;
    return isObject(value) || fields({ cost: between(0.001, Infinity), blocking: isBoolean })({ cost, blocking });
  },
  seasons: (value) =>
    isObject(value) ||
    (Object.entries(value as object).some(([season, art]) => !SEASONS.includes(season as Season) || isArt(art)) &&
      `art by season (${SEASONS.join(', ')})`),
  sheds: isBoolean,
};

/** What art needs of the library that made it. */
export interface ArtOwner {
  readonly sprites: SpriteCache;
  readonly season: Season;
  checkArt(art: unknown): void;
  /** Shows everything again, after art has changed. */
  refresh(): void;
  forget(art: Art): void;
}

/** A picture with a shape. It belongs to the world that made it. */
export class Art {
  /** @internal The anchor that it shares with the rest of a clip, if it has none of its own. */
  clipAnchor?: Pair;
  /** @internal What it was composed of, for saves. */
  parts?: PlacedPart[];
  /** @internal Its sprites as an entity (false) and as a tile (true). */
  readonly sprites = new Map<unknown, Sprite>();

  /** @internal */
  constructor(
    /** @internal */ readonly owner: ArtOwner,
    readonly name: string,
    /** @internal Without the transparent border. */ readonly pixels: Pixels,
    /** The image's width and height, in pixels. */ readonly size: Pair,
    /** The options that it was given. */ public options: Readonly<ArtOptions>,
  ) {}

  /** As given, or as found for an entity. */
  get shape(): Shape {
    return this.sprite(false).geometry.shape;
  }

  get anchor(): Pair {
    return [...this.sprite(false).geometry.anchor];
  }

  get footprint(): Pair {
    return [...this.sprite(false).geometry.footprint];
  }

  /** Changes options, for everything that uses this art. Giving one as undefined restores its default. */
  set(options: Omit<ArtOptions, 'name' | 'heights'>): this {
    const { name, heights, ...changeable } = ART_CHECKS;
    checkOptions(this.name, options, changeable);
    const merged = { ...this.options, ...options };
    vetArt(this.name, merged, this.pixels, this.owner);
    this.options = merged;
    this.rebuild();
    return this;
  }

  /** Gives back its memory and its name. Nothing may be using it. */
  remove(): void {
    this.owner.forget(this);
  }

  toJSON(): string {
    return this.name;
  }

  /** @internal */
  rebuild(): void {
    const old = new Map(this.sprites);
    this.sprites.clear();
    if (old.size) this.owner.refresh();
    this.owner.sprites.purge(old);
  }

  /** @internal */
  inSeason(): Art {
    return this.options.seasons?.[this.owner.season] ?? this;
  }

  /** @internal */
  sprite(isTile: boolean): Sprite {
    const known = this.sprites.get(isTile);
    if (known) return known;
    const anchor = this.options.anchor ?? (isTile ? undefined : this.clipAnchor);
    return this.owner.sprites.make(this.sprites, isTile, {
      ...this.options,
      anchor,
      pixels: this.pixels,
      size: this.size,
      isTile,
    });
  }
}

/** Refuses options that are well formed but do not fit these pixels, or this world. */
export function vetArt(label: string, options: ArtOptions, pixels: Pixels, owner: ArtOwner): void {
  if (options.shape === 'hill' && !pixels.colors.some((color) => color >>> 24 >= SOLID_ALPHA)) {
    refuse(`${label}: a hill needs solid pixels to take its outline from, and this image has none.`);
  }
  if (options.shape === 'ramp' && !options.rises) refuse(`${label}: a ramp needs rises: '+x', '-x', '+y' or '-y'.`);
  for (const other of [options.shadow, ...Object.values(options.seasons ?? {})]) {
    if (other instanceof Art) owner.checkArt(other);
  }
}

import { COLLISION, LOOK, SHAPE } from '../base/changes';
import {
  between,
  type Check,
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
import { MAX_ART_SIZE, MAX_FOOTPRINT, MAX_SWAY, MAX_Z } from '../base/limits';
import type { Pair } from '../base/projection';
import { type Properties, PropertyTable } from '../base/properties';
import { SOLID_ALPHA } from '../wasm/constants';
import type { PlacedPart } from './compose';
import { type Direction, type Geometry, type Shape, type Solid, solidOf } from './geometry';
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

const isTerrainProperties: Check = (value) => {
  const { cost = 1, blocking = false } = (value ?? 0) as TerrainProperties;
  return isObject(value) || fields({ cost: between(0.001, Infinity), blocking: isBoolean })({ cost, blocking });
};

const isArtBySeason: Check = (value) =>
  isObject(value) ||
  (Object.entries(value as object).some(([season, art]) => !SEASONS.includes(season as Season) || isArt(art)) &&
    `art by season (${SEASONS.join(', ')})`);

export const GEOMETRY = LOOK | SHAPE | COLLISION;

export const ART_OPTIONS = new PropertyTable<ArtOptions>('art', {
  name: { check: isString },
  shape: { check: oneOf('upright', 'flat', 'grounded', 'box', 'hill', 'ramp'), affects: GEOMETRY },
  anchor: { check: pairOf(between(-MAX_ART_SIZE, 2 * MAX_ART_SIZE)), affects: GEOMETRY },
  footprint: { check: pairOf(between(0.01, MAX_FOOTPRINT)), affects: GEOMETRY },
  walkable: { check: isBoolean, affects: GEOMETRY },
  rises: { check: oneOf('+x', '-x', '+y', '-y'), affects: GEOMETRY },
  height: { check: between(0, MAX_Z), affects: GEOMETRY },
  heights: { check: isObject },
  solid: { check: isBoolean, affects: COLLISION },
  radius: { check: between(0, 64), affects: COLLISION },
  shadow: { check: isShadowKind, affects: LOOK },
  shear: { check: isShare, affects: LOOK },
  sway: { check: between(0, MAX_SWAY), affects: LOOK },
  cliff: { check: either(isColor, oneOf(false)), affects: LOOK },
  // The property `opaque` blocks sight.
  properties: { check: isTerrainProperties, affects: SHAPE | COLLISION },
  seasons: { check: isArtBySeason, affects: GEOMETRY },
  sheds: { check: isBoolean },
  // The effects add more.
} as Properties<ArtOptions>);

export const ART_CHECKS = ART_OPTIONS.checks;

/** What art needs of the library that made it. */
export interface ArtOwner {
  readonly sprites: SpriteCache;
  readonly season: Season;
  checkArt(art: unknown): void;
  /** Stores new options, and updates whatever shows the art. */
  change(art: Art, options: ArtOptions, affects: number): void;
  forget(art: Art): void;
}

/** A picture with a shape. It belongs to the world that made it. */
export class Art {
  /** @internal The anchor that it shares with the rest of a clip, if it has none of its own. */
  clipAnchor?: Pair;
  /** Whether it is only a part of other art, or an edge tile. The panel does not offer it. */
  fragment = false;
  /** @internal The address of its image, if it has one. */
  file?: string;
  /** What it was composed of, if it was. */
  parts?: PlacedPart[];
  /** @internal Its sprites as an entity (false) and as a tile (true). */
  sprites = new Map<unknown, Sprite>();
  /** @internal Its index in the tile palette, if it is in use as a tile. */
  paletteIndex = 0;

  /** @internal */
  constructor(
    /** @internal */ readonly owner: ArtOwner,
    readonly name: string,
    /** Its colours, without the transparent border. They must not be edited. */ readonly pixels: Pixels,
    /** The image's width and height, in pixels. */ readonly size: Pair,
    /** The options that it was given. */ public options: Readonly<ArtOptions>,
  ) {}

  /** The shape that was given, or else the one inferred for its use as an entity. */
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
    this.owner.sprites.extension?.readOptions(this.name, merged, this.size);
    checkFit(this.name, merged, this.pixels, this.owner);
    const keys = Object.keys(options) as (keyof typeof changeable)[];
    const changed = keys.filter((key) => options[key] !== this.options[key] || typeof options[key] === 'object');
    this.owner.change(
      this,
      merged,
      changed.reduce((affects, key) => affects | (ART_OPTIONS.get(key).affects ?? 0), 0),
    );
    return this;
  }

  /** Frees its memory and its name. It throws if an entity or a tile still uses it. */
  remove(): void {
    this.owner.forget(this);
  }

  toJSON(): string {
    return this.name;
  }

  /** Its volume when used as an entity or as a tile. What was not given is inferred. */
  geometryAs(use: 'entity' | 'tile'): Solid {
    return solidOf(this.sprite(use === 'tile'));
  }

  /** The art that shows in its place in the world's season. */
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
      ...this.owner.sprites.extension?.recipeOf(this),
    });
  }
}

/** Refuses options that are well formed but do not fit these pixels, or this world. */
export function checkFit(label: string, options: ArtOptions, pixels: Pixels, owner: ArtOwner): void {
  if (options.shape === 'hill' && !pixels.colors.some((color) => color >>> 24 >= SOLID_ALPHA)) {
    refuse(`${label}: a hill needs solid pixels to take its outline from, and this image has none.`);
  }
  if (options.shape === 'ramp' && !options.rises) refuse(`${label}: a ramp needs rises: '+x', '-x', '+y' or '-y'.`);
  for (const other of [options.shadow, ...Object.values(options.seasons ?? {})]) {
    if (other instanceof Art) owner.checkArt(other);
  }
}

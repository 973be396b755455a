// An entity's properties. To add one, give it a line in the interface and in the table.
import { type Art, isArt, isShadowKind, type ShadowKind } from '../art/art';
import { Clip } from '../art/clip';
import { COLLISION, LOOK, POSITION, SHAPE } from '../base/changes';
import {
  anything,
  between,
  type Check,
  isBoolean,
  isCoordinate,
  isFiniteNumber,
  isHeight,
  isString,
  oneOf,
  orNull,
} from '../base/checks';
import { isColor } from '../base/color';
import type { Pair, Projection } from '../base/projection';
import { type Property, PropertyTable } from '../base/properties';
import { GROUND } from '../tiles/levels';
import { TileLayer } from '../tiles/tile-layer';
import {
  IS_ABOVE,
  IS_AUTHORED,
  IS_BELOW,
  IS_CHARACTER,
  IS_FLYING,
  IS_HERO,
  IS_HIDDEN,
  IS_UNPICKABLE,
} from '../wasm/constants';

/** Systems add their own to these. */
export interface EntityProperties {
  /** In tiles. */
  x: number;
  y: number;
  /** How far it is above the surface that it stands on, in pixels. A flyer's counts from its level. */
  lift: number;
  art: Art | Clip;
  name: string;
  /** A level's name. */
  level: string;
  mirror: boolean;
  /** With the effects, it may also be `[x, y]`, or 0. */
  scale: number | Pair;
  /** A CSS colour that multiplies its own. */
  tint: string | null;
  /** It is clamped between 0 and 1, as a tween may overshoot. */
  opacity: number;
  visible: boolean;
  /** In place of its art's. */
  shadow: ShadowKind | null;
  /** A CSS colour that marks it as selected. */
  outline: string | null;
  pickable: boolean;
  /** Its shadow darkens scenery's shadows further, and fog hides it unless it is in sight. */
  character: boolean;
  /** Degrees clockwise on screen from east. */
  facing: number;
  /** Terrain neither hides nor blocks it. */
  flying: boolean;
  /** Detail tiles in the cells that it stands on never cover it. */
  blocksDetail: boolean;
  /** Draws it over, or under, all the tiles and entities of its level. */
  sort: 'above' | 'below' | null;
  /** A radius in pixels within which whatever hides it turns transparent. */
  seeThrough: number;
  /** An `authored` tile layer that paints it among its tiles, until it moves or changes shape. */
  authoredIn: TileLayer | null;
  /** The user's own, kept in saves. */
  // biome-ignore lint/suspicious/noExplicitAny: only the game knows its shape, and it would need a cast at every use.
  data: any;
}

export type EntityOptions = Partial<Omit<EntityProperties, 'art'>>;

export interface EntityProperty<Value = unknown> extends Property<Value> {
  /** In place of `initial`, for a default that depends on the art or the world. */
  initialFor?(art: Art | Clip, projection: Projection): Value;
  /** @internal The flags that a value sets for the kernels. */
  flags?(value: Value): number;
}

export type EntityPropertyTable = { [Key in keyof EntityProperties]?: EntityProperty<EntityProperties[Key]> };

/** An internal kind of change: the entity needs other sprites. */
export const SPRITES = 1 << 8;
/** An internal kind of change: the entity leaves the draw order of the layer that it was authored in. */
export const DRAW_ORDER = 1 << 9;
/** An internal kind of change: the flags that its properties set. The table adds it to each property with `flags`. */
export const FLAGS = 1 << 10;
/** What turning its picture affects. */
export const REPOSED = LOOK | SPRITES | DRAW_ORDER;
export const MOVE = POSITION | DRAW_ORDER;
const GEOMETRY = LOOK | SHAPE | COLLISION | SPRITES | DRAW_ORDER;
const OCCLUSION = LOOK | DRAW_ORDER;

export const isArtOrClip: Check = (value) => !(value instanceof Clip) && isArt(value);
const isTileLayer: Check = (value) => !(value instanceof TileLayer) && 'a tile layer';

/** For `flags`: sets this one while the value is truthy. */
export function flagIf(flag: number): (value: unknown) => number {
  return (value) => (value ? flag : 0);
}

const CORE_PROPERTIES: EntityPropertyTable = {
  x: { check: isCoordinate, initial: 0, affects: MOVE },
  y: { check: isCoordinate, initial: 0, affects: MOVE },
  lift: { check: isHeight, initial: 0, affects: MOVE },
  art: { check: isArtOrClip, affects: GEOMETRY },
  name: { check: isString, initial: '' },
  level: { check: isString, initial: GROUND, affects: MOVE },
  mirror: { check: isBoolean, initial: false, affects: GEOMETRY },
  scale: { check: between(0.01, 64), initial: 1, affects: GEOMETRY },
  tint: { check: orNull(isColor), initial: null, affects: LOOK },
  opacity: { check: isFiniteNumber, initial: 1, affects: LOOK },
  visible: { check: isBoolean, initial: true, affects: LOOK | SHAPE, flags: (visible) => (visible ? 0 : IS_HIDDEN) },
  shadow: { check: orNull(isShadowKind), initial: null, affects: LOOK | SPRITES },
  outline: { check: orNull(isColor), initial: null, affects: LOOK | SPRITES },
  pickable: { check: isBoolean, initial: true, affects: LOOK, flags: (pickable) => (pickable ? 0 : IS_UNPICKABLE) },
  character: {
    check: isBoolean,
    initialFor: isCharacterArt,
    inferred: true,
    affects: OCCLUSION | SHAPE | COLLISION,
    flags: flagIf(IS_CHARACTER),
  },
  facing: { check: isFiniteNumber, initial: 90, inferred: true, affects: LOOK },
  flying: { check: isBoolean, initial: false, affects: OCCLUSION | POSITION | COLLISION, flags: flagIf(IS_FLYING) },
  blocksDetail: { check: isBoolean, initial: false, affects: OCCLUSION },
  sort: {
    check: oneOf('above', 'below', null),
    initial: null,
    affects: OCCLUSION,
    flags: (sort) => (sort ? { above: IS_ABOVE, below: IS_BELOW }[sort] : 0),
  },
  seeThrough: { check: between(0, 2048), initial: 0, affects: LOOK, flags: flagIf(IS_HERO) },
  authoredIn: { check: orNull(isTileLayer), initial: null, affects: LOOK, flags: flagIf(IS_AUTHORED) },
  data: { check: anything },
};

/** A clip that faces several ways, or that has a pose for standing still, is a character. Any other art is scenery. */
export function isCharacterArt(art: Art | Clip): boolean {
  return art instanceof Clip && art.isDirectional;
}

/** One world's entity properties: the core's, and those of its systems. */
export class EntityTable extends PropertyTable<EntityProperties> {
  #dependent: [key: string, property: EntityProperty][] = [];
  #flagged: [key: string, property: EntityProperty][] = [];

  constructor(readonly projection: Projection) {
    super('entity', {} as never);
    this.extend(CORE_PROPERTIES);
  }

  extend(properties: EntityPropertyTable): void {
    for (const [key, property] of Object.entries<EntityProperty>(properties)) {
      this.add({ [key]: property.flags ? { ...property, affects: (property.affects ?? 0) | FLAGS } : property });
    }
    const entries = Object.entries<EntityProperty>(this.properties);
    this.#dependent = entries.filter(([, { initialFor }]) => initialFor);
    this.#flagged = entries.filter(([, { flags }]) => flags);
  }

  /** What an entity of this art starts as. */
  defaultsFor(art: Art | Clip): EntityProperties {
    // V8 copies an object quickly only at a spread that has seen few shapes, so entities have one of their own.
    const values = this.copyEditable({ ...this.initial }) as EntityProperties & Record<string, unknown>;
    values.art = art;
    for (const [key, property] of this.#dependent) values[key] = property.initialFor?.(art, this.projection);
    return values;
  }

  flagsOf(values: EntityProperties): number {
    let flags = 0;
    for (const [key, property] of this.#flagged) flags |= property.flags?.(values[key as 'data']) as number;
    return flags;
  }
}

import { type Art, isArt, isShadowKind, type ShadowKind } from '../art/art';
import { Clip, leadingFrame } from '../art/clip';
import {
  anything,
  between,
  type Checks,
  isBoolean,
  isCoordinate,
  isFiniteNumber,
  isHeight,
  isShare,
  isString,
  oneOf,
  orNull,
} from '../base/checks';
import { isColor } from '../base/color';
import type { Point, Projection } from '../base/projection';
import { GROUND } from '../tiles/levels';

export interface EntityProperties {
  art: Art | Clip;
  name: string;
  /** A level's name. */
  level: string;
  /** How far it is above the surface that it stands on, in pixels. A flyer's counts from its level. */
  lift: number;
  mirror: boolean;
  scale: number;
  /** A CSS colour that multiplies its own. */
  tint: string | null;
  opacity: number;
  visible: boolean;
  /** In place of its art's. */
  shadow: ShadowKind | null;
  /** A CSS colour that marks it as selected. */
  outline: string | null;
  pickable: boolean;
  /** Its shadow shows within scenery's, and fog hides it unless it is in sight. */
  character: boolean;
  /** Degrees clockwise on screen from east. */
  facing: number;
  /** Terrain neither hides nor blocks it. */
  flying: boolean;
  /** The detail of the cells that it stands on never covers it. */
  blocksDetail: boolean;
  /** Draws it over, or under, all the tiles and entities of its level. */
  sort: 'above' | 'below' | null;
  /** A radius in pixels within which whatever hides it turns transparent. */
  seeThrough: number;
  /** A radius in tiles that it clears of fog. */
  sight: number;
  /** It blocks others. */
  solid: boolean;
  /** Its own size, in tiles. */
  radius: number;
  /** The highest step that it climbs, in pixels. */
  maxStep: number;
  /** Tiles a second, for `walkTo`. */
  speed: number;
  /** The user's own, kept in saves. */
  // biome-ignore lint/suspicious/noExplicitAny: only the game knows its shape, and it would need a cast at every use.
  data: any;
}

export type EntityOptions = Partial<Omit<EntityProperties, 'art'> & Point>;

export const ENTITY_CHECKS: Checks<EntityProperties> = {
  art: (value) => !(value instanceof Clip) && isArt(value),
  name: isString,
  level: isString,
  lift: isHeight,
  mirror: isBoolean,
  scale: between(0.01, 64),
  tint: orNull(isColor),
  opacity: isShare,
  visible: isBoolean,
  shadow: orNull(isShadowKind),
  outline: orNull(isColor),
  pickable: isBoolean,
  character: isBoolean,
  facing: isFiniteNumber,
  flying: isBoolean,
  blocksDetail: isBoolean,
  sort: oneOf('above', 'below', null),
  seeThrough: between(0, 2048),
  sight: between(0, 256),
  solid: isBoolean,
  radius: between(0, 64),
  maxStep: between(0, Infinity),
  speed: between(0, 10_000),
  data: anything,
};

export const POSITION_CHECKS: Checks<Point> = { x: isCoordinate, y: isCoordinate };
export const OPTION_CHECKS = { ...POSITION_CHECKS, ...ENTITY_CHECKS };

/** What an entity of this art starts as. */
export function defaultProperties(art: Art | Clip, projection: Projection): EntityProperties {
  return {
    art,
    name: '',
    level: GROUND,
    lift: 0,
    mirror: false,
    scale: 1,
    tint: null,
    opacity: 1,
    visible: true,
    shadow: null,
    outline: null,
    pickable: true,
    character: art instanceof Clip,
    facing: 90,
    flying: false,
    blocksDetail: false,
    sort: null,
    seeThrough: 0,
    sight: 0,
    solid: isSolidByDefault(art),
    radius: leadingFrame(art).options.radius ?? 0.25,
    maxStep: projection.tileHeight / 2,
    speed: 3,
    data: undefined,
  };
}

export function isSolidByDefault(art: Art | Clip): boolean {
  const { shape, walkable, solid } = leadingFrame(art).options;
  return solid ?? (shape === 'box' && !walkable);
}

// An emitter's settings. To add one, give it a line in the interface and in the table.
import type { Art } from '../../../core/art/art';
import type { Clip } from '../../../core/art/clip';
import { LOOK, POSITION } from '../../../core/base/changes';
import {
  between,
  type Check,
  either,
  isBoolean,
  isCoordinate,
  isFiniteNumber,
  isHeight,
  isSeed,
  isShare,
  isString,
  listOf,
  listUpTo,
  orNull,
  pairOf,
} from '../../../core/base/checks';
import { isColor } from '../../../core/base/color';
import type { Pair, Point } from '../../../core/base/projection';
import { PropertyTable } from '../../../core/base/properties';
import type { Entity } from '../../../core/entities/entity';
import { isArtOrClip } from '../../../core/entities/entity-properties';
import { isCarrier } from '../../../core/light/lamps';
import { type Blend, isBlend } from '../../../core/scene/blend';
import { GROUND } from '../../../core/tiles/levels';
import { LIFE_STAGES } from '../../../core/wasm/emitter-record';

/** In one world at a time. */
export const MAX_PARTICLES = 200_000;
export const MAX_EMITTERS = 10_000;

/** One value, or the least and the most that each particle picks between. */
export type Range = number | Pair;
/** One value, or several that a particle passes through evenly over its life. */
export type OverLife<Value> = Value | Value[];

export interface EmitterSettings extends Point {
  name: string;
  /** A clip plays once over each particle's life. */
  art: Art | Clip;
  level: string;
  /** How far above the surface, or above its carrier's feet, particles are born, in pixels. */
  lift: number;
  /** An entity that carries it, in place of `x`, `y` and `level`. When that is removed, the emitter finishes. */
  carrier: Entity | null;
  /** Particles are born anywhere within this many tiles. */
  radius: number;
  /** Particles a second. */
  rate: number;
  /** Seconds. */
  life: Range;
  /** Along the ground, in tiles a second. */
  speed: Range;
  /** The way that they set off, in degrees clockwise on screen from east, and the width of the fan round that. */
  direction: number;
  spread: number;
  /** Upward, in pixels a second. */
  rise: Range;
  /** Downward, in pixels a second each second. */
  gravity: number;
  /** The share of its speed that a particle keeps when it hits something. */
  bounce: number;
  /** How fast it slows: at 1, to 37% of its speed in a second. */
  drag: number;
  /** How much the wind carries it. */
  wind: number;
  /** How fast it swings from side to side, in pixels a second. */
  flutter: number;
  /** Whether the ground and solid art stop it. */
  collides: boolean;
  /** What a particle turns into where it lands, and for how many seconds. */
  splash: Art | Clip | null;
  splashLife: number;
  scale: OverLife<number>;
  opacity: OverLife<number>;
  /** CSS colours that multiply the art's. */
  tint: OverLife<string> | null;
  blend: Blend;
  /** From 0 to 1: how far darkness and shadow leave it undimmed. Null is 1 for art that has a `glow`, and otherwise 0. */
  glow: number | null;
  visible: boolean;
  /** The same seed gives the same particles. Null takes the emitter's `number`. */
  seed: number | null;
}

const range = (low: number, high: number): Check => either(between(low, high), pairOf(between(low, high)));
const overLife = (rule: Check): Check =>
  either(rule, (value) => listOf(rule, 1)(value) || listUpTo(LIFE_STAGES)(value));

export const EMITTER_PROPERTIES = /* @__PURE__ */ (() =>
  new PropertyTable<EmitterSettings>('emitter', {
    name: { check: isString, initial: '' },
    art: { check: isArtOrClip, affects: LOOK },
    x: { check: isCoordinate, initial: 0, affects: POSITION },
    y: { check: isCoordinate, initial: 0, affects: POSITION },
    level: { check: isString, initial: GROUND, affects: POSITION },
    lift: { check: isHeight, initial: 0, affects: POSITION },
    carrier: { check: orNull(isCarrier), initial: null, affects: POSITION },
    radius: { check: between(0, 256), initial: 0 },
    rate: { check: between(0, 1e6), initial: 0 },
    life: { check: range(0.001, 3600), initial: 1 },
    speed: { check: range(0, 256), initial: 0 },
    direction: { check: isFiniteNumber, initial: 0 },
    spread: { check: between(0, 360), initial: 360 },
    rise: { check: range(-10_000, 10_000), initial: 0 },
    gravity: { check: between(-10_000, 10_000), initial: 0 },
    bounce: { check: isShare, initial: 0 },
    drag: { check: between(0, 100), initial: 0 },
    wind: { check: between(0, 100), initial: 1 },
    flutter: { check: between(0, 1000), initial: 0 },
    collides: { check: isBoolean, initial: true },
    splash: { check: orNull(isArtOrClip), initial: null, affects: LOOK },
    splashLife: { check: between(0.001, 3600), initial: 0.3 },
    scale: { check: overLife(between(0, 64)), initial: 1, affects: LOOK },
    opacity: { check: overLife(isShare), initial: 1, affects: LOOK },
    tint: { check: orNull(overLife(isColor)), initial: null, affects: LOOK },
    blend: { check: isBlend, initial: 'normal' },
    glow: { check: orNull(isShare), initial: null },
    visible: { check: isBoolean, initial: true },
    seed: { check: orNull(isSeed), initial: null },
  }))();

export function pairOfRange(range: Range): Pair {
  return typeof range === 'number' ? [range, range] : range;
}

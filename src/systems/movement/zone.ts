import {
  anything,
  between,
  type Checks,
  check,
  isBoolean,
  isCoordinate,
  isObject,
  isString,
  oneOf,
  pairOf,
  refuse,
} from '../../core/base/checks';
import { Emitter } from '../../core/base/events';
import { MAX_ZONE_SIZE } from '../../core/base/limits';
import type { Origin } from '../../core/base/origin';
import type { Pair } from '../../core/base/projection';
import type { Entity } from '../../core/entities/entity';
import { Body } from './body';

/** A rectangle from (x, y), a circle about it, or a polygon whose points count from it. All are in tiles. */
export interface ZoneOptions {
  x?: number;
  y?: number;
  width?: number;
  depth?: number;
  radius?: number;
  points?: Pair[];
  /** A level's name. */
  level?: string;
  /** It goes where this entity goes, and (x, y) counts from there. */
  carrier?: Entity;
  /** It blocks movers, instead of noticing them. */
  solid?: boolean;
  name?: string;
  /** The user's own, kept in saves. */
  data?: unknown;
}

export type ZoneEvent = 'enter' | 'leave' | 'interact';

const isSize = between(0, MAX_ZONE_SIZE);
const isPoint = pairOf(between(-MAX_ZONE_SIZE, MAX_ZONE_SIZE));

export const ZONE_CHECKS: Checks<ZoneOptions> = {
  x: isCoordinate,
  y: isCoordinate,
  width: isSize,
  depth: isSize,
  radius: isSize,
  points: (value) =>
    Array.isArray(value) && value[1]
      ? value.map(isPoint).find(Boolean) && `a list, each ${isPoint(0)}`
      : 'two or more points',
  level: isString,
  carrier: isObject,
  solid: isBoolean,
  name: isString,
  data: anything,
};

export function checkZoneShape({ width, depth, radius, points }: Omit<ZoneOptions, 'carrier'>): void {
  if (!(radius || points || (width && depth))) refuse('addZone: give a width and a depth, a radius, or points.');
}

/** A shape on the ground that blocks movers or notices them. */
export class Zone {
  /** Lasts through saves. */
  readonly id!: number;
  /** What a save knows it by. */
  origin?: Origin;
  /** What it was made with. */
  readonly options!: Readonly<ZoneOptions>;
  /** @internal */
  body!: Body;
  /** @internal From its carrier, or from the origin, to its body's centre. */
  offset!: Pair;
  /** @internal */
  readonly handlers = new Emitter<Record<ZoneEvent, (entity: Entity, zone: Zone) => void>>();
  readonly #owner: { removeZone(zone: Zone): void };

  /** @internal */
  constructor(owner: { removeZone(zone: Zone): void }) {
    this.#owner = owner;
  }

  /** @internal Gives it its shape: when it is new, and when a save brings it back. */
  enter(id: number, options: ZoneOptions): this {
    const { x = 0, y = 0, width = 0, depth = 0, radius, points, carrier, solid = false } = options;
    const [halfX, halfY] = [width, depth].map((side, axis) =>
      points ? points.reduce((most, point) => Math.max(most, Math.abs(point[axis])), 0) : side / 2,
    );
    this.offset = points ? [x, y] : [x + halfX, y + halfY];
    this.body = Object.assign(new Body(0.5, 0.5, halfX, halfY, radius), { points, solid, entity: carrier, zone: this });
    return Object.assign(this, { id, options });
  }

  /** Returns a function that unsubscribes. */
  on(name: ZoneEvent, handler: (entity: Entity, zone: Zone) => void): () => void {
    check('on: the event', name, oneOf('enter', 'leave', 'interact'));
    return this.handlers.on(name, handler);
  }

  /** Takes it out of the world. Doing so again is harmless. */
  remove(): void {
    this.#owner.removeZone(this);
  }
}

// isorelief/movement: collision, zones, transitions, paths and steering.

import type { System, World } from '../../core';
import { leadingFrame } from '../../core/art/clip';
import { COLLISION } from '../../core/base/changes';
import { between, checkNoOptions, isBoolean, type NoOptions } from '../../core/base/checks';
import type { Pair, Place } from '../../core/base/projection';
import type { Entity } from '../../core/entities/entity';
import type { Level } from '../../core/tiles/level';
import { isSolidByDefault } from './body';
import { Movement } from './movement';
import {
  DEFAULT_RADIUS,
  defaultMaxStep,
  PATH_CHECKS,
  type PathOptions,
  type ReachableCell,
  type Target,
} from './path-options';
import type { Transition, TransitionOptions } from './transition';
import type { MovementEvents } from './triggers';
import type { Zone, ZoneOptions } from './zone';

export { isSolidByDefault } from './body';
export type { Outline, OutlineKind } from './outlines';
export type { PathOptions, ReachableCell, Target } from './path-options';
export { TRANSITION_CHECKS, type Transition, type TransitionOptions } from './transition';
export { ZONE_CHECKS, type Zone, type ZoneEvent, type ZoneOptions } from './zone';

const worldMembers = {
  /** A two-way transition between cells that share a side, whatever their levels and heights. */
  link(a: Place, b: Place, options?: { name?: string }): Transition {
    return this.system(movement).fixtures.link(a, b, options);
  },

  /** An area that changes the level of whoever passes through it. */
  addTransition(options: TransitionOptions): Transition {
    return this.system(movement).fixtures.addTransition(options);
  },

  get transitions(): Transition[] {
    return [...this.system(movement).fixtures.transitions];
  },

  /** A rectangle, circle or polygon that blocks movers or notices them. */
  addZone(options: ZoneOptions): Zone {
    return this.system(movement).fixtures.addZone(options);
  },

  get zones(): Zone[] {
    return [...this.system(movement).space.zones];
  },

  /** The cheapest way, from the start to the end, or null if there is none. */
  findPath(from: Target, to: Target, options?: PathOptions): Required<Place>[] | null {
    return this.system(movement).findPath(from, to, options);
  },

  /** The cells that cost no more than `budget` to get to, cheapest first. */
  reachable(from: Target, budget: number, options?: PathOptions): ReachableCell[] {
    return this.system(movement).reachable(from, budget, options);
  },

  /** Gives each entity its own free place round a goal, and walks them there. Resolves to whether each arrived. */
  send(entities: Iterable<Entity>, place: Target | null, options?: PathOptions): Promise<boolean[]> {
    return this.system(movement).send(entities, place, options);
  },

  /** Lets the arrow keys and W, A, S and D move an entity; null stops that. */
  steer(entity: Entity | null, options?: NoOptions): void {
    checkNoOptions('steer', options);
    this.system(movement).steer(entity);
  },
} satisfies ThisType<World>;

const entityMembers = {
  /** Moves it by so many tiles, sliding along obstructions, firing events and taking transitions. Returns whether it met nothing. */
  moveBy(dx: number, dy: number): boolean {
    return this.system(movement).moveBy(this, dx, dy);
  },

  /** Sends it to a place or an entity, or along a path, as the world steps. Resolves to whether it arrived. */
  walkTo(target: Target | Target[] | null, options?: PathOptions): Promise<boolean> {
    return this.system(movement).walkTo(this, target, options);
  },

  /** Ends its walk, which resolves to false. */
  stop(): void {
    this.system(movement).crowd.stop(this);
  },

  /** The places that its walk has yet to pass; null if it is not walking. */
  get path(): Place[] | null {
    return this.system(movement).pathOf(this);
  },

  /** Fires `interact` for the entity or zone in front of it, up to `reach` tiles away, and returns that. */
  interact(reach = 0.75): Entity | Zone | null {
    return this.system(movement).interact(this, reach);
  },
} satisfies ThisType<Entity>;

const levelMembers = {
  /** Puts an obstruction in a cell of this level alone, or takes it away. */
  block(x: number, y: number, blocked = true): void {
    this.system(movement).fixtures.block(this.name, x, y, blocked);
  },

  /** Whether `block` has put an obstruction in a cell. */
  isBlocked(x: number, y: number): boolean {
    return this.system(movement).fixtures.cell(this.name, x, y).blocked;
  },

  /** The cells that `block` has put obstructions in, row by row. */
  get blockedCells(): Pair[] {
    return this.system(movement).fixtures.blockedCells(this.name);
  },

  /** Calls `handler` when an entity of this level enters a cell. Returns a function that unsubscribes. */
  onStep(x: number, y: number, handler: (entity: Entity) => void): () => void {
    const { fixtures, triggers } = this.system(movement);
    return triggers.onCell(fixtures.cell(this.name, x, y), false, handler);
  },

  /** Likewise, when one leaves it. */
  onLeave(x: number, y: number, handler: (entity: Entity) => void): () => void {
    const { fixtures, triggers } = this.system(movement);
    return triggers.onCell(fixtures.cell(this.name, x, y), true, handler);
  },
} satisfies ThisType<Level>;

export const movement: System<Movement> = {
  name: 'movement',
  create: (world) => new Movement(world.engine),
  entityProperties: {
    solid: { check: isBoolean, initialFor: isSolidByDefault, affects: COLLISION },
    radius: {
      check: PATH_CHECKS.radius,
      initialFor: (art) => leadingFrame(art).options.radius ?? DEFAULT_RADIUS,
      affects: COLLISION,
    },
    maxStep: { check: PATH_CHECKS.maxStep, initialFor: (_, projection) => defaultMaxStep(projection) },
    immovable: { check: isBoolean, initial: false, affects: COLLISION },
    speed: { check: between(0, 10_000), initial: 3 },
  },
  events: ['enter', 'leave', 'interact', 'level'],
  adds: { world: worldMembers, entity: entityMembers, level: levelMembers },
};

type WorldMembers = typeof worldMembers;
type EntityMembers = typeof entityMembers;
type LevelMembers = typeof levelMembers;
declare module '../../core' {
  interface World extends WorldMembers {}
  interface WorldEvents extends MovementEvents {}
  interface Entity extends EntityMembers {}
  interface Level extends LevelMembers {}
  interface EntityProperties {
    /** It blocks others. */
    solid: boolean;
    /** It never steps aside for other walkers, who plan their ways round it. */
    immovable: boolean;
    /** Its own size, in tiles. */
    radius: number;
    /** The highest step that it climbs, in pixels. */
    maxStep: number;
    /** Tiles a second, for `walkTo`. */
    speed: number;
  }
}

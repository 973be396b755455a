import { between, check, checkOptions, isFiniteNumber, isPoint, pairOf } from '../../core/base/checks';
import { MAX_EXTENT, MAX_MOVE } from '../../core/base/limits';
import { clamp } from '../../core/base/math';
import type { Bounds, Place } from '../../core/base/projection';
import type { Engine } from '../../core/engine';
import type { Entities } from '../../core/entities/entities';
import type { Entity } from '../../core/entities/entity';
import type { EntityObserver } from '../../core/entities/entity-changes';
import type { SaveReader, SaveWriter, SystemState } from '../../core/system';
import { type Body, lengthOf } from './body';
import { Fixtures } from './fixtures';
import type { Cell, Floor } from './floor';
import { findOutlines, type Outline, type OutlineKind } from './outlines';
import { PATH_CHECKS, type PathOptions, Planner, type ReachableCell, type Target } from './paths';
import { EPSILON, Probe } from './probe';
import { FixtureSaver, type SavedFixtures } from './saved-fixtures';
import { Space } from './space';
import { Steering } from './steering';
import { Triggers } from './triggers';
import { Walk } from './walk';
import type { Zone } from './zone';

/** The stride near a zone, in tiles, so that a thin one is not stepped over. */
const CAREFUL_STRIDE = 0.04;

/** Moves entities through a world's levels, and answers questions about the ways there. It checks what users give it. */
export class Movement implements SystemState<SavedFixtures> {
  /** @internal */ readonly space: Space;
  /** @internal */ readonly triggers: Triggers;
  /** @internal */ readonly fixtures: Fixtures;
  /** @internal */ readonly walks = new Map<Entity | undefined, Walk>();
  /** @internal How many steps have begun. */ steps = 0;
  readonly #entities: Entities;
  readonly #signal: AbortSignal;
  readonly #saver: FixtureSaver;
  readonly #probe = new Probe();
  /** Ends the walk of an entity that is removed. */
  readonly #walkers: EntityObserver = {
    affects: 0,
    selects: (entity) => this.walks.has(entity),
    dropped: (entity) => this.stop(entity),
  };
  #steering?: Steering;
  #seconds = 0;

  constructor({ entities, tiles, events, signal }: Engine) {
    this.space = new Space(entities, tiles);
    this.triggers = new Triggers(this.space, events);
    this.fixtures = new Fixtures(this.space);
    this.#saver = new FixtureSaver(this.space, this.fixtures);
    this.#entities = entities;
    this.#signal = signal;
  }

  // ---- Questions

  /** Lines that show what movers meet within these cells, for a debug view. */
  outlines(kind: OutlineKind, bounds: Bounds): Outline[] {
    return findOutlines(this, kind, bounds);
  }

  /** A test of whether a point of a level can be stood on, which holds until the world changes. */
  openGroundOn(level: string): (x: number, y: number) => boolean {
    const floor = this.space.floor(level);
    this.space.sync();
    return (x, y) => {
      const { isOpen, solids } = floor.at(x, y);
      return isOpen && solids.every((body) => body.distanceTo(x, y) > 0);
    };
  }

  findPath(from: Target, to: Target, options: PathOptions = {}): Required<Place>[] | null {
    check('findPath: to', to, isPoint);
    return this.#planner('findPath', from, options).pathTo(to, false);
  }

  reachable(from: Target, budget: number, options: PathOptions = {}): ReachableCell[] {
    check('reachable: budget', budget, between(0, Infinity));
    return this.#planner('reachable', from, options).reachable(budget);
  }

  // ---- Orders

  moveBy(entity: Entity, dx: number, dy: number): boolean {
    if (!Number.isFinite(dx) || !Number.isFinite(dy)) check('moveBy: the move', [dx, dy], pairOf(isFiniteNumber));
    if (entity.removed) return false;
    this.#enlist(entity);
    // A game that calls this on every frame, with no key held, has given no order.
    if (dx || dy) this.stop(entity);
    return !this.move(entity, dx, dy);
  }

  walkTo(entity: Entity, target: Target | Target[] | null, options: PathOptions = {}): Promise<boolean> {
    const checked = checkOptions('walkTo', options, PATH_CHECKS);
    for (const place of target === null ? [] : [target].flat()) {
      check('walkTo: a place', place, isPoint);
      this.space.floor(place.level);
    }
    return new Promise((resolve) => {
      this.stop(entity);
      if (!target || entity.removed) return resolve(false);
      this.#enlist(entity);
      const walk = new Walk(this, entity, target, checked, resolve);
      this.walks.set(entity, walk);
      this.#entities.changes.reselect(entity, this.#walkers);
      if (walk.arrived !== undefined) this.stop(entity);
    });
  }

  /** Ends an entity's walk, if it has one. */
  stop(entity: Entity | undefined): void {
    const walk = this.walks.get(entity);
    if (!walk) return;
    this.walks.delete(entity);
    walk.arrived ??= false;
    walk.settle(walk.arrived);
  }

  steer(entity: Entity | null): void {
    if (entity !== null) this.space.checkOwn('steer: the entity', entity);
    this.#steering ??= new Steering(this.#signal);
    this.#steering.entity = entity;
  }

  interact(entity: Entity, reach: number): Entity | Zone | null {
    check('interact: reach', reach, between(0, 64));
    if (entity.removed) return null;
    const angle = this.#angleOf(entity.facing);
    const ahead = entity.radius + reach / 2;
    const [x, y] = [entity.x + Math.cos(angle) * ahead, entity.y + Math.sin(angle) * ahead];
    this.space.sync();
    return this.triggers.interact(entity, x, y, reach / 2, this.#entities.byId.values());
  }

  step(seconds: number): void {
    const steered = this.#steering?.entity;
    const angle = steered ? this.#angleOf(this.#steering?.facing as number) : NaN;
    if (steered && !Number.isNaN(angle)) {
      this.moveBy(steered, Math.cos(angle) * steered.speed * seconds, Math.sin(angle) * steered.speed * seconds);
    }
    if (!this.walks.size) return;
    this.#seconds = seconds;
    this.steps++;
    this.#ready();
    this.walks.forEach(this.#advance, this);
  }

  /** Moves an entity stride by stride, firing events. Returns the last thing that it met. */
  move(entity: Entity, dx: number, dy: number): Body | undefined {
    const { values } = entity;
    const { pending } = this.triggers;
    const probe = this.#probe;
    const length = lengthOf(dx, dy);
    let hit: Body | undefined;
    if (length) values.facing = this.space.stage.projection.facingOf(dx, dy);
    for (let left = Math.min(length, MAX_MOVE); left > 0; ) {
      const { x, y } = entity;
      const cell = this.space.floor(values.level).at(x, y);
      probe.size(values.radius, values.maxStep, values.flying, entity).put(cell, x, y);
      const stride = Math.min(left, probe.stride, cell.others.some(isZone) ? CAREFUL_STRIDE : 1);
      probe.advance((dx * stride) / length, (dy * stride) / length);
      hit = probe.hit ?? hit;
      left -= stride;
      this.#arrive(entity, cell);
      if (lengthOf(entity.x - x, entity.y - y) < EPSILON * stride) break;
      if (pending.length && !this.#fire(entity)) break;
    }
    return hit;
  }

  // ---- Upkeep

  save(writer: SaveWriter): SavedFixtures {
    return this.#saver.save(writer);
  }

  load(saved: SavedFixtures = {}, reader: SaveReader): () => void {
    return this.#saver.load(saved, reader);
  }

  /** Ends every walk, and forgets everything but the handlers of cells. */
  clear(): void {
    for (const entity of this.walks.keys()) this.stop(entity);
    this.fixtures.transitions.clear();
    this.space.clear();
  }

  enterMap(path: string): void {
    this.triggers.enterMap(path);
  }

  resetMap(): void {
    this.triggers.cellHandlers.clear();
  }

  destroy(): void {
    this.clear();
    this.triggers.handlersByMap.clear();
    this.triggers.cellHandlers.clear();
  }

  #advance(walk: Walk, entity: Entity | undefined): void {
    // An order that a handler gives during this step starts at the next, or two of them could go on for ever.
    if (walk.givenAt !== this.steps) walk.step(this.#seconds);
    if (walk.arrived !== undefined && this.walks.get(entity) === walk) this.stop(entity);
  }

  /** Puts an entity where the probe has got to, and notes the events. */
  #arrive(entity: Entity, from: Cell): void {
    const { space, triggers } = this;
    const { x, y, cell } = this.#probe;
    const zones = space.carried.get(entity);
    const occupants = zones?.map(triggers.occupants);
    triggers.cross(entity, true, from, entity.x, entity.y, cell, x, y);
    if (cell.floor !== from.floor) triggers.noteLevel(entity, entity.level);
    triggers.cross(entity, false, cell, x, y, from, entity.x, entity.y);
    space.placing = true;
    entity.x = clamp(x, -MAX_EXTENT, MAX_EXTENT);
    entity.y = clamp(y, -MAX_EXTENT, MAX_EXTENT);
    if (cell.floor !== from.floor) entity.level = cell.floor.level.name;
    space.placing = false;
    space.follow(entity, cell.floor);
    for (let i = 0; zones && occupants?.[i]; i++) triggers.sweep(zones[i], occupants[i]);
  }

  /** Returns whether the handlers have left the entity where it was, to carry on. */
  #fire(entity: Entity): boolean {
    const { x, y, level } = entity;
    for (const event of this.triggers.pending.splice(0)) if (!this.#signal.aborted) event();
    if (this.#signal.aborted) return false;
    this.space.sync();
    return !entity.removed && entity.x === x && entity.y === y && entity.level === level;
  }

  #enlist(entity: Entity): void {
    entity.inferCharacter();
    this.#ready();
  }

  #ready(): void {
    this.space.sync();
    this.space.floors.forEach(trim);
  }

  #planner(label: string, from: Target, options: PathOptions): Planner {
    check(`${label}: from`, from, isPoint);
    this.#ready();
    return new Planner(this.space, from, checkOptions(label, options, PATH_CHECKS), this.walks);
  }

  /** The direction across the ground, in radians, that looks like this one on screen. */
  #angleOf(facing: number): number {
    return ((facing - this.space.stage.projection.facingOf(1, 0)) * Math.PI) / 180;
  }
}

function isZone({ zone }: Body): boolean {
  return !!zone;
}

function trim(floor: Floor): void {
  floor.trim();
}

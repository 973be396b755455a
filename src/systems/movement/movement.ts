import {
  between,
  check,
  checkOptions,
  isFiniteNumber,
  isObject,
  isPoint,
  listUpTo,
  pairOf,
} from '../../core/base/checks';
import { MAX_ENTITIES } from '../../core/base/limits';
import type { Bounds, Place } from '../../core/base/projection';
import type { Engine } from '../../core/engine';
import type { Entities } from '../../core/entities/entities';
import { Entity } from '../../core/entities/entity';
import type { SaveReader, SaveWriter, SystemState } from '../../core/system';
import type { Viewport } from '../../core/view/viewport';
import { Crowd } from './crowd/crowd';
import { GroupOrder } from './crowd/group-order';
import { loadWalks, type SavedWalk, saveWalks } from './crowd/saved-walks';
import type { Walk } from './crowd/walk';
import { Fixtures } from './fixtures';
import { Planner } from './navigation/planner';
import { findOutlines, type Outline, type OutlineKind } from './outlines';
import { PATH_CHECKS, type PathOptions, type ReachableCell, type Target } from './path-options';
import { Riders } from './riders';
import { FixtureSaver, type SavedFixtures } from './saved-fixtures';
import { Space } from './space';
import { Steering } from './steering';
import { Strider } from './strider';
import { Triggers } from './triggers';
import type { Zone } from './zone';

export interface SavedMovement extends SavedFixtures {
  walks?: SavedWalk[];
}

/** Moves entities through a world's levels, and finds paths. It checks what users give it. */
export class Movement implements SystemState<SavedMovement> {
  /** @internal */ readonly space: Space;
  /** @internal */ readonly triggers: Triggers;
  /** @internal */ readonly fixtures: Fixtures;
  /** @internal */ readonly crowd: Crowd;
  readonly #entities: Entities;
  readonly #signal: AbortSignal;
  readonly #viewport: Viewport;
  readonly #saver: FixtureSaver;
  #steering?: Steering;

  constructor(engine: Engine) {
    const { entities, tiles, events, signal } = engine;
    const space = new Space(entities, tiles);
    this.space = space;
    this.triggers = new Triggers(space, events);
    this.fixtures = new Fixtures(space);
    this.crowd = new Crowd(space, new Planner(space), new Strider(space, this.triggers, signal));
    this.#saver = new FixtureSaver(space, this.fixtures);
    this.#entities = entities;
    this.#signal = signal;
    this.#viewport = engine.screen.viewport;
    entities.changes.observe(new Riders(engine, space.walks));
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
    return this.crowd.planner.findPath(from, to, this.#checkQuestion('findPath', from, options));
  }

  reachable(from: Target, budget: number, options: PathOptions = {}): ReachableCell[] {
    check('reachable: budget', budget, between(0, Infinity));
    return this.crowd.planner.reachable(from, budget, this.#checkQuestion('reachable', from, options));
  }

  pathOf(entity: Entity): Place[] | null {
    const walk = this.crowd.walks.get(entity);
    if (!walk?.isOrdered) return null;
    this.space.sync();
    return walk.ahead;
  }

  // ---- Orders

  moveBy(entity: Entity, dx: number, dy: number): boolean {
    if (!Number.isFinite(dx) || !Number.isFinite(dy)) check('moveBy: the move', [dx, dy], pairOf(isFiniteNumber));
    if (entity.removed) return false;
    const { crowd, space } = this;
    entity.inferCharacter();
    this.#sync();
    // A game that calls this on every frame, with no key held, has given no order.
    if (!dx && !dy) return true;
    if (crowd.walks.size) crowd.stop(entity);
    entity.turnTo(space.stage.projection.facingOf(dx, dy));
    return crowd.strider.move(entity, dx, dy, crowd.time);
  }

  walkTo(entity: Entity, target: Target | Target[] | null, options: PathOptions = {}): Promise<boolean> {
    const { crowd } = this;
    const checked = checkOptions('walkTo', options, PATH_CHECKS);
    const goals = target === null ? [] : Array.isArray(target) ? target : [target];
    for (const place of goals) this.#checkPlace('walkTo: a place', place);
    return new Promise((resolve) => {
      if (!target || entity.removed) {
        crowd.stop(entity);
        return resolve(false);
      }
      entity.inferCharacter();
      this.#sync();
      const walk = crowd.enlist(entity, resolve);
      walk.group = undefined;
      crowd.direct(walk, goals, checked, Array.isArray(target));
      if (walk.arrived === undefined) crowd.plan(walk);
      else crowd.stop(entity);
    });
  }

  send(entities: Iterable<Entity>, target: Target | null, options: PathOptions = {}): Promise<boolean[]> {
    const { crowd, space } = this;
    const checked = checkOptions('send', options, PATH_CHECKS);
    check('send: the group', entities, isIterable);
    const group = [...entities];
    for (const entity of group)
      if (!(entity instanceof Entity && entity.removed)) space.checkOwn('send: each member', entity);
    if (target !== null) this.#checkPlace('send: the place', target);
    const members = [...new Set(group)].filter((entity) => !entity.removed);
    const results = new Map<Entity, Promise<boolean>>();
    for (const entity of members) {
      if (target) entity.inferCharacter();
      else crowd.stop(entity);
    }
    this.#sync();
    if (target && members.length) {
      const walks: Walk[] = [];
      for (const entity of members)
        results.set(entity, new Promise((resolve) => walks.push(crowd.enlist(entity, resolve))));
      if (!walks[0].group?.matches(walks, target, checked))
        crowd.addGroup(new GroupOrder(crowd, walks, target, checked));
    }
    return Promise.all(group.map((entity) => results.get(entity) ?? false));
  }

  steer(entity: Entity | null): void {
    if (entity !== null) this.space.checkOwn('steer: the entity', entity);
    this.#steering ??= new Steering(this.#viewport);
    this.#steering.entity = this.crowd.steered = entity;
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
    if (this.#signal.aborted) return;
    if (this.crowd.walks.size) this.#sync();
    this.crowd.step(seconds);
  }

  // ---- Saves and lifetime

  save(writer: SaveWriter): SavedMovement {
    const fixtures = this.#saver.save(writer);
    if (this.crowd.walks.size) this.#sync();
    return { ...fixtures, walks: saveWalks(this.crowd, writer.leaving) };
  }

  load(saved: SavedMovement = {}, reader: SaveReader): () => void {
    check('movement', saved, isObject);
    const { walks = [], ...fixtures } = saved;
    check('movement: walks', walks, listUpTo(MAX_ENTITIES));
    const loads = [this.#saver.load(fixtures, reader), loadWalks(this.crowd, walks, reader)];
    return () => {
      for (const load of loads) load();
    };
  }

  /** Ends every walk, and forgets everything but the handlers of cells. */
  clear(): void {
    this.crowd.clear();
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

  #sync(): void {
    this.space.trim();
    this.space.sync();
  }

  #checkPlace(label: string, place: Target): void {
    check(label, place, isPoint);
    this.space.floor(place.level);
  }

  #checkQuestion(label: string, from: Target, options: PathOptions): PathOptions {
    check(`${label}: from`, from, isPoint);
    this.#sync();
    return checkOptions(label, options, PATH_CHECKS);
  }

  /** The direction across the ground, in radians, that looks like this one on screen. */
  #angleOf(facing: number): number {
    return ((facing - this.space.stage.projection.facingOf(1, 0)) * Math.PI) / 180;
  }
}

function isIterable(value: unknown): string | false {
  return !(typeof value === 'object' && value && Symbol.iterator in value) && 'an array of entities';
}

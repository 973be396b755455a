import type { Direction, Pair } from '../../core/art/geometry';
import {
  between,
  check,
  checkOptions,
  fields,
  isBoolean,
  isCell,
  isCoordinate,
  isFiniteNumber,
  pairOf,
  refuse,
} from '../../core/base/checks';
import type { Emitter } from '../../core/base/events';
import { MAX_EXTENT, MAX_MOVE } from '../../core/base/limits';
import { clamp } from '../../core/base/math';
import type { Place } from '../../core/base/projection';
import type { Entities, EntityWatcher } from '../../core/entities/entities';
import type { Entity } from '../../core/entities/entity';
import { GROUND } from '../../core/tiles/levels';
import type { Tiles } from '../../core/tiles/tiles';
import { type Body, lengthOf } from './body';
import type { Cell, Floor } from './floor';
import { PATH_CHECKS, type PathOptions, Planner, type ReachableCell, type Target } from './paths';
import { EPSILON, Probe } from './probe';
import { Space } from './space';
import { Steering } from './steering';
import { join, TRANSITION_CHECKS, type Transition, type TransitionOptions } from './transition';
import { type MovementEvents, Triggers } from './triggers';
import { Walk } from './walk';
import { checkZoneShape, ZONE_CHECKS, Zone, type ZoneOptions } from './zone';

/** Obstructions, zones and transitions, as plain JSON. */
export interface SavedMovement {
  blocked: [level: string, cells: Pair[]][];
  /** A carrier is given by its id. */
  zones: (Omit<ZoneOptions, 'carrier'> & { id: number; carrier?: number })[];
  transitions: TransitionOptions[];
}

/** The stride near a zone, in tiles, so that a thin one is not stepped over. */
const CAREFUL_STRIDE = 0.04;
const isPlace = fields({ x: isCoordinate, y: isCoordinate });

/** Moves entities through a world's levels, and answers questions about the ways there. It checks what users give it. */
export class Movement implements EntityWatcher {
  readonly space: Space;
  readonly triggers: Triggers;
  readonly transitions = new Set<Transition>();
  readonly walks = new Map<Entity | undefined, Walk>();
  /** How many steps have begun. */
  steps = 0;
  readonly #entities: Entities;
  readonly #signal: AbortSignal;
  readonly #probe = new Probe();
  #steering?: Steering;
  #lastZoneId = 0;
  #seconds = 0;

  constructor(entities: Entities, tiles: Tiles, events: Pick<Emitter<MovementEvents>, 'emit'>, signal: AbortSignal) {
    this.space = new Space(entities, tiles);
    this.triggers = new Triggers(this.space, events);
    this.#entities = entities;
    this.#signal = signal;
    entities.watchers.push(this);
    signal.addEventListener('abort', () => {
      this.clear();
      this.triggers.handlers.clear();
      this.triggers.cellHandlers.clear();
    });
  }

  // ---- The map

  block(level: string, x: number, y: number, blocked: boolean): void {
    check('block: blocked', blocked, isBoolean);
    this.cell(level, x, y).blocked = blocked;
    this.space.edited([x, y, x + 1, y + 1]);
  }

  cell(level: string | undefined, x: number, y: number): Cell {
    if (isCell(x) || isCell(y)) check('A cell', [x, y], pairOf(isCell));
    return this.space.floor(level).cell(x, y);
  }

  blockedCells(level: string): Pair[] {
    const cells = this.space.floor(level).cells.filter((cell) => cell.blocked);
    return cells.map(({ x, y }): Pair => [x, y]).sort((a, b) => a[1] - b[1] || a[0] - b[0]);
  }

  addZone(options: ZoneOptions, id = this.#lastZoneId + 1): Zone {
    const checked = checkOptions('addZone', options, ZONE_CHECKS);
    const { carrier } = checked;
    checkZoneShape(checked);
    if (carrier) this.#checkOwn('addZone: carrier', carrier);
    const zone = new Zone(this, id, checked);
    this.space.addZone(zone);
    this.#lastZoneId = Math.max(this.#lastZoneId, id);
    return zone;
  }

  link(a: Place, b: Place): Transition {
    for (const place of [a, b]) check('link: each cell', place, isPlace);
    const [x, y, toX, toY] = [a.x, a.y, b.x, b.y].map(Math.floor);
    if (lengthOf(toX - x, toY - y) !== 1) {
      refuse(`link: the cells must be neighbours that share a side, got (${x}, ${y}) and (${toX}, ${toY}).`);
    }
    const toward = `${toX + toY > x + y ? '+' : '-'}${toX === x ? 'y' : 'x'}` as Direction;
    return this.addTransition({ x, y, from: a.level, to: b.level ?? GROUND, toward });
  }

  addTransition(options: TransitionOptions): Transition {
    const { transitions } = this;
    const values = { width: 1, depth: 1, from: GROUND, ...checkOptions('addTransition', options, TRANSITION_CHECKS) };
    check('addTransition: options', values, fields(TRANSITION_CHECKS));
    const apply = (area: Transition, on = true): void => {
      join(area, this.space.floor(area.from), this.space.floor(area.to), on);
      this.space.graph = undefined;
    };
    const transition: Transition = {
      ...values,
      remove: () => {
        if (!transitions.delete(transition)) return;
        apply(transition, false);
        // Another may share some of its cells.
        for (const other of transitions) apply(other);
      },
    };
    apply(transition);
    transitions.add(transition);
    return transition;
  }

  // ---- Questions

  findPath(from: Target, to: Target, options: PathOptions = {}): Required<Place>[] | null {
    check('findPath: to', to, isPlace);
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
      check('walkTo: a place', place, isPlace);
      this.space.floor(place.level);
    }
    return new Promise((resolve) => {
      this.stop(entity);
      if (!target || entity.removed) return resolve(false);
      this.#enlist(entity);
      const walk = new Walk(this, entity, target, checked, resolve);
      this.walks.set(entity, walk);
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
    if (entity !== null) this.#checkOwn('steer: the entity', entity);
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

  removed(entity: Entity): void {
    this.stop(entity);
  }

  save(): SavedMovement {
    const { floors, zones } = this.space;
    return {
      blocked: [...floors.keys()]
        .sort()
        .map((level): SavedMovement['blocked'][0] => [level, this.blockedCells(level)])
        .filter(([, cells]) => cells[0]),
      zones: [...zones.values()].map(({ id, options: { carrier, ...rest } }) => ({
        ...rest,
        id,
        ...(carrier && { carrier: carrier.id }),
      })),
      transitions: [...this.transitions].map(({ remove, ...rest }) => rest),
    };
  }

  /** Adds what `save` returned. The levels and the carriers must be there. */
  load({ blocked, zones, transitions }: SavedMovement): void {
    for (const [level, cells] of blocked) for (const [x, y] of cells) this.block(level, x, y, true);
    for (const { id, carrier, ...rest } of zones)
      this.addZone({ ...rest, carrier: this.#entities.byId.get(carrier ?? 0) }, id);
    for (const transition of transitions) this.addTransition(transition);
  }

  /** Ends every walk, and forgets everything but handlers. */
  clear(): void {
    for (const entity of this.walks.keys()) this.stop(entity);
    this.transitions.clear();
    this.space.clear();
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
    if (!entity.characterGiven) entity.character = true;
    this.#ready();
  }

  #ready(): void {
    this.space.sync();
    this.space.floors.forEach(trim);
  }

  #planner(label: string, from: Target, options: PathOptions): Planner {
    check(`${label}: from`, from, isPlace);
    this.#ready();
    return new Planner(this.space, from, checkOptions(label, options, PATH_CHECKS), this.walks);
  }

  #checkOwn(label: string, entity: Entity): void {
    check(label, entity, () => this.#entities.byId.get(entity?.id) !== (entity ?? 0) && 'an entity of this world');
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

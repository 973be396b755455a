import { callSafely } from '../../../core/base/events';
import type { Entity } from '../../../core/entities/entity';
import type { EntityObserver } from '../../../core/entities/entity-changes';
import { type Body, isSolidByDefault } from '../body';
import { PENDING } from '../navigation/flow-fields';
import type { Planner } from '../navigation/planner';
import { type PathOptions, standsAt, type Target } from '../path-options';
import type { Space } from '../space';
import type { Strider } from '../strider';
import { neighbours, outlook } from './avoidance';
import type { GroupOrder } from './group-order';
import { Passages } from './passages';
import { Walk } from './walk';

/** The planning that one step and the orders before it may do, in the meter's units, and how much each walk adds. */
const WORK_PER_STEP = 14_000;
const WORK_PER_WALK = 2;
/** Code runs many times slower until the browser has compiled it, so the allowance starts at this and grows with use. */
const FIRST_WORK = 1500;
const WORK_GROWTH = 1 / 16;
/** What planning a walk costs apart from its searches. The first plans cost up to `FIRST_PLAN_WORK` more, as code warms up. */
const WORK_PER_PLAN = 10;
const FIRST_PLAN_WORK = 4000;
/** A longer step is split, so that walkers see each other move, but into no more than so many parts. */
const LONGEST_STEP = 1 / 25;
const MAX_PARTS = 4096;
/** Seconds for which a walker who is shut in by other units waits for them to get their orders too. */
const HOPE_SECONDS = 1;
/** Someone who was moved by `moveBy` this many seconds ago is not idle. */
const DRIVEN_SECONDS = 0.2;

/** All walks. It steps them, and spreads their planning over steps by a count of work, so that a run repeats exactly. */
export class Crowd implements EntityObserver {
  readonly affects = 0;
  readonly walks: Map<Entity, Walk>;
  /** The seconds that the world has stepped. */
  time = 0.5;
  /** How many steps have begun. */
  steps = 0;
  /** The entity that the keys steer, which does not step aside. */
  steered: Entity | null = null;
  readonly passages = new Passages();
  /** Group orders whose places have yet to be chosen. */
  readonly #groups = new Set<GroupOrder>();
  /** Walks that wait for their first try at a plan, and those that need a long search. */
  readonly #quick = new Set<Walk>();
  readonly #slow = new Set<Walk>();
  /** The work that is left until the end of the next step. */
  #allowance = FIRST_WORK;
  #seconds = 0.5;
  #plans = 0;

  constructor(
    readonly space: Space,
    readonly planner: Planner,
    readonly strider: Strider,
  ) {
    this.walks = space.walks;
  }

  selects(entity: Entity): boolean {
    return this.walks.has(entity);
  }

  dropped(entity: Entity): void {
    this.stop(entity);
  }

  /** Gives an entity's walk to a new order, or starts one. The order that it had resolves to false. */
  enlist(entity: Entity, settle: Walk['settle']): Walk {
    let walk = this.walks.get(entity);
    if (walk?.arrived !== undefined) this.stop(entity);
    if (!walk || walk.arrived !== undefined) {
      walk = new Walk(this, entity);
      walk.body = this.space.bodies.get(entity);
      walk.givenAt = this.steps;
      this.walks.set(entity, walk);
      this.space.entities.changes.reselect(entity, this);
      this.space.walkChanged(entity);
    }
    walk.settle?.(false);
    walk.settle = settle;
    walk.depth = settle ? 0 : 1;
    walk.mark();
    const { body } = walk;
    if (settle && body) body.group = undefined;
    if (settle && body?.gathering) {
      body.gathering.size -= body.radius ** 2;
      body.gathering = undefined;
    }
    return walk;
  }

  /** Sends a walk through these goals. The same order as it has changes nothing. */
  direct(walk: Walk, goals: Target[], options: PathOptions, isGiven: boolean, spread = 0): void {
    const { itinerary } = walk;
    if (itinerary.matches(goals, options, isGiven)) return;
    if (!walk.group) walk.givenAt = this.steps;
    walk.progressAt = this.time;
    walk.hopesUntil = NaN;
    itinerary.assign(goals, options, isGiven, spread);
    if (!goals.length) walk.arrived = true;
  }

  /** Its places are chosen from the next step on, when the units that stand on them may have their own orders. */
  addGroup(group: GroupOrder): void {
    if (group.hasGoal) this.#groups.add(group);
    else group.advance(Infinity);
  }

  /** Chooses the places of every group now. */
  finishGroups(): void {
    for (const group of this.#groups) group.advance(Infinity);
    this.#groups.clear();
  }

  /** Plans a walk now if there is work to spare, and otherwise queues it. */
  plan(walk: Walk): void {
    if (!walk.itinerary.needsPlan || walk.isQueued) return;
    if (this.#allowance <= 0) this.enqueue(walk);
    else if (!this.#tryPlan(walk, !this.#slow.size)) this.enqueue(walk, this.#slow);
  }

  enqueue(walk: Walk, queue = this.#quick): void {
    if (!walk.isQueued) queue.add(walk);
    walk.isQueued = true;
  }

  detour(walk: Walk): void {
    if (this.#allowance > 0) this.#metered(() => callSafely(() => walk.itinerary.detour()));
  }

  /** Gives an idle mover a walk, with which it steps aside and returns. Returns nothing if it stays put. */
  rouse({ entity, zone, drivenAt }: Body, depth: number): Walk | undefined {
    if (!entity || zone || entity === this.steered || this.time - drivenAt < DRIVEN_SECONDS) return undefined;
    const { x, y, level, facing } = entity;
    const walk = this.enlist(entity, undefined);
    walk.homeFacing = facing;
    walk.depth = depth;
    walk.itinerary.assign([{ x, y, level }], {}, true);
    return walk;
  }

  /** Has a member of a walker's group that has already arrived move up to that walker's place, and returns its walk. */
  swapPlaces(walk: Walk, body: Body): Walk {
    const { itinerary, settle, group } = walk;
    const { options, spread, current } = itinerary;
    const entity = body.entity as Entity;
    const { x, y, level } = body.walk?.itinerary.current ?? entity;
    // The walker's order is over only once the other has moved up.
    let [left, hasArrived] = [2, false];
    const finish = (): unknown => --left || settle?.(hasArrived);
    const other = this.enlist(entity, finish);
    walk.settle = (arrived) => {
      hasArrived = arrived;
      if (arrived) finish();
      else settle?.(false);
    };
    other.group = group;
    this.direct(other, [current], options, false, spread);
    this.direct(walk, [{ x, y, level }], options, false, spread);
    this.plan(other);
    this.plan(walk);
    return other;
  }

  /** Ends an entity's walk, if it has one. */
  stop(entity: Entity): void {
    const walk = this.walks.get(entity);
    if (!walk) return;
    this.walks.delete(entity);
    walk.reservation.release();
    if (walk.isQueued) for (const queue of [this.#quick, this.#slow]) queue.delete(walk);
    if (!this.walks.size) this.#refill();
    this.space.walkChanged(entity);
    walk.arrived ??= false;
    if (walk.arrived && walk.group && walk.body) walk.body.group = walk.group;
    if (walk.settle) walk.settle(walk.arrived);
    else if (walk.arrived) entity.turnTo(walk.homeFacing);
  }

  clear(): void {
    for (const entity of this.walks.keys()) this.stop(entity);
    this.time = 0;
    this.#groups.clear();
    this.#release();
  }

  step(seconds: number): void {
    const parts = Math.min(Math.ceil(seconds / LONGEST_STEP), MAX_PARTS);
    this.steps++;
    this.#seconds = seconds / parts;
    if (!this.walks.size) this.time += seconds;
    for (let part = 0; part < Math.max(parts, 1) && this.walks.size; part++) {
      this.#work();
      if (!parts) break;
      this.time += this.#seconds;
      this.walks.forEach(this.#advance, this);
      this.#refill();
    }
    this.#release();
  }

  /** Empties the scratch objects, which would keep a removed entity or a destroyed world alive. */
  #release(): void {
    const { probe } = this.strider;
    probe.self = probe.body = probe.platform = probe.hit = outlook.leader = undefined;
    neighbours.length = 0;
  }

  /** Starts the next step's allowance of work. */
  #refill(): void {
    const warm = FIRST_WORK + WORK_GROWTH * this.planner.meter.work;
    this.#allowance = Math.min(warm, WORK_PER_STEP + WORK_PER_WALK * this.walks.size);
  }

  #advance(walk: Walk, entity: Entity): void {
    // An order that a handler gives during this step starts at the next, or two of them could go on for ever.
    if (walk.givenAt !== this.steps) walk.step(this.#seconds);
    if (walk.arrived !== undefined && this.walks.get(entity) === walk) this.stop(entity);
  }

  /** Spends the allowance: on groups, then on first tries, and then on long searches, each in order of arrival. */
  #work(): void {
    for (const group of this.#groups) {
      if (this.#allowance <= 0 || !this.#metered((deadline) => group.advance(deadline))) return;
      this.#groups.delete(group);
    }
    // First tries leave some of the work for the long searches, or a stream of them would hold those up for good.
    const reserve = this.#slow.size ? this.#allowance / 2 : 0;
    for (const walk of this.#quick) {
      if (this.#allowance <= reserve) break;
      this.#quick.delete(walk);
      if (!this.#tryPlan(walk, !this.#slow.size)) this.#slow.add(walk);
    }
    for (const walk of this.#slow) {
      if (this.#allowance <= 0 || !this.#tryPlan(walk, true)) break;
      this.#slow.delete(walk);
    }
  }

  /** Returns false if the plan needs more work. */
  #tryPlan(walk: Walk, maySearchFar: boolean): boolean {
    const { itinerary, entity } = walk;
    let result = true as boolean | typeof PENDING;
    if (itinerary.needsPlan && walk.arrived === undefined) {
      const plan = (): void => {
        result = false;
        result = this.#metered((deadline) => itinerary.plan(deadline, maySearchFar));
      };
      // A user's `cost` may throw.
      if (itinerary.options.cost) callSafely(plan);
      else plan();
    }
    if (result === PENDING) return false;
    walk.isQueued = false;
    this.#allowance -= FIRST_PLAN_WORK / (10 + this.#plans++ / 4);
    if (result) return true;
    if (Number.isNaN(walk.hopesUntil) && this.#isAmongUnits(walk)) walk.hopesUntil = this.time + HOPE_SECONDS;
    if (this.time < walk.hopesUntil) itinerary.requestPlan();
    else walk.abandonGoal();
    if (walk.arrived !== undefined) this.stop(entity);
    return true;
  }

  #metered<T>(action: (deadline: number) => T): T {
    const { meter } = this.planner;
    const { work } = meter;
    const result = action(work + this.#allowance);
    this.#allowance -= meter.work - work + WORK_PER_PLAN;
    return result;
  }

  /**
   * Whether the walker has a solid entity beside it that may be a unit. Until that first moves it is not known to be a
   * character, and is an obstacle like a tree.
   */
  #isAmongUnits({ entity, itinerary }: Walk): boolean {
    if (!itinerary.goal?.isValid) return false;
    const mayBeUnit = ({ entity: other, isMover, halfX }: Body): boolean =>
      !!other && !isMover && !halfX && !other.values.immovable && !isSolidByDefault(other.art);
    return [entity, standsAt(itinerary.current)].some(({ x, y }) => {
      const floor = this.space.floor(entity.level);
      const reach = Math.ceil(2 * entity.values.radius) + 1;
      for (let dy = -reach; dy <= reach; dy++) {
        for (let dx = -reach; dx <= reach; dx++) if (floor.at(x + dx, y + dy).solids.some(mayBeUnit)) return true;
      }
      return false;
    });
  }
}

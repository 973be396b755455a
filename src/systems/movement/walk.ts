import type { Place, Point } from '../../core/base/projection';
import { Entity } from '../../core/entities/entity';
import { lengthOf } from './body';
import type { Movement } from './movement';
import { distance, type PathOptions, Planner, standsAt, type Target } from './paths';
import { EPSILON, STRIDE } from './probe';

/** A walker jostles with others for this many tiles' worth of time before it plans again. */
const PATIENCE = 1;
/** It gives up after planning this many times from about the same spot. */
const TRIES = 6;

/** One order to an entity: where it is to go, and how far it has got. */
export class Walk {
  /** The places left on the way to the current goal, the next one last. */
  route: Place[] = [];
  /** The goals that are left, the current one last. */
  readonly goals: Target[];
  /** Set once it is over. */
  arrived: boolean | undefined;
  /** The step during or after which it was ordered. */
  readonly givenAt: number;
  readonly #motion: Movement;
  readonly #entity: Entity;
  readonly #options: PathOptions;
  /** Where it was left, to tell when someone else has moved it. */
  readonly #last = { x: 0.5, y: 0.5 };
  #plannedFrom = { x: NaN, y: NaN };
  /** Where the goal was when the route was planned. */
  #plannedTo: Place | undefined;
  #tries = 0;
  /** The nearest that it has been to the next place, and how far it has walked since. */
  #nearest = Infinity;
  #stalled = 0;

  constructor(
    motion: Movement,
    entity: Entity,
    target: Target | Target[],
    options: PathOptions,
    readonly settle: (arrived: boolean) => void,
  ) {
    this.givenAt = motion.steps;
    this.#motion = motion;
    this.#entity = entity;
    this.#options = { smooth: options.directions !== 4, ...options };
    // Copied, in case the caller goes on to change them.
    this.goals = [target].flat().map((goal) => (goal instanceof Entity ? goal : { ...goal, x: goal.x, y: goal.y }));
    this.goals.reverse();
    this.#mark();
    if (Array.isArray(target)) this.#headForGoal();
    else if (!this.#plan()) this.arrived = false;
  }

  get ahead(): Place[] {
    return [...this.goals.slice(0, -1), ...this.route].reverse().map(({ x, y, level }) => ({ x, y, level }));
  }

  step(seconds: number): void {
    const entity = this.#entity;
    const motion = this.#motion;
    let budget = entity.values.speed * seconds;
    // Someone who is put somewhere else does not come walking back.
    while (this.arrived === undefined && this.#gapTo(this.#last) < 1 && budget > 0) {
      const next = this.route[this.route.length - 1];
      const gap = this.#gapTo(next);
      if (gap < EPSILON) {
        this.#pass(next);
        continue;
      }
      const length = Math.min(budget, gap, STRIDE);
      const dx = ((next.x - entity.x) * length) / gap;
      const dy = ((next.y - entity.y) * length) / gap;
      const hit = motion.move(entity, dx, dy);
      if (this.arrived !== undefined || this.#gapTo(this.#last) > 1) continue;
      const left = this.#gapTo(next);
      const headway = left < this.#nearest - 0.1 * length && left < gap - 0.1 * length;
      budget -= length;
      this.#nearest = Math.min(this.#nearest, left);
      this.#stalled = headway ? 0 : this.#stalled + length;
      if (left < EPSILON) this.#pass(next);
      else if (hit?.entity?.character && left > gap - 0.5 * length && this.#stalled < PATIENCE) {
        // Everyone steps to the same hand, so two who meet head on get past.
        motion.move(entity, -0.7 * dy, 0.7 * dx);
      } else if (this.#stalled && left < STRIDE && !this.route[1] && next.level === entity.level) {
        // Against a slope's side, where a walker stops depends on where his strides fall.
        this.#nextGoal();
      } else if (this.#stalled > (hit && !this.#tries ? 0 : PATIENCE)) this.#replan();
      this.#mark();
    }
    if (this.#gapTo(this.#last) >= 1) this.arrived ??= false;
    this.#mark();
  }

  /** `distance` sees too many kinds of object to be quick enough for every stride. */
  #gapTo({ x, y }: Point): number {
    return lengthOf(x - this.#entity.x, y - this.#entity.y);
  }

  #mark(): void {
    this.#last.x = this.#entity.x;
    this.#last.y = this.#entity.y;
  }

  #pass({ x, y, level }: Place): void {
    const { goals } = this;
    // Strides add up to a hair more or less.
    this.#entity.x = x;
    this.#entity.y = y;
    this.route.pop();
    this.#nearest = Infinity;
    if ((level ?? this.#entity.level) !== this.#entity.level) this.#replan();
    else if (this.route.length) return;
    else if (this.#plannedTo && distance(standsAt(goals[goals.length - 1]), this.#plannedTo) > STRIDE) this.#replan();
    else this.#nextGoal();
  }

  #nextGoal(): void {
    this.goals.pop();
    this.#tries = 0;
    this.#headForGoal();
  }

  /** The places of a given path are walked to in straight lines, until something is in the way. */
  #headForGoal(): void {
    this.route = this.goals.slice(-1).map(standsAt);
    this.#plannedTo = undefined;
    if (!this.goals.length) this.arrived = true;
  }

  #replan(): void {
    const { x, y } = this.#entity;
    this.#tries = this.#gapTo(this.#plannedFrom) < 1 ? this.#tries + 1 : 0;
    if (!this.#tries) this.#plannedFrom = { x, y };
    this.#stalled = 0;
    this.#nearest = Infinity;
    // Every other time, look for a way round those who are walking too.
    if (this.#tries < TRIES && ((this.#tries % 2 && this.#plan(true)) || this.#plan())) return;
    if (this.goals[1]) this.#nextGoal();
    else this.arrived = false;
  }

  #plan(heedWalkers?: boolean): boolean {
    const { space, walks } = this.#motion;
    const goal = this.goals[this.goals.length - 1];
    const { x, y } = standsAt(goal);
    const options = { ...this.#options, ...(this.goals[1] && { within: 0 }) };
    // A line that only just clears something may not, stride by stride. The middles of the cells are safer.
    if (this.#tries > 1) options.directions = 4;
    const path = new Planner(space, this.#entity, options, heedWalkers ? undefined : walks).pathTo(goal, !heedWalkers);
    if (path) this.route = path.reverse();
    this.#plannedTo = { x, y };
    return !!path;
  }
}

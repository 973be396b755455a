import type { Bounds, Place } from '../../../core/base/projection';
import type { Entity } from '../../../core/entities/entity';
import { type Body, lengthOf } from '../body';
import type { Cell } from '../cell';
import type { Crowd } from './crowd';
import { updateFacing } from './facing';
import { follow, LOOK_SECONDS } from './following';
import type { GroupOrder } from './group-order';
import { Itinerary } from './itinerary';
import { Reservation } from './passages';
import { giveWay, isInWayOf, mayReturn, updateRank } from './right-of-way';
import type { RouteFollower } from './route-follower';

/** Someone who is not back this many tiles' worth of time after the last ordered walker displaced anyone stays where it is. */
const RETURN_PATIENCE = 24;
/** A walker gives up after this many tiles' worth of time in which neither it nor those that it waits for get anywhere. */
const PATIENCE = 36;

/** The state of an entity on its way: under an order, or back to where it stood before it stepped aside. */
export class Walk {
  readonly itinerary: Itinerary;
  /** Resolves the order's promise. Missing while it only steps aside. */
  settle: ((arrived: boolean) => void) | undefined;
  /** Set once it is over. */
  arrived: boolean | undefined;
  group: GroupOrder | undefined;
  body: Body | undefined;
  /** The step during or after which it was ordered. */
  givenAt = 0;
  /** Whether it is in one of the crowd's queues for planning. */
  isQueued = false;
  /** The time until which it keeps asking for a way, because those round it may be about to leave. */
  hopesUntil = NaN;
  /** The way that it faced before it stepped aside. */
  homeFacing = NaN;
  /** 0 under an order, and otherwise 1 more than whoever displaced it. Only the first few displace others to get back. */
  depth = 0;
  /** The unit vector towards its waypoint. */
  courseX = 0.5;
  courseY = 0.5;
  /** The one along which it wants to move: that, unless it is giving way. */
  wishX = 0.5;
  wishY = 0.5;
  /** Tiles a second, smoothed. */
  velocityX = 0.5;
  velocityY = 0.5;
  /** How far it is veering to its right, as a tangent. */
  swerve = 0.5;
  /** The lower rank has right of way. */
  rank = Infinity;
  /** When it, or someone that it waits for, last got nearer to a goal. */
  progressAt = 0.5;
  readonly reservation = new Reservation();
  /** While it waits for its turn at a passage: itself if it was refused, or else the refused walker that it is behind. */
  holder: Walk | undefined;
  /** Tiles walked since it last looked for a passage. */
  sinceScan = Infinity;
  pace = 0.5;
  #cell: Cell | undefined;
  /** Where it was left, to tell when someone else has moved it. */
  #lastX = 0.5;
  #lastY = 0.5;
  targetSwerve = 0.5;
  lookAt = 0.5;
  waitsUntil = 0.5;
  isDeflected = false;
  looks = 0;
  /** How many members have had its goal before it. */
  swaps = 0;
  /** When the latest ordered walker pushed it, or pushed those that have pushed it. */
  displacedAt = 0.5;
  detourAt = 0.5;
  /** The walker that it is giving way to, and when that one last pushed it. */
  yieldsTo: Walk | undefined;
  pushedAt = 0.5;
  /** The rank that another has passed on to it, when the first lender did so, and when it lapses. */
  lentRank = 0.5;
  lentAt = 0.5;
  lentUntil = 0.5;
  demotedUntil = 0.5;
  stuckSeconds = 0.5;
  stalled = 0.5;
  /** The follower that `leastLeft` was measured on, and the least that has been left to walk. */
  measured: RouteFollower | undefined;
  leastLeft = Infinity;

  constructor(
    readonly crowd: Crowd,
    readonly entity: Entity,
  ) {
    this.itinerary = new Itinerary(entity, crowd.space, crowd.planner);
    this.wishX = this.wishY = this.velocityX = this.velocityY = this.swerve = this.targetSwerve = 0;
    this.waitsUntil = this.lentUntil = this.demotedUntil = this.stuckSeconds = this.stalled = 0;
    this.courseX = this.courseY = 0;
    this.pace = 1;
    this.progressAt = this.pushedAt = this.displacedAt = this.detourAt = crowd.time;
    // Walkers look round on different steps.
    this.lookAt = crowd.time + (LOOK_SECONDS * (entity.id % 6)) / 6;
    this.mark();
  }

  get isOrdered(): boolean {
    return !!this.settle;
  }

  /** The places still to pass. */
  get ahead(): Place[] {
    return this.itinerary.places;
  }

  /** Takes the entity's place as the one that the walk has left it in. */
  mark(): void {
    this.#lastX = this.entity.values.x;
    this.#lastY = this.entity.values.y;
  }

  /** Called after a platform has carried it. */
  carry(dx: number, dy: number, { left, top, right, bottom }: Bounds): void {
    this.#lastX += dx;
    this.#lastY += dy;
    this.itinerary.shift(dx, dy, ({ x, y }) => x >= left && x <= right && y >= top && y <= bottom);
  }

  step(seconds: number): void {
    const { values } = this.entity;
    const { itinerary } = this;
    const { crowd } = this;
    if (values.x !== this.#lastX || values.y !== this.#lastY) {
      // Someone who is put somewhere else does not come walking back.
      if (!this.settle || lengthOf(values.x - this.#lastX, values.y - this.#lastY) >= 1) this.arrived = false;
      this.isDeflected = true;
      this.mark();
    }
    if (!this.settle && (crowd.time - this.displacedAt) * Math.max(values.speed, 1) > RETURN_PATIENCE)
      this.arrived = false;
    if (this.arrived !== undefined) return;
    if (itinerary.needsPlan && !this.isQueued) crowd.plan(this);
    const { x, y } = values;
    updateRank(this);
    if (this.yieldsTo && isInWayOf(this, this.yieldsTo)) giveWay(this, this.yieldsTo, seconds);
    else {
      this.yieldsTo = undefined;
      if (crowd.time >= this.waitsUntil && (this.settle || mayReturn(this))) follow(this, seconds);
    }
    if (this.arrived === false) return;
    updateFacing(this, x, y, seconds);
    if (!itinerary.follower || !values.speed) this.reservation.release();
    if (!itinerary.follower || !values.speed) this.progressAt = crowd.time;
    else if ((crowd.time - this.progressAt) * values.speed > PATIENCE) this.abandonGoal();
  }

  /** Skips a goal that cannot be reached, or if it is the last, ends the walk. */
  abandonGoal(): void {
    this.progressAt = this.crowd.time;
    if (!this.itinerary.goals[1] || !this.itinerary.nextGoal()) this.arrived ??= false;
  }

  /** Returns whether the handlers of its events have left it to carry on. */
  commit(cell: Cell): boolean {
    const { probe } = this.crowd.strider;
    this.#lastX = probe.x;
    this.#lastY = probe.y;
    this.#cell = probe.cell;
    return this.crowd.strider.commit(this.entity, this.body, cell) && this.arrived === undefined;
  }

  findCell(): Cell {
    const { x, y, level } = this.entity.values;
    const { space } = this.crowd;
    const cell = this.#cell;
    const isSame = cell && cell.x === Math.floor(x) && cell.y === Math.floor(y) && cell.floor.level.name === level;
    if (isSame && cell.chunk.version === space.version) return cell;
    this.#cell = space.floor(level).at(x, y);
    return this.#cell;
  }
}

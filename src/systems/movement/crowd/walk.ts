import type { Bounds, Place } from '../../../core/base/projection';
import type { Entity } from '../../../core/entities/entity';
import { type Body, lengthOf } from '../body';
import type { Cell } from '../cell';
import { EPSILON, STRIDE } from '../probe';
import {
  findBlockers,
  findMovers,
  isBehindHolder,
  isLeaving,
  lookAhead,
  MARGIN,
  neighbours,
  outlook,
} from './avoidance';
import type { Crowd } from './crowd';
import type { GroupOrder } from './group-order';
import { Itinerary } from './itinerary';
import { Reservation } from './passages';
import type { RouteFollower } from './route-follower';

/** Seconds between two looks at the neighbours. One that is pushed off its line checks its route on every other look. */
const LOOK_SECONDS = 0.1;
/** Seconds that a walker who must wait stands before it tries again, so that it does not inch along. */
const WAIT_SECONDS = 0.12;
/** Seconds for which right of way that was passed on lasts. */
const LEND_SECONDS = 0.3;
/** Seconds in which the way it faces catches up with the way it moves, in a crowd. */
const TURN_SECONDS = 0.15;
/** Seconds that someone who has stepped aside waits before going back. */
const RETURN_SECONDS = 0.6;
/** Someone who is not back this many tiles' worth of time after the last ordered walker displaced anyone stays where it is. */
const RETURN_PATIENCE = 24;
/** A walker gives up after this many tiles' worth of time in which neither it nor those that it waits for get anywhere. */
const PATIENCE = 36;
/** One that has right of way but cannot move for this many seconds gives that up for twice as long. */
const DEADLOCK_SECONDS = 1.2;
/** It plans again after this many tiles' worth of strides into a static obstacle. */
const MAX_STALL = 0.4;
/** Added to ranks: for someone who is immovable, has given up right of way, has reserved a passage, or is idle. */
const IMMOVABLE_RANK = -1e7;
const DEMOTED_RANK = 1e6;
const RESERVED_RANK = -1e3;
const IDLE_RANK = 1e7;
/** A walker's rank may rise by this much from one step to the next, as it finds its route or passage again. */
const RANK_DRIFT = 1;
/** A place in a group is handed on at most this many times. */
const MAX_SWAPS = 16;
/** The share of the ground that a gathering's members cover. */
const PACKING = 0.3;

/**
 * An entity on its way: under an order, or back to where it stood before it stepped aside.
 *
 * Movers never overlap, since each stride collides with the rest. They get past each other by priority inheritance:
 * of two that touch, the one with less left to walk has right of way. It passes that on to whoever blocks it, who goes
 * on if it is heading away, and otherwise gives way and passes it on in turn.
 */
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
  readonly #crowd: Crowd;
  /** Tiles walked since it last looked for a passage. */
  #sinceScan = Infinity;
  #pace = 0.5;
  #cell: Cell | undefined;
  /** Where it was left, to tell when someone else has moved it. */
  #lastX = 0.5;
  #lastY = 0.5;
  #targetSwerve = 0.5;
  #lookAt = 0.5;
  #waitsUntil = 0.5;
  #isDeflected = false;
  #looks = 0;
  /** How many members have had its goal before it. */
  #swaps = 0;
  /** When the latest ordered walker pushed it, or pushed those that have pushed it. */
  #displacedAt = 0.5;
  #detourAt = 0.5;
  /** The walker that it is giving way to, and when that one last pushed it. */
  #yieldsTo: Walk | undefined;
  #pushedAt = 0.5;
  #lentRank = 0.5;
  #lentUntil = 0.5;
  #demotedUntil = 0.5;
  #stuckSeconds = 0.5;
  #stalled = 0.5;
  /** The follower that `#leastLeft` was measured on, and the least that has been left to walk. */
  #measured: RouteFollower | undefined;
  #leastLeft = Infinity;

  constructor(
    crowd: Crowd,
    readonly entity: Entity,
  ) {
    this.#crowd = crowd;
    this.itinerary = new Itinerary(entity, crowd.space, crowd.planner);
    this.wishX = this.wishY = this.velocityX = this.velocityY = this.swerve = this.#targetSwerve = 0;
    this.#waitsUntil = this.#lentUntil = this.#demotedUntil = this.#stuckSeconds = this.#stalled = 0;
    this.courseX = this.courseY = 0;
    this.#displacedAt = this.#detourAt = crowd.time;
    this.#pace = 1;
    this.progressAt = this.#pushedAt = crowd.time;
    // Walkers look round on different steps.
    this.#lookAt = crowd.time + (LOOK_SECONDS * (entity.id % 6)) / 6;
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
    const crowd = this.#crowd;
    if (values.x !== this.#lastX || values.y !== this.#lastY) {
      // Someone who is put somewhere else does not come walking back.
      if (!this.settle || lengthOf(values.x - this.#lastX, values.y - this.#lastY) >= 1) this.arrived = false;
      this.#isDeflected = true;
      this.mark();
    }
    if (!this.settle && (crowd.time - this.#displacedAt) * Math.max(values.speed, 1) > RETURN_PATIENCE)
      this.arrived = false;
    if (this.arrived !== undefined) return;
    if (itinerary.needsPlan && !this.isQueued) crowd.plan(this);
    const { x, y } = values;
    this.#updateRank();
    if (this.#yieldsTo && this.#isInWayOf(this.#yieldsTo)) this.#giveWay(this.#yieldsTo, seconds);
    else {
      this.#yieldsTo = undefined;
      if (crowd.time >= this.#waitsUntil && (this.settle || this.#mayReturn())) this.#walk(seconds);
    }
    if (this.arrived === false) return;
    this.#turn(x, y, seconds);
    if (!itinerary.follower || !values.speed) this.reservation.release();
    if (!itinerary.follower || !values.speed || this.holder) this.progressAt = crowd.time;
    else if ((crowd.time - this.progressAt) * values.speed > PATIENCE) this.abandonGoal();
  }

  /** Skips a goal that cannot be reached, or if it is the last, ends the walk. */
  abandonGoal(): void {
    this.progressAt = this.#crowd.time;
    if (!this.itinerary.goals[1] || !this.itinerary.nextGoal()) this.arrived ??= false;
  }

  // ---- Following the route

  #walk(seconds: number): void {
    const { values } = this.entity;
    const { itinerary } = this;
    const crowd = this.#crowd;
    const looks = crowd.time >= this.#lookAt;
    if (looks) this.#lookAt = Math.max(this.#lookAt + LOOK_SECONDS, crowd.time);
    if (looks && this.#isDeflected && ++this.#looks % 2) this.#rejoin();
    let budget = values.speed * seconds;
    for (let isFirst = true; this.arrived === undefined && budget > EPSILON; isFirst = false) {
      const aim = itinerary.follower;
      if (!aim) return;
      const gap = lengthOf(aim.x - values.x, aim.y - values.y);
      if (gap < EPSILON) {
        if (!this.#pass(aim)) return;
        continue;
      }
      const cell = this.#findCell();
      this.wishX = this.courseX = (aim.x - values.x) / gap;
      this.wishY = this.courseY = (aim.y - values.y) / gap;
      if (isFirst && looks) this.#look(aim, cell, gap);
      if (isFirst && this.swerve !== this.#targetSwerve) {
        this.swerve += (this.#targetSwerve - this.swerve) * Math.min(seconds / LOOK_SECONDS, 1);
        if (Math.abs(this.swerve - this.#targetSwerve) < 0.02) this.swerve = this.#targetSwerve;
      }
      if (isFirst) budget *= this.#pace;
      const length = budget && this.#stride(aim, cell, gap, budget, seconds);
      if (!length) return;
      this.#sinceScan += length;
      budget -= length;
    }
  }

  /** Takes one stride towards the waypoint. Returns its length, or 0 if that ends this step's walking. */
  #stride(aim: RouteFollower, cell: Cell, gap: number, budget: number, seconds: number): number {
    const { entity, itinerary, wishX, wishY } = this;
    const { values } = entity;
    const { strider } = this.#crowd;
    const probe = strider.mount(entity, this.body, cell);
    const length = Math.min(budget, gap, probe.stride);
    // It straightens up for the waypoint, or it would circle it.
    const swerve = gap < STRIDE ? 0 : this.swerve * Math.min(gap, 1);
    const scale = swerve ? 1 / lengthOf(1, swerve) : 1;
    const dirX = (wishX - swerve * wishY) * scale;
    const dirY = (wishY + swerve * wishX) * scale;
    probe.advance(dirX * length, dirY * length);
    const { hit } = probe;
    const headway = hit ? ((probe.x - values.x) * wishX + (probe.y - values.y) * wishY) / length : scale;
    if (swerve || hit?.isMover) this.#isDeflected = true;
    let isCrowded = false;
    if (hit && headway < 0.7) {
      const blockers = findBlockers(this, cell, hit, wishX, wishY);
      isCrowded = blockers > 0;
      if (isCrowded && (this.#arrivesBeside(aim, blockers) || this.#swapsPlaces(gap + aim.rest, blockers))) return 0;
      if (isCrowded && !this.#push(blockers) && headway < 0.3) {
        this.#waitsUntil = this.#crowd.time + WAIT_SECONDS;
        return 0;
      }
      if (isCrowded) this.#noteStuck((seconds * length) / Math.max(budget, length), neighbours[0]);
      // Being deflected backwards would only have to be undone.
      if (headway < 0) probe.put(cell, values.x, values.y);
    }
    // Strides add up to slightly more or less.
    if (!hit && length > gap - EPSILON) {
      const end = probe.across(probe.cell, Math.floor(aim.x) - probe.cell.x, Math.floor(aim.y) - probe.cell.y);
      if (end) probe.put(end, aim.x, aim.y);
    }
    if (!this.#commit(cell) || itinerary.follower !== aim || this.givenAt === this.#crowd.steps) return 0;
    const left = lengthOf(aim.x - values.x, aim.y - values.y);
    this.#noteProgress(aim, left + aim.rest);
    if (left < EPSILON) return this.#pass(aim) ? length : 0;
    this.#stalled = headway < 0.05 && !isCrowded && !swerve ? this.#stalled + length : 0;
    if (hit && swerve && !isCrowded && headway < 0.3) this.swerve = this.#targetSwerve = 0;
    // Against a slope's side, where a walker stops depends on where its strides fall.
    if (this.#stalled && left < STRIDE && aim.isLast && aim.floor === cell.floor) this.#finishLeg(aim);
    else if (this.#stalled > MAX_STALL || (hit && !hit.isMover && itinerary.isGiven && !itinerary.goal)) this.#replan();
    return length;
  }

  #look(aim: RouteFollower, cell: Cell, gap: number): void {
    const { itinerary } = this;
    const isAlone = this.entity.values.flying || this.#crowd.space.moverCount <= +!!this.body?.isMover;
    const { reservation } = this;
    const { passages, time } = this.#crowd;
    if (
      !isAlone &&
      this.body?.isMover &&
      this.settle &&
      (this.#sinceScan > 0.7 || reservation.isRefused || aim !== this.#measured)
    ) {
      this.#sinceScan = 0;
      passages.reserve(reservation, itinerary.graph, itinerary.here, aim, time);
    }
    if (!isAlone) lookAhead(this, cell, aim.isLast ? gap : Infinity);
    const leader = isAlone ? undefined : outlook.leader;
    const holder =
      !isAlone && reservation.isRefused ? this : leader && isBehindHolder(this, leader) ? leader.holder : undefined;
    this.holder = holder?.reservation.isRefused && holder.arrived === undefined && !isAlone ? holder : undefined;
    this.#targetSwerve = isAlone || this.holder ? 0 : outlook.swerve;
    this.#pace = this.holder ? 0 : isAlone ? 1 : outlook.pace;
    if (leader) this.progressAt = Math.max(this.progressAt, leader.progressAt);
    if (this.#pace < 1) this.#isDeflected = true;
    if (aim.route.isPartial && gap + aim.rest < 6 && !itinerary.isOutdated) itinerary.requestPlan(true);
  }

  /** Finds a waypoint in sight after being pushed about. */
  #rejoin(): void {
    const { itinerary } = this;
    const { follower, goal, here } = itinerary;
    this.#isDeflected = !!this.swerve;
    if (!follower || itinerary.needsPlan) return;
    if (goal?.stop && goal.floor === here.floor && goal.gapAt(here.x, here.y) < 0.05) this.#finishLeg(follower);
    else if (!follower.rejoin(itinerary.graph, here)) itinerary.requestPlan();
  }

  /** Called at a waypoint. Returns whether it can go on in this step. */
  #pass(aim: RouteFollower): boolean {
    const { itinerary } = this;
    const { here } = itinerary;
    if (aim.floor !== here.floor && (itinerary.goal || itinerary.current.level !== undefined)) this.#replan();
    else if (aim.isLast) this.#finishLeg(aim);
    else aim.advance(itinerary.graph, here);
    return !!itinerary.follower;
  }

  #finishLeg(aim: RouteFollower): void {
    const { itinerary, body } = this;
    if (itinerary.isOutdated || aim.route.isPartial || itinerary.hasGoalMoved) {
      itinerary.follower = undefined;
      if (!itinerary.isOutdated) itinerary.requestPlan(aim.route.isPartial);
      this.#crowd.plan(this);
    } else if (!itinerary.nextGoal()) {
      this.arrived = true;
      if (body && this.settle) body.gathering ??= { x: aim.x, y: aim.y, size: body.radius ** 2 };
    }
  }

  #replan(): void {
    this.#stalled = 0;
    if (this.itinerary.retry()) this.#crowd.plan(this);
    else this.abandonGoal();
  }

  #noteProgress(aim: RouteFollower, left: number): void {
    if (aim === this.#measured && left > this.#leastLeft - 0.1) return;
    if (aim === this.#measured) this.progressAt = this.#crowd.time;
    this.#stuckSeconds = 0;
    this.#measured = aim;
    this.#leastLeft = left;
  }

  // ---- Right of way

  #updateRank(): void {
    const { x, y, immovable } = this.entity.values;
    const { time } = this.#crowd;
    const aim = this.itinerary.follower;
    let rank = aim ? lengthOf(aim.x - x, aim.y - y) + aim.rest : DEMOTED_RANK;
    if (this.reservation.lanes.length) rank = RESERVED_RANK + this.reservation.distance - this.#sinceScan;
    else if (this.holder) rank += DEMOTED_RANK;
    // The id breaks ties.
    rank += (this.entity.id % 1024) * 1e-6 + (time < this.#demotedUntil ? DEMOTED_RANK : 0);
    rank += !this.settle ? IDLE_RANK : immovable ? IMMOVABLE_RANK : 0;
    this.rank = time < this.#lentUntil ? Math.min(rank, this.#lentRank) : rank;
  }

  /** Passes its right of way to the blockers in `neighbours`. Returns false, and pushes none, if it must wait for one. */
  #push(count: number): boolean {
    const crowd = this.#crowd;
    const { x, y } = this.entity.values;
    let mustWait = false;
    for (let i = 0; i < count; i++) {
      const other = neighbours[i].walk;
      if (other) this.progressAt = Math.max(this.progressAt, other.progressAt);
      mustWait ||= !!other && this.#isOutrankedBy(other);
    }
    if (mustWait && !this.#yieldsTo) return false;
    for (let i = 0; i < count; i++) {
      const other = neighbours[i].walk ?? this.#rouse(neighbours[i]);
      if (!other || this.#isOutrankedBy(other)) continue;
      other.#displacedAt = Math.max(other.#displacedAt, this.settle ? crowd.time : this.#displacedAt);
      other.#lentRank = other.rank = this.rank + 1e-3;
      other.#lentUntil = crowd.time + LEND_SECONDS;
      if (this.settle) other.progressAt = Math.max(other.progressAt, this.progressAt);
      const isWalking = other.itinerary.follower && other.settle && other.entity.values.speed > 0 && !other.holder;
      if (isWalking && !other.#yieldsTo && isLeaving(other, x, y)) continue;
      if (this.#yieldsTo === other) continue;
      other.#yieldsTo = this;
      other.#pushedAt = crowd.time;
    }
    return !mustWait;
  }

  /** One that is giving way to it has its rank from it, if perhaps from a moment ago. */
  #isOutrankedBy(other: Walk): boolean {
    return other.rank < this.rank && other.#yieldsTo !== this;
  }

  /** Asks an idle mover to step aside. If it will not, this walker soon looks for a way round. */
  #rouse(body: Body): Walk | undefined {
    const crowd = this.#crowd;
    if (!this.#yieldsTo && this.depth > 1) return undefined;
    const other = crowd.rouse(body, this.depth + 1);
    if (other) other.#displacedAt = -Infinity;
    else if (this.settle && crowd.time - Math.max(this.progressAt, this.#detourAt) > DEADLOCK_SECONDS) this.#detour();
    return other;
  }

  #detour(): void {
    this.#detourAt = this.#crowd.time;
    this.#crowd.detour(this);
  }

  /** Counts the time for which it has pushed others without getting any nearer. */
  #noteStuck(seconds: number, blocker: Body): void {
    const { time } = this.#crowd;
    this.#stuckSeconds += seconds;
    if (this.#stuckSeconds < DEADLOCK_SECONDS) return;
    this.#stuckSeconds = 0;
    if (blocker.walk?.isOrdered) this.#demotedUntil = time + 2 * DEADLOCK_SECONDS;
    else if (this.settle) this.#detour();
  }

  /** Whether it is still in front of, and close to, a walker that has right of way over it. */
  #isInWayOf(other: Walk): boolean {
    const own = this.entity.values;
    const { x, y, radius } = other.entity.values;
    const width = own.radius + radius + MARGIN;
    const ahead = (own.x - x) * other.wishX + (own.y - y) * other.wishY;
    const right = (own.y - y) * other.wishX - (own.x - x) * other.wishY;
    const isRecent = this.#crowd.time - this.#pushedAt < 2 * LEND_SECONDS;
    return (
      isRecent &&
      other.arrived === undefined &&
      other.rank < this.rank + RANK_DRIFT &&
      ahead > 0 &&
      Math.abs(right) < width &&
      ahead < width + 0.5
    );
  }

  /** Moves back and to one side of another walker's line, as far as that walker needs. */
  #giveWay(other: Walk, seconds: number): void {
    const { entity } = this;
    const own = entity.values;
    const { x, y, radius, speed } = other.entity.values;
    const crowd = this.#crowd;
    const distance = lengthOf(own.x - x, own.y - y) || 1;
    const side = (own.y - y) * other.wishX - (own.x - x) * other.wishY > 0 ? 1.2 : -1.2;
    const dirX = (own.x - x) / distance - side * other.wishY;
    const dirY = (own.y - y) / distance + side * other.wishX;
    this.wishX = dirX / lengthOf(dirX, dirY);
    this.wishY = dirY / lengthOf(dirX, dirY);
    this.#isDeflected = true;
    this.#lookAt = this.#looks = this.swerve = this.#targetSwerve = 0;
    this.#sinceScan = Math.max(this.#sinceScan, 0.71);
    this.#lentRank = other.rank + 1e-3;
    this.#lentUntil = crowd.time + LEND_SECONDS;
    const room = own.radius + radius + 2 * MARGIN - distance;
    if (room < 0.01) return;
    const cell = this.#findCell();
    const probe = crowd.strider.mount(entity, this.body, cell);
    const length = Math.min(Math.max(own.speed, speed) * seconds, probe.stride);
    probe.advance(this.wishX * length, this.wishY * length);
    const moved = lengthOf(probe.x - own.x, probe.y - own.y);
    if (probe.hit && moved < 0.7 * length) {
      const awayX = (own.x - x) / distance;
      const awayY = (own.y - y) / distance;
      // With no room at the side it backs off, and so must those behind it.
      this.#push(findBlockers(this, cell, probe.hit, this.wishX + awayX, this.wishY + awayY));
      if (moved < 0.3 * length) probe.put(cell, own.x, own.y).advance(awayX * length, awayY * length);
      if (probe.hit?.isMover) this.#push(findBlockers(this, cell, probe.hit, awayX, awayY));
    }
    if (lengthOf(probe.x - own.x, probe.y - own.y) < 0.1 * length) return;
    if (other.rank < this.rank) this.#pushedAt = crowd.time;
    this.#commit(cell);
  }

  /** Whether those that it stepped aside for have gone by. */
  #mayReturn(): boolean {
    const { x, y, radius } = this.entity.values;
    const { time } = this.#crowd;
    if (time - this.#pushedAt < RETURN_SECONDS) return false;
    // One place in a gathering is as good as another.
    if (this.body?.gathering && this.body.gathering.size > 1.5 * radius ** 2) this.arrived = false;
    if (this.velocityX ** 2 + this.velocityY ** 2 > 0.01) return true;
    const count = findMovers(this, this.#findCell(), x, y, radius + 0.75);
    for (let i = 0; i < count; i++) {
      if (!neighbours[i].walk?.isOrdered) continue;
      this.#waitsUntil = time + RETURN_SECONDS / 2;
      this.progressAt = this.#displacedAt = time;
      return false;
    }
    return true;
  }

  /** Swaps places with a blocker in `neighbours` that is of its group and has arrived, if it has `left` tiles to go past that. */
  #swapsPlaces(left: number, count: number): boolean {
    const { group, itinerary, body } = this;
    if (!group || !this.settle || !body || itinerary.isOutdated || this.#swaps >= MAX_SWAPS) return false;
    const { x, y, radius } = body;
    for (let i = 0; i < count; i++) {
      const other = neighbours[i];
      if (other.group !== group || other.radius !== radius || other.entity?.immovable) continue;
      const home = other.walk?.itinerary.current ?? other;
      const distance = lengthOf(home.x - x, home.y - y);
      if (distance > 8 * radius || left < distance + 4 * radius) continue;
      const successor = this.#crowd.swapPlaces(this, other);
      // The other leaves first, or the two would only change ends.
      successor.#lentRank = this.rank - 1e3;
      successor.#lentUntil = this.#crowd.time + 3 * LEND_SECONDS;
      successor.#swaps = this.#swaps + 1;
      this.#waitsUntil = this.#crowd.time + LEND_SECONDS;
      return true;
    }
    return false;
  }

  /** Ends the leg if one of the blockers in `neighbours` has its place on the goal, or in a gathering round it. */
  #arrivesBeside(aim: RouteFollower, count: number): boolean {
    const { x, y, radius } = this.entity.values;
    const { itinerary, body } = this;
    const { goal } = itinerary;
    const isVisiting = !!goal?.stop && goal.gapAt(x, y) < 0.1;
    if (goal?.stop && !isVisiting) return false;
    const end = aim.route.isPartial ? itinerary.current : aim.route.read(aim.route.length - 1);
    const distance = lengthOf(end.x - x, end.y - y);
    for (let i = 0; i < count; i++) {
      const other = neighbours[i];
      // A place on a given path is passed near enough if anyone is on it.
      if (other.walk?.isOrdered && !itinerary.goals[1] && !isVisiting) continue;
      const width = radius + other.radius + other.halfX;
      const home = (!other.walk?.isOrdered && other.walk?.itinerary.current) || other;
      const isOnGoal = lengthOf(home.x - end.x, home.y - end.y) < width - 0.01 && distance < 2 * width + MARGIN;
      const gathering = this.settle && other.gathering;
      const joins =
        gathering &&
        lengthOf(gathering.x - end.x, gathering.y - end.y) < width - 0.01 &&
        distance < Math.sqrt(gathering.size / PACKING) + width;
      if (!isOnGoal && !joins && !isVisiting) continue;
      if (joins && body && !itinerary.goals[1]) {
        gathering.size += radius ** 2;
        body.gathering = gathering;
      }
      if (joins) aim.route.isPartial = false;
      this.#finishLeg(aim);
      return true;
    }
    return false;
  }

  // ---- The entity

  /** Returns whether the handlers of its events have left it to carry on. */
  #commit(cell: Cell): boolean {
    const { probe } = this.#crowd.strider;
    this.#lastX = probe.x;
    this.#lastY = probe.y;
    this.#cell = probe.cell;
    return this.#crowd.strider.commit(this.entity, this.body, cell) && this.arrived === undefined;
  }

  #findCell(): Cell {
    const { x, y, level } = this.entity.values;
    const { space } = this.#crowd;
    const cell = this.#cell;
    const isSame = cell && cell.x === Math.floor(x) && cell.y === Math.floor(y) && cell.floor.level.name === level;
    if (isSame && cell.chunk.version === space.version) return cell;
    this.#cell = space.floor(level).at(x, y);
    return this.#cell;
  }

  /** Updates its velocity and facing after a step that began at (x, y). */
  #turn(x: number, y: number, seconds: number): void {
    const { values } = this.entity;
    if (this.#isDeflected || this.swerve) {
      const share = Math.min(seconds / TURN_SECONDS, 1);
      this.velocityX += ((values.x - x) / seconds - this.velocityX) * share;
      this.velocityY += ((values.y - y) / seconds - this.velocityY) * share;
      // It keeps facing its goal while it shuffles.
      const bias = this.settle ? 0.4 * values.speed : 0;
      const aim = this.itinerary.follower;
      const gap = aim ? lengthOf(aim.x - x, aim.y - y) : 0;
      const faceX = this.velocityX + (aim && gap ? (bias * (aim.x - x)) / gap : 0);
      const faceY = this.velocityY + (aim && gap ? (bias * (aim.y - y)) / gap : 0);
      if (values.x !== x || values.y !== y) this.#face(faceX, faceY, lengthOf(faceX, faceY) > 0.2 * values.speed);
    } else {
      const isMoving = values.x !== x || values.y !== y;
      const velocityX = isMoving ? this.wishX * values.speed : 0;
      const velocityY = isMoving ? this.wishY * values.speed : 0;
      const hasTurned = Math.abs(velocityX - this.velocityX) + Math.abs(velocityY - this.velocityY) > 1e-6;
      this.velocityX = velocityX;
      this.velocityY = velocityY;
      if (isMoving) this.#face(velocityX, velocityY, hasTurned);
    }
  }

  #face(x: number, y: number, hasTurned: boolean): void {
    const { entity } = this;
    if (hasTurned) entity.turnTo(this.#crowd.space.stage.projection.facingOf(x, y));
    entity.isSteered = true;
  }
}

// Movers never overlap, since each stride collides with the rest. They get past each other by priority inheritance: of
// two that touch, the one with less left to walk has right of way. It passes that on to whoever blocks it, who goes on if
// it is heading away, and otherwise gives way and passes it on in turn.
import { type Body, lengthOf } from '../body';
import { findBlockers, findMovers, isLeaving, MARGIN, neighbours } from './avoidance';
import type { Walk } from './walk';

/** Seconds for which right of way that was passed on lasts. */
export const LEND_SECONDS = 0.3;
/** Seconds that someone who has stepped aside waits before going back. */
const RETURN_SECONDS = 0.6;
/** Passed from one to the next, it lasts no more than this many seconds in all, or a ring of walkers could keep it for good. */
const LONGEST_LOAN = 2;
/** One that has right of way but cannot move for this many seconds gives that up for twice as long. */
const DEADLOCK_SECONDS = 1.2;
/** Added to ranks: for someone who is immovable, is waiting, has given up right of way, has reserved a passage, or is idle. */
const IMMOVABLE_RANK = -1e7;
const WAITING_RANK = 1e6;
const DEMOTED_RANK = 2e6;
const RESERVED_RANK = -1e3;
const IDLE_RANK = 1e7;
/** A walker's rank may rise by this much from one step to the next, as it finds its route or passage again. */
const RANK_DRIFT = 1;

export function updateRank(walk: Walk): void {
  const { x, y, immovable } = walk.entity.values;
  const { time } = walk.crowd;
  const aim = walk.itinerary.follower;
  let rank = aim ? lengthOf(aim.x - x, aim.y - y) + aim.rest : WAITING_RANK;
  if (walk.reservation.lanes.length) rank = RESERVED_RANK + walk.reservation.distance - walk.sinceScan;
  else if (walk.holder) rank += WAITING_RANK;
  // The id breaks ties.
  rank += (walk.entity.id % 1024) * 1e-6 + (time < walk.demotedUntil ? DEMOTED_RANK : 0);
  rank += !walk.settle ? IDLE_RANK : immovable ? IMMOVABLE_RANK : 0;
  walk.rank = time < walk.lentUntil ? Math.min(rank, walk.lentRank) : rank;
}

/** Passes its right of way to the blockers in `neighbours`. Returns false, and pushes none, if it must wait for one. */
export function pushBlockers(walk: Walk, count: number): boolean {
  const { crowd } = walk;
  const { x, y } = walk.entity.values;
  let mustWait = false;
  for (let i = 0; i < count; i++) {
    const other = neighbours[i].walk;
    if (other) walk.progressAt = Math.max(walk.progressAt, other.progressAt);
    mustWait ||= !!other && isOutrankedBy(walk, other);
  }
  if (mustWait && !walk.yieldsTo) return false;
  for (let i = 0; i < count; i++) {
    const other = neighbours[i].walk ?? rouse(walk, neighbours[i]);
    if (!other || other === walk.yieldsTo || isOutrankedBy(walk, other)) continue;
    other.displacedAt = Math.max(other.displacedAt, walk.settle ? crowd.time : walk.displacedAt);
    lend(walk, other);
    other.rank = other.lentRank;
    if (walk.settle) other.progressAt = Math.max(other.progressAt, walk.progressAt);
    const isWalking = other.itinerary.follower && other.settle && other.entity.values.speed > 0 && !other.holder;
    if (isWalking && !other.yieldsTo && isLeaving(other, x, y)) continue;
    other.yieldsTo = walk;
    other.pushedAt = crowd.time;
  }
  return !mustWait;
}

function lend(from: Walk, to: Walk): void {
  const { time } = from.crowd;
  to.lentAt = from.rank === from.lentRank ? from.lentAt : time;
  to.lentRank = from.rank + 1e-3;
  to.lentUntil = Math.min(time + LEND_SECONDS, to.lentAt + LONGEST_LOAN);
}

/** One that is giving way to it has its rank from it, if perhaps from a moment ago. */
function isOutrankedBy(walk: Walk, other: Walk): boolean {
  return other.rank < walk.rank && other.yieldsTo !== walk;
}

/** Asks an idle mover to step aside. If it will not, this walker soon looks for a way round. */
function rouse(walk: Walk, body: Body): Walk | undefined {
  const { crowd } = walk;
  if (!walk.yieldsTo && walk.depth > 1) return undefined;
  const other = crowd.rouse(body, walk.depth + 1);
  if (other) other.displacedAt = -Infinity;
  else if (walk.settle && crowd.time - Math.max(walk.progressAt, walk.detourAt) > DEADLOCK_SECONDS) detour(walk);
  return other;
}

function detour(walk: Walk): void {
  walk.detourAt = walk.crowd.time;
  walk.crowd.detour(walk);
}

/** Counts the time for which it has pushed others without getting any nearer. */
export function noteStuck(walk: Walk, seconds: number, blocker: Body): void {
  const { time } = walk.crowd;
  walk.stuckSeconds += seconds;
  if (walk.stuckSeconds < DEADLOCK_SECONDS) return;
  walk.stuckSeconds = 0;
  if (blocker.walk?.isOrdered) walk.demotedUntil = time + 2 * DEADLOCK_SECONDS;
  else if (walk.settle) detour(walk);
}

/** Whether it is still in front of, and close to, a walker that has right of way over it. */
export function isInWayOf(walk: Walk, other: Walk): boolean {
  const own = walk.entity.values;
  const { x, y, radius } = other.entity.values;
  const width = own.radius + radius + MARGIN;
  const ahead = (own.x - x) * other.wishX + (own.y - y) * other.wishY;
  const right = (own.y - y) * other.wishX - (own.x - x) * other.wishY;
  const isRecent = walk.crowd.time - walk.pushedAt < 2 * LEND_SECONDS;
  return (
    isRecent &&
    other.arrived === undefined &&
    other.rank < walk.rank + RANK_DRIFT &&
    ahead > 0 &&
    Math.abs(right) < width &&
    ahead < width + 0.5
  );
}

/** Moves back and to one side of another walker's line, as far as that walker needs. */
export function giveWay(walk: Walk, other: Walk, seconds: number): void {
  const { entity } = walk;
  const own = entity.values;
  const { x, y, radius, speed } = other.entity.values;
  const { crowd } = walk;
  const distance = lengthOf(own.x - x, own.y - y) || 1;
  const side = (own.y - y) * other.wishX - (own.x - x) * other.wishY > 0 ? 1.2 : -1.2;
  const dirX = (own.x - x) / distance - side * other.wishY;
  const dirY = (own.y - y) / distance + side * other.wishX;
  walk.wishX = dirX / lengthOf(dirX, dirY);
  walk.wishY = dirY / lengthOf(dirX, dirY);
  walk.isDeflected = true;
  walk.lookAt = walk.looks = walk.swerve = walk.targetSwerve = 0;
  walk.sinceScan = Math.max(walk.sinceScan, 0.71);
  lend(other, walk);
  const room = own.radius + radius + 2 * MARGIN - distance;
  if (room < 0.01) return;
  const cell = walk.findCell();
  const probe = crowd.strider.mount(entity, walk.body, cell);
  const length = Math.min(Math.max(own.speed, speed) * seconds, probe.stride);
  probe.advance(walk.wishX * length, walk.wishY * length);
  const moved = lengthOf(probe.x - own.x, probe.y - own.y);
  if (probe.hit && moved < 0.7 * length) {
    const awayX = (own.x - x) / distance;
    const awayY = (own.y - y) / distance;
    // With no room at the side it backs off, and so must those behind it.
    pushBlockers(walk, findBlockers(walk, cell, probe.hit, walk.wishX + awayX, walk.wishY + awayY));
    if (moved < 0.3 * length) probe.put(cell, own.x, own.y).advance(awayX * length, awayY * length);
    if (probe.hit?.isMover) pushBlockers(walk, findBlockers(walk, cell, probe.hit, awayX, awayY));
  }
  if (lengthOf(probe.x - own.x, probe.y - own.y) < 0.1 * length) return;
  if (other.rank < walk.rank) walk.pushedAt = crowd.time;
  walk.commit(cell);
}

/** Whether those that it stepped aside for have gone by. */
export function mayReturn(walk: Walk): boolean {
  const { x, y, radius } = walk.entity.values;
  const { time } = walk.crowd;
  if (time - walk.pushedAt < RETURN_SECONDS) return false;
  // One place in a gathering is as good as another.
  if (walk.body?.gathering && walk.body.gathering.size > 1.5 * radius ** 2) walk.arrived = false;
  if (walk.velocityX ** 2 + walk.velocityY ** 2 > 0.01) return true;
  const count = findMovers(walk, walk.findCell(), x, y, radius + 0.75);
  for (let i = 0; i < count; i++) {
    if (!neighbours[i].walk?.isOrdered) continue;
    walk.waitsUntil = time + RETURN_SECONDS / 2;
    walk.progressAt = walk.displacedAt = time;
    return false;
  }
  return true;
}

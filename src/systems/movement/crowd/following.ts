// Takes a walker along its route, stride by stride.
import { lengthOf } from '../body';
import type { Cell } from '../cell';
import { EPSILON, STRIDE } from '../probe';
import { arrivesBeside, finishLeg, swapsPlaces } from './arrival';
import { findBlockers, isBehindHolder, lookAhead, neighbours, outlook } from './avoidance';
import { noteStuck, pushBlockers } from './right-of-way';
import type { RouteFollower } from './route-follower';
import type { Walk } from './walk';

/** Seconds between two looks at the neighbours. One that is pushed off its line checks its route on every other look. */
export const LOOK_SECONDS = 0.1;
/** Seconds that a walker who must wait stands before it tries again, so that it does not inch along. */
const WAIT_SECONDS = 0.12;
/** It plans again after this many tiles' worth of strides into a static obstacle. */
const MAX_STALL = 0.4;

export function follow(walk: Walk, seconds: number): void {
  const { values } = walk.entity;
  const { itinerary } = walk;
  const { crowd } = walk;
  const looks = crowd.time >= walk.lookAt;
  if (looks) walk.lookAt = Math.max(walk.lookAt + LOOK_SECONDS, crowd.time);
  if (looks && walk.isDeflected && ++walk.looks % 2) rejoin(walk);
  let budget = values.speed * seconds;
  for (let isFirst = true; walk.arrived === undefined && budget > EPSILON; isFirst = false) {
    const aim = itinerary.follower;
    if (!aim) return;
    const gap = lengthOf(aim.x - values.x, aim.y - values.y);
    if (gap < EPSILON) {
      if (!pass(walk, aim)) return;
      continue;
    }
    const cell = walk.findCell();
    walk.wishX = walk.courseX = (aim.x - values.x) / gap;
    walk.wishY = walk.courseY = (aim.y - values.y) / gap;
    if (isFirst && looks) look(walk, aim, cell, gap);
    if (isFirst && walk.swerve !== walk.targetSwerve) {
      walk.swerve += (walk.targetSwerve - walk.swerve) * Math.min(seconds / LOOK_SECONDS, 1);
      if (Math.abs(walk.swerve - walk.targetSwerve) < 0.02) walk.swerve = walk.targetSwerve;
    }
    if (isFirst) budget *= walk.pace;
    const length = budget && stride(walk, aim, cell, gap, budget, seconds);
    if (!length) return;
    walk.sinceScan += length;
    budget -= length;
  }
}

/** Takes one stride towards the waypoint. Returns its length, or 0 if that ends this step's walking. */
function stride(walk: Walk, aim: RouteFollower, cell: Cell, gap: number, budget: number, seconds: number): number {
  const { entity, itinerary, wishX, wishY } = walk;
  const { values } = entity;
  const { strider } = walk.crowd;
  const probe = strider.mount(entity, walk.body, cell);
  const length = Math.min(budget, gap, probe.stride);
  // It straightens up for the waypoint, or it would circle it.
  const swerve = gap < STRIDE ? 0 : walk.swerve * Math.min(gap, 1);
  const scale = swerve ? 1 / lengthOf(1, swerve) : 1;
  const dirX = (wishX - swerve * wishY) * scale;
  const dirY = (wishY + swerve * wishX) * scale;
  probe.advance(dirX * length, dirY * length);
  const { hit } = probe;
  const headway = hit ? ((probe.x - values.x) * wishX + (probe.y - values.y) * wishY) / length : scale;
  if (swerve || hit?.isMover) walk.isDeflected = true;
  let isCrowded = false;
  if (hit && headway < 0.7) {
    const blockers = findBlockers(walk, cell, hit, wishX, wishY);
    isCrowded = blockers > 0;
    if (isCrowded && (arrivesBeside(walk, aim, blockers) || swapsPlaces(walk, gap + aim.rest, blockers))) return 0;
    if (isCrowded && !pushBlockers(walk, blockers) && headway < 0.3) {
      walk.waitsUntil = walk.crowd.time + WAIT_SECONDS;
      return 0;
    }
    if (isCrowded) noteStuck(walk, (seconds * length) / Math.max(budget, length), neighbours[0]);
    // Being deflected backwards would only have to be undone.
    if (headway < 0) probe.put(cell, values.x, values.y);
  }
  // Strides add up to slightly more or less.
  if (!hit && length > gap - EPSILON) {
    const end = probe.across(probe.cell, Math.floor(aim.x) - probe.cell.x, Math.floor(aim.y) - probe.cell.y);
    if (end) probe.put(end, aim.x, aim.y);
  }
  if (!walk.commit(cell) || itinerary.follower !== aim || walk.givenAt === walk.crowd.steps) return 0;
  const left = lengthOf(aim.x - values.x, aim.y - values.y);
  noteProgress(walk, aim, left + aim.rest);
  if (left < EPSILON) return pass(walk, aim) ? length : 0;
  walk.stalled = headway < 0.05 && !isCrowded && !swerve ? walk.stalled + length : 0;
  if (hit && swerve && !isCrowded && headway < 0.3) walk.swerve = walk.targetSwerve = 0;
  // Against a slope's side, where a walker stops depends on where its strides fall.
  if (walk.stalled && left < STRIDE && aim.isLast && aim.floor === cell.floor) finishLeg(walk, aim);
  else if (walk.stalled > MAX_STALL || (hit && !hit.isMover && itinerary.isGiven && !itinerary.goal)) replan(walk);
  return length;
}

function look(walk: Walk, aim: RouteFollower, cell: Cell, gap: number): void {
  const { itinerary } = walk;
  const isAlone = walk.entity.values.flying || walk.crowd.space.moverCount <= +!!walk.body?.isMover;
  const { reservation } = walk;
  const { passages, time } = walk.crowd;
  reservation.progressAt = walk.progressAt;
  if (
    !isAlone &&
    walk.body?.isMover &&
    walk.settle &&
    (walk.sinceScan > 0.7 || reservation.isRefused || aim !== walk.measured)
  ) {
    walk.sinceScan = 0;
    passages.reserve(reservation, itinerary.graph, itinerary.here, aim, time);
  }
  if (!isAlone) lookAhead(walk, cell, aim.isLast ? gap : Infinity);
  const leader = isAlone ? undefined : outlook.leader;
  const holder =
    !isAlone && reservation.isRefused ? walk : leader && isBehindHolder(walk, leader) ? leader.holder : undefined;
  walk.holder = holder?.reservation.isRefused && holder.arrived === undefined && !isAlone ? holder : undefined;
  walk.targetSwerve = isAlone || walk.holder ? 0 : outlook.swerve;
  walk.pace = walk.holder ? 0 : isAlone ? 1 : outlook.pace;
  walk.progressAt = Math.max(reservation.progressAt, leader?.progressAt ?? 0, walk.holder?.progressAt ?? 0);
  if (walk.pace < 1) walk.isDeflected = true;
  if (aim.route.isPartial && gap + aim.rest < 6 && !itinerary.isOutdated) itinerary.requestPlan(true);
}

/** Finds a waypoint in sight after being pushed about. */
function rejoin(walk: Walk): void {
  const { itinerary } = walk;
  const { follower, goal, here } = itinerary;
  walk.isDeflected = !!walk.swerve;
  if (!follower || itinerary.needsPlan) return;
  if (goal?.stop && goal.floor === here.floor && goal.gapAt(here.x, here.y) < 0.05) finishLeg(walk, follower);
  else if (!follower.rejoin(itinerary.graph, here)) itinerary.requestPlan();
}

/** Called at a waypoint. Returns whether it can go on in this step. */
function pass(walk: Walk, aim: RouteFollower): boolean {
  const { itinerary } = walk;
  const { here } = itinerary;
  if (aim.floor !== here.floor && (itinerary.goal || itinerary.current.level !== undefined)) replan(walk);
  else if (aim.isLast) finishLeg(walk, aim);
  else aim.advance(itinerary.graph, here);
  return !!itinerary.follower;
}

function replan(walk: Walk): void {
  walk.stalled = 0;
  if (walk.itinerary.retry()) walk.crowd.plan(walk);
  else walk.abandonGoal();
}

function noteProgress(walk: Walk, aim: RouteFollower, left: number): void {
  if (aim === walk.measured && left > walk.leastLeft - 0.1) return;
  if (aim === walk.measured) walk.progressAt = walk.crowd.time;
  walk.stuckSeconds = 0;
  walk.measured = aim;
  walk.leastLeft = left;
}

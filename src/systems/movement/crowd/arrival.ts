// How a leg ends: at its goal, beside others who stand there, or in the place of another member of the group.
import { lengthOf } from '../body';
import { MARGIN, neighbours } from './avoidance';
import { LEND_SECONDS } from './right-of-way';
import type { RouteFollower } from './route-follower';
import type { Walk } from './walk';

/** A place in a group is handed on at most this many times. */
const MAX_SWAPS = 16;
/** The share of the ground that a gathering's members cover. */
const PACKING = 0.3;
/** Among walls a gathering is no disc. After so many seconds without getting nearer, a walker joins it wherever it is. */
const CROWDED_SECONDS = 1;

export function finishLeg(walk: Walk, aim: RouteFollower): void {
  const { itinerary, body } = walk;
  if (itinerary.isOutdated || aim.route.isPartial || itinerary.hasGoalMoved) {
    itinerary.follower = undefined;
    if (!itinerary.isOutdated) itinerary.requestPlan(aim.route.isPartial);
    walk.crowd.plan(walk);
  } else if (!itinerary.nextGoal()) {
    walk.arrived = true;
    if (body && walk.settle) body.gathering ??= { x: aim.x, y: aim.y, size: body.radius ** 2 };
  }
}

/** Swaps places with a blocker in `neighbours` that is of its group and has arrived, if it has `left` tiles to go past that. */
export function swapsPlaces(walk: Walk, left: number, count: number): boolean {
  const { group, itinerary, body } = walk;
  if (!group || !walk.settle || !body || itinerary.isOutdated || walk.swaps >= MAX_SWAPS) return false;
  const { x, y, radius } = body;
  for (let i = 0; i < count; i++) {
    const other = neighbours[i];
    if (other.group !== group || other.radius !== radius || other.entity?.immovable) continue;
    const home = other.walk?.itinerary.current ?? other;
    const distance = lengthOf(home.x - x, home.y - y);
    if (distance > 8 * radius || left < distance + 4 * radius) continue;
    const successor = walk.crowd.swapPlaces(walk, other);
    // The other leaves first, or the two would only change ends.
    successor.lentRank = walk.rank - 1e3;
    successor.lentAt = walk.crowd.time;
    successor.lentUntil = walk.crowd.time + 3 * LEND_SECONDS;
    successor.swaps = walk.swaps + 1;
    walk.waitsUntil = walk.crowd.time + LEND_SECONDS;
    return true;
  }
  return false;
}

/** Ends the leg if one of the blockers in `neighbours` has its place on the goal, or in a gathering round it. */
export function arrivesBeside(walk: Walk, aim: RouteFollower, count: number): boolean {
  const { x, y, radius } = walk.entity.values;
  const { itinerary, body } = walk;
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
    const gathering = walk.settle && other.gathering;
    const joins =
      gathering &&
      lengthOf(gathering.x - end.x, gathering.y - end.y) < width - 0.01 &&
      (distance < Math.sqrt(gathering.size / PACKING) + width || walk.crowd.time - walk.progressAt > CROWDED_SECONDS);
    if (!isOnGoal && !joins && !isVisiting) continue;
    if (joins && body && !itinerary.goals[1]) {
      gathering.size += radius ** 2;
      body.gathering = gathering;
    }
    if (joins) aim.route.isPartial = false;
    finishLeg(walk, aim);
    return true;
  }
  return false;
}

// Walks in a save. Routes are left out, and planned again after a restore.
import {
  between,
  checkRecord,
  checkUnique,
  fields,
  isBoolean,
  isCell,
  isFiniteNumber,
  isObject,
  listOf,
  POSITION_CHECKS,
} from '../../../core/base/checks';
import type { Place, Point } from '../../../core/base/projection';
import { Entity } from '../../../core/entities/entity';
import type { SaveReader } from '../../../core/system';
import { PATH_CHECKS, type PathOptions, standsAt, type Target } from '../path-options';
import type { Crowd } from './crowd';
import type { Walk } from './walk';

/** An entity by its id, or a place, with the cell that was picked. */
type SavedGoal = number | (Place & { cell?: Point });

export interface SavedWalk {
  entity: number;
  /** In the order that they are visited. */
  goals: SavedGoal[];
  options: Omit<PathOptions, 'cost'>;
  /** Whether the goals are a given path. */
  given?: boolean;
  /** For a member of a group, how far the group's places are from its goal. */
  spread?: number;
  /** If it has only stepped aside, the way that it faces once it is back. */
  returns?: number;
}

export function saveWalks(crowd: Crowd, leaving: ReadonlySet<Entity>): SavedWalk[] {
  crowd.finishGroups();
  return [...crowd.walks.values()]
    .filter(({ arrived, entity }) => arrived === undefined && !leaving.has(entity))
    .map(saveWalk);
}

/** Checks saved walks, and returns a function that starts them. */
export function loadWalks(crowd: Crowd, saved: SavedWalk[], { isEntity, isLevel }: SaveReader): () => void {
  const required = {
    entity: isEntity,
    goals: listOf(
      (goal) => (typeof goal === 'number' ? isEntity(goal) : isObject(goal) && 'a place or the id of an entity'),
      1,
    ),
    options: isObject,
  };
  const all = { ...required, given: isBoolean, spread: between(0, Infinity), returns: isFiniteNumber };
  const placeChecks = { ...POSITION_CHECKS, level: isLevel, cell: fields({ x: isCell, y: isCell }) };
  for (const walk of saved) {
    const { goals, options } = checkRecord('A walk', walk, required, all);
    checkRecord('A walk', options, {}, PATH_CHECKS);
    for (const goal of goals)
      if (typeof goal !== 'number') checkRecord("A walk's goal", goal, POSITION_CHECKS, placeChecks);
  }
  checkUnique('walk', saved, 'entity');
  return () => {
    const entityOf = (id: number): Entity => crowd.space.entities.byId.get(id) as Entity;
    if (saved.length) crowd.space.sync();
    for (const { entity, goals, options, given = false, spread, returns } of saved) {
      const walk = crowd.enlist(entityOf(entity), returns === undefined ? ignore : undefined);
      walk.homeFacing = returns ?? NaN;
      crowd.direct(
        walk,
        goals.map((goal) => (typeof goal === 'number' ? entityOf(goal) : goal)),
        options,
        given,
        spread,
      );
    }
  };
}

function saveWalk(walk: Walk): SavedWalk {
  const { itinerary, entity } = walk;
  const { cost, ...options } = itinerary.options;
  // A function cannot be saved, so the route that it gave is.
  if (cost && !itinerary.follower) itinerary.plan(Infinity, true);
  const goals = cost ? itinerary.places : [...itinerary.goals].reverse();
  return {
    entity: entity.id,
    goals: goals.map(saveGoal),
    // JSON has no Infinity.
    options: options.maxStep === Infinity ? { ...options, maxStep: Number.MAX_VALUE } : options,
    given: itinerary.isGiven || !!cost || undefined,
    spread: itinerary.spread || undefined,
    returns: walk.isOrdered ? undefined : walk.homeFacing,
  };
}

function saveGoal(goal: Target): SavedGoal {
  const target = standsAt(goal);
  if (target instanceof Entity && !target.removed) return target.id;
  const { x, y, level, cell } = target as Target;
  return { x, y, level, cell };
}

function ignore(): void {}

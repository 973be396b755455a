import { between, type Checks, isBoolean, isFunction, oneOf } from '../../core/base/checks';
import type { Place, Point, Projection } from '../../core/base/projection';
import type { Entity } from '../../core/entities/entity';

export interface PathOptions {
  /** 8 by default. */
  directions?: 4 | 8;
  /** Straight lines between the exact places, instead of the centre of every cell. */
  smooth?: boolean;
  /** End this many tiles short. */
  within?: number;
  /** If there is no way to the goal, end at the nearest place that can be reached. */
  nearest?: boolean;
  /** These three are the mover's if the start is an entity, and otherwise a new entity's. */
  maxStep?: number;
  radius?: number;
  flying?: boolean;
  /** What entering a cell costs, given what its terrain does. Infinity bars it. */
  cost?(cell: Required<Place>, terrainCost: number): number;
  /** The least that a cell is expected to cost. More than the truth makes the search faster and the path longer. */
  leastCost?: number;
}

/** A cell, and the least that it costs to get there. */
export interface ReachableCell extends Required<Place> {
  cost: number;
}

/** A place, an entity, or what `pick` returns. */
export type Target = Place & { entity?: Entity | null; cell?: Point };

export const PATH_CHECKS: Checks<PathOptions> = {
  directions: oneOf(4, 8),
  smooth: isBoolean,
  within: between(0, 256),
  nearest: isBoolean,
  maxStep: between(0, Infinity),
  radius: between(0, 64),
  flying: isBoolean,
  cost: isFunction,
  leastCost: between(0, 1e9),
};

export const DEFAULT_RADIUS = 0.25;

export function defaultMaxStep({ tileHeight }: Projection): number {
  return tileHeight / 2;
}

/** A click on a hill means that point of it; on any other entity, the entity. */
export function standsAt(target: Target): Target {
  const { entity } = target;
  return entity && !entity.instance.sprite.geometry.walkable ? entity : target;
}

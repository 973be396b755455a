import type { Entity, Point } from 'isorelief';

export interface Unit {
  entity: Entity;
  isPlayers: boolean;
  health: number;
  /** How many cells away it can strike. */
  reach: number;
  hasMoved: boolean;
  hasStruck: boolean;
}

/** The raiders have the hill and the first blow, so they get less. */
export const fullHealth = (isPlayers: boolean): number => (isPlayers ? 6 : 4);

/** How many cells apart, along the grid. */
export function gap(a: Point, b: Point): number {
  return Math.abs(Math.floor(a.x) - Math.floor(b.x)) + Math.abs(Math.floor(a.y) - Math.floor(b.y));
}

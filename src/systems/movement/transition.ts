import type { Direction } from '../../core/art/geometry';
import { type Checks, isCell, isString, oneOf, wholeBetween } from '../../core/base/checks';
import { MAX_ZONE_SIZE } from '../../core/base/limits';
import type { Held } from '../../core/base/origin';
import { sideOf } from './cell';
import type { Floor } from './floor';

/** A rectangle of cells on one level, such as a flight of stairs, with one side that leads to another level. */
export interface TransitionOptions {
  x: number;
  y: number;
  /** 1 by default. */
  width?: number;
  depth?: number;
  /** The level that the cells are on; by default the ground. */
  from?: string;
  /** The level of whoever leaves by the far side. */
  to: string;
  /** Which side that is. */
  toward: Direction;
  name?: string;
}

export interface Transition extends Readonly<Required<Omit<TransitionOptions, 'name'>>>, Held {
  readonly name?: string;
  /** Doing so again is harmless. */
  remove(): void;
}

/** A transition has all of these. */
export const REQUIRED_CHECKS: Checks<Omit<TransitionOptions, 'name'>> = {
  x: isCell,
  y: isCell,
  width: wholeBetween(1, MAX_ZONE_SIZE),
  depth: wholeBetween(1, MAX_ZONE_SIZE),
  from: isString,
  to: isString,
  toward: oneOf('+x', '-x', '+y', '-y'),
};

export const TRANSITION_CHECKS: Checks<TransitionOptions> = { ...REQUIRED_CHECKS, name: isString };

/** Links each cell along a transition's far side with the one beyond it, both ways; or with `on` false, parts them. */
export function join({ x, y, width, depth, toward }: Transition, from: Floor, to: Floor, on: boolean): void {
  const sign = toward[0] === '+' ? 1 : -1;
  const [dx, dy] = toward[1] === 'x' ? [sign, 0] : [0, sign];
  for (let i = 0; i < (dx ? depth : width); i++) {
    const near = from.cell(x + (dx ? (dx > 0 ? width - 1 : 0) : i), y + (dy ? (dy > 0 ? depth - 1 : 0) : i));
    const far = to.cell(near.x + dx, near.y + dy);
    near.links ??= [];
    far.links ??= [];
    near.links[sideOf(dx, dy)] = on ? far : undefined;
    far.links[sideOf(-dx, -dy)] = on ? near : undefined;
  }
}

import type { Direction } from '../../core/art/geometry';
import {
  check,
  checkOptions,
  fields,
  isBoolean,
  isCell,
  isPoint,
  isString,
  pairOf,
  refuse,
} from '../../core/base/checks';
import type { Pair, Place } from '../../core/base/projection';
import { GROUND } from '../../core/tiles/levels';
import { lengthOf } from './body';
import type { Cell } from './cell';
import type { Space } from './space';
import { join, REQUIRED_CHECKS, TRANSITION_CHECKS, type Transition, type TransitionOptions } from './transition';
import { checkZoneShape, ZONE_CHECKS, Zone, type ZoneOptions } from './zone';

/** What a game places for movers: blocked cells, zones and transitions. It checks what users give it. */
export class Fixtures {
  /** In order of creation. */
  readonly transitions = new Set<Transition>();
  /** Ids are never used twice. */
  lastZoneId = 0;
  readonly #space: Space;

  constructor(space: Space) {
    this.#space = space;
  }

  cell(level: string | undefined, x: number, y: number): Cell {
    if (isCell(x) || isCell(y)) check('A cell', [x, y], pairOf(isCell));
    return this.#space.floor(level).cell(x, y);
  }

  block(level: string, x: number, y: number, blocked: boolean): void {
    check('block: blocked', blocked, isBoolean);
    this.cell(level, x, y).blocked = blocked;
    this.#space.edited({ left: x, top: y, right: x + 1, bottom: y + 1 });
  }

  blockedCells(level: string): Pair[] {
    const cells = this.#space.floor(level).cells.filter((cell) => cell.blocked);
    return cells.map(({ x, y }): Pair => [x, y]).sort((a, b) => a[1] - b[1] || a[0] - b[0]);
  }

  /** `old` is a removed zone to bring back with its handlers, in place of a new one. */
  addZone(options: ZoneOptions, id = this.lastZoneId + 1, old?: Zone): Zone {
    const checked = checkOptions('addZone', options, ZONE_CHECKS);
    checkZoneShape(checked);
    if (checked.carrier) this.#space.checkOwn('addZone: carrier', checked.carrier);
    else this.#space.floor(checked.level);
    const zone = (old ?? new Zone(this.#space)).enter(id, checked);
    this.#space.addZone(zone);
    zone.origin ??= this.#space.stage.originOf?.(checked.carrier, checked);
    this.lastZoneId = Math.max(this.lastZoneId, id);
    return zone;
  }

  link(a: Place, b: Place, options: { name?: string } = {}): Transition {
    const { name } = checkOptions('link', options, { name: isString });
    for (const place of [a, b]) check('link: each cell', place, isPoint);
    const [x, y, toX, toY] = [a.x, a.y, b.x, b.y].map(Math.floor);
    if (lengthOf(toX - x, toY - y) !== 1) {
      refuse(`link: the cells must be neighbours that share a side, got (${x}, ${y}) and (${toX}, ${toY}).`);
    }
    const toward = `${toX + toY > x + y ? '+' : '-'}${toX === x ? 'y' : 'x'}` as Direction;
    return this.addTransition({ x, y, from: a.level, to: b.level ?? GROUND, toward, name });
  }

  /** `old` is a removed transition to bring back, in place of a new one. */
  addTransition(options: TransitionOptions, old?: Transition): Transition {
    const { transitions } = this;
    const values = { width: 1, depth: 1, from: GROUND, ...checkOptions('addTransition', options, TRANSITION_CHECKS) };
    check('addTransition: options', values, fields(REQUIRED_CHECKS));
    const remove = (): void => {
      if (!transitions.delete(transition)) return;
      this.#join(transition, false);
      // Another may share some of its cells.
      for (const other of transitions) this.#join(other, true);
    };
    // Its own fields are its options, so that it can be copied or logged.
    const transition: Transition = old
      ? Object.assign(old, { name: undefined }, values)
      : Object.defineProperty({ ...values, remove }, 'origin', { writable: true });
    this.#join(transition, true);
    transition.origin ??= this.#space.stage.originOf?.(undefined, values);
    transitions.add(transition);
    return transition;
  }

  #join(transition: Transition, on: boolean): void {
    const space = this.#space;
    join(transition, space.floor(transition.from), space.floor(transition.to), on);
    space.linksChanged(transition);
  }
}

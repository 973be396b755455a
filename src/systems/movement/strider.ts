import { MAX_EXTENT, MAX_MOVE } from '../../core/base/limits';
import { clamp } from '../../core/base/math';
import type { Entity } from '../../core/entities/entity';
import { type Body, lengthOf } from './body';
import type { Cell } from './cell';
import { EPSILON, Probe } from './probe';
import type { Space } from './space';
import type { Triggers } from './triggers';

/** Moves entities stride by stride, with collisions and events. */
export class Strider {
  readonly probe = new Probe();
  readonly #space: Space;
  readonly #triggers: Triggers;
  readonly #signal: AbortSignal;

  constructor(space: Space, triggers: Triggers, signal: AbortSignal) {
    this.#space = space;
    this.#triggers = triggers;
    this.#signal = signal;
  }

  /** Returns whether the entity met nothing. */
  move(entity: Entity, dx: number, dy: number, time: number): boolean {
    const { values } = entity;
    const { probe } = this;
    const space = this.#space;
    const length = lengthOf(dx, dy);
    let isClear = true;
    for (let left = Math.min(length, MAX_MOVE); left > 0; ) {
      const { x, y } = values;
      const cell = space.floor(values.level).at(x, y);
      const body = space.bodies.get(entity);
      if (body) body.drivenAt = time;
      if (body?.group) body.group = undefined;
      const stride = Math.min(left, this.mount(entity, body, cell).stride);
      probe.advance((dx * stride) / length, (dy * stride) / length);
      isClear &&= !probe.hit;
      left -= stride;
      if (!this.commit(entity, body, cell) || lengthOf(values.x - x, values.y - y) < EPSILON * stride) break;
    }
    return isClear;
  }

  /** Gives the probe an entity's size and place. */
  mount(entity: Entity, body: Body | undefined, cell: Cell): Probe {
    const { values } = entity;
    const { probe } = this;
    probe.size(values.radius, values.maxStep, values.flying, entity);
    probe.platform = body?.isDeck ? body : undefined;
    probe.body = body?.solid && body.floor === cell.floor ? body : undefined;
    probe.cell = cell;
    probe.x = values.x;
    probe.y = values.y;
    return probe;
  }

  /** Puts an entity where the probe has got to, and fires the events. Returns whether their handlers have left it there. */
  commit(entity: Entity, body: Body | undefined, from: Cell): boolean {
    const space = this.#space;
    const triggers = this.#triggers;
    const { x, y, cell } = this.probe;
    const { x: fromX, y: fromY } = entity.values;
    const zones = space.carried.size ? space.carried.get(entity) : undefined;
    const occupants = zones?.map(triggers.occupants);
    if (cell !== from || cell.others.length) {
      triggers.cross(entity, true, from, fromX, fromY, cell, x, y);
      if (cell.floor !== from.floor) triggers.noteLevel(entity, entity.level);
      triggers.cross(entity, false, cell, x, y, from, fromX, fromY);
    }
    space.placing = entity;
    entity.moveTo(clamp(x, -MAX_EXTENT, MAX_EXTENT), clamp(y, -MAX_EXTENT, MAX_EXTENT));
    if (cell.floor !== from.floor) entity.level = cell.floor.level.name;
    space.placing = undefined;
    space.follow(entity, body, cell.floor);
    if (body?.isPlatform) space.sync();
    for (let i = 0; zones && occupants?.[i]; i++) triggers.sweep(zones[i], occupants[i], x - fromX, y - fromY);
    return !triggers.pending.length || this.#fire(entity);
  }

  #fire(entity: Entity): boolean {
    const { x, y, level } = entity;
    for (const event of this.#triggers.pending.splice(0)) if (!this.#signal.aborted) event();
    if (this.#signal.aborted) return false;
    this.#space.sync();
    return !entity.removed && entity.x === x && entity.y === y && entity.level === level;
  }
}

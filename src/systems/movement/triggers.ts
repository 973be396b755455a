import { check, isFunction } from '../../core/base/checks';
import { Emitter } from '../../core/base/events';
import { Entity } from '../../core/entities/entity';
import { Body } from './body';
import type { Cell } from './cell';
import type { Space } from './space';
import type { Zone, ZoneEvent } from './zone';

export interface MovementEvents {
  /** An entity's centre has come into a zone of its level. */
  enter(entity: Entity, zone: Zone): void;
  leave(entity: Entity, zone: Zone): void;
  /** `entity.interact` has found something. */
  interact(entity: Entity, target: Entity | Zone): void;
  /** An entity has taken a transition from the level of this name. */
  level(entity: Entity, from: string): void;
}

type Handlers = Emitter<Record<number, (entity: Entity) => void>>;

/** Works out the events of a stride, and fires them once it is complete, so that handlers may change anything. */
export class Triggers {
  /** Those of this map's cells, by the name of their level and then by `keyOf`. They outlast the world's contents. */
  cellHandlers = new Map<string, Handlers>();
  /** Each map's `cellHandlers`, by its path. */
  readonly handlersByMap = new Map([['', this.cellHandlers]]);
  readonly pending: (() => void)[] = [];
  readonly #space: Space;
  readonly #events: Pick<Emitter<MovementEvents>, 'emit'>;

  constructor(space: Space, events: Pick<Emitter<MovementEvents>, 'emit'>) {
    this.#space = space;
    this.#events = events;
  }

  enterMap(path: string): void {
    this.cellHandlers = this.handlersByMap.get(path) ?? new Map();
    this.handlersByMap.set(path, this.cellHandlers);
  }

  onCell({ floor, x, y }: Cell, leaving: boolean, handler: (entity: Entity) => void): () => void {
    check('The handler of a cell', handler, isFunction);
    const level = floor.level.name;
    const handlers = this.cellHandlers.get(level) ?? new Emitter();
    this.cellHandlers.set(level, handlers);
    return handlers.on(keyOf(x, y, leaving), handler);
  }

  hasHandlers({ floor, x, y }: Cell): boolean {
    const handlers = this.cellHandlers.get(floor.level.name);
    return !!handlers && (handlers.has(keyOf(x, y, false)) || handlers.has(keyOf(x, y, true)));
  }

  /** Notes what is left on going from one point to another, or with the points swapped, what is entered. */
  cross(
    entity: Entity,
    leaving: boolean,
    cell: Cell,
    x: number,
    y: number,
    other: Cell,
    toX: number,
    toY: number,
  ): void {
    const { others } = cell;
    for (let i = 0; i < others.length; i++) {
      const body = others[i];
      if (!body.zone || body.entity === entity) continue;
      if (cell.floor === other.floor && body.distanceTo(toX, toY) <= 0) continue;
      if (body.distanceTo(x, y) <= 0) this.#note(leaving, entity, body.zone);
      else if (leaving && cell.floor === other.floor && body.isCrossedBy(x, y, toX, toY))
        this.#notePassage(entity, body.zone);
    }
    if (cell === other || !this.cellHandlers.size) return;
    const handlers = this.cellHandlers.get(cell.floor.level.name);
    const key = keyOf(cell.x, cell.y, leaving);
    if (handlers?.has(key)) this.#noteCell(handlers, key, entity);
  }

  /** The characters that are inside a carried zone. */
  occupants(zone: Zone): Entity[] {
    return charactersNear(zone).filter(({ x, y }) => zone.body.distanceTo(x, y) <= 0);
  }

  /** Notes whom a carried zone has left behind, come upon or passed over, in moving by (dx, dy). */
  sweep(zone: Zone, before: Entity[], dx: number, dy: number): void {
    const after = this.occupants(zone);
    for (const entity of before) if (!after.includes(entity)) this.#note(true, entity, zone);
    for (const entity of charactersNear(zone)) {
      const { x, y } = entity;
      if (before.includes(entity)) continue;
      if (after.includes(entity)) this.#note(false, entity, zone);
      else if (zone.body.isCrossedBy(x + dx, y + dy, x, y)) this.#notePassage(entity, zone);
    }
  }

  noteLevel(entity: Entity, from: string): void {
    this.pending.push(() => this.#events.emit('level', entity, from));
  }

  /** Fires `interact` for the entity or zone of its level that is nearest to a point, if one is within `reach`. */
  interact(entity: Entity, x: number, y: number, reach: number, entities: Iterable<Entity>): Entity | Zone | null {
    let found: Entity | Zone | null = null;
    let nearest = reach;
    for (const other of [...entities, ...this.#space.zones]) {
      const isEntity = other instanceof Entity;
      if (isEntity && (other.instance.sprite.geometry.walkable || !other.visible)) continue;
      const body = isEntity
        ? (this.#space.bodies.get(other) ?? new Body(other.x, other.y, 0, 0, other.radius))
        : other.body;
      const level = isEntity ? other.level : body.cells[0].floor.level.name;
      // Of things that hold the point, the latest wins: a door's zone before its house.
      const gap = Math.max(body.distanceTo(x, y), 0);
      if (other === entity || body.entity === entity || level !== entity.level || gap > nearest) continue;
      found = other;
      nearest = gap;
    }
    if (found instanceof Entity) this.#events.emit('interact', entity, found);
    else if (found) this.#emit('interact', entity, found);
    return found;
  }

  #noteCell(handlers: Handlers, key: number, entity: Entity): void {
    this.pending.push(() => entity.removed || handlers.emit(key, entity));
  }

  /** The zone is thinner than the stride that has crossed it. */
  #notePassage(entity: Entity, zone: Zone): void {
    this.#note(false, entity, zone);
    this.#note(true, entity, zone);
  }

  #note(leaving: boolean, entity: Entity, zone: Zone): void {
    this.pending.push(() => entity.removed || this.#emit(leaving ? 'leave' : 'enter', entity, zone));
  }

  #emit(name: ZoneEvent, entity: Entity, zone: Zone): void {
    if (!this.#space.zones.has(zone)) return;
    zone.handlers.emit(name, entity, zone);
    this.#events.emit(name, entity, zone);
  }
}

function charactersNear({ body }: Zone): Entity[] {
  const found = new Set<Entity>();
  for (const { solids, others } of body.solid ? [] : body.cells) {
    for (const { entity, zone } of [...solids, ...others]) {
      if (!zone && entity?.character && entity !== body.entity) found.add(entity);
    }
  }
  return [...found];
}

function keyOf(x: number, y: number, leaving: boolean): number {
  return y * 2 ** 19 + x * 2 + +leaving;
}

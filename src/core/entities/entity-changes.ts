import { ChangeFeed, EVERYTHING, type Observer, POSITION } from '../base/changes';
import type { Entity } from './entity';

/** Follows some of a world's entities. `changed` is also called when one is first selected. */
export interface EntityObserver extends Observer<Entity> {
  /** Which entities it follows. It is asked again after each change that it observes, apart from a plain move. */
  selects(entity: Entity): boolean;
  /**
   * One that it followed has been removed, or is no longer selected. If it removes what the entity carried, it returns a
   * function that brings that back, for `engine.revive`.
   */
  dropped?(entity: Entity): unknown;
}

export const NO_OBSERVERS: readonly EntityObserver[] = [];

/** Each entity lists the observers that have selected it, so moving one that nobody follows costs nothing. */
export class EntityChanges extends ChangeFeed<Entity, EntityObserver> {
  readonly #entities: Map<number, Entity>;
  /** @internal What brings back the things that a removed entity carried, by the instance that it had. */
  readonly restorers = new WeakMap<object, (() => void)[]>();

  /** @internal */
  constructor(entities: Map<number, Entity>) {
    super();
    this.#entities = entities;
  }

  /** The observer is told at once of the entities that it selects. Returns a function that unsubscribes. */
  override observe(observer: EntityObserver): () => void {
    const unsubscribe = super.observe(observer);
    for (const entity of this.#entities.values()) this.reselect(entity, observer);
    return () => {
      unsubscribe();
      for (const entity of this.#entities.values()) forget(entity, observer);
    };
  }

  /** Asks an observer about an entity again, after something other than the entity has changed its answer. */
  reselect(entity: Entity, observer: EntityObserver): void {
    notify(entity, observer, EVERYTHING);
  }

  /** @internal */
  override publish(entity: Entity, affects: number, assigned?: object): void {
    for (const observer of this.observers) if (observer.affects & affects) notify(entity, observer, affects, assigned);
  }

  /** @internal */
  publishMove(entity: Entity): void {
    for (const observer of entity.observers) if (observer.affects & POSITION) observer.changed?.(entity, POSITION);
  }

  /** @internal */
  publishRemoval(entity: Entity): void {
    const { observers } = entity;
    entity.observers = NO_OBSERVERS;
    for (const observer of observers) {
      const restore = observer.dropped?.(entity) as () => void;
      if (typeof restore === 'function')
        this.restorers.set(entity.instance, [...(this.restorers.get(entity.instance) ?? []), restore]);
    }
  }
}

function notify(entity: Entity, observer: EntityObserver, affects: number, assigned?: object): void {
  if (!entity.removed && observer.selects(entity)) {
    if (!entity.observers.includes(observer)) entity.observers = entity.observers.concat(observer);
    observer.changed?.(entity, affects, assigned);
  } else if (forget(entity, observer)) observer.dropped?.(entity);
}

/** Returns whether the observer was following the entity. */
function forget(entity: Entity, observer: EntityObserver): boolean {
  if (!entity.observers.includes(observer)) return false;
  entity.observers = entity.observers.filter((other) => other !== observer);
  return true;
}

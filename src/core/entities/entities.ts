import type { Art } from '../art/art';
import type { Clip } from '../art/clip';
import type { ArtUser } from '../art/library';
import { checkOptions, refuse } from '../base/checks';
import { MAX_ENTITIES } from '../base/limits';
import type { Rectangle } from '../base/projection';
import type { Stage } from '../scene/stage';
import type { Levels } from '../tiles/levels';
import { Entity, type EntityOwner } from './entity';
import { defaultProperties, type EntityOptions, type EntityProperties, OPTION_CHECKS } from './entity-properties';

/** A part of the world that keeps track of some entities. */
export interface EntityWatcher {
  /** After an entity is added (with all its properties), or some are assigned. */
  changed?(entity: Entity, properties: Partial<EntityProperties>): void;
  /** After a position is assigned to an entity whose `watched` is set. */
  moved?(entity: Entity): void;
  removed?(entity: Entity): void;
}

/** Where entities are on the canvas. */
export type EntityView = Pick<EntityOwner, 'screenBounds' | 'isShown'>;

/** A world's entities, in order of creation. */
export class Entities implements EntityOwner, ArtUser {
  readonly byId = new Map<number, Entity>();
  readonly watchers: EntityWatcher[] = [];
  /** Ids are never used twice. */
  lastId = 0;
  readonly #view: EntityView;

  constructor(
    readonly stage: Stage,
    readonly levels: Levels,
    view: EntityView,
  ) {
    this.#view = view;
    stage.library.users.push(this);
  }

  /** `old` is a removed entity of that id, to bring back. */
  add(art: Art | Clip, options: EntityOptions = {}, id = this.lastId + 1, old?: Entity): Entity {
    // A walkable entity takes its memory when it is settled.
    this.stage.heap.kernels.flushDirtyInstances();
    this.stage.heap.checkRoom(0);
    this.stage.library.checkArt(art);
    const { x = 0, y = 0, ...properties } = checkOptions(art.name, options, OPTION_CHECKS);
    if (this.byId.size >= MAX_ENTITIES) refuse(`A world may have ${MAX_ENTITIES} entities. Remove some first.`);
    const values = Object.assign(defaultProperties(art, this.stage.projection), properties);
    const entity = old?.enter(values) ?? new Entity(this, id, values);
    entity.characterGiven = 'character' in properties;
    entity.x = x;
    entity.y = y;
    this.lastId = Math.max(this.lastId, id);
    this.byId.set(id, entity);
    this.changed(entity, values);
    return entity;
  }

  changed(entity: Entity, properties: Partial<EntityProperties>): void {
    for (const watcher of this.watchers) watcher.changed?.(entity, properties);
  }

  moved(entity: Entity): void {
    for (const watcher of this.watchers) watcher.moved?.(entity);
  }

  removed(entity: Entity): void {
    this.byId.delete(entity.id);
    for (const watcher of this.watchers) watcher.removed?.(entity);
  }

  screenBounds(entity: Entity): Rectangle {
    return this.#view.screenBounds(entity);
  }

  isShown(entity: Entity): boolean {
    return this.#view.isShown(entity);
  }

  uses(art: Art | Clip): boolean {
    return [...this.byId.values()].some(({ values }) => values.art === art || values.shadow === art);
  }

  refresh(): void {
    for (const entity of this.byId.values()) entity.refresh();
  }
}

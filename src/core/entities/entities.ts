import type { Art } from '../art/art';
import type { Clip } from '../art/clip';
import { EVERYTHING } from '../base/changes';
import { checkOptions, refuse } from '../base/checks';
import { MAX_ENTITIES } from '../base/limits';
import { defineAccessors } from '../base/properties';
import type { Stage } from '../scene/stage';
import type { Levels } from '../tiles/levels';
import type { TileLayer } from '../tiles/tile-layer';
import { Entity, type EntityOwner, type EntityView } from './entity';
import { EntityChanges } from './entity-changes';
import { type EntityOptions, type EntityProperties, type EntityPropertyTable, EntityTable } from './entity-properties';

/** A world's entities, in order of creation. */
export class Entities implements EntityOwner {
  readonly byId = new Map<number, Entity>();
  readonly changes = new EntityChanges(this.byId);
  readonly table: EntityTable;
  readonly moved: Entity[] = [];
  /** Ids are never used twice. */
  lastId = 0;
  #lastOrder = 0;

  constructor(
    readonly stage: Stage,
    readonly levels: Levels,
    readonly view: EntityView,
  ) {
    this.table = new EntityTable(stage.projection);
    defineAccessors(Entity.prototype, this.table.keys);
    stage.library.changes.observe({ affects: EVERYTHING, changed: (art, affects) => this.#refresh(art, affects) });
  }

  /** Gives every entity more properties, those that are already in the world too. */
  addProperties(properties: EntityPropertyTable): void {
    const keys = Object.keys(properties) as 'data'[];
    this.table.extend(properties);
    defineAccessors(Entity.prototype, keys);
    for (const { values } of this.byId.values()) {
      const defaults = this.table.defaultsFor(values.art);
      for (const key of keys) values[key] = defaults[key];
    }
  }

  /** `old` is a removed entity to bring back, in place of a new one. */
  add(
    art: Art | Clip,
    options: EntityOptions = {},
    id = this.lastId + 1,
    old?: Entity,
    order = ++this.#lastOrder,
  ): Entity {
    const { heap, library } = this.stage;
    // A walkable entity takes its memory when it is flushed.
    heap.kernels.flushDirtyInstances();
    heap.checkRoom(0);
    library.checkArt(art);
    const given = checkOptions(art.name, options, this.table.checks);
    if (this.byId.size >= MAX_ENTITIES) refuse(`A world may have ${MAX_ENTITIES} entities. Remove some first.`);
    const values: EntityProperties = Object.assign(this.table.defaultsFor(art), given);
    const entity = old ?? new Entity(this, values);
    entity.isCharacterAssigned = given.character !== undefined;
    entity.enter(id, order, values);
    this.lastId = Math.max(this.lastId, id);
    entity.origin ??= this.stage.originOf?.(art, given);
    return entity;
  }

  /** Brings back removed entities as they were: in their old order, with what they carried. */
  revive(entities: Entity[]): void {
    for (const entity of entities) {
      if (!entity.removed) continue;
      const { isCharacterAssigned, instance } = entity;
      const { art, ...options } = entity.values;
      if (!options.authoredIn?.address) options.authoredIn = null;
      this.add(art, options, entity.id, entity, instance.order).isCharacterAssigned = isCharacterAssigned;
      for (const restore of this.changes.restorers.get(instance) ?? []) restore();
    }
    const all = [...this.byId.values()].sort((a, b) => a.instance.order - b.instance.order);
    this.byId.clear();
    for (const entity of all) this.byId.set(entity.id, entity);
  }

  /** Takes a layer's objects out of its order, as it is removed. */
  leaveLayer(layer: TileLayer): void {
    for (const entity of this.byId.values()) if (entity.values.authoredIn === layer) entity.authoredIn = null;
  }

  #refresh(changed: ReadonlySet<unknown>, affects: number): void {
    for (const entity of this.byId.values()) {
      if (changed.has(entity.values.art) || changed.has(entity.values.shadow)) entity.refresh(affects);
    }
  }
}

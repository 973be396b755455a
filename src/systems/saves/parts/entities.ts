import type { Art, ShadowKind } from '../../../core/art/art';
import type { Clip } from '../../../core/art/clip';
import {
  between,
  check,
  checkRecord,
  checkUnique,
  isId,
  isString,
  orNull,
  POSITION_CHECKS,
  pairOf,
  wholeBetween,
} from '../../../core/base/checks';
import type { Engine } from '../../../core/engine';
import type { Entity } from '../../../core/entities/entity';
import type { EntityProperties } from '../../../core/entities/entity-properties';
import { checkScale } from '../../../core/scene/sprites';
import { hasTags } from '../data';
import type { Save, SavedEntity } from '../format';
import type { Reader } from '../reader';
import type { Writer } from '../writer';
import type { CorePart } from './part';

/** The most that an entity takes of the kernels' memory. */
const ENTITY_BYTES = 256;

/** Entities, with each property that differs from its default, and the one that the camera follows. */
export class EntitiesPart implements CorePart {
  /** Entities that a save may bring back, for as long as the game holds them. */
  readonly #known = new Map<number, WeakRef<Entity>>();
  /** The last id by the restored save's count, and by the world's, which also counts entities that the restore undid. */
  #lastId = { saved: 0, world: 0 };

  constructor(readonly engine: Engine) {}

  save(writer: Writer): Partial<Save> {
    const { entities, animator, camera } = this.engine;
    const { table } = entities;
    const keys = table.keys.filter((key) => !['art', 'x', 'y'].includes(key) && table.get(key).saved !== false);
    const defaultsOf = new Map<Art | Clip, EntityProperties>();
    this.#remember();
    const write = (entity: Entity): SavedEntity => {
      const { id, values } = entity;
      const { art, x, y } = values;
      if (!defaultsOf.has(art)) defaultsOf.set(art, table.defaultsFor(art));
      const defaults = defaultsOf.get(art) as EntityProperties;
      // Adding 0 turns -0 into the 0 that JSON would give back.
      const saved: SavedEntity = { id, art: writer.art(art), x: x + 0, y: y + 0 };
      for (const key of keys as 'data'[]) {
        if (values[key] !== defaults[key])
          saved[key] = writer.data(() => `The ${key} of ${describe(entity)}`, values[key]);
      }
      if (entity.isCharacterAssigned) saved.character = values.character;
      const playback = animator.playing.get(entity);
      if (playback) saved.playback = [playback.seconds, +playback.moving];
      return saved;
    };
    return {
      entities: Array.from(entities.byId.values(), write),
      lastEntityId: entities.lastId > this.#lastId.world ? entities.lastId : this.#lastId.saved,
      following: camera.following?.id ?? null,
    };
  }

  load(save: Save, reader: Reader): () => void {
    const { entities, camera } = this.engine;
    this.#check(save, reader);
    this.#remember();
    return () => {
      // Values that may refer to other entities are assigned once all are back.
      const references: [Entity, object][] = [];
      for (const saved of save.entities) this.#add(saved, reader, references);
      for (const [entity, values] of references) entity.set(reader.decode(values));
      entities.lastId = Math.max(entities.lastId, save.lastEntityId);
      this.#lastId = { saved: save.lastEntityId, world: entities.lastId };
      camera.follow(entities.byId.get(save.following as number) ?? null);
      this.#remember();
    };
  }

  #check(save: Save, reader: Reader): void {
    const { stage, entities } = this.engine;
    const required = { id: isId, art: isString, ...POSITION_CHECKS };
    const rules = { ...entities.table.checks, ...required, level: reader.isLevel, playback: pairOf(between(0, 1e15)) };
    for (const saved of save.entities) {
      const { scale = 1, shadow = null } = checkRecord(`Entity ${saved.id}`, reader.preview(saved), required, rules);
      checkScale(stage, reader.art(saved.art), shadow as ShadowKind | null, scale as number);
    }
    checkUnique('entity', save.entities, 'id');
    check('its lastEntityId', save.lastEntityId, wholeBetween(0, 2 ** 31 - 2));
    check('following', save.following, orNull(reader.isEntity));
    stage.heap.checkRoom(save.entities.length * ENTITY_BYTES);
  }

  #add({ id, art, playback, ...options }: SavedEntity, reader: Reader, references: [Entity, object][]): void {
    const { entities, animator } = this.engine;
    let later: Record<string, unknown> | undefined;
    for (const key in options) {
      if (!hasTags(options[key])) continue;
      later = { ...later, [key]: options[key] };
      options[key] = undefined;
    }
    const entity = entities.add(reader.art(art), options, id, this.#known.get(id)?.deref());
    if (later) references.push([entity, later]);
    const playing = playback && animator.playing.get(entity);
    if (playing) animator.show(Object.assign(playing, { seconds: playback[0], moving: !!playback[1] }));
  }

  #remember(): void {
    for (const [id, entity] of this.#known) if (!entity.deref()) this.#known.delete(id);
    for (const [id, entity] of this.engine.entities.byId)
      if (!this.#known.has(id)) this.#known.set(id, new WeakRef(entity));
  }
}

function describe({ id, name }: Entity): string {
  return name ? `entity ${id} ("${name}")` : `entity ${id}`;
}

import type { Art, ShadowKind } from '../../../core/art/art';
import type { Clip } from '../../../core/art/clip';
import { blankPixels } from '../../../core/art/pixels';
import {
  anything,
  between,
  check,
  checkRecord,
  checkUnique,
  isId,
  isString,
  orNull,
  POSITION_CHECKS,
  pairOf,
} from '../../../core/base/checks';
import { SavedCount } from '../../../core/base/saved-count';
import type { Engine } from '../../../core/engine';
import type { Entity } from '../../../core/entities/entity';
import { checkScale } from '../../../core/scene/sprites';
import { hasTags } from '../data';
import type { SavedEntity, State } from '../format';
import type { Reader } from '../reader';
import { ENTITIES } from '../register';
import type { Writer } from '../writer';
import type { CorePart } from './part';

/** The most that an entity takes of the kernels' memory. */
const ENTITY_BYTES = 256;

/** Entities, with each property that differs from its default, and the one that the camera follows. */
export class EntitiesPart implements CorePart {
  readonly #lastId = new SavedCount();
  readonly #standIns: Entity[] = [];

  constructor(readonly engine: Engine) {}

  save(writer: Writer): Partial<State> {
    const { entities, animator, camera } = this.engine;
    const { table } = entities;
    const skipped = new Set(['art', 'x', 'y', ...table.keys.filter((key) => table.get(key).saved === false)]);
    // They are in the order of every entity's own values, as reading each by its name would take most of a save's time.
    const defaultsOf = new Map<Art | Clip, unknown[]>();
    const writeValue = (entity: Entity, key: string, value: unknown): unknown =>
      writer.data(() => `The ${key} of ${describe(entity)}`, value);
    const write = (entity: Entity): SavedEntity => {
      const { id, values } = entity;
      const { art, x, y } = values;
      if (!defaultsOf.has(art)) defaultsOf.set(art, Object.values(table.defaultsFor(art)));
      const defaults = defaultsOf.get(art) as unknown[];
      // Adding 0 turns -0 into the 0 that JSON would give back.
      const saved: SavedEntity = { id, art: writer.art(art), x: x + 0, y: y + 0 };
      let index = 0;
      for (const key in values) {
        const value = values[key as 'data'];
        if (value === defaults[index++] || key === 'x' || key === 'y' || skipped.has(key)) continue;
        saved[key] = writeValue(entity, key, value);
      }
      if (entity.isCharacterAssigned) saved.character = values.character;
      const playback = animator.playing.get(entity);
      if (playback) saved.playback = [playback.seconds, +playback.moving];
      return saved;
    };
    return {
      entities: writer.things(ENTITIES, entities.byId.values(), write),
      lastEntityId: this.#lastId.of(entities.lastId),
      following: camera.following?.id ?? null,
    };
  }

  load(save: State, reader: Reader): () => void {
    const { entities, camera } = this.engine;
    this.#check(save, reader);
    const unmatched: Entity[] = [];
    const inWorld = { [Symbol.iterator]: () => entities.byId.values() };
    const putEntities = reader.things(ENTITIES, inWorld, save.entities, (entity) => unmatched.push(entity));
    return () => {
      // Values that may refer to other entities are assigned once all are back.
      const references: [Entity, object][] = [];
      putEntities((saved, old) => this.#add(saved, old, reader, references));
      entities.lastId = Math.max(entities.lastId, save.lastEntityId);
      // One that the game still holds must not share an id with another.
      for (const entity of unmatched)
        if (entities.byId.has(entity.id)) Object.assign(entity, { id: ++entities.lastId });
      this.#addStandIns(save.absent ?? []);
      for (const [entity, values] of references) entity.set(reader.decode(values));
      if (reader.isReturn) return;
      this.#lastId.restore(save.lastEntityId, entities.lastId);
      camera.follow(entities.byId.get(save.following as number) ?? null);
    };
  }

  /** Removes the stand-ins, and with them whatever they carry or were doing. */
  finish(): void {
    const standIns = this.#standIns.splice(0);
    for (const entity of standIns) entity.remove();
    (standIns[0]?.art as Art | undefined)?.remove();
  }

  /** Gives each absent entity a stand-in while the other parts load, so that none of them needs to allow for it. */
  #addStandIns(ids: number[]): void {
    const { entities, stage } = this.engine;
    let art: Art | undefined;
    for (const id of ids) {
      if (entities.byId.has(id)) continue;
      art ??= stage.library.artFromPixels(blankPixels(0, 0, 1, 1), { name: '(absent)' });
      this.#standIns.push(entities.add(art, {}, id));
    }
  }

  #check(save: State, reader: Reader): void {
    const { stage, entities } = this.engine;
    const required = { id: isId, art: isString, ...POSITION_CHECKS };
    const playback = pairOf(between(0, 1e15));
    const rules = { ...entities.table.checks, ...required, level: reader.isLevel, playback, origin: anything };
    for (const saved of save.entities) {
      const { scale = 1, shadow = null } = checkRecord(`Entity ${saved.id}`, reader.preview(saved), required, rules);
      checkScale(stage, reader.art(saved.art), shadow as ShadowKind | null, scale as number);
    }
    checkUnique('entity', save.entities, 'id');
    check('following', save.following, orNull(reader.isEntity));
    stage.heap.checkRoom(save.entities.length * ENTITY_BYTES);
  }

  #add(saved: SavedEntity, old: Entity | undefined, reader: Reader, references: [Entity, object][]): Entity {
    const { id, art, playback } = saved;
    const { entities, animator } = this.engine;
    const options: Record<string, unknown> = {};
    let later: Record<string, unknown> | undefined;
    for (const key in saved) {
      if (key === 'id' || key === 'art' || key === 'playback' || key === 'origin') continue;
      if (hasTags(saved[key])) later = { ...later, [key]: saved[key] };
      else options[key] = saved[key];
    }
    const entity = entities.add(reader.art(art), options, id, old);
    if (later) references.push([entity, later]);
    const playing = playback && animator.playing.get(entity);
    if (playing) animator.show(Object.assign(playing, { seconds: playback[0], moving: !!playback[1] }));
    return entity;
  }
}

function describe({ id, name }: Entity): string {
  return name ? `entity ${id} ("${name}")` : `entity ${id}`;
}

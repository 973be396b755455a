import type { Held, Origin } from '../../core/base/origin';
import type { Entity } from '../../core/entities/entity';
import type { Stage } from '../../core/scene/stage';
import type { ThingKind } from '../../core/system';
import { Origins } from './origins';
import { KnownThings } from './things';

export const ENTITIES: ThingKind<Entity> = { identify: (entity) => entity };

/** Gives a world's new things their origins, and keeps track of those that have been saved. */
export class Register {
  /** The name of the map that the world holds, or '' if code built it. */
  mapName = '';
  /** A restore keeps the entities that it does not bring back by itself. */
  isRestoring = false;
  readonly #origins = new Origins();
  readonly #kinds = new Map<unknown, unknown>();

  readonly originOf = (base: unknown, options: object): Origin => this.#origins.make(this.mapName, base, options);

  constructor(stage: Stage) {
    const entities = this.thingsOf(ENTITIES);
    entities.hearsOfRemovals = true;
    stage.originOf = this.originOf;
    stage.onSavedRemoval = (entity) => this.isRestoring || entities.keep(entity as Entity);
  }

  thingsOf<T extends Held>(kind: ThingKind<T>): KnownThings<T> {
    if (!this.#kinds.has(kind)) this.#kinds.set(kind, new KnownThings(kind));
    return this.#kinds.get(kind) as KnownThings<T>;
  }

  enterMap(name: string): void {
    this.mapName = name;
    this.#origins.reset();
  }

  clear(): void {
    this.#kinds.clear();
  }
}

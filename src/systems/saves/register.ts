import type { Held, Origin } from '../../core/base/origin';
import type { Engine } from '../../core/engine';
import type { Entity } from '../../core/entities/entity';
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
  readonly origins = new Origins();
  readonly #kinds = new Map<unknown, KnownThings<Held>>();
  readonly originOf: (base: unknown, options: object) => Origin;

  constructor({ stage, entities: { byId } }: Engine) {
    this.originOf = (base, options) => this.origins.make(this.mapName, base, options, byId.size);
    const entities = this.thingsOf(ENTITIES);
    entities.hearsOfRemovals = true;
    stage.originOf = this.originOf;
    stage.onSavedRemoval = (entity) => this.isRestoring || entities.keep(entity as Entity);
  }

  thingsOf<T extends Held>(kind: ThingKind<T>): KnownThings<T> {
    if (!this.#kinds.has(kind)) this.#kinds.set(kind, new KnownThings<Held>(kind));
    return this.#kinds.get(kind) as KnownThings<T>;
  }

  enterMap(name: string): void {
    this.mapName = name;
    this.origins.reset();
  }

  /** A map that starts again makes its things anew. The game now holds those, so no restore brings back the old ones. */
  forgetReplaced(): void {
    for (const known of this.#kinds.values()) known.forget((origin) => this.origins.hasMade(origin));
  }

  clear(): void {
    this.#kinds.clear();
  }
}

import type { Held, Origin } from '../../core/base/origin';
import type { Stage } from '../../core/scene/stage';
import type { ThingKind } from '../../core/system';
import { Origins } from './origins';
import { KnownThings } from './things';

/** Gives a world's new things their origins, and keeps track of those that have been saved. */
export class Register {
  /** The name of the map that the world holds, or '' if code built it. */
  mapName = '';
  readonly #origins = new Origins();
  readonly #kinds = new Map<unknown, unknown>();

  readonly originOf = (base: unknown, options: object): Origin => this.#origins.make(this.mapName, base, options);

  constructor(stage: Stage) {
    stage.originOf = this.originOf;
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

import { check, refuse } from '../../core/base/checks';
import type { Entity } from '../../core/entities/entity';
import type { SystemState } from '../../core/system';
import type { World } from '../../core/world';
import { ArtReader } from './art/art-reader';
import { applyChanges } from './changes/merge';
import { FORMAT, type State, VERSION } from './format';
import { checkLists, copy } from './parse';
import { EntitiesPart } from './parts/entities';
import { LampsPart } from './parts/lamps';
import type { CorePart } from './parts/part';
import { SettingsPart } from './parts/settings';
import { TilesPart } from './parts/tiles';
import { Reader } from './reader';
import type { Register } from './register';
import { Writer } from './writer';

/** Writes and loads what a world holds of one map: the core's parts, and then each system's. */
export class Contents {
  /** In the order that they are loaded. */
  readonly #parts: CorePart[];

  constructor(
    readonly world: World,
    readonly register: Register,
  ) {
    const { engine } = world;
    this.#parts = [new SettingsPart(world), new TilesPart(engine), new EntitiesPart(engine), new LampsPart(engine)];
  }

  /** It shares nothing with the world. `leaving` are left out, with what they carry. */
  write(leaving: Entity[] = [], { omitSettings = false } = {}): State {
    const { engine, projection, tile } = this.world;
    const { mapName } = this.register;
    const writer = new Writer(engine.stage.library, this.register, new Set(leaving), omitSettings);
    const save = { format: FORMAT, version: VERSION, projection, tile, mapName } as State;
    for (const part of this.#parts) Object.assign(save, part.save(writer));
    save.systems = copy(Object.fromEntries(this.#systems.map(([name, system]) => [name, system.save?.(writer)])));
    if (leaving.length) save.absent = leaving.map(({ id }) => id);
    return Object.assign(save, copy(writer.names.finish()));
  }

  /**
   * Checks a save, and returns a function that replaces the world's contents with it. A save of changes needs `built`.
   * On a return to a map, the `staying` entities and the world's settings are left as they are.
   */
  check(given: State, built: State | undefined, staying?: Entity[]): () => void {
    const { world } = this;
    const { engine } = world;
    check(
      'its projection',
      given.projection,
      (value) => value !== world.projection && `this world's, "${world.projection}"`,
    );
    check('its tile', given.tile, (value) => `${value}` !== `${world.tile}` && `this world's ${world.tile.join('×')}`);
    const names = new ArtReader(engine.stage.library, given);
    const whole = given.changes ? applyChanges(built ?? refuseUnbuilt(), given, names, engine.entities.lastId) : given;
    const save = staying?.length ? without(whole, staying) : whole;
    if (given.changes) checkLists(save);
    names.save = save;
    const parts = new Map(Object.entries(save.systems));
    for (const name of parts.keys()) {
      if (!engine.stage.systems.has(name))
        refuse(`it needs the system "${name}". Add that with world.use, or load isorelief-full.js.`);
    }
    const reader = new Reader(engine, this.register, names, save, !!staying, given.changes);
    const loads = [
      ...this.#parts.map((part) => part.load(save, reader)),
      ...this.#systems.map(([name, system]) => system.load?.(parts.get(name), reader)),
    ];
    return () => {
      this.register.isRestoring = true;
      engine.clear(staying);
      this.register.isRestoring = false;
      for (const load of loads) load?.();
      for (const part of this.#parts) part.finish?.();
      engine.ease(Infinity);
    };
  }

  get #systems(): [name: string, state: SystemState][] {
    return [...this.world.engine.stage.systems] as [string, SystemState][];
  }
}

/** One that the map builds may have been taken away, and now comes back with the player. */
function without(save: State, staying: Entity[]): State {
  const ids = new Set(staying.map(({ id }) => id));
  const isCarried = ({ carrier }: { carrier: number | null }): boolean => ids.has(carrier as number);
  return {
    ...save,
    entities: save.entities.filter(({ id }) => !ids.has(id)),
    lamps: save.lamps.filter((lamp) => !isCarried(lamp)),
    absent: [...(save.absent ?? []), ...ids],
  };
}

export function refuseUnbuilt(): never {
  return refuse('a save of changes needs the world as it was built. Call world.markBuilt() once you have built it.');
}

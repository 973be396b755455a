import {
  type Check,
  check,
  fields,
  isObject,
  isString,
  labelErrors,
  listOf,
  listUpTo,
  refuse,
} from '../../core/base/checks';
import { MAX_ENTITIES, MAX_LEVELS, MAX_TILE_LAYERS } from '../../core/base/limits';
import type { SystemState } from '../../core/system';
import type { World } from '../../core/world';
import { FORMAT, type Save, VERSION } from './format';
import { migrate } from './migrations';
import { EntitiesPart } from './parts/entities';
import { LampsPart } from './parts/lamps';
import type { CorePart } from './parts/part';
import { SettingsPart } from './parts/settings';
import { TilesPart } from './parts/tiles';
import { Reader } from './reader';
import { Writer } from './writer';

/** Saves and restores a world. A restore checks every part, empties the world, and then loads each part. */
export class Saves implements SystemState {
  readonly #world: World;
  /** In the order that they are loaded. */
  #parts: CorePart[];

  constructor(world: World) {
    const { engine } = world;
    this.#world = world;
    this.#parts = [new SettingsPart(world), new TilesPart(engine), new EntitiesPart(engine), new LampsPart(engine)];
  }

  /** It shares nothing with the world. */
  write(): Save {
    const { engine, projection, tile } = this.#world;
    const writer = new Writer(engine.stage.library);
    const save = { format: FORMAT, version: VERSION, projection, tile } as Save;
    for (const part of this.#parts) Object.assign(save, part.save(writer));
    save.systems = copy(Object.fromEntries(this.#systems.map(([name, system]) => [name, system.save?.(writer)])));
    save.composed = copy(writer.names.recipes);
    return save;
  }

  restore(given: unknown): void {
    const { engine } = this.#world;
    const loads = labelErrors('Cannot restore the save', () => this.#check(given));
    engine.clear();
    for (const load of loads) load?.();
    engine.ease(Infinity);
  }

  destroy(): void {
    this.#parts = [];
  }

  get #systems(): [name: string, state: SystemState][] {
    return [...this.#world.engine.stage.systems] as [string, SystemState][];
  }

  /** Returns the functions that load it. */
  #check(given: unknown): ((() => void) | undefined)[] {
    const world = this.#world;
    const save = migrate(parse(given), (name) => world.findArt(name));
    const rules: Record<string, Check> = {
      projection: (value) => value !== world.projection && `this world's, "${world.projection}"`,
      tile: (value) => `${value}` !== `${world.tile}` && `this world's ${world.tile.join('×')}`,
      levels: recordsUpTo(MAX_LEVELS),
      tileLayers: recordsUpTo(MAX_TILE_LAYERS),
      entities: recordsUpTo(MAX_ENTITIES),
      lamps: recordsUpTo(MAX_ENTITIES),
      composed: listOf(fields({ name: isString, parts: listOf(isObject), options: isObject })),
      systems: isObject,
    };
    for (const key in rules) check(`its ${key}`, save[key as keyof Save], rules[key]);
    const parts = new Map(Object.entries(save.systems));
    for (const name of parts.keys()) {
      if (!world.engine.stage.systems.has(name)) refuse(`it needs the system "${name}". Add that with world.use.`);
    }
    const reader = new Reader(world.engine, save);
    return [
      ...this.#parts.map((part) => part.load(save, reader)),
      ...this.#systems.map(([name, system]) => system.load?.(parts.get(name), reader)),
    ];
  }
}

/** The result shares nothing with what was given. */
function parse(given: unknown): Save {
  let save: Save;
  try {
    // `trim` takes a byte order mark for a space.
    save = JSON.parse(typeof given === 'string' ? given.trim() : JSON.stringify(given));
  } catch (error) {
    refuse(`it is cut short, or is not JSON (${(error as Error).message}).`);
  }
  if (save?.format !== FORMAT) refuse('it is not a save of isorelief. Give what world.save returned, or its JSON.');
  if (save.version > VERSION) refuse(`it is of version ${save.version}, newer than ${VERSION}. Update isorelief.`);
  return save;
}

function recordsUpTo(most: number): Check {
  return (value) => listUpTo(most)(value) || listOf(isObject)(value);
}

function copy<T>(value: T): T {
  return JSON.parse(JSON.stringify(value));
}

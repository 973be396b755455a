import type { Art } from '../../core/art/art';
import type { Clip } from '../../core/art/clip';
import { type Check, check, checkOptions, oneOf } from '../../core/base/checks';
import type { Held, Origin } from '../../core/base/origin';
import type { PropertyTable, Settable } from '../../core/base/properties';
import type { Engine } from '../../core/engine';
import { Entity } from '../../core/entities/entity';
import type { SaveReader, ThingKind } from '../../core/system';
import { TileLayer } from '../../core/tiles/tile-layer';
import type { ArtReader } from './art/art-reader';
import { decodeData, hasTags, type References } from './data';
import type { Patch, State, ThingRecord } from './format';
import { identifyRecord, isSavedOrigin } from './origins';
import type { Register } from './register';

/** What the parts of one save are checked and loaded with. The save's lists must have been checked to hold objects. */
export class Reader implements SaveReader {
  readonly levels: string[];
  /** Each of the save's tile layers by its saved name, once it is back. */
  readonly layers = new Map<string, TileLayer>();
  readonly isLevel: Check;
  readonly isEntity: Check;
  /** For checking, while the save's entities and layers do not exist: it gives stand-ins of the right classes. */
  readonly #standIns: References;
  readonly #references: References;

  readonly #mapName: string;

  constructor(
    readonly engine: Engine,
    readonly register: Register,
    readonly names: ArtReader,
    save: State,
    readonly isReturn: boolean,
    readonly changes?: Patch,
  ) {
    const art = (name: string): Art | Clip => names.find(name);
    const ids = new Set<unknown>(save.absent);
    for (const { id } of save.entities) ids.add(id);
    this.#mapName = save.mapName ?? register.mapName;
    const isLayer = oneOf(...save.tileLayers.map(({ name }) => name));
    this.levels = save.levels.map(({ name }) => name);
    this.isLevel = oneOf(...this.levels);
    this.isEntity = (id) => !ids.has(id) && 'the id of an entity in the save';
    const standIn = (label: string, rule: Check, prototype: object) => (key: unknown) => {
      check(label, key, rule);
      return Object.create(prototype);
    };
    this.#standIns = {
      art,
      entity: standIn('A reference to an entity', this.isEntity, Entity.prototype),
      layer: standIn('A reference to a tile layer', isLayer, TileLayer.prototype),
    };
    this.#references = {
      art,
      entity: (id) => engine.entities.byId.get(id) as Entity,
      layer: (name) => this.layers.get(name) as TileLayer,
    };
  }

  art(name: string): Art | Clip {
    return this.#references.art(name);
  }

  /** What a saved value will be, for checking it. */
  preview<T>(saved: T): T {
    return hasTags(saved) ? (decodeData(saved, this.#standIns) as T) : saved;
  }

  /** A saved value, once the entities and layers are back. */
  decode<T>(saved: T): T {
    return hasTags(saved) ? (decodeData(saved, this.#references) as T) : saved;
  }

  data(saved: unknown): () => unknown {
    this.preview(saved);
    return () => this.decode(saved);
  }

  settings<T extends object>(target: Settable<T>, saved: unknown): () => void {
    const values = this.values(target.table, saved);
    return () => void (this.isReturn || target.set(values()));
  }

  things<T extends Held, Saved extends object>(
    kind: ThingKind<T>,
    things: Iterable<T>,
    saved: Saved[],
    leave?: (thing: T) => void,
  ): (put: (saved: Saved, old: T | undefined, index: number) => T) => void {
    const { stage, entities } = this.engine;
    const known = this.register.thingsOf(kind);
    const records = saved as ThingRecord[];
    for (const { origin } of records) {
      if (origin !== undefined && isSavedOrigin(origin)) check('An origin', origin, isSavedOrigin);
      // A provider may throw, so it is asked before the world changes.
      if (typeof origin?.[2]?.base === 'string') this.names.findIfAny(origin[2].base);
    }
    const present = [...things];
    const find = (base: string | number): unknown =>
      typeof base === 'string' ? this.names.findIfAny(base) : entities.byId.get(base);
    return (put) => {
      const identities = records.map((record) => identifyRecord(record, this.#mapName, find));
      const matches = known.match(identities, present, new Set(things), leave);
      const { originOf } = stage;
      for (let index = 0; index < saved.length; index++) {
        const { origin } = identities[index];
        stage.originOf = origin ? undefined : originOf;
        const thing = put(saved[index], matches[index], index);
        if (origin) thing.origin = origin;
        this.register.origins.reserve(thing.origin as Origin);
        known.remember(thing, !origin);
      }
      stage.originOf = originOf;
    };
  }

  /** Checks the saved values of a table's properties. The function gives them, with defaults for those that are missing. */
  values<T extends object>(table: PropertyTable<T>, saved: unknown): () => Partial<T> {
    checkOptions(table.label, this.preview(saved) as object, table.checks);
    const initial = table.initialValues();
    const defaults = table.keys.filter((key) => table.get(key).saved !== false).map((key) => [key, initial[key]]);
    return () => ({ ...Object.fromEntries(defaults), ...this.decode(saved as object) });
  }
}

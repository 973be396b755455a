import type { Art } from '../../core/art/art';
import type { Clip } from '../../core/art/clip';
import { type Check, check, checkOptions, oneOf } from '../../core/base/checks';
import type { PropertyTable, Settable } from '../../core/base/properties';
import type { Engine } from '../../core/engine';
import { Entity } from '../../core/entities/entity';
import type { SaveReader } from '../../core/system';
import { TileLayer } from '../../core/tiles/tile-layer';
import { ArtReader } from './art-names';
import { decodeData, hasTags, type References } from './data';
import type { Save } from './format';

/** What the parts of one save are checked and loaded with. The save's lists must have been checked to hold objects. */
export class Reader implements SaveReader {
  readonly levels: string[];
  readonly isLevel: Check;
  readonly isEntity: Check;
  /** For checking, while the save's entities and layers do not exist: it gives stand-ins of the right classes. */
  readonly #standIns: References;
  readonly #references: References;

  constructor({ stage, entities, tiles }: Engine, save: Save) {
    const names = new ArtReader(stage.library, save.composed);
    const art = (name: string): Art | Clip => names.find(name);
    const ids = new Set<unknown>(save.entities.map(({ id }) => id));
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
      entity: (id) => entities.byId.get(id) as Entity,
      layer: (name) => tiles.find(name) as TileLayer,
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
    return () => void target.set(values());
  }

  /** Checks the saved values of a table's properties. The function gives them, with defaults for those that are missing. */
  values<T extends object>(table: PropertyTable<T>, saved: unknown): () => Partial<T> {
    checkOptions(table.label, this.preview(saved) as object, table.checks);
    const initial = table.initialValues();
    const defaults = table.keys.filter((key) => table.get(key).saved !== false).map((key) => [key, initial[key]]);
    return () => ({ ...Object.fromEntries(defaults), ...this.decode(saved as object) });
  }
}

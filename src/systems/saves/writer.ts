import type { Art } from '../../core/art/art';
import type { Clip } from '../../core/art/clip';
import type { ArtLibrary } from '../../core/art/library';
import type { Held } from '../../core/base/origin';
import type { Settable } from '../../core/base/properties';
import type { Entity } from '../../core/entities/entity';
import type { SaveWriter, ThingKind } from '../../core/system';
import { ArtWriter } from './art/art-writer';
import { encodeData } from './data';
import type { ThingRecord } from './format';
import { encodeOrigin } from './origins';
import type { Register } from './register';
import { baseOf } from './things';

/** What the parts of one save are written with. */
export class Writer implements SaveWriter {
  readonly names: ArtWriter;

  /** `leaving` are the entities that go on to another map. */
  constructor(
    readonly library: ArtLibrary,
    readonly register: Register,
    readonly leaving: ReadonlySet<Entity>,
    readonly omitsSettings: boolean,
  ) {
    this.names = new ArtWriter(library);
  }

  readonly art = (art: Art | Clip): string => this.names.name(art);

  settings<T extends object>(target: Pick<Settable<T>, 'table' | 'values'>): object {
    return this.omitsSettings ? {} : this.values(target);
  }

  /** The properties of something that is part of a map. */
  values<T extends object>({ table, values }: Pick<Settable<T>, 'table' | 'values'>): object {
    const keys = table.keys.filter((key) => table.get(key).saved !== false);
    return Object.fromEntries(keys.map((key) => [key, this.data(`${table.label}: ${key}`, values[key])]));
  }

  data(label: string | (() => string), value: unknown): unknown {
    return encodeData(typeof label === 'string' ? () => label : label, value, this.art);
  }

  things<T extends Held, Saved extends object>(
    kind: ThingKind<T>,
    things: Iterable<T>,
    write: (thing: T) => Saved,
  ): Saved[] {
    const { register, leaving } = this;
    const known = register.thingsOf(kind);
    const nameOf = (art: Art | Clip): string | undefined => this.library.hashOf(art) && this.art(art);
    const records: Saved[] = [];
    for (const thing of things) {
      const base = baseOf(kind.identify(thing));
      if (leaving.size && (leaving.has(thing as unknown as Entity) || leaving.has(base as Entity))) continue;
      const record = write(thing);
      // It has none if it was made before the world had this system.
      thing.origin ??= register.originOf(base, record);
      (record as ThingRecord).origin = encodeOrigin(thing.origin, register.mapName, base, nameOf);
      known.remember(thing);
      records.push(record);
    }
    return records;
  }
}

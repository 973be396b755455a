import type { Art } from '../../core/art/art';
import type { Clip } from '../../core/art/clip';
import type { ArtLibrary } from '../../core/art/library';
import type { Settable } from '../../core/base/properties';
import type { SaveWriter } from '../../core/system';
import { ArtWriter } from './art-names';
import { encodeData } from './data';

/** What the parts of one save are written with. */
export class Writer implements SaveWriter {
  readonly names: ArtWriter;

  constructor(library: ArtLibrary) {
    this.names = new ArtWriter(library);
  }

  readonly art = (art: Art | Clip): string => this.names.name(art);

  settings<T extends object>({ table, values }: Pick<Settable<T>, 'table' | 'values'>): object {
    const keys = table.keys.filter((key) => table.get(key).saved !== false);
    return Object.fromEntries(keys.map((key) => [key, this.data(`${table.label}: ${key}`, values[key])]));
  }

  data(label: string | (() => string), value: unknown): unknown {
    return encodeData(typeof label === 'string' ? () => label : label, value, this.art);
  }
}

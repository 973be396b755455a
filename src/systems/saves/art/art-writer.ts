import { Art, type ShadowKind } from '../../../core/art/art';
import { Clip } from '../../../core/art/clip';
import type { ArtLibrary } from '../../../core/art/library';
import type { ArtRecord, Recipe, Shadow, State } from '../format';
import { ArtIndex, type Description, describe, isUnnamed } from './description';

/** Names art in one save, and collects what a later version of the game needs to find it. */
export class ArtWriter {
  readonly #recipes: Recipe[] = [];
  readonly #used = new Map<string, Art | Clip>();

  constructor(readonly library: ArtLibrary) {}

  name(art: Art | Clip): string {
    const { library } = this;
    const { name } = art;
    if (this.#used.has(name)) return name;
    this.#used.set(name, art);
    // An unnamed clip is known by its frames.
    if (art instanceof Clip && name === library.hashOf(art)) for (const frame of art.frames) this.name(frame);
    if (art instanceof Art && art.parts && library.provide(name) !== art) this.#addRecipe(art);
    return name;
  }

  /** The save's fields for all the art that has been named. */
  finish(): Pick<State, 'art' | 'unusedArt' | 'composed'> {
    const { library } = this;
    const index = new ArtIndex(library.all().map((art) => describe(library, art)));
    const composed = new Set(this.#recipes.map(({ name }) => name));
    const records: [string, ArtRecord][] = [];
    const unused = new Set<string>();
    for (const name of [...this.#used.keys()].sort()) {
      const description = describe(library, this.#used.get(name) as Art);
      const others = index.like(description).filter((other) => other.name !== name);
      for (const other of others) if (!this.#used.has(other.name)) unused.add(other.hash as string);
      if (!composed.has(name)) records.push([name, recordOf(description, others.length > 0)]);
    }
    return { art: Object.fromEntries(records), unusedArt: [...unused].sort(), composed: this.#recipes };
  }

  #addRecipe({ name, parts = [], options: { name: _, shadow, seasons, ...options } }: Art): void {
    this.#recipes.push({
      name,
      parts: parts.map((part) => ({ ...part, art: this.name(part.art) })),
      options: { ...options, shadow: this.#shadow(shadow), seasons: mapValues(seasons, (other) => this.name(other)) },
    });
  }

  #shadow(kind?: ShadowKind): Shadow | undefined {
    return kind instanceof Art ? { art: this.name(kind) } : kind;
  }
}

/** A name that no other art resembles is enough to find art by. */
function recordOf(description: Description, hasNamesakes: boolean): ArtRecord {
  const { hash, size, file, frames } = description;
  if (!hasNamesakes && !isUnnamed(description)) {
    // The next version may load the same file again, with other options.
    return { hash, size, file, frames: frames && [], options: file ? description.options : undefined };
  }
  const { thumbnail, options } = description;
  return { hash, size, file, frames, thumbnail, options };
}

export function mapValues<From, To>(
  record: Record<string, From> | undefined,
  map: (value: From) => To,
): Record<string, To> | undefined {
  return record && Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value)]));
}

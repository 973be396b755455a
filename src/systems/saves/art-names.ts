// From art to its name in a save, and back.
import { Art, type ArtOptions, type ShadowKind } from '../../core/art/art';
import type { Clip } from '../../core/art/clip';
import { compose, type Part } from '../../core/art/compose';
import type { ArtLibrary } from '../../core/art/library';
import { check, isString, refuse } from '../../core/base/checks';
import type { Recipe, Shadow } from './format';

/** Names art, and collects the recipes of what a new world could only get by composing it. */
export class ArtWriter {
  readonly recipes: Recipe[] = [];
  readonly #named = new Set<string>();

  constructor(readonly library: ArtLibrary) {}

  name(art: Art | Clip): string {
    const { name } = art;
    if (this.#named.has(name)) return name;
    this.#named.add(name);
    if (!(art instanceof Art && art.parts) || this.library.provide(name)) return name;
    const { name: _, shadow, seasons, ...options } = art.options;
    this.recipes.push({
      name,
      parts: art.parts.map((part) => ({ ...part, art: this.name(part.art) })),
      options: { ...options, shadow: this.shadow(shadow), seasons: mapValues(seasons, (other) => this.name(other)) },
    });
    return name;
  }

  shadow(kind?: ShadowKind | null): Shadow | undefined {
    return kind instanceof Art ? { art: this.name(kind) } : (kind ?? undefined);
  }
}

/** Finds art by name: the world's own, what a provider gives, or what a recipe makes. */
export class ArtReader {
  readonly #recipes: Map<string, Recipe>;

  constructor(
    readonly library: ArtLibrary,
    recipes: Recipe[],
  ) {
    this.#recipes = new Map(recipes.map((recipe) => [recipe.name, recipe]));
  }

  find(name: string): Art | Clip {
    check('The name of art', name, isString);
    return this.library.find(name) ?? this.#compose(name);
  }

  shadow(kind?: Shadow): ShadowKind | undefined {
    return (kind && typeof kind === 'object' ? this.find(kind.art) : kind) as ShadowKind | undefined;
  }

  #compose(name: string): Art {
    const { parts, options } =
      this.#recipes.get(name) ?? refuse(`unknown art "${name}". Load or make it, or the map that has it, first.`);
    // Each is used once, so one that contains itself is unknown the second time.
    this.#recipes.delete(name);
    return compose(
      this.library,
      parts.map((part) => ({ ...part, art: this.find(part?.art) })) as Part[],
      {
        ...options,
        name,
        shadow: this.shadow(options.shadow),
        seasons: mapValues(options.seasons, (other) => this.find(other)),
      } as ArtOptions,
    );
  }
}

function mapValues<From, To>(record: Record<string, From> | undefined, map: (value: From) => To) {
  return record && Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value)]));
}

import type { Art, ArtOptions, ShadowKind } from '../../../core/art/art';
import type { Clip } from '../../../core/art/clip';
import { compose, type Part } from '../../../core/art/compose';
import type { ArtLibrary } from '../../../core/art/library';
import {
  check,
  checkOptions,
  fields,
  isFiniteNumber,
  isObject,
  isString,
  listOf,
  pairOf,
  refuse,
} from '../../../core/base/checks';
import type { Recipe, Shadow, State } from '../format';
import { mapValues } from './art-writer';
import { ArtIndex, type Description, describe, distance, flatten } from './description';
import { explainMissingArt } from './missing';

const RECORD_CHECKS = {
  hash: isString,
  size: pairOf(isFiniteNumber),
  file: isString,
  frames: listOf(isString),
  thumbnail: isString,
  options: isObject,
};
const isRecipe = fields({ name: isString, parts: listOf(isObject), options: isObject });
/** A hash is two 32-bit words in base 36. Version 1 put it in names, and recorded nothing else of art. */
const HASH_IN_NAME = /(?:^|#)([0-9a-z]{8,14})$/;

/**
 * Finds the art of a save's names. In order, it tries art that is exactly as it was, the likeliest of the art that has
 * changed, art of that name, the save's recipe, and the providers.
 */
export class ArtReader {
  /** What an error looks in for the uses of missing art. */
  save: State;
  readonly #recipes: Map<string, Recipe>;
  readonly #described = new Map<string, Description>();
  readonly #found = new Map<string, Art | Clip>();
  #index?: ArtIndex;

  constructor(
    readonly library: ArtLibrary,
    save: State,
  ) {
    check('its composed', save.composed, listOf(isRecipe));
    check('its art', save.art, isObject);
    check('its unusedArt', save.unusedArt, listOf(isString));
    this.save = save;
    this.#recipes = new Map(save.composed.map((recipe) => [recipe.name, recipe]));
    for (const [name, record] of Object.entries(save.art)) {
      this.#described.set(name, { ...checkOptions(`Art "${name}"`, record, RECORD_CHECKS), name });
    }
    this.#matchDescribed();
  }

  find(name: string): Art | Clip {
    return this.findIfAny(name) ?? refuse(explainMissingArt(this.#describe(name), this.save));
  }

  findIfAny(name: string): Art | Clip | undefined {
    const { library } = this;
    let art = this.#found.get(name);
    if (art) return art;
    check('The name of art', name, isString);
    const description = this.#describe(name);
    const { size, file } = description;
    art = library.named(name) ?? this.#compose(name) ?? this.#byBaseName(description);
    art ??= library.provide(name, { size, file });
    if (art) this.#found.set(name, art);
    return art;
  }

  /** A name that gives this art, even if the save means other art by the art's own. */
  aliasOf(art: Art | Clip): string {
    const { name } = art;
    const alias = (this.#found.get(name) ?? art) === art ? name : `${name} as built`;
    this.#found.set(alias, art);
    return alias;
  }

  #describe(name: string): Description {
    return this.#described.get(name) ?? { name, hash: HASH_IN_NAME.exec(name)?.[1] };
  }

  #matchDescribed(): void {
    const { library } = this;
    const byHash = new Map(library.all().map((art) => [library.hashOf(art), art]));
    const changed: Description[] = [];
    for (const description of this.#described.values()) {
      const art = byHash.get(description.hash);
      if (art) this.#found.set(description.name, art);
      else changed.push(description);
    }
    const recipes = [...this.#recipes.values()].filter(({ name }) => !library.named(name));
    if (!changed.length && !recipes.length) return;

    // Art that the save knows as something else is no candidate.
    for (const hash of this.save.unusedArt) byHash.delete(hash);
    const taken = new Set([...this.#found.values(), ...[...this.#recipes.keys()].map((name) => library.named(name))]);
    const index = new ArtIndex(
      [...byHash.values()].filter((art) => !taken.has(art)).map((art) => describe(library, art)),
    );
    const assign = (wanted: Description[]): void => {
      const pairs = wanted.flatMap((saved) =>
        index.like(saved).map((now) => ({ saved, now, cost: distance(saved, now) })),
      );
      for (const { saved, now } of pairs.sort((a, b) => a.cost - b.cost)) {
        const art = library.named(now.name) as Art | Clip;
        if (this.#found.has(saved.name) || taken.has(art)) continue;
        this.#found.set(saved.name, art);
        taken.add(art);
      }
    };
    // Clips and composed art are compared by today's names for their frames and parts.
    const nameNow = (name: string): string => this.#found.get(name)?.name ?? name;
    assign(changed.filter(({ frames }) => !frames));
    assign(changed.flatMap(({ frames, ...clip }) => (frames ? { ...clip, frames: frames.map(nameNow) } : [])));
    for (const { name, parts, options } of recipes) {
      const partsNow = JSON.stringify(parts.map((part) => ({ ...part, art: nameNow(part.art) })));
      assign([{ ...this.#describe(name), parts: partsNow, options: flatten({ properties: {}, ...options }) }]);
    }
  }

  /** For a name that the save does not describe: the one piece whose name differs only in its query or its hash. */
  #byBaseName(wanted: Description): Art | Clip | undefined {
    const { library } = this;
    if (wanted.size) return undefined;
    this.#index ??= new ArtIndex(library.all().map((art) => describe(library, art)));
    // The second piece of art to take a name has its hash added.
    const hasHash = ({ name, hash }: Description): boolean => name.endsWith(`#${hash}`);
    const namesakes = this.#index.like(wanted).filter((other) => hasHash(other) === hasHash(wanted));
    return namesakes.length === 1 ? library.named(namesakes[0].name) : undefined;
  }

  #compose(name: string): Art | undefined {
    const recipe = this.#recipes.get(name);
    if (!recipe) return undefined;
    // Each is used once, so one that contains itself is unknown the second time.
    this.#recipes.delete(name);
    const { parts, options } = recipe;
    return compose(
      this.library,
      parts.map((part) => ({ ...part, art: this.find(part.art) })) as Part[],
      {
        ...options,
        name,
        shadow: this.#shadow(options.shadow),
        seasons: mapValues(options.seasons, (other) => this.find(other)),
      } as ArtOptions,
    );
  }

  #shadow(kind?: Shadow): ShadowKind | undefined {
    return (kind && typeof kind === 'object' ? this.find(kind.art) : kind) as ShadowKind | undefined;
  }
}

import type { EdgeRules, Search } from './search';

const MAX_REGIONS = 32;

/** The nodes that an exhausted search closed. No edge leaves the set, or if the search ran in reverse, none enters it. */
export class Region {
  readonly nodes: Int32Array;
  readonly isReverse: boolean;
  readonly directions: number;
  readonly usesPortals: boolean;
  readonly #bits: Uint8Array;

  constructor({ graph, closed, closedCount, isReverse, rules }: Search) {
    this.nodes = closed.slice(0, closedCount);
    this.isReverse = isReverse;
    this.directions = rules.directions;
    this.usesPortals = rules.usesPortals;
    this.#bits = new Uint8Array(graph.size >> 3);
    for (let i = 0; i < closedCount; i++) this.#bits[closed[i] >> 3] |= 1 << (closed[i] & 7);
  }

  readonly has = (node: number): boolean => !!((this.#bits[node >> 3] >> (node & 7)) & 1);
}

/** The connected components that searches have found, which answer "no way" without a search. */
export class Regions {
  #all: Region[] = [];

  /** Keeps what an exhausted search has closed, unless its own costs barred a way or an edit has touched it. */
  add(search: Search, isStale = false): Region {
    const region = new Region(search);
    if (!search.isFiltered && !isStale) this.#all = [region, ...this.#all.slice(0, MAX_REGIONS - 1)];
    return region;
  }

  invalidate(nodes: number[]): void {
    if (this.#all.length) this.#all = this.#all.filter((region) => !nodes.some(region.has));
  }

  /** Whether it is known that no start leads to any goal. */
  separate(rules: EdgeRules, starts: number[], goals: number[]): boolean {
    return this.#all.some((region) => {
      const [inside, outside] = region.isReverse ? [goals, starts] : [starts, goals];
      return follows(region, rules) && inside.every(region.has) && !outside.some(region.has);
    });
  }

  /** A region that holds all that these nodes lead to. */
  around(rules: EdgeRules, starts: number[]): Region | undefined {
    return this.#all.find((region) => !region.isReverse && follows(region, rules) && starts.every(region.has));
  }
}

function follows(region: Region, { directions, usesPortals }: EdgeRules): boolean {
  return region.directions === directions && region.usesPortals === usesPortals;
}

// Pairs saved things with the things of a world, so that each keeps its own state and handlers.
import type { Origin } from '../../core/base/origin';

/** What a thing is known by. */
export interface Identity {
  id?: number;
  name?: string;
  origin?: Origin;
  /** Its art or carrier, and where it is. They count only where there is no origin, as in a version 1 save. */
  base?: unknown;
  x?: number;
  y?: number;
  level?: string;
  /** Set by the matcher, on the world's things. */
  isPaired?: boolean;
}

type KeyOf = (thing: Identity, origin: Origin) => unknown;

/**
 * Each rule pairs things that share a key, but only if nothing else on either side has that key. What no rule pairs stays
 * unpaired. It is never given the state of another.
 */
export class Matcher {
  /** For each saved thing, its partner. */
  readonly partners: (Identity | undefined)[];
  readonly #saved: Identity[];
  #pairs = 0;
  readonly #numbers = new Map<unknown, number>();

  constructor(saved: Identity[]) {
    this.#saved = saved;
    this.partners = saved.map(() => undefined);
  }

  pair(index: number, thing: Identity): void {
    this.partners[index] = thing;
    thing.isPaired = true;
    this.#pairs++;
  }

  /** Pairs things that have no ids with those of just the same origin. */
  matchExactly(things: Identity[]): void {
    this.#pairUnique(things, ({ origin }) => {
      const key = origin && this.#keyOf(origin, origin.detail);
      // Text is much slower to make and to look up.
      return origin?.ordinal || origin?.key ? `${key} ${origin.ordinal} ${origin.key}` : key;
    });
  }

  /** Things that have left the world may be of another map, where the same name means something else. */
  match(things: Identity[], { areRemoved = false } = {}): this {
    if (!things.length || this.#pairs === this.#saved.length) return this;
    const exact: KeyOf = (_, origin) => this.#keyOf(origin, origin.detail);
    const rules: KeyOf[] = [
      (_, { key, map }) => key && `${map} ${key}`,
      (thing, origin) => !origin.key && !origin.ordinal && exact(thing, origin),
      ({ name }, { map }) => name && (areRemoved ? `${map} ${name}` : name),
      (thing, origin) => !origin.key && `${exact(thing, origin)} ${origin.ordinal}`,
      (_, origin) => !origin.key && this.#keyOf(origin, origin.place),
    ];
    for (const [index, rule] of rules.entries()) {
      // Things that were made alike count against the rule for those that were made once.
      const rival = index === 1 ? exact : rule;
      this.#pairUnique(
        things,
        (thing) => thing.origin && rule(thing, thing.origin),
        (thing) => thing.origin && rival(thing, thing.origin),
      );
    }
    if (!areRemoved) this.#matchWithoutOrigins(things);
    return this;
  }

  /** An id is trusted only while nothing shows that the game's code has moved the ids along. */
  #matchWithoutOrigins(things: Identity[]): void {
    if (this.#saved.every(({ origin }) => origin) && things.every(({ origin }) => origin)) return;
    const byId = new Map(things.map((thing) => [thing.id, thing]));
    const isOpen = (saved: Identity, thing: Identity): boolean => !(saved.origin && thing.origin);
    const haveIdsMoved = (): boolean =>
      this.partners.some((thing, index) => thing && thing.id !== this.#saved[index].id);
    const spot = ({ base, x, y, level = 'ground' }: Identity): string => `${this.#numberOf(base)} ${x} ${y} ${level}`;
    this.#pairUnique(things, ({ name }) => name, undefined, isOpen);
    this.#pairUnique(things, spot, undefined, isOpen);
    // With no such sign, the only one of its art may as well have been added in play.
    const haveMoved = haveIdsMoved();
    const isDisplaced = ({ id, base }: Identity): boolean => !id || haveMoved || (byId.get(id)?.base ?? base) !== base;
    this.#pairUnique(
      things,
      ({ base }) => base,
      undefined,
      (saved, thing) => isOpen(saved, thing) && isDisplaced(saved),
    );
    if (haveIdsMoved()) return;
    const namesAgree = (saved: Identity, { name }: Identity): boolean => !saved.name || !name || saved.name === name;
    this.#pairUnique(
      things,
      ({ id }) => id,
      undefined,
      (saved, thing) => isOpen(saved, thing) && namesAgree(saved, thing),
    );
  }

  /** A falsy key pairs nothing. `rivalKeyOf` gives the keys that count towards uniqueness. */
  #pairUnique(
    things: Identity[],
    keyOf: (thing: Identity) => unknown,
    rivalKeyOf = keyOf,
    accepts: (saved: Identity, thing: Identity) => boolean = () => true,
  ): void {
    const saved = this.#saved;
    if (this.#pairs === saved.length) return;
    const groups = new Map<unknown, { thing: Identity; things: number; index: number; saved: number }>();
    for (const thing of things) {
      const key = !thing.isPaired && keyOf(thing);
      if (key) groups.set(key, { thing, things: 0, index: -1, saved: 0 });
    }
    if (!groups.size) return;
    for (const thing of things) {
      const group = groups.get(rivalKeyOf(thing));
      if (group) group.things++;
    }
    for (let index = 0; index < saved.length; index++) {
      const group = groups.get(rivalKeyOf(saved[index]));
      if (!group) continue;
      group.saved++;
      if (!this.partners[index] && keyOf(saved[index])) group.index = index;
    }
    for (const { thing, index, ...count } of groups.values()) {
      if (count.things === 1 && count.saved === 1 && index >= 0 && accepts(saved[index], thing))
        this.pair(index, thing);
    }
  }

  /** One number for a map, a base and a 30-bit hash. */
  #keyOf({ map, base }: Origin, hash: number): number {
    return (this.#numberOf(base) * 1024 + this.#numberOf(map)) * 2 ** 30 + hash;
  }

  #numberOf(value: unknown): number {
    const number = this.#numbers.get(value) ?? this.#numbers.size + 1;
    this.#numbers.set(value, number);
    return number;
  }
}

import type { Held, Origin } from '../../core/base/origin';
import type { ThingKind } from '../../core/system';
import { type Identity, Matcher } from './matching';

/** The things of one kind that have been in a save. A restore may bring any of them back while the game holds it. */
export class KnownThings<T extends Held> {
  #refs: { deref(): T | undefined }[] = [];
  /** `#refs` is cleared of things that are gone when it has grown this long. */
  #sweepAt = 64;
  /** True for one that was restored from a record with no origin, and so has that save's id. */
  readonly #seen = new WeakMap<T, boolean>();
  readonly #withHandlers = new Set<T>();

  constructor(readonly kind: ThingKind<T>) {}

  remember(thing: T, isRestoredById = false): void {
    if (this.kind.hasHandlers?.(thing)) this.#withHandlers.add(thing);
    const wasSeen = this.#seen.has(thing);
    if (!wasSeen || isRestoredById) this.#seen.set(thing, isRestoredById);
    if (wasSeen || this.#refs.push(new WeakRef(thing)) < this.#sweepAt) return;
    this.#refs = this.#refs.filter((ref) => ref.deref());
    this.#sweepAt = 4 * this.#refs.length;
  }

  /**
   * For each saved thing, the one of `present`, or else the known one, that it is of. `staying` are in the world and are not
   * to be touched. Whatever is left over is passed to `leave`.
   */
  match(saved: Identity[], present: T[], staying: Set<T>, leave?: (thing: T) => void): (T | undefined)[] {
    const inWorld = new Set(present);
    const removed = this.#refs.map((ref) => ref.deref() as T).filter((thing) => thing && !inWorld.has(thing));
    const [before, now] = [removed, present].map((things) =>
      things.filter((thing) => !staying.has(thing)).map((thing) => this.#identify(thing)),
    );
    const all = [...before, ...now];
    const matcher = new Matcher(saved);
    if (saved[0]?.id) this.#matchIds(matcher, saved, all);
    else matcher.matchExactly(all.filter(({ thing }) => this.#seen.has(thing)));
    matcher.match(now).match(before, { areRemoved: true });
    for (const identity of all) {
      if (matcher.isPaired(identity)) continue;
      // Another save may have it.
      this.remember(identity.thing);
      leave?.(identity.thing);
    }
    return matcher.partners.map((partner) => (partner as Identified<T> | undefined)?.thing);
  }

  /** The usual case: nothing has moved the ids along, or the save was made on this visit. */
  #matchIds(matcher: Matcher, saved: Identity[], things: Identified<T>[]): void {
    const byId = new Map<unknown, Identified<T>>();
    for (const thing of things) byId.set(thing.id, thing);
    for (let index = 0; index < saved.length; index++) {
      const { id, origin, name = '' } = saved[index];
      const other = byId.get(id);
      if (!other) continue;
      const wasSeen = (): boolean => this.#seen.has(other.thing);
      // Since the save, it may have been renamed, and its first art or carrier may have gone.
      const isCertain = origin
        ? other.origin &&
          isSameOrigin(origin, other.origin) &&
          (origin.base === other.origin.base || (!origin.base && wasSeen())) &&
          (name === (other.name ?? '') || wasSeen())
        : this.#seen.get(other.thing);
      if (isCertain) matcher.pair(index, other);
    }
  }

  #identify(thing: T): Identified<T> {
    const known = this.kind.identify(thing);
    const { id, name, x, y, level } = known;
    return { id, name, x, y, level, base: baseOf(known), origin: thing.origin, thing };
  }
}

interface Identified<T> extends Identity {
  thing: T;
}

/** A thing's art, or its carrier. */
export function baseOf(thing: object): unknown {
  const { art, carrier } = thing as { art?: unknown; carrier?: unknown };
  return art ?? carrier ?? undefined;
}

function isSameOrigin(a: Origin, b: Origin): boolean {
  return a.detail === b.detail && a.ordinal === b.ordinal && a.key === b.key && a.map === b.map;
}

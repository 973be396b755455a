import type { Held, Origin } from '../../core/base/origin';
import type { ThingKind } from '../../core/system';
import { type Identity, Matcher } from './matching';

/** For `Origin.saved`: it was restored from a record with no origin, and so has that save's id. */
const BY_ID = 2;

/** The things of one kind that have been in a save. A restore may bring any of them back while the game holds it. */
export class KnownThings<T extends Held> {
  /** Set if `keep` is called as each is removed. A weak reference to every thing would slow large saves. */
  hearsOfRemovals = false;
  #refs: WeakRef<T>[] = [];
  /** `#refs` is cleared of things that are gone when it has grown this long. */
  #sweepAt = 64;
  readonly #kept = new WeakSet<T>();
  readonly #withHandlers = new Set<T>();

  constructor(readonly kind: ThingKind<T>) {}

  /** Notes that a thing, which must have an origin, is in a save. */
  remember(thing: T, isKnownById = false): void {
    const origin = thing.origin as Origin;
    origin.saved = isKnownById ? BY_ID : origin.saved || 1;
    if (!this.hearsOfRemovals) this.keep(thing);
  }

  keep(thing: T): void {
    if (this.kind.hasHandlers?.(thing)) this.#withHandlers.add(thing);
    if (this.#kept.has(thing)) return;
    this.#kept.add(thing);
    if (this.#refs.push(new WeakRef(thing)) < this.#sweepAt) return;
    this.#refs = this.#refs.filter((ref) => ref.deref());
    this.#sweepAt = 4 * this.#refs.length;
  }

  forget(isReplaced: (origin: Origin) => boolean): void {
    this.#refs = this.#refs.filter((ref) => {
      const thing = ref.deref();
      if (!thing || !isReplaced(thing.origin as Origin)) return thing;
      this.#withHandlers.delete(thing);
      return !this.#kept.delete(thing);
    });
  }

  /**
   * For each saved thing, the one of `present`, or else the removed one, that it is of. `staying` are in the world and are
   * not to be touched. Whatever is left over is passed to `leave`.
   */
  match(saved: Identity[], present: T[], staying: Set<T>, leave?: (thing: T) => void): (T | undefined)[] {
    const inWorld = new Set(this.#refs.length ? present : []);
    const removed = this.#refs.map((ref) => ref.deref() as T).filter((thing) => thing && !inWorld.has(thing));
    const [before, now] = [removed, present].map((things) =>
      things.filter((thing) => !staying.has(thing)).map((thing) => this.#identify(thing)),
    );
    const all = before.concat(now);
    const matcher = new Matcher(saved);
    if (saved[0]?.id) matchIds(matcher, saved, all);
    else matcher.matchExactly(all.filter(({ origin }) => origin?.saved));
    matcher.match(now).match(before, { areRemoved: true });
    for (const { thing, isPaired } of all) {
      if (isPaired) continue;
      // Another save may have it.
      this.keep(thing);
      leave?.(thing);
    }
    return matcher.partners.map((partner) => (partner as Identified<T> | undefined)?.thing);
  }

  #identify(thing: T): Identified<T> {
    const known = this.kind.identify(thing);
    const { id, name, x, y, level } = known;
    return { id, name, x, y, level, base: baseOf(known), origin: thing.origin, isPaired: false, thing };
  }
}

/** The usual case: nothing has moved the ids along, or the save was made on this visit. */
function matchIds(matcher: Matcher, saved: Identity[], things: Identity[]): void {
  if (!things.length) return;
  let byId: Map<unknown, Identity> | undefined;
  for (let index = 0; index < saved.length; index++) {
    const { id, origin, name = '' } = saved[index];
    const isInStep = things[index]?.id === id;
    if (!isInStep) byId ??= new Map(things.map((thing) => [thing.id, thing]));
    const thing = isInStep ? things[index] : byId?.get(id);
    const known = thing?.origin;
    if (!known) continue;
    // Since the save, it may have been renamed, and its first art or carrier may have gone, as a map's art does.
    const isCertain = origin
      ? isSameOrigin(origin, known) &&
        (origin.base === known.base || ((!origin.base || origin.key) && known.saved)) &&
        (name === (thing.name ?? '') || known.saved)
      : known.saved === BY_ID;
    if (isCertain) matcher.pair(index, thing);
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

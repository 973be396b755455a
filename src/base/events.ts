import { check, isFunction } from './checks';

type Handler = (...values: never[]) => unknown;

const NONE: readonly never[] = [];
const reported = new WeakSet<Handler>();

/** Handlers by name. They may subscribe and unsubscribe while being called. */
export class Emitter<Events extends Record<keyof Events, Handler>> {
  readonly #handlers = new Map<keyof Events, readonly Handler[]>();

  on<Name extends keyof Events>(name: Name, handler: Events[Name]): () => void {
    check(`The handler of "${name as string}"`, handler, isFunction);
    const own: Handler = (first, second) => handler(first, second);
    this.#handlers.set(name, [...this.#of(name), own]);
    return () => {
      this.#handlers.set(
        name,
        this.#of(name).filter((other) => other !== own),
      );
    };
  }

  has(name: keyof Events): boolean {
    return this.#of(name).length > 0;
  }

  emit<Name extends keyof Events>(
    name: Name,
    first?: Parameters<Events[Name]>[0],
    second?: Parameters<Events[Name]>[1],
  ): void {
    for (const handler of this.#of(name)) if (this.#of(name).includes(handler)) callSafely(handler, first, second);
  }

  clear(): void {
    this.#handlers.clear();
  }

  #of(name: keyof Events): readonly Handler[] {
    return this.#handlers.get(name) ?? NONE;
  }
}

/** Calls a user's function. What it throws reaches the console as uncaught, once, and the engine carries on. */
export function callSafely(handler: Handler, first?: unknown, second?: unknown): void {
  try {
    handler(first as never, second as never);
  } catch (error) {
    if (reported.has(handler)) return;
    reported.add(handler);
    queueMicrotask(() => {
      throw error;
    });
  }
}

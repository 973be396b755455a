import { check, isFunction } from './checks';

type Handler = (...values: never[]) => unknown;

const NONE: readonly never[] = [];
/** Each handler's last error, so that one that throws on every frame does not flood the console. */
const reported = new WeakMap<Handler, unknown>();

/** Handlers by name. They may subscribe and unsubscribe while being called. */
export class Emitter<Events extends Record<keyof Events, Handler>> {
  readonly #handlers = new Map<keyof Events, readonly Handler[]>();

  on<Name extends keyof Events>(name: Name, handler: Events[Name]): () => void {
    check(`The handler of "${name as string}"`, handler, isFunction);
    const own: Handler = (first, second) => handler(first, second);
    this.#handlers.set(name, [...this.#of(name), own]);
    return () => {
      const rest = this.#of(name).filter((other) => other !== own);
      if (rest.length) this.#handlers.set(name, rest);
      else this.#handlers.delete(name);
    };
  }

  get isEmpty(): boolean {
    return !this.#handlers.size;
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
    const message = (error as Error | null)?.message ?? error;
    if (reported.get(handler) === message) return;
    reported.set(handler, message);
    queueMicrotask(() => {
      throw error;
    });
  }
}

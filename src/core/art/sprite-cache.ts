import type { Projection } from '../base/projection';
import type { Heap } from '../wasm/heap';
import type { ArtExtension } from './extension';
import { bytesOf, type Recipe, Sprite } from './sprite';

/** Sprites that nothing uses are kept up to this size, as a clip's frames and a tween's scales are soon needed again. */
const IDLE_BYTES = 32 << 20;

/** Makes sprites when they are first needed, and evicts the least recently used of those that nothing references. */
export class SpriteCache {
  /** Set when a sprite is freed: the last frame's draws may then point at nothing. */
  freedSinceFrame = false;
  declare extension?: ArtExtension;
  readonly #owners = new Map<Sprite, [cache: Map<unknown, Sprite>, key: unknown]>();
  #bytes = 0;
  #idleBytes = 0;
  #clock = 0;

  constructor(
    readonly heap: Heap,
    readonly projection: Projection,
  ) {}

  /** Makes a sprite and stores it in `cache`. Take a reference with `swap` before making another, which may evict it. */
  make(cache: Map<unknown, Sprite>, key: unknown, recipe: Recipe): Sprite {
    if (this.#idleBytes > IDLE_BYTES) this.#evict();
    this.heap.checkRoom(bytesOf(recipe.pixels), this.#bytes);
    const sprite = new Sprite(this.heap, this.projection, recipe);
    this.extension?.onSprite(sprite);
    cache.set(key, sprite);
    this.#owners.set(sprite, [cache, key]);
    this.#bytes += bytesOf(recipe.pixels);
    this.#idleBytes += bytesOf(recipe.pixels);
    sprite.lastUsed = ++this.#clock;
    return sprite;
  }

  /** The sprite that `recipe` makes from another, made once. */
  derive(from: Sprite, key: unknown, recipe: (from: Sprite, cache: SpriteCache) => Recipe): Sprite {
    return from.derived.get(key) ?? this.make(from.derived, key, recipe(from, this));
  }

  /** Increments the reference count of `held` and decrements that of `old`. Returns `held`. */
  swap<Held extends Sprite | undefined>(old: Sprite | undefined, held: Held): Held {
    if (held && !held.users++) this.#idleBytes -= bytesOf(held.recipe.pixels);
    if (old && !--old.users) {
      this.#idleBytes += bytesOf(old.recipe.pixels);
      old.lastUsed = ++this.#clock;
    }
    return held;
  }

  /** Frees the idle sprites in a cache, and those made from them. */
  purge(cache: Map<unknown, Sprite>): void {
    for (const sprite of cache.values()) {
      this.purge(sprite.derived);
      if (!sprite.users) this.#free(sprite);
    }
  }

  #evict(): void {
    const idle = [...this.#owners.keys()].filter((sprite) => !sprite.users).sort((a, b) => a.lastUsed - b.lastUsed);
    for (const sprite of idle) if (this.#idleBytes > IDLE_BYTES / 2) this.#free(sprite);
  }

  #free(sprite: Sprite): void {
    const [cache, key] = this.#owners.get(sprite) as [Map<unknown, Sprite>, unknown];
    if (cache.get(key) === sprite) cache.delete(key);
    this.#owners.delete(sprite);
    this.#bytes -= bytesOf(sprite.recipe.pixels);
    this.#idleBytes -= bytesOf(sprite.recipe.pixels);
    this.heap.kernels.releaseSprite(sprite.address);
    this.freedSinceFrame = true;
    this.heap.changed = true;
  }
}

import type { Entity } from '../../core/entities/entity';

/** How far the footprints of some entities reach. It shrinks again when the widest goes. */
export class Footprints {
  readonly #reachOf = new Map<Entity, number>();
  /** How many entities have each reach, in whole tiles. */
  readonly #counts = new Map<number, number>();

  /** The farthest that any extends from its position, in tiles. */
  get reach(): number {
    return Math.max(0, ...this.#counts.keys());
  }

  /** Adds an entity, or measures it again. */
  add(entity: Entity): void {
    const [width, depth] = entity.instance.sprite.geometry.footprint;
    const reach = Math.ceil(Math.max(width, depth) / 2);
    if (this.#reachOf.get(entity) === reach) return;
    this.delete(entity);
    this.#reachOf.set(entity, reach);
    this.#counts.set(reach, (this.#counts.get(reach) ?? 0) + 1);
  }

  delete(entity: Entity): void {
    const reach = this.#reachOf.get(entity);
    if (reach === undefined) return;
    const count = (this.#counts.get(reach) as number) - 1;
    if (count) this.#counts.set(reach, count);
    else this.#counts.delete(reach);
    this.#reachOf.delete(entity);
  }

  clear(): void {
    this.#reachOf.clear();
    this.#counts.clear();
  }
}

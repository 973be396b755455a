import { LOOK } from '../base/changes';
import { clamp } from '../base/math';
import type { Stage } from '../scene/stage';
import type { TileInstances } from '../tiles/tile-instances';
import type { Entity } from './entity';
import type { EntityObserver } from './entity-changes';

const EASE_SECONDS = 0.25;

interface Opening {
  hero: Entity;
  /** Kept while it closes, after `seeThrough` has gone to 0. */
  radius: number;
  /** From 0 to 1. */
  strength: number;
}

/** Eases a see-through opening in while its entity is occluded, and out when it is not. */
export class SeeThrough implements EntityObserver {
  readonly affects = LOOK;
  readonly #openings = new Map<Entity, Opening>();
  readonly #stage: Stage;
  readonly #tileInstances: TileInstances;
  #change = 0;

  constructor(stage: Stage, tileInstances: TileInstances) {
    this.#stage = stage;
    this.#tileInstances = tileInstances;
  }

  /** `Infinity` seconds finish the easing at once. */
  step(seconds: number): void {
    this.#change = seconds / EASE_SECONDS;
    this.#openings.forEach(this.#ease, this);
  }

  selects(entity: Entity): boolean {
    return entity.values.seeThrough > 0 || this.#openings.has(entity);
  }

  changed(hero: Entity): void {
    const { seeThrough } = hero.values;
    if (!seeThrough) return;
    const opening = { hero, radius: Math.ceil(seeThrough), strength: this.#openings.get(hero)?.strength ?? 0 };
    this.#openings.set(hero, opening);
    write(opening);
  }

  dropped(hero: Entity): void {
    this.#openings.delete(hero);
  }

  #ease(opening: Opening): void {
    const { hero } = opening;
    const wanted = hero.values.seeThrough > 0;
    const strength = clamp(opening.strength + (wanted && this.#isHidden(hero) ? this.#change : -this.#change), 0, 1);
    if (!wanted && !strength) this.#openings.delete(hero);
    if (strength === opening.strength) return;
    opening.strength = strength;
    write(opening);
  }

  #isHidden({ id, instance }: Entity): boolean {
    const { kernels } = this.#stage.heap;
    const { x, y, width, height } = instance.bounds;
    this.#tileInstances.refresh(kernels.cullChunks(x, y, x + width, y + height));
    return !!kernels.isHidden(id);
  }
}

function write({ hero, radius, strength }: Opening): void {
  hero.instance.setOpening(radius, strength);
}

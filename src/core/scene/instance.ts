import type { Sprite } from '../art/sprite';
import type { SpriteCache } from '../art/sprite-cache';
import type { Rectangle } from '../base/projection';
import { InstanceRecord } from '../wasm/instance-record';
import type { Stage } from './stage';

/** A sprite placed freely in the world: an entity, a highlight or a falling leaf. It holds the sprites that it shows. */
export class Instance extends InstanceRecord {
  sprite!: Sprite;
  #shadow?: Sprite;
  #outline?: Sprite;
  readonly #sprites: SpriteCache;

  constructor(
    stage: Stage,
    readonly order: number,
    id = 0,
  ) {
    super(stage.instances, order, id);
    this.#sprites = stage.sprites;
  }

  /** Its visible pixels, in the world's pixels. */
  get bounds(): Rectangle {
    const { x, y, width, height } = this.sprite.bounds;
    const { anchor } = this;
    return { x: x + anchor.x, y: y + anchor.y, width, height };
  }

  show(sprite: Sprite, shadow?: Sprite, outline?: Sprite): void {
    if (this.released) return;
    this.setSprites(sprite.address, shadow?.address ?? 0, outline?.address ?? 0);
    this.sprite = this.#sprites.swap(this.sprite, sprite);
    this.#shadow = this.#sprites.swap(this.#shadow, shadow);
    this.#outline = this.#sprites.swap(this.#outline, outline);
  }

  override release(): void {
    if (this.released) return;
    super.release();
    for (const sprite of [this.sprite, this.#shadow, this.#outline]) this.#sprites.swap(sprite, undefined);
  }
}

import type { Art, ShadowKind } from '../../../core/art/art';
import { outlineOf, transformed } from '../../../core/art/derived';
import type { Sprite } from '../../../core/art/sprite';
import { LOOK } from '../../../core/base/changes';
import { between, either, pairOf } from '../../../core/base/checks';
import { parseColor } from '../../../core/base/color';
import type { Engine } from '../../../core/engine';
import type { Entity } from '../../../core/entities/entity';
import type { EntityObserver } from '../../../core/entities/entity-changes';
import type { EntityProperties } from '../../../core/entities/entity-properties';
import type { Instance } from '../../../core/scene/instance';
import { SCALE_STEPS, shadowFor, spriteFor } from '../../../core/scene/sprites';
import type { Stage } from '../../../core/scene/stage';
import type { SystemState } from '../../../core/system';
import { IS_HIDDEN } from '../../../core/wasm/constants';
import { writeEffectColors } from '../../../core/wasm/effect-records';
import { LARGEST_SHARED, Poses } from './poses';
import { Shortcuts } from './shortcuts';

const isScale = between(0, 64);

/** Shows the entities that are turned or scaled, and writes the colours of flashes and silhouettes. */
export class SpriteEffects implements SystemState, EntityObserver {
  readonly affects = LOOK;
  /** @internal */
  readonly poses: Poses;
  /** @internal */
  readonly shortcuts: Shortcuts;
  readonly #stage: Stage;

  constructor({ stage, entities, changes }: Engine) {
    this.#stage = stage;
    this.poses = new Poses(stage);
    stage.showPosed = (instance, frame, values) => this.#show(instance, frame, values as EntityProperties);
    const { scale, tint, opacity } = entities.table.properties;
    const shortcuts = new Shortcuts(stage, changes.entities, this.poses);
    this.shortcuts = shortcuts;
    entities.table.extend({
      tint: { ...tint, assign: (entity, value) => shortcuts.tint(entity as Entity, value) },
      opacity: { ...opacity, assign: (entity, value) => shortcuts.opacity(entity as Entity, value) },
      scale: {
        ...scale,
        check: either(isScale, pairOf(isScale)),
        assign: (entity, value) => shortcuts.scale(entity as Entity, value),
        flags: (scale) => ((typeof scale === 'number' ? scale : scale[0] && scale[1]) ? 0 : IS_HIDDEN),
      },
    });
    changes.entities.observe(this);
  }

  prepare(): void {
    this.poses.trim();
  }

  selects({ values }: Entity): boolean {
    return !!(values.flash || values.silhouette);
  }

  changed({ instance, values }: Entity): void {
    writeEffectColors(instance, parseColor(values.flash), parseColor(values.silhouette));
  }

  /** Does what the core's `showFrame` does, for an entity that is turned or scaled. Returns false for any other. */
  #show(instance: Instance, frame: Art, values: EntityProperties): boolean {
    const { scale, mirror, rotation } = values;
    if (scale === 1 && !(rotation % 360) && !(values.outline && isLargeUpright(frame))) return false;
    const stage = this.#stage;
    const { sprites } = stage;
    const scaleX = typeof scale === 'number' ? scale : scale[0];
    const scaleY = typeof scale === 'number' ? scale : scale[1];
    const plain = spriteFor(stage, frame, mirror, 1);
    const { shape } = plain.geometry;
    const degrees = shape === 'hill' || shape === 'ramp' ? 0 : rotation % 360 || 0;
    const isPosed = degrees !== 0 || ((shape === 'upright' || shape === 'flat') && !plain.recipe.pixels.heights);
    // Each is referenced until it is shown, as making the next may free those that are idle.
    sprites.swap(undefined, plain);
    let sprite: Sprite | undefined;
    let shadow: Sprite | undefined;
    try {
      const kind: ShadowKind = values.shadow ?? frame.inSeason().options.shadow ?? 'cast';
      if (kind !== 'cast')
        shadow = sprites.swap(undefined, this.#painted(plain, kind, mirror, scaleX, scaleY, degrees));
      const pose = isPosed ? this.poses.of(plain, scaleX, scaleY, degrees, instance.sprite) : undefined;
      sprite = sprites.swap(undefined, pose?.asSprite ?? this.#resample(frame, mirror, scaleX, scaleY));
      const outline = values.outline ? (pose?.outline ?? sprites.derive(sprite, 'outline', outlineOf)) : undefined;
      instance.show(sprite, kind === 'cast' ? sprite : shadow, outline);
      // A pose that has changed in place has another reach.
      if (pose?.isOwned) instance.moveTo(values.x, values.y, values.lift);
    } finally {
      sprites.swap(plain, undefined);
      sprites.swap(sprite, undefined);
      sprites.swap(shadow, undefined);
    }
    return true;
  }

  /** A painted shadow lies on the ground, so it turns only with flat art. A rim follows the picture. */
  #painted(
    plain: Sprite,
    kind: ShadowKind,
    mirror: boolean,
    scaleX: number,
    scaleY: number,
    degrees: number,
  ): Sprite | undefined {
    const painted = shadowFor(this.#stage, plain, kind, mirror);
    if (!painted) return undefined;
    const isFlat = plain.geometry.shape === 'flat';
    if (kind === 'rim') return this.poses.of(painted, scaleX, scaleY, degrees, undefined, !isFlat).asSprite;
    return this.poses.of(painted, scaleX, kind === 'blob' ? scaleX : scaleY, isFlat ? degrees : 0).asSprite;
  }

  /** A solid's heights and surface follow from its scaled pixels, so it needs a sprite of its own. */
  #resample(frame: Art, mirror: boolean, scaleX: number, scaleY: number): Sprite {
    const stage = this.#stage;
    const [x, y] = [scaleX, scaleY].map((scale) => Math.max(1, Math.round(scale * SCALE_STEPS)) / SCALE_STEPS);
    if (x === y) return spriteFor(stage, frame, mirror, x);
    const plain = spriteFor(stage, frame, false, 1);
    return stage.sprites.derive(plain, `${mirror} ${x} ${y}`, () => transformed(plain, stage.projection, mirror, x, y));
  }
}

/** The kernels outline such art far sooner than the core does, which would stall a pulse as it passed through 1. */
function isLargeUpright(frame: Art): boolean {
  const { pixels, options } = frame.inSeason();
  return pixels.colors.length > LARGEST_SHARED && (options.shape ?? 'upright') === 'upright' && !pixels.heights;
}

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
import { Poses } from './poses';

const isScale = between(0, 64);

/** Shows the entities that are turned or scaled, and writes the colours of flashes and silhouettes. */
export class SpriteEffects implements SystemState, EntityObserver {
  readonly affects = LOOK;
  /** @internal */
  readonly poses: Poses;
  readonly #stage: Stage;

  constructor({ stage, entities, changes }: Engine) {
    this.#stage = stage;
    this.poses = new Poses(stage);
    stage.showPosed = (instance, frame, values) => this.#show(instance, frame, values as EntityProperties);
    entities.table.extend({
      scale: {
        ...entities.table.properties.scale,
        check: either(isScale, pairOf(isScale)),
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
    if (scale === 1 && !rotation) return false;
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
      sprite = isPosed ? this.poses.of(plain, scaleX, scaleY, degrees) : this.#resample(frame, mirror, scaleX, scaleY);
      sprites.swap(undefined, sprite);
      const kind: ShadowKind = values.shadow ?? frame.inSeason().options.shadow ?? 'cast';
      const painted = kind === 'cast' ? undefined : shadowFor(stage, plain, kind, mirror);
      // A painted shadow lies on the ground, so it turns only with flat art. A rim follows the picture.
      const turn = shape === 'flat' ? degrees : 0;
      if (kind === 'cast') shadow = sprite;
      else if (kind === 'rim') shadow = painted && this.poses.of(painted, scaleX, scaleY, degrees, shape !== 'flat');
      else shadow = painted && this.poses.of(painted, scaleX, kind === 'blob' ? scaleX : scaleY, turn);
      sprites.swap(undefined, shadow);
      const outline =
        values.outline && (isPosed ? this.poses.outlineOf(sprite) : sprites.derive(sprite, 'outline', outlineOf));
      instance.show(sprite, shadow, outline || undefined);
    } finally {
      sprites.swap(plain, undefined);
      sprites.swap(sprite, undefined);
      sprites.swap(shadow, undefined);
    }
    return true;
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

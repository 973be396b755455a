// Assignments that a crowd makes on every frame. Each does only the part of a change that its usual case needs, and
// returns false for any other case, which then takes the general path. Values have passed their checks.
import { COLLISION, LOOK, SHAPE } from '../../../core/base/changes';
import { fade, parseColor } from '../../../core/base/color';
import { MAX_ART_SIZE } from '../../../core/base/limits';
import { clamp } from '../../../core/base/math';
import type { Entity } from '../../../core/entities/entity';
import type { EntityChanges } from '../../../core/entities/entity-changes';
import type { EntityProperties } from '../../../core/entities/entity-properties';
import type { Stage } from '../../../core/scene/stage';
import { Pose } from './pose';
import type { Poses } from './poses';

export class Shortcuts {
  readonly #stage: Stage;
  readonly #changes: EntityChanges;
  readonly #poses: Poses;

  constructor(stage: Stage, changes: EntityChanges, poses: Poses) {
    this.#stage = stage;
    this.#changes = changes;
    this.#poses = poses;
  }

  tint(entity: Entity, tint: string | null): boolean {
    if (!this.#isAlive(entity)) return false;
    entity.values.tint = tint;
    return this.#recolor(entity, { tint });
  }

  opacity(entity: Entity, opacity: number): boolean {
    if (!this.#isAlive(entity)) return false;
    entity.values.opacity = clamp(opacity, 0, 1);
    return this.#recolor(entity, { opacity });
  }

  rotation(entity: Entity, rotation: number): boolean {
    if (!this.#repose(entity, entity.values.scale, rotation)) return false;
    entity.values.rotation = rotation;
    this.#changes.publish(entity, LOOK, { rotation });
    return true;
  }

  scale(entity: Entity, scale: EntityProperties['scale']): boolean {
    const before = entity.values.scale;
    if (!(typeof before === 'number' ? before : before[0] * before[1])) return false;
    if (!this.#repose(entity, scale, entity.values.rotation)) return false;
    entity.values.scale = scale;
    this.#changes.publish(entity, LOOK | SHAPE | COLLISION, { scale });
    return true;
  }

  #isAlive(entity: Entity): boolean {
    return !entity.removed && !this.#stage.heap.destroyed;
  }

  #recolor(entity: Entity, assigned: object): boolean {
    const { instance, values } = entity;
    instance.setTint(fade(parseColor(values.tint), values.opacity));
    this.#changes.publish(entity, LOOK, assigned);
    return true;
  }

  /** The usual case is an upright that is posed before and after, and casts its own shadow or none. */
  #repose(entity: Entity, scale: EntityProperties['scale'], rotation: number): boolean {
    const { instance, values } = entity;
    const old: unknown = instance.sprite;
    if (!(old instanceof Pose) || values.authoredIn || !this.#isAlive(entity)) return false;
    const scaleX = typeof scale === 'number' ? scale : scale[0];
    const scaleY = typeof scale === 'number' ? scale : scale[1];
    const { source } = old;
    const shadow = values.shadow ?? entity.frame.inSeason().options.shadow ?? 'cast';
    if (!(scaleX && scaleY) || (scale === 1 && !(rotation % 360)) || (shadow !== 'cast' && shadow !== 'none'))
      return false;
    if (source.geometry.shape !== 'upright' || source.recipe.pixels.heights) return false;
    if (Math.max(scaleX, scaleY) * this.#stage.library.largestSide > MAX_ART_SIZE) return false;
    const pose = this.#poses.of(source, scaleX, scaleY, rotation % 360 || 0, old);
    if (pose === old) instance.moveTo(values.x, values.y, values.lift);
    else
      instance.show(
        pose.asSprite,
        shadow === 'cast' ? pose.asSprite : undefined,
        values.outline ? pose.outline : undefined,
      );
    return true;
  }
}

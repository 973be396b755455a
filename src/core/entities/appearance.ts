// Turns an entity's properties into its instance.
import {
  IS_ABOVE,
  IS_BELOW,
  IS_CHARACTER,
  IS_FLYING,
  IS_HERO,
  IS_HIDDEN,
  IS_SURFACE,
  IS_UNPICKABLE,
  IS_VIEWER,
  JOINED_HIGH_X,
  JOINED_HIGH_Y,
  JOINED_LOW_X,
  JOINED_LOW_Y,
  RANK_BLOCKS_DETAIL,
  RANK_ENTITY,
  RANK_TALL_TERRAIN,
} from '../../../assembly/layout';
import type { Art, ShadowKind } from '../art/art';
import { blobOf, outlineOf, rimOf, silhouetteOf, transformed } from '../art/derived';
import type { Sprite } from '../art/sprite';
import type { Instance } from '../scene/instance';
import type { Stage } from '../scene/stage';
import type { EntityProperties } from './entity-properties';

/** Scales are rounded to this many steps a unit, so that a tween comes back to sprites that it has made. */
const SCALE_STEPS = 128;

export function spriteFor(stage: Stage, frame: Art, mirror: boolean, scale: number): Sprite {
  const plain = frame.inSeason().sprite(false);
  if (!mirror && scale === 1) return plain;
  const steps = Math.max(1, Math.round(scale * SCALE_STEPS));
  const key = mirror ? -steps : steps;
  return (
    plain.derived.get(key) ??
    stage.sprites.make(plain.derived, key, transformed(plain, stage.projection, mirror, steps / SCALE_STEPS))
  );
}

/** The sprite that casts for one that is shown. */
export function shadowFor(
  stage: Stage,
  sprite: Sprite,
  kind: ShadowKind = 'cast',
  mirror = false,
  scale = 1,
): Sprite | undefined {
  const { sprites } = stage;
  if (kind === 'cast') return sprite;
  if (kind === 'none') return undefined;
  if (typeof kind === 'string') return sprites.derive(sprite, kind, kind === 'blob' ? blobOf : rimOf);
  return sprites.derive(spriteFor(stage, kind, mirror, scale), 'silhouette', silhouetteOf);
}

export function showFrame(stage: Stage, instance: Instance, frame: Art, values: EntityProperties): void {
  const { mirror, scale } = values;
  const sprite = spriteFor(stage, frame, mirror, scale);
  instance.show(sprite);
  instance.cast(shadowFor(stage, sprite, values.shadow ?? frame.inSeason().options.shadow, mirror, scale));
  instance.outline(values.outline ? stage.sprites.derive(sprite, 'outline', outlineOf) : undefined);
}

export function flagsFor({ geometry, isCard }: Sprite, values: EntityProperties): number {
  const rank = geometry.shape === 'hill' ? RANK_TALL_TERRAIN : RANK_ENTITY;
  // A thin box one tile long is a piece of wall, whose ends are taken to lie against the next pieces.
  const [alongX, alongY] = geometry.footprint;
  return (
    (values.blocksDetail ? RANK_BLOCKS_DETAIL : rank) |
    (alongX === 1 && alongY < 0.5 ? JOINED_LOW_X | JOINED_HIGH_X : 0) |
    (alongY === 1 && alongX < 0.5 ? JOINED_LOW_Y | JOINED_HIGH_Y : 0) |
    (geometry.walkable && !isCard ? IS_SURFACE : 0) |
    (values.character ? IS_CHARACTER : 0) |
    (values.flying ? IS_FLYING : 0) |
    (values.pickable ? 0 : IS_UNPICKABLE) |
    (values.visible ? 0 : IS_HIDDEN) |
    (values.seeThrough ? IS_HERO : 0) |
    (values.sight ? IS_VIEWER : 0) |
    (values.sort === 'above' ? IS_ABOVE : 0) |
    (values.sort === 'below' ? IS_BELOW : 0)
  );
}

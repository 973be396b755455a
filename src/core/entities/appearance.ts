// Turns an entity's properties into the sprites and flags of its instance.
import type { Art } from '../art/art';
import { outlineOf } from '../art/derived';
import type { Sprite } from '../art/sprite';
import type { Instance } from '../scene/instance';
import { shadowFor, spriteFor } from '../scene/sprites';
import type { Stage } from '../scene/stage';
import { IS_SURFACE, RANK_BLOCKS_DETAIL, RANK_ENTITY, RANK_TALL_TERRAIN } from '../wasm/constants';
import type { EntityProperties } from './entity-properties';

/** Makes all of a frame's sprites, and then shows them. If one cannot be made, the instance is as it was. */
export function showFrame(stage: Stage, instance: Instance, frame: Art, values: EntityProperties): void {
  if (stage.showPosed?.(instance, frame, values)) return;
  const { sprites } = stage;
  const { mirror, scale } = values as { mirror: boolean; scale: number };
  // Each is referenced until it is shown, as making the next may evict idle sprites.
  const sprite = sprites.swap(undefined, spriteFor(stage, frame, mirror, scale));
  let shadow: Sprite | undefined;
  try {
    const kind = values.shadow ?? frame.inSeason().options.shadow;
    shadow = sprites.swap(undefined, shadowFor(stage, sprite, kind, mirror, scale));
    instance.show(sprite, shadow, values.outline ? sprites.derive(sprite, 'outline', outlineOf) : undefined);
  } finally {
    sprites.swap(sprite, undefined);
    sprites.swap(shadow, undefined);
  }
}

export function flagsOfShape({ geometry, isBillboard }: Sprite, blocksDetail: boolean): number {
  const rank = geometry.shape === 'hill' ? RANK_TALL_TERRAIN : RANK_ENTITY;
  return (blocksDetail ? RANK_BLOCKS_DETAIL : rank) | (geometry.walkable && !isBillboard ? IS_SURFACE : 0);
}

/** Whether two frames of a clip have the same volume and walkable surface. */
export function isSameSolid(a: Sprite, b: Sprite): boolean {
  const { shape, walkable, footprint } = a.geometry;
  const other = b.geometry;
  if (shape !== other.shape || walkable !== other.walkable || a.top !== b.top) return false;
  if (footprint[0] !== other.footprint[0] || footprint[1] !== other.footprint[1]) return false;
  // The surface of a hill, or of art with supplied heights, follows its pixels.
  return a === b || !(walkable && (shape === 'hill' || a.recipe.pixels.heights || b.recipe.pixels.heights));
}

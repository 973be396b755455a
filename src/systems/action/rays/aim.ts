// The arithmetic of a projectile: the velocity that reaches a target, and the way that it points.
import type { Entity } from '../../../core';
import type { Projection } from '../../../core/base/projection';
import type { Point3 } from './ray';

/** The length of a tile's side in pixels, to compare with heights. */
export function pixelsInTile({ isometric, tileWidth }: Projection): number {
  return isometric ? tileWidth * Math.SQRT1_2 : tileWidth;
}

/** The velocity whose arc passes through `to` after the time that the straight line takes at `speed` tiles a second. */
export function velocityTo(from: Point3, to: Point3, speed: number, gravity: number, projection: Projection): Point3 {
  const [dx, dy, dz] = [to.x - from.x, to.y - from.y, to.z - from.z];
  const seconds = Math.hypot(dx, dy, dz / pixelsInTile(projection)) / speed;
  if (!seconds) return { x: 0, y: 0, z: 0 };
  return { x: dx / seconds, y: dy / seconds, z: dz / seconds + (gravity * seconds) / 2 };
}

/** Turns an entity to the way that it flies. Its art points east on screen, unless it is a clip with directions. */
export function alignWith(entity: Entity, { x, y, z }: Point3, projection: Projection): void {
  if (x || y) entity.facing = projection.facingOf(x, y);
  // Only worlds with the effects system have `rotation`.
  if (!(x || y || z) || !('rotation' in entity) || hasDirections(entity)) return;
  const onScreen = (Math.atan2(projection.toPixelY(x, y) - z, projection.toPixelX(x, y)) * 180) / Math.PI;
  Object.assign(entity, { rotation: entity.geometry.shape === 'flat' ? entity.facing : onScreen });
}

function hasDirections({ art }: Entity): boolean {
  return (
    'framesFacing' in art && [90, 180, 270].some((way) => art.framesFacing(way, true) !== art.framesFacing(0, true))
  );
}

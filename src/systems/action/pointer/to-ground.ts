import type { Hit, World } from '../../../core';
import { check, isFiniteNumber } from '../../../core/base/checks';
import { MAX_EXTENT, MAX_Z } from '../../../core/base/limits';
import { opacityOf } from '../../../core/base/visibility';
import { rays } from '../rays';
import type { Filter, Point3 } from '../rays/ray';

/** A point on a cliff's face is moved this far onto its top, in tiles. */
const INSET = 1e-4;

/** The first walkable surface on the line of sight through a canvas point: of one level, or of any that is visible. */
export function toGround(world: World, pointX: number, pointY: number, levelName?: string): Hit | null {
  const { projection, camera, viewSize, levels, stage } = world.engine;
  check('toGround: x', pointX, isFiniteNumber);
  check('toGround: y', pointY, isFiniteNumber);
  const only = levelName === undefined ? undefined : levels.get(levelName);
  const pixelX = camera.pixelX + (pointX - viewSize[0] / 2) / camera.zoom;
  const pixelY = camera.pixelY + (pointY - viewSize[1] / 2) / camera.zoom;
  const at = (z: number): Point3 => ({
    x: projection.toTileX(pixelX, pixelY + z),
    y: projection.toTileY(pixelX, pixelY + z),
    z,
  });
  if (Math.max(Math.abs(at(0).x), Math.abs(at(0).y)) > MAX_EXTENT) return null;
  const { ray } = world.system(rays);
  const isGround: Filter = ({ walkable, level }) => walkable && (only ? level === only : opacityOf(level) > 0);
  if (!ray.cast(at(2 * MAX_Z), at(-MAX_Z - 1), isGround)) return null;
  const { hit, normal } = ray;
  if (normal.z) return { ...hit, ...at(hit.z) };
  const [x, y] = [hit.x - normal.x * INSET, hit.y - normal.y * INSET];
  const z = stage.surfaceAt(levels.get(hit.level).index, x, y);
  return { ...hit, x, y, z: Number.isNaN(z) ? hit.z : z };
}

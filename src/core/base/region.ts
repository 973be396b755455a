import { POSITION_CHECKS } from '../entities/entity-properties';
import type { Area } from '../view/camera';
import { between, check, either, fields, listOf } from './checks';
import { MAX_EXTENT } from './limits';
import type { Bounds, Point } from './projection';

/** Part of the ground, in tiles: a rectangle, a circle, or the corners of a polygon. */
export type Region = Area | (Point & { radius: number }) | Point[];

/** A region of any form: its bounds in tiles, and a test for a point. */
export interface Coverage extends Bounds {
  has(x: number, y: number): boolean;
}

const isLength = between(0, 4 * MAX_EXTENT);
const isRegion = either(
  either(
    fields({ ...POSITION_CHECKS, width: isLength, depth: isLength }),
    fields({ ...POSITION_CHECKS, radius: isLength }),
  ),
  listOf(fields(POSITION_CHECKS), 3),
);

export function coverageOf(label: string, region: Region): Coverage {
  check(`${label}: the region`, region, isRegion);
  if (Array.isArray(region)) return polygon(region);
  const { x: left, y: top } = region;
  if ('width' in region) {
    const [right, bottom] = [left + region.width, top + region.depth];
    return { left, top, right, bottom, has: (x, y) => x >= left && x < right && y >= top && y < bottom };
  }
  return { ...around(region, region.radius), has: (x, y) => (x - left) ** 2 + (y - top) ** 2 <= region.radius ** 2 };
}

export function around({ x, y }: Point, reach: number): Bounds {
  return { left: x - reach, top: y - reach, right: x + reach, bottom: y + reach };
}

/** A point is inside if a line from it crosses the edge an odd number of times. */
function polygon(corners: Point[]): Coverage {
  const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
  return {
    left: Math.min(...xs),
    top: Math.min(...ys),
    right: Math.max(...xs),
    bottom: Math.max(...ys),
    has: (x, y) =>
      corners.reduce((inside, from, index) => {
        const to = corners[(index + 1) % corners.length];
        return inside !== (from.y > y !== to.y > y && x < from.x + ((y - from.y) * (to.x - from.x)) / (to.y - from.y));
      }, false),
  };
}

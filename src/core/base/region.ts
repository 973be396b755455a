import { between, check, either, fields, isPoint, listOf, POSITION_CHECKS } from './checks';
import { MAX_EXTENT } from './limits';
import type { Area, Bounds, Pair, Point } from './projection';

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
  listOf(isPoint, 3),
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

/** Whether a ray from the point towards +x crosses the outline an odd number of times. */
export function isInPolygon(corners: readonly Pair[], x: number, y: number): boolean {
  let inside = false;
  let last = corners[corners.length - 1];
  for (const corner of corners) {
    const spansRay = corner[1] > y !== last[1] > y;
    if (spansRay && x - corner[0] < ((last[0] - corner[0]) * (y - corner[1])) / (last[1] - corner[1])) inside = !inside;
    last = corner;
  }
  return inside;
}

function polygon(points: Point[]): Coverage {
  const corners = points.map(({ x, y }): Pair => [x, y]);
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  return {
    left: Math.min(...xs),
    top: Math.min(...ys),
    right: Math.max(...xs),
    bottom: Math.max(...ys),
    has: (x, y) => isInPolygon(corners, x, y),
  };
}

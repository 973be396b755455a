import { clamp } from '../../core/base/math';
import type { Pair } from '../../core/base/projection';
import { isInPolygon } from '../../core/base/region';
import type { Entity } from '../../core/entities/entity';
import type { Cell } from './floor';
import type { Zone } from './zone';

/** Set by `Body.distanceTo`: the unit vector that points away from the body. */
export const normal = { x: 0.5, y: 0.5 };

/** An outline on the ground, in tiles: a box with rounded corners (so also a circle or a point), or a polygon. */
export class Body {
  // A field that starts as a float is updated in place. One that starts undefined allocates on every write.
  x = NaN;
  y = NaN;
  halfX = NaN;
  halfY = NaN;
  radius = NaN;
  /** A polygon's corners, from (x, y). Its box then only bounds it. */
  points: Pair[] | undefined;
  /** The entity that it is, or that carries it. A tile's has neither this nor a zone. */
  entity: Entity | undefined;
  zone: Zone | undefined;
  solid = false;
  /** Whether it is an entity that others stand on. */
  isPlatform = false;
  /** The height of its top, px. */
  top = 0;
  /** The cells that list it, row by row. */
  readonly cells: Cell[] = [];

  constructor(x = 0, y = 0, halfX = 0, halfY = 0, radius = 0) {
    this.x = x;
    this.y = y;
    this.halfX = halfX;
    this.halfY = halfY;
    this.radius = radius;
  }

  /** Negative inside. It also sets `normal`. */
  distanceTo(pointX: number, pointY: number): number {
    const x = pointX - this.x;
    const y = pointY - this.y;
    if (this.points) return distanceToPolygon(this.points, x, y);
    const outX = Math.abs(x) - this.halfX;
    const outY = Math.abs(y) - this.halfY;
    if (outX > 0 && outY > 0) return aim(x < 0 ? -outX : outX, y < 0 ? -outY : outY) - this.radius;
    normal.x = outX > outY ? Math.sign(x) : 0;
    normal.y = outX > outY ? 0 : Math.sign(y);
    return Math.max(outX, outY) - this.radius;
  }
}

export function lengthOf(x: number, y: number): number {
  // Math.hypot is several times slower, and allocates.
  return Math.sqrt(x * x + y * y);
}

function aim(x: number, y: number): number {
  const length = lengthOf(x, y);
  normal.x = x / length || 0;
  normal.y = y / length || 0;
  return length;
}

function distanceToPolygon(points: Pair[], x: number, y: number): number {
  let nearest = Infinity;
  let last = points[points.length - 1];
  for (const point of points) {
    const edgeX = last[0] - point[0];
    const edgeY = last[1] - point[1];
    const toX = x - point[0];
    const toY = y - point[1];
    const share = clamp((toX * edgeX + toY * edgeY) / (edgeX * edgeX + edgeY * edgeY) || 0, 0, 1);
    const awayX = toX - edgeX * share;
    const awayY = toY - edgeY * share;
    if (lengthOf(awayX, awayY) < nearest) nearest = aim(awayX, awayY);
    last = point;
  }
  return isInPolygon(points, x, y) ? -nearest : nearest;
}

import type { Art } from '../../core/art/art';
import { type Clip, leadingFrame } from '../../core/art/clip';
import type { Sprite } from '../../core/art/sprite';
import { clamp } from '../../core/base/math';
import type { Pair, Point } from '../../core/base/projection';
import { isInPolygon } from '../../core/base/region';
import type { Entity } from '../../core/entities/entity';
import type { Cell } from './cell';
import type { GroupOrder } from './crowd/group-order';
import type { Walk } from './crowd/walk';
import type { Floor } from './floor';
import type { Zone } from './zone';

/** Set by `Body.distanceTo`: the unit vector that points away from the body. */
export const normal = { x: 0.5, y: 0.5 };

/** Solid walkers that were sent to one point, and stand round it. */
export interface Gathering extends Point {
  /** The sum of their squared radii. */
  size: number;
}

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
  /** A platform other than a hill. It can be stood on over terrain that blocks. */
  isDeck = false;
  /** How far beyond its outline its surface may reach, in tiles. A hill's follows its pixels. */
  margin = 0;
  /** A solid entity that is walking, or that can step aside. The navigation graph leaves it out. */
  isMover = false;
  /** Its entity's walk. */
  walk: Walk | undefined;
  /** Those who have stopped round the goal that it last arrived at. */
  gathering: Gathering | undefined;
  /** The group order that brought it to where it stands. */
  group: GroupOrder | undefined;
  /** The time at which `moveBy` last moved it. */
  drivenAt = -Infinity;
  /** The cells that list it, row by row. */
  readonly cells: Cell[] = [];
  /** The first and last column and row of those cells. */
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;
  /** The level of those cells. */
  floor: Floor | undefined;
  /** Those of other levels that list it, as it overhangs a link. */
  linkedCells: Cell[] | undefined;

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

  /** Whether a line whose ends are both outside it passes through it, however thin it is. */
  isCrossedBy(fromX: number, fromY: number, toX: number, toY: number): boolean {
    const [x, y, dx, dy] = [fromX - this.x, fromY - this.y, toX - fromX, toY - fromY];
    const { halfX, halfY, points } = this;
    if (points) return points.some((point, index) => crosses(x, y, dx, dy, point, points[index + 1] ?? points[0]));
    // A line through a rectangle crosses one of its diagonals.
    return (
      distanceToSegment(-x, -y, dx, dy) < this.radius ||
      crosses(x, y, dx, dy, [-halfX, -halfY], [halfX, halfY]) ||
      crosses(x, y, dx, dy, [-halfX, halfY], [halfX, -halfY])
    );
  }
}

export function isSolidByDefault(art: Art | Clip): boolean {
  const { shape, walkable, solid } = leadingFrame(art).options;
  return solid ?? (shape === 'box' && !walkable);
}

/** Gives a body the footprint of a sprite that has one, and otherwise a circle. */
export function fit(body: Body, { geometry, isBillboard, recipe }: Sprite, radius: number): Body {
  const round = isBillboard && !(geometry.shape === 'grounded' && recipe.footprint);
  body.halfX = round ? 0 : geometry.footprint[0] / 2;
  body.halfY = round ? 0 : geometry.footprint[1] / 2;
  body.radius = round ? radius : 0;
  return body;
}

/** From the point (x, y) to the line from the origin to (dx, dy). */
export function distanceToSegment(x: number, y: number, dx: number, dy: number): number {
  const share = clamp((x * dx + y * dy) / (dx * dx + dy * dy) || 0, 0, 1);
  return lengthOf(x - dx * share, y - dy * share);
}

/** Whether the line from (x, y) along (dx, dy) crosses the one from `a` to `b`. A point on a line is on one side of it. */
function crosses(x: number, y: number, dx: number, dy: number, a: Pair, b: Pair): boolean {
  const isLeftOfEdge = (px: number, py: number): boolean => (b[0] - a[0]) * (py - a[1]) > (b[1] - a[1]) * (px - a[0]);
  const isLeftOfLine = (point: Pair): boolean => dx * (point[1] - y) > dy * (point[0] - x);
  return isLeftOfEdge(x, y) !== isLeftOfEdge(x + dx, y + dy) && isLeftOfLine(a) !== isLeftOfLine(b);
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

import type { Point } from 'isorelief';

/** The cells of a rectangle. */
export function area(left: number, top: number, width: number, depth: number): Point[] {
  return Array.from({ length: width * depth }, (_, index) => ({
    x: left + (index % width),
    y: top + Math.floor(index / width),
  }));
}

export function centreOf({ x, y }: Point): Point {
  return { x: Math.floor(x) + 0.5, y: Math.floor(y) + 0.5 };
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** A fixed number in 0..1 for a place, so that a scene is the same on every visit. */
export function chance({ x, y }: Point, salt = 0): number {
  return Math.abs(Math.sin(x * 127.1 + y * 311.7 + salt * 74.7) * 43758.5453) % 1;
}

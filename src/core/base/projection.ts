import { wrap } from './math';

export type Pair = [number, number];

export interface Point {
  x: number;
  y: number;
}

/** A point on a level; by default, on the ground. */
export interface Place extends Point {
  level?: string;
}

/** A rectangle of pixels. */
export interface Rectangle extends Point {
  width: number;
  height: number;
}

/** A rectangle of the ground, in tiles. */
export interface Area extends Point {
  width: number;
  depth: number;
}

/** A rectangle by its edges. */
export interface Bounds {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** Between tiles and the world's pixels, on the ground. It is linear, so it also converts offsets. */
export class Projection {
  constructor(
    readonly isometric: boolean,
    readonly tileWidth: number,
    readonly tileHeight: number,
  ) {}

  toPixelX(x: number, y: number): number {
    return (this.isometric ? (x - y) * 0.5 : x) * this.tileWidth;
  }

  toPixelY(x: number, y: number): number {
    return (this.isometric ? (x + y) * 0.5 : y) * this.tileHeight;
  }

  toTileX(pixelX: number, pixelY: number): number {
    return pixelX / this.tileWidth + (this.isometric ? pixelY / this.tileHeight : 0);
  }

  toTileY(pixelX: number, pixelY: number): number {
    return pixelY / this.tileHeight - (this.isometric ? pixelX / this.tileWidth : 0);
  }

  /** The way a move across the ground points, in degrees clockwise on screen from east. Isometric +x is 45. */
  facingOf(x: number, y: number): number {
    return wrap((Math.atan2(y, x) * 180) / Math.PI + (this.isometric ? 45 : 0), 360);
  }
}

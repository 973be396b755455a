import type { Entity, Level } from '../../../core';
import type { Sprite } from '../../../core/art/sprite';
import type { Projection } from '../../../core/base/projection';

/** A box whose top may slope. */
export const BLOCK = 0;
/** An upright cylinder, `halfX` in radius. */
export const COLUMN = 1;
/** A hill, or art with supplied heights: whatever is under its level's surface, within its box. */
export const RELIEF = 2;
/** The cells of a standing tile, or of a map's thing, that is not solid itself. It is wherever walkers are blocked there. */
export const SCENERY = 3;

/** A footprint that reaches less far than this into a cell, in tiles, does not stand in it. */
const OVERHANG = 0.2;

/** The space that a tile or an entity fills. `x`, `y` and the half sides are in tiles, and heights in pixels. */
export class Volume {
  kind = BLOCK;
  x = 0.5;
  y = 0.5;
  halfX = 0.5;
  halfY = 0.5;
  /** The height of a tile's base. An entity's is looked up when it is needed, as the ground under it may change. */
  base = 0.5;
  /** From its base to its lowest point, to the middle of its top, and to its highest point. */
  bottom = 0.5;
  top = 0.5;
  peak = 0.5;
  /** How much its top rises in a tile along each axis. */
  slopeX = 0.5;
  slopeY = 0.5;
  walkable = false;
  level!: Level;
  entity: Entity | null = null;

  /** Takes a sprite's shape. A billboard with no footprint is a column of `radius`. */
  fit(sprite: Sprite, radius: number, projection: Projection): this {
    const { geometry, recipe, isBillboard, top, peak } = sprite;
    const { shape, footprint } = geometry;
    const isRound = isBillboard && !(shape === 'grounded' && recipe.footprint);
    this.walkable = geometry.walkable && !isBillboard;
    const followsPixels =
      shape === 'hill' || (!!recipe.pixels.heights && shape !== 'ramp' && recipe.height === undefined);
    const isRelief = this.walkable && followsPixels;
    const hillExtent = isRelief && shape === 'hill' ? extentOfHill(sprite, projection) : 0;
    this.kind = isRound ? COLUMN : isRelief ? RELIEF : BLOCK;
    this.halfX = isRound ? radius : hillExtent || footprint[0] / 2;
    this.halfY = isRound ? radius : hillExtent || footprint[1] / 2;
    const isPlane = !isBillboard && !followsPixels;
    this.top = this.peak = isPlane && (this.walkable || shape === 'ramp') ? top : peak;
    this.bottom = this.slopeX = this.slopeY = 0;
    if (isPlane && shape === 'ramp') {
      const [sign, axis] = recipe.rises ?? '+x';
      const rise = sign === '+' ? top : -top;
      if (axis === 'x') this.slopeX = rise / footprint[0];
      else this.slopeY = rise / footprint[1];
      this.top = top / 2;
    }
    return this;
  }

  /** Makes it scenery over the whole cells that it stands in. */
  coverCells(): void {
    const [reachX, reachY] = [this.halfX, this.halfY].map((half) => Math.max(half - OVERHANG, OVERHANG));
    const [left, right] = [Math.floor(this.x - reachX), Math.ceil(this.x + reachX)];
    const [top, bottom] = [Math.floor(this.y - reachY), Math.ceil(this.y + reachY)];
    this.kind = SCENERY;
    this.x = (left + right) / 2;
    this.y = (top + bottom) / 2;
    this.halfX = (right - left) / 2;
    this.halfY = (bottom - top) / 2;
  }

  /** Calls `visit` for each cell that it overlaps, within these bounds. */
  eachCell(visit: (x: number, y: number) => void, left = -Infinity, top = -Infinity, side = Infinity): void {
    const { x, y, halfX, halfY } = this;
    const [firstX, firstY] = [Math.max(Math.floor(x - halfX), left), Math.max(Math.floor(y - halfY), top)];
    for (let row = firstY; row < y + halfY && !(row >= top + side); row++) {
      for (let column = firstX; column < x + halfX && !(column >= left + side); column++) visit(column, row);
    }
  }
}

/** A hill's surface follows its pixels, and not its footprint. This bounds it, in tiles from its anchor. */
function extentOfHill({ bounds: { x, y, width, height } }: Sprite, projection: Projection): number {
  const [across, down] = [Math.max(-x, x + width) + 2, Math.max(-y, y + height) + 2];
  return Math.max(projection.toTileX(across, down), projection.toTileY(-across, down));
}

import { clamp } from '../base/math';
import type { Place, Point } from '../base/projection';
import type { Entities } from '../entities/entities';
import type { Entity } from '../entities/entity';
import { pickPixel } from '../wasm/pixel-pick';

/** What is shown at a point of the canvas. It is accepted wherever a place is. */
export interface Hit extends Place {
  z: number;
  level: string;
  /** A tile's own cell, even on its wall; for an entity, the cell under the point. */
  cell: Point;
  entity: Entity | null;
}

/** What the last frame shows at a point of the world's pixels, which must be within its window. */
export function pickAt(entities: Entities, pixelX: number, pixelY: number): Hit | null {
  const { heap, projection } = entities.stage;
  const pixel = pickPixel(heap, pixelX, pixelY);
  if (!pixel) return null;
  const { id, size: step, onWall } = pixel;
  const level = entities.levels.all[pixel.level];
  // Within one pixel of a wall, a point moves up and down it, not across the ground.
  const sampledY = Math.floor(pixelY / step) * step + (step >> 1) + 0.5;
  const z = pixel.z + (onWall ? sampledY - pixelY : 0);
  let x = projection.toTileX(pixelX, pixelY + z);
  let y = projection.toTileY(pixelX, pixelY + z);
  let cell = { x: Math.floor(x), y: Math.floor(y) };
  if (!id) {
    cell = pixel.cell;
    // Rounding can put a wall or an edge just outside its cell, and a walker sent there would go to the next cell.
    // Zoomed out, only walls are moved back: on a top that would miss the pointer by more than a pixel.
    const slack = step > 1 && !onWall ? 0 : (1.5 * step) / projection.tileHeight;
    x = snapInto(x, cell.x, slack);
    y = snapInto(y, cell.y, slack);
  }
  return level ? { x, y, z, level: level.name, cell, entity: entities.byId.get(id) ?? null } : null;
}

function snapInto(value: number, cell: number, slack: number): number {
  const inside = clamp(value, cell, cell + 0.9999);
  return Math.abs(inside - value) <= slack ? inside : value;
}

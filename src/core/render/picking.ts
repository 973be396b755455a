import {
  DRAW_LEVEL,
  HEIGHT_SHIFT,
  HIT_DRAW,
  HIT_HEIGHT,
  INSTANCE_CELL_X,
  INSTANCE_CELL_Y,
  INSTANCE_ID,
  LOD,
  STEEP,
} from '../../../assembly/layout';
import { clamp } from '../base/math';
import type { Place, Point } from '../base/projection';
import type { Entities } from '../entities/entities';
import type { Entity } from '../entities/entity';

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
  const step = 1 << heap.setting(LOD);
  const row = Math.floor(pixelY / step);
  const hit = heap.kernels.pickPixel(Math.floor(pixelX / step), row);
  if (!hit) return null;
  const draw = heap.int(hit + HIT_DRAW);
  const height = heap.int(hit + HIT_HEIGHT);
  const id = heap.int(draw + INSTANCE_ID);
  const level = entities.levels.all[heap.int(draw + DRAW_LEVEL)];
  // Within one pixel of a wall, a point moves up and down it, not across the ground.
  const sampledY = row * step + (step >> 1) + 0.5;
  const z = height / (1 << HEIGHT_SHIFT) + (height & STEEP ? sampledY - pixelY : 0);
  let x = projection.toTileX(pixelX, pixelY + z);
  let y = projection.toTileY(pixelX, pixelY + z);
  let cell = { x: Math.floor(x), y: Math.floor(y) };
  if (!id) {
    cell = { x: heap.int(draw + INSTANCE_CELL_X), y: heap.int(draw + INSTANCE_CELL_Y) };
    // Rounding can put a wall or an edge just outside its cell, and a walker sent there would go next door.
    // Zoomed out, only walls are moved back: on a top that would miss the pointer by more than a pixel.
    const slack = step > 1 && !(height & STEEP) ? 0 : (1.5 * step) / projection.tileHeight;
    x = snapInto(x, cell.x, slack);
    y = snapInto(y, cell.y, slack);
  }
  return level ? { x, y, z, level: level.name, cell, entity: entities.byId.get(id) ?? null } : null;
}

function snapInto(value: number, cell: number, slack: number): number {
  const inside = clamp(value, cell, cell + 0.9999);
  return Math.abs(inside - value) <= slack ? inside : value;
}

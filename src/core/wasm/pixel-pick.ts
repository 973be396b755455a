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
import type { Point } from '../base/projection';
import type { Heap } from './heap';

export interface PickedPixel {
  /** Its height, px. */
  z: number;
  /** Whether it is on a vertical face. */
  onWall: boolean;
  /** The entity's id, or 0 for a tile. */
  id: number;
  /** The index of the level. */
  level: number;
  cell: Point;
  /** How many of the world's pixels it spans each way. */
  size: number;
}

/** The pixel that the last frame shows at a point of the world's pixels. */
export function pickPixel(heap: Heap, x: number, y: number): PickedPixel | null {
  const size = 1 << heap.setting(LOD);
  const hit = heap.kernels.pickPixel(Math.floor(x / size), Math.floor(y / size));
  if (!hit) return null;
  const draw = heap.int(hit + HIT_DRAW);
  const height = heap.int(hit + HIT_HEIGHT);
  return {
    z: height / (1 << HEIGHT_SHIFT),
    onWall: !!(height & STEEP),
    id: heap.int(draw + INSTANCE_ID),
    level: heap.bytes[draw + DRAW_LEVEL],
    cell: { x: heap.int(draw + INSTANCE_CELL_X), y: heap.int(draw + INSTANCE_CELL_Y) },
    size,
  };
}

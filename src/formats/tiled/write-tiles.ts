import { check, isCell, pairOf } from '../../core/base/checks';
import type { Engine } from '../../core/engine';
import type { TileLayer } from '../../core/tiles/tile-layer';
import type { TilePlan } from './tile-plan';

export function writeTiles(_engine: Engine, { name, grid, level }: TileLayer, plan: TilePlan): void {
  grid.setMany((put) =>
    plan.each((x, y, { art, z }) => {
      if (isCell(x) || isCell(y)) check(`${name}: a cell`, [x, y], pairOf(isCell));
      put(x, y, art, z - level.z);
    }),
  );
}
